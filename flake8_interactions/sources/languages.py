"""The names that fences, script tags, kernels and cell magics give to the languages."""

from flake8_interactions.sources.pages import Language

NAMES = {
    Language.PYTHON: "python python3 py py3 pycon ipython ipython3",
    Language.JAVASCRIPT: "javascript js jsx mjs cjs node nodejs ecmascript",
    Language.TYPESCRIPT: "typescript ts mts cts",
    Language.TSX: "tsx",
}
BY_NAME = {name: language for language, names in NAMES.items() for name in names.split()}


def language_named(name: str) -> Language | None:
    return BY_NAME.get(name.lower())
