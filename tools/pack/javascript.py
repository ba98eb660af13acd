"""How JavaScript and TypeScript spell things."""

from flake8_interactions import schema
from tools.pack.grammar import Grammar
from tools.pack.matchers import (
    END,
    Matcher,
    either,
    every,
    has,
    inside,
    kind,
    no,
    nth,
    one_of,
    quoted,
    same,
    sealed,
    text,
    upward,
    word,
)

ITERATORS = ("every", "filter", "find", "findLast", "flatMap", "forEach", "map", "some")


def _operator(pattern: str) -> Matcher:
    return every(kind("binary_expression"), has(text(f"^(?:{pattern})$"), field="operator"))


def _method_call(methods: tuple[str, ...], receiver: Matcher | None = None) -> Matcher:
    on_receiver = has(receiver, field="object") if receiver else {}
    return every(kind("call_expression"), has(has(word(*methods), field="property"), on_receiver, field="function"))


def _argument_of(call: Matcher) -> Matcher:
    """An argument, or the list of them: a value takes both steps to reach the call."""
    return either(inside(call, field="arguments"), inside(kind("arguments"), inside(call)))


def _receiver_of(*methods: str) -> Matcher:
    """The receiver, or the method: a value takes both steps to reach the call."""
    callee = inside(_method_call(methods), field="function")
    return either(callee, inside(kind("member_expression"), callee, field="object"))


class JavaScript(Grammar):
    root = "program"
    call = "call_expression"
    arguments = "arguments"
    member = "member_expression"
    member_field = "property"
    subscript = "subscript_expression"
    subscript_object = "object"
    subscript_index = "index"
    number = "number"
    array = "array"
    literal = "object"
    spread = "spread_element"
    assignment = "assignment_expression"
    augmented_assignment = "augmented_assignment_expression"
    strings = ("string", "template_string")
    names = ("identifier", "shorthand_property_identifier", "shorthand_property_identifier_pattern")
    keys = ("property_identifier", *strings, *names[1:])
    pairs = ("pair",)
    functions = (
        "function_declaration",
        "function_expression",
        "generator_function_declaration",
        "generator_function",
        "arrow_function",
        "method_definition",
    )
    classes = ("class_body",)
    loops = ("for_in_statement",)
    blocks = ("statement_block", "program", "switch_case", "switch_default")
    headed = (*functions, "for_in_statement", "for_statement")
    conditionals = ("if_statement", "try_statement", "switch_statement", "ternary_expression", "binary_expression")
    position_operators = ("unary_expression", "binary_expression")

    casts: tuple[str, ...] = ()

    def wrapped(self) -> Matcher:
        return either(
            inside(kind("parenthesized_expression", "await_expression", *self.casts)),
            inside(_operator(r"\?\?|\|\|")),
            inside(_operator("&&"), field="right"),
            every(inside(kind("ternary_expression")), no(nth(1))),
            _receiver_of("catch", "finally", "reverse", "toReversed"),
        )

    def listed(self) -> Matcher:
        mapper = _argument_of(_method_call(("map", "flatMap")))
        return either(
            inside(kind("array", "spread_element")),
            _receiver_of("concat", "slice"),
            _argument_of(_method_call(("concat",))),
            every(kind("arguments", *self.functions), mapper),
            inside(kind("arrow_function"), mapper, field="body"),
        )

    def merged(self) -> Matcher:
        return either(
            inside(kind("spread_element")),
            kind("spread_element"),
            _argument_of(every(kind("call_expression"), text(r"^Object\.(?:assign|freeze)\("))),
        )

    def mapping(self) -> Matcher:
        return kind("object")

    def sequence(self) -> Matcher:
        return kind("array")

    def target(self) -> Matcher:
        return either(
            inside(kind("variable_declarator"), field="name"),
            inside(kind("assignment_expression", "for_in_statement", "object_assignment_pattern"), field="left"),
            inside(kind("pair_pattern"), field="value"),
            inside(kind("object_pattern", "array_pattern")),
            self.parameter(),
        )

    def opaque(self) -> Matcher:
        return either(
            kind(*self.functions, *self.classes, "call_expression", "object", "array"),
            every(kind("lexical_declaration"), inside(kind(*self.blocks))),
        )

    def parameter(self) -> Matcher:
        listed = inside(kind("formal_parameters"))
        return either(
            inside(kind("arrow_function"), field="parameter"),
            listed,
            inside(kind("assignment_pattern"), listed, field="left"),
            inside(listed, field="pattern") if self.casts else {},
        )

    def _callback_parameter(self, call: Matcher) -> Matcher:
        callback = every(kind(*self.functions), inside(kind("arguments"), inside(call)))
        first = every(nth(1), inside(kind("formal_parameters"), inside(callback)))
        return either(inside(callback, field="parameter"), first, inside(first, field="pattern") if self.casts else {})

    def assigned(self, value: Matcher) -> Matcher:
        return either(
            inside(kind("variable_declarator"), has(value, field="value"), field="name"),
            inside(kind("assignment_expression"), has(value, field="right"), field="left"),
            self._callback_parameter(_method_call(("then",), value)),
        )

    def stored(self, target: Matcher) -> Matcher:
        return either(
            inside(kind("variable_declarator"), has(target, field="name"), field="value"),
            inside(kind("assignment_expression"), has(target, field="left"), field="right"),
        )

    def element(self, iterable: Matcher) -> Matcher:
        loop = every(kind("for_in_statement"), has(text("^of$"), field="operator"), has(iterable, field="right"))
        return either(inside(loop, field="left"), self._callback_parameter(_method_call(ITERATORS, iterable)))

    def annotated(self, annotation: Matcher) -> Matcher:
        return inside(has(annotation, field="type")) if self.casts else {}

    def cast(self, annotation: Matcher) -> Matcher:
        return every(kind("as_expression"), has(nth(2), annotation)) if self.casts else {}

    def destructured(self, key: Matcher, source: Matcher) -> Matcher:
        pattern = inside(kind("object_pattern"), either(source, self.assigned(source)))
        entry = either(
            pattern,
            inside(kind("pair_pattern"), pattern, field="key"),
            inside(kind("object_assignment_pattern"), pattern, field="left"),
        )
        return every(key, entry)

    def membership(self, key: Matcher) -> Matcher:
        return every(_operator("in"), has(key, field="left"))

    def tested(self, subject: Matcher) -> Matcher:
        switch = inside(inside(kind("switch_statement"), has(subject, field="value")))
        lookup = every(_method_call(("includes",)), has(has(subject), field="arguments"))
        return either(
            inside(_operator("[!=]==?"), has(subject)),
            inside(kind("switch_case"), switch, field="value"),
            inside(
                kind("array"), upward(inside(kind("parenthesized_expression", *self.casts)), inside(inside(lookup)))
            ),
        )

    def matched_under(self, key: Matcher) -> Matcher:
        return {}

    def branch(self, test: Matcher) -> Matcher:
        return either(
            inside(has(test, field="condition"), field="consequence"),
            inside(kind("switch_case"), has(test, field="value")),
            inside(_operator("&&"), has(test, field="left"), field="right"),
        )

    def unguarded(self) -> Matcher:
        return either(
            inside(kind(self.member, self.subscript), no(has(text(r"^\?\.$"))), field="object"),
            inside(kind("for_in_statement"), field="right"),
            inside(kind("spread_element")),
        )

    def function_named(self, name: Matcher) -> Matcher:
        return every(kind(*self.functions), either(has(name, field="name"), self.stored(name)))

    def removed_type(self) -> Matcher:
        return {}


class TypeScript(JavaScript):
    casts: tuple[str, ...] = ("as_expression", "satisfies_expression", "non_null_expression")

    def removed_type(self) -> Matcher:
        alias = every(kind("import_specifier"), text("Interactions as "), has(same("ALIAS"), field="alias"))
        from_sdk = every(kind("import_statement"), text(quoted(schema.NODE_PACKAGE)))
        namespace = either(
            every(text(r"^(?:\w+\.)?Interactions\."), inside(kind("program"), has(from_sdk), until=END)),
            every(
                has(same("ALIAS"), field="module"),
                inside(kind("program"), has(from_sdk, has(alias, until=END)), until=END),
            ),
        )
        return every(kind("nested_type_identifier"), text(rf"\.{one_of(schema.RENAMED_TYPES)}\b"), sealed(namespace))


class AngleBracketTypeScript(TypeScript):
    """Without JSX, `<T>value` is a cast."""

    casts = (*TypeScript.casts, "type_assertion")
