"""Times the ast-grep pack: against one trivial rule on a tree that does not use the API, and on growing files."""

import argparse
import resource
import subprocess
import tempfile
from pathlib import Path

from flake8_interactions.cli.pack import PACK
from tools.pack import AST_GREP

RUNS = 3
TIMEOUT = 300
SIZES = (990, 10_000)  # The first is near the longest file that the pack searches whole.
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


def _used() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def seconds(path: Path, *rules: str) -> float:
    """The least CPU time of several scans. Other work on the machine disturbs it less than the elapsed time."""
    timings = []
    for _ in range(RUNS):
        start = _used()
        scan = subprocess.run([AST_GREP, "scan", "--json=stream", *rules, path], capture_output=True, timeout=TIMEOUT)
        timings.append(_used() - start)
        if scan.returncode not in (0, 1):
            raise SystemExit(scan.stderr.decode())
    return min(timings)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("trees", nargs="*", type=Path, metavar="TREE", help="a folder that does not use the API")
    parser.add_argument("--pack", type=Path, default=PACK, help="the folder of another copy of the pack")
    arguments = parser.parse_args()
    with_pack = ("--config", str(arguments.pack / "sgconfig.yml"))

    def compare(title: str, path: Path) -> None:
        trivial, pack = seconds(path, "--inline-rules", TRIVIAL_RULE), seconds(path, *with_pack)
        print(f"{title}: one trivial rule {trivial:.2f} s, the pack {pack:.2f} s, ratio {pack / trivial:.2f}")

    for tree in arguments.trees:
        compare(str(tree), tree)
    with tempfile.TemporaryDirectory() as folder:
        print(f"loading the pack: {seconds(Path(folder), *with_pack):.2f} s")
        for name, (head, part) in PROGRAMS.items():
            for lines in SIZES:
                parts = (part.replace("NTH", str(number)) for number in range(lines // part.count("\n")))
                Path(folder, name).write_text(head + "".join(parts), encoding="utf-8")
                compare(f"{name}, {lines:,} lines", Path(folder, name))


if __name__ == "__main__":
    main()
