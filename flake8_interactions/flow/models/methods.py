"""Methods of lists, dicts, strings, promises and the API's own values, by name."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from flake8_interactions.flow.api import ALL, ApiLabel
from flake8_interactions.flow.calls import Arguments, MethodSite, Partial, Site
from flake8_interactions.flow.contexts import Context
from flake8_interactions.flow.externals import External
from flake8_interactions.flow.graph import Cell, Label, Watch
from flake8_interactions.flow.heap import Store, load, note_removal
from flake8_interactions.flow.instances import Class
from flake8_interactions.flow.labels import NONE, SCHEMA, STRING, Joined, Text, constant_in
from flake8_interactions.flow.lookups import Lookup
from flake8_interactions.flow.models.operations import copy_of, dump, filtered, is_raw, pairs_of, parse_json, serialise
from flake8_interactions.flow.narrowing import Filter
from flake8_interactions.flow.origins.doubles import MOCK_SETTERS
from flake8_interactions.flow.origins.requests import Request, bodies_in
from flake8_interactions.flow.reach import WITHIN
from flake8_interactions.flow.roles import STRING_ROLES, Form, Role
from flake8_interactions.flow.strings import Appended, join, joined
from flake8_interactions.flow.values import Each, Key, Shape, Spelling
from flake8_interactions.sources.languages import PYTHON
from flake8_interactions.syntax import ir
from flake8_interactions.syntax.queries import fixed_position

MethodModel = Callable[[MethodSite], None]
METHODS: dict[str, MethodModel] = {}
# Where a name means something else in Python.
PYTHON_METHODS: dict[str, MethodModel] = {}
# These work on a class or a schema, and so on receivers that define their own methods.
CLASS_METHODS: dict[str, MethodModel] = {}
LINE_READERS = ("split", "splitlines", "readline", "readlines", "iter_lines", "aiter_lines", "events", "match")


def method(*names: str, table: dict[str, MethodModel] = METHODS) -> Callable[[MethodModel], MethodModel]:
    def register(model: MethodModel) -> MethodModel:
        table.update(dict.fromkeys(names, model))
        return model

    return register


def model_of(site: Site) -> None:
    assert isinstance(site, MethodSite)
    own = PYTHON_METHODS.get(site.name) if site.unit.language is PYTHON else None
    (own or METHODS.get(site.name, _other))(site)


@method("find", table=PYTHON_METHODS)
def _other(site: MethodSite) -> None:
    """Any method of a response leads on to its body, and most of a string's give a string."""

    def take(label: Label, context: Context | None, mask: int) -> None:
        if isinstance(label, ApiLabel) and is_raw(label):
            if site.name == "parse" and label.form is Form.SDK:
                label = label.family.label(Role.STREAM if label.family.origin.streams else Role.INTERACTION)
            site.graph.put(site.target, label, context, mask)
        elif isinstance(label, (Text, Joined)) or label is STRING:
            site.graph.add(site.target, STRING)

    site.on(site.receiver, take)


# Lists


@method("append", "push", "add", "unshift", "appendleft", "put", "put_nowait", "enqueue", "insert", "splice")
def _append(site: MethodSite) -> None:
    first = {"insert": 1, "splice": 2}.get(site.name, 0)
    for position in range(first, len(site.arguments.positional)):
        site.store(site.receiver, Key.ELEMENT, position)
        site.graph.notes.append(Appended(site.node, site.argument(position)))
    for node in site.node.arguments if isinstance(site.node, ir.Call) else ():
        if isinstance(node, ir.Spread):
            listed = site.graph.cells[node.value]
            Store(site.unit, site.function, site.receiver, Key.ALL, listed, node, None, node.value)


@method("extend", "extendleft", "update")
def _extend(site: MethodSite) -> None:
    if site.arguments.positional:
        site.store(site.receiver, Key.ALL, 0)
    if site.arguments.keywords:
        Store(site.unit, site.function, site.receiver, Key.ALL, site.arguments.keywords, site.node)


@method("concat")
def _concat(site: MethodSite) -> None:
    """An argument is spread if it is a list."""
    made = site.make(Shape.LIST, Key.ALL, site.receiver)
    for position, cell in enumerate(site.arguments.positional):
        node = site.argument_node(position)
        made.write(Key.ELEMENT if isinstance(node, ir.Record) else Key.ALL, cell, site.node, None, node)
    site.graph.put(site.target, made)


@method("map", "flatMap")
def _map(site: MethodSite) -> None:
    results = site.invoke(site.argument(0), site.elements(site.receiver))
    if site.name == "flatMap":
        site.graph.put(site.target, site.make(Shape.LIST, Key.ALL, results))
        results = _without_lists(site, results)
    site.give(site.listed(results))


@method("map", table=PYTHON_METHODS)
def _executor_map(site: MethodSite) -> None:
    site.give(site.listed(site.invoke(site.argument(0), site.elements(site.argument(1)))))


def _without_lists(site: MethodSite, cell: Cell) -> Cell:
    items = Cell()

    def take(label: Label, context: Context | None, mask: int) -> None:
        is_list = isinstance(label, ApiLabel) and label.is_list
        if not (is_list or label.shape is Shape.LIST):
            site.graph.add(items, label, context, mask)

    site.graph.connect(Watch(cell, items, take))
    return items


@method("flat")
def _flat(site: MethodSite) -> None:
    elements = site.elements(site.receiver)
    site.give(site.listed(_without_lists(site, elements)), site.graph.cell(site.make(Shape.LIST, Key.ALL, elements)))


@method("forEach", "some", "every", "findIndex", "findLastIndex")
def _for_each(site: MethodSite) -> None:
    site.invoke(site.argument(0), site.elements(site.receiver))


@method("filter")
def _filter(site: MethodSite) -> None:
    site.give(site.listed(filtered(site, site.argument(0), site.elements(site.receiver))))


@method("find", "findLast")
def _find(site: MethodSite) -> None:
    site.give(filtered(site, site.argument(0), site.elements(site.receiver, Each(site.node, site.name == "find"))))


@method("reduce")
def _reduce(site: MethodSite) -> None:
    total = site.graph.union(site.argument(1))
    site.graph.copy(site.invoke(site.argument(0), total, site.elements(site.receiver)), total)
    site.give(total)


@method("at", "pop", "shift", "popleft")
def _pick(site: MethodSite) -> None:
    node = site.argument_node(0)
    if name := constant_in(site.argument(0)):
        note_removal(site.graph, site.receiver, name.value, site.node)
        is_read = len(site.arguments.positional) == 1  # With a default, it only makes sure that the key is gone.
        taken = (
            site.elements(site.receiver, name.value, name.node)
            if is_read
            else load(site.graph, site.receiver, name.value)
        )
        site.give(taken, site.argument(1))
        return
    position = fixed_position(node) if node else -1 if site.name == "pop" else 0
    token = node or (site.node.callee.key if isinstance(site.node, ir.Call) else None)  # type: ignore[attr-defined]
    site.give(site.elements(site.receiver, Key.ELEMENT if position is None else position, token))


@method("copy", "toSorted", "toReversed", "toArray", "slice")
def _copy(site: MethodSite) -> None:
    def take(label: Label, context: Context | None, mask: int) -> None:
        is_list = label.is_list if isinstance(label, ApiLabel) else label.shape is Shape.LIST
        is_record = label.shape is Shape.RECORD
        if not (is_list or is_record):
            site.graph.add(site.target, label, context, mask)
        elif site.is_new((_copy, is_list)):
            copy = copy_of(site, site.receiver, is_whole=not site.arguments.positional) if is_list else None
            site.give(copy or site.graph.cell(site.make(Shape.RECORD, Key.ALL, site.receiver)))

    site.on(site.receiver, take)


@method(
    *("sort", "reverse", "result", "finally", "model_copy", "__iter__", "__aiter__", "__enter__"),
    *("strip", "rstrip", "lstrip", "trim", "trimStart", "trimEnd", "lower", "toLowerCase", "encode", "toString"),
)
def _same(site: MethodSite) -> None:
    site.give(site.receiver)


@method("__next__", "__anext__", "get_nowait")
def _take(site: MethodSite) -> None:
    site.give(site.elements(site.receiver))


@method("next")
def _next(site: MethodSite) -> None:
    site.graph.put(site.target, site.make(Shape.RECORD, "value", site.elements(site.receiver)))


# Dicts


@method("values")
def _values(site: MethodSite) -> None:
    site.give(site.listed(site.elements(site.receiver, Key.ALL)))


@method("items", "entries")
def _items(site: MethodSite) -> None:
    site.give(pairs_of(site, site.receiver))


@method("get", "setdefault", "set", "add_header", "setHeader")
def _get(site: MethodSite) -> None:
    """With a constant key, `get` is a plain read, and does not come here."""
    name = constant_in(site.argument(0))
    if site.name != "get" and len(site.arguments.positional) > 1:
        site.store(site.receiver, name.value if name else Key.ELEMENT, 1, site.argument_node(0))
        Store(site.unit, site.function, site.receiver, Key.KEYS, site.argument(0), site.node)
    if site.arguments.positional:
        each = Each(site.node, from_start=False)
        Lookup(site.unit, site.node, site.receiver, site.argument(0), site.target, Spelling.DEFAULTED, each)
        site.give(site.argument(1))
        if len(site.arguments.positional) == 1:
            site.on(site.receiver, partial(_miss, site))
    else:  # A queue's.
        site.give(site.elements(site.receiver))


def _miss(site: Site, receiver: Label, context: Context | None, mask: int) -> None:
    """A table may lack the key. Any other `get` may be a request."""
    if receiver.shape is Shape.RECORD:
        site.graph.put(site.target, NONE)


@method("withResponse")
def _with_response(site: MethodSite) -> None:
    """The legacy JavaScript SDK gave the reply as `data`."""
    site.graph.put(site.target, site.make(Shape.RECORD, "data", site.receiver))


# Strings


@method("format", "replace", "replaceAll", "removeprefix", "removesuffix", "substring", "substr", "getvalue")
def _edited(site: MethodSite) -> None:
    parts = [site.receiver, *(site.arguments.positional if site.name == "format" else ())]
    if site.name == "getvalue":
        parts = [load(site.graph, site.receiver, Key.ELEMENT)]

    def keep(label: Label, context: Context | None, mask: int) -> None:
        if isinstance(label, ApiLabel) and label.role in STRING_ROLES:
            site.graph.put(site.target, label, context, mask)

    site.graph.watch(site.receiver, keep)
    site.give(joined(site.graph, parts))


@method("join")
def _join(site: MethodSite) -> None:
    _join_elements(site, site.receiver)


@method("join", table=PYTHON_METHODS)
def _join_argument(site: MethodSite) -> None:
    _join_elements(site, site.argument(0))


def _join_elements(site: MethodSite, listed: Cell) -> None:
    elements = load(site.graph, listed, Each(site.node))
    site.graph.put(site.target, Joined([elements]))
    site.graph.demand(listed, WITHIN)
    others = Filter(elements, lambda label, mask: mask * (not label.tracked))  # The host may be one.
    site.graph.connect(others)
    join(site.graph, [others.target, elements], site.target)


@method(*LINE_READERS)
def _lines(site: MethodSite) -> None:
    def take(label: Label, context: Context | None, mask: int) -> None:
        if isinstance(label, ApiLabel) and is_raw(label):
            site.graph.put(site.target, label.family.label(Role.LINE, label.form), context, mask)

    site.graph.watch(site.receiver, take)


# Promises and functions


@method("then")
def _then(site: MethodSite) -> None:
    site.give(site.invoke(site.argument(0), site.receiver), *map(site.invoke, site.arguments.positional[1:]))


@method("catch")
def _catch(site: MethodSite) -> None:
    site.give(site.receiver, site.invoke(site.argument(0)))


@method("bind")
def _bind(site: MethodSite) -> None:
    site.graph.put(site.target, Partial(site.node, site.unit, site.receiver, site.arguments.after(1)))


@method("call", "apply")
def _call(site: MethodSite) -> None:
    given = site.arguments.after(1)
    site.call_back(
        site.receiver, given if site.name == "call" else Arguments(rest=site.elements(site.argument(1))), site.target
    )


@method(*MOCK_SETTERS)
def _set_up_mock(site: MethodSite) -> None:
    site.store(site.receiver, MOCK_SETTERS[site.name], 0)
    site.give(site.receiver)


# Replies


@method("model_dump", "to_dict", "dict", "toJSON")
def _dump(site: MethodSite) -> None:
    dump(site, site.receiver)


@method("model_dump_json", "to_json")
def _dump_json(site: MethodSite) -> None:
    serialise(site, site.receiver)


@method("json")
def _json(site: MethodSite) -> None:
    """A whole response that parses as JSON was no stream, whatever its address might have been."""

    def take(label: Label, context: Context | None, mask: int) -> None:
        if isinstance(label, ApiLabel) and is_raw(label):
            whole = label.family.label(Role.INTERACTION, Form.REST)
            site.graph.put(site.target, whole if label.role is Role.RESPONSE else label.parsed(), context, ALL)

    site.graph.watch(site.receiver, take)


@method("on", "once", "addEventListener", "pipe", "pipeThrough", "subscribe")
def _listen(site: MethodSite) -> None:
    raw = Cell()
    site.graph.watch(site.receiver, lambda label, *rest: site.graph.put(raw, label, *rest) if is_raw(label) else None)
    for cell in site.arguments.positional:
        site.call_back(cell, Arguments((raw,)))
    site.give(raw)


@method("feed")
def _feed(site: MethodSite) -> None:
    """`createParser({onEvent}).feed(chunk)`"""

    def take(parser: Label, context: Context | None, mask: int) -> None:
        if isinstance(parser, External) and parser.site and site.is_new((_feed, parser)):
            handlers = site.graph.union(parser.site.argument(0), load(site.graph, parser.site.argument(0), "onEvent"))
            site.graph.demand(handlers, WITHIN)
            site.call_back(handlers, site.arguments)

    site.graph.watch(site.receiver, take)


@method("question")
def _question(site: MethodSite) -> None:
    site.graph.put(site.target, STRING)


@method("write", "end", "send")
def _write(site: MethodSite) -> None:
    """To a buffer, or the body of a request that has been opened."""

    def take(label: Label, context: Context | None, mask: int) -> None:
        if isinstance(label, ApiLabel) and is_raw(label) and site.is_new(label.family):
            site.is_real = False
            site.graph.decisions.append(lambda: note(label, context))
        elif isinstance(label, External) and label.name == "io.StringIO()" and site.is_new(label):
            _append(site)

    def note(response: ApiLabel, context: Context | None) -> None:
        bodies = bodies_in(site.graph, site.arguments.cells(), (), context)
        site.graph.notes.append(Request(site.unit, site.node, response.family, bodies, site.arguments.cells(), context))

    site.graph.watch(site.receiver, take)


# Models and schemas


@method("model_json_schema", "schema", "json_schema", "toJSONSchema", "toJsonSchema", table=CLASS_METHODS)
def _schema(site: MethodSite) -> None:
    site.graph.put(site.target, SCHEMA)


@method("parse", "parseAsync", "safeParse", "model_validate", "parse_obj", "validate_python", table=CLASS_METHODS)
def _validate(site: MethodSite) -> None:
    _check(site, site.argument(0))


def _check(site: MethodSite, given: Cell) -> None:
    """A body is still the body once a library has checked it, unless the schema reshapes it."""
    graph, bodies, checked = site.graph, Cell(), Cell()

    def take_schema(schema: Label, context: Context | None, mask: int) -> None:
        if isinstance(schema, Class) and site.name not in schema.methods and site.is_new((_check, schema)):
            graph.watch(bodies, partial(schema.parse, site))
            graph.put(site.target, schema.instance)
        elif isinstance(schema, External) and schema.name != "JSON" and site.is_new((_check, schema)):
            reshaper = schema.site if schema.word == "transform()" else None
            graph.copy(site.invoke(reshaper.argument(0), bodies) if reshaper else bodies, checked)

    def take_body(label: Label, context: Context | None, mask: int) -> None:
        if isinstance(label, ApiLabel) and label.role not in STRING_ROLES and not is_raw(label):
            site.is_explained = True
            graph.put(bodies, label, context, mask)

    graph.watch(given, take_body)
    graph.watch(site.source, take_schema)
    site.give(graph.cell(site.make(Shape.DECLARED, "data", checked)) if site.name == "safeParse" else checked)


@method("model_validate_json", "validate_json", "parse_raw", table=CLASS_METHODS)
def _validate_json(site: MethodSite) -> None:
    keywords = site.node.keywords if isinstance(site.node, ir.Call) else None
    if not (keywords and keywords.entry("experimental_allow_partial")):
        parsed = Cell()
        parse_json(site, site.argument(0), parsed)
        _check(site, parsed)
