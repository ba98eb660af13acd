"""A fixed program does on the current SDK what the original did on the legacy one."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests import sdks
from tests.proof.running import Outcome, run
from tests.sdks import Era

PROGRAMS = sorted(
    path for path in (Path(__file__).parent / "programs").iterdir() if path.suffix in {".py", ".mjs", ".cjs", ".ts"}
)
TYPESCRIPT_PROGRAMS = [program for program in PROGRAMS if program.suffix == ".ts"]


def is_half_migrated(program):
    return program.with_suffix(".out").exists()


def intended_outcome(program):
    if is_half_migrated(program):
        return Outcome(program.with_suffix(".out").read_text(encoding="utf-8"))
    outcome = run(program, Era.LEGACY)
    assert outcome.exit_code == 0, outcome.errors
    assert outcome.output, "a program that prints nothing proves nothing"
    return outcome


def copied(programs, folder):
    return [Path(shutil.copy(program, folder)) for program in programs]


def fix(paths, *flags):
    command = [sys.executable, "-m", "flake8_interactions", "check", "--fix", *flags, *paths]
    process = subprocess.run(command, cwd=paths[0].parent, capture_output=True, encoding="utf-8")
    assert process.returncode == 0, process.stdout + process.stderr


def assert_compiles(paths, era):
    sdks.make_node_project(paths[0].parent, era)
    process = sdks.tsc(paths[0].parent, "--noEmit", *(path.name for path in paths))
    assert process.returncode == 0, process.stdout + process.stderr


@pytest.mark.parametrize("program", PROGRAMS, ids=lambda program: program.name)
def test_fix_restores_what_the_program_did(program, tmp_path):
    intended = intended_outcome(program)
    assert run(program, Era.CURRENT) != intended, "the program needs no fix"

    [copy] = copied([program], tmp_path)
    fix([copy])

    outcome = run(copy, Era.CURRENT)
    assert outcome == intended, f"{copy.read_text(encoding='utf-8')}\n{outcome.errors}"


SEARCH_SOURCES = {
    "py": """\
from google import genai

client = genai.Client()
reply = client.interactions.create(model="gemini-search", input="Tides?")
for item in reply.outputs:
    if item.type == "google_search_result":
        for hit in item.result:
            print(hit.title)
""",
    "ts": """\
import { GoogleGenAI } from "@google/genai";

const reply = await new GoogleGenAI({}).interactions.create({ model: "gemini-search", input: "Tides?" });
for (const step of reply.steps ?? []) {
  if (step.type === "google_search_result") step.result.forEach((hit) => console.log(hit.title));
}
""",
}


@pytest.mark.parametrize("suffix", SEARCH_SOURCES)
def test_sources_come_from_the_citations_after_the_unsafe_fix(suffix, tmp_path):
    program = tmp_path / f"sources.{suffix}"
    program.write_text(SEARCH_SOURCES[suffix])
    fix([program], "--unsafe-fixes")
    assert run(program, Era.CURRENT) == Outcome("Tides\nMoon\n")
    if suffix == "ts":
        assert_compiles([program], Era.CURRENT)


def test_legacy_typescript_compiles_on_the_legacy_sdk(tmp_path):
    programs = [program for program in TYPESCRIPT_PROGRAMS if not is_half_migrated(program)]
    assert_compiles(copied(programs, tmp_path), Era.LEGACY)


def test_fixed_typescript_compiles_on_the_current_sdk(tmp_path):
    copies = copied(TYPESCRIPT_PROGRAMS, tmp_path)
    fix(copies)
    assert_compiles(copies, Era.CURRENT)
