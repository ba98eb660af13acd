"""Rewrites one turn as the step, or the steps, that it stands for."""

from flake8_interactions import schema
from flake8_interactions.fixes.absence import empty_default
from flake8_interactions.fixes.malformed import may_widen, spread_in_place, wrap_in_text_block
from flake8_interactions.fixes.patches import NoFixError, Patch, require
from flake8_interactions.fixes.renames import rename_read
from flake8_interactions.fixes.tool_steps import is_filtered_to_tools, read_steps
from flake8_interactions.flow.heap import Key, Sequence, Thing
from flake8_interactions.flow.observations import Observations, is_foreign
from flake8_interactions.flow.payloads import Kind, kind_of, outputs_within
from flake8_interactions.flow.roles import Api, Role
from flake8_interactions.flow.values import Value
from flake8_interactions.syntax import ir
from flake8_interactions.syntax.queries import annotations_of, bare


def convert_turn(patch: Patch, seen: Observations, node: ir.Node, twins: list[Thing]) -> bool:
    """`twins` are all that the literal makes. It returns whether the number of entries may change."""
    record = node.keywords if isinstance(node, ir.Call) and node.name == "dict" else node
    require(isinstance(record, ir.Record) and len(record.entries) == 2)
    assert isinstance(record, ir.Record)
    role, content = record.entry("role"), record.entry("content")
    require(role and role.value and content and content.value)
    assert role and role.value and content and content.value
    require(all(len(twin.writes(key)) == 1 for twin in twins for key in ("role", "content")))
    value = tuple(atom for twin in twins for atom in twin.stored("content"))
    lists = [
        atom
        for atom in value
        if isinstance(atom, Sequence)
        or (isinstance(atom, Api) and atom.role in (Role.OUTPUTS, Role.STEPS, Role.CONTENTS))
    ]
    items = tuple(
        item for atom in lists for item in (atom.stored(Key.ELEMENT) if isinstance(atom, Sequence) else (atom,))
    )
    kinds = {kind_of(item) for item in items if kind_of(item) is not Kind.UNKNOWN or is_foreign(item)}
    require(not lists or not any(kind_of(atom) is Kind.STRING for atom in value))
    if kinds & {Kind.OUTPUT, Kind.STEPS, Kind.STEP, Kind.RESULT}:
        require(not kinds & {Kind.BLOCK, Kind.TURN, Kind.STRING})
        patch.doubt(Kind.UNKNOWN in kinds)
        _hoist(patch, seen, node, content.value, items)
        return True
    patch.doubt(Kind.UNKNOWN in kinds)
    _retag(patch, role, may_widen(node))
    if any(kind_of(atom) is Kind.BLOCK for atom in value if atom not in lists):
        require(not lists)
        patch.wrap(content.value, "[", "]")
    elif not lists:
        require(all(kind_of(atom) in (Kind.STRING, Kind.UNKNOWN) for atom in value))
        wrap_in_text_block(patch, content.value, value, may_widen(node))
    if patch.style(node).typed and may_widen(node):
        patch.doubt(
            any("Turn" not in annotation.text and "any" not in annotation.text for annotation in annotations_of(node))
        )
    return False


def _retag(patch: Patch, role: ir.Entry, widens: bool) -> None:
    """`"user"`, or a choice between such literals."""
    assert role.value is not None
    options = [bare(role.value)]
    for option in options:
        if isinstance(option, ir.If) and option.otherwise:
            options += [bare(option.then), bare(option.otherwise)]
        elif isinstance(option, ir.Constant) and option.value in schema.ROLE_STEPS:
            patch.rename(option, schema.ROLE_STEPS[str(option.value)])
            if patch.style(role).typed and widens and not isinstance(option.parent, ir.Cast):
                patch.insert(option, option.end, " as const")
            patch.doubt(len(options) > 1 and patch.style(role).typed)
        else:
            raise NoFixError
    patch.rename(role.key, "type")


def _hoist(patch: Patch, seen: Observations, turn: ir.Node, content: ir.Node, items: Value) -> None:
    """Tool calls, their results and thoughts are steps of the history itself, and a reply's steps replace its turn."""
    may_be_absent = False
    listed = bare(content)
    if isinstance(listed, ir.Items) and len(listed.items) == 1 and isinstance(listed.items[0], ir.Spread):
        listed = listed.items[0].value
    for outputs in dict.fromkeys(outputs_within(items)):
        assert outputs.token is not None
        read = seen.reads_at[outputs.token][0]
        if is_filtered_to_tools(seen, read):
            read_steps(patch, read)
            continue
        node = read.place.node
        user = (empty_default(node) or node).parent
        is_dumped = isinstance(user, ir.Loop) and isinstance(user.body, ir.Collect) and user.parent is listed
        is_copied = isinstance(listed, ir.Call) and listed.name == "list" and user is listed
        require(bare(listed) in (node, empty_default(node)) or is_dumped or is_copied)
        replay_steps(patch, seen, outputs)
        may_be_absent = bare(listed) is node
        if (is_dumped or is_copied) and not empty_default(node):
            patch.insert(node, node.end, " or []")
    if isinstance(listed, ir.Items) and len(listed.items) == 1:
        patch.keep_only(turn, listed.items[0])
    else:
        spread_in_place(
            patch,
            turn,
            listed,
            may_be_absent or any(isinstance(item, Api) and item.role is Role.STEPS for item in items),
        )


def replay_steps(patch: Patch, seen: Observations, outputs: Api) -> None:
    assert outputs.token is not None
    read = seen.reads_at[outputs.token][0]
    require(not outputs.nearest(Role.EVENT))
    patch.doubt(any(other.receiver.source.fetched for other in seen.reads_at[outputs.token]))  # They repeat the prompt.
    rename_read(patch, seen, read, "steps")
