"""The version in a URL or an `npm:` specifier: in deno.json, in an import map, or in an import itself."""

import re
from collections.abc import Iterator
from typing import Any

from flake8_interactions import schema
from flake8_interactions.sources.documents import open_document
from flake8_interactions.sources.manifests.ranges import Dialect
from flake8_interactions.sources.manifests.requirements import NAME, Requirement, tagged
from flake8_interactions.sources.manifests.tables import Entry, sdk_entries, stated
from flake8_interactions.sources.pages import Page
from flake8_interactions.sources.parsers import parse_jsonc
from flake8_interactions.sources.scripts import import_maps
from flake8_interactions.sources.specifiers import SDK, imported


def read_import_map(page: Page) -> Iterator[Requirement]:
    """deno.json is one too."""
    return _mapped(page, parse_jsonc(tagged(page.text)))


def read_page_map(page: Page) -> Iterator[Requirement]:
    for script in import_maps(page):
        if NAME.search(script.code):
            start = script.page_offset(0)
            above = "\n" * (page.position(start).row - 1)  # So that an error has the page's line.
            yield from _mapped(page, parse_jsonc(above + tagged(page.text, start, start + len(script.code))))


def read_specifiers(page: Page) -> Iterator[Requirement]:
    """The file is split anew, since the project's own copy has had its specifiers made plain."""
    for snippet in open_document(page.path, page.text).snippets:
        for offset, specifier in imported(snippet):
            if (match := re.fullmatch(SDK, specifier)) and match["range"]:
                start = snippet.page_offset(offset + specifier.index(schema.NODE_PACKAGE))
                yield stated(page, Entry(start, schema.NODE_PACKAGE, match["range"], start), Dialect.URL)


def _mapped(page: Page, data: Any) -> Iterator[Requirement]:
    for entry in sdk_entries(data, "imports"):
        if entry.located_at is not None:
            yield stated(page, entry, Dialect.URL)
