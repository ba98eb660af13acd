"""What the legacy SDK or its types accepted and the current one may refuse, though no rule reports it.

A fix that needs the new SDK mends these with its own edits, or is unsafe.
"""

import re
from collections import defaultdict
from functools import cache, partial

from flake8_interactions import schema
from flake8_interactions.fixes.absence import is_operand_or_test
from flake8_interactions.fixes.declared_types import in_typescript
from flake8_interactions.fixes.patches import Patch, is_tight
from flake8_interactions.fixes.spelling import is_python, is_typed
from flake8_interactions.fixes.uses import DISPLAYS, destinations, is_passed_to, string_made_of
from flake8_interactions.flow.facts import Facts, Read, grouped, reachable
from flake8_interactions.flow.questions.conditions import conditions, settled_by
from flake8_interactions.flow.questions.declarations import declaration_of
from flake8_interactions.flow.questions.histories import histories
from flake8_interactions.flow.questions.results import is_refused, result_writes
from flake8_interactions.flow.roles import Form
from flake8_interactions.flow.values import Shape, Subject, objects
from flake8_interactions.syntax import ir
from flake8_interactions.syntax.queries import annotations_of, is_same

OLD_STATUSES = re.compile(
    r"""["']\s*\|\s*["']requires_action["']|["']requires_action["']\s*\|\s*["']|Record<[\w.]+\[["']status["']\]"""
)
NEW_STATUSES = "the project's own type lists the statuses, and there are more now"
REFUSED_RESULT = "a function's `result` may be None, a number or a plain list, which the SDK now refuses"
ACCEPTED_TYPE = re.compile(r"str|[dD]ict(?:\[.*\])?")
ACCEPTED_CLASSES = re.compile(r"(?:str|dict|[(,|) ])+")
# Of a value, of what a function or a table of functions gives, or of a promise.
MAY_BE_NULL = re.compile(r"(?:^|=> |Promise<|\| )(?:unknown|null|undefined)>*$")


def keep_working(patch: Patch, facts: Facts, reply: Subject, program: ir.Program) -> None:
    weigh_results(patch, facts, program)
    if not (patch.needs_sdk and is_typed(program.source)):
        return
    for use in narrow_statuses(facts, reply):
        patch.doubt(why=NEW_STATUSES, at=use)
    for read in _typed_reads(facts, reply, schema.TIMESTAMP_FIELDS):  # They are optional now.
        if not _takes_any(read.written):
            _assert_present(patch, read.written, program, f"`{read.name}` may now be undefined")
    for result in facts.once(_results_that_may_be_null)[program]:
        _assert_present(patch, result, program, "a function's `result` may no longer be null or unknown")


def weigh_results(patch: Patch, facts: Facts, program: ir.Program) -> None:
    """Python's SDK checks them when it sends."""
    for result in facts.once(_unsure_results)[program] if patch.needs_sdk and is_python(program) else ():
        patch.doubt(why=REFUSED_RESULT, at=result)


def _unsure_results(facts: Facts) -> dict[ir.Program, list[ir.Node]]:
    found: dict[ir.Program, list[ir.Node]] = defaultdict(list)
    for history in facts.once(histories):
        for write in result_writes(history):
            if write.value_node and not _is_accepted(facts, write.value_node):
                for program in {write.node.program, *(send.node.program for send, _ in history.sends)}:
                    found[program].append(write.value_node)
    return found


def _is_accepted(facts: Facts, result: ir.Node) -> bool:
    """Each way to it is, as in `value if isinstance(value, str) else json.dumps(value)`."""
    is_good = cache(partial(_is_known_good, facts))
    ways = reachable([result], lambda node: [] if is_good(node) else _sources(node))
    return all(is_good(node) or _sources(node) for node in ways)


def _sources(node: ir.Node) -> list[ir.Node]:
    """The arms of a choice, or a variable's last value, which may be given only where its class would be refused."""
    if isinstance(node, ir.If) and node.otherwise:
        return [node.then, node.otherwise]
    last = node.variable.bindings[-1].parent if isinstance(node, ir.Name) and node.variable.bindings else None
    if not (isinstance(last, ir.Assign) and last.value and last.end <= node.start) or last.operator:
        return []
    block = last.parent
    choice = block.parent if block else None
    if isinstance(choice, ir.If) and not choice.otherwise and _shows_class(choice.test, False, node):
        block = choice.parent
    return [last.value] if isinstance(block, ir.Block) and block.contains(node) else []


def _shows_class(test: ir.Node, holds: bool, value: ir.Node) -> bool:
    calls = (part for part, is_true in settled_by(test, holds) if is_true and isinstance(part, ir.Call))
    pairs = (call.arguments for call in calls if call.name == "isinstance" and len(call.arguments) == 2)
    return any(is_same(tested, value) and ACCEPTED_CLASSES.fullmatch(classes.text) for tested, classes in pairs)


def _is_known_good(facts: Facts, result: ir.Node) -> bool:
    """By a test of its class, by all that it can be, or else by its declared type."""
    if any(_shows_class(test, holds, result) for test, holds in conditions(result)):
        return True
    values = facts.ask.values(result)
    if any(map(is_refused, values)):
        return False
    unknown = objects(values, Shape.UNKNOWN)
    if len(unknown) < len(values) and all(value.is_shadow for value in unknown):
        return True
    declared = declaration_of(facts, result)
    return declared is not None and ACCEPTED_TYPE.fullmatch(declared.text) is not None


def narrow_statuses(facts: Facts, holder: Subject) -> list[ir.Node]:
    """The uses of its `status` that TypeScript may hold against a union of the legacy names."""
    reads = _typed_reads(facts, holder, frozenset({"status"})) if in_typescript(facts, OLD_STATUSES) else []
    return [use for read in reads for use in typed_uses(facts, read.written)]


def typed_uses(facts: Facts, tag: ir.Node) -> list[ir.Node]:
    return [*filter(_needs_known_type, [tag] if annotations_of(tag) else destinations(facts, tag))]


def _typed_reads(facts: Facts, holder: Subject, names: frozenset[str]) -> list[Read]:
    reads = (read for read in facts.reads_of[holder] if read.name in names and read.receiver.form is Form.SDK)
    return [read for read in reads if is_typed(read.token.snippet)]


def _needs_known_type(tag: ir.Node) -> bool:
    """A `switch` does if it must be exhaustive: for a `never`, or because each case returns and none is left."""
    if annotations := annotations_of(tag):
        return not re.match(r"(?:: )?(?:string|any|unknown)\b", annotations[0].text)
    if isinstance(user := tag.parent, ir.Switch):
        gives = any(isinstance(node, ir.Return | ir.Assign) for node in user.walk(lambda _: False))
        has_never = re.search(r"[nN]ever\b", user.uncommented) is not None
        return has_never or (gives and all(case.pattern for case in user.cases))
    return not _takes_any(tag)


def _takes_any(value: ir.Node) -> bool:
    user = value.parent
    is_test = isinstance(user, ir.Comparison | ir.Cast) or is_operand_or_test(value)
    is_optional = isinstance(user, ir.Attribute) and user.optional
    return is_test or is_optional or bool(string_made_of(value)) or is_passed_to(value, DISPLAYS)


def _results_that_may_be_null(facts: Facts) -> dict[ir.Program, list[ir.Node]]:
    nodes = {write.value_node: None for history in facts.once(histories) for write in result_writes(history)}
    types = ((node, declaration_of(facts, node)) for node in nodes if node and not isinstance(node, ir.Cast))
    found = (node for node, declared in types if declared and MAY_BE_NULL.search(declared.text))
    return grouped(found, lambda node: node.program)


def _assert_present(patch: Patch, node: ir.Node, program: ir.Program, why: str) -> None:
    if node.program is program and not isinstance(node, ir.Entry):
        patch.wrap(node, *(("", "!") if is_tight(node) else ("(", ")!")))
    else:
        patch.doubt(why=why, at=node)
