"""Lays out the lines that fixes have changed, in a file that a formatter keeps to a width."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from flake8_interactions.findings import Edit
from flake8_interactions.fixes.spelling import Style
from flake8_interactions.fixes.wrapping import BRACKETED, Wrapper
from flake8_interactions.sources.documents import Document, open_document
from flake8_interactions.sources.pages import Snippet
from flake8_interactions.syntax.parsing import Lines

LINE = re.compile(r"[^\r\n]+")
# A line that ends with a bracket, the lines that it holds, and the one that closes it.
BROKEN = r"(?m)^(?P<head>(?P<margin>[ \t]*+)\S.*{opening})(?P<body>(?:\r?\n(?P=margin)[ \t]++.*[^\s([{{])+)"
PYTHON_BROKEN = re.compile(BROKEN.format(opening=r"[(\[]") + r"\r?\n(?P=margin)(?P<tail>[)\]][^\r\n]*)")
# Also `if (a)` or `a =`, and the one line that follows.
SCRIPT_BROKEN = re.compile(
    BROKEN.format(opening=r"(?:(?P<bracket>\()|[)=])")
    + r"(?(bracket)\r?\n(?P=margin)(?P<tail>\)[^\r\n]*)|(?<=;)(?=\r?\n))"
)
GROUPING = re.compile(r"(?:=|\b(?:if|elif|while|return)) \($")
RUFF = ("ruff.toml", ".ruff.toml", "pyproject.toml"), re.compile(r"(?m)^line[-_]length\s*=\s*(\d+)")
PRETTIER = (
    (".prettierrc*", "prettier.config.*", "package.json", "biome.json*", ".editorconfig"),
    re.compile(r"""(?:printWidth|lineWidth|max_line_length)["']?\s*[:=]\s*(\d+)"""),
)


def laid_out(before: Document, content: bytes | str) -> bytes | str:
    after = open_document(before.path, content)
    edits = [edit for pair in zip(before.snippets, after.snippets, strict=True) for edit in _edits(*pair)]
    return after.edited(edits) if edits else content


def _edits(old: Snippet, new: Snippet) -> Iterator[Edit]:
    if old.code == new.code or new.margin is None:
        return
    style = Style(old)
    width = _width(old.page.path, style.width, *(RUFF if style.python else PRETTIER))
    known, lines = set(LINE.findall(old.code)), [*LINE.finditer(new.code)]
    if any(_wrapped(old, style, width, [line for line in LINE.finditer(old.code) if len(line[0]) > width])):
        return  # No formatter has been here, and the author likes long lines.
    changed = [line for line in lines if line[0] not in known]
    yield from _wrapped(new, style, width, [line for line in changed if len(line[0].expandtabs(4)) > width])
    yield from _joined(new, style, width, {line.start() for line in changed})


def _wrapped(snippet: Snippet, style: Style, width: int, lines: list[re.Match[str]]) -> Iterator[Edit]:
    tree = Lines(snippet) if lines else None
    for line in lines:
        if tree and (tokens := tree.tokens(*line.span())):
            margin, is_inside = snippet.code[line.start() : tokens[0].start], tree.holder(tokens) in BRACKETED
            tail = "," * (tokens[-1].text == ",")
            parts = Wrapper(snippet.code, style, width).lines(
                tokens[: len(tokens) - len(tail)], margin, tail, is_inside=is_inside
            )
            if len(parts) > 1:
                yield from _edit(snippet, line, parts)


def _joined(snippet: Snippet, style: Style, width: int, changed: set[int]) -> Iterator[Edit]:
    """Lines that were broken for their length, which a fix has taken away. `changed` has the starts of lines."""
    for found in (PYTHON_BROKEN if style.python else SCRIPT_BROKEN).finditer(snippet.code):
        head, body, tail = found["head"], " ".join(map(str.strip, LINE.findall(found["body"]))), found["tail"] or ""
        if style.python and GROUPING.search(head) and tail in (")", "):") and not re.search(r"\bfor\b|:=", body):
            head, tail = head[:-1], tail[1:]
        text = (
            head
            + " " * (not found["tail"] and not body.startswith("."))
            + (body if style.python else body.removesuffix(","))
            + tail
        )
        is_changed = any(found.start() <= start < found.end() for start in changed)
        is_kept_open = body.endswith(",") if style.python else not _is_one_expression(found["body"])
        if is_changed and not is_kept_open and len(text) <= width and Lines(snippet).tokens(*found.span()):
            yield from _edit(snippet, found, [text])


def _edit(snippet: Snippet, old: re.Match[str], lines: list[str]) -> Iterator[Edit]:
    """None where the page has more than the code shows, such as a notebook's magic."""
    if snippet.page.text.startswith(old[0], snippet.page_offset(old.start())):
        yield Edit(snippet.location(*old.span()), f"{snippet.page.newline}{snippet.margin}".join(lines))


def _is_one_expression(body: str) -> bool:
    """Without semicolons, the lines might be statements of their own."""
    return all(line.endswith(("&&", "||", "??", ",")) for line in LINE.findall(body)[:-1])


def _width(path: str, default: int, names: tuple[str, ...], setting: re.Pattern[str]) -> int:
    files = (file for folder in Path(path).parents for name in names for file in sorted(folder.glob(name)))
    texts = (file.read_text("utf-8", "replace") for file in files if file.is_file() and os.access(file, os.R_OK))
    return next((int(found[1]) for found in map(setting.search, texts) if found), default)
