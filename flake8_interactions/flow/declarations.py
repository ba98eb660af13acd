"""What a type annotation or a cast says about a value."""

from __future__ import annotations

import re

from flake8_interactions import schema
from flake8_interactions.flow import calls, collections, fields, imports, requests, runs, variables
from flake8_interactions.flow.facts import Spelling
from flake8_interactions.flow.frame import Frame
from flake8_interactions.flow.heap import Alias, ClassValue, Closure, Instance, Key, Mapping, Sequence, Thing, Unknown
from flake8_interactions.flow.roles import ANY_TYPE, BODY_ROLES, ELEMENTS, Api, Evidence, Form, Role
from flake8_interactions.flow.values import NONE, Arguments, Atom, Value, text, union
from flake8_interactions.syntax import ir

MAX_DEPTH = 6
UNION_CLASSES = {
    "Interaction": Role.INTERACTION,
    "Usage": Role.USAGE,
    "Step": Role.STEP,
    "Content": Role.CONTENT,
    "Annotation": Role.ANNOTATION,
    "GoogleSearchResult": Role.RESULT,
    "InteractionSSEEvent": Role.EVENT,
    "InteractionEvent": Role.EVENT,
    "StepDeltaData": Role.DELTA,
    "Delta": Role.DELTA,
}
CLASS_TABLES = {
    Role.EVENT: schema.EVENT_CLASSES,
    Role.STEP: schema.STEP_CLASSES,
    Role.CONTENT: schema.CONTENT_CLASSES,
    Role.OUTPUT: schema.LEGACY_OUTPUT_CLASSES,
    Role.DELTA: schema.DELTA_CLASSES,
    Role.ANNOTATION: schema.ANNOTATION_CLASSES,
}
LISTS_OF = {element: role for role, element in ELEMENTS.items()}
REQUEST_CLASS = re.compile(r"Create(?:Model|Agent)Interaction(?:Param|$)|InteractionCreateParams")
CLIENT_CLASSES = ("Client", "AsyncClient", "GoogleGenAI")
COLLECTIONS = re.compile(r"(?i:list|set|deque|tuple)$|Array$|Sequence$|Collection$|Itera(?:ble|tor)|Generator$|Stream$")
TABLES = re.compile(r"(?i:dict)$|Mapping$|^Record$|^Map$")
WRAPPERS = frozenset(
    """
    Optional Union Annotated Final ClassVar Required NotRequired Awaitable Coroutine Future Task
    Promise PromiseLike Awaited Partial Readonly NonNullable Omit Pick Extract Exclude ReturnType
    """.split()  # noqa: SIM905
)


def sdk_class(atom: Atom) -> str | None:
    """The last word of the SDK's Interactions type that this is, if it is one."""
    if not isinstance(atom, Unknown) or not atom.name or not atom.matters or "(" in atom.name:
        return None
    return atom.name.rpartition(".")[2] if atom.name.startswith(imports.SDK_PREFIXES) else None


def sdk_value(frame: Frame, atom: Atom, site: ir.Node) -> Api | None:
    """A value of this class."""
    name = sdk_class(atom)
    if name is None:
        return None
    role, types = UNION_CLASSES.get(name), ANY_TYPE
    for candidate, table in CLASS_TABLES.items():
        if name in table:
            role, types = candidate, frozenset({table[name]})
    return requests.source_at(frame, site, Evidence.TYPE).value(role, types=types) if role else None


def annotated(frame: Frame, value: Value, annotation: ir.Node | None) -> Value:
    """What flow has shown outranks a type, so an annotation speaks only for what is unknown."""
    if annotation is None:
        return value
    if any(isinstance(atom, Mapping) for atom in value) and _is_request_type(frame, annotation):
        requests.declare_request(frame, annotation, value)
    if value and all(isinstance(atom, Api) and atom.role in BODY_ROLES and atom.form is Form.REST for atom in value):
        _learn_own_type(frame, value, annotation)
    unknowns = tuple(atom for atom in value if isinstance(atom, Unknown) and not requests.is_resource(atom))
    if not unknowns:
        return value
    declared = values_of_type(frame, annotation, annotation)
    if len(declared) == 1 and isinstance(declared[0], Instance):
        for unknown in unknowns:
            _give_class(unknown, declared[0].of_class)
    if not any(_holds_api(atom) for atom in declared) and declared != text():
        return union(value, declared)
    for atom in declared:
        if isinstance(atom, Api):
            atom.source.stands_for = unknowns
        elif isinstance(atom, Thing):
            atom.sources = unknowns
    known = tuple(atom for atom in value if atom not in unknowns)
    if declared == text():  # The string may still turn out to be a constant or a URL.
        return union(value, declared)
    return known if any(isinstance(atom, Api) for atom in known) else union(known, declared)


def _give_class(unknown: Unknown, made: ClassValue) -> None:
    unknown.model = made
    for slot in unknown.slots.values():
        if slot.placeholder:
            slot.placeholder.model = made


def _learn_own_type(frame: Frame, bodies: Value, annotation: ir.Node) -> None:
    """A type that the program gives to a body and that spells out its legacy fields is the API's, wherever it is."""
    while isinstance(annotation, ir.Index) and annotation.receiver.raw.text() in WRAPPERS:
        annotation = annotation.key
    for alias in frame.evaluate(annotation) if isinstance(annotation, ir.Name) and not frame.module.python else ():
        if isinstance(alias, Unknown) and alias.lead and alias.lead.loads:
            frame.analysis.follow(alias.lead)
        elif isinstance(alias, Alias) and isinstance(alias.meaning, ir.Record):
            is_legacy = alias.meaning.entry("outputs") and not alias.meaning.entry("steps")
            is_first = not alias.stored(Key.INSTANCES)
            if is_first and (is_legacy or alias.meaning.entry("event_type")):
                frame.store(alias, Key.INSTANCES, bodies)


def _holds_api(atom: Atom) -> bool:
    return isinstance(atom, Api) or (isinstance(atom, (Mapping, Sequence)) and atom.matters)


def _is_request_type(frame: Frame, annotation: ir.Node) -> bool:
    is_plain = frame.module.is_seed and isinstance(annotation, (ir.Name, ir.Attribute))
    return is_plain and any(REQUEST_CLASS.match(sdk_class(atom) or "") for atom in frame.evaluate(annotation))


def props_of(function: ir.Function) -> ir.Node | None:
    """The `Props` of `const Panel: FC<Props> = (props) => ...`."""
    declared = function.parent.annotation if isinstance(function.parent, ir.Assign) else None
    is_component = isinstance(declared, ir.Index) and declared.receiver.raw.text().endswith(("FC", "Component"))
    return declared.key if is_component and isinstance(declared, ir.Index) else None


def looks_like_alias(node: ir.Assign) -> bool:
    """Python's `Reply = Optional[Interaction]`."""
    is_union = isinstance(node.value, ir.Binary) and node.value.operator is ir.Operator.UNION
    return (
        (is_union or isinstance(node.value, ir.Index))
        and isinstance(node.target, ir.Name)
        and not node.target.name.islower()
    )


def names_sdk_type(frame: Frame, meaning: ir.Node) -> bool:
    for node in meaning.walk(lambda _: False):
        if isinstance(node, ir.TypeOf):
            frame.evaluate(node)
        if isinstance(node, ir.Name) and node.variable.bindings and any(a.matters for a in frame.evaluate(node)):
            return True
        if (
            frame.module.is_seed
            and isinstance(node, (ir.Constant, ir.Attribute))
            and imports.RESOURCE in node.raw.text().lower()
        ):
            return True
    return False


def values_of_type(frame: Frame, node: ir.Node, site: ir.Node, depth: int = 0) -> Value:
    """The values that a type describes, as far as they can lead to the API."""
    if depth > MAX_DEPTH:
        return ()
    if isinstance(node, (ir.Name, ir.Attribute)):
        return _instances(frame, frame.evaluate(node), site, depth)
    if isinstance(node, ir.Constant):
        return _forward_reference(frame, node, site, depth) if frame.module.python else ()
    if isinstance(node, ir.Index):
        return _generic(frame, node, site, depth)
    if isinstance(node, ir.TypeOf):
        return frame.evaluate(node.value)
    found: Value = ()
    if isinstance(node, ir.Record):
        made = frame.thing(Mapping, node, site)
        for entry in node.entries:
            if isinstance(entry, ir.Entry) and entry.name and entry.value:
                value = values_of_type(frame, entry.value, entry.value, depth + 1)
                frame.store(made, entry.name, tuple(filter(_holds_api, value)))
        return (made,) if made.matters else ()
    for child in node.children if isinstance(node, (ir.Binary, ir.Items)) else ():
        found = union(found, values_of_type(frame, child, site, depth) if child else ())
    return found


def _instances(frame: Frame, classes: Value, site: ir.Node, depth: int) -> Value:
    found: Value = ()
    for atom in classes:
        if declared := sdk_value(frame, atom, site):
            found = union(found, (declared,))
        elif isinstance(atom, Alias):
            scope = Frame(frame.analysis, frame.activation, atom.context)
            bodies, is_of_use = frame.read(atom.slot(Key.INSTANCES)), atom.matters or atom.stored(Key.BASES)
            found = union(found, bodies or (values_of_type(scope, atom.meaning, site, depth + 1) if is_of_use else ()))
        elif isinstance(atom, ClassValue):
            runs.prepare_instance(frame.analysis, atom)
            found = union(found, (atom.instance,))
        elif isinstance(atom, Unknown):
            if atom.name in ("str", "string"):
                found = union(found, text())
            elif atom.lead or ((atom.name or "").startswith(imports.SDK_PREFIXES) and atom.label in CLIENT_CLASSES):
                found = union(found, (imports.placeholder(frame, atom, "()"),))
    return found


def _forward_reference(frame: Frame, node: ir.Constant, site: ir.Node, depth: int) -> Value:
    """`"Interaction | None"` or `"list[interactions.Step]"`."""
    found: Value = ()
    names = re.findall(r"[A-Za-z_][\w.]*", node.value) if isinstance(node.value, str) else []
    for name in names:
        first, *rest = name.split(".")
        value = frame.current(variables.read_variable(frame, frame.module.scope.lookup(first)))
        for word in rest:
            value = fields.read(frame, node, value, word, node, Spelling.ATTRIBUTE)
        found = union(found, _instances(frame, value, site, depth))
    containers = [name for name in names if COLLECTIONS.search(name) or TABLES.search(name)]
    if any(TABLES.search(name) or name.lower() == "tuple" or name == "Callable" for name in containers):
        return ()
    return _list_of(frame, node, found) if containers else found


def _generic(frame: Frame, node: ir.Index, site: ir.Node, depth: int) -> Value:
    name = node.receiver.name if isinstance(node.receiver, (ir.Name, ir.Attribute)) else ""
    parameters = node.key.items if isinstance(node.key, ir.Items) else [node.key]
    is_lookup = isinstance(node.key, ir.Constant) or (isinstance(node.key, ir.Name) and node.key.name == "number")
    if not parameters:
        return ()
    if name in WRAPPERS:
        chosen = node.key if name == "Union" else parameters[-1 if name == "Coroutine" else 0]
        inner = values_of_type(frame, chosen, site, depth)
        return _returned(frame, node, inner) if name == "ReturnType" else inner
    if name.lower() == "tuple" and len(parameters) > 1 and type(parameters[1]) is not ir.Node:
        parts = [tuple(filter(_holds_api, values_of_type(frame, part, part, depth + 1))) for part in parameters]
        return collections.pairs(frame, node, *parts) if any(parts) else ()
    if COLLECTIONS.search(name):
        return _list_of(frame, node, values_of_type(frame, parameters[0], site, depth + 1))
    if TABLES.search(name):
        entries = tuple(filter(_holds_api, values_of_type(frame, parameters[-1], site, depth + 1)))
        table = frame.thing(Mapping, node, site)
        fields.write_under(frame, table, (), entries, node, None)
        return (table,) if entries else ()
    if frame.module.python or not is_lookup:
        return ()
    owners = tuple(
        filter(_holds_api, values_of_type(frame, node.receiver, site, depth))
    )  # Interaction["steps"][number]
    if not isinstance(node.key, ir.Constant):
        return collections.elements(frame, owners, node, from_start=False)
    return fields.read_under(frame, node, owners, frame.evaluate(node.key), Spelling.SUBSCRIPT) if owners else ()


def _returned(frame: Frame, node: ir.Node, functions: Value) -> Value:
    """`ReturnType<typeof ai.interactions.create>`, or of the user's own function."""
    if any(requests.resource_of(function) for function in functions):
        source = requests.source_at(frame, node, Evidence.TYPE)
        return source.value(Role.INTERACTION), source.value(Role.STREAM)
    closures = tuple(function for function in functions if isinstance(function, Closure))
    return calls.call(frame, node, closures, Arguments(rest=NONE)) if closures else ()


def _list_of(frame: Frame, node: ir.Node, value: Value) -> Value:
    found: Value = ()
    for atom in filter(_holds_api, value):
        if isinstance(atom, Api) and atom.role in LISTS_OF and not atom.is_narrowed:
            found = union(found, (atom.source.value(LISTS_OF[atom.role]),))
        else:
            found = union(found, frame.sequence(node, (atom,)))
    return found
