"""The labels of the API's values.

A label's mask has a bit for each `type` that the value can still have. Above those bits come its parent's, and so on,
so a delta knows which events can have carried it.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache

from flake8_interactions import schema
from flake8_interactions.flow.contexts import Context
from flake8_interactions.flow.graph import Graph, Label
from flake8_interactions.flow.heap import Allocation, Load, Owner, Store
from flake8_interactions.flow.reach import EVERYWHERE, FAR, NEAR, OUTER_HOLDER, USERS
from flake8_interactions.flow.roles import (
    ANY_TYPE,
    ELEMENTS,
    FIELDS,
    RAW_ROLES,
    STRING_ROLES,
    UNLISTED_TYPE,
    Form,
    Role,
)
from flake8_interactions.flow.values import Api, Each, Key, Origin, Shape, Subject
from flake8_interactions.syntax import ir

BITS = {name: 1 << position for position, name in enumerate(sorted(ANY_TYPE))}
WIDTH = len(BITS)
ALL = (1 << WIDTH) - 1
# On a response, these show that whatever made the request has parsed the reply as well.
BODY_FIELDS = frozenset({"outputs", "steps", "usage", "role", "event_type", "delta", *schema.OUTPUT_PROPERTIES})
# Any other field of a response leads on to its body, in one library or another: `text`, `body`, `data`, `value`.
ENVELOPE_FIELDS = frozenset(
    {"done", "headers", "id", "length", "ok", "reason", "status", "statusCode", "statusText", "status_code", "url"}
)
# Programs put strings everywhere, and a fault with one is close by.
REACH = {
    **dict.fromkeys(STRING_ROLES, NEAR),
    **dict.fromkeys(RAW_ROLES, EVERYWHERE & ~(USERS | OUTER_HOLDER)),
    Role.DATA: 0,
}


def mask_of(types: Iterable[str]) -> int:
    return sum({BITS.get(name, BITS[UNLISTED_TYPE]) for name in types})


@cache
def types_of(mask: int) -> frozenset[str]:
    return frozenset(name for name, bit in BITS.items() if mask & bit)


SEARCH_RESULT = mask_of(["google_search_result"])
FRAGMENT_DELTAS = mask_of(schema.FRAGMENT_DELTAS)


class Family:
    """The labels that have one origin."""

    def __init__(self, origin: Origin) -> None:
        self.origin = origin
        # If a type or a shape is the origin, the values of other origins that come to the same place.
        self.outranked_by: list[ApiLabel] = []
        self.added: dict[Role, Allocation] = {}  # What the program stores in the values.
        self._subjects: dict[tuple[Role, ir.Node | None], Subject] = {}
        self._labels: dict[tuple[Subject, Form], ApiLabel] = {}

    def subject(self, role: Role, call: ir.Node | None = None) -> Subject:
        if (role, call) not in self._subjects:
            self._subjects[role, call] = Subject(role, self.origin, None, None)
        return self._subjects[role, call]

    def is_outranked(self) -> bool:
        """Whether a value from an origin that stands is there in any case. Of two that reach each other, both stand."""
        others = {label.family for label in self.outranked_by if (label.role, None) in self._subjects}
        return any(not other._leads_to(self) for other in others)

    def _leads_to(self, family: Family) -> bool:
        found, seen = [self], {self}
        for other in found:
            found += {label.family for label in other.outranked_by} - seen
            seen.update(found[len(seen) :])
        return family in seen

    def label(self, role: Role, form: Form = Form.SDK) -> ApiLabel:
        return self.label_of(self.subject(role), form)

    def label_of(self, subject: Subject, form: Form) -> ApiLabel:
        if (subject, form) not in self._labels:
            self._labels[subject, form] = ApiLabel(self, subject, form, None, None)
        return self._labels[subject, form]


class ApiLabel(Owner):
    __slots__ = ("_derived", "family", "form", "kind", "parent", "role", "subject", "token", "tracked")

    def __init__(
        self, family: Family, subject: Subject, form: Form, parent: ApiLabel | None, token: ir.Node | None
    ) -> None:
        self.family, self.subject, self.form, self.parent, self.token = family, subject, form, parent, token
        self.role = subject.role
        self.tracked = (
            FAR if subject.key == "arguments" and self.role is Role.FRAGMENT else REACH.get(self.role, EVERYWHERE)
        )
        key = (Each, subject.key.from_start) if isinstance(subject.key, Each) else subject.key
        self.kind = (self.role, form, self.role is Role.DATA or key, parent.kind if parent else family.origin[1:4])
        self._derived: dict[object, Label] = {}

    @property
    def is_list(self) -> bool:
        return self.role in ELEMENTS

    def merge_into(self, twin: Label) -> None:
        if isinstance(twin, ApiLabel):
            self.subject.merge_into(twin.subject)
            if self.parent and twin.parent:
                self.parent.merge_into(twin.parent)

    def frozen(self, mask: int) -> Api:
        parent = self.parent.frozen(mask >> WIDTH) if self.parent else None
        return Api(self.subject.canonical, self.form, types_of(mask & ALL), parent, self.token)

    def child(self, role: Role, key: object, token: ir.Node | None) -> ApiLabel:
        found = self._derived.get((role, key, token))
        if not isinstance(found, ApiLabel):
            found = ApiLabel(self.family, self.subject.child(role, key), self.form, self, token)
            self._derived[role, key, token] = found
        return found

    def dumped(self) -> ApiLabel:
        if self.form is not Form.SDK:
            return self
        found = self._derived.get(Form.DUMP)
        if not isinstance(found, ApiLabel):
            found = self._derived[Form.DUMP] = ApiLabel(self.family, self.subject, Form.DUMP, self.parent, self.token)
        return found

    def parsed(self) -> ApiLabel:
        """The JSON in a response, or in one of its lines."""
        is_event = self.role is Role.LINE or self.family.origin.streams
        return self.family.label(Role.EVENT if is_event else Role.INTERACTION, Form.REST)

    def returned_at(self, call: ir.Node) -> ApiLabel:
        """Each call of a wrapper gives a value of its own."""
        if self.parent or self.role not in (Role.INTERACTION, Role.STREAM):
            return self
        return self.family.label_of(self.family.subject(self.role, call), self.form)

    def buffer(self) -> ApiLabel:
        """One buffer stands for all that join the text, or the arguments, of this fragment's stream."""
        subject = self.family.subject(Role.STREAM).child(Role.BUFFER, self.subject.key == "text")
        return self.family.label_of(subject, Form.SDK)

    def writable(self, store: Store) -> Allocation | None:
        added = self.family.added
        if self.role not in added:
            added[self.role] = Allocation(Shape.LIST if self.role in ELEMENTS else Shape.RECORD, None, store.unit)
        return added[self.role]

    def read(self, graph: Graph, load: Load, context: Context | None, mask: int) -> None:
        key = load.key
        if self.role is Role.DATA or self.role in STRING_ROLES:
            if self.role is Role.DATA or key == "value":  # Of an enum.
                graph.add(load.target, self, context, mask)
        elif self.role in RAW_ROLES:
            if key in BODY_FIELDS:
                self.parsed().read(graph, load, context, ALL)
            elif key not in ENVELOPE_FIELDS:
                is_line = isinstance(key, Each) and self.role is Role.RESPONSE
                graph.put(load.target, self.family.label(Role.LINE, self.form) if is_line else self, context, mask)
        elif key == "__dict__":
            graph.put(load.target, self.dumped(), context, mask)
        elif isinstance(key, str):
            self._note(graph, load, mask)
            graph.add(load.target, self.child(self._role_of(key, mask), key, load.token), context, mask << WIDTH | ALL)
        elif self.role in ELEMENTS and key is not Key.KEYS:
            if isinstance(key, int) and self.role is not Role.STREAM:
                self._note(graph, load, mask)
            # The events of a stream are one value, whichever loop takes them.
            position = Each(None) if self.role is Role.STREAM else Each(load.token) if isinstance(key, Key) else key
            graph.put(load.target, self.child(ELEMENTS[self.role], position, load.token), context, mask << WIDTH | ALL)

    def _note(self, graph: Graph, load: Load, mask: int) -> None:
        if load.node is not None:
            if load.receivers is None:
                load.receivers = {}
                graph.notes.append(load)
            load.receivers[self] = load.receivers.get(self, 0) | mask

    def _role_of(self, name: str, mask: int) -> Role:
        role = FIELDS.get(self.role, {}).get(name, Role.DATA)
        if role is Role.RESULTS and mask & ALL != SEARCH_RESULT:
            return Role.DATA
        if role is Role.FRAGMENT and name == "arguments" and not mask & FRAGMENT_DELTAS:
            return Role.DATA  # A tool's delta has its arguments whole.
        return role
