"""Writing for people: colour, progress, and users' text kept as text."""

import os
import sys
import time
from enum import Enum
from typing import TextIO


class Style(Enum):
    BOLD = "1"
    RED = "1;31"
    GREEN = "1;32"
    YELLOW = "1;33"
    BLUE = "1;34"
    CYAN = "1;36"


def _takes_escapes(stream: TextIO) -> bool:
    return stream.isatty() and os.environ.get("TERM") != "dumb"


class Painter:
    def __init__(self, stream: TextIO) -> None:
        self.enabled = _takes_escapes(stream) and not os.environ.get("NO_COLOR")

    def __call__(self, text: str, style: Style) -> str:
        return f"\x1b[{style.value}m{text}\x1b[0m" if self.enabled else text


def printable(text: str) -> str:
    """Control characters, line ends and direction overrides are shown as escapes, so no text can steer a terminal."""
    if text.isprintable():
        return text
    return "".join(character if character.isprintable() else ascii(character)[1:-1] for character in text)


def shown_path(path: str) -> str:
    """From the working directory, if it is below that."""
    shown = printable(path.removeprefix(os.path.join(os.getcwd(), "")))
    # A CI runner takes a line that starts so for a command.
    return os.path.join(".", shown) if shown.lstrip().startswith(("::", "##")) else shown


def counted(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


class Progress:
    """One line on a terminal, drawn once a run has lasted a second."""

    DELAY = 1.0
    INTERVAL = 0.1

    def __init__(self, is_wanted: bool = True) -> None:
        self.next_time = time.monotonic() + self.DELAY if is_wanted and _takes_escapes(sys.stderr) else float("inf")
        self.is_drawn = False

    def show(self, text: str) -> None:
        if time.monotonic() >= self.next_time:
            self.next_time, self.is_drawn = time.monotonic() + self.INTERVAL, True
            print(f"\r\x1b[K{text}", end="", file=sys.stderr, flush=True)

    def __enter__(self) -> "Progress":
        return self

    def __exit__(self, *_: object) -> None:
        if self.is_drawn:
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)
