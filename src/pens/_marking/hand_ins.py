"""Finding what students have handed in, and copying it. This runs nobody's code."""

import ast
import os
import re
import shutil
import unicodedata
import zlib
from collections.abc import Iterator
from pathlib import Path, PurePath
from typing import NamedTuple
from zipfile import BadZipFile, ZipFile, ZipInfo

from .._values.checks import MAX_TEXT, joined, printable
from .._values.errors import BadValue

MAX_ZIP_BYTES, MAX_ZIP_FILES = 2**30, 10_000

_LITTER = (".", "__MACOSX", "__pycache__")  # and so the `._ann.py` that macOS puts beside `ann.py`
_OUR_BOTS = {"Bot", "RandomBot", "Collector", "Bluffer", "Sneak", "Watcher", "Veteran", "Policy"}
_BAD_ZIP = (BadZipFile, EOFError, NotImplementedError, RuntimeError, ValueError, zlib.error)


class HandIn(NamedTuple):
    """One student's work.

    Attributes:
        name: For their row and their page.
        path: The file, zip or folder, as it was found.
        source: What to copy: the same, or the zip inside that folder.
        bot: Where the bot's file is in a copy, or `None` if there is a `problem`.
    """

    name: str
    path: Path
    source: Path
    bot: PurePath | None
    problem: str = ""

    @property
    def is_zipped(self) -> bool:
        return _is_a(".zip", self.source) and self.source.is_file()


def is_one_hand_in(folder: Path) -> bool:
    """Whether a folder has a bot.py of its own.

    Raises:
        BadValue: If it also has a bot that the bot.py never mentions, and may be a classmate's.
    """
    contents = _contents(folder)
    own = next((path for path in contents if _is_bot_py(path) and path.is_file()), None)
    if own is None:
        return False
    code = own.read_bytes().decode(errors="replace")
    for path in contents:
        file = path / "bot.py" if path.is_dir() else path
        is_mentioned = re.search(rf"(?<!\w){re.escape(path.stem)}(?!\w)", code)
        if path != own and _is_a(".py", file) and not is_mentioned and _defines_a_bot(file):
            raise BadValue(
                f"{folder} has a bot.py, but {path.name} may be another student's. To mark each "
                "apart, rename bot.py after its student. To mark the folder as one hand-in, "
                f"give a zip of it, or move {path.name} out."
            )
    return True


def hand_ins_in(folder: Path) -> list[HandIn]:
    """Whatever is skipped has a `problem`, so that it is named."""
    hand_ins = []
    for path in _contents(folder):
        if path.name.startswith("__"):
            hand_ins.append(_not_marked(path, "Its name begins with __, so it is skipped."))
        elif _is_an_environment(path):
            hand_ins.append(_not_marked(path, "It is a virtual environment, so it is skipped."))
        else:
            hand_ins.append(hand_in_at(path))
    return hand_ins


def hand_in_at(path: Path) -> HandIn:
    try:
        source, files = _source_and_files(path)
        return HandIn(_name_of(path), path, source, _bot_among(files))
    except BadValue as error:
        return _not_marked(path, str(error))
    except OSError as error:
        return _not_marked(path, f"It cannot be read: {error.strerror}.")
    except _BAD_ZIP:
        return _not_marked(path, "Its zip is damaged.")


def copied(hand_in: HandIn, folder: Path) -> Path:
    """Copy or unpack a hand-in into a new folder, and give its bot's file there.

    Raises:
        BadValue: Whose text goes on from the word "it".
    """
    assert hand_in.bot
    source = hand_in.source
    try:
        if hand_in.is_zipped:
            with ZipFile(source) as archive:
                archive.extractall(folder, _members(archive))
        elif source.is_dir():
            shutil.copytree(source.resolve(), folder, ignore=_passed_over)
        else:
            folder.mkdir()
            shutil.copy(source, folder)
    except (OSError, *_BAD_ZIP) as error:
        raise BadValue("holds a file that cannot be read") from error
    return folder / hand_in.bot


def _source_and_files(path: Path) -> tuple[Path, list[PurePath]]:
    if path.is_dir():
        files = [*_files_in(path)]
        zips = [file for file in files if _is_a(".zip", file)]
        if len(zips) != 1 or any(_is_a(".py", file) for file in files):
            return path, files
        path /= zips[0]
    path.stat()  # a broken link cannot be read
    if _is_a(".zip", path):
        with ZipFile(path) as archive:
            return path, [PurePath(m.filename) for m in _members(archive) if not m.is_dir()]
    if _is_a(".py", path):
        return path, [PurePath(path.name)]
    raise BadValue("It is not a .py file, a zip or a folder.")


def _bot_among(files: list[PurePath]) -> PurePath:
    """At the shallowest depth that has a .py file: the bot.py there, or else the only one."""
    scripts = [file for file in files if _is_a(".py", file)]
    scripts = [file for file in scripts if not file.name.startswith("__")] or scripts
    if not scripts:
        raise BadValue("It has no .py file.")
    depth = min(len(file.parts) for file in scripts)
    shallowest = [file for file in scripts if len(file.parts) == depth]
    found = sorted([*filter(_is_bot_py, shallowest)] or shallowest)
    if len(found) > 1:
        names = joined([file.as_posix() for file in found[:3]], "or")
        raise BadValue(f"Its bot could be {names}. Call just one of them bot.py.")
    return found[0]


def _files_in(folder: Path) -> Iterator[PurePath]:
    for path in _contents(folder):
        if path.is_file():
            yield PurePath(path.name)
        elif path.is_dir() and not _is_an_environment(path):
            yield from (path.name / file for file in _files_in(path))


def _members(archive: ZipFile) -> list[ZipInfo]:
    members = archive.infolist()
    for member in members:
        # PowerShell writes backslashes. `extract` drops the odd parts, so the bot's path must too.
        parts = member.filename.replace("\\", "/").split("/")
        kept = [part for part in parts[:-1] if part not in ("", ".", "..")]
        member.filename = "/".join([*kept, parts[-1]])
    names = [member.filename for member in members]
    environments = tuple(n.removesuffix("pyvenv.cfg") for n in names if n.endswith("/pyvenv.cfg"))
    members = [
        member
        for member, name in zip(members, names, strict=True)
        if name
        and not name.startswith(environments)
        and not any(part.startswith(_LITTER) for part in name.split("/"))
    ]
    sizes = [member.file_size for member in members if not member.is_dir()]
    if len(sizes) > MAX_ZIP_FILES or sum(sizes) > MAX_ZIP_BYTES:
        raise BadValue(f"Its zip holds more than {MAX_ZIP_FILES:,} files, or 1 GiB.")
    return members


def _contents(folder: Path) -> list[Path]:
    paths = (path for path in folder.iterdir() if not path.name.startswith(_LITTER))
    return sorted([path for path in paths if not _is_marks(path)], key=str)


def _passed_over(folder: str, names: list[str]) -> set[str]:
    kept = [p for p in _contents(Path(folder)) if os.path.exists(p) and not _is_an_environment(p)]  # noqa: PTH110
    return {*names} - {path.name for path in kept}


def _is_an_environment(path: Path) -> bool:
    return any(os.path.exists(path / sign) for sign in ("pyvenv.cfg", "conda-meta"))  # noqa: PTH110


def _is_marks(path: Path) -> bool:
    """A folder that `pens mark` has written, or is writing."""
    return os.path.isfile(path / "seed.txt") and all(  # noqa: PTH113
        file.suffix in (".html", ".csv") or file.name == "seed.txt" or file.name.startswith(".")
        for file in path.iterdir()
    )


def _defines_a_bot(file: Path) -> bool:
    try:
        nodes = [*ast.walk(ast.parse(file.read_bytes()))]
    except (OSError, SyntaxError, ValueError):
        return False
    ours = _OUR_BOTS | {n.asname for n in nodes if isinstance(n, ast.alias) and n.name in _OUR_BOTS}
    bases = [base for node in nodes if isinstance(node, ast.ClassDef) for base in node.bases]
    return any(ast.unparse(base).rpartition(".")[2] in ours for base in bases)


def _is_a(suffix: str, path: PurePath) -> bool:
    return path.suffix.lower() == suffix


def _is_bot_py(path: PurePath) -> bool:
    return path.name.lower() == "bot.py"


def _not_marked(path: Path, problem: str) -> HandIn:
    return HandIn(_name_of(path), path, path, None, problem)


def _name_of(path: Path) -> str:
    """With plain spaces and composed accents, and in few enough bytes to name a file."""
    name = Path(os.path.abspath(path)).name  # noqa: PTH100, as `resolve` would rename a link
    if (_is_a(".py", path) or _is_a(".zip", path)) and not path.is_dir():
        name = path.stem
    name = printable(unicodedata.normalize("NFC", " ".join(name.split())))
    return name.encode()[:MAX_TEXT].decode(errors="ignore") or "no name"
