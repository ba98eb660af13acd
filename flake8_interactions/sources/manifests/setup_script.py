"""The requirements that a setup.py spells out. It is parsed, and never run."""

import ast
import warnings
from collections import defaultdict
from collections.abc import Iterator

from flake8_interactions.sources.manifests.pip import specified
from flake8_interactions.sources.manifests.requirements import Force, Requirement, tagged
from flake8_interactions.sources.pages import Page

KEYWORDS = {"install_requires": Force.ALWAYS, "extras_require": Force.OPTIONAL}
# The expressions that hand on their parts unchanged, and the fields that hold those.
PARTS: dict[type[ast.AST], tuple[str, ...]] = {
    **dict.fromkeys((ast.List, ast.Tuple, ast.Set), ("elts",)),
    **dict.fromkeys((ast.Starred, ast.keyword), ("value",)),
    ast.Dict: ("values",),
    ast.BinOp: ("left", "right"),
    ast.IfExp: ("body", "orelse"),
    ast.Call: ("args", "keywords"),
}
COLLECTIONS = frozenset({"dict", "list", "tuple", "set", "sorted"})
ADDERS = frozenset({"append", "extend", "add", "update"})


def read_setup_py(page: Page) -> Iterator[Requirement]:
    try:
        with warnings.catch_warnings(action="ignore"):
            nodes = [*ast.walk(ast.parse(tagged(page.text)))]
    except (SyntaxError, MemoryError) as error:
        raise ValueError(f"line {getattr(error, 'lineno', None) or 1} is not valid Python") from error
    stored = defaultdict(list)
    for node in nodes:
        for name, value in _stores(node):
            stored[name].append(value)
    for keyword, force in KEYWORDS.items():
        given = [value for node in nodes for key, value in _named_values(node) if key == keyword]
        lines = (line for text in _strings(given, stored) for line in text.splitlines())
        found = [requirement for line in lines for requirement in specified(page, line, force)]
        # Of several, the script's own conditions pick one.
        is_choice = force is Force.ALWAYS and len(found) > 1
        yield from (
            requirement._replace(force=Force.ALTERNATIVE) if is_choice else requirement for requirement in found
        )


def _named_values(node: ast.AST) -> Iterator[tuple[object, ast.AST]]:
    """`setup(key=value)`, and the `{"key": value}` and `options["key"] = value` that are spread into it."""
    match node:
        case ast.keyword(key, value) | ast.Assign([ast.Subscript(_, ast.Constant(key))], value):
            yield key, value
        case ast.Dict(keys, values):
            yield from ((k.value, v) for k, v in zip(keys, values, strict=True) if isinstance(k, ast.Constant))


def _stores(node: ast.AST) -> Iterator[tuple[str, ast.AST]]:
    """What a statement puts in a variable, or in the collection that a variable holds."""
    match node:
        case (
            ast.Assign([ast.Name(name) | ast.Subscript(ast.Name(name))], value)
            | ast.AugAssign(ast.Name(name), _, value)
            | ast.AnnAssign(ast.Name(name), _, ast.expr() as value)
        ):
            yield name, value
        case ast.Call(ast.Attribute(ast.Name(name), method), [value]) if method in ADDERS:
            yield name, value


def _strings(roots: list[ast.AST], stored: dict[str, list[ast.AST]]) -> Iterator[str]:
    waiting, seen = [*roots], set()
    while waiting:
        match node := waiting.pop():
            case ast.Constant(str(text)):
                yield text
            case ast.Name(name) if name not in seen:
                seen.add(name)
                waiting += stored.get(name, ())
            case _ if _hands_on(node):
                for part in (getattr(node, field) for field in PARTS[type(node)]):
                    waiting += part if isinstance(part, list) else [part]


def _hands_on(node: ast.AST) -> bool:
    """`"name>=" + version` and `"name>=%s" % version` are no literals."""
    match node:
        case ast.Call(function):
            return isinstance(function, ast.Name) and function.id in COLLECTIONS
        case ast.BinOp(left, _, right):
            return not any(isinstance(side, ast.Constant) for side in (left, right))
    return type(node) in PARTS
