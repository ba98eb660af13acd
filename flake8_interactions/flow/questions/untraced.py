"""Legacy names on unknown values that would do no harm on the API's either."""

from collections.abc import Callable, Iterator
from functools import cache

from flake8_interactions import limits, schema
from flake8_interactions.flow.facts import Facts, Untraced
from flake8_interactions.flow.questions.guards import is_asserted_absent
from flake8_interactions.flow.questions.legacy import is_put_back, outputs_reads
from flake8_interactions.flow.roles import Role
from flake8_interactions.flow.values import Shape, objects
from flake8_interactions.syntax import ir
from flake8_interactions.syntax.queries import function_of, is_written


def is_harmless(facts: Facts, use: Untraced) -> bool:
    """It is traced by another way, it is asserted to be absent, or its function has the current name as well."""
    if facts.reads_at[use.token] or facts.tests_at[use.token] or is_asserted_absent(use.node):
        return True
    if use.node.snippet.page.path.endswith(".d.ts") or use.token.location.start.column > limits.READABLE_LINE:
        return True  # Nothing runs there, or nobody can check it by hand.
    words = facts.once(_words)
    if successor := schema.RENAMED_EVENTS.get(use.name):
        listed = use.token.enclosing(ir.Assign) or use.token
        return successor in words(function_of(use.node)) or successor in words(listed)
    is_default = isinstance(use.node.parent, ir.Assign) and is_written(use.node)
    return is_default or not words(function_of(use.node)).isdisjoint(schema.NEW_ANSWER_FIELDS)


def partly_traced(facts: Facts) -> Iterator[Untraced]:
    """Other values come there too. The read may be meant for them, or only the traced one is given `outputs`."""
    reads = facts.once(outputs_reads)
    certain = {read.token for read in reads.broken}
    yield from (Untraced(read.node, read.token, read.name) for read in reads.doubtful if read.token not in certain)
    for read in facts.reads_named["outputs"]:
        if read.receiver.role is Role.INTERACTION and is_put_back(facts, read):
            others = objects(facts.ask.receivers(read), Shape.UNKNOWN)
            if not all(other.writes(read.name) for other in others):
                yield Untraced(read.node, read.token, read.name)


def _words(facts: Facts) -> Callable[[ir.Node], set[object]]:
    @cache
    def words(top: ir.Node) -> set[object]:
        nodes = top.walk(lambda _: not isinstance(top, ir.Program))
        return {node.name if isinstance(node, ir.Attribute) else getattr(node, "value", None) for node in nodes}

    return words
