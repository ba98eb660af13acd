"""The declarations of a stream's events, which must allow for what a fixed handler gets."""

import re

from flake8_interactions import schema
from flake8_interactions.fixes.joiner import CALL_EVENT
from flake8_interactions.fixes.patches import Patch
from flake8_interactions.fixes.spelling import is_typed
from flake8_interactions.fixes.variables import receiver_of
from flake8_interactions.flow.facts import Facts, Read
from flake8_interactions.flow.roles import Role
from flake8_interactions.flow.values import Shape, Subject, objects
from flake8_interactions.syntax import ir
from flake8_interactions.syntax.queries import annotations_of, function_of, references

# The SDK's types for what may be a call's delta: its event, or with the group the delta itself.
WITH_DELTAS = re.compile(
    r"""(?::?\s*\w+ is )?[\w.]*\b(?:InteractionSSEEvent|ContentDelta|StepDelta)(\[["']delta["']\])?"""
)
UNAFFECTED = re.compile(r"any|unknown|[\w.]*(?:Event|Start|Stop|Update|FunctionCall\w*|Delta\.\w+)")
OF_SDK = re.compile(r"Extract<\s*[\w.]*InteractionSSEEvent,\s*\{\s*$")
LEGACY_NAME = re.compile("[\"'](" + "|".join(map(re.escape, schema.RENAMED_EVENTS)) + ")[\"']")
# A type, a schema or a model that lists names, up to the last of them.
DECLARED_NAMES = re.compile(
    r"""(?:\bevent_type\??:\s*|\btype \w+ =\s*|Literal\[|\b(?:literal|enum)\(\[?)(?:[\s|,]*["'][\w.]+["'])+"""
)


def rename_declared(patch: Patch, facts: Facts, near: ir.Node) -> None:
    """With the old names in a type, the new tests do not compile; and a schema refuses the new events."""
    why, code = "the project's own type for the events lists the old names", near.snippet.code
    events = (event.node for double in facts.doubles for event in double.events)
    lists = near.program.once(_lists_of_old_names)
    doubled = [range(node.start, node.end) for node in events if node and node.program is near.program] if lists else []
    for listed in lists:
        is_of_a_double = any(listed.start() in event for event in doubled)  # That has a fix of its own.
        for name in () if is_of_a_double else LEGACY_NAME.finditer(code, *listed.span()):
            is_of_sdk = OF_SDK.search(code, max(0, listed.start() - 80), listed.start())
            nodes = (node for node in near.program.walk() if node.start == name.start())
            patch.doubt(not is_of_sdk, why, next(nodes, None))
            patch.splice(near, *name.span(1), schema.RENAMED_EVENTS[name[1]])
    for path in facts.project.imports(near.snippet.page.path):
        text = facts.project.search_text(path).decode(errors="replace")
        patch.doubt(any(map(LEGACY_NAME.search, DECLARED_NAMES.findall(text))), f"{why}, in a file that this imports")


def _lists_of_old_names(program: ir.Program) -> list[re.Match[str]]:
    code = program.source.code
    may_declare = is_typed(program.source) or any(word in code for word in ("Literal[", "literal(", "enum("))
    return [listed for listed in DECLARED_NAMES.finditer(code) if LEGACY_NAME.search(listed[0])] if may_declare else []


def rename_member(patch: Patch, facts: Facts, read: Read, name: str) -> None:
    """`(event as { content?: Item }).content`. A type with a name may have other users."""
    casts = [node for node in annotations_of(receiver_of(read.written)) if isinstance(node.parent, ir.Cast)]
    declared = [value.node for value in objects(facts.ask.receivers(read), Shape.DECLARED)]
    for record in dict.fromkeys((*casts, *declared)) if patch.style(read.token).typed else ():
        if isinstance(record, ir.Record) and (entry := record.entry(read.name)) and not record.entry(name):
            patch.doubt(record not in casts, f"the project's own type for the events has `{read.name}`", entry)
            if record.program is read.token.program:
                patch.rename(entry.key, name)


def has_own_type(facts: Facts, event: Subject, place: ir.Node, source: ir.Node) -> bool:
    """Whether TypeScript knows the events that come from here by a type of the project's, and not by the SDK's."""
    target = place.target if isinstance(place, ir.Loop) else place
    names = references(target) if isinstance(target, ir.Name) else []
    declared = objects((value for name in names for value in facts.ask.values(name)), Shape.DECLARED)
    # A cast of one event says nothing of the stream.
    types = [value for value in declared if value.node and not isinstance(value.node.parent, ir.Cast)]
    is_beside_request = function_of(event.origin.node) is function_of(place)
    is_declared = any(not re.search(r"SSEEvent|^any$", node.text) for node in annotations_of(source))
    return is_declared or (bool(types) and not is_beside_request)


def widen_types(patch: Patch, facts: Facts, event: Subject, program: ir.Program) -> None:
    """The SDK's types have no delta with a whole call."""
    for read in facts.reads_of[event] + facts.reads_of[event.child(Role.DELTA, "delta")]:
        value = read.written if isinstance(read.written, ir.Entry) else receiver_of(read.written)
        holders = [
            value,
            *(references(value) if isinstance(value, ir.Name) else ()),
            *[read.written] * (read.name == "delta"),
        ]
        for annotation in [node for holder in holders for node in annotations_of(holder)] + _predicates(value):
            wide = WITH_DELTAS.fullmatch(re.sub(r" \| (?:null|undefined)", "", annotation.text))
            if wide and annotation.program is program:
                patch.insert(annotation, annotation.end, f" | {CALL_EVENT}{wide[1] or ''}")
            else:
                is_lenient = isinstance(annotation.parent, ir.Cast) or " is " in annotation.text
                is_kept = not wide and (is_lenient or UNAFFECTED.fullmatch(annotation.text))
                patch.doubt(not is_kept, "this type may not allow for a delta with a whole call", annotation)


def _predicates(value: ir.Node) -> list[ir.Node]:
    """`event is ContentDelta`"""
    function = value.enclosing(ir.Function)
    returns = function.lowered().returns if function else None
    return [returns] if returns and returns.text.lstrip(": ").startswith(f"{value.text} is ") else []
