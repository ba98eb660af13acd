import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from flake8_interactions.sources.markdown import code_fences
from flake8_interactions.sources.pages import Grammar, Page
from tests.containers import LINE_ENDS, PYTHON_CALL, SCRIPT_CALL, findings_in, fixed, places_in

READ = "print(reply.outputs[-1].text)"
# What stands before a fence's first line, and before its others.
CONTAINERS = [("", ""), ("- ", "  "), ("10. ", "    "), ("> ", "> "), ("> - ", ">   "), ("- > ", "  > "), ("\t", "\t")]


def fence(code, info="python", first="", margin=""):
    return f"{first}```{info}\n" + textwrap.indent(f"{code}\n```\n", margin, lambda _: True)


def codes(text):
    return [snippet.code for snippet in code_fences(Page("a.md", text))]


@pytest.mark.parametrize(
    ("info", "language"),
    [
        ("Python", Grammar.PYTHON),
        (' py title="a.py"', Grammar.PYTHON),
        ("{code-cell} ipython3", Grammar.PYTHON),
        ("{ .python }", Grammar.PYTHON),
        ("js{1,3}", Grammar.JAVASCRIPT),
        ("ts:app.ts", Grammar.TYPESCRIPT),
        ("tsx", Grammar.TSX),
        ("json", None),
        ("diff", None),
        ("", None),
    ],
)
def test_the_info_string_gives_the_language(info, language):
    assert [s.language for s in code_fences(Page("a.md", fence("x", info)))] == ([language] if language else [])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("~~~py\na\n```\n~~~~\nb", ["a\n```\n"]),
        ("````md\n```py\na\n```\n````\n", []),
        ("```py\na = '''\n    ```\n'''\n```", ["a = '''\n    ```\n'''\n"]),
        ("```py\na", ["a"]),
        ("```py``` is inline\n```py\na\n```", ["a\n"]),
        ("<!--\n```py\na\n```\n-->\n```py\nb\n```", ["b\n"]),
        ("- a\n\n    <!--\n    ```py\n    a\n    ```\n    -->\n```py\nb\n```", ["b\n"]),
        ("    <!-- a\n\n```py\nb\n```", ["b\n"]),
        ("    <!-- a\n\n```py\nb\n```\n\n    -->", ["b\n"]),
        ("  <!-- a\n\n```py\nb\n```\n<!-- c -->", ["b\n"]),
        ("> ```py\n> a\n>\n>b\nc", ["a\n\nb\n"]),
        ("- ```py\n  a\n\nprose\n", ["a\n\n"]),
        ("1. Run\n   ```py\n   a\n2. Then\n   ```py\n   b\n   ```", ["a\n", "b\n"]),
        ('=== "Python"\n    ```py\n    if a:\n        b\n    ```', ["if a:\n    b\n"]),
        ("<Tabs>\n<Tab>\n```py\na\n```\n</Tab>", ["a\n"]),
        ("```py\n!pip install x\n```", ["_             \n"]),
        ("```\n>>> if a:\n...     b\n...\n1\n...\n>>> c\n```", ["if a:\n    b\n\nc\n"]),
        ("> ```vue\n> <p>a</p>\n> <script>\n> b\n> </script>\n> ```", ["\nb\n"]),
    ],
)
def test_what_a_fence_holds(text, expected):
    assert codes(text) == expected


@pytest.mark.parametrize("newline", LINE_ENDS)
@pytest.mark.parametrize(("first", "margin"), [*CONTAINERS, pytest.param("> " * 1000, "> " * 1000, id="deep")])
def test_a_later_fence_sees_an_earlier_one(first, margin, newline):
    text = fence(PYTHON_CALL, "py", first, margin) + "\n" + fence(f"pass\n{READ}", "py", first, margin)
    findings = findings_in({"a.md": text.replace("\n", newline)})
    assert [finding.location.start for finding in findings] == [(7, len(margin) + 13)]


def test_each_language_has_its_own_names():
    assert places_in({"a.md": fence(SCRIPT_CALL, "js") + fence(READ) + fence("reply.outputs", "ts")}) == [
        "a.md:8 GIA101"
    ]


@pytest.mark.parametrize("comment", ["<!-- noqa: GIA101 -->", "<!-- noqa -->", "{/* noqa: GIA101 */}"])
def test_noqa_covers_the_next_fence_only(comment):
    text = f"{comment}\n{fence(PYTHON_CALL + '; ' + READ)}{fence(READ)}<!-- noqa: GIA105 -->\n{fence(READ)}"
    assert places_in({"a.mdx": text}) == ["a.mdx:6 GIA101", "a.mdx:10 GIA101"]


@pytest.mark.parametrize(
    "code",
    [
        f"{PYTHON_CALL}\nprint(len(reply.outputs))",
        'client.interactions.create(\n    model="gemini-3-flash-preview",\n    input="Hi",\n'
        '    response_mime_type="application/json",\n    response_format={"type": "object"},\n)',
    ],
)
@pytest.mark.parametrize(("first", "margin"), CONTAINERS)
def test_a_fix_that_adds_or_removes_lines_stays_in_its_container(first, margin, code):
    expected = fixed({"a.py": code + "\n"}, "a.py")
    assert expected != code + "\n"
    assert codes(fixed({"a.md": fence(code, "py", first, margin)}, "a.md")) == [expected]


def test_a_doctest_is_fixed_within_its_lines():
    text = fence(f">>> {PYTHON_CALL}\n>>> {READ}\nreply.outputs", "pycon")
    assert fixed({"a.md": text}, "a.md") == text.replace("outputs[-1].text", "output_text")
    (finding,) = findings_in({"a.md": text.replace(READ, "len(reply.outputs)")})
    assert finding.fix is None


PIECES = ["```", "````", "~~~", "py", "js", "pycon", "vue", "<script>", "> ", ">", "- ", "1. ", " ", "    ", "\t"]
PIECES += [">>> ", "... ", "<!--", "-->", "x", "😀", "\f", "\n```py\n", "\n> ```js\n> ", *LINE_ENDS]


@settings(derandomize=True, database=None, deadline=None, max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=60).map("".join))
def test_every_character_of_code_maps_to_itself_in_order(text):
    snippets = code_fences(Page("a.md", text))
    offsets = [snippet.page_offset(index) for snippet in snippets for index in range(len(snippet.code))]
    assert "".join(text[offset] for offset in offsets) == "".join(snippet.code for snippet in snippets)
    assert offsets == sorted(set(offsets))
