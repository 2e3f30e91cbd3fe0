"""Opening files, and writing them so that nothing is lost."""

import errno
import os
import secrets
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from io import BufferedReader
from pathlib import Path
from typing import BinaryIO

from .._values.errors import PensError


def is_a_closed_pipe(error: Exception) -> bool:
    """As after `pens | head`. Windows calls a write to such a pipe an invalid argument."""
    codes = (errno.EPIPE, errno.EINVAL) if sys.platform == "win32" else (errno.EPIPE,)
    return isinstance(error, OSError) and error.errno in codes and error.filename is None


@contextmanager
def opened(name: str, path: Path | None = None) -> Iterator[BufferedReader]:
    try:
        with (path or Path(name)).open("rb") as file:
            yield file
    except OSError as error:
        raise PensError(f"Cannot read {name}: {error.strerror}.") from error


@contextmanager
def named(place: str) -> Iterator[None]:
    """Put a file's name on any error in what it holds."""
    try:
        yield
    except PensError as error:
        raise PensError(f"{place}: {error}") from error


@contextmanager
def lines_saved(name: str, inputs: Iterable[Path]) -> Iterator[Callable[[str], None]]:
    """Write a file whole or not at all, so that a failure leaves any old one as it was.

    The name is settled on entering, so a later change of folder cannot send the lines elsewhere.
    """

    def write(line: str) -> None:
        file.write(f"{line}\n".encode())
        file.flush()

    try:
        with _destination(name, inputs) as file:
            yield write
    except OSError as error:
        if is_a_closed_pipe(error) and is_open_as(name, 1):
            raise
        notes = getattr(error, "__notes__", [])
        raise PensError(" ".join([f"Cannot write {name}: {error.strerror}.", *notes])) from error


def _destination(name: str, inputs: Iterable[Path]) -> AbstractContextManager[BinaryIO]:
    """Our own output, a pipe, a device or a name like /dev/fd/3 is added to, never replaced."""
    path = Path(name)
    if os.path.basename(name) in ("", ".", "..") or path.is_dir():  # noqa: PTH119, as Path drops "/"
        example = path / "game.json"
        raise PensError(f"Cannot write {name!r}: it names a folder. Name a file, as in {example}.")
    for descriptor in 1, 2:
        if is_open_as(name, descriptor):
            return os.fdopen(os.dup(descriptor), "wb")
    is_in_dev = os.path.realpath(path.parent) in ("/dev", os.path.realpath("/dev/fd"))
    if is_in_dev or (path.exists() and not path.is_file()):
        return path.open("ab")
    # Any Python file may be an input, since a bot may import it.
    if path.exists() and (path.suffix == ".py" or any(map(path.samefile, inputs))):
        raise PensError(f"Cannot write {name}: that would replace an input. Name another file.")
    return _replacing(Path(os.path.realpath(name)))


def is_open_as(name: str, descriptor: int) -> bool:
    try:
        status = os.fstat(descriptor)
        return bool(status.st_ino) and os.path.samestat(Path(name).stat(), status)
    except OSError:
        return False


@contextmanager
def _replacing(target: Path) -> Iterator[BinaryIO]:
    """If the work is cut short, what it has written stays beside the target."""
    name = f"{target.stem[:40]}.unfinished-{secrets.token_hex(4)}{target.suffix[:10]}"
    draft = target.with_name(name)
    try:
        with draft.open("xb") as file:
            if target.exists():
                target.open("ab").close()  # a rename would not respect a read-only file
                shutil.copymode(target, draft)
            yield file
            os.fsync(file.fileno())
        draft.replace(target)
    except BaseException as error:
        if draft.exists() and draft.stat().st_size:
            error.add_note(f"The finished games are in {draft}.")
        else:
            draft.unlink(missing_ok=True)
        raise
