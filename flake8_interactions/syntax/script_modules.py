"""Lowers the imports and exports of ES modules and CommonJS. An export becomes a variable of the module."""

from __future__ import annotations

from typing import TYPE_CHECKING

from flake8_interactions.syntax import ir
from flake8_interactions.syntax.ir import Scope
from flake8_interactions.syntax.javascript import ScriptLowering
from flake8_interactions.syntax.lowering import has_token, parts

if TYPE_CHECKING:
    from ast_grep_py import SgNode

DEFAULT = "default"
EXPORTS = ("exports", "module.exports")


class ModuleLowering(ScriptLowering):
    def _import(self, raw: SgNode, source: SgNode, member: ir.Constant | None, local: SgNode) -> ir.Import:
        return ir.Import(raw, self.on_string(source), member, self.declared(local, self.scope))

    def _named(self, clause: SgNode, source: SgNode) -> list[ir.Node]:
        """`{a, b as c}`, of an import or a re-export."""
        named = [(item, item.field("name")) for item in parts(clause)]
        return [
            self._import(item, source, self.word(name), item.field("alias") or name) for item, name in named if name
        ]

    def on_import_statement(self, raw: SgNode) -> ir.Node:
        imports: list[ir.Node] = []
        for clause in parts(raw):
            source = raw.field("source") or clause.field("source")
            for item in parts(clause) if source and clause.kind().startswith("import_") else ():
                assert source is not None
                if item.kind() == "named_imports":
                    imports += self._named(item, source)
                elif item.kind() == "namespace_import" and parts(item):
                    imports.append(self._import(item, source, None, parts(item)[0]))
                elif item.kind() == "identifier":
                    imports.append(self._import(item, source, ir.Constant(item, DEFAULT), item))
        return ir.Block(raw, imports)

    def on_export_statement(self, raw: SgNode) -> ir.Node:
        source = raw.field("source")
        clause = next((child for child in parts(raw) if child.kind() in ("export_clause", "namespace_export")), None)
        if source and clause is None:
            return ir.Import(raw, self.on_string(source), None, None)
        if source and clause:
            whole = clause.kind() == "namespace_export" and parts(clause)
            return self._import(raw, source, None, whole[0]) if whole else ir.Block(raw, self._named(clause, source))
        if clause:
            pairs = [(item, item.field("name"), item.field("alias")) for item in parts(clause)]
            return ir.Block(
                raw,
                [self._export(item, alias.text(), self.name(name)) for item, name, alias in pairs if name and alias],
            )
        value = self.optional(raw, "declaration") or self.optional(raw, "value") or self.inner(raw)
        return self._export(raw, DEFAULT, value) if has_token(raw, DEFAULT) or has_token(raw, "=") else value

    def _export(self, raw: SgNode, name: str, value: ir.Node) -> ir.Node:
        return ir.Assign(raw, self.declared(raw, self.function_scope, name), value)

    def on_assignment_expression(self, raw: SgNode) -> ir.Node:
        """`module.exports = a` and `exports.b = c`."""
        left = raw.field("left")
        if left and self.scope.owner is None and left.kind() == "member_expression":
            owner, _, name = left.text().rpartition(".")
            if owner in EXPORTS or left.text() in EXPORTS:
                return self._export(raw, name if owner in EXPORTS else DEFAULT, self.field(raw, "right"))
        return super().on_assignment_expression(raw)

    def declarator(self, raw: SgNode, scope: Scope) -> ir.Node:
        """`const a = require("m")` and `const {a, b: c} = await import("m")` are imports."""
        node = super().declarator(raw, scope)
        if not isinstance(node, ir.Assign):
            return node
        call = node.value.value if isinstance(node.value, ir.Await) else node.value
        match call:
            case ir.Call(callee=ir.Name(name="require" | "import"), arguments=[ir.Constant(value=str()) as module]):
                if isinstance(node.target, ir.Name):
                    return ir.Import(raw, module, None, node.target)
                entries = node.target.entries if isinstance(node.target, ir.Record) else ()
                imports = [
                    ir.Import(entry.raw, module, entry.key, entry.value)
                    for entry in entries
                    if isinstance(entry, ir.Entry)
                    and isinstance(entry.key, ir.Constant)
                    and isinstance(entry.value, ir.Name)
                ]
                if imports:
                    return ir.Block(raw, imports)
        return node
