"""The legacy and half-migrated reads of an interaction, sorted into the broken ones and the working fallbacks."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import NamedTuple

from flake8_interactions import schema
from flake8_interactions.flow.facts import Read, Test
from flake8_interactions.flow.fallbacks import is_dormant, split_reads
from flake8_interactions.flow.guards import is_asserted_absent, is_guarded
from flake8_interactions.flow.heap import Mapping
from flake8_interactions.flow.observations import Observations, grouped
from flake8_interactions.flow.payloads import distinct_histories, outputs_within
from flake8_interactions.flow.roles import Api, Form, Role
from flake8_interactions.syntax import ir

# What shows that a list's items are taken for content, or that steps are opened to find it.
CONTENT_USES = schema.CONTENT_FIELDS | schema.CONTENT_TYPES | {"content", "model_output"}


class OutputsReads(NamedTuple):
    broken: list[Read]
    fallbacks: list[Read]
    replayed: set[ir.Node]  # The tokens of the reads whose list is sent back as `input`.


def outputs_reads(seen: Observations) -> OutputsReads:
    reads = [read for read in seen.reads_named["outputs"] if read.receiver.role is Role.INTERACTION]
    reads = [read for read in reads if not is_asserted_absent(read.place.node)]
    if not reads:
        return OutputsReads([], [], set())
    uses = seen.once(item_uses)
    confused = {_list_token(read.receiver) for read in seen.once(content_reads_from_steps)}
    confused |= {_list_token(test.tested) for test in seen.once(content_tests_of_steps)}

    def replaces(new: Read, old: Read) -> bool:
        """`steps` is no alternative where it is taken for content, or searched only for tool calls."""
        if new.name != "steps":
            return True
        wants_content = uses.get(old.token, set()) & CONTENT_USES
        finds_tools_only = uses.get(new.token, set()) & schema.MOVED_TYPES.keys() and not uses[new.token] & CONTENT_USES
        return new.token not in confused and not (wants_content and finds_tools_only)

    working = {read.token for read in split_reads(seen, reads, {"steps", *schema.OUTPUT_PROPERTIES}, replaces)[1]}
    working |= {read.token for read in reads if is_dormant(seen, read.receiver)}
    working |= {read.token for read in reads if _is_shimmed(seen, read, working)}
    sent = tuple(entry.value for history in seen.once(distinct_histories) for entry in history.entries)
    replayed = {outputs.token for outputs in outputs_within(tuple(dict.fromkeys(sent))) if outputs.token}
    return OutputsReads(
        [read for read in reads if read.token not in working],
        [read for read in reads if read.token in working],
        replayed - working,
    )


def _is_shimmed(seen: Observations, read: Read, fallbacks: set[ir.Node]) -> bool:
    """Whether the value comes from a function that returns a reply with `outputs`, or else a copy that it gives one."""
    writes = [write for atom in read.candidates if isinstance(atom, Mapping) for write in atom.writes("outputs")]
    shims = {write.place.activation for write in writes}
    others = seen.reads_of[read.receiver.subject] if shims else ()
    return any(other.token in fallbacks and other.place.activation in shims for other in others)


def _list_token(item: Api) -> ir.Node | None:
    listed = item.nearest(Role.STEPS) or item.nearest(Role.OUTPUTS)
    return listed.token if listed else None


def item_uses(seen: Observations) -> dict[ir.Node | None, set[str]]:
    """For each read of `outputs` or `steps`, the fields read from its items, and the types tested for."""
    items = (Role.STEP, Role.OUTPUT)
    uses = [(_list_token(read.receiver), {read.name}) for read in seen.reads if read.receiver.role in items]
    uses += [(_list_token(test.tested), set(test.names)) for test in seen.tests if test.tested.role in items]
    return {
        token: {name for _, names in group for name in names}
        for token, group in grouped(uses, lambda use: use[0]).items()
    }


def _is_opened(seen: Observations, step: Api) -> bool:
    return "content" in seen.fields_read(step.subject)


def _is_only_for(seen: Observations, token: ir.Node, role: Role) -> bool:
    """A helper that walks steps and content alike is right about each."""
    receivers = [read.receiver for read in seen.reads_at[token]] + [test.tested for test in seen.tests_at[token]]
    return all(receiver.role is role for receiver in receivers)


def _is_among_content(fact: Read | Test, others: Iterable[Read | Test]) -> bool:
    """Whether the same run gets content items too, as from a list of steps in which the model's have been opened."""
    items = (
        other.receiver if isinstance(other, Read) else other.tested for other in others if other.place == fact.place
    )
    return any(item.role is Role.CONTENT for item in items)


def content_reads_from_steps(seen: Observations) -> list[Read]:
    """`step.text`, unless it is a guarded try beside a read of the step's `content`, or beside the legacy list."""
    found = []
    for name in sorted(schema.CONTENT_FIELDS):
        for read in seen.reads_named[name]:
            step = read.receiver
            if step.role is not Role.STEP or step.only("?") or is_dormant(seen, step):
                continue
            if _is_among_content(read, seen.reads_at[read.token]):
                continue
            is_opened = _is_opened(seen, step)
            if is_opened and (
                is_guarded(read) or step.only(*schema.CONTENT_TYPES) or not _is_only_for(seen, read.token, Role.STEP)
            ):
                continue
            is_extra = (
                is_guarded(read) and step.only(*schema.MOVED_TYPES) and seen.fields_read(step.subject) - {"type", name}
            )
            if not is_extra:  # `step.summary ?? step.text`, on a thought.
                found.append(read)
    return found


def content_tests_of_steps(seen: Observations) -> list[Test]:
    """`step.type == "text"`, unless the same code takes `model_output` steps too."""
    descends = cache(_descends)
    return [
        test
        for test in seen.tests
        if test.tested.role is Role.STEP
        and test.names
        and test.names <= schema.CONTENT_TYPES
        and not _is_opened(seen, test.tested)
        and not _is_among_content(test, seen.tests_at[test.token])
        and "model_output" not in seen.names_tested(test.tested.subject)
        and not is_dormant(seen, test.tested)
        and not _walks_a_dump(test, descends)
    ]


def _walks_a_dump(test: Test, descends: Callable[[ir.Function], bool]) -> bool:
    """A function that calls itself on the values of a plain step comes to its content as well."""
    functions = (place.node.enclosing(ir.Function) for place in test.place.stack())
    return test.tested.form is not Form.SDK and any(map(descends, filter(None, functions)))


def _descends(function: ir.Function) -> bool:
    called = {node.name for node in function.walk() if isinstance(node, ir.Call)}
    return function.name in called and not called.isdisjoint(("items", "values", "entries"))
