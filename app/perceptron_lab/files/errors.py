"""The one error that reading or writing a file can raise."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


class FileError(Exception):
    """A failure to read or write. Its message, for the user, names the file and the cause."""

    def __init__(self, source: Path | str, cause: str) -> None:
        self.source = source.name if isinstance(source, Path) else source
        self.cause = cause
        super().__init__(f"{self.source}: {cause}")


@contextmanager
def blaming(source: Path | str) -> Iterator[None]:
    """Turn a ValueError about a file's content into a FileError."""
    try:
        yield
    except ValueError as error:
        raise FileError(source, str(error)) from error
