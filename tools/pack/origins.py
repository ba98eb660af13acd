"""Looks backward: where the value of a name, or of a call to a function of the file, came from."""

from tools.pack.forms import function, read, returned, short, statement, unwrapped
from tools.pack.grammar import Grammar, utility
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
    sealed,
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
    """A name, or a member of the class."""
    return either(kind(*g.names), own_member(g))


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


def metavariable(name: str) -> Matcher:
    """Lookups nest, so each has a metavariable of its own."""
    return same(name.upper().replace("-", "_"))


def bound(g: Grammar, name: str, binding: Matcher) -> Matcher:
    """A variable whose nearest binding is such a target.

    `stopBy` cannot see metavariables, so "nearest" is spelled: there is such a binding, and nothing overrides it.
    """
    itself, here = metavariable(name), metavariable(f"{name}-statement")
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
    return g.define(
        f"{name}-variable",
        f"A variable whose nearest binding gives it: {name.replace('-', ' ')}.",
        every(variable(g), sealed(itself, either(part("just_bound"), part("in_scope"), part("in_class")))),
        any_binding=every(itself, target(g)),
        wanted=every(itself, binding),
        binds=every(may_bind(g), has(wanted, until=opaque(g))),
        heads=every(headed(g), has(wanted, until=header_end(g))),
        earlier=every(searchable(g), follows(binds, until=END)),
        provides=either(heads, earlier),
        just_bound=nearest(either(statement(g), headed(g)), no(headed(g)), follows(binds)),
        overrides=overrides,
        in_scope=either(
            visible(function(g), no(function(g))), every(inside(function(g), until=END), no(is_local), visible(END, {}))
        ),
        in_class=every(own_member(g), nearest(kind(*g.classes), short(g), has(wanted, until=END))),
    )


def held(g: Grammar, name: str, comment: str, value: Matcher, *bindings: Matcher) -> Matcher:
    """The value or a variable that was given it, under any wrappers. `bindings` are more ways to be given it."""
    plain = g.define(f"{name}-expression", comment, value)
    given = either(g.assigned(unwrapped(g, plain)), *bindings)
    holder = bound(g, name, given)
    pattern = every(kind("object_pattern"), either(*bindings)) if any(bindings) and g.names[1:] else {}
    return g.define(
        name, f"{comment} Also a variable that holds it.", either(unwrapped(g, either(plain, holder)), pattern)
    )


def field_value(g: Grammar, name: str, field: str, receiver: Matcher, *bindings: Matcher) -> Matcher:
    """The value of the receiver's field, whether it is read or destructured."""
    key = g.destructured(word(field), receiver)
    renamed = inside(kind("pair_pattern"), has(key, field="key")) if g.names[1:] else {}
    comment = f"The value of the field `{field}`, as: {name.replace('-', ' ')}."
    return held(g, name, comment, read(g, (field,), receiver), key, renamed, *bindings)


def callee_named(g: Grammar, name: Matcher) -> Matcher:
    return every(
        kind(g.call), has(either(name, every(own_member(g), has(name, field=g.member_field))), field="function")
    )


def result_of(g: Grammar, name: str, value: Matcher) -> Matcher:
    """A call to a function or method of this file that returns the value."""
    itself = every(no(kind(g.member)), metavariable(f"{name}-function"))
    returns = has(returned(g), value, until=function(g))
    declared = has(g.function_named(itself), returns, until=either(function(g), kind(g.call)))
    return sealed(callee_named(g, itself), inside(kind(g.root), short(g), declared, until=END))
