"""The fix of a removed type or module."""

import re

from flake8_interactions import schema
from flake8_interactions.fixes.declared_types import in_typescript
from flake8_interactions.fixes.handlers import whole_call_deltas
from flake8_interactions.fixes.history_safety import is_added_to
from flake8_interactions.fixes.patches import Patch, fixing, present, require
from flake8_interactions.fixes.uses import all_uses, is_in_export
from flake8_interactions.flow.facts import Facts
from flake8_interactions.flow.questions.histories import Kind, elements_of, histories, kind_of
from flake8_interactions.flow.questions.type_names import RENAMED, Removal, is_annotation
from flake8_interactions.flow.roles import Role
from flake8_interactions.flow.values import objects
from flake8_interactions.syntax import ir
from flake8_interactions.syntax.queries import measured, references

ROLE = re.compile(r"[{,.]\s*role\b")
STILL_TURNS = "a step has no `role`, and there are still turns"


@fixing("Use the current name")
def migrate_types(patch: Patch, facts: Facts, removal: Removal) -> None:
    require(removal.successor, "it has no single successor")
    patch.needs_sdk = True
    use = removal.use
    if not isinstance(use, ir.Import):
        require(not removal.is_module)
        _rename_use(patch, facts, removal.token, removal.name)
    elif use.specifier == schema.PRIVATE_PACKAGE:
        _import_public_module(patch, use)
    elif use.specifier.startswith(schema.PRIVATE_PACKAGE):
        _move_import(patch, facts, use)
    else:
        _rename_import(patch, facts, use)


@fixing("Say in the type whether the request streams")
def intersect(patch: Patch, annotation: ir.Node, member: str) -> None:
    """Wherever the file declares a value of that type, as one may be handed to another."""
    code = annotation.snippet.code
    pattern = rf"(?:[:=<]|\bas)\s*({re.escape(annotation.text)})(?!\w|\[[^\]]|\s*& {{\s*stream)"
    uses = dict(found.span(1) for found in re.finditer(pattern, code))
    require(annotation.start in uses, "another type is built on it, and that must declare `stream`", annotation)
    for start, end in uses.items():
        is_element = code.startswith("[]", end)
        if is_element:
            patch.insert(annotation, start, "(")
        patch.insert(annotation, end, f" & {patch.style(annotation).record(member)}" + ")" * is_element)
    patch.doubt(
        isinstance(annotation.parent, ir.Parameter) and is_in_export(annotation),
        "its callers may have the old type too",
    )


@fixing("Type the tool items as steps")
def retype_items(patch: Patch, facts: Facts, annotation: ir.Node, token: ir.Node) -> None:
    """It is safe for a variable that holds nothing else, and is only added to and sent."""
    require(isinstance(token, ir.Constant))
    patch.needs_sdk = True
    patch.rename(token, token.text.replace("Content", "Step"))
    name = annotation.parent.target if isinstance(annotation.parent, ir.Assign) else None
    uses = all_uses(facts, name) if isinstance(name, ir.Name) else None
    patch.doubt(uses is None, "code that is not seen may put content in a place of this type")
    inputs = {write.value_node for history in facts.once(histories) for _, write in history.sends}
    for use in uses or ():
        is_kept = use in inputs or is_added_to(use) or (use.parent and measured(use.parent))
        patch.doubt(not is_kept, "this may need the items to be `Content`", use)
    holders = (other.parent for other in references(name)) if isinstance(name, ir.Name) else ()
    for value in (holder.value for holder in holders if isinstance(holder, ir.Assign) and holder.value):
        for listed in objects(facts.ask.values(value)):
            kinds = set(map(kind_of, objects(elements_of(listed))))
            patch.doubt(kinds - {Kind.STEP, Kind.RESULT}, "the variable holds other items too", value)


def _import_public_module(patch: Patch, node: ir.Import) -> None:
    """`from google.genai._interactions import types`"""
    member, target = present(node.member), present(node.target)
    require(len(present(node.parent).children) == 1)
    patch.replace(node.module, schema.PYTHON_NAMESPACE)
    patch.replace(member, "interactions" if target.start != member.start else "interactions as types")
    used = {name.parent.name for name in references(target) if isinstance(name.parent, ir.Attribute)}
    require(used <= schema.KEPT_TYPES.union(RENAMED, schema.STEP_CLASSES, schema.EVENT_CLASSES))


def _move_import(patch: Patch, facts: Facts, node: ir.Import) -> None:
    """The whole statement moves, so each of its names must be in the new module."""
    siblings = (
        [other for other in node.parent.children if isinstance(other, ir.Import) and other.module is node.module]
        if node.parent
        else []
    )
    if not node.specifier.startswith(schema.PRIVATE_TYPES_MODULE):
        patch.doubt(why="the new module is private too, and some 2.x releases lack it")
        require(node.specifier.split(".")[3] in schema.SHIMMED_SUBMODULES and node.member)
        patch.replace(node.module, schema.PRIVATE_PACKAGE)
        return
    require(not node.binds_package)
    patch.replace(node.module, schema.PYTHON_TYPES_MODULE)
    for sibling in siblings:
        if sibling.member_name in RENAMED:
            _rename_import(patch, facts, sibling)
        else:
            current = schema.KEPT_TYPES.union(
                RENAMED.values(), schema.STEP_CLASSES, (f"{name}Param" for name in schema.STEP_CLASSES)
            )
            require(sibling.member_name is None or sibling.member_name in current)


def _rename_import(patch: Patch, facts: Facts, node: ir.Import) -> None:
    member, target, old = present(node.member), present(node.target), present(node.member_name)
    new = RENAMED[old]
    names = [name for name in references(target) if name is not target]
    require(old not in schema.UNION_SUCCESSORS or all(map(is_annotation, names)))
    _weigh_handlers(patch, facts, node, old)
    for name in names:
        _weigh_construction(patch, name, old)
    code = node.snippet.code
    is_aliased = target.start != member.start
    # A name that is also in a string, in another cell, or only passed on to other modules, stays as it is.
    mentions = sum(
        len(re.findall(rf"\b{old}\b", snippet.code))
        for snippet in facts.project.document(node.snippet.page.path).snippets
    )
    keeps_name = not names or mentions > len(names) + 1 or len(target.variable.bindings) > 1
    if is_aliased or keeps_name:
        patch.replace(member, new if is_aliased else f"{new} as {old}")
        return
    require(not re.search(rf"(?<![\w.]){new}\b", code), f"the name `{new}` is taken")
    for token in member, *names:
        patch.replace(token, new)


def _rename_use(patch: Patch, facts: Facts, token: ir.Node, old: str) -> None:
    """`interactions.ContentDelta`, also in a quoted annotation."""
    whole = token.parent if isinstance(token.parent, ir.Attribute) and token.parent.key is token else token
    require(
        old not in schema.UNION_SUCCESSORS or not patch.style(token).language.has_runtime_types or is_annotation(whole)
    )
    _weigh_handlers(patch, facts, token, old)
    _weigh_construction(patch, whole, old)
    if _is_type_of_joined_call(facts, whole, old):
        patch.splice(token, token.start, present(whole.parent).end, "FunctionCallStep")
        return
    for match in re.finditer(rf"\b{old}\b", token.text):
        patch.splice(token, token.start + match.start(), token.start + match.end(), RENAMED[old])
    member = whole.parent
    if old == "ContentDelta" and isinstance(member, ir.Attribute):
        stem = member.name.removesuffix("Delta")  # Older SDKs had `ContentDelta.TextDelta`.
        patch.doubt(stem == "FunctionCall", "its successor has only a fragment of the arguments")
        patch.replace(member.key, schema.RENAMED_DELTA_TYPES.get(stem, stem))
    is_shared = is_in_export(token) and in_typescript(facts, ROLE)
    has_turns = (
        old in schema.UNION_SUCCESSORS and patch.style(token).typed and (is_shared or ROLE.search(token.snippet.code))
    )
    patch.doubt(has_turns, STILL_TURNS)
    # The history's own fix decides whether they stay turns.
    require(not (has_turns and any(history.of_kind(Kind.TURN) for history in facts.once(histories))), STILL_TURNS)


def _is_type_of_joined_call(facts: Facts, whole: ir.Node, old: str) -> bool:
    """`ContentDelta.FunctionCall`, where a handler takes whole calls from deltas, as it will go on doing."""
    member = whole.parent.name if isinstance(whole.parent, ir.Attribute) else ""
    tests = (test for test in facts.tests if test.tested.role is Role.DELTA and test.token.program is whole.program)
    is_call = old == "ContentDelta" and member.removesuffix("Delta") == "FunctionCall"
    return is_call and any("function_call" in test.names for test in tests)


def _weigh_construction(patch: Patch, use: ir.Node, old: str) -> None:
    """An event's class is the same in a type and in a test. Its instances have another name, and other fields."""
    if old in schema.EVENT_CLASSES and patch.style(use).language.has_runtime_types:
        owner = use.parent if isinstance(use.parent, ir.Attribute) else use  # ContentDelta.model_validate(...)
        is_made = isinstance(owner.parent, ir.Call) and owner.parent.callee is owner
        patch.doubt(is_made, "the event is made here, and the new one has another name and other fields", use)


def _weigh_handlers(patch: Patch, facts: Facts, node: ir.Node, old: str) -> None:
    """With an event's class renamed, a handler that needs more would run, and silently lose its tool calls."""
    if old in schema.EVENT_CLASSES and patch.style(node).language.has_runtime_types:
        events = {
            read.receiver.subject
            for read in facts.reads_named["delta"]
            if read.receiver.role is Role.EVENT and read.token.program is node.program
        }
        is_partial = any(whole_call_deltas(facts, event) for event in events)
        patch.doubt(is_partial, "a handler in this file would run again, and lose its tool calls")
