"""Fixes that write a name's successor, which does the same job but need not behave the same."""

from flake8_interactions.fixes.absence import is_empty
from flake8_interactions.fixes.patches import Patch, expect, fixing, require
from flake8_interactions.fixes.renames import rename_with_guards, respelled
from flake8_interactions.fixes.uses import call_taking
from flake8_interactions.fixes.variables import receiver_of
from flake8_interactions.flow.facts import Facts, Read
from flake8_interactions.flow.values import Spelling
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


@fixing("Read a page's `url`, or a file's `source`")
def read_either_source(patch: Patch, facts: Facts, read: Read) -> None:
    """Each kind of citation has one of the two, so the read must be one that survives the other."""
    node, style = read.written, patch.style(read.written)
    others = [other for other in facts.reads_of[read.receiver.subject] if other.name == read.name]
    is_lenient = read.spelling is Spelling.DEFAULTED or (read.spelling is Spelling.ATTRIBUTE and not style.python)
    has_default = (
        isinstance(node, ir.Call) and node.arguments[-1] is not read.token and not is_empty(node.arguments[-1])
    )
    if not is_lenient or has_default or style.typed or len(others) > 1 or not isinstance(receiver_of(node), ir.Name):
        patch.doubt(why="only a `url_citation` has a `url`, and the annotation's type is not tested")
        rename_with_guards(patch, facts, read, "url")
        return
    is_bare = isinstance(node.parent, ir.Assign | ir.Entry | ir.Return | ir.Collect) or call_taking(node)
    patch.wrap(node, "(" * (not is_bare) + f"{respelled(read, 'url')} {style.or_else} ", ")" * (not is_bare))


@fixing("Give the tool a `type`")
def type_tool(patch: Patch, key: ir.Node, name: str) -> None:
    """`{"file_search": {...}}`"""
    entry = expect(key.parent, ir.Entry)
    tool, options = expect(entry.parent, ir.Record), expect(entry.value, ir.Record)
    require(name != "function", "each function is a tool of its own", key)
    require(type(tool) is ir.Record and len(tool.entries) == 1, "the record may hold several tools", tool)
    patch.doubt(why="the tool's options may have other names in this API")
    style = patch.style(tool)
    patch.replace(
        tool, style.record(style.pair("type", style.tag(name, True)), *(option.text for option in options.entries))
    )
