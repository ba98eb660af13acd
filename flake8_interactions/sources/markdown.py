"""The code fences of Markdown and MDX.

Fences open and close as CommonMark says, but at any indentation and inside any element: MDX, MkDocs and Sphinx put
them in tabs and admonitions, where a CommonMark parser sees only indented text or HTML.
"""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from flake8_interactions.sources.languages import language_named
from flake8_interactions.sources.magics import masked
from flake8_interactions.sources.pages import Anchor, Grammar, Page, Snippet
from flake8_interactions.sources.scripts import scripts_in

LIST_MARKER = r"(?:[-+*]|\d{1,9}[.)])(?=[ \t])"
FENCE = r"(?P<fence>`{3,}+(?![^\r\n]*`)|~{3,}+)(?P<info>[^\r\n]*+)"
# A line that opens a fence or a comment, behind the marks of any quotes and list items.
OPENING = re.compile(rf"(?<![^\r\n])(?P<prefix>(?:[ \t>]++|{LIST_MARKER})*+)(?:{FENCE}(?:\r\n?|\n)?|<!--)")
CLOSING = re.compile(r"(?P<indent>[ \t]*+)(?P<fence>`{3,}+|~{3,}+)[ \t]*+(?![^\r\n])")
COMMENT_MARK = re.compile(r"-->|<!--")
UNINDENTED_FENCE = re.compile(r"[\r\n](?:```|~~~)")
NEXT_BLOCK = re.compile(rf"[ \t]*+(?:{LIST_MARKER}|{FENCE})")
LINE = re.compile(r"[^\r\n]*+(?:\r\n?|\n)|[^\r\n]++")
NOQA = re.compile(r"(?i)(?:<!--|\{/\*) noqa.*")
# python, python title="a.py", js{1,3}, {python}, { .python }, {code-cell} python
INFO = re.compile(r"[\s{.]*+(?:code(?:-block|-cell)?\}\s*+)?([\w+-]*+)")
MARKUP_NAMES = ("html", "vue", "svelte")
DOCTEST = re.compile(r"(?:\s*+#[^\r\n]*+)*+\s*+>>>\s")
PROMPT = re.compile(r"[ \t]*+(>>>|\.\.\.)(?: |(?![^\r\n]))")
TAB_WIDTH = 4


class Line(NamedTuple):
    """With its line end, and without its margin."""

    start: int
    text: str


def code_fences(page: Page) -> list[Snippet]:
    snippets: list[Snippet] = []
    text, position = page.text, 0
    while opening := OPENING.search(text, position):
        if not opening["fence"]:
            position = _after_comment(text, opening)
            continue
        margin = _margin(opening["prefix"])
        lines, position = _body(text, opening, margin)
        noqa = NOQA.search(_line_before(page, opening.start()))
        found = _snippets(page, lines, "".join(INFO.findall(opening["info"])[:1]).lower(), margin) if lines else []
        snippets += [snippet._replace(noqa=noqa[0]) if noqa else snippet for snippet in found]
    return snippets


def _after_comment(text: str, opening: re.Match[str]) -> int:
    """One that is indented may be a sample of code, or in a list item. It hides only what it is seen to enclose."""
    if not opening["prefix"]:
        end = text.find("-->", opening.start())
        return len(text) if end < 0 else end
    mark = COMMENT_MARK.search(text, opening.end() - len("--"))
    if not mark or mark[0] != "-->":
        return opening.end()
    is_contained = len(opening["prefix"].expandtabs(TAB_WIDTH)) >= TAB_WIDTH or opening["prefix"].strip()
    is_left = is_contained and UNINDENTED_FENCE.search(text, opening.end(), mark.start())
    return opening.end() if is_left else mark.start()


def _margin(prefix: str) -> str:
    """What continues the quotes and list items of the opening line."""
    margin = re.sub(r"[^\t>]", " ", prefix)
    return f"{margin} " if margin.endswith(">") else margin


def _line_before(page: Page, start: int) -> str:
    row = page.position(start).row
    return page.line(row - 1) if row > 1 else ""


def _body(text: str, opening: re.Match[str], margin: str) -> tuple[list[Line], int]:
    """The lines of a fence, and where it ends: at its closing line, or with the quote or list item that holds it."""
    indent = margin.rpartition(">")[2]
    width = len(indent.expandtabs(TAB_WIDTH))
    stripped = re.compile(rf"(?:[ \t]*+>){{{margin.count('>')}}}(?:(?P<whole>{indent})| {{0,{width}}}+)")
    opens_item = bool(opening["prefix"].rpartition(">")[2].strip())
    lines: list[Line] = []
    for line in LINE.finditer(text, opening.end()):
        if not (prefix := stripped.match(text, line.start())):
            return lines, line.start()
        rest = text[prefix.end() : line.end()]
        if _closes(rest, opening["fence"]):
            return [*lines, Line(prefix.end(), "")], line.end()
        is_outdented = prefix["whole"] is None and width > 1 + (">" in margin) and rest.strip() and rest[0] != "\t"
        if is_outdented and (opens_item or NEXT_BLOCK.match(rest)):
            return lines, line.start()
        lines.append(Line(prefix.end(), rest))
    return lines, len(text)


def _closes(line: str, fence: str) -> bool:
    closing = CLOSING.match(line)
    return bool(
        closing and closing["fence"].startswith(fence) and len(closing["indent"].expandtabs(TAB_WIDTH)) < TAB_WIDTH
    )


def _snippets(page: Page, lines: list[Line], name: str, margin: str) -> list[Snippet]:
    language = language_named(name)
    snippet = _joined(page, language or Grammar.PYTHON, lines, margin)
    if name in MARKUP_NAMES:
        return [*scripts_in(snippet)]
    if (language is Grammar.PYTHON or not name) and (name == "pycon" or DOCTEST.match(snippet.code)):
        prompted = [*_prompted(lines)]
        return [_joined(page, Grammar.PYTHON, prompted, None)] if prompted else []
    if language is Grammar.PYTHON:
        return [snippet._replace(code=masked(snippet.code))]
    return [snippet] if language else []


def _prompted(lines: Iterable[Line]) -> Iterator[Line]:
    """The code of a doctest. In the expected output, `...` is an ellipsis and no prompt."""
    is_in_statement = False
    for line in lines:
        prompt = PROMPT.match(line.text)
        is_in_statement = prompt is not None and (is_in_statement or prompt[1] == ">>>")
        if prompt and is_in_statement:
            yield Line(line.start + prompt.end(), line.text[prompt.end() :])


def _joined(page: Page, language: Grammar, lines: list[Line], margin: str | None) -> Snippet:
    anchors: list[Anchor] = []
    length = 0
    for line in lines:
        if not anchors or line.start - length != anchors[-1].in_page - anchors[-1].in_code:
            anchors.append(Anchor(length, line.start))
        length += len(line.text)
    return Snippet(page, language, "".join(line.text for line in lines), tuple(anchors), margin)
