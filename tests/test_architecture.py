"""The rules of docs/architecture.md that a test can hold."""

import ast
import re
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

import flake8_interactions
from flake8_interactions.rules import all_rules
from tests.expectations import FIXTURES

PACKAGE = Path(flake8_interactions.__file__).parent
DOCS = Path(__file__).parent.parent / "docs"
MODULES = sorted(path for path in PACKAGE.rglob("*.py") if "pages" not in path.relative_to(PACKAGE).parts[:-1])
# A part may import from itself, and from the layers before its own.
LAYERS = [
    {"__init__", "limits", "schema", "findings"},
    {"sources", "manual"},
    {"syntax", "suppression"},
    {"flow"},
    {"fixes"},
    {"rules", "layout"},
    {"running"},
    {"settings", "parts"},
    {"engine"},
    {"fixer"},
    {"plugin", "server"},
    {"cli"},
    {"__main__"},
]
LAYER_OF = {part: number for number, layer in enumerate(LAYERS) for part in layer}


def part_of(path):
    return path.relative_to(PACKAGE).parts[0].removesuffix(".py")


def imported_by(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize("path", MODULES, ids=lambda path: str(path.relative_to(PACKAGE)))
def test_imports_point_one_way(path):
    own = part_of(path)
    parts = {name.split(".")[1] for name in imported_by(path) if name.startswith("flake8_interactions.")}
    assert {part for part in parts - {own, "__version__"} if LAYER_OF[part] >= LAYER_OF[own]} == set()


def name_of(path):
    return ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__")


def test_no_two_files_import_each_other():
    names = set(map(name_of, MODULES))
    graph = {
        name_of(path): {name if name in names else name.rpartition(".")[0] for name in imported_by(path)} & names
        for path in MODULES
    }
    assert set(TopologicalSorter(graph).static_order()) == names  # It raises for a cycle, and names its files.


def test_rules_fixes_and_questions_see_only_the_frozen_facts():
    frozen = {"facts", "values", "roles", "questions"}
    askers = [path for path in MODULES if {"rules", "fixes", "questions"} & set(path.relative_to(PACKAGE).parts)]
    askers += [PACKAGE / "flow" / f"{name}.py" for name in frozen - {"questions"}]
    imported = {name for path in askers for name in imported_by(path) if name.startswith("flake8_interactions.flow.")}
    assert {name.split(".")[2] for name in imported} == frozen


def test_only_syntax_imports_the_parser():
    assert {part_of(path) for path in MODULES if any("ast_grep_py" in name for name in imported_by(path))} == {"syntax"}


def test_the_docs_list_every_rule():
    rows = re.findall(
        r"^\| \[(GIA\d+)\]\((.*?)\) \| (\w+) \| ([\w ]+) \|", (DOCS / "rules.md").read_text(), re.MULTILINE
    )
    rules = all_rules().values()
    assert [(code, severity, symptom) for code, _, severity, symptom in rows] == [
        (rule.code, rule.severity.value, rule.symptom.value) for rule in rules
    ]
    assert all((DOCS / link).resolve().name == f"{code}.md" and (DOCS / link).is_file() for code, link, _, _ in rows)


def test_every_rule_has_a_fixture():
    texts = [path.read_text(encoding="utf-8") for path in FIXTURES.rglob("*") if path.is_file()]
    assert set(all_rules()) - {code for text in texts for code in re.findall(r"GIA\d{3}", text)} == {"GIA001"}
