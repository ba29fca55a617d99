"""Writing that leaves either the whole new file or the whole old one."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO
from uuid import uuid4

from .errors import FileError


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A stream whose content takes the place of `path` only if the block ends normally."""
    real = Path(os.path.realpath(path))
    draft = real.parent / f".{uuid4().hex}.part"
    try:
        if real.exists() and not real.is_file():
            raise FileError(path, "could not be saved: it is not an ordinary file")
        if real.exists() and not os.access(real, os.W_OK):
            raise FileError(path, "could not be saved: the file is read-only")
        with draft.open("xb") as stream:
            if real.exists():
                shutil.copymode(real, draft)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(real)
    except OSError as error:
        raise FileError(path, f"could not be saved: {error.strerror or error}") from error
    finally:
        with suppress(OSError):
            draft.unlink()
