"""What must hold for every fixture, whatever is done to it. Each is seeded by its name."""

import ast
import re
import tokenize
from collections import Counter
from io import StringIO
from random import Random

import pytest

from benchmarks.labels import as_labels, expected_in, findings_of, lay_out, unmarked
from tests.expectations import PROJECTS, SINGLE_FILES, found_in, lint

PYTHON_FILES = [path for path in SINGLE_FILES if path.suffix == ".py"]
# Words that look as if they said something about the API, about a version or about a line's kind.
AWKWARD = ["pending", "conversion", "lyria", "exporter", "legacy", "fallback", "openai", "version", "mock", "steps"]
TOKEN = re.compile(r"\w+|\s+|.")
SCRAPS = [*"()[]{},.:;*='\"`<>?\\\n\r\f#", "...", "=>", "**", "await ", "²", "😀"]
CALL = re.compile(r"\.interactions\.(?:create|get|cancel)\b")
# Evidence other than a call: the SDK's types, the endpoint, a client's header, and this API's own shapes.
OTHER_EVIDENCE = re.compile(r"nteractions|\bInteraction\b|[rR]evision|event_type|arguments_delta")
CALLING_FILES = [path for path in SINGLE_FILES if not OTHER_EVIDENCE.search(CALL.sub("", path.read_text("utf-8")))]


def over(paths):
    return pytest.mark.parametrize("path", paths, ids=lambda path: path.name)


def source(path):
    return unmarked(path.read_text("utf-8"))


def assert_same_codes(path, text):
    expected = expected_in(path.read_text("utf-8")).elements()
    assert Counter(finding.rule.code for finding in lint(path.name, text)) == Counter(code for _, code in expected)


def awkward(number):
    return f"{AWKWARD[number % len(AWKWARD)]}_{number}"


@over(PYTHON_FILES)
def test_renaming_variables_and_reformatting_python(path):
    tree = ast.parse(source(path))
    names = [node for node in ast.walk(tree) if isinstance(node, ast.Name)]
    # A name that is also spelled another way, as a parameter, an attribute, a key or an import, must stay.
    spellings = Counter(re.findall(r"\w+", ast.unparse(tree))) - Counter(name.id for name in names)
    fields = {node.target.id for node in ast.walk(tree) if isinstance(node, ast.AnnAssign) and node.simple}
    variables = sorted({name.id for name in names if isinstance(name.ctx, ast.Store)} - set(spellings) - fields)
    Random(path.name).shuffle(variables)
    for name in names:
        if name.id in variables:
            name.id = awkward(variables.index(name.id))
    assert_same_codes(path, ast.unparse(tree))


@over(sorted(set(SINGLE_FILES) - set(PYTHON_FILES)))
def test_renaming_variables_and_reformatting_a_script(path):
    text = source(path)
    variables = sorted(set(re.findall(r"\b(?:const|let|var) (\w++)(?! = (?:async )?\()", text)))
    Random(path.name).shuffle(variables)
    for number, name in enumerate(variables):
        # Not where the word may also be a property, a key or a part of a string.
        if not re.search(rf"""[.'"`/_-]{name}\b|\b{name}(?:\??:|['"`])|[{{,]\s*{name}\s*[,}}]""", text):
            text = re.sub(rf"\b{name}\b", awkward(number), text)
    assert_same_codes(path, re.sub(r"(?m)^ +", "\t", text).replace("\n", "\r\n\r\n"))


@over(SINGLE_FILES)
def test_adding_comments(path):
    random, mark = Random(path.name), "#" if path.suffix == ".py" else "//"
    comment = f'  {mark} reply.outputs[-1].text, or "content.delta" for lyria-3 on openai 😀'
    text = re.sub(r"(?m)[,:;({\[]$", lambda end: end[0] + comment * random.randrange(2), source(path))
    assert found_in(lint(path.name, text)) == expected_in(path.read_text("utf-8"))


@over(PYTHON_FILES)
def test_repeating_each_line_of_python_in_a_comment(path):
    lines = source(path).split("\n")
    words = "super reply.outputs AttributeError classmethod isinstance global client GOOGLE_GENAI_USE_VERTEXAI"
    for token in tokenize.generate_tokens(StringIO(source(path)).readline):
        if token.type in (tokenize.NEWLINE, tokenize.NL):
            lines[token.start[0] - 1] += f"  # {words} {lines[token.start[0] - 1].strip()}"
    assert found_in(lint(path.name, "\n".join(lines))) == expected_in(path.read_text("utf-8"))


@over(SINGLE_FILES[::5])
def test_ending_lines_with_a_lone_carriage_return(path):
    assert_same_codes(path, source(path).replace("\n", "\r"))


@over(PROJECTS[1::3])
def test_adding_comments_to_every_file(path, tmp_path):
    expected = lay_out(path, tmp_path)
    for file in tmp_path.rglob("*"):
        if mark := {".py": "#", ".js": "//", ".ts": "//"}.get(file.suffix):
            words = 'client.interactions.create(input=reply.outputs) "/v1beta/interactions" event_type "role" .steps'
            file.write_text(f"{file.read_text('utf-8')}\n{mark} {words}\n{mark} import '@google/genai'\n", "utf-8")
    assert as_labels(findings_of([tmp_path]), tmp_path, expected) == expected


@over(PROJECTS[::4])
def test_adding_hundreds_of_unrelated_files(path, tmp_path):
    expected, random = lay_out(path, tmp_path), Random(path.name)
    folders = sorted({file.parent for file in tmp_path.rglob("*")})
    texts = ["", "def last(job):\n    return job.outputs\n", "export const last = (job) => job.outputs;\n"]
    for number in range(300):
        text = random.choice(texts)
        (random.choice(folders) / f"extra_{number}.{'js' if 'export' in text else 'py'}").write_text(text)
    assert as_labels(findings_of([tmp_path]), tmp_path, expected) == expected


@over(CALLING_FILES)
def test_another_librarys_call_gets_no_finding(path):
    assert lint(path.name, CALL.sub(".responses.create", source(path))) == []


@over(SINGLE_FILES)
def test_truncating_or_mutating_never_crashes(path):
    random, text = Random(path.name), source(path)
    tokens = TOKEN.findall(text)
    variants = [text[: random.randrange(len(text))] for _ in range(2)]
    for _ in range(4):
        for _ in range(3):
            start = random.randrange(len(tokens))
            tokens[start : start + random.randrange(3)] = random.choice(
                [[], [random.choice(SCRAPS)], [random.choice(tokens)]]
            )
        variants.append("".join(tokens))
    for variant in variants:
        findings = lint(path.name, variant, strict=True, fixes=True)
        assert [finding.message for finding in findings if finding.rule.code == "GIA001"] == [], variant
