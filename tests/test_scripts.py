import pytest

from flake8_interactions.sources.pages import Grammar, Page
from flake8_interactions.sources.scripts import script_blocks
from tests.containers import LINE_ENDS, SCRIPT_CALL, findings_in, fixed, places_in


def blocks(text):
    return [(snippet.language, snippet.code) for snippet in script_blocks(Page("a.html", text))]


@pytest.mark.parametrize(
    ("attributes", "language"),
    [
        ("", Grammar.JAVASCRIPT),
        (" type=module async", Grammar.JAVASCRIPT),
        (' TYPE="Text/JavaScript"', Grammar.JAVASCRIPT),
        (' type="text/babel"', Grammar.JAVASCRIPT),
        (' type="application/typescript"', Grammar.TYPESCRIPT),
        ("\n  setup\n  lang='ts'\n  generic=\"T extends List<U>\"\n", Grammar.TYPESCRIPT),
        (' lang="tsx"', Grammar.TSX),
        (' data-type="json" data-src="x"', Grammar.JAVASCRIPT),
        (' lang="coffee"', None),
        (' type="importmap"', None),
        (' type="application/ld+json"', None),
        (' type="text/x-template"', None),
        (' src="app.js"', None),
    ],
)
def test_attributes_give_the_language(attributes, language):
    assert blocks(f"<script{attributes}>go()</SCRIPT >") == ([(language, "go()")] if language else [])


@pytest.mark.parametrize(
    "before",
    [
        "<!-- <script>no()</script> -->",
        "<!-->",
        "<textarea><script>no()</script></textarea>",
        '<textarea v-model="text" />',
        '<p title="<script>no()</script>">It\'s</p>',
        "{#if a <b}",
        '<script src="app.js" />',
        "<script-editor>no()</script-editor>",
    ],
)
def test_markup_neither_adds_nor_hides_a_script(before):
    assert blocks(f"{before}<script>go('<!--')</script>") == [(Grammar.JAVASCRIPT, "go('<!--')")]


@pytest.mark.parametrize("junk", ["<a ", "<a b='", '<a b="', "<!-- -->", "<", "<style/>"])
def test_many_unfinished_tags(junk):
    assert blocks(junk * 50_000 + "<script>go()") == [(Grammar.JAVASCRIPT, "go()")]


@pytest.mark.parametrize("name", ["a.html", "a.vue", "a.svelte"])
def test_blocks_share_names_and_the_markup_is_not_code(name):
    text = f"<script>{SCRIPT_CALL}</script>\n<p>reply.outputs</p>\n😀<script>show(reply.outputs)</script>"
    assert [finding.location.start for finding in findings_in({name: text})] == [(3, 21)]


def test_noqa():
    assert places_in({"a.vue": f"<script>\n{SCRIPT_CALL}\nshow(reply.outputs); // noqa: GIA101\n</script>"}) == []


@pytest.mark.parametrize("newline", LINE_ENDS)
def test_a_fix_keeps_every_other_byte(newline):
    def page(field):
        text = f"<!-- café -->\n<script>\n  {SCRIPT_CALL}\n  show(reply.usage.{field});\n</script>\n"
        return text.replace("\n", newline).encode("cp1252")

    assert fixed({"a.html": page("total_reasoning_tokens")}, "a.html") == page("total_thought_tokens")
