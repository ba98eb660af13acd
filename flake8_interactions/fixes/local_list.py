"""Rebuilds the flat list once, in a variable, where a function reads `outputs` several times.

That reads better, and TypeScript narrows `outputs[0]` but never the result of a call.
"""

import re

from flake8_interactions.fixes.absence import Guard, guard_around, neighbour
from flake8_interactions.fixes.lines import indentation, line_start, starts_line
from flake8_interactions.fixes.patches import Patch, renamed
from flake8_interactions.fixes.rebuilt_list import keep_chain_optional
from flake8_interactions.fixes.variables import item_of, keeps_value, receiver_of
from flake8_interactions.flow.facts import Facts, Read
from flake8_interactions.flow.values import Api, Spelling
from flake8_interactions.sources.languages import language_of
from flake8_interactions.syntax import ir
from flake8_interactions.syntax.queries import bare, climb, function_of, names_in, only_value, references

NEXT_LINE_DIRECTIVE = re.compile(r"(?:@ts-|-next-line|-ignore).*\s*\Z")

Claims = set[tuple[ir.Node, str]]  # The variables that other fixes add, each with its function.


def hoist(
    patch: Patch, facts: Facts, reads: list[Read], tests: list[Read], helper: str, claims: Claims, *, is_loose: bool
) -> str | None:
    """Define the variable and return its name, if that is safe. `tests` are the `hasattr` tests of the same list.

    In TypeScript, a list that `is_loose` may have been an `any`, whose uses needed no guard.
    """
    ordered = sorted(reads + tests, key=lambda read: read.token.start)
    nodes = [read.written for read in ordered]
    first, receiver = nodes[0], bare(receiver_of(nodes[0]))
    if not isinstance(receiver, ir.Name) or not all(map(_is_plain, reads)):
        return None
    if not {bare(receiver_of(node)) for node in nodes}.issubset(references(receiver)):
        return None
    blocks = (block for block in first.ancestors() if isinstance(block, ir.Block))
    statement = item_of(next((block for block in blocks if all(map(block.contains, nodes))), None), first)
    if not (statement and _has_room_above(statement, first) and keeps_value(receiver, statement, nodes)):
        return None
    if not (_always_runs(first, statement) or _is_never_absent(facts, ordered[0], receiver)):
        return None
    style = patch.style(first)
    name = _free_name(first, ("outputs", receiver.name + ("_outputs" if style.python else "Outputs")), claims)
    if name:
        token = ordered[0].token
        steps = (
            first.text[: token.start - first.start] + renamed(token, "steps") + first.text[token.end - first.start :]
        )
        if ordered[0] in tests:
            steps = f"getattr({receiver.name}, {style.string('steps')}, None)"
        end = "!" * (style.typed and is_loose) + style.semicolon
        definition = f"{'' if style.python else 'const '}{name} = {helper}({steps}){end}"
        patch.insert(first, statement.statement.start, f"{definition}\n{indentation(statement)}")
    return name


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


def _always_runs(node: ir.Node, statement: ir.Node) -> bool:
    """Whether the statement evaluates the node before any choice of its own, so that reading early cannot fail."""
    return all(
        child is (parent.source if isinstance(parent, ir.Loop) else parent.children[0])
        if isinstance(parent, ir.Logical | ir.If | ir.Loop | ir.Switch)
        else not isinstance(parent, ir.Block | ir.Function | ir.Try)
        for parent, child in climb(node, statement.parent)
    )


def _is_never_absent(facts: Facts, read: Read, receiver: ir.Name) -> bool:
    """Whether the read cannot fail, wherever it is made."""
    value = only_value(receiver)
    block = value.enclosing(ir.Block) if value else None
    return (
        block is not None
        and block.contains(receiver)
        and read.spelling is not Spelling.SUBSCRIPT
        and all(isinstance(other, Api) for other in facts.ask.receivers(read))
        and not any(map(guard_around, references(receiver)))
    )


def _free_name(use: ir.Node, names: tuple[str, ...], claims: Claims) -> str | None:
    function = function_of(use)
    taken = names_in(function)
    if function is use.program:
        taken.update(use.program.scope.variables)  # Those of a notebook's other cells.
    for name in names:
        if name not in taken and (function, name) not in claims:
            claims.add((function, name))
            return name
    return None
