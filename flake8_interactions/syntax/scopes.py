"""Variables, and the scopes that declare them."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from flake8_interactions.syntax.ir import Function, Node


class Variable:
    __slots__ = ("bindings", "name", "owner")

    def __init__(self, name: str, owner: Function | None) -> None:
        self.name = name
        self.owner = owner  # None at the top of a module.
        self.bindings: list[Node] = []  # The names that declare it, or in Python assign it.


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
