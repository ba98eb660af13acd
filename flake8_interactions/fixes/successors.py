"""Fixes that write a name's successor, which does the same job but need not behave the same."""

from flake8_interactions.fixes.patches import Patch, fixing, require
from flake8_interactions.fixes.renames import rename_with_guards
from flake8_interactions.flow.facts import Facts, Read
from flake8_interactions.syntax import ir


@fixing("Write the successor")
def write_successor(patch: Patch, token: ir.Node, name: str) -> None:
    require(isinstance(token, ir.Constant))
    patch.doubt(why="the successor need not behave the same")
    patch.rename(token, name)
    patch.title = f"Write `{name}`"


@fixing("Read the successor")
def read_successor(patch: Patch, facts: Facts, read: Read, name: str) -> None:
    patch.doubt(why="the successor need not hold the same")
    rename_with_guards(patch, facts, read, name)
