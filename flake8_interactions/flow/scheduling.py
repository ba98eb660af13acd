"""Runs functions and loads modules until nothing changes."""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Callable
from functools import cache

from flake8_interactions import schema
from flake8_interactions.findings import UncheckableError
from flake8_interactions.flow.activations import Activation, Module
from flake8_interactions.flow.heap import (
    Closure,
    Lead,
    Slot,
    Unknown,
)
from flake8_interactions.flow.roles import Api
from flake8_interactions.flow.values import Arguments
from flake8_interactions.sources.pages import Language
from flake8_interactions.sources.project import Project
from flake8_interactions.syntax.parsing import parse

# A file is always read if one that mentions the API leads to it, or if a value of the API is handed or returned to
# it. Other leads, such as the callers of a caller, are guesses, and in a framework they never end. They are followed
# for this many bytes.
GUESSING_ALLOWANCE = 600_000
# Likewise for running the functions that only a guess leads to, counted in calls and reads.
GUESSING_EFFORT = 40_000
# And for all functions outside the files that make requests, since a reply may be handed to a whole framework.
FAR_EFFORT = 120_000
EFFORT_PER_SEED = 200  # Both grow with the number of files that mention the API.
WORK_OF_A_RUN = 10  # Before its first call.
# After that, each function that mentions the API still gets this much.
SEED_EFFORT = 2_000
RESOURCE_WORDS = (b"interactions", b"_interactions")
SEED_WORDS = (*RESOURCE_WORDS, b"Interactions", b"event_type", schema.ARGUMENTS_DELTA.encode())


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
        self._run = run
        self._allowance = GUESSING_ALLOWANCE
        self._effort = GUESSING_EFFORT
        self._far_effort = FAR_EFFORT
        self._allowed: set[str] = set()
        self._urgent: deque[tuple[int, bool, Callable[[], object]]] = deque()
        self._woken: deque[Closure] = deque()
        self._helpers: deque[Closure] = deque()
        self._stale: deque[Activation] = deque()

    def settle(self, start: Callable[[Closure], None], progress: Callable[[str], None]) -> None:
        """Functions are run again late, so that one run answers many changes.

        One that makes no request is started last: by then a caller may have run it, which is all that it needs.
        """
        while self._urgent or self._woken or self._stale or self._helpers:
            progress(f"Following values: {len(self.roots):,} files and functions")
            if self._urgent:
                self.distance, self.is_sure, action = self._urgent.popleft()
                action()
            elif self._woken:
                self._start(self._woken.popleft(), start)
            elif self._stale:
                stale = self._stale.popleft()
                self.distance = stale.distance
                if stale.callers and stale.queued and self._may_repeat(stale):
                    self.run(stale)
            else:
                self._start(self._helpers.popleft(), start)

    def _start(self, closure: Closure, start: Callable[[Closure], None]) -> None:
        self.distance = closure.distance
        is_new = not closure.contexts or (not closure.has_read and not closure.words.isdisjoint(SEED_WORDS))
        if (is_new or not closure.words.isdisjoint(RESOURCE_WORDS)) and self.may_run(closure):
            start(closure)

    def run(self, activation: Activation) -> None:
        activation.queued, activation.distance = False, self.distance
        activation.round += 1
        earlier_callees = activation.callees
        activation.facts, activation.callees = [], []
        self.depth += 1
        was_sure, self.is_sure = self.is_sure, activation.context.module.is_seed and _is_sure(activation)
        closure = activation.context.closure
        outer_work, self.work = self.work, WORK_OF_A_RUN
        try:
            self._run(activation)
        except Exception as error:  # One file's trouble must not cost the others their findings.
            self.fail(activation.context.module.path, error)
        if closure:
            closure.has_read |= bool(activation.facts and activation.arguments)
            self._charge(closure, activation)
        self.work = outer_work
        self.depth -= 1
        self.is_sure = was_sure
        self._release(earlier_callees)

    def _charge(self, closure: Closure, activation: Activation) -> None:
        closure.work += self.work
        if not self.exhaustive and not closure.context.module.is_central:
            self._effort -= 0 if _is_sure(activation) else self.work
            self._far_effort -= self.work

    def may_run(self, closure: Closure, arguments: Arguments | None = None) -> bool:
        if self._far_effort <= 0:
            is_seed = not closure.words.isdisjoint(SEED_WORDS) and closure.work < SEED_EFFORT
            return is_seed or closure.context.module.is_central
        return self._effort > 0 or _is_sure_call(closure, arguments)

    def _may_repeat(self, activation: Activation) -> bool:
        closure = activation.context.closure
        return closure is None or self.may_run(closure, activation.arguments)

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
        self._effort += EFFORT_PER_SEED
        self._far_effort += EFFORT_PER_SEED
        for module in self.modules_in(path):
            module.is_seed = True
            self._allowed.add(path)
            module.woken.update(SEED_WORDS)
            module.sure_words.update(SEED_WORDS)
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
        if module.is_test:  # Any test may build a double.
            module.woken.add(b"outputs")
        self.roots.append(Activation(module, (), None, None))
        self.run(self.roots[-1])

    # Leads

    def follow(self, lead: Lead, is_sure: bool = False) -> None:
        if lead.followed or (lead.loads and not self._may_read(lead.loads, is_sure)):
            return
        lead.followed = True
        if lead.action:
            self._soon(lead.action, self.is_sure and not lead.loads)
        for activation in lead.waiting:
            self.run_again(activation)

    def _may_read(self, path: str, is_sure: bool) -> bool:
        if ((is_sure or self.is_sure) and self._far_effort > 0) or self.exhaustive or path in self._allowed:
            return True
        if min(self._allowance, self._effort, self._far_effort) > 0:
            self._allowance -= len(self.text_of(path))
            self._allowed.add(path)
        return path in self._allowed


def _is_sure(activation: Activation) -> bool:
    closure = activation.context.closure
    return closure is None or _is_sure_call(closure, activation.arguments)


def _is_sure_call(closure: Closure, arguments: Arguments | None) -> bool:
    module = closure.context.module
    if module.is_central or not closure.words.isdisjoint(module.sure_words):
        return True
    return arguments is not None and any(isinstance(atom, Api) and atom.matters for atom in arguments.atoms())


def cause_of(error: Exception) -> str:
    if isinstance(error, UncheckableError):
        return str(error)
    if isinstance(error, RecursionError):
        return "it is nested too deeply to follow"
    return f"flake8-interactions failed on it ({type(error).__name__}: {error})"
