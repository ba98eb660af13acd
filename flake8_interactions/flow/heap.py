"""Atoms with fields. A field holds everything that is ever stored in it."""

from __future__ import annotations

from collections.abc import Callable
from enum import Enum
from typing import TYPE_CHECKING

from flake8_interactions.flow.values import CROWD, NONE, Arguments, Atom, Value
from flake8_interactions.syntax import ir

if TYPE_CHECKING:
    from flake8_interactions.flow.activations import Activation, Context, Place
    from flake8_interactions.flow.frame import Frame
    from flake8_interactions.flow.roles import Api
    from flake8_interactions.syntax.scopes import Variable

CONSTRUCTORS = ("__init__", "constructor")


class Key(Enum):
    """Fields that the program cannot name."""

    ELEMENT = "the elements of a list, or what is stored under a key that is not known"
    KEYS = "grows with the set of fields, and holds the futures that are used as keys"
    EMITTED = "the names and values that an event emitter is given"
    CLEARED = "filled if the list is emptied at some time"
    BASES = "a class's bases"
    INSTANCES = "the instances of a class and of its subclasses, or the bodies that have been declared with a type"
    CONFIRMED = "filled once a `create` has shown a `.interactions` to be Gemini's"
    MODELS = "the program's own classes that a body has been parsed by"
    TRACED = "filled once what a stand-in for a method returns is traced"
    STARS = "the modules of which a module imports every name"

    __hash__ = object.__hash__  # Enum's own is written in Python, and these are looked up constantly.


class Write:
    """One place that stores into a field: an entry of a literal, an assignment or an `append`."""

    __slots__ = ("key", "owner", "place", "value", "value_node")

    def __init__(self, owner: Thing, place: Place, key: ir.Node | None, value_node: ir.Node | None) -> None:
        self.owner, self.place, self.key, self.value_node = owner, place, key, value_node
        self.value: Value = ()


class Slot:
    __slots__ = ("is_double", "is_inspected", "placeholder", "readers", "removed", "value", "writes")

    def __init__(self) -> None:
        self.value: Value = ()
        self.readers: dict[Activation, int] = {}  # Each with the round in which it last read the slot.
        self.writes: dict[object, Write] = {}
        self.placeholder: Unknown | None = None
        self.removed = False
        self.is_double = False  # A test has put a fake `interactions` in it.
        self.is_inspected = False  # The program itself reads it.

    @property
    def is_filled(self) -> bool:
        return bool(self.value) and self.value != NONE


class Lead:
    """Work that is put off until a value matters: entering a call, parsing a module, finding a function's callers."""

    __slots__ = ("action", "followed", "loads", "spent", "waiting")

    def __init__(self, action: Callable[[], object] | None = None) -> None:
        self.action = action
        self.loads: str | None = None  # The file that it reads, if that is what it does.
        self.followed = False
        self.spent = False  # The real values are known, so its stand-ins count for nothing.
        self.waiting: dict[Activation, None] = {}


# What is read from nothing at all stands for nothing.
VOID = Lead()
VOID.followed = VOID.spent = True


class Thing(Atom):
    __slots__ = (
        "builders",
        "escapes",
        "homes",
        "is_counted",
        "is_faint",
        "leads",
        "matters",
        "node",
        "sent",
        "slots",
        "sources",
        "wanted",
    )

    def __init__(self, node: ir.Node | None) -> None:
        self.node = node
        self.slots: dict[object, Slot] = {}
        self.matters = self.is_faint = False
        self.is_counted = False  # The program takes its length, a slice of it or an element by position.
        self.sent = False  # It is a part of a request.
        self.homes: dict[tuple[Thing, object], Context] = {}  # Where it is stored, and by which code.
        self.wanted = False  # The code that uses it has been woken.
        self.leads: dict[Lead, None] = {}  # Followed once it matters.
        self.builders: dict[Lead, None] = {}  # Followed once it is sent.
        self.sources: tuple[Thing, ...] = ()  # What it copies its fields or elements from.
        self.escapes = False  # Whether a call hands it to code that we cannot see.

    def slot(self, key: object) -> Slot:
        slot = self.slots.get(key)
        if slot is None:
            slot = self.slots[key] = Slot()
        return slot

    def stored(self, key: object) -> Value:
        slot = self.slots.get(key)
        return slot.value if slot else ()

    def writes(self, key: object) -> list[Write]:
        slot = self.slots.get(key)
        return [*slot.writes.values()] if slot and not slot.removed else []

    def is_redundant(self, others: Value) -> bool:
        """A history's entries are not lost this way, since each write keeps its own."""
        return len(others) >= 2 * CROWD and (self.is_faint or not self.matters)


class Mapping(Thing):
    """A dict, an object, a Map, or a call's keyword arguments."""

    __slots__ = ()


class Sequence(Thing):
    """A list, a set, a tuple or a generator."""

    __slots__ = ("copy_of", "is_whole", "length")

    def __init__(self, node: ir.Node | None) -> None:
        super().__init__(node)
        self.length: int | None = None  # Known while each element still has a field of its own.
        self.copy_of: Api | None = None  # The API's list, if it was made from that and nothing else.
        self.is_whole = True  # Such a copy starts with the first element.


class Serialized(Thing):
    """The JSON text of its element."""

    __slots__ = ()


class Unknown(Thing):
    """A value from code that we have not read. It has an identity, so what is stored in it can be read back."""

    __slots__ = (
        "arguments",
        "changeable",
        "depth",
        "field_depth",
        "label",
        "lead",
        "model",
        "name",
        "parent",
        "shape",
        "traced",
    )

    def __init__(
        self,
        node: ir.Node | None,
        lead: Lead | None = None,
        parent: Thing | None = None,
        label: object = None,
        name: str | None = None,
    ) -> None:
        super().__init__(node)
        self.lead = lead
        self.parent = parent
        self.label = label  # The field of the parent that it was read from.
        self.name = name  # Its dotted name, if it comes from a library: "google.genai.Client().interactions".
        self.depth: int = parent.depth + 1 if isinstance(parent, Unknown) else 0
        self.field_depth: int = parent.field_depth + isinstance(label, str) if isinstance(parent, Unknown) else 0
        # The program's class that it is declared with, or that a library found it by, as in `Donor.objects.get()`.
        self.model: ClassValue | None = parent.model if isinstance(parent, Unknown) else None
        self.arguments: Arguments | None = None  # Of the call that returned it.
        self.shape: Api | None = None  # What a test of its fields showed it to be.
        self.changeable = self.traced = False

    def is_redundant(self, others: Value) -> bool:
        return not self.matters


class Closure(Thing):
    __slots__ = (
        "awake",
        "builds",
        "callers",
        "context",
        "contexts",
        "distance",
        "function",
        "has_read",
        "owner",
        "returns_api",
        "snapshot",
        "words",
        "work",
    )

    def __init__(self, function: ir.Function, context: Context) -> None:
        super().__init__(function)
        self.function, self.context = function, context
        self.owner: Thing | None = None  # The class or object that it is a method of.
        self.snapshot: dict[Variable, Slot] = {}  # What a callback's free variables held when it was passed.
        self.words: set[bytes] = set()
        self.awake = False  # Its text has a word that matters.
        self.builds = False  # Its text has a word that changes a request.
        self.distance = 0  # In callers, from the request that woke it.
        self.contexts: list[Context] = []  # Those that it has run in.
        self.work = 0  # Spent on it so far.
        self.returns_api = False
        self.has_read = False  # It has done something with a value of the API for a caller.
        self.callers: Lead | None = None  # Followed to learn what it is called with.


class ClassValue(Thing):
    __slots__ = ("annotations", "context", "has_methods", "instance")

    def __init__(self, definition: ir.Class, context: Context) -> None:
        super().__init__(definition)
        self.context = context
        self.annotations = {
            member.name: member.annotation for member in definition.members if member.name and member.annotation
        }
        self.has_methods = any(
            isinstance(member.value, ir.Function) and member.name not in CONSTRUCTORS for member in definition.members
        )
        self.instance = Instance(definition, self)


class Instance(Thing):
    """One stands for all instances of a class with methods, so that each method sees what the others store."""

    __slots__ = ("of_class",)

    def __init__(self, node: ir.Node, of_class: ClassValue) -> None:
        super().__init__(node)
        self.of_class = of_class


class Partial(Thing):
    """A function with a receiver or some arguments already given, or one picked from a table by an event's name."""

    __slots__ = ("arguments", "callee", "knowledge", "this")

    def __init__(self, callee: Atom, this: Value = (), arguments: Arguments | None = None) -> None:
        super().__init__(None)
        self.callee, self.this, self.arguments = callee, this, arguments
        self.knowledge: dict[object, object] = {}


class EachKey(Thing):
    """The key in a loop over the fields of its source."""

    __slots__ = ()


class Setter(Thing):
    """React's `setState` or a promise's `resolve`: a function that keeps its argument as its element."""

    __slots__ = ()


class Builtin(Thing):
    """A function that a library has made. Without a way to run, it returns its element."""

    __slots__ = ("run",)

    def __init__(self, node: ir.Node | None) -> None:
        super().__init__(node)
        self.run: Callable[[Frame, ir.Node, Arguments], Value] | None = None


class SharedState(Thing):
    """What a framework hands to all the handlers of an application."""

    __slots__ = ()


class Alias(Thing):
    """A name for a type."""

    __slots__ = ("context", "meaning")

    def __init__(self, meaning: ir.Node, context: Context) -> None:
        super().__init__(meaning)
        self.meaning, self.context = meaning, context
