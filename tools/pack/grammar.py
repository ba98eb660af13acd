"""What the rules need to know of a language, and the register of its utility rules."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import wraps
from inspect import getdoc, signature
from typing import Concatenate, NamedTuple, ParamSpec

from tools.pack.matchers import Matcher, part

Arguments = ParamSpec("Arguments")


class Utility(NamedTuple):
    comment: str
    matcher: Matcher
    parts: dict[str, Matcher]
    parameters: tuple[str, ...] = ()


class Grammar(ABC):
    """Attributes name tree-sitter's node kinds and fields. Methods spell the forms that differ in structure."""

    root: str
    call: str
    arguments: str
    member: str
    member_field: str
    subscript: str
    subscript_object: str
    subscript_index: str
    number: str
    array: str
    literal: str
    spread: str
    assignment: str
    augmented_assignment: str
    strings: tuple[str, ...]
    names: tuple[str, ...]
    keys: tuple[str, ...]
    pairs: tuple[str, ...]
    functions: tuple[str, ...]
    classes: tuple[str, ...]
    blocks: tuple[str, ...]
    loops: tuple[str, ...]  # Over the elements of something.
    headed: tuple[str, ...]  # These may bind a name for their own body.
    conditionals: tuple[str, ...]
    position_operators: tuple[str, ...]  # Of `-1` and `length - 1`.

    def __init__(self, language: str) -> None:
        self.language = language
        self.utilities: dict[str, Utility] = {}

    def register(self, name: str, utility: Utility) -> str:
        """Returns the id of the utility rule."""
        identifier = f"gia-{name.replace('_', '-')}-{self.language}"
        if self.utilities.setdefault(identifier, utility) != utility:
            raise ValueError(f"two utility rules are called {identifier}")
        return identifier

    def define(self, name: str, comment: str, matcher: Matcher, **parts: Matcher) -> Matcher:
        """Registers a utility rule, and returns a reference to it. Its `parts` share its metavariables."""
        return {"matches": self.register(name, Utility(comment, matcher, parts))}

    @abstractmethod
    def wrapped(self) -> Matcher:
        """The parent has this node's value: parentheses, `await`, a cast, a default, a copy."""

    @abstractmethod
    def listed(self) -> Matcher:
        """The node is an entry or a part of the list that its parent builds."""

    @abstractmethod
    def merged(self) -> Matcher:
        """The node's keys go into the mapping that its parent builds."""

    @abstractmethod
    def mapping(self) -> Matcher:
        """A node whose children are keys with values."""

    @abstractmethod
    def sequence(self) -> Matcher:
        """A list that is written out."""

    @abstractmethod
    def target(self) -> Matcher:
        """A name in the place where it is bound."""

    @abstractmethod
    def opaque(self) -> Matcher:
        """Nothing below this node binds a name for the code after it."""

    @abstractmethod
    def parameter(self) -> Matcher:
        """A target that is a function's parameter."""

    @abstractmethod
    def assigned(self, value: Matcher) -> Matcher:
        """A target that is given the value."""

    @abstractmethod
    def stored(self, target: Matcher) -> Matcher:
        """A value that is given to the target."""

    @abstractmethod
    def element(self, iterable: Matcher) -> Matcher:
        """A target that takes each element in turn."""

    @abstractmethod
    def annotated(self, annotation: Matcher) -> Matcher:
        """A target with such a type."""

    @abstractmethod
    def cast(self, annotation: Matcher) -> Matcher:
        """An expression that is cast to such a type."""

    @abstractmethod
    def destructured(self, key: Matcher, source: Matcher) -> Matcher:
        """A key in a pattern that takes the source apart."""

    @abstractmethod
    def membership(self, key: Matcher) -> Matcher:
        """`key in container`"""

    @abstractmethod
    def tested(self, subject: Matcher) -> Matcher:
        """A string that the subject is compared with."""

    @abstractmethod
    def matched_under(self, key: Matcher) -> Matcher:
        """A string that a pattern expects under the key."""

    @abstractmethod
    def branch(self, test: Matcher) -> Matcher:
        """Code that runs only if the test holds."""

    @abstractmethod
    def unguarded(self) -> Matcher:
        """A read that raises if the field is missing."""

    @abstractmethod
    def function_named(self, name: Matcher) -> Matcher:
        """A function, whether it is declared or assigned."""

    @abstractmethod
    def removed_type(self) -> Matcher:
        """A removed type or module, where it is imported or used through its namespace."""


def utility(build: Callable[[Grammar], Matcher]) -> Callable[[Grammar], Matcher]:
    """Makes a utility rule of the function, with the docstring as its comment."""
    references: dict[Grammar, Matcher] = {}

    @wraps(build)
    def refer(g: Grammar) -> Matcher:
        if g not in references:
            references[g] = g.define(build.__name__, getdoc(build) or "", build(g))
        return references[g]

    return refer


def template(
    build: Callable[Concatenate[Grammar, Arguments], Matcher | tuple[Matcher, dict[str, Matcher]]],
) -> Callable[Concatenate[Grammar, Arguments], Matcher]:
    """Makes a utility rule that takes rules as arguments. The function returns the rule, with its parts if it has any.

    Each use has metavariables of its own, so uses may nest.
    """
    parameters = tuple(signature(build).parameters)[1:]
    define: Callable[..., Matcher | tuple[Matcher, dict[str, Matcher]]] = build
    identifiers: dict[Grammar, str] = {}

    def refer(g: Grammar, /, *arguments: Arguments.args, **keywords: Arguments.kwargs) -> Matcher:
        if g not in identifiers:
            built = define(g, *map(part, parameters))
            matcher, parts = built if isinstance(built, tuple) else (built, {})
            identifiers[g] = g.register(build.__name__, Utility(getdoc(build) or "", matcher, parts, parameters))
        return {"matches": {identifiers[g]: dict(zip(parameters, arguments, strict=False)) | keywords}}

    return refer
