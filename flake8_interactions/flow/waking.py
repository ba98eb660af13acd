"""Finds the functions that mention a name, in its own file and in those that import it."""

from __future__ import annotations

import os
import re
from functools import lru_cache, partial

from flake8_interactions.flow.activations import Context, Module
from flake8_interactions.flow.allowance import RESOURCE_WORDS
from flake8_interactions.flow.heap import (
    CONSTRUCTORS,
    ClassValue,
    Closure,
    Instance,
    Key,
    SharedState,
    Thing,
    Unknown,
)
from flake8_interactions.flow.scheduling import Scheduler
from flake8_interactions.sources.prefilter import SEPARATORS
from flake8_interactions.syntax import ir
from flake8_interactions.syntax.scopes import Variable

DEFAULT_EXPORT = "default"
PRIVATE_PREFIXES = ("_", "#")
RECEIVERS = ("self", "this", "cls")  # What matters about them is in their fields.
BARRELS = ("__init__", "index", "mod")
MAX_BARREL_USERS = 30
GLOBAL_STATE = frozenset({"streamlit.session_state", "flask.g", "globalThis", "window"})
STARS = (b"import *", b"export *", b"...require")
# A function without one of these does not change a request that it is handed.
BUILDING_WORDS = frozenset(
    b"role append push extend unshift insert Revision".split()
    + b"response_mime_type response_format image_config response_modalities".split()
)


# Two words, as in `ask_gemini` or `toTurns`. One word is too often a library's as well.
DISTINCT_NAME = re.compile(r"[a-z0-9]+(?:_[a-z]|[A-Z])\w+")
COMMON_NAMES = re.compile(r"(?i)(?:generate|create|send|get|to|run|model)_?(?:content|message|json|dict|string|dump)")


@lru_cache(4096)
def is_distinct(method: str) -> bool:
    return bool(DISTINCT_NAME.fullmatch(method)) and not COMMON_NAMES.match(method)


def is_shared(owner: Thing) -> bool:
    return isinstance(owner, SharedState) or (isinstance(owner, Unknown) and owner.name in GLOBAL_STATE)


class Waker(Scheduler):
    def introduce(self, closure: Closure) -> None:
        """File a new function under its words, unless one of them is awake already."""
        module = closure.context.module
        words = set(closure.function.source.encode().translate(SEPARATORS).split())
        closure.words = words
        closure.builds = not words.isdisjoint(BUILDING_WORDS)
        # A component's type, which says what its props are, stands outside its text.
        declared = closure.function.parent.annotation if isinstance(closure.function.parent, ir.Assign) else None
        words.update(declared.raw.text().encode().translate(SEPARATORS).split() if declared else ())
        context, is_awake = closure.context, self.exhaustive or not words.isdisjoint(module.woken)
        while context.closure and not is_awake:
            context, is_awake = context.closure.context, not words.isdisjoint(context.woken)
        if is_awake:
            self._rouse(closure)
        else:
            for word in words:
                module.sleepers.setdefault(word, []).append(closure)

    def _rouse(self, closure: Closure) -> None:
        if not closure.awake:
            closure.awake, closure.distance = True, self.distance
            is_helper = closure.context.module.is_seed and closure.words.isdisjoint(RESOURCE_WORDS)
            (self._helpers if is_helper and closure.function.name else self._woken).append(closure)

    def wake(self, name: str, module: Module, exported: bool = True, is_sure: bool = False) -> None:
        """Run the functions that mention a name, here and in the files that import this one."""
        word = name.encode()
        if is_sure and word not in module.sure_words and not (len(word) < 3 and module.is_bundle):
            module.sure_words.add(word)
            module.exported.discard(name)
        if word not in module.woken:
            module.woken.add(word)
            for closure in module.sleepers.pop(word, ()):
                self._rouse(closure)
        if exported and name not in module.exported:
            module.exported.add(name)
            self._soon(lambda: self._wake_importers(name, module.path), is_sure)

    def wake_variable(self, variable: Variable, context: Context, exported: bool = True, is_sure: bool = False) -> None:
        """A function's variable is known only to the functions inside it."""
        if isinstance(context, Module):
            self.wake(variable.name, context, exported, is_sure)
        elif (word := variable.name.encode()) not in context.woken and variable.name not in RECEIVERS:
            context.woken.add(word)
            self._rouse_inside(context, word)

    def _rouse_inside(self, context: Context, word: bytes) -> None:
        for closure in context.things.values():
            if isinstance(closure, Closure) and word in closure.words:
                self._rouse(closure)
                for inner in closure.contexts:
                    self._rouse_inside(inner, word)

    def _wake_importers(self, name: str, path: str) -> None:
        word = name.encode()
        for importer in self._users_of(path):
            if not self.allowance.has_bytes and not self.is_sure and importer not in self.allowance.paths:
                continue
            data = self.text_of(importer)
            if word in data or name == DEFAULT_EXPORT or any(star in data for star in STARS):
                if not self.allowance.may_read(importer, self.is_sure):
                    continue
                self.allowance.paths.add(importer)
                for module in self.modules_in(importer):
                    self.follow(module.loading)
                    self._soon(partial(self._wake_imported, name, path, module), self.is_sure)

    def _users_of(self, path: str) -> list[str]:
        """The files that import this one, also through a file that gathers the names of a small package."""
        direct = self.project.importers(path)
        barrels = [other for other in direct if os.path.basename(other).partition(".")[0] in BARRELS]
        further = (users for barrel in barrels if len(users := self.project.importers(barrel)) <= MAX_BARREL_USERS)
        return [*dict.fromkeys(sum(further, direct))]

    def _wake_imported(self, name: str, path: str, module: Module) -> None:
        """An import of the name itself stores it in a variable, which wakes that. A star passes it on unseen."""
        starred = any(isinstance(star, Module) and star.path == path for star in module.stored(Key.STARS))
        self.wake(name, module, exported=starred, is_sure=self.is_sure)
        for node, target in module.imports.items():
            if target == path and node.target and (node.member_name or DEFAULT_EXPORT) == name:
                self.wake(node.target.name, module, is_sure=self.is_sure and node.member is not None)

    def _wake_relatives(self, name: str, module: Module) -> None:
        """An application's handlers need not import the file that sets it up."""
        if name in module.shared:
            return
        module.shared.add(name)
        project = self.project
        for path in project.application(project.scope_of(module.path)) or project.relatives([module.path]):
            words = [word for word in (name.encode(), *sorted(self.mattering_names)) if word in self.text_of(path)]
            for relative in self.modules_in(path) if words and self.allowance.may_read(path, self.is_sure) else ():
                self.follow(relative.loading)
                for word in words:
                    self.wake(word.decode(), relative, exported=False)

    def wake_member(self, name: str, module: Module, is_sure: bool = False) -> None:
        """A field or a method is also known to the files of the class's bases and subclasses, and of their mixins."""
        if name not in module.members and name not in CONSTRUCTORS:
            module.members.add(name)
            self.wake(name, module, not name.startswith(PRIVATE_PREFIXES), is_sure)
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

    def _wake_field(self, owner: Thing, key: object, context: Context, is_sure: bool = False) -> None:
        if isinstance(owner, Context):
            if isinstance(key, Variable):
                self.wake_variable(key, owner, is_sure=is_sure)
        elif isinstance(key, str) and is_shared(owner):
            self._wake_relatives(key, context.module)
        elif isinstance(key, str) and (
            isinstance(owner, (Instance, ClassValue)) or (isinstance(owner, Unknown) and owner.name)
        ):
            self.wake_member(key, context.module, is_sure)
