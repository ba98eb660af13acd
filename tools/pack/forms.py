"""Forms of code that both languages have: reads, calls, keys, scopes."""

from tools.pack.grammar import Grammar, template, utility
from tools.pack.matchers import (
    END,
    QUOTE,
    Matcher,
    downward,
    either,
    every,
    has,
    inside,
    kind,
    nearest,
    no,
    nth,
    one_of,
    part,
    same,
    text,
    upward,
    word,
)

# A search through a scope is made for each candidate, which is quadratic unless the scope's size is capped.
LONGEST_SEARCH = 1500
ANYTHING = same("_")


@utility
def short(g: Grammar) -> Matcher:
    """Code that is short enough to be searched once for each candidate."""
    return no(text(rf"\A(?:.*\n){{{LONGEST_SEARCH}}}"))


@utility
def function(g: Grammar) -> Matcher:
    """Any kind of function."""
    return kind(*g.functions)


@utility
def scope(g: Grammar) -> Matcher:
    """The file, or a function that is not a one-expression callback."""
    callback = every(inside(kind(g.arguments)), no(has(kind(*g.blocks), field="body")))
    return either(kind(g.root), every(function(g), no(callback)))


@utility
def statement(g: Grammar) -> Matcher:
    """A child of a block."""
    return inside(kind(*g.blocks))


@utility
def wrapped(g: Grammar) -> Matcher:
    """The parent has this node's value: parentheses, `await`, a cast, a default, a copy."""
    return g.wrapped()


@utility
def returned(g: Grammar) -> Matcher:
    """What a function returns."""
    return either(inside(kind("return_statement")), every(no(kind(*g.blocks)), inside(function(g), field="body")))


@utility
def argument(g: Grammar) -> Matcher:
    """A value that is handed to a function which may do anything with it."""
    builtin = text(r"^(?:print|len|str|getattr|hasattr|console\.\w+|(?:\w+\.)*log(?:ger|ging)?\.\w+|JSON\.stringify)$")
    return upward(wrapped(g), inside(kind(g.arguments), no(inside(has(builtin, field="function")))))


def file_says(g: Grammar, pattern: str) -> Matcher:
    return inside(kind(g.root), text(pattern), until=END)


def scope_says(g: Grammar, pattern: str) -> Matcher:
    return nearest(scope(g), text(pattern))


def scope_has(g: Grammar, *matchers: Matcher) -> Matcher:
    return nearest(scope(g), short(g), has(*matchers, until=END))


def scope_lacks(g: Grammar, *matchers: Matcher) -> Matcher:
    """Not the negation of `scope_has`: nothing is known about a scope that is too long to search."""
    return nearest(scope(g), short(g), no(has(*matchers, until=END)))


@template
def unwrapped(g: Grammar, value: Matcher) -> Matcher:
    """The value, under any parentheses, `await`, casts and defaults."""
    return downward(wrapped(g), value)


def string(g: Grammar, *words: str) -> Matcher:
    return every(kind(*g.strings), word(*words))


def call(g: Grammar, callee: Matcher, *arguments: Matcher) -> Matcher:
    passed = has(*arguments, field="arguments") if arguments else {}
    return every(kind(g.call), has(callee, field="function"), passed)


def method(g: Grammar, names: tuple[str, ...], receiver: Matcher | None = None) -> Matcher:
    on_receiver = has(receiver, field="object") if receiver else {}
    return every(kind(g.member), has(word(*names), field=g.member_field), on_receiver)


@template
def tested(g: Grammar, subject: Matcher) -> Matcher:
    """A string that the subject is compared with."""
    return g.tested(subject)


@template
def assigned(g: Grammar, value: Matcher) -> Matcher:
    """A target that is given the value."""
    return g.assigned(value)


@template
def element(g: Grammar, iterable: Matcher) -> Matcher:
    """A target that takes each element in turn."""
    return g.element(iterable)


@template
def destructured(g: Grammar, key: Matcher, source: Matcher) -> Matcher:
    """A key in a pattern that takes the source apart."""
    return g.destructured(key, source)


def field_pattern(*fields: str) -> str:
    """Finds a read of the fields in the text of a scope."""
    names = one_of(fields)
    return rf"\.{names}\b|{QUOTE}{names}{QUOTE}|\{{[^{{}}]*\b{names}\b[^{{}}]*\}}\s*=[^=]"


@utility
def get_method(g: Grammar) -> Matcher:
    """`value.get`"""
    return method(g, ("get",))


@utility
def getter(g: Grammar) -> Matcher:
    """A function that is named as if it read a field: `getattr`, `Object.hasOwn`, a project's own."""
    return every(text(r"(?i-u:attr|get|has|own|prop|field|pluck|pick|read|value)\w*$"), no(text("^(?:set|del)attr")))


@utility
def way_to_receiver(g: Grammar) -> Matcher:
    """What stands between a reading call and the value that it reads from."""
    return either(kind(g.arguments), every(get_method(g), inside(kind(g.call), field="function")))


@utility
def receiver_place(g: Grammar) -> Matcher:
    """Within a read, the value that is read from."""
    place = either(
        inside(kind(g.member), field="object"),
        inside(kind(g.subscript), field=g.subscript_object),
        every(inside(kind(g.arguments)), nth(1)),
        inside(g.membership(kind(*g.strings))),
    )
    return every(no(kind(*g.strings)), place)


@template
def reading(g: Grammar, field: Matcher) -> Matcher:
    """Reads the field: as a member, by subscript, through a getter, or with `in`."""
    key = every(kind(*g.strings), field)
    spellings = either(
        every(kind(g.member), has(field, field=g.member_field)),
        every(kind(g.subscript), has(key, field=g.subscript_index)),
        call(g, get_method(g), has(nth(1), key)),
        call(g, getter(g), has(key, nth(2))),
        g.membership(key),
    )
    return every(spellings, no(inside(kind(g.assignment), field="left")))


@template
def reading_from(g: Grammar, field: Matcher, receiver: Matcher) -> Matcher:
    """Reads the field of the receiver."""
    return every(reading(g, field), has(receiver_place(g), receiver, until=no(way_to_receiver(g))))


def read(g: Grammar, fields: tuple[str, ...], receiver: Matcher = ANYTHING) -> Matcher:
    """An expression that reads one of the fields, in any spelling."""
    return reading(g, word(*fields)) if receiver is ANYTHING else reading_from(g, word(*fields), receiver)


def read_at(g: Grammar, *expression: Matcher) -> Matcher:
    """A field's token, inside the expression that reads it."""
    return every(no(receiver_place(g)), inside(*expression, until=no(kind(g.arguments))))


@template
def field_token(g: Grammar, field: Matcher, receiver: Matcher) -> Matcher:
    """The token that names a field of the receiver, which is where a finding stands."""
    is_read = either(read_at(g, reading_from(g, field, receiver)), destructured(g, field, receiver))
    return every(kind(*g.keys), field, is_read)


def read_token(g: Grammar, fields: tuple[str, ...], receiver: Matcher) -> Matcher:
    return field_token(g, word(*fields), receiver)


@template
def read_for(g: Grammar, field: Matcher) -> tuple[Matcher, dict[str, Matcher]]:
    """A value from which the field is read."""
    taken_apart = g.stored(every(text(r"^\{"), has(field, until=END)))
    is_read = either(every(receiver_place(g), inside(reading(g, field), until=no(way_to_receiver(g)))), taken_apart)
    return upward(wrapped(g), part("is_read")), {"is_read": is_read}


def receiver_of(g: Grammar, fields: tuple[str, ...]) -> Matcher:
    return read_for(g, word(*fields))


def _entry(g: Grammar, key: Matcher, value: Matcher | None = None) -> Matcher:
    with_value = has(value, field="value") if value else {}
    shorthand = every(kind(*g.names[1:2]), key, value or {}) if g.names[1:] else {}
    return either(every(kind(*g.pairs), has(nth(1), key), with_value), shorthand)


def entry(g: Grammar, keys: tuple[str, ...], value: Matcher | None = None) -> Matcher:
    """A child of a mapping: `key: value`, `key=value` or the shorthand `key`."""
    return _entry(g, word(*keys), value)


@template
def setting_token(g: Grammar, key: Matcher, owner: Matcher, value: Matcher) -> Matcher:
    """The token that sets a key of the owner to the value, in a literal or by assignment."""
    in_literal = every(_entry(g, key, value), inside(g.mapping(), owner))
    is_set = inside(kind(g.assignment), has(value, field="right"), field="left")
    place = either(
        every(kind(g.member), is_set, has(owner, field="object")),
        every(kind(g.subscript), is_set, has(owner, field=g.subscript_object)),
    )
    return every(kind(*g.keys), key, either(in_literal, every(nth(1), inside(in_literal)), inside(place)))


def key_token(g: Grammar, key: str, owner: Matcher, value: Matcher | None = None) -> Matcher:
    return setting_token(g, word(key), owner, value or ANYTHING)


@template
def setting_value(g: Grammar, key: Matcher, owner: Matcher) -> Matcher:
    """What is set under a key of the owner."""
    in_literal = every(_entry(g, key), inside(g.mapping(), owner))
    index = has(kind(*g.strings), key, field=g.subscript_index)
    place = either(
        every(kind(g.member), has(key, field=g.member_field), has(owner, field="object")),
        every(kind(g.subscript), index, has(owner, field=g.subscript_object)),
    )
    return either(every(kind(*g.names), in_literal), inside(in_literal, field="value"), g.stored(place))


def value_of(g: Grammar, keys: tuple[str, ...], owner: Matcher) -> Matcher:
    return setting_value(g, word(*keys), owner)
