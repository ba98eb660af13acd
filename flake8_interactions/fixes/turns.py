"""Rewrites one turn as the step, or the steps, that it stands for."""

from flake8_interactions import schema
from flake8_interactions.fixes.absence import empty_default, is_empty
from flake8_interactions.fixes.differences import weigh_other_reads, weigh_sharing
from flake8_interactions.fixes.malformed import (
    REPEATED_PROMPT,
    is_declared_string,
    may_widen,
    spread_in_place,
    wrap_in_text_block,
)
from flake8_interactions.fixes.patches import NoFixError, Patch, expect, present, require
from flake8_interactions.fixes.renames import rename_read
from flake8_interactions.fixes.tool_steps import is_filtered, keeps_absence
from flake8_interactions.fixes.uses import all_calls
from flake8_interactions.fixes.variables import alias_of, keeps_value
from flake8_interactions.flow.facts import Facts, reachable
from flake8_interactions.flow.questions.histories import Kind, elements_of, kind_of, outputs_within
from flake8_interactions.flow.questions.receivers import is_foreign
from flake8_interactions.flow.roles import Role
from flake8_interactions.flow.values import Api, Key, Object, Shape, Value, has_shape, objects, strings
from flake8_interactions.syntax import ir
from flake8_interactions.syntax.queries import annotations_of, bare, function_of, only_value, references

BUILDERS = schema.UNION_SUCCESSORS | {"dict"}
UNKNOWN_CONTENT = "the content may hold tool calls or thoughts, which are now steps of their own"
NO_LONGER_FAILS = "an empty reply failed here, and would no longer"
WIDENED = "TypeScript may not take the result for a step"


def convert_turn(patch: Patch, facts: Facts, turn: Object) -> None:
    node = present(turn.node)
    is_built = isinstance(node, ir.Call) and node.name in BUILDERS
    record = expect(node.children[-1] if is_built else node, ir.Record)
    require(len(record.entries) == 2)
    role, body = present(record.entry("role")), present(record.entry("content") or record.entry("parts"))
    content, key = present(body.value), present(body.name)
    require(len(turn.writes("role")) == len(turn.writes(key)) == 1)
    value = turn.stored(key)
    lists = [
        part
        for part in value
        if has_shape(part, Shape.LIST)
        or (isinstance(part, Api) and part.role in (Role.OUTPUTS, Role.STEPS, Role.CONTENTS))
    ]
    items = [item for part in lists for item in (elements_of(part) if isinstance(part, Object) else [part])]
    kinds = {kind_of(item) for item in items if kind_of(item) is not Kind.UNKNOWN or _may_be_step(item)}
    require(not lists or not any(kind_of(part) is Kind.STRING for part in value))
    if kinds & {Kind.OUTPUT, Kind.STEPS, Kind.STEP, Kind.RESULT}:
        require(not kinds & {Kind.BLOCK, Kind.TURN, Kind.STRING})
        patch.doubt(Kind.UNKNOWN in kinds, UNKNOWN_CONTENT, content)
        _hoist(patch, facts, node, content, items)
        return
    patch.doubt(Kind.UNKNOWN in kinds, UNKNOWN_CONTENT, content)
    require(key == "content" or kinds == {Kind.BLOCK}, "the parts are not content blocks", body)
    if key == "parts":
        patch.rename(body.key, "content")
    _retag(patch, role, turn.stored("role"), may_widen(node))
    if isinstance(node, ir.Call):
        patch.replace(node.callee, "dict")
    if any(kind_of(part) is Kind.BLOCK for part in value if part not in lists):
        require(not lists)
        patch.wrap(content, "[", "]")
    elif not lists:
        require(all(kind_of(part) in (Kind.STRING, Kind.UNKNOWN) for part in value))
        for parameter in () if all(isinstance(part, Api) for part in value) else _open_parameters(facts, content):
            patch.doubt(why="other callers may pass content that is not a string", at=parameter)
        wrap_in_text_block(patch, content, value, may_widen(node))
    if patch.style(node).typed and may_widen(node):
        for annotation in annotations_of(node):
            patch.doubt("Turn" not in annotation.text and "any" not in annotation.text, WIDENED, annotation)


def _open_parameters(facts: Facts, content: ir.Node) -> list[ir.Node]:
    """Those that the content may come from as it is, of functions whose callers are not all seen."""
    found: list[ir.Node] = []

    def sources(node: ir.Node) -> list[ir.Node]:
        if is_declared_string(node):
            return []
        match node:
            case ir.Name(variable=variable):
                holders = (outer for name in variable.bindings for outer in name.ancestors())
                return [outer for outer in holders if isinstance(outer, ir.Parameter)] or [
                    *filter(None, (name.parent for name in variable.bindings))
                ]
            case ir.Parameter() if function := node.enclosing(ir.Function):
                calls = all_calls(facts, function)
                found.extend([node] * (calls is None))
                return [given for call in calls or () for given in call.children[1:] if given]
            case ir.Loop(source=ir.Node() as source):
                return [source]
            case ir.Call() | ir.Template() | ir.Function():
                return []
        return [*filter(None, node.children)]

    reachable([content], sources)
    return found


def _may_be_step(item: Value) -> bool:
    return is_foreign(item) or (isinstance(item, Api) and item.role is Role.DELTA)


def _retag(patch: Patch, role: ir.Entry, value: list[Value], widens: bool) -> None:
    """`"user"`, a choice between such literals, or a variable that is given them."""
    written, style = present(role.value), patch.style(role)
    if isinstance(written, ir.Name | ir.Attribute | ir.Index):
        roles = strings(value)
        require(roles and set(roles) <= schema.ROLE_STEPS.keys())
        patch.doubt(len(roles) < len(value), "not every role is known", written)
        user, model = (style.tag(schema.ROLE_STEPS[name], widens) for name in ("user", "model"))
        patch.rename(role.key, "type")
        patch.replace(written, style.choice(f"{written.text} {style.equal} {style.string('user')}", user, model))
        return
    options = [bare(written)]
    for option in options:
        if isinstance(option, ir.If) and option.otherwise:
            options += [bare(option.then), bare(option.otherwise)]
        elif isinstance(option, ir.Constant) and option.value in schema.ROLE_STEPS:
            patch.rename(option, schema.ROLE_STEPS[str(option.value)])
            if style.typed and widens and not isinstance(option.parent, ir.Cast):
                patch.wrap(option, *(("(", " as const)") if len(options) > 1 else ("", " as const")))
        else:
            raise NoFixError
    patch.rename(role.key, "type")


def _hoist(patch: Patch, facts: Facts, turn: ir.Node, content: ir.Node, items: list[Value]) -> None:
    """Tool calls, their results and thoughts are steps of the history itself, and a reply's steps replace its turn."""
    may_be_absent = False
    listed = bare(content)
    if isinstance(listed, ir.Items) and len(listed.items) == 1 and isinstance(listed.items[0], ir.Spread):
        listed = listed.items[0].value
    if isinstance(listed, ir.Name) and any(outputs_within(items)) and _bypass_alias(patch, facts, turn, listed):
        return
    for write in (write for held in objects(facts.ask.values(listed)) for write in held.writes(Key.ELEMENT)):
        is_before = function_of(write.node) is function_of(turn) and write.node.start < turn.end
        patch.doubt(not is_before, "the turn's content may grow after its items are in the history", write.node)
    for outputs in dict.fromkeys(outputs_within(items)):
        node = replay_steps(patch, facts, outputs)
        if node is None:
            continue
        user = (empty_default(node) or node).parent
        is_dumped = isinstance(user, ir.Loop) and isinstance(user.body, ir.Collect) and user.parent is listed
        is_copied = isinstance(listed, ir.Call) and listed.name == "list" and user is listed
        require(bare(listed) in (node, empty_default(node)) or is_dumped or is_copied)
        may_be_absent = bare(listed) is node
        [read, *_] = facts.reads_at[present(outputs.token)]
        is_alike = read.guards or empty_default(node) or (keeps_absence(facts, read) and not may_be_absent)
        patch.doubt(not (is_alike or bare(content) is node), NO_LONGER_FAILS, node)
    if isinstance(listed, ir.Items) and len(listed.items) == 1:
        patch.keep_only(turn, listed.items[0])
    else:
        spread_in_place(
            patch,
            turn,
            listed,
            may_be_absent or any(isinstance(item, Api) and item.role is Role.STEPS for item in items),
        )


def _bypass_alias(patch: Patch, facts: Facts, turn: ir.Node, name: ir.Name) -> bool:
    """With `outputs = reply.outputs`, the history takes the reply's steps, and the variable keeps its other uses."""
    value = only_value(name)
    read = bare(value.left if isinstance(value, ir.Logical) and is_empty(value.right) else value or name)
    if not (value and isinstance(read, ir.Attribute) and read.name == "outputs"):
        return False
    holder, uses = present(alias_of(value))
    require(keeps_value(read.receiver, holder, [name]))
    _weigh_replay(patch, facts, read.key)
    if uses == [name]:
        patch.remove(holder.statement)
    spread_in_place(patch, turn, name, may_be_absent=True)
    patch.replace(name, read.text.removesuffix(read.name) + "steps")
    return True


def _weigh_replay(patch: Patch, facts: Facts, token: ir.Node) -> None:
    receivers = [read.receiver for read in facts.reads_at[token]]
    require(not any(receiver.nearest(Role.EVENT) for receiver in receivers), "an event may lack `steps` too", token)
    patch.doubt(any(receiver.origin.is_fetched for receiver in receivers), REPEATED_PROMPT, token)
    weigh_sharing(patch, [holder for read in facts.reads_at[token][:1] for holder in facts.ask.holders(read.token)])
    weigh_other_reads(patch, facts, facts.reads_at[token])


def replay_steps(patch: Patch, facts: Facts, outputs: Api) -> ir.Node | None:
    """Read `steps` instead. It returns the read, unless only tool calls are picked from it, which needs no more."""
    reads = facts.reads_at[present(outputs.token)]
    if is_filtered(facts, reads[0]):
        patch.doubt(not keeps_absence(facts, reads[0]), NO_LONGER_FAILS, reads[0].token)
        patch.rename(reads[0].token, "steps")
        return None
    _weigh_replay(patch, facts, reads[0].token)
    rename_read(patch, facts, reads[0], "steps")
    return reads[0].node


def drop_unused_builders(patch: Patch, turns: list[ir.Node]) -> None:
    """Remove the import of `Turn` or of its module, if these calls were its only uses."""
    called = (turn.callee for turn in turns if isinstance(turn, ir.Call))
    roots = (callee.receiver if isinstance(callee, ir.Attribute) else callee for callee in called)
    callees = [root for root in roots if isinstance(root, ir.Name)]
    for callee in callees:
        match [name.parent for name in references(callee) if name not in callees]:
            case [ir.Import(parent=ir.Node() as statement, member=ir.Constant() as member)]:
                require(isinstance(statement.parent, ir.Program) or len(statement.children) > 1)
                patch.remove(member if len(statement.children) > 1 else statement)
