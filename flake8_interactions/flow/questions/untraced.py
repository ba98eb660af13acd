"""Legacy names on unknown values that would do no harm on the API's either."""

from collections.abc import Callable
from functools import cache

from flake8_interactions import limits, schema
from flake8_interactions.flow.facts import Facts, Untraced
from flake8_interactions.flow.questions.guards import is_asserted_absent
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
    return is_default or not words(function_of(use.node)).isdisjoint({"steps", *schema.OUTPUT_PROPERTIES})


def _words(facts: Facts) -> Callable[[ir.Node], set[object]]:
    @cache
    def words(top: ir.Node) -> set[object]:
        nodes = top.walk(lambda _: not isinstance(top, ir.Program))
        return {node.name if isinstance(node, ir.Attribute) else getattr(node, "value", None) for node in nodes}

    return words
