"""The bots of `--bots`: ours by name, anyone's as `file.py:Class`, and a folder of hand-ins."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from .._saving.spelling import folded_word, spelt_like
from .._values.checks import MAX_TEXT, joined, printable
from .._values.errors import BadValue, PensError
from ..bots import Bluffer, Collector, RandomBot, Sneak, Veteran, Watcher
from ..bots._bot import Bot, as_bot, name_of
from .loading import blamed, module_of

USUAL_BOTS: dict[str, type[Bot]] = {
    "random": RandomBot,
    "collector": Collector,
    "watcher": Watcher,
    "bluffer": Bluffer,
    "sneak": Sneak,
}
BOTS = USUAL_BOTS | {"veteran": Veteran}


class Entry(NamedTuple):
    """Where a bot comes from. The `path` is absolute, since a bot may change the current folder."""

    kind: str  # one of ours, or a class of the file
    file: str = ""  # as the user knows it
    path: Path = Path()
    is_hand_in: bool = False


class Entrants(tuple[Bot, ...]):
    """Bots that go to a worker as their entries, since it could not import a file's classes."""

    entries: tuple[Entry, ...]

    def __reduce__(self) -> tuple[Any, ...]:
        return _entrants_in_a_worker, (self.entries,)


def names_a_path(word: str) -> bool:
    """Asked of `os.path`, since `Path` raises if a name is too long."""
    return os.path.isfile(_file_of(word)) or os.path.isdir(word)  # noqa: PTH112, PTH113


def entries_of(words: Iterable[str]) -> Iterator[Entry]:
    """This runs nobody's code."""
    for word in words:
        if not spelt_like(word, BOTS) and os.path.isdir(word):  # noqa: PTH112
            yield from _hand_ins(Path(word))
        elif file := _file_of(word):
            yield Entry(word[len(file) + 1 :], file, Path(os.path.realpath(file)))
        else:
            try:
                yield Entry(folded_word(word, "A bot", BOTS))
            except BadValue as error:
                raise BadValue(f"{error} Give your own as file.py:Class, or as a folder.") from None


def _file_of(word: str) -> str:
    return word if word.lower().endswith(".py") else word.rpartition(":")[0]


def _hand_ins(folder: Path) -> list[Entry]:
    """Hidden files are passed over, such as the ._ann.py that macOS puts beside ann.py."""
    named = [file for file in folder.iterdir() if file.suffix.lower() == ".py"]
    files = sorted((f for f in named if f.name[0] != "." and not f.is_dir()), key=str)
    if not files:
        raise BadValue(f"There is no .py file in the folder {folder}.")
    return [Entry("", str(file), folder.resolve() / file.name, is_hand_in=True) for file in files]


def entrants(
    entries: Iterable[Entry],
    seconds: float | None = None,
    on_bad_hand_in: Callable[[PensError], object] | None = None,
) -> Entrants:
    """A bot for each entry. Those from different files that share a name get their file's too."""
    load, entered = cache(module_of), []
    for entry in entries:
        try:
            module = load(entry.file, entry.path, entry.is_hand_in, seconds) if entry.file else None
            entered.append((entry, _bot(module, entry, seconds) if module else BOTS[entry.kind]()))
        except PensError as error:
            if not entry.is_hand_in:
                raise
            if on_bad_hand_in is None:
                raise PensError(f"{error} With --on-error forfeit, the rest play.") from error
            on_bad_hand_in(error)
    files_by_name = defaultdict(set)
    for entry, bot in entered:
        files_by_name[name_of(bot)].add(entry.file)
    for entry, bot in entered:
        if entry.file and len(files_by_name[name_of(bot)]) > 1:
            vars(bot)["name"] = printable(f"{name_of(bot)} ({entry.file})")[:MAX_TEXT]
    bots = Entrants(bot for _, bot in entered)
    bots.entries = tuple(entry for entry, _ in entered)
    return bots


@lru_cache(maxsize=1)
def _entrants_in_a_worker(entries: tuple[Entry, ...]) -> Entrants:
    return entrants(entries)


def _bot(module: ModuleType, entry: Entry, seconds: float | None) -> Bot:
    kinds = {
        key: kind
        for key, kind in vars(module).items()
        if isinstance(kind, type) and issubclass(kind, Bot)
    }
    key = _only_class(module, entry.file, kinds) if entry.is_hand_in else entry.kind
    if key not in kinds:
        own = [f"{entry.file}:{key}" for key in kinds if kinds[key] not in (Bot, *BOTS.values())]
        problem = f"has no subclass of Bot called {key!r}" if key else "needs a class's name"
        advice = f"Write {joined(own, 'or')}." if own else "It defines no bot."
        raise BadValue(f"{entry.file} {problem}. {advice}")
    bot = blamed(entry.file, f"{key}()", lambda: as_bot(kinds[key]()), seconds)
    if entry.is_hand_in:
        name = printable(" ".join(entry.path.stem.split()))[:MAX_TEXT]
        kinds[key].name = vars(bot)["name"] = name  # the class's too, which may be a property
    return bot


def _only_class(module: ModuleType, file: str, kinds: dict[str, type[Bot]]) -> str:
    """A class that is imported does not count, nor does a second name for one."""
    own = {kind: key for key, kind in kinds.items() if kind.__module__ == module.__name__}
    if len(own) != 1:
        found = f"{len(own)}, {joined(own.values())}" if own else "none"
        raise BadValue(f"{file} must define one subclass of Bot, but it defines {found}.")
    return own.popitem()[1]
