"""The rules' pages and the worked examples, which ship in the package."""

import os

from flake8_interactions.findings import Rule

PAGES = os.path.join(os.path.dirname(__file__), "pages")
EXAMPLE_LANGUAGES = {".py": "python", ".mjs": "js"}
LAST_HEADING = "## Reference"


def page(rule: Rule) -> str:
    """The rule's page as Markdown, with its worked examples in place."""
    fences = [
        f"```{language}\n{example(stem + suffix)}```\n\n"
        for stem in rule.examples
        for suffix, language in EXAMPLE_LANGUAGES.items()
    ]
    text = _read(f"{rule.code}.md")
    return text.replace(LAST_HEADING, "".join(["## Complete examples\n\n", *fences, LAST_HEADING])) if fences else text


def example(name: str) -> str:
    return _read(os.path.join("examples", name))


def _read(name: str) -> str:
    with open(os.path.join(PAGES, name), encoding="utf-8") as file:
        return file.read()
