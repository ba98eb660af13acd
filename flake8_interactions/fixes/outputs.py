"""The fix of an `outputs` read. All reads of one value in one function change together, by the first rung that fits."""

import re
from functools import cached_property

from flake8_interactions import schema
from flake8_interactions.findings import Fix
from flake8_interactions.fixes.absence import shows_absence
from flake8_interactions.fixes.groups import connected
from flake8_interactions.fixes.helpers import flattener
from flake8_interactions.fixes.last_text import rewrite_last_texts
from flake8_interactions.fixes.patches import Patch, fixing, require
from flake8_interactions.fixes.rebuilt_list import is_always_there, items_of, rebuild, rewrite_alias_guard
from flake8_interactions.fixes.tool_steps import is_filtered_to_tools, read_steps
from flake8_interactions.flow.facts import Read
from flake8_interactions.flow.guards import written_at
from flake8_interactions.flow.legacy import outputs_reads
from flake8_interactions.flow.observations import Observations, grouped
from flake8_interactions.flow.roles import Evidence, Form, Role
from flake8_interactions.syntax import ir
from flake8_interactions.syntax.queries import annotations_of, bare, dressed, function_of

MUTATORS = frozenset("append clear extend insert pop push remove reverse shift sort splice unshift".split())  # noqa: SIM905
CONTENT_TYPE = re.compile(r"\bContent(?:Param)?\b")
OWN_OUTPUTS_MEMBER = re.compile(r"\boutputs(?:\?:|:\s*(?:(?:Readonly)?Array<|[\w.]+\[\]|\{|z\.))")


class Plan:
    """What the fixes of one analysis share."""

    def __init__(self, seen: Observations) -> None:
        self.seen = seen
        found = seen.once(outputs_reads)
        reads = [read for read in found.broken if read.token not in found.replayed]
        self.groups = connected((read.token, (read.receiver.subject, function_of(read.token))) for read in reads)
        self.reads = {read.token: read for read in reads}
        self.by_file = grouped(self.reads.values(), lambda read: read.token.program.scope)
        self.uses = grouped(seen.uses, lambda use: use.outputs.token)
        items = [
            (read, read.receiver.nearest(Role.OUTPUTS)) for read in seen.reads if read.receiver.role is Role.OUTPUT
        ]
        self.item_reads = grouped((read for read, listed in items if listed), lambda read: _list_token(read))
        self.fixes: dict[ir.Node, Fix | None] = {}
        self._files: dict[object, tuple[ir.Node, bool]] = {}

    def file_of(self, read: Read) -> tuple[ir.Node, bool]:
        """The first read in the file, above which the helper goes; and whether that can have the SDK's types."""
        scope = read.token.program.scope
        if scope not in self._files:
            reads = self.by_file[scope]
            first = min(
                (other.token for other in reads), key=lambda token: (token.location.cell or 0, token.location.start)
            )
            is_plain = all(
                other.receiver.form is Form.SDK and other.receiver.source.node.program is other.token.program
                for other in reads
            )
            code = first.snippet.code
            self._files[scope] = (
                first,
                is_plain and not re.search(r"[:<] ?any\b|\bas any\b", code) and not OWN_OUTPUTS_MEMBER.search(code),
            )
        return self._files[scope]

    @cached_property
    def has_own_types(self) -> bool:
        programs = (program for module in self.seen.modules if not module.python for program in module.programs)
        return any(OWN_OUTPUTS_MEMBER.search(program.source.code) for program in programs)


def _list_token(read: Read) -> ir.Node | None:
    listed = read.receiver.nearest(Role.OUTPUTS)
    return listed.token if listed else None


def replace_outputs(seen: Observations, read: Read) -> Fix | None:
    plan = seen.once(Plan)
    group = plan.groups[read.token]
    if group[0] not in plan.fixes:
        plan.fixes[group[0]] = _rewrite(plan, [plan.reads[token] for token in group])
    return plan.fixes[group[0]]


@fixing("Read `output_text`")
def _rewrite(patch: Patch, plan: Plan, reads: list[Read]) -> None:
    seen = plan.seen
    everywhere = [other for read in reads for other in seen.reads_at[read.token]]
    require(not any(read.receiver.nearest(Role.EVENT) for read in everywhere))
    patch.doubt(any(seen.has_other_receivers(read.token) for read in reads))
    is_sdk = [read.receiver.form is Form.SDK for read in everywhere]
    patch.needs_sdk = any(read.receiver.form is not Form.REST for read in everywhere)
    if all(is_sdk) and not any(_has_own_type(patch, plan, read) for read in reads) and _has_output_text(seen, reads[0]):
        reads = rewrite_last_texts(patch, reads)
    for read in reads:
        if is_always_there(read):
            require(written_at(read).node.contains(read.token))
            patch.rename(read.token, "steps")
            continue
        _weigh_uses(patch, plan, read)
        needs_cast = _has_own_type(patch, plan, read)
        if is_filtered_to_tools(seen, read) and not needs_cast:
            patch.title = "Read `steps`"
            read_steps(patch, read)
            continue
        patch.title = "Rebuild the flat list from `steps`"
        first, has_sdk_types = plan.file_of(read)
        rebuild(patch, read, flattener(patch, first, items_of(read), has_sdk_types), needs_cast)
        for alias in _aliases(plan, read):
            rewrite_alias_guard(patch, alias)


def _has_output_text(seen: Observations, read: Read) -> bool:
    from flake8_interactions.sources.manifests import is_locked_before_output_text

    return not is_locked_before_output_text(seen.project, read.token.snippet.page.path)


def _aliases(plan: Plan, read: Read) -> list[ir.Node]:
    """The expressions that hold the list after the read, outside any getter helper."""
    inside = {function_of(other.place.node) for other in plan.seen.reads_at[read.token]} - {function_of(read.token)}
    nodes = dict.fromkeys(use.place.node for use in plan.uses[read.token])
    return [node for node in nodes if node is not written_at(read).node and function_of(node) not in inside]


def _has_own_type(patch: Patch, plan: Plan, read: Read) -> bool:
    """Whether TypeScript may know the receiver by a type of the project's, which has `outputs` and no `steps`."""
    if not patch.style(read.token).typed:
        return False
    node = read.place.node
    receiver = (
        node.receiver
        if isinstance(node, ir.Attribute | ir.Index)
        else node.right
        if isinstance(node, ir.Comparison)
        else node
    )
    declared = [annotation.text for annotation in annotations_of(receiver)]
    if declared:
        return (
            not re.search(r"\bany\b|Interactions\.Interaction\b|ReturnType|Record<", declared[0])
            and read.receiver.source.evidence is not Evidence.TYPE
        )
    is_inferred = read.receiver.form is Form.SDK and function_of(read.receiver.source.node) is function_of(node)
    return not is_inferred and read.receiver.source.evidence is not Evidence.TYPE and plan.has_own_types


def _weigh_uses(patch: Patch, plan: Plan, read: Read) -> None:
    """The new list is fresh, is never absent, lacks some fields, and is no list of `Content`."""
    holders = [written_at(read).node, *_aliases(plan, read)]
    for node in holders:
        user = dressed(node).parent
        patch.doubt(isinstance(user, ir.Attribute) and user.name in MUTATORS)
        patch.doubt(
            isinstance(user, ir.Index)
            and isinstance(user.parent, ir.Assign | ir.Delete)
            and user.parent.children[0] is user
        )
        patch.doubt(not patch.style(node).python and shows_absence(node))
        patch.doubt(any(CONTENT_TYPE.search(annotation.text) for annotation in annotations_of(dressed(node))))
    for item_read in plan.item_reads[read.token]:
        lost_by = schema.LOST_STEP_FIELDS.get(item_read.name, frozenset())
        patch.doubt(
            lost_by & item_read.receiver.types and (item_read.receiver.is_narrowed or item_read.name == "signature")
        )
        node = item_read.place.node
        declared = annotations_of(bare(node.receiver)) if isinstance(node, ir.Attribute) else []
        patch.doubt(any(CONTENT_TYPE.search(annotation.text) for annotation in declared))
