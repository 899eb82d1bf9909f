"""Writing a file whole or not at all."""

import os
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from graphwords.errors import InputError


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A new file that takes the place of `path` once the block ends without an error."""
    target = Path(os.path.realpath(path))
    if target.exists() and not target.is_file():
        raise InputError(f"Cannot write {path}: it is not a file. Name a file.")
    staged = target.parent / f".{uuid.uuid4().hex}.part"
    try:
        with staged.open("w+b") as file:
            yield file
        with staged.open("r+b") as written:  # the block may have closed the file
            os.fsync(written.fileno())
        staged.replace(target)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror or error}.") from error
    finally:
        with suppress(OSError):
            staged.unlink()
