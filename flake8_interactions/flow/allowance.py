"""How much the analysis may spend away from the code that mentions the API.

In a framework, the callers of a caller never end, and a reply may be handed to all of it. Work is counted in the
values that are called or read from, so the same input always stops at the same point.
"""

from collections.abc import Callable

from flake8_interactions import schema
from flake8_interactions.flow.heap import Closure
from flake8_interactions.flow.roles import Api
from flake8_interactions.flow.values import Arguments

RESOURCE_WORDS = (b"interactions", b"_interactions")
SEED_WORDS = (*RESOURCE_WORDS, b"Interactions", b"event_type", schema.ARGUMENTS_DELTA.encode())

GUESSED_BYTES = 600_000  # Of the files that only a guess leads to.
GUESSED_WORK = 40_000  # In the functions that only a guess leads to.
FAR_WORK = 120_000  # In all functions outside the files that make requests.
WORK_PER_FILE = 100  # Added for each file that is read, so that a project of many small ones is followed to its end.
WORK_PER_REPEAT = 10
SEED_WORK = 2_000  # What each function that mentions the API still gets when all is spent.


class Allowance:
    def __init__(self, is_endless: bool, text_of: Callable[[str], bytes]) -> None:
        self.paths: set[str] = set()  # The files that may be read in any case.
        self._is_endless, self._text_of = is_endless, text_of
        self._bytes, self._guessed, self._far = GUESSED_BYTES, GUESSED_WORK, FAR_WORK

    @property
    def is_running_low(self) -> bool:
        return self._guessed < GUESSED_WORK * 3 // 4

    @property
    def has_bytes(self) -> bool:
        return self._bytes > 0

    def add_file(self) -> None:
        self._guessed += WORK_PER_FILE
        self._far += WORK_PER_FILE

    def charge(self, closure: Closure, arguments: Arguments | None, work: int) -> None:
        work += WORK_PER_REPEAT if closure.work else 1
        closure.work += work
        if not self._is_endless and not closure.context.module.is_central:
            self._guessed -= 0 if is_sure_call(closure, arguments) else work
            self._far -= work

    def may_run(self, closure: Closure | None, arguments: Arguments | None = None) -> bool:
        """Without a closure, it is a module's top level."""
        if closure is None or closure.context.module.is_central:
            return True
        if self._far <= 0:
            return closure.work < SEED_WORK and not closure.words.isdisjoint(SEED_WORDS)
        return self._guessed > 0 or is_sure_call(closure, arguments)

    def may_read(self, path: str, is_sure: bool) -> bool:
        if (is_sure and self._far > 0) or self._is_endless or path in self.paths:
            return True
        if min(self._bytes, self._guessed, self._far) > 0:
            self._bytes -= len(self._text_of(path))
            self.paths.add(path)
        return path in self.paths


def is_sure_call(closure: Closure | None, arguments: Arguments | None) -> bool:
    """Whether more than a guess leads to it: its file, a name in it, or a value that it is given."""
    if closure is None:
        return True
    module = closure.context.module
    if (module.is_seed and not module.is_bundle) or not closure.words.isdisjoint(module.sure_words):
        return True
    return arguments is not None and any(isinstance(atom, Api) and atom.matters for atom in arguments.atoms())
