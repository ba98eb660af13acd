"""Fixes a batch of programs, and compares what each did before with what it does after."""

import json
import re
import subprocess
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from flake8_interactions.engine import Options
from flake8_interactions.findings import Severity
from flake8_interactions.fixer import fix
from flake8_interactions.sources.project import Project
from tests import sdks
from tests.expectations import lint
from tests.proof.generator import python_parts, script_parts
from tests.proof.generator.composing import programs
from tests.proof.running import environment
from tests.proof.service.server import serving
from tests.proof.service.stories import ENDING, OPENING, SHAPES
from tests.sdks import Era

GRAMMARS = {".py": python_parts.GRAMMAR, ".mjs": script_parts.GRAMMAR, ".ts": script_parts.GRAMMAR}
ANY = re.compile(r"\bany\b(?!\.)")


@dataclass
class Case:
    name: str
    before: str
    after: str = ""
    is_left: bool = False  # The user is still told of a fault, so nothing is promised.
    faults: list[str] = field(default_factory=list)

    def __str__(self):
        return "\n".join([f"==== {self.name}", self.before, "---- fixed", self.after, *self.faults])


def tried(suffix, count, seed, folder):
    """TypeScript that did not compile on the legacy SDK is no program, so there may be fewer than `count`."""
    cases = [Case(name, code) for name, code in programs(GRAMMARS[suffix], suffix, count, seed).items()]
    legacy, current = folder / "legacy", folder / "current"
    errors = _built({case.name: case.before for case in cases}, legacy, Era.LEGACY)
    cases = [case for case in cases if case.name not in errors]
    for case in cases:
        _fix(case)
    clean = [case for case in cases if not case.is_left]
    errors = _built({case.name: case.after for case in clean}, current, Era.CURRENT)
    runs = zip(clean, _run(clean, legacy, Era.LEGACY), _run(clean, current, Era.CURRENT), strict=True)
    for case, before, after in runs:
        case.faults += [*errors.get(case.name, ()), *_differences(case, before, after)]
    return cases


def _fix(case):
    path = f"/nowhere/{case.name}"
    fixed = fix(Project({path: case.before}), [path], Options())
    case.after, left = fixed.project.content(path), {finding.rule for finding in fixed.result.findings}
    case.is_left = any(rule.severity is Severity.ERROR or rule.code == "GIA002" for rule in left)
    case.faults += fixed.refusals.values()
    found = {finding.rule for finding in lint(case.name, case.before)} if left else set()
    case.faults += [f"{rule.code} is new" for rule in left if rule not in found or rule.code == "GIA001"]
    if path.endswith(".ts") and len(ANY.findall(case.after)) > len(ANY.findall(case.before)):
        case.faults.append("an `any` is new")


def _built(codes, folder, era):
    """Write the programs, and compile those in TypeScript. It returns the compiler's errors, by program."""
    folder.mkdir(parents=True)
    for name, code in codes.items():
        (folder / name).write_text(code, encoding="utf-8")
    if not any(name.endswith(".py") for name in codes):
        sdks.make_node_project(folder, era)
    errors = defaultdict(list)
    if typed := [name for name in codes if name.endswith(".ts")]:
        for error in re.finditer(r"(?m)^(\w+\.ts)\(.*", sdks.tsc(folder, *typed).stdout):
            errors[error[1]].append(error[0])
    return errors


def _run(cases, folder, era):
    paths = [re.sub(r"\.ts$", ".js", str(folder / case.name)) for case in cases]
    driver = Path(__file__).with_name("driver.py")
    is_python = any(folder.glob("*.py"))
    command = [*sdks.python_command(era), driver] if is_python else ["node", driver.with_suffix(".mjs")]
    with serving(era) as url:
        job = json.dumps({"programs": paths, "models": list(SHAPES)})
        process = subprocess.run(command, input=job, env=environment(url), capture_output=True, encoding="utf-8")
    assert process.returncode == 0, process.stderr
    return json.loads(process.stdout)


def _differences(case, before, after):
    for model, old in before.items():
        new = after[model]
        if not (_is_alike(old, new) or _is_as_output_text_may_differ(case, model, old, new)):
            yield f"{model}: {old} became {new}"


def _is_alike(old, new):
    return old["output"] == new["output"] and bool(old["error"]) == bool(new["error"])


def _is_as_output_text_may_differ(case, model, old, new):
    """It has all the blocks of the final text, and does not crash on a reply that ends in something else."""
    if "output_text" not in case.after:
        return False
    old, new = map(_with_last_block, (old, new)) if model == "gemini-several-texts" else (old, new)
    ends_in_text = [item["type"] for item in SHAPES[model][-1:]] == ["text"] and "background" not in case.before
    is_alike_so_far = all(one == other for one, other in zip(old["output"], new["output"], strict=False))
    return _is_alike(old, new) or (not ends_in_text and old["error"] and is_alike_so_far)


def _with_last_block(run):
    return run | {"output": run["output"].replace(OPENING["text"] + ENDING["text"], ENDING["text"])}
