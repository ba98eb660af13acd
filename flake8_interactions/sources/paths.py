"""Paths as git, globs and CI platforms spell them."""

import os


def relative(path: str, base: str) -> str:
    """With forward slashes. On Windows no way leads to another drive, so a path there stays absolute."""
    try:
        path = os.path.relpath(path, base)
    except ValueError:
        path = os.path.normpath(path)
    return path.replace(os.sep, "/")
