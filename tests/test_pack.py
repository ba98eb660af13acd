"""The committed pack, run by the stock `ast-grep`."""

import json
import subprocess
from collections import Counter
from pathlib import Path

import pytest

from benchmarks.labels import expected_in
from flake8_interactions.cli.pack import PACK
from flake8_interactions.rules import all_rules
from tests.expectations import FIXTURES, SINGLE_FILES
from tools.pack.forms import LONGEST_SEARCH
from tools.pack.project import AST_GREP, RULES, SNAPSHOTS, files

PYTHON = 'reply = client.interactions.create(model="m", input="Hi")\nprint(reply.outputs)\n'
SCRIPT = 'const reply = await ai.interactions.create({ model, input: "Hi" });\nshow(reply.outputs);\n'
# Of the faults under the pack's codes. Many fixtures are written to defeat anything short of the engine's flow.
FIXTURE_FLOOR = 0.68
LANGUAGES = {
    "py": "python",
    **dict.fromkeys(("js", "jsx", "mjs", "cjs"), "javascript"),
    **dict.fromkeys(("ts", "mts", "cts"), "typescript"),
    "tsx": "tsx",
}


def ast_grep(command, *arguments):
    line = [AST_GREP, command, "--config", PACK / "sgconfig.yml", *arguments]
    return subprocess.run(line, capture_output=True, encoding="utf-8")


def scan(path):
    return json.loads(ast_grep("scan", "--json=compact", path).stdout)


def rows_and_codes(matches):
    return Counter((match["range"]["start"]["line"] + 1, match["ruleId"].partition("-")[0]) for match in matches)


@pytest.fixture(scope="module")
def on_fixtures():
    """For each file, what the pack finds and what the margin says."""
    matches = scan(FIXTURES)
    paths = {Path(match["file"]).resolve() for match in matches} | {
        path for path in SINGLE_FILES if path.suffix[1:] in LANGUAGES
    }
    return {
        path: (
            rows_and_codes(match for match in matches if Path(match["file"]).resolve() == path),
            expected_in(path.read_text(encoding="utf-8")),
        )
        for path in paths
    }


def test_committed_pack_is_current():
    generated = (path for path in PACK.rglob("*.yml") if path.parent != SNAPSHOTS)  # `ast-grep test` checks those.
    committed = {path.relative_to(PACK).as_posix(): path.read_text(encoding="utf-8") for path in generated}
    stale = {name for name, _ in committed.items() ^ files().items()}
    assert not stale, "run: python -m tools.pack"


def test_packs_own_cases_pass():
    result = ast_grep("test")
    assert result.returncode == 0, result.stdout
    assert f"{len(list((PACK / 'rules').rglob('*.yml')))} passed" in result.stdout


def test_every_extension_is_scanned_with_the_engines_words(tmp_path):
    for extension in LANGUAGES:
        (tmp_path / f"app.{extension}").write_text(PYTHON if extension == "py" else SCRIPT)
    matches, rule = scan(tmp_path), all_rules()["GIA101"]
    assert {Path(match["file"]).suffix[1:]: match["ruleId"] for match in matches} == {
        extension: f"GIA101-{language}" for extension, language in LANGUAGES.items()
    }
    assert {(match["text"], match["severity"], match["message"], match["note"]) for match in matches} == {
        ("outputs", rule.severity.value, rule.summary, rule.help)
    }


def test_default_output_shows_the_place(tmp_path):
    (tmp_path / "app.py").write_text(PYTHON)
    assert "app.py:2:13" in ast_grep("scan", tmp_path).stdout


def test_reports_nothing_that_the_engine_does_not(on_fixtures):
    """Where only the engine sees that `outputs` go into a history, the pack still reports them as read."""
    extra = {}
    for path, (found, expected) in on_fixtures.items():
        replayed = Counter({(row, "GIA101"): count for (row, code), count in expected.items() if code == "GIA401"})
        extra |= {(path.name, *finding): count for finding, count in (found - expected - replayed).items()}
    assert extra == {}


def test_finds_most_faults_of_the_fixtures(on_fixtures):
    """Of the single files: the faults of the projects mostly span files, which the pack cannot follow."""
    alone = [on_fixtures[path] for path in SINGLE_FILES if path in on_fixtures]
    found = sum((found & expected).total() for found, expected in alone)
    covered = sum(code in RULES for _, expected in alone for _, code in expected.elements())
    assert found >= FIXTURE_FLOOR * covered


def test_comment_suppresses(tmp_path):
    (tmp_path / "app.py").write_text(PYTHON.replace("print", "# ast-grep-ignore: GIA101-python\nprint"))
    assert scan(tmp_path) == []


def test_file_too_long_to_search_keeps_adjacent_findings(tmp_path):
    (tmp_path / "app.py").write_text("count += 1\n" * LONGEST_SEARCH + PYTHON)
    assert rows_and_codes(scan(tmp_path)) == {(LONGEST_SEARCH + 2, "GIA101"): 1}


def test_docs_list_every_code_of_the_pack():
    page = (Path(__file__).parent.parent / "docs" / "pack.md").read_text(encoding="utf-8")
    assert [code for code in RULES if f"| {code} |" not in page] == []
