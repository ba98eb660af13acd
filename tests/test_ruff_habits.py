"""The flags that ruff's users expect."""

import json
import re

import pytest

from flake8_interactions.manual import page
from flake8_interactions.rules import all_rules
from tests.commands import working_folder
from tests.editing import FRAGILE, LEGACY, MIGRATED, PYTHON_CALL, SCRIPT_CALL, notebook

folder = pytest.fixture(working_folder, name="folder")

BOTH = {"a.py": LEGACY, "b.py": FRAGILE}


def test_quiet_prints_only_the_findings(folder):
    loud = folder.write(BOTH).check()
    assert folder.check("-q") == (1, loud.output, "")
    assert folder.check("--quiet", "--fix", "a.py") == (0, "", "")


def test_show_files_lists_and_checks_nothing(folder):
    folder.write({**BOTH, "requirements.txt": "-r pins", "pins": "", "notes.txt": "", "a.md": "", "x.js/a.ts": ""})
    run = folder.check("--show-files", "--exclude=b.py")
    listed = [str(folder.path / name) for name in ("a.py", "pins", "requirements.txt", "x.js/a.ts")]
    assert (run.status, run.output.splitlines()) == (0, listed)


def test_fix_only_says_nothing_of_what_is_left(folder):
    run = folder.write(BOTH).check("--fix-only")
    assert (run.status, run.output, run.errors.splitlines()[0]) == (0, "", "Fixed 1 finding in 1 file.")
    assert folder.read("a.py").decode() == MIGRATED


def test_show_fixes_lists_them_where_no_program_reads(folder):
    listing = f"- a.py:\n    1 \N{MULTIPLICATION SIGN} GIA101 ({all_rules()['GIA101'].name})\n"
    assert folder.write(BOTH).check("--diff", "--show-fixes").errors.startswith(listing)
    assert folder.check("--fix", "--show-fixes").output.startswith(listing)
    run = folder.write(BOTH).main("check", "--fix", "--show-fixes", "--output-format=json")
    assert (len(json.loads(run.output)), run.errors.startswith(listing)) == (1, True)


# A comment is added where each has `«»`.
SILENCED = {
    "a.py": PYTHON_CALL + "use(interaction.outputs, interaction.steps[0])«  # noqa: GIA101, GIA102»\r\n",
    "b.py": PYTHON_CALL + "use(interaction.outputs)  # noqa: E501«, GIA101» why\n",
    "c.py": PYTHON_CALL + 'f"""{interaction.outputs}\n{interaction.steps[0]}\n"""«  # noqa: GIA101, GIA102»\n',
    "d.jsx": SCRIPT_CALL + "<p>{interaction.outputs« /* noqa: GIA101 */»}{/* GIA101 */}\n</p>;\n",
    "e.svelte": f"<script>{SCRIPT_CALL}</script>\n<p>{{interaction.outputs« /* noqa: GIA101 */»}}</p>\n",
    "f.ipynb": notebook(PYTHON_CALL, "interaction.outputs«  # noqa: GIA101»")
    .replace("\\u00ab", "«")
    .replace("\\u00bb", "»"),
    "requirements.txt": "google-genai<2«  # noqa: GIA502»\n",
    "package.json": '{"dependencies": {"@google/genai": "1"}}',
}


def test_add_noqa_silences_all_that_a_comment_can(folder):
    before = {name: re.sub("«.*?»", "", text) for name, text in SILENCED.items()}
    run = folder.write(before).check("--add-noqa")
    assert {name: folder.read(name).decode() for name in before} == {
        name: re.sub("[«»]", "", text) for name, text in SILENCED.items()
    }
    assert run[:2] == (0, "")
    assert run.errors.startswith("Added noqa comments for 9 findings in 7 files.\n1 finding could not")
    assert folder.check().paths == ["package.json"]
    assert folder.check("--add-noqa").errors.startswith("No noqa comment to add.")


@pytest.mark.parametrize("flags", [("--add-noqa", "--fix-only"), ("--show-files", "--fix")])
def test_flags_that_contradict_each_other(folder, flags):
    run = folder.write(BOTH).check(*flags)
    assert (run.status, all(flag in run.errors for flag in flags), folder.read("a.py").decode()) == (2, True, LEGACY)


def test_rule_all_prints_every_page(folder):
    output = folder.main("rule", "--all").output
    assert [rule.code for rule in all_rules().values() if page(rule) not in output] == []
    assert folder.main("rule", "--all", "GIA101").status == 2


def test_a_json_finding_has_its_help(folder):
    (finding,) = json.loads(folder.write({"a.py": LEGACY}).main("check", "--output-format=json").output)
    assert finding["help"] == all_rules()["GIA101"].help
