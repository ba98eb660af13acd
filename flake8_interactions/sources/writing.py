"""Replaces a file all at once, or not at all."""

import contextlib
import errno
import os
import shutil
import stat
import tempfile

from flake8_interactions.sources.reading import read_file


def replace_file(path: str, before: bytes, after: bytes) -> None:
    """Raises OSError, and leaves the file as it was, if it is read-only, has changed, or cannot be written."""
    path = os.path.realpath(path)  # A link stays a link.
    status = os.stat(path)
    # Renaming over a read-only file would succeed, and so would anything for root.
    if not status.st_mode & (stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH) or not os.access(path, os.W_OK):
        raise OSError(errno.EACCES, "it is read-only")
    descriptor, draft = tempfile.mkstemp(prefix=".flake8-interactions-", dir=os.path.dirname(path))
    try:
        with open(descriptor, "wb") as file:
            file.write(after)
            file.flush()
            os.fsync(descriptor)
        if hasattr(os, "chown"):
            with contextlib.suppress(PermissionError):
                os.chown(draft, status.st_uid, status.st_gid)
        shutil.copymode(path, draft)
        if read_file(path) != before:
            raise OSError(errno.EBUSY, "it has changed since it was read")
        os.replace(draft, path)
    except BaseException:
        with contextlib.suppress(FileNotFoundError):
            os.unlink(draft)
        raise
