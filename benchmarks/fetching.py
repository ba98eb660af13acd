"""Fetches published packages for the benchmarks. Nothing in them is built, installed or run."""

import subprocess
import sys
import tarfile
import tempfile
import zipfile
from pathlib import Path

CACHE = Path(__file__).resolve().parent.parent / ".cache" / "corpus"
# Wheels only, since pip would run the build script of a source archive. The fixed Python version and platform
# make every machine get the same wheel.
PIP_DOWNLOAD = (
    *(sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "--only-binary", ":all:"),
    *("--python-version", "3.13", "--platform", "manylinux_2_28_x86_64"),
)
NPM_PACK = ("npm", "pack", "--loglevel=error", "--ignore-scripts")


def fetch(spec: str) -> Path:
    """The unpacked folder of NAME==VERSION from PyPI or NAME@VERSION from npm, downloaded on first use."""
    folder = CACHE / spec.replace("/", "+")
    if not folder.is_dir():
        print(f"Fetching {spec}", file=sys.stderr)
        CACHE.mkdir(parents=True, exist_ok=True)
        # Moved into place at the end, so an interrupted run leaves no half of a package.
        with tempfile.TemporaryDirectory(dir=CACHE) as scratch:
            unpack = _from_pypi if "==" in spec else _from_npm
            unpack(spec, Path(scratch)).rename(folder)
    return folder


def _from_pypi(spec: str, scratch: Path) -> Path:
    with zipfile.ZipFile(_download((*PIP_DOWNLOAD, "--dest"), spec, scratch)) as wheel:
        wheel.extractall(scratch / "unpacked")
    return scratch / "unpacked"


def _from_npm(spec: str, scratch: Path) -> Path:
    with tarfile.open(_download((*NPM_PACK, "--pack-destination"), spec, scratch)) as archive:
        archive.extractall(scratch / "unpacked", filter="data")
    (top_folder,) = (scratch / "unpacked").iterdir()
    return top_folder


def _download(command: tuple[str, ...], spec: str, scratch: Path) -> Path:
    try:
        subprocess.run([*command, str(scratch), spec], check=True, stdout=subprocess.DEVNULL)
    except (OSError, subprocess.CalledProcessError) as error:
        raise SystemExit(f"Could not fetch {spec}: {error}") from error
    (archive,) = scratch.iterdir()
    return archive
