"""The `result` of a function. It could be anything, and must now be a string, an object or a list of content blocks."""

from flake8_interactions.flow.questions.histories import History, Kind, is_string
from flake8_interactions.flow.values import Key, Object, Plain, Shape, Value, Write, objects

SCALARS = (Plain.NONE, Plain.NUMBER, Plain.TRUE, Plain.FALSE)


def result_writes(history: History) -> list[Write]:
    steps = objects(entry.value for entry in history.of_kind(Kind.RESULT))
    return [write for step in steps for write in step.writes("result")]


def is_refused(result: Value) -> bool:
    if not (isinstance(result, Object) and result.shape is Shape.LIST):
        return result in SCALARS
    items = result.stored(Key.ELEMENT)
    return bool(items) and all(item in SCALARS or is_string(item) or _is_untyped(item) for item in items)


def _is_untyped(item: Value) -> bool:
    is_record = isinstance(item, Object) and item.shape is Shape.RECORD and bool(item.names())
    return is_record and not any(part.writes("type") or part.copies() for part in objects([item]))
