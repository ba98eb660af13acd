"""Where events are parsed one at a time, the code that handles one becomes a loop over what the joiner lets through."""

import re
from collections.abc import Iterator, Sequence

from flake8_interactions.fixes.absence import is_tested
from flake8_interactions.fixes.arrivals import NO_EVENT, is_body, rest_of_round, round_of, statement_of
from flake8_interactions.fixes.dry_run import left_by
from flake8_interactions.fixes.joiner import PENDING_CALL
from flake8_interactions.fixes.lines import indentation, line_end, line_start, starts_line
from flake8_interactions.fixes.patches import Patch, expect, present, require
from flake8_interactions.fixes.uses import is_passed_to
from flake8_interactions.flow.facts import Facts, reachable
from flake8_interactions.syntax import ir
from flake8_interactions.syntax.queries import climb, dressed, is_written, names_in, only_value, references

TANGLED = "the code that handles an event cannot be set apart from the code that reads it"
LINE_HEAD = re.compile(r"(?<![^\r\n])([ \t]*)(\S)")


def loop_over_joined(patch: Patch, facts: Facts, place: ir.Node, home: ir.Node, joiner: str, may_lack: bool) -> None:
    """The place is a loop over a batch of events, a name that is assigned one, or an argument that makes one."""
    style, name = patch.style(place), place.target if isinstance(place, ir.Loop) else place
    if isinstance(name, ir.Name):
        event, given = name.name, _free_name(name, "received")
        statements = _split_variable(patch, name, given)
        may_lack &= not any(
            name.start <= use.start < statements[0].start and _is_check(use) for use in references(name)
        )
    else:
        require(name is place and _is_whole_statement(present(dressed(place).parent)), TANGLED, place)
        event, given, statements = _free_name(place, "event"), dressed(place).text, [statement_of(place)]
        patch.replace(dressed(place), event)
    require(not (style.python and may_lack), NO_EVENT, place)
    source = f"{joiner}({given}, {_declare_pending(patch, facts, home)})"
    _keep_returns(patch, statements, home)
    if not isinstance(place, ir.Loop):
        _weigh_raw_text(patch, place, statements)
    _weigh_rest_of_round(patch, statements)
    _nest(patch, statements, style.loop(event, source), [*_keep_exits(patch, statements), *style.block_end])
    for outer, child in climb(statements[0], home.parent):
        for handler in outer.handlers if isinstance(outer, ir.Try) and child is outer.body else ():
            is_in_loop = any(isinstance(node, ir.Loop | ir.Function) for node, _ in climb(outer, home.parent))
            patch.doubt(is_in_loop, "an error that is caught here may lose a tool call", handler)


def _free_name(near: ir.Node, name: str) -> str:
    owner = near.enclosing(ir.Function) or near.program
    taken = names_in(owner)
    return next(free for number in range(1, len(taken) + 2) if (free := name + str(number) * (number > 1)) not in taken)


def _is_whole_statement(call: ir.Node) -> bool:
    return statement_of(call) in (call, call.parent if isinstance(call.parent, ir.Await | ir.Yield) else None)


def _declare_pending(patch: Patch, facts: Facts, home: ir.Node) -> str:
    style, whole = patch.style(home), home.statement
    homes = facts.once(_homes).setdefault(home.parent, {})  # Two in one block need a name each.
    number = homes.setdefault(home, len(homes))
    name = _free_name(home, style.joined("pending", "calls") + str(number + 1) * bool(number))
    code = f"{name} = {{}}" if style.python else f"const {name}{f': {PENDING_CALL}[]' * style.typed} = []"
    require(starts_line(whole), TANGLED, home)
    patch.insert(home, line_start(whole), f"{indentation(whole)}{code}{style.semicolon}\n")
    return name


def _homes(_: Facts) -> dict[ir.Node | None, dict[ir.Node, int]]:
    return {}


def _split_variable(patch: Patch, target: ir.Name, received: str) -> Sequence[ir.Node]:
    """The statements that look into the event. Before them, the variable gets the other name."""
    loop = target.enclosing(ir.Loop) if patch.style(target).python else None
    names = [name for name in references(target) if loop is None or loop.contains(name)]
    uses = [name for name in names if name.start > target.start and not _is_check(name)]
    uses = [name for name in uses if not present(target.parent).contains(name) or isinstance(target.parent, ir.Loop)]
    require(uses and is_written(names[0]) and not any(map(is_written, uses)), TANGLED, target)
    block = next(outer for outer, _ in climb(uses[0]) if is_body(outer) and all(map(outer.contains, uses)))
    statements = _dependants(patch, expect(block, ir.Block), uses[0])
    require(target.end < statements[0].start and names[-1].end <= statements[-1].end, TANGLED, target)
    require(block.enclosing(ir.Function) is target.enclosing(ir.Function), TANGLED, uses[0])
    require(block.enclosing(ir.Loop) is target.enclosing(ir.Loop), TANGLED, uses[0])
    for name in (name for name in names if name.start < statements[0].start):
        require(not isinstance(name.parent, ir.Entry), TANGLED, name)
        patch.replace(name, received)
    return statements


def _is_check(name: ir.Node) -> bool:
    """Whether the code only asks if there is an event at all."""
    if isinstance(name.parent, ir.Assign) and name.parent.target is name:  # (event := next(events, None))
        name = name.parent
    user = present(name.parent)
    is_compared = isinstance(user, ir.Comparison) and user.operator in (ir.Operator.EQUAL, ir.Operator.UNEQUAL)
    is_of_kind = isinstance(user, ir.TypeOf) or (is_passed_to(name, frozenset({"isinstance"})) and "dict" in user.text)
    return is_tested(name) or is_compared or is_of_kind


def _dependants(patch: Patch, block: ir.Block, use: ir.Node) -> Sequence[ir.Node]:
    """From the statement of the use to the last that needs the event, or a variable that those before it set."""
    items = [item for item in block.items if item.end > use.start]
    variables, needed = {expect(use, ir.Name).variable}, []
    for item in items:
        names = [node for node in item.walk() if isinstance(node, ir.Name)]
        if any(name.variable in variables for name in names):
            needed.append(item)
            variables.update(name.variable for name in names if is_written(name))
    statements = items[: items.index(needed[-1]) + 1]
    for item in statements:
        patch.doubt(
            item not in needed, "this would run for each event of a joined call, not for each that is read", item
        )
    declared = [name for item in statements if item not in needed for name in item.walk() if isinstance(name, ir.Name)]
    for name in (name for name in declared if name in name.variable.bindings and not patch.style(name).python):
        require(references(name)[-1].end <= statements[-1].end, TANGLED, name)
    return statements


def _weigh_raw_text(patch: Patch, place: ir.Node, statements: Sequence[ir.Node]) -> None:
    """When a call comes out of the joiner, the line that was last read is that of its stop."""

    def sources(node: ir.Node) -> list[ir.Node]:
        names = (name for name in node.walk() if isinstance(name, ir.Name))
        return [value for name in names if (value := only_value(name)) and round_of(place).contains(value)]

    parts = reachable([present(place.parent) if isinstance(place, ir.Name) else place], sources)
    names = (node for part in parts for node in part.walk() if isinstance(node, ir.Name) and node is not place)
    lines = {name.variable for name in names if any(map(round_of(place).contains, name.variable.bindings))}
    for node in (node for statement in statements for node in statement.walk()):
        is_raw = isinstance(node, ir.Name) and node.variable in lines and not place.contains(node)
        patch.doubt(is_raw, "this is the text of one event, and a call now takes several", node)


def _weigh_rest_of_round(patch: Patch, statements: Sequence[ir.Node]) -> None:
    """What follows the new loop may now find that it has run for no event, or for several."""
    used = {node.variable for statement in statements for node in statement.walk() if isinstance(node, ir.Name)}
    for later in rest_of_round(statements[-1]):
        names = (node for node in later.walk() if isinstance(node, ir.Name))
        is_apart = isinstance(later, ir.Assign | ir.Exit) and used.isdisjoint(name.variable for name in names)
        patch.doubt(not is_apart, "this runs once for each event that is read, and a call takes several", later)


def _keep_exits(patch: Patch, statements: Sequence[ir.Node]) -> list[str]:
    """`break` and `continue` would now mean the new loop. It returns the lines that Python needs after that."""
    style, closing = patch.style(statements[0]), []
    for jump, target in _jumps_out(statements):
        is_last = _is_last_in(target, statements[-1])
        require(isinstance(target, ir.Loop), TANGLED, jump)
        if isinstance(jump, ir.Continue):
            require(is_last and re.fullmatch(r"continue;?", jump.text), TANGLED, jump)
        elif style.python:
            require(is_last, TANGLED, jump)
            closing = ["else:", f"{style.indent}continue", "break"]
        elif re.fullmatch(r"break;?", jump.text):
            require(not re.search(r"\breading:", jump.snippet.code), TANGLED, jump)
            patch.insert(target, target.start, "reading: ")
            patch.insert(jump, jump.start + len("break"), " reading")
    return closing


def _keep_returns(patch: Patch, statements: Sequence[ir.Node], home: ir.Node) -> None:
    """In a callback, `return` goes on to the next event."""
    function = statements[0].enclosing(ir.Function)
    for statement in statements if function and home.contains(function) else ():
        for jump in (node for node in statement.walk(lambda _: False) if isinstance(node, ir.Return)):
            is_in_loop = any(isinstance(outer, ir.Loop) for outer, _ in climb(jump, function))
            require(not jump.value and not is_in_loop and _is_last_in(present(function), statements[-1]), TANGLED, jump)
            patch.splice(jump, jump.start, jump.start + len("return"), "continue")


def _jumps_out(statements: Sequence[ir.Node]) -> Iterator[tuple[ir.Node, ir.Node]]:
    for statement in statements:
        for jump in statement.walk(lambda _: False):
            if isinstance(jump, ir.Break | ir.Continue) and jump.text.startswith(("break", "continue")):
                target = left_by(jump)
                is_labelled = not re.fullmatch(r"\w+;?", jump.text)
                if target and (is_labelled or not statement.contains(target)):
                    yield jump, target


def _is_last_in(loop: ir.Node, statement: ir.Node) -> bool:
    """Whether the loop's next round is all that follows the statement."""
    for outer, child in climb(statement, loop):
        is_followed = (is_body(outer) and child is not outer.children[-1]) or isinstance(outer, ir.Case | ir.Loop)
        if is_followed or (isinstance(outer, ir.Try) and outer.otherwise):
            return False
    return True


def _nest(patch: Patch, statements: Sequence[ir.Node], head: str, closing: list[str]) -> None:
    first, last, style = statements[0].statement, statements[-1].statement, patch.style(statements[0])
    code, margin, start, end = first.snippet.code, indentation(first), line_start(first), line_end(last)
    require(starts_line(first) and re.fullmatch(r"\s*(?:(?:#|//).*)?", code[last.end : end]), TANGLED, first)
    nodes = (node for statement in statements for node in statement.walk())
    strings = [range(node.start + 1, node.end) for node in nodes if isinstance(node, ir.Constant | ir.Template)]
    for line in LINE_HEAD.finditer(code, start, end):
        if not any(line.start() in string for string in strings):
            # With its first character, so that a fix which adds a line here collides, and waits for the next round.
            kept = line[2] if style.python and line[2] != "#" else ""
            opening = f"{margin}{head}\n" * (line.start() == start)
            patch.splice(first, line.start(), line.end(1) + len(kept), opening + line[1] + style.indent + kept)
    patch.insert(first, end, "".join(f"\n{margin}{line}" for line in closing))
