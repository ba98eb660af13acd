import ast
import codecs
import json
import tracemalloc

import pytest

from flake8_interactions.engine import Options, check
from flake8_interactions.sources.magics import masked
from flake8_interactions.sources.project import Project
from tests.containers import LINE_ENDS, PYTHON_CALL, SCRIPT_CALL, findings_in, fixed, places_in

READ = "print(reply.outputs[-1].text)"
FIXED_READ = "print(reply.output_text)"


def cell(source, kind="code", outputs=()):
    return {"cell_type": kind, "metadata": {}, "outputs": [*outputs], "source": source.splitlines(keepends=True)}


def notebook(*cells, language="python"):
    cells = [cell(entry) if isinstance(entry, str) else entry for entry in cells]
    return {"cells": cells, "metadata": {"kernelspec": {"language": language}}, "nbformat": 4, "nbformat_minor": 4}


def saved(*cells, **options):
    return {"a.ipynb": json.dumps(notebook(*cells, **options), indent=1).encode()}


def test_names_carry_across_cells_which_are_numbered_over_all():
    files = saved(cell(READ, "markdown"), PYTHON_CALL, cell(READ, "raw"), f"!ls\n{READ}")
    assert places_in(files) == ["a.ipynb:4:2 GIA101"]


@pytest.mark.parametrize(
    "source",
    [
        f"%time {PYTHON_CALL}",
        f"%timeit -n 1 -r1 {PYTHON_CALL}",
        PYTHON_CALL.replace("= client", "= %time client"),
        f"%%time\n{PYTHON_CALL}",
        f"\n%%capture log\n{PYTHON_CALL}",
        f"!echo it's (\n{PYTHON_CALL}",
        f"names = !ls \\\n  -l '\nclient?\n{PYTHON_CALL}",
        f"if True:\n    %cd ..\n{PYTHON_CALL}",
    ],
)
def test_code_among_magics_is_read(source):
    assert places_in(saved(source, READ)) == ["a.ipynb:2:1 GIA101"]


def test_a_cell_that_is_written_to_a_file_keeps_its_names():
    notebook = saved(f"%%writefile app.py\n{PYTHON_CALL}\n{READ}", READ)
    assert places_in(notebook) == ["a.ipynb:1:3 GIA101", "a.ipynb:2:1 GIA002"]


@pytest.mark.parametrize("magic", ["%%bash", "%%sql", "%%markdown", "%%writefile notes.txt"])
def test_a_cell_of_another_language_is_not_code(magic):
    assert places_in(saved(PYTHON_CALL, f"{magic}\n{READ}")) == []


@pytest.mark.parametrize("code", ["x = (a\n  % b\n  != c)", "x = '''\n!ls\n'''", "x = a \\\n  % b", "x = '?'  # ("])
def test_python_that_looks_like_a_magic_is_kept(code):
    assert masked(f"{code}\n!ls") == f"{code}\n_  "
    assert ast.parse(masked(code)).body


def test_the_kernel_gives_the_language():
    cells = SCRIPT_CALL, "console.log(reply.outputs as unknown);"
    assert places_in(saved(*cells, language="typescript")) == ["a.ipynb:2:1 GIA101"]
    assert places_in(saved(PYTHON_CALL, READ, language="R")) == []
    assert places_in(saved("\n".join(["%%javascript", SCRIPT_CALL, "reply.outputs"]))) == ["a.ipynb:1:3 GIA101"]


def test_saved_outputs_are_never_code():
    code = f"{PYTHON_CALL}\n{READ}"
    outputs = [{"text": [code, "\\", '"]}'], "data": {"application/json": {"source": code, "mean": float("nan")}}}]
    assert places_in(saved(cell("show()", outputs=outputs))) == []


def test_large_outputs_are_not_copied():
    files = saved(cell(f"{PYTHON_CALL}\n{READ}", outputs=[{"data": {"image/png": "iVBOR" * 4_000_000}}]))
    places_in(saved(PYTHON_CALL, READ))  # Imports the analysis.
    tracemalloc.start()
    try:
        assert places_in(files) == ["a.ipynb:1:2 GIA101"]
        assert tracemalloc.get_traced_memory()[1] < len(files["a.ipynb"]) // 4
    finally:
        tracemalloc.stop()


def test_a_mention_in_quotes_passes_the_prefilter():
    source = (
        'for event in events:\n    if event.delta.type == "arguments_delta":\n        json.loads(event.delta.arguments)'
    )
    assert places_in(saved("import json", source)) == ["a.ipynb:2:3 GIA205"]


@pytest.mark.parametrize("targets", [["a.ipynb"], ["a.ipynb", "gateway.py"]])
def test_a_notebook_that_only_imports_the_call(tmp_path, targets):
    (tmp_path / "gateway.py").write_text(f"def ask(client):\n    {PYTHON_CALL}\n    return reply\n")
    (tmp_path / "a.ipynb").write_bytes(
        saved("from gateway import (\n    ask,\n)", f"reply = ask(c)\n{READ}")["a.ipynb"]
    )
    project = Project({}, map(str, tmp_path.iterdir()))
    findings = check(project, [str(tmp_path / name) for name in targets], Options()).findings
    assert [(finding.location.cell, finding.rule.code) for finding in findings] == [(2, "GIA101")]


def test_a_truncated_notebook_is_reported_once_it_mentions_the_api():
    data = saved(PYTHON_CALL, READ)["a.ipynb"]
    mention = data.index(b".interactions") + len(b".interactions")
    for length in range(0, len(data), 3):
        last_row = data[:length].rstrip().count(b"\n") + 1
        assert places_in({"a.ipynb": data[:length]}) == [f"a.ipynb:{last_row} GIA001"] * (length >= mention)


@pytest.mark.parametrize("newline", LINE_ENDS)
@pytest.mark.parametrize("damage", [("Hi", "\\q"), ('\\"Hi\\"', '"Hi"'), ('"reply =', '<<<<<<< HEAD "reply =')])
def test_a_broken_notebook_is_reported_on_the_line_of_the_file(damage, newline):
    lines = saved(READ, PYTHON_CALL)["a.ipynb"].decode().splitlines()
    (row,) = (number for number, line in enumerate(lines, 1) if "interactions" in line)
    (finding,) = findings_in({"a.ipynb": newline.join(lines).replace(*damage)})
    assert (finding.location.start.row, f"on line {row})" in finding.message) == (row, True)


@pytest.mark.parametrize("cells", [[1], {}, [{"cell_type": "code", "source": [1]}]])
def test_json_of_another_shape_is_reported(cells):
    (finding,) = findings_in({"a.ipynb": json.dumps({"source": PYTHON_CALL, "cells": cells})})
    assert "not a valid notebook" in finding.message


def test_noqa_covers_its_row_of_its_cell():
    assert places_in(saved(PYTHON_CALL, f"{READ}  # noqa: GIA101", READ)) == ["a.ipynb:3:1 GIA101"]


STYLES = {
    "jupyter": lambda data: json.dumps(data, indent=1, ensure_ascii=False).encode() + b"\n",
    "ascii": lambda data: json.dumps(data, indent=2).encode(),
    "one line": lambda data: json.dumps(data).encode(),
    "compact": lambda data: json.dumps(data, separators=(",", ":")).encode(),
    "windows": lambda data: codecs.BOM_UTF8 + json.dumps(data, indent="\t").replace("\n", "\r\n").encode(),
    "buffer": lambda data: json.dumps(data, ensure_ascii=False),
}


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("as_string", [False, True])
def test_a_fix_changes_only_its_source_in_the_style_of_the_file(style, as_string):
    def written(read):
        changed = cell(f"%%time\n!ls\nprint('é😀'); {read}\n", outputs=[{"source": [READ], "n": 1e-07}])
        if as_string:
            changed["source"] = "".join(changed["source"])
        return STYLES[style](notebook(PYTHON_CALL, changed, cell(READ, "markdown")))

    assert fixed({"a.ipynb": written(READ)}, "a.ipynb") == written(FIXED_READ)


@pytest.mark.parametrize("first_line", ["", "%%time\n"])
def test_added_lines_are_strings_of_their_own_below_a_cell_magic(first_line):
    data = fixed(saved(PYTHON_CALL, f"{first_line}print(len(reply.outputs))"), "a.ipynb")
    source = "".join(json.loads(data)["cells"][1]["source"])
    assert source.startswith(f"{first_line}def flatten_steps")
    assert data == saved(PYTHON_CALL, source)["a.ipynb"]


@pytest.mark.parametrize(
    ("line", "code", "after"),
    [
        ("%pip install -q google-genai==1.75.0 rich", "GIA502", '%pip install -q "google-genai>=2.34.0" rich'),
        ("!pip3 install 'google-genai[a]>=1.6,<4'", "GIA503", "!pip3 install 'google-genai[a]>=2.34.0,<4'"),
        ('!{sys.executable} -m pip -q install "google-genai<2"', "GIA502", None),
        ("!uv pip install rich \\\n  google_genai~=1.5", "GIA502", None),
        ("%%bash\npython -m pip install google-genai==1.75.0", "GIA502", None),
        ("pip install google-genai==1.75.0", "GIA502", None),
        ("%pip install -U google-genai", None, None),
        ("%pip install google-genai=={version} langchain-google-genai==1.0", None, None),
        ("# %pip install google-genai==1.75.0", None, None),
        ("print('pip install google-genai==1.75.0')", None, None),
        ("%pip install google-genai==1.75.0  # noqa: GIA502", None, None),
    ],
)
def test_install_lines(line, code, after):
    assert [finding.rule.code for finding in findings_in(saved(line, PYTHON_CALL))] == ([code] if code else [])
    assert places_in(saved(line, "client.models.generate_content()")) == []
    if after:
        assert fixed(saved(line, PYTHON_CALL), "a.ipynb") == saved(after, PYTHON_CALL)["a.ipynb"]
