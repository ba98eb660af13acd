"""Copies the pack's JavaScript to TypeScript and TSX, and records the snapshots of its tests."""

import re
import subprocess
import sysconfig
from pathlib import Path

from flake8_interactions.cli.pack import PACK

AST_GREP = Path(sysconfig.get_path("scripts")) / "ast-grep"
COPIED = "# Copied from"
# JavaScript's grammar rejects the kinds that only TypeScript has, so such a line is a comment there.
TYPESCRIPT_ONLY = "# TypeScript: "
TARGETS = {"javascript": ("typescript", "tsx"), "typescript": ("tsx",)}


def pack_files() -> dict[Path, str]:
    return {path: path.read_text(encoding="utf-8") for path in sorted(PACK.rglob("*.yml"))}


def copies() -> dict[Path, str]:
    """What each copy must hold."""
    return {
        path.parent.with_name(target) / path.name: f"{COPIED} ../{path.parent.name} by `python -m tools.pack`.\n"
        + re.sub(rf"(?:(?<=-)|(?<=language: )){path.parent.name}\b", target, text).replace(TYPESCRIPT_ONLY, "")
        for path, text in pack_files().items()
        if not text.startswith(COPIED)
        for target in TARGETS.get(path.parent.name, ())
    }


def main() -> None:
    for path, text in pack_files().items():
        if text.startswith(COPIED) or path.parent.name == "__snapshots__":
            path.unlink()
    for path, text in copies().items():
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8", newline="\n")
    raise SystemExit(subprocess.run([AST_GREP, "test", "--update-all"], cwd=PACK).returncode)


if __name__ == "__main__":
    main()
