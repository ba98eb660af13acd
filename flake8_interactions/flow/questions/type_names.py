"""Finds the SDKs' removed types and modules. Imports say all that is needed, so no value is followed."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from flake8_interactions import schema
from flake8_interactions.flow.facts import Facts
from flake8_interactions.flow.questions.versions import has_old_client, is_installed
from flake8_interactions.syntax import ir
from flake8_interactions.syntax.queries import climb, dotted_name

RENAMED_IN_SCRIPTS = schema.RENAMED_TYPES | schema.EARLY_RENAMED_TYPES
RENAMED = RENAMED_IN_SCRIPTS | schema.RENAMED_PYTHON_TYPES | schema.EARLY_RENAMED_PYTHON_TYPES
DROPPED = schema.DROPPED_SCRIPT_TYPES | schema.DROPPED_PYTHON_TYPES
# Until the new client, each type had a module of its name in snake_case. Today's have no underscore, but for one.
TYPE_MODULE = re.compile(
    r"(?!auth_tokens)[a-z]+(?:_[a-z]+)+|content|function|interaction|model|step|turn|agent|webhook"
)
TRACES = (
    *("ContentStart", "ContentDelta", "ContentStop", "StartEvent", "CompleteEvent", "InteractionEvent", "Turn"),
    *("CallContent", "ResultContent", "ThoughtContent", "UsageParam", "MimeType", "ToolChoice", "SigningSecret"),
)
MODULE_TRACE = r"interactions(?:(?<=\b_interactions)|(?<=genai\.interactions)\b|\.(?!create|get|cancel|delete)[a-z])"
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
        if program.source.page.path in paths and _has_trace(program.source.code):
            nodes = list(program.walk(lambda function: _has_trace(function.source)))
            has_star = any(
                isinstance(n, ir.Import) and not n.target and NAMESPACE.fullmatch(n.specifier) for n in nodes
            )
            found += [removal for node in nodes for removal in _in(node, has_star) if not _has_fallback(node)]
            found += [removal for node in nodes if isinstance(node, ir.Import) for removal in _shim(facts, node)]
    return [removal for removal in found if not (_outlived_1x(removal) and has_old_client(facts, removal.token))]


def _has_trace(code: str) -> bool:
    return any(map(code.__contains__, TRACES)) or re.search(MODULE_TRACE, code) is not None


def _outlived_1x(removal: Removal) -> bool:
    """Whether it stayed until the new client. The module of a type that 2.0 removed went with its type."""
    stem = removal.name.rpartition(".")[2].replace("_", "").lower()
    return removal.name not in DROPPED and not any(stem == name.lower() for name in RENAMED)


def _shim(facts: Facts, node: ir.Import) -> Iterator[Removal]:
    """What the shim exports is missing only from the releases that have no private package at all."""
    is_member = node.specifier == schema.PYTHON_NAMESPACE and node.member_name == "_interactions"
    if not (is_member or node.specifier.startswith(schema.PRIVATE_PACKAGE)) or any(_in(node, False)):
        return
    if not _is_optional(node) and is_installed(facts, node, schema.NEW_CLIENT_VERSION, schema.FIRST_SHIM_VERSION):
        yield Removal(
            node.member if is_member and node.member else node.module, schema.PRIVATE_PACKAGE, None, True, node
        )


def _is_optional(node: ir.Import) -> bool:
    """Under a `try` or a condition, such as `TYPE_CHECKING`."""
    return any(isinstance(parent, (ir.Try, ir.If)) for parent, _ in climb(node, node.enclosing(ir.Function)))


def _in(node: ir.Node, has_star: bool) -> Iterator[Removal]:
    if isinstance(node, ir.Import):
        yield from _module(node.module, node.specifier, node)
        if node.member and node.member_name:
            yield from _member(node.member, node.specifier, node.member_name, node)
    elif isinstance(node, ir.Attribute) and _may_be_removed(node.name):
        yield from _member(node.key, dotted_name(node.receiver) or "", node.name, node)
    elif isinstance(node, ir.Name) and has_star and node.name in RENAMED and not node.variable.bindings:
        yield Removal(node, node.name, RENAMED[node.name], False, node)
    elif isinstance(node, ir.Constant) and isinstance(node.value, str) and is_annotation(node):
        for first, rest, name in re.findall(r"(\w+)((?:\.\w+)*)\.(\w+)", node.value):
            owner = dotted_name(ir.Name(node.raw, first, node.program.scope))
            yield from _member(node, f"{owner}{rest}", name, node)


def _may_be_removed(name: str) -> bool:
    return name in RENAMED or name in DROPPED or name in schema.REMOVED_SHIM_NAMES or bool(TYPE_MODULE.fullmatch(name))


def _module(token: ir.Node, name: str, use: ir.Node) -> Iterator[Removal]:
    submodule = name.removeprefix(schema.PRIVATE_PACKAGE + ".").partition(".")[0]
    if name.startswith(schema.PRIVATE_PACKAGE + ".") and submodule not in schema.SHIM_SUBMODULES:
        shimmed = schema.PRIVATE_PACKAGE if submodule in schema.SHIMMED_SUBMODULES else None
        yield Removal(token, name, schema.PYTHON_TYPES_MODULE if submodule == "types" else shimmed, True, use)
    elif name.startswith(schema.PYTHON_TYPES_MODULE + "."):
        yield Removal(token, name, schema.PYTHON_TYPES_MODULE, True, use)


def _member(token: ir.Node, owner: str, name: str, use: ir.Node) -> Iterator[Removal]:
    if NAMESPACE.fullmatch(owner) and name in (RENAMED_IN_SCRIPTS if owner.startswith("@") else RENAMED):
        yield Removal(token, name, RENAMED[name], False, use)
    elif NAMESPACE.fullmatch(owner) and name in (
        schema.DROPPED_SCRIPT_TYPES if owner.startswith("@") else schema.DROPPED_PYTHON_TYPES
    ):
        yield Removal(token, name, None, False, use)
    elif owner == schema.PYTHON_TYPES_MODULE and TYPE_MODULE.fullmatch(name):
        yield Removal(token, f"{owner}.{name}", schema.PYTHON_TYPES_MODULE, True, use)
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
