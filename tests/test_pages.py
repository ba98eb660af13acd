"""Each rule's page, and the examples on it."""

import re
from pathlib import Path

import pytest

from flake8_interactions.manual import PAGES, page
from flake8_interactions.rules import all_rules
from flake8_interactions.rules.unchecked import UNCHECKED
from tests.commands import working_folder
from tests.editing import (
    PYTHON_CALL,
    SCRIPT_CALL,
)

folder = pytest.fixture(working_folder, name="folder")

FENCE = re.compile(r'^```(\w+)(?: title="(.+?)")?\n(.*?)^```$', re.MULTILINE | re.DOTALL)
SUFFIXES = {"python": ".py", "js": ".mjs", "ts": ".ts"}
# A manifest is judged only beside code that uses the SDK.
USERS = {"user.py": PYTHON_CALL, "user.mjs": SCRIPT_CALL}
RULES = all_rules().values()


def sections(rule):
    _, *parts = re.split(r"(?m)^## (.+)\n", page(rule))
    return dict(zip(parts[::2], parts[1::2], strict=True))


def test_the_pages_are_those_of_the_rules():
    assert sorted(path.stem for path in Path(PAGES).glob("*.md")) == list(all_rules())


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.code)
def test_the_command_prints_a_whole_page(folder, rule):
    assert folder.main("rule", rule.code.lower()) == (0, page(rule), "")
    assert page(rule).startswith(f"# {rule.code}: ")
    assert {"What it reports", "What goes wrong", "Fix", "Reference"} <= set(sections(rule))
    assert ("Complete examples" in sections(rule)) == bool(rule.examples)


def test_the_command_lists_the_rules_and_names_an_unknown_one(folder):
    assert [line[:6] for line in folder.main("rule").output.splitlines()] == list(all_rules())
    run = folder.main("rule", "GIA777")
    assert (run.status, "GIA777" in run.errors) == (2, True)


@pytest.mark.parametrize("heading", ["Before", "After"])
@pytest.mark.parametrize("rule", [rule for rule in RULES if rule != UNCHECKED], ids=lambda rule: rule.code)
def test_before_gets_the_code_and_after_is_clean(folder, rule, heading):
    fences = FENCE.findall(sections(rule)[heading])
    assert len({language for language, _, _ in fences}) >= 2
    for number, (language, title, code) in enumerate(fences):
        files = {title: code, **USERS} if title else {f"example{SUFFIXES[language]}": code}
        folder.write({f"{number}/{name}": text for name, text in files.items()})
        found = folder.check(str(number), *["--strict"] * rule.strict).codes
        assert rule.code in found if heading == "Before" else found == [], code
