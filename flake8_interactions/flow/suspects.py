"""Legacy names that no value of the API has reached. Each is traced backward, to see if its origin is unknown."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from flake8_interactions import schema
from flake8_interactions.flow.api import ALL, WIDTH, ApiLabel
from flake8_interactions.flow.externals import External
from flake8_interactions.flow.facts import Queries, Untraced
from flake8_interactions.flow.graph import Cell, Graph, Label
from flake8_interactions.flow.heap import Allocation, load
from flake8_interactions.flow.labels import NONE, STRING, Joined, Text
from flake8_interactions.flow.link import Source
from flake8_interactions.flow.narrowing import Candidate, Comparison, Filter, Match, TagFilter, candidates
from flake8_interactions.flow.origins.http import BASE_KEYS, OTHER_HOST, VERSION
from flake8_interactions.flow.origins.types import Declared, recognise
from flake8_interactions.flow.reach import FAR
from flake8_interactions.flow.roles import Role
from flake8_interactions.flow.scope import is_test_path
from flake8_interactions.flow.values import Key, Shape
from flake8_interactions.syntax import ir

# The field of each value that has a shape of its own, and the names that tell it.
SHAPES = {"event_type": (Role.EVENT, schema.TELLING_EVENTS), "type": (Role.DELTA, {schema.ARGUMENTS_DELTA})}


def is_tied(file: Source) -> bool:
    """Whether it uses the SDK's `interactions` or its types, or names the endpoint or the API's events."""
    if file.is_tied or any(name.is_requested for name in file.names):
        return True
    if file.is_exempt or not file.is_examined:
        return False
    paths = [name.value for name in file.names if name.has_address and name.value != "interactions"]
    if paths and (file.has_string(schema.GEMINI_HOST) or any(re.search(VERSION, path) for path in paths)):
        return True
    if any(node.member_name in ("Interaction", "Interactions") and _is_of_gemini(file, node) for node in file.imports):
        return True  # From a package that wraps the SDK.
    events = [name for name in schema.EVENT_NAMES - {"error"} if name in file.code]
    return len(events) > 1 and len(set(file.strings).intersection(events)) > 1


def _is_of_gemini(file: Source, node: ir.Import) -> bool:
    return file.imports_sdk or "gemini" in node.specifier


def names_in(graph: Graph, comparison: Comparison) -> list[Candidate]:
    """Each level of a collection is demanded in turn."""
    while True:
        steps = graph.steps
        found = [*candidates(graph, comparison.names, comparison.match)]
        walked = graph.steps - steps
        graph.solve()
        if graph.steps == steps + walked:
            return found


def has_api(cell: Cell) -> bool:
    """A field that the value's role lacks does not count: the value has been wrapped, or taken for something else."""
    return any(isinstance(label, ApiLabel) and label.role is not Role.DATA for label, _ in cell.labels)


def trace_comparison(graph: Graph, comparison: Comparison) -> None:
    """Only this API has an `event_type` of "content.delta", or a delta of the type "arguments_delta"."""
    read, names = comparison.load, comparison.names
    role, telling = SHAPES.get(str(read.key) if read else "", (None, frozenset()))
    if role is Role.EVENT and comparison.unit.is_tied:
        telling = telling | schema.START_EVENTS | schema.DELTA_EVENTS
    is_legacy = any(label.tracked for label, _ in names.labels)
    is_plain = role is Role.DELTA and any(getattr(label, "value", "") in telling for label, _ in names.labels)
    if not (is_legacy or is_plain or role is Role.EVENT) or has_api(comparison.tag):
        return
    written = {name.written for name in names_in(graph, comparison)}
    is_telling = comparison.match in (Match.EQUAL, Match.MEMBER) and not written.isdisjoint(telling)
    if is_telling or not written.isdisjoint(schema.RENAMED_EVENTS):
        graph.ask(comparison.tag)
    if read and role and is_telling and not (has_api(comparison.tag) or _is_made_up(comparison.tag)):
        owner = read.source
        while len(owner.inputs) == 1 and isinstance(owner.inputs[0], (TagFilter, Filter, Declared)):
            owner = owner.inputs[0].source
        # An object of the user's own may have other fields than an event, so only its tag is taken for one.
        is_own = any(label.shape in (Shape.INSTANCE, Shape.RECORD) for label in owner.held())
        value = recognise(graph, Cell() if is_own else owner, comparison.node, role)
        if is_own:
            graph.put(read.target, value.child(Role.TAG, read.key, read.token), None, ALL << WIDTH | ALL)
        comparison.unit.is_tied = True
        graph.solve()


def _is_made_up(tag: Cell) -> bool:
    """Whether the program itself writes every name that it can be. What a test writes stands in for something else."""
    names = [label for label in tag.held() if label is not NONE and label is not STRING]
    return bool(names) and all(isinstance(n, Text) and not is_test_path(n.node.snippet.page.path) for n in names)


def untraced_reads(graph: Graph, file: Source, queries: Queries) -> Iterator[Untraced]:
    """In another provider's method the API's values do not count, which may leave none that is known."""
    for read in file.suspects:
        if read.node and read.token:
            labels = [label for label in graph.ask(read.source, FAR) if not _is_left_out(queries, read.node, label)]
            if _is_unknown(graph, labels, str(read.key)):
                yield Untraced(read.node, read.token, str(read.key))


def _is_left_out(queries: Queries, node: ir.Node, label: Label) -> bool:
    return isinstance(label, ApiLabel) and queries.is_left_out(node, label.family.origin)


def untraced_names(graph: Graph, comparison: Comparison) -> Iterator[Untraced]:
    if comparison.match is Match.CLASS or not any(label.tracked for label, _ in comparison.names.labels):
        return
    legacy = [name for name in names_in(graph, comparison) if name.written in schema.RENAMED_EVENTS]
    if legacy and _is_unknown(graph, _with_elements(graph, comparison.tag), ""):
        yield from (Untraced(comparison.node, name.token, str(name.written)) for name in legacy if name.token)


def _with_elements(graph: Graph, cell: Cell) -> list[Label]:
    found = [*graph.ask(cell)]
    lists = [label for label in found if isinstance(label, Allocation) and label.shape is Shape.LIST]
    return [label for label in found if label not in lists] + [
        element for listed in lists for element in graph.ask(listed.member(Key.ELEMENT))
    ]


def _is_unknown(graph: Graph, labels: Iterable[Label], field: str) -> bool:
    """Whether some of the values are of unknown origin, and none is known to be something that has the name."""
    found = [label for label in labels if label not in (NONE, STRING) and not label.is_void]
    found = [label for label in found if label.shape is not Shape.DECLARED]
    if roles := {label.role for label in found if isinstance(label, ApiLabel)}:
        return roles == {Role.DATA}  # A field that the API lacks: something has wrapped the value.
    if any(isinstance(label, Allocation) and field and label.writes(field) for label in found):
        return False
    copied = [part for label in found if isinstance(label, Allocation) and label.copied for part in label.sources()]
    unknown = [label for label in (*found, *copied) if isinstance(label, External)]
    is_empty = all(isinstance(label, Allocation) and label.shape is Shape.RECORD and not label.cells for label in found)
    return is_empty or (bool(unknown) and not any(_is_another_librarys(graph, label) for label in unknown))


def _is_another_librarys(graph: Graph, value: External) -> bool:
    """It is of a package that has the same names, or the reply to a request to another service."""
    if value.is_from(schema.LOOK_ALIKE_PACKAGES):
        return True
    sites = [link.site for link in value.chain() if link.site]
    cells = [site.argument(0) for site in sites]
    cells += [load(graph, cell, key) for site in sites for cell in site.arguments.cells() for key in BASE_KEYS]
    labels = [label for cell in cells for label in graph.ask(cell)]
    for label in labels:
        if isinstance(label, Joined) and label.parts:
            labels += [part for part in graph.ask(label.parts[0]) if part not in labels]
    texts = (label.value for label in labels if isinstance(label, Text))
    return any(re.search(OTHER_HOST, text) and "googleapis" not in text for text in texts)
