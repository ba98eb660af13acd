"""Nothing in a tree, and nothing about the process, knocks a run over."""

import errno
import os
import re
import resource
import signal
import subprocess

import pytest

from flake8_interactions import limits, parts
from flake8_interactions.running import run_rules
from tests.commands import command_after, working_folder
from tests.editing import (
    COMMAND,
    LEGACY,
    LEGACY_SCRIPT,
    PATIENCE,
    PYTHON_CALL,
    SCRIPT_CALL,
    codes,
    editing,
    notebook,
)
from tests.expectations import SINGLE_FILES

folder = pytest.fixture(working_folder, name="folder")


def indented(margin):
    """The parser aborts only if a string is open at the deepest level."""
    return LEGACY + "".join(f"{margin(level)}if 'x':\n" for level in range(600))


PAST_A_LIMIT = {
    "indented.py": (indented(lambda level: " " * level), "200 depths of indentation"),
    "form-feeds.py": (indented(lambda level: "\f" + " " * level), "200 depths of indentation"),
    "continued.py": (indented(lambda n: (" " * 100 + "\\\n") * (n // 100) + " " * (n % 100)), "200 depths"),
    "brackets.py": (LEGACY + "[" * 100_000 + "]" * 100_000, "2000 levels"),
    "brackets.js": (LEGACY_SCRIPT + "[" * 100_000 + "]" * 100_000, "2000 levels"),
    "chain.py": (LEGACY + "interaction" + ".a" * 50_000, "2000 levels"),
    "lambdas.py": (LEGACY + "a = " + "lambda: " * 5000 + "interaction.outputs", "2000 levels"),
    "chain.ts": (LEGACY_SCRIPT + "interaction" + ".a" * 50_000, "2000 levels"),
    "bundle.js": (LEGACY_SCRIPT + "a=b(c);" * 750_000, "4 MB"),
    "smaller-bundle.js": (LEGACY_SCRIPT + "a=b(c);" * 100_000, "20,000 parentheses"),
    "truncated.ipynb": (notebook(LEGACY)[:-60], "not a valid notebook"),
}
ODD = {
    "ordinary.py": LEGACY,
    "half-typed.py": LEGACY + "def ask(:\n    if [",
    "half-typed.ts": LEGACY_SCRIPT + "function ask( {",
    "null.js": "a\0\n" + LEGACY_SCRIPT,
    "image.js": f"{LEGACY_SCRIPT}const image = '{'A' * 500_000}';",
    "quotes.md": "".join(f"{'>' * 1000} {line}\n" for line in f"```python\n{LEGACY}```".splitlines()),
}


def cap_memory():
    resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))


def test_the_command_names_each_limit_and_reports_the_other_files(folder):
    unchecked = PAST_A_LIMIT | {
        "huge.py": (LEGACY + "x = 1\n" * 10_000_000, "4 MB"),
        "undeclared.py": (LEGACY.encode() + b"x = '\xe9'\n", "cannot be decoded"),
        "unknown.py": ("# coding: rot13\n" + LEGACY, "cannot be decoded"),
    }
    folder.write({name: text for name, (text, _) in unchecked.items()} | ODD | {"unrelated.js": "[" * 5_000_000})
    run = folder.spawn_check("--docs", preexec_fn=cap_memory)
    os.remove("huge.py")
    expected = dict.fromkeys(unchecked, "GIA001") | dict.fromkeys(ODD, "GIA101")
    assert set(zip(run.paths, run.codes, strict=True)) >= expected.items(), run.errors
    assert "unrelated.js" not in run.paths
    causes = dict(re.findall(r"(?m)^(.*?):[\d:]+ GIA001 (.*)", run.output))
    assert [name for name, (_, cause) in unchecked.items() if cause not in causes[name]] == []


async def test_the_server_outlives_each_limit(tmp_path):
    async with editing(tmp_path) as editor:
        for name, (text, _) in PAST_A_LIMIT.items():
            assert "GIA001" in codes(await editor.open(name, text)), name
            editor.close(name)
        for name, text in ODD.items():
            assert codes(await editor.open(name, text)) == ["GIA101"], name


def test_special_files_and_broken_links_are_skipped(folder):
    folder.write({"app.py": LEGACY + "import fifo, loop, dangling, device\n", "folder.py/empty.txt": ""})
    os.mkfifo("fifo.py")
    os.mkfifo("pyproject.toml")
    for link, target in {"loop.py": "loop.py", "dangling.py": "gone", "device.py": os.devnull, "again": "."}.items():
        os.symlink(target, link)
    run = folder.spawn_check()
    assert (run.status, run.paths) == (1, ["app.py"])
    assert "special files or broken links" in run.errors
    assert folder.spawn_check("fifo.py").status == 0


def test_a_name_that_the_walk_cannot_take_is_counted(folder):
    folder.write({"app.py": LEGACY, os.fsdecode(b"caf\xe9.py"): LEGACY})
    run = folder.spawn_check()
    assert run.paths == ["app.py"]
    assert "Skipped 1 file with a non-UTF-8 name." in run.errors


def test_an_unreadable_file_is_reported(folder, monkeypatch):
    """A mode would not keep root out."""
    open_file = os.open

    def refuse(path, *arguments):
        if path.endswith("a.py"):
            raise PermissionError(errno.EACCES, "Permission denied")
        return open_file(path, *arguments)

    folder.write({"a.py": LEGACY, "b.py": LEGACY})
    with monkeypatch.context() as patch:
        patch.setattr(os, "open", refuse)
        run = folder.check()
    assert run.codes == ["GIA001", "GIA101"]
    assert "it cannot be read (Permission denied)" in run.output


@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_a_closed_pipe(folder, unbuffered):
    folder.write({"app.py": LEGACY})
    reader, writer = os.pipe()
    os.close(reader)
    environment = os.environ | {"PYTHONUNBUFFERED": unbuffered}
    done = subprocess.run([*COMMAND, "check"], stdout=writer, stderr=subprocess.PIPE, env=environment)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="it needs a device that is always full")
def test_output_to_a_full_disk(folder):
    folder.write({"app.py": LEGACY})
    run = folder.spawn("sh", "-c", 'PYTHONUNBUFFERED= "$@" check >/dev/full', "sh", *COMMAND)
    assert run == (2, "", "flake8-interactions: error: [Errno 28] No space left on device\n")


@pytest.mark.parametrize("descriptor", [1, 2])
def test_a_stream_that_is_closed_from_the_start(folder, descriptor):
    whole = folder.write({"app.py": LEGACY}).check()
    expected = whole._replace(**{whole._fields[descriptor]: ""})
    assert folder.spawn_check(preexec_fn=lambda: os.close(descriptor)) == expected


def test_findings_depend_neither_on_jobs_nor_on_order_nor_on_fork(folder):
    padding = "\n" * 6000  # Enough, in all, to be split among processes.
    names = [path.name for path in SINGLE_FILES]
    folder.write({path.name: path.read_bytes() + padding.encode() for path in SINGLE_FILES})
    alone = folder.check("--output-format=json", "--jobs=1", *names)
    setup = (
        "import atexit, multiprocessing, sys; multiprocessing.set_start_method('spawn')\n"
        "atexit.register(lambda: print('concurrent.futures.process' in sys.modules, file=sys.stderr))"
    )
    spawned = folder.spawn(*command_after(setup), "check", "--output-format=json", "--jobs=2", *reversed(names))
    assert alone.status == 1
    assert spawned == alone._replace(errors=alone.errors + "True\n")


@pytest.mark.parametrize(("marker", "analyses"), [("app/__init__.py", 1), ("app/notes.txt", 2)])
def test_a_package_is_analysed_whole_though_a_subfolder_has_no_init(folder, monkeypatch, marker, analyses):
    runs = []
    monkeypatch.setattr(parts, "run_rules", lambda *arguments: runs.append(1) or run_rules(*arguments))
    large = LEGACY + "\n" * limits.UNSPLIT_SIZE
    folder.write({marker: "", "app/providers/a.py": large, "app/providers/b.py": large})
    assert len(folder.check("--jobs=1").paths) == 2
    assert len(runs) == analyses


# Each worker prints its process id, and is then busy for longer than a test waits.
BUSY_WORKERS = f"""
import multiprocessing, os, time
from flake8_interactions import parts
multiprocessing.set_start_method("fork")
parts.run_rules = lambda *_: (os.write(1, b"%d\\n" % os.getpid()), time.sleep({2 * PATIENCE}))
"""


@pytest.fixture
def busy(folder):
    """The command, and the ids of its two workers. They share its pipes, which close only when all have ended."""
    folder.write(dict.fromkeys(["a.py", "b.py"], LEGACY + "\n" * limits.UNSPLIT_SIZE))
    command = [*command_after(BUSY_WORKERS), "check", "--jobs=2"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        yield process, [int(process.stdout.readline()) for _ in range(2)]
        process.kill()


@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGKILL], ids=lambda ending: ending.name)
def test_the_workers_end_with_the_command(busy, ending):
    process, _ = busy
    process.send_signal(ending)
    assert process.communicate(timeout=PATIENCE) == ("", "")
    assert process.returncode == -ending


def test_a_killed_worker_is_one_line_and_a_failure(busy):
    process, workers = busy
    os.kill(workers[0], signal.SIGKILL)
    output, errors = process.communicate(timeout=PATIENCE)
    assert (process.returncode, output, errors.count("\n")) == (2, "", 1)
    assert errors.startswith("flake8-interactions: error: a worker process was killed")


FOUND_BY_FUZZING = {
    "empty-loop.py": PYTHON_CALL + "for step in interaction.steps:\nstep.content",
    "empty-key.js": SCRIPT_CALL + 'const getters = { "": () => ai.interactions.get(id) };\n',
    "own-source.py": "a = a.interactions.b\n",
}


@pytest.mark.parametrize("name", FOUND_BY_FUZZING)
def test_what_fuzzing_found(folder, name):
    """The cap ends a run that would never finish."""
    folder.write({name: FOUND_BY_FUZZING[name]})
    run = folder.spawn_check(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_CPU, (3, 3)))
    assert run.status in (0, 1)
    assert "GIA001" not in run.codes
