"""The fix of a test double's `outputs`: its content goes into `model_output` steps, and its text in `output_text`."""

import re
from collections.abc import Sequence
from itertools import groupby

from flake8_interactions import schema
from flake8_interactions.fixes.double_literals import CHANGES_A_TEST, Code, code_of, listed, maker_of, record
from flake8_interactions.fixes.lines import indentation, line_end, line_start, starts_line
from flake8_interactions.fixes.patches import Patch, expect, fixing, is_tight, present, renamed, require
from flake8_interactions.fixes.spelling import Style, is_python
from flake8_interactions.flow.facts import Facts
from flake8_interactions.flow.values import Key, Object, Write, objects, strings
from flake8_interactions.syntax import ir
from flake8_interactions.syntax.queries import bare, only_value


@fixing("Give the double `steps`")
def give_steps(patch: Patch, facts: Facts, reply: Object, write: Write, is_http: bool) -> None:
    patch.doubt(why=CHANGES_A_TEST)
    is_member = isinstance(write.node.parent, ir.Class) or write.node.text.startswith(("self.", "this."))
    require(not is_member and isinstance(write.node, ir.Entry | ir.Assign), "the double's class declares `outputs`")
    for reader in reply.readers("outputs"):
        require(not facts.ask.is_in_test(reader), "a test also reads the double's `outputs`", reader)
    value = bare(present(write.value_node))
    source = bare(only_value(value) or value)
    items = source.items if type(source) is ir.Items else ()
    is_nothing = isinstance(source, ir.Constant) and source.value is None
    require(type(source) is ir.Items or is_nothing or is_http, "the items are not written out in a list", value)
    steps = _steps(patch, facts, reply, value) if not is_nothing else None
    text = None if is_http or _is_of_the_sdk(reply) else _output_text(patch, facts, value, items)
    _write(patch, write, steps, text)


def _is_of_the_sdk(reply: Object) -> bool:
    """Then it works `output_text` out, and makes steps of dicts."""
    return isinstance(reply.node, ir.Call) and reply.node.name == "Interaction"


def _steps(patch: Patch, facts: Facts, reply: Object, value: ir.Node) -> Code | None:
    """None if the list is right as it is."""
    elements = objects(item for made in objects(facts.ask.values(value)) for item in made.stored(Key.ELEMENT))

    def step(content: Code) -> Code:
        models = [reply.node, *(element.node for element in elements)]
        maker = None if _is_of_the_sdk(reply) else maker_of(patch, value, models)
        return record(patch.style(value), maker, type="model_output", content=content)

    if type(value) is not ir.Items:
        return listed([step(code_of(value))]) if elements and _is_content(elements, value) else None
    parts = []
    for is_content, run in groupby(value.items, lambda item: _is_content(objects(facts.ask.values(item)), item)):
        codes = [code_of(item) for item in run]
        parts += [step(listed(codes))] if is_content else codes
    return listed(parts) if any(part.parts for part in parts) else None


def _types_of(item: Object) -> list[str]:
    """A mock often has a `text`, and no `type`."""
    return strings(item.stored("type")) or (["text"] if item.writes("text") else [])


def _is_content(items: list[Object], at: ir.Node) -> bool:
    types = {name for item in items for name in _types_of(item)}
    is_known = types <= schema.CONTENT_TYPES or types <= schema.MOVED_TYPES.keys()
    require(types and is_known and not isinstance(at, ir.Spread), "it is not known which items are content", at)
    return types <= schema.CONTENT_TYPES


def _output_text(patch: Patch, facts: Facts, value: ir.Node, items: Sequence[ir.Node]) -> str | None:
    """The last run of text. Without one, Python's SDK gives an empty string, where a mock would give a mock."""
    runs = groupby(items, lambda item: [_types_of(made) for made in objects(facts.ask.values(item))] == [["text"]])
    texts = [[_text_of(facts, item) for item in run] for is_text, run in runs if is_text]
    style = patch.style(value)
    return " + ".join(texts[-1]) if texts else style.string("") if style.python else None


def _text_of(facts: Facts, item: ir.Node) -> str:
    [made] = objects(facts.ask.values(item))
    if isinstance(item, ir.Name):
        is_dict = type(made.node) is ir.Record and is_python(item)
        return f'{item.name}["text"]' if is_dict else f"{item.name}.text"
    texts = [write.value_node for write in made.writes("text") if write.value_node and item.contains(write.node)]
    require(len(texts) == 1, "the item's text is not written here", item)
    return code_of(texts[0]).opening if is_tight(texts[0]) else f"({code_of(texts[0]).opening})"


def _write(patch: Patch, write: Write, steps: Code | None, text: str | None) -> None:
    node, key, value = write.node, present(write.key), bare(present(write.value_node))
    style, margin, code = patch.style(node), indentation(node), node.snippet.code
    holder = node.parent.parent if isinstance(node.parent, ir.Keywords) else node.parent
    if isinstance(node, ir.Entry) and holder and steps and value is write.value_node and "\n" not in holder.text:
        _replace(patch, holder, _whole_reply(style, holder, node, steps, text))
        return
    patch.rename(key, "steps")
    if steps:
        _replace(patch, value, steps)
    if text and isinstance(node, ir.Assign):
        require(starts_line(node), "the assignment shares its line", node)
        target = code[node.start : key.start] + renamed(key, "output_text") + code[key.end : node.target.end]
        patch.insert(node, line_end(node), f"\n{margin}{target} = {text}{style.semicolon}")
    elif text:
        entry = f"output_text={text}" if isinstance(node.parent, ir.Keywords) else style.pair("output_text", text)
        patch.insert(node, node.end, f",\n{margin}{entry}" if starts_line(node) else f", {entry}")


def _whole_reply(style: Style, holder: ir.Node, entry: ir.Entry, steps: Code, text: str | None) -> Code:
    """One that was on one line may need several now."""
    maker = holder.callee.text if isinstance(holder, ir.Call) else None
    new = record(style, maker, steps=steps, **({"output_text": Code(text)} if text else {}))
    members = [*(holder.arguments if isinstance(holder, ir.Call) else ()), *expect(entry.parent, ir.Record).entries]
    members.sort(key=lambda member: member.start)
    return new._replace(
        parts=[part for other in members for part in (new.parts if other is entry else [code_of(other)])]
    )


def _replace(patch: Patch, node: ir.Node, code: Code) -> None:
    rest = re.sub(r"\s+(?:#|//).*", "", node.snippet.code[node.end : line_end(node)])
    patch.replace(node, code.laid_out(patch.style(node), indentation(node), node.start - line_start(node) + len(rest)))
