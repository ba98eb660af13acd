"""From a manifest of any format to its requirements on the SDK."""

from collections.abc import Callable, Iterable

from flake8_interactions.findings import UncheckableError
from flake8_interactions.sources.documents import Document
from flake8_interactions.sources.manifest_names import Format
from flake8_interactions.sources.manifests import node, pip, python, setup_script, urls
from flake8_interactions.sources.manifests.lockfiles import read_lockfile
from flake8_interactions.sources.manifests.requirements import NAME, Member, Requirement
from flake8_interactions.sources.pages import Page

READERS: dict[Format, Callable[[Page], Iterable[Requirement]]] = {
    Format.REQUIREMENTS: pip.read_requirements_file,
    Format.INSTALL_LINES: pip.read_install_lines,
    Format.PYPROJECT: python.read_pyproject,
    Format.UV_TOML: python.read_uv_toml,
    Format.SETUP_CFG: python.read_setup_cfg,
    Format.PIPFILE: python.read_pipfile,
    Format.INLINE_SCRIPT: python.read_inline_script,
    Format.SETUP_PY: setup_script.read_setup_py,
    Format.PACKAGE_JSON: node.read_package_json,
    Format.PNPM_WORKSPACE: node.read_workspace_settings,
    Format.YARN_SETTINGS: node.read_workspace_settings,
    Format.DENO_JSON: urls.read_import_map,
    Format.IMPORT_MAP: urls.read_import_map,
    Format.PAGE_MAP: urls.read_page_map,
    Format.SPECIFIERS: urls.read_specifiers,
}


def read_requirements(document: Document, format: Format, member: Member) -> list[Requirement]:
    """In the order of the file. A page that does not name the SDK is not parsed."""
    read = READERS.get(format, lambda page: read_lockfile(page, format, member))
    try:
        found = [requirement for page in document.pages if NAME.search(page.text) for requirement in read(page)]
    except (ValueError, RecursionError) as error:
        cause = "nested too deeply" if isinstance(error, RecursionError) else " ".join(str(error).split())
        raise UncheckableError(f"it is malformed ({cause})") from error
    if format.value.tool:
        found = [requirement._replace(tools=(format.value.tool,)) for requirement in found]
    return sorted(found, key=lambda requirement: (requirement.page.cell or 0, requirement.start))
