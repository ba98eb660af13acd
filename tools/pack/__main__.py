"""Rewrites the committed pack."""

import subprocess

from flake8_interactions.cli.pack import BANNER, PACK
from tools.pack.project import AST_GREP, SNAPSHOTS, files

generated = {PACK / name: text for name, text in files().items()}
for stale in set(PACK.rglob("*.yml")) - generated.keys():
    stale.unlink()
for path, text in generated.items():
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8", newline="\n")
subprocess.run([AST_GREP, "test", "--update-all"], cwd=PACK, check=True)
for path in SNAPSHOTS.iterdir():
    path.write_text(f"{BANNER}\n{path.read_text(encoding='utf-8')}", encoding="utf-8", newline="\n")
