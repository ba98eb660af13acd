"""What the models of functions and of methods share."""

from __future__ import annotations

from flake8_interactions.flow.api import ALL, ApiLabel
from flake8_interactions.flow.calls import Arguments, Site
from flake8_interactions.flow.contexts import Context
from flake8_interactions.flow.externals import External
from flake8_interactions.flow.graph import Cell, Label, Watch
from flake8_interactions.flow.heap import load
from flake8_interactions.flow.labels import NUMBER
from flake8_interactions.flow.reach import FAR
from flake8_interactions.flow.roles import RAW_ROLES
from flake8_interactions.flow.strings import Parsed
from flake8_interactions.flow.summaries import Closure
from flake8_interactions.flow.values import Key, Shape


def copy_of(site: Site, listed: Cell, *, is_whole: bool) -> Cell:
    """A response stays one, since it is a list of lines, a string and a buffer all at once."""
    made = site.make(Shape.LIST)
    made.is_whole_copy = is_whole
    made.write(Key.ALL, listed, site.node, None, site.argument_node(0))
    cell = site.graph.cell(made)
    site.graph.watch(listed, lambda label, *rest: site.graph.put(cell, label, *rest) if is_raw(label) else None)
    return cell


def is_raw(label: Label) -> bool:
    return isinstance(label, ApiLabel) and label.role in RAW_ROLES


def pairs_of(site: Site, owner: Cell) -> Cell:
    keys = site.graph.union(load(site.graph, owner, Key.KEYS), site.graph.cell(NUMBER))
    return site.listed(site.row(keys, site.elements(owner, Key.ALL)))


def filtered(site: Site, test: Cell, elements: Cell) -> Cell:
    """The elements for which the function holds. One that is not the project's lets all through."""
    closures, result = Cell(), Cell()
    call = site.derived(closures, Arguments((elements,)), result)
    call.takes_accepted = call.is_resolved = True
    call.start()

    def take(label: Label, context: Context | None, mask: int) -> None:
        if isinstance(label, Closure):
            site.graph.put(closures, label, context)
        elif site.is_new((filtered, test)):
            site.graph.copy(elements, result)

    site.graph.watch(test, take)
    site.graph.demand(test, site.root.reach or FAR)
    return result


def dump(site: Site, value: Cell, target: Cell | None = None) -> None:
    into = target or site.target

    def take(label: Label, context: Context | None, mask: int) -> None:
        site.graph.add(into, label.dumped() if isinstance(label, ApiLabel) else label, context, mask)

    site.graph.connect(Watch(value, into, take))


def serialise(site: Site, value: Cell) -> None:
    site.graph.put(site.target, site.make(Shape.JSON, Key.ELEMENT, value))


def parse_json(site: Site, text: Cell, target: Cell) -> None:
    graph, serialised = site.graph, Cell()
    graph.notes.append(Parsed(site.node, text))

    def take(label: Label, context: Context | None, mask: int) -> None:
        if isinstance(label, ApiLabel) and label.role in RAW_ROLES:
            graph.put(target, label.parsed(), context, ALL)
        elif label.shape is Shape.JSON:
            graph.put(serialised, label, context)
        elif isinstance(label, External):
            graph.add(target, label, context)

    graph.connect(Watch(text, target, take))
    dump(site, load(graph, serialised, Key.ELEMENT), target)
