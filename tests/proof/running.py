"""Run a program on one era's real SDK, against that era's service."""

import os
import shutil
import subprocess
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

from tests import sdks
from tests.proof.service.server import serving

TIMEOUT_SECONDS = 60


@dataclass(frozen=True)
class Outcome:
    output: str
    exit_code: int = 0
    errors: str = field(default="", compare=False)


def run(program, era):
    """In the era's place may stand a version of the SDK that has steps."""
    with TemporaryDirectory() as folder, serving(era if isinstance(era, sdks.Era) else sdks.Era.CURRENT) as url:
        command = _command(Path(shutil.copy(program, folder)), era)
        process = subprocess.run(
            command, cwd=folder, env=environment(url), capture_output=True, encoding="utf-8", timeout=TIMEOUT_SECONDS
        )
    return Outcome(process.stdout, process.returncode, process.stderr)


def _command(program, era):
    if program.suffix == ".py":
        return [*sdks.python_command(era), program]
    sdks.make_node_project(program.parent, era)
    if program.suffix == ".ts":
        # Types are checked elsewhere: a program that no longer compiles must still show what it does.
        sdks.tsc(program.parent, "--noCheck", "--noResolve", program.name)
        return ["node", program.with_suffix(".js")]
    return ["node", program]


def environment(url):
    """The developer's own Google settings would take the SDK to the real service, and FORCE_COLOR changes output."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith(("GOOGLE_", "GEMINI_", "FORCE_"))}
    return kept | {"GOOGLE_GEMINI_BASE_URL": url, "GEMINI_API_KEY": "not-a-key", "no_proxy": "127.0.0.1"}
