"""Text in groups, each of which stays on one line if it fits: Wadler's printer, with Prettier's choices."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple


class Break(NamedTuple):
    flat: str | None  # What stands for it on one line. None if it always breaks.


class Indented(NamedTuple):
    body: Text


class IfBroken(NamedTuple):
    text: str
    flat: str = ""


class Group(NamedTuple):
    """The first form that fits, or else the last one with its breaks taken."""

    forms: tuple[Text, ...]
    is_broken: bool


class Hanging(NamedTuple):
    """After a space if it fits as far as its first break, or else indented on the next line."""

    body: Text


Text = str | list["Text"] | Break | Indented | IfBroken | Group | Hanging
SPACE, SOFT, HARD = Break(" "), Break(""), Break(None)


class Task(NamedTuple):
    text: Text
    margin: str
    is_flat: bool


def group(*parts: Text, is_broken: bool = False) -> Group:
    return Group(([*parts],), is_broken or must_break([*parts]))


def opened(text: Text) -> Text:
    return text._replace(is_broken=True) if isinstance(text, Group) else text


def must_break(text: Text) -> bool:
    match text:
        case list():
            return any(map(must_break, text))
        case Group():
            return text.is_broken or (len(text.forms) > 1 and must_break(text.forms[0]))
        case Indented() | Hanging():
            return must_break(text.body)
    return text is HARD


class Printer(NamedTuple):
    width: int
    indent: str

    def printed(self, text: Text, margin: str) -> str:
        """The margin is there already."""
        lines, tasks = [margin], [Task(text, margin, False)]
        while tasks:
            task = tasks.pop()
            room = self.width - len(lines[-1].expandtabs(4))
            if isinstance(task.text, Group | Hanging):
                task = self._chosen(task, task.text, tasks, room)
            if (piece := self._opened(task, tasks)) is None:
                lines[-1:] = lines[-1].rstrip(), task.margin
            else:
                lines[-1] += piece
        return "\n".join(lines).removeprefix(margin)

    def _chosen(self, task: Task, text: Group | Hanging, rest: list[Task], room: int) -> Task:
        if isinstance(text, Hanging):
            beside = task._replace(text=[" ", text.body])
            fits = task.is_flat or self._fits(beside, rest, room)
            return beside if fits else task._replace(text=Indented([HARD, text.body]))
        tries = (Task(form, task.margin, True) for form in (() if text.is_broken else text.forms))
        return next((way for way in tries if self._fits(way, rest, room)), Task(text.forms[-1], task.margin, False))

    def _fits(self, task: Task, rest: list[Task], room: int) -> bool:
        """As far as the first break that may be taken, in it or in what follows."""
        for piece in self._pieces([*rest, task]):
            if piece is None or (room := room - len(piece)) < 0:
                break
        return room >= 0

    def _pieces(self, tasks: list[Task]) -> Iterator[str | None]:
        while tasks:
            yield self._opened(tasks.pop(), tasks)

    def _opened(self, task: Task, tasks: list[Task]) -> str | None:
        """Its characters, or None for a new line. Its parts become tasks."""
        text, margin, is_flat = task
        match text:
            case str():
                return text
            case Break():
                return text.flat if is_flat else None
            case IfBroken():
                return text.flat if is_flat else text.text
            case Indented():
                tasks.append(Task(text.body, margin + self.indent, is_flat))
            case Hanging():
                tasks.append(Task([SPACE, text.body], margin, is_flat))
            case Group():
                is_flat &= not text.is_broken
                tasks.append(Task(text.forms[0 if is_flat else -1], margin, is_flat))
            case list():
                tasks += [Task(part, margin, is_flat) for part in reversed(text)]
        return ""
