"""Calls of code that we cannot see: the few builtins that pass values on, and a guess for all the rest."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import NamedTuple

from flake8_interactions import schema
from flake8_interactions.flow import (
    calls,
    classes,
    collections,
    comparisons,
    conditions,
    declarations,
    doubles,
    fields,
    imports,
    methods,
    requests,
    streams,
    urls,
)
from flake8_interactions.flow.facts import Escape, Send, Spelling
from flake8_interactions.flow.frame import Frame
from flake8_interactions.flow.heap import Key, Mapping, Sequence, Serialized, Setter, Thing, Unknown
from flake8_interactions.flow.roles import RAW_ROLES, Api, Evidence, Form, Role
from flake8_interactions.flow.values import NONE, OPAQUE, SCHEMA, Arguments, Literal, Value, strings, text, union
from flake8_interactions.syntax import ir

# Their type argument describes what they hold, not what they return.
GENERIC_HOLDERS = frozenset({"useState", "useRef", "ref", "shallowRef", "Map", "Set", "Array"})
# Functions that return the function that they are given, wrapped.
DECORATORS = re.compile(
    r"useCallback|debounce|throttle|memo(?:ize)?$|cache|wraps|promisify|sync_to_async|async_to_sync|forwardRef|retry\(\)"
)
DISPLAYS = re.compile(r"(?i)print|log|debug|info|warn|error|exception|echo|repr|dir$|type$|bool$|Boolean$|id$")
RUNNERS = ("to_thread", "run_in_executor", "submit", "run_in_threadpool", "run_sync")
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


Function = Callable[[Invocation], Value]
FUNCTIONS: dict[str, Function] = {}


def function(*names: str) -> Callable[[Function], Function]:
    """A name that starts with a dot is the function of that name in any library."""

    def register(handler: Function) -> Function:
        FUNCTIONS.update(dict.fromkeys(names, handler))
        return handler

    return register


def _handler(callee: Unknown) -> Function | None:
    name = callee.name
    return FUNCTIONS.get(name) or FUNCTIONS.get("." + name.rpartition(".")[2]) if name else None


def claims(frame: Frame, callee: Unknown, arguments: Arguments) -> bool:
    """Whether a call that looks like a dict's or a list's method is something else, as `requests.get(url)` is."""
    if _handler(callee) or requests.resource_of(callee) or (callee.parent and declarations.sdk_class(callee.parent)):
        return True
    return (
        callee.label == "get"
        and (callee.name or "").partition(".")[0] != "os"
        and requests.is_addressed(callee, arguments)
    )


def call_unknown(frame: Frame, node: ir.Node, callee: Unknown | None, arguments: Arguments) -> Value:
    name = str(callee.label or callee.name or "") if callee else ""
    if callee:
        if (resource := requests.resource_of(callee)) and (
            result := requests.call_sdk(frame, node, callee, resource, arguments)
        ):
            return result
        if frame.module.is_test and (mock := doubles.call_in_test(frame, node, callee, arguments)):
            return mock
        if handler := _handler(callee):
            return handler(Invocation(frame, node, name.rpartition(".")[2], arguments))
        if made := _sdk_object(frame, node, callee, arguments):
            return made
    atoms = arguments.atoms()
    if callee and callee.lead and not callee.lead.followed:
        for atom in atoms:
            if atom.matters or (callee.lead.loads and isinstance(atom, Thing) and atom.sent):
                frame.analysis.follow(callee.lead, is_sure=isinstance(atom, Api) and not atom.is_faint)
            elif isinstance(atom, Thing):
                atom.leads[callee.lead] = None
                if callee.lead.loads:
                    atom.builders[callee.lead] = None
    response = requests.call_http(frame, node, name, callee, arguments)
    if response and callee and callee.label == "open" and callee.parent:  # An XMLHttpRequest keeps its reply.
        frame.store(callee.parent, "responseText", response)
    passed_on = response or _raw_among(arguments)
    result = _call_backs(frame, node, callee, arguments, passed_on)
    is_seen = callee is not None and callee.lead is not None and callee.lead.spent
    if not response and not is_seen and not DISPLAYS.search(name):
        for atom in atoms:
            if isinstance(atom, Api):
                frame.record(Escape(frame.place(node), atom))
            elif isinstance(atom, Thing) and node not in atom.escapes:
                atom.escapes += (node,)
    if passed_on or any(atom.matters or classes.is_callable(atom) for atom in result):
        return union(passed_on, result)
    return union(result, (_result(frame, node, callee, arguments),))


def _result(frame: Frame, node: ir.Node, callee: Unknown | None, arguments: Arguments) -> Unknown:
    made = frame.thing(Unknown, node, callee)
    made.arguments = arguments
    if callee:
        made.lead, made.parent, made.depth = callee.lead, callee, callee.depth + 1
        made.field_depth = 0 if callee.lead and callee.lead.loads else callee.field_depth
        made.name = callee.name and callee.name[:200] + "()"
        if callee.depth > imports.MAX_DEPTH:
            return frame.unknown(node)
        # A class keeps its keyword arguments: SimpleNamespace(outputs=...), HttpOptions(headers=...).
        if arguments.keywords and str(callee.label or callee.name)[:1].isupper():
            collections.copy_fields(frame, (arguments.keywords,), made)
            made.slot(imports.RESOURCE).is_double = arguments.keywords.slot(imports.RESOURCE).is_double
        if callee.label in declarations.CLIENT_CLASSES and (callee.name or "").startswith(imports.SDK_PREFIXES):
            _note_client(frame, node, arguments)
    return made


def _note_client(frame: Frame, node: ir.Node, arguments: Arguments) -> None:
    """The revision header means nothing to the SDK's other resources, so on its client it is always ours."""
    settings = tuple(atom for atom in arguments.atoms() if isinstance(atom, Mapping))
    if settings:
        frame.analysis.send(settings)
        frame.record(Send(frame.place(node), requests.source_at(frame, node, Evidence.CLIENT), (), settings))


def _sdk_object(frame: Frame, node: ir.Node, callee: Unknown, arguments: Arguments) -> Value:
    """`Interaction.model_validate(body)`, or a part of a request such as `UserInputStep(content=...)`."""
    if isinstance(callee.parent, Unknown) and callee.label in ("model_validate", "model_construct", "construct"):
        declared = declarations.sdk_value(frame, callee.parent, node)
        return (declared,) if declared else ()
    name = declarations.sdk_class(callee)
    if name is None:
        return ()
    made = frame.thing(Mapping, node, callee)
    collections.copy_fields(frame, tuple(arguments.atoms()), made)
    for table in schema.STEP_CLASSES, schema.CONTENT_CLASSES:
        if (kind := table.get(name.removesuffix("Param"))) and not made.stored("type"):
            frame.store(made, "type", (Literal(node, kind),))
    return (made,)


def _raw_among(arguments: Arguments) -> Value:
    """A decoder or a line reader hands on the response that it is given, also as an option."""
    atoms = arguments.atoms()
    atoms += [
        inner
        for atom in atoms
        if isinstance(atom, Mapping) and atom.matters
        for slot in atom.slots.values()
        for inner in slot.value
    ]
    return tuple(dict.fromkeys(atom for atom in atoms if isinstance(atom, Api) and atom.role in RAW_ROLES))


def _call_backs(frame: Frame, node: ir.Node, callee: Unknown | None, arguments: Arguments, raw: Value) -> Value:
    """`to_thread(f, a)`, `submit(f, a)`, `retry(f)`: a function that is given one is taken to call it."""
    for position, value in enumerate(arguments.positional):
        functions = tuple(filter(classes.is_callable, value))
        if functions and callee and DECORATORS.search(callee.name or ""):
            return functions
        if functions:
            given = Arguments((raw,)) if raw else arguments.after(position + 1)
            return calls.call(
                frame, node, functions, given._replace(rest=given.rest or (frame.unknown(node, fields.VOID),))
            )
        if (
            callee
            and callee.label in RUNNERS
            and any(isinstance(a, Unknown) and (a.lead or _handler(a)) for a in value)
        ):
            return calls.call(frame, node, value, arguments.after(position + 1))
    owner = callee.parent if callee else None  # createParser({onEvent}).feed(chunk)
    made_with = owner.arguments.atoms() if raw and isinstance(owner, Unknown) and owner.arguments else []
    for options in arguments.atoms() + made_with if raw else ():  # fetchEventSource(url, {onmessage})
        for slot in [*options.slots.values()] if isinstance(options, Mapping) else ():
            if functions := tuple(filter(classes.is_callable, slot.value)):
                calls.call(frame, node, functions, Arguments((raw,)))
    return ()


# Values that pass through


@function(
    *("asyncio.run", "asyncio.wait_for", "asyncio.shield", "Promise.resolve", "Object.freeze", "iter", "aiter"),
    *(".create_task", ".ensure_future", ".run_until_complete", ".closing", ".aclosing", ".enter_context"),
    *(".enter_async_context", ".tqdm", ".reactive", "$state", ".toRaw", "Buffer.from", "bytes", ".MappingProxyType"),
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


@function("input", "prompt", ".chat_input", ".text_input", ".text_area")
def _typed_text(call: Invocation) -> Value:
    return text()


@function(".useMemo", ".hoisted")
def _computed(call: Invocation) -> Value:
    return calls.call(call.frame, call.node, call.first, Arguments())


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
)
def _copy(call: Invocation) -> Value:
    if not call.first:
        return (call.frame.thing(Sequence, call.node),)
    if mapper := tuple(filter(classes.is_callable, call.arguments.at(1))):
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


@function("Object.assign")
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


@function(".useQuery", ".useSuspenseQuery", ".useMutation")
def _query(call: Invocation) -> Value:
    """TanStack Query hands what the function returns to `data` and to `onSuccess`."""
    frame = call.frame
    options = [atom for atom in call.first if isinstance(atom, Mapping)]
    functions = tuple(atom for record in options for key in ("queryFn", "mutationFn") for atom in record.stored(key))
    data = calls.call(frame, call.node, functions, Arguments(rest=(frame.unknown(call.node),)))
    calls.call(
        frame, call.node, tuple(atom for record in options for atom in record.stored("onSuccess")), Arguments((data,))
    )
    made = frame.thing(Mapping, call.node)
    frame.store(made, "data", data)
    return (made,)


@function(".gather")
def _gather(call: Invocation) -> Value:
    if call.arguments.rest:
        return call.frame.sequence(call.node, sum(call.arguments.positional, call.arguments.rest))
    return collections.pairs(call.frame, call.node, *call.arguments.positional)


@function("Promise.all", ".as_completed", "ReadableStream.from")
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


@function("getattr", "Reflect.get", "lodash.get", "_.get")
def _getattr(call: Invocation) -> Value:
    default = call.arguments.at(2)
    spelling = Spelling.DEFAULTED if default or call.name == "get" else Spelling.LOOKUP
    paths = [atom for atom in call.arguments.at(1) if isinstance(atom, Literal) and re.search(r"[.[]", str(atom.value))]
    if paths:  # _.get(reply, "outputs[0].text")
        first = re.split(r"[.[]", str(paths[0].value))[0]
        fields.read(call.frame, call.node, call.first, first, paths[0].node, spelling)
    if paths or not strings(call.arguments.at(1)):
        return union((call.frame.unknown(call.node),), default)
    return union(fields.read_under(call.frame, call.node, call.first, call.arguments.at(1), spelling), default)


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


def _initial_state(call: Invocation) -> Value:
    type_argument = call.node.type_argument if isinstance(call.node, ir.Call) else None
    declared = declarations.values_of_type(call.frame, type_argument, type_argument) if type_argument else ()
    return union(call.first or NONE, tuple(atom for atom in declared if isinstance(atom, Api)))


@function(".useState")
def _state(call: Invocation) -> Value:
    setter = call.frame.thing(Setter, call.node)
    call.frame.store(setter, Key.ELEMENT, _initial_state(call))
    return collections.pairs(call.frame, call.node, call.frame.read(setter.slot(Key.ELEMENT)), (setter,))


@function(".useRef", "vue.ref", "vue.shallowRef", "ref")
def _reference(call: Invocation) -> Value:
    made = call.frame.thing(Mapping, call.node)
    call.frame.store(made, "current" if call.name == "useRef" else "value", _initial_state(call))
    return (made,)
