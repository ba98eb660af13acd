"""Which SDK gets installed, as each package manager decides it.

The files under lockfiles/ were written by the tools that their folders name, and cut down to the SDK's entries.
"""

import json
from pathlib import Path

import pytest

from flake8_interactions.sources.manifests.ranges import Dialect, landmarks, release
from tests.commands import working_folder
from tests.containers import PYTHON_CALL, SCRIPT_CALL, findings_in, fixed, places_in

folder = pytest.fixture(working_folder, name="folder")

LOCKFILES = Path(__file__).parent / "lockfiles"
SDK = "@google/genai"
PIN = "google-genai==1.75.0"
CODE = {"app.py": PYTHON_CALL, "app.js": SCRIPT_CALL}
FORMS = {
    "plain": str.encode,
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
}
forms = pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)


def package(**fields):
    return json.dumps(fields, indent=2)


def importing(name):
    return f'import {{ GoogleGenAI }} from "{name}";\n{SCRIPT_CALL}\n'


def judged(files):
    """Each finding as `name code`."""
    return [f"{place.partition(':')[0]} {place[-6:]}" for place in places_in(files)]


def script(*lines):
    return "".join(f"# {line}".rstrip() + "\n" for line in ("/// script", *lines, "///"))


@forms
@pytest.mark.parametrize(
    ("name", "command"),
    [
        ("uv/uv.lock", "uv lock --upgrade-package google-genai"),
        ("uv/pylock.toml", "uv export -o pylock.toml"),
        ("pip/pylock.dev.toml", "pip lock"),
        ("poetry/poetry.lock", "poetry update google-genai"),
    ],
)
def test_the_lockfiles_of_python(name, command, form):
    text, name = (LOCKFILES / name).read_text(), Path(name).name
    (finding,) = findings_in({**CODE, name: form(text)})
    assert (finding.rule.code, finding.fix, f"{command}`" in finding.message) == ("GIA502", None, True)
    assert text.splitlines()[finding.location.start.row - 1] == 'name = "google-genai"'
    assert judged({**CODE, name: form(text.replace("1.75.0", "2.11.0"))}) == []


@forms
@pytest.mark.parametrize("tool", ["npm", "pnpm", "yarn-1", "yarn-4", "bun", "deno"])
def test_each_member_is_judged_by_its_own_copy(tool, form):
    (lockfile,) = (LOCKFILES / tool).iterdir()
    files = {lockfile.name: form(lockfile.read_text()), "package.json": package(workspaces=["apps/*"])}
    asked = {"old": (SDK, "^1.40.0"), "new": (SDK, "^2.11.0"), "alias": ("gemini", f"npm:{SDK}@~1.45.0")}
    files |= {f"apps/{app}/package.json": package(name=app, dependencies=dict([asked[app]])) for app in asked}
    found = {app: findings_in({**files, f"apps/{app}/a.js": importing(asked[app][0])}, lockfile.name) for app in asked}
    assert [[finding.rule.code for finding in found[app]] for app in asked] == [["GIA502"], [], ["GIA502"]]
    assert "locked at 1.45.0" in found["alias"][0].message
    assert found["alias"][0].message.endswith(" gemini`")


PEP_440, CARET, EXACT = ("==1.75.0", ">=2.34.0"), ("^1.40.0", "^2.11.0"), ("1.40.0", "2.11.0")
GOOD = {SDK: "^2.12.0"}
CATALOGUED = {"package.json": package(dependencies={SDK: "catalog:"})}
# The file, its text with a place for a range, that range before and after the fix, and the other files.
STATEMENTS = [
    ("a/b c.pip", "google-genai<>\n", PEP_440, {"requirements.txt": "--pre -r \\\n 'a/b c.pip'  # -r d.txt"}),
    ("pins", "google-genai<>\n-r requirements.txt", PEP_440, {"requirements.txt": "--constraint=pins"}),
    ("REQUIREMENTS.TXT", "google-genai<> -C a=b --global-option=x\n", PEP_440, {}),
    ("tool.py", script("dependencies = [", "  'google-genai<>',  # The SDK", "]", "") + PYTHON_CALL, PEP_440, {}),
    ("tool", "#!/usr/bin/env -S uv run\n" + script("dependencies = ['google-genai<>']") + PYTHON_CALL, PEP_440, {}),
    ("setup.py", "import google.genai\nsetup(install_requires=['a',\n 'google-genai<>',])  # The SDK\n", PEP_440, {}),
    ("setup.py", "A = ['google-genai<>']\nB = {'ai': [*A] + ['b']}\nsetup(**dict(extras_require=B))\n", PEP_440, {}),
    ("setup.py", "A = []\nA.append('google-genai<>')\nsetup(**{'install_requires': A})\n", PEP_440, {}),
    ("uv.toml", 'override-dependencies = ["google-genai<>"]', PEP_440, {"pyproject.toml": "project.dependencies = []"}),
    ("package.json", package(dependencies={SDK: f"npm:{SDK}@<>"}), CARET, {}),
    ("package.json", package(dependencies={"gemini": f"npm:{SDK}@<>"}), CARET, {}),
    ("package.json", package(dependencies=GOOD, overrides={SDK: {".": "<>"}}), CARET, {}),
    ("package.json", package(dependencies=GOOD, resolutions={f"**/{SDK}": "<>"}), CARET, {}),
    ("package.json", package(dependencies=GOOD, resolutions={f"{SDK}@npm:^2.12.0": "<>"}), CARET, {}),
    ("package.json", package(name="a", dependencies=GOOD, pnpm={"overrides": {f"a>{SDK}": "<>"}}), CARET, {}),
    ("package.json", package(dependencies={SDK: "catalog:"}, workspaces={"catalog": {SDK: "<>"}}), CARET, {}),
    ("pnpm-workspace.yaml", f"catalog:\n  # The SDK\n  '{SDK}': <>  # Old\n", CARET, CATALOGUED),
    (
        "pnpm-workspace.yaml",
        f'catalogs:\n  other:\n    "{SDK}": ^1\n  default:\n    "{SDK}": "<>"\n',
        CARET,
        CATALOGUED,
    ),
    ("pnpm-workspace.yaml", f"overrides:\n  '{SDK}@>=2': <>\n", CARET, {"package.json": package(dependencies=GOOD)}),
    (".yarnrc.yml", f"catalog:\n  '{SDK}': &sdk <>\n", CARET, CATALOGUED),
    ("deno.jsonc", f'{{\n// "{SDK}": "npm:{SDK}@1"\n"imports": {{"{SDK}": "npm:{SDK}@<>",}},\n}}', CARET, {}),
    (
        "maps/a.json",
        package(imports={f"{SDK}/": f"npm:/{SDK}@<>/"}),
        EXACT,
        {"deno.json": package(importMap="maps/a.json")},
    ),
    ("main.ts", f'// import "npm:{SDK}@1.0.0";\n' + importing(f"npm:{SDK}@<>"), EXACT, {}),
    ("deps.ts", f'export * from "https://esm.sh/{SDK}@<>?bundle";', CARET, {}),
    (
        "A.HTML",
        f"<SCRIPT TYPE=importmap>\n{package(imports={SDK: f'https://cdn.example/npm/{SDK}@<>/+esm'})}</SCRIPT>\n"
        '<script type="module" src="/app.js"></script>',
        EXACT,
        {},
    ),
]


@forms
@pytest.mark.parametrize(("name", "template", "ranges", "others"), STATEMENTS, ids=[row[0] for row in STATEMENTS])
def test_each_statement_is_judged_and_fixed(folder, name, template, ranges, others, form):
    held, raised = (form(template.replace("<>", text)) for text in ranges)
    code = {"app.js": importing("./deps.ts")} if name == "deps.ts" else CODE
    run = folder.write({**code, **others, name: held}).check()
    assert (run.paths, run.codes) == ([name], ["GIA502"])
    assert folder.check("--fix", "--unsafe-fixes").status == 0
    assert folder.read(name) == raised


@pytest.mark.parametrize(
    "files",
    [
        {"requirements.txt": "google-genai>=2.11 -C a=b\ngoogle-genai/\n--no-binary google-genai\n-r missing.txt"},
        {"requirements.txt": "a  # -r old.txt\n-r https://example.com/old.txt", "old.txt": PIN},
        {"setup.py": f"NOTE = '{PIN}'\nsetup(install_requires=['google-genai>=' + v, read('{PIN}')], keywords=[NOTE])"},
        {"setup.py": f"setup(install_requires=['{PIN}' if old else 'google-genai>=2.11'])"},
        {"tool.py": script(f"dependencies = ['{PIN}']")},
        {"app.py": script("dependencies = ['google-genai']") + PYTHON_CALL, "requirements.txt": PIN},
        {"app.py": f"# /// script\n# dependencies = ['{PIN}']\n{PYTHON_CALL}"},
        {"pyproject.toml": f"project.dependencies = ['{PIN}']\ntool.uv.override-dependencies = ['google-genai']"},
        {"pyproject.toml": f"project.dependencies = []\ntool.uv.override-dependencies = ['{PIN}']", "poetry.lock": ""},
        {"package.json": package(dependencies={SDK: "^1"}, resolutions=GOOD)},
        {"package.json": package(dependencies={SDK: "^1"}, pnpm={"overrides": {f"{SDK}@<2": "^2.11"}})},
        {"package.json": package(dependencies=GOOD, overrides={f"{SDK}@1": "1.52.0", "other": {SDK: "1"}})},
        {"package.json": package(dependencies=GOOD, overrides={SDK: f"${SDK}"}, resolutions={f"@a/b/{SDK}": "1"})},
        {"package.json": package(dependencies=GOOD, resolutions={SDK: "1"}), "package-lock.json": "{}"},
        {"package.json": package(dependencies=GOOD, overrides={SDK: "1"}, packageManager="yarn@4.0.0")},
        {"package.json": package(dependencies={**GOOD, "old": f"npm:{SDK}@1"}), "app.js": importing(SDK)},
        {"package.json": package(dependencies={SDK: "npm:@a/fork@1.0.0"})},
        {"package.json": package(dependencies=GOOD), "pnpm-workspace.yaml": f"catalog:\n  '{SDK}': ^1"},
        {"package.json": package(dependencies={SDK: "^1"}), "app.js": importing(f"npm:{SDK}@2.11.0")},
        {"a.html": f"<script type=importmap>{package(imports={SDK: f'https://esm.sh/{SDK}@1'})}</script>"},
    ],
)
def test_what_does_not_decide_is_not_reported(files):
    assert judged({**CODE, **files}) == []


def test_only_the_overrides_of_the_top_of_a_workspace_count():
    def node(top, member):
        files = {"package.json": package(workspaces=["a"], **top), "a/package.json": package(**member)}
        return judged({**files, "a/app.js": SCRIPT_CALL})

    old = {SDK: "^1"}
    assert node({"overrides": old}, {"dependencies": GOOD}) == ["package.json GIA502"]
    assert node({"overrides": GOOD}, {"dependencies": old}) == []
    assert node({}, {"dependencies": old, "overrides": GOOD}) == ["a/package.json GIA502"]
    assert node({"dependencies": old}, {"dependencies": GOOD, "overrides": old}) == []


def test_an_override_leaves_the_files_of_other_tools_and_the_constraints_alone():
    pyproject = f"[tool.uv]\noverride-dependencies = ['google-genai']\nconstraint-dependencies = ['{PIN}']"
    files = {**CODE, "pyproject.toml": pyproject, "requirements.txt": PIN}
    assert judged(files) == ["pyproject.toml GIA502", "requirements.txt GIA502"]


def test_the_alias_that_the_code_imports_is_the_one_that_counts():
    files = {"package.json": package(dependencies={**GOOD, "old": f"npm:{SDK}@^1"}), "app.js": importing("old")}
    assert json.loads(fixed(files, "package.json"))["dependencies"] == {**GOOD, "old": f"npm:{SDK}@^2.11.0"}


def test_a_script_installs_for_the_modules_that_it_imports(folder):
    files = {"tool.py": script(f"dependencies = ['{PIN}']") + "import llm\n", "llm.py": PYTHON_CALL}
    assert folder.write(files).check().places == ["tool.py:2:20 GIA502"]


@pytest.mark.parametrize("name", ["deps/base.txt", "setup.py"])
def test_a_manifest_of_any_name_can_be_checked_alone_or_excluded(folder, name):
    text = PIN if name.endswith(".txt") else f"setup(install_requires=['{PIN}'])"
    folder.write({**CODE, "requirements.txt": "-r deps/base.txt", name: text})
    assert folder.check(name).paths == [name]
    assert folder.check("--exclude", name).paths == []


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("app.py", script("", f"dependencies = ['{PIN}' 'b']") + PYTHON_CALL),
        ("setup.py", f"\n\nsetup(install_requires=['{PIN}')"),
        ("deno.json", f'{{"imports": /*\n\n*/ {{"{SDK}" "npm:{SDK}@1"}}}}'),
        ("a.html", f'<script>{SCRIPT_CALL}</script>\n\n<script type="importmap">{{"{SDK}"}}</script>'),
    ],
)
def test_a_malformed_statement_is_reported_with_its_line(name, text):
    (finding,) = findings_in({**CODE, name: text})
    assert (finding.rule.code, "line 3" in finding.message) == ("GIA001", True)


@pytest.mark.parametrize(
    ("text", "inside", "outside"),
    [
        ("^1.2.3", "1.2.3", "2.0.0"),
        ("^0.7", "0.7.0", "0.8.0"),
        ("~1", "1.1.0", "2.0.0"),
        ("~1.2", "1.2.1", "1.3.0"),
        ("1.*", "1.0.0", "2.0.0"),
        ("1.2", "1.2.0", "1.2.1"),
        (">= 1.2 < 2 || ^3", "3.0.0", "2.0.0"),
    ],
)
def test_the_ranges_of_poetry(text, inside, outside):
    allowed = landmarks(text, Dialect.POETRY)
    assert (release(inside) in allowed, release(outside) in allowed) == (True, False)
