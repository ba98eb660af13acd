"""Fixes that write a name's successor, which does the same job but need not behave the same."""

from flake8_interactions.fixes.patches import Patch, fixing, require
from flake8_interactions.syntax import ir


@fixing("Write the successor")
def write_successor(patch: Patch, token: ir.Node, name: str) -> None:
    require(isinstance(token, ir.Constant))
    patch.doubt()
    patch.rename(token, name)
    patch.title = f"Write `{name}`"
