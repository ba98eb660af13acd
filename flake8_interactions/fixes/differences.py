"""What the rebuilt list cannot give: it is a new one at each read, and its items are of other classes."""

import re
from collections import defaultdict

from flake8_interactions import schema
from flake8_interactions.fixes.absence import empty_default
from flake8_interactions.fixes.declared_types import in_typescript
from flake8_interactions.fixes.items import VISITORS, parameter_reads, with_whole_items
from flake8_interactions.fixes.patches import Patch, present
from flake8_interactions.fixes.spelling import is_typed
from flake8_interactions.fixes.upgrades import typed_uses
from flake8_interactions.fixes.uses import (
    DISPLAYS,
    all_calls,
    all_uses,
    call_taking,
    is_passed_to,
)
from flake8_interactions.fixes.variables import receiver_of
from flake8_interactions.flow.facts import Facts, Read
from flake8_interactions.flow.roles import Form
from flake8_interactions.flow.values import Subject
from flake8_interactions.sources.languages import language_of
from flake8_interactions.syntax import ir
from flake8_interactions.syntax.queries import annotations_of, dressed, only_value

MUTATORS = frozenset("append clear extend insert pop push remove reverse shift sort splice unshift".split())  # noqa: SIM905
CONTENT_TYPE = re.compile(r"^(?!.*\bStep\b).*\bContent(?:Param)?\b", re.DOTALL)
CONTENT_UNION = re.compile(r"(?<!Step \| )\bInteractions\.Content\b")
PLAIN_CONTENT = re.compile(
    r"(?:: )?(?:readonly |Array<|Promise<)*Interactions\.Content(?:>|\[\]| \| undefined| \| null)*"
)
EXTRACTED = re.compile(r"\bExtract<\s*(Interactions\.Content),")
DERIVED = re.compile(r"""Exclude<\s*Interactions\.Content\b|Interactions\.Content\[["']""")
# A union or a table that an item's `type` fitted has every legacy name, so also this rare one.
ALL_TYPES = re.compile(r"""\|\s*["']url_context_result["']|\burl_context_result["']?\s*(?:[:,]|\|(?!\|))""")
CHANGED_IN_PLACE = "the list is changed in place, which other reads would not see"
NEW_CLASS = "a whole item is shown, and its class is new"
NO_LONGER_CONTENT = "tool calls and thoughts are no longer `Content`"
# These tell an item's class, or the order of its fields.
INSPECTORS = frozenset({"dir", "format", "repr", "str", "type", "vars", "dump", "dumps"})
INSPECTED_FIELDS = frozenset({"__class__", "__dict__", "model_fields", "items", "keys", "values"})


def weigh_sharing(patch: Patch, holders: list[ir.Node]) -> None:
    """`holders` are the expressions that evaluate to the list."""
    for node in holders:
        patch.doubt(_is_mutated(node), CHANGED_IN_PLACE, node)
        patch.doubt(
            _is_identified(dressed(empty_default(node) or node)),
            "the list's identity matters, and each read makes a new one",
            node,
        )


def weigh_other_reads(patch: Patch, facts: Facts, reads: list[Read]) -> None:
    """What is done to the list through another read would no longer show through these."""
    tokens = {read.token for read in reads}
    for token, place in facts.once(_changes)[reads[0].receiver.subject]:
        patch.doubt(token not in tokens, CHANGED_IN_PLACE, place)


def _changes(facts: Facts) -> dict[Subject, list[tuple[ir.Node, ir.Node]]]:
    found: dict[Subject, list[tuple[ir.Node, ir.Node]]] = defaultdict(list)
    for read in facts.reads_named["outputs"]:
        holders = read.written, *facts.ask.holders(read.token)
        found[read.receiver.subject] += [(read.token, node) for node in holders if _is_mutated(node)][:1]
    return found


def weigh_items(patch: Patch, facts: Facts, read: Read, holders: list[ir.Node], item_reads: list[Read]) -> None:
    for field in item_reads:
        patch.doubt(_is_lost(field), f"the step no longer has `{field.name}`", field.token)
        patch.doubt(is_assigned(field.node), "an item is changed in place", field.token)
        is_code_result = field.name == "result" and "code_execution_result" in field.receiver.types
        patch.doubt(is_code_result and patch.style(field.token).typed, "a code result may now be a list", field.token)
        if field.name == "type" and patch.style(field.token).typed and in_typescript(facts, ALL_TYPES):
            for use in typed_uses(facts, field.written):
                patch.doubt(why="the project lists the items' types, and steps have more", at=use)
    for start, end in read.token.program.once(_extractions) if is_typed(read.token.snippet) else ():
        patch.splice(read.token, start, end, "Interactions.Step | Interactions.Content")
    patch.doubt(
        read.token.program.once(_derives_from_content),
        f"{NO_LONGER_CONTENT}, and a type in this file is derived from that",
    )
    # JavaScript's SDK hands on the service's own objects.
    has_classes = read.receiver.form is not Form.REST and language_of(read.node.snippet).has_runtime_types
    items = [receiver_of(field.node) for field in item_reads if not isinstance(field.node, ir.Entry)]
    for node in with_whole_items(facts, [*holders, *items]):
        is_listed = read.receiver.form is Form.DUMP and _lists_keys(node)
        patch.doubt(has_classes and (is_listed or is_shown(node)), NEW_CLASS, node)
        for annotation in annotations_of(node):
            if _may_widen(facts, annotation):
                _widen(patch, annotation)
            else:
                aliases = filter(None, map(only_value, annotation.walk()))
                is_content = any(CONTENT_UNION.fullmatch(alias.text) for alias in aliases)
                patch.doubt(is_content or CONTENT_TYPE.search(annotation.text), NO_LONGER_CONTENT, annotation)
        if patch.style(node).typed and in_typescript(facts, CONTENT_UNION):
            patch.doubt(_is_handed_on(facts, node), NO_LONGER_CONTENT, node)  # It may come to a place of that type.


def _may_widen(facts: Facts, annotation: ir.Node) -> bool:
    """The type of a variable, a parameter or a result whose every use is followed."""
    holder = annotation.parent
    name = holder.target if isinstance(holder, ir.Assign | ir.Parameter) else None
    is_plain = is_typed(annotation.snippet) and PLAIN_CONTENT.fullmatch(annotation.text)
    if isinstance(holder, ir.Definition) and isinstance(holder.parent, ir.Function):
        return bool(is_plain) and all_calls(facts, holder.parent) is not None
    return bool(is_plain) and isinstance(name, ir.Name) and all_uses(facts, name) is not None


def _widen(patch: Patch, annotation: ir.Node) -> None:
    start, end = present(CONTENT_UNION.search(annotation.snippet.code, annotation.start)).span()
    form = "({})" if annotation.snippet.code.startswith("[", end) else "{}"
    patch.splice(annotation, start, end, form.format("Interactions.Step | Interactions.Content"))


def _extractions(program: ir.Program) -> list[tuple[int, int]]:
    return [found.span(1) for found in EXTRACTED.finditer(program.source.code)]


def _derives_from_content(program: ir.Program) -> bool:
    return DERIVED.search(program.source.code) is not None


def _is_handed_on(facts: Facts, node: ir.Node) -> bool:
    user, call = node.parent, call_taking(node)
    if isinstance(user, ir.Attribute) and isinstance(user.parent, ir.Call) and user.parent.arguments:
        is_followed = user.name in VISITORS and parameter_reads(facts, user.parent.arguments[0], 0)
        return user.name in VISITORS | {"findIndex", "reduce", "sort"} and not is_followed
    reads = parameter_reads(facts, call.callee, call.arguments.index(node)) if call and node in call.arguments else []
    if reads and any(_may_widen(facts, annotation) for annotation in annotations_of(reads[0])[:1]):
        return False
    is_stored = isinstance(user, ir.Assign) and user.value is node and not isinstance(user.target, ir.Name)
    is_stored = is_stored or isinstance(user, ir.Yield) or (isinstance(user, ir.Record) and bool(annotations_of(user)))
    is_passed = call is not None and not is_passed_to(node, DISPLAYS | {"isArray", "stringify"})
    return is_stored or is_passed


def is_assigned(read: ir.Node) -> bool:
    """`a.f += b` and `a.f ??= b` read the field too."""
    return isinstance(read.parent, ir.Assign) and read.parent.target is read


def is_shown(node: ir.Node) -> bool:
    match user := node.parent:
        case ir.Attribute(name=name):
            return name in INSPECTED_FIELDS
        case (
            ir.Entry(parent=ir.Keywords(parent=ir.Call(name=name)))
            | ir.Call(name="map", arguments=[ir.Name(name=name), *_])
        ):
            return name in INSPECTORS
    is_formatted = isinstance(user, ir.Template) or (
        isinstance(user, ir.Binary) and user.operator is ir.Operator.FORMAT
    )
    return is_formatted or is_passed_to(node, INSPECTORS | DISPLAYS)


def _lists_keys(node: ir.Node) -> bool:
    """`list(item)`, of a loop's variable."""
    bindings = node.variable.bindings if isinstance(node, ir.Name) else []
    return is_passed_to(node, frozenset({"list"})) and any(isinstance(name.parent, ir.Loop) for name in bindings)


def _is_identified(listed: ir.Node) -> bool:
    """A script's array may be a set's members, or the dependencies of a hook."""
    user, has_dicts = listed.parent, language_of(listed.snippet).has_dicts
    if isinstance(user, ir.Comparison) and user.operator in (ir.Operator.EQUAL, ir.Operator.UNEQUAL):
        is_by_value = has_dicts and not re.search(r"\bis\b", user.snippet.code[user.left.end : user.right.start])
        return not (is_by_value or any(isinstance(side, ir.Constant) for side in user.children))
    return is_passed_to(listed, frozenset({"id", "is"})) or (type(user) is ir.Items and not has_dicts)


def _is_mutated(holder: ir.Node) -> bool:
    listed = dressed(empty_default(holder) or holder)
    user = listed.parent
    if isinstance(user, ir.Attribute | ir.Index) and (is_assigned(user) or isinstance(user.parent, ir.Delete)):
        return True
    is_extended = isinstance(user, ir.Assign) and user.target is listed and user.operator is ir.Operator.ADD
    return is_extended or (isinstance(user, ir.Attribute) and user.name in MUTATORS)


def _is_lost(read: Read) -> bool:
    lost_by = schema.LOST_STEP_FIELDS.get(read.name, frozenset())
    return bool(lost_by & read.receiver.types) and (read.receiver.is_narrowed or read.name == "signature")
