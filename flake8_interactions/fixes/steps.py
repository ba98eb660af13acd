"""Fixes for code that reads `steps` as if they were the old list."""

from flake8_interactions import schema
from flake8_interactions.fixes.absence import empty_default
from flake8_interactions.fixes.last_text import OUTPUT_TEXT, default_around
from flake8_interactions.fixes.lines import indentation, starts_line
from flake8_interactions.fixes.outputs import OutputsFixes
from flake8_interactions.fixes.patches import Patch, expect, fixing, is_tight, present, require
from flake8_interactions.fixes.rebuilt_list import call_helper
from flake8_interactions.fixes.renames import weigh_receivers
from flake8_interactions.fixes.tool_steps import TOOLS, is_filtered
from flake8_interactions.flow.facts import Facts
from flake8_interactions.flow.questions.histories import histories
from flake8_interactions.flow.roles import Evidence, Form, Role
from flake8_interactions.flow.values import Api
from flake8_interactions.syntax import ir
from flake8_interactions.syntax.queries import dressed

# What may stand between `steps` and `text` in `steps.at(-1).content[0].text`.
LINKS = frozenset({"at", "pop", "content"})


@fixing("Read `output_text`")
def use_output_text(patch: Patch, step: Api) -> None:
    read = expect(present(present(step.parent).token).parent, ir.Attribute)
    require(step.form is Form.SDK and not step.nearest(Role.EVENT))
    node: ir.Node = read
    while not (isinstance(node, ir.Attribute) and node.name == "text"):
        parent = present(dressed(node).parent)
        require(isinstance(parent, ir.Attribute | ir.Index | ir.Call) and parent.children[0] is dressed(node))
        require(not isinstance(parent, ir.Attribute) or parent.name in LINKS or parent.name == "text")
        node = parent
    patch.doubt(why="`output_text` is the final text, which need not be in this step")
    patch.needs_sdk = True
    before, after = default_around(patch, node, read)
    patch.splice(read, node.start, read.start, before)
    patch.splice(read, read.key.start, node.end, OUTPUT_TEXT + after)


@fixing("Go through the steps' content as one flat list")
def flatten_steps(patch: Patch, facts: Facts, step: Api) -> None:
    listed = present(step.parent)
    reads = facts.reads_at[present(listed.token)]
    require(listed.role is Role.STEPS and reads)
    read = reads[0]
    node = read.written
    require(not isinstance(node, ir.Entry) and "content" not in facts.fields_read(step.subject))
    # A filter by type plainly wants the old items, and cannot tell where in the list they were.
    is_plain = is_filtered(facts, read, schema.CONTENT_TYPES | TOOLS) and not step.nearest(Role.EVENT)
    patch.doubt(not is_plain, "the list would have other items, at other positions", node)
    entries = (entry.value for history in facts.once(histories) for entry in history.entries)
    is_sent = any(isinstance(value, Api) and value.subject == step.subject for value in entries)
    patch.doubt(is_sent, "the items are sent back, and outside a step the model's content is the user's", node)
    patch.doubt(step.origin.evidence is Evidence.SHAPE, "only its shape shows that the value is an interaction")
    weigh_receivers(patch, facts, read.token)
    helper = facts.once(OutputsFixes).helper(patch, read)
    call_helper(patch, node, helper, None if empty_default(node) else "[]")


@fixing("Keep only the `model_output` steps")
def keep_model_output(patch: Patch, step: Api) -> None:
    taker = present(step.token)
    patch.doubt(why="the loop would no longer see the other steps")
    style = patch.style(taker)
    wanted = style.string("model_output")
    if isinstance(taker, ir.Call) and isinstance(taker.callee, ir.Attribute) and not style.language.has_dicts:
        patch.insert(taker, taker.callee.key.start, f"filter((step) => step.type === {wanted}).")
        return
    taker = expect(taker, ir.Loop)
    name, source = expect(taker.target, ir.Name).name, present(taker.source)
    tag = style.field(name, "type", is_key=step.form is not Form.SDK)
    if not isinstance(taker.body, ir.Block):
        require(taker.enclosing(ir.Comprehension) and not taker.enclosing(ir.Template))
        require(is_tight(source) or source.end == taker.end)
        patch.insert(taker, taker.end, f" if {tag} == {wanted}")
        return
    require(taker.body.items)
    first = taker.body.items[0].statement
    require(starts_line(first))
    margin = indentation(first)
    skip = style.skip_if(f"{tag} {style.unequal} {wanted}", margin)
    patch.insert(first, first.start, f"{skip}\n{margin}")
