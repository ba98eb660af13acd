"""One small syntax for Python, JavaScript and TypeScript.

Parentheses and comments are dropped. Python's keyword arguments are a record, as a JS options object is. Types are
expressions, and destructuring and `match` patterns reuse records and lists. Nodes are plain classes with slots
because they are built by the hundred thousand, and compared by identity.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from enum import Enum
from typing import TYPE_CHECKING, Any, TypeVar

from flake8_interactions.sources.languages import language_of

if TYPE_CHECKING:
    from re import Pattern

    from ast_grep_py import SgNode

    from flake8_interactions.findings import Location
    from flake8_interactions.sources.pages import Snippet

N = TypeVar("N", bound="Node")
T = TypeVar("T")
STATEMENT_WRAPPERS = ("expression_statement", "lexical_declaration", "variable_declaration", "export_statement")


class Node:
    """Used as it is, a node stands for syntax that means nothing to us beyond its children."""

    __slots__ = ("children", "parent", "raw")
    parent: Node | None

    def __init__(self, raw: SgNode, children: Sequence[Node | None] = ()) -> None:
        self.raw = raw
        self.parent = None
        self.children = children
        for child in children:
            if child is not None:
                child.parent = self

    # Positions cost time in proportion to the column, so they are taken only when needed.
    @property
    def start(self) -> int:
        start = self.raw.range().start.index
        # Where the grammar has read `*a.b` as `(*a).b`, the star belongs to the spread around this node.
        is_misread = isinstance(self, (Attribute, Index, Call)) and self.parent and self.raw.text().startswith("*")
        return self.children[0].start if is_misread and self.children[0] else start

    @property
    def end(self) -> int:
        return self.raw.range().end.index

    @property
    def text(self) -> str:
        return self.snippet.code[self.start : self.end]

    @property
    def uncommented(self) -> str:
        """What a search for words reads, as comments are no evidence. Its offsets are not those of the code."""
        return language_of(self.snippet).code_in(self.text)

    @property
    def snippet(self) -> Snippet:
        return self.program.source

    @property
    def program(self) -> Program:
        node = self
        while node.parent is not None:
            node = node.parent
        assert isinstance(node, Program)
        return node

    @property
    def location(self) -> Location:
        return self.snippet.location(self.start, self.end)

    @property
    def statement(self) -> Node:
        """The node with the keyword and the semicolon around it, which lowering drops: `const a = 1;` for `a = 1`."""
        raw = self.raw
        while (outer := raw.parent()) and outer.kind() in STATEMENT_WRAPPERS:
            raw = outer
        whole = Node(raw)
        whole.parent = self.parent
        return whole

    def ancestors(self) -> Iterator[Node]:
        node = self.parent
        while node is not None:
            yield node
            node = node.parent

    def enclosing(self, kind: type[N]) -> N | None:
        return next((node for node in self.ancestors() if isinstance(node, kind)), None)

    def contains(self, other: Node) -> bool:
        return other is self or self in other.ancestors()

    def walk(self, enter: Callable[[Function], bool] = lambda _: True) -> Iterator[Node]:
        """This node and all below it, in order. `enter` says which functions' bodies are worth lowering."""
        pending: list[Node | None] = [self]
        while pending:
            node = pending.pop()
            if node is None:
                continue
            yield node
            if isinstance(node, Function):
                if node is not self and not enter(node):
                    continue
                node.lowered()
            pending += reversed(node.children)


class Variable:
    __slots__ = ("bindings", "is_constant", "name", "owner")

    def __init__(self, name: str, owner: Function | None) -> None:
        self.name = name
        self.owner = owner  # None at the top of a module.
        self.bindings: list[Node] = []  # The names that declare it, or in Python assign it.
        self.is_constant = True  # Unless JavaScript declares it with `let` or `var`.


class Scope:
    __slots__ = ("outer_names", "owner", "parent", "variables")

    def __init__(self, parent: Scope | None, owner: Function | None) -> None:
        self.parent = parent
        self.owner = owner
        self.variables: dict[str, Variable] = {}
        self.outer_names: tuple[str, ...] = ()  # Declared `global` or `nonlocal`.

    def declare(self, name: str) -> Variable:
        if name in self.outer_names:
            return self.lookup(name)
        variable = self.variables.get(name)
        if variable is None:
            variable = self.variables[name] = Variable(name, self.owner)
        return variable

    def lookup(self, name: str) -> Variable:
        """A name that nothing declares becomes a variable of the module, with no bindings."""
        scope = self
        while name not in scope.variables and scope.parent is not None:
            scope = scope.parent
        return scope.variables.get(name) or scope.variables.setdefault(name, Variable(name, None))


# Expressions


class Name(Node):
    __slots__ = ("name", "resolved", "scope")

    def __init__(self, raw: SgNode, name: str, scope: Scope, resolved: Variable | None = None) -> None:
        self.raw, self.parent, self.children = raw, None, ()
        self.name, self.scope, self.resolved = name, scope, resolved

    @property
    def variable(self) -> Variable:
        """Looked up on first use, when the whole function has been lowered and hoisting has had its effect."""
        if self.resolved is None:
            self.resolved = self.scope.lookup(self.name)
        return self.resolved


class Constant(Node):
    """A literal, or a key written as a bare word. `undefined` and `null` are None."""

    __slots__ = ("value",)

    def __init__(self, raw: SgNode, value: str | int | None) -> None:
        self.raw, self.parent, self.children = raw, None, ()
        self.value = value


class Template(Node):
    """An f-string or a template literal. Its children are its parts."""

    __slots__ = ()


class Attribute(Node):
    __slots__ = ("_key", "name", "optional", "raw_name", "receiver")

    def __init__(self, raw: SgNode, receiver: Node, raw_name: SgNode, optional: bool = False) -> None:
        self.raw, self.parent, self.children = raw, None, (receiver,)
        receiver.parent = self
        self.receiver, self.raw_name, self.name, self.optional = receiver, raw_name, raw_name.text(), optional
        self._key: Constant | None = None

    @property
    def key(self) -> Constant:
        """The name after the dot, as a node of its own."""
        if self._key is None:
            self._key = Constant(self.raw_name, self.name)
            self._key.parent = self
        return self._key


class Index(Node):
    """`a[key]`, and a generic type with its arguments."""

    __slots__ = ("key", "optional", "receiver")

    def __init__(self, raw: SgNode, receiver: Node, key: Node, optional: bool = False) -> None:
        super().__init__(raw, (receiver, key))
        self.receiver, self.key, self.optional = receiver, key, optional


class Slice(Node):
    """The key of `a[1:]`."""

    __slots__ = ()


class Entry(Node):
    """A record's `key: value`, a keyword argument, or a class's member."""

    __slots__ = ("annotation", "key", "value")

    def __init__(self, raw: SgNode, key: Node, value: Node | None, annotation: Node | None = None) -> None:
        super().__init__(raw, (key, annotation, value))
        self.key, self.value, self.annotation = key, value, annotation

    @property
    def name(self) -> str | None:
        return self.key.value if isinstance(self.key, Constant) and isinstance(self.key.value, str) else None


class Record(Node):
    """A dict or an object. As a pattern it may name a class: `case Step(type="thought")`."""

    __slots__ = ("entries", "of_class")

    def __init__(self, raw: SgNode, entries: Sequence[Entry | Spread], of_class: Node | None = None) -> None:
        super().__init__(raw, (of_class, *entries))
        self.entries, self.of_class = entries, of_class

    def entry(self, name: str) -> Entry | None:
        return next((entry for entry in self.entries if isinstance(entry, Entry) and entry.name == name), None)


class Keywords(Record):
    """A Python call's keyword arguments."""

    __slots__ = ()


class Items(Node):
    """A list, tuple, set or array."""

    __slots__ = ("items",)

    def __init__(self, raw: SgNode, items: Sequence[Node]) -> None:
        super().__init__(raw, items)
        self.items = items


class Call(Node):
    """A call, a `new`, or a JSX element with its props."""

    __slots__ = ("arguments", "callee", "keywords", "type_argument")

    def __init__(
        self,
        raw: SgNode,
        callee: Node,
        arguments: Sequence[Node],
        keywords: Keywords | None = None,
        type_argument: Node | None = None,
    ) -> None:
        super().__init__(raw, (callee, type_argument, *arguments, keywords))
        self.callee, self.arguments, self.keywords, self.type_argument = callee, arguments, keywords, type_argument

    @property
    def name(self) -> str | None:
        """The last word of the callee."""
        return self.callee.name if isinstance(self.callee, (Name, Attribute)) else None


class Operator(Enum):
    AND = "and"
    OR = "or"
    NULLISH = "??"
    EQUAL = "=="
    UNEQUAL = "!="
    IN = "in"
    NOT_IN = "not in"
    INSTANCE = "instanceof"
    ADD = "+"
    SUBTRACT = "-"
    UNION = "|"
    FORMAT = "%"
    OTHER = ""


class Binary(Node):
    __slots__ = ("left", "operator", "right")

    def __init__(self, raw: SgNode, operator: Operator, left: Node, right: Node) -> None:
        super().__init__(raw, (left, right))
        self.operator, self.left, self.right = operator, left, right


class Logical(Binary):
    """`and`, `or` and `??`, whose right side may not run."""

    __slots__ = ()


class Comparison(Binary):
    __slots__ = ()


class Unary(Node):
    __slots__ = ("value",)

    def __init__(self, raw: SgNode, value: Node) -> None:
        super().__init__(raw, (value,))
        self.value = value


class Spread(Unary):
    __slots__ = ()


class Not(Unary):
    __slots__ = ()


class TypeOf(Unary):
    __slots__ = ()


class Await(Unary):
    __slots__ = ()


class Yield(Unary):
    """`yield from a` yields a spread."""

    __slots__ = ()


class Cast(Node):
    """`a as T`, and with no annotation `a!`."""

    __slots__ = ("annotation", "value")

    def __init__(self, raw: SgNode, value: Node, annotation: Node | None) -> None:
        super().__init__(raw, (value, annotation))
        self.value, self.annotation = value, annotation


class Assign(Node):
    """Also a declaration, `with a as b`, a type alias, and with an operator `a += b`."""

    __slots__ = ("annotation", "operator", "target", "value")

    def __init__(
        self,
        raw: SgNode,
        target: Node,
        value: Node | None,
        annotation: Node | None = None,
        operator: Operator | None = None,
    ) -> None:
        super().__init__(raw, (target, annotation, value))
        self.target, self.value, self.annotation, self.operator = target, value, annotation, operator


class TypeAlias(Assign):
    __slots__ = ()


class Comprehension(Unary):
    """Its value is a loop, whose innermost body is a `Collect`."""

    __slots__ = ()


class Collect(Unary):
    """What a comprehension gathers: an element, or an entry."""

    __slots__ = ()


# Patterns


class Default(Node):
    """`target = value` inside a destructuring."""

    __slots__ = ("target", "value")

    def __init__(self, raw: SgNode, target: Node, value: Node) -> None:
        super().__init__(raw, (target, value))
        self.target, self.value = target, value


class Equals(Unary):
    """A `case` that compares its subject with a value."""

    __slots__ = ()


class AnyOf(Items):
    __slots__ = ()


class AllOf(Items):
    """`case pattern as name`."""

    __slots__ = ()


# Statements


class Block(Items):
    __slots__ = ()


class Program(Block):
    __slots__ = ("_memo", "names", "scope", "source")

    def __init__(self, raw: SgNode, items: Sequence[Node], source: Snippet, scope: Scope) -> None:
        super().__init__(raw, items)
        self.source, self.scope = source, scope
        self._memo: dict[object, Any] = {}  # What has been worked out about it, by whom.
        self.names: dict[Variable, list[Name]] | None = None  # Filled on demand.

    @property
    def uncommented(self) -> str:
        return self.once(_uncommented)

    def once(self, compute: Callable[[Program], T]) -> T:
        if compute not in self._memo:
            self._memo[compute] = compute(self)
        result: T = self._memo[compute]
        return result


def _uncommented(program: Program) -> str:
    return language_of(program.source).code_in(program.source.code)


class If(Node):
    """The statement, and the conditional expression."""

    __slots__ = ("otherwise", "test", "then")

    def __init__(self, raw: SgNode, test: Node, then: Node, otherwise: Node | None) -> None:
        super().__init__(raw, (test, then, otherwise))
        self.test, self.then, self.otherwise = test, then, otherwise


class Loop(Node):
    """With a target it runs over the elements of `source`, and without one while `source` holds."""

    __slots__ = ("body", "otherwise", "source", "target")

    def __init__(
        self, raw: SgNode, target: Node | None, source: Node | None, body: Node, otherwise: Node | None = None
    ) -> None:
        super().__init__(raw, (target, source, body, otherwise))
        self.target, self.source, self.body, self.otherwise = target, source, body, otherwise


class Case(Node):
    __slots__ = ("body", "guard", "pattern")

    def __init__(self, raw: SgNode, pattern: Node | None, guard: Node | None, body: Node) -> None:
        super().__init__(raw, (pattern, guard, body))
        self.pattern, self.guard, self.body = pattern, guard, body


class Switch(Node):
    __slots__ = ("cases", "falls_through", "subject")

    def __init__(self, raw: SgNode, subject: Node, cases: Sequence[Case], falls_through: bool) -> None:
        super().__init__(raw, (subject, *cases))
        self.subject, self.cases, self.falls_through = subject, cases, falls_through


class Handler(Node):
    __slots__ = ("body", "caught")

    def __init__(self, raw: SgNode, caught: Node | None, body: Node) -> None:
        super().__init__(raw, (caught, body))
        self.caught, self.body = caught, body

    def names(self, errors: Pattern[str]) -> bool:
        """Whether one of the classes that it lists is among these. A bare `except` or a `catch` lists none."""
        classes = self.caught.walk() if self.caught else ()
        return any(isinstance(node, Name | Attribute) and errors.search(node.name) for node in classes)


class Try(Node):
    __slots__ = ("body", "final", "handlers", "otherwise")

    def __init__(
        self, raw: SgNode, body: Node, handlers: Sequence[Handler], otherwise: Node | None, final: Node | None
    ) -> None:
        super().__init__(raw, (body, *handlers, otherwise, final))
        self.body, self.handlers, self.otherwise, self.final = body, handlers, otherwise, final


class Exit(Node):
    """A statement after which the next one does not run."""

    __slots__ = ("value",)

    def __init__(self, raw: SgNode, value: Node | None = None) -> None:
        super().__init__(raw, (value,))
        self.value = value


class Return(Exit):
    __slots__ = ()


class Raise(Exit):
    __slots__ = ()


class Break(Exit):
    __slots__ = ()


class Continue(Exit):
    __slots__ = ()


class Delete(Items):
    __slots__ = ()


class Import(Node):
    """One imported name: `member` of `module`, or the module itself. Without a target it imports every name."""

    __slots__ = ("binds_package", "member", "module", "target")

    def __init__(
        self, raw: SgNode, module: Constant, member: Constant | None, target: Name | None, binds_package: bool = False
    ) -> None:
        super().__init__(raw, (module, member, target))
        self.module, self.member, self.target = module, member, target
        self.binds_package = binds_package  # `import a.b` binds `a`.

    @property
    def specifier(self) -> str:
        return str(self.module.value)

    @property
    def member_name(self) -> str | None:
        return str(self.member.value) if self.member else None


# Definitions


class Passing(Enum):
    PLAIN = "plain"
    REST = "rest"
    KEYWORDS = "keywords"
    FIELD = "field"  # TypeScript's `constructor(private a)`.


class Parameter(Node):
    __slots__ = ("annotation", "default", "passing", "target")

    def __init__(
        self,
        raw: SgNode,
        target: Node,
        annotation: Node | None = None,
        default: Node | None = None,
        passing: Passing = Passing.PLAIN,
    ) -> None:
        super().__init__(raw, (target, annotation, default))
        self.target, self.annotation, self.default, self.passing = target, annotation, default, passing


class Binding(Enum):
    """What a function takes from the object that it is read from."""

    NONE = "none"
    FIRST_PARAMETER = "self"
    THIS = "this"


class Definition(Node):
    """The inside of a function."""

    __slots__ = ("body", "decorators", "has_closures", "names", "parameters", "returns", "this")

    def __init__(
        self,
        raw: SgNode,
        parameters: Sequence[Parameter],
        returns: Node | None,
        body: Node,
        this: Variable | None,
        has_closures: bool,
        decorators: Sequence[Node] = (),
    ) -> None:
        super().__init__(raw, (*decorators, *parameters, returns, body))
        self.parameters, self.returns, self.body, self.this = parameters, returns, body, this
        self.has_closures = has_closures
        self.decorators = decorators
        self.names: dict[Variable, list[Name]] | None = None  # Filled on demand.


class Function(Node):
    """Most functions of a large file cannot matter, so one is lowered only when the analysis enters it."""

    __slots__ = ("_definition", "_lower", "binding", "is_getter", "name", "preamble")

    def __init__(
        self, raw: SgNode, name: str | None, lower: Callable[[Function], Definition], binding: Binding
    ) -> None:
        super().__init__(raw)
        self.name, self._lower, self.binding = name, lower, binding
        self.is_getter = False
        self.preamble = ""  # The text of its decorators.
        self._definition: Definition | None = None

    def lowered(self) -> Definition:
        if self._definition is None:
            self._definition = self._lower(self)
            self._definition.parent = self
            self.children = (self._definition,)
        return self._definition

    @property
    def source(self) -> str:
        return self.preamble + " " + self.raw.text()


class Class(Node):
    __slots__ = ("bases", "members", "name")

    def __init__(self, raw: SgNode, name: str | None, bases: Sequence[Node], members: Sequence[Entry]) -> None:
        super().__init__(raw, (*bases, *members))
        self.name, self.bases, self.members = name, bases, members
