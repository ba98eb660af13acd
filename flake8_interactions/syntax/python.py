"""Lowers Python's expressions and statements."""

from __future__ import annotations

from typing import TYPE_CHECKING

from flake8_interactions.sources.languages import PYTHON
from flake8_interactions.syntax import ir
from flake8_interactions.syntax.ir import Scope
from flake8_interactions.syntax.lowering import OPERATORS, Lowering, has_token, parts
from flake8_interactions.syntax.python_patterns import lower_pattern

if TYPE_CHECKING:
    from ast_grep_py import SgNode

SEQUENCE_TARGETS = frozenset({"pattern_list", "tuple_pattern", "list_pattern", "tuple", "list", "expression_list"})
PASSING = {"list_splat_pattern": ir.Passing.REST, "dictionary_splat_pattern": ir.Passing.KEYWORDS}
GETTER_DECORATORS = ("property", "cached_property")


class PythonLowering(Lowering):
    # Expressions

    def on_string(self, raw: SgNode) -> ir.Node:
        pieces = raw.named_children()[1:-1]
        if len(pieces) == 1 and pieces[0].kind() == "string_content":
            return ir.Constant(raw, pieces[0].text())
        return self.string(
            raw,
            [
                self.field(piece, "expression") if piece.kind() == "interpolation" else self.word(piece)
                for piece in pieces
            ],
        )

    def on_concatenated_string(self, raw: SgNode) -> ir.Node:
        return self.string(raw, self.each(raw))

    def on_attribute(self, raw: SgNode) -> ir.Node:
        receiver, name = self.field(raw, "object"), raw.field("attribute")
        if name is None:
            return receiver
        if isinstance(receiver, ir.Spread):  # The grammar sometimes reads `*a.b` as `(*a).b`.
            return ir.Spread(raw, ir.Attribute(raw, receiver.value, name))
        return ir.Attribute(raw, receiver, name)

    def on_subscript(self, raw: SgNode) -> ir.Node:
        receiver = self.field(raw, "value")
        keys = [self.lower(key) for key in raw.field_children("subscript")]
        key = keys[0] if len(keys) == 1 else ir.Items(raw, keys)
        if isinstance(receiver, ir.Spread):
            return ir.Spread(raw, ir.Index(raw, receiver.value, key))
        return ir.Index(raw, receiver, key)

    def on_slice(self, raw: SgNode) -> ir.Node:
        return ir.Slice(raw, self.each(raw))

    def on_union_type(self, raw: SgNode) -> ir.Node:
        left, *rest = self.each(raw)
        return ir.Binary(raw, ir.Operator.UNION, left, rest[0]) if rest else left

    def on_call(self, raw: SgNode) -> ir.Node:
        callee, listed = self.field(raw, "function"), raw.field("arguments")
        arguments: list[ir.Node] = []
        entries: list[ir.Entry | ir.Spread] = []
        for argument in [listed] if listed and listed.kind() == "generator_expression" else parts(listed):
            if argument.kind() in ("keyword_argument", "dictionary_splat"):
                entries.append(self._entry(argument))
            else:
                arguments.append(self.lower(argument))
        keywords = ir.Keywords(listed, entries) if listed and entries else None
        if isinstance(callee, ir.Spread):
            return ir.Spread(raw, ir.Call(raw, callee.value, arguments, keywords))
        return ir.Call(raw, callee, arguments, keywords)

    def _entry(self, raw: SgNode) -> ir.Entry | ir.Spread:
        """`key: value`, `name=value` or `**other`."""
        if raw.kind() == "pair":
            return ir.Entry(raw, self.field(raw, "key"), self.field(raw, "value"))
        if name := raw.field("name"):
            return ir.Entry(raw, self.word(name), self.field(raw, "value"))
        return ir.Spread(raw, self.inner(raw))

    def on_dictionary(self, raw: SgNode) -> ir.Node:
        return ir.Record(raw, [self._entry(child) for child in parts(raw)])

    def on_list_comprehension(self, raw: SgNode) -> ir.Node:
        """`[body for a in b if c]` becomes a loop around an `if` around the body."""
        body, *clauses = parts(raw)
        outer = self.scope
        self.scope = Scope(outer, outer.owner)
        lowered: list[tuple[SgNode, ir.Node | None, ir.Node]] = []
        for clause in clauses:
            if left := clause.field("left"):
                # The first iterable belongs to the scope around the comprehension.
                inner, self.scope = self.scope, self.scope if lowered else outer
                source, self.scope = self.field(clause, "right"), inner
                lowered.append((clause, self.target(left, inner), source))
            else:
                lowered.append((clause, None, self.inner(clause)))
        node: ir.Node = ir.Collect(body, self._entry(body) if body.kind() == "pair" else self.lower(body))
        self.scope = outer
        for clause, target, value in reversed(lowered):
            node = ir.Loop(clause, target, value, node) if target else ir.If(clause, value, node, None)
        return ir.Comprehension(raw, node)

    def on_boolean_operator(self, raw: SgNode) -> ir.Node:
        return ir.Logical(raw, OPERATORS[self.operator(raw)], self.field(raw, "left"), self.field(raw, "right"))

    def on_binary_operator(self, raw: SgNode) -> ir.Node:
        operator = OPERATORS.get(self.operator(raw), ir.Operator.OTHER)
        return ir.Binary(raw, operator, self.field(raw, "left"), self.field(raw, "right"))

    def on_comparison_operator(self, raw: SgNode) -> ir.Node:
        operands, token = self.each(raw), raw.field("operators")
        if len(operands) != 2 or token is None:
            return ir.Node(raw, operands)
        return ir.Comparison(raw, OPERATORS.get(token.kind(), ir.Operator.OTHER), *operands)

    def on_not_operator(self, raw: SgNode) -> ir.Node:
        return ir.Not(raw, self.inner(raw))

    def on_unary_operator(self, raw: SgNode) -> ir.Node:
        operand = self.inner(raw)
        return self.negative(raw, operand) if self.operator(raw) == "-" else ir.Node(raw, [operand])

    def on_conditional_expression(self, raw: SgNode) -> ir.Node:
        nodes = self.each(raw)
        return ir.If(raw, nodes[1], nodes[0], nodes[2]) if len(nodes) == 3 else ir.Node(raw, nodes)

    def on_yield(self, raw: SgNode) -> ir.Node:
        value = self.inner(raw)
        return ir.Yield(raw, ir.Spread(raw, value) if has_token(raw, "from") else value)

    def on_lambda(self, raw: SgNode) -> ir.Node:
        return self.function(raw, None, ir.Binding.NONE)

    # Assignments

    def target(self, raw: SgNode, scope: Scope | None = None) -> ir.Node:
        kind = raw.kind()
        if kind == "identifier":
            return self.declared(raw, scope or self.function_scope)
        if kind in SEQUENCE_TARGETS:
            return ir.Items(raw, [self.target(child, scope) for child in parts(raw)])
        if kind in ("as_pattern_target", "list_splat_pattern", "list_splat") and (children := parts(raw)):
            inner = self.target(children[0], scope)
            return inner if kind == "as_pattern_target" else ir.Spread(raw, inner)
        return self.lower(raw)

    def _target_field(self, raw: SgNode, field: str) -> ir.Node:
        child = raw.field(field)
        return ir.Node(raw) if child is None else self.target(child)

    def on_assignment(self, raw: SgNode) -> ir.Node:
        return ir.Assign(raw, self._target_field(raw, "left"), self.optional(raw, "right"), self.optional(raw, "type"))

    def on_augmented_assignment(self, raw: SgNode) -> ir.Node:
        operator = OPERATORS.get(self.operator(raw)[:-1], ir.Operator.OTHER)
        return ir.Assign(raw, self._target_field(raw, "left"), self.field(raw, "right"), operator=operator)

    def on_named_expression(self, raw: SgNode) -> ir.Node:
        return ir.Assign(raw, self._target_field(raw, "name"), self.field(raw, "value"))

    def on_as_pattern(self, raw: SgNode) -> ir.Node:
        """`value as name`, in a `with`."""
        return ir.Assign(raw, self._target_field(raw, "alias"), self.lower(parts(raw)[0]))

    def on_type_alias_statement(self, raw: SgNode) -> ir.Node:
        left = parts(raw.field("left"))
        if left and left[0].kind() == "identifier":
            return ir.TypeAlias(raw, self.target(left[0]), self.field(raw, "right"))
        return ir.Node(raw, self.each(raw))  # The grammar also takes `type(x).a = 1` for an alias.

    def on_global_statement(self, raw: SgNode) -> ir.Node:
        self.function_scope.outer_names += tuple(name.text() for name in parts(raw))
        return ir.Node(raw)

    def on_delete_statement(self, raw: SgNode) -> ir.Node:
        deleted = self.inner(raw)
        return ir.Delete(raw, deleted.items if isinstance(deleted, ir.Items) else [deleted])

    # Control flow

    def on_block(self, raw: SgNode) -> ir.Node:
        return ir.Block(raw, self.each(raw))

    def on_if_statement(self, raw: SgNode) -> ir.Node:
        arms = [(arm, self.optional(arm, "condition")) for arm in (raw, *raw.field_children("alternative"))]
        bodies = [self.field(arm, "consequence" if test else "body") for arm, test in arms]
        node = None
        for (arm, test), body in zip(reversed(arms), reversed(bodies), strict=True):
            node = ir.If(arm, test, body, node) if test else body
        return node or ir.Node(raw)

    def on_for_statement(self, raw: SgNode) -> ir.Node:
        target, source = self._target_field(raw, "left"), self.field(raw, "right")
        return ir.Loop(raw, target, source, self.field(raw, "body"), self.optional(raw, "alternative"))

    def on_while_statement(self, raw: SgNode) -> ir.Node:
        return ir.Loop(
            raw, None, self.field(raw, "condition"), self.field(raw, "body"), self.optional(raw, "alternative")
        )

    def on_try_statement(self, raw: SgNode) -> ir.Node:
        body = self.field(raw, "body")
        handlers, clauses = [], {}
        for clause in parts(raw):
            if clause.kind() == "except_clause":
                handlers.append(self._handler(clause))
            elif clause.kind() in ("else_clause", "finally_clause"):
                clauses[clause.kind()] = self.inner(clause)
        return ir.Try(raw, body, handlers, clauses.get("else_clause"), clauses.get("finally_clause"))

    def _handler(self, raw: SgNode) -> ir.Handler:
        *caught, body = self.each(raw) or [ir.Node(raw)]
        return ir.Handler(raw, ir.Node(raw, caught) if caught else None, body)

    def on_with_statement(self, raw: SgNode) -> ir.Node:
        """`with suppress(Error):` is a `try` whose handler does nothing."""
        clause = next((child for child in parts(raw) if child.kind() == "with_clause"), None)
        items = [self.inner(item) for item in parts(clause)]
        body = self.field(raw, "body")
        if len(items) == 1 and isinstance(items[0], ir.Call) and items[0].name == "suppress":
            return ir.Try(raw, body, [ir.Handler(raw, items[0], ir.Node(raw))], None, None)
        return ir.Block(raw, [*items, body])

    def on_match_statement(self, raw: SgNode) -> ir.Node:
        subjects = [self.lower(subject) for subject in raw.field_children("subject")]
        cases = []
        for clause in parts(raw.field("body")):
            patterns = [lower_pattern(self, child) for child in parts(clause) if child.kind() == "case_pattern"]
            pattern = patterns[0] if len(patterns) == 1 else ir.Items(clause, patterns)
            cases.append(ir.Case(clause, pattern, self.optional(clause, "guard"), self.field(clause, "consequence")))
        return ir.Switch(raw, subjects[0] if len(subjects) == 1 else ir.Items(raw, subjects), cases, False)

    def on_assert_statement(self, raw: SgNode) -> ir.Node:
        test, *message = self.each(raw) or [ir.Node(raw)]
        return ir.If(raw, test, ir.Node(raw), ir.Raise(raw, message[0] if message else None))

    # Imports

    def on_import_statement(self, raw: SgNode) -> ir.Node:
        imports = []
        for item in raw.field_children("name"):
            module, alias = self.word(item.field("name") or item), item.field("alias")
            target = self.declared(alias or (parts(item) or [item])[0], self.function_scope)
            imports.append(ir.Import(item, module, None, target, binds_package=alias is None))
        return ir.Block(raw, imports)

    def on_import_from_statement(self, raw: SgNode) -> ir.Node:
        module = self.word(raw.field("module_name") or raw)
        imports = [ir.Import(raw, module, None, None)] if has_token(raw, "wildcard_import") else []
        for item in raw.field_children("name"):
            member = item.field("name") or item
            target = self.declared(item.field("alias") or member, self.function_scope)
            imports.append(ir.Import(item, module, self.word(member), target))
        return ir.Block(raw, imports)

    # Definitions

    def on_function_definition(self, raw: SgNode) -> ir.Node:
        definition, name = raw.field("definition") or raw, (raw.field("definition") or raw).field("name")
        if name is None:
            return ir.Node(raw)
        return ir.Assign(raw, self.target(name), self._defined(raw, definition, name.text(), ir.Binding.NONE))

    def _defined(self, raw: SgNode, definition: SgNode, name: str, binding: ir.Binding) -> ir.Node:
        if definition.kind() == "class_definition":
            return self._class(definition, name)
        above = [] if raw is definition else parts(raw)
        decorators = [PYTHON.code_in(child.text()) for child in above if child.kind() == "decorator"]
        words = [decorator.rpartition(".")[2].lstrip("@").strip() for decorator in decorators]
        function = self.function(definition, name, ir.Binding.NONE if "staticmethod" in words else binding)
        function.preamble = " ".join(decorators)
        function.is_getter = any(word in GETTER_DECORATORS for word in words)
        return function

    def _class(self, raw: SgNode, name: str) -> ir.Class:
        bases = [self.lower(base) for base in parts(raw.field("superclasses")) if base.kind() != "keyword_argument"]
        members = []
        for statement in parts(raw.field("body")):
            member = parts(statement)[0] if statement.kind() == "expression_statement" else statement
            definition = member.field("definition") or member
            if definition.kind() in ("function_definition", "class_definition") and (key := definition.field("name")):
                value = self._defined(member, definition, key.text(), ir.Binding.FIRST_PARAMETER)
                members.append(ir.Entry(member, self.word(key), value))
            elif member.kind() == "assignment" and (key := member.field("left")):
                members.append(
                    ir.Entry(member, self.word(key), self.optional(member, "right"), self.optional(member, "type"))
                )
            elif member.kind() != "string":
                members.append(ir.Entry(member, ir.Node(member), self.lower(member)))
        return ir.Class(raw, name, bases, members)

    def definition(self, function: ir.Function) -> ir.Definition:
        raw = function.raw
        parameters = [found for child in parts(raw.field("parameters")) if (found := self._parameter(child))]
        body = self.field(raw, "body")
        if raw.kind() == "lambda":
            body = ir.Return(body.raw, body)
        outer = raw.parent()
        above = parts(outer)[:-1] if outer and outer.kind() == "decorated_definition" else []
        has_closures, self.scope = self.has_closures, self.scope.parent or self.scope
        decorators = [self.inner(decorator) for decorator in above]
        return ir.Definition(raw, parameters, self.optional(raw, "return_type"), body, None, has_closures, decorators)

    def _parameter(self, raw: SgNode) -> ir.Parameter | None:
        name = raw.field("name") or (parts(raw)[0] if raw.kind() == "typed_parameter" else raw)
        passing = PASSING.get(name.kind(), ir.Passing.PLAIN)
        name = (parts(name) or [name])[0]
        if name.kind() != "identifier":
            return None
        # Annotations and defaults belong to the scope around the function.
        self.scope = self.function_scope.parent or self.scope
        annotation, default = self.optional(raw, "type"), self.optional(raw, "value")
        self.scope = self.function_scope
        return ir.Parameter(raw, self.target(name), annotation, default, passing)

    on_none = Lowering.none
    on_list_splat = Lowering.spread
    on_await = Lowering.awaited
    on_raise_statement = Lowering.raised
    on_integer = Lowering.number
    on_type = on_else_clause = on_if_clause = Lowering.inner
    on_pass_statement = on_future_import_statement = Lowering.nothing
    on_list = on_tuple = on_set = on_expression_list = on_pattern_list = on_type_parameter = Lowering.items
    on_set_comprehension = on_dictionary_comprehension = on_generator_expression = on_list_comprehension
    on_nonlocal_statement = on_global_statement
    on_class_definition = on_decorated_definition = on_function_definition
