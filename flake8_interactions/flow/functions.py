"""The builtins and library functions that pass values on."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import NamedTuple

from flake8_interactions.flow import (
    calls,
    classes,
    collections,
    comparisons,
    conditions,
    declarations,
    fields,
    imports,
    methods,
    streams,
    urls,
)
from flake8_interactions.flow.facts import Spelling
from flake8_interactions.flow.frame import Frame
from flake8_interactions.flow.heap import Builtin, Key, Mapping, Sequence, Serialized, Setter, Thing, Unknown
from flake8_interactions.flow.registries import FUNCTIONS, METHODS, function
from flake8_interactions.flow.roles import Api, Form, Role
from flake8_interactions.flow.values import OPAQUE, SCHEMA, Arguments, Literal, Value, strings, text, union
from flake8_interactions.syntax import ir

# Their type argument describes what they hold, not what they return.
GENERIC_HOLDERS = frozenset({"useState", "useRef", "createContext", "ref", "shallowRef", "Map", "Set", "Array"})
JSON_LIBRARIES = ("json", "orjson", "ujson", "simplejson", "rapidjson", "json5")


class Invocation(NamedTuple):
    frame: Frame
    node: ir.Node
    name: str
    arguments: Arguments

    @property
    def first(self) -> Value:
        return self.arguments.at(0)

    def elements(self, position: int = 0) -> Value:
        return collections.elements(self.frame, self.arguments.at(position), self.node)


def handler_of(callee: Unknown) -> Callable[[Invocation], Value] | None:
    name = callee.name
    return FUNCTIONS.get(name) or FUNCTIONS.get("." + name.rpartition(".")[2]) if name else None


def _lodash(*names: str) -> list[str]:
    return [f"{module}{name}" for name in names for module in ("_.", "lodash.", "lodash/", "lodash-es.")]


# Values that pass through


@function(
    *("asyncio.run", "asyncio.wait_for", "asyncio.shield", "Promise.resolve", "Object.freeze", "iter", "aiter"),
    *(".create_task", ".ensure_future", ".run_until_complete", ".closing", ".aclosing", ".enter_context"),
    *(".enter_async_context", ".tqdm", ".reactive", "$state", ".toRaw", "Buffer.from", "bytes", ".MappingProxyType"),
    *("rxjs.of", "rxjs.firstValueFrom", "rxjs.lastValueFrom", ".defineComponent"),
    *("zustand/middleware.persist", "zustand/middleware.devtools", "zustand/middleware/immer.immer"),
)
def _first(call: Invocation) -> Value:
    return call.first


@function("str", "String", "URL", "encodeURI", ".urljoin")
def _string(call: Invocation) -> Value:
    kept = tuple(
        atom
        for atom in call.first
        if comparisons.is_tag(atom) or (isinstance(atom, Api) and atom.role is Role.FRAGMENT)
    )
    return (
        kept or streams.joined(call.frame, None, [call.first]) or urls.joined(call.frame, [*call.arguments.positional])
    )


@function("input", "prompt", ".question", ".chat_input", ".text_input", ".text_area")
def _typed_text(call: Invocation) -> Value:
    return text()


@function("require", "import")
def _require(call: Invocation) -> Value:
    specifier = next(iter(strings(call.first)), "")
    module = imports.resolve(call.frame, call.frame.module, specifier) if specifier else None
    return (module,) if module else imports.library(call.frame, specifier or call.name)


@function("os.getenv")
def _setting(call: Invocation) -> Value:
    return union(text(), call.arguments.at(1))


@function(".cast")
def _cast(call: Invocation) -> Value:
    annotation = call.node.arguments[0] if isinstance(call.node, ir.Call) and call.node.arguments else None
    return declarations.annotated(call.frame, call.arguments.at(1), annotation)


@function("vars", ".asdict", ".jsonable_encoder")
def _dump(call: Invocation) -> Value:
    return tuple(atom.in_form(Form.DUMP) if isinstance(atom, Api) else atom for atom in call.first)


@function(
    *("list", "tuple", "set", "frozenset", "sorted", "reversed", "Set", "Array.from", "Array.fromAsync", ".deque"),
    *("copy.copy", ".deepcopy", "structuredClone", ".cloneDeep", ".islice"),
    *_lodash("clone", "compact", "omitBy", "pickBy", "takeRight"),
)
def _copy(call: Invocation) -> Value:
    if not call.first:
        return (call.frame.thing(Sequence, call.node),)
    if call.name in ("from", "fromAsync") and (mapper := tuple(filter(classes.is_callable, call.arguments.at(1)))):
        return call.frame.sequence(call.node, calls.call(call.frame, call.node, mapper, Arguments((call.elements(),))))
    return collections.copy(call.frame, call.node, call.first, is_whole=call.name not in ("reversed", "islice"))


@function("dict", "Map", "Headers", ".defaultdict", ".OrderedDict", "Object.fromEntries")
def _mapping(call: Invocation) -> Value:
    frame = call.frame
    if dumps := _dump(call._replace(arguments=Arguments((tuple(a for a in call.first if isinstance(a, Api)),)))):
        return dumps
    made = frame.thing(Mapping, call.node)
    collections.copy_fields(frame, tuple(call.arguments.atoms()) if call.name != "defaultdict" else (), made)
    for pair in collections.stored_elements(frame, call.first):
        if isinstance(pair, Sequence) and pair.length == 2 and pair.node:
            fields.write_under(frame, made, frame.read(pair.slot(0)), frame.read(pair.slot(1)), pair.node, None)
    return (made,)


@function(*_lodash("filter", "find", "findLast", "flatMap", "forEach", "map", "some"))
def _as_method(call: Invocation) -> Value:
    """`_.filter(list, test)` is `list.filter(test)`."""
    name = call.name.rpartition("/")[2]
    if not isinstance(call.node, ir.Call):
        return ()
    return METHODS[name](methods.Invocation(call.frame, call.node, call.first, name, call.arguments.after(1)))


@function("Object.assign", *_lodash("assign", "defaults", "defaultsDeep", "extend", "merge"))
def _assign(call: Invocation) -> Value:
    for owner in collections.changeable(call.first):
        collections.copy_fields(call.frame, tuple(call.arguments.after(1).atoms()), owner)
    return call.first


@function("Object.values")
def _values(call: Invocation) -> Value:
    values = sum((collections.values_of(call.frame, atom) for atom in call.first if isinstance(atom, Thing)), ())
    return call.frame.sequence(call.node, values)


@function("Object.entries")
def _entries(call: Invocation) -> Value:
    return methods.entries(call.frame, call.node, call.first)


@function("enumerate", "zip")
def _zip(call: Invocation) -> Value:
    columns = [call.elements(position) for position in range(len(call.arguments.positional))]
    row = collections.pairs(call.frame, call.node, *([OPAQUE, *columns[:1]] if call.name == "enumerate" else columns))
    return call.frame.sequence(call.node, row)


@function("next", "anext", "Promise.race", "Promise.any", "max", "min")
def _next(call: Invocation) -> Value:
    copies = [atom for atom in call.first if isinstance(atom, Sequence) and atom.copy_of]
    if call.name == "next" and len(copies) == len(call.first) == 1:  # next(reversed(steps))
        return collections.pick(call.frame, call.node, call.node, call.first, 0 if copies[0].is_whole else -1)
    return union(call.elements(), call.arguments.at(1))


@function("filter")
def _filter(call: Invocation) -> Value:
    return call.frame.sequence(call.node, methods.passing(call.frame, call.node, call.first, call.elements(1)))


@function("map")
def _map(call: Invocation) -> Value:
    return call.frame.sequence(call.node, calls.call(call.frame, call.node, call.first, Arguments((call.elements(1),))))


@function("itertools.chain", "itertools.chain.from_iterable")
def _chain(call: Invocation) -> Value:
    made = call.frame.thing(Sequence, call.node)
    collections.extend(
        call.frame, made, tuple(call.arguments.atoms()) if call.name == "chain" else call.elements(), call.node
    )
    return (made,)


@function("type")
def _type(call: Invocation) -> Value:
    comparisons.note_unknown_test(call.frame, call.node, call.first)
    made = call.arguments.at(2)  # type("Reply", (), {...}), whose instances have those fields.
    return (
        methods.partially(call.frame, call.node, imports.library(call.frame, "iter"), Arguments((made,)))
        if made
        else OPAQUE
    )


@function("asyncio.wait", "concurrent.futures.wait")
def _wait(call: Invocation) -> Value:
    return collections.pairs(call.frame, call.node, call.first, call.first)


@function(".gather")
def _gather(call: Invocation) -> Value:
    if call.arguments.rest:
        return call.frame.sequence(call.node, sum(call.arguments.positional, call.arguments.rest))
    return collections.pairs(call.frame, call.node, *call.arguments.positional)


@function("Promise.all", ".as_completed", "ReadableStream.from", "stream.Readable.from", "node:stream.Readable.from")
def _all(call: Invocation) -> Value:
    return call.first


@function("Promise.allSettled")
def _settled(call: Invocation) -> Value:
    made = call.frame.thing(Mapping, call.node)
    call.frame.store(made, "value", call.elements())
    return call.frame.sequence(call.node, (made,))


@function("len", "any", "all", "int", "float", "range", "Number", "Object.keys")
def _measure(call: Invocation) -> Value:
    """A length stands for its list in a test of whether there is one."""
    collections.note_counted(call.first)
    return tuple(atom.child(Role.DATA, call.name, None) for atom in call.first if isinstance(atom, Api)) or OPAQUE


# Reads


@function("getattr", "Reflect.get", *_lodash("get"))
def _getattr(call: Invocation) -> Value:
    default = call.arguments.at(2)
    spelling = Spelling.DEFAULTED if default or call.name.endswith("get") else Spelling.LOOKUP
    paths = [atom for atom in call.arguments.at(1) if isinstance(atom, Literal) and re.search(r"[.[]", str(atom.value))]
    if paths:  # _.get(reply, "outputs[0].text")
        first = re.split(r"[.[]", str(paths[0].value))[0]
        fields.read(call.frame, call.node, call.first, first, paths[0].node, spelling)
    if paths or not strings(call.arguments.at(1)):
        return union((call.frame.unknown(call.node),), default)
    return union(fields.read_under(call.frame, call.node, call.first, call.arguments.at(1), spelling), default)


@function("operator.attrgetter", "operator.itemgetter")
def _getter(call: Invocation) -> Value:
    made = call.frame.thing(Builtin, call.node)
    made.run = lambda frame, node, arguments: fields.read_under(
        frame, node, arguments.at(0), call.first, Spelling.LOOKUP
    )
    return (made,)


@function("hasattr", "Object.hasOwn", "Reflect.has")
def _hasattr(call: Invocation) -> Value:
    if not any(isinstance(atom, Api) for atom in call.first):
        return OPAQUE
    return conditions.remembered(
        call.frame, comparisons.has_field(call.frame, call.node, call.first, call.arguments.at(1))
    )


# JSON


@function(
    *(f"{library}.{verb}" for library in JSON_LIBRARIES for verb in ("loads", "load")),
    "JSON.parse",
    "JSON5.parse",
    "json5.parse",
    "ast.literal_eval",
    "msgspec.json.decode",
)
def _parse(call: Invocation) -> Value:
    return streams.parse_json(call.frame, call.node, call.first)


@function(*(f"{library}.dumps" for library in JSON_LIBRARIES), "JSON.stringify")
def _serialize(call: Invocation) -> Value:
    return serialized(call.frame, call.node, call.first)


def serialized(frame: Frame, node: ir.Node, value: Value) -> Value:
    made = frame.thing(Serialized, node)
    frame.store(made, Key.ELEMENT, value)
    return (made,)


@function(".zodToJsonSchema", "zod-to-json-schema", ".toJSONSchema", ".toJsonSchema")
def _schema(call: Invocation) -> Value:
    return SCHEMA


# Functions and state


@function(".partial")
def _partial(call: Invocation) -> Value:
    return methods.partially(call.frame, call.node, call.first, call.arguments.after(1))


@function("Promise")
def _promise(call: Invocation) -> Value:
    resolve = call.frame.thing(Setter, call.node)
    calls.call(call.frame, call.node, call.first, Arguments(((resolve,), OPAQUE)))
    return call.frame.read(resolve.slot(Key.ELEMENT))
