"""The tables in which the evaluators of syntax and the models of libraries enter themselves."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from flake8_interactions.flow import functions, methods
    from flake8_interactions.flow.frame import Frame
    from flake8_interactions.flow.values import Value
    from flake8_interactions.syntax import ir

Handler = TypeVar("Handler")

EVALUATORS: dict[type[ir.Node], Callable[[Frame, Any], Value]] = {}
# A name that starts with a dot is the function of that name in any library.
FUNCTIONS: dict[str, Callable[[functions.Invocation], Value]] = {}
METHODS: dict[str, Callable[[methods.Invocation], Value]] = {}
# These names are too common to mean anything on a value that is not known.
STREAM_METHODS: dict[str, Callable[[methods.Invocation], Value]] = {}


def _decorator_for(table: dict[Any, Any]) -> Callable[..., Callable[[Handler], Handler]]:
    def register(*keys: object) -> Callable[[Handler], Handler]:
        def add(handler: Handler) -> Handler:
            table.update(dict.fromkeys(keys, handler))
            return handler

        return add

    return register


evaluates = _decorator_for(EVALUATORS)
function = _decorator_for(FUNCTIONS)
method = _decorator_for(METHODS)
stream_method = _decorator_for(STREAM_METHODS)
