"""Rebuilds the flat list once, in a variable, where a function reads `outputs` several times.

That reads better, and TypeScript narrows `outputs[0]` but never the result of a call.
"""

import re
from collections import defaultdict
from collections.abc import Iterator

from flake8_interactions.fixes.absence import Guard, guard_around, neighbour
from flake8_interactions.fixes.lines import indentation, line_start, starts_line
from flake8_interactions.fixes.patches import Patch, present
from flake8_interactions.fixes.positions import outer_reads
from flake8_interactions.fixes.rebuilt_list import is_always_there, keep_chain_optional
from flake8_interactions.fixes.renames import respelled
from flake8_interactions.fixes.variables import always_runs, item_of, keeps_value, receiver_of
from flake8_interactions.flow.facts import Facts, Read
from flake8_interactions.flow.values import Spelling
from flake8_interactions.sources.languages import language_of
from flake8_interactions.syntax import ir
from flake8_interactions.syntax.queries import bare, dressed, function_of, names_in, references

NEXT_LINE_DIRECTIVE = re.compile(r"(?:@ts-|-next-line|-ignore).*\s*\Z")

Claims = defaultdict[tuple[ir.Node, str], list[ir.Node]]  # By function and name, the blocks that fixes add it to.


def runs(reads: list[Read]) -> Iterator[tuple[list[Read], ir.Node | None]]:
    """The reads in order, in the longest runs that can share a variable; each with the statement that it goes above."""
    left = sorted(reads, key=lambda read: read.token.start)
    while left:
        tries = ((left[:count], _place(left[:count])) for count in range(len(left), 1, -1))
        run, statement = next((found for found in tries if found[1]), (left[:1], None))
        yield run, statement
        left = left[len(run) :]


def _place(reads: list[Read]) -> ir.Node | None:
    nodes, lists = [read.written for read in reads], [read for read in reads if not is_always_there(read)]
    first, receiver = nodes[0], bare(receiver_of(nodes[0]))
    if not isinstance(receiver, ir.Name) or not all(map(_is_plain, lists)) or len(outer_reads(lists)) < 2:
        return None
    if not {bare(receiver_of(node)) for node in nodes}.issubset(references(receiver)):
        return None
    blocks = (block for block in first.ancestors() if isinstance(block, ir.Block))
    statement = item_of(next((block for block in blocks if all(map(block.contains, nodes))), None), first)
    if not (statement and _has_room_above(statement, first) and keeps_value(receiver, statement, nodes)):
        return None
    return statement if _is_opened_by(receiver, statement) else None


def hoist(patch: Patch, read: Read, statement: ir.Node, value: str, claims: Claims) -> str | None:
    """Define the variable, and return its name."""
    style, owner = patch.style(statement), bare(receiver_of(read.written)).text
    name = _free_name(statement, ("outputs", style.joined(owner, "outputs")), claims)
    if name:
        definition = f"{style.constant}{name} = {value}{style.semicolon}"
        patch.insert(statement, statement.statement.start, f"{definition}\n{indentation(statement)}")
    return name


def steps_text(patch: Patch, read: Read) -> str:
    """The same read, of `steps`."""
    node = read.written
    if is_always_there(read):
        return f"getattr({receiver_of(node).text}, {patch.style(node).string('steps')}, None)"
    return respelled(read, "steps")


def read_local(patch: Patch, facts: Facts, node: ir.Node, name: str) -> None:
    entry = node.parent
    if isinstance(entry, ir.Entry) and entry.key.text == name and not patch.style(node).language.has_dicts:
        patch.replace(entry, name)
    else:
        patch.replace(node, name)
        keep_chain_optional(patch, facts, node)


def drop_presence_test(patch: Patch, test: Read, reads: list[Read]) -> bool:
    """In `hasattr(a, "outputs") and a.outputs`, the variable's truth says both."""
    node = test.node
    following = neighbour(Guard(node, False))
    guards = (guard_around(read.written) for read in reads)
    if following and any(guard and guard.node is following and not guard.is_negated for guard in guards):
        patch.splice(node, node.start, following.start, "")
        return True
    return False


def _is_plain(read: Read) -> bool:
    node = read.written
    if isinstance(node, ir.Call) and read.spelling is not Spelling.PRESENCE:
        return all(argument.text == "None" for argument in node.arguments if argument.start > read.token.start)
    is_strict_key = isinstance(node, ir.Index) and language_of(node.snippet).has_dicts
    return isinstance(node, ir.Attribute | ir.Index) and not is_strict_key and not isinstance(node.parent, ir.Assign)


def _has_room_above(item: ir.Node, read: ir.Node) -> bool:
    statement, start = item.statement, line_start(item.statement)
    return (
        starts_line(statement)
        and function_of(item) is function_of(read)
        and not statement.text.startswith(("elif", "else"))
        and not NEXT_LINE_DIRECTIVE.search(statement.snippet.code[max(0, start - 200) : start])
    )


def _is_opened_by(receiver: ir.Name, statement: ir.Node) -> bool:
    """Whether the statement, or one before it, is sure to take a field of the same value: then reading is no risk."""
    for name in references(receiver):
        block = next((block for block in name.ancestors() if isinstance(block, ir.Block)), None)
        item, user = item_of(block, name), dressed(name).parent
        is_opened = isinstance(user, ir.Attribute) and not (user.optional and name is not receiver)
        is_opened = is_opened or (name is receiver and isinstance(user, ir.Call | ir.Index))
        if item and is_opened and always_runs(name, item) and keeps_value(receiver, item, [statement]):
            return True
    return False


def _free_name(statement: ir.Node, names: tuple[str, ...], claims: Claims) -> str | None:
    function, block = function_of(statement), present(statement.parent)
    taken = names_in(function)
    if function is statement.program:
        taken.update(statement.program.scope.variables)  # Those of a notebook's other cells.
    for name in names:
        others = claims[function, name]
        if name not in taken and not any(other.contains(block) or block.contains(other) for other in others):
            others.append(block)
            return name
    return None
