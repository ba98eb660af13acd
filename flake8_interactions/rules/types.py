"""GIA501: types and modules that the SDKs no longer have."""

import re
from collections.abc import Iterator
from functools import partial

from flake8_interactions import fixes, schema
from flake8_interactions.findings import Rule, Severity, Symptom
from flake8_interactions.flow.facts import Facts
from flake8_interactions.flow.questions.histories import Kind, histories
from flake8_interactions.flow.questions.type_names import DROPPED, NAMESPACE, Removal, removals
from flake8_interactions.flow.values import Object, Shape, objects, strings
from flake8_interactions.rules.reports import Report, checks
from flake8_interactions.syntax import ir
from flake8_interactions.syntax.queries import annotations_of, dotted_name

REMOVED_TYPE = Rule(
    "GIA501",
    "removed-type",
    Severity.ERROR,
    Symptom.CRASH,
    "The SDK no longer has this type or module",
    f"Tool and thought classes end in `Step` now, stream events are `StepStart`, `StepDelta` and `StepStop`, and "
    f"Python's types are in `{schema.PYTHON_TYPES_MODULE}`.",
)


@checks(REMOVED_TYPE)
def removed_type(facts: Facts) -> Iterator[Report]:
    for removal in facts.once(removals):
        # The module of one type has no successor that is used the same way.
        has_fix = not removal.name.startswith(schema.PYTHON_TYPES_MODULE)
        fix = partial(fixes.types.migrate_types, facts, removal) if has_fix else None
        yield Report(removal.token, _message(removal), None, fix)
    yield from _tool_items_typed_as_content(facts)


def _tool_items_typed_as_content(facts: Facts) -> Iterator[Report]:
    for history in facts.once(histories):
        for entry in history.of_kind(Kind.STEP, Kind.RESULT):
            item = entry.value
            if not isinstance(item, Object) or set(strings(item.stored("type"))).isdisjoint(schema.MOVED_TYPES):
                continue
            holders = [item, *objects([entry.write.owner], Shape.LIST)]
            for annotation in (found for held in holders if held.node for found in annotations_of(held.node)):
                if token := _only_content(annotation):
                    step = token.text.replace("Content", "Step")
                    message = f"`{token.text}` covers only text and media now; a tool item is a `{step}`"
                    yield Report(token, message, None, partial(fixes.types.retype_items, facts, annotation, token))


def _only_content(annotation: ir.Node) -> ir.Node | None:
    """The name in `Content`, or in a list of it. In a union, a member other than a string may cover the item."""
    nodes = [*annotation.walk()]
    is_union = any(isinstance(node, ir.Binary) or (isinstance(node, ir.Items) and node.items[1:]) for node in nodes)
    if not is_union or re.fullmatch(r"string \| [\w.]+\[\]", annotation.text):
        for node in nodes:
            owner, _, name = (dotted_name(node) or "").rpartition(".")
            if name in ("Content", "ContentParam") and NAMESPACE.fullmatch(owner):
                return node.key if isinstance(node, ir.Attribute) else node
    return None


def _message(removal: Removal) -> str:
    if removal.name == schema.PRIVATE_PACKAGE:
        return (
            f"This project's SDK has no `{removal.name}`; require {schema.FIRST_SHIM_VERSION} or later, "
            "or catch `Exception` and test its `status_code`"
        )
    if removal.successor is None and removal.name in DROPPED:
        return f"`{removal.name}` was removed from the SDK; use {DROPPED[removal.name]}"
    if removal.successor is None:
        return f"`{removal.name}` was removed; use the public `genai.Client` and `{schema.PYTHON_TYPES_MODULE}`"
    if removal.is_module:
        return f"The module `{removal.name}` was removed; import from `{removal.successor}`"
    caveat = ", a union that only suits annotations" if removal.name in schema.UNION_SUCCESSORS else ""
    return f"`{removal.name}` was removed from the SDK; use `{removal.successor}`{caveat}"
