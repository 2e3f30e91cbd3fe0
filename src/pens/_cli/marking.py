"""A run of `pens mark`: checking what it is given, and writing each mark as soon as it is known."""

import os
import secrets
from argparse import Namespace
from collections.abc import Callable, Iterable
from concurrent.futures import Executor
from contextlib import AbstractContextManager, suppress
from itertools import chain, count
from pathlib import Path

from .._marking.hand_ins import HandIn, hand_in_at, hand_ins_in, is_one_hand_in
from .._marking.marks import SEATS, STANDARDS, Exam, Mark, mark_of
from .._marking.reports import as_csv, as_page, as_text
from .._rules.joining import new_game
from .._values.checks import number, printable, whole_number
from .._values.errors import BadValue
from .._values.shuffle import as_seed
from .._values.variant import Variant
from ..bots import Bot
from ..bots._play import TIME_LIMITS
from ..bots._simulate import as_finished
from .pool import workers
from .signals import signals_held

MAX_GAMES = 1_000_000
SHEET, SPARE_SHEET = "marks.csv", "marks-latest.csv"


def run(
    options: Namespace,
    variant: Variant,
    jobs: int,
    progress_bar: Callable[[int], AbstractContextManager[Callable[[int], object]]],
) -> None:
    out_name = options.out or _first_free_folder()
    out = Path(out_name).resolve()
    seed = secrets.token_hex(16) if options.seed is None else as_seed(options.seed)
    games = whole_number(options.games, "--games", 1, MAX_GAMES)
    exam = Exam(variant, games, seed, number(options.time_limit, "--time-limit", *TIME_LIMITS))
    new_game(SEATS, variant, seed=seed)  # refuses a variant that is not for four
    if not _is_free(out):
        raise BadValue(f"{out_name} is in the way. Move it, or give a new folder with --out.")
    hand_ins, remarks = _hand_ins(options.paths, out)
    entrants: list[HandIn | type[Bot]] = [*STANDARDS, *hand_ins]
    out.mkdir(parents=True, exist_ok=True)
    _write(out / "seed.txt", f"{seed}\n")
    print(*map(printable, [f"Seed: {seed}", *remarks]), sep="\n", flush=True)
    try:
        with workers(min(jobs, len(entrants))) as executor, progress_bar(len(entrants)) as advance:
            marks = _mark_all(entrants, exam, out, executor, advance)
    except KeyboardInterrupt as stop:
        stop.__notes__ = [f"What was finished is in {out_name}."]
        raise
    print(as_text(marks))
    print(f"The marks and a page for each hand-in are in {printable(out_name)}.")
    if (out / SPARE_SHEET).exists():
        print(f"{SHEET} is open in another program, so the whole of it is in {SPARE_SHEET}.")


def _first_free_folder() -> str:
    names = chain(["marks"], (f"marks-{number}" for number in count(2)))
    return next(name for name in names if _is_free(Path(name)))


def _is_free(out: Path) -> bool:
    return not out.exists() or (out.is_dir() and not any(out.iterdir()))


def _hand_ins(paths: list[str], out: Path) -> tuple[Iterable[HandIn], list[str]]:
    """And a remark on each folder that is taken as one."""
    by_name: dict[str, HandIn] = {}
    remarks = []
    for path in map(Path, paths):
        if not path.exists():
            raise BadValue(f"There is no file or folder called {path}.")
        is_many = path.is_dir() and not is_one_hand_in(path)
        if path.is_dir() and not is_many:
            remarks.append(f"{path} has a bot.py, so it is marked as one hand-in.")
        found = hand_ins_in(path) if is_many else [hand_in_at(path)]
        found = [hand_in for hand_in in found if os.path.realpath(hand_in.path) != str(out)]
        if not found:
            raise BadValue(f"There is nothing to mark in {path}.")
        for hand_in in found:
            other = by_name.setdefault(hand_in.name.casefold(), hand_in)
            if other is not hand_in:
                raise BadValue(f"{other.path} and {hand_in.path} have the same name. Rename one.")
    return by_name.values(), remarks


def _mark_all(
    entrants: list[HandIn | type[Bot]],
    exam: Exam,
    out: Path,
    executor: Executor | None,
    on_progress: Callable[[int], object],
) -> list[Mark]:
    finished: Iterable[tuple[int, Mark]]
    if executor is None:
        finished = enumerate(mark_of(entrant, exam) for entrant in entrants)
    else:
        rows = {executor.submit(mark_of, each, exam): row for row, each in enumerate(entrants)}
        finished = ((rows[future], future.result()) for future in as_finished(rows))
    by_row: dict[int, Mark] = {}
    for row, mark in finished:
        by_row[row] = mark
        marks = [by_row[row] for row in sorted(by_row)]
        standards = [each for each in marks if not each.is_hand_in]
        with signals_held():
            _write_the_sheet(out, as_csv(marks))
            # Pages that were written before one of our own bots had finished now get its row.
            for each in [mark] if mark.is_hand_in else marks[len(standards) :]:
                _write(out / f"{each.name}.html", as_page(each, standards, exam))
        on_progress(1)
    return marks


def _write_the_sheet(out: Path, text: str) -> None:
    """With a byte order mark, so that Excel reads accents."""
    try:
        _write(out / SHEET, text, "utf-8-sig")
    except PermissionError:  # on Windows, a spreadsheet locks the file that it shows
        _write(out / SPARE_SHEET, text, "utf-8-sig")
    else:
        with suppress(OSError):
            (out / SPARE_SHEET).unlink()


def _write(path: Path, text: str, encoding: str = "utf-8") -> None:
    path.write_bytes(text.encode(encoding, "backslashreplace"))
