"""Runs the analysis, and files its facts for the rules."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from functools import cached_property, partial
from typing import Any, TypeVar

from flake8_interactions.flow import emitters, pipelines, requests, runs  # noqa: F401  The first two register models.
from flake8_interactions.flow.activations import Activation, Module
from flake8_interactions.flow.analysis import Analysis
from flake8_interactions.flow.classes import is_callable
from flake8_interactions.flow.facts import Double, Escape, Fact, Growth, Parse, Pick, Read, Send, Test, Use
from flake8_interactions.flow.heap import Closure, Instance, Key, Mapping, Sequence, Serialized, Thing, Unknown
from flake8_interactions.flow.providers import are_for_different_providers
from flake8_interactions.flow.roles import Api, Source, Subject
from flake8_interactions.flow.values import Atom
from flake8_interactions.sources.project import Project
from flake8_interactions.syntax import ir

T = TypeVar("T")
K = TypeVar("K", bound=Hashable)


def observe(project: Project, seeds: Iterable[str], exhaustive: bool, progress: Callable[[str], None]) -> Observations:
    analysis = Analysis(project, exhaustive, runs.run)
    for path in seeds:
        analysis.seed(path)
    analysis.settle(partial(runs.start, analysis), progress)
    return Observations(analysis)


def grouped(items: Iterable[T], key: Callable[[T], K]) -> defaultdict[K, list[T]]:
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return groups


def reachable(starts: Iterable[K], neighbours: Callable[[K], Iterable[K]]) -> dict[K, None]:
    """The starts and all that they lead to, nearest first."""
    seen = dict.fromkeys(starts)
    found = list(seen)
    for item in found:
        for other in neighbours(item):
            if other not in seen:
                seen[other] = None
                found.append(other)
    return seen


def with_sources(things: Iterable[Thing]) -> dict[Thing, None]:
    """These, and all that they copy their fields or elements from."""
    return reachable(things, lambda thing: thing.sources)


class Observations:
    def __init__(self, analysis: Analysis) -> None:
        self.project = analysis.project
        self.failures = analysis.failures
        self.modules: list[Module] = [module for module in analysis.modules.values() if module.programs]
        self._roots = analysis.roots
        self._live = _live_runs(analysis.roots)
        for activation in self._live:
            closure = activation.context.closure
            if activation.caller and closure and closure.callers:
                closure.callers.spent = True
        facts = grouped((f for activation in self._live for f in activation.facts if _is_genuine(f)), type)
        found: dict[type, list[Any]] = facts
        self.reads: list[Read] = found[Read]
        self.tests: list[Test] = found[Test]
        self.picks: list[Pick] = found[Pick]
        self.uses: list[Use] = found[Use]
        self.escapes: list[Escape] = found[Escape]
        self.growths: list[Growth] = found[Growth]
        self.parses: list[Parse] = found[Parse]
        self.sends: list[Send] = found[Send]
        self.doubles: list[Double] = found[Double]
        self._memo: dict[Callable[[Observations], Any], Any] = {}

    def once(self, compute: Callable[[Observations], T]) -> T:
        """Something that several rules derive from the facts."""
        if compute not in self._memo:
            self._memo[compute] = compute(self)
        result: T = self._memo[compute]
        return result

    @cached_property
    def reads_named(self) -> defaultdict[str, list[Read]]:
        return grouped(self.reads, lambda read: read.name)

    @cached_property
    def reads_of(self) -> defaultdict[Subject, list[Read]]:
        return grouped(self.reads, lambda read: read.receiver.subject)

    @cached_property
    def reads_at(self) -> defaultdict[ir.Node, list[Read]]:
        return grouped(self.reads, lambda read: read.token)

    @cached_property
    def tests_of(self) -> defaultdict[Subject, list[Test]]:
        return grouped(self.tests, lambda test: test.tested.subject)

    @cached_property
    def tests_at(self) -> defaultdict[ir.Node, list[Test]]:
        return grouped(self.tests, lambda test: test.token)

    @cached_property
    def tests_in(self) -> defaultdict[ir.Node, list[Test]]:
        return grouped(self.tests, lambda test: test.place.node)

    @cached_property
    def made_by(self) -> defaultdict[ir.Node | None, list[Thing]]:
        """The records that each literal makes, under all the calls that lead to it."""
        contexts = dict.fromkeys(activation.context for activation in self._really_called)
        records = (thing for context in contexts for thing in context.things.values() if isinstance(thing, Mapping))
        return grouped(records, lambda record: record.node)

    @cached_property
    def escaped(self) -> set[Subject]:
        return {escape.value.subject for escape in self.escapes}

    @cached_property
    def handed_out(self) -> set[Thing]:
        """What reaches code that we cannot see: as an argument, inside one, or copied into one."""
        return set(reachable((thing for activation in self._live for thing in activation.handed_out), _contents))

    def fields_read(self, subject: Subject) -> set[str]:
        return {read.name for read in self.reads_of[subject]}

    def names_tested(self, subject: Subject) -> set[str]:
        return {name for test in self.tests_of[subject] for name in test.names}

    def has_other_receivers(self, token: ir.Node) -> bool:
        """Whether this read also runs on values that are not of the API, which a fix would break."""
        reads = [read for read in self.reads_at[token] if read.place.activation in self._really_called]
        if any(is_foreign(atom) for read in reads for atom in read.candidates):
            return True
        covered = {place.activation for read in self.reads_at[token] for place in read.place.stack()}
        for activation in self._runs_of[token.enclosing(ir.Function)]:
            if (
                activation not in covered
                and activation.arguments
                and any(map(is_foreign, activation.arguments.atoms()))
            ):
                return True
        return False

    @cached_property
    def _really_called(self) -> dict[Activation, None]:
        """Without the tests, and the runs that made up arguments for a function whose callers are known."""
        roots = [root for root in self._roots if not root.context.module.is_test or root.context.module.sends]
        return _live_runs(root for root in roots if not _has_callers(root.context.closure))

    @cached_property
    def _runs_of(self) -> defaultdict[ir.Function | None, list[Activation]]:
        return grouped(self._really_called, lambda run: run.context.closure.function if run.context.closure else None)


def is_foreign(atom: Atom) -> bool:
    """Whether it is an object from elsewhere. An empty default, as in `reply or {}`, is none."""
    if isinstance(atom, Unknown):
        root: Thing | None = atom
        while isinstance(root, Unknown):
            if _is_replaced(root):
                return False
            root = root.parent
        if isinstance(root, (Mapping, Sequence)) and not root.sources and not root.escapes:
            return False  # It stands for an element of a list, or a field of a record, that has none.
        return not (atom.shape or (atom.lead and atom.lead.spent))
    return isinstance(atom, Instance) or (
        isinstance(atom, (Mapping, Sequence)) and any(s.value for s in atom.slots.values())
    )


def _is_replaced(stand_in: Unknown) -> bool:
    """Whether the real value is there too: stored in the field, or as a method of the owner's only class."""
    owner, model = stand_in.parent, stand_in.model
    if model and len(model.stored(Key.INSTANCES)) == 1 and any(map(is_callable, model.stored(stand_in.label))):
        return True
    return owner is not None and stand_in.label in owner.slots and owner.slots[stand_in.label].is_filled


def _has_callers(closure: Closure | None) -> bool:
    return closure is not None and closure.callers is not None and closure.callers.spent


def _live_runs(roots: Iterable[Activation]) -> dict[Activation, None]:
    """A run whose caller has since called it with more is not among them."""
    return reachable(roots, lambda activation: activation.callees)


def _contents(thing: Thing) -> list[Thing]:
    if not isinstance(thing, (Mapping, Sequence, Serialized)):
        return []
    return [*thing.sources, *(atom for slot in thing.slots.values() for atom in slot.value if isinstance(atom, Thing))]


def _is_genuine(fact: Fact) -> bool:
    source = next(
        (part.source if isinstance(part, Api) else part for part in fact if isinstance(part, (Api, Source))), None
    )
    if source is None:
        return True
    if isinstance(fact, (Read, Test, Pick, Parse)) and are_for_different_providers(fact.place, source.place):
        return False
    return not source.exempt and not (source.resource and requests.is_plainly_something_else(source.resource))
