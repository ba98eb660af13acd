"""GIA603: handlers for the SDK's general errors, around calls that raise a family of their own."""

import builtins
import sys
from collections.abc import Iterator

from flake8_interactions import schema
from flake8_interactions.findings import Rule, Severity, Symptom
from flake8_interactions.fixes.spelling import is_python
from flake8_interactions.flow.facts import Facts, reachable
from flake8_interactions.flow.questions.callees import functions_named, surroundings
from flake8_interactions.flow.roles import Evidence
from flake8_interactions.flow.values import Api
from flake8_interactions.rules.reports import Report, checks
from flake8_interactions.syntax import ir
from flake8_interactions.syntax.queries import dotted_name

DEAD_HANDLER = Rule(
    "GIA603",
    "handler-never-runs",
    Severity.ERROR,
    Symptom.CRASH,
    "No Interactions call raises this error, so the handler never runs",
    "Catch every error, and test its `status_code` in Python or its `status` in JavaScript.",
    examples=("rate_limit",),
)
PYTHON_ADVICE = 'catch `Exception` and test `getattr(error, "status_code", None)`'
# Methods of strings, collections and loggers. Any other method of an unknown object may lead into the SDK.
PLAIN_METHODS = frozenset(
    {
        *(name for kind in (str, bytes, list, dict, set) for name in dir(kind)),
        *("at", "concat", "filter", "flatMap", "forEach", "includes", "map", "push", "slice", "some", "trim"),
        *("debug", "error", "exception", "flush", "info", "log", "print", "warn", "warning", "write"),
    }
)


@checks(DEAD_HANDLER, *(name.rpartition(".")[2] for name in schema.GENERAL_ERRORS))
def dead_handler(facts: Facts) -> Iterator[Report]:
    words = {name.rpartition(".")[2] for name in schema.GENERAL_ERRORS}
    if not any(word in program.source.code for program in facts.programs for word in words):
        return
    sends = {send.node: send for send in facts.sends if send.origin.evidence is Evidence.CALL}
    attempts = {
        parent: send
        for send in sends.values()
        for parent, child in surroundings(facts, send.node)
        if isinstance(parent, ir.Try) and child is parent.body
    }
    for attempt, send in attempts.items():
        for name in _general_errors(attempt)[:1]:
            if not _may_raise_them(facts, attempt.body, set(sends)):
                advice = PYTHON_ADVICE if is_python(name) else "test the error's `status`"
                message = f"No Interactions call raises `{name.text}`, so this never runs; {advice}"
                yield Report(name, message, send.origin, example="rate_limit", is_sent=True)


def _general_errors(attempt: ir.Try) -> list[ir.Node]:
    """Where a handler names one. A program that knows the private family too has only a clause to spare."""
    nodes = [node for handler in attempt.handlers for node in _classes_in(handler)]
    if any((dotted_name(node) or "").startswith(f"{schema.PYTHON_NAMESPACE}._") for node in nodes):
        return []
    return [node for node in nodes if dotted_name(node) in schema.GENERAL_ERRORS]


def _classes_in(handler: ir.Handler) -> list[ir.Node]:
    if is_python(handler):
        nodes = [*handler.caught.walk()] if handler.caught else []
        return [] if any(isinstance(node, ir.Name) and node.name == "Exception" for node in nodes) else nodes
    # `error instanceof ApiError || error.status === 429` has another way in.
    tests = (node for node in handler.body.walk() if isinstance(node, ir.Binary))
    return [test.right for test in tests if test.operator is ir.Operator.INSTANCE and not _is_one_choice(test)]


def _is_one_choice(test: ir.Node) -> bool:
    return isinstance(test.parent, ir.Logical) and test.parent.operator is ir.Operator.OR


def _may_raise_them(facts: Facts, body: ir.Node, sends: set[ir.Node]) -> bool:
    def called(code: ir.Node) -> list[ir.Node]:
        calls = (node for node in code.walk() if isinstance(node, ir.Call) and node not in sends)
        return [f for call in calls for node in (call.callee, *call.arguments) for f in functions_named(facts, node)]

    return any(
        (isinstance(node, ir.Attribute) and node.name in schema.OTHER_RESOURCES)
        or (isinstance(node, ir.Call) and node not in sends and not _is_known(facts, node))
        for code in reachable([body], called)
        for node in code.walk()
    )


def _is_known(facts: Facts, call: ir.Call) -> bool:
    """Whether it runs the project's own code, which is looked at, or something that has no use for the SDK."""
    callee = root = call.callee
    while isinstance(root, (ir.Attribute, ir.Call, ir.Cast)) and root.children[0]:
        root = root.children[0]
    library = dotted_name(root) or ""
    if isinstance(root, ir.Name) and not root.variable.bindings:
        return not is_python(call) or hasattr(builtins, root.name)
    if library.startswith("node:") or (is_python(call) and library.partition(".")[0] in sys.stdlib_module_names):
        return True
    if functions_named(facts, callee) or (dotted_name(callee) or "").endswith(("genai.Client", ".GoogleGenAI")):
        return True
    if not isinstance(callee, ir.Attribute):
        return isinstance(call.parent, ir.Raise) and dotted_name(callee) not in schema.GENERAL_ERRORS
    receivers = facts.ask.values(callee.receiver)
    return callee.name in PLAIN_METHODS or (bool(receivers) and all(isinstance(value, Api) for value in receivers))
