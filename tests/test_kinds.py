"""Scripts without a suffix, and the templates of components."""

import pytest

from flake8_interactions.sources.documents import open_document
from flake8_interactions.sources.pages import Grammar
from flake8_interactions.sources.shebangs import shebang_language
from flake8_interactions.syntax.parsing import count_errors
from tests.commands import working_folder
from tests.containers import LINE_ENDS, PYTHON_CALL, SCRIPT_CALL, findings_in, fixed, places_in
from tests.editing import LEGACY, LEGACY_SCRIPT, MIGRATED

folder = pytest.fixture(working_folder, name="folder")

CALL = SCRIPT_CALL.removeprefix("const reply = ")
SHEBANG = "#!/usr/bin/env python3\n"


@pytest.mark.parametrize(
    ("line", "language"),
    [
        ("#!/usr/bin/python3.13t -u", Grammar.PYTHON),
        ("\ufeff#! /usr/bin/env -S uv run --script\r", Grammar.PYTHON),
        ("#!/usr/bin/env -Snode --no-warnings", Grammar.JAVASCRIPT),
        ("#!/usr/bin/env -S node --import tsx", Grammar.TYPESCRIPT),
        ("#!/usr/bin/env -S npx -y tsx@4", Grammar.TYPESCRIPT),
        ("#!/usr/bin/env -S deno run -A", Grammar.TYPESCRIPT),
        ("#!/usr/bin/env -S uv run bash", None),
        ("#!/opt/python/bin/ruby", None),
        ("# python", None),
    ],
)
def test_a_shebang_gives_the_language(line, language):
    assert shebang_language(f"{line}\npython\n".encode()) is language


def test_scripts_are_found_followed_and_fixed(folder):
    files = {"bin/ask": SHEBANG + LEGACY, "bin/run": f"#!/bin/sh\n{LEGACY}", "NOTES": LEGACY, "A.PYW": LEGACY}
    files |= {"bin/tell": f"#!/usr/bin/env node\n{LEGACY_SCRIPT}", "bin/llm.py": PYTHON_CALL}
    files["bin/use"] = f"{SHEBANG}from llm import reply\nreply.outputs\n"
    assert folder.write(files).check().paths == ["A.PYW", "bin/ask", "bin/tell", "bin/use"]
    assert folder.check("bin/use", "bin/run").paths == ["bin/use"]
    assert folder.spawn_check("--stdin-filename=new", stdin=SHEBANG + LEGACY).paths == ["new"]
    folder.check("--fix")
    assert folder.read("bin/ask").decode() == SHEBANG + MIGRATED


def svelte(markup):
    return "a.svelte", f"<script>let reply; async function ask() {{ reply = {CALL} }}</script>\n{markup}"


def vue(markup):
    script = f"const reply = ref(); async function ask() {{ reply.value = {CALL} }}"
    return "A.VUE", f"<script setup lang='ts'>{script}</script>\n<template>{markup}</template>"


def astro(markup):
    return "a.astro", f"---\n{SCRIPT_CALL}\n---\n{markup}"


# The token of each finding follows a `!`.
TEMPLATES = [
    svelte('<p title="It\'s {reply.!outputs.length}" on:click={() => { show("}", reply.!outputs) }} {...reply} />'),
    svelte("{#each reply.!outputs as { text }, i (i)}{text}{:else}None{/each}"),
    svelte("{#each reply.steps as step}{step.!text}{/each}"),
    svelte("{#each others as reply}{reply.steps[0].text}{/each}"),
    svelte('{#each reply.steps as s}{#if s.type === "model_output"}{s.content[0]}{:else if a}{:else}{/if}{/each}'),
    svelte("{#await Promise.resolve(reply)}…{:then r}{@const all = r.!outputs}{@html all}{:catch e}{e}{/await}"),
    svelte("{#snippet row(r)}{r.!outputs}{/snippet}{#key a}{@render row(reply)}{/key}"),
    svelte("<!-- {reply.outputs} --><style>p { color: red }</style>reply.outputs"),
    vue('<p v-if="reply.!outputs" :title="reply.!outputs" @click="a = 1; show(reply.!outputs)"/><p v-else>a</p>'),
    vue("<p>{{ reply?.!outputs // why\n }}</p><input disabled title='reply.outputs'><br></br>"),
    vue('<ul><li v-for="(step, i) in reply.steps" :key="i"><br>{{ step.!text }}</li></ul>'),
    vue("<p v-for='s of reply.steps'><b v-if='s.type === \"model_output\"'>{{ s.content[0] }}</b></p>"),
    vue('<List #row="{ reply }">{{ reply.steps[0].text }}</List>{{ reply.!outputs }}'),
    vue("<!-- {{ reply.outputs }} --><p v-pre><b>{{ reply.outputs }}</b></p>"),
    (
        "a.vue",
        f"<script setup>function useAsk() {{ const r = ref(); (async () => {{ r.value = {CALL} }})();"
        "return { r } }\n"
        "const { r: reply } = useAsk()</script><template>{{ reply.!outputs }}</template>",
    ),
    astro("<ul>{reply.!outputs.map((item) => <li>It's {item.text}</li>)}</ul>{/* reply.outputs */}"),
    astro(f"<script>const own: any = {CALL}\nown.!outputs</script>"),
]


@pytest.mark.parametrize("newline", LINE_ENDS)
@pytest.mark.parametrize(("name", "marked"), TEMPLATES, ids=range(len(TEMPLATES)))
def test_a_template_is_code_that_shares_the_names_of_the_script(name, marked, newline):
    pieces = marked.replace("\n", newline).replace(".!", ".\0").split("\0")
    text = "".join(pieces)
    document = open_document(name, text)
    assert [count_errors(snippet) for snippet in document.snippets if count_errors(snippet)] == []
    found = [document.page(None).offset(finding.location.start) for finding in findings_in({name: text})]
    assert found == [len("".join(pieces[:count])) for count in range(1, len(pieces))]


@pytest.mark.parametrize("component", [svelte, astro])
def test_no_fix_touches_a_template(component):
    name, text = component("<p title='{reply.outputs.at(-1).text}' />")
    assert [finding.fix for finding in findings_in({name: text})] == [None]
    assert places_in({name: f"{text} <!-- noqa: GIA101 -->"}) == []


def test_the_frontmatter_of_astro_is_fixed():
    text = f"\ufeff---\r\n{SCRIPT_CALL}\r\nconst n: number = reply.usage.total_reasoning_tokens;\r\n---\r\n<p>{{n}}</p>"
    assert fixed({"A.ASTRO": text}, "A.ASTRO") == text.replace("reasoning", "thought")


@pytest.mark.parametrize("name", ["a.vue", "a.svelte", "a.astro"])
@pytest.mark.parametrize("junk", ["{", "{{", "{'", "{/*", "<script ", "<a v-if='", "<p>", "<!-- -->"])
def test_much_that_is_unfinished(name, junk):
    assert len(open_document(name, "<template>" + junk * 30_000).snippets) <= 1
