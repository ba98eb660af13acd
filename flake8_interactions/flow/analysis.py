"""Runs functions until nothing changes, and decides which of them need to run at all.

The analysis starts at the functions that mention the API. Any other function, call or module is left as a stand-in
with a `Lead`, which is followed only when a value that matters reaches it, or when the stand-in reaches a request.
"""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Callable
from functools import partial

from flake8_interactions import schema
from flake8_interactions.findings import UncheckableError
from flake8_interactions.flow.activations import Activation, Context, Module
from flake8_interactions.flow.heap import CONSTRUCTORS, ClassValue, Closure, Instance, Key, Lead, Slot, Thing, Unknown
from flake8_interactions.flow.roles import Api
from flake8_interactions.flow.values import Atom, Value, union
from flake8_interactions.sources.pages import Language
from flake8_interactions.sources.project import Project
from flake8_interactions.syntax import ir
from flake8_interactions.syntax.parsing import parse
from flake8_interactions.syntax.scopes import Variable

SEED_WORDS = ("interactions", "_interactions", "Interactions", "event_type", schema.ARGUMENTS_DELTA)
DEFAULT_EXPORT = "default"
# Everything but the bytes of a name becomes a space.
SEPARATORS = bytes(byte if byte > 127 or chr(byte).isalnum() or chr(byte) in "_$#" else 32 for byte in range(256))
# The parts of a request that a rule looks at.
REQUEST_KEYS = frozenset(
    {
        *("input", "type", "role", "content", "stream", "response_format", "response_mime_type", "generation_config"),
        *("image_config", "headers", "extra_headers", "default_headers", "http_options", "httpOptions"),
        *("body", "json", "data", "payload", *schema.NESTED_REQUESTS, Key.ELEMENT),
        *(schema.REVISION_HEADER, schema.REVISION_HEADER.lower()),
    }
)


class Analysis:
    def __init__(self, project: Project, run: Callable[[Analysis, Activation], None], exhaustive: bool) -> None:
        self.project = project
        self.exhaustive = exhaustive  # Put nothing off. Slow, and meant to give the same findings.
        self._run = run
        self.modules: dict[tuple[str, bool], Module] = {}
        self.failures: dict[str, str] = {}
        self.roots: list[Activation] = []
        self.contexts: dict[tuple[Closure, tuple[ir.Node, ...]], Context] = {}
        self.activations: dict[tuple[object, ...], Activation] = {}
        self.interned: dict[object, Value] = {}
        self.started: set[Closure] = set()
        self.call_sites: set[ir.Node] = set()
        self.mattering_names: set[str] = set()
        self.depth = 0
        self._urgent: deque[Callable[[], object]] = deque()
        self._woken: deque[Closure] = deque()
        self._stale: deque[Activation] = deque()

    def settle(self, start: Callable[[Closure], None], progress: Callable[[str], None]) -> None:
        """Functions are run again last, so that one run answers many changes."""
        while self._urgent or self._woken or self._stale:
            progress(f"Following values: {len(self.roots):,} files and functions")
            if self._urgent:
                self._urgent.popleft()()
            elif self._woken:
                closure = self._woken.popleft()
                if not closure.has_run or closure.context.module.is_seed:
                    start(closure)
            else:
                self.run(self._stale.popleft())

    def run(self, activation: Activation) -> None:
        activation.queued = False
        activation.facts, activation.callees = [], []
        self.depth += 1
        try:
            self._run(self, activation)
        except Exception as error:  # One file's trouble must not cost the others their findings.
            self.fail(activation.context.module.path, error)
        self.depth -= 1

    def fail(self, path: str, error: Exception) -> None:
        self.failures.setdefault(path, cause_of(error))

    def run_again(self, activation: Activation) -> None:
        if not activation.queued:
            activation.queued = True
            self._stale.append(activation)

    # Modules

    def module(self, path: str, python: bool) -> Module:
        module = self.modules.get((path, python))
        if module is None:
            module = self.modules[path, python] = Module(path, python)
            module.loading.action = lambda: self._load(module)
            if self.exhaustive:
                self.follow(module.loading)
        return module

    def modules_in(self, path: str) -> list[Module]:
        """A Markdown file can hold both languages."""
        try:
            snippets = self.project.document(path).snippets
        except Exception as error:
            self.fail(path, error)
            return []
        languages = dict.fromkeys(snippet.language is Language.PYTHON for snippet in snippets)
        return [self.module(path, python) for python in languages]

    def seed(self, path: str) -> None:
        for module in self.modules_in(path):
            module.is_seed = True
            module.woken.update(word.encode() for word in SEED_WORDS)
            self.follow(module.loading)

    def _load(self, module: Module) -> None:
        module.loading.spent = True
        for stand_in in module.things.values():
            if isinstance(stand_in, Unknown):
                stand_in.changeable = True
        try:
            snippets = () if os.path.isdir(module.path) else self.project.document(module.path).snippets
            module.programs = [parse(snippet, module.scope) for snippet in snippets if module.holds(snippet)]
        except Exception as error:
            self.fail(module.path, error)
        self.roots.append(Activation(module, (), None, None))
        self.run(self.roots[-1])

    # Finding the code that matters

    def follow(self, lead: Lead) -> None:
        if lead.followed:
            return
        lead.followed = True
        if lead.action:
            self._urgent.append(lead.action)
        for activation in lead.waiting:
            self.run_again(activation)

    def introduce(self, closure: Closure) -> None:
        """File a new function under its words, unless one of them is awake already."""
        module = closure.context.module
        words = set(closure.function.source.encode().translate(SEPARATORS).split())
        if self.exhaustive or not words.isdisjoint(module.woken):
            self._rouse(closure)
        else:
            for word in words:
                module.sleepers.setdefault(word, []).append(closure)

    def _rouse(self, closure: Closure) -> None:
        if not closure.awake:
            closure.awake = True
            self._woken.append(closure)

    def wake(self, name: str, module: Module, exported: bool = True) -> None:
        """Run the functions that mention a name, here and in the files that import this one."""
        if (word := name.encode()) not in module.woken:
            module.woken.add(word)
            for closure in module.sleepers.pop(word, ()):
                self._rouse(closure)
        if exported and name not in module.exported:
            module.exported.add(name)
            self._urgent.append(lambda: self._wake_importers(name, module.path))

    def _wake_importers(self, name: str, path: str) -> None:
        word = name.encode()
        for importer in self.project.importers(path):
            data = self.project.search_text(importer)
            if word in data or name == DEFAULT_EXPORT or b"import *" in data or b"export *" in data:
                for module in self.modules_in(importer):
                    self.follow(module.loading)
                    self._urgent.append(partial(self._wake_imported, name, path, module))

    def _wake_imported(self, name: str, path: str, module: Module) -> None:
        """An import of the name itself stores it in a variable, which wakes that. A star passes it on unseen."""
        starred = any(target == path and node.target is None for node, target in module.imports.items())
        self.wake(name, module, exported=starred)
        for node, target in module.imports.items():
            if target == path and node.target and (node.member_name or DEFAULT_EXPORT) == name:
                self.wake(node.target.name, module)

    def matter(self, atom: Atom) -> None:
        """Find the code that makes, changes or receives this value."""
        if not isinstance(atom, Thing) or atom.matters:
            return
        atom.matters = True
        for lead in atom.leads:
            self.follow(lead)
        for (owner, key), context in [*atom.homes.items()]:
            self.announce(atom, owner, key, context)
        for source in atom.sources:
            self.matter(source)
        if isinstance(atom, Unknown) and atom.lead:
            self.follow(atom.lead)
        elif isinstance(atom, ClassValue):
            for instance in atom.instance, *atom.stored(Key.INSTANCES):
                self.matter(instance)

    def announce(self, atom: Atom, owner: Thing, key: object, context: Context) -> None:
        """Something that matters is stored in a field."""
        if isinstance(owner, Context):
            if isinstance(key, Variable):
                self.wake(key.name, owner.module, exported=owner is owner.module)
            return
        if isinstance(key, str) and isinstance(owner, Instance | ClassValue | Unknown) and key not in CONSTRUCTORS:
            self.mattering_names.add(key)
            self.wake(key, context.module, exported=not key.startswith(("_", "#")))
            if isinstance(owner, Instance):
                self.wake(key, owner.of_class.context.module)
        is_library = isinstance(owner, Unknown) and owner.name is not None
        if not is_library and (isinstance(atom, Api) or not isinstance(owner, Instance)):
            self.matter(owner)

    def send(self, value: Value) -> None:
        """The value is a part of a request, and so is whatever comes to be stored in the parts that rules read."""
        for atom in value:
            if isinstance(atom, Api):
                stand_ins, atom.source.stands_for = atom.source.stands_for, ()
                self.send(stand_ins)
                atom = atom.subject.added
            if isinstance(atom, Thing) and not atom.sent:
                atom.sent = True
                self.matter(atom)
                self.send(atom.sources)
                for key in [key for key in atom.slots if key in REQUEST_KEYS]:
                    self.send(atom.stored(key))

    # Fields

    def grow(self, slot: Slot, value: Value) -> Value:
        """Add to a slot, and return what is new."""
        before = slot.value
        slot.value = union(before, value)
        if len(slot.value) == len(before):
            return ()
        for reader in slot.readers:
            self.run_again(reader)
        return slot.value[len(before) :]

    def store(self, owner: Thing, key: object, value: Value, context: Context) -> None:
        slot = owner.slot(key)
        was_empty = not slot.value
        added = self.grow(slot, value)
        if was_empty and added and (keys := owner.slots.get(Key.KEYS)):
            for reader in keys.readers:
                self.run_again(reader)
        for atom in added:
            if atom.matters:
                self.announce(atom, owner, key, context)
            elif isinstance(atom, Thing):
                atom.homes[owner, key] = context
        if owner.sent and key in REQUEST_KEYS:
            self.send(added)


def cause_of(error: Exception) -> str:
    if isinstance(error, UncheckableError):
        return str(error)
    if isinstance(error, RecursionError):
        return "it is nested too deeply to follow"
    return f"flake8-interactions failed on it ({type(error).__name__}: {error})"
