"""GIA305: keys of a request that belong to another API, or to another place in this one."""

import re
from collections.abc import Iterable, Iterator
from functools import partial

from flake8_interactions import fixes, schema
from flake8_interactions.findings import Rule, Severity, Symptom
from flake8_interactions.fixes.spelling import phrase
from flake8_interactions.flow.facts import Facts, Send
from flake8_interactions.flow.questions.histories import History, histories
from flake8_interactions.flow.questions.providers import is_built_for_this_api
from flake8_interactions.flow.questions.requests import is_in_time, settings, with_sources
from flake8_interactions.flow.roles import Evidence
from flake8_interactions.flow.values import Key, Literal, Object, Shape, Write, objects, value_of
from flake8_interactions.rules.reports import Report, checks
from flake8_interactions.syntax import ir
from flake8_interactions.syntax.queries import dotted_name

WRONG_KEY = Rule(
    "GIA305",
    "wrong-request-key",
    Severity.ERROR,
    Symptom.REJECTED,
    "This key belongs to another API, or elsewhere in the request",
    "Keys are in snake_case, the prompt is `input`, the model's settings are inside `generation_config`, and a tool "
    "has a `type`.",
)
CONFIG = "generation_config"
TOOL_CLASS = "google.genai.types.Tool"


def _camel_case(name: str) -> str:
    return re.sub(r"_(.)", lambda match: match[1].upper(), name)


def _in_both_cases(places: dict[str, str]) -> dict[str, str]:
    return {spelling: place for name, place in places.items() for spelling in (name, _camel_case(name))}


def _wrong_keys(prefix: str, places: dict[str, str]) -> dict[str, str]:
    """Of the keys that may be written under the prefix, those that belong elsewhere, with the path that is right."""
    return {name: place for name, place in _in_both_cases(places).items() if prefix + name != place}


SETTINGS = {name: f"{CONFIG}.{name}" for name in schema.GENERATION_KEYS}
SETTINGS |= {name: f"{CONFIG}.{successor}" for name, successor in schema.FOREIGN_GENERATION_KEYS.items()}
FORMATS = dict.fromkeys(schema.FORMAT_KEYS, "response_format")
PARAMETERS = {name: name for name in schema.CREATE_PARAMETERS}
# `response_mime_type` at the top is GIA301, and `image_config` in `generation_config` is GIA303.
AT_TOP = _wrong_keys("", PARAMETERS | SETTINGS | schema.FOREIGN_REQUEST_KEYS) | {"responseMimeType": "response_format"}
IN_CONFIG = _wrong_keys(f"{CONFIG}.", SETTINGS | FORMATS)
IN_TOOL = _in_both_cases(schema.KEYED_TOOLS)
# These hold something else than their successors do.
RESHAPED = _in_both_cases(dict.fromkeys([*schema.FOREIGN_GENERATION_KEYS, "config", "response_mime_type"], ""))


@checks(WRONG_KEY, *AT_TOP, *IN_CONFIG, *IN_TOOL, *schema.FOREIGN_INPUT_TYPES)
def wrong_key(facts: Facts) -> Iterator[Report]:
    found = [(send, report) for send in facts.sends for report in _in_request(facts, send)]
    found += [(history.send, report) for history in facts.once(histories) for report in _input_types(history)]
    return (report for send, report in found if is_built_for_this_api(facts, send, report.token))


def _in_request(facts: Facts, send: Send) -> Iterator[Report]:
    requests = _requests(facts, send)
    yield from _misplaced(facts, send, requests, None, AT_TOP, "")
    for write in settings(facts, send, CONFIG, requests):
        configs = objects(value_of(write))
        yield from _misplaced(facts, send, configs, write, IN_CONFIG, f"{CONFIG}.")
    for tools in _held(facts, send, "tools", requests):
        yield from _keyed_tools(facts, send, tools)
    yield from _id_parameter(send)


def _requests(facts: Facts, send: Send) -> list[Object]:
    """The bodies, without the options of the call and without `extra_body`, which is there for keys that are new."""
    if send.origin.evidence is Evidence.REQUEST:
        return [body for body in send.bodies if any(map(body.writes, ("model", "agent", "input")))]
    options = send.node.arguments[1:] if isinstance(send.node, ir.Call) else ()
    others = {value for node in options for value in facts.ask.values(node)}
    others.update(_held(facts, send, "extra_body", send.bodies))
    return [body for body in send.bodies if body not in others]


def _held(facts: Facts, send: Send, name: str, owners: Iterable[Object]) -> list[Object]:
    return objects(value for write in settings(facts, send, name, owners) for value in value_of(write))


def _sent(
    facts: Facts, send: Send, owner: Object, within: Write | None, table: dict[str, str]
) -> Iterator[tuple[str, Write]]:
    """A key that the program reads or filters on the way is an option of its own, which it may well take out."""
    parts = with_sources([owner])
    for name in sorted({name for part in parts for name in part.names()} & table.keys()):
        if not any(part.readers(name) or _is_filtered(part) for part in parts):
            yield from ((name, write) for write in settings(facts, send, name, [owner], within))


def _is_filtered(part: Object) -> bool:
    """`{key: value for key, value in options.items() if key in ALLOWED}`, or `options.pop(key)`."""
    for removal in part.readers("pop"):
        match removal:
            case ir.Call(arguments=[key, *_]) | ir.Delete(items=[ir.Index(key=key)]) if type(key) is not ir.Constant:
                return True
    nodes = part.node.walk() if isinstance(part.node, ir.Comprehension) else ()
    return any(isinstance(n, ir.Comparison) and n.operator in (ir.Operator.IN, ir.Operator.NOT_IN) for n in nodes)


def _misplaced(
    facts: Facts, send: Send, owners: list[Object], within: Write | None, table: dict[str, str], prefix: str
) -> Iterator[Report]:
    for owner in owners:
        for name, write in _sent(facts, send, owner, within, table):
            assert write.key is not None
            place = table[name]
            successor = place.removeprefix(prefix)
            is_rename = prefix + successor == place and "." not in successor and name not in RESHAPED
            fix = partial(fixes.successors.write_successor, write.key, successor)
            message = f"A request has no `{prefix}{name}`; use `{place}`"
            is_free = is_rename and not owner.writes(successor)
            yield Report(write.key, message, send.origin, fix if is_free else None, is_sent=True)


def _keyed_tools(facts: Facts, send: Send, tools: Object) -> Iterator[Report]:
    writes = (write for write in tools.writes(Key.ELEMENT) if is_in_time(facts, write, send))
    for added, tool in ((write, tool) for write in writes for tool in objects(value_of(write))):
        if tool.shape is Shape.RECORD and not tool.writes("type"):
            for name, write in _sent(facts, send, tool, added, IN_TOOL):
                assert write.key is not None
                advice = f'A tool is not keyed by its name; write `{{"type": "{IN_TOOL[name]}", ...}}`'
                fix = partial(fixes.successors.type_tool, write.key, IN_TOOL[name])
                yield Report(write.key, phrase(write.key, advice), send.origin, fix, is_sent=True)
        elif isinstance(tool.node, ir.Call) and dotted_name(tool.node.callee) == TOOL_CLASS and not _is_opened(tool):
            message = '`types.Tool` is for `generate_content`; write a dict such as `{"type": "google_search"}`'
            yield Report(tool.node.callee, message, send.origin, is_sent=True)


def _is_opened(tool: Object) -> bool:
    """A converter looks into it, and lets through only what is of another class."""
    return any(map(tool.readers, schema.KEYED_TOOLS))


def _id_parameter(send: Send) -> Iterator[Report]:
    keywords = send.node.keywords if isinstance(send.node, ir.Call) and send.origin.evidence is Evidence.CALL else None
    if keywords and send.origin.is_fetched and (entry := keywords.entry(schema.FOREIGN_ID_PARAMETER)):
        fix = partial(fixes.successors.write_successor, entry.key, "id")
        yield Report(entry.key, f"The parameter is `id`, not `{entry.name}`", send.origin, fix, is_sent=True)


def _input_types(history: History) -> Iterator[Report]:
    entries = objects((entry.value for entry in history.entries), Shape.RECORD)
    contents = objects((value for entry in entries for value in entry.stored("content")), Shape.LIST)
    blocks = objects((value for content in contents for value in content.stored(Key.ELEMENT)), Shape.RECORD)
    for item in *entries, *blocks:
        for tag in item.stored("type"):
            successor = schema.FOREIGN_INPUT_TYPES.get(tag.value) if isinstance(tag, Literal) else None
            # What looks at the type on the way may convert the item.
            if isinstance(tag, Literal) and successor and not item.readers("type"):
                fix = partial(fixes.successors.write_successor, tag.node, successor)
                message = f"`input` has no type `{tag.value}`; use `{successor}`"
                yield Report(tag.node, message, history.send.origin, fix, is_sent=True)
