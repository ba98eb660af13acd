"""The names that fences, script tags, kernels and cell magics give to the languages."""

from flake8_interactions.sources.pages import Grammar

NAMES = {
    Grammar.PYTHON: "python python3 py py3 pycon ipython ipython3",
    Grammar.JAVASCRIPT: "javascript js jsx mjs cjs node nodejs ecmascript",
    Grammar.TYPESCRIPT: "typescript ts mts cts",
    Grammar.TSX: "tsx",
}
BY_NAME = {name: language for language, names in NAMES.items() for name in names.split()}


def language_named(name: str) -> Grammar | None:
    return BY_NAME.get(name.lower())
