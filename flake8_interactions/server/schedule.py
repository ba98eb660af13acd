"""When each open file is checked."""

import asyncio
from collections.abc import Callable, Iterable

# Long enough to read the next message of a burst, and too short to notice.
BURST_GAP = 0.003
# The other open files may depend on the edited one. They wait for a pause in the typing.
PAUSE = 0.25


class Schedule:
    """Checks one file at a time, on the event loop. Edits that arrive meanwhile are all read before the next check."""

    def __init__(self, publish: Callable[[str], None]) -> None:
        self.publish = publish
        self._edited: dict[str, None] = {}
        self._others: dict[str, None] = {}
        self._timer: asyncio.TimerHandle | None = None

    def add(self, edited: str | None, others: Iterable[str]) -> None:
        if edited:
            self._edited[edited] = None
        self._others = {path: None for path in others if path not in self._edited}
        self._wait(BURST_GAP if self._edited else PAUSE)

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()

    def _wait(self, seconds: float) -> None:
        self.stop()
        if self._edited or self._others:
            self._timer = asyncio.get_running_loop().call_later(seconds, self._check_next)

    def _check_next(self) -> None:
        queue = self._edited or self._others
        path = next(iter(queue))
        del queue[path]
        try:
            self.publish(path)
        finally:
            self._wait(PAUSE if queue is self._edited and not queue else BURST_GAP)
