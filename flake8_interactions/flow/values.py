"""What an expression may evaluate to, as rules and fixes see it. Nothing here can be changed by them."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from flake8_interactions.flow.roles import ANY_TYPE, Evidence, Form, Role
from flake8_interactions.syntax import ir


class Origin(NamedTuple):
    """The evidence that a value is of the API."""

    node: ir.Node
    evidence: Evidence
    is_fetched: bool = False  # By `get`, whose steps start with the prompt.
    streams: bool = False
    url: ir.Node | None = None  # The string with the endpoint's path. One call can be given several.
    resource: ir.Node | None = None  # The read of `interactions`. A branch may choose it before the call.

    @property
    def places(self) -> list[ir.Node]:
        """All of them run for the request."""
        return [place for place in (self.node, self.url, self.resource) if place]


class Spelling(Enum):
    ATTRIBUTE = auto()  # x.f
    SUBSCRIPT = auto()  # x["f"]
    LOOKUP = auto()  # getattr(x, "f")
    DEFAULTED = auto()  # x.get("f"), getattr(x, "f", None)
    PRESENCE = auto()  # hasattr(x, "f"), "f" in x
    PATTERN = auto()  # const {f} = x
    MATCH = auto()  # case {"f": _}


class Each(NamedTuple):
    """The key of an element that is taken by a loop, or by an index that is not fixed."""

    by: object
    from_start: bool = True


class Subject:
    """One value of the API, however it is reached and whatever is known of its type at the time."""

    __slots__ = ("_children", "_same", "key", "origin", "origins", "parent", "role")

    def __init__(self, role: Role, origin: Origin, parent: Subject | None, key: object) -> None:
        self.role, self.origin, self.parent, self.key = role, origin, parent, key
        self._children: dict[tuple[Role, object], Subject] = {}
        self._same = self
        self.origins = {origin: None}  # With those of the values that it stands for.

    @property
    def canonical(self) -> Subject:
        while self._same._same is not self._same:
            self._same = self._same._same
        return self._same

    def child(self, role: Role, key: object) -> Subject:
        owner = self.canonical
        found = owner._children.get((role, key))
        if found is None:
            found = owner._children[role, key] = Subject(role, owner.origin, owner, key)
        return found.canonical

    def merge_into(self, other: Subject) -> None:
        """From now on the two are one value, and so are their fields."""
        this, other = self.canonical, other.canonical
        if this is not other:
            this._same = other
            other.origins |= this.origins
            for (role, key), child in this._children.items():
                child.merge_into(other.child(role, key))


class Api(NamedTuple):
    """A value of the API at one place in the code."""

    subject: Subject
    form: Form
    types: frozenset[str]  # The values that its `type` or `event_type` can still have.
    parent: Api | None
    token: ir.Node | None  # What took it from its parent: a field's name, an index or a loop.

    @property
    def role(self) -> Role:
        return self.subject.role

    @property
    def origin(self) -> Origin:
        return self.subject.origin

    @property
    def origins(self) -> Collection[Origin]:
        """In a crowded cell, one value stands for all of its kind."""
        return [*self.lineage()][-1].subject.origins

    @property
    def is_narrowed(self) -> bool:
        return self.types != ANY_TYPE

    def only(self, *types: str) -> bool:
        """Whether a test has shown it to have one of these types."""
        return bool(self.types) and self.types.issubset(types)

    def lineage(self) -> Iterator[Api]:
        value: Api | None = self
        while value is not None:
            yield value
            value = value.parent

    def nearest(self, role: Role) -> Api | None:
        return next((value for value in self.lineage() if value.role is role), None)


class Literal(NamedTuple):
    """A string, with the token that wrote it."""

    value: str
    node: ir.Node


class Plain(Enum):
    NONE = auto()
    TRUE = auto()
    FALSE = auto()
    NUMBER = auto()  # Or anything else that has no fields.
    STRING = auto()  # Its characters are not known.
    SCHEMA = auto()  # What `model_json_schema()` and the like return.


class Shape(Enum):
    RECORD = auto()
    LIST = auto()
    INSTANCE = auto()
    JSON = auto()  # A string, whose element is what was serialised.
    DEFINITION = auto()  # A function, a class or a module.
    DECLARED = auto()  # What a type of the project's says that a value holds.
    UNKNOWN = auto()  # It comes from code that we cannot see.


class Key(Enum):
    """The fields that have no name."""

    ELEMENT = auto()  # Of a list, or under a computed key.
    KEYS = auto()
    ALL = auto()  # Every field and element.

    __hash__ = object.__hash__


class Write(NamedTuple):
    """Code that gives a field a value: an entry of a literal, an assignment, or a call such as `append`."""

    owner: Object
    node: ir.Node
    key: ir.Node | None
    value_node: ir.Node | None


class Object:
    """All the objects that one place in the code makes. Each question is a backward query, answered once."""

    __slots__ = ()
    shape: Shape
    node: ir.Node | None

    @property
    def is_shadow(self) -> bool:
        """Whether it only stands beside a known value: for a call of the API itself, or for callers not seen."""
        return False

    def is_from(self, packages: tuple[str, ...]) -> bool:
        return False

    def writes(self, key: str | Key, *, inherited: bool = True, search: bool = True) -> list[Write]:
        """Its own, and those of the objects that it copies."""
        raise NotImplementedError

    def written(self, write: Write, *, search: bool = True) -> list[Value]:
        """What one of its own writes stores. Without a search, only the API's values and what holds them."""
        raise NotImplementedError

    def is_unset(self, write: Write) -> bool:
        """Whether one of its own writes stores nothing but None."""
        raise NotImplementedError

    def names(self) -> list[str]:
        raise NotImplementedError

    def copies(self) -> list[Write]:
        """The code that copies another's fields or elements into it: a spread, `extend` or `update`."""
        raise NotImplementedError

    def sources(self, *, search: bool = True) -> Sequence[Value]:
        """What it copies its fields or elements from."""
        raise NotImplementedError

    def readers(self, key: str | Key) -> list[ir.Node]:
        """The code that reads a field, or calls a method or a builtin of this name on it."""
        raise NotImplementedError

    def escapes(self) -> bool:
        """Whether it reaches code that we cannot see: as an argument, inside one, or copied into one."""
        raise NotImplementedError

    def handovers(self) -> list[ir.Node]:
        """The calls by which it does."""
        raise NotImplementedError

    def stored(self, key: str | Key, *, search: bool = True) -> list[Value]:
        found = (
            value for write in self.writes(key, search=search) for value in write.owner.written(write, search=search)
        )
        return [*dict.fromkeys(found)]


Value = Api | Literal | Plain | Object


def value_of(write: Write) -> list[Value]:
    return write.owner.written(write)


def strings(values: Iterable[Value]) -> list[str]:
    return [value.value for value in values if isinstance(value, Literal)]


def objects(values: Iterable[Value | None], *shapes: Shape) -> list[Object]:
    return [value for value in values if isinstance(value, Object) and (not shapes or value.shape in shapes)]


def has_shape(value: Value | None, *shapes: Shape) -> bool:
    return isinstance(value, Object) and value.shape in shapes
