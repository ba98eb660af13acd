"""Finds the SDKs' removed types and modules. Imports say all that is needed, so no value is followed."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from flake8_interactions import schema
from flake8_interactions.flow.facts import Facts
from flake8_interactions.syntax import ir
from flake8_interactions.syntax.queries import climb, dotted_name

RENAMED = schema.RENAMED_TYPES | schema.RENAMED_PYTHON_TYPES
TRACES = re.compile(
    r"Content(?:Start|Delta|Stop)|Interaction(?:Start|Complete)Event|Turn|(?:Call|Result|Thought)Content|UsageParam|\b_interactions"
)
NAMESPACE = re.compile(
    r"google\.genai\.(?:interactions|_interactions\.types)(?:\.[a-z_]+)?|@google/genai(?:/\w+)?(?:\.default)?\.Interactions"
)
SUBMODULE = re.compile(r"google\.genai\.[\w.]+")


class Removal(NamedTuple):
    token: ir.Node
    name: str
    successor: str | None
    is_module: bool
    use: ir.Node  # The import, the attribute, the name from a star import, or the quoted annotation.


def removals(facts: Facts) -> list[Removal]:
    found: list[Removal] = []
    paths = {program.source.page.path for program in facts.programs if "genai" in program.source.code}
    for program in facts.programs:
        if TRACES.search(program.source.code) and program.source.page.path in paths:
            nodes = list(program.walk(lambda function: TRACES.search(function.source) is not None))
            has_star = any(
                isinstance(n, ir.Import) and not n.target and NAMESPACE.fullmatch(n.specifier) for n in nodes
            )
            found += [removal for node in nodes for removal in _in(node, has_star) if not _has_fallback(node)]
    return found


def _in(node: ir.Node, has_star: bool) -> Iterator[Removal]:
    if isinstance(node, ir.Import):
        yield from _module(node.module, node.specifier, node)
        if node.member and node.member_name:
            yield from _member(node.member, node.specifier, node.member_name, node)
    elif isinstance(node, ir.Attribute) and (node.name in RENAMED or node.name in schema.REMOVED_SHIM_NAMES):
        yield from _member(node.key, dotted_name(node.receiver) or "", node.name, node)
    elif isinstance(node, ir.Name) and has_star and node.name in RENAMED and not node.variable.bindings:
        yield Removal(node, node.name, RENAMED[node.name], False, node)
    elif isinstance(node, ir.Constant) and isinstance(node.value, str) and is_annotation(node):
        for first, rest, name in re.findall(r"(\w+)((?:\.\w+)*)\.(\w+)", node.value):
            owner = dotted_name(ir.Name(node.raw, first, node.program.scope))
            yield from _member(node, f"{owner}{rest}", name, node)


def _module(token: ir.Node, name: str, use: ir.Node) -> Iterator[Removal]:
    submodule = name.removeprefix(schema.PRIVATE_PACKAGE + ".").partition(".")[0]
    if name.startswith(schema.PRIVATE_PACKAGE + ".") and submodule not in schema.SHIM_SUBMODULES:
        shimmed = schema.PRIVATE_PACKAGE if submodule in schema.SHIMMED_SUBMODULES else None
        yield Removal(token, name, schema.PYTHON_TYPES_MODULE if submodule == "types" else shimmed, True, use)


def _member(token: ir.Node, owner: str, name: str, use: ir.Node) -> Iterator[Removal]:
    if NAMESPACE.fullmatch(owner) and name in (schema.RENAMED_TYPES if owner.startswith("@") else RENAMED):
        yield Removal(token, name, RENAMED[name], False, use)
    elif owner == schema.PRIVATE_PACKAGE and name == "types":
        yield Removal(token, schema.PRIVATE_TYPES_MODULE, schema.PYTHON_TYPES_MODULE, True, use)
    elif owner == schema.PRIVATE_PACKAGE and name in schema.REMOVED_SHIM_NAMES:
        yield Removal(token, name, None, False, use)


def is_annotation(node: ir.Node) -> bool:
    for parent, child in climb(node):
        if not isinstance(parent, (ir.Index, ir.Items, ir.Binary)) or isinstance(parent, ir.Block):
            return child is getattr(parent, "annotation", None) or child is getattr(parent, "returns", None)
    return False


def _has_fallback(node: ir.Node) -> bool:
    """Whether another arm of the same `try` or version test imports from, or names, where the SDK has it now."""
    for parent, child in climb(node) if isinstance(node, ir.Import) else ():
        for arm in parent.children if isinstance(parent, (ir.Try, ir.If)) else ():
            for other in arm.walk() if arm and arm is not child else ():
                if _is_current(other):
                    return True
    return False


def _is_current(node: ir.Node) -> bool:
    if isinstance(node, ir.Import):
        return node.specifier.startswith(schema.PYTHON_NAMESPACE) and not any(_in(node, False))
    name = str(node.value) if isinstance(node, ir.Constant) and not isinstance(node.parent, ir.Import) else ""
    return SUBMODULE.fullmatch(name) is not None and not name.startswith(schema.PRIVATE_PACKAGE)
