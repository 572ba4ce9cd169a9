"""The exceptions. The extension module raises them too."""

from collections.abc import Iterator
from contextlib import contextmanager


class Error(Exception):
    """The base of every exception that knightsat raises."""


class InputError(Error, ValueError):
    """The problem, a keyword or a file is malformed. The message names the cause."""


class UsageError(InputError, TypeError):
    """A keyword is unknown, or a value has the wrong type."""


class FileError(InputError, OSError):
    """A file cannot be read or written."""


class MissingFileError(FileError, FileNotFoundError):
    """There is no such file. A mistyped size ends here too."""


class Rejected(Error, ValueError):
    """The checker rejected an answer. The message names the first fault."""


class GaveUp(Error, RuntimeError):
    """Work stopped at a limit. This says nothing about whether a tour exists.

    Attributes:
        limit: "time", "memory", "size" or "stuck".
    """

    def __init__(self, message: str, limit: str) -> None:
        super().__init__(message, limit)
        self.limit = limit

    def __str__(self) -> str:
        return str(self.args[0])


class InternalError(Error, RuntimeError):
    """A bug: two engines disagree, or an answer failed its own check."""


@contextmanager
def file_errors(verb: str, path: str) -> Iterator[None]:
    """Raises what the extension module would, for a file that Python opens."""
    try:
        yield
    except OSError as fault:
        kind = MissingFileError if isinstance(fault, FileNotFoundError) else FileError
        raise kind(f"cannot {verb} {path}: {fault.strerror}") from fault
