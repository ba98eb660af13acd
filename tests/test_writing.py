"""`--fix` and `--diff` never damage a file."""

import codecs
import os
import resource
import stat

import pytest

from flake8_interactions import fixer
from tests.commands import command_after, working_folder
from tests.editing import (
    FRAGILE,
    LEGACY,
    MIGRATED,
    PYTHON_CALL,
    SCRIPT_CALL,
    notebook,
)

folder = pytest.fixture(working_folder, name="folder")

PYTHON = PYTHON_CALL + 'print("%s", interaction.outputs[-1].text)\n'
SCRIPT = SCRIPT_CALL + 'console.log("%s", interaction.outputs.at(-1).text.trim());\n'
FORMS = {
    "crlf": lambda text: (text % "é").replace("\n", "\r\n").encode(),
    "cr": lambda text: (text % "é").replace("\n", "\r").encode(),
    "mixed-ends": lambda text: (text % "é").replace("\n", "\r\n", 2).encode(),
    "no-last-newline": lambda text: (text % "é").rstrip().encode(),
    "bom": lambda text: (text % "é").encode("utf-8-sig"),
    "utf-16-le": lambda text: codecs.BOM_UTF16_LE + (text % "😀").replace("\n", "\r\n").encode("utf-16-le"),
    "utf-16-be": lambda text: codecs.BOM_UTF16_BE + (text % "😀").encode("utf-16-be"),
    "emoji": lambda text: (text % "😀").encode(),
    "separator": lambda text: (text % "\u2028").encode(),
    "form-feed-and-tab": lambda text: (text % "\t").replace("\n\n", "\n\f\n").encode(),
}
SAMPLES = {
    **{f"{name} 河.py": form(PYTHON) for name, form in FORMS.items()},
    **{f"{name} 河.mjs": form(SCRIPT) for name, form in FORMS.items()},
    "latin-1.py": (PYTHON % "é").replace("\n\n", "\n", 1).join(["# coding: latin-1\n", ""]).encode("latin-1"),
    "gbk.py": (PYTHON % "河").replace("\n\n", "\n", 1).join(["# coding: gbk\n", ""]).encode("gbk"),
    "windows-1252.js": ("/* \u201cCafé\u201d */ " + (SCRIPT % "é")).encode("cp1252"),
}


def migrated(data):
    for encoding in "ascii", "utf-16-le":
        for read in "outputs[-1].text", "outputs.at(-1).text":
            data = data.replace(read.encode(encoding), "output_text".encode(encoding))
    return data


@pytest.mark.parametrize("name", SAMPLES)
def test_any_ordinary_file_gets_the_same_finding_and_keeps_its_other_bytes(folder, name):
    column = 24 if name.endswith(".py") else 30
    assert folder.write({name: SAMPLES[name]}).check().places == [f"{name}:5:{column} GIA101"]
    assert folder.check("--fix").status == 0
    assert folder.read(name) == migrated(SAMPLES[name]) != SAMPLES[name]


def test_a_diff_changes_nothing_and_applies_to_the_files_own_bytes(folder):
    files = {**SAMPLES, 'a "b"\t\\.py': LEGACY.encode(), "in a/book.ipynb": notebook(LEGACY).encode()}
    os.symlink("gbk.py", "link.py")
    run = folder.write(files).check("--diff")
    assert run.status == 1
    assert {name: folder.read(name) for name in files} == files
    folder.write({"fixes.diff": run.output.encode(errors="surrogateescape")})
    assert folder.spawn("git", "-c", "core.autocrlf=false", "apply", "fixes.diff").status == 0
    assert {name: folder.read(name) for name in files} == {name: migrated(data) for name, data in files.items()}
    assert folder.check("--diff") == (0, "", "Nothing to fix.\n")


def test_what_cannot_be_fixed_stays_a_finding(folder):
    assert "1 finding would remain" in folder.write({"a.py": LEGACY, "b.py": FRAGILE}).check("--diff").errors
    run = folder.check("--fix")
    assert (run.status, run.paths) == (1, ["b.py"])
    assert run.errors.startswith("Fixed 1 finding in 1 file.\nThe fixed code needs google-genai 2.")
    assert folder.check("--fix", "--unsafe-fixes").status == 0


def test_modes_and_links_are_kept(folder):
    folder.write({"app.py": LEGACY})
    os.chmod("app.py", 0o750)
    os.symlink("app.py", "link.py")
    assert folder.check("--fix", "link.py", "app.py").status == 0
    assert (os.readlink("link.py"), stat.S_IMODE(os.stat("app.py").st_mode)) == ("app.py", 0o750)
    assert (folder.read("app.py").decode(), folder.names()) == (MIGRATED, ["app.py", "link.py"])


def assert_left_alone(folder, run, reason, text=LEGACY):
    assert (run.status, run.paths) == (1, ["app.py"])
    assert f"app.py was left unchanged: {reason}" in run.errors
    assert "can be fixed" not in run.errors
    assert folder.read("app.py").decode() == text
    assert [name for name in folder.names() if name.startswith(".")] == []


def test_a_read_only_file(folder):
    folder.write({"app.py": LEGACY, "other.py": LEGACY})
    os.chmod("app.py", 0o444)
    assert_left_alone(folder, folder.check("--fix"), "it is read-only")
    assert folder.read("other.py").decode() == MIGRATED


def test_a_write_that_runs_out_of_room(folder):
    folder.write({"app.py": LEGACY})
    run = folder.spawn_check(
        "--fix",
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (50, 50)),
    )
    assert_left_alone(folder, run, "File too large")


def test_a_file_that_changed_since_it_was_read(folder, monkeypatch):
    folder.write({"app.py": LEGACY})
    monkeypatch.setattr(os, "fsync", lambda _: folder.write({"app.py": LEGACY + "saved()\n"}))
    assert_left_alone(folder, folder.check("--fix"), "it has changed since it was read", LEGACY + "saved()\n")


def test_a_fix_that_would_not_parse(folder, monkeypatch):
    apply = fixer.apply_fixes

    def apply_broken(document, fixes):
        return apply(document, [fix._replace(edits=(fix.edits[0]._replace(text="(("),)) for fix in fixes])

    monkeypatch.setattr(fixer, "apply_fixes", apply_broken)
    assert_left_alone(folder, folder.write({"app.py": LEGACY}).check("--fix"), "the fixed code would not parse")


def test_ctrl_c_names_the_files_that_were_changed(folder):
    second = "calls = iter([lambda: None, lambda: signal.raise_signal(signal.SIGINT)])"
    interrupt = f"import os, signal; {second}; os.fsync = lambda _: next(calls)()"
    handle = "signal.signal(signal.SIGINT, signal.default_int_handler)"
    folder.write({"a.py": LEGACY, "b.py": LEGACY})
    run = folder.spawn(*command_after(f"{interrupt}; {handle}"), "check", "--fix")
    assert run == (130, "", "Changed 1 of 2 files:\n- a.py\nflake8-interactions: interrupted\n")
    assert folder.read("a.py").decode() != LEGACY == folder.read("b.py").decode()


def test_ctrl_c_during_a_write(folder):
    interrupt = "import os, signal; os.fsync = lambda _: signal.raise_signal(signal.SIGINT)"
    handle = "signal.signal(signal.SIGINT, signal.default_int_handler)"  # A background job starts without it.
    run = folder.write({"app.py": LEGACY}).spawn(*command_after(f"{interrupt}; {handle}"), "check", "--fix")
    assert run == (130, "", "Changed 0 of 1 file.\nflake8-interactions: interrupted\n")
    assert (folder.read("app.py").decode(), folder.names()) == (LEGACY, ["app.py"])
