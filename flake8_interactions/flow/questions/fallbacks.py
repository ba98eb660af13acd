"""Tells a working fallback from broken code: is the same value read the new way, as the old read's alternative?"""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence

from flake8_interactions import limits, schema
from flake8_interactions.flow.facts import Facts, Read, Test, grouped
from flake8_interactions.flow.questions.guards import is_guarded
from flake8_interactions.flow.questions.joiners import is_in_joiner
from flake8_interactions.flow.questions.structure import Fork, are_exclusive, fork, in_one_handler, meet
from flake8_interactions.flow.questions.versions import has_version, words_behind, words_in
from flake8_interactions.flow.roles import Role
from flake8_interactions.flow.values import Api, Subject, strings
from flake8_interactions.syntax import ir
from flake8_interactions.syntax.queries import climb, function_of, is_written, position_in, references

CATCHES_MISSING_FIELD = re.compile(r"AttributeError|KeyError|LookupError|Exception")
GROWERS = frozenset({"append", "extend", "push", "add", "write", "update"})
YIELDED = "yield"


def split_reads(
    facts: Facts,
    reads: list[Read],
    new_names: Collection[str],
    replaces: Callable[[Read, Read], bool] = lambda new, old: True,
) -> tuple[list[Read], list[Read]]:
    """The broken reads and the fallbacks, where the new way is to read one of these fields from the same value."""
    working = {
        old.token
        for old, nearby in with_new_reads(facts, reads, new_names)
        if any(replaces(new, old) and _are_alternatives(facts, old, new) for new in nearby)
    }
    working.update([read.token for read in reads if working.intersection(read.guards)])  # What such a read guards.
    return [read for read in reads if read.token not in working], [read for read in reads if read.token in working]


def with_new_reads(facts: Facts, reads: list[Read], new_names: Collection[str]) -> Iterator[tuple[Read, list[Read]]]:
    """Each read, with the nearest reads of these fields from the same value."""
    for subject, olds in grouped(reads, lambda read: read.receiver.subject).items():
        news = sorted((read for read in facts.reads_of[subject] if read.name in new_names), key=_position)
        for old in olds:
            middle = bisect_left(news, _position(old), key=_position)
            yield old, news[max(0, middle - limits.NEARBY_READS) : middle + limits.NEARBY_READS]


def split_tests(facts: Facts, tests: list[Test], renamed: dict[str, str]) -> tuple[list[Test], list[Test]]:
    """The broken tests and the fallbacks: an old name is one when its new name is handled for the same value."""
    working = {
        test.token
        for test in tests
        if all(_is_handled_too(facts, test, renamed[name]) for name in test.names) or _translates(facts, test, renamed)
    }
    return [test for test in tests if test.token not in working], [test for test in tests if test.token in working]


def _position(read: Read) -> tuple[str, int, int]:
    page = read.token.snippet.page
    return page.path, page.cell or 0, read.token.start


def _is_handled_too(facts: Facts, test: Test, name: str) -> bool:
    others = facts.once(_tests_by_name)[test.tested.subject, name]
    if not is_in_joiner(facts, test.node):  # What a joiner tests for, it sends on to be handled.
        others = [other for other in others if not is_in_joiner(facts, other.node)]
    return any(in_one_handler(facts, test.node, other.node) for other in others)


def _tests_by_name(facts: Facts) -> dict[tuple[Subject, str], list[Test]]:
    found = defaultdict(list)
    for test in facts.tests:
        for name in test.names:
            found[test.tested.subject, name].append(test)
    return found


def _translates(facts: Facts, test: Test, renamed: dict[str, str]) -> bool:
    """`{"content.delta": "step.delta"}`, or such a pair."""
    pair = test.token.parent
    is_pair = isinstance(pair, ir.Entry) or (type(pair) is ir.Items and len(pair.items) == 2)
    successor = pair.children[-1] if pair and is_pair else None
    return successor is not None and renamed.get(test.written or "") in strings(facts.ask.values(successor))


def is_dormant(facts: Facts, value: Api) -> bool:
    """Whether the value is reached only for legacy events, in a handler that takes their successors too."""
    event = value.nearest(Role.EVENT)
    if event is None or not event.only(*schema.RENAMED_EVENTS):
        return False
    return {schema.RENAMED_EVENTS[name] for name in event.types} <= facts.names_tested(event.subject)


def _are_alternatives(facts: Facts, old: Read, new: Read) -> bool:
    first, second = function_of(old.node), function_of(new.node)
    if first is not second and type(first.parent) is ir.Items and first.parent is second.parent:
        return True  # Readers that are tried in turn.
    return any(_alternate(facts, old, new, *nodes) for nodes in meet(facts, old.written, new.written))


def _alternate(facts: Facts, old: Read, new: Read, old_node: ir.Node, new_node: ir.Node) -> bool:
    """The nodes are the reads, or the calls that lead to them, in one function."""
    old_survives = is_guarded(old)
    if old_node is new_node:  # One helper tries several names.
        first, second = function_of(old.node), function_of(new.node)
        if first is not second:  # A table or a loop picks the reader.
            is_listed = (
                isinstance(first.parent, ir.Entry)
                and first.enclosing(ir.Record) is second.enclosing(ir.Record) is not None
            )
            return is_listed or _tries_each(old_node)
        return old_survives or _are_chosen_by_era(old.token, new.token)
    split = fork(old_node, new_node)
    handlers = [arm for arm in (split.first, split.second) if isinstance(arm, ir.Handler)]
    if isinstance(split.common, ir.Try) and len(handlers) == 1:
        return handlers[0].caught is None or handlers[0].names(CATCHES_MISSING_FIELD)
    if _are_chosen_by_era(old_node, new_node):
        return True
    if _follows_era_exit(old_node, split) or _follows_era_exit(new_node, Fork(split.common, split.second, split.first)):
        return True
    if old_survives and _are_candidates(split.common, new.name == "steps"):
        return True
    if not old_survives and not is_guarded(new):
        return False
    old_carriers, new_carriers = _carriers(old_node, new_node, split)
    for old_mention in old_carriers.mentions:
        for new_mention in new_carriers.mentions:
            if old_survives and _are_candidates(fork(old_mention, new_mention).common, are_lists=False):
                return True
            if old_survives and _gives_way(old_mention, new_mention):
                return True
            if _gives_way(new_mention, old_mention) and (old_survives or (old_mention is old_node and is_guarded(new))):
                return True
    return old_survives and bool(old_carriers.sinks & new_carriers.sinks)


def _tries_each(call: ir.Node) -> bool:
    """`for reader in readers:` with a way out once `reader(reply)` has found something."""
    loop = call.enclosing(ir.Loop)
    is_each = loop and loop.target and isinstance(call, ir.Call) and call.callee.text == loop.target.text
    return bool(is_each and loop and any(isinstance(node, (ir.Return, ir.Break)) for node in loop.body.walk()))


def _are_chosen_by_era(first: ir.Node, second: ir.Node) -> bool:
    if first.program is not second.program:
        return False
    split = fork(first, second)
    return are_exclusive(split) and isinstance(split.common, ir.If) and _tests_era(split.common.test)


def _tests_era(test: ir.Node) -> bool:
    """A condition that chooses between the two schemas looks at a field of either, or at a version."""
    words = words_behind(test)
    return has_version(words) or not schema.ANSWER_FIELDS.isdisjoint(words)


def _follows_era_exit(node: ir.Node, split: Fork) -> bool:
    """`if SDK_V2: return new`, and the old way after it. A test of the value itself is judged by its sense."""
    statement = split.first
    if not (isinstance(split.common, ir.Block) and isinstance(statement, ir.If) and split.is_in_order):
        return False
    is_flag = schema.ANSWER_FIELDS.isdisjoint(words_in(statement.test)) and _tests_era(statement.test)
    return is_flag and statement.then.contains(node) and _exits(statement.then)


def _are_candidates(node: ir.Node, are_lists: bool) -> bool:
    """Both lists joined, or both values in a row of which the first that is there is taken."""
    if isinstance(node, ir.Call):
        is_own = isinstance(node.callee, ir.Name) and bool(node.callee.variable.bindings)
        return is_own or node.name == "chain"
    if type(node) is not ir.Items:
        return are_lists and isinstance(node, ir.Binary) and node.operator is ir.Operator.ADD
    user = node.parent
    is_searched = isinstance(user, ir.Loop) or (isinstance(user, ir.Attribute) and user.name in ("find", "filter"))
    return are_lists or is_searched or _is_looped_over(user)


def _is_looped_over(holder: ir.Node | None) -> bool:
    names = references(holder.target) if isinstance(holder, ir.Assign) and isinstance(holder.target, ir.Name) else ()
    return any(isinstance(name.parent, (ir.Loop, ir.Attribute)) for name in names)


def _gives_way(first: ir.Node, second: ir.Node) -> bool:
    """Whether the second runs just when the first finds nothing."""
    split = fork(first, second)
    common = split.common
    if common is first:  # getattr(reply, "steps", fallback)
        is_default = isinstance(first, ir.Call) and split.second in first.arguments[1:]
        return is_default or (isinstance(first, ir.Entry) and first is not second)
    if not split.is_in_order or common is second:
        return False
    inverted = _is_inverted(first, common)
    if (
        isinstance(common, ir.Logical)
        and common.operator is ir.Operator.AND
        and inverted != _is_inverted(second, common)
    ):
        return True  # reply.outputs && !reply.steps
    if isinstance(common, ir.Logical):
        return inverted == (common.operator is ir.Operator.AND)
    if isinstance(common, ir.Assign):  # reply.outputs ??= flatten(reply.steps)
        return common.operator in (ir.Operator.OR, ir.Operator.NULLISH) and split.first is common.target
    if isinstance(common, ir.If):
        return split.first is common.test and inverted == (split.second is common.then)
    if isinstance(common, ir.Switch):
        return isinstance(split.first, ir.Case) and not split.first.body.contains(first)
    if isinstance(common, ir.Loop):
        return split.second is common.otherwise
    return isinstance(common, ir.Block) and _exits_when_present(first, common)


def _is_inverted(node: ir.Node, top: ir.Node) -> bool:
    """Whether the condition below `top` is true when the node finds nothing."""
    inverted = False
    for parent, child in climb(node, top):
        if isinstance(parent, ir.Not):
            inverted = not inverted
        elif isinstance(parent, ir.Comparison):
            other = parent.right if child is parent.left else parent.left
            is_nothing = (
                isinstance(other, ir.Constant) and other.value in (None, 0, "", "undefined")
            ) or other.text == "[]"
            inverted ^= parent.operator is (ir.Operator.EQUAL if is_nothing else ir.Operator.UNEQUAL)
    return inverted ^ (isinstance(node, ir.Comparison) and node.operator is ir.Operator.NOT_IN)


def _exits_when_present(node: ir.Node, block: ir.Node) -> bool:
    for parent, child in climb(node, block):
        if isinstance(parent, ir.If) and child is parent.test:
            arm = parent.otherwise if _is_inverted(node, parent) else parent.then
        elif isinstance(parent, (ir.Loop, ir.Case)):
            arm = parent.body if child is not parent.body else None
        else:
            arm = parent.body if isinstance(parent, ir.Try) and child is parent.body else None
        if arm and _exits(arm):
            return True
    return False


def _exits(body: ir.Node) -> bool:
    return any(isinstance(node, (ir.Return, ir.Continue, ir.Break)) for node in body.walk(lambda _: False))


class Carriers:
    """A read, and the later mentions of the variables that what it finds ends up in."""

    def __init__(self, node: ir.Node) -> None:
        self.mentions = [node]
        self.sinks: set[object] = set()  # Without the variables of loops, which are reused freely.
        self._names: set[object] = set()
        self._absorbed: set[ir.Node] = set()

    def follow(self, statements: Sequence[ir.Node], other: ir.Node) -> None:
        """What is written from the other read's statement on is that read's as well, so it is no sink."""
        self._absorb(self.mentions[0], is_sink=True)
        is_past_start = is_past_other = False
        boundary = _statement_of(other)
        for statement in statements if self._names else ():
            for node in statement.walk():
                is_past_other |= is_past_start and node is boundary
                is_past_start |= node is self.mentions[0]
                is_carrier = isinstance(node, (ir.Name, ir.Attribute)) and _identity(node) in self._names
                if is_past_start and is_carrier and not is_written(node):
                    self.mentions.append(node)
                    self._absorb(node, is_sink=not is_past_other and not _statement_of(node).contains(other))

    def _absorb(self, mention: ir.Node, is_sink: bool) -> None:
        statement = _statement_of(mention)
        if statement in self._absorbed:
            return
        self._absorbed.add(statement)
        for node in statement.walk():
            grown = node.parent.parent if isinstance(node.parent, ir.Attribute) else None
            is_grown = isinstance(grown, ir.Call) and grown.callee is node.parent and grown.name in GROWERS
            if isinstance(node, ir.Yield) and is_sink:
                self.sinks.add(YIELDED)
            elif isinstance(node, (ir.Name, ir.Attribute, ir.Index)) and (
                is_grown or is_written(node) or (node.parent is statement and isinstance(statement, ir.Entry))
            ):
                self._names.add(_identity(node))
                if is_sink and not isinstance(node.parent, (ir.Loop, ir.Parameter)):
                    self.sinks.add(_identity(node))


def _carriers(first: ir.Node, second: ir.Node, split: Fork) -> tuple[Carriers, Carriers]:
    carriers = Carriers(first), Carriers(second)
    block = split.common if isinstance(split.common, ir.Block) else split.common.enclosing(ir.Block)
    if block and _statement_of(first) is not _statement_of(second):
        for carrier, node, other in (carriers[0], first, second), (carriers[1], second, first):
            start = position_in(block, fork(node, block).first)
            carrier.follow(block.items[start : start + limits.NEARBY_STATEMENTS], other)
    return carriers


def _statement_of(node: ir.Node) -> ir.Node:
    """The statement whose effects depend on the node. An entry of a destructuring is one of its own."""
    if isinstance(node, ir.Entry):
        return node
    return next((child for parent, child in climb(node) if isinstance(parent, ir.Block)), node)


def _identity(node: ir.Node) -> object:
    return node.variable if isinstance(node, ir.Name) else node.raw.text()
