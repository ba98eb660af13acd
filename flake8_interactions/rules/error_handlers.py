"""GIA603: handlers for the SDK's general errors, around calls that raise a family of their own."""

import builtins
import sys
from collections.abc import Iterator
from typing import NamedTuple

from flake8_interactions import schema
from flake8_interactions.findings import Rule, Severity, Symptom
from flake8_interactions.fixes.spelling import is_python
from flake8_interactions.flow.facts import Facts, reachable
from flake8_interactions.flow.questions.callees import definitions_named, surroundings
from flake8_interactions.flow.questions.destinations import deletions
from flake8_interactions.flow.roles import Evidence
from flake8_interactions.flow.values import Api, Origin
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
# Methods of strings, collections, paths, loggers, models and HTTP replies. Any other method of an unknown object may
# lead into the SDK.
PLAIN_METHODS = frozenset(
    {
        *(name for kind in (str, bytes, list, dict, set) for name in dir(kind)),
        *("at", "concat", "filter", "find", "flatMap", "forEach", "includes", "map", "push", "slice", "some", "trim"),
        *("mkdir", "read", "read_bytes", "read_text", "toString", "write_bytes", "write_text"),
        *("debug", "echo", "error", "exception", "flush", "info", "log", "print", "warn", "warning", "write"),
        *("model_dump", "model_dump_json", "model_json_schema", "model_validate", "model_validate_json"),
        *("end", "json", "setHeader", "status"),
    }
)


class Attempt(NamedTuple):
    """A `try`, or a promise with its `catch`."""

    body: ir.Node
    handlers: tuple[ir.Node, ...]


@checks(DEAD_HANDLER, *(name.rpartition(".")[2] for name in schema.GENERAL_ERRORS))
def dead_handler(facts: Facts) -> Iterator[Report]:
    words = {name.rpartition(".")[2] for name in schema.GENERAL_ERRORS}
    if not any(word in program.source.code for program in facts.programs for word in words):
        return
    origins: dict[ir.Node, Origin | None] = dict.fromkeys(facts.once(deletions))
    origins |= {send.node: send.origin for send in facts.sends if send.origin.evidence is Evidence.CALL}
    attempts = {attempt: origin for call, origin in origins.items() for attempt in _attempts(facts, call)}
    for attempt, origin in attempts.items():
        for name in _general_errors(attempt):
            if not _may_raise_them(facts, attempt.body, set(origins)):
                advice = PYTHON_ADVICE if is_python(name) else "test the error's `status`"
                message = f"No Interactions call raises `{name.text}`, so this never runs; {advice}"
                yield Report(name, message, origin, example="rate_limit", is_sent=True)


def _attempts(facts: Facts, call: ir.Node) -> Iterator[Attempt]:
    for parent, child in surroundings(facts, call):
        if isinstance(parent, ir.Try) and child is parent.body:
            yield Attempt(child, tuple(parent.handlers))
        elif isinstance(parent, ir.Attribute) and parent.name == "catch" and isinstance(parent.parent, ir.Call):
            yield Attempt(child, tuple(parent.parent.arguments))


def _general_errors(attempt: Attempt) -> list[ir.Node]:
    """The first that each handler names. A program that also knows the real errors has only a clause to spare."""
    named = [[(dotted_name(node) or "", node) for node in _classes_in(handler)] for handler in attempt.handlers]
    knows_family = any(name.startswith(f"{schema.PYTHON_NAMESPACE}._") for classes in named for name, _ in classes)
    if knows_family or any(map(_reads_real_status, attempt.handlers)):
        return []
    general = ([node for name, node in classes if name in schema.GENERAL_ERRORS] for classes in named)
    return [nodes[0] for nodes in general if nodes]


def _reads_real_status(handler: ir.Node) -> bool:
    """`except Exception` with the test that we advise."""
    return _takes_all(handler) and _reads(handler, "status_code")


def _takes_all(handler: ir.Node) -> bool:
    return any(isinstance(node, ir.Name) and node.name == "Exception" for node in _caught(handler))


def _caught(handler: ir.Node) -> list[ir.Node]:
    return [*handler.caught.walk()] if isinstance(handler, ir.Handler) and handler.caught else []


def _reads(code: ir.Node, field: str) -> bool:
    keys = (node.key if isinstance(node, ir.Attribute) else node for node in code.walk())
    return any(isinstance(key, ir.Constant) and key.value == field for key in keys)


def _classes_in(handler: ir.Node) -> list[ir.Node]:
    if is_python(handler):
        return [] if _takes_all(handler) else _caught(handler)
    tests = (node for node in handler.walk() if isinstance(node, ir.Binary))
    return [test.right for test in tests if test.operator is ir.Operator.INSTANCE and not _is_one_choice(test)]


def _is_one_choice(test: ir.Node) -> bool:
    """`error instanceof ApiError || error.status === 429` has another way in, as has an `else` that reads it."""
    user = test.parent
    if isinstance(user, ir.If):
        return user.otherwise is not None and _reads(user.otherwise, "status")
    return isinstance(user, ir.Logical) and user.operator is ir.Operator.OR


def _may_raise_them(facts: Facts, body: ir.Node, sends: set[ir.Node]) -> bool:
    def called(code: ir.Node) -> list[ir.Node]:
        calls = (node for node in code.walk() if isinstance(node, ir.Call) and node not in sends)
        return [f for call in calls for node in (call.callee, *call.arguments) for f in definitions_named(facts, node)]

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
    if definitions_named(facts, callee) or (dotted_name(callee) or "").endswith(("genai.Client", ".GoogleGenAI")):
        return True
    if not isinstance(callee, ir.Attribute):
        return isinstance(call.parent, ir.Raise) and dotted_name(callee) not in schema.GENERAL_ERRORS
    receivers = facts.ask.values(callee.receiver)
    return callee.name in PLAIN_METHODS or (bool(receivers) and all(isinstance(value, Api) for value in receivers))
