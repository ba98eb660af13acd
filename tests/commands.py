"""Running the command and flake8 as users do, in a folder of files."""

import os
import re
import subprocess
import sys
from typing import NamedTuple

from flake8_interactions.cli.main import main
from tests.editing import COMMAND, PATIENCE

FLAKE8 = [sys.executable, "-m", "flake8", "--isolated", "--select=GIA,E9"]


class Run(NamedTuple):
    status: int
    output: str
    errors: str

    @property
    def places(self):
        """Each line of the concise format, or of flake8's, as `path:row:column CODE`."""
        return [" ".join(found) for found in re.findall(r"(?m)^(?:\./)?(.*?): (GIA\d+) ", self.output)]

    @property
    def codes(self):
        return [place[-6:] for place in self.places]

    @property
    def paths(self):
        return [place.partition(":")[0] for place in self.places]


class Folder:
    """A project, and the working directory."""

    def __init__(self, path, capture):
        self.path, self.capture = path, capture

    def write(self, files):
        for name, content in files.items():
            (self.path / name).parent.mkdir(parents=True, exist_ok=True)
            (self.path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return self

    def read(self, name):
        return (self.path / name).read_bytes()

    def names(self):
        return sorted(set(os.listdir(self.path)) - {".git"})

    def main(self, *arguments):
        """In this process, which is quicker."""
        try:
            status = main(arguments)
        except SystemExit as exit:
            status = exit.code
        return Run(status, *(data.decode(errors="surrogateescape") for data in self.capture.readouterr()))

    def check(self, *arguments):
        return self.main("check", "--output-format=concise", *arguments)

    def spawn(self, *command, stdin="", **options):
        done = subprocess.run(command, input=stdin.encode(), capture_output=True, timeout=PATIENCE, **options)
        return Run(done.returncode, done.stdout.decode(), done.stderr.decode())

    def spawn_check(self, *arguments, **options):
        return self.spawn(*COMMAND, "check", "--output-format=concise", *arguments, **options)


def working_folder(tmp_path, monkeypatch, capsysbinary):
    (tmp_path / ".git").mkdir()
    monkeypatch.chdir(tmp_path)
    return Folder(tmp_path, capsysbinary)


def command_after(setup):
    """The command, in a process that runs this code first."""
    return [sys.executable, "-c", f"{setup}\nfrom flake8_interactions.cli.main import main\nraise SystemExit(main())"]
