"""How values pass through the hooks, stores and graphs of application frameworks."""

from __future__ import annotations

import re

from flake8_interactions import schema
from flake8_interactions.flow import (
    calls,
    classes,
    collections,
    declarations,
    functions,
    imports,
    methods,
    shared_state,
)
from flake8_interactions.flow.frame import Frame
from flake8_interactions.flow.heap import Builtin, Closure, Key, Mapping, Setter, Thing, Unknown
from flake8_interactions.flow.registries import function, method
from flake8_interactions.flow.roles import Api
from flake8_interactions.flow.values import NONE, Arguments, Value, strings, union
from flake8_interactions.syntax import ir

# The functions in these options of a Vue component or a Pinia store have the whole as their `this`.
VUE_SECTIONS = frozenset({"methods", "computed", "watch", "actions", "getters"})
REDUX = "redux"
PATCHED_METHOD = re.compile(r"(?i)interactions\w*\}?\.(create|get)\b")


# React


def _initial_state(call: functions.Invocation) -> Value:
    type_argument = call.node.type_argument if isinstance(call.node, ir.Call) else None
    declared = declarations.values_of_type(call.frame, type_argument, type_argument) if type_argument else ()
    return union(call.first or NONE, tuple(atom for atom in declared if isinstance(atom, Api)))


@function(".useState")
def _state(call: functions.Invocation) -> Value:
    setter = call.frame.thing(Setter, call.node)
    call.frame.store(setter, Key.ELEMENT, _initial_state(call))
    return collections.pairs(call.frame, call.node, call.frame.read(setter.slot(Key.ELEMENT)), (setter,))


@function(".useReducer")
def _reducer(call: functions.Invocation) -> Value:
    frame = call.frame
    dispatch, states = frame.thing(Setter, call.node), frame.thing(Mapping, call.node)
    frame.store(states, Key.ELEMENT, call.arguments.at(1))
    given = Arguments((frame.read(states.slot(Key.ELEMENT)), frame.read(dispatch.slot(Key.ELEMENT))))
    frame.store(states, Key.ELEMENT, calls.call(frame, call.node, call.first, given))
    return collections.pairs(frame, call.node, states.stored(Key.ELEMENT), (dispatch,))


@function(".useRef", "vue.ref", "vue.shallowRef", "ref")
def _reference(call: functions.Invocation) -> Value:
    made = call.frame.thing(Mapping, call.node)
    call.frame.store(made, "current" if call.name == "useRef" else "value", _initial_state(call))
    return (made,)


@function(".useMemo", ".hoisted", "rxjs.defer")
def _computed(call: functions.Invocation) -> Value:
    return calls.call(call.frame, call.node, call.first, Arguments())


@function(".createContext")
def _context(call: functions.Invocation) -> Value:
    """It is its own provider, which keeps the props that it is given."""
    provider = call.frame.thing(Setter, call.node)
    call.frame.store(provider, "Provider", (provider,))
    return (provider,)


@function(".useContext")
def _provided(call: functions.Invocation) -> Value:
    props = [call.frame.read(atom.slot(Key.ELEMENT)) for atom in call.first if isinstance(atom, Setter)]
    for atom in call.first:
        call.frame.analysis.trace(atom)
    return collections.options(call.frame, sum(props, ()), "value") or (call.frame.unknown(call.node),)


@function(".useQuery", ".useSuspenseQuery", ".useMutation")
def _query(call: functions.Invocation) -> Value:
    """TanStack Query hands what the function returns to `data` and to `onSuccess`."""
    frame = call.frame
    loaders = collections.options(frame, call.first, "queryFn", "mutationFn")
    data = calls.call(frame, call.node, loaders, Arguments(rest=(frame.unknown(call.node),)))
    calls.call(frame, call.node, collections.options(frame, call.first, "onSuccess"), Arguments((data,)))
    made = frame.thing(Mapping, call.node)
    frame.store(made, "data", data)
    return (made,)


@function(".createAsyncThunk")
def _thunk(call: functions.Invocation) -> Value:
    """Redux Toolkit's `fulfilled` stands for the action itself, whose payload is what the function returns."""
    frame, work = call.frame, call.arguments.at(1)
    thunk, action = frame.thing(Builtin, call.node), frame.thing(Mapping, call.node)
    thunk.run = lambda caller, node, arguments: calls.call(caller, node, work, arguments)
    frame.store(action, "payload", calls.call(frame, call.node, work, Arguments(rest=(frame.unknown(call.node),))))
    frame.store(thunk, "fulfilled", (action,))
    return (thunk,)


@method("addCase")
def _case(call: methods.Invocation) -> Value:
    call.call_back((shared_state.named(call.frame, REDUX),), call.arguments.at(0), position=1)
    return call.receiver


@function("react-redux.useSelector", "react-redux.useSelector.withTypes()")
def _selected(call: functions.Invocation) -> Value:
    """One object stands for all the slices."""
    root = call.frame.thing(Mapping, call.node)
    call.frame.analysis.grow(root.slot(Key.ELEMENT), (shared_state.named(call.frame, REDUX),))
    return calls.call(call.frame, call.node, call.first, Arguments(((root,),)))


@function("zustand", "zustand.create", "zustand.createStore")
def _zustand(call: functions.Invocation) -> Value:
    """The hook, whose element is the state. `create<State>()(...)` comes here twice."""
    frame = call.frame
    if not call.first:
        return imports.library(frame, "zustand.create")
    state = frame.thing(Mapping, call.node)
    hook, set_state = (frame.thing(Builtin, call.node, name) for name in ("hook", "set"))

    def computed(caller: Frame, node: ir.Node, arguments: Arguments) -> Value:
        given = arguments.at(0)
        is_function = any(map(classes.is_callable, given))
        return calls.call(caller, node, given, Arguments(((state,),))) if is_function else given or (state,)

    def update(caller: Frame, node: ir.Node, arguments: Arguments) -> Value:
        collections.copy_fields(caller, computed(caller, node, arguments), state)
        return NONE

    hook.run, set_state.run = computed, update
    for key, value in (Key.ELEMENT, state), ("getState", hook), ("setState", set_state):
        frame.store(hook, key, (value,))
    collections.copy_fields(frame, calls.call(frame, call.node, call.first, Arguments(((set_state,), (hook,)))), state)
    return (hook,)


# Vue


def adopt_section(frame: Frame, component: Thing, section: Value) -> None:
    for record in section:
        for slot in record.slots.values() if isinstance(record, Mapping) else ():
            for atom in slot.value:
                if isinstance(atom, Closure) and atom.owner is record:
                    atom.owner = component
    collections.copy_fields(frame, tuple(atom for atom in section if isinstance(atom, Mapping)), component)


@function(".defineStore")
def _store(call: functions.Invocation) -> Value:
    """Pinia's store is its options, or what its setup function returns."""
    frame, definition = call.frame, call.arguments.at(1)
    setups = tuple(filter(classes.is_callable, definition))
    store = calls.call(frame, call.node, setups, Arguments()) if setups else definition
    for getters in collections.options(frame, definition, "getters"):
        if isinstance(getters, Mapping):
            calls.call(frame, call.node, collections.values_of(frame, getters), Arguments((store,)))
    use_store = frame.thing(Builtin, call.node)
    frame.store(use_store, Key.ELEMENT, store)
    return (use_store,)


@function("vue.provide", "svelte.setContext")
def _provide(call: functions.Invocation) -> Value:
    for key in strings(call.first):
        call.frame.store(shared_state.named(call.frame, "ctx"), key, call.arguments.at(1))
    return call.arguments.at(1)


@function("vue.inject", "svelte.getContext")
def _inject(call: functions.Invocation) -> Value:
    provided = (call.frame.read(shared_state.named(call.frame, "ctx").slot(key)) for key in strings(call.first))
    return sum(provided, ()) or (call.frame.unknown(call.node),)


# Python


@method("add_node")
def _graph_node(call: methods.Invocation) -> Value:
    """Each node of a LangGraph graph is given the state, and returns the fields that it changes."""
    frame = call.frame
    nodes = call.arguments.at(1) or call.arguments.at(0)
    for graph in call.receiver:
        if isinstance(graph, Unknown) and "langgraph" in (graph.name or ""):
            state = frame.thing(Mapping, graph.node or call.node)
            for node in nodes:
                frame.analysis.trace(node)
            collections.copy_fields(frame, calls.call(frame, call.node, nodes, Arguments(((state,),))), state)
    return call.receiver


@function(".wrap_function_wrapper")
def _instrument(call: functions.Invocation) -> Value:
    """wrapt calls the wrapper in place of the SDK's method, with that method as its first argument."""
    frame, keywords = call.frame, (call.arguments.keywords,) if call.arguments.keywords else ()
    names = strings(call.arguments.at(1) + collections.options(frame, keywords, "name"))
    if patched := PATCHED_METHOD.search(" ".join(names) or call.node.text):
        wrapped = imports.library(frame, f"{schema.PYTHON_NAMESPACE}.Client().{imports.RESOURCE}.{patched[1]}")
        wrapper = call.arguments.at(2) + collections.options(frame, keywords, "wrapper")
        calls.call(frame, call.node, wrapper, Arguments((wrapped,), rest=(frame.unknown(call.node),)))
    return NONE
