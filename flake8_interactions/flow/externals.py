"""Values from code that we cannot see: a library's, or a caller's that is not in the project."""

from __future__ import annotations

import re
from collections.abc import Callable, Container, Iterator
from typing import NamedTuple

from flake8_interactions import schema
from flake8_interactions.flow.calls import Callee, Site
from flake8_interactions.flow.contexts import Context
from flake8_interactions.flow.graph import Graph
from flake8_interactions.flow.heap import Allocation, Keep, Load, Name
from flake8_interactions.flow.reach import FAR, NEAR, OWN
from flake8_interactions.flow.units import Unit
from flake8_interactions.flow.values import Key, Shape
from flake8_interactions.syntax import ir

SDK_PREFIXES = (schema.PYTHON_NAMESPACE, schema.NODE_PACKAGE)
SDK_TYPES = re.compile(r"google\.genai\._?interactions\b|@google/genai[\w/.]*\.Interactions\b")
RESULT = "()"


class Library(NamedTuple):
    call: Callable[[Site, External, Context | None], None]
    modelled: Container[str]  # The functions that have a model.


class External(Allocation, Callee):
    """It has a field of any name, and keeps what the program stores in it."""

    is_found_by_name = True
    is_function = False
    class_name = "<unknown>"

    def __init__(
        self, library: Library, unit: Unit, node: ir.Node | None, name: str = "", parent: External | None = None
    ) -> None:
        super().__init__(Shape.UNKNOWN, node, unit)
        self.library, self.parent = library, parent
        self.name = name  # As its library has it, such as "httpx.Client().post". It starts with a dot if none is known.
        self.word = name.rpartition(".")[2]
        self.site: Site | None = None  # The call that gave it.
        self.is_sdk = name.startswith(SDK_PREFIXES)
        self.is_sdk_type = self.is_sdk and RESULT not in name and SDK_TYPES.match(name) is not None
        self.is_function = name in library.modelled
        self.kind = (self.is_sdk_type and self.word, self.is_sdk)
        self.tracked = NEAR | OWN if self.is_sdk_type else 0
        self._children: dict[object, External] = {}

    def chain(self) -> Iterator[External]:
        """Itself, and all that it was reached through."""
        link: External | None = self
        while link:
            yield link
            link = link.parent

    @property
    def is_void(self) -> bool:  # type: ignore[override]
        return any(site and site.is_explained for link in self.chain() for site in link._calls())

    def _calls(self) -> list[Site | None]:
        """Those that give it. `requests.get(url)` is also taken for a dict's lookup, which gives an element."""
        getter = self.parent._children.get("get") if self.parent and self.word == "[]" else None
        return [result.site for result in getter._children.values()] if getter else [self.site]

    @property
    def is_shadow(self) -> bool:
        root = [*self.chain()][-1]
        is_callers = root.name.startswith(".") and root.node is not None and not isinstance(root.node, ir.Call)
        is_filled = RESULT not in self.name and bool(self.parent and self.parent.writes(self.word, search=False))
        return self.is_function or is_callers or is_filled or ".interactions." in self.name

    def is_from(self, packages: tuple[str, ...]) -> bool:
        return self.name.startswith(packages)

    def child(self, word: str, site: Site | None = None) -> External:
        found = self._children.get(site or word)
        if found is None:
            name = self.name + word if site else f"{self.name}.{word}"
            unit, node = (site.unit, site.node) if site else (self.unit, None)
            found = self._children[site or word] = External(self.library, unit, node, name, self)
            found.site = site
        return found

    def read(self, graph: Graph, load: Load, context: Context | None, mask: int) -> None:
        if load.target.demanded or self.tracked:
            graph.add(load.target, self.child(load.key if isinstance(load.key, str) else "[]"), context)
        if load.node or load.key in self.cells or self.copied or not isinstance(load.key, str):
            super().read(graph, load, context, mask)

    def supply(self, key: Name, reach: int) -> None:
        """Only what is kept in a variable of its own can be filled elsewhere."""
        if isinstance(key, str) or (key is Key.ELEMENT and self.site):
            super().supply(key, reach & ~FAR)

    def _seen_by_writers(self) -> None:
        """Each read of a field gives this label anew, so the other reads are found by the field's name."""
        super()._seen_by_writers()
        if self.parent and self.word.isidentifier() and self.parent not in self.containers:
            graph = self.unit.graph
            graph.connect(
                Keep(graph.cell(self), self.parent.field(self.word), self.parent, self.word, self.unit, False)
            )
            graph.solve()

    def defines(self, method: str) -> bool:
        return True

    def is_builtin(self, method: str) -> bool:
        return f"{self.name}.{method}" not in self.library.modelled

    def call(self, site: Site, context: Context | None) -> None:
        if site.is_new(self):
            self.library.call(site, self, context)
