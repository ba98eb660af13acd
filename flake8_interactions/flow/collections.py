"""Taking elements out of lists, and copying lists and records."""

from __future__ import annotations

from collections.abc import Container
from typing import NamedTuple

from flake8_interactions.flow import classes, imports
from flake8_interactions.flow.activations import Module
from flake8_interactions.flow.facts import Pick
from flake8_interactions.flow.frame import Frame
from flake8_interactions.flow.heap import EachKey, Instance, Key, Mapping, Sequence, Thing, Unknown
from flake8_interactions.flow.roles import ELEMENTS, RAW_ROLES, Api, Role
from flake8_interactions.flow.values import NONE, Value, text, union
from flake8_interactions.syntax import ir


class Each(NamedTuple):
    """The key of an element that stands for every one in turn."""

    taker: object
    from_start: bool


class At(NamedTuple):
    """The key of the element at a position. A function that picks it twice gets the same one."""

    position: int
    function: ir.Function | None


def elements(frame: Frame, value: Value, node: ir.Node, taker: object = None, from_start: bool = True) -> Value:
    """What a loop over the value binds. Two loops bind different elements, unless they have the same `taker`."""
    found: Value = ()
    for atom in value:
        if isinstance(atom, Sequence) and atom.copy_of:
            inner = elements(frame, (atom.copy_of,), node, taker, from_start and atom.is_whole)
            found = union(found, union(inner, _added(frame, atom)))
        elif isinstance(atom, Api):
            if atom.role in RAW_ROLES:
                found = union(found, (atom.source.value(Role.LINE, atom.form),))
            elif atom.role in ELEMENTS:
                element = atom.child(ELEMENTS[atom.role], Each(taker or node, from_start), node)
                found = union(found, (element, *frame.read(atom.subject.added.slot(Key.ELEMENT))))
        elif isinstance(atom, Mapping):
            found = union(found, frame.read(atom.slot(Key.KEYS)) or keys_of(frame, node, atom))
        elif isinstance(atom, Instance):
            found = union(found, classes.iterated(frame, node, atom))
        elif isinstance(atom, Thing):
            stored = frame.read(atom.slot(Key.ELEMENT))
            needs_placeholder = isinstance(atom, Unknown) or not stored or stored == NONE
            found = union(
                found, (*stored, imports.placeholder(frame, atom, Key.ELEMENT)) if needs_placeholder else stored
            )
    return frame.current(found)


def _added(frame: Frame, copy: Sequence) -> Value:
    """The elements of a copy of the API's list, other than those that it was made with."""
    stored = frame.read(copy.slot(Key.ELEMENT))
    return tuple(atom for atom in stored if not (isinstance(atom, Api) and atom.parent is copy.copy_of))


def stored_elements(frame: Frame, value: Value) -> Value:
    found: Value = ()
    for atom in value:
        if isinstance(atom, (Sequence, Unknown)):
            found = union(found, frame.read(atom.slot(Key.ELEMENT)))
    return found


def pick(frame: Frame, node: ir.Node, token: ir.Node, value: Value, position: int) -> Value:
    found: Value = ()
    note_counted(value)
    for atom in value:
        if isinstance(atom, Sequence) and atom.copy_of and not _added(frame, atom):
            atom = atom.copy_of
        if isinstance(atom, Api) and atom.role in ELEMENTS and atom.role is not Role.STREAM:
            element = atom.child(ELEMENTS[atom.role], At(position, frame.function), token)
            frame.record(Pick(frame.place(node), token, position, element))
            found = union(found, (element,))
        elif isinstance(atom, Sequence) and atom.length and -atom.length <= position < atom.length:
            frame.read(atom.slot(Key.ELEMENT))  # An append makes the positions unknown.
            found = union(found, frame.read(atom.slot(position % atom.length)))
        elif isinstance(atom, Mapping):
            found = union(found, values_of(frame, atom))
        else:
            found = union(found, elements(frame, (atom,), node, from_start=False))
    return frame.current(found, node)


def note_counted(value: Value) -> None:
    for atom in value:
        if isinstance(atom, Thing):
            atom.is_counted = True


def pairs(frame: Frame, node: ir.Node, *parts: Value) -> Value:
    """A tuple, as `enumerate`, `zip` and `useState` make."""
    made = frame.thing(Sequence, node, pairs)
    made.length = len(parts)
    for position, part in enumerate(parts):
        frame.store(made, position, part)
        frame.store(made, Key.ELEMENT, part)
    return (made,)


def keys_of(frame: Frame, node: ir.Node, mapping: Thing) -> Value:
    key = frame.thing(EachKey, node, mapping)
    key.sources = (mapping,)
    return (key,)


def note_key_test(value: Value) -> None:
    """A loop that tests its keys copies only some of the fields, and we do not know which."""
    for atom in value:
        if isinstance(atom, EachKey):
            atom.sources = ()


def values_of(frame: Frame, mapping: Thing) -> Value:
    frame.read(mapping.slot(Key.KEYS))
    found: Value = ()
    for key, slot in [*mapping.slots.items()]:
        if key is not Key.KEYS:
            found = union(found, frame.read(slot))
    return found or (imports.placeholder(frame, mapping, Key.ELEMENT),)


def options(frame: Frame, value: Value, *names: str) -> Value:
    """What the records in a value hold under these names."""
    records = [atom for atom in value if isinstance(atom, Mapping)]
    return tuple(atom for record in records for name in names for atom in frame.read(record.slot(name)))


def changeable(value: Value) -> list[Thing]:
    """The objects that an `append` or an `update` on the value changes."""
    lists = [atom.subject.added for atom in value if isinstance(atom, Api) and atom.role is not Role.DATA]
    return [*lists, *(atom for atom in value if isinstance(atom, (Sequence, Mapping, Unknown)))]


def copy(frame: Frame, node: ir.Node, value: Value, is_whole: bool = True) -> Value:
    """`list(a)`, `a[1:]`, `reversed(a)`, `a.copy()`. `is_whole` says that it still starts at the first element."""
    note_counted(() if is_whole else value)
    found: Value = ()
    for atom in value:
        if isinstance(atom, Mapping):
            made = frame.thing(Mapping, node)
            copy_fields(frame, (atom,), made)
            found = union(found, (made,))
        elif isinstance(atom, Sequence) or (isinstance(atom, Api) and atom.role in ELEMENTS):
            listed = frame.thing(Sequence, node, atom if isinstance(atom, Api) else None)
            extend(frame, listed, (atom,), node, is_copy=True)
            listed.is_whole = is_whole and (not isinstance(atom, Sequence) or atom.is_whole)
            found = union(found, (listed,))
        elif isinstance(atom, Unknown):
            unknown = frame.unknown(node, atom.lead)
            copy_fields(frame, (atom,), unknown)
            found = union(found, (unknown,))
        else:  # A part of a fragment or a buffer is no longer one.
            is_cut = isinstance(atom, Api) and not is_whole and atom.role in (Role.FRAGMENT, Role.BUFFER)
            found = union(found, text() if is_cut else (atom,))
    return found


def extend(frame: Frame, target: Thing, value: Value, node: ir.Node, is_copy: bool = False) -> None:
    """Add the elements of a value to a list. Each keeps the code that first put it in one."""
    for atom in value:
        if isinstance(target, Sequence):
            target.length = None
            origin = atom.copy_of if isinstance(atom, Sequence) else atom
            if is_copy and isinstance(origin, Api) and origin.role in ELEMENTS:
                target.copy_of = origin
        if isinstance(atom, (Sequence, Unknown)):
            _copy_slot(frame, atom, target, Key.ELEMENT)
            draw_from(frame, atom, target)
        if isinstance(atom, (Api, Instance)):
            frame.write(target, Key.ELEMENT, elements(frame, (atom,), node), node)
        elif isinstance(atom, Unknown):
            frame.store(target, Key.ELEMENT, (imports.placeholder(frame, atom, Key.ELEMENT),))


def copy_fields(frame: Frame, value: Value, target: Thing, skipped: Container[object] = ()) -> None:
    for atom in value:
        if isinstance(atom, Module):  # module.exports = {...require("./other")}
            frame.store(frame.module, Key.STARS, (atom,))
        elif isinstance(atom, (Mapping, Unknown, Instance)) and atom is not target:
            frame.read(atom.slot(Key.KEYS))
            for key, slot in [*atom.slots.items()]:
                if key not in skipped and slot.value and not slot.removed:
                    _copy_slot(frame, atom, target, key)
            draw_from(frame, atom, target)


def _copy_slot(frame: Frame, source: Thing, target: Thing, key: object) -> None:
    slot = source.slot(key)
    value = frame.read(slot)
    if source is not target:
        target.slot(key).writes.update((write, write) for write in slot.writes.values())
        frame.store(target, key, value)


def draw_from(frame: Frame, source: Thing, target: Thing) -> None:
    if source is not target and source not in target.sources:
        target.sources += (source,)
        if target.sent:
            frame.analysis.send((source,))
