"""The units of the analysis: a module, a function in a context, and one run of it with given arguments."""

from __future__ import annotations

import os
import re
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from flake8_interactions.flow.heap import Closure, Lead, Slot, Thing
from flake8_interactions.flow.values import Arguments, Value
from flake8_interactions.sources.pages import Language, Snippet
from flake8_interactions.syntax.scopes import Scope

if TYPE_CHECKING:
    from flake8_interactions.flow.facts import Fact
    from flake8_interactions.flow.providers import Answer
    from flake8_interactions.flow.roles import Source
    from flake8_interactions.syntax import ir
    from flake8_interactions.syntax.scopes import Variable

TEST_FILE = re.compile(r"(?:\b|_)(?:tests?|spec|conftest|mocks?|fakes?|stubs?)(?:\b|_)")
TEST_WORDS = ("unittest", "\ndef test_", "import pytest", "vitest", "jest.", "node:test")
PROVIDER_WORDS = (
    *("provider", "backend", "vendor", "openai", "anthropic", "claude", "mistral", "ollama", "vllm"),
    *("_gemini", "_google", "_interactions", "egemini", "sgemini", "einteractions"),
)
BUNDLE_SIZE = 500_000
MINIFIED_LINE = 500  # Characters, on average.
TEST_FOLDERS = ("test", "tests", "__tests__", "__mocks__", "mocks")


class Context(Thing):
    """A function as reached through its last few calls. Its fields are the variables that closures can see."""

    __slots__ = ("api_sources", "calls", "closure", "leads_by_call", "module", "outer_writes", "things", "woken")

    def __init__(self, module: Module, closure: Closure | None, calls: tuple[ir.Node, ...]) -> None:
        super().__init__(None)
        self.module, self.closure, self.calls = module, closure, calls
        self.things: dict[object, Thing] = {}  # By the node that makes each.
        self.leads_by_call: dict[ir.Node, Lead] = {}  # For the calls that have not been entered.
        self.woken: set[bytes] = set()  # The words that matter here.
        self.api_sources: dict[object, Source] = {}
        self.outer_writes: dict[Variable, Slot] = {}  # What closures assign to its variables.


class Module(Context):
    """The snippets of one file that are in one language, sharing their top-level names."""

    def __init__(self, path: str, python: bool) -> None:
        super().__init__(self, None, ())
        self.path, self.python = path, python
        self.scope = Scope(None, None)
        self.programs: list[ir.Program] = []
        self.imports: dict[ir.Import, str | None] = {}  # With the project's file that each one names.
        self.loading = Lead()
        self.loading.loads = path
        self.is_seed = False
        self.sends = False  # It makes a request to the API.
        self.sure_words: set[bytes] = set()  # The woken words that are no guess.
        self.exported: set[str] = set()  # Those that have been woken in the files that import it, too.
        self.members: set[str] = set()  # Those that are fields or methods.
        self.shared: set[str] = set()  # Those that are fields of a framework's state.
        self.bases: list[Module] = []  # Where the bases of its classes are.
        self.heirs: list[Module] = []
        self.answers: dict[ir.Node, list[Answer]] = {}  # Which provider the code at each node is for.
        self.sleepers: dict[bytes, list[Closure]] = {}  # Functions that have not run, by the words in them.

    def holds(self, snippet: Snippet) -> bool:
        return (snippet.language is Language.PYTHON) == self.python

    def scope_for(self, snippet: Snippet) -> Scope:
        return Scope(self.scope, None) if snippet.has_own_names else self.scope

    @property
    def is_central(self) -> bool:
        """It makes requests, so any of its functions may matter. A bundle holds a whole program's other code too."""
        return self.sends and not self.is_bundle

    @cached_property
    def is_bundle(self) -> bool:
        size = len(self.lowercase_code)
        return not self.python and size > min(BUNDLE_SIZE, MINIFIED_LINE * (self.lowercase_code.count("\n") + 10))

    @cached_property
    def lowercase_code(self) -> str:
        return "\n".join(program.source.code for program in self.programs).lower()

    @cached_property
    def has_providers(self) -> bool:
        return any(word in self.lowercase_code for word in PROVIDER_WORDS)

    @cached_property
    def is_test(self) -> bool:
        folder, name = os.path.split(self.path)
        is_named_so = TEST_FILE.search(name) or os.path.basename(folder) in TEST_FOLDERS
        return bool(is_named_so) or any(word in self.lowercase_code for word in TEST_WORDS)

    @cached_property
    def speaks_of_gemini(self) -> bool:
        return any(word in self.lowercase_code for word in ("genai", "gemini", "deep-research"))


class Activation:
    __slots__ = (
        "arguments",
        "callees",
        "caller",
        "callers",
        "carried",
        "context",
        "distance",
        "facts",
        "handed_out",
        "level",
        "queued",
        "result",
        "round",
        "this",
    )

    def __init__(self, context: Context, this: Value, arguments: Arguments | None, caller: Place | None) -> None:
        self.context, self.this = context, this
        self.arguments = arguments  # None for a function that is run without a known caller.
        self.caller = caller  # The first one.
        self.level: int = caller.activation.level + 1 if caller else 0
        self.callers = 0 if caller else 1
        self.result = Slot()
        self.facts: list[Fact] = []
        self.callees: list[Activation] = []
        self.handed_out: list[Thing] = []  # To code that we cannot see.
        self.carried: dict[ir.Node, dict[object, Value]] = {}  # What each loop's variables hold on coming round.
        self.queued = False
        self.round = 0  # How often it has been started.
        self.distance = 0


class Place(NamedTuple):
    node: ir.Node
    activation: Activation

    def stack(self) -> list[Place]:
        """This place, then the call that led to it, and so on outward."""
        places = [self]
        while caller := places[-1].activation.caller:
            places.append(caller)
        return places
