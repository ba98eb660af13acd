"""What a request holds when it is sent: its keys and its headers."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cache, partial

from flake8_interactions import schema
from flake8_interactions.flow.facts import Facts, Route, Send, reachable
from flake8_interactions.flow.questions.branches import Branches
from flake8_interactions.flow.questions.structure import are_exclusive, fork, may_precede, meet
from flake8_interactions.flow.questions.versions import is_for_one_version
from flake8_interactions.flow.values import (
    Api,
    Key,
    Literal,
    Object,
    Origin,
    Plain,
    Shape,
    Value,
    Write,
    has_shape,
    objects,
    strings,
    value_of,
)
from flake8_interactions.syntax import ir
from flake8_interactions.syntax.queries import bare, climb, function_of


def settings(
    facts: Facts, send: Send, name: str, owners: Iterable[Object] | None = None, within: Write | None = None
) -> list[Write]:
    """The code that gives a key its value: in the request, or in the owners, which come to it by that write."""
    found: dict[Write, None] = {}
    for owner in send.bodies if owners is None else owners:
        writes = [write for write in owner.writes(name) if write.key and is_in_time(facts, write, send)]
        if writes and comes(facts, send, owner, within):
            found |= dict.fromkeys(write for write in writes if comes(facts, send, write.owner, within, as_part=True))
    return [write for write in found if not write.owner.is_unset(write)]


def comes(facts: Facts, send: Send, value: Value, within: Write | None, *, as_part: bool = False) -> bool:
    """Whether one of the values of the request's body, or of a write in it, is this request's and not another's."""
    is_made = isinstance(value, Literal) or has_shape(value, Shape.RECORD, Shape.LIST)
    return not is_made or facts.once(_routes)(send).brings(value, within, as_part=as_part)


def _routes(facts: Facts) -> Callable[[Send], Route]:
    exclude = facts.once(_branches).exclude
    return cache(lambda send: facts.ask.route(send, cache(partial(exclude, origin=send.origin))))


def final_settings(facts: Facts, send: Send, name: str) -> list[Write]:
    """Without those that another always replaces before the request is made."""
    writes = settings(facts, send, name)
    last = [write for write in writes if len(writes) > 1 and _always_runs(facts, write, writes, send, name)]
    facts.ask.count(len(writes) * len(last))
    return [write for write in writes if not any(_comes_before(write, other) for other in last)]


def _always_runs(facts: Facts, write: Write, writes: list[Write], send: Send, name: str) -> bool:
    """Whether it is an assignment on every way to the request, at least where the key is there and none other is."""

    def is_no_choice(choice: ir.If, arm: ir.Node) -> bool:
        other = choice.otherwise if arm is choice.then else choice.then
        is_matched = other is not None and any(rival.node.parent is other for rival in writes)
        return is_matched or (arm is choice.then and _tests_presence(choice.test, name))

    def is_certain(node: ir.Node, top: ir.Node) -> bool:
        return all(
            not isinstance(parent, (ir.If, ir.Logical, ir.Loop, ir.Switch, ir.Try, ir.Function))
            or (isinstance(parent, ir.If) and is_no_choice(parent, child))
            for parent, child in climb(node, top)
            if parent is not top
        )

    if (change := _change(write)) is None:
        return False
    pairs = meet(facts, change, send.node)
    if not all(one is change for one, _ in pairs) and not is_certain(change, function_of(change)):
        return False
    forks = [(one, fork(one, other)) for one, other in pairs]
    return bool(forks) and all(
        split.is_in_order and isinstance(split.common, (ir.Block, ir.Call)) and is_certain(one, split.common)
        for one, split in forks
    )


def _change(write: Write) -> ir.Node | None:
    """The assignment, or the `update` or `Object.assign` that has the entry."""
    match write.node:
        case ir.Assign(operator=None):
            return write.node
        case ir.Entry(parent=ir.Record(parent=ir.Call(name="update" | "assign") as call)):
            return call
    return None


def _tests_presence(test: ir.Node, name: str) -> bool:
    match bare(test):
        case ir.Comparison(operator=ir.Operator.IN, left=key) | ir.Call(name="get", arguments=[key]):
            return isinstance(key, ir.Constant) and key.value == name
        case ir.Attribute(name=field):
            return field == name
    return False


def _comes_before(write: Write, other: Write) -> bool:
    if write.owner is not other.owner and isinstance(other.node, ir.Assign):
        return write.owner in with_sources([other.owner])
    is_beside = function_of(write.node) is function_of(other.node)
    is_literal = write.owner is other.owner and isinstance(write.node, ir.Entry) and write is not other
    return is_literal or (is_beside and _is_earlier(write.node, other.node))


def _is_earlier(node: ir.Node, other: ir.Node) -> bool:
    return node.program is other.program and node.end <= other.start and not are_exclusive(fork(node, other))


def image_configs(facts: Facts, send: Send) -> list[Write]:
    configs = settings(facts, send, "generation_config")
    found = (settings(facts, send, "image_config", objects(value_of(write)), write) for write in configs)
    return [*dict.fromkeys(write for writes in found for write in writes)]


def _branches(facts: Facts) -> Branches:
    return Branches(facts.ask)


def is_elsewhere(facts: Facts, value: Value, send: Send) -> bool:
    """Whether it is made only where another provider has been chosen."""
    node = value.node if isinstance(value, Object) and value.shape in (Shape.RECORD, Shape.LIST) else None
    return node is not None and facts.once(_branches).exclude(node, send.origin)


def is_in_time(facts: Facts, write: Write, send: Send, *, in_any_order: bool = False) -> bool:
    made = write.owner.node
    if facts.once(_branches).exclude(write.node, send.origin) or is_for_one_version(write.node):
        return False
    if made is None or made in (write.node, write.node.parent) or isinstance(write.node, ir.Entry):
        return True
    return may_precede(facts, write.node, send.node, made, in_any_order=in_any_order)


def with_sources(parts: Iterable[Object]) -> dict[Object, None]:
    """These, and all that they copy their fields or elements from."""
    return reachable(parts, lambda part: objects(part.sources()))


def is_bare_schema(value: Value, *, may_be_list: bool = True) -> bool:
    if not isinstance(value, Object):
        return value is Plain.SCHEMA
    if value.shape is Shape.LIST:
        return may_be_list and any(is_bare_schema(item, may_be_list=False) for item in value.stored(Key.ELEMENT))
    if value.shape is not Shape.RECORD:
        return False
    types = {name.lower() for name in strings(value.stored("type"))}
    if types:
        return types <= schema.JSON_SCHEMA_TYPES
    return Plain.SCHEMA in value.sources() or any(
        value.writes(keyword) for keyword in sorted(schema.JSON_SCHEMA_KEYWORDS)
    )


def is_from_agent(facts: Facts, origin: Origin) -> bool:
    """Whether the request names an agent, or fetches the result of one that does."""

    def fetched(later: Origin) -> list[Origin]:
        given = [node for node in later.node.children[1:] if node] if later.is_fetched else []
        values = [value for node in given for value in facts.ask.values(node)]
        values += [value for options in objects(values) for value in options.stored("id")]
        return [value.origin for value in values if isinstance(value, Api)]

    origins = reachable([origin], fetched)
    return any(settings(facts, send, "agent") for send in facts.sends if send.origin in origins)


def may_be_sent_together(one: Write, other: Write, send: Send) -> bool:
    """Two callers of a wrapper make two requests."""
    functions = function_of(one.node), function_of(other.node)
    if functions[0] is functions[1] or function_of(send.node) in functions:
        return True
    return one.owner in with_sources([other.owner]) or other.owner in with_sources([one.owner])
