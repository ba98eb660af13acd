"""The fix of a history, whose entries become steps all together or not at all."""

import re
from collections.abc import Iterator

from flake8_interactions import schema
from flake8_interactions.findings import Fix, Reason
from flake8_interactions.fixes.absence import empty_default
from flake8_interactions.fixes.converter import TURN_TYPE, convert_at_requests
from flake8_interactions.fixes.groups import JointFixes
from flake8_interactions.fixes.helpers import array_of, types_namespace
from flake8_interactions.fixes.history_safety import (
    MAPPERS,
    REQUEST_IS_SEEN,
    SHAPE_IS_SEEN,
    request_viewers,
    weigh_uses,
)
from flake8_interactions.fixes.malformed import may_widen, spread_in_place
from flake8_interactions.fixes.outputs import OutputsFixes
from flake8_interactions.fixes.patches import Patch, present, require
from flake8_interactions.fixes.turns import WIDENED, convert_turn, drop_unused_builders, replay_steps
from flake8_interactions.flow.facts import Facts, Read, grouped
from flake8_interactions.flow.questions.guards import is_guarded
from flake8_interactions.flow.questions.histories import Entry, History, Kind, histories, outputs_within, role_keys
from flake8_interactions.flow.questions.legacy import outputs_reads
from flake8_interactions.flow.questions.receivers import is_foreign
from flake8_interactions.flow.questions.requests import with_sources
from flake8_interactions.flow.roles import Evidence
from flake8_interactions.flow.values import Api, Key, Object, Shape, Value, has_shape, objects, value_of
from flake8_interactions.syntax import ir
from flake8_interactions.syntax.queries import annotations_of, dressed, function_of

FITTING_TYPES = re.compile(r"^[^{]*\b(?:any|unknown|Step|Turn|InteractionCreateParams)\b")


def replace_outputs(facts: Facts, read: Read) -> Fix | Reason:
    """The fix of a read that is not replayed. It waits for one that is, and would pass for its fallback."""
    fix, replayed = facts.once(OutputsFixes).fixes.of(read.token), facts.once(outputs_reads).replayed
    for other in facts.reads_of[read.receiver.subject]:
        if (
            other.token in replayed
            and (other.guards or is_guarded(other))
            and function_of(other.token) is function_of(read.token)
        ):
            verdict = convert_history(facts, other.token)
            if isinstance(verdict, Reason):
                return verdict
            if isinstance(fix, Fix) and verdict.reason:
                return fix._replace(applicability=verdict.applicability, reason=verdict.reason)
    return fix


def convert_history(facts: Facts, token: ir.Node) -> Fix | Reason:
    return facts.once(_joint_fixes).of(token)


def _joint_fixes(facts: Facts) -> JointFixes:
    """Several requests that send one list share its entries."""
    found = facts.once(histories)
    links = [(token, key) for key, history in enumerate(found) for token in _tokens(history)]
    links_at = grouped(links, lambda link: link[0])

    def group_of(patch: Patch, tokens: list[ir.Node]) -> list[History]:
        group = [found[key] for key in dict.fromkeys(key for token in tokens for _, key in links_at[token])]
        sends = (send for history in group for send, _ in history.sends)
        patch.needs_sdk = any(send.origin.evidence is not Evidence.REQUEST for send in sends)
        if not _has_steps(group):
            _weigh_speakers(patch, group)
        return group

    def rewrite_entries(patch: Patch, tokens: list[ir.Node]) -> None:
        group = group_of(patch, tokens)
        for use in () if _has_steps(group) else request_viewers(facts, group):
            patch.doubt(why=REQUEST_IS_SEEN, at=use)
        for entry in () if _has_steps(group) else _bare_content(group):
            patch.doubt(why="outside a turn the model's content was sent as the user's", at=entry.write.value_node)
        _convert(patch, facts, group)

    def keep_entries(patch: Patch, tokens: list[ir.Node]) -> None:
        group, replayed = group_of(patch, tokens), facts.once(outputs_reads).replayed
        if not any(history.of_kind(Kind.TURN) for history in group):  # No finding would be left to ask for the rest.
            paths = {token.snippet.page.path for token in tokens if token in replayed or _has_steps(group)}
            for _, write in (pair for history in group for pair in history.sends):
                require(write.node.snippet.page.path in paths, "the request is made in another file", write.node)
        convert_at_requests(patch, facts, group)  # First, as its call may go around the other helper's.
        title = patch.title
        for token in filter(replayed.__contains__, tokens):
            facts.once(OutputsFixes).use_list(patch, [token])
        patch.title = title

    return JointFixes("Turn the history's entries into steps", links, rewrite_entries, keep_entries)


def _tokens(history: History) -> Iterator[ir.Node]:
    yield from (write.key for _, write in history.sends if write.key)
    for entry in history.entries:
        if entry.kind is Kind.TURN and isinstance(entry.value, Object):
            yield from role_keys(entry.value)
        yield from (outputs.token for outputs in outputs_within((entry.value,)) if outputs.token)


def _convert(patch: Patch, facts: Facts, group: list[History]) -> None:
    entries = [entry for history in group for entry in history.entries]
    turns = {entry.value: None for entry in entries if entry.kind is Kind.TURN and isinstance(entry.value, Object)}
    holders = [holder for holder in with_sources(objects(h.holder for h in group)) if not _is_mapped(holder)]
    # Where no entry is a turn, the history has the shape that it was meant to have.
    weigh_uses(patch, facts, group, [*turns, *holders] if turns or not _has_steps(group) else [])
    drop_unused_builders(patch, [present(turn.node) for turn in turns])
    for turn in turns:
        convert_turn(patch, facts, turn)
    for history in group:
        if history.of_kind(Kind.OUTPUT, Kind.STEP, Kind.STEPS, Kind.RESULT, Kind.TURN):
            _wrap_blocks(patch, history.of_kind(Kind.BLOCK))
    replayed = facts.once(outputs_reads).replayed
    for entry in entries:
        require(entry.kind is not Kind.STRING or len(value_of(entry.write)) > 1)
        is_unknown = entry.kind is Kind.UNKNOWN and is_foreign(entry.value) and not _is_mapped(entry.value)
        patch.doubt(is_unknown, "not every entry is known", entry.write.node)
        if entry.kind is Kind.OUTPUT and any(outputs.token in replayed for outputs in outputs_within((entry.value,))):
            _replay(patch, facts, entry)
    for holder in holders:
        patch.doubt(holder.shape is Shape.UNKNOWN, SHAPE_IS_SEEN, holder.node)
        if holder.node and holder.shape is Shape.LIST and patch.style(holder.node).typed:
            _annotate(patch, holder.node)


def _is_mapped(value: Value) -> bool:
    """`map` on an unknown array gives an unknown value, beside the list of what its callback returns."""
    call = value.node if isinstance(value, Object) and value.shape is Shape.UNKNOWN else None
    return (
        isinstance(call, ir.Call) and call.name in MAPPERS and any(isinstance(a, ir.Function) for a in call.arguments)
    )


def _bare_content(group: list[History]) -> list[Entry]:
    """The model's texts and media that stand in the list itself."""
    outputs = (entry for history in group for entry in history.of_kind(Kind.OUTPUT))
    return [entry for entry in outputs if not (isinstance(entry.value, Api) and entry.value.only(*schema.MOVED_TYPES))]


def _weigh_speakers(patch: Patch, group: list[History]) -> None:
    """The legacy `input` was all turns or all content, so a mix has no meaning that could be kept."""
    for entry in _bare_content([history for history in group if history.of_kind(Kind.TURN)]):
        patch.doubt(why="the outputs stand among turns, so it is a guess who says them", at=entry.write.value_node)


def _has_steps(group: list[History]) -> bool:
    return any(history.of_kind(Kind.STEP, Kind.STEPS) for history in group)


def _replay(patch: Patch, facts: Facts, entry: Entry) -> None:
    """`[*reply.outputs, result]`, `history.extend(reply.outputs)`, or one tool call that was picked from them."""
    for outputs in outputs_within((entry.value,)):
        node = replay_steps(patch, facts, outputs)
        if node is None:
            continue
        listed = dressed(empty_default(node) or node)
        user = listed.parent
        is_element = entry.write in entry.write.owner.writes(Key.ELEMENT, inherited=False)
        if entry.value is outputs and entry.write.value_node is listed and is_element:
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
    require(all(has_shape(entry.value, Shape.RECORD) and len(value_of(entry.write)) == 1 for entry in blocks))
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
        patch.doubt(not FITTING_TYPES.search(declared[0].text), WIDENED, declared[0])
        for found in TURN_TYPE.finditer(listed.snippet.code, declared[0].start, declared[0].end):
            patch.splice(listed, *found.span(), "Interactions.Step")
    elif (
        isinstance(holder, ir.Assign)
        and isinstance(holder.target, ir.Name)
        and holder.target in holder.target.variable.bindings
    ):
        patch.insert(holder, holder.target.end, ": " + array_of(f"{types_namespace(patch, holder)}.Step"))
    elif isinstance(holder, ir.Entry) and isinstance(holder.parent, ir.Class):
        patch.insert(holder, holder.key.end, ": " + array_of(f"{types_namespace(patch, holder)}.Step"))
    elif isinstance(holder, ir.Entry):
        patch.doubt(holder.parent and may_widen(holder.parent) and not annotations_of(holder.parent), WIDENED, listed)
    else:
        given = holder.type_argument if isinstance(holder, ir.Call) else None
        patch.doubt(isinstance(holder, ir.Return) or (given and not FITTING_TYPES.search(given.text)), WIDENED, listed)
