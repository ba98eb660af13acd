"""What a value of the API can be, and what its fields hold: tables only."""

from enum import Enum, auto

from flake8_interactions import schema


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
# No role leads back to itself, so a chain of fields has an end.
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
BODY_ROLES = frozenset({Role.INTERACTION, Role.EVENT})
RAW_ROLES = frozenset({Role.RESPONSE, Role.LINE})
TAG_FIELDS = frozenset({"type", "event_type"})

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

# The SDK's classes: the role of their values, and the one `type` that each has, if it has just one.
CLASSES: dict[str, tuple[Role, str | None]] = {
    "Interaction": (Role.INTERACTION, None),
    "Usage": (Role.USAGE, None),
    "Step": (Role.STEP, None),
    "Content": (Role.CONTENT, None),
    "Annotation": (Role.ANNOTATION, None),
    "GoogleSearchResult": (Role.RESULT, None),
    **dict.fromkeys(("InteractionSSEEvent", "InteractionEvent"), (Role.EVENT, None)),
    **dict.fromkeys(("StepDeltaData", "Delta"), (Role.DELTA, None)),
    **{
        name: (role, tag)
        for role, table in (
            (Role.EVENT, schema.EVENT_CLASSES),
            (Role.STEP, schema.STEP_CLASSES),
            (Role.CONTENT, schema.CONTENT_CLASSES),
            (Role.OUTPUT, schema.LEGACY_OUTPUT_CLASSES),
            (Role.DELTA, schema.DELTA_CLASSES),
            (Role.ANNOTATION, schema.ANNOTATION_CLASSES),
        )
        for name, tag in table.items()
    },
}
