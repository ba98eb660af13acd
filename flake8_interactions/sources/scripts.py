"""The script blocks of HTML, Vue and Svelte files.

`html.parser` takes quadratic time on unclosed tags, and a template's `<textarea />` or `{a <b}` would hide the rest.
"""

import re
from collections.abc import Iterator

from flake8_interactions.sources.languages import language_named
from flake8_interactions.sources.pages import Language, Page, Snippet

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


def script_blocks(page: Page) -> list[Snippet]:
    return [*scripts_in(Snippet(page, Language.JAVASCRIPT, page.text))]


def scripts_in(markup: Snippet) -> Iterator[Snippet]:
    text, position = markup.code, 0
    while tag := MARKUP.search(text, position):
        position = tag.end()
        name = (tag["name"] or "").lower()
        if name in END_TAGS and tag["closed"] and not tag["attributes"].endswith("/"):
            end_tag = END_TAGS[name].search(text, position)
            position = end_tag.start() if end_tag else len(text)
            if name == "script" and (language := _language(values := _values(tag["attributes"]))):
                script = markup.part(tag.end(), position)
                yield script._replace(language=language, has_own_names=values.get("type") == "module")


def _values(attributes: str) -> dict[str, str]:
    return {name.lower(): "".join(value).strip().lower() for name, *value in ATTRIBUTE.findall(attributes)[::-1]}


def _language(values: dict[str, str]) -> Language | None:
    """None for data, a template or another language, and beside `src`, where the content does not run."""
    type = values.get("type", "")
    if "src" in values:
        return None
    if type in DEFAULT_TYPES:
        language = language_named(values.get("lang", "js"))
    else:
        language = language_named(match[1]) if (match := SCRIPT_TYPE.fullmatch(type)) else None
    return None if language is Language.PYTHON else language
