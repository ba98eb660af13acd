"""How Python spells things."""

from flake8_interactions import schema
from tools.pack.grammar import Grammar
from tools.pack.matchers import (
    END,
    Matcher,
    either,
    every,
    follows,
    has,
    inside,
    kind,
    no,
    nth,
    one_of,
    precedes,
    same,
    sealed,
    text,
    upward,
)

COMPREHENSIONS = ("list_comprehension", "set_comprehension", "dictionary_comprehension", "generator_expression")


def _argument_of(callee: str) -> Matcher:
    """An argument, or the list of them: a value takes both steps to reach the call."""
    call = inside(kind("call"), has(text(callee), field="function"), field="arguments")
    return either(call, inside(kind("argument_list"), call))


class Python(Grammar):
    root = "module"
    call = "call"
    arguments = "argument_list"
    member = "attribute"
    member_field = "attribute"
    subscript = "subscript"
    subscript_object = "value"
    subscript_index = "subscript"
    number = "integer"
    array = "list"
    literal = "dictionary"
    spread = "list_splat"
    assignment = "assignment"
    augmented_assignment = "augmented_assignment"
    strings = ("string",)
    names = ("identifier",)
    keys = ("identifier", "string")
    pairs = ("pair", "keyword_argument")
    functions = ("function_definition", "lambda")
    classes = ("class_definition",)
    loops = ("for_statement", "for_in_clause")
    blocks = ("block", "module")
    headed = (*functions, *COMPREHENSIONS, "for_statement", "with_statement", "if_statement", "while_statement")
    conditionals = ("if_statement", "try_statement", "match_statement", "conditional_expression", "boolean_operator")
    position_operators = ("unary_operator", "binary_operator")

    def wrapped(self) -> Matcher:
        return either(
            inside(kind("parenthesized_expression", "await")),
            # `[*reply.outputs]` is parsed as `(*reply).outputs`.
            inside(kind("list_splat"), inside(kind("attribute", "subscript"))),
            inside(kind("boolean_operator"), has(text("^or$"), field="operator")),
            every(inside(kind("conditional_expression")), no(nth(2))),
            _argument_of(r"^(?:list|tuple|reversed|(?:\w+\.)?(?:cast|deepcopy))$"),
        )

    def listed(self) -> Matcher:
        return either(
            inside(kind("list", "tuple", "list_splat")),
            inside(kind("binary_operator"), has(text(r"^\+$"), field="operator")),
            inside(kind("list_comprehension", "generator_expression"), field="body"),
            inside(kind("subscript"), has(kind("slice")), field="value"),
        )

    def merged(self) -> Matcher:
        return either(
            inside(kind("dictionary_splat")),
            kind("dictionary_splat"),
            inside(kind("binary_operator"), has(text(r"^\|$"), field="operator")),
            _argument_of("^dict$"),
        )

    def mapping(self) -> Matcher:
        return kind("dictionary", "argument_list")

    def sequence(self) -> Matcher:
        return kind("list", "tuple")

    def target(self) -> Matcher:
        return either(
            inside(either(kind("assignment"), kind(*self.loops)), field="left"),
            inside(kind("named_expression"), field="name"),
            inside(kind("pattern_list", "tuple_pattern", "list_pattern", "as_pattern_target")),
            self.parameter(),
        )

    def opaque(self) -> Matcher:
        scopes = kind(*self.functions, *self.classes, *COMPREHENSIONS, "call", "string", "dictionary", "list")
        return either(scopes, every(kind("block"), inside(kind("class_definition"))))

    def parameter(self) -> Matcher:
        return either(
            inside(kind("parameters", "lambda_parameters", "typed_parameter")),
            inside(kind("default_parameter", "typed_default_parameter"), field="name"),
        )

    def assigned(self, value: Matcher) -> Matcher:
        return either(
            inside(kind("assignment"), has(value, field="right"), field="left"),
            inside(kind("named_expression"), has(value, field="value"), field="name"),
            inside(kind("as_pattern_target"), inside(has(nth(1), value))),
        )

    def stored(self, target: Matcher) -> Matcher:
        return inside(kind("assignment"), has(target, field="left"), field="right")

    def element(self, iterable: Matcher) -> Matcher:
        counted = every(kind("call"), text(r"^enumerate\("), has(has(nth(1), iterable), field="arguments"))
        return either(
            inside(kind(*self.loops), has(iterable, field="right"), field="left"),
            inside(kind("pattern_list"), inside(kind(*self.loops), has(counted, field="right"))),
        )

    def annotated(self, annotation: Matcher) -> Matcher:
        return inside(has(annotation, field="type"))

    def cast(self, annotation: Matcher) -> Matcher:
        return every(kind("call"), text(r"^(?:\w+\.)?cast\("), has(has(nth(1), annotation), field="arguments"))

    def destructured(self, key: Matcher, source: Matcher) -> Matcher:
        clause = inside(kind("case_pattern"), inside(kind("case_clause"), self._matching(source)))
        return every(kind("string"), key, inside(kind("dict_pattern"), clause))

    def _matching(self, subject: Matcher) -> Matcher:
        return inside(inside(kind("match_statement"), has(subject, field="subject")))

    def membership(self, key: Matcher) -> Matcher:
        operator = has(text("in$"), field="operators")
        return every(kind("comparison_operator"), operator, has(nth(1), key))

    def tested(self, subject: Matcher) -> Matcher:
        alternative = kind("case_pattern", "union_pattern")
        return either(
            upward(inside(kind("tuple", "list", "set")), inside(kind("comparison_operator"), has(subject))),
            every(inside(alternative), inside(kind("case_clause"), self._matching(subject), until=no(alternative))),
        )

    def matched_under(self, key: Matcher) -> Matcher:
        value = every(kind("case_pattern"), inside(kind("dict_pattern")), follows(text("^:$"), follows(key)))
        return inside(value, until=no(kind("union_pattern")))

    def branch(self, test: Matcher) -> Matcher:
        head = either(has(test, field="condition"), has(kind("case_pattern"), test))
        return inside(head, field="consequence")

    def unguarded(self) -> Matcher:
        return kind("attribute", "subscript")

    def function_named(self, name: Matcher) -> Matcher:
        return every(kind("function_definition"), has(name, field="name"))

    def removed_type(self) -> Matcher:
        public, private = one_of([schema.PYTHON_TYPES_MODULE]), one_of([schema.PRIVATE_PACKAGE])
        removed = one_of(schema.RENAMED_TYPES | schema.RENAMED_PYTHON_TYPES)
        imports = kind("import_from_statement", "import_statement")

        def name_from(module: str, names: str) -> Matcher:
            source = every(kind("import_from_statement"), has(text(f"^{module}$"), field="module_name"))
            return every(text(f"^{names}$"), inside(source, until=imports))

        imported = every(
            kind("dotted_name"),
            either(
                name_from(public, removed),
                name_from(private, one_of(schema.REMOVED_SHIM_NAMES)),
                every(
                    text(rf"^{private}\.{one_of({'resources', 'types', *schema.SHIMMED_SUBMODULES})}\b"),
                    either(precedes(text("^import$")), inside(kind("import_statement"), until=imports)),
                ),
            ),
        )
        namespace = rf"from google\.genai import [^\n]*\binteractions\b|import {public}\b"
        aliasing = every(
            imports, text(rf"{public} as|genai import interactions as"), has(has(same("ALIAS"), field="alias"))
        )
        qualified = every(
            kind("attribute"),
            has(text(f"^{removed}$"), field="attribute"),
            either(
                has(text(r"\bgenai\.interactions$"), field="object"),
                sealed(has(same("ALIAS"), field="object"), inside(kind("module"), has(aliasing), until=END)),
                every(has(text("^interactions$"), field="object"), inside(kind("module"), text(namespace), until=END)),
            ),
        )
        in_try = inside(kind("try_statement"), until=kind(*self.functions))
        return every(kind("dotted_name", "attribute"), sealed(either(imported, qualified), no(in_try)))
