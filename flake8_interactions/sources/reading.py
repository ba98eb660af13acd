"""Reading a file without blocking on it or running out of memory."""

import os
import stat

from flake8_interactions import limits
from flake8_interactions.findings import UncheckableError

# Without O_NONBLOCK, opening a FIFO waits for a writer.
FLAGS = os.O_RDONLY | getattr(os, "O_NONBLOCK", 0) | getattr(os, "O_BINARY", 0)


class NotAFileError(UncheckableError):
    """The path is a folder, a FIFO, a device or a link to nothing."""


def read_file(path: str, limit: int = limits.FILE_SIZE) -> bytes:
    """The file's bytes, cut just past the limit."""
    try:
        descriptor = os.open(path, FLAGS)
        try:
            status = os.fstat(descriptor)
            if not stat.S_ISREG(status.st_mode):
                raise NotAFileError("it is not a regular file")
            return os.read(descriptor, min(status.st_size, limit + 1))
        finally:
            os.close(descriptor)
    except OSError as error:
        kind = UncheckableError if os.path.isfile(path) or isinstance(error, PermissionError) else NotAFileError
        raise kind(f"it cannot be read ({error.strerror})") from error
    except ValueError as error:  # A manifest can name a path that no file has.
        raise NotAFileError("its name is not valid") from error
