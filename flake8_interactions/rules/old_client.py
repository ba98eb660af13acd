"""The part of GIA105 that is no plain read of a field: what went with the client that the SDKs had until 2.9."""

import re
from collections.abc import Iterator
from functools import partial

from flake8_interactions import fixes, schema
from flake8_interactions.fixes.spelling import is_python, is_typed
from flake8_interactions.flow.facts import Facts, Read, reachable
from flake8_interactions.flow.questions.callees import functions_named
from flake8_interactions.flow.questions.declarations import declaration_of
from flake8_interactions.flow.questions.destinations import deletions
from flake8_interactions.flow.questions.requests import settings
from flake8_interactions.flow.questions.versions import has_old_client
from flake8_interactions.flow.roles import Evidence, Form, Role
from flake8_interactions.flow.values import Api
from flake8_interactions.rules.reports import Report
from flake8_interactions.syntax import ir
from flake8_interactions.syntax.queries import (
    annotations_of,
    climb,
    dotted_name,
    function_of,
    is_assigned_once,
    only_value,
    references,
)

HELPERS = "|".join(sorted(schema.PROMISE_HELPERS | schema.STREAM_HELPERS))
HELPER_ADVICE = {
    "asResponse": "The call's promise has no `asResponse`; read the interaction's `sdkHttpResponse`",
    "withResponse": "The call's promise has no `withResponse`; read the interaction's `sdkHttpResponse`",
    "controller": "A stream has no `controller`; leave the loop, or pass a `signal` in the call's options",
    "toReadableStream": "A stream has no `toReadableStream`; iterate it, and encode the events yourself",
}
REQUEST_TYPE = re.compile(r"Interactions\.Create(?:Model|Agent)InteractionParams(Non)?Streaming")
WORDS = (*HELPER_ADVICE, *(f".{name}" for name in schema.TIMESTAMP_FIELDS))


def old_client_uses(facts: Facts) -> Iterator[Report]:
    for report in (
        *_timestamps(facts),
        *_helpers(facts),
        *_extra_bodies(facts),
        *_sentinels(facts),
        *_request_types(facts),
    ):
        if not has_old_client(facts, report.token):
            yield report


def _timestamps(facts: Facts) -> Iterator[Report]:
    for name in sorted(schema.TIMESTAMP_FIELDS):
        for read in facts.reads_named[name]:
            value = read.receiver
            if value.role is Role.INTERACTION and value.form is Form.SDK and _is_taken_for_datetime(facts, read):
                message = f"`{name}` is a string now, not a datetime; parse it with `datetime.fromisoformat`"
                yield Report(read.token, message, value.origin)


def _is_taken_for_datetime(facts: Facts, read: Read) -> bool:
    uses = reachable([read.written], partial(_later_uses, facts)) if is_python(read.node) else {}
    return any(map(_needs_datetime, uses)) and not any(map(_is_checked, uses))


def _later_uses(facts: Facts, use: ir.Node) -> list[ir.Node]:
    """Those of the variable that it is given to, or of the parameter."""
    holder = use.parent
    if isinstance(holder, ir.Assign) and isinstance(holder.target, ir.Name) and only_value(holder.target) is use:
        return [*references(holder.target)]
    if not (isinstance(holder, ir.Call) and use in holder.arguments):
        return []
    found: list[ir.Node] = []
    for function in functions_named(facts, holder.callee):
        position = holder.arguments.index(use) + (function.binding is ir.Binding.FIRST_PARAMETER)
        for parameter in function.lowered().parameters[position : position + 1]:
            if isinstance(parameter.target, ir.Name) and is_assigned_once(parameter.target):
                found += references(parameter.target)
    return found


def _needs_datetime(use: ir.Node) -> bool:
    match user := use.parent:
        case ir.Attribute(name="replace", parent=ir.Call(keywords=ir.Keywords(), arguments=[])):
            return True
        case ir.Attribute():
            from datetime import datetime

            return hasattr(datetime, user.name) and not hasattr(str, user.name)
        case ir.Template():
            return f"{use.text}:%" in user.text
        case ir.Binary() if not isinstance(user, ir.Logical):
            return user.operator is ir.Operator.SUBTRACT or _is_time(user.right if use is user.left else user.left)
    return False


def _is_time(node: ir.Node) -> bool:
    """`timedelta(days=1)` or `datetime.now() - age`, also in a variable."""
    node = only_value(node) or node
    if isinstance(node, ir.Binary) and not isinstance(node, ir.Logical):
        return _is_time(node.left)
    return (
        isinstance(node, ir.Call)
        and (dotted_name(node.callee) or "").startswith("datetime.")
        and node.name != "strftime"
    )


def _is_checked(use: ir.Node) -> bool:
    """Whether a test of the class, here or in front of the use, lets the program cope with a string."""
    for parent, child in climb(use, function_of(use)):
        earlier = parent.items[: parent.items.index(child)] if isinstance(parent, ir.Block) else ()
        tests = [node.test.uncommented for node in (parent, *earlier) if isinstance(node, ir.If)]
        if any(use.text in test and re.search("isinstance|hasattr", test) for test in tests):
            return True
    return False


def _helpers(facts: Facts) -> Iterator[Report]:
    for program in facts.programs if facts.sends else ():
        if is_python(program) or not re.search(HELPERS, program.source.code):
            continue
        for node in program.walk(lambda function: re.search(HELPERS, function.source) is not None):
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


def _extra_bodies(facts: Facts) -> Iterator[Report]:
    fetches = [send.node for send in facts.sends if send.origin.is_fetched and send.origin.evidence is Evidence.CALL]
    for call in *fetches, *facts.once(deletions):
        if isinstance(call, ir.Call) and call.keywords and (entry := call.keywords.entry("extra_body")):
            yield Report(entry.key, "Only `create` takes `extra_body` now; remove it, or use `extra_query`")


def _request_types(facts: Facts) -> Iterator[Report]:
    """With such a type, `create` is declared to give an interaction or a stream, and no use suits both."""
    for send in facts.sends:
        call = send.node
        result = call.parent if isinstance(call.parent, ir.Await) else call
        if not isinstance(call, ir.Call) or not call.arguments or isinstance(result.parent, ir.Block | ir.Cast):
            continue
        declared = _request_type(facts, call.arguments[0]) if is_typed(call.snippet) else None
        found = declared and REQUEST_TYPE.fullmatch(declared.text)
        is_loose = "any" in (other.text for other in annotations_of(result)) or " as " in call.callee.text
        if declared and found and not is_loose and not declared.snippet.code.endswith("satisfies ", 0, declared.start):
            member = "stream?: false" if found[1] else "stream: true"
            message = f"This type no longer fixes `stream`, so the call's result fits no use; add `& {{ {member} }}`"
            yield Report(declared, message, send.origin, partial(fixes.types.intersect, declared, member), is_sent=True)


def _request_type(facts: Facts, request: ir.Node) -> ir.Node | None:
    """The SDK's type that the request's own is made from, unless something on the way speaks of `stream`."""
    spreads = [entry.value for entry in request.children if isinstance(entry, ir.Spread)]
    is_copy = isinstance(request, ir.Record) and len(spreads) == 1  # A second spread may bring `stream`.
    declared = declaration_of(facts, spreads[0] if is_copy else request)
    types = reachable([declared] if declared else [], _made_from)
    if any(isinstance(node, ir.Record) and node.entry("stream") for node in (request, *types)):
        return None
    return next((node for node in types if isinstance(node, ir.Attribute) and REQUEST_TYPE.fullmatch(node.text)), None)


def _made_from(declared: ir.Node) -> list[ir.Node]:
    match declared:
        case ir.Index(receiver=ir.Name(name="Omit"), key=ir.Items(items=[whole, keys])) if (
            "stream" not in keys.uncommented
        ):
            return [whole]
        case ir.Index(receiver=ir.Name(name="Array" | "ReadonlyArray" | "Readonly" | "Promise")):
            return [declared.key]
        case ir.Binary(left=left, right=right) if "|" not in declared.snippet.code[left.end : right.start]:
            return [left, right]  # With a union, the code may have had to take both results already.
    return [*filter(None, [only_value(declared)])]


def _sentinels(facts: Facts) -> Iterator[Report]:
    for send in facts.sends:
        if not send.node.program.once(_names_private_package):
            continue
        for write in (write for name in sorted(schema.CREATE_PARAMETERS) for write in settings(facts, send, name)):
            for node in write.value_node.walk() if write.value_node else ():
                if _is_sentinel(node) and not isinstance(node.parent, ir.Comparison):
                    message = f"The SDK now refuses `{node.text}` as a value; leave the parameter out"
                    yield Report(node, message, send.origin, is_sent=True)


def _names_private_package(program: ir.Program) -> bool:
    return re.search(r"_interactions(?<=\b_interactions)\b", program.source.code) is not None


def _is_sentinel(node: ir.Node) -> bool:
    module, _, name = (dotted_name(node) or "").rpartition(".")
    return name in schema.SENTINELS and module.startswith(schema.PRIVATE_PACKAGE)
