"""Checking and fixing files that are given as text or bytes, for the tests of notebooks, markup and manifests."""

from flake8_interactions.engine import Options, check
from flake8_interactions.fixer import fix
from flake8_interactions.settings import Settings
from flake8_interactions.sources.documents import holds_code
from flake8_interactions.sources.project import Project

ROOT = "/nowhere/"
PYTHON_CALL = 'reply = client.interactions.create(model="gemini-3-flash-preview", input="Hi")'
SCRIPT_CALL = 'const reply = await ai.interactions.create({ model: "gemini-3-flash-preview", input: "Hi" });'
LINE_ENDS = ["\n", "\r\n", "\r"]


def project_of(files):
    buffers = {ROOT + name: content for name, content in files.items()}
    return Project(buffers, filter(holds_code, buffers))


def findings_in(files, *targets):
    return check(project_of(files), [ROOT + name for name in targets or files], Options(fixes=True)).findings


def places_in(files, *targets):
    """Each finding as `name:row code`, or `name:cell:row code`."""
    return [
        ":".join(
            str(part) for part in (f.location.path.removeprefix(ROOT), f.location.cell, f.location.start.row) if part
        )
        + f" {f.rule.code}"
        for f in findings_in(files, *targets)
    ]


def fixed(files, name):
    """The file after every fix, the unsafe ones too."""
    result = fix(project_of(files), [ROOT + name], Options(lambda _: Settings(unsafe_fixes=True)))
    assert result.refusals == {}
    return result.project.content(ROOT + name)
