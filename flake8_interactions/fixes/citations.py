"""The fix of code that takes its sources from a search's results, which no longer name any."""

from flake8_interactions.fixes.helpers import define
from flake8_interactions.fixes.patches import Patch, expect, fixing, present, require
from flake8_interactions.fixes.variables import earliest, receiver_of
from flake8_interactions.flow.facts import Facts
from flake8_interactions.flow.roles import Role
from flake8_interactions.flow.values import Api
from flake8_interactions.syntax import ir
from flake8_interactions.syntax.queries import bare, references

PURPOSE = "the `url_citation` annotations of a reply's steps or items."
PYTHON_HELPER = '''\
def {name}(items) -> list:
\t"""Return {purpose}"""
\tpages = []
\tfor item in items or []:
\t\tfields = item if isinstance(item, dict) else vars(item)
\t\tif fields["type"] == "url_citation":
\t\t\tpages.append(item)
\t\tpages += {name}(fields.get("content") or fields.get("annotations"))
\treturn pages
'''
SCRIPT_HELPER = """\
/** Returns {purpose} */
function {name}(items«: unknown»)«: {{ url?: string; title?: string }}[]» {{
«\ttype Item = {{ type?: string; url?: string; [field: string]: unknown }};
»\treturn «(»(items ?? [])« as Item[])».flatMap((item) => {{
\t\tif (item.type === "url_citation") return [item];
\t\treturn {name}(item.content ?? item.annotations);
\t}});
}}
"""


@fixing("Go through the pages that the text cites")
def read_citations(patch: Patch, facts: Facts, result: Api) -> None:
    """A citation has `url` and `title` too, so the loop over `step.result` keeps its body."""
    patch.doubt(why="these are the pages that the whole reply cites, not those that one search found")
    read = facts.reads_at[present(present(result.parent).token)][0]
    step, holder = read.receiver, expect(bare(receiver_of(read.written)), ir.Name)
    require(not step.nearest(Role.EVENT), "a stream's citations come in deltas of their own")
    require(not step.nearest(Role.OUTPUTS), "the read of `outputs` must be fixed first")
    require(facts.fields_read(result.subject).isdisjoint({"rendered_content", "search_suggestions"}))
    loops = (outer for outer in holder.ancestors() if isinstance(outer, ir.Loop))
    loop = present(next((loop for loop in loops if loop.target in references(holder)), None))
    items = present(loop.source)
    require(".interactions." not in items.text and "\n" not in items.text)
    style = patch.style(loop)
    code = PYTHON_HELPER if style.language.has_dicts else style.typed_only(SCRIPT_HELPER)
    first = earliest(other.token for other in facts.reads_named["result"] if other.token.program is loop.program)
    name = define(patch, first, style.joined("cited", "pages"), PURPOSE, lambda n: code.format(name=n, purpose=PURPOSE))
    patch.replace(read.written, f"{name}({items.text})")
