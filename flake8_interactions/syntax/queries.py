"""Questions about the IR that need no flow."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator

from flake8_interactions.sources.languages import PYTHON, language_of
from flake8_interactions.syntax import ir
from flake8_interactions.syntax.ir import Variable

LONG_BLOCK = 200


def references(name: ir.Name) -> list[ir.Name]:
    """Every name of the same variable in this snippet, in order."""
    return _names_by_variable(name.variable.owner or name.program)[name.variable]


def names_in(owner: ir.Function | ir.Program) -> set[str]:
    return {names[0].name for names in _names_by_variable(owner).values() if names}


def _names_by_variable(owner: ir.Function | ir.Program) -> dict[Variable, list[ir.Name]]:
    top = owner.lowered() if isinstance(owner, ir.Function) else owner
    if top.names is None:
        top.names = defaultdict(list)
        for node in top.walk():
            if isinstance(node, ir.Name):
                top.names[node.variable].append(node)
    return top.names


def is_written(name: ir.Node) -> bool:
    """Whether the node is a target: of an assignment, a loop, a parameter, an import or a pattern in one of them."""
    node, parent = name, name.parent
    while isinstance(parent, (ir.Items, ir.Record, ir.Entry, ir.Spread, ir.Default)) and not isinstance(
        parent, ir.Block
    ):
        if isinstance(parent, ir.Default) and parent.target is not node:
            return False
        node, parent = parent, parent.parent
    if isinstance(parent, ir.Case):
        return parent.pattern is node
    return isinstance(parent, (ir.Assign, ir.Loop, ir.Parameter, ir.Import)) and parent.target is node


def only_value(node: ir.Node) -> ir.Node | None:
    """For a variable that is assigned just once, the expression that it is given."""
    if not isinstance(node, ir.Name) or len(node.variable.bindings) != 1:
        return None
    binding = node.variable.bindings[0]
    assignment = binding.parent
    if not isinstance(assignment, ir.Assign) or assignment.target is not binding or assignment.operator:
        return None
    is_once = _has_only_its_bindings(node, assignment) or sum(map(is_written, references(node))) <= 1
    return assignment.value if is_once else None


def _has_only_its_bindings(name: ir.Name, assignment: ir.Assign) -> bool:
    """Whether nothing else can write the variable. To look at all of its names, every function must be lowered."""
    snippet = name.snippet
    if language_of(snippet).declares_outer_names:
        return ("nonlocal" if name.variable.owner else "global") not in snippet.code
    return name.variable.is_constant and not isinstance(assignment.value, (ir.Function, ir.Class))


def bare(node: ir.Node) -> ir.Node:
    """The expression inside any casts."""
    while isinstance(node, ir.Cast):
        node = node.value
    return node


def dressed(node: ir.Node) -> ir.Node:
    """The expression with the casts around it."""
    while isinstance(node.parent, ir.Cast) and node.parent.value is node:
        node = node.parent
    return node


def measured(node: ir.Node) -> ir.Node | None:
    """The `a` of `len(a)` or `a.length`."""
    match bare(node):
        case ir.Call(callee=ir.Name(name="len"), arguments=[listed]) | ir.Attribute(name="length", receiver=listed):
            return listed
    return None


def fixed_position(key: ir.Node) -> int | None:
    """`0`, `-1` or `a.length - 1`, also by way of a constant."""
    if isinstance(key, ir.Name):
        binding = key.variable.bindings[0].parent if key.variable.bindings else None
        is_candidate = isinstance(binding, ir.Assign) and isinstance(binding.value, (ir.Constant, ir.Binary))
        key = (is_candidate and only_value(key)) or key
    match key:
        case ir.Constant(value=int(position)):
            return position
        case ir.Binary(operator=ir.Operator.SUBTRACT, left=length, right=ir.Constant(value=int(back))):
            while isinstance(length, ir.Logical):  # (a?.length ?? 0) - 1
                length = length.left
            return -back if measured(only_value(length) or length) else None
    return None


def function_of(node: ir.Node) -> ir.Function | ir.Program:
    """The function that the node is in, not counting callbacks that are written in place; or else its program."""
    for ancestor in node.ancestors():
        if isinstance(ancestor, ir.Function) and not is_callback(ancestor):
            return ancestor
    return node.program


def is_callback(function: ir.Function) -> bool:
    return isinstance(function.parent, ir.Call) and function.parent.callee is not function


def climb(node: ir.Node, top: ir.Node | None = None) -> Iterator[tuple[ir.Node, ir.Node]]:
    """Each ancestor below `top`, with the child through which it was reached."""
    while node.parent is not None and node is not top and node.parent is not top:
        yield node.parent, node
        node = node.parent


def position_in(parent: ir.Node, child: ir.Node) -> int:
    """An attribute's name, which is no child, comes last. A script may have thousands of statements."""
    children = parent.children
    if isinstance(parent, ir.Block) and len(children) > LONG_BLOCK:
        return children.index(child, max(0, bisect_left(parent.items, child.start, key=lambda item: item.start) - 1))
    return children.index(child) if child in children else len(children)


def dotted_name(node: ir.Node, depth: int = 0) -> str | None:
    """The library's name for an imported name or an attribute of one: "google.genai.interactions.Turn"."""
    if isinstance(node, ir.Attribute):
        owner = dotted_name(node.receiver, depth)
        return owner and f"{owner}.{node.name}"
    if isinstance(node, ir.Call) and node.name in ("import", "require") and node.arguments:
        return str(node.arguments[0].value) if isinstance(node.arguments[0], ir.Constant) else None
    variable: Variable | None = node.variable if isinstance(node, ir.Name) else None
    for binding in variable.bindings if variable else ():
        parent = binding.parent
        if isinstance(parent, ir.Import):
            module = parent.specifier.partition(".")[0] if parent.binds_package else parent.specifier
            return f"{module}.{parent.member_name}" if parent.member else module
        if isinstance(parent, ir.Assign) and isinstance(parent.value, (ir.Attribute, ir.Name)) and depth < 3:
            return dotted_name(parent.value, depth + 1)
    return None


def annotations_of(node: ir.Node) -> list[ir.Node]:
    """The types that the code gives this expression: by a cast, by its variable's declaration, or where it goes."""
    found: list[ir.Node | None] = []
    inner = node
    while isinstance(inner, ir.Cast):
        found.append(inner.annotation)
        inner = inner.value
    for binding in (
        inner.variable.bindings if isinstance(inner, ir.Name) else [inner] if isinstance(inner, ir.Entry) else ()
    ):
        holder = next((parent for parent in binding.ancestors() if not isinstance(parent, (ir.Entry, ir.Record))), None)
        if isinstance(holder, (ir.Assign, ir.Parameter)):
            found.append(holder.annotation)
            found += (
                [holder.value.annotation] if isinstance(holder, ir.Assign) and isinstance(holder.value, ir.Cast) else []
            )
    parent = node.parent
    if isinstance(parent, (ir.Assign, ir.Entry, ir.Cast)) and parent.value is node:
        found.append(parent.annotation)
        found += (
            annotations_of(parent.target)
            if isinstance(parent, ir.Assign) and isinstance(parent.target, ir.Name)
            else []
        )
    elif isinstance(parent, ir.Return) and (function := parent.enclosing(ir.Function)):
        found.append(function.lowered().returns)
    return [annotation for annotation in found if annotation]


def has_comment(program: ir.Program, start: int, end: int) -> bool:
    """Whether a comment starts in this range."""
    if not any(mark in program.source.code[start:end] for mark in ("#", "//", "/*")):
        return False
    starts = program.once(_comment_starts)
    return bisect_left(starts, start) < bisect_left(starts, end)


def _comment_starts(program: ir.Program) -> list[int]:
    return [comment.range().start.index for comment in program.raw.find_all(kind="comment")]


def is_same(one: ir.Node, other: ir.Node) -> bool:
    return bare(one).text.replace("?.", ".") == bare(other).text.replace("?.", ".")


def strings_in(program: ir.Program) -> list[str]:
    """The literal parts of its strings, whether or not their functions have been lowered."""
    kind = "string_content" if language_of(program.source) is PYTHON else "string_fragment"
    return [part.text() for part in program.raw.find_all(kind=kind)]


def is_assigned_once(name: ir.Name) -> bool:
    """Whether it has one value for as long as its scope lasts: it is no loop's, and nothing assigns it again."""
    variable = name.variable
    binding = variable.bindings[0] if len(variable.bindings) == 1 else None
    if binding is None or not variable.is_constant or not isinstance(binding.parent, (ir.Assign, ir.Parameter)):
        return False
    loop = binding.enclosing(ir.Loop)
    return loop is None or function_of(loop) is not function_of(binding)
