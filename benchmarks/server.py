"""The time from an edit to its diagnostics, beside one flake8 run on the same 1,000-line file.

Run it with the extras [server] and [test] installed: python benchmarks/server.py
"""

import argparse
import asyncio
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from lsprotocol import types
from pytest_lsp import make_test_lsp_client

LINES = 1_000
EDITS = 200
FLAKE8_RUNS = 7

HEAD = """\
import json

from google import genai

client = genai.Client()
"""
API_FUNCTIONS = """

def ask_N(prompt):
    interaction = client.interactions.create(model="gemini-3-flash-preview", input=prompt)
    if interaction.status != "completed":
        raise RuntimeError(interaction.status)
    return interaction.outputs[-1].text


def stream_N(prompt):
    stream = client.interactions.create(model="gemini-3-flash-preview", input=prompt, stream=True)
    for event in stream:
        if event.event_type == "content.delta" and event.delta.type == "text":
            yield event.delta.text
"""
OTHER_FUNCTION = """

def totals_N(path, minimum=0):
    with open(path, encoding="utf-8") as file:
        rows = [json.loads(line) for line in file if line.strip()]
    totals = {}
    for row in rows:
        if row["amount"] < minimum:
            continue
        key = (row["region"], row["month"])
        totals[key] = totals.get(key, 0) + row["amount"]
    ranked = sorted(totals.items(), key=lambda item: -item[1])
    return [f"{region} {month}: {total}" for (region, month), total in ranked]
"""
# How many functions that have nothing to do with the API follow each pair that calls it.
MIXES = {"an application": 7, "nothing but API calls": 0}


def program(others: int) -> str:
    text, blocks = HEAD, [API_FUNCTIONS, *[OTHER_FUNCTION] * others]
    number = 0
    while text.count("\n") < LINES:
        text += blocks[number % len(blocks)].replace("_N", f"_{number}")
        number += 1
    return text


async def edit_times(path: Path) -> tuple[list[float], int]:
    """Each edit adds a line at the top, so every diagnostic moves. It also returns how many there are."""
    client = make_test_lsp_client()
    await client.start_io(sys.executable, "-m", "flake8_interactions", "server")
    await client.initialize_session(types.InitializeParams(types.ClientCapabilities()))
    uri, text, times = path.as_uri(), path.read_text(), []
    client.text_document_did_open(types.DidOpenTextDocumentParams(types.TextDocumentItem(uri, "python", 0, text)))
    published = await client.wait_for_notification(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
    for version in range(1, EDITS + 1):
        change = types.TextDocumentContentChangeWholeDocument("\n" * version + text)
        document = types.VersionedTextDocumentIdentifier(version, uri)
        start = time.perf_counter()
        client.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))
        published = await client.wait_for_notification(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
        times.append(time.perf_counter() - start)
        assert published.version == version
    await client.shutdown_session()
    await client.stop()  # type: ignore[no-untyped-call]
    return times, len(published.diagnostics)


def flake8_time(path: Path) -> float:
    start = time.perf_counter()
    subprocess.run([sys.executable, "-m", "flake8", "--exit-zero", path], stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--neighbours", type=int, default=5_000, help="other files in the project (default: 5000)")
    neighbours = parser.parse_args().neighbours
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "pyproject.toml").touch()
        for number in range(neighbours):
            Path(folder, f"module_{number}.py").write_text(f"import module_{number // 2}\n{OTHER_FUNCTION}")
        print(f"{'File':<22}  Findings  Edit, median  Edit, p95  flake8, median  p95 / flake8")
        for name, others in MIXES.items():
            path = Path(folder, "app.py")
            path.write_text(program(others))
            times, findings = asyncio.run(edit_times(path))
            median, p95 = statistics.median(times), statistics.quantiles(times, n=20)[-1]
            flake8 = statistics.median(flake8_time(path) for _ in range(FLAKE8_RUNS))
            cells = f"{median * 1000:9.1f} ms  {p95 * 1000:6.1f} ms  {flake8 * 1000:11.0f} ms  {p95 / flake8:12.3f}"
            print(f"{name:<22}  {findings:8}  {cells}")


if __name__ == "__main__":
    main()
