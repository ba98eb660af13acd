"""Which files a path stands for, and which project a file belongs to."""

import os
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import pairwise

from flake8_interactions.sources.documents import is_project_code
from flake8_interactions.sources.languages import JAVASCRIPT, PYTHON
from flake8_interactions.sources.workspaces import member_folders

SKIPPED_FOLDERS = (
    *(".git", ".hg", ".svn", ".tox", ".nox", ".venv", ".mypy_cache", ".ruff_cache", ".pytest_cache", ".cache"),
    *(".ipynb_checkpoints", ".next", ".nuxt", ".svelte-kit", ".astro", ".yarn", "__pycache__", "__pypackages__"),
    *("bower_components", "dist-packages", "node_modules", "site-packages"),
)
ENVIRONMENT_MARKER = "pyvenv.cfg"
PROJECT_MARKERS = (
    *(".git", "pyproject.toml", "setup.py", "setup.cfg", "Pipfile", "requirements.txt"),
    *("package.json", "deno.json", "deno.jsonc", ".flake8-interactions.toml"),
)
PYTHON_SDK = os.path.join("", "google", "genai", "")
NODE_SDK = os.path.join("", "@google", "genai", "")


def walk(folder: str, skipped: Counter[str] | None = None) -> list[str]:
    """Every file below a folder that is not ignored by git, an environment or a dependency. Links are not followed."""
    import rignore

    walker = rignore.walk(
        folder,  # type: ignore[arg-type]
        ignore_hidden=False,
        require_git=False,
        overrides=[f"!{pattern}" for pattern in SKIPPED_FOLDERS],
    )
    paths = []
    while True:
        try:
            paths.append(str(next(walker)))
        except StopIteration:
            break
        except (OSError, ValueError) as error:
            if skipped is not None:
                skipped["unreadable folder" if isinstance(error, OSError) else "file with a non-UTF-8 name"] += 1
    # After `python -m venv .` the folder itself is one, and its packages are in `site-packages`.
    marked = (os.path.dirname(path) for path in paths if path.endswith(os.sep + ENVIRONMENT_MARKER))
    environments = tuple(other + os.sep for other in marked if other != folder)
    # A folder comes just before its first entry. Without it, far fewer paths have to be opened to look for a shebang.
    leaves = (path for path, after in pairwise([*paths, ""]) if not after.startswith(path + os.sep))
    return sorted(path for path in leaves if not path.startswith(environments))


def entries_of(folder: str) -> frozenset[str]:
    try:
        return frozenset(os.listdir(folder))
    except (OSError, ValueError):
        return frozenset()


def is_sdk_source(path: str) -> bool:
    return os.sep + PYTHON_SDK in path or os.sep + NODE_SDK in path


def project_code(paths: list[str]) -> list[str]:
    """The paths that can pass values to one another."""
    return [path for path in paths if is_project_code(path) and not is_sdk_source(path)]


def ancestors(folder: str) -> Iterator[str]:
    """The folder, and each one above it."""
    while True:
        yield folder
        folder, last = os.path.dirname(folder), folder
        if folder == last:
            return


def is_project_top(folder: str) -> bool:
    return any(os.path.exists(os.path.join(folder, marker)) for marker in PROJECT_MARKERS)


def project_root(folder: str, is_top: Callable[[str], bool] = is_project_top) -> str | None:
    """The nearest folder, from this one up, that is the top of a project."""
    return next(filter(is_top, ancestors(folder)), None)


def workspace_of(root: str) -> str | None:
    """The top of the workspace that has this project as a member."""
    return next(
        (top for top in ancestors(root) if root in member_folders(top, PYTHON) + member_folders(top, JAVASCRIPT)), None
    )


def _top_package(folder: str) -> str | None:
    package = None
    while os.path.isfile(os.path.join(folder, "__init__.py")) and folder != os.path.dirname(folder):
        package, folder = folder, os.path.dirname(folder)
    return package


def project_top(folder: str) -> str:
    """The top of its project, or else of its Python package, or else itself."""
    return project_root(folder) or _top_package(folder) or folder


def reach(folder: str, root_of: Callable[[str], str | None]) -> str:
    """The folder that holds every file that can import one of this folder's. Outside any project, that may be any."""
    root = root_of(folder) or ""
    while root != os.path.dirname(root) and (outer := root_of(os.path.dirname(root))):
        root = outer
    return root


def surroundings(folder: str) -> list[str]:
    """The paths that are searched for importers when one file of this folder is checked.

    Outside any project the folder may be a home or a temporary one, so only its own files and its package count.
    """
    if root := project_root(folder):
        return walk(workspace_of(root) or root)
    package = _top_package(folder)
    folder = os.path.dirname(package) if package else folder
    names = sorted(entries_of(folder))
    return [os.path.join(folder, name) for name in names] + (walk(package) if package else [])
