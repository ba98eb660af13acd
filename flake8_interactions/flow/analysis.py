"""Decides which code needs to run at all.

The analysis starts at the functions that mention the API. Any other function, call or module is left as a stand-in
with a `Lead`, which is followed only when a value that matters reaches it, or when the stand-in reaches a request.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from flake8_interactions import schema
from flake8_interactions.flow.activations import Activation, Context
from flake8_interactions.flow.heap import (
    CONSTRUCTORS,
    ClassValue,
    Closure,
    Instance,
    Key,
    Mapping,
    Sequence,
    Slot,
    Thing,
    Unknown,
)
from flake8_interactions.flow.roles import Api
from flake8_interactions.flow.values import OPAQUE, Atom, Value, union
from flake8_interactions.flow.waking import PRIVATE_PREFIXES, Waker, is_distinct, is_shared
from flake8_interactions.sources.project import Project
from flake8_interactions.syntax import ir
from flake8_interactions.syntax.scopes import Variable

MAX_DISTANCE = 4
# The parts of a request that a rule looks at.
DETAIL_KEYS = ("type", "role", "content", "stream")
REQUEST_KEYS = frozenset(
    {
        *("input", *DETAIL_KEYS, "response_format", "response_mime_type", "generation_config"),
        *("image_config", "headers", "extra_headers", "default_headers", "http_options", "httpOptions"),
        *("body", "json", "data", "payload", *schema.NESTED_REQUESTS, Key.ELEMENT),
        *(schema.REVISION_HEADER, schema.REVISION_HEADER.lower()),
    }
)


class Analysis(Waker):
    def __init__(self, project: Project, exhaustive: bool, run: Callable[[Analysis, Activation], None]) -> None:
        super().__init__(project, exhaustive, partial(run, self))
        self.contexts: dict[tuple[Closure, tuple[ir.Node, ...]], Context] = {}
        self.activations: dict[tuple[object, ...], Activation] = {}
        self.interned: dict[object, Value] = {}
        self.started: set[Closure] = set()  # The functions that have been run without a caller.
        self.call_sites: set[ir.Node] = set()

    # Forward, from a value of the API to the code that receives it

    def matter(self, atom: Atom, is_faint: bool = False) -> None:
        """It holds or returns a value of the API, so the code that receives it must run."""
        if not isinstance(atom, Thing) or (atom.matters and (is_faint or not atom.is_faint)):
            return
        atom.matters, atom.is_faint = True, is_faint
        for lead in atom.leads:
            self.follow(lead)
        for (owner, key), context in [*atom.homes.items()]:
            self.announce(atom, owner, key, context)
        if isinstance(atom, ClassValue):
            for instance in atom.instance, *atom.stored(Key.INSTANCES):
                self.matter(instance, is_faint=True)

    def announce(self, atom: Atom, owner: Thing, key: object, context: Context) -> None:
        """Something that matters is stored in a field. Whether its owner then matters decides how far this spreads."""
        if isinstance(owner, Context):
            is_exported = (
                not (atom.is_faint and isinstance(atom, (Mapping, Sequence)))
                or schema.GEMINI_HOST in owner.module.lowercase_code
            )
            if isinstance(key, Variable):
                is_constant = owner.module.is_seed and not isinstance(
                    atom, (Mapping, Sequence, Instance, ClassValue, Closure)
                )
                self.wake_variable(key, owner, is_exported, is_constant or _is_sure(atom))
            return
        if is_shared(owner):
            self._wake_field(owner, key, context)
            return
        is_this = context.closure is not None and context.closure.owner is owner
        is_object = is_this or isinstance(owner, (Instance, ClassValue, Unknown))
        if is_object and isinstance(key, str):
            self.wake(
                key,
                context.module,
                exported=False,
                is_sure=isinstance(owner, Instance) and _is_sure(atom) and not atom.is_faint,
            )
        if atom.is_faint:
            if not is_object:
                self.matter(owner, is_faint=True)
            return
        if (
            isinstance(key, str)
            and isinstance(atom, Closure)
            and atom.returns_api
            and not key.startswith(PRIVATE_PREFIXES)
        ):
            self.wake(key, context.module, is_sure=True)
            if isinstance(owner, ClassValue) and is_distinct(key):
                self._soon(partial(self._wake_relatives, key, context.module))
        self._wake_field(owner, key, context)
        if isinstance(owner, Unknown) and owner.name and not (owner.arguments and key is Key.ELEMENT):  # Not a queue.
            return
        if isinstance(owner, (ClassValue, Instance)) and isinstance(key, str):
            if isinstance(owner, ClassValue) or (context.closure and context.closure.owner is owner.of_class):
                self.want(owner.of_class if isinstance(owner, Instance) else owner)
            if key.startswith(PRIVATE_PREFIXES) or (
                isinstance(owner, Instance) and not isinstance(atom, (Api, Sequence))
            ):
                return
            self.mattering_names.add(key.encode())
        self.matter(owner)

    # Backward, from a request or a test to the code that makes what it is given

    def want(self, thing: Thing) -> None:
        """Find the code that uses a function, a class or a container."""
        if thing.wanted:
            return
        thing.wanted = True
        for lead in thing.leads if isinstance(thing, Closure) else ():
            self.follow(lead)
        for (owner, key), context in [*thing.homes.items()]:
            self._found_in(owner, key, context, is_sure=isinstance(thing, Closure) and thing.context.module.is_central)

    def find_callers(self, closure: Closure) -> None:
        """Each step back from a request wakes more of the project, and a framework has no end, so there is a last."""
        if closure.distance < MAX_DISTANCE or closure.context.module.is_central:
            self.distance = min(closure.distance + 1, MAX_DISTANCE)
            self.want(closure)

    def _found_in(self, owner: Thing, key: object, context: Context, is_sure: bool = False) -> None:
        self._wake_field(owner, key, context, is_sure)
        is_class_needed = isinstance(owner, ClassValue) and (self.distance <= 1 or key in CONSTRUCTORS)
        if is_class_needed or isinstance(owner, (Mapping, Sequence)):
            self.want(owner)

    def trace(self, atom: Atom) -> None:
        """Find what a stand-in stands for."""
        while isinstance(atom, Unknown) and not atom.traced:
            atom.traced = True
            if atom.arguments and atom.parent and (slot := atom.parent.slots.get(Key.TRACED)):
                self.grow(slot, OPAQUE)
            if atom.lead:
                self.follow(atom.lead)
            for source in atom.sources:
                self.trace(source)
            if not atom.name:
                self.want(atom)
            atom = atom.parent or atom

    def send(self, value: Value, is_detail: bool = False) -> None:
        """The value is a part of a request, and so is whatever comes to be stored in the parts that rules read."""
        for atom in value:
            if isinstance(atom, Api):
                stand_ins, atom.source.stands_for = atom.source.stands_for, ()
                self.send(stand_ins)
                atom = atom.subject.added
            # What lies deep in a framework's own objects is not written as a part of a request.
            is_remote = isinstance(atom, Unknown) and not atom.name and atom.field_depth > (0 if is_detail else 1)
            if not isinstance(atom, Thing) or atom.sent or (is_remote and not atom.slots):
                continue
            atom.sent = True
            if not is_remote:
                self.trace(atom)
                if not (isinstance(atom, Unknown) and "(" in (atom.name or "") and atom.parent and not atom.slots):
                    self.want(atom)
            for lead in atom.builders:
                self.follow(lead)
            self.send(atom.sources, is_detail)
            for key in [key for key in atom.slots if key in REQUEST_KEYS]:
                self.send(atom.stored(key), is_detail or key in DETAIL_KEYS)

    # Fields

    def grow(self, slot: Slot, value: Value) -> Value:
        """Add to a slot, and return what is new."""
        before = slot.value
        slot.value = union(before, value)
        if len(slot.value) == len(before):
            return ()
        self.notify(slot)
        return slot.value[len(before) :]

    def store(self, owner: Thing, key: object, value: Value, context: Context) -> None:
        slot = owner.slot(key)
        was_empty = not slot.value
        added = self.grow(slot, value)
        if was_empty and added and (keys := owner.slots.get(Key.KEYS)):
            self.notify(keys)
        for atom in added:
            if atom.matters:
                self.announce(atom, owner, key, context)
            if isinstance(atom, Thing):
                atom.homes[owner, key] = context
                if atom.wanted and not isinstance(atom, Unknown):
                    self._found_in(owner, key, context)
        if owner.sent and key in REQUEST_KEYS:
            self.send(added, key in DETAIL_KEYS)


def _is_sure(atom: Atom) -> bool:
    return isinstance(atom, Api) or (isinstance(atom, Closure) and atom.returns_api)
