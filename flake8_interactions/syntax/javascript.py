"""Lowers the expressions and statements of JavaScript."""

from __future__ import annotations

from itertools import islice
from typing import TYPE_CHECKING

from flake8_interactions.syntax import ir
from flake8_interactions.syntax.ir import Scope
from flake8_interactions.syntax.lowering import OPERATORS, Lowering, has_token, parts

if TYPE_CHECKING:
    from ast_grep_py import SgNode

THIS = "this"
LOGICAL = frozenset({"&&", "||", "??"})
COMPARISONS = frozenset({"==", "===", "!=", "!==", "in", "instanceof", "<", ">", "<=", ">="})


class ScriptLowering(Lowering):
    # Expressions

    def on_string(self, raw: SgNode) -> ir.Constant:
        return ir.Constant(raw, raw.text()[1:-1])

    def on_template_string(self, raw: SgNode) -> ir.Node:
        pieces = raw.named_children()
        return self.string(
            raw, [self.inner(p) if p.kind() == "template_substitution" else self.word(p) for p in pieces]
        )

    def on_member_expression(self, raw: SgNode) -> ir.Node:
        """Not by its fields: inside a type, the grammar gives `a.b.c` the property of `a.b`."""
        first, *rest = raw.named_children() or [raw]
        if not rest:
            return ir.Node(raw) if first is raw else self.lower(first)
        receiver = self.lower(first)
        if isinstance(receiver, ir.Cast) and receiver.annotation and receiver.raw is first:
            # The grammar reads `a as b.C.D` as `(a as b.C).D`.
            return ir.Cast(raw, receiver.value, ir.Attribute(raw, receiver.annotation, rest[-1]))
        return ir.Attribute(raw, receiver, rest[-1], any(part.kind() == "optional_chain" for part in rest[:-1]))

    def on_subscript_expression(self, raw: SgNode) -> ir.Node:
        return ir.Index(
            raw, self.field(raw, "object"), self.field(raw, "index"), raw.field("optional_chain") is not None
        )

    def on_call_expression(self, raw: SgNode) -> ir.Node:
        callee, listed = self.optional(raw, "function") or self.field(raw, "constructor"), raw.field("arguments")
        arguments = (
            [] if listed is None else self.each(listed) if listed.kind() == "arguments" else [self.lower(listed)]
        )
        type_argument = self.optional(raw, "type_arguments")
        if isinstance(callee, ir.Await):  # The grammar reads `await f<T>(a)` as `(await f)<T>(a)`.
            return ir.Await(raw, ir.Call(raw, callee.value, arguments, None, type_argument))
        return ir.Call(raw, callee, arguments, None, type_argument)

    def on_object(self, raw: SgNode) -> ir.Node:
        return ir.Record(raw, [self._entry(child) for child in parts(raw)])

    def _entry(self, raw: SgNode) -> ir.Entry | ir.Spread:
        match raw.kind():
            case "pair":
                return ir.Entry(raw, self.key(raw.field("key") or raw), self.field(raw, "value"))
            case "shorthand_property_identifier":
                return ir.Entry(raw, self.word(raw), self.name(raw))
            case "method_definition":
                return self._method(raw)
        return ir.Spread(raw, self.inner(raw))

    def key(self, raw: SgNode) -> ir.Node:
        if raw.kind() == "computed_property_name":
            return self.inner(raw)
        return self.on_string(raw) if raw.kind() == "string" else self.word(raw)

    def on_binary_expression(self, raw: SgNode) -> ir.Node:
        token = self.operator(raw)
        kind = ir.Logical if token in LOGICAL else ir.Comparison if token in COMPARISONS else ir.Binary
        return kind(raw, OPERATORS.get(token, ir.Operator.OTHER), self.field(raw, "left"), self.field(raw, "right"))

    def on_unary_expression(self, raw: SgNode) -> ir.Node:
        operand = self.field(raw, "argument")
        match self.operator(raw):
            case "!":
                return ir.Not(raw, operand)
            case "-":
                return self.negative(raw, operand)
            case "typeof":
                return ir.TypeOf(raw, operand)
            case "delete":
                return ir.Delete(raw, [operand])
            case "void" if isinstance(operand, ir.Constant):
                return ir.Constant(raw, None)
        return ir.Node(raw, [operand])

    def on_ternary_expression(self, raw: SgNode) -> ir.Node:
        return ir.If(
            raw, self.field(raw, "condition"), self.field(raw, "consequence"), self.optional(raw, "alternative")
        )

    def on_sequence_expression(self, raw: SgNode) -> ir.Node:
        return ir.Block(raw, self.each(raw))

    def on_yield_expression(self, raw: SgNode) -> ir.Node:
        value = self.inner(raw)
        return ir.Yield(raw, ir.Spread(raw, value) if has_token(raw, "*") else value)

    def on_jsx_opening_element(self, raw: SgNode) -> ir.Node:
        """`<Panel reply={a} />` is `Panel({reply: a})`."""
        props: list[ir.Entry | ir.Spread] = []
        for attribute in raw.field_children("attribute"):
            name, *value = parts(attribute) or [attribute]
            if attribute.kind() == "jsx_attribute":
                props.append(ir.Entry(attribute, self.word(name), self.lower(value[0]) if value else None))
            else:
                props.append(ir.Spread(attribute, self.inner(name)))
        return ir.Call(raw, self.field(raw, "name"), [ir.Record(raw, props)])

    # Assignments

    def target(self, raw: SgNode | None, scope: Scope | None, whole: SgNode) -> ir.Node:
        """A pattern. With a scope it declares its names there, and without one it assigns them."""
        if raw is None:
            return ir.Node(whole)
        match raw.kind():
            case "identifier" | "shorthand_property_identifier_pattern":
                return self.declared(raw, scope) if scope else self.name(raw)
            case "object_pattern":
                return ir.Record(raw, [self._pattern_entry(child, scope) for child in parts(raw)])
            case "array_pattern":
                return ir.Items(raw, self._array_targets(raw, scope))
            case "rest_pattern":
                return ir.Spread(raw, self.target(next(iter(parts(raw)), None), scope, raw))
            case "assignment_pattern" | "object_assignment_pattern":
                return ir.Default(raw, self.target(raw.field("left"), scope, raw), self.field(raw, "right"))
        return self.lower(raw)

    def _pattern_entry(self, raw: SgNode, scope: Scope | None) -> ir.Entry | ir.Spread:
        """`a`, `a = 1`, `a: b` or `...rest`."""
        if key := raw.field("key"):
            return ir.Entry(raw, self.key(key), self.target(raw.field("value"), scope, raw))
        value = self.target(raw, scope, raw)
        return value if isinstance(value, ir.Spread) else ir.Entry(raw, self.word(raw.field("left") or raw), value)

    def _array_targets(self, raw: SgNode, scope: Scope | None) -> list[ir.Node]:
        """`[a, , b]`, where the hole keeps its place."""
        targets: list[ir.Node] = []
        commas = 0
        for child in raw.children():
            if child.kind() == ",":
                commas += 1
                if len(targets) < commas:
                    targets.append(ir.Node(child))
            elif child.is_named() and child.kind() != "comment":
                targets.append(self.target(child, scope, raw))
        return targets

    def on_assignment_expression(self, raw: SgNode) -> ir.Node:
        return ir.Assign(raw, self.target(raw.field("left"), None, raw), self.field(raw, "right"))

    def on_augmented_assignment_expression(self, raw: SgNode) -> ir.Node:
        operator = OPERATORS.get(self.operator(raw)[:-1], ir.Operator.OTHER)
        return ir.Assign(raw, self.field(raw, "left"), self.field(raw, "right"), operator=operator)

    def on_update_expression(self, raw: SgNode) -> ir.Node:
        return ir.Assign(raw, self.field(raw, "argument"), ir.Node(raw), operator=ir.Operator.OTHER)

    def on_lexical_declaration(self, raw: SgNode) -> ir.Node:
        scope = self.scope if raw.kind() == "lexical_declaration" else self.function_scope
        known = len(scope.variables)
        declarators = [self.declarator(child, scope) for child in parts(raw)]
        if not has_token(raw, "const"):
            for variable in islice(reversed(scope.variables.values()), len(scope.variables) - known):
                variable.is_constant = False
        return declarators[0] if len(declarators) == 1 else ir.Block(raw, declarators)

    def declarator(self, raw: SgNode, scope: Scope) -> ir.Node:
        if raw.kind() != "variable_declarator":
            return self.lower(raw)
        return ir.Assign(
            raw, self.target(raw.field("name"), scope, raw), self.optional(raw, "value"), self.optional(raw, "type")
        )

    # Control flow

    def _open_scope(self) -> Scope:
        outer = self.scope
        self.scope = Scope(outer, outer.owner)
        return outer

    def on_statement_block(self, raw: SgNode) -> ir.Node:
        outer = self._open_scope()
        block = ir.Block(raw, self.each(raw))
        self.scope = outer
        return block

    def on_for_in_statement(self, raw: SgNode) -> ir.Node:
        source = self.field(raw, "right")
        outer = self._open_scope()
        target = self.target(raw.field("left"), self.scope if raw.field("kind") else None, raw)
        body = self.field(raw, "body")
        self.scope = outer
        return ir.Loop(raw, target, source if self.operator(raw) == "of" else ir.Node(raw, [source]), body)

    def on_for_statement(self, raw: SgNode) -> ir.Node:
        outer = self._open_scope()
        start, test = self.field(raw, "initializer"), self.optional(raw, "condition")
        body = ir.Block(raw, [self.field(raw, "body"), self.field(raw, "increment")])
        self.scope = outer
        return ir.Block(raw, [start, ir.Loop(raw, None, test, body)])

    def on_while_statement(self, raw: SgNode) -> ir.Node:
        return ir.Loop(raw, None, self.field(raw, "condition"), self.field(raw, "body"))

    def on_do_statement(self, raw: SgNode) -> ir.Node:
        body = self.field(raw, "body")
        leave = ir.If(raw, self.field(raw, "condition"), ir.Node(raw), ir.Break(raw))
        return ir.Loop(raw, None, None, ir.Block(raw, [body, leave]))

    def on_switch_statement(self, raw: SgNode) -> ir.Node:
        subject = self.field(raw, "value")
        outer = self._open_scope()
        cases = []
        for case in parts(raw.field("body")):
            value = self.optional(case, "value")
            body = ir.Block(case, [self.lower(statement) for statement in case.field_children("body")])
            cases.append(ir.Case(case, ir.Equals(value.raw, value) if value else None, None, body))
        self.scope = outer
        return ir.Switch(raw, subject, cases, True)

    def on_try_statement(self, raw: SgNode) -> ir.Node:
        body, handlers = self.field(raw, "body"), []
        if clause := raw.field("handler"):
            outer = self._open_scope()
            self.target(clause.field("parameter"), self.scope, clause)
            handlers.append(ir.Handler(clause, None, self.field(clause, "body")))
            self.scope = outer
        return ir.Try(raw, body, handlers, None, self.optional(raw, "finalizer"))

    def on_labeled_statement(self, raw: SgNode) -> ir.Node:
        """A `break` may leave any labelled statement, so it is lowered as a loop that runs once."""
        return ir.Loop(raw, None, None, ir.Block(raw, [self.field(raw, "body"), ir.Break(raw)]))

    # Definitions

    def on_arrow_function(self, raw: SgNode) -> ir.Node:
        return self.function(raw, None, ir.Binding.NONE)

    def on_function_expression(self, raw: SgNode) -> ir.Node:
        return self.function(raw, None, ir.Binding.THIS)

    def on_function_declaration(self, raw: SgNode) -> ir.Node:
        name = raw.field("name")
        if name is None:
            return self.on_function_expression(raw)
        return ir.Assign(raw, self.declared(name, self.scope), self.function(raw, name.text(), ir.Binding.THIS))

    def on_class_declaration(self, raw: SgNode) -> ir.Node:
        name = raw.field("name")
        return ir.Assign(raw, self.declared(name, self.scope), self.on_class(raw)) if name else self.on_class(raw)

    def on_class(self, raw: SgNode) -> ir.Node:
        name = raw.field("name")
        bases = [base for child in parts(raw) if child.kind() == "class_heritage" for base in self.each(child)]
        members = []
        for member in parts(raw.field("body")):
            key = member.field("name") or member.field("property")
            if member.kind() == "method_definition":
                members.append(self._method(member))
            elif key and member.kind().endswith("field_definition"):
                members.append(
                    ir.Entry(member, self.key(key), self._initializer(member), self.optional(member, "type"))
                )
        return ir.Class(raw, name.text() if name else None, bases, members)

    def _initializer(self, member: SgNode) -> ir.Node | None:
        """A field's value. An arrow function is a method here; other values are computed with `this` at hand."""
        value = member.field("value")
        if value is None:
            return None
        if value.kind() == "arrow_function":
            return self.function(value, None, ir.Binding.THIS)
        if THIS not in value.text():
            return self.lower(value)
        function = self.function(member, None, ir.Binding.THIS)
        function.is_getter = True
        return function

    def _method(self, raw: SgNode) -> ir.Entry:
        name = raw.field("name") or raw
        function = self.function(raw, name.text(), ir.Binding.THIS)
        function.is_getter = has_token(raw, "get")
        return ir.Entry(raw, self.key(name), function)

    def definition(self, function: ir.Function) -> ir.Definition:
        raw = function.raw
        this = self.scope.declare(THIS) if function.binding is ir.Binding.THIS else None
        single = raw.field("parameter")
        parameters = [self._parameter(child) for child in ([single] if single else parts(raw.field("parameters")))]
        body = self.optional(raw, "body") or self.field(raw, "value")
        if body.raw.kind() != "statement_block":
            body = ir.Return(body.raw, body)
        declared = [parameter for parameter in parameters if parameter.target.raw.kind() != THIS]
        return ir.Definition(raw, declared, self.optional(raw, "return_type"), body, this, self.has_closures)

    def _parameter(self, raw: SgNode) -> ir.Parameter:
        pattern = raw.field("pattern")
        target = self.target(pattern or raw, self.scope, raw)
        annotation, default = self.optional(raw, "type"), self.optional(raw, "value") if pattern else None
        if isinstance(target, ir.Default):
            return ir.Parameter(raw, target.target, None, target.value)
        if isinstance(target, ir.Spread):
            return ir.Parameter(raw, target.value, annotation, None, ir.Passing.REST)
        is_field = pattern is not None and (has_token(raw, "accessibility_modifier") or has_token(raw, "readonly"))
        return ir.Parameter(raw, target, annotation, default, ir.Passing.FIELD if is_field else ir.Passing.PLAIN)

    on_null = on_undefined = Lowering.none
    on_array = Lowering.items
    on_spread_element = Lowering.spread
    on_await_expression = Lowering.awaited
    on_throw_statement = Lowering.raised
    on_number = Lowering.number
    on_this = on_super = on_import = Lowering.name
    on_else_clause = on_finally_clause = on_jsx_expression = Lowering.inner
    on_regex = on_jsx_text = on_jsx_closing_element = on_empty_statement = Lowering.nothing
    on_new_expression = on_call_expression
    on_jsx_self_closing_element = on_jsx_opening_element
    on_variable_declaration = on_using_declaration = on_lexical_declaration
    on_if_statement = on_ternary_expression
    on_generator_function = on_function_expression
    on_generator_function_declaration = on_function_declaration
    on_abstract_class_declaration = on_class_declaration
