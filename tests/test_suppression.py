"""`noqa` comments mean what they mean in flake8."""

import pytest

from tests.commands import FLAKE8, working_folder
from tests.editing import (
    FRAGILE,
    LEGACY,
    PYTHON_CALL,
    SCRIPT_CALL,
)
from tests.expectations import found_in, lint

folder = pytest.fixture(working_folder, name="folder")

COMMENTS = {
    "noqa": True,
    "NOQA": True,
    "noqa: GIA101": True,
    "noqa:E501,GIA101 until the upgrade": True,
    "noqa: E501 GIA1": True,
    "noqa: GIA102": False,
    "noqa: gia101": False,
    "not noqa": False,
}
PYTHON = {
    **{f"print(interaction.outputs)  # {comment}": covers for comment, covers in COMMENTS.items()},
    "print(interaction.outputs)  #noqa": False,
    "print(interaction.outputs,\n  1)  # noqa": False,
    "x = interaction.outputs or \\\n  1  # noqa": True,
    'print(interaction.outputs, """\n""")  # noqa: GIA101': True,
    "noqa = 1\nprint(7 // noqa, interaction.outputs)": False,
    "print(interaction.outputs, '''\n// flake8: noqa\n''')": False,
    "# noqa\nprint(interaction.outputs)": False,
    "# flake8: noqa\nprint(interaction.outputs)": True,
    "print(interaction.outputs)\nx = 1  # flake8: noqa": False,
}


def test_the_command_and_flake8_silence_the_same_lines(folder):
    files = {f"case{number:02}.py": f"{PYTHON_CALL}{code}\n" for number, code in enumerate(PYTHON)}
    reported = [name for name, covers in zip(files, PYTHON.values(), strict=True) if not covers]
    assert folder.write(files).check().paths == reported
    assert folder.spawn(*FLAKE8).paths == reported


@pytest.mark.parametrize("form", ["// {}", "/* {} */"])
@pytest.mark.parametrize(("comment", "covers"), COMMENTS.items())
def test_in_a_script(form, comment, covers):
    assert len(lint("app.ts", f"{SCRIPT_CALL}log(interaction.outputs); {form.format(comment)}\n")) == (not covers)


@pytest.mark.parametrize(("codes", "covers"), [("E501", False), ("E501, GIA101", True)])
def test_a_comment_for_the_file_covers_only_the_codes_that_it_names(codes, covers):
    assert len(lint("app.py", f"# flake8: noqa: {codes}\n{LEGACY}")) == (not covers)


def test_in_half_typed_python():
    text = PYTHON_CALL + 'print(interaction.outputs)  # noqa\nprint(interaction.outputs, "\0\ud800\n'
    assert found_in(lint("app.py", text)) == {(6, "GIA101"): 1}


def test_the_fixer_obeys_noqa_and_selection(folder):
    files = {"a.py": LEGACY.replace(".text)", ".text)  # noqa"), "b.py": FRAGILE}
    assert folder.write(files).check("--fix", "--unsafe-fixes", "--ignore=GIA102").status == 0
    assert {name: folder.read(name).decode() for name in files} == files
