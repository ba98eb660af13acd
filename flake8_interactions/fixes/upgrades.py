"""What TypeScript accepted on the legacy SDK and refuses on the current one, though no rule reports it.

A fix that needs the new SDK mends these with its own edits, or is unsafe.
"""

import re

from flake8_interactions import schema
from flake8_interactions.fixes.absence import is_operand_or_test
from flake8_interactions.fixes.declared_types import in_typescript
from flake8_interactions.fixes.patches import Patch, is_tight
from flake8_interactions.fixes.spelling import is_typed
from flake8_interactions.fixes.uses import DISPLAYS, destinations, is_passed_to, string_made_of
from flake8_interactions.flow.facts import Facts, Read, grouped
from flake8_interactions.flow.questions.declarations import declaration_of
from flake8_interactions.flow.questions.histories import Kind, histories
from flake8_interactions.flow.roles import Form
from flake8_interactions.flow.values import Subject, objects
from flake8_interactions.syntax import ir
from flake8_interactions.syntax.queries import annotations_of

OLD_STATUSES = re.compile(
    r"""["']\s*\|\s*["']requires_action["']|["']requires_action["']\s*\|\s*["']|Record<[\w.]+\[["']status["']\]"""
)
NEW_STATUSES = "the project's own type lists the statuses, and there are more now"
# Of a value, of what a function or a table of functions gives, or of a promise.
MAY_BE_NULL = re.compile(r"(?:^|=> |Promise<|\| )(?:unknown|null|undefined)>*$")


def keep_compiling(patch: Patch, facts: Facts, reply: Subject, program: ir.Program) -> None:
    if not (patch.needs_sdk and is_typed(program.source)):
        return
    for use in narrow_statuses(facts, reply):
        patch.doubt(why=NEW_STATUSES, at=use)
    for read in _typed_reads(facts, reply, schema.TIMESTAMP_FIELDS):  # They are optional now.
        if not _takes_any(read.written):
            _assert_present(patch, read.written, program, f"`{read.name}` may now be undefined")
    for result in facts.once(_results_that_may_be_null)[program]:
        _assert_present(patch, result, program, "a function's `result` may no longer be null or unknown")


def narrow_statuses(facts: Facts, holder: Subject) -> list[ir.Node]:
    """The uses of its `status` that TypeScript may hold against a union of the legacy names."""
    reads = _typed_reads(facts, holder, frozenset({"status"})) if in_typescript(facts, OLD_STATUSES) else []
    return [use for read in reads for use in typed_uses(facts, read.written)]


def typed_uses(facts: Facts, tag: ir.Node) -> list[ir.Node]:
    return [*filter(_needs_known_type, [tag] if annotations_of(tag) else destinations(facts, tag))]


def _typed_reads(facts: Facts, holder: Subject, names: frozenset[str]) -> list[Read]:
    reads = (read for read in facts.reads_of[holder] if read.name in names and read.receiver.form is Form.SDK)
    return [read for read in reads if is_typed(read.token.snippet)]


def _needs_known_type(tag: ir.Node) -> bool:
    """A `switch` does if it must be exhaustive: for a `never`, or because each case returns and none is left."""
    if annotations := annotations_of(tag):
        return not re.match(r"(?:: )?(?:string|any|unknown)\b", annotations[0].text)
    if isinstance(user := tag.parent, ir.Switch):
        gives = any(isinstance(node, ir.Return | ir.Assign) for node in user.walk(lambda _: False))
        return (gives and all(case.pattern for case in user.cases)) or re.search(r"[nN]ever\b", user.text) is not None
    return not _takes_any(tag)


def _takes_any(value: ir.Node) -> bool:
    user = value.parent
    is_test = isinstance(user, ir.Comparison | ir.Cast) or is_operand_or_test(value)
    is_optional = isinstance(user, ir.Attribute) and user.optional
    return is_test or is_optional or bool(string_made_of(value)) or is_passed_to(value, DISPLAYS)


def _results_that_may_be_null(facts: Facts) -> dict[ir.Program, list[ir.Node]]:
    entries = (entry.value for history in facts.once(histories) for entry in history.of_kind(Kind.RESULT))
    nodes = {write.value_node: None for step in objects(entries) for write in step.writes("result")}
    types = ((node, declaration_of(facts, node)) for node in nodes if node and not isinstance(node, ir.Cast))
    found = (node for node, declared in types if declared and MAY_BE_NULL.search(declared.text))
    return grouped(found, lambda node: node.program)


def _assert_present(patch: Patch, node: ir.Node, program: ir.Program, why: str) -> None:
    if node.program is program and not isinstance(node, ir.Entry):
        patch.wrap(node, *(("", "!") if is_tight(node) else ("(", ")!")))
    else:
        patch.doubt(why=why, at=node)
