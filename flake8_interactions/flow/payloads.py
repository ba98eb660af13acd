"""What a request holds when it is sent: its keys, its headers, and the entries of its history."""

from __future__ import annotations

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from flake8_interactions import schema
from flake8_interactions.flow.activations import Context
from flake8_interactions.flow.facts import Send
from flake8_interactions.flow.heap import Closure, Instance, Key, Mapping, Sequence, Serialized, Thing, Unknown, Write
from flake8_interactions.flow.observations import Observations
from flake8_interactions.flow.providers import are_for_different_providers
from flake8_interactions.flow.roles import STRING_ROLES, Api, Role
from flake8_interactions.flow.structure import may_precede
from flake8_interactions.flow.values import NONE, SCHEMA, Atom, Literal, Text, Value, strings
from flake8_interactions.syntax import ir

HEADER_HOLDERS = ("headers", "extra_headers", "default_headers", "http_options", "httpOptions", "defaults", "common")


def settings(send: Send, name: str, owners: tuple[Thing, ...] | None = None) -> list[Write]:
    """The code that gives a key of the request its value."""
    found = [write for owner in (send.bodies if owners is None else owners) for write in owner.writes(name)]
    return [write for write in dict.fromkeys(found) if write.key and write.value != NONE and _is_in_time(write, send)]


def image_configs(send: Send) -> list[Write]:
    return settings(send, "image_config", things(settings(send, "generation_config")))


def _is_in_time(write: Write, send: Send, in_any_order: bool = False) -> bool:
    """An object that outlives one run of a function may have been changed by an earlier one."""
    if are_for_different_providers(write.place, send.place):
        return False
    if isinstance(write.place.node, ir.Entry) or _outlives(write):
        return True
    return may_precede(write.place, send.place, write.owner.node, in_any_order)


def _outlives(write: Write) -> bool:
    context = write.place.activation.context
    return any(
        not isinstance(owner, (Mapping, Sequence, Context)) or (isinstance(owner, Context) and owner is not context)
        for owner, _ in write.owner.homes
    )


def things(writes: list[Write]) -> tuple[Thing, ...]:
    return tuple(atom for write in writes for atom in write.value if isinstance(atom, Thing))


def headers(send: Send, name: str) -> list[Write]:
    holders = list(send.settings)
    for holder in holders:
        for key in HEADER_HOLDERS:
            slot = holder.slots.get(key)
            inner = (*slot.value, slot.placeholder) if slot else ()
            holders += [atom for atom in inner if isinstance(atom, Thing) and atom not in holders]
    spellings = {
        key for holder in holders for key in holder.slots if isinstance(key, str) and key.lower() == name.lower()
    }
    return [write for key in sorted(spellings) for write in settings(send, key, tuple(holders))]


class Kind(Enum):
    STEP = auto()
    RESULT = auto()  # A `function_result`: a step now, which both eras accept among their own.
    BLOCK = auto()
    TURN = auto()
    OUTPUT = auto()
    STEPS = auto()  # A whole list of steps.
    STRING = auto()
    UNKNOWN = auto()


class Entry(NamedTuple):
    kind: Kind
    value: Atom
    write: Write  # What put it in the history, or in the request if it stands alone.


class History(NamedTuple):
    """One value of a request's `input`."""

    send: Send
    write: Write
    holder: Atom | None  # The list. None for a value outside any.
    entries: list[Entry]

    def of_kind(self, *kinds: Kind) -> list[Entry]:
        return [entry for entry in self.entries if entry.kind in kinds]


def histories(seen: Observations) -> list[History]:
    found = []
    shared: dict[Atom, list[Entry]] = {}
    for send in seen.sends:
        for write in settings(send, "input"):
            for atom in write.value:
                if atom not in shared or not isinstance(atom, Thing):
                    entries = _without_converted([*_entries(atom, write, send)])
                    if isinstance(atom, Thing) and all(_outlives(entry.write) for entry in entries):
                        shared[atom] = entries
                else:
                    entries = shared[atom]
                if entries or isinstance(atom, Sequence):
                    found.append(History(send, write, atom, entries))
                else:
                    found.append(History(send, write, None, [Entry(kind_of(atom), atom, write)]))
    return found


def distinct_histories(seen: Observations) -> list[History]:
    """A list that many requests send, just once."""
    return [*{id(history.entries): history for history in seen.once(histories)}.values()]


def _entries(atom: Atom, write: Write, send: Send) -> Iterator[Entry]:
    if isinstance(atom, Api):
        if atom.role not in (Role.STEPS, Role.OUTPUTS, Role.CONTENTS):
            return
        yield Entry({Role.STEPS: Kind.STEP, Role.OUTPUTS: Kind.OUTPUT}.get(atom.role, Kind.BLOCK), atom, write)
        atom = atom.subject.added
    for added in atom.writes(Key.ELEMENT) if isinstance(atom, (Sequence, Unknown)) else ():
        if added.owner.node is added.place.node.parent or _is_in_time(added, send, in_any_order=True):
            yield from (Entry(kind_of(element), element, added) for element in added.value)


def _without_converted(entries: list[Entry]) -> list[Entry]:
    """A function that looks at each entry's role or type and builds steps lets through only what is a step already."""
    builders = {
        entry.value.node.enclosing(ir.Function)
        for entry in entries
        if entry.kind is Kind.STEP and isinstance(entry.value, Mapping) and entry.value.node
    }
    if not builders:
        return entries

    def is_converted(turn: Atom) -> bool:
        if not isinstance(turn, Thing):
            return False
        closures = [reader.context.closure for key in ("role", "type") for reader in turn.slot(key).readers]
        readers = {closure.function for closure in closures if isinstance(closure, Closure)}
        maker = turn.node.enclosing(ir.Function) if turn.node and turn.stored("role") else None
        return bool((readers & builders) - {maker})

    return [entry for entry in entries if entry.kind not in (Kind.TURN, Kind.BLOCK) or not is_converted(entry.value)]


def kind_of(atom: Atom) -> Kind:
    if is_string(atom):
        return Kind.STRING
    if isinstance(atom, Api):
        if atom.role is Role.STEP:
            return Kind.RESULT if atom.only("function_result") else Kind.STEP
        if atom.role is Role.CONTENT and atom.types.isdisjoint(schema.CONTENT_TYPES):
            return Kind.UNKNOWN  # The tests on the way let no block through.
        roles = {Role.STEPS: Kind.STEPS, Role.CONTENT: Kind.BLOCK, Role.OUTPUT: Kind.OUTPUT, Role.OUTPUTS: Kind.OUTPUT}
        return roles.get(atom.role, Kind.UNKNOWN)
    if isinstance(atom, Sequence):
        inner = [element for element in atom.stored(Key.ELEMENT) if not isinstance(element, Sequence)]
        return Kind.STEPS if any(kind_of(element) in (Kind.STEP, Kind.RESULT) for element in inner) else Kind.UNKNOWN
    if not isinstance(atom, (Mapping, Instance, Unknown)):
        return Kind.UNKNOWN
    types = set(strings(atom.stored("type")))
    if not atom.stored("type"):
        return Kind.TURN if atom.writes("role") else Kind.UNKNOWN
    if types == {"function_result"}:
        return Kind.RESULT
    if types and types <= schema.STEP_TYPES:
        return Kind.STEP
    return Kind.BLOCK if types and types <= schema.CONTENT_TYPES else Kind.UNKNOWN


def is_string(atom: Atom) -> bool:
    if isinstance(atom, Api):
        return atom.role in STRING_ROLES or (atom.role is Role.DATA and atom.subject.key in ("text", "output_text"))
    return isinstance(atom, (Text, Serialized)) or (isinstance(atom, Literal) and isinstance(atom.value, str))


def outputs_within(value: Value, depth: int = 3) -> Iterator[Api]:
    """The legacy lists that a part of a history is, is taken from, or has as its content."""
    for atom in value:
        if isinstance(atom, Api):
            if atom.role in (Role.OUTPUTS, Role.OUTPUT) and (outputs := atom.nearest(Role.OUTPUTS)):
                yield outputs
        elif depth and isinstance(atom, (Sequence, Mapping, Instance)):
            for key in Key.ELEMENT, "content", "parts":
                yield from outputs_within(atom.stored(key), depth - 1)


def is_bare_schema(atom: Atom, may_be_list: bool = True) -> bool:
    if isinstance(atom, Sequence):
        return may_be_list and any(is_bare_schema(element, False) for element in atom.stored(Key.ELEMENT))
    if not isinstance(atom, Mapping):
        return atom is SCHEMA[0]
    types = {name.lower() for name in strings(atom.stored("type"))}
    if types:
        return types <= schema.JSON_SCHEMA_TYPES
    return any(atom.stored(keyword) for keyword in schema.JSON_SCHEMA_KEYWORDS)
