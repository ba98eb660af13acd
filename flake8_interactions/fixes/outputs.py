"""The fix of an `outputs` read. All reads of one value in one function change together, by the first form that fits."""

import re
from collections import Counter
from functools import cached_property

from flake8_interactions.findings import Fix
from flake8_interactions.fixes.declared_types import DeclaredTypes, is_picked
from flake8_interactions.fixes.differences import is_assigned, tells_lists_apart
from flake8_interactions.fixes.emptiness import rewrite_alias_guard
from flake8_interactions.fixes.groups import JointFixes
from flake8_interactions.fixes.helpers import flattener, types_namespace
from flake8_interactions.fixes.last_text import rewrite_last_texts
from flake8_interactions.fixes.local_list import Claims, drop_presence_test, hoist
from flake8_interactions.fixes.patches import Patch, require
from flake8_interactions.fixes.positions import outer_reads
from flake8_interactions.fixes.rebuilt_list import (
    is_always_there,
    items_of,
    read_local,
    rebuild,
)
from flake8_interactions.fixes.tool_steps import is_filtered_to_tools, read_steps
from flake8_interactions.flow.facts import Facts, Read, grouped
from flake8_interactions.flow.questions.legacy import outputs_reads
from flake8_interactions.flow.questions.receivers import has_other_receivers
from flake8_interactions.flow.questions.type_names import is_annotation
from flake8_interactions.flow.roles import Evidence, Form, Role
from flake8_interactions.flow.values import Api, Plain
from flake8_interactions.syntax import ir
from flake8_interactions.syntax.queries import function_of

MAX_GROUP = 50  # Each finding repeats its whole fix in a report, so a fix must not grow with the file.
TYPE_OF_OUTPUTS = re.compile(r"\btypeof [\w.]+\.outputs\b(?!\s*[!=]=)")


def replace_outputs(facts: Facts, read: Read) -> Fix | None:
    return facts.once(OutputsFixes).fixes.of(read.token)


class OutputsFixes:
    def __init__(self, facts: Facts) -> None:
        self._facts, self._types = facts, DeclaredTypes(facts)
        found = facts.once(outputs_reads)
        reads = [read for read in found.broken if read.token not in found.replayed]
        together = grouped(reads, lambda read: (read.receiver.subject, function_of(read.token)))
        links = [
            (read.token, (key, number // MAX_GROUP))
            for key, group in together.items()
            for number, read in enumerate(group)
        ]
        self.fixes = JointFixes("Read `output_text`", links, self._rewrite)
        self._reads = {read.token: read for read in reads}
        self._by_file = grouped(self._reads.values(), lambda read: read.token.program.scope)
        self._item_reads = grouped((read for read in facts.reads if read.receiver.role is Role.OUTPUT), _list_token)
        self._files: dict[object, tuple[ir.Node, bool]] = {}
        self._claims: Claims = set()

    def _rewrite(self, patch: Patch, tokens: list[ir.Node]) -> None:
        facts, reads = self._facts, [self._reads[token] for token in tokens]
        receivers = [read.receiver for token in tokens for read in facts.reads_at[token]]
        require(not any(receiver.nearest(Role.EVENT) for receiver in receivers))
        require(not any(is_assigned(read.node) for read in reads))
        patch.doubt(any(has_other_receivers(facts, read.token) for read in reads if not _is_type(read.node)))
        patch.doubt(patch.style(tokens[0]).typed and TYPE_OF_OUTPUTS.search(tokens[0].snippet.code))
        patch.doubt(all(receiver.origin.evidence is Evidence.SHAPE for receiver in receivers))
        patch.needs_sdk = any(receiver.form is not Form.REST for receiver in receivers)
        is_sdk = all(receiver.form is Form.SDK for receiver in receivers)
        if is_sdk and not any(self._types.is_own(patch, read) for read in reads) and self._has_output_text(reads[0]):
            reads = rewrite_last_texts(patch, facts, reads)
        tests, lists = [], []
        for read in reads:
            if is_always_there(read):
                tests.append(read)
            elif _is_type(read.node):
                _rewrite_type(patch, read.node)
            else:
                holders = [read.written, *self._aliases(read)]
                patch.doubt(tells_lists_apart(holders, self._item_reads[read.token]))
                if is_filtered_to_tools(facts, read) and not self._types.is_own(patch, read):
                    patch.title = "Read `steps`"
                    read_steps(patch, read)
                else:
                    lists.append(read)
        for test in self._rebuild(patch, lists, tests) if lists else tests:
            require(test.written.contains(test.token))
            patch.rename(test.token, "steps")

    def _rebuild(self, patch: Patch, reads: list[Read], tests: list[Read]) -> list[Read]:
        """It returns the presence tests that are still needed."""
        facts = self._facts
        patch.title = "Rebuild the flat list from `steps`"
        first, has_sdk_types = self._file_of(reads[0])
        helpers = {
            items: flattener(patch, first, items, has_sdk_types) for items in dict.fromkeys(map(items_of, reads))
        }
        for alias in dict.fromkeys(alias for read in reads for alias in self._aliases(read)):
            patch.doubt(rewrite_alias_guard(patch, alias) and self._holds_other_lists(alias))
        casts = [read for read in reads if self._types.is_own(patch, read)]
        outer = outer_reads(reads)
        is_repeated = len(outer) > 1 and len(helpers) == 1 and not casts
        if is_repeated and (local := hoist(patch, facts, reads, tests, helpers[items_of(reads[0])], self._claims)):
            for read in reads:
                read_local(patch, read.written, local)
            return [test for test in tests if not drop_presence_test(patch, test, reads)]
        patch.doubt(has_sdk_types and patch.style(first).typed and sum(map(is_picked, outer)) > 1)
        for read in outer:
            rebuild(patch, read, helpers[items_of(read)], needs_cast=read in casts)
        return tests

    def _file_of(self, read: Read) -> tuple[ir.Node, bool]:
        """The first read in the file, above which the helper goes; and whether that can have the SDK's types."""
        scope = read.token.program.scope
        if scope not in self._files:
            reads = self._by_file[scope]
            first = min((other.token for other in reads), key=lambda token: (token.location.cell or 0, token.start))
            self._files[scope] = first, self._types.fit_the_sdk(reads)
        return self._files[scope]

    def _has_output_text(self, read: Read) -> bool:
        path = read.token.snippet.page.path
        if not self._facts.project.scope_of(path):
            return True
        from flake8_interactions.sources.manifests import is_locked_before_output_text

        return not is_locked_before_output_text(self._facts.project, path)

    def _aliases(self, read: Read) -> list[ir.Node]:
        """The expressions that hold the list after the read, outside any getter helper."""
        inside = {function_of(other.node) for other in self._facts.reads_at[read.token]}
        inside.discard(function_of(read.token))
        nodes = self._facts.ask.holders(read.token)
        return [node for node in nodes if node is not read.written and function_of(node) not in inside]

    def _holds_other_lists(self, alias: ir.Node) -> bool:
        """Whether it is a parameter of a function that is also called without the legacy list."""
        bindings = alias.variable.bindings if isinstance(alias, ir.Name) else []
        function = alias.enclosing(ir.Function)
        if not (function and bindings and isinstance(bindings[0].parent, ir.Parameter)):
            return False
        calls = self._facts.ask.callers(function)
        given = (value for value in self._facts.ask.values(alias) if not isinstance(value, Api))
        return any(value is not Plain.NONE for value in given) or self._calls[function.name] > len(calls)

    @cached_property
    def _calls(self) -> Counter[str | None]:
        """How many calls there are of each name."""
        nodes = (node for program in self._facts.programs for node in program.walk())
        return Counter(node.name for node in nodes if isinstance(node, ir.Call) and node.name)


def _list_token(read: Read) -> ir.Node | None:
    listed = read.receiver.nearest(Role.OUTPUTS)
    return listed.token if listed else None


def _is_type(node: ir.Node) -> bool:
    return isinstance(node, ir.Index) and (is_annotation(node) or node.enclosing(ir.TypeAlias) is not None)


def _rewrite_type(patch: Patch, node: ir.Node) -> None:
    """`Interactions.Interaction["outputs"]`"""
    namespace = types_namespace(patch, node)
    code = f"({namespace}.Step | {namespace}.Content)[] | undefined"
    patch.replace(node, f"({code})" if node.snippet.code.startswith("[", node.end) else code)
