"""The bots of `--bots`: ours by name, and anyone's as `file.py:Class`."""

import sys
import traceback
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from types import ModuleType
from typing import Any

from .._bot.base import Bot, as_bot, name_of
from .._saving.spelling import folded_word
from .._values.checks import MAX_TEXT, joined, printable, quoted
from .._values.errors import BadValue, PensError
from ..bots import Bluffer, Collector, RandomBot, Sneak, Watcher
from .files import opened

BOTS: dict[str, type[Bot]] = {
    "random": RandomBot,
    "collector": Collector,
    "watcher": Watcher,
    "bluffer": Bluffer,
    "sneak": Sneak,
}


class Entrants(tuple[Bot, ...]):
    """Bots that go to a worker as the words that gave them, since it could not import a file's."""

    words: tuple[str, ...]

    def __reduce__(self) -> tuple[Any, ...]:
        return _entrants_in_a_worker, (self.words,)


def entrants(words: Sequence[str]) -> Entrants:
    """A bot for each word. Those from different files that share a name get their file's too."""
    files = [file_of(word) for word in words]
    modules = {file: _module(file) for file in dict.fromkeys(files) if file}
    bots = Entrants(
        _from_a_file(modules[file], file, word[len(file) + 1 :]) if file else _built_in(word)
        for word, file in zip(words, files, strict=True)
    )
    bots.words = tuple(words)
    files_by_name = defaultdict(set)
    for bot, file in zip(bots, files, strict=True):
        files_by_name[name_of(bot)].add(file)
    for bot, file in zip(bots, files, strict=True):
        if file and len(files_by_name[name_of(bot)]) > 1:
            vars(bot)["name"] = printable(f"{name_of(bot)} ({file})")[:MAX_TEXT]
    return bots


@lru_cache(maxsize=1)
def _entrants_in_a_worker(words: tuple[str, ...]) -> Entrants:
    return entrants(words)


def file_of(word: str) -> str:
    """The file that a word names, or nothing if it names one of our bots."""
    return word if word.lower().endswith(".py") else word.rpartition(":")[0]


def _built_in(word: str) -> Bot:
    try:
        return BOTS[folded_word(word, "A bot", BOTS)]()
    except BadValue as error:
        raise BadValue(f"{error} Give a bot of your own as file.py:Class.") from None


def _from_a_file(module: ModuleType, file: str, name: str) -> Bot:
    kinds = {
        key: kind
        for key, kind in vars(module).items()
        if isinstance(kind, type) and issubclass(kind, Bot)
    }
    if name not in kinds:
        own = [f"{file}:{key}" for key, kind in kinds.items() if kind not in (Bot, *BOTS.values())]
        problem = f"has no subclass of Bot called {name!r}" if name else "needs a class's name"
        advice = f"Write {joined(own, 'or')}." if own else "It defines no bot."
        raise BadValue(f"{file} {problem}. {advice}")
    with _blaming(file, f"{name}()"):
        return as_bot(kinds[name]())


def _module(file: str) -> ModuleType:
    """Run a file as a module of its own, though other files may have the same name."""
    with opened(file) as source:
        code = source.read()
    path = Path(file).resolve()
    module = ModuleType(f"pens_bot_{path.stem}_{len(sys.modules)}")
    module.__file__, sys.modules[module.__name__] = str(path), module
    with _imports_from(path.parent), _blaming(file, "loading it"):
        exec(compile(code, file, "exec"), vars(module))
    return module


@contextmanager
def _imports_from(folder: Path) -> Iterator[None]:
    """Let a file import its neighbours, and then forget them, so that no other file gets them."""
    known = set(sys.modules)
    sys.path.insert(0, str(folder))
    try:
        yield
    finally:
        sys.path.remove(str(folder))
        new = set(sys.modules) - known
        local = {name for name in new if _lies_in(folder, sys.modules[name])}
        for name in new:
            if name.partition(".")[0] in local:
                del sys.modules[name]


def _lies_in(folder: Path, module: ModuleType) -> bool:
    if (spec := getattr(module, "__spec__", None)) is None:
        return False
    places = spec.submodule_search_locations or [spec.origin or ""]
    return any(Path(place).parent == folder for place in places)


@contextmanager
def _blaming(file: str, what: str) -> Iterator[None]:
    try:
        yield
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [f", line {frame.lineno}" for frame in frames if frame.filename == file]
        problem = f"{type(error).__name__} ({quoted(Exception(error))})"
        raise PensError(f"{file}{lines[-1] if lines else ''}: {what} raised {problem}.") from error
