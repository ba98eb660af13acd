"""Runs functions and loads modules until nothing changes."""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Callable
from functools import cache

from flake8_interactions.findings import UncheckableError
from flake8_interactions.flow.activations import Activation, Module
from flake8_interactions.flow.allowance import RESOURCE_WORDS, SEED_WORDS, Allowance, is_sure_call
from flake8_interactions.flow.heap import Closure, Lead, Slot, Unknown
from flake8_interactions.sources.pages import Language
from flake8_interactions.sources.project import Project
from flake8_interactions.syntax.parsing import parse


class Scheduler:
    def __init__(self, project: Project, exhaustive: bool, run: Callable[[Activation], None]) -> None:
        self.project = project
        self.exhaustive = exhaustive  # Put nothing off. Slow, and meant to give the same findings.
        self.modules: dict[tuple[str, bool], Module] = {}
        self.failures: dict[str, str] = {}
        self.roots: list[Activation] = []
        self.mattering_names: set[bytes] = set()  # Of the fields and methods that hold or return values of the API.
        self.work = 0  # Of the run in progress: how many values it has called or read a field of.
        self.depth = 0  # Of the runs in progress.
        self.distance = 0  # How many callers lie between a request and the code that is being looked at.
        self.is_sure = True  # What is being done now is no guess.
        self.text_of = cache(project.search_text)
        self.allowance = Allowance(exhaustive, self.text_of)
        self._run = run
        self._urgent: deque[tuple[int, bool, Callable[[], object]]] = deque()
        self._woken: deque[Closure] = deque()
        self._helpers: deque[Closure] = deque()
        self._stale: deque[Activation] = deque()

    def settle(self, start: Callable[[Closure], None], progress: Callable[[str], None]) -> None:
        """Functions are run again late, so that one run answers many changes.

        One that makes no request is started last: by then a caller may have run it, which is all that it needs.
        Those go first once guesses begin to use up the allowance.
        """
        while self._urgent or self._woken or self._stale or self._helpers:
            progress(f"Following values: {len(self.roots):,} files and functions")
            if self._urgent:
                self.distance, self.is_sure, action = self._urgent.popleft()
                action()
            elif self._helpers and (self.allowance.is_running_low or not (self._woken or self._stale)):
                self._start(self._helpers.popleft(), start)
            elif self._woken:
                self._start(self._woken.popleft(), start)
            else:
                stale = self._stale.popleft()
                self.distance = stale.distance
                if stale.callers and stale.queued and self.allowance.may_run(stale.context.closure, stale.arguments):
                    self.run(stale)

    def _start(self, closure: Closure, start: Callable[[Closure], None]) -> None:
        self.distance = closure.distance
        is_new = not closure.contexts or (not closure.has_read and not closure.words.isdisjoint(SEED_WORDS))
        if (is_new or not closure.words.isdisjoint(RESOURCE_WORDS)) and self.allowance.may_run(closure):
            start(closure)

    def run(self, activation: Activation) -> None:
        activation.queued, activation.distance = False, self.distance
        activation.round += 1
        earlier_callees = activation.callees
        activation.facts, activation.callees, activation.handed_out = [], [], []
        self.depth += 1
        closure, was_sure = activation.context.closure, self.is_sure
        self.is_sure = activation.context.module.is_seed and is_sure_call(closure, activation.arguments)
        outer_work, self.work = self.work, 0
        try:
            self._run(activation)
        except Exception as error:  # One file's trouble must not cost the others their findings.
            self.fail(activation.context.module.path, error)
        if closure:
            closure.has_read |= bool(activation.facts and activation.arguments)
            self.allowance.charge(closure, activation.arguments, self.work)
        self.work = outer_work
        self.depth -= 1
        self.is_sure = was_sure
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

    def notify(self, slot: Slot) -> None:
        """A reader that is in a later round has yet to come to the slot, and will see the change then."""
        for reader, round_of_read in slot.readers.items():
            if round_of_read == reader.round:
                self.run_again(reader)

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
            self.allowance.paths.add(path)
            module.woken.update(SEED_WORDS)
            module.sure_words.update(SEED_WORDS)
            self.follow(module.loading)

    def _load(self, module: Module) -> None:
        module.loading.spent = True
        self.allowance.add_file()
        for stand_in in module.things.values():
            if isinstance(stand_in, Unknown):
                stand_in.changeable = True
        try:
            snippets = () if os.path.isdir(module.path) else self.project.document(module.path).snippets
            module.programs = [
                parse(snippet, module.scope_for(snippet)) for snippet in snippets if module.holds(snippet)
            ]
        except Exception as error:
            self.fail(module.path, error)
        if module.is_test:  # Any test may build a double.
            module.woken.add(b"outputs")
        self.roots.append(Activation(module, (), None, None))
        self.run(self.roots[-1])

    # Leads

    def follow(self, lead: Lead, is_sure: bool = False) -> None:
        if lead.followed or (lead.loads and not self.allowance.may_read(lead.loads, is_sure or self.is_sure)):
            return
        lead.followed = True
        if lead.action:
            self._soon(lead.action, self.is_sure and not lead.loads)
        for activation in lead.waiting:
            self.run_again(activation)


def cause_of(error: Exception) -> str:
    if isinstance(error, UncheckableError):
        return str(error)
    if isinstance(error, RecursionError):
        return "it is nested too deeply to follow"
    return f"flake8-interactions failed on it ({type(error).__name__}: {error})"
