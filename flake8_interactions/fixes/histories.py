"""The fix of a history, whose entries become steps all together or not at all."""

import re
from collections.abc import Iterator

from flake8_interactions import schema
from flake8_interactions.findings import Fix
from flake8_interactions.fixes.absence import empty_default
from flake8_interactions.fixes.groups import JointFixes
from flake8_interactions.fixes.helpers import types_namespace
from flake8_interactions.fixes.malformed import may_widen, spread_in_place
from flake8_interactions.fixes.patches import Patch, present, require
from flake8_interactions.fixes.turns import convert_turn, drop_unused_builders, replay_steps
from flake8_interactions.flow.heap import Mapping, Sequence, Thing, Unknown
from flake8_interactions.flow.legacy import outputs_reads
from flake8_interactions.flow.observations import Observations, grouped, is_foreign, with_sources
from flake8_interactions.flow.payloads import Entry, History, Kind, histories, outputs_within
from flake8_interactions.flow.roles import Evidence
from flake8_interactions.syntax import ir
from flake8_interactions.syntax.queries import annotations_of, dressed

FITTING_TYPES = re.compile(r"\b(?:any|unknown|Step|Turn|InteractionCreateParams)\b")


def convert_history(seen: Observations, token: ir.Node) -> Fix | None:
    return seen.once(_joint_fixes).of(token)


def _joint_fixes(seen: Observations) -> JointFixes:
    """Several requests that send one list share its entries."""
    found = seen.once(histories)
    distinct = {id(history.entries): history for history in found}
    links = [(token, key) for key, history in distinct.items() for token in _tokens(history)]
    links += [(history.write.key, id(history.entries)) for history in found if history.write.key]
    links_at = grouped(links, lambda link: link[0])

    def convert(patch: Patch, tokens: list[ir.Node]) -> None:
        keys = dict.fromkeys(key for token in tokens for _, key in links_at[token])
        _convert(patch, seen, [distinct[key] for key in keys])

    return JointFixes("Turn the history's entries into steps", links, convert)


def _tokens(history: History) -> Iterator[ir.Node]:
    for entry in history.entries:
        if entry.kind is Kind.TURN and isinstance(entry.value, Thing):
            yield from (write.key for write in entry.value.writes("role") if write.key)
        yield from (outputs.token for outputs in outputs_within((entry.value,)) if outputs.token)


def _convert(patch: Patch, seen: Observations, group: list[History]) -> None:
    patch.needs_sdk = any(history.send.source.evidence is not Evidence.REQUEST for history in group)
    entries = [entry for history in group for entry in history.entries]
    turns = {entry.value: None for entry in entries if entry.kind is Kind.TURN and isinstance(entry.value, Thing)}
    regrouped = False
    nodes = [*dict.fromkeys(present(turn.node) for turn in turns)]
    drop_unused_builders(patch, nodes)
    for node in nodes:
        twins = seen.made_by[node] or [turn for turn in turns if turn.node is node]
        patch.doubt(any(twin not in turns or _is_read(seen, twin) for twin in twins))
        regrouped |= convert_turn(patch, seen, node, twins)
    for history in group:
        if history.of_kind(Kind.OUTPUT, Kind.STEP, Kind.STEPS, Kind.RESULT, Kind.TURN):
            _wrap_blocks(patch, history.of_kind(Kind.BLOCK))
    replayed = seen.once(outputs_reads).replayed
    for entry in entries:
        require(entry.kind is not Kind.STRING or len(entry.write.value) > 1)
        patch.doubt(entry.kind is Kind.UNKNOWN and is_foreign(entry.value))
        if entry.kind is Kind.OUTPUT and any(outputs.token in replayed for outputs in outputs_within((entry.value,))):
            _replay(patch, seen, entry)
            regrouped = True
    for holder in with_sources(history.holder for history in group if isinstance(history.holder, Thing)):
        patch.doubt(
            holder in seen.handed_out
            or (isinstance(holder, Unknown) and is_foreign(holder))
            or (regrouped and holder.is_counted)
        )
        if holder.node and isinstance(holder, Sequence) and patch.style(holder.node).typed:
            _annotate(patch, holder.node)


def _is_read(seen: Observations, turn: Thing) -> bool:
    return turn in seen.handed_out or any(turn.slot(key).is_inspected for key in ("role", "content"))


def _replay(patch: Patch, seen: Observations, entry: Entry) -> None:
    """`[*reply.outputs, result]`, `history.extend(reply.outputs)`, or one tool call that was picked from them."""
    for outputs in outputs_within((entry.value,)):
        node = replay_steps(patch, seen, outputs)
        if node is None:
            continue
        listed = dressed(empty_default(node) or node)
        user = listed.parent
        if entry.value is outputs and entry.write.value_node is listed and not isinstance(user, ir.Entry):
            spread_in_place(patch, listed, listed, may_be_absent=listed is node)
            continue
        is_copied = isinstance(user, ir.Call) and user.name in ("extend", "concat", "list")
        is_added = isinstance(user, ir.Assign | ir.Binary) and user.operator is ir.Operator.ADD
        is_dumped = isinstance(user, ir.Loop) and isinstance(user.body, ir.Collect)
        require(is_copied or is_added or is_dumped or isinstance(user, ir.Spread) or entry.write.value_node is listed)
        if listed is node:
            default = f" {patch.style(node).or_else} []"
            patch.wrap(node, *(("(", default + ")") if isinstance(user, ir.Spread | ir.Binary) else ("", default)))


def _wrap_blocks(patch: Patch, blocks: list[Entry]) -> None:
    """Blocks that are written next to each other become one `user_input` step."""
    require(all(isinstance(entry.value, Mapping) and len(entry.write.value) == 1 for entry in blocks))
    nodes = [present(entry.write.value_node) for entry in blocks]
    for node in nodes:
        style = patch.style(node)
        siblings = list(node.parent.children) if node.parent else [node]
        position = siblings.index(node)
        before, after = style.record_around(
            "content", style.pair("type", style.tag(schema.ROLE_STEPS["user"], may_widen(node)))
        )
        if position == 0 or siblings[position - 1] not in nodes:
            patch.insert(node, node.start, f"{before}[")
        if position + 1 == len(siblings) or siblings[position + 1] not in nodes:
            patch.insert(node, node.end, f"]{after}")


def _annotate(patch: Patch, listed: ir.Node) -> None:
    """Without `Interactions.Step[]`, TypeScript widens each `type` to `string`."""
    declared = annotations_of(listed)
    holder = listed.parent
    if declared:
        patch.doubt(not FITTING_TYPES.search(declared[0].text))
    elif (
        isinstance(holder, ir.Assign)
        and isinstance(holder.target, ir.Name)
        and holder.target in holder.target.variable.bindings
    ):
        patch.insert(holder, holder.target.end, f": {types_namespace(patch, holder)}.Step[]")
    elif isinstance(holder, ir.Entry) and isinstance(holder.parent, ir.Class):
        patch.insert(holder, holder.key.end, f": {types_namespace(patch, holder)}.Step[]")
    else:
        patch.doubt(
            isinstance(holder, ir.Return)
            or (
                isinstance(holder, ir.Call)
                and holder.type_argument is not None
                and not FITTING_TYPES.search(holder.type_argument.text)
            )
        )
