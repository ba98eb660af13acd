"""Calls of code that we cannot see. It is taken to call what it is given, and to hand on a response."""

from __future__ import annotations

from functools import partial

from flake8_interactions import schema
from flake8_interactions.flow.api import ALL, ApiLabel, mask_of
from flake8_interactions.flow.calls import Callee, Site
from flake8_interactions.flow.contexts import Context
from flake8_interactions.flow.externals import RESULT, External, Library
from flake8_interactions.flow.graph import Cell, Label
from flake8_interactions.flow.heap import Allocation
from flake8_interactions.flow.labels import Text
from flake8_interactions.flow.models.functions import FUNCTIONS
from flake8_interactions.flow.models.methods import METHODS
from flake8_interactions.flow.models.operations import is_raw
from flake8_interactions.flow.origins import doubles, http, sdk
from flake8_interactions.flow.origins.types import typed_family
from flake8_interactions.flow.reach import FAR
from flake8_interactions.flow.roles import CLASSES, Role
from flake8_interactions.flow.values import Key, Shape

# These only show a value. The program does nothing with what they make of it.
DISPLAYS = frozenset(
    "print pprint log debug info warn warning error exception echo dir id write_text trace".split()  # noqa: SIM905
)
ADDRESS_READERS = ("re.", "urllib.parse.", "httpx.URL", "fnmatch.")  # They send nothing.
SDK_CLIENTS = ("Client", "GoogleGenAI")
VALIDATORS = ("model_validate", "model_construct", "construct", "model_validate_json")
# Their first arguments are no callbacks' arguments, nor sent anywhere.
CONTAINER_METHODS = METHODS.keys() - {"get", "send", "write", "call", "put", "json", "on", "add"}


class Handover:
    """The values of the API that a call hands to unknown code."""

    def __init__(self, site: Site) -> None:
        self.site = site
        self.labels: dict[ApiLabel, int] = {}


def call_external(site: Site, callee: External, context: Context | None) -> None:
    if model := FUNCTIONS.get(callee.name):
        model(site)
    elif callee.is_sdk_type:
        _make_sdk_object(site, callee)
    else:
        result = callee.child(RESULT, site.root)
        site.graph.put(site.target, result, context)
        keywords = site.arguments.keywords
        if keywords and (
            callee.word[:1].isupper() or site.unit.is_test
        ):  # SimpleNamespace(outputs=...), HttpOptions(headers=...)
            result.write(Key.ALL, keywords, site.node)
        if callee.is_sdk and callee.word in SDK_CLIENTS:
            sdk.note_client(site)
        elif site.unit.is_test and (callee.site or callee.cells):
            site.give(doubles.results_of(site.unit, site.node, callee))
        if callee.word not in CONTAINER_METHODS and site.is_new(call_external):
            _hand_over(site, callee)


def _hand_over(site: Site, callee: External) -> None:
    graph, arguments, is_display = (
        site.graph,
        site.arguments,
        callee.word in DISPLAYS or callee.word.endswith(("Error", "Exception")),
    )
    handover = Handover(site.root)

    def take(position: int, label: Label, context: Context | None, mask: int) -> None:
        if isinstance(label, Callee) and label.is_function:
            if position < len(arguments.positional) and site.is_new((take, position)):
                _call_back(site, position)
        elif isinstance(label, Allocation):
            label.exits.append(site.root)
        elif isinstance(label, ApiLabel) and not is_display:
            if is_raw(label):  # A decoder, or a reader of lines.
                site.root.is_explained = True
                graph.put(site.target, label, context, mask)
            elif label.role is not Role.DATA:
                graph.notes += [] if handover.labels else [handover]
                handover.labels[label] = mask
        if label.tracked and not isinstance(label, Allocation) and not is_display:
            for earlier in arguments.positional[:position]:  # It may be a function that the value is for.
                graph.demand(earlier, label.tracked & FAR)

    for position, cell in enumerate(arguments.cells()):
        graph.watch(cell, partial(take, position))
    if not is_display and not callee.name.startswith(ADDRESS_READERS):
        http.watch_for_address(site, callee)


def _call_back(site: Site, position: int) -> None:
    """`to_thread(f, a)`, `submit(f, a)` or `retry(f)` gives what `f` does, and `debounce(f)` gives `f` itself."""
    function, given = site.arguments.positional[position], site.arguments.after(position + 1)
    results = Cell()
    unknown = site.graph.cell(site.unit.unknown(site.node))
    site.call_back(function, given._replace(rest=given.rest or (None if given.keywords else unknown)), results)
    site.give(results, function)

    def explain(label: Label, context: Context | None, mask: int) -> None:
        site.root.is_explained |= isinstance(label, ApiLabel)

    site.graph.watch(results, explain)


def _make_sdk_object(site: Site, callee: External) -> None:
    """`Interaction.model_validate(body)`, or a part of a request such as `UserInputStep(content=...)`."""
    site.unit.is_tied = True
    if callee.parent and callee.word in VALIDATORS and callee.parent.word in CLASSES:
        role, tag = CLASSES[callee.parent.word]
        site.graph.put(site.target, typed_family(site.node).label(role), None, mask_of([tag]) if tag else ALL)
        return
    made = site.make(Shape.RECORD, Key.ALL, *site.arguments.cells())
    name = callee.word.removesuffix("Param")
    if tag := schema.STEP_CLASSES.get(name) or schema.CONTENT_CLASSES.get(name):
        made.write("type", site.graph.cell(Text(site.node, tag)), site.node)
    site.graph.put(site.target, made)


LIBRARY = Library(call_external, FUNCTIONS)
