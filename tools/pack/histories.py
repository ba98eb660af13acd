"""GIA402 to GIA404: what stands in a request's `input`."""

from flake8_interactions import schema
from tools.pack.destinations import added_to, converts, in_lifetime, reaching, rival_argument
from tools.pack.evidence import api_file, presumed_interaction, steps
from tools.pack.forms import call, entry, key_token, method, read, scope_says, string, unwrapped, value_of, wrapped
from tools.pack.grammar import Grammar, template, utility
from tools.pack.matchers import (
    END,
    Matcher,
    downward,
    either,
    every,
    has,
    inside,
    kind,
    no,
    part,
    same,
    sealed,
    text,
    upward,
    word,
)
from tools.pack.origins import held, result_of, variable
from tools.pack.requests import request


@utility
def listed(g: Grammar) -> Matcher:
    """The node is an entry or a part of the list that its parent builds."""
    return either(wrapped(g), g.listed(), every(kind(g.arguments), inside(text(r"^dict\("))))


@utility
def history(g: Grammar) -> Matcher:
    """A list, or an entry of one, that is sent as `input`."""
    return reaching(g, listed(g), value_of(g, ("input",), request(g)))


@utility
def literal(g: Grammar) -> Matcher:
    """A mapping that is written out."""
    return every(g.mapping(), either(no(kind(g.arguments)), inside(text(r"^dict\("))))


@utility
def turn_literal(g: Grammar) -> Matcher:
    """A mapping with a `role`. It has no `type`, no spread that may bring one, and not `generate_content`'s `parts`."""
    other = either(entry(g, ("parts", "type")), text(r"^(?:\*\*|\.\.\.)"))
    return every(literal(g), has(entry(g, ("role",))), no(has(other)))


@utility
def replayed(g: Grammar) -> Matcher:
    """A value that is sent as `input`, as it is or as the `content` of an entry."""
    content = value_of(g, ("content",), every(literal(g), history(g)))
    return either(history(g), upward(listed(g), content))


def _typed(g: Grammar, *types: str) -> Matcher:
    return every(literal(g), has(entry(g, ("type",), unwrapped(g, string(g, *types)))))


def turn(g: Grammar) -> Matcher:
    is_converter = every(scope_says(g, "user_input"), scope_says(g, "provider|backend|vendor"))
    sent = every(turn_literal(g), no(is_converter), history(g))
    return every(kind(*g.keys), word("role"), sealed(api_file(g), key_token(g, "role", sent)))


@template
def with_entry(g: Grammar, written: Matcher) -> Matcher:
    """A list, or a part of one, with such an entry: a literal, a variable or a builder's result."""
    return downward(listed(g), held(g, either(written, result_of(g, unwrapped(g, written)))))


@template
def mixing(g: Grammar, first: Matcher, second: Matcher) -> tuple[Matcher, dict[str, Matcher]]:
    """Both kinds are in one list. Two plain assignments are not enough: they may be alternatives."""
    itself = same("HISTORY")
    grown, written = part("grown"), part("written")

    def both(one: Matcher, other: Matcher) -> Matcher:
        return every(has(grown, one, until=END), has(written, other, until=END))

    mixes = either(has(written, first, second, until=END), both(first, second), both(second, first))
    emptied = every(text(r"\.clear\(\)$|\.length = 0$|\.splice\(0\)$"), has(has(itself, field="object")))
    starts_anew = either(converts(g, itself, listed(g)), emptied, every(itself, rival_argument(g)))
    in_variable = every(variable(g), sealed(itself, in_lifetime(g, itself, mixes, no(has(starts_anew, until=END)))))
    return either(every(first, second), downward(listed(g), part("in_variable"))), {
        "grown": either(added_to(g, itself), every(g.stored(itself), downward(listed(g), itself))),
        "written": either(grown, g.stored(itself)),
        "in_variable": in_variable,
    }


def mixed_history(g: Grammar) -> Matcher:
    current = either(with_entry(g, _typed(g, *schema.CONTENT_STEP_TYPES)), downward(listed(g), steps(g)))
    block = with_entry(g, _typed(g, *schema.CONTENT_TYPES))
    result = with_entry(g, _typed(g, "function_result"))
    outputs = every(
        read(g, ("outputs",), presumed_interaction(g)),
        no(inside(kind(*g.conditionals), text("steps"), until=kind(*g.functions))),
    )
    legacy = either(with_entry(g, turn_literal(g)), downward(listed(g), outputs), block)
    mixed = either(mixing(g, current, legacy), mixing(g, result, block))
    has_steps = inside(kind(g.root), text(r"\bsteps\b|user_input|model_output|function_result"), until=END)
    sent = key_token(g, "input", request(g))
    return every(
        kind(*g.keys),
        word("input"),
        sealed(api_file(g), has_steps, sent, key_token(g, "input", no(kind(g.root)), mixed)),
    )


def malformed_step(g: Grammar) -> Matcher:
    as_text = every(_typed(g, *schema.CONTENT_STEP_TYPES), has(entry(g, ("content",), kind(*g.strings))), history(g))
    alone = every(_typed(g, *schema.STEP_TYPES), upward(wrapped(g), value_of(g, ("input",), request(g))))
    appended = inside(kind(g.arguments), inside(call(g, method(g, ("append", "push")))))
    nested = every(either(appended, inside(kind(g.array))), no(text(r"^\*")), steps(g), history(g))
    return either(
        every(kind(g.literal), sealed(has(entry(g, ("type",))), api_file(g), either(as_text, alone))),
        every(kind(g.member), sealed(method(g, ("steps",)), api_file(g), nested)),
    )
