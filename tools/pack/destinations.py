"""Looks forward: whether a value ends up in a given place, through variables and the file's own functions."""

from tools.pack.forms import call, function, method, returned, short, statement, unwrapped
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
    nearest,
    no,
    precedes,
    same,
    sealed,
    text,
    upward,
)
from tools.pack.origins import callee_named, opaque, own_member, searchable, target, variable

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


@template
def goes_on_to(g: Grammar, carried: Matcher, arrives: Matcher) -> Matcher:
    """A variable that is used where it arrives."""
    itself = same("NAME")
    uses = has(itself, no(inside(adding_method(g))), arrives, until=END)
    rebinds = has(itself, target(g), no(g.assigned(downward(carried, itself))), until=opaque(g))
    onward = every(no(function(g)), uses)
    later = precedes(onward, until=END)
    undisturbed = every(searchable(g), later, no(precedes(rebinds, later, until=END)))
    next_in_block = nearest(statement(g), either(precedes(onward), undisturbed))
    # Where the name also serves another API, only the order of statements tells which value goes where.
    is_ambiguous = has(either(converts(g, itself, carried), every(itself, rival_argument(g))), until=END)
    elsewhere = in_lifetime(g, itself, uses, no(is_ambiguous))
    return every(variable(g), itself, either(next_in_block, elsewhere))


@template
def part_of(g: Grammar, carried: Matcher, place: Matcher) -> Matcher:
    """Written in the place, or carried into what is."""
    return upward(carried, place)


@template
def one_hop_from(g: Grammar, carried: Matcher, place: Matcher, arrives: Matcher) -> Matcher:
    """In the place, or stored, added or returned to where it arrives."""
    holder, helper = goes_on_to(g, carried, arrives), same("FUNCTION")
    is_called = inside(kind(g.root), short(g), has(callee_named(g, helper), arrives, until=END), until=END)
    is_result = every(returned(g), nearest(function(g), either(arrives, sealed(g.function_named(helper), is_called))))
    return part_of(g, carried, either(place, g.stored(holder), added_to(g, holder), is_result))


@template
def near(g: Grammar, carried: Matcher, place: Matcher) -> Matcher:
    """At most one hop from the place. ast-grep takes a template within its own argument for a cycle."""
    return one_hop_from(g, carried, place, part_of(g, carried, place))


@template
def reaching(g: Grammar, carried: Matcher, place: Matcher) -> Matcher:
    """A value, or a variable, that gets to the place in at most two hops. `carried` holds within one hop."""
    arrives = near(g, carried, place)
    return either(one_hop_from(g, carried, place, arrives), unwrapped(g, goes_on_to(g, carried, arrives)))
