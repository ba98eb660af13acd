"""Imports: the files of the project, each loaded when a value leads into it."""

from __future__ import annotations

import os
import re
from collections import defaultdict
from collections.abc import Callable
from functools import cache, cached_property

from flake8_interactions import limits, schema
from flake8_interactions.findings import UncheckableError, cause_of
from flake8_interactions.flow.build.definitions import lower_programs
from flake8_interactions.flow.calls import Arguments, Site
from flake8_interactions.flow.contexts import Context, once
from flake8_interactions.flow.externals import SDK_PREFIXES, SDK_TYPES, External
from flake8_interactions.flow.facts import Words, reachable
from flake8_interactions.flow.files import Capture, File
from flake8_interactions.flow.graph import Cell, Graph, Label, Supply
from flake8_interactions.flow.heap import Allocation, Load, Name, default_to_unknown, load
from flake8_interactions.flow.models.functions import FUNCTIONS
from flake8_interactions.flow.models.library import LIBRARY
from flake8_interactions.flow.reach import BUILDERS, CARRIES, FILES, IMPORTERS, NEAR, READERS, USERS, WITHIN
from flake8_interactions.flow.scope import Scope, imports_test_library, is_test_path
from flake8_interactions.flow.values import Key, Shape
from flake8_interactions.sources.documents import language_at, suffix_of
from flake8_interactions.sources.languages import Language, language_of
from flake8_interactions.sources.pages import Snippet
from flake8_interactions.sources.prefilter import has_word, may_start_flow, mentions_api
from flake8_interactions.sources.project import Project
from flake8_interactions.syntax import ir
from flake8_interactions.syntax.parsing import parse

GLOBALS = {name.partition(".")[0] for name in FUNCTIONS}
TOPICS = READERS | BUILDERS | USERS
DEFAULT = "default"
STARS = (b"export *", b"export*", b"...require(")
# In a type, or in JSDoc.
TYPE_IMPORT = r"""import\(["']@google/genai["']\)\.Interactions\b|@import \{[^}]*\bInteractions\b"""


class Linker:
    def __init__(self, project: Project, words: Words, graph: Graph) -> None:
        self.project, self.words, self.graph = project, words, graph
        self.files: dict[tuple[str, Language], Source] = {}
        self.loaded: list[Source] = []
        self.programs: list[ir.Program] = []  # Of those.
        self.failures: dict[str, str] = {}
        self.libraries: dict[str, External] = {}
        self.members: dict[str, None] = {}  # The names that hold tracked labels, which any loaded file may read.
        self.mentions: dict[bytes, list[Source]] = defaultdict(list)
        self.skipped: set[str] = set()  # The names that functions out of scope have.
        self.text_of = cache(project.search_text)

    def is_worth_loading(self, path: str, reach: int) -> bool:
        file = self.file(path)
        return (file.is_loaded and not is_test_path(path)) or file.place.admits_user(reach)

    def file(self, path: str, language: Language | None = None) -> Source:
        key = path, language or language_at(path)
        return self.files.get(key) or self.files.setdefault(key, Source(self, *key))

    def load(self, path: str) -> list[Source]:
        files = self.files_in(path)
        for file in files:
            file.load()
        return files

    def files_in(self, path: str) -> list[Source]:
        """A page or a notebook may have code in both languages."""
        try:
            languages = dict.fromkeys(map(language_of, self.project.document(path).snippets))
        except UncheckableError as error:
            self.failures[path] = cause_of(error)
            return []
        return [self.file(path, language) for language in languages]


class Module(Allocation):
    """A file's top-level names."""

    is_found_by_name = True

    def __init__(self, file: Source) -> None:
        super().__init__(Shape.DEFINITION, None, file)
        self.file, self.copied = file, Cell()

    def field(self, key: Name) -> Cell:
        is_new = key not in self.fields
        cell = super().field(key)
        if is_new and self.file.is_loaded:
            self.export(key)
        return cell

    def export(self, key: Name) -> None:
        variables = self.file.scope.variables
        for name in variables if key is Key.ALL else [key]:
            variable = variables.get(name) if isinstance(name, str) else None
            if variable and variable.bindings:
                self.unit.graph.copy(self.file.cell_of(variable), self.fields[key])

    def supply(self, key: Name, reach: int) -> None:
        file, graph = self.file, self.unit.graph
        if isinstance(key, str) and (submodule := file.submodule(key)):
            submodule.place.follow(file.place)
            graph.put(self.fields[key], submodule.module)
        if reach & FILES and not file.is_loaded and not file.is_folder:
            text = file.linker.text_of(file.path)
            may_have = not isinstance(key, str) or key == DEFAULT or has_word(text, key) or file.passes_all
            if may_have and file.place.admits_definition(reach):
                graph.tasks.append(file.load)

    def read(self, graph: Graph, load: Load, context: Context | None, mask: int) -> None:
        if load.seen is None:
            default_to_unknown(self.file, load.target, None)
        super().read(graph, load, context, mask)


class Source(File):
    def __init__(self, linker: Linker, path: str, language: Language) -> None:
        super().__init__(linker.graph, path, language)
        self.linker, self.module = linker, Module(self)
        self.is_loaded = self.is_examined = False
        self.place = Scope(path, language, linker.words, lambda: linker.text_of(path))
        self.is_folder = not suffix_of(path) and os.path.isdir(path)  # A namespace package.
        self.imports: list[ir.Import] = []
        self._unlinked: list[Callable[..., object]] | None = []  # None once its imports are resolved as they come.
        self._exported: dict[tuple[str, str | None], int] = {}
        self._found_users: dict[tuple[str, str | None], list[str]] = {}
        self._stars: Cell | None = None

    @cached_property
    def passes_all(self) -> bool:
        text = self.linker.text_of(self.path)
        return any(map(text.__contains__, STARS)) or re.search(rb"import \*(?!\s*as\b)", text) is not None

    @cached_property
    def snippets(self) -> list[Snippet]:
        return [s for s in self.linker.project.document(self.path).snippets if language_of(s) is self.language]

    @cached_property
    def code(self) -> str:
        return "\n".join(self.language.code_in(snippet.code) for snippet in self.snippets)

    @cached_property
    def imports_types(self) -> bool:
        """Also in a comment, where JSDoc does."""
        return any("@google/genai" in s.code and re.search(TYPE_IMPORT, s.code) for s in self.snippets)

    @cached_property
    def is_seed(self) -> bool:
        """Whether it mentions the API in more than a comment."""
        return self.imports_types or mentions_api(self.code.encode(errors="replace"))

    def load(self) -> None:
        if self.is_loaded:
            return
        self.is_loaded = True
        try:
            self.programs = [parse(s, ir.Scope(None, None) if s.has_own_names else self.scope) for s in self.snippets]
        except (UncheckableError, RecursionError) as error:
            self.fail(error)
            return
        code = self.code
        self.imports_sdk = "genai" in code and re.search(schema.SDK_IMPORT, code) is not None
        self.is_tied |= self.imports_types
        self.is_test = is_test_path(self.path) or imports_test_library(code)
        self.has_doubles = self.is_test and ("outputs" in code or "event_type" in code)
        self.linker.loaded.append(self)
        self.linker.programs += self.programs
        if self.is_seed:
            self.examine()
        lower_programs(self)
        for key in [*self.module.fields]:
            self.module.export(key)
        if (default := self.scope.variables.get(DEFAULT)) and self.module.copied:  # module.exports = {a, b}
            self.graph.copy(self.cell_of(default), self.module.copied)
        for word in self.top.index():
            self.linker.mentions[word].append(self)
        for name in self.linker.members:
            if name in code:
                self.wake_member(name, NEAR, limits.FUNCTIONS_WITHOUT_WORDS)

    def examine(self) -> None:
        """Lower each function in which a value of the API may start, or a legacy name stands."""
        if not self.is_examined:
            self.is_examined = True
            is_aside = not self.has_doubles if self.is_test else self.place.is_hub
            self.place.approach(int(is_aside))
            self.graph.tasks.append(lambda: self.top.wake_where(self._may_start_flow))

    def _may_start_flow(self, code: str) -> bool:
        return may_start_flow(code) or (self.has_doubles and "Response(" in code)

    def detour_into(self, text: Callable[[], str], detour: int) -> int | None:
        return 0 if self.is_tied and not self.place.is_hub else self.place.detour_into(text, detour)

    def note_skipped(self, name: str) -> None:
        self.linker.skipped.add(name)

    def fail(self, error: Exception) -> None:
        self.linker.failures[self.path] = cause_of(error)

    def unknown(self, node: ir.Node | None) -> Label:
        return External(LIBRARY, self, node, ".")

    def library(self, name: str) -> Label:
        name = ".".join(word for word in name.split(".") if word != DEFAULT) or name
        if name not in self.linker.libraries:
            owner, _, word = name.rpartition(".")
            parent = self.library(owner) if owner else None
            made = parent.child(word) if isinstance(parent, External) else External(LIBRARY, self, None, name)
            self.linker.libraries[name] = made
        return self.linker.libraries[name]

    # What it imports

    def note_import(self, node: ir.Import) -> None:
        self.imports.append(node)
        self.is_tied |= SDK_TYPES.match(f"{node.specifier}.{node.member_name}") is not None

    def imported(self, node: ir.Node, specifier: str, member: str | None) -> Cell:
        cell = Cell()
        if schema.NODE_PACKAGE in specifier:  # Also from a CDN, or with a version.
            specifier = schema.NODE_PACKAGE
        if f"{specifier}.{member}".startswith(SDK_PREFIXES):
            self.graph.put(cell, self.library(f"{specifier}.{member}" if member else specifier))
        else:
            self._on_demand(cell, lambda: self._link(node, specifier, member, cell))
        return cell

    def _on_demand(self, cell: Cell, link: Callable[[], None]) -> None:
        if self._unlinked is None:
            link()
        else:
            self._unlinked.append(once(link))
            Supply(cell, self._unlinked[-1])

    def link_all(self) -> None:
        """Another file has a tracked name, which this one may import."""
        unlinked, self._unlinked = self._unlinked, None
        for link in unlinked or ():
            link()

    def _resolve(self, specifier: str) -> Source | None:
        path = self.linker.project.resolve(self.path, specifier, self.language)
        return self.linker.file(path, self.language) if path else None

    def submodule(self, name: str) -> Source | None:
        folder, file = os.path.split(self.path)
        if not self.language.has_packages or (not self.is_folder and file != "__init__.py"):
            return None
        path = self.linker.project.resolver.python(self.path if self.is_folder else folder, f".{name}", ())
        return self.linker.file(path, self.language) if path else None

    def _link(self, node: ir.Node, specifier: str, member: str | None, cell: Cell) -> None:
        graph, target = self.graph, self._resolve(specifier)
        if target and member and target.is_folder and not target.submodule(member):
            target = None  # A folder that only shares its name with a library, as `google` may.
        if target is None:
            graph.put(cell, self.library(f"{specifier}.{member}" if member else specifier))
            return
        target.place.follow(self.place)
        if member in (None, DEFAULT):
            graph.put(cell, target.module)
        if member or not self.language.has_packages:
            graph.connect(Load(graph.cell(target.module), cell, member or DEFAULT))

    def import_all(self, specifier: str) -> None:
        if self.module.copied:
            self._stars = self.module.copied
            self.graph.copy(self.imported(self.programs[0], specifier, None), self._stars)

    def supply_global(self, name: str, cell: Cell) -> None:
        def link() -> None:
            if name == "exports":
                self.graph.put(cell, self.module)
                return
            script = None if self.language.has_packages else self.linker.project.script_globals(self.path).get(name)
            if script:
                self.linker.file(script).place.follow(self.place)
            owner = self.graph.cell(self.linker.file(script).module) if script else self._stars
            if owner:
                self.graph.connect(Capture(load(self.graph, owner, name), cell))
            if not script and (not owner or name in GLOBALS):
                self.graph.put(cell, self.library(name if name in GLOBALS else f".{name}"))

        self._on_demand(cell, link)

    def fixture(self, node: ir.Node, name: str) -> Cell:
        cell = Cell()

        def link() -> None:
            paths = [self.path, *self.linker.project.ambient(self.path)] if self.language.has_packages else []
            found = (path for path in paths if f"def {name}(".encode() in self.linker.text_of(path))
            if path := next(found, None):
                self.linker.file(path).place.approach(0)
                function = load(self.graph, self.graph.cell(self.linker.file(path).module), name)
                Site(self, None, node, function, Arguments(), cell).start()

        self._on_demand(cell, link)
        return cell

    # What imports it

    def announce(self, name: str, reach: int, of_class: str | None, detour: int) -> None:
        self.wake_member(name, NEAR, detour)
        if reach & (IMPORTERS if reach & CARRIES else FILES):
            linker = self.linker
            if name not in linker.members:
                linker.members[name] = None
                for file in linker.mentions.get(name.encode(errors="replace"), ()):
                    file.wake_member(name, NEAR, limits.FUNCTIONS_WITHOUT_WORDS)
            self.export(name, of_class, reach, detour)

    def export(self, name: str, of_class: str | None, reach: int, detour: int) -> None:
        if of_class and (
            self.place.distance or self._imports(of_class)
        ):  # The class's other users hand it other values.
            reach &= ~(USERS | CARRIES | BUILDERS)
        known = self._exported.get((name, of_class), 0)
        if reach & IMPORTERS and reach & TOPICS & ~known and (self.is_tied or not self.place.distance or reach & USERS):
            self._exported[name, of_class] = known | reach
            self.graph.tasks.append(lambda: self._load_users(name, of_class, reach, detour))

    def _imports(self, name: str | None) -> bool:
        return any(node.target and node.target.name == name for node in self.imports)

    def _load_users(self, name: str, of_class: str | None, reach: int, detour: int) -> None:
        linker = self.linker
        for way in self._ways(name, of_class):
            through = linker.file(way).place
            for path in linker.project.importers(way):
                linker.file(path).place.follow(self.place if through.is_index else through)
            for file in linker.load(way) if reach & USERS and not of_class else ():
                self.graph.demand(file._stars or Cell(), WITHIN)
        importers = set(linker.project.importers(self.path))
        for path in self._users(name, of_class):
            # Elsewhere, a member of this name is likely another class's.
            is_sure = not of_class or path in importers or has_word(linker.text_of(path), of_class)
            if linker.is_worth_loading(path, reach if is_sure else reach & ~(USERS | CARRIES | BUILDERS)):
                for file in linker.load(path):
                    if is_sure and reach & USERS and not file.is_test:
                        file.place.approach(0)
                    file.link_all()
                    file.wake_member(name, reach, detour)

    def has_unread_users(self, name: str, of_class: str | None) -> bool:
        if name in self.linker.skipped:
            return True
        return any(
            not self.linker.file(path).is_loaded and not is_test_path(path) for path in self._users(name, of_class)
        )

    def _ways(self, name: str, of_class: str | None) -> dict[str, None]:
        """This file, and those that pass a name of it on. One that names the class may hand on an instance."""

        own_class = None if self._imports(of_class) else of_class

        def passes_on(path: str) -> bool:
            file = self.linker.file(path)
            if file.place.is_hub:
                return False
            return file.passes_all or has_word(self.linker.text_of(path), own_class or name * file.place.is_index)

        return reachable([self.path], lambda path: filter(passes_on, self.linker.project.importers(path)))

    def _users(self, name: str, of_class: str | None) -> list[str]:
        """The files that have the name, and import it in one of those ways."""
        if (name, of_class) not in self._found_users:
            importers = self.linker.project.importers
            paths = dict.fromkeys(other for path in self._ways(name, of_class) for other in importers(path))
            use = f".{name}".encode(errors="replace") if of_class else b""
            texts = ((path, self.linker.text_of(path)) for path in paths)
            users = [path for path, text in texts if use in text and has_word(text, name)]
            self._found_users[name, of_class] = importers(self.path) if name == DEFAULT else users
        return self._found_users[name, of_class]

    def find_subclasses(self, name: str | None, method: str, reach: int) -> None:
        if (
            name
            and self.is_examined
            and reach & IMPORTERS
            and reach & TOPICS & ~self._exported.get((f"{method}()", name), 0)
        ):
            self._exported[f"{method}()", name] = reach
            self.graph.tasks.append(lambda: self._load_subclasses(name, method, reach))

    def _load_subclasses(self, name: str, method: str, reach: int) -> None:
        derives = rb"class [^:{]*\b%s\b" % re.escape(name.encode())
        for path in (self.path, *self._users(method, None)):
            if self.linker.is_worth_loading(path, reach) and re.search(derives, self.linker.text_of(path)):
                for file in self.linker.load(path):
                    file.top.wake(file, method, 0, lambda code: method in code.partition("(")[0])
