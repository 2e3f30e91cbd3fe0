"""Finding what students have handed in. This runs nobody's code."""

import os
import unicodedata
from pathlib import Path
from typing import NamedTuple

from .._values.checks import MAX_TEXT, printable


class HandIn(NamedTuple):
    """A file or a folder, with the `file` of its bot, or else the `problem` of why it has none."""

    name: str
    path: Path
    file: Path | None
    problem: str = ""


def hand_ins_at(path: Path) -> list[HandIn]:
    """A file is one hand-in, and so is a folder with a bot.py. Any other folder holds many."""
    if path.is_dir() and not _named_bot(_python_files(path)):
        return hand_ins_in(path)
    return [_hand_in(path)]


def hand_ins_in(folder: Path) -> list[HandIn]:
    return [_hand_in(path) for path in _contents(folder)]


def _hand_in(path: Path) -> HandIn:
    name = Path(os.path.abspath(path)).name  # noqa: PTH100, as `resolve` would rename a link
    if not path.is_dir():
        if path.suffix.lower() == ".py":
            return HandIn(_tidied(path.stem), path, path)
        return HandIn(_tidied(name), path, None, "It is not a .py file or a folder.")
    try:
        files = _python_files(path)
    except OSError as error:
        return HandIn(_tidied(name), path, None, f"It cannot be read: {error.strerror}.")
    if len(chosen := _named_bot(files) or files) == 1:
        return HandIn(_tidied(name), path, chosen[0])
    problem = "several .py files, and no bot.py" if files else "no .py file"
    return HandIn(_tidied(name), path, None, f"The folder has {problem}.")


def _contents(folder: Path) -> list[Path]:
    """Less the likes of `__pycache__`, and the `._ann.py` that macOS puts beside `ann.py`."""
    paths = (path for path in folder.iterdir() if not path.name.startswith((".", "__")))
    return sorted(paths, key=str)


def _python_files(folder: Path) -> list[Path]:
    return [path for path in _contents(folder) if path.suffix.lower() == ".py" and path.is_file()]


def _named_bot(files: list[Path]) -> list[Path]:
    return [file for file in files if file.stem.lower() == "bot"]


def _tidied(name: str) -> str:
    """With plain spaces and composed accents, and in few enough bytes to name a file."""
    name = printable(unicodedata.normalize("NFC", " ".join(name.split())))
    return name.encode()[:MAX_TEXT].decode(errors="ignore") or "no name"
