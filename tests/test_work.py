"""The analysis ends, and its counted steps grow with the input and no faster."""

from random import Random

import pytest

from benchmarks.programs import CALL, GENERATORS, HEAD
from flake8_interactions import limits
from flake8_interactions.engine import Options, check
from flake8_interactions.flow.graph import Graph
from flake8_interactions.settings import Settings
from flake8_interactions.sources.project import Project

STEPS_PER_CHARACTER = 100
# The ways in which one function hands its arguments to another, or to itself.
PYTHON_CALLS = [
    "{f}(value)",
    "{f}(*rest, value)",
    "{f}(value, *rest, *rest)",
    "{f}(value, **{{**options, 'inner': options}})",
    "partial({f}, value)(*rest)",
    "partial(partial({f}, {g}), value)",
    "{f}({g}([value, rest]))",
    "value({f})",
]
SCRIPT_CALLS = [
    "{f}(value)",
    "{f}(...rest, value)",
    "{f}({{ ...value, inner: value }}, ...rest)",
    "{f}.bind(null, value)(...rest)",
    "{f}.bind(null, {g}.bind(null, value))",
    "{f}({g}([value, ...rest]))",
    "value({f})",
]


def tangle(calls, size, random):
    """For each function, two calls of those near it, before or after."""

    def near(number):
        return f"f{(number + random.randint(-2, 3)) % size}"

    return [[random.choice(calls).format(f=near(n), g=near(n)) for _ in range(2)] for n in range(size)]


def tangled_python(size, random):
    functions = (
        f"def f{n}(value, *rest, **options):\n    return {first} if rest else {second} or value\n"
        for n, (first, second) in enumerate(tangle(PYTHON_CALLS, size, random))
    )
    use = f"reply = {CALL.format('f1([])')}\nf0(reply)\nprint(reply.outputs)\n"
    return {"tangle.py": f"from functools import partial\n{HEAD}{''.join(functions)}{use}"}


def tangled_script(size, random):
    functions = (
        f"function f{n}(value, ...rest) {{ return rest.length ? {first} : {second} || value; }}\n"
        for n, (first, second) in enumerate(tangle(SCRIPT_CALLS, size, random))
    )
    use = 'const reply = await ai.interactions.create({ model: "gemini-3-flash-preview", input: f1([]) });\n'
    return {"tangle.js": f"{''.join(functions)}{use}f0(reply);\nconsole.log(reply.outputs);\n"}


@pytest.fixture
def run(monkeypatch, tmp_path_factory):
    """From texts by name to their findings' codes, and the steps that were counted."""
    steps, count = [], Graph.count
    monkeypatch.setattr(Graph, "count", lambda graph, number: steps.append(number) or count(graph, number))

    def run(files):
        steps.clear()
        folder = tmp_path_factory.mktemp("project")
        for name, text in files.items():
            (folder / name).write_text(text)
        paths = [str(folder / name) for name in files]
        findings = check(Project({}, paths), paths, Options(lambda _: Settings())).findings
        return [finding.rule.code for finding in findings], sum(steps)

    return run


@pytest.mark.parametrize("generator", GENERATORS, ids=lambda generator: generator.__name__)
def test_ten_times_the_input_takes_at_most_twelve_times_the_steps(generator, run):
    (_, small), (codes, large) = run(generator(40)), run(generator(400))
    assert "GIA001" not in codes
    assert 0 < large <= 12 * small


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("generator", [tangled_python, tangled_script], ids=["python", "script"])
def test_recursion_partials_and_spreads_end_with_the_finding(generator, seed, run):
    files = generator(4 + seed, Random(seed))
    codes, steps = run(files)
    assert "GIA101" in codes
    assert steps <= STEPS_PER_CHARACTER * sum(map(len, files.values()))


def test_replies_that_count_as_one_still_reach_each_subclass(run):
    base = "class Base:\n    def run(self):\n        return self.parse(self.send())\n"
    methods = f"    def send(self):\n        return {CALL.format('text')}\n"
    methods += "    def parse(self, reply):\n        return reply.outputs\n"
    count = 2 * limits.LABELS_APART
    subclasses = "".join(f"class Task{n}(Base):\n{methods}" for n in range(count))
    assert run({"tasks.py": HEAD + base + subclasses})[0] == ["GIA101"] * count


def test_files_that_reach_the_limit_are_tried_again_only_briefly(monkeypatch, run):
    monkeypatch.setattr(limits, "BASE_STEPS", 2000)
    monkeypatch.setattr(limits, "STEPS_PER_NODE", 0)
    monkeypatch.setattr(limits, "RETRY_STEPS", 500)
    read = f"print({CALL.format('text')}.outputs)\n"
    codes, steps = run({"small.py": HEAD + read, **{f"large{n}.py": HEAD + read * 200 for n in range(7)}})
    assert sorted(codes) == ["GIA001"] * 7 + ["GIA101"]
    assert steps < 2000 + 14 * 600


def test_reaching_the_limit_is_reported(monkeypatch, run):
    monkeypatch.setattr(limits, "BASE_STEPS", 5)
    monkeypatch.setattr(limits, "STEPS_PER_NODE", 0)
    assert run({"app.py": f"{HEAD}print({CALL.format('text')}.outputs)\n"})[0] == ["GIA001"]
