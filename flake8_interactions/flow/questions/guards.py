"""Whether a read survives the absence of its field."""

import re

from flake8_interactions.flow.facts import Read
from flake8_interactions.flow.values import Spelling
from flake8_interactions.sources.languages import language_of
from flake8_interactions.syntax import ir
from flake8_interactions.syntax.queries import climb, dressed, references

MISSING_FIELD_ERRORS = re.compile(r"AttributeError|KeyError|LookupError")
# Another guess at a field, or a dump of the whole value.
NO_ALTERNATIVES = frozenset({"get", "getattr", "str", "String", "dumps", "stringify"})
ABSENCE_ASSERTIONS = frozenset({"toBeUndefined", "toBeFalsy", "assertFalse", "assertIsNone"})
CONSUMERS = frozenset({"len", "list", "extend", "enumerate", "reversed"})


def is_guarded(read: Read) -> bool:
    if read.guards or read.spelling in (Spelling.PRESENCE, Spelling.MATCH):
        return True
    node = read.node
    if read.spelling is Spelling.DEFAULTED or not language_of(node.snippet).has_strict_reads:
        has_default = (
            read.spelling is Spelling.DEFAULTED
            and isinstance(node, ir.Call)
            and len(node.arguments) > (2 if node.name == "getattr" else 1)
        )
        return has_default or not is_consumed(read.written)
    return any(
        isinstance(parent, ir.Try)
        and child is parent.body
        and any(handler.names(MISSING_FIELD_ERRORS) for handler in parent.handlers)
        for inner in dict.fromkeys((node, read.written))
        for parent, child in climb(inner, inner.enclosing(ir.Function))
    )


def is_consumed(node: ir.Node) -> bool:
    """Whether the code goes on to use the value in a way that fails on None or `undefined`."""
    node = dressed(node)
    parent = node.parent
    if isinstance(node, ir.Entry):  # const {content} = step
        return _is_consumed_through(node.value)
    if isinstance(parent, (ir.Attribute, ir.Index)):
        return parent.receiver is node and not parent.optional
    if isinstance(parent, ir.Assign):
        return parent.value is node and (parent.operator is ir.Operator.ADD or _is_consumed_through(parent.target))
    if isinstance(parent, ir.Return):
        function = parent.enclosing(ir.Function)
        call = function.parent if function else None
        return isinstance(call, ir.Call) and call.name == "flatMap" and not _drops_gaps(call)
    if isinstance(parent, ir.Call):
        return parent.name in CONSUMERS
    return isinstance(parent, ir.Spread) or (isinstance(parent, ir.Loop) and parent.target is not None)


def _is_consumed_through(target: ir.Node | None) -> bool:
    """A variable's first use decides: after a test, the later ones are safe."""
    if not isinstance(target, ir.Name):
        return isinstance(target, (ir.Items, ir.Record))
    names = references(target)
    later = names[names.index(target) + 1 :] if target in names else []
    return bool(later) and not isinstance(dressed(later[0]).parent, ir.Assign) and is_consumed(later[0])


def _drops_gaps(call: ir.Call) -> bool:
    """`.flatMap(...).filter(Boolean)`, or a next step that reads with `?.`."""
    following = call.parent.parent if isinstance(call.parent, ir.Attribute) else None
    return isinstance(following, ir.Call) and any(
        re.search(r"\?\.|&&|^Boolean$", argument.uncommented) for argument in following.arguments
    )


def is_asserted_absent(node: ir.Node) -> bool:
    """`assert not hasattr(reply, "outputs")`, `assertNotIn(...)`, `expect(reply.outputs).toBeUndefined()`."""
    match node.enclosing(ir.Block):
        case ir.Block(parent=ir.Block(items=[ir.Call(name="raises" | "assertRaises") as expectation, _])):
            return MISSING_FIELD_ERRORS.search(expectation.uncommented) is not None
    is_negated = isinstance(node, ir.Comparison) and node.operator is ir.Operator.NOT_IN
    user = node.parent
    if isinstance(user, ir.Not) or (isinstance(user, ir.Comparison) and user.right.text in ("None", "undefined")):
        is_negated, node, user = isinstance(user, ir.Not) or user.operator is ir.Operator.EQUAL, user, user.parent
    if isinstance(user, ir.If):
        return is_negated and user.test is node and isinstance(user.otherwise, ir.Raise)
    matcher = user.parent if isinstance(user, ir.Call) and user.name == "expect" else user
    return isinstance(matcher, (ir.Attribute, ir.Call)) and matcher.name in ABSENCE_ASSERTIONS


def has_alternative(node: ir.Node) -> bool:
    """Whether the value, a part of it, or what a helper makes of it, is `or`-ed with a variable or a call."""
    while (isinstance(user := node.parent, ir.Attribute) and user.optional) or (
        isinstance(user, ir.Call) and user.arguments == [node]
    ):
        node = user
    for parent, child in climb(dressed(node)):
        if not isinstance(parent, ir.Logical) or parent.operator is ir.Operator.AND:
            break
        other = parent.right if child is parent.left else parent.left
        if isinstance(other, ir.Name) or (isinstance(other, ir.Call) and other.name not in NO_ALTERNATIVES):
            return True
    return False


def is_tentative(read: Read) -> bool:
    """Whether the code shows that it expects the field to be missing at times. A plain read in JavaScript does not."""
    if not is_guarded(read):
        return False
    if language_of(read.node.snippet).has_strict_reads or read.guards or read.spelling is not Spelling.ATTRIBUTE:
        return True
    node = dressed(read.written)
    while isinstance(node.parent, (ir.Attribute, ir.Index, ir.Call)) and node.parent.children[0] is node:
        node = dressed(node.parent)
    user = node.parent
    if isinstance(user, ir.Comparison):
        return isinstance(user.right, ir.Constant) and user.right.value is None
    return isinstance(user, (ir.Logical, ir.Not, ir.TypeOf)) or (isinstance(user, ir.If) and user.test is node)
