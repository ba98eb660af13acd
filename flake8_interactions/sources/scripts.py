"""The script blocks of pages and components.

`html.parser` takes quadratic time on unclosed tags, and a template's `<textarea />` or `{a <b}` would hide the rest.
"""

import re
from collections.abc import Iterator

from flake8_interactions.sources.languages import language_named
from flake8_interactions.sources.pages import Grammar, Page, Snippet

# A comment, or a start tag. In a quoted value a `>` ends nothing, as in Vue's `generic="T extends List<U>"`.
MARKUP = re.compile(
    r"""<!--(?:-?>|[\s\S]*?(?:--!?>|\Z))"""
    r"""|<(?P<name>[a-zA-Z][^\s/<>]*+)(?P<attributes>(?:[^<>=]++|=\s*+(?:"[^"]*+"|'[^']*+')?)*+)(?P<closed>>)?"""
)
ATTRIBUTE = re.compile(r"""([^\s=/]++)(?:\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|(\S*+)))?""")
# The elements whose content is text, in which a `<script>` is none.
END_TAGS = {name: re.compile(rf"(?i)</{name}[\s/>]") for name in ("script", "style", "textarea", "title", "xmp")}
SCRIPT_TYPE = re.compile(r"(?:text|application)/(?:x-)?(\w+)")
DEFAULT_TYPES = ("", "module", "text/babel")
IMPORT_MAP_TYPES = ("importmap", "importmap-shim")


def script_blocks(page: Page) -> list[Snippet]:
    return [*scripts_in(Snippet(page, Grammar.JAVASCRIPT, page.text))]


def scripts_in(markup: Snippet, default: str = "js") -> Iterator[Snippet]:
    for script, values in _scripts(markup):
        if language := _language(values, default):
            yield script._replace(language=language, has_own_names=values.get("type") == "module")


def import_maps(page: Page) -> list[Snippet]:
    scripts = _scripts(Snippet(page, Grammar.JAVASCRIPT, page.text))
    return [script for script, values in scripts if values.get("type") in IMPORT_MAP_TYPES]


def loaded_scripts(page: Page) -> list[str]:
    """The `src` of each script."""
    return [values["src"] for _, values in _scripts(Snippet(page, Grammar.JAVASCRIPT, page.text)) if "src" in values]


def template_language(scripts: list[Snippet]) -> Grammar:
    is_typed = any(script.language is not Grammar.JAVASCRIPT for script in scripts)
    return Grammar.TYPESCRIPT if is_typed else Grammar.JAVASCRIPT


def text_end(tag: re.Match[str]) -> int:
    """Where the markup goes on after a start tag: at once, unless the element's content is text."""
    if not _holds_text(tag):
        return tag.end()
    end_tag = END_TAGS[tag["name"].lower()].search(tag.string, tag.end())
    return end_tag.start() if end_tag else len(tag.string)


def _holds_text(tag: re.Match[str]) -> bool:
    return (tag["name"] or "").lower() in END_TAGS and bool(tag["closed"]) and not tag["attributes"].endswith("/")


def _scripts(markup: Snippet) -> Iterator[tuple[Snippet, dict[str, str]]]:
    position = 0
    while tag := MARKUP.search(markup.code, position):
        position = text_end(tag)
        if _holds_text(tag) and tag["name"].lower() == "script":
            yield markup.part(tag.end(), position), _values(tag["attributes"])


def _values(attributes: str) -> dict[str, str]:
    """Of two attributes of one name the first counts. Only a path has case."""
    values = {name.lower(): "".join(value).strip() for name, *value in ATTRIBUTE.findall(attributes)[::-1]}
    return {name: value if name == "src" else value.lower() for name, value in values.items()}


def _language(values: dict[str, str], default: str) -> Grammar | None:
    """None for data, a template or another language, and beside `src`, where the content does not run."""
    type = values.get("type", "")
    if "src" in values:
        return None
    if type in DEFAULT_TYPES:
        language = language_named(values.get("lang", default))
    else:
        language = language_named(match[1]) if (match := SCRIPT_TYPE.fullmatch(type)) else None
    return None if language is Grammar.PYTHON else language
