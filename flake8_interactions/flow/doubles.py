"""Test doubles that stand in for an Interactions call: unittest.mock, monkeypatch, jest, vitest and home-made fakes."""

import re

from flake8_interactions import schema
from flake8_interactions.flow import calls, classes, collections, fields, http, imports, requests, urls
from flake8_interactions.flow.facts import Double, Spelling
from flake8_interactions.flow.frame import Frame
from flake8_interactions.flow.heap import Closure, Instance, Key, Mapping, Partial, Sequence, Thing, Unknown
from flake8_interactions.flow.values import Arguments, Atom, Mark, Value, strings, union
from flake8_interactions.syntax import ir
from flake8_interactions.syntax.queries import climb

RETURN_VALUE, SIDE_EFFECT = MOCK_FIELDS = ("return_value", "side_effect")
# The methods of a jest, vitest or sinon mock, by the field of unittest.mock that does the same.
MOCK_SETTERS = {
    **{f"mock{verb}Value{once}": RETURN_VALUE for verb in ("Resolved", "Return") for once in ("", "Once")},
    **dict.fromkeys(("resolves", "returns"), RETURN_VALUE),
    **dict.fromkeys(("mockImplementation", "mockImplementationOnce", "callsFake"), SIDE_EFFECT),
}
PATCHERS = frozenset({"patch", "object", "setattr", "spyOn", "stub", "method"})
RESPONSE_MAKERS = frozenset({"Response", "json", "reply", "respond"})
REPLY_SETUP = re.compile(r"json\.return_value|\bjson\s*[:(=]|new Response\(")
PATCHED_METHOD = re.compile(r"(?:\.interactions|InteractionsResource)\.(create|get|cancel)$")


def note_store(frame: Frame, node: ir.Node, owner: Thing, name: str, value: Value) -> None:
    """`client.interactions = fake`, `{interactions: {create}}`, or `client.interactions.create = mock`."""
    if name == imports.RESOURCE:
        fakes = tuple(atom for atom in value if not (isinstance(atom, Unknown) and requests.is_resource(atom)))
        if fakes:  # The code under test is still checked as calling the real thing.
            owner.slot(name).is_double = True
            frame.store(imports.placeholder(frame, owner, name), Key.CONFIRMED, fakes)
        for method in sorted(schema.METHODS) if fakes else ():
            _stand_in(frame, node, fields.read(frame, node, fakes, method, node, Spelling.ATTRIBUTE))
    elif name in schema.METHODS and isinstance(owner, Unknown) and requests.is_resource(owner):
        _stand_in(frame, node, value)
    elif name in MOCK_FIELDS:
        note_mock_field(frame, node, owner)
    elif name in ("outputs", "event_type"):
        _note_body(frame, node, owner, is_event=name == "event_type")
    elif PATCHED_METHOD.search("." + name.removesuffix("." + RETURN_VALUE)) and name.endswith(RETURN_VALUE):
        frame.record(
            Double(frame.place(node), value, ())
        )  # configure_mock(**{"interactions.create.return_value": ...})


def _note_body(frame: Frame, node: ir.Node, body: Thing, is_event: bool) -> None:
    """The JSON that a stand-in for the endpoint answers with: set up with its URL, or returned by a fake `json()`."""
    statement = next(
        (child for parent, child in climb(node) if isinstance(parent, ir.Block if is_event else ir.Items)), node
    )
    if not isinstance(body, Mapping) or not isinstance(node, ir.Entry):
        return
    leaves = [part for part in statement.walk() if isinstance(part, (ir.Constant, ir.Name))]
    if Mark.PATH in urls.marks_in(tuple(atom for part in leaves for atom in frame.evaluate(part))):
        frame.record(Double(frame.place(node), (body,), (body,) if is_event else ()))
    elif _has_reply_shape(frame, body):
        frame.analysis.matter(body, is_faint=True)  # A helper may make the response.
        if REPLY_SETUP.search(statement.text):
            frame.record(Double(frame.place(node), (body,), (), needs_rest=True))


def _note_response(frame: Frame, node: ir.Node, arguments: Arguments) -> None:
    """`new Response(JSON.stringify(body))`, `Response(200, json=body)` and the like, wherever the body was written."""
    bodies = http.request_bodies(frame, tuple(arguments.atoms()))
    for body in bodies:
        frame.analysis.trace(body)
    replies = tuple(body for body in bodies if _has_reply_shape(frame, body))
    if replies:
        frame.record(Double(frame.place(node), replies, (), needs_rest=True))


def _has_reply_shape(frame: Frame, body: Thing) -> bool:
    """Other services have `outputs` too, but not with these types of item. Lyria on Vertex still answers so."""
    if all(word in frame.module.lowercase_code for word in (schema.LEGACY_VERTEX_MODEL_PREFIX, "vertex")):
        return False
    items = collections.stored_elements(frame, frame.read(body.slot("outputs")))
    if not items:
        return bool(body.stored("outputs") and (body.stored("id") or body.stored("status")))
    types = strings(tuple(name for item in items if isinstance(item, Thing) for name in frame.read(item.slot("type"))))
    return not (schema.CONTENT_TYPES | schema.STEP_TYPES).isdisjoint(types)


def note_mock_field(frame: Frame, node: ir.Node, owner: Thing) -> None:
    """`client.interactions.create.return_value`"""
    if requests.resource_of(owner):
        _stand_in(frame, node, (owner,))


def call_in_test(frame: Frame, node: ir.Node, callee: Unknown, arguments: Arguments) -> Value:
    """The result of a call that makes or sets up a mock, if it is one."""
    name, mock = str(callee.label), callee.parent
    if name in MOCK_SETTERS and mock:
        frame.store(mock, MOCK_SETTERS[name], arguments.at(0))
        note_mock_field(frame, node, mock)
        return (mock,)
    if name == "fn":
        made = frame.unknown(node)
        frame.store(made, SIDE_EFFECT, arguments.at(0))
        return (made,)
    if name in RESPONSE_MAKERS or callee.name in RESPONSE_MAKERS:
        _note_response(frame, node, arguments)
    if name == "mocked":
        return arguments.at(0)
    return _patch(frame, node, arguments) if name in PATCHERS else ()


def _patch(frame: Frame, node: ir.Node, arguments: Arguments) -> Value:
    """`patch("app.client.interactions.create", ...)`, or `spyOn(client.interactions, "create")`."""
    is_by_path = any(PATCHED_METHOD.search(target) for target in strings(arguments.at(0)))
    names = strings(arguments.at(1))
    if names == [imports.RESOURCE]:
        for owner in arguments.at(0):
            if isinstance(owner, Thing):
                note_store(frame, node, owner, imports.RESOURCE, arguments.at(2))
    resources = [atom for atom in arguments.at(0) if isinstance(atom, Unknown) and requests.is_resource(atom)]
    if not is_by_path and not (resources and schema.METHODS.intersection(names)):
        return ()
    mock = frame.unknown(node)
    collections.copy_fields(frame, (arguments.keywords,) if arguments.keywords else (), mock)
    _stand_in(frame, node, (mock, *arguments.at(1 if is_by_path else 2), *frame.read(mock.slot("new"))))
    return (mock,)


def patched_arguments(frame: Frame, definition: ir.Definition) -> list[Value]:
    """What the `@patch` decorators of a test pass to it, from the bottom one up."""
    decorators = [node for node in reversed(definition.decorators) if isinstance(node, ir.Call)]
    decorators = [node for node in decorators if "patch" in node.callee.raw.text()]
    mocks = [(node, frame.evaluate(node)) for node in decorators]
    return [mock for node, mock in mocks if len(node.arguments) == (2 if node.name == "object" else 1)]


def fixture(frame: Frame, parameter: ir.Parameter, depth: int = 3) -> Value:
    """What pytest passes for a parameter that is named after a fixture. A test and its other fixtures get the same."""
    for made in _named_in_scope(frame, parameter.target.name) if isinstance(parameter.target, ir.Name) else ():
        if isinstance(made, Closure) and "fixture" in made.function.preamble and made is not frame.context.closure:
            frame.analysis.want(made)
            parameters = made.function.lowered().parameters
            scope = Frame(frame.analysis, frame.activation, made.context)
            inner = [(depth and fixture(scope, other, depth - 1)) or (scope.unknown(other),) for other in parameters]
            result = calls.call(scope, made.function, (made,), Arguments(tuple(inner)))
            return collections.stored_elements(frame, result) if b"yield" in made.words else result
    return ()


def _named_in_scope(frame: Frame, name: str) -> Value:
    """The function of this name in the file itself, or else in the nearest conftest.py that has one."""
    analysis, module = frame.analysis, frame.module
    if (variable := module.scope.variables.get(name)) and variable.bindings:
        return frame.read(module.slot(variable))
    for path in analysis.project.ambient(module.path) if module.python else ():
        if f"def {name}(".encode() in analysis.text_of(path):
            analysis.follow(analysis.module(path, python=True).loading)
            return imports.module_member(frame, analysis.module(path, python=True), name)
    return ()


def _stand_in(frame: Frame, node: ir.Node, methods: Value) -> None:
    results = _results(frame, node, methods, depth=2)
    events: Value = ()
    for result in results:
        _find(frame, result)
        iterators = _iterators(frame, node, result) if isinstance(result, Unknown) else ()
        if isinstance(result, (Sequence, Instance)) or iterators:
            events = union(events, collections.elements(frame, iterators or (result,), node))
    for event in events:
        _find(frame, event)
        for name in frame.read(event.slot("event_type")) if isinstance(event, Thing) else ():
            _find(frame, name)
    frame.record(Double(frame.place(node), results, events))


def _find(frame: Frame, part: Atom) -> None:
    """Find what a part of a double is, and the tests that set it up."""
    frame.analysis.trace(part)
    if isinstance(part, Thing):
        frame.analysis.want(part)


def _iterators(frame: Frame, node: ir.Node, mock: Unknown) -> Value:
    """`stream.__iter__.return_value = [...]`"""
    found: Value = ()
    for name in "__iter__", "__aiter__", "__enter__", "__aenter__":
        if slot := mock.slots.get(name):
            found = union(found, _results(frame, node, (*frame.read(slot), *filter(None, [slot.placeholder])), depth=1))
    return found


def _results(frame: Frame, node: ir.Node, methods: Value, depth: int) -> Value:
    found: Value = ()
    for method in methods:
        _find(frame, method.callee if isinstance(method, Partial) else method)
        if isinstance(method, Unknown):
            returned = method.slot(RETURN_VALUE)
            found = union(found, (*frame.read(returned), imports.placeholder(frame, method, RETURN_VALUE)))
            effects = frame.read(method.slot(SIDE_EFFECT))
            found = union(found, collections.stored_elements(frame, effects))
            found = union(found, _results(frame, node, effects, depth - 1) if depth else ())
        elif classes.is_callable(method):
            found = union(found, calls.call(frame, node, (method,), Arguments()))
    return found
