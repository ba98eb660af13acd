"""The editor's open documents, as the files that the engine is given."""

import json
import os
from collections.abc import Sequence
from statistics import mode
from typing import NamedTuple
from urllib.parse import quote

from lsprotocol import types
from pygls.uris import to_fs_path

from flake8_interactions.sources.documents import NOTEBOOK_SUFFIX, is_checkable
from flake8_interactions.sources.pages import Page

# For a document whose name does not tell its language: a script without a suffix, or one that was never saved.
SUFFIXES = {
    "python": ".py",
    "javascript": ".js",
    "javascriptreact": ".jsx",
    "typescript": ".ts",
    "typescriptreact": ".tsx",
    "html": ".html",
    "vue": ".vue",
    "svelte": ".svelte",
    "astro": ".astro",
    "markdown": ".md",
}
# A folder that does not exist, so that a document outside the file system has no neighbours.
NOWHERE = os.path.join(os.path.dirname(__file__), "unsaved")


class Sheet(NamedTuple):
    """One text document of the editor: a file, or a notebook's cell."""

    uri: str
    version: int | None
    language: str
    page: Page

    @classmethod
    def opened(cls, item: types.TextDocumentItem) -> "Sheet":
        return cls(item.uri, item.version, item.language_id, Page(item.uri, item.text))


class Buffer(NamedTuple):
    """One open file. A notebook that the editor has split into cells has a sheet for each code cell."""

    path: str
    content: str
    sheets: dict[int | None, Sheet]

    @property
    def is_on_disk(self) -> bool:
        return os.path.dirname(self.path) != NOWHERE


def file_buffer(sheet: Sheet) -> Buffer:
    return Buffer(_path(sheet.uri, SUFFIXES.get(sheet.language, "")), sheet.page.text, {None: sheet})


def notebook_buffer(uri: str, cells: Sequence[Sheet | None]) -> Buffer:
    """The notebook as it would be saved. None stands for a cell of prose, which only counts in the numbering."""
    language = mode([sheet.language for sheet in cells if sheet] or ["python"])
    sheets: dict[int | None, Sheet] = {
        number: sheet for number, sheet in enumerate(cells, 1) if sheet and sheet.language == language
    }
    saved = [
        {"cell_type": "code", "source": sheets[number].page.text} if number in sheets else {"cell_type": "raw"}
        for number in range(1, len(cells) + 1)
    ]
    notebook = {"nbformat": 4, "metadata": {"language_info": {"name": language}}, "cells": saved}
    return Buffer(_path(uri, NOTEBOOK_SUFFIX), json.dumps(notebook), sheets)


def _path(uri: str, suffix: str) -> str:
    path = os.path.normpath(to_fs_path(uri) or os.path.join(NOWHERE, quote(uri, safe="")))
    return path if is_checkable(path) else path + suffix
