"""Replies that are read by hand, and fragments on their way into a buffer or a parser."""

from flake8_interactions import schema
from flake8_interactions.flow.facts import Growth, Parse
from flake8_interactions.flow.frame import Frame
from flake8_interactions.flow.heap import Key, Serialized
from flake8_interactions.flow.roles import ANY_TYPE, RAW_ROLES, Api, Form, Role
from flake8_interactions.flow.values import OPAQUE, Value, union
from flake8_interactions.syntax import ir

BODY_FIELDS = frozenset({"outputs", "steps", "usage", "role", "event_type", "delta", *schema.OUTPUT_PROPERTIES})
ENVELOPE_FIELDS = frozenset(
    {
        "done",
        "headers",
        "id",
        "length",
        "ok",
        "reason",
        "status",
        "statusCode",
        "statusText",
        "status_code",
        "type",
        "url",
    }
)


def raw_field(raw: Api, name: str) -> Value:
    """`.text`, `.body`, `.data` and `.value` lead on to the body, in one library or another."""
    return OPAQUE if name in ENVELOPE_FIELDS else (raw,)


def parsed(raw: Api) -> Api:
    is_event = raw.role is Role.LINE or raw.source.streams
    return raw.source.value(Role.EVENT if is_event else Role.INTERACTION, Form.REST)


def parse_json(frame: Frame, node: ir.Node, value: Value) -> Value:
    found: Value = ()
    atoms = [atom for atom in value if isinstance(atom, Api)]
    # A variable that holds the first fragment and then the growing buffer is a buffer.
    for text in [a for a in atoms if a.role is Role.BUFFER] or [a for a in atoms if a.role is Role.FRAGMENT]:
        frame.record(Parse(frame.place(node), text))
    for atom in value:
        if isinstance(atom, Api) and atom.role in RAW_ROLES:
            found = union(found, (parsed(atom),))
        elif isinstance(atom, Serialized):
            inner = frame.read(atom.slot(Key.ELEMENT))
            found = union(found, tuple(a.in_form(Form.DUMP) if isinstance(a, Api) else a for a in inner))
    return found or (frame.unknown(node),)


def buffer_of(fragment: Api) -> Api:
    """One buffer stands for all that join the text, or the arguments, of one stream."""
    root = fragment.source.value(Role.STREAM).subject
    return root.child(Role.BUFFER, fragment.subject.key == "text").atom(ANY_TYPE, None, None, Form.SDK)


def note_growth(frame: Frame, node: ir.Node, value: Value) -> None:
    for atom in value:
        if isinstance(atom, Api) and atom.role is Role.FRAGMENT:
            frame.record(Growth(frame.place(node), atom, buffer_of(atom)))


def joined(frame: Frame, node: ir.Node | None, parts: list[Value]) -> Value:
    """The string made of these parts, if they come from a stream. With a node, that is where the buffer grows."""
    found: Value = ()
    for part in parts:
        for atom in part:
            if not isinstance(atom, Api):
                continue
            if atom.role is Role.FRAGMENT:
                found = union(found, (buffer_of(atom),))
                if node:
                    note_growth(frame, node, (atom,))
            elif atom.role is Role.BUFFER or atom.role in RAW_ROLES:
                found = union(found, (atom,))
    return found
