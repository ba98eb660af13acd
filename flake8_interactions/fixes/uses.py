"""Every place where a value ends up. A fix holds these against the uses that it is known to preserve.

The search stops where it cannot see all: at an export, a field, or a function with callers elsewhere. That place is
then one of the results, and is on no fix's list.
"""

import re
from collections.abc import Callable, Iterator
from functools import cache

from flake8_interactions.flow.facts import Facts, reachable
from flake8_interactions.sources.prefilter import words_in
from flake8_interactions.syntax import ir
from flake8_interactions.syntax.queries import climb, dressed, is_written, references

# Calls that show a value, or log it.
DISPLAYS = frozenset(
    {"Markdown", "display", "echo", "log", "markdown", "pprint", "print", "write", "write_text"}
    | {"debug", "error", "exception", "info", "trace", "warn", "warning"}
)


def destinations(
    facts: Facts, value: ir.Node, derived: Callable[[ir.Node], ir.Node | None] | None = None
) -> list[ir.Node]:
    """The expressions that hold the value when it is used. `derived` gives a larger one to follow in its place."""
    ends = []

    def onward(node: ir.Node) -> list[ir.Node]:
        larger = derived(node) if derived else None
        following = [larger] if larger else _carriers(facts, node)
        if following is None:
            ends.append(node)
        return following or []

    facts.ask.count(len(reachable([value], onward)))
    return ends


def _carriers(facts: Facts, node: ir.Node) -> list[ir.Node] | None:
    match parent := node.parent:
        case ir.Block():
            return []
        case ir.Logical(operator=ir.Operator.AND, left=left) if left is node:
            return None
        case ir.Cast() | ir.Await() | ir.Logical():
            return [parent]
        case ir.If(test=test) if test is not node:
            return [parent]
        case ir.Assign(target=ir.Name() as name, value=value) if value is node:
            names = all_uses(facts, name)
            return None if names is None else [parent, *names]
        case ir.Return() if function := parent.enclosing(ir.Function):
            return all_calls(facts, function)
    return None


def all_uses(facts: Facts, name: ir.Name) -> list[ir.Node] | None:
    """The reads of a variable, unless another module, another cell or a template may have more."""
    names, program, word = references(name), name.program, name.name.encode(errors="replace")
    if name.variable.owner is None:
        is_exported = word in program.once(_export_lists) or any(
            binding.parent and binding.parent.statement.text.startswith("export ") for binding in name.variable.bindings
        )
        if is_exported or word in facts.once(_words_outside)(program):
            return None
    if program.once(_reads_its_names):
        return None
    return [other for other in names if not is_written(other)]


def is_in_export(node: ir.Node) -> bool:
    return any(child.statement.text.startswith("export ") for parent, child in climb(node) if parent is node.program)


def _export_lists(program: ir.Program) -> set[bytes]:
    return words_in(" ".join(re.findall(r"\bexport\s*\{([^{}]*)", program.uncommented)))


def _reads_its_names(program: ir.Program) -> bool:
    return "locals()" in program.uncommented or "globals()" in program.uncommented


def _words_outside(facts: Facts) -> Callable[[ir.Program], set[bytes]]:
    """Those of the rest of its document, and of the files that import it."""

    @cache
    def words(program: ir.Program) -> set[bytes]:
        snippet, page, project = program.source, program.source.page, facts.project
        texts = [page.text[: snippet.page_offset(0)], page.text[snippet.page_offset(len(snippet.code)) :]]
        texts += [other.text for other in project.document(page.path).pages if other is not page]
        texts += [project.search_text(user).decode(errors="replace") for user in project.importers(page.path)]
        return words_in(" ".join(texts))

    return words


def all_calls(facts: Facts, function: ir.Function) -> list[ir.Node] | None:
    """None unless it has callers, and nothing else is done with it: it is no method, callback or decorated function."""
    holder = function.parent
    if function.preamble or not (isinstance(holder, ir.Assign) and isinstance(holder.target, ir.Name)):
        return None
    names = all_uses(facts, holder.target) or []
    calls: list[ir.Node] = [
        name.parent for name in names if isinstance(name.parent, ir.Call) and name.parent.callee is name
    ]
    return calls if names and len(calls) == len(names) else None


def handlers_around(node: ir.Node) -> Iterator[ir.Handler]:
    for parent, child in climb(node, node.enclosing(ir.Function)):
        if isinstance(parent, ir.Try) and child is parent.body:
            yield from parent.handlers


def catcher_of(facts: Facts, node: ir.Node) -> ir.Node | None:
    """A handler that may get an error raised here, or the place past which we cannot tell. None if it ends the run."""

    def callers(place: ir.Node) -> list[ir.Node]:
        function = place.enclosing(ir.Function)
        return (function and all_calls(facts, function)) or []

    for place in reachable([node], callers):
        function = place.enclosing(ir.Function)
        if handler := next(handlers_around(place), None):
            return handler
        if manager := next((outer for outer, _ in climb(place, function) if _may_swallow(outer)), None):
            return manager
        if function and not callers(place):
            return function
        if place is not node and _is_promise_kept(place):
            return place
    return None


def _may_swallow(node: ir.Node) -> bool:
    """A `finally` that returns, or a `with`, which is a block that starts with its managers."""
    if isinstance(node, ir.Try) and node.final:
        return any(isinstance(inner, ir.Return) for inner in node.final.walk())
    return (
        isinstance(node, ir.Block) and re.match(r"(?:async )?with\b(?! open\([^()]*\) as \w+:)", node.text) is not None
    )


def _is_promise_kept(call: ir.Node) -> bool:
    """`main().catch(...)` or `gather(main())`: the error comes out later, somewhere else."""
    callee = call.callee if isinstance(call, ir.Call) else None
    holders = [binding.parent for binding in callee.variable.bindings] if isinstance(callee, ir.Name) else []
    functions = [holder.value for holder in holders if isinstance(holder, ir.Assign) and holder.value]
    is_deferred = any(
        function.text.startswith("async") or any(isinstance(node, ir.Yield) for node in function.walk())
        for function in functions
    )
    user = call.parent
    is_run = isinstance(user, ir.Await | ir.Block | ir.Loop) or (isinstance(user, ir.Call) and user.name == "run")
    return is_deferred and not is_run


def call_taking(node: ir.Node) -> ir.Call | None:
    """The call that has the expression as a positional argument."""
    call = dressed(node).parent
    return call if isinstance(call, ir.Call) and call.callee is not dressed(node) else None


def is_passed_to(node: ir.Node, names: frozenset[str]) -> bool:
    call = call_taking(node)
    return call is not None and call.name in names


def string_made_of(node: ir.Node) -> ir.Node | None:
    """The template or the sum that the expression is a part of."""
    parent = node.parent
    is_sum = type(parent) is ir.Binary and parent.operator in (ir.Operator.ADD, ir.Operator.FORMAT)
    return parent if is_sum or isinstance(parent, ir.Template) else None
