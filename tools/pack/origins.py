"""Looks backward: where the value of a name, or of a call to a function of the file, came from."""

from tools.pack.forms import assigned, destructured, function, reading_from, returned, short, statement, unwrapped
from tools.pack.grammar import Grammar, template, utility
from tools.pack.matchers import (
    END,
    Matcher,
    either,
    every,
    follows,
    has,
    inside,
    kind,
    nearest,
    no,
    part,
    precedes,
    same,
    text,
    word,
)

SELF = r"^(?:self|this|cls)$"


@utility
def target(g: Grammar) -> Matcher:
    """A name in the place where it is bound."""
    return g.target()


@utility
def opaque(g: Grammar) -> Matcher:
    """Nothing below this node binds a name for the code after it."""
    return g.opaque()


@utility
def own_member(g: Grammar) -> Matcher:
    """`self.name` or `this.name`."""
    return every(kind(g.member), has(text(SELF), field="object"))


@utility
def variable(g: Grammar) -> Matcher:
    """A name, a member of the class, or state that Streamlit or React keeps."""
    state = every(kind(g.member), text(r"^(?:(?:st\.)?session_state\.\w+|\w+\.current)$"))
    return either(kind(*g.names), own_member(g), state)


@utility
def headed(g: Grammar) -> Matcher:
    """A node that may bind a name for its own body."""
    return kind(*g.headed)


@utility
def header_end(g: Grammar) -> Matcher:
    """Nothing below this node is part of a loop's or a function's header."""
    return either(opaque(g), kind(*g.blocks))


@utility
def may_bind(g: Grammar) -> Matcher:
    """A quick test that spares most statements a search."""
    return every(no(function(g), kind(*g.classes)), text(r"=|\b(?:as|for|let|var)\b"))


@utility
def searchable(g: Grammar) -> Matcher:
    """A statement whose block is short enough to search."""
    return inside(kind(*g.blocks), short(g))


@template
def bound(g: Grammar, binding: Matcher) -> tuple[Matcher, dict[str, Matcher]]:
    """A variable whose nearest binding is such a target.

    `stopBy` cannot see metavariables, so "nearest" is spelled: there is such a binding, and nothing overrides it.
    """
    itself, here = same("NAME"), same("STATEMENT")
    wanted, binds, heads, earlier, provides = map(part, ("wanted", "binds", "heads", "earlier", "provides"))
    any_binding = part("any_binding")
    restored = precedes(binds, precedes(here, until=END), until=END)
    rebinds = every(may_bind(g), has(any_binding, until=opaque(g)), no(binds, restored))
    overrides = either(
        every(headed(g), has(any_binding, until=header_end(g)), no(heads)),
        every(searchable(g), here, follows(rebinds, until=END)),
    )

    def visible(until: Matcher | str, level: Matcher) -> Matcher:
        is_overridden = inside(level, part("overrides"), either(earlier, inside(provides, until=until)), until=until)
        return every(inside(either(heads, every(level, earlier)), until=until), no(is_overridden))

    is_local = nearest(function(g), short(g), has(any_binding, until=either(function(g), kind(g.call))))
    return every(variable(g), itself, either(part("just_bound"), part("in_scope"), part("in_class"))), {
        "any_binding": every(itself, target(g)),
        "wanted": every(itself, binding),
        "binds": every(may_bind(g), has(wanted, until=opaque(g))),
        "heads": every(headed(g), has(wanted, until=header_end(g))),
        "earlier": every(searchable(g), follows(binds, until=END)),
        "provides": either(heads, earlier),
        "just_bound": nearest(either(statement(g), headed(g)), no(headed(g)), follows(binds)),
        "overrides": overrides,
        "in_scope": either(
            visible(function(g), no(function(g))), every(inside(function(g), until=END), no(is_local), visible(END, {}))
        ),
        "in_class": every(own_member(g), nearest(kind(*g.classes), short(g), has(wanted, until=END))),
    }


@template
def given(g: Grammar, value: Matcher) -> Matcher:
    """A target that is given the value, under any wrappers."""
    return assigned(g, unwrapped(g, value))


@template
def held(g: Grammar, value: Matcher) -> Matcher:
    """The value or a variable that was given it, under any wrappers."""
    return unwrapped(g, either(value, bound(g, given(g, value))))


@template
def held_or_bound(g: Grammar, value: Matcher, binding: Matcher) -> Matcher:
    """The value, or a variable that was given it by assignment or as such a target."""
    holder = bound(g, either(given(g, value), binding))
    pattern = every(kind("object_pattern"), binding) if g.names[1:] else {}
    return either(unwrapped(g, either(value, holder)), pattern)


@template
def held_field(g: Grammar, field: Matcher, receiver: Matcher) -> Matcher:
    """The value of the receiver's field, whether it is read or destructured."""
    key = destructured(g, field, receiver)
    renamed = inside(kind("pair_pattern"), has(key, field="key")) if g.names[1:] else {}
    return held_or_bound(g, reading_from(g, field, receiver), either(key, renamed))


def field_value(g: Grammar, field: str, receiver: Matcher) -> Matcher:
    return held_field(g, word(field), receiver)


def callee_named(g: Grammar, name: Matcher) -> Matcher:
    return every(
        kind(g.call), has(either(name, every(own_member(g), has(name, field=g.member_field))), field="function")
    )


@template
def result_of(g: Grammar, value: Matcher) -> Matcher:
    """A call to a function or method of this file that returns the value."""
    itself = every(no(kind(g.member)), same("FUNCTION"))
    returns = has(returned(g), value, until=function(g))
    declared = has(g.function_named(itself), returns, until=either(function(g), kind(g.call)))
    return every(callee_named(g, itself), inside(kind(g.root), short(g), declared, until=END))
