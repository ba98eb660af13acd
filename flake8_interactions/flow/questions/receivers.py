"""What else the code that a fix would change may run on: values that are not of the API, and fetched replies."""

from flake8_interactions.flow.facts import Facts, Read
from flake8_interactions.flow.values import Key, Object, Origin, Shape, Value, objects
from flake8_interactions.syntax import ir


def is_foreign(value: Value) -> bool:
    """Whether it is an object from elsewhere. An empty default, as in `reply or {}`, is none."""
    if not isinstance(value, Object):
        return False
    if value.shape in (Shape.RECORD, Shape.LIST):
        return bool(value.names() or value.writes(Key.ELEMENT) or value.copies())
    return value.shape in (Shape.UNKNOWN, Shape.INSTANCE)


def other_receivers(facts: Facts, token: ir.Node) -> list[Object]:
    """What a test hands to the project's code does not count."""
    others = (value for read in facts.reads_at[token][:1] for value in facts.ask.receivers(read))
    foreign = (value for value in objects(others) if is_foreign(value) and not value.is_shadow)
    return [value for value in foreign if not _is_from_a_test(facts, value, token)]


def is_created(facts: Facts, read: Read) -> bool:
    """Whether the reply is sure to come from `create`, whose steps do not start with the prompt."""
    return facts.once(_creations).issuperset(other.receiver.origin for other in facts.reads_at[read.token])


def _creations(facts: Facts) -> set[Origin]:
    return {send.origin for send in facts.sends if send.bodies and not send.origin.is_fetched}


def _is_from_a_test(facts: Facts, value: Value, token: ir.Node) -> bool:
    made = value.node if isinstance(value, Object) else None
    return made is not None and facts.ask.is_in_test(made) and not facts.ask.is_in_test(token)
