"""The only place where the library touches files."""

import os
import secrets
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from .._saving.text import require_within
from .._values.errors import PensError

T = TypeVar("T")


def read_file(name: str, limit: int, reader: Callable[[bytes], T]) -> T:
    """Read a file with one of the readers, and put the file's name on any error."""
    try:
        with Path(name).open("rb") as file:
            require_within(os.fstat(file.fileno()).st_size, limit)
            return reader(file.read(limit + 1))
    except OSError as error:
        raise PensError(f"Cannot read {name}: {error.strerror}.") from error
    except PensError as error:
        raise PensError(f"{name}: {error}") from error


def write_safely(name: str, text: str) -> None:
    """Write a file whole or not at all, so that a failure leaves any old one as it was."""
    try:
        if Path(name).exists() and not Path(name).is_file():
            Path(name).write_bytes(text.encode())  # a pipe or a device must not be replaced
        else:
            _replace(Path(os.path.realpath(name)), text.encode())
    except OSError as error:
        raise PensError(f"Cannot write {name}: {error.strerror}.") from error


def _replace(target: Path, content: bytes) -> None:
    draft = target.with_name(f".pens-{secrets.token_hex(8)}.tmp")
    try:
        with draft.open("xb") as file:
            if target.exists():
                target.open("ab").close()  # a rename would not respect a read-only file
                shutil.copymode(target, draft)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
