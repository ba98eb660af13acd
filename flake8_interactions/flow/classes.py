"""The project's own classes: defining them, making instances, and finding members."""

from __future__ import annotations

from flake8_interactions.flow import calls, collections, comparisons, declarations, expressions, imports, requests, runs
from flake8_interactions.flow.frame import Frame
from flake8_interactions.flow.heap import (
    CONSTRUCTORS,
    Builtin,
    ClassValue,
    Closure,
    Instance,
    Key,
    Partial,
    Setter,
    Thing,
    Unknown,
)
from flake8_interactions.flow.registries import evaluates
from flake8_interactions.flow.values import NONE, Arguments, Atom, Literal, Value, union
from flake8_interactions.syntax import ir

ITERATORS = ("__iter__", "__aiter__")
STEPPERS = ("__next__", "__anext__")


@evaluates(ir.Class)
def define(frame: Frame, node: ir.Class) -> Value:
    made = frame.context.things.get(node)
    if not isinstance(made, ClassValue):
        made = frame.context.things[node] = ClassValue(node, frame.context)
    for base in node.bases:
        frame.store(made, Key.BASES, frame.evaluate(base.receiver if isinstance(base, ir.Index) else base))
    for member in node.members:
        if member.value:
            expressions.store_entry(frame, made, member)
        if member.annotation and member.name and declarations.names_sdk_type(frame, member.annotation):
            frame.analysis.wake(member.name, frame.module, exported="Interaction" in member.annotation.raw.text())
    for ancestor in lineage(made):
        frame.analysis.grow(ancestor.slot(Key.INSTANCES), (made.instance,))
        frame.analysis.relate(frame.module, ancestor.context.module)
        if ancestor.wanted and ancestor is not made:
            lineage(made, frame)
        if ancestor.matters:
            frame.analysis.matter(made)
    return (made,)


def lineage(made: ClassValue, frame: Frame | None = None) -> list[ClassValue]:
    """The class and its bases. With a frame, the modules of bases that have not been read are asked for."""
    found = [made]
    for current in found:
        for base in frame.read(current.slot(Key.BASES)) if frame else current.stored(Key.BASES):
            if isinstance(base, ClassValue) and base not in found:
                found.append(base)
            elif frame and isinstance(base, Unknown) and base.lead:
                frame.analysis.follow(base.lead)
    return found


def receivers(frame: Frame, method: Closure) -> Value:
    """What `self` may be in a method that nothing is known to call."""
    if isinstance(method.owner, ClassValue):
        return frame.read(method.owner.slot(Key.INSTANCES)) or (method.owner.instance,)
    return (method.owner,) if method.owner else ()


def member(frame: Frame, node: ir.Node, owner: Instance | ClassValue, name: str, own: Value) -> Value:
    made = owner.of_class if isinstance(owner, Instance) else owner
    value = union(own, frame.read(made.slot(name)))
    if not value or value == NONE:
        for ancestor in lineage(made, frame)[1:]:
            if value := frame.read(ancestor.slot(name)) or value:
                break
    if not any(atom.matters for atom in value) and (declared := _declared(frame, made, name, value)):
        return declared
    if isinstance(owner, Instance):
        return bound(frame, node, value, owner)
    return tuple(_bind(frame, atom, made.instance) if _takes_class(atom) else atom for atom in value)


def method_of(frame: Frame, callee: ir.Attribute, made: ClassValue) -> Value:
    """The method that is called, if an instance of this class has it."""
    methods = next(filter(None, (owner.stored(callee.name) for owner in lineage(made))), ())
    if methods:
        runs.prepare_instance(frame.analysis, made)
    return bound(frame, callee, tuple(atom for atom in methods if isinstance(atom, Closure)), made.instance)


def _declared(frame: Frame, made: ClassValue, name: str, value: Value) -> Value:
    """What the annotation of a field adds to its value."""
    for ancestor in lineage(made):
        if annotation := ancestor.annotations.get(name):
            scope = Frame(frame.analysis, frame.activation, ancestor.context)
            stand_in = () if value and value != NONE else (imports.placeholder(frame, made.instance, name),)
            return declarations.annotated(scope, value + stand_in, annotation)
    return ()


def _takes_class(atom: Atom) -> bool:
    """A static method of JavaScript, or a class method of Python."""
    if not isinstance(atom, Closure) or atom.function.binding is ir.Binding.NONE:
        return False
    return atom.function.binding is ir.Binding.THIS or "classmethod" in atom.function.preamble


def bound(frame: Frame, node: ir.Node, value: Value, receiver: Atom) -> Value:
    """Methods get their receiver, and getters are run."""
    if not any(isinstance(atom, Closure) for atom in value):
        return value
    found: Value = ()
    for atom in value:
        if isinstance(atom, Closure) and atom.function.is_getter:
            found = union(found, calls.call(frame, node, (atom,), Arguments(), (receiver,)))
        else:
            is_method = isinstance(atom, Closure) and atom.function.binding is not ir.Binding.NONE
            found = union(found, (_bind(frame, atom, receiver) if is_method else atom,))
    return found


def _bind(frame: Frame, method: Atom, receiver: Atom) -> Atom:
    found = frame.analysis.interned.get((method, receiver))
    if found is None:
        made = Partial(method, (receiver,))
        frame.store(made, Key.ELEMENT, (method,))  # So that it matters once the method does.
        found = frame.analysis.interned[method, receiver] = (made,)
    return found[0]


def is_callable(atom: Atom) -> bool:
    return isinstance(atom, (Closure, Partial, Setter, Builtin)) or requests.resource_of(atom) is not None


def construct(frame: Frame, node: ir.Node, made: ClassValue, arguments: Arguments) -> Value:
    if any(isinstance(base, Unknown) and (base.name or "").startswith("enum.") for base in made.stored(Key.BASES)):
        return _enum_member(frame, node, made, arguments.at(0))
    ancestors = lineage(made, frame)
    has_methods = any(ancestor.has_methods for ancestor in ancestors)
    instance = made.instance if has_methods else frame.context.things.setdefault((node, made), Instance(node, made))
    if made.matters:
        frame.analysis.matter(instance, is_faint=True)
    for ancestor in ancestors:
        if constructors := tuple(atom for name in CONSTRUCTORS for atom in ancestor.stored(name)):
            calls.call(frame, node, constructors, arguments, (instance,))
            return (instance,)
    # A dataclass, a pydantic model or a TypedDict.
    names = [name for ancestor in reversed(ancestors) for name in ancestor.annotations]
    for name, value in zip(names, arguments.positional, strict=False):
        frame.store(instance, name, value)
    collections.copy_fields(frame, (arguments.keywords,) if arguments.keywords else (), instance)
    if hook := made.stored("__post_init__"):
        calls.call(frame, node, hook, Arguments(), (instance,))
    return (instance,)


def _enum_member(frame: Frame, node: ir.Node, made: ClassValue, value: Value) -> Value:
    """`Kind(event.event_type)` tests the name against every member, and stands for it from then on."""
    members = tuple(atom for slot in made.slots.values() for atom in slot.value if isinstance(atom, Literal))
    comparisons.name_test(frame, node, value, members)
    return value


def through_super(frame: Frame, node: ir.Call) -> Value:
    """The callee of `super().method()`, `super.method()` or `super()`."""
    receiver, name = (
        (node.callee.receiver, node.callee.name) if isinstance(node.callee, ir.Attribute) else (node.callee, None)
    )
    if isinstance(receiver, ir.Call):
        receiver = receiver.callee
    closure = frame.context.closure
    if not (
        isinstance(receiver, ir.Name) and receiver.name == "super" and closure and isinstance(closure.owner, ClassValue)
    ):
        return ()
    for ancestor in lineage(closure.owner, frame)[1:]:
        if inherited := frame.read(ancestor.slot(name or CONSTRUCTORS[1])):
            return tuple(
                _bind(frame, method, this) for method in inherited for this in frame.this if isinstance(this, Thing)
            )
    bases = closure.owner.stored(Key.BASES) if name in CONSTRUCTORS else ()
    if any(isinstance(base, Unknown) and base.name == "wrapt.ObjectProxy" for base in bases):
        for proxy in frame.this:
            if isinstance(proxy, Thing) and node.arguments:
                frame.store(proxy, "__wrapped__", frame.evaluate(node.arguments[0]))
    return ()


def iterated(frame: Frame, node: ir.Node, instance: Instance) -> Value:
    found: Value = ()
    for name in ITERATORS + STEPPERS:
        if method := tuple(filter(is_callable, member(frame, node, instance, name, ()))):
            result = calls.call(frame, node, method, Arguments())
            others = tuple(atom for atom in result if not isinstance(atom, Instance))
            found = union(found, collections.elements(frame, others, node) if name in ITERATORS else result)
    return found
