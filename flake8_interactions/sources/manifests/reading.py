"""From a manifest of any format to its requirements on the SDK."""

from flake8_interactions.findings import UncheckableError
from flake8_interactions.sources.documents import Document
from flake8_interactions.sources.manifest_names import Format, format_of
from flake8_interactions.sources.manifests import declarations, pip
from flake8_interactions.sources.manifests.lockfiles import Member, read_lockfile
from flake8_interactions.sources.manifests.requirements import Requirement

READERS = {
    Format.REQUIREMENTS: pip.read_requirements_file,
    Format.PYPROJECT: declarations.read_pyproject,
    Format.SETUP_CFG: declarations.read_setup_cfg,
    Format.PIPFILE: declarations.read_pipfile,
    Format.PACKAGE_JSON: declarations.read_package_json,
}


def read_requirements(document: Document, member: Member) -> list[Requirement]:
    """In the order of the file. A document that is no manifest is a notebook."""
    format = format_of(document.path)
    if format is None:
        return [found for page in document.pages for found in pip.read_install_lines(page)]
    page = document.page(None)
    try:
        found = read_lockfile(page, format, member) if format.is_lockfile else READERS[format](page)
        return sorted(found, key=lambda requirement: requirement.start)
    except (ValueError, RecursionError) as error:
        cause = "nested too deeply" if isinstance(error, RecursionError) else " ".join(str(error).split())
        raise UncheckableError(f"it is malformed ({cause})") from error
