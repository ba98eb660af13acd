import json
import subprocess
import sys

import pytest

from flake8_interactions.sources.manifests import is_locked_before_output_text
from tests.containers import LINE_ENDS, PYTHON_CALL, ROOT, SCRIPT_CALL, findings_in, fixed, places_in, project_of

CODE = {"app.py": PYTHON_CALL, "app.js": SCRIPT_CALL}
PIN = "google-genai==1.75.0"


def package(version=None, **fields):
    return json.dumps({"dependencies": {"@google/genai": version} if version else {"zod": "4"}, **fields}, indent=2)


def codes(name, text, code=CODE):
    return [finding.rule.code for finding in findings_in({**code, name: text})]


# A text with a place for a range, and what is written there: held back, with a low floor, and raised.
PEP_440 = "==1.75.0", ">=1.60", ">=2.34.0"
CARET = "^1.34", "^1.34 || ^2", "^2.11.0"
POETRY = *CARET[:2], "^2.34.0"
MANIFESTS = [
    ("requirements.txt", "# google-genai==1.0\nlangchain-google-genai==1.0\nGoogle_GenAI[a] <>  # SDK\n", PEP_440),
    ("requirements/base.in", "-e .\ngoogle-genai<> ; python_version > '3'\n", PEP_440),
    ("dev-requirements.txt", "google-genai (<>)", PEP_440),
    ("pyproject.toml", '[project]\nkeywords = ["google-genai<2"]\ndependencies = [\n  "google-genai<>",\n]\n', PEP_440),
    ("pyproject.toml", "[project.optional-dependencies]\nai = ['google-genai<>']\n", PEP_440),
    ("pyproject.toml", '[dependency-groups]\nai = [{include-group = "b"}, "google-genai<>"]\n', PEP_440),
    ("pyproject.toml", '[tool.poetry.dependencies]\ngoogle-genai = "<>"\n', POETRY),
    (
        "pyproject.toml",
        '[tool.poetry.group.ai.dependencies]\n"google-genai" = {extras = ["a"], version = "<>"}',
        POETRY,
    ),
    ("pyproject.toml", '[tool.poetry.dependencies.google-genai]\n# Not "^1.34" for long\nversion = "<>"\n', POETRY),
    ("setup.cfg", "[options]\ninstall_requires =\n    rich\n    google-genai<>  # SDK\n", PEP_440),
    ("setup.cfg", "[options.extras_require]\nai = rich; google-genai<>\n", PEP_440),
    ("Pipfile", '[[source]]\nname = "pypi"\n[packages]\ngoogle-genai = {version = "<>"}\n', PEP_440),
    ("package.json", package("<>", keywords=["@google/genai"]), CARET),
]


@pytest.mark.parametrize("newline", LINE_ENDS)
@pytest.mark.parametrize(("name", "template", "ranges"), MANIFESTS)
def test_each_manifest_is_judged_and_fixed(name, template, ranges, newline):
    held, low, raised = (template.replace("<>", text).replace("\n", newline) for text in ranges)
    assert [codes(name, text) for text in (held, low, raised)] == [["GIA502"], ["GIA503"], []]
    assert fixed({**CODE, name: held}, name) == fixed({**CODE, name: low}, name) == raised


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        *(
            (text, ["GIA502"])
            for text in ("<2", "~=1.60", "==1.*", ">=1,<3,!=2.*", "===1.75.0", "==1.76.0", "<2.0.0a1")
        ),
        *((text, ["GIA503"]) for text in (">1.74", ">=0.1,<=2.0")),
        *(
            (text, [])
            for text in ("", "<3", ">1.75", ">=1.76.0", ">=2", "==2.0.1", ">=1,!=1.*", " @ file:///sdk", "==${SDK}")
        ),
        ("=1.75", ["GIA001"]),
        ("<2\ngoogle-genai>=1", ["GIA502"]),
        (">=1\ngoogle-genai>=2.11", []),
        ("<2; python_version < '3.10'\ngoogle-genai>=2.11; python_version >= '3.10'", []),
    ],
)
def test_python_ranges(text, expected):
    assert codes("requirements.txt", f"google-genai{text}") == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        *((text, ["GIA502"]) for text in ("1.52.0", "1.x", "~1", "1.2 - 1.9", "^0.7.0", ">=1 <2")),
        *((text, ["GIA503"]) for text in (">= 1.34.0", "1 - 3")),
        *((text, []) for text in ("*", "latest", "workspace:*", "catalog:", "file:../sdk-1.0", ">1", "^3.0.0")),
    ],
)
def test_node_ranges(text, expected):
    assert codes("package.json", package(text)) == expected


def test_a_fix_keeps_what_a_range_says_about_later_versions():
    files = {
        **CODE,
        "requirements.txt": "google-genai>=1,!=1.5,!=2.12.0,!=3.1.0,<4",
        "package.json": package(">=1.34.0"),
    }
    assert fixed(files, "requirements.txt") == "google-genai>=2.34.0,!=3.1.0,<4"
    assert fixed(files, "package.json") == package(">=2.11.0")


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("requirements.txt", "google-genai==1.75.0", {"/v1/", "httpx"}),
        ("requirements.txt", "google-genai>=1.60,<3", set()),
        ("package.json", package(">=1.34.0"), {"/v1/"}),
        ("package.json", package("^1.34.0"), set()),
    ],
)
def test_a_message_says_what_else_changes_where_the_new_range_installs_3(name, text, words):
    [finding] = findings_in({**CODE, name: text})
    assert {word for word in ("/v1/", "httpx") if word in finding.message} == words


@pytest.mark.parametrize(("text", "expected"), [(">=2.0", ["GIA503"]), ("==2.3.0", ["GIA503"]), (">=2.4", [])])
def test_output_text_needs_a_higher_floor(text, expected):
    assert codes("requirements.txt", f"google-genai{text}", {"app.py": f"{PYTHON_CALL}\nreply.output_text"}) == expected


TOML_LOCK = """version = 1

[[package]]
name = "app"
version = "0.1.0"
dependencies = [
    { name = "google-genai" },
]

[[package]]
name = "google-genai"
version = "<>"

[package.extras]
aiohttp = ["aiohttp"]
"""
PNPM_IMPORTER = (
    "  {}:\n    dependencies:\n      '@google/genai':\n        specifier: '*'\n        version: {}(zod@4.0.0)\n"
)
LOCKFILES = [
    ("uv.lock", TOML_LOCK, "uv lock --upgrade-package google-genai"),
    ("poetry.lock", TOML_LOCK, "poetry update google-genai"),
    ("Pipfile.lock", '{"default": {"google-genai": {"version": "==<>"}}}', "pipenv update google-genai"),
    ("requirements.txt", "google-genai==<> \\\n    --hash=sha256:00\n", "pip-compile --upgrade-package google-genai"),
    ("package-lock.json", '{"packages": {"node_modules/@google/genai": {"version": "<>"}}}', "npm update"),
    ("package-lock.json", '{"dependencies": {"@google/genai": {"version": "<>"}}}', "npm update"),
    ("pnpm-lock.yaml", "importers:\n\n" + PNPM_IMPORTER.format(".", "<>"), "pnpm update"),
    ("pnpm-lock.yaml", "dependencies:\n  '@google/genai': <>\n  zod: 4.0.0\n", "pnpm update"),
    ("pnpm-lock.yaml", "packages:\n\n  '@google/genai@<>':\n    engines: {node: '>=20'}\n", "pnpm"),
    ("yarn.lock", '"@google/genai@*", "@google/genai@>=1":\n  version "<>"\n', "yarn upgrade @google/genai"),
    ("yarn.lock", '__metadata:\n  version: 8\n\n"@google/genai@npm:*":\n  version: <>\n', "yarn up --recursive"),
]


@pytest.mark.parametrize("newline", LINE_ENDS)
@pytest.mark.parametrize(("name", "template", "command"), LOCKFILES)
def test_a_lockfile_gets_a_command_and_no_fix(name, template, command, newline):
    old, new = (template.replace("<>", version).replace("\n", newline) for version in ("1.52.0", "2.0.0"))
    (finding,) = findings_in({**CODE, name: old})
    assert (finding.rule.code, finding.fix) == ("GIA502", None)
    assert command in finding.message
    assert codes(name, new) == []


def test_only_code_of_its_language_that_calls_the_sdk_counts():
    manifests = {"requirements.txt": PIN, "package.json": package("^1")}
    rest = 'requests.post("https://generativelanguage.googleapis.com/v1beta/interactions", json={"input": "Hi"})'
    assert places_in({**manifests, "app.py": PYTHON_CALL}) == ["requirements.txt:1 GIA502"]
    assert places_in({**manifests, "a.vue": f"<script>{SCRIPT_CALL}</script>"}) == ["package.json:3 GIA502"]
    assert places_in({**manifests, "app.py": f"import requests\n{rest}", "a.md": f"```py\n{PYTHON_CALL}\n```"}) == []


def test_each_package_is_judged_by_its_own_manifest():
    files = {"requirements.txt": PIN, "a/requirements.txt": "google-genai", "a/src/app.py": PYTHON_CALL}
    files |= {"b/requirements.txt": PIN, "b/app.py": "pass", "c/requirements.txt": PIN, "c/app.py": PYTHON_CALL}
    assert places_in(files) == ["c/requirements.txt:1 GIA502"]


@pytest.mark.parametrize(
    "inner", [{"a/pyproject.toml": "[tool.ruff]"}, {"a/requirements.txt": "-r ../requirements.txt"}]
)
def test_a_folder_can_leave_the_version_to_the_one_above(inner):
    assert places_in({"requirements.txt": PIN, "a/app.py": PYTHON_CALL, **inner}) == ["requirements.txt:1 GIA502"]


WORKSPACE = {"package.json": package(workspaces=["apps/*"])}
NPM_COPIES = {
    "node_modules/@google/genai": {"version": "1.52.0"},
    "apps/new/node_modules/@google/genai": {"version": "3.0.0"},
}


@pytest.mark.parametrize(
    ("name", "text", "root"),
    [
        ("package-lock.json", json.dumps({"packages": NPM_COPIES}), WORKSPACE),
        ("yarn.lock", '"@google/genai@*":\n  version "1.52.0"\n\n"@google/genai@^3":\n  version "3.0.0"\n', WORKSPACE),
        (
            "pnpm-lock.yaml",
            "importers:\n" + PNPM_IMPORTER.format("apps/old", "1.52.0") + PNPM_IMPORTER.format("apps/new", "3.0.0"),
            {"pnpm-workspace.yaml": "packages:\n  - 'apps/**'\n"},
        ),
    ],
)
def test_a_workspace_lockfile_is_judged_by_the_copy_that_the_member_gets(name, text, root):
    files = {name: text, **root, "apps/old/package.json": package("*"), "apps/new/package.json": package("^3")}
    files["other/package.json"] = package("*")
    judged = {folder: codes(f"{folder}/app.js", SCRIPT_CALL, files) for folder in ("apps/old", "apps/new", "other")}
    assert judged == {"apps/old": ["GIA502"], "apps/new": [], "other": []}


def test_a_uv_workspace():
    files = {"pyproject.toml": '[tool.uv.workspace]\nmembers = ["libs/*"]\nexclude = ["libs/b"]'}
    files |= {f"libs/{name}/pyproject.toml": '[project]\ndependencies = ["google-genai"]' for name in "ab"}
    files["uv.lock"] = TOML_LOCK.replace("<>", "1.75.0")
    assert places_in({**files, "libs/a/app.py": PYTHON_CALL}) == ["uv.lock:11 GIA502"]
    assert places_in({**files, "libs/b/app.py": PYTHON_CALL}) == []


def test_a_manifest_is_reported_only_as_a_target_and_finds_its_code_alone():
    files = {"requirements.txt": PIN, "src/app.py": f"{PYTHON_CALL}\nreply.outputs"}
    assert places_in(files, "src/app.py") == ["src/app.py:2 GIA101"]
    assert places_in(files, "requirements.txt") == ["requirements.txt:1 GIA502"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("package.json", package("^1")[:-3]),
        pytest.param("package.json", '{"dependencies": {"@google/genai": ' + "[" * 100_000, id="deep"),
        ("pyproject.toml", '[project\ndependencies = ["google-genai"]'),
        ("setup.cfg", "install_requires = google-genai"),
        ("uv.lock", TOML_LOCK.replace('version = "<>"', "<<<<<<< HEAD")),
        ("pnpm-lock.yaml", "dependencies:\n  '@google/genai': [\n"),
        pytest.param("pnpm-lock.yaml", "'@google/genai': " + "[" * 100_000, id="deep YAML"),
        ("yarn.lock", '"@google/genai@*":\n'),
    ],
)
def test_a_malformed_manifest_matters_only_for_the_sdk_and_its_users(name, text):
    assert codes(name, text) == ["GIA001"]
    assert codes(name, text.replace("genai", "other")) == []
    assert codes(name, text, {"app.py": "pass"}) == []


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_requirements_as_powershell_writes_them(encoding):
    files = {**CODE, "requirements.txt": f"{PIN}\r\n".encode(encoding)}
    assert fixed(files, "requirements.txt") == "google-genai>=2.34.0\r\n".encode(encoding)


def test_noqa():
    assert codes("requirements.txt", f"{PIN}  # noqa: GIA502") == []


@pytest.mark.parametrize(
    ("text", "locked"), [("==2.3.0", True), ("<2.2", True), (">=2", False), ("<2", False), ("=", False)]
)
def test_is_locked_before_output_text(text, locked):
    project = project_of({"requirements.txt": f"google-genai{text}"})
    assert is_locked_before_output_text(project, f"{ROOT}src/app.py") is locked
    assert not is_locked_before_output_text(project, f"{ROOT}src/app.ts")


@pytest.mark.parametrize(
    ("paths", "expected"),
    [
        ([], "Found 2 errors in 1 file, of 1 checked, and in 1 manifest."),
        (["requirements/base.txt"], "Found 1 error in 1 manifest."),
        (["requirements/dev.txt"], "No SDK version to raise in 1 manifest."),
        (["--exclude", "app.py"], "No SDK version to raise in 2 manifests."),
    ],
)
def test_the_command_counts_manifests_apart(tmp_path, paths, expected):
    files = {"requirements/base.txt": PIN, "requirements/dev.txt": "", "src/app.py": f"{PYTHON_CALL}\nreply.outputs"}
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    command = [sys.executable, "-m", "flake8_interactions", "check", *paths]
    assert expected in subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stderr
