"""Svelte and Astro components, whose templates have their expressions in braces."""

import re
from collections.abc import Iterator

from flake8_interactions.sources.pages import Grammar, Page, Snippet
from flake8_interactions.sources.scripts import script_blocks, scripts_in, template_language
from flake8_interactions.sources.templates import Part, Template, closing_brace

# What holds no expression, or else the start of one.
OPENING = re.compile(
    r"(?is)<!--.*?(?:-->|\Z)|<(script|style)(?=[\s>])(?:[^<>]*+(?<=/)>|.*?(?:</\1\s*>|\Z))|(?P<brace>\{)"
)
FRONTMATTER = re.compile(r"(?s)(?:\s|<!--.*?-->)*+---(?P<code>.*?)(?<=[\r\n])[ \t]*---")
# A pattern that binds names, without the index or the key that may follow it.
BINDING = r"(?P<names>[\w$]+|\{.*\}|\[.*\])"
# Each of Svelte's tags, and the code that it stands for.
SVELTE_TAGS = {
    r"#if\b(?P<code>.*)": "if ($code) {",
    r":else\s+if\b(?P<code>.*)": "} else if ($code) {",
    r":else": "} else {",
    rf"#each\b(?P<code>.*)\sas\s+{BINDING}\s*(?:,\s*[\w$]+\s*)?(?:\(.*\))?": "if (true) for (const $names of $code) {",
    r"#each\b(?P<code>.*)": "if ([$code]) {",
    rf"#await\b(?P<code>.*)\sthen\s+{BINDING}": "{ const awaited = await ($code); { const $names = awaited;",
    rf"#await\b(?P<code>.*)\scatch\s+{BINDING}": "{ const awaited = await ($code); { const $names = caught;",
    r"#await\b(?P<code>.*?)(?:\s(?:then|catch))?": "{ const awaited = await ($code); {",
    rf":then\s+{BINDING}": "} { const $names = awaited;",
    rf":catch\s+{BINDING}": "} { const $names = caught;",
    r":(?:then|catch)": "} {",
    r"/await": "} }",
    r"#key\b(?P<code>.*)": "{ void [$code];",
    r"#snippet\b(?P<code>.*)": "function $code {",
    r"/(?:if|each|key|snippet)": "}",
    r"@const\b(?P<code>.*)": "const $code;",
    r"@\w+\b(?P<code>.*)": "void [$code];",
}


def svelte_snippets(page: Page) -> list[Snippet]:
    scripts, template = script_blocks(page), Template(page)
    tags = [(re.compile(rf"(?s)\s*+(?:{pattern})\s*"), form) for pattern, form in SVELTE_TAGS.items()]
    for start, end in _expressions(page.text, 0):
        for pattern, form in tags:
            if match := pattern.fullmatch(page.text, start, end):
                template.write_match(form, match)
                break
        else:
            template.expression(start, end)
    return [*scripts, *template.snippets(template_language(scripts))]


def astro_snippets(page: Page) -> list[Snippet]:
    """The frontmatter and the template run on the server. Each script is a module of TypeScript for the browser."""
    whole, template = Snippet(page, Grammar.TYPESCRIPT, page.text), Template(page)
    frontmatter = FRONTMATTER.match(page.text)
    body = frontmatter.end() if frontmatter else 0
    for part in _expressions(page.text, body):
        template.expression(*part)
    scripts = scripts_in(whole.part(body, len(page.text)), default="ts")
    return [
        *([whole.part(*frontmatter.span("code"))] if frontmatter else []),
        *(script._replace(has_own_names=True) for script in scripts),
        *template.snippets(Grammar.TSX),
    ]


def _expressions(text: str, position: int) -> Iterator[Part]:
    while opening := OPENING.search(text, position):
        position = opening.end()
        if opening["brace"]:
            position = closing_brace(text, position)
            yield Part(opening.end(), position)
