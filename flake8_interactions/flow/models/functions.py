"""Functions of the standard libraries, by their full names."""

from __future__ import annotations

from collections.abc import Callable

from flake8_interactions.flow.api import ApiLabel
from flake8_interactions.flow.calls import Arguments, Model, Partial, Site
from flake8_interactions.flow.contexts import Context
from flake8_interactions.flow.graph import Cell, Label, Supply
from flake8_interactions.flow.heap import Allocation, Store, default_to_unknown, load, note_uses
from flake8_interactions.flow.labels import NUMBER, SCHEMA, STRING, Joined
from flake8_interactions.flow.models.operations import (
    copy_of,
    dump,
    filtered,
    pairs_of,
    parse_json,
    serialise,
)
from flake8_interactions.flow.roles import ELEMENTS
from flake8_interactions.flow.strings import joined
from flake8_interactions.flow.values import Each, Key, Shape
from flake8_interactions.syntax import ir
from flake8_interactions.syntax.queries import references

FUNCTIONS: dict[str, Model] = {}
JSON_LIBRARIES = ("json", "orjson", "ujson", "simplejson", "json5")


def _in_lodash(*names: str) -> list[str]:
    return [f"{package}{mark}{name}" for package in ("lodash", "lodash-es") for mark in "./" for name in names]


def function(*names: str) -> Callable[[Model], Model]:
    def register(model: Model) -> Model:
        FUNCTIONS.update(dict.fromkeys(names, model))
        return model

    return register


@function(
    *("asyncio.run", "asyncio.wait_for", "asyncio.shield", "asyncio.create_task", "asyncio.ensure_future"),
    *("asyncio.as_completed", "concurrent.futures.as_completed", "contextlib.closing", "contextlib.aclosing"),
    *(
        "iter",
        "aiter",
        "tqdm.tqdm",
        "tqdm.auto.tqdm",
        "Promise.resolve",
        "Promise.all",
        "Object.freeze",
        "vue.reactive",
    ),
    *("copy.deepcopy", "structuredClone", "ReadableStream.from", "stream.Readable.from", "node:stream.Readable.from"),
)
def _same(site: Site) -> None:
    site.give(site.argument(0))


@function("str", "String", "bytes", "encodeURI")
def _string(site: Site) -> None:
    def take(label: Label, context: Context | None, mask: int) -> None:
        is_kept = label.tracked and not isinstance(label, Allocation)
        if is_kept and not (isinstance(label, ApiLabel) and label.role in ELEMENTS):
            site.graph.put(site.target, label, context, mask)

    site.graph.watch(site.argument(0), take)
    site.graph.put(site.target, Joined([site.argument(0)]))


@function("urllib.parse.urljoin", "os.path.join", "posixpath.join")
def _address(site: Site) -> None:
    site.give(joined(site.graph, site.arguments.positional))


@function("URL")
def _url(site: Site) -> None:
    """The base comes after the path."""
    site.give(joined(site.graph, site.arguments.positional[::-1]))


@function("input", "prompt", "repr", "streamlit.chat_input", "streamlit.text_input", "streamlit.text_area")
def _text(site: Site) -> None:
    site.graph.put(site.target, STRING)


@function("os.getenv", "os.environ.get")
def _setting(site: Site) -> None:
    site.give(site.argument(1), site.graph.cell(STRING))


@function("len", "any", "all", "int", "float", "range", "sum", "bool", "Number", "Boolean", "Object.keys")
def _number(site: Site) -> None:
    note_uses(site.graph, site.argument(0), "len", site.node)
    site.graph.put(site.target, NUMBER)


@function("vars", "dataclasses.asdict", "fastapi.encoders.jsonable_encoder")
def _dump(site: Site) -> None:
    dump(site, site.argument(0))


@function(*(f"{library}.{name}" for library in JSON_LIBRARIES for name in ("load", "loads")), "JSON.parse")
def _parse(site: Site) -> None:
    parse_json(site, site.argument(0), site.target)
    default_to_unknown(site.unit, site.target, site.node)


@function(*(f"{library}.dumps" for library in JSON_LIBRARIES), "JSON.stringify")
def _serialise(site: Site) -> None:
    serialise(site, site.argument(0))


@function("zod-to-json-schema.zodToJsonSchema", "zod-to-json-schema")
def _schema(site: Site) -> None:
    site.graph.put(site.target, SCHEMA)


@function("list", "tuple", "set", "frozenset", "sorted", "reversed", "collections.deque", "Set", "Array.fromAsync")
def _list(site: Site) -> None:
    site.give(copy_of(site, site.argument(0), is_whole=True))


@function("Array.from")
def _array(site: Site) -> None:
    if len(site.arguments.positional) > 1:
        site.give(site.listed(site.invoke(site.argument(1), site.elements(site.argument(0)))))
    else:
        _list(site)


@function("itertools.islice", "random.sample")
def _part(site: Site) -> None:
    site.give(copy_of(site, site.argument(0), is_whole=False))


@function("itertools.chain")
def _chain(site: Site) -> None:
    site.give(*(copy_of(site, cell, is_whole=False) for cell in site.arguments.positional))


@function("Buffer.concat")
def _concat(site: Site) -> None:
    site.give(site.elements(site.argument(0)))


@function("itertools.chain.from_iterable")
def _flatten(site: Site) -> None:
    site.give(copy_of(site, site.elements(site.argument(0)), is_whole=False))


@function("dict", "Map", "Headers", "collections.OrderedDict", "copy.copy", *_in_lodash("omitBy", "cloneDeep"))
def _record(site: Site) -> None:
    site.graph.put(site.target, site.make(Shape.RECORD, Key.ALL, *site.arguments.cells()))


@function("collections.defaultdict")
def _defaultdict(site: Site) -> None:
    site.graph.put(site.target, site.make(Shape.RECORD, Key.ELEMENT, site.invoke(site.argument(0))))


@function("Object.assign", *_in_lodash("merge", "assign"))
def _assign(site: Site) -> None:
    for position in range(1, len(site.arguments.positional)):
        site.store(site.argument(0), Key.ALL, position)
    site.give(site.argument(0))


@function("Object.values")
def _values(site: Site) -> None:
    site.give(site.listed(site.elements(site.argument(0), Key.ALL)))


@function("Object.entries")
def _entries(site: Site) -> None:
    site.give(pairs_of(site, site.argument(0)))


@function("enumerate")
def _enumerate(site: Site) -> None:
    site.give(site.listed(site.row(site.graph.cell(NUMBER), site.elements(site.argument(0)))))


@function("zip")
def _zip(site: Site) -> None:
    site.give(site.listed(site.row(*map(site.elements, site.arguments.positional))))


@function("next", "anext")
def _next(site: Site) -> None:
    site.give(site.elements(site.argument(0), 0, site.node), site.argument(1))


@function("max", "min", "random.choice", "Promise.race", "Promise.any")
def _one(site: Site) -> None:
    elements = site.elements(site.argument(0), Each(site.node, from_start=False))
    site.call_back(site.keyword("key"), Arguments((elements,)))
    site.give(elements)


@function("filter")
def _filter(site: Site) -> None:
    site.give(site.listed(filtered(site, site.argument(0), site.elements(site.argument(1)))))


@function("map")
def _map(site: Site) -> None:
    site.give(site.listed(site.invoke(site.argument(0), site.elements(site.argument(1)))))


@function("asyncio.gather", "tqdm.asyncio.tqdm.gather", "tqdm.asyncio.tqdm_asyncio.gather")
def _gather(site: Site) -> None:
    arguments = site.arguments
    site.give(site.listed(arguments.rest, *arguments.positional) if arguments.rest else site.row(*arguments.positional))


@function("asyncio.wait", "concurrent.futures.wait")
def _wait(site: Site) -> None:
    site.give(site.row(site.argument(0), site.argument(0)))


@function("Promise.allSettled")
def _settled(site: Site) -> None:
    def outcome(value: Cell) -> Cell:
        made = site.make(Shape.RECORD, "value", value)
        made.write("status", site.graph.cell(STRING), site.node)
        return site.graph.cell(made)

    promises = site.argument_node(0)
    if type(promises) is ir.Items and not any(isinstance(item, ir.Spread) for item in promises.items):
        site.give(site.row(*(outcome(load(site.graph, site.argument(0), at)) for at in range(len(promises.items)))))
    else:
        site.give(site.listed(outcome(site.elements(site.argument(0)))))


@function("Promise")
def _promise(site: Site) -> None:
    """`new Promise((resolve) => ...)` gives what `resolve` is called with."""
    site.invoke(site.argument(0), site.graph.cell(Resolver(site)))
    executor = site.argument_node(0)
    first = (
        [parameter.target for parameter in executor.lowered().parameters[:1]]
        if isinstance(executor, ir.Function)
        else []
    )
    uses = (use.parent for name in first if isinstance(name, ir.Name) for use in references(name))
    if any(isinstance(call, ir.Call) and call.callee.text == first[0].text and call.arguments for call in uses):
        default_to_unknown(site.unit, site.target, site.node)  # The call may be in a callback that nothing wakes.


class Resolver(Partial):
    def __init__(self, promise: Site) -> None:
        super().__init__(promise.node, promise.unit, Cell(), Arguments())
        self.result = promise.target

    def call(self, site: Site, context: Context | None) -> None:
        if site.is_new(self):
            site.graph.copy(site.argument(0), self.result)


@function("functools.partial")
def _partial(site: Site) -> None:
    site.graph.put(site.target, Partial(site.node, site.unit, site.argument(0), site.arguments.after(1)))


@function("threading.Thread", "multiprocessing.Process")
def _thread(site: Site) -> None:
    given = site.keyword("args")
    first, second = (load(site.graph, given, position) for position in range(2))
    site.derived(site.keyword("target"), Arguments((first, second), site.keyword("kwargs"))).start()


@function("react.useState", "React.useState")
def _state(site: Site) -> None:
    """`[value, setValue]`. The setter takes the next value, or a function from the last one."""
    value = site.graph.union(site.argument(0))
    setter = Setter(site, value)
    site.give(site.row(value, site.graph.cell(setter)))


class Setter(Partial):
    def __init__(self, hook: Site, value: Cell) -> None:
        super().__init__(hook.node, hook.unit, Cell(), Arguments())
        self.state = hook.make(Shape.LIST, Key.ELEMENT)
        self.value = value
        hook.graph.copy(self.state.field(Key.ELEMENT), value)
        Supply(value, self.track)

    def call(self, site: Site, context: Context | None) -> None:
        if site.is_new(self):
            updated = site.call_back(site.argument(0), Arguments((self.value,))).target
            Store(site.unit, None, site.graph.cell(self.state), Key.ELEMENT, site.argument(0), site.node)
            site.graph.copy(updated, self.value)


@function("react.useRef", "React.useRef", "vue.ref", "vue.shallowRef")
def _ref(site: Site) -> None:
    made = site.make(Shape.RECORD, "current", site.argument(0))
    made.write("value", site.argument(0), site.node)
    site.graph.put(site.target, made)
