"""Conditions: the names that they test a tag for, and what each of their branches knows."""

from __future__ import annotations

from collections.abc import Callable, Hashable

from flake8_interactions.flow.build.frame import Changes, Frame, Outcome, Present, lowers
from flake8_interactions.flow.build.reads import read_under
from flake8_interactions.flow.graph import Cell, Label
from flake8_interactions.flow.heap import Allocation
from flake8_interactions.flow.labels import NONE, constant_in
from flake8_interactions.flow.narrowing import KINDS, Comparison, Filter, Kind, Match, TagFilter, has_key, is_of_kind
from flake8_interactions.flow.origins.types import Instantiate, supersede_on_arrival, typed_family
from flake8_interactions.flow.roles import TAG_FIELDS
from flake8_interactions.flow.values import Key, Shape, Spelling
from flake8_interactions.syntax import ir

# The fields that tell a history's entries apart.
ENTRY_FIELDS = ("role", "type")


def split(frame: Frame, node: ir.Node | None) -> Outcome:
    return truth_of(frame, frame.value(node))


def truth_of(frame: Frame, cell: Cell) -> Outcome:
    if outcome := frame.outcomes.get(cell):
        return outcome
    if cell not in frame.loads:
        return Outcome(cell, {}, {})
    outcome, load = Outcome(cell, _presence(frame, cell), {}), frame.loads[cell]
    if load.key in ENTRY_FIELDS:
        name = str(load.key)
        return _both(outcome, _by_test(frame, load.source, lambda label: has_key(label, name)))
    return outcome


def _presence(frame: Frame, cell: Cell) -> Changes:
    """That a value is there shows that each field on the way to it is."""
    found: Changes = {}
    while (load := frame.loads.get(cell)) and load.token:
        found[Present((frame.identity(load.source), load.key))] = (load.token,)
        cell = load.source
    return found


def remembered(frame: Frame, outcome: Outcome) -> Cell:
    """A truth value narrows wherever it is tested, also after a variable."""
    if outcome.when_true or outcome.when_false:
        frame.outcomes[outcome.value] = outcome
    return outcome.value


def _both(one: Outcome, other: Outcome) -> Outcome:
    return Outcome(one.value, one.when_true | other.when_true, one.when_false | other.when_false)


@lowers(ir.Not)
def _not(frame: Frame, node: ir.Not) -> Cell:
    return remembered(frame, split(frame, node.value).negated())


@lowers(ir.Logical)
def _logical(frame: Frame, node: ir.Logical) -> Cell:
    left, is_and = split(frame, node.left), node.operator is ir.Operator.AND
    onward, settled = (left.when_true, left.when_false) if is_and else (left.when_false, left.when_true)
    mark = frame.mark()
    frame.apply(onward)
    right = split(frame, node.right)
    reached = frame.undo(mark)
    assigned: Changes = {key: reached.pop(key) for key in [*reached] if isinstance(key, ir.Variable)}
    if assigned:
        frame.apply(frame.joined([assigned, {}]))
    when_true, when_false = reached | right.when_true, reached | right.when_false
    # Where `a and isinstance(a, dict)` fails for lack of `a`, no dict gets by either.
    key, alike = _required(frame, node.left, is_and), when_false if is_and else when_true
    if key in alike:
        settled = settled | {key: alike[key]}
    cell = frame.graph.union(right.value)
    if is_and:
        outcome = Outcome(cell, assigned | when_true, frame.joined([settled, when_false]))
    else:
        present = Filter(left.value, lambda label, mask: 0 if label is NONE else mask)
        present.target = cell
        frame.graph.connect(present)
        outcome = Outcome(cell, frame.joined([settled, when_true]), when_false)
    # `event.event_type ?? ""` is the tag still, and `event && event.type` too.
    loads = [frame.loads.get(side.value) for side in ((right,) if is_and else (left, right))]
    if load := next((load for load in loads if load and load.key == "event_type"), loads[0]):
        frame.loads[cell] = load
    frame.outcomes[cell] = outcome
    return cell


def _required(frame: Frame, test: ir.Node, holds: bool) -> Hashable:
    """The variable that is there if the test comes to this."""
    match test:
        case ir.Name() if holds:
            return frame.identity(frame.read(test.variable))
        case ir.Not():
            return _required(frame, test.value, not holds)
        case ir.Comparison(operator=ir.Operator.EQUAL | ir.Operator.UNEQUAL, right=ir.Constant(value=None)):
            return _required(frame, test.left, holds == (test.operator is ir.Operator.UNEQUAL))
    return None


@lowers(ir.Comparison)
def _comparison(frame: Frame, node: ir.Comparison) -> Cell:
    operator = node.operator
    if isinstance(node.left, ir.TypeOf) and isinstance(node.right, ir.Constant):
        operand = frame.value(node.left.value)
        is_absent = node.right.value == "undefined"
        outcome = truth_of(frame, operand).negated() if is_absent else of_kind(frame, operand, [str(node.right.value)])
    elif operator is ir.Operator.INSTANCE:
        outcome = of_class(frame, node, frame.value(node.left), node.right)
    elif operator in (ir.Operator.IN, ir.Operator.NOT_IN):
        outcome = membership(frame, node, frame.value(node.left), frame.value(node.right))
    elif operator is ir.Operator.OTHER:  # len(outputs) > 0
        outcome = Outcome(Cell(), _presence(frame, frame.value(node.left)), {})
        frame.value(node.right)
    else:
        outcome = equality(frame, node, node.left, node.right)
    return remembered(frame, outcome.negated() if operator in (ir.Operator.UNEQUAL, ir.Operator.NOT_IN) else outcome)


def equality(frame: Frame, node: ir.Node, left: ir.Node, right: ir.Node) -> Outcome:
    if isinstance(left, ir.Constant):
        left, right = right, left
    tag, names = frame.value(left), frame.value(right)
    if isinstance(right, ir.Constant) and not isinstance(right.value, str):
        return truth_of(frame, tag).negated() if right.value is None else Outcome(Cell(), {}, {})
    if not isinstance(right, ir.Constant):
        if _is_tag(frame, names):
            tag, names = names, tag
        elif not _is_tag(frame, tag):
            frame.graph.notes.append(Comparison(frame.file, node, names, tag, Match.EQUAL))
    return name_test(frame, node, tag, names, Match.EQUAL)


def _is_tag(frame: Frame, cell: Cell) -> bool:
    return cell in frame.loads and frame.loads[cell].key in TAG_FIELDS


def name_test(frame: Frame, node: ir.Node, tag: Cell, names: Cell, match: Match) -> Outcome:
    load = frame.loads.get(tag)
    frame.graph.notes.append(Comparison(frame.file, node, tag, names, match, load))
    if load is None or not (load.key in TAG_FIELDS or constant_in(names)):
        return Outcome(Cell(), {}, {})
    owner = frame.narrowed(load.source)
    sides = []
    for holds in True, False:
        edge = TagFilter(owner, str(load.key), names, match, holds)
        frame.graph.connect(edge)
        sides.append(frame.narrowing(owner, edge.target))
    return Outcome(Cell(), *sides)


def membership(frame: Frame, node: ir.Node, item: Cell, container: Cell) -> Outcome:
    """`tag in NAMES`, `"delta" in tag`, or `"outputs" in body`."""
    is_key_test = isinstance(node, ir.Comparison)
    if not constant_in(item):
        if is_key_test and item not in frame.loads:
            read_under(frame, node, container, item, Spelling.PRESENCE)
        return name_test(frame, node, item, container, Match.MEMBER)
    if _is_tag(frame, container):
        return name_test(frame, node, container, item, Match.PART)
    if frame.file.language.has_dicts or not is_key_test:  # JavaScript's `in` takes no string.
        frame.graph.notes.append(Comparison(frame.file, node, container, item, Match.PART))
    return has_field(frame, node, container, item) if is_key_test else Outcome(Cell(), {}, {})


def has_field(frame: Frame, node: ir.Node, owner: Cell, key: Cell) -> Outcome:
    return truth_of(frame, read_under(frame, node, owner, key, Spelling.PRESENCE))._replace(value=Cell())


def of_class(frame: Frame, node: ir.Node, value: Cell, classes: ir.Node) -> Outcome:
    options = _options(classes)
    words = [option.name for option in options if isinstance(option, (ir.Name, ir.Attribute))]
    if len(words) == len(options) and all(word in KINDS for word in words):
        return of_kind(frame, value, words)
    graph, made = frame.graph, Allocation(Shape.LIST, classes, frame.file)
    typed, family = Cell(), typed_family(node)
    for option in options:
        cell = frame.value(option)
        made.write(Key.ELEMENT, cell, option)
        graph.notes.append(Comparison(frame.file, node, value, cell, Match.CLASS, None, option))
        graph.connect(Instantiate(frame.file, cell, typed, family))
    names = graph.cell(made)
    sides = [TagFilter(value, "type", names, Match.CLASS, holds) for holds in (True, False)]
    for side in sides:
        graph.connect(side)
    supersede_on_arrival(graph, value, family)
    graph.copy(typed, sides[0].target)
    others = Filter(sides[1].target, lambda label, mask: 0 if _is_instance(label, words) else mask)
    graph.connect(others)
    return Outcome(Cell(), frame.narrowing(value, sides[0].target), frame.narrowing(value, others.target))


def _is_instance(label: Label, classes: list[str]) -> bool:
    return isinstance(label, Allocation) and label.shape is Shape.INSTANCE and label.class_name in classes


def _options(node: ir.Node) -> list[ir.Node]:
    """`(A, B)` or `A | B`."""
    if isinstance(node, (ir.Items, ir.Binary)):
        return [option for child in node.children if child for option in _options(child)]
    return [node]


def of_kind(frame: Frame, value: Cell, words: list[str]) -> Outcome:
    kinds: set[Kind] = {KINDS[word] for word in words if word in KINDS}
    outcome = Outcome(Cell(), _presence(frame, value), {})
    return _both(outcome, _by_test(frame, value, lambda label: is_of_kind(label, kinds))) if kinds else outcome


def _by_test(frame: Frame, value: Cell, test: Callable[[Label], bool | None]) -> Outcome:
    value = frame.narrowed(value)
    passing = Filter(value, lambda label, mask: 0 if test(label) is False else mask)
    failing = Filter(value, lambda label, mask: 0 if test(label) else mask)
    frame.graph.connect(passing)
    frame.graph.connect(failing)
    return Outcome(Cell(), frame.narrowing(value, passing.target), frame.narrowing(value, failing.target))


def either(frame: Frame, tests: list[Callable[[], Outcome]]) -> Outcome:
    """Each is tried where the ones before it have failed."""
    mark, passed = frame.mark(), []
    for test in tests:
        outcome = test()
        passed.append(frame.changes(mark) | outcome.when_true)
        frame.apply(outcome.when_false)
    failed = frame.undo(mark)
    return Outcome(Cell(), frame.joined(passed), failed)
