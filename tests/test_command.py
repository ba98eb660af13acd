"""The command line: what it checks, what it prints, and how it ends."""

import contextlib
import json
import os
import pty
import subprocess

import pytest

from tests.commands import command_after, working_folder
from tests.editing import (
    FRAGILE,
    LEGACY,
    LEGACY_SCRIPT,
    MIGRATED,
    PYTHON_CALL,
)

folder = pytest.fixture(working_folder, name="folder")

EAGER_PROGRESS = "from flake8_interactions.cli.terminal import Progress; Progress.DELAY = 0"


@pytest.mark.parametrize(
    ("text", "status", "summary"),
    [
        ("x = 1\n", 0, "No use of the Interactions API in 1 file."),
        (MIGRATED, 0, "1 file uses the Interactions API, and is clean (1 file checked)."),
        (LEGACY, 1, "Found 1 error in 1 file, of 1 checked.\n1 can be fixed with --fix."),
        (FRAGILE, 1, "Found 1 warning in 1 file, of 1 checked.\n1 can be fixed with --fix --unsafe-fixes."),
    ],
    ids=["unused", "clean", "error", "warning"],
)
def test_the_summary_and_the_exit_code(folder, text, status, summary):
    run = folder.write({"app.py": text}).check()
    assert (run.status, run.errors) == (status, summary + "\n")
    assert folder.check("--exit-zero").status == 0


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        (["--bogus"], "--bogus"),
        (["--select", "GIA7"], "GIA7"),
        (["--select", ""], "--select"),
        (["--ignore", "E501"], "E501"),
        (["--jobs", "0"], "--jobs"),
        (["--output-format", "xml"], "xml"),
        (["--statistics", "--output-format", "sarif"], "--statistics"),
        (["missing.py"], "missing.py"),
        ([""], "''"),
        (["-"], "--stdin-filename"),
        (["--stdin-filename", "run.sh"], "run.sh"),
        (["-", ".", "--stdin-filename", "app.py"], "standard input"),
    ],
)
def test_bad_usage_is_named(folder, arguments, named):
    run = folder.check(*arguments)
    assert (run.status, run.output) == (2, "")
    assert named in run.errors.splitlines()[-1]


def test_paths_can_stand_on_both_sides_of_a_flag(folder):
    folder.write({"a.py": LEGACY, "b.py": LEGACY, "c.py": LEGACY})
    assert folder.check("b.py", "--strict", "a.py").paths == ["a.py", "b.py"]


def test_what_a_walk_skips_is_checked_when_it_is_named(folder):
    dependencies = ["env/lib/a.py", "node_modules/a/a.py", "vendor/google/genai/a.py"]
    folder.write(dict.fromkeys([*dependencies, "app.py", "built/a.py"], LEGACY))
    folder.write({".gitignore": "built/\n", "env/pyvenv.cfg": "", "guide.md": f"```python\n{LEGACY}```\n"})
    run = folder.check()
    assert run.paths == ["app.py"]
    assert "Skipped 1 Markdown file (see --docs), 1 file of the SDK itself." in run.errors
    assert folder.check("--docs").paths == ["app.py", "guide.md"]
    named = sorted([*dependencies, "built/a.py", "guide.md"])
    assert folder.check(*named).paths == named
    assert folder.check("--force-exclude", *named).paths == ["built/a.py", "guide.md"]


def test_a_project_that_is_its_own_environment_is_checked(folder):
    folder.write({"pyvenv.cfg": "", "app.py": LEGACY, "lib/site-packages/a.py": LEGACY, "chart.js/notes.txt": ""})
    run = folder.check()
    assert run.paths == ["app.py"]
    assert "Skipped" not in run.errors


def test_a_fix_that_fails_costs_no_finding(folder, monkeypatch):
    monkeypatch.setattr("flake8_interactions.fixes.histories.replace_outputs", lambda *_: 1 / 0)
    assert folder.write({"app.py": LEGACY}).check().codes == ["GIA001", "GIA101"]


def test_a_failure_in_a_file_that_is_not_checked_is_reported_on_those_it_serves(folder, monkeypatch):
    monkeypatch.setattr("flake8_interactions.running.analyse", lambda *_: 1 / 0)
    folder.write({"gateway.py": MIGRATED, "app.py": "from gateway import interaction\nprint(interaction.outputs)\n"})
    assert folder.check("app.py").places == ["app.py:1:1 GIA001"]


def test_full_shows_the_code_the_origin_the_help_and_the_fix(folder):
    folder.write({"app.py": PYTHON_CALL + 'print("答😀", interaction.outputs[-1].text)\n'})
    heading, address, _, _, code, caret, _, advice, *fix = folder.main("check").output.strip().splitlines()
    assert (heading[:13], address, advice[:5]) == ("GIA101 error:", " --> app.py:5:25", "help:")
    assert code == '5 | print("答😀", interaction.outputs[-1].text)'
    assert caret == "  |                           ^^^^^^^ returned by the call on line 4"
    assert fix[-1] == '  + print("答😀", interaction.output_text)'


def test_a_file_cannot_steer_the_terminal(folder):
    output = folder.write({"a\x1b[2J.py": LEGACY.replace(".text)", ".text)  # \x1b[2J")}).main("check").output
    assert "\x1b" not in output
    assert " --> a\\x1b[2J.py:5:19" in output


def test_json(folder):
    assert folder.check("--output-format=json").output == "[]\n"
    (finding,) = json.loads(folder.write({"app.py": LEGACY}).check("--output-format=json").output)
    assert finding == finding | {
        "code": "GIA101",
        "severity": "error",
        "filename": str(folder.path / "app.py"),
        "cell": None,
        "location": {"row": 5, "column": 19},
        "end_location": {"row": 5, "column": 26},
    }
    assert finding["fix"]["applicability"] == "safe"
    assert "output_text" in "".join(edit["content"] for edit in finding["fix"]["edits"])


def test_statistics_group_by_symptom(folder):
    lines = folder.write({"a.py": LEGACY, "b.ts": LEGACY_SCRIPT, "c.py": FRAGILE}).check("--statistics").output
    assert [line[:20].strip() for line in lines.splitlines()[:-1]] == [
        "silently wrong: 2",
        "2  GIA101  [*]",
        "fragile: 1",
        "1  GIA102  [ ]",
    ]
    rows = json.loads(folder.main("check", "--statistics", "--unsafe-fixes", "--output-format=json").output)
    assert [(row["count"], row["fixable"], row["fixable_count"]) for row in rows] == [(2, True, 2), (1, True, 1)]


def test_standard_input_stands_in_for_the_file(folder):
    folder.write({"app.ts": ""})
    assert folder.spawn_check("-", "--stdin-filename=app.ts", stdin=LEGACY_SCRIPT).places == ["app.ts:5:25 GIA101"]
    fix = ["--fix", "--stdin-filename=app.py"]
    assert folder.spawn_check(*fix, stdin=LEGACY)[:2] == (0, MIGRATED)
    assert folder.spawn_check(*fix, "--exclude=app.py", "--force-exclude", stdin=LEGACY)[:2] == (0, LEGACY)
    assert folder.names() == ["app.ts"]


def on_terminal(command, **variables):
    environment = {name: value for name, value in os.environ.items() if name != "NO_COLOR"} | {"TERM": "xterm"}
    screen, terminal = pty.openpty()
    shown = b""
    with subprocess.Popen([*command, "check"], stdout=terminal, stderr=terminal, env=environment | variables):
        os.close(terminal)
        with contextlib.suppress(OSError):  # Linux ends a terminal's output with an error.
            while chunk := os.read(screen, 4096):
                shown += chunk
    os.close(screen)
    return shown.decode()


def test_colour_and_progress_are_only_for_a_terminal(folder):
    folder.write({"app.py": LEGACY})
    command = command_after(EAGER_PROGRESS)
    progress, _, report = on_terminal(command).rpartition("\r\x1b[K")
    assert "Reading files: 0 of 1" in progress
    assert report.startswith("\x1b[1;31mGIA101 error")
    assert "\x1b" not in on_terminal(command, NO_COLOR="1").rpartition("\r\x1b[K")[2]
    assert "\x1b" not in on_terminal(command, TERM="dumb")
    piped = folder.spawn(*command, "check")
    assert (piped.status, "\x1b" in piped.output + piped.errors) == (1, False)


def test_an_internal_failure_is_one_line_and_not_a_finding(folder, monkeypatch):
    monkeypatch.setattr("flake8_interactions.cli.check.check", lambda *_: 1 / 0)
    assert folder.check() == (2, "", "flake8-interactions: internal error: ZeroDivisionError('division by zero')\n")


@pytest.mark.parametrize(
    ("text", "unneeded"),
    [
        ("x = 1\n", {"ast_grep_py", "flake8_interactions.flow", "packaging"}),
        (MIGRATED, {"flake8_interactions.sources.manifests", "packaging"}),
        (LEGACY, {"packaging.requirements"}),
    ],
    ids=["unrelated", "migrated", "legacy"],
)
def test_one_file_imports_only_what_it_needs(folder, text, unneeded):
    folder.write({"app.py": text, "requirements.txt": "google-genai>=2.3\n"})
    run = folder.spawn(
        *command_after("import atexit, sys; atexit.register(lambda: print(*sys.modules))"), "check", "app.py"
    )
    imported = set(run.output.splitlines()[-1].split())
    heavy = {"concurrent", "dataclasses", "difflib", "flake8", "pygls", "tempfile", "tokenize", "tomllib", "yaml"}
    assert "flake8_interactions.engine" in imported
    assert imported & (heavy | unneeded | {"flake8_interactions.syntax.javascript"}) == set()


def test_a_fix_in_another_file_is_named_and_needs_that_file_to_be_checked(folder):
    request = 'def send(turns):\n    return client.interactions.create(model="m", input=turns)\n'
    folder.write(
        {"llm.py": PYTHON_CALL + request, "app.py": 'from llm import send\nsend([{"role": "user", "content": ""}])'}
    )
    assert "fix: Make steps of the history at the request, in llm.py" in folder.check("--output-format", "full").output
    [finding] = json.loads(folder.check("--output-format", "json").output)
    assert finding["fix"]["edits"] == []
    assert finding["fix"]["elsewhere"]["filename"].endswith("llm.py")
    assert folder.check("--diff", "app.py").output == ""
    assert "a file that is not being checked (llm.py" in folder.check("--output-format", "full", "app.py").output


def test_the_report_says_why_a_fix_is_unsafe(folder):
    folder.write({"app.py": PYTHON_CALL + "items = interaction.outputs\nitems.append(interaction)\n"})
    why = "the list is changed in place, which other reads would not see"
    assert f"why unsafe: {why} (app.py:6:1)" in folder.check("--output-format", "full").output
    [finding] = json.loads(folder.check("--output-format", "json").output)
    assert (finding["fix_reason"]["message"], finding["fix_reason"]["location"]) == (why, {"row": 6, "column": 1})
