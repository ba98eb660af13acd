"""Which SDK a piece of code runs on. The manifests are read only when a rule has a finding that depends on them."""

import re

from flake8_interactions import schema
from flake8_interactions.flow.facts import Facts, reachable
from flake8_interactions.flow.questions.structure import ends_with
from flake8_interactions.syntax import ir

VERSION_NAMES = frozenset({"__version__", "SDK_VERSION", schema.PYTHON_PACKAGE, schema.REVISION_HEADER})


def is_installed(facts: Facts, node: ir.Node, first: str, before: str | None = None) -> bool:
    """Whether a fresh install of the project is known to give it the first version or a later one, below `before`."""
    from flake8_interactions.sources.manifests.governing import installed_version
    from flake8_interactions.sources.manifests.ranges import release

    version = installed_version(facts.project, node.snippet.page.path)
    return version is not None and release(first) <= version and (before is None or version < release(before))


def has_old_client(facts: Facts, node: ir.Node) -> bool:
    """Whether the project is held to an SDK that has steps and the old client. One on 1.x must upgrade anyway."""
    return is_installed(facts, node, schema.FIRST_STEPS_VERSION, schema.NEW_CLIENT_VERSION)


def is_for_one_version(node: ir.Node) -> bool:
    """Whether it is in one arm of a choice between two SDKs or revisions."""
    choices = (parent for parent in node.ancestors() if isinstance(parent, ir.If) and parent.otherwise)
    return any(has_version(words_behind(choice.test)) and not ends_with(choice.then, ir.Raise) for choice in choices)


def has_version(words: set[object]) -> bool:
    return any(word in VERSION_NAMES or re.fullmatch(r"2026-05-\d\d", str(word)) for word in words)


def words_behind(test: ir.Node) -> set[object]:
    """Also those of the variables that it names, and of the project's own functions."""

    def meanings(node: ir.Node) -> list[ir.Node]:
        names = (name for name in node.walk() if isinstance(name, ir.Name))
        holders = (binding.parent for name in names for binding in name.variable.bindings)
        return [holder.value for holder in holders if isinstance(holder, ir.Assign) and holder.value]

    return {word for node in reachable([test], meanings) for word in words_in(node)}


def words_in(top: ir.Node) -> set[object]:
    """The fields that it reads, and its constants."""
    nodes = (node for node in top.walk() if isinstance(node, (ir.Attribute, ir.Constant)))
    return {node.name if isinstance(node, ir.Attribute) else node.value for node in nodes}
