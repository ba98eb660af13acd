"""The methods of lists, dicts, strings, functions and promises."""

from __future__ import annotations

from typing import NamedTuple

from flake8_interactions.flow import (
    calls,
    classes,
    collections,
    comparisons,
    conditions,
    expressions,
    fields,
    functions,
    library,
    requests,
    streams,
    urls,
)
from flake8_interactions.flow.facts import Spelling
from flake8_interactions.flow.frame import Frame
from flake8_interactions.flow.heap import Instance, Key, Mapping, Partial, Sequence, Thing, Unknown
from flake8_interactions.flow.registries import method
from flake8_interactions.flow.roles import Api, Form, Role
from flake8_interactions.flow.values import NONE, OPAQUE, Arguments, Value, union
from flake8_interactions.syntax import ir
from flake8_interactions.syntax.queries import fixed_position

DUMPS = frozenset({"model_dump", "to_dict", "dict", "to_json_dict", "toJSON", "_asdict"})
JSON_DUMPS = frozenset({"model_dump_json", "to_json", "json"})


class Invocation(NamedTuple):
    frame: Frame
    node: ir.Call
    receiver: Value
    name: str
    arguments: Arguments

    def elements(self, from_start: bool = True) -> Value:
        return collections.elements(self.frame, self.receiver, self.node, from_start=from_start)

    def call_back(self, *values: Value, position: int = 0) -> Value:
        return calls.call(self.frame, self.node, self.arguments.at(position), Arguments(values))

    def argument_node(self, position: int) -> ir.Node | None:
        return self.node.arguments[position] if position < len(self.node.arguments) else None


# Lists


@method("append", "push", "add", "unshift", "appendleft", "insert", "splice", "put", "put_nowait", "enqueue")
def _append(call: Invocation) -> Value:
    frame, skipped = call.frame, {"insert": 1, "splice": 2}.get(call.name, 0)
    if call.name in ("append", "add") and len(call.arguments.positional) == 2 and not frame.module.python:
        return _set(call)  # headers.append(name, value)
    has_spread = any(isinstance(argument, ir.Spread) for argument in call.node.arguments)
    for position, argument in enumerate(call.node.arguments[skipped:], skipped):
        value = frame.evaluate(argument) if has_spread else call.arguments.at(position)
        for owner in collections.changeable(call.receiver):
            if isinstance(argument, ir.Spread):
                collections.extend(frame, owner, value, argument)
            else:
                fields.write_under(frame, owner, (), value, argument, argument)
        streams.note_growth(frame, call.node, value)
    return OPAQUE


@method("clear")
def _clear(call: Invocation) -> Value:
    for owner in collections.changeable(call.receiver):
        call.frame.store(owner, Key.CLEARED, OPAQUE)
    return NONE


@method("extend", "extendleft")
def _extend(call: Invocation) -> Value:
    for owner in collections.changeable(call.receiver):
        collections.extend(call.frame, owner, call.arguments.at(0), call.node)
    return NONE


@method("concat")
def _concat(call: Invocation) -> Value:
    parts = [call.receiver, *call.arguments.positional]
    if any(isinstance(atom, Unknown) and atom.name == "Buffer" for atom in call.receiver):
        return collections.stored_elements(call.frame, call.arguments.at(0))
    if not any(expressions.is_list(atom) or isinstance(atom, Mapping) for part in parts for atom in part):
        return expressions.concatenate(call.frame, call.node, parts)
    made = call.frame.thing(Sequence, call.node)
    for part in parts:
        _flatten_into(call.frame, made, part, call.node)
    return (made,)


def _flatten_into(frame: Frame, made: Thing, value: Value, node: ir.Node) -> None:
    lists = tuple(atom for atom in value if expressions.is_list(atom) or isinstance(atom, Unknown))
    collections.extend(frame, made, lists, node)
    frame.write(made, Key.ELEMENT, tuple(atom for atom in value if atom not in lists), node)


@method("map", "flatMap", "flat")
def _map(call: Invocation) -> Value:
    made = call.frame.thing(Sequence, call.node)
    results = call.elements() if call.name == "flat" else call.call_back(call.elements(), OPAQUE)
    if call.name == "map":
        call.frame.write(made, Key.ELEMENT, results, call.node)
    else:
        _flatten_into(call.frame, made, results, call.node)
    _keep_leads(call, made)
    return (made,)


def _keep_leads(call: Invocation, made: Thing) -> None:
    """A list made from a stand-in is incomplete until the stand-in has been traced."""
    for atom in call.receiver:
        if isinstance(atom, Thing):
            for source in atom, *atom.sources:
                if isinstance(source, Unknown) and source.lead and source.field_depth < 2:
                    made.builders[source.lead] = None
                    if made.sent:
                        call.frame.analysis.follow(source.lead)


@method("forEach", "some", "every", "findIndex", "findLastIndex")
def _for_each(call: Invocation) -> Value:
    tables = [collections.values_of(call.frame, atom) for atom in call.receiver if isinstance(atom, Mapping)]
    call.call_back(sum(tables, call.elements(from_start=call.name == "forEach")), OPAQUE)
    return OPAQUE


def passing(frame: Frame, node: ir.Node, predicate: Value, elements: Value) -> Value:
    """The elements, narrowed by what the predicate tests."""
    verdict = calls.call(frame, node, predicate, Arguments((elements,)))
    return frame.assuming(conditions.truth_of(frame, verdict).when_true, elements)


@method("filter")
def _filter(call: Invocation) -> Value:
    made = call.frame.sequence(call.node, passing(call.frame, call.node, call.arguments.at(0), call.elements()))
    assert isinstance(made[0], Thing)
    made[0].sources = tuple(atom for atom in call.receiver if isinstance(atom, Thing) and atom is not made[0])
    return made


@method("find", "findLast")
def _find(call: Invocation) -> Value:
    if call.frame.module.python:
        return OPAQUE
    return passing(call.frame, call.node, call.arguments.at(0), call.elements(from_start=call.name == "find"))


@method("reduce")
def _reduce(call: Invocation) -> Value:
    start = call.arguments.at(1)
    return union(start, call.call_back(start, call.elements()))


@method("at", "pop", "shift", "popleft")
def _take(call: Invocation) -> Value:
    frame, key = call.frame, call.argument_node(0)
    position = fixed_position(key) if key else -1 if call.name == "pop" else 0
    if position is not None:
        assert isinstance(call.node.callee, ir.Attribute)
        return collections.pick(frame, call.node, key or call.node.callee.key, call.receiver, position)
    is_discarded = call.name == "pop" and isinstance(call.node.parent, ir.Block)
    found = NONE if is_discarded else _get(call)
    if call.name == "pop":
        fields.remove([atom for atom in call.receiver if isinstance(atom, Thing)], call.arguments.at(0))
    return found


@method("copy", "model_copy", "values", "toSorted", "sort", "slice", "substring", "reverse", "toReversed", "toArray")
def _copy(call: Invocation) -> Value:
    frame = call.frame
    if call.name == "values" and (tables := [atom for atom in call.receiver if isinstance(atom, (Mapping, Unknown))]):
        return frame.sequence(call.node, sum((collections.values_of(frame, table) for table in tables), ()))
    is_whole = call.name not in ("slice", "substring", "reverse", "toReversed")
    return collections.copy(
        frame, call.node, call.receiver, is_whole or (call.name == "slice" and not call.node.arguments)
    )


@method("items", "entries")
def _items(call: Invocation) -> Value:
    frame = call.frame
    lists = tuple(atom for atom in call.receiver if not isinstance(atom, Mapping))
    tables = tuple(atom for atom in call.receiver if isinstance(atom, Mapping))
    return entries(frame, call.node, tables, collections.elements(frame, lists, call.node))


def entries(frame: Frame, node: ir.Node, tables: Value, others: Value = ()) -> Value:
    """The list of their keys and values in pairs."""
    things = [atom for atom in tables if isinstance(atom, Thing)]
    keys = sum((collections.keys_of(frame, node, thing) for thing in things), ())
    values = sum((collections.values_of(frame, thing) for thing in things), others)
    return frame.sequence(node, collections.pairs(frame, node, keys or OPAQUE, values))


@method("next", "__next__", "__anext__", "get_nowait")
def _next(call: Invocation) -> Value:
    if call.frame.module.python:
        return call.elements()
    made = call.frame.thing(Mapping, call.node)
    call.frame.store(made, "value", call.elements())
    return (made,)


@method("includes", "has", "indexOf", "hasOwnProperty", "__contains__")
def _contains(call: Invocation) -> Value:
    operand = call.argument_node(0) or call.node
    outcome = comparisons.membership(call.frame, call.node, operand, call.arguments.at(0), call.receiver)
    return OPAQUE if call.name == "indexOf" else conditions.remembered(call.frame, outcome)


# Dicts


@method("get", "setdefault")
def _get(call: Invocation) -> Value:
    frame, key, default = call.frame, call.arguments.at(0), call.arguments.at(1)
    if not key:
        return call.elements()  # queue.get()
    if call.name == "setdefault":
        _set(call)
    return union(fields.read_under(frame, call.node, call.receiver, key, Spelling.DEFAULTED), default)


@method("set", "decorate")
def _set(call: Invocation) -> Value:
    for owner in collections.changeable(call.receiver):
        fields.write_under(
            call.frame, owner, call.arguments.at(0), call.arguments.at(1), call.node, call.argument_node(1)
        )
    return call.receiver


@method("update")
def _update(call: Invocation) -> Value:
    for owner in collections.changeable(call.receiver):
        collections.copy_fields(call.frame, tuple(call.arguments.atoms()), owner)
    return NONE


@method(*DUMPS, *JSON_DUMPS)
def _dump(call: Invocation) -> Value:
    dumped = tuple(atom.in_form(Form.DUMP) if isinstance(atom, Api) else atom for atom in call.receiver)
    if call.name in DUMPS:
        return dumped
    own = tuple(atom for atom in dumped if isinstance(atom, (Api, Instance)))
    leads = [atom.lead for atom in call.receiver if isinstance(atom, Unknown)]
    return (
        functions.serialized(call.frame, call.node, own)
        if own
        else (call.frame.unknown(call.node, next(iter(leads), None)),)
    )


# Strings


@method("startswith", "startsWith", "endswith", "endsWith")
def _text_test(call: Invocation) -> Value:
    names = union(call.arguments.at(0), collections.stored_elements(call.frame, call.arguments.at(0)))
    names = tuple(atom for atom in names if not isinstance(atom, Sequence))
    matches = str.startswith if call.name.startswith("starts") else str.endswith
    return conditions.remembered(
        call.frame, comparisons.name_test(call.frame, call.node, call.receiver, names, matches)
    )


@method(
    *(
        "strip",
        "lstrip",
        "rstrip",
        "trim",
        "trimStart",
        "trimEnd",
        "lower",
        "toLowerCase",
        "toString",
        "encode",
        "decode",
    ),
    *("result", "catch", "finally", "__enter__", "__aenter__", "__iter__", "__aiter__", "getReader", "promise"),
)
def _same(call: Invocation) -> Value:
    """What leaves a value as it is, for our purposes."""
    raw = streams.joined(call.frame, None, [tuple(a for a in call.arguments.at(0) if isinstance(a, Api))])
    if call.name == "decode" and raw:
        return raw  # new TextDecoder().decode(chunk)
    if call.name in ("catch", "finally"):
        call.call_back((call.frame.unknown(call.node),))
    return call.receiver


@method("format", "replace", "removeprefix", "removesuffix", "join", "getvalue")
def _join(call: Invocation) -> Value:
    frame = call.frame
    if tags := tuple(atom for atom in call.receiver if isinstance(atom, Api) and atom.role is Role.TAG):
        return tags
    if call.name in ("format", "replace"):
        given = collections.values_of(frame, call.arguments.keywords) if call.arguments.keywords else ()
        return urls.joined(frame, [call.receiver, *call.arguments.positional[call.name == "replace" :], given])
    lists = call.arguments.at(0) if call.name == "join" and frame.module.python else call.receiver
    parts = [call.receiver, *call.arguments.positional, collections.stored_elements(frame, lists)]
    return streams.joined(frame, None, parts) or urls.joined(frame, parts)


@method("write")
def _write(call: Invocation) -> Value:
    """A `StringIO` is a buffer, and any other stream is a way out."""
    if any(isinstance(atom, Unknown) and (atom.name or "").endswith("StringIO()") for atom in call.receiver):
        return _append(call)
    return library.call_unknown(call.frame, call.node, None, call.arguments)


# Functions and promises


@method("then")
def _then(call: Invocation) -> Value:
    return call.call_back(call.receiver)


@method("bind", "call", "apply")
def _bind(call: Invocation) -> Value:
    frame = call.frame
    callees = tuple(atom for atom in call.receiver if classes.is_callable(atom) or isinstance(atom, Unknown))
    if not frame.module.python and any(isinstance(a, Unknown) and a.label == "hasOwnProperty" for a in callees):
        return conditions.remembered(
            frame, comparisons.has_field(frame, call.node, call.arguments.at(0), call.arguments.at(1))
        )
    if frame.module.python or not callees:
        return library.call_unknown(frame, call.node, None, call.arguments)
    given = call.arguments.after(1)
    if call.name == "apply":
        given = Arguments(rest=collections.elements(frame, given.at(0), call.node))
    if call.name != "bind":
        return calls.call(frame, call.node, callees, given, call.arguments.at(0))
    return partially(frame, call.node, callees, given) if given.positional else callees


def partially(frame: Frame, node: ir.Node, callees: Value, arguments: Arguments) -> Value:
    found: Value = ()
    for function in callees:
        made = frame.context.things.setdefault((node, function, arguments), Partial(function, (), arguments))
        made.matters = function.matters or requests.resource_of(function) is not None
        found += (made,)
    return found
