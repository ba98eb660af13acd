"""The part of GIA105 that is no plain read of a field: what went with the client that the SDKs had until 2.9."""

import re
from collections.abc import Iterator
from datetime import datetime

from flake8_interactions import schema
from flake8_interactions.fixes.spelling import is_python
from flake8_interactions.flow.facts import Facts, Read
from flake8_interactions.flow.questions.requests import settings
from flake8_interactions.flow.questions.versions import has_old_client
from flake8_interactions.flow.roles import Evidence, Form, Role
from flake8_interactions.flow.values import Api
from flake8_interactions.rules.reports import Report
from flake8_interactions.syntax import ir
from flake8_interactions.syntax.queries import climb, dotted_name, function_of, only_value, references

DATETIME_MEMBERS = frozenset(dir(datetime)) - frozenset(dir(str))
HELPERS = re.compile("|".join(sorted(schema.PROMISE_HELPERS | schema.STREAM_HELPERS)))
HELPER_ADVICE = {
    "asResponse": "The call's promise has no `asResponse`; read the interaction's `sdkHttpResponse`",
    "withResponse": "The call's promise has no `withResponse`; read the interaction's `sdkHttpResponse`",
    "controller": "A stream has no `controller`; leave the loop, or pass a `signal` in the call's options",
    "toReadableStream": "A stream has no `toReadableStream`; iterate it, and encode the events yourself",
}
WORDS = (*HELPER_ADVICE, *(f".{name}" for name in schema.TIMESTAMP_FIELDS))


def old_client_uses(facts: Facts) -> Iterator[Report]:
    for report in *_timestamps(facts), *_helpers(facts), *_parameters(facts):
        if not has_old_client(facts, report.token):
            yield report


def _timestamps(facts: Facts) -> Iterator[Report]:
    for name in sorted(schema.TIMESTAMP_FIELDS):
        for read in facts.reads_named[name]:
            value = read.receiver
            if value.role is Role.INTERACTION and value.form is Form.SDK and _is_taken_for_datetime(read):
                message = f"`{name}` is a string now, not a datetime; parse it with `datetime.fromisoformat`"
                yield Report(read.token, message, value.origin)


def _is_taken_for_datetime(read: Read) -> bool:
    node, holder = read.written, read.written.parent
    target = holder.target if isinstance(holder, ir.Assign) else None
    uses = references(target) if isinstance(target, ir.Name) and only_value(target) is node else [node]
    return is_python(node) and any(map(_needs_datetime, uses)) and not any(map(_is_checked, uses))


def _needs_datetime(use: ir.Node) -> bool:
    user = use.parent
    if isinstance(user, ir.Attribute):
        return user.name in DATETIME_MEMBERS
    return isinstance(user, ir.Binary) and user.operator is ir.Operator.SUBTRACT


def _is_checked(use: ir.Node) -> bool:
    """Whether a test of the class, here or in front of the use, lets the program cope with a string."""
    for parent, child in climb(use, function_of(use)):
        earlier = parent.items[: parent.items.index(child)] if isinstance(parent, ir.Block) else ()
        tests = [node.test for node in (parent, *earlier) if isinstance(node, ir.If)]
        if any(use.text in test.text and re.search("isinstance|hasattr", test.text) for test in tests):
            return True
    return False


def _helpers(facts: Facts) -> Iterator[Report]:
    for program in facts.programs if facts.sends else ():
        if is_python(program) or not HELPERS.search(program.source.code):
            continue
        for node in program.walk(lambda function: HELPERS.search(function.source) is not None):
            if isinstance(node, ir.Attribute) and node.name in HELPER_ADVICE and not _is_tested(node):
                roles = (Role.STREAM,) if node.name in schema.STREAM_HELPERS else (Role.STREAM, Role.INTERACTION)
                for value in facts.ask.values(node.receiver):
                    if isinstance(value, Api) and value.role in roles and value.origin.evidence is Evidence.CALL:
                        yield Report(node.key, HELPER_ADVICE[node.name], value.origin)


def _is_tested(node: ir.Attribute) -> bool:
    """`if (stream.toReadableStream)`, as the read itself or around it, or `controller?.`: it may be missing."""
    if isinstance(node.parent, ir.Attribute) and node.parent.optional:
        return True
    tests = (parent.test for parent, _ in climb(node, function_of(node)) if isinstance(parent, ir.If))
    return any(isinstance(part, ir.Attribute) and part.name == node.name for test in tests for part in test.walk())


def _parameters(facts: Facts) -> Iterator[Report]:
    for send in facts.sends:
        if send.origin.evidence is not Evidence.CALL or not isinstance(send.node, ir.Call) or not is_python(send.node):
            continue
        keywords = send.node.keywords
        if send.origin.is_fetched and keywords and (entry := keywords.entry("extra_body")):
            message = "Only `create` takes `extra_body` now; remove it, or use `extra_query`"
            yield Report(entry.key, message, send.origin, is_sent=True)
        if schema.PRIVATE_PACKAGE.rpartition(".")[2] not in send.node.snippet.code:
            continue
        for write in (write for name in sorted(schema.CREATE_PARAMETERS) for write in settings(facts, send, name)):
            for node in write.value_node.walk() if write.value_node else ():
                if _is_sentinel(node) and not isinstance(node.parent, ir.Comparison):
                    message = f"The SDK now refuses `{node.text}` as a value; leave the parameter out"
                    yield Report(node, message, send.origin, is_sent=True)


def _is_sentinel(node: ir.Node) -> bool:
    module, _, name = (dotted_name(node) or "").rpartition(".")
    return name in schema.SENTINELS and module.startswith(schema.PRIVATE_PACKAGE)
