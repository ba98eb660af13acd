"""The fix of an `outputs` read. All reads of one value in one function change together, by the first form that fits."""

import re
from collections import defaultdict

from flake8_interactions import limits
from flake8_interactions.fixes.absence import guard_around, is_tested
from flake8_interactions.fixes.declared_types import (
    DeclaredTypes,
    declare_steps,
    declared_type,
    is_any,
    is_optional,
    is_picked,
    is_unknown,
    member_of,
)
from flake8_interactions.fixes.differences import is_assigned, weigh_items, weigh_other_reads, weigh_sharing
from flake8_interactions.fixes.groups import JointFixes
from flake8_interactions.fixes.helpers import Typing, flattener, steps_reader, types_namespace
from flake8_interactions.fixes.last_text import OUTPUT_TEXT, rewrite_last_texts
from flake8_interactions.fixes.local_list import Claims, drop_presence_test, hoist, read_local, runs, steps_text
from flake8_interactions.fixes.patches import Patch, require
from flake8_interactions.fixes.positions import outer_reads
from flake8_interactions.fixes.rebuilt_list import is_always_there, items_of, rebuild
from flake8_interactions.fixes.renames import weigh_receivers
from flake8_interactions.fixes.spelling import is_typed
from flake8_interactions.fixes.tool_steps import is_filtered, keeps_absence
from flake8_interactions.fixes.upgrades import keep_working
from flake8_interactions.fixes.uses import all_uses
from flake8_interactions.fixes.variables import earliest, is_field_taken, receiver_of
from flake8_interactions.flow.facts import Facts, Read, grouped
from flake8_interactions.flow.questions.guards import is_guarded
from flake8_interactions.flow.questions.legacy import content_reads_from_steps, content_tests_of_steps, outputs_reads
from flake8_interactions.flow.questions.type_names import is_annotation
from flake8_interactions.flow.roles import Evidence, Form, Role
from flake8_interactions.flow.values import Origin, Spelling, Subject, Write
from flake8_interactions.syntax import ir
from flake8_interactions.syntax.queries import bare, function_of

EVENT_LACKS_STEPS = "an event may lack `steps` too"
# A type that is derived from the field, or code that picks it by its name.
OTHER_MENTION = re.compile(
    r"""\btypeof [\w.]+\.outputs\b(?!\s*[!=]=)|(?:Pick<|getter\(|include=|stringify\(\w+, \[)[^()\n]*["']outputs["']"""
)


class OutputsFixes:
    def __init__(self, facts: Facts) -> None:
        self._facts, self._types = facts, DeclaredTypes(facts)
        found = facts.once(outputs_reads)
        reads = [read for read in found.broken if read.token not in found.replayed]
        together = grouped(reads, lambda read: (read.receiver.subject, function_of(read.token)))
        links = [
            (read.token, (key, number // limits.READS_IN_FIX))
            for key, group in together.items()
            for number, read in enumerate(group)
        ]
        self.fixes = JointFixes("Read `output_text`", links, self._use_text, self.use_list, keeps_idiom=True)
        self._reads = {read.token: read for read in found.broken}
        steps = [read.receiver for read in facts.once(content_reads_from_steps)]
        steps += [test.tested for test in facts.once(content_tests_of_steps)]
        confused = [
            read for step in steps if step.parent and step.parent.token for read in facts.reads_at[step.parent.token]
        ]
        self._by_file = grouped([*found.broken, *confused], lambda read: read.token.program.scope)
        self._item_reads = grouped((read for read in facts.reads if read.receiver.role is Role.OUTPUT), _list_token)
        self._lists: dict[Subject, set[ir.Node]] = {}
        self._files: dict[object, tuple[ir.Node, Typing]] = {}
        self._claims: Claims = defaultdict(list)

    def _use_text(self, patch: Patch, tokens: list[ir.Node]) -> None:
        reads = self._weighed(patch, tokens)
        receivers = [read.receiver for token in tokens for read in self._facts.reads_at[token]]
        require(all(receiver.form is Form.SDK and not receiver.nearest(Role.EVENT) for receiver in receivers))
        require(not any(self._types.is_own(patch, read) for read in reads) and self._has_output_text(reads[0]))
        for write in self._facts.once(_changed_texts)[reads[0].receiver.origin]:
            patch.doubt(why="a text is changed in place, and `output_text` would stay as it was", at=write.node)
        others = rewrite_last_texts(patch, self._facts, reads)
        # Where the list is rebuilt anyway, it serves the text too.
        require(
            others != reads and all(is_always_there(read) or self._wants_tools_only(patch, read) for read in others)
        )
        self._use_list(patch, others)

    def use_list(self, patch: Patch, tokens: list[ir.Node]) -> None:
        self._use_list(patch, self._weighed(patch, tokens))

    def _weighed(self, patch: Patch, tokens: list[ir.Node]) -> list[Read]:
        """The reads, after the checks that hold for every form."""
        facts, reads = self._facts, [self._reads[token] for token in tokens]
        receivers = [read.receiver for token in tokens for read in facts.reads_at[token]]
        if any(receiver.nearest(Role.EVENT) for receiver in receivers):
            require(all(is_guarded(read) or _is_checked(read) for read in reads), EVENT_LACKS_STEPS)
            # The legacy event had no outputs either. Code that reads no deltas has no other way to its answer.
            events = filter(None, (receiver.nearest(Role.EVENT) for receiver in receivers))
            patch.doubt(any("delta" not in facts.fields_read(event.subject) for event in events), EVENT_LACKS_STEPS)
        for read in reads:
            require(not is_assigned(read.node), "the field is assigned", read.token)
            if not _is_type(read.node):
                weigh_receivers(patch, facts, read.token)
        weigh_other_reads(patch, facts, reads)
        for mention in tokens[0].program.once(_other_mentions):
            patch.doubt(why="`outputs` is also named in a way that no fix follows", at=mention)
        is_guessed = all(receiver.origin.evidence is Evidence.SHAPE for receiver in receivers)
        patch.doubt(is_guessed, "only its shape shows that the value is an interaction")
        patch.needs_sdk |= any(receiver.form is not Form.REST for receiver in receivers)
        keep_working(patch, facts, reads[0].receiver.subject, tokens[0].program)
        return reads

    def _use_list(self, patch: Patch, reads: list[Read]) -> None:
        facts, tests, lists = self._facts, [], []
        for read in reads:
            if is_always_there(read):
                tests.append(read)
            elif _is_type(read.node):
                _rewrite_type(patch, read.node)
            else:
                lists.append(read)
                weigh_items(patch, facts, read, self._holders(read), self._item_reads[read.token])
        if lists and all(self._wants_tools_only(patch, read) for read in lists):
            patch.title = "Read `steps`"
            for read in lists:
                patch.rename(read.token, "steps")
        elif lists:
            tests = self._rebuild(patch, lists, tests)
        for test in tests:
            require(test.written.contains(test.token))
            patch.rename(test.token, "steps")

    def _wants_tools_only(self, patch: Patch, read: Read) -> bool:
        facts = self._facts
        return is_filtered(facts, read) and keeps_absence(facts, read) and not self._types.is_own(patch, read)

    def _rebuild(self, patch: Patch, reads: list[Read], tests: list[Read]) -> list[Read]:
        """It returns the presence tests that are still needed."""
        patch.title = "Rebuild the flat list from `steps`"
        owned = [read for read in reads if self._types.is_own(patch, read)]
        undeclared = [read for read in owned if not declare_steps(patch, read, reads)]
        for read in reads:
            if read in undeclared or read not in owned:
                self._types.weigh_fit(patch, read, is_own=read in owned)
        alone = []
        for run, statement in runs(reads + tests):
            lists = [read for read in run if read not in tests]
            local = statement and self._hoist(patch, run, statement, is_declared=run[0] not in undeclared)
            if not ((local or len(run) == 1) and self._is_sole_view(run)):
                weigh_sharing(patch, [holder for read in lists for holder in self._holders(read)])
            for read in lists if local else ():
                read_local(patch, self._facts, read.written, str(local))
            tests = [test for test in tests if not (local and drop_presence_test(patch, test, lists))]
            alone += [] if local else lists
        self._rebuild_in_place(patch, outer_reads(alone), undeclared)
        return tests

    def _hoist(self, patch: Patch, run: list[Read], statement: ir.Node, *, is_declared: bool) -> str | None:
        read = run[0]
        is_there = self._was_there(patch, read) and not all(map(_is_checked, run))
        helper, receiver = self.helper(patch, read), receiver_of(read.written)
        steps = steps_text(patch, read) if is_declared else f"{self._reader(patch, read)}({receiver.text})"
        return hoist(patch, read, statement, f"{helper}({steps}){'!' * is_there}", self._claims)

    def _rebuild_in_place(self, patch: Patch, reads: list[Read], undeclared: list[Read]) -> None:
        typed = [read for read in reads if patch.style(read.token).typed and not is_any(read)]
        is_narrowed = sum(map(is_picked, typed)) > 1 or (len(typed) > 1 and any(map(is_unknown, typed)))
        patch.doubt(is_narrowed, "TypeScript narrows a field and its items, but not the result of a call")
        for read in reads:
            helper, reader = self.helper(patch, read), self._reader(patch, read) if read in undeclared else None
            is_there = self._was_there(patch, read) or (read in typed and len(self._siblings(read)) > 1)
            rebuild(patch, self._facts, read, helper, reader, is_there=is_there)

    def _was_there(self, patch: Patch, read: Read) -> bool:
        """Whether the project's own type may have promised the list."""
        member = member_of(declared_type(read))
        return self._types.is_own(patch, read) and not (member and is_optional(member))

    def _siblings(self, read: Read) -> set[ir.Node]:
        """The tokens of all reads of this list, with those that an earlier round has fixed."""
        subject = read.receiver.subject
        if subject not in self._lists:
            reads = self._facts.reads_of[subject]
            self._lists[subject] = {other.token for other in reads if other.name in ("outputs", "steps", OUTPUT_TEXT)}
        return self._lists[subject]

    def _holders(self, read: Read) -> list[ir.Node]:
        return [] if read.spelling is Spelling.PRESENCE else [read.written, *self._facts.ask.holders(read.token)]

    def _is_sole_view(self, run: list[Read]) -> bool:
        """Whether the reply is made right here, and nothing but these reads can tell what is done to its list."""
        read, made = run[0], run[0].receiver.origin.node
        is_beside = all(made.enclosing(kind) is read.token.enclosing(kind) for kind in (ir.Function, ir.Loop))
        if not (is_beside and self._siblings(read) <= {other.token for other in run}):
            return False
        reply = bare(receiver_of(read.written))
        uses = all_uses(self._facts, reply) if isinstance(reply, ir.Name) else []
        return uses is not None and all(is_field_taken(use) or is_tested(use) for use in uses)

    def helper(self, patch: Patch, read: Read) -> str:
        first, typing = self._file_of(read)
        return flattener(patch, first, items_of(read), typing)

    def _reader(self, patch: Patch, read: Read) -> str:
        return steps_reader(patch, self._file_of(read)[0])

    def _file_of(self, read: Read) -> tuple[ir.Node, Typing]:
        """The first read in the file, above which the helper goes; and the types that it has."""
        scope = read.token.program.scope
        if scope not in self._files:
            reads = self._by_file[scope]
            typing = self._types.typing(reads) if is_typed(read.token.snippet) else Typing.OWN
            self._files[scope] = earliest(other.token for other in reads), typing
        return self._files[scope]

    def _has_output_text(self, read: Read) -> bool:
        path = read.token.snippet.page.path
        if not self._facts.project.scope_of(path):
            return True
        from flake8_interactions.sources.manifests import is_locked_before_output_text

        return not is_locked_before_output_text(self._facts.project, path)


def _other_mentions(program: ir.Program) -> list[ir.Node]:
    found = OTHER_MENTION.search(program.source.code)
    return [node for node in program.walk() if node.start <= found.start() < node.end][-1:] if found else []


def _changed_texts(facts: Facts) -> dict[Origin, list[Write]]:
    items = {read.receiver.subject: read.receiver for read in facts.reads if read.receiver.role is Role.OUTPUT}
    found: dict[Origin, list[Write]] = defaultdict(list)
    for item in items.values():
        found[item.origin] += [write for part in facts.ask.added(item) for write in part.writes("text")]
    return found


def _is_checked(read: Read) -> bool:
    """Whether it is a test of the list, or comes after one."""
    return bool(read.guards or guard_around(read.written))


def _list_token(read: Read) -> ir.Node | None:
    listed = read.receiver.nearest(Role.OUTPUTS)
    return listed.token if listed else None


def _is_type(node: ir.Node) -> bool:
    return isinstance(node, ir.Index) and (is_annotation(node) or node.enclosing(ir.TypeAlias) is not None)


def _rewrite_type(patch: Patch, node: ir.Node) -> None:
    """`Interactions.Interaction["outputs"]`"""
    namespace = types_namespace(patch, node)
    item = f"{namespace}.Step | {namespace}.Content"
    code = f"({item})[] | undefined"
    if node.parent and (whole := node.parent.parent) and whole.text == f"NonNullable<{node.text}>[number]":
        node, code = whole, item
    patch.replace(node, f"({code})" if node.snippet.code.startswith(("[", " &"), node.end) else code)
