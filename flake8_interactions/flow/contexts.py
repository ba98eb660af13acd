"""Calling contexts, which keep one caller's values from coming out at another's call.

A label that enters a function by a parameter gets a context of that parameter and label, however many calls pass it.
What reaches the function's result in that context is its summary for that label, and goes to just those calls.
"""

from __future__ import annotations

from collections.abc import Callable


class Context:
    __slots__ = ("blocked", "callers", "count", "function", "is_exit", "keeps_results", "label")

    def __init__(
        self, function: object, count: Callable[[int], None], label: object = None, *, keeps_results: bool = False
    ) -> None:
        self.function, self.count, self.label = function, count, label
        # Each call that passes the label, with the contexts that the label has there.
        self.callers: dict[object, dict[Context | None, None]] = {}
        # An object that the function makes leaves it in a context of the call, which selects that call's fields.
        self.is_exit = label is None
        self.keeps_results = keeps_results  # Even in a crowded cell: a string may be the name that a getter reads.
        self.blocked: list[Callable[[], object]] = []  # To be tried again when it gets another caller.


def together(one: Context | None, other: Context | None, retry: Callable[[], object] | None = None) -> bool:
    """Whether one chain of calls can give both contexts. If not yet, `retry` runs once that may have changed."""
    pairs = [(one, other)]
    seen = set(pairs)
    for first, second in pairs:
        if first is None or second is None or first is second or first.function is not second.function:
            return True
        if first.is_exit or second.is_exit:
            return True
        for call in min(first.callers, second.callers, key=len):
            outer = [(a, b) for a in first.callers.get(call, ()) for b in second.callers.get(call, ())]
            pairs += [pair for pair in outer if pair not in seen]
            seen.update(outer)
            first.count(1 + len(outer))
    if retry:
        retry = once(retry)
        for context in {context for pair in pairs for context in pair if context}:
            context.blocked.append(retry)
    return False


def once(action: Callable[[], object]) -> Callable[..., object]:
    """It runs the action at its first call, whatever that passes."""
    waiting = [action]
    return lambda *_: waiting and waiting.pop()()
