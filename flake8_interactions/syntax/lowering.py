"""What the two lowerings share: dispatch on a node's kind, scopes, and the limit on nesting."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, ClassVar

from flake8_interactions import limits
from flake8_interactions.findings import UncheckableError
from flake8_interactions.syntax import ir
from flake8_interactions.syntax.ir import Scope

if TYPE_CHECKING:
    from ast_grep_py import SgNode

TRIVIA = frozenset({"comment", "line_continuation", "html_comment", "hash_bang_line"})
HANDLER_PREFIX = "on_"
OPERATORS = {
    **{operator.value: operator for operator in ir.Operator},
    **dict.fromkeys(("===", "is"), ir.Operator.EQUAL),
    **dict.fromkeys(("!==", "is not"), ir.Operator.UNEQUAL),
    "&&": ir.Operator.AND,
    "||": ir.Operator.OR,
}


class Lowering:
    """A method `on_KIND` lowers the tree-sitter nodes of that kind. Half-typed code may lack any field."""

    handlers: ClassVar[dict[str, Callable[[Any, SgNode], ir.Node]]]

    def __init_subclass__(cls) -> None:
        names = [name for name in dir(cls) if name.startswith(HANDLER_PREFIX)]
        cls.handlers = {name.removeprefix(HANDLER_PREFIX): getattr(cls, name) for name in names}

    def __init__(self, scope: Scope, depth: int = 0) -> None:
        self.scope = scope
        self.function_scope = scope
        self.depth = depth
        self.has_closures = False

    def lower(self, raw: SgNode) -> ir.Node:
        self.depth += 1
        if self.depth > limits.NESTING:
            raise UncheckableError(f"it is nested deeper than the limit of {limits.NESTING} levels")
        handler = self.handlers.get(raw.kind())
        node = handler(self, raw) if handler else ir.Node(raw, self.each(raw))
        self.depth -= 1
        return node

    def each(self, raw: SgNode) -> list[ir.Node]:
        return [self.lower(child) for child in parts(raw)]

    def optional(self, raw: SgNode, field: str) -> ir.Node | None:
        child = raw.field(field)
        return None if child is None else self.lower(child)

    def field(self, raw: SgNode, field: str) -> ir.Node:
        child = raw.field(field)
        return ir.Node(raw) if child is None else self.lower(child)

    def inner(self, raw: SgNode) -> ir.Node:
        """What a wrapper such as a pair of parentheses holds."""
        children = self.each(raw)
        return children[0] if len(children) == 1 else ir.Node(raw, children)

    def nothing(self, raw: SgNode) -> ir.Node:
        return ir.Node(raw)

    def name(self, raw: SgNode) -> ir.Node:
        return ir.Name(raw, raw.text(), self.scope)

    def declared(self, raw: SgNode, scope: Scope, name: str | None = None) -> ir.Name:
        variable = scope.declare(name or raw.text())
        node = ir.Name(raw, variable.name, scope, variable)
        variable.bindings.append(node)
        return node

    def word(self, raw: SgNode) -> ir.Constant:
        return ir.Constant(raw, raw.text())

    def number(self, raw: SgNode) -> ir.Node:
        text = raw.text()
        return ir.Constant(raw, int(text)) if text.isdecimal() and len(text) < 10 else ir.Node(raw)

    def negative(self, raw: SgNode, operand: ir.Node) -> ir.Node:
        if isinstance(operand, ir.Constant) and isinstance(operand.value, int):
            return ir.Constant(raw, -operand.value)
        return ir.Node(raw, [operand])

    def operator(self, raw: SgNode) -> str:
        token = raw.field("operator")
        return token.kind() if token else ""

    def string(self, raw: SgNode, pieces: Iterable[ir.Node]) -> ir.Node:
        """A constant, unless something is interpolated."""
        nodes = list(pieces)
        texts = [node.value for node in nodes if isinstance(node, ir.Constant) and isinstance(node.value, str)]
        return ir.Constant(raw, "".join(texts)) if len(texts) == len(nodes) else ir.Template(raw, nodes)

    def function(self, raw: SgNode, name: str | None, binding: ir.Binding) -> ir.Function:
        self.has_closures = True
        outer, depth, kind = self.scope, self.depth + limits.FUNCTION_NESTING, type(self)
        return ir.Function(
            raw, name, lambda function: kind(Scope(outer, function), depth).definition(function), binding
        )

    def definition(self, function: ir.Function) -> ir.Definition:
        raise NotImplementedError

    def none(self, raw: SgNode) -> ir.Node:
        return ir.Constant(raw, None)

    def items(self, raw: SgNode) -> ir.Node:
        return ir.Items(raw, self.each(raw))

    def spread(self, raw: SgNode) -> ir.Node:
        return ir.Spread(raw, self.inner(raw))

    def awaited(self, raw: SgNode) -> ir.Node:
        return ir.Await(raw, self.inner(raw))

    def raised(self, raw: SgNode) -> ir.Node:
        return ir.Raise(raw, self.inner(raw))

    def on_generic_type(self, raw: SgNode) -> ir.Node:
        """`list[T]`, `Promise<T>`, and `T["field"]`."""
        base, *keys = self.each(raw)
        return ir.Index(raw, base, keys[0]) if keys else base

    def on_true(self, raw: SgNode) -> ir.Node:
        return ir.Constant(raw, True)

    def on_false(self, raw: SgNode) -> ir.Node:
        return ir.Constant(raw, False)

    def on_break_statement(self, raw: SgNode) -> ir.Node:
        return ir.Break(raw)

    def on_continue_statement(self, raw: SgNode) -> ir.Node:
        return ir.Continue(raw)

    def on_return_statement(self, raw: SgNode) -> ir.Node:
        return ir.Return(raw, self.inner(raw) if parts(raw) else None)

    on_identifier = name
    on_expression_statement = on_parenthesized_expression = inner


def parts(raw: SgNode | None) -> list[SgNode]:
    return [] if raw is None else [child for child in raw.named_children() if child.kind() not in TRIVIA]


def has_token(raw: SgNode, kind: str) -> bool:
    return any(child.kind() == kind for child in raw.children())
