"""The committed pack, run by the stock `ast-grep`."""

import json
import shutil
import subprocess
from collections import Counter, defaultdict
from pathlib import Path

import pytest
import yaml

from benchmarks.labels import faults_in, unmarked
from flake8_interactions import schema
from flake8_interactions.cli.pack import PACK
from flake8_interactions.rules import all_rules
from flake8_interactions.rules.request_keys import AT_TOP, IN_CONFIG, IN_TOOL
from tests.expectations import FIXTURES, SINGLE_FILES
from tools.pack import AST_GREP, COPIED, copies, pack_files

PYTHON = 'reply = client.interactions.create(model="m", input="Hi")\nprint(reply.outputs)\n'
SCRIPT = 'const reply = await ai.interactions.create({ model, input: "Hi" });\nshow(reply.outputs);\n'
# Look-alikes that only the flow of values tells apart, as docs/pack.md says.
NEED_FLOW = {
    *("key-replaced-in-a-copy.js", "key_replaced_in_a_branch.py", "request_rewritten_for_a_fallback.py"),
    *("provider-by-if-then-switch.js", "provider-tested-in-two-methods.ts", "retired-id-behind-a-router.mjs"),
    *("result_chosen_by_a_flag.py", "shared_request_helpers.py", "clean-api-chosen-by-a-string.ts"),
    *("clean_own_event_class.py", "clean_request_for_each_sdk.py", "clean_helpers_called_under_one_test.py"),
    *("clean_input_replaced_in_both_arms.py", "clean_absence_asserted_by_raises.py"),
    *("clean-keys-deleted-in-a-loop.ts", "clean_provider_chosen_by_a_helper.py", "clean_input_replaced_by_update.py"),
}
# Of the faults under the pack's codes. Many fixtures are written to defeat anything short of the engine's flow.
FIXTURE_FLOOR = 0.58
MOST_LINES = 4_000
LANGUAGES = {
    "py": "python",
    **dict.fromkeys(("js", "jsx", "mjs", "cjs"), "javascript"),
    **dict.fromkeys(("ts", "mts", "cts"), "typescript"),
    "tsx": "tsx",
}
FILES = pack_files()


def documents(folder):
    return [yaml.safe_load(text) for path, text in FILES.items() if path.parent.parent == PACK / folder]


RULES = documents("rules")
CODES = {rule["id"].partition("-")[0] for rule in RULES}


def ast_grep(command, *arguments, pack=PACK):
    line = [AST_GREP, command, "--config", pack / "sgconfig.yml", *arguments]
    return subprocess.run(line, capture_output=True, encoding="utf-8", timeout=120)


def scan(path, pack=PACK):
    return json.loads(ast_grep("scan", "--json=compact", path, pack=pack).stdout)


def rows_and_codes(matches):
    return Counter((match["range"]["start"]["line"] + 1, match["ruleId"].partition("-")[0]) for match in matches)


@pytest.fixture(scope="module")
def on_fixtures():
    """For each file, what the pack finds and what the margin says."""
    matches = defaultdict(list, {path: [] for path in SINGLE_FILES if path.suffix[1:] in LANGUAGES})
    for match in scan(FIXTURES):
        matches[Path(match["file"]).resolve()].append(match)
    return {
        path: (rows_and_codes(found), faults_in(path.read_text(encoding="utf-8"))) for path, found in matches.items()
    }


def test_copies_are_current():
    committed = {path: text for path, text in FILES.items() if text.startswith(COPIED)}
    assert not {path for path, _ in committed.items() ^ copies().items()}, "run: python -m tools.pack"


def test_every_rule_passes_its_examples():
    result = ast_grep("test")
    assert result.returncode == 0, result.stdout
    examples = {cases["id"] for cases in documents("tests") if cases.get("valid") and cases.get("invalid")}
    assert examples == {rule["id"] for rule in RULES}


def test_pack_stays_small():
    assert sum(text.count("\n") for path, text in FILES.items() if not path.is_relative_to(PACK / "tests")) < MOST_LINES


def test_rules_have_the_engines_words():
    engine = {
        f"{code}-{language}": (language, rule.severity.value, rule.summary, rule.help)
        for code, rule in all_rules().items()
        for language in LANGUAGES.values()
    }
    pack = {rule["id"]: (rule["language"], rule["severity"], rule["message"], rule["note"]) for rule in RULES}
    assert pack == {name: engine[name] for name in pack}


def templates_used(rule, *, nested):
    """The utilities with arguments that a rule uses, with or without those under `has`, `inside` and the like."""
    if isinstance(rule, list):
        return {name for item in rule for name in templates_used(item, nested=nested)}
    if not isinstance(rule, dict):
        return set()
    own = set(rule["matches"]) if isinstance(rule.get("matches"), dict) else set()
    parts = [part for key, part in rule.items() if nested or key in ("all", "any", "not")]
    return own | templates_used(parts, nested=nested)


def test_utilities_load_in_any_order():
    """ast-grep overlooks a nested use when it orders utilities, and then fails at random with "is not defined"."""
    for utility in documents("utils"):
        parts = [utility["rule"], *utility.get("utils", {}).values()]
        assert templates_used(parts, nested=True) == templates_used(parts, nested=False), utility["id"]


EVENTS, REMOVED_TYPES = schema.RENAMED_EVENTS, schema.RENAMED_TYPES
ALL_TYPES = schema.KEPT_TYPES.union(REMOVED_TYPES, REMOVED_TYPES.values())
# The options of the SDK's transport are not keys of the request.
TOP_KEYS = {name for name, place in AT_TOP.items() if place not in schema.TRANSPORT_PARAMETERS}
KEYS = TOP_KEYS.union(IN_CONFIG, schema.CREATE_PARAMETERS)
# A code, a statement in Python and in TypeScript, the names to try in it, and those of them that it reports.
TABLES = {
    "events": ("GIA201", 'event.event_type == "NAME"', None, schema.EVENT_NAMES, EVENTS),
    "deltas": (
        "GIA204",
        'event.delta.type == "NAME"',
        None,
        {"text", *schema.RENAMED_DELTAS, *schema.RENAMED_DELTAS.values()},
        schema.RENAMED_DELTAS,
    ),
    "content types": (
        "GIA103",
        'reply.steps[0].type == "NAME"',
        None,
        schema.CONTENT_TYPES | schema.STEP_TYPES,
        schema.CONTENT_TYPES,
    ),
    "content fields": ("GIA103", "reply.steps[0].NAME", None, schema.CONTENT_FIELDS | {"id"}, schema.CONTENT_FIELDS),
    "computed fields": (
        "GIA106",
        "event.interaction.NAME",
        None,
        schema.OUTPUT_PROPERTIES | {"id"},
        schema.OUTPUT_PROPERTIES,
    ),
    "schemas": (
        "GIA302",
        'client.interactions.create(model=m, input=i, response_format={"type": "NAME"})',
        'ai.interactions.create({ model, input, response_format: { type: "NAME" } })',
        schema.JSON_SCHEMA_TYPES | schema.FORMAT_TYPES,
        schema.JSON_SCHEMA_TYPES,
    ),
    "keys of a request": (
        "GIA305",
        "client.interactions.create(model=m, NAME=x)",
        "ai.interactions.create({ model, NAME: x })",
        KEYS,
        TOP_KEYS,
    ),
    "keys of the settings": (
        "GIA305",
        'client.interactions.create(model=m, input=i, generation_config={"NAME": x})',
        "ai.interactions.create({ model, input, generation_config: { NAME: x } })",
        {*IN_CONFIG, *schema.GENERATION_KEYS},
        IN_CONFIG,
    ),
    "keys of a tool": (
        "GIA305",
        'client.interactions.create(model=m, input=i, tools=[{"NAME": x}])',
        "ai.interactions.create({ model, input, tools: [{ NAME: x }] })",
        {*IN_TOOL, "name", "config"},
        IN_TOOL,
    ),
    "input types": (
        "GIA305",
        'client.interactions.create(model=m, input=[{"type": "NAME"}])',
        'ai.interactions.create({ model, input: [{ type: "NAME" }] })',
        {*schema.FOREIGN_INPUT_TYPES, *schema.FOREIGN_INPUT_TYPES.values()},
        schema.FOREIGN_INPUT_TYPES,
    ),
    "ids": (
        "GIA601",
        'client.interactions.create(model="NAME", input=i)',
        'ai.interactions.create({ model: "NAME", input })',
        {*schema.RETIRED_IDS, *(successor for _, successor in schema.RETIRED_IDS.values())},
        schema.RETIRED_IDS,
    ),
    "types": ("GIA501", "genai.interactions.NAME", "let part: Interactions.NAME", ALL_TYPES, REMOVED_TYPES),
}
HEADS = {"py": f"from google import genai\n{PYTHON}", "ts": f'import "@google/genai";\n{SCRIPT}'}


def reported(folder, extension, code, statements):
    """Which of the statements get the code, each in a file of its own."""
    for name, statement in statements.items():
        (folder / f"{name}.{extension}").write_text(f"{HEADS[extension]}{statement}\n")
    return {Path(match["file"]).stem for match in scan(folder) if match["ruleId"].startswith(code)}


@pytest.mark.parametrize("extension", HEADS)
@pytest.mark.parametrize("table", TABLES)
def test_names_are_those_of_the_engines_tables(tmp_path, table, extension):
    code, python, script, names, wrong = TABLES[table]
    statement = script if script and extension == "ts" else python
    assert reported(tmp_path, extension, code, {name: statement.replace("NAME", name) for name in names}) == set(wrong)


def test_pythons_removed_imports_are_those_of_the_engines_tables(tmp_path):
    modules = dict.fromkeys([*schema.RENAMED_PYTHON_TYPES, *schema.RENAMED_PYTHON_TYPES.values()], "interactions")
    modules |= dict.fromkeys([*schema.REMOVED_SHIM_NAMES, "APIError"], "_interactions")
    imports = {name: f"from google.genai.{module} import {name}" for name, module in modules.items()}
    assert reported(tmp_path, "py", "GIA501", imports) == {*schema.RENAMED_PYTHON_TYPES, *schema.REMOVED_SHIM_NAMES}


@pytest.mark.parametrize("extension", HEADS)
def test_only_an_events_own_new_name_makes_it_a_fallback(tmp_path, extension):
    tests = {
        f"{old} {new}": f'event.event_type == "{old}"\nevent.event_type == "{new}"'
        for old in EVENTS
        for new in EVENTS.values()
    }
    assert tests.keys() - reported(tmp_path, extension, "GIA201", tests) == {" ".join(pair) for pair in EVENTS.items()}


def test_every_extension_is_scanned(tmp_path):
    for extension in LANGUAGES:
        (tmp_path / f"app.{extension}").write_text(PYTHON if extension == "py" else SCRIPT)
    assert {Path(match["file"]).suffix[1:]: (match["ruleId"], match["text"]) for match in scan(tmp_path)} == {
        extension: (f"GIA101-{language}", "outputs") for extension, language in LANGUAGES.items()
    }


def test_reports_nothing_that_the_engine_does_not(on_fixtures):
    """But it reports `outputs` as read where only the engine sees a history, and may name what that cannot trace."""
    extra = {}
    for path, (found, expected) in on_fixtures.items():
        replayed = Counter({(row, "GIA101"): count for (row, code), count in expected.items() if code == "GIA401"})
        extra |= {
            (path.name, row, code): count
            for (row, code), count in (found - expected - replayed).items()
            if (row, "GIA002") not in expected
        }
    assert {name for name, _, _ in extra} == NEED_FLOW


def test_finds_most_faults_of_the_fixtures(on_fixtures):
    """Of the single files: the faults of the projects mostly span files, which the pack cannot follow."""
    alone = [on_fixtures[path] for path in SINGLE_FILES if path in on_fixtures]
    found = sum((found & expected).total() for found, expected in alone)
    covered = sum(code in CODES for _, expected in alone for _, code in expected.elements())
    assert found >= FIXTURE_FLOOR * covered


def test_comments_change_no_finding(on_fixtures, tmp_path):
    words = 'keras vllm lyria-3 aiplatform vertexai: true legacy steps output_text "step.delta" outputs = []'
    paths = [path for path in SINGLE_FILES if path in on_fixtures]
    for path in paths:
        comment = f" {'#' if path.suffix == '.py' else '//'} {words}\n"
        text = unmarked(path.read_text(encoding="utf-8"))
        (tmp_path / path.name).write_text(text.replace("\n", comment), encoding="utf-8")
    assert rows_and_codes(scan(tmp_path)) == sum((on_fixtures[path][0] for path in paths), Counter())


@pytest.mark.parametrize(("extension", "placeholder"), [("py", "your_wrapper"), ("js", "yourWrapper")])
def test_one_edit_adds_a_wrapper(tmp_path, extension, placeholder):
    pack = shutil.copytree(PACK, tmp_path / "pack")
    app = tmp_path / f"app.{extension}"
    app.write_text('answer = llm.ask("Hi")\nshow(answer.outputs[0])\nshow(answer.steps[0].content)\n')
    assert scan(app, pack) == []
    utility = pack / "utils" / LANGUAGES[extension] / "interaction.yml"
    utility.write_text(utility.read_text(encoding="utf-8").replace(placeholder, "ask"), encoding="utf-8")
    assert rows_and_codes(scan(app, pack)) == {(2, "GIA101"): 1, (3, "GIA102"): 1}


@pytest.mark.parametrize("extension", HEADS)
def test_reads_in_a_very_long_chain_are_skipped(tmp_path, extension):
    """To follow them took more than a minute."""
    (tmp_path / f"app.{extension}").write_text(HEADS[extension] + " + ".join(["reply.outputs"] * 3_000))
    assert rows_and_codes(scan(tmp_path)) == {(3, "GIA101"): 1}


def test_comment_suppresses(tmp_path):
    (tmp_path / "app.py").write_text(PYTHON.replace("print", "# ast-grep-ignore: GIA101-python\nprint"))
    assert scan(tmp_path) == []


def test_long_file_keeps_adjacent_statements_and_functions(tmp_path):
    function = "def ask():\n" + "".join(f"    {line}\n    wait()\n" for line in PYTHON.splitlines())
    (tmp_path / "app.py").write_text("count += 1\n" * 1_000 + PYTHON.replace("print", "# Show it.\nprint") + function)
    assert rows_and_codes(scan(tmp_path)) == {(1_003, "GIA101"): 1, (1_007, "GIA101"): 1}


def test_docs_list_every_code_of_the_pack():
    page = (Path(__file__).parent.parent / "docs" / "pack.md").read_text(encoding="utf-8")
    assert [code for code in CODES if f"| {code} |" not in page] == []
