"""The second choice for `outputs`: code that wants only tool calls or thoughts can read `steps`."""

from flake8_interactions import schema
from flake8_interactions.fixes.absence import empty_default, is_tested
from flake8_interactions.flow.facts import Facts, Read
from flake8_interactions.flow.questions.receivers import is_created
from flake8_interactions.flow.roles import Form
from flake8_interactions.flow.values import Spelling
from flake8_interactions.sources.languages import language_of
from flake8_interactions.syntax import ir
from flake8_interactions.syntax.queries import bare, dressed, references

TOOLS = frozenset(schema.MOVED_TYPES)
FILTERS = frozenset({"filter", "find", "findLast", "some"})


def is_filtered(facts: Facts, read: Read, types: frozenset[str] = TOOLS) -> bool:
    """Whether the read's only use is a loop or a filter that lets nothing but items of these types through."""
    node = read.node
    if not node.contains(read.token) or read.spelling in (Spelling.PRESENCE, Spelling.PATTERN, Spelling.MATCH):
        return False
    listed = dressed(empty_default(node) or node)
    user = listed.parent
    if isinstance(user, ir.Loop) and user.source is listed and isinstance(user.target, ir.Name) and not user.otherwise:
        return _stays_in_loops(user.target) and _passes_only(facts, read, types, _only_statement(user.body))
    call = user.parent if isinstance(user, ir.Attribute) and user.name in FILTERS else None
    callback = call.arguments[0] if isinstance(call, ir.Call) and call.arguments else None
    if isinstance(callback, ir.Function) and len(callback.lowered().parameters) == 1:
        return _passes_only(facts, read, types, _only_statement(callback.lowered().body))
    return False


def keeps_absence(facts: Facts, read: Read) -> bool:
    """Whether an empty reply does what it did. It has `steps` after `get`, and always from JavaScript's SDK."""
    node = read.node
    user = dressed(node).parent
    if empty_default(node):
        return True
    if isinstance(node, ir.Call) and node.name == "get":  # A dump may have had None, for which no default stands in.
        return node.arguments[-1].text == "[]" and read.receiver.form is Form.REST
    if isinstance(user, ir.Attribute) and user.optional and user.parent:
        is_truth = user.name == "some" and is_tested(user.parent)
        return user.name.startswith("find") or is_truth or empty_default(user.parent) is not None
    return is_created(facts, read) and isinstance(node, ir.Attribute) and language_of(node.snippet).has_strict_reads


def _stays_in_loops(target: ir.Name) -> bool:
    """After its loop, a Python variable still holds the last item."""
    names = references(target)
    binders = [name.parent for name in names if isinstance(name.parent, ir.Loop) and name.parent.target is name]
    return all(any(loop.contains(name) for loop in binders) for name in names)


def _only_statement(body: ir.Node) -> ir.Node:
    while isinstance(body, ir.Block) and len(body.items) == 1:
        body = body.items[0]
    return body


def _passes_only(facts: Facts, read: Read, types: frozenset[str], body: ir.Node) -> bool:
    if isinstance(body, ir.If):
        return _holds_only_for(facts, read, types, body.test) and (
            body.otherwise is None or _passes_only(facts, read, types, _only_statement(body.otherwise))
        )
    if isinstance(body, ir.Collect):  # any(item.type == "function_call" for item in reply.outputs)
        call = body.enclosing(ir.Call)
        return call is not None and call.name == "any" and _holds_only_for(facts, read, types, body.value)
    return isinstance(body, ir.Return) and body.value is not None and _holds_only_for(facts, read, types, body.value)


def _holds_only_for(facts: Facts, read: Read, types: frozenset[str], test: ir.Node) -> bool:
    test = bare(test)
    if isinstance(test, ir.Logical):
        is_enough = test.operator is ir.Operator.AND
        return _holds_only_for(facts, read, types, test.left) and (
            is_enough or _holds_only_for(facts, read, types, test.right)
        )
    if isinstance(test, ir.Comparison) and test.operator not in (ir.Operator.EQUAL, ir.Operator.IN):
        return False
    tests = facts.tests_in[test]
    return bool(tests) and all(
        fact.names and fact.names <= types and fact.tested.parent and fact.tested.parent.token is read.token
        for fact in tests
    )
