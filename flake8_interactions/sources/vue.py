"""Vue components, whose templates have their expressions in directives and in double braces."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from flake8_interactions.sources.pages import Page, Snippet
from flake8_interactions.sources.scripts import ATTRIBUTE, MARKUP, script_blocks, template_language, text_end
from flake8_interactions.sources.templates import Part, Template

TOKEN = re.compile(rf"\{{\{{(?P<code>(?s:.*?))(?:\}}\}}|\Z)|</(?P<ending>[^\s<>]++)|{MARKUP.pattern}")
# A template sees the value of a ref that the script declares.
REF = re.compile(
    r"\b(?:const|let|var)\s+([\w$]+)\s*(?::[^=;\r\n]*+)?=\s*"
    r"(?:ref|shallowRef|computed|customRef|toRef|defineModel|useState)\s*[<(]"
)
# What these give may be a ref, or not.
COMPOSED = re.compile(r"\bconst\s+(\{[^{}]*+\}|[\w$]++)\s*=\s*(?:await\s+)?(?:use[A-Z]\w*|storeToRefs|toRefs|inject)\b")
BOUND = re.compile(r"(?:^|[{,:])\s*+([\w$]++)\s*+(?=[,}=]|$)")
VOID_ELEMENTS = frozenset(
    {"area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "track", "wbr"}
)


class Directive(NamedTuple):
    name: str  # A pattern, like the value.
    value: str
    opening: str  # The code that it stands for, before the element's content and after it.
    closing: str = ""


ANY = r"(?P<code>.*)"
LOOP = r"\s*\(?\s*(?P<names>[\w$]+|\{.*?\}|\[.*?\])[\w$\s,]*?\)?\s+(?:in|of)\s(?P<code>.*)"
# In the order in which Vue applies them to one element.
DIRECTIVES = (
    Directive("v-if", ANY, "if ($code) {", "}"),
    Directive("v-else-if", ANY, "else if ($code) {", "}"),
    Directive("v-else", ".*", "else {", "}"),
    Directive("v-for", LOOP, "for (const $names of $code) {", "}"),
    Directive(r"(?:@|v-on:).*", ANY, "void (() => { $code });"),
    Directive(r"(?:[:.]|v-(?!(?:if|else|else-if|for|slot|on:.*|slot:.*)$)).+", ANY, "void [$code];"),
    Directive(r"(?:#|v-slot).*", r"(?P<code>.+)", "void (($code) => {", "});"),
)


class Element(NamedTuple):
    name: str
    closing: str
    is_literal: bool  # Under `v-pre` and in Pug, braces and directives are text.


def vue_snippets(page: Page) -> list[Snippet]:
    scripts = script_blocks(page)
    code = "\n".join(script.code for script in scripts)
    values = {name: f"{name}.value ?? {name}" for names in COMPOSED.findall(code) for name in BOUND.findall(names)}
    values |= {name: f"{name}.value" for name in REF.findall(code)}
    template = Template(page, ", ".join(values), ", ".join(values.values()))
    open_elements: list[Element] = []
    position = 0
    while token := TOKEN.search(page.text, position):
        position = token.end()
        if token["name"]:
            position = _open(template, token, open_elements)
        elif token["ending"]:
            _close(template, token["ending"], open_elements)
        elif token["code"] and open_elements and not open_elements[-1].is_literal:
            template.expression(*token.span("code"))
    while open_elements:
        template.write(open_elements.pop().closing)
    return [*scripts, *template.snippets(template_language(scripts))]


def _open(template: Template, tag: re.Match[str], open_elements: list[Element]) -> int:
    """It returns where the markup goes on."""
    name, attributes = tag["name"], dict(_attributes(tag))
    if not open_elements and name != "template":
        return text_end(tag)
    is_other_language = "lang" in attributes and tag.string[slice(*attributes["lang"])] != "html"
    is_literal = "v-pre" in attributes or (open_elements[-1].is_literal if open_elements else is_other_language)
    closing = ""
    for directive in () if is_literal else DIRECTIVES:
        for key, value in attributes.items():
            is_named = re.fullmatch(directive.name, key)
            if is_named and (match := re.compile(directive.value, re.DOTALL).fullmatch(tag.string, *value)):
                template.write_match(directive.opening, match)
                closing = directive.closing + closing
    open_elements.append(Element(name, closing, is_literal))
    if name in VOID_ELEMENTS or tag["attributes"].endswith("/"):
        _close(template, name, open_elements)
    return tag.end()


def _close(template: Template, name: str, open_elements: list[Element]) -> None:
    """Vue refuses an element that is left open, so an end tag ends the innermost."""
    if open_elements and (name not in VOID_ELEMENTS or open_elements[-1].name == name):
        template.write(open_elements.pop().closing)


def _attributes(tag: re.Match[str]) -> Iterator[tuple[str, Part]]:
    for attribute in ATTRIBUTE.finditer(tag.string, *tag.span("attributes")):
        yield attribute[1], Part(*attribute.span(attribute.lastindex or 0)) if attribute.lastindex != 1 else Part(0, 0)
