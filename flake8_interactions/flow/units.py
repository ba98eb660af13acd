"""A file, as the code that is lowered from it sees it."""

from collections.abc import Callable

from flake8_interactions.flow.graph import Cell, Graph, Label
from flake8_interactions.sources.languages import Language
from flake8_interactions.syntax import ir


class Unit:
    def __init__(self, graph: Graph, path: str, language: Language) -> None:
        self.graph, self.path, self.language = graph, path, language
        self.programs: list[ir.Program] = []
        self.imports_sdk = False
        self.is_test = False
        self.is_exempt = False  # It calls an endpoint that still has the legacy schema.
        self.is_tied = False  # Its code, not a comment, uses the SDK's `interactions` or its types, or the endpoint.

    def announce(self, name: str, reach: int, of_class: str | None, detour: int) -> None:
        """A member of this name holds a tracked label, so the code that reads it must be found."""
        raise NotImplementedError

    def find_stores(self, name: str) -> None:
        """A member of this name is demanded, so the code that assigns it must be found."""
        raise NotImplementedError

    def find_subclasses(self, name: str | None, method: str, reach: int) -> None:
        """A method is demanded, which a subclass may override."""
        raise NotImplementedError

    def has_unread_users(self, name: str, of_class: str | None) -> bool:
        """Whether a file that imports this one, and has the name, has not been loaded."""
        raise NotImplementedError

    def detour_into(self, text: Callable[[], str], detour: int) -> int | None:
        """How many functions in a row, with this one, have no word that a rule asks about. None if it is too many."""
        raise NotImplementedError

    def note_skipped(self, name: str) -> None:
        """A function that has the name is out of the search's scope."""
        raise NotImplementedError

    def note_access(self, name: str, owner: Cell, *, is_store: bool = False) -> None:
        raise NotImplementedError

    def unknown(self, node: ir.Node | None) -> Label:
        """A label for a value from code that we cannot see."""
        raise NotImplementedError

    def library(self, name: str) -> Label:
        """The label of a library's module, function or class."""
        raise NotImplementedError

    def has_string(self, part: str) -> bool:
        """Whether a string of its code, without spaces and so no prose, contains this."""
        raise NotImplementedError
