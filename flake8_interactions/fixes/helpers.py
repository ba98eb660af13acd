"""The helper that a fix may add to a file, and the type import that TypeScript may need."""

import re
from collections.abc import Callable
from enum import Enum

from flake8_interactions import schema
from flake8_interactions.fixes.lines import indentation, line_end, line_start
from flake8_interactions.fixes.patches import Patch
from flake8_interactions.fixes.spelling import Style
from flake8_interactions.sources.pages import LINE_END
from flake8_interactions.syntax import ir

PURPOSE = "the model's content and its tool and thought steps as one list, if any."
# Comments and decorators, but no shebang or coding line.
ATTACHED_LINES = re.compile(r"(?m)(?:^[ \t]*(?:#(?!!|.*coding[:=])|//|/?\*|@).*\n)*\Z")
PYTHON_HELPER = '''\
def {name}(steps: {parameter}) -> {parameter}:
\t"""Return {purpose}"""
\titems = []
\tfor step in steps or []:
{fields}\t\tif {type} == "model_output":
\t\t\titems.extend({content} or [])
\t\telif {type} != "user_input":
\t\t\titems.append(step)
\treturn items or None
'''
SCRIPT_HELPER = """\
/** Returns {purpose} */
function {name}(steps{parameter}) {{
\tconst items = (steps ?? []).flatMap{item}((step) => {{
\t\tif (step.type === "model_output") return step.content ?? [];
\t\treturn step.type === "user_input" ? [] : [step];
\t}});
\treturn items.length > 0 ? items : undefined;
}}
"""


class Items(Enum):
    """What the helper's steps are. The values are its name in Python."""

    OBJECTS = "flatten_steps"
    DICTS = "flatten_step_dicts"
    EITHER = "flatten_any_steps"


def flattener(patch: Patch, first_use: ir.Node, items: Items, has_sdk_types: bool) -> str:
    """The helper's name. Every fix of a file asks for the same edit, so it is added once."""
    style = patch.style(first_use.program)

    def code(name: str) -> str:
        if style.language.has_dicts:
            return _python_helper(name, items, first_use)
        return _script_helper(name, style, types_namespace(patch, first_use) if style.typed and has_sdk_types else None)

    return define(patch, first_use, items.value if style.language.has_dicts else "flattenSteps", PURPOSE, code)


def define(patch: Patch, first_use: ir.Node, stem: str, purpose: str, code: Callable[[str], str]) -> str:
    """The name of the file's function that states this purpose. If it has none, `code` writes one for a free name."""
    name, variables = stem, first_use.program.scope.variables
    for number in range(2, 100):
        bindings = variables[name].bindings if name in variables else []
        if any(purpose in _with_comment(binding.parent) for binding in bindings if binding.parent):
            return name
        if not bindings and name not in first_use.snippet.code:
            break
        name = f"{stem}{number}"
    _insert_definition(patch, first_use, patch.style(first_use.program).restyled(code(name)))
    return name


def _with_comment(definition: ir.Node) -> str:
    code = definition.snippet.code
    return code[code.rfind("\n", 0, max(0, line_start(definition) - 1)) + 1 : definition.end]


def _python_helper(name: str, items: Items, use: ir.Node) -> str:
    has_any = _is_imported_above("Any", use)
    result = "list[Any]" if has_any else "list"
    source = "step" if items is Items.DICTS else "fields"
    # The SDK needs Python 3.10. Code without it may run on a Python that has no `|` for types.
    has_unions = items is Items.OBJECTS or re.search(r"from __future__ import .*annotations", use.snippet.code)
    return PYTHON_HELPER.format(
        name=name,
        parameter=f"{result} | None" if has_unions else f'"{result} | None"',
        purpose=PURPOSE,
        fields="\t\tfields = step if isinstance(step, dict) else vars(step)\n" if items is Items.EITHER else "",
        type="step.type" if items is Items.OBJECTS else f'{source}["type"]',
        content="step.content" if items is Items.OBJECTS else f'{source}.get("content")',
    )


def _is_imported_above(name: str, use: ir.Node) -> bool:
    """By an import that always runs."""
    variable = use.program.scope.variables.get(name)
    return variable is not None and any(
        binding.program is use.program
        and binding.end < use.start
        and all(isinstance(outer, ir.Import | ir.Block) for outer in binding.ancestors())
        for binding in variable.bindings
    )


def _script_helper(name: str, style: Style, namespace: str | None) -> str:
    step, item = (f"{namespace}.Step", f"{namespace}.Step | {namespace}.Content") if namespace else ("any", "any")
    parameter, item = (f": {array_of(step)} | undefined", f"<{item}>") if style.typed else ("", "")
    return SCRIPT_HELPER.format(name=name, parameter=parameter, item=item, purpose=PURPOSE)


def _insert_definition(patch: Patch, use: ir.Node, code: str) -> None:
    """After the last import above the use. Without one, above the statement of the use and its comments."""
    program = use.program
    statement = [use, *use.ancestors()][-2]
    earlier = program.items[: list(program.items).index(statement)]
    imports = [item for item in earlier if any(isinstance(node, ir.Import) for node in item.walk(lambda _: False))]
    gap = "\n\n" if patch.style(use).python else "\n"
    margin = indentation(statement)
    code = "".join(margin + line for line in code.splitlines(keepends=True))
    text = program.source.code
    following = program.items[list(program.items).index(imports[-1]) + 1] if imports else None
    if following and line_end(imports[-1]) <= following.start:
        offset = line_end(imports[-1])
        blank = re.compile(r"\s*").match(text, offset)
        missing = gap[max(0, len(LINE_END.findall(blank[0] if blank else "")) - 1) :]
        patch.insert(use, offset, f"\n{gap}{code.rstrip()}{missing}")
        return
    above = ATTACHED_LINES.search(text[max(0, line_start(statement) - 4000) : line_start(statement)])
    offset = line_start(statement) - (len(above[0]) if above else 0)
    # At the top of a file, a line comment is its header, and stays there.
    is_header = offset == 0 and not text.startswith(("/**", "@"))
    patch.insert(use, line_start(statement) if is_header else offset, f"{code}{gap}")


def array_of(element: str) -> str:
    """The parser cannot read `import("a").B.C[]`."""
    return f"Array<{element}>" if "(" in element else f"{element}[]"


def types_namespace(patch: Patch, use: ir.Node) -> str:
    """The file's name for `Interactions`, which is imported if need be."""
    imports = [
        node
        for node in use.program.walk(lambda _: False)
        if isinstance(node, ir.Import)
        and node.specifier.startswith(schema.NODE_PACKAGE)
        and node.member
        and node.target
    ]
    for node in imports:
        if node.member_name == "Interactions" and node.target:
            return node.target.name
    named = [
        node
        for node in imports
        if node.parent and re.match(r"import\b[^;]*?\{", node.parent.text) and node.member_name != "default"
    ]
    taken = use.program.scope.variables.get("Interactions")
    if not named or (taken and taken.bindings) or not named[-1].parent:
        return _import_namespace(patch, use, "GenAIInteractions" if taken and taken.bindings else "Interactions")
    keyword = "" if named[-1].parent.text.startswith("import type") else "type "
    patch.insert(use, named[-1].end, f", {keyword}Interactions")
    return "Interactions"


def _import_namespace(patch: Patch, use: ir.Node, name: str) -> str:
    """On a line of its own, above the first import. A file without any may be a script, and must stay one."""
    style = patch.style(use)
    package = style.string(schema.NODE_PACKAGE)
    first = next((item for item in use.program.items if re.match(r"import[\s{]", item.text)), None)
    if first is None:
        return f"import({package}).Interactions"
    member = "Interactions" if name == "Interactions" else f"Interactions as {name}"
    patch.insert(use, first.start, f"import type {{ {member} }} from {package}{style.semicolon}\n{indentation(first)}")
    return name
