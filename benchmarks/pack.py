"""Times the ast-grep pack: against one trivial rule on a tree that does not use the API, and on growing files."""

import argparse
import subprocess
import tempfile
import time
from pathlib import Path

from flake8_interactions.cli.pack import PACK

RUNS = 2
SIZES = (1_000, 10_000)
WITH_PACK = ("--config", str(PACK / "sgconfig.yml"))
# A scan parses only the languages that have a rule, so the trivial rule comes in all four.
TRIVIAL_RULE = "\n---\n".join(
    f"{{id: trivial-{language}, language: {language}, rule: {{pattern: no_such_function($A)}}}}"
    for language in ("python", "javascript", "typescript", "tsx")
)
PYTHON_HEAD = 'from google import genai\nclient = genai.Client()\nfirst = client.interactions.create(input="a")\n'
SCRIPT_HEAD = 'import { GoogleGenAI } from "@google/genai";\nconst ai = new GoogleGenAI({});\n'
# By file name: the opening lines, and a part that is repeated with its number in place of NTH.
PROGRAMS = {
    "functions.py": (
        PYTHON_HEAD,
        """def ask_NTH(prompt, other):
    history = [{"role": "user", "content": prompt}]
    reply = client.interactions.create(model="m", input=history, response_mime_type="text/plain")
    print(reply.outputs[-1].text, reply.steps[0].content[0].text, other.outputs)
    for event in client.interactions.get(reply.id, stream=True):
        if event.event_type == "content.delta":
            print(json.loads(event.delta.text))
""",
    ),
    "flat.py": (
        PYTHON_HEAD,
        """reply_NTH = client.interactions.create(model="m", input="Hello")
print(reply_NTH.outputs[-1].text)
print(first.outputs)
log.append({"role": "user", "content": "NTH"})
""",
    ),
    "functions.ts": (
        SCRIPT_HEAD,
        """async function askNTH(prompt: string, other: any) {
  const history = [{ role: "user", content: prompt }];
  const reply = await ai.interactions.create({ model, input: history, response_mime_type: "text/plain" });
  console.log(reply.outputs?.at(-1)?.text, reply.steps[0].content[0].text, other.outputs);
  for await (const event of await ai.interactions.get(reply.id, { stream: true })) {
    if (event.event_type === "content.delta") console.log(JSON.parse(event.delta.text));
  }
}
""",
    ),
}


def seconds(path: Path, *rules: str) -> float:
    """The best of several scans."""
    timings = []
    for _ in range(RUNS):
        start = time.perf_counter()
        scan = subprocess.run(["ast-grep", "scan", "--json=stream", *rules, str(path)], capture_output=True)
        timings.append(time.perf_counter() - start)
        if scan.returncode not in (0, 1):
            raise SystemExit(scan.stderr.decode())
    return min(timings)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tree", type=Path, help="a large folder of code that does not use the API")
    tree = parser.parse_args().tree
    trivial, pack = seconds(tree, "--inline-rules", TRIVIAL_RULE), seconds(tree, *WITH_PACK)
    print(f"unrelated tree: one trivial rule {trivial:.2f} s, the pack {pack:.2f} s, ratio {pack / trivial:.2f}")
    with tempfile.TemporaryDirectory() as folder:
        start_up = seconds(Path(folder), *WITH_PACK)
        print(f"loading the pack: {start_up:.2f} s, left out below")
        for name, (head, part) in PROGRAMS.items():
            path, timings = Path(folder, name), []
            for lines in SIZES:
                parts = (part.replace("NTH", str(number)) for number in range(lines // part.count("\n")))
                path.write_text(head + "".join(parts), encoding="utf-8")
                timings.append(seconds(path, *WITH_PACK) - start_up)
            figures = ", ".join(f"{lines:,} lines {timing:.2f} s" for lines, timing in zip(SIZES, timings, strict=True))
            print(f"{name}: {figures}")


if __name__ == "__main__":
    main()
