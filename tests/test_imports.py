"""Imports are resolved as TypeScript, Node, Deno and Python resolve them."""

import json

import pytest

from tests.commands import working_folder
from tests.containers import PYTHON_CALL
from tests.editing import LEGACY_SCRIPT

folder = pytest.fixture(working_folder, name="folder")

ASK = 'export const ask = () => ai.interactions.create({ model: "gemini-3-flash-preview", input: "Hi" });\n'
UNRELATED = "export const ask = () => ({ outputs: [] });\n"
WORKSPACE = {"package.json": {"workspaces": ["app", "ai", "config"]}, "app/package.json": {}}


def paths(*targets, key="@ai", **others):
    return {"compilerOptions": {"paths": {key: targets}}, **others}


# What app/main.ts imports to get ai/lib/g.ts, and the files that say so. ai/src/g.ts is another module.
LAYOUTS = {
    "configDir": (
        "@ai",
        {"tsconfig.json": {"extends": "./a/base"}, "a/base.json": paths("${configDir}/ai/lib/g.ts")},
    ),
    "array": (
        "@ai",
        {
            "tsconfig.json": {"extends": ["./a.json", "./b.json", "./c.json", "./tsconfig.json"]},
            "a.json": paths("src/g"),
            "b.json": paths("lib/g"),
            "c.json": {"compilerOptions": {"baseUrl": "ai"}},
        },
    ),
    "workspace config": (
        "@ai",
        {
            **WORKSPACE,
            "app/tsconfig.json": {"extends": "@a/config/base"},
            "config/package.json": {"name": "@a/config", "exports": {"./base": "./ts/a.json"}},
            "config/ts/a.json": paths("../../ai/lib/g.ts"),
        },
    ),
    "installed config": (
        "@ai",
        {"tsconfig.json": {"extends": "a"}, "node_modules/a/tsconfig.json": paths("${configDir}/ai/lib/g")},
    ),
    "references": (
        "@/g",
        {
            "tsconfig.json": {"files": [], "references": [{"path": "./a.json"}, {"path": "b"}, {"path": "./c.json"}]},
            "a.json": paths("./ai/src/*", key="@/*", include=["ai", "vite.config.ts"]),
            "b/tsconfig.json": paths("../ai/lib/*", key="@/*", include=["../app/**/*.ts"]),
            "c.json": paths("./ai/src/*", key="@/*", exclude=["app"]),
        },
    ),
    "wildcard": (
        "@a/ai/g",
        {**WORKSPACE, "ai/package.json": {"name": "@a/ai", "exports": {"./*": [{"import": "./lib/*.ts"}]}}},
    ),
    "itself": ("a/x/g.js", {"package.json": {"name": "a", "exports": {"./*": None, "./x/*.js": "./ai/lib/*.js"}}}),
    "subpath": ("#ai", {"package.json": {"imports": {"#ai": {"types": "./a.d.ts", "default": "./ai/lib/g.ts"}}}}),
    "deno": ("$ai/g.ts", {"deno.jsonc": {"imports": {"$ai/": "./ai/lib/"}}}),
    "deno's map": (
        "llm",
        {
            "deno.json": {"importMap": "./a/map.json"},
            "a/map.json": {"imports": {"llm": "../ai/src/g.ts"}, "scopes": {"../app/": {"llm": "../ai/lib/g.ts"}}},
        },
    ),
    "deno's workspace": (
        "@a/ai",
        {"deno.json": {"workspace": ["./ai", "./app"]}, "ai/deno.json": {"name": "@a/ai", "exports": "./lib/g.ts"}},
    ),
}


@pytest.mark.parametrize("target", [".", "app/main.ts"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_an_import_leads_to_the_file_that_its_tool_picks(folder, layout, target):
    specifier, configs = LAYOUTS[layout]
    for name, data in configs.items():
        text = json.dumps(data, indent=1)
        is_strict = name.endswith("package.json") or not data
        folder.write({name: text if is_strict else f"\ufeff// A comment\n{text[:-2]}, /* */}}".replace("\n", "\r\n")})
    main = f'import {{ ask }} from "{specifier}";\nshow((await ask()).outputs);\n'
    folder.write({"ai/lib/g.ts": ASK, "ai/src/g.ts": UNRELATED, "app/main.ts": main})
    assert folder.check(target).places == ["app/main.ts:2:20 GIA101"]


@pytest.mark.parametrize("specifier", ["npm:@google/genai", "https://esm.sh/@google/genai@3.0.0/web", "genai"])
def test_the_sdk_under_another_specifier(folder, specifier):
    typed = f'import type {{ Interactions }} from "{specifier}"; export type A = Interactions.ContentDelta;\n'
    folder.write({"deno.json": '{"imports": {"genai": "npm:@google/genai@3"}}', "a.ts": typed})
    assert folder.check().places == [f"a.ts:1:{typed.index('ContentDelta') + 1} GIA501"]
    folder.write({"b.ts": LEGACY_SCRIPT.replace("@google/genai", specifier)}).check("--fix")
    assert folder.read("a.ts").decode() == typed.replace("ContentDelta", "StepDelta")
    assert folder.read("b.ts").decode().startswith(f'import {{ GoogleGenAI, type Interactions }} from "{specifier}";\n')
    assert b"flattenSteps(interaction" in folder.read("b.ts")


@pytest.mark.parametrize("other", ["other/llm.py", "app/llm/prompt.txt", "package/llm.py"])
def test_an_unrelated_module_of_the_same_name_hides_nothing(folder, other):
    ask = 'def ask():\n    return client.interactions.create(model="gemini-3-flash-preview", input="Hi")\n'
    files = {"app/main.py": "from llm import ask\nask().outputs\n", "lib/llm.py": ask, "package/__init__.py": ""}
    assert folder.write({**files, other: "X = 1\n"}).check().places == ["app/main.py:2:7 GIA101"]


@pytest.mark.parametrize(
    ("path", "statement"),
    [
        ("app/main.py", "from . import ask"),
        ("app/views/main.py", "from\t..  import (ask)"),
        ("main.py", "import os, app; ask = app.ask"),
        ("main.py", "from app import (  # Not Asker.\n    ask,\n)"),
    ],
)
def test_the_importers_of_a_package(folder, path, statement):
    ask = 'def ask():\n    return client.interactions.create(model="gemini-3-flash-preview", input="Hi")\n'
    folder.write({"pyproject.toml": "", "app/__init__.py": ask, path: f"{statement}\nask().outputs\n"})
    assert folder.check().codes == ["GIA101"]


def test_a_service_imports_a_package_from_the_top_of_its_repository(folder):
    files = {".git/HEAD": "", "backend/pyproject.toml": "", "shared/__init__.py": "", "shared/llm.py": PYTHON_CALL}
    files["backend/app/main.py"] = "from shared.llm import reply\nprint(reply.outputs)\n"
    assert folder.write(files).check().codes == ["GIA101"]


def test_a_reply_is_followed_through_any_number_of_files_that_only_hand_it_on(folder):
    files = {f"m{n}.py": f"import m{n + 1}\ndef take(value):\n    m{n + 1}.take(value)\n" for n in range(1, 12)}
    files["m0.py"] = f"import m1\n{PYTHON_CALL}\nm1.take(reply)\n"
    files["m12.py"] = "def take(value):\n    print(value.outputs)\n"
    assert folder.write(files).check().codes == ["GIA101"]
