"""The inputs of the speed benchmark, laid out from published packages and from the fixtures."""

import shutil
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from benchmarks.fetching import fetch
from flake8_interactions.sources.prefilter import mentions_api

FIXTURES = Path(__file__).resolve().parent.parent / "tests" / "fixtures"
LINES = 50_000
APPLICATIONS = (
    *("omni-ai-mcp==4.0.0", "omni-ai-mcp==4.8.2", "gemini-research-mcp==0.7.0", "gemini-research-mcp==0.15.1"),
    *("gemini-deep-research==0.1.0", "gemini-deep-research-mcp==0.1.0", "deep-probe==0.1.4"),
)
UNRELATED = ("transformers==5.27.1", "keras==3.16.0", "scikit-learn==1.10.0", "openai==3.77.0")


class Trees(NamedTuple):
    large: Path  # Unrelated packages, the applications, and enough fixtures for 1% of the files to use the API.
    unrelated: Path
    applications: Path  # Copies of the applications' files that use the API.
    small: Path


def write(folder: Path, files: Mapping[str, str]) -> Path:
    folder.mkdir(parents=True)
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def lay_out_trees(scratch: Path) -> Trees:
    large = _gathered(scratch / "large", UNRELATED + APPLICATIONS)
    (large / "pyproject.toml").touch()
    examples = shutil.copytree(FIXTURES / "python", large / "examples")
    using = [
        path for spec in APPLICATIONS for path in sorted(fetch(spec).rglob("*.py")) if mentions_api(path.read_bytes())
    ]
    small = write(scratch / "small", {"notes.py": (examples / "release_notes.py").read_text(encoding="utf-8")})
    return Trees(
        large,
        _gathered(scratch / "unrelated", UNRELATED[-1:]),
        _repeated(scratch / "applications", using),
        small / "notes.py",
    )


def _gathered(folder: Path, specs: Iterable[str]) -> Path:
    for spec in specs:
        shutil.copytree(fetch(spec), folder / fetch(spec).name)
    return folder


def _repeated(folder: Path, paths: list[Path]) -> Path:
    files = {f"{path.stem}_{number}.py": path.read_text(encoding="utf-8") for number, path in enumerate(paths)}
    lines = sum(text.count("\n") for text in files.values())
    for copy in range(-(-LINES // lines)):
        write(folder / f"copy_{copy}", files)
    return folder
