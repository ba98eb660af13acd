"""The fix of a test double's events, which change together. A function call becomes a start, a delta and a stop."""

import ast
import json

from flake8_interactions import schema
from flake8_interactions.findings import Fix, Reason
from flake8_interactions.fixes.double_literals import CHANGES_A_TEST, Code, code_of, maker_of, record
from flake8_interactions.fixes.groups import JointFixes
from flake8_interactions.fixes.lines import indentation, starts_line
from flake8_interactions.fixes.patches import NoFixError, Patch, present, require
from flake8_interactions.flow.facts import Facts
from flake8_interactions.flow.values import Literal, Object, objects, strings
from flake8_interactions.syntax import ir

UNWRITTEN_CALL = "the function call is not written out in the list of events"


def migrate_events(facts: Facts, token: ir.Node) -> Fix | Reason:
    return facts.once(_joint_fixes).of(token)


def _joint_fixes(facts: Facts) -> JointFixes:
    links = [
        (name.node, double.events) for double in facts.doubles for event in double.events for name in _legacy(event)
    ]

    def rewrite(patch: Patch, tokens: list[ir.Node]) -> None:
        patch.doubt(why=CHANGES_A_TEST)
        patch.is_divisible = True
        for events in dict.fromkeys(events for token, events in links if token in tokens):
            for event in events:
                _migrate(patch, event, events)

    return JointFixes("Send the current events", links, rewrite)


def _literals(owner: Object, field: str) -> list[Literal]:
    return [value for value in owner.stored(field) if isinstance(value, Literal)]


def _legacy(event: Object) -> list[Literal]:
    return [name for name in _literals(event, "event_type") if name.value in schema.RENAMED_EVENTS]


def _is_call(part: Object) -> bool:
    return "function_call" in strings(part.stored("type"))


def _migrate(patch: Patch, event: Object, stream: tuple[Object, ...]) -> None:
    deltas, names = objects(event.stored("delta")), _legacy(event)
    if call := next(filter(_is_call, deltas), None):
        _split_call(patch, event, call, stream)
        return
    for name in names:
        require(name.node.text[1:-1] == name.value, "the name is not written out", name.node)
        patch.rename(name.node, schema.RENAMED_EVENTS[name.value])
    for kind in (kind for delta in deltas for kind in _literals(delta, "type") if kind.value in schema.RENAMED_DELTAS):
        patch.rename(kind.node, schema.RENAMED_DELTAS[kind.value])
    if "content.start" in strings(names):
        for write in event.writes("content"):
            patch.rename(present(write.key), "step")
        for kind in (kind for item in objects(event.stored("content")) for kind in _literals(item, "type")):
            if kind.value in schema.CONTENT_TYPES:
                require(event.node and event.node.contains(kind.node), "the item may be used elsewhere too", kind.node)
                patch.rename(kind.node, "model_output")


def _written(owner: Object, field: str, within: ir.Node) -> ir.Node | None:
    writes = owner.writes(field)
    require(len(writes) < 2 and all(within.contains(write.node) for write in writes), UNWRITTEN_CALL, within)
    return writes[0].value_node if writes else None


def _split_call(patch: Patch, event: Object, call: Object, stream: tuple[Object, ...]) -> None:
    node = present(event.node)
    style, holder = patch.style(node), node.parent
    require(type(holder) is ir.Items or (isinstance(holder, ir.Yield) and starts_line(holder)), UNWRITTEN_CALL, node)
    maker, inner = maker_of(patch, node, [node]), maker_of(patch, node, [call.node])
    written = _written(event, "index", node)
    position = sum(bool(other.node and other.node.start < node.start) for other in stream)
    index = code_of(written) if written else Code(str(position))
    identity = {field: code_of(value) for field in ("id", "name") if (value := _written(call, field, node))}
    fragment = record(
        style, inner, type="arguments_delta", arguments=_as_json(patch, node, _written(call, "arguments", node))
    )
    events = [record(style, maker, event_type="step.delta", index=index, delta=fragment)]
    starts = [item for other in stream for item in objects(other.stored("content")) if _is_call(item)]
    require(all(start.writes("name") for start in starts), "the call's start has no `name`", node)
    if not starts:
        step = record(style, inner, type="function_call", **identity, arguments=Code("{}"))
        events.insert(0, record(style, maker, event_type="step.start", index=index, step=step))
        events.append(record(style, maker, event_type="step.stop", index=index))
    margin, keyword = indentation(node), "yield " * isinstance(holder, ir.Yield)
    gap = f"{style.semicolon}\n{margin}{keyword}" if keyword else f",\n{margin}" if starts_line(node) else ", "
    patch.replace(node, gap.join(part.laid_out(style, margin, len(margin + keyword) + 1) for part in events))


def _as_json(patch: Patch, near: ir.Node, arguments: ir.Node | None) -> Code:
    style = patch.style(near)
    if arguments is None:
        return Code(style.string("{}"))
    if not style.python:
        return Code("JSON.stringify(" + code_of(arguments).opening + ")")
    try:
        return Code(repr(json.dumps(ast.literal_eval(arguments.text), ensure_ascii=False)))
    except (ValueError, TypeError, SyntaxError) as error:
        raise NoFixError("the call's arguments are not written out", arguments) from error
