"""Follows the legacy list, and its items for as long as they are whole."""

from flake8_interactions.fixes.uses import all_calls, call_taking
from flake8_interactions.fixes.variables import reads_of
from flake8_interactions.flow.facts import Facts, reachable
from flake8_interactions.flow.questions.callees import functions_named
from flake8_interactions.syntax import ir

COPIERS = frozenset({"enumerate", "filter", "iter", "list", "next", "reversed", "sorted", "tuple"})
DUMPERS = frozenset({"dict", "model_dump", "model_dump_json", "to_dict", "to_json"})
PICKERS = frozenset({"at", "concat", "copy", "filter", "find", "findLast", "pop", "reverse", "shift", "slice"})
VISITORS = frozenset({"every", "filter", "find", "findLast", "flatMap", "forEach", "map", "some"})


def with_whole_items(facts: Facts, starts: list[ir.Node]) -> list[ir.Node]:
    """The expressions that are one of the items, its dump, or a collection with one in it."""
    found = [*reachable(starts, lambda node: _onward(facts, node))]
    facts.ask.count(len(found))
    return found


def _onward(facts: Facts, node: ir.Node) -> list[ir.Node]:
    match parent := node.parent:
        case ir.Block() | ir.Logical(operator=ir.Operator.AND) if not _is_result(node):
            return []
        case ir.Loop(target=ir.Node() as target) if parent.source is node:
            is_numbered = isinstance(node, ir.Call) and node.name == "enumerate" and target.children
            return [*filter(parent.contains, reads_of(target.children[-1] if is_numbered else target))]
        case ir.Assign(target=ir.Name() | ir.Items() as target) if parent.value is node:
            return reads_of(target)
        case ir.Switch(cases=cases):
            return [use for case in cases if isinstance(case.pattern, ir.Items) for use in reads_of(case.pattern)]
        case ir.Index(key=key) if key is not node:
            return [] if isinstance(key, ir.Constant) and isinstance(key.value, str) else [parent]
        case ir.Attribute(name=name, parent=ir.Call() as call) if call.callee is parent:
            visited = parameter_reads(facts, call.arguments[0], 0) if name in VISITORS and call.arguments else []
            return [call] * (name in PICKERS | DUMPERS) + visited
        case ir.Call(callee=ir.Attribute(name="append" | "extend", receiver=ir.Name() as listed)):
            return reads_of(listed)
        case ir.Call() if call_taking(node) and node in parent.arguments:
            return (
                [parent]
                if parent.name in COPIERS
                else parameter_reads(facts, parent.callee, parent.arguments.index(node))
            )
        case ir.Collect():
            return [*filter(None, [parent.enclosing(ir.Comprehension)])]
        case ir.Return() if function := parent.enclosing(ir.Function):
            return all_calls(facts, function) or []
        case ir.Cast() | ir.Await() | ir.Logical() | ir.Spread() | ir.Items() | ir.Entry() | ir.Record():
            return [] if isinstance(parent, ir.Keywords) else [parent]
        case ir.If(test=test) if test is not node:
            return [parent]
    return []


def _is_result(node: ir.Node) -> bool:
    return isinstance(node.parent, ir.Logical) and node.parent.right is node


def parameter_reads(facts: Facts, callee: ir.Node, position: int) -> list[ir.Node]:
    """Of what a call hands to the project's own function or method at this position."""
    found = []
    for function in functions_named(facts, callee):
        is_bound = function.binding is ir.Binding.FIRST_PARAMETER and isinstance(callee, ir.Attribute)
        for parameter in function.lowered().parameters[position + is_bound :][:1]:
            found += reads_of(parameter.target)
    return found
