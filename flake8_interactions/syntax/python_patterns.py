"""Lowers the patterns of Python's `match`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from flake8_interactions.syntax import ir
from flake8_interactions.syntax.lowering import Lowering, parts

if TYPE_CHECKING:
    from ast_grep_py import SgNode


def lower_pattern(lowering: Lowering, raw: SgNode) -> ir.Node:
    kind, children = raw.kind(), parts(raw)

    def each(raws: list[SgNode]) -> list[ir.Node]:
        return [lower_pattern(lowering, child) for child in raws]

    match kind:
        case "case_pattern" | "tuple_pattern" if len(children) == 1:
            return lower_pattern(lowering, children[0])
        case "case_pattern":  # `_`
            return ir.Node(raw)
        case "identifier":
            return lowering.declared(raw, lowering.function_scope)
        case "dotted_name" if len(children) == 1:
            return lower_pattern(lowering, children[0])
        case "dotted_name":
            return ir.Equals(raw, _dotted(lowering, raw))
        case "splat_pattern":
            return ir.Spread(raw, lower_pattern(lowering, children[0]) if children else ir.Node(raw))
        case "list_pattern" | "tuple_pattern":
            return ir.Items(raw, each(children))
        case "union_pattern":
            return ir.AnyOf(raw, each(children))
        case "as_pattern":
            return ir.AllOf(raw, each(children))
        case "dict_pattern":
            keys = [_dotted(lowering, key) for key in raw.field_children("key") if key.is_named()]
            pairs = zip(keys, each(raw.field_children("value")), strict=False)
            return ir.Record(raw, [ir.Entry(raw, key, value) for key, value in pairs])
        case "class_pattern":
            entries = [entry for child in children[1:] if (entry := _keyword(lowering, child))]
            return ir.Record(raw, entries, _dotted(lowering, children[0]))
    return ir.Equals(raw, lowering.lower(raw))


def _keyword(lowering: Lowering, raw: SgNode) -> ir.Entry | None:
    """`name=pattern`. With `as`, the grammar puts the keyword inside the `as`."""
    children = parts(raw)
    if raw.kind() == "keyword_pattern":
        value = lower_pattern(lowering, children[1]) if len(children) > 1 else ir.Node(raw)
        return ir.Entry(raw, lowering.word(children[0]), value)
    entry = _keyword(lowering, children[0]) if children and raw.kind() in ("case_pattern", "as_pattern") else None
    if entry and entry.value and len(children) > 1:
        return ir.Entry(raw, entry.key, ir.AllOf(raw, [entry.value, lower_pattern(lowering, children[1])]))
    return entry


def _dotted(lowering: Lowering, raw: SgNode) -> ir.Node:
    if raw.kind() != "dotted_name":
        return lowering.lower(raw)
    first, *rest = parts(raw)
    node = lowering.name(first)
    for word in rest:
        node = ir.Attribute(raw, node, word)
    return node
