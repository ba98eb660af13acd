"""Whether a read can move between statements and still give the same value."""

import re
from collections.abc import Iterable

from flake8_interactions.fixes.spelling import is_python
from flake8_interactions.syntax import ir
from flake8_interactions.syntax.queries import bare, climb, dressed, is_written, only_value, references


def receiver_of(read: ir.Node) -> ir.Node:
    """The `a` of `a.f`, `a["f"]`, `"f" in a`, `a.get("f")` and `getattr(a, "f")`."""
    match read:
        case ir.Attribute(receiver=receiver) | ir.Index(receiver=receiver) | ir.Comparison(right=receiver):
            return receiver
        case ir.Call(callee=ir.Attribute(receiver=receiver), arguments=[ir.Constant(), *_]):
            return receiver
        case ir.Call(arguments=[receiver, *_]):
            return receiver
    return read


def is_field_taken(value: ir.Node) -> bool:
    """A method, such as `model_dump`, takes the whole."""
    user = value.parent
    if isinstance(user, ir.Attribute):
        return not (isinstance(user.parent, ir.Call) and user.parent.callee is user) or user.name == "get"
    return isinstance(user, ir.Index)


def alias_of(value: ir.Node) -> tuple[ir.Assign, list[ir.Node]] | None:
    """The statement `a = value` and the uses of `a`, if `a` is given nothing else and is not exported."""
    holder = dressed(value).parent
    if not (isinstance(holder, ir.Assign) and isinstance(holder.target, ir.Name)):
        return None
    is_alone = re.fullmatch(rf"(?:(?:const|let|var)\s+)?{re.escape(holder.text)}[ \t]*;?", holder.statement.text)
    # Without the statement, a line that starts with a bracket might continue the one above.
    if not is_python(holder) and re.compile(r"\s*[(\[`]").match(holder.snippet.code, holder.statement.end):
        return None
    if not (is_alone and isinstance(holder.parent, ir.Block) and only_value(holder.target) is dressed(value)):
        return None
    return holder, [name for name in references(holder.target) if name is not holder.target]


def item_of(block: ir.Node | None, node: ir.Node) -> ir.Node | None:
    """The statement of the block that holds the node."""
    return next((child for parent, child in climb(node) if parent is block), None)


def keeps_value(receiver: ir.Node, first: ir.Node, uses: list[ir.Node]) -> bool:
    """Whether the receiver is a variable that means the same at each use as before the statement `first`."""
    name = bare(receiver)
    items = [item for use in uses if (item := item_of(first.parent, use)) and item.start >= first.start]
    if not isinstance(name, ir.Name) or not items or len(items) < len(uses):
        return False
    writes = [other for other in references(name) if is_written(other)]
    end = max(item.end for item in items)
    # A closure may run at any time.
    has_closure = any(node.enclosing(ir.Function) is not first.enclosing(ir.Function) for node in (*uses, *writes))
    is_shadowed = any(isinstance(use, ir.Name) and use.scope.lookup(name.name) is not name.variable for use in uses)
    is_rebound = any(first.start <= write.start < end for write in writes) or (has_closure and len(writes) > 1)
    return not (is_shadowed or is_rebound)


def always_runs(node: ir.Node, top: ir.Node | None, start: int = 0) -> bool:
    """Whether a run of `top`, from this offset on, must come to the node."""
    if top is None or not top.contains(node):
        return False
    for parent, child in climb(node, top.parent):
        if isinstance(parent, ir.Block):
            earlier = (item for item in parent.items if start <= item.start < child.start)
            if any(isinstance(inner, ir.Exit) for item in earlier for inner in item.walk()):
                return False
        elif isinstance(parent, ir.If | ir.Logical | ir.Loop | ir.Switch | ir.Function):
            first = parent.source if isinstance(parent, ir.Loop) else parent.children[0]
            if child is not first or isinstance(parent, ir.Function):
                return False
    return True


def reads_of(target: ir.Node | None) -> list[ir.Node]:
    """Of the variables that a target assigns. A record's pattern takes fields, not the whole."""
    names = [] if target is None or isinstance(target, ir.Record) else target.walk()
    return [use for name in names if isinstance(name, ir.Name) for use in references(name) if not is_written(use)]


def earliest(nodes: Iterable[ir.Node]) -> ir.Node:
    """Of one file. A helper goes above it, whichever fix adds that."""
    return min(nodes, key=lambda node: (node.location.cell or 0, node.start))
