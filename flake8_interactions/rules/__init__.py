"""The rules. A module here declares each of its rules as a constant, and registers the check with `checks`."""

import os
from functools import cache
from importlib import import_module

from flake8_interactions.findings import Rule


@cache
def all_rules() -> dict[str, Rule]:
    """By code, in order. Calling this imports the rules."""
    names = [name.removesuffix(".py") for name in os.listdir(__path__[0]) if name.endswith(".py") and name[0] != "_"]
    modules = [import_module(f"{__name__}.{name}") for name in names]
    rules = {value.code: value for module in modules for value in vars(module).values() if isinstance(value, Rule)}
    return dict(sorted(rules.items()))


@cache
def telltales() -> tuple[str, ...]:
    """A file without any of these gets no finding from the values that it exchanges with other files."""
    from flake8_interactions.rules.reports import CHECKS  # It imports flow/, which a run with no API in it is spared.

    return tuple(dict.fromkeys(word for rule in all_rules().values() if rule in CHECKS for word in CHECKS[rule].words))
