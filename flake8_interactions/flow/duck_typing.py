"""Finds a method by its name alone, when nothing shows what it is called on.

Containers and dispatchers hand objects around in more ways than can be followed. A method whose name is its own, and
is defined once in the whole application, needs none of them.
"""

import re
from functools import lru_cache

from flake8_interactions.flow import classes
from flake8_interactions.flow.frame import Frame
from flake8_interactions.flow.heap import ClassValue, Instance, Key, Unknown
from flake8_interactions.flow.roles import Api
from flake8_interactions.flow.values import Arguments, Value
from flake8_interactions.flow.waking import is_distinct
from flake8_interactions.sources.project import Project
from flake8_interactions.syntax import ir

DEFINITION = rb"(?m)^[ \t]+(?:(?:async|static|public|def) +)*(\w+)(?:<[^>\n]*>)?\((?:\s*(?:self|cls)\b|[^\n]*\{\r?$)"


def method(frame: Frame, callee: ir.Attribute, stand_in: Unknown, arguments: Arguments) -> Value:
    analysis, word = frame.analysis, callee.name.encode()
    if not is_distinct(callee.name) or not _is_handed_in(stand_in):
        return ()
    is_given_reply = any(isinstance(atom, Api) and not atom.is_faint for atom in arguments.atoms())
    if not (frame.read(stand_in.slot(Key.TRACED)) or is_given_reply or word in analysis.mattering_names):
        return ()
    project = analysis.project
    paths = _definitions(project, project.scope_of(frame.module.path)).get(word, ())
    for module in analysis.modules_in(paths[0]) if len(paths) == 1 else ():
        module.loading.waiting[frame.activation] = None
        analysis.follow(module.loading)
        for made in [thing for thing in module.things.values() if isinstance(thing, ClassValue)]:
            if found := classes.method_of(frame, callee, made):
                return found
    return ()


@lru_cache(maxsize=4)
def _definitions(project: Project, scope: str) -> dict[bytes, list[str]]:
    """The files that define each method, as a search of their bytes shows."""
    paths: dict[bytes, list[str]] = {}
    for path in project.application(scope):
        for name in re.findall(DEFINITION, project.search_text(path)):
            paths.setdefault(name, []).append(path)
    return paths


def _is_handed_in(stand_in: Unknown) -> bool:
    """Its owner is a parameter that nothing is known to pass, or a field that nothing is known to set."""
    root = stand_in.parent if isinstance(stand_in.parent, Unknown) else None
    while isinstance(root, Unknown) and isinstance(root.parent, Unknown):
        root = root.parent
    return root is not None and (isinstance(root.parent, Instance) or isinstance(root.node, ir.Parameter))
