"""Edits: working them out, spelling them in each language, and applying them.

The rules name a fix as `fixes.module.function`. A module is imported on first use, so a clean file pays for none.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from flake8_interactions.fixes import absence as absence
    from flake8_interactions.fixes import blocks as blocks
    from flake8_interactions.fixes import citations as citations
    from flake8_interactions.fixes import double_events as double_events
    from flake8_interactions.fixes import double_replies as double_replies
    from flake8_interactions.fixes import handlers as handlers
    from flake8_interactions.fixes import histories as histories
    from flake8_interactions.fixes import malformed as malformed
    from flake8_interactions.fixes import renames as renames
    from flake8_interactions.fixes import requests as requests
    from flake8_interactions.fixes import steps as steps
    from flake8_interactions.fixes import successors as successors
    from flake8_interactions.fixes import tool_calls as tool_calls
    from flake8_interactions.fixes import types as types
else:

    def __getattr__(name: str) -> object:
        if name.startswith("_"):
            raise AttributeError(name)
        return import_module(f"{__name__}.{name}")
