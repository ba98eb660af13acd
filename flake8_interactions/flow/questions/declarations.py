"""The declared type of a value, where the code writes one."""

from flake8_interactions.flow.facts import Facts, reachable
from flake8_interactions.flow.questions.callees import functions_named
from flake8_interactions.syntax import ir
from flake8_interactions.syntax.queries import annotations_of, only_value


def declaration_of(facts: Facts, value: ir.Node) -> ir.Node | None:
    """The nearest on the way back: that of a cast, a variable, a function's result, or the table that it is in."""
    found: list[ir.Node | None] = []

    def earlier(node: ir.Node) -> list[ir.Node]:
        if isinstance(node, ir.Name | ir.Cast):
            found.extend(annotations_of(node)[:1])
        elif isinstance(node, ir.Call) and isinstance(node.callee, ir.Name | ir.Attribute):
            found.extend(function.lowered().returns for function in functions_named(facts, node.callee))
        source = node.children[0] if isinstance(node, ir.Await | ir.Call | ir.Index) else only_value(node)
        return [source] if source and not found else []

    reachable([value], earlier)
    return (found[0] and only_value(found[0])) or found[0] if found else None
