"""Other providers' replies have `outputs` too, and the flow cannot always keep them apart from an interaction."""

from enum import Enum, auto

from flake8_interactions import schema
from flake8_interactions.flow.facts import Facts, Read
from flake8_interactions.flow.questions.classes import is_replaced
from flake8_interactions.flow.questions.receivers import other_receivers
from flake8_interactions.flow.questions.structure import are_either_or, ways_to
from flake8_interactions.flow.roles import Evidence
from flake8_interactions.flow.values import Object, Shape
from flake8_interactions.syntax.queries import function_of


class Owner(Enum):
    THIS_API = auto()
    ANOTHER = auto()
    UNKNOWN = auto()


def meant_for(facts: Facts, read: Read, news: list[Read]) -> Owner:
    """Where the interaction is read the new way as well, and something else comes to this read, it may be for that.

    One sign is that the other value has the field, another that only one of the reads runs. It takes both to be sure.
    """
    origin, home = read.receiver.origin, function_of(read.node)
    is_only_declared = origin.evidence is Evidence.TYPE
    may_be_mixed = news or is_only_declared or home is not function_of(origin.node)
    others = other_receivers(facts, read.token) if may_be_mixed else []
    if not others:
        return Owner.THIS_API
    made = [other for other in others if other.writes(read.name)]
    if is_only_declared and made == others:
        return Owner.ANOTHER  # What the flow shows outranks the type.
    rivals = [other for other in others if other.is_from(schema.PACKAGES_WITH_OUTPUTS)]
    overrides = any(is_replaced(new.node, read.node) for new in news)
    is_choice = overrides or any(are_either_or(facts, read.written, new.written) for new in news)
    # An object of the program's own may stand in for an interaction, as a default or a cached reply does.
    if (rivals and is_choice) or (made and overrides):
        return Owner.ANOTHER
    if (news and (rivals or made)) or (is_choice and any(map(_is_unknown, others))):
        return Owner.UNKNOWN
    asks_rival = any(rival.node and function_of(rival.node) is home for rival in rivals)
    return Owner.UNKNOWN if asks_rival and home not in ways_to(facts, origin.node) else Owner.THIS_API


def _is_unknown(value: Object) -> bool:
    return value.shape is Shape.UNKNOWN and not value.is_from(schema.LOOK_ALIKE_PACKAGES)
