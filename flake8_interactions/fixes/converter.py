"""The exact form for a history: its turns stay as they are, and a helper makes steps of them at the request."""

import re

from flake8_interactions import schema
from flake8_interactions.fixes.differences import CONTENT_UNION, NO_LONGER_CONTENT
from flake8_interactions.fixes.helpers import array_of, define, types_namespace
from flake8_interactions.fixes.history_safety import REQUEST_IS_SEEN, request_viewers
from flake8_interactions.fixes.patches import Patch, present, require
from flake8_interactions.fixes.spelling import is_python
from flake8_interactions.fixes.uses import call_taking
from flake8_interactions.fixes.variables import earliest, item_of
from flake8_interactions.flow.facts import Facts, Send, grouped, reachable
from flake8_interactions.flow.questions.histories import History, Kind, histories
from flake8_interactions.flow.questions.requests import settings
from flake8_interactions.flow.questions.structure import meet, ways_to
from flake8_interactions.flow.roles import Form, Role
from flake8_interactions.flow.values import Api, Object, Shape, Write, objects, strings, value_of
from flake8_interactions.syntax import ir
from flake8_interactions.syntax.queries import annotations_of, bare

ITEM_ROLES = Role.OUTPUT, Role.CONTENT, Role.STEP, Role.DELTA
PURPOSE = "the turns of a history as the steps that `input` takes."
PYTHON_CONVERTER = '''\
def {name}(history) -> list:
\t"""Return {purpose}"""

\tdef as_dict(item) -> dict:
\t\treturn item if isinstance(item, dict) else item.model_dump(exclude_none=True)

\tdef as_dicts(content) -> list:
\t\tif isinstance(content, str):
\t\t\treturn [{{"type": "text", "text": content}}]
\t\titems = [content] if isinstance(content, dict) else content or []
\t\treturn [as_dict(item) for item in items]

\tsteps: list = []
\tfor turn in as_dicts(history):
\t\tif turn.get("type") in ("user_input", "model_output"):
\t\t\tsteps.append(turn)
\t\t\tcontinue
\t\tkind = "user_input" if turn.get("role", "user") == "user" else "model_output"
\t\tblocks: list = []
\t\tfor item in as_dicts(turn["content"]) if "role" in turn else [turn]:
\t\t\tif item["type"] not in ("text", "image", "audio", "video", "document"):
\t\t\t\tsteps.append(item)
\t\t\t\tblocks = []
\t\t\t\tcontinue
\t\t\tif not blocks:
\t\t\t\tsteps.append({{"type": kind, "content": blocks}})
\t\t\tblocks.append(item)
\treturn steps
'''
SCRIPT_CONVERTER = """\
/** Returns {purpose} */
function {name}(history{unknown}){result} {{
{item_type}\tconst asList = (content{unknown}){items} => {{
\t\tif (typeof content === "string") return [{{ type: "text", text: content }}];
\t\treturn [content ?? []].flat(){as_items};
\t}};
\tconst steps{items} = [];
\tfor (const turn of asList(history)) {{
\t\tif (turn.type === "user_input" || turn.type === "model_output") {{
\t\t\tsteps.push(turn);
\t\t\tcontinue;
\t\t}}
\t\tconst isUser = (turn.role ?? "user") === "user";
\t\tconst type = isUser ? "user_input" : "model_output";
\t\tlet blocks{items} = [];
\t\tfor (const item of turn.role ? asList(turn.content) : [turn]) {{
\t\t\tif (["text", "image", "audio", "video", "document"].includes(item.type)) {{
\t\t\t\tif (blocks.length === 0) steps.push({{ type, content: blocks }});
\t\t\t\tblocks.push(item);
\t\t\t}} else {{
\t\t\t\tsteps.push(item);
\t\t\t\tblocks = [];
\t\t\t}}
\t\t}}
\t}}
\treturn steps{cast};
}}
"""
TYPE_SLOTS = {
    "unknown": ": unknown",
    "item_type": "\ttype Item = { type: string; role?: string; content?: unknown; text?: string };\n",
    "items": ": Item[]",
    "as_items": " as Item[]",
}
TURN_TYPE = re.compile(r"(?<![\w.])Interactions\.Turn\b")
INPUT_TYPE = re.compile(r"""\[["']input["']\]""")
NO_TURN = "the SDK no longer has `Turn`"
TURN_PURPOSE = "One speaker's part of a history."
TURN = """\
/** {purpose} */
type {name} = {{
\trole?: string;
\tcontent?: string | (Interactions.Step | Interactions.Content)[];
}};
"""


def convert_at_requests(patch: Patch, facts: Facts, group: list[History]) -> None:
    patch.title = "Make steps of the history at the request"
    patch.is_divisible = True
    _declare_turn(patch, facts, group)
    for history in group:
        for entry in history.of_kind(Kind.STEPS):
            require(False, "a list of steps is nested in the history", entry.write.value_node)
        for turn in objects(entry.value for entry in history.of_kind(Kind.TURN)):
            _check_turn(patch, turn)
    sends = [(history, send, write) for history in group for send, write in history.sends]
    for _, _, write in sends:
        is_reply = any(isinstance(held, Api) and held.role is Role.INTERACTION for held in value_of(write))
        require(not is_reply, "`input` may also be a whole reply", write.value_node)
        for annotation in annotations_of(present(write.value_node))[:1]:
            patch.doubt(INPUT_TYPE.search(annotation.text), "the type of `input` no longer takes turns", annotation)
    viewer = next(request_viewers(facts, group), None)
    late = (write for history, send, write in sends if not _is_taken_at(facts, history, send, write))
    shared = next(late, None) or next((write for _, _, write in sends if write.owner.readers("input")), None)
    if (viewer or shared) and all(bodies := [_body_of(facts, send) for _, send, _ in sends]):
        for body in filter(None, bodies):
            _convert_in_copy(patch, facts, body)
        return
    require(not shared, "the request's `input` is read or changed before it is sent", shared and shared.value_node)
    patch.doubt(viewer, REQUEST_IS_SEEN, viewer)
    for _, _, write in sends:
        value = present(write.value_node)
        name = _converter(patch, facts, value)
        if not (isinstance(call := bare(value), ir.Call) and call.name == name):
            patch.wrap(value, *((f"{name}([", "])") if _is_lone_item(write) else (f"{name}(", ")")))


def _body_of(facts: Facts, send: Send) -> ir.Node | None:
    """The variable or field that the call takes its request from, if that is sure to have an `input`."""
    for name in (node for node in send.node.walk(lambda _: False) if re.fullmatch(r"[\w.]+", node.text)):
        is_whole = isinstance(name.parent, ir.Spread | ir.Entry) or call_taking(name)
        values = facts.ask.values(name) if is_whole and (is_python(name) or not annotations_of(name)) else []
        records = objects(values, Shape.RECORD)
        writes = [[write for write in record.writes("input") if isinstance(write.node, ir.Entry)] for record in records]
        if values and len(records) == len(values) and all(writes) and not any(_is_lone_item(w[0]) for w in writes):
            return name
    return None


def _convert_in_copy(patch: Patch, facts: Facts, body: ir.Node) -> None:
    style, name = patch.style(body), _converter(patch, facts, body)
    steps = style.pair("input", f"{name}({style.field(body.text, 'input', is_key=True)})")
    if isinstance(body.parent, ir.Spread) and type(body.parent.parent) is ir.Record:
        patch.insert(body, body.end, f", {steps}")
    else:
        patch.wrap(body, *style.record(f"{style.unpack}\0", steps).split("\0"))


def _declare_turn(patch: Patch, facts: Facts, group: list[History]) -> None:
    """The turns get a type of the file's own, which no request takes. So all requests must be converted, and here."""
    turns = objects(entry.value for history in group for entry in history.of_kind(Kind.TURN))
    near = next((turn.node for turn in turns if turn.node and "Interactions.Turn" in turn.node.snippet.code), None)
    if near is None:
        return
    programs = _linked_programs(facts, near)
    typed = [program for program in programs if TURN_TYPE.search(program.source.code)]
    sends = (send for send in facts.sends if send.node.program in programs)
    writes = (write for send in sends for write in settings(facts, send, "input"))
    inputs = {write for write in writes if not isinstance(write.value_node, ir.Constant | ir.Template)}
    converted = {write for history in group for _, write in history.sends if write.node.program is near.program}
    require(typed == [near.program] and inputs <= converted and patch.style(near).typed, NO_TURN, near)
    patch.doubt(any(CONTENT_UNION.search(program.source.code) for program in programs), NO_LONGER_CONTENT, near)
    uses = [*TURN_TYPE.finditer(near.snippet.code)]
    first = next((item for item in near.program.items if item.end > uses[0].start()), near)
    name = define(patch, first, "HistoryTurn", TURN_PURPOSE, lambda name: TURN.format(name=name, purpose=TURN_PURPOSE))
    for use in uses:
        patch.splice(near, *use.span(), name)


def _linked_programs(facts: Facts, node: ir.Node) -> list[ir.Program]:
    """Those that a type of this file can reach."""
    project = facts.project
    paths = set(reachable([node.snippet.page.path], lambda path: [*project.imports(path), *project.importers(path)]))
    return [program for program in facts.programs if program.source.page.path in paths]


def _check_turn(patch: Patch, turn: Object) -> None:
    node = present(turn.node)
    is_of_class = isinstance(node, ir.Call) and node.name != "dict" and is_python(node)
    require(not is_of_class, NO_TURN, node)
    require(turn.writes("content") or isinstance(node, ir.Class), "the turn has no `content`", node)
    require(set(strings(turn.stored("role"))) <= schema.ROLE_STEPS.keys(), "no step stands for this role", node)
    for write in turn.writes("content"):
        if _is_lone_item(write):
            patch.wrap(present(write.value_node), "[", "]")


def _is_lone_item(write: Write) -> bool:
    """Python's SDK never took its own object outside a list, so there is no shape to keep."""
    values = value_of(write)
    items = [
        value for value in values if isinstance(value, Api) and value.role in ITEM_ROLES and value.form is Form.SDK
    ]
    is_lone = bool(items) and is_python(write.node)
    require(not is_lone or items == values, "this is a lone item of a reply only at times", write.node)
    return is_lone


def _is_taken_at(facts: Facts, history: History, send: Send, write: Write) -> bool:
    """The converter copies the list, so nothing may change that between the copy and the request."""
    holder, value = write.node.parent, present(write.value_node)
    if send.node.contains(value) or (isinstance(write.node, ir.Entry) and holder and _is_handed_on(holder)):
        return True
    pairs = meet(facts, value, send.node)
    ways = (calls for entry in history.entries for calls in ways_to(facts, entry.write.node).values())
    additions = {call for calls in ways for call in calls}
    return bool(pairs) and all(_is_undisturbed(copy, request, value, additions) for copy, request in pairs)


def _is_undisturbed(copy: ir.Node, request: ir.Node, value: ir.Node, additions: set[ir.Node]) -> bool:
    if request.contains(copy):
        return True
    block = copy.enclosing(ir.Block)
    first, last = item_of(block, copy), item_of(block, request)
    if not (block and first and last and first.start < last.start):
        return False
    names = {node.variable for part in (copy, value) for node in part.walk() if isinstance(node, ir.Name)}
    later = (node for item in block.items if first.start < item.start <= last.start for node in item.walk())
    return not any(node in additions or (isinstance(node, ir.Name) and node.variable in names) for node in later)


def _is_handed_on(record: ir.Node) -> bool:
    return isinstance(record.parent, ir.Call) and record.parent.name not in ("dict", "partial")


def _first_inputs(facts: Facts) -> dict[object, ir.Node]:
    """In each file, the `input` above which the helper goes."""
    sends = (pair for history in facts.once(histories) for pair in history.sends)
    nodes = [node for send, write in sends for node in (write.value_node, send.node) if node]
    return {scope: earliest(own) for scope, own in grouped(nodes, lambda node: node.program.scope).items()}


def _converter(patch: Patch, facts: Facts, use: ir.Node) -> str:
    first = facts.once(_first_inputs)[use.program.scope]
    style = patch.style(first)
    if style.language.has_dicts:
        return define(
            patch, first, "turns_to_steps", PURPOSE, lambda n: PYTHON_CONVERTER.format(name=n, purpose=PURPOSE)
        )

    def code(name: str) -> str:
        slots = dict.fromkeys(TYPE_SLOTS.keys() | {"result", "cast"}, "")
        if style.typed:
            steps = array_of(f"{types_namespace(patch, first)}.Step" if patch.needs_sdk else "object")
            slots = TYPE_SLOTS | {"result": f": {steps}", "cast": f" as {steps}" * patch.needs_sdk}
        return SCRIPT_CONVERTER.format(name=name, purpose=PURPOSE, **slots)

    return define(patch, first, "turnsToSteps", PURPOSE, code)
