"""The legacy and half-migrated reads of an interaction, sorted into the broken ones and the working fallbacks."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import NamedTuple

from flake8_interactions import schema
from flake8_interactions.flow.facts import Facts, Read, Test, grouped
from flake8_interactions.flow.questions.fallbacks import is_dormant, split_reads, with_new_reads
from flake8_interactions.flow.questions.guards import is_asserted_absent, is_guarded
from flake8_interactions.flow.questions.histories import elements_of, histories, outputs_within
from flake8_interactions.flow.questions.rivals import Owner, meant_for
from flake8_interactions.flow.questions.structure import ways_to
from flake8_interactions.flow.roles import Form, Role
from flake8_interactions.flow.values import Api, Object, Plain, Shape, Subject, Value, objects, value_of
from flake8_interactions.sources.languages import language_of
from flake8_interactions.syntax import ir
from flake8_interactions.syntax.queries import function_of

# What shows that a list's items are taken for content, or that steps are opened to find it.
CONTENT_USES = schema.CONTENT_FIELDS | schema.CONTENT_TYPES | {"content", "model_output"}


class OutputsReads(NamedTuple):
    broken: list[Read]
    fallbacks: list[Read]
    doubtful: list[Read]  # They may be meant for another provider's reply.
    replayed: set[ir.Node]  # The tokens of the reads whose list is sent back as `input`.


def outputs_reads(facts: Facts) -> OutputsReads:
    reads = [read for read in facts.reads_named["outputs"] if read.receiver.role is Role.INTERACTION]
    reads = [read for read in reads if not is_asserted_absent(read.node) and not is_put_back(facts, read)]
    if not reads:
        return OutputsReads([], [], [], set())
    confused = {_list_token(read.receiver) for read in facts.once(content_reads_from_steps)}
    confused |= {_list_token(test.tested) for test in facts.once(content_tests_of_steps)}
    sent = tuple(entry.value for history in facts.once(histories) for entry in history.entries)
    replayed = {outputs.token for outputs in outputs_within(tuple(dict.fromkeys(sent))) if outputs.token}

    def replaces(new: Read, old: Read) -> bool:
        """`steps` is no alternative where it is taken for content, or searched only for tool calls."""
        if new.name != "steps":
            return True
        wants_more = old.token in replayed or facts.once(item_uses).get(old.token, set()) & CONTENT_USES
        return new.token not in confused and not (wants_more and finds_tools_only(facts, new))

    working = {read.token for read in split_reads(facts, reads, schema.NEW_ANSWER_FIELDS, replaces)[1]}
    working |= {read.token for read in reads if is_dormant(facts, read.receiver)}
    working |= {read.token for read in reads if _is_shimmed(facts, read, working)}
    left = [read for read in reads if read.token not in working]
    pairs = with_new_reads(facts, left, schema.NEW_ANSWER_FIELDS)
    owners = {read: meant_for(facts, read, news) for read, news in pairs}
    meant = grouped(left, owners.__getitem__)
    return OutputsReads(
        meant[Owner.THIS_API],
        [read for read in reads if read.token in working],
        meant[Owner.UNKNOWN],
        replayed & {read.token for read in meant[Owner.THIS_API]},
    )


def finds_tools_only(facts: Facts, read: Read) -> bool:
    uses = facts.once(item_uses).get(read.token, set())
    return uses.isdisjoint(CONTENT_USES) and not uses.isdisjoint(schema.MOVED_TYPES)


def is_put_back(facts: Facts, read: Read) -> bool:
    """Whether the program gives the value this field itself. An empty default, or what the field held, is none."""
    for added in facts.ask.added(read.receiver):
        in_time = (write for write in added.writes(read.name) if not _is_later(write.node, read.written))
        for value in (value for write in in_time for value in value_of(write)):
            parts = elements_of(value) if isinstance(value, Object) and value.shape is Shape.LIST else [value]
            if any(not _is_from(part, read) and part is not Plain.NONE for part in parts):
                return True
    return False


def _is_later(node: ir.Node, other: ir.Node) -> bool:
    return node.program is other.program and function_of(node) is function_of(other) and node.start >= other.end


def _is_from(value: Value, read: Read) -> bool:
    return isinstance(value, Api) and any(link.subject.key == read.name for link in value.lineage())


def _is_shimmed(facts: Facts, read: Read, fallbacks: set[ir.Node]) -> bool:
    """Whether the value comes from a function that returns a reply with `outputs`, or else a copy that it gives one."""
    others = [
        other for token in fallbacks for other in facts.reads_at[token] if other.receiver.origin == read.receiver.origin
    ]
    records = objects(facts.ask.receivers(read), Shape.RECORD) if others else []
    shims = {function_of(write.node) for record in records for write in record.writes("outputs")}
    return any(function_of(other.node) in shims for other in others)


def _list_token(item: Api) -> ir.Node | None:
    listed = item.nearest(Role.STEPS) or item.nearest(Role.OUTPUTS)
    return listed.token if listed else None


def item_uses(facts: Facts) -> dict[ir.Node | None, set[str]]:
    """For each read of `outputs` or `steps`, the fields read from its items, and the types tested for."""
    items = (Role.STEP, Role.OUTPUT)
    uses = [(_list_token(read.receiver), {read.name}) for read in facts.reads if read.receiver.role in items]
    uses += [(_list_token(test.tested), set(test.names)) for test in facts.tests if test.tested.role in items]
    return {
        token: {name for _, names in group for name in names}
        for token, group in grouped(uses, lambda use: use[0]).items()
    }


def _is_opened(facts: Facts, step: Api) -> bool:
    """Whether its `content` is read, and not taken for an item."""
    taken = facts.fields_read(step.subject.child(Role.CONTENTS, "content"))
    return "content" in facts.fields_read(step.subject) and (
        not taken or not taken <= schema.CONTENT_FIELDS or facts.once(_looped_over)(step.subject)
    )


def _looped_over(facts: Facts) -> Callable[[Subject], bool]:
    items = (read.receiver for read in facts.reads if read.receiver.role is Role.CONTENT)
    return {step.subject for item in items if (step := item.nearest(Role.STEP))}.__contains__


def _is_only_for(facts: Facts, token: ir.Node, role: Role) -> bool:
    """A helper that walks steps and content alike is right about each."""
    receivers = [read.receiver for read in facts.reads_at[token]] + [test.tested for test in facts.tests_at[token]]
    return all(receiver.role is role for receiver in receivers)


def _is_among_content(fact: Read | Test, others: Iterable[Read | Test]) -> bool:
    """Whether the same run gets deltas or content too, as from steps of which the model's have been opened."""
    items = (other.receiver if isinstance(other, Read) else other.tested for other in others if other.node is fact.node)
    return any(item.role in (Role.CONTENT, Role.DELTA) for item in items)


def content_reads_from_steps(facts: Facts) -> list[Read]:
    """`step.text`, unless it is a guarded try beside a read of the step's `content`, or beside the legacy list."""
    found = []
    for name in sorted(schema.CONTENT_FIELDS):
        for read in facts.reads_named[name]:
            step = read.receiver
            if step.role is not Role.STEP or step.only("?") or is_dormant(facts, step):
                continue
            if is_put_back(facts, read) or _is_among_content(read, facts.reads_at[read.token]):
                continue
            if is_guarded(read) and _walks_all(facts, read.node, step):
                continue
            is_opened = _is_opened(facts, step)
            if is_opened and (
                is_guarded(read) or step.only(*schema.CONTENT_TYPES) or not _is_only_for(facts, read.token, Role.STEP)
            ):
                continue
            is_extra = (
                is_guarded(read) and step.only(*schema.MOVED_TYPES) and facts.fields_read(step.subject) - {"type", name}
            )
            if not is_extra:  # `step.summary ?? step.text`, on a thought.
                found.append(read)
    return found


def content_tests_of_steps(facts: Facts) -> list[Test]:
    """`step.type == "text"`, unless the same code takes `model_output` steps too."""
    return [
        test
        for test in facts.tests
        if test.tested.role is Role.STEP
        and test.names
        and test.names <= schema.CONTENT_TYPES
        and not _is_opened(facts, test.tested)
        and not _is_among_content(test, facts.tests_at[test.token])
        and "model_output" not in facts.names_tested(test.tested.subject)
        and not is_dormant(facts, test.tested)
        and not _walks_all(facts, test.node, test.tested)
    ]


def _walks_all(facts: Facts, node: ir.Node, step: Api) -> bool:
    """A function that calls itself on the values of a plain step comes to its content as well."""
    functions = (function for function in ways_to(facts, node) if isinstance(function, ir.Function))
    is_plain = step.form is not Form.SDK or not language_of(node.snippet).has_dicts
    return is_plain and any(map(facts.once(_descending), functions))


def _descending(_: Facts) -> Callable[[ir.Function], bool]:
    return cache(_descends)


def _descends(function: ir.Function) -> bool:
    called = {node.name for node in function.walk() if isinstance(node, ir.Call)}
    return function.name in called and not called.isdisjoint(("items", "values", "entries"))
