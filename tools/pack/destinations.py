"""Looks forward: whether a value ends up in a given place, through variables and the file's own functions."""

from tools.pack.forms import call, function, method, returned, short, statement, wrapped
from tools.pack.grammar import Grammar, utility
from tools.pack.matchers import (
    END,
    Matcher,
    downward,
    either,
    every,
    has,
    inside,
    kind,
    nearest,
    no,
    precedes,
    sealed,
    text,
    upward,
)
from tools.pack.origins import callee_named, metavariable, opaque, own_member, searchable, target, variable

ADDERS = ("append", "extend", "insert", "push", "unshift", "update")
RIVAL_CALLS = r"\.(?:responses|messages|completions|chats)\.\w+$|(?i:generate_?content)\w*$"


@utility
def rival_argument(g: Grammar) -> Matcher:
    """Part of a call to another API whose requests look the same."""
    return nearest(kind(g.call), has(text(RIVAL_CALLS), field="function"))


@utility
def adding_method(g: Grammar) -> Matcher:
    """A method that puts its arguments into a list or a mapping."""
    return method(g, ADDERS)


def added_to(g: Grammar, holder: Matcher) -> Matcher:
    adding = call(g, every(adding_method(g), has(holder, field="object")))
    return either(
        every(no(adding_method(g)), inside(adding, until=no(kind(g.arguments)))),
        inside(kind(g.augmented_assignment), has(holder, field="left"), field="right"),
    )


def in_lifetime(g: Grammar, itself: Matcher, *matchers: Matcher) -> Matcher:
    """The code that shares this variable matches: its class, or the function that binds it, or else the file."""
    binds = has(itself, target(g), until=opaque_function(g))
    as_member = every(own_member(g), itself)
    owner = either(
        every(kind(*g.classes), has(as_member, until=END)),
        every(function(g), binds),
        every(kind(g.root), no(has(either(every(function(g), binds), as_member), until=END))),
    )
    return inside(kind(*g.classes, *g.functions, g.root), short(g), owner, *matchers, until=END)


@utility
def opaque_function(g: Grammar) -> Matcher:
    """Nothing below this node binds a name of the enclosing function."""
    return either(function(g), kind(g.call))


def converts(g: Grammar, itself: Matcher, carried: Matcher) -> Matcher:
    """The target of `history = convert(history)`."""
    converted = every(has(variable(g), itself, until=END), no(downward(carried, itself)))
    return every(itself, g.assigned(converted))


def _goes_on_to(g: Grammar, name: str, carried: Matcher, arrives: Matcher) -> Matcher:
    """A variable that is used where it arrives."""
    itself = metavariable(name)
    uses = has(itself, no(inside(adding_method(g))), arrives, until=END)
    rebinds = has(itself, target(g), no(g.assigned(downward(carried, itself))), until=opaque(g))
    onward = every(no(function(g)), uses)
    later = precedes(onward, until=END)
    undisturbed = every(searchable(g), later, no(precedes(rebinds, later, until=END)))
    next_in_block = nearest(statement(g), either(precedes(onward), undisturbed))
    # Where the name also serves another API, only the order of statements tells which value goes where.
    is_ambiguous = has(either(converts(g, itself, carried), every(itself, rival_argument(g))), until=END)
    elsewhere = in_lifetime(g, itself, uses, no(is_ambiguous))
    return every(variable(g), sealed(itself, either(next_in_block, elsewhere)))


def reaching(g: Grammar, name: str, place: Matcher, carried: Matcher, hops: int) -> Matcher:
    """A value, or a variable, that gets to the place in at most so many hops. `carried` holds within one hop."""
    direct = g.define(f"{name}-place", f"The place of: {name}.", place)
    arrives = g.define(f"{name}-hop-0", f"Written as part of: {name}.", upward(carried, direct))
    for hop in range(1, hops + 1):
        label = f"{name}-hop-{hop}"
        holder = g.define(
            f"{label}-variable", f"A variable on its way to: {name}.", _goes_on_to(g, label, carried, arrives)
        )
        helper = metavariable(f"{label}-function")
        is_called = inside(kind(g.root), short(g), has(callee_named(g, helper), arrives, until=END), until=END)
        handed_on = g.define(
            f"{label}-handover",
            f"Stored, added or returned on its way to: {name}.",
            either(
                direct,
                g.stored(holder),
                added_to(g, holder),
                every(returned(g), nearest(function(g), either(arrives, sealed(g.function_named(helper), is_called)))),
            ),
        )
        arrives = g.define(label, f"At most {hop} hops from: {name}.", upward(carried, handed_on))
    return g.define(
        name, f"A value or a variable that ends up as: {name}.", either(arrives, downward(wrapped(g), holder))
    )
