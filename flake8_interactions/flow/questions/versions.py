"""Which SDK a piece of code runs on. The manifests are read only when a rule has a finding that depends on them."""

from flake8_interactions import schema
from flake8_interactions.flow.facts import Facts
from flake8_interactions.syntax import ir


def is_installed(facts: Facts, node: ir.Node, first: str, before: str | None = None) -> bool:
    """Whether a fresh install of the project is known to give it the first version or a later one, below `before`."""
    from flake8_interactions.sources.manifests.governing import installed_version
    from flake8_interactions.sources.manifests.ranges import release

    version = installed_version(facts.project, node.snippet.page.path)
    return version is not None and release(first) <= version and (before is None or version < release(before))


def has_old_client(facts: Facts, node: ir.Node) -> bool:
    """Whether the project is held to an SDK that has steps and the old client. One on 1.x must upgrade anyway."""
    return is_installed(facts, node, schema.FIRST_STEPS_VERSION, schema.NEW_CLIENT_VERSION)
