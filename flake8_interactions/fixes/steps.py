"""Fixes, all unsafe, for code that reads `steps` as if they were the old list."""

from flake8_interactions.fixes.helpers import flattener
from flake8_interactions.fixes.last_text import write_output_text
from flake8_interactions.fixes.patches import Patch, fixing, indentation, is_tight, require, starts_line
from flake8_interactions.fixes.rebuilt_list import items_of
from flake8_interactions.flow.guards import written_at
from flake8_interactions.flow.observations import Observations
from flake8_interactions.flow.roles import Api, Form, Role
from flake8_interactions.syntax import ir
from flake8_interactions.syntax.queries import dressed

# What may stand between `steps` and `text` in `steps.at(-1).content[0].text`.
LINKS = frozenset({"at", "pop", "content"})


@fixing("Read `output_text`")
def use_output_text(patch: Patch, step: Api) -> None:
    listed = step.parent
    read = listed.token.parent if listed and listed.token else None
    require(isinstance(read, ir.Attribute) and step.form is Form.SDK and not step.nearest(Role.EVENT))
    assert isinstance(read, ir.Attribute)
    node: ir.Node = read
    while not (isinstance(node, ir.Attribute) and node.name == "text"):
        parent = dressed(node).parent
        require(isinstance(parent, ir.Attribute | ir.Index | ir.Call) and parent.children[0] is dressed(node))
        require(not isinstance(parent, ir.Attribute) or parent.name in LINKS or parent.name == "text")
        assert parent is not None
        node = parent
    patch.doubt()
    write_output_text(patch, read, node)


@fixing("Go through the steps' content as one flat list")
def flatten_steps(patch: Patch, seen: Observations, step: Api) -> None:
    listed = step.parent
    require(listed and listed.role is Role.STEPS and listed.token and seen.reads_at[listed.token])
    assert listed is not None and listed.token is not None
    read = seen.reads_at[listed.token][0]
    node = written_at(read).node
    require(not isinstance(node, ir.Entry) and "content" not in seen.fields_read(step.subject))
    patch.doubt()
    patch.wrap(node, f"{flattener(patch, node, items_of(read), has_sdk_types=False)}(", ")")


@fixing("Keep only the `model_output` steps")
def keep_model_output(patch: Patch, step: Api) -> None:
    taker = step.token
    require(taker)
    assert taker is not None
    patch.doubt()
    style = patch.style(taker)
    wanted = style.string("model_output")
    if isinstance(taker, ir.Call) and isinstance(taker.callee, ir.Attribute) and not style.python:
        patch.insert(taker, taker.callee.key.start, f"filter((step) => step.type === {wanted}).")
        return
    require(isinstance(taker, ir.Loop) and isinstance(taker.target, ir.Name) and taker.source)
    assert isinstance(taker, ir.Loop) and taker.target and taker.source
    is_dict = style.python and step.form is not Form.SDK
    tag = f"{taker.target.text}[{style.string('type')}]" if is_dict else f"{taker.target.text}.type"
    if not isinstance(taker.body, ir.Block):
        require(
            style.python
            and (is_tight(taker.source) or taker.source.end == taker.end)
            and not taker.enclosing(ir.Template)
        )
        patch.insert(taker, taker.end, f" if {tag} == {wanted}")
        return
    first = taker.body.items[0].statement
    require(starts_line(first))
    margin = indentation(first)
    skip = (
        f"if {tag} != {wanted}:\n{margin}{style.indent}continue"
        if style.python
        else f"if ({tag} !== {wanted}) continue{style.semicolon}"
    )
    patch.insert(first, first.start, f"{skip}\n{margin}")
