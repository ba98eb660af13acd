"""The helper that a fix may add to a file, and the type import that TypeScript may need."""

import re
from collections.abc import Callable
from enum import Enum, auto
from functools import partial

from flake8_interactions import limits, schema
from flake8_interactions.fixes.lines import indentation, line_start, starts_line
from flake8_interactions.fixes.patches import Patch, require
from flake8_interactions.fixes.spelling import is_python, is_typed
from flake8_interactions.sources.languages import language_of
from flake8_interactions.sources.pages import LINE_END
from flake8_interactions.syntax import ir

PURPOSE = "the model's content and its tool and thought steps as one list, if any."
# Comments and decorators, but no shebang or coding line.
ATTACHED_LINES = re.compile(r"(?m)(?:^[ \t]*(?:#(?!!|.*coding[:=])|//|/?\*|@).*\n)*\Z")
BUILTINS = re.compile(r"\b(?:min|vars)(?=\()|(?<=, )(?:dict|str)(?=\))")
WORK = (ir.Function, ir.Class, ir.Loop, ir.Await)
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
function {name}{signature} {{
{types}\tconst items = {steps}.flatMap{item}((step) => {{
\t\tif (step.type === "model_output") return step.content ?? [];
\t\treturn step.type === "user_input" ? [] : [step];
\t}});
\treturn {result};
}}
"""
STEP_TYPE = "\ttype Step = { type: string; content?: Step[] };\n"
# The SDK's steps give its items, and any other type stays what it is.
FLAT_TYPE = """\
\ttype Output<Item> = { type: "model_output"; content?: Item[] };
\ttype Inner<S> = S extends Output<infer Item> ? Item : never;
\ttype Flat = Steps extends (infer S)[] ? (S | Inner<S>)[] : Steps;
"""
READER_PURPOSE = "the steps of a reply whose type still declares the old list."
READER = """\
/** Returns {purpose} */
function {name}<Reply>(reply: Reply | null | undefined) {{
\ttype Steps = Reply[keyof Reply & ("outputs" | "steps")];
\treturn (reply as {{ steps?: unknown }} | undefined)?.steps as Steps;
}}
"""


class Items(Enum):
    """What the helper's steps are. The values are its name in Python."""

    OBJECTS = "flatten_steps"
    DICTS = "flatten_step_dicts"
    EITHER = "flatten_any_steps"


class Typing(Enum):
    """What TypeScript takes the helper's steps for."""

    SDK = auto()
    OWN = auto()  # A type of the project's, `any` or `unknown`, which the result keeps.
    EITHER = auto()


def flattener(patch: Patch, first_use: ir.Node, items: Items, typing: Typing) -> str:
    """The helper's name. Every fix of a file asks for the same edit, so it is added once."""
    if language_of(first_use.snippet).has_dicts:
        return define(patch, first_use, items.value, PURPOSE, lambda name: _python_helper(name, items, first_use))
    return define(patch, first_use, "flattenSteps", PURPOSE, partial(_script_helper, patch, first_use, typing))


def steps_reader(patch: Patch, first_use: ir.Node) -> str:
    """The name of TypeScript's helper for a reply whose own type is out of the fix's reach."""
    return define(
        patch, first_use, "stepsOf", READER_PURPOSE, lambda name: READER.format(name=name, purpose=READER_PURPOSE)
    )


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
    written = code(name)
    for builtin in BUILTINS.findall(written) if is_python(first_use) else ():
        require(
            not _is_hidden(builtin, first_use), f"the file has a `{builtin}` of its own, and the fix needs Python's"
        )
    _insert_definition(patch, first_use, patch.style(first_use.program).restyled(written))
    return name


def _is_hidden(builtin: str, use: ir.Node) -> bool:
    variable = use.program.scope.variables.get(builtin)
    return bool(variable and variable.bindings)


def _with_comment(definition: ir.Node) -> str:
    code = definition.snippet.code
    return code[code.rfind("\n", 0, max(0, line_start(definition) - 1)) + 1 : definition.end]


def _python_helper(name: str, items: Items, use: ir.Node) -> str:
    has_any = is_imported_first("Any", use)
    result = "list[Any]" if has_any else "list"
    source = "step" if items is Items.DICTS else "fields"
    # The SDK needs Python 3.10. Code without it may run on a Python that has no `|` for types.
    has_unions = items is Items.OBJECTS or re.search(r"from __future__ import .*annotations", use.snippet.code)
    return PYTHON_HELPER.format(
        name=name,
        parameter=f"{result} | None" if has_unions and not _is_hidden("list", use) else f'"{result} | None"',
        purpose=PURPOSE,
        fields="\t\tfields = step if isinstance(step, dict) else vars(step)\n" if items is Items.EITHER else "",
        type="step.type" if items is Items.OBJECTS else f'{source}["type"]',
        content="step.content" if items is Items.OBJECTS else f'{source}.get("content")',
    )


def is_imported_first(name: str, first_use: ir.Node) -> bool:
    """Above the place of a helper, by an import that always runs."""
    use = _first_after_setup(first_use)
    variable = use.program.scope.variables.get(name)
    return variable is not None and any(
        binding.program is use.program
        and binding.end < use.start
        and all(isinstance(outer, ir.Import | ir.Block) for outer in binding.ancestors())
        for binding in variable.bindings
    )


def _script_helper(patch: Patch, use: ir.Node, typing: Typing, name: str) -> str:
    result = "items.length > 0 ? items : undefined"
    slots = {"signature": "(steps)", "types": "", "steps": "(steps ?? [])", "item": "", "result": result}
    if is_typed(use.snippet) and typing is Typing.SDK:
        namespace = types_namespace(patch, use)
        slots["signature"] = f"(steps: {array_of(f'{namespace}.Step')} | undefined)"
        slots["types"], slots["item"] = f"\ttype Item = {namespace}.Step | {namespace}.Content;\n", "<Item>"
    elif is_typed(use.snippet):
        types, flat = (FLAT_TYPE, "Flat") if typing is Typing.EITHER else ("", "Steps")
        slots["signature"], slots["types"] = "<Steps>(steps: Steps)", STEP_TYPE + types
        slots["steps"], slots["result"] = "((steps ?? []) as Step[])", f"({result}) as {flat} | undefined"
    return SCRIPT_HELPER.format(name=name, purpose=PURPOSE, **slots)


def _first_after_setup(use: ir.Node) -> ir.Node:
    """The statement of the use, if that comes before the end of the set-up."""
    own = next((node for node in (use, *use.ancestors()) if node.parent is use.program), use)
    first = use.program.once(_end_of_setup)
    return first if first and first.start < own.start else own


def _end_of_setup(program: ir.Program) -> ir.Node | None:
    """The first statement that defines something or does the program's work. A cell's set-up is only its imports."""
    for item in program.items:
        nodes = [*item.walk(lambda _: False)]
        has_import = any(isinstance(node, ir.Import) for node in nodes)
        is_work = any(isinstance(node, WORK) for node in nodes) or ".interactions." in item.text
        if not has_import and (is_work or item.location.cell) and starts_line(item.statement):
            return item
    return None


def _insert_definition(patch: Patch, use: ir.Node, code: str) -> None:
    """Above the comments of that statement. At the top of a file, a line comment is its header, and stays there."""
    statement, text = _first_after_setup(use).statement, use.snippet.code
    start, gap, margin = line_start(statement), patch.style(use).gap, indentation(statement)
    above = ATTACHED_LINES.search(text[max(0, start - limits.STYLE_SAMPLE) : start])
    offset = start - (len(above[0]) if above else 0)
    if offset == 0 and not text.startswith(("/**", "@")):
        offset = start
    before = text[:offset]
    blank_lines = len(LINE_END.findall(before[len(before.rstrip()) :])) - 1
    has_code_above = statement.start > use.program.items[0].start
    code = "".join(margin + line if line.strip() else line for line in code.splitlines(keepends=True))
    patch.insert(use, offset, gap[blank_lines:] * has_code_above)  # On its own, as two helpers need it only once.
    patch.insert(use, offset, code + gap)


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
