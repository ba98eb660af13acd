"""Lowers what TypeScript adds. A type becomes the expression that Python would write for it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from flake8_interactions.syntax import ir
from flake8_interactions.syntax.lowering import Lowering, parts
from flake8_interactions.syntax.script_modules import ModuleLowering

if TYPE_CHECKING:
    from ast_grep_py import SgNode


class TypeScriptLowering(ModuleLowering):
    """It serves JavaScript too, whose trees simply lack these kinds."""

    def on_as_expression(self, raw: SgNode) -> ir.Node:
        """`a as T`, `a satisfies T`, `a as const` and `a!`."""
        value, *annotation = self.each(raw) or [ir.Node(raw)]
        return ir.Cast(raw, value, annotation[0] if annotation else None)

    def on_type_assertion(self, raw: SgNode) -> ir.Node:
        """`<T>a`."""
        nodes = self.each(raw)
        return ir.Cast(raw, nodes[1], nodes[0]) if len(nodes) == 2 else ir.Node(raw, nodes)

    def on_nested_type_identifier(self, raw: SgNode) -> ir.Node:
        children = parts(raw)
        return ir.Attribute(raw, self.lower(children[0]), children[-1])

    def on_type_arguments(self, raw: SgNode) -> ir.Node:
        types = self.each(raw)
        return types[0] if len(types) == 1 else ir.Items(raw, types)

    def on_array_type(self, raw: SgNode) -> ir.Node:
        return ir.Index(raw, ir.Name(raw, "Array", self.scope), self.inner(raw))

    def on_union_type(self, raw: SgNode) -> ir.Node:
        types = self.each(raw)
        return ir.Binary(raw, ir.Operator.UNION, *types) if len(types) == 2 else ir.Items(raw, types)

    def on_type_query(self, raw: SgNode) -> ir.Node:
        return ir.TypeOf(raw, self.inner(raw))

    def on_object_type(self, raw: SgNode) -> ir.Node:
        entries = []
        for member in parts(raw):
            name = member.field("name") if member.kind() == "property_signature" else None
            value = self.optional(member, "type") if name else self.lower(member)
            entries.append(ir.Entry(member, self.key(name) if name else ir.Node(member), value))
        return ir.Record(raw, entries)

    def on_type_alias_declaration(self, raw: SgNode) -> ir.Node:
        return self._alias(raw, self.field(raw, "value"))

    def on_interface_declaration(self, raw: SgNode) -> ir.Node:
        value = self.field(raw, "body")
        for clause in parts(raw):
            for base in self.each(clause) if clause.kind() == "extends_type_clause" else ():
                value = ir.Binary(raw, ir.Operator.UNION, base, value)
        return self._alias(raw, value)

    def _alias(self, raw: SgNode, value: ir.Node) -> ir.Node:
        name = raw.field("name")
        return ir.TypeAlias(raw, self.declared(name, self.scope), value) if name else value

    def on_enum_declaration(self, raw: SgNode) -> ir.Node:
        members = parts(raw.field("body"))
        entries = [
            ir.Entry(item, self.key(item.field("name") or item), self.optional(item, "value")) for item in members
        ]
        return ir.Assign(raw, self.declared(raw.field("name") or raw, self.scope), ir.Record(raw, entries))

    def on_internal_module(self, raw: SgNode) -> ir.Node:
        """`namespace A { ... }` is a record of what it declares."""
        name, outer = raw.field("name") or raw, self._open_scope()
        statements, inner = [self.lower(statement) for statement in parts(raw.field("body"))], self.scope
        self.scope = outer
        members = [ir.Entry(name, ir.Constant(name, key), ir.Name(name, key, inner)) for key in inner.variables]
        return ir.Assign(raw, self.declared(name, outer), ir.Block(raw, [*statements, ir.Record(name, members)]))

    def on_extends_clause(self, raw: SgNode) -> ir.Node:
        return self.field(raw, "value")

    on_satisfies_expression = on_non_null_expression = on_as_expression
    on_nested_identifier = on_nested_type_identifier
    on_lookup_type = Lowering.on_generic_type
    on_intersection_type = on_union_type
    on_interface_body = on_object_type
    on_tuple_type = Lowering.items
    on_type_identifier = on_predefined_type = Lowering.name
    on_type_annotation = on_literal_type = on_parenthesized_type = on_readonly_type = Lowering.inner
