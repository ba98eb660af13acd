"""The formats for CI, each against what can be had of its platform's definition."""

import io
import json
import subprocess
import sys
from urllib.parse import unquote_to_bytes

import jsonschema
import pytest

from flake8_interactions.cli.formats import github, gitlab, sarif
from flake8_interactions.cli.main import main
from flake8_interactions.findings import Finding, Location, Position
from flake8_interactions.manual import page
from flake8_interactions.rules import all_rules
from flake8_interactions.sources.pages import Page
from flake8_interactions.sources.project import Project
from tests.editing import FRAGILE, LEGACY, PYTHON_CALL, notebook
from tests.installing import documented
from tests.sdks import Era, _installed, make_node_project, node_sdk, tsc

DEFINITIONS = ["@actions/core@3.0.1", "codeclimate-types@0.3.1", "@microsoft/jest-sarif@1.0.0-beta.0"]
LOOP = 'for output in interaction.outputs:\n    print("😀", output.text)\n'
FORGED = "a,line=9::x%0A\n::error::forged\r\x1b[2J\x9b\u202e"


@pytest.fixture(scope="module")
def definitions():
    """The node_modules folder that holds the platforms' own code and schemas."""
    node_sdk(Era.CURRENT)  # This skips where there is no Node.js.
    npm = ["npm", "install", "--ignore-scripts", "--no-audit", "--legacy-peer-deps", *DEFINITIONS, "--prefix"]
    return _installed("-".join(DEFINITIONS).replace("/", "-"), lambda folder: [*npm, folder]) / "node_modules"


@pytest.fixture
def repository(tmp_path, monkeypatch):
    """It has an error, a warning, a notebook and a file that cannot be read, and the command runs in a subfolder."""
    folder = tmp_path / "repository" / "src"
    folder.mkdir(parents=True)
    (folder.parent / ".git").mkdir()
    (folder / "a 1%,:é.py").write_text(LEGACY + LOOP, "utf-8")
    (folder / "b.py").write_text(FRAGILE)
    (folder / "c.ipynb").write_text(notebook(PYTHON_CALL, LOOP))
    (folder / "d.py").write_bytes(LEGACY.encode() + b"\xff")
    monkeypatch.chdir(folder)
    return folder.parent


@pytest.fixture
def report(capsys):
    def run(output_format, *arguments):
        main(["check", "--output-format", output_format, *arguments])
        return capsys.readouterr().out

    return run


def test_github_annotations_are_what_its_toolkit_writes(repository, report, definitions):
    calls = []
    for finding in json.loads(report("json", "--exclude=*.ipynb")):
        path, start, end = (
            finding["filename"].removeprefix(f"{repository}/"),
            finding["location"],
            finding["end_location"],
        )
        properties = {
            "title": f"{finding['code']} ({all_rules()[finding['code']].name})",
            "file": path,
            "startLine": start["row"],
            "endLine": end["row"],
            "startColumn": start["column"],
            "endColumn": end["column"],
        }
        message = f"{path}:{start['row']}:{start['column']}: {finding['code']} {finding['message']}"
        calls.append(f"core.{finding['severity']}({json.dumps(message)}, {json.dumps(properties)});")
    program = "\n".join(['import * as core from "@actions/core";', *calls])
    expected = subprocess.check_output(["node", "--input-type=module"], input=program.encode(), cwd=definitions.parent)
    assert len(calls) == 4
    assert report("github", "--exclude=*.ipynb") == expected.decode()


@pytest.mark.usefixtures("repository")
def test_a_notebooks_finding_stands_on_its_line_of_the_file(report):
    rows = notebook(PYTHON_CALL, LOOP).splitlines()
    row, line = next((row, line) for row, line in enumerate(rows, 1) if "interaction.outputs" in line)
    annotation = report("github", "c.ipynb")
    assert f"file=src/c.ipynb,line={row},endLine={row},col={line.index('outputs') + 1}," in annotation
    assert annotation.endswith(" (cell 3, line 1)\n")


@pytest.mark.usefixtures("repository")
def test_the_gitlab_report_is_a_list_of_code_climate_issues(report, definitions, tmp_path):
    text = report("gitlab")
    make_node_project(tmp_path, Era.CURRENT)
    (tmp_path / "types.d.ts").write_text(next((definitions / "codeclimate-types").glob("*.d.ts")).read_text())
    (tmp_path / "report.ts").write_text(f'import type {{ Issue }} from "./types.js";\nconst issues: Issue[] = {text};')
    compiled = tsc(tmp_path, "--noEmit", "report.ts")
    assert compiled.returncode == 0, compiled.stdout
    assert [(issue["check_name"], issue["severity"], issue["location"]["path"]) for issue in json.loads(text)] == [
        *[("GIA101", "major", "src/a 1%,:é.py")] * 2,
        ("GIA102", "minor", "src/b.py"),
        ("GIA101", "major", "src/c.ipynb"),
        ("GIA001", "major", "src/d.py"),
    ]


def test_gitlab_fingerprints_are_distinct_and_survive_moved_lines(repository, report):
    def fingerprints(text):
        (repository / "src" / "b.py").write_text(PYTHON_CALL + text)
        return {issue["fingerprint"] for issue in json.loads(report("gitlab", "b.py"))}

    twice, other = "print(interaction.outputs, interaction.outputs)\n", "x = interaction.outputs\n"
    before = fingerprints(twice + twice + other)
    assert len(before) == 5
    assert fingerprints(f"\n\nif client:\n    {other}{twice}\n{twice}") == before
    assert fingerprints("y = interaction.outputs\n" + twice + twice + other) > before


@pytest.mark.usefixtures("repository")
def test_sarif_follows_its_schema_and_carries_the_help(report, definitions):
    schema = json.loads((definitions / "@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json").read_text("utf-8"))
    log = json.loads(report("sarif"))
    jsonschema.validate(log, schema)
    (run,) = log["runs"]
    assert [result["level"] for result in run["results"]] == ["error", "error", "warning", "error", "error"]
    for result in run["results"]:
        rule = run["tool"]["driver"]["rules"][result["ruleIndex"]]
        assert rule["help"]["markdown"] == page(all_rules()[result["ruleId"]])
    first, _, warning, *_ = run["results"]
    assert first["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] == "src/a%201%25%2C%3A%C3%A9.py"
    assert first["relatedLocations"][0]["physicalLocation"]["region"]["startLine"] == 4
    assert warning["fixes"][0]["description"]["text"].endswith("(unsafe)")


@pytest.mark.parametrize(
    ("name", "text"),
    [("e é.py", PYTHON_CALL + LOOP), ("e.ipynb", notebook(PYTHON_CALL, LOOP))],
    ids=["file", "notebook"],
)
def test_a_sarif_fix_does_what_the_command_does(name, text, repository, report):
    path = repository / "src" / name
    path.write_text(text, "utf-8")
    (result,) = json.loads(report("sarif", name))["runs"][0]["results"]
    (change,) = result["fixes"][0]["artifactChanges"]
    assert unquote_to_bytes(change["artifactLocation"]["uri"]).decode() == f"src/{name}"
    original = Page(name, text)
    for replacement in reversed(change["replacements"]):
        region = replacement["deletedRegion"]
        start, end = (original.offset(Position(region[f"{s}Line"], region[f"{s}Column"])) for s in ("start", "end"))
        text = text[:start] + replacement["insertedContent"]["text"] + text[end:]
    assert report("concise", "--fix", name) == ""
    assert text == path.read_text("utf-8")


@pytest.mark.parametrize("module", [github, gitlab, sarif])
def test_no_name_or_message_forges_an_annotation_or_steers_a_terminal(module, repository):
    path = str(repository / f"{FORGED}\udcff.py")
    finding = Finding(all_rules()["GIA101"], FORGED, Location(path, None, Position(1, 1), Position(2, 1)))
    stream = io.StringIO()
    module.write([finding], Project({path: "a\nb\n"}), stream)
    lines = stream.getvalue().split("\n")
    assert all(line.isprintable() for line in lines)
    commands = [line.split("::")[1] for line in lines if line.lstrip().startswith("::")]
    names = [[pair.partition("=")[0] for pair in command.split(",")] for command in commands]
    assert names == ([["error title", "file", "line", "endLine"]] if module is github else [])


def test_paths_are_relative_to_the_repository_from_anywhere(repository, report, monkeypatch):
    def path_of(argument):
        return json.loads(report("gitlab", argument))[0]["location"]["path"]

    monkeypatch.chdir(repository.parent)
    assert path_of("repository/src/b.py") == "src/b.py"
    monkeypatch.chdir(repository)
    (repository / "src" / ".git").write_text("gitdir: ../.git/modules/src")
    assert path_of("src/b.py") == "src/b.py"


def test_a_clean_run_gives_a_report_that_is_empty(tmp_path, report):
    assert report("github", str(tmp_path)) == ""
    assert json.loads(report("gitlab", str(tmp_path))) == []
    assert json.loads(report("sarif", str(tmp_path)))["runs"][0]["results"] == []


@pytest.mark.parametrize(("schema", "word"), [("github-workflows", "runs-on"), ("gitlab-ci", "codequality")])
def test_the_documented_pipelines_follow_their_schemas(schema, word, tmp_path):
    for number, block in enumerate(block for block in documented("ci.md", "yaml") if word in block):
        (tmp_path / f"{number}.yml").write_text(block)
    command = [sys.executable, "-m", "check_jsonschema", "--builtin-schema", f"vendor.{schema}", *tmp_path.iterdir()]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
