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
from flake8_interactions.flow.heap import (
    CONSTRUCTORS,
    ClassValue,
    Closure,
    Instance,
    Key,
    Lead,
    Mapping,
    Sequence,
    Slot,
    Thing,
    Unknown,
)
from flake8_interactions.flow.roles import Api
from flake8_interactions.flow.values import Atom, Value, union
from flake8_interactions.sources.pages import Language
from flake8_interactions.sources.project import Project
from flake8_interactions.syntax import ir
from flake8_interactions.syntax.parsing import parse
from flake8_interactions.syntax.scopes import Variable

MAX_DISTANCE = 4
# A file is always read if one that mentions the API leads to it, or if a value of the API is handed or returned to
# it. Other leads, such as the callers of a caller, are guesses, and in a framework they never end. They are followed
# for this many bytes, and as many again as the files that mention the API have.
GUESSING_ALLOWANCE = 300_000
SEED_WORDS = ("interactions", "_interactions", "Interactions", "event_type", schema.ARGUMENTS_DELTA)
DEFAULT_EXPORT = "default"
STARS = (b"import *", b"export *", b"...require")
# Everything but the bytes of a name becomes a space.
SEPARATORS = bytes(byte if byte > 127 or chr(byte).isalnum() or chr(byte) in "_$#" else 32 for byte in range(256))
# A function without one of these does not change a request that it is handed.
BUILDING_WORDS = frozenset(
    b"role append push extend unshift insert response_mime_type response_format image_config response_modalities Revision".split()
)
# The parts of a request that a rule looks at.
DETAIL_KEYS = ("type", "role", "content", "stream")
REQUEST_KEYS = frozenset(
    {
        *("input", *DETAIL_KEYS, "response_format", "response_mime_type", "generation_config"),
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
        self.mattering_names: set[bytes] = set()
        self.depth = 0
        self.allowance = GUESSING_ALLOWANCE
        self.is_sure = True  # What is being done now is no guess.
        self.distance = 0  # How many callers lie between a request and the code that is being looked at.
        self._allowed: set[str] = set()
        self._urgent: deque[tuple[int, bool, Callable[[], object]]] = deque()
        self._woken: deque[Closure] = deque()
        self._stale: deque[Activation] = deque()

    def settle(self, start: Callable[[Closure], None], progress: Callable[[str], None]) -> None:
        """Functions are run again last, so that one run answers many changes."""
        while self._urgent or self._woken or self._stale:
            progress(f"Following values: {len(self.roots):,} files and functions")
            if self._urgent:
                self.distance, self.is_sure, action = self._urgent.popleft()
                action()
            elif self._woken:
                closure = self._woken.popleft()
                self.distance = closure.distance
                if not closure.has_run or closure.context.module.is_seed:
                    start(closure)
            else:
                stale = self._stale.popleft()
                self.distance = stale.distance
                if stale.callers and stale.queued:
                    self.run(stale)

    def run(self, activation: Activation) -> None:
        activation.queued, activation.distance = False, self.distance
        earlier_callees = activation.callees
        activation.facts, activation.callees = [], []
        self.depth += 1
        was_is_sure, self.is_sure = self.is_sure, activation.context.module.is_seed
        try:
            self._run(self, activation)
        except Exception as error:  # One file's trouble must not cost the others their findings.
            self.fail(activation.context.module.path, error)
        self.depth -= 1
        self.is_sure = was_is_sure
        self._release(earlier_callees)

    def _release(self, callees: list[Activation]) -> None:
        """A run that nothing calls any more is not repeated, unless it is called again."""
        for callee in callees:
            callee.callers -= 1
            if not callee.callers:
                callees += callee.callees
                callee.callees, callee.queued = [], True

    def fail(self, path: str, error: Exception) -> None:
        self.failures.setdefault(path, cause_of(error))

    def _soon(self, action: Callable[[], object], is_sure: bool = False) -> None:
        self._urgent.append((self.distance, is_sure, action))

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
            self.allowance += len(self.project.document(path).content)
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

    def follow(self, lead: Lead, is_sure: bool = False) -> None:
        if lead.followed or (lead.loads and not self._may_read(lead.loads, is_sure)):
            return
        lead.followed = True
        if lead.action:
            self._soon(lead.action, self.is_sure and not lead.loads)
        for activation in lead.waiting:
            self.run_again(activation)

    def _may_read(self, path: str, is_sure: bool) -> bool:
        if is_sure or self.is_sure or self.exhaustive or path in self._allowed:
            return True
        if self.allowance > 0:
            self.allowance -= len(self.project.search_text(path))
            self._allowed.add(path)
        return path in self._allowed

    def introduce(self, closure: Closure) -> None:
        """File a new function under its words, unless one of them is awake already."""
        module = closure.context.module
        words = set(closure.function.source.encode().translate(SEPARATORS).split())
        closure.words = words
        closure.builds = not words.isdisjoint(BUILDING_WORDS)
        if self.exhaustive or not words.isdisjoint(module.woken):
            self._rouse(closure)
        else:
            for word in words:
                module.sleepers.setdefault(word, []).append(closure)

    def _rouse(self, closure: Closure) -> None:
        if not closure.awake:
            closure.awake, closure.distance = True, self.distance
            self._woken.append(closure)

    def wake(self, name: str, module: Module, exported: bool = True, is_sure: bool = False) -> None:
        """Run the functions that mention a name, here and in the files that import this one."""
        if (word := name.encode()) not in module.woken:
            module.woken.add(word)
            for closure in module.sleepers.pop(word, ()):
                self._rouse(closure)
        if exported and name not in module.exported:
            module.exported.add(name)
            self._soon(
                lambda: self._wake_importers(name, module.path),
                is_sure or module.sends or (module.is_seed and not self.distance),
            )

    def _wake_importers(self, name: str, path: str) -> None:
        word = name.encode()
        for importer in self.project.importers(path):
            if self.allowance <= 0 and not self.is_sure and importer not in self._allowed:
                continue
            data = self.project.search_text(importer)
            if word in data or name == DEFAULT_EXPORT or any(star in data for star in STARS):
                if not self._may_read(importer, is_sure=False):
                    continue
                self._allowed.add(importer)
                for module in self.modules_in(importer):
                    self.follow(module.loading)
                    self._soon(partial(self._wake_imported, name, path, module), self.is_sure)

    def _wake_imported(self, name: str, path: str, module: Module) -> None:
        """An import of the name itself stores it in a variable, which wakes that. A star passes it on unseen."""
        starred = any(isinstance(star, Module) and star.path == path for star in module.stored(Key.STARS))
        self.wake(name, module, exported=starred, is_sure=self.is_sure)
        for node, target in module.imports.items():
            if target == path and node.target and (node.member_name or DEFAULT_EXPORT) == name:
                self.wake(node.target.name, module, is_sure=self.is_sure and node.member is not None)

    def wake_member(self, name: str, module: Module) -> None:
        """A field or a method is also known to the files of the class's bases and subclasses, and of their mixins."""
        if name not in module.members and name not in CONSTRUCTORS:
            module.members.add(name)
            self.wake(name, module, exported=not name.startswith(("_", "#")))
            for base in module.bases:
                self.wake(name, base, exported=False)
            for heir in module.heirs:
                self.wake_member(name, heir)

    def relate(self, heir: Module, base: Module) -> None:
        if heir is not base and base not in heir.bases:
            heir.bases.append(base)
            base.heirs.append(heir)
            for name in sorted(heir.members):
                self.wake(name, base, exported=False)
            for name in sorted(base.members):
                self.wake_member(name, heir)

    def _wake_field(self, owner: Thing, key: object, context: Context) -> None:
        if isinstance(owner, Context):
            if isinstance(key, Variable):
                self.wake(key.name, owner.module, exported=owner is owner.module)
        elif isinstance(key, str) and (
            isinstance(owner, Instance | ClassValue) or (isinstance(owner, Unknown) and owner.name)
        ):
            self.wake_member(key, context.module)

    # Forward, from a value of the API to the code that receives it

    def matter(self, atom: Atom, is_faint: bool = False) -> None:
        """It holds or returns a value of the API, so the code that receives it must run."""
        if not isinstance(atom, Thing) or (atom.matters and (is_faint or not atom.is_faint)):
            return
        atom.matters, atom.is_faint = True, is_faint
        for lead in atom.leads:
            self.follow(lead)
        for (owner, key), context in [*atom.homes.items()]:
            self.announce(atom, owner, key, context)
        if isinstance(atom, ClassValue):
            for instance in atom.instance, *atom.stored(Key.INSTANCES):
                self.matter(instance, is_faint=True)

    def announce(self, atom: Atom, owner: Thing, key: object, context: Context) -> None:
        """Something that matters is stored in a field. Whether its owner then matters decides how far this spreads."""
        if isinstance(owner, Context):
            is_exported = (
                not (atom.is_faint and isinstance(atom, Mapping | Sequence))
                or schema.GEMINI_HOST in owner.module.lowercase_code
            )
            if isinstance(key, Variable):
                self.wake(key.name, owner.module, is_exported and owner is owner.module, _is_sure(atom))
            return
        is_object = isinstance(owner, Instance | ClassValue | Unknown)
        if is_object and isinstance(key, str):
            self.wake(key, context.module, exported=False)
        if atom.is_faint:
            if not is_object:
                self.matter(owner, is_faint=True)
            return
        if isinstance(key, str) and isinstance(atom, Closure) and atom.returns_api and key[0] not in "_#":
            self.wake(key, context.module, is_sure=True)
        self._wake_field(owner, key, context)
        if isinstance(owner, Unknown) and owner.name:
            return
        if isinstance(owner, ClassValue | Instance) and isinstance(key, str):
            if isinstance(owner, ClassValue) or (context.closure and context.closure.owner is owner.of_class):
                self.want(owner.of_class if isinstance(owner, Instance) else owner)
            if key.startswith(("_", "#")) or (isinstance(owner, Instance) and not isinstance(atom, Api | Sequence)):
                return
            self.mattering_names.add(key.encode())
        self.matter(owner)

    # Backward, from a request or a test to the code that makes what it is given

    def want(self, thing: Thing) -> None:
        """Find the code that uses a function, a class or a container."""
        if thing.wanted:
            return
        thing.wanted = True
        for lead in thing.leads if isinstance(thing, Closure) else ():
            self.follow(lead)
        for (owner, key), context in [*thing.homes.items()]:
            self._found_in(owner, key, context)

    def find_callers(self, closure: Closure) -> None:
        """Each step back from a request wakes more of the project, and a framework has no end, so there is a last."""
        if closure.distance < MAX_DISTANCE:
            self.distance = closure.distance + 1
            self.want(closure)

    def _found_in(self, owner: Thing, key: object, context: Context) -> None:
        self._wake_field(owner, key, context)
        is_class_needed = isinstance(owner, ClassValue) and (self.distance <= 1 or key in CONSTRUCTORS)
        if is_class_needed or isinstance(owner, Mapping | Sequence):
            self.want(owner)

    def trace(self, atom: Atom) -> None:
        """Find what a stand-in stands for."""
        while isinstance(atom, Unknown) and not atom.traced:
            atom.traced = True
            if atom.lead:
                self.follow(atom.lead)
            for source in atom.sources:
                self.trace(source)
            if not atom.name:
                self.want(atom)
            atom = atom.parent or atom

    def send(self, value: Value, is_detail: bool = False) -> None:
        """The value is a part of a request, and so is whatever comes to be stored in the parts that rules read."""
        for atom in value:
            if isinstance(atom, Api):
                stand_ins, atom.source.stands_for = atom.source.stands_for, ()
                self.send(stand_ins)
                atom = atom.subject.added
            # What lies deep in a framework's own objects is not written as a part of a request.
            is_remote = isinstance(atom, Unknown) and not atom.name and atom.field_depth > (0 if is_detail else 1)
            if not isinstance(atom, Thing) or atom.sent or (is_remote and not atom.slots):
                continue
            atom.sent = True
            if not is_remote:
                self.trace(atom)
                if not (isinstance(atom, Unknown) and "(" in (atom.name or "") and atom.parent and not atom.slots):
                    self.want(atom)
            for lead in atom.builders:
                self.follow(lead)
            self.send(atom.sources, is_detail)
            for key in [key for key in atom.slots if key in REQUEST_KEYS]:
                self.send(atom.stored(key), is_detail or key in DETAIL_KEYS)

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
            if isinstance(atom, Thing):
                atom.homes[owner, key] = context
                if atom.wanted and not isinstance(atom, Unknown):
                    self._found_in(owner, key, context)
        if owner.sent and key in REQUEST_KEYS:
            self.send(added, key in DETAIL_KEYS)


def _is_sure(atom: Atom) -> bool:
    return isinstance(atom, Api) or (isinstance(atom, Closure) and atom.returns_api)


def cause_of(error: Exception) -> str:
    if isinstance(error, UncheckableError):
        return str(error)
    if isinstance(error, RecursionError):
        return "it is nested too deeply to follow"
    return f"flake8-interactions failed on it ({type(error).__name__}: {error})"
