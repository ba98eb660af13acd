"""The values of the API: what each one is, where it came from, and what its fields hold."""

from __future__ import annotations

from collections.abc import Iterator
from enum import Enum, auto
from typing import TYPE_CHECKING

from flake8_interactions import schema
from flake8_interactions.flow.heap import Mapping, Sequence, Thing, Unknown
from flake8_interactions.flow.values import Atom, Value

if TYPE_CHECKING:
    from flake8_interactions.flow.activations import Place
    from flake8_interactions.syntax import ir


class Role(Enum):
    INTERACTION = auto()
    USAGE = auto()
    STEPS = auto()
    STEP = auto()
    CONTENTS = auto()
    CONTENT = auto()
    OUTPUTS = auto()
    OUTPUT = auto()
    RESULTS = auto()
    RESULT = auto()
    ANNOTATIONS = auto()
    ANNOTATION = auto()
    STREAM = auto()
    EVENT = auto()
    DELTA = auto()
    FRAGMENT = auto()  # The text or arguments of one delta.
    BUFFER = auto()  # Fragments joined.
    TAG = auto()  # The `type`, `event_type` or `status` of its parent.
    RESPONSE = auto()  # An HTTP response, or its body before it is parsed.
    LINE = auto()  # A piece of a response that is read as a stream.
    DATA = auto()  # Any other field.

    __hash__ = object.__hash__


class Form(Enum):
    SDK = auto()
    DUMP = auto()  # Dicts made from an SDK object, with its computed fields.
    REST = auto()

    __hash__ = object.__hash__


class Evidence(Enum):
    """Each value completes "the value was ..."."""

    CALL = "returned by the call"
    REQUEST = "the reply to the request"
    CLIENT = "given to the client"
    TYPE = "declared with the SDK's type"
    SHAPE = "recognised by the test"


ELEMENTS = {
    Role.STEPS: Role.STEP,
    Role.CONTENTS: Role.CONTENT,
    Role.OUTPUTS: Role.OUTPUT,
    Role.RESULTS: Role.RESULT,
    Role.ANNOTATIONS: Role.ANNOTATION,
    Role.STREAM: Role.EVENT,
}
_ITEM_FIELDS = {"type": Role.TAG, "annotations": Role.ANNOTATIONS, "result": Role.RESULTS}
FIELDS = {
    Role.INTERACTION: {"steps": Role.STEPS, "outputs": Role.OUTPUTS, "usage": Role.USAGE, "status": Role.TAG},
    Role.STEP: {**_ITEM_FIELDS, "content": Role.CONTENTS},
    Role.CONTENT: _ITEM_FIELDS,
    Role.OUTPUT: _ITEM_FIELDS,
    Role.ANNOTATION: {"type": Role.TAG},
    Role.EVENT: {
        **dict.fromkeys(("event_type", "type", "status"), Role.TAG),
        "interaction": Role.INTERACTION,
        "step": Role.STEP,
        "content": Role.OUTPUT,
        "delta": Role.DELTA,
        "usage": Role.USAGE,
    },
    Role.DELTA: {
        **_ITEM_FIELDS,
        **dict.fromkeys(("text", "arguments", schema.MISTAUGHT_FRAGMENT_FIELD), Role.FRAGMENT),
    },
}
STRING_ROLES = frozenset({Role.FRAGMENT, Role.BUFFER, Role.TAG})
WHOLE_ROLES = frozenset({Role.INTERACTION, Role.STEPS, Role.OUTPUTS, Role.STREAM, Role.EVENT, Role.RESPONSE})
BODY_ROLES = frozenset({Role.INTERACTION, Role.EVENT})
RAW_ROLES = frozenset({Role.RESPONSE, Role.LINE})

UNLISTED_TYPE = "?"
ANY_TYPE = frozenset(
    {
        *schema.CONTENT_TYPES,
        *schema.STEP_TYPES,
        *schema.EVENT_NAMES,
        *schema.RENAMED_DELTAS,
        *schema.RENAMED_DELTAS.values(),
        *schema.ANNOTATION_CLASSES.values(),
        schema.MISTAUGHT_DELTA,
        UNLISTED_TYPE,
    }
)


class Source:
    """The evidence that a value is of the API."""

    def __init__(self, place: Place, evidence: Evidence) -> None:
        self.place, self.node = place, place.node
        self.evidence = evidence
        self.fetched = False  # By `get`, whose steps start with the prompt.
        self.streams = False
        self.from_agent = False
        self.exempt = False  # It turned out to be an endpoint that still speaks the legacy schema.
        self.resource: Unknown | None = None  # The `.interactions` that was called, if only its name says Gemini.
        self.stands_for: Value = ()  # What an annotated value was before its type gave it a role.
        self._roots: dict[Role, Subject] = {}

    def value(self, role: Role, form: Form = Form.SDK, types: frozenset[str] = ANY_TYPE) -> Api:
        if role not in self._roots:
            self._roots[role] = Subject(role, self, None, None)
        return self._roots[role].atom(types, None, None, form)


class Subject:
    """One value of the API, however it is reached and whatever is known of its type at the time."""

    __slots__ = ("_added", "_atoms", "_children", "key", "parent", "role", "source")

    def __init__(self, role: Role, source: Source, parent: Subject | None, key: object) -> None:
        self.role, self.source, self.parent, self.key = role, source, parent, key
        self._children: dict[tuple[Role, object], Subject] = {}
        self._atoms: dict[tuple[object, ...], Api] = {}
        self._added: Thing | None = None

    def child(self, role: Role, key: object) -> Subject:
        found = self._children.get((role, key))
        if found is None:
            found = self._children[role, key] = Subject(role, self.source, self, key)
        return found

    def atom(self, types: frozenset[str], parent: Api | None, token: ir.Node | None, form: Form) -> Api:
        key = types, parent, token, form
        found = self._atoms.get(key)
        if found is None:
            found = self._atoms[key] = Api(self, *key)
        return found

    @property
    def added(self) -> Thing:
        """What the program has appended to this list, or stored in this object."""
        if self._added is None:
            self._added = Sequence(None) if self.role in ELEMENTS else Mapping(None)
        return self._added


class Api(Atom):
    __slots__ = ("form", "is_faint", "matters", "parent", "role", "subject", "token", "types")
    changeable = True

    def __init__(
        self, subject: Subject, types: frozenset[str], parent: Api | None, token: ir.Node | None, form: Form
    ) -> None:
        self.subject, self.role, self.form = subject, subject.role, form
        self.types = types  # The values that its `type` or `event_type` can still have.
        self.parent = parent
        self.token = token  # What took it from its parent: a field's name, an index or a loop.
        self.matters = self.role is not Role.DATA
        self.is_faint = self.role not in WHOLE_ROLES

    @property
    def source(self) -> Source:
        return self.subject.source

    @property
    def is_narrowed(self) -> bool:
        return self.types != ANY_TYPE

    def only(self, *types: str) -> bool:
        """Whether a test has shown it to have one of these types."""
        return bool(self.types) and self.types.issubset(types)

    def child(self, role: Role, key: object, token: ir.Node | None) -> Api:
        return self.subject.child(role, key).atom(ANY_TYPE, self, token, self.form)

    def field(self, name: str, token: ir.Node) -> Api:
        role = FIELDS.get(self.role, {}).get(name, Role.DATA)
        if role is Role.RESULTS and not self.only("google_search_result"):
            role = Role.DATA
        if role is Role.FRAGMENT and name == "arguments" and not self.types & schema.FRAGMENT_DELTAS:
            role = Role.DATA  # A tool's delta has its arguments whole.
        return self.child(role, name, token)

    def in_form(self, form: Form) -> Api:
        return self.subject.atom(self.types, self.parent, self.token, form) if self.form is Form.SDK else self

    def lineage(self) -> Iterator[Api]:
        atom: Api | None = self
        while atom is not None:
            yield atom
            atom = atom.parent

    def nearest(self, role: Role) -> Api | None:
        return next((atom for atom in self.lineage() if atom.role is role), None)

    def is_redundant(self, others: Value) -> bool:
        twins = [other for other in others if isinstance(other, Api) and other.role is self.role]
        return any(twin.types == self.types and twin.form is self.form for twin in twins)
