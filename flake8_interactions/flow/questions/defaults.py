"""The strings that a library is given as a default, and hands back unless its user chooses another."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cache
from typing import NamedTuple

from flake8_interactions.flow.facts import Facts, Send, grouped
from flake8_interactions.flow.questions.structure import ways_to
from flake8_interactions.flow.values import Key, Literal, Object, Shape, Value, has_shape, objects, strings
from flake8_interactions.syntax import ir
from flake8_interactions.syntax.queries import only_value

DEFAULT_KEYWORDS = ("default", "fallback", "options", "value")
MARKS = r"""["' ]--\w|default: *[^\s:]+ *[,}\n]"""  # Spares most functions from being lowered.


class Option(NamedTuple):
    """An option of a command line."""

    name: str
    declaration: ir.Node
    default: ir.Node


def defaults_of(facts: Facts, send: Send, values: Iterable[Value], wanted: Collection[str]) -> list[Literal]:
    """For those of a request's values that come from code that we cannot see."""
    unknown = objects(values, Shape.UNKNOWN)
    if not unknown:
        return []
    given = [found for value in unknown for found in _handed(facts, value)]
    programs = [function.program for function in ways_to(facts, send.node)]
    programs += [program for program in facts.programs if facts.once(_naming)(program, (*wanted,))]
    for option in (option for program in dict.fromkeys(programs) for option in program.once(_options_of)):
        defaults = _values(facts, option.default)
        if any(name in wanted for name in strings(defaults)) and _gives(facts, option, unknown):
            given += defaults
    return [value for value in given if isinstance(value, Literal)]


def _values(facts: Facts, node: ir.Node) -> list[Value]:
    """The flow does not enter a decorator."""
    written = only_value(node) or node
    if isinstance(written, ir.Constant) and isinstance(written.value, str):
        return [Literal(written.value, written)]
    return facts.ask.values(node)


def _handed(facts: Facts, result: Object) -> list[Value]:
    """`Field(default=x)`, `typer.Option(x)`, `config("MODEL", x)` or `selectbox("Model", [x, y])`."""
    call = result.node
    if not isinstance(call, ir.Call):
        return []
    nodes = [*call.arguments, *filter(None, (_keyword(call, name) for name in DEFAULT_KEYWORDS))]
    values = [value for node in nodes for value in _values(facts, node)]
    return values + [value for listed in objects(values, Shape.LIST) for value in listed.stored(Key.ELEMENT)]


def _options_of(program: ir.Program) -> list[Option]:
    """Each subcommand may declare an option of the name, with another default. Those we cannot tell apart."""
    found = _declared(program) if re.search(MARKS, program.source.code) else ()
    named = grouped(found, lambda option: (option.name, _decorated(option)))
    alike = (same for same in named.values() if len({option.default.text for option in same}) == 1)
    return [option for same in alike for option in same]


def _naming(_: Facts) -> Callable[[ir.Program, tuple[str, ...]], bool]:
    return cache(lambda program, names: any(name in program.source.code for name in names))


def _decorated(option: Option) -> ir.Definition | None:
    holder = option.declaration.parent
    return holder if isinstance(holder, ir.Definition) else None


def _declared(program: ir.Program) -> Iterator[Option]:
    for node in program.walk(lambda function: re.search(MARKS, function.source) is not None):
        if isinstance(node, ir.Call) and (flag := _flag(node)):
            # add_argument("--model", default=x), or option("--model <id>", "The model", x)
            if default := _keyword(node, "default") or (node.arguments[2] if len(node.arguments) == 3 else None):
                destination = _keyword(node, "dest")
                yield Option(_spelled(destination.text if destination else flag), node, default)
        elif type(node) is ir.Record and (entry := node.entry("default")) and entry.value and node.parent:
            # model: {default: x}, or option("model", {default: x})
            label = node.parent.arguments[0] if isinstance(node.parent, ir.Call) else node.parent.children[0]
            if isinstance(label, ir.Constant):
                yield Option(_spelled(str(label.value)), node, entry.value)


def _keyword(call: ir.Call, name: str) -> ir.Node | None:
    entry = call.keywords.entry(name) if call.keywords else None
    return entry.value if entry else None


def _flag(call: ir.Call) -> str | None:
    words = (str(node.value) for node in call.arguments[:2] if isinstance(node, ir.Constant))
    return next((found[1] for word in words if (found := re.match(r"(?:-\w,? )?--([\w-]+)", word))), None)


def _spelled(name: str) -> str:
    """`--chat-model` is read as `chat_model` or `chatModel`."""
    return "".join(filter(str.isalnum, name)).lower()


def _gives(facts: Facts, option: Option, unknown: list[Object]) -> bool:
    """Whether one of these is the option's value: a parameter of what it decorates, or a field of the parse."""
    if holder := _decorated(option):
        named = [parameter for parameter in holder.parameters if _spelled(parameter.target.text) == option.name]
        return any(value.node and parameter.contains(value.node) for parameter in named for value in unknown)
    return any(
        isinstance(node, (ir.Attribute, ir.Index))
        and _spelled(node.key.text) == option.name
        and all(has_shape(owner, Shape.UNKNOWN) for owner in facts.ask.values(node.receiver))
        and any(value in unknown for value in facts.ask.values(node))
        for node in option.declaration.program.walk()
    )
