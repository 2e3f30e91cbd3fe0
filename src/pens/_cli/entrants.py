"""The bots of `--bots`: ours by name, anyone's from a file, and a folder of hand-ins."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, nullcontext
from functools import cache, lru_cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory
from types import ModuleType
from typing import Any, NamedTuple

from .._marking.hand_ins import HandIn, copied, hand_in_at, hand_ins_in
from .._marking.loading import (
    StudentBot,
    at_home,
    bot_classes,
    only_bot_class,
    run_apart,
    run_student_code,
)
from .._saving.spelling import folded_word, spelt_like
from .._values.checks import MAX_TEXT, joined, printable
from .._values.errors import BadValue, PensError
from ..bots import Bluffer, Collector, RandomBot, Sneak, Veteran, Watcher
from ..bots._bot import Bot, as_bot, name_of
from .files import opened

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

    kind: str  # one of ours, a class of the file, or "" for the file's only bot
    file: str = ""  # as the user knows it
    path: Path = Path()
    student: str = ""  # the name of a hand-in from a folder
    may_be_helpers: bool = False  # an inner folder, which need not hold a bot
    zip: Path | None = None  # from which the `path` was unpacked


class Entrants(tuple[Bot, ...]):
    """Bots that go to a worker as their entries, since it could not import a file's classes."""

    entries: tuple[Entry, ...]

    def __reduce__(self) -> tuple[Any, ...]:
        return _entrants_in_a_worker, (self.entries,)


def names_a_path(word: str) -> bool:
    """Asked of `os.path`, since `Path` raises if a name is too long."""
    return os.path.isfile(_file_of(word)) or os.path.isdir(word)  # noqa: PTH112, PTH113


def entries_of(words: Iterable[str], left_out: list[str], stack: ExitStack) -> Iterator[Entry]:
    """This runs nobody's code. Whatever else a folder holds is added to `left_out`.

    Zips are unpacked into folders that last as long as the `stack`.
    """
    for word in words:
        if not spelt_like(word, BOTS) and os.path.isdir(word):  # noqa: PTH112
            yield from _hand_ins(word, hand_ins_in(Path(word)), left_out, stack)
        elif word.lower().endswith(".zip"):
            yield from _hand_ins(word, [hand_in_at(Path(word))], left_out, stack)
        elif file := _file_of(word):
            yield Entry(word[len(file) + 1 :], file, Path(os.path.realpath(file)))
        else:
            try:
                yield Entry(folded_word(word, "A bot", BOTS))
            except BadValue as error:
                raise BadValue(f"{error} Give your own as file.py, or as a folder.") from None


def _file_of(word: str) -> str:
    return word if word.lower().endswith(".py") else word.rpartition(":")[0]


def _hand_ins(
    given: str, hand_ins: list[HandIn], left_out: list[str], stack: ExitStack
) -> Iterator[Entry]:
    if not any(hand_in.bot for hand_in in hand_ins):
        problem = f" {hand_ins[0].problem}" if given.lower().endswith(".zip") and hand_ins else ""
        raise BadValue(f"There is no bot to enter in {given}.{problem}")
    for hand_in in hand_ins:
        name, path, source, bot, problem = hand_in
        if bot is None:
            left_out.append(f"{path}: {problem}")
        elif hand_in.is_zipped:
            folder = Path(stack.enter_context(TemporaryDirectory(ignore_cleanup_errors=True)))
            try:
                file = copied(hand_in, folder / "hand-in").resolve()
                yield Entry("", str(source / bot), file, name, True, source.resolve())
            except BadValue as error:
                left_out.append(f"{path}: It {error}.")
        else:
            file = source / bot if source.is_dir() else source
            yield Entry("", str(file), file.parent.resolve() / file.name, name, source.is_dir())


def entrants(
    entries: Iterable[Entry], seconds: float | None, forgives: bool, left_out: list[str]
) -> Entrants:
    """A bot for each entry. Those from different files that share a name get their file's too."""
    load, entered = cache(run_apart), []
    for entry in entries:
        try:
            bot = _loaded(entry, load, seconds) if entry.file else BOTS[entry.kind]()
            entered.append((entry, bot))
        except PensError as error:
            if not entry.student:
                raise
            if not (forgives or entry.may_be_helpers):
                raise PensError(f"{error} With --on-error forfeit, the rest play.") from error
            left_out.append(str(error))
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
    return entrants(entries, None, False, [])


def _loaded(entry: Entry, load: Callable[..., ModuleType], seconds: float | None) -> Bot:
    run = partial(run_student_code, entry.file, entry.path, seconds=seconds)
    is_a_hand_in = bool(entry.student)
    with opened(entry.file, entry.path), at_home(entry.path) if is_a_hand_in else nullcontext():
        is_among_classmates = is_a_hand_in and not entry.may_be_helpers
        module = run("loading it", lambda: load(entry.path, is_a_hand_in, is_among_classmates))
        kind = _bot_class(module, entry)
        make = partial(StudentBot, kind, entry.student) if is_a_hand_in else kind
        return run(f"{kind.__name__}()", lambda: as_bot(make()))


def _bot_class(module: ModuleType, entry: Entry) -> type[Bot]:
    if not entry.kind:
        try:
            return only_bot_class(module)
        except BadValue as error:
            raise BadValue(f"{entry.file} {error}.") from None
    kinds = bot_classes(module)
    if entry.kind not in kinds:
        own = [f"{entry.file}:{key}" for key in kinds if kinds[key] not in (Bot, *BOTS.values())]
        advice = f"Write {joined(own, 'or')}." if own else "It defines no bot."
        raise BadValue(f"{entry.file} has no subclass of Bot called {entry.kind!r}. {advice}")
    return kinds[entry.kind]
