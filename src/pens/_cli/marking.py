"""A run of `pens mark`: checking what it is given, and writing each mark as soon as it is known."""

import secrets
from argparse import Namespace
from collections.abc import Callable, Iterable
from concurrent.futures import Executor, as_completed
from contextlib import AbstractContextManager
from pathlib import Path

from .._marking.hand_ins import HandIn, hand_ins_at
from .._marking.marks import SEATS, STANDARDS, Exam, Mark, mark_of
from .._marking.reports import as_csv, as_page, as_text
from .._rules.joining import new_game
from .._values.checks import number, printable, whole_number
from .._values.errors import BadValue
from .._values.presets import PRESETS
from .._values.shuffle import as_seed
from .._values.variant import Variant
from ..bots import Bot
from ..bots._play import TIME_LIMITS
from .pool import workers
from .signals import signals_held

FIVE_ROUNDS = PRESETS["pig"].replace(rounds=5)
MAX_GAMES = 1_000_000


def run(
    options: Namespace,
    variant: Variant,
    jobs: int,
    progress_bar: Callable[[int], AbstractContextManager[Callable[[int], object]]],
) -> None:
    out = Path(options.out).resolve()
    seed = secrets.token_hex(16) if options.seed is None else as_seed(options.seed)
    games = whole_number(options.games, "--games", 1, MAX_GAMES)
    exam = Exam(variant, games, seed, number(options.time_limit, "--time-limit", *TIME_LIMITS), out)
    new_game(SEATS, variant, seed=seed)  # refuses a variant that is not for four
    if out.exists() and (not out.is_dir() or any(out.iterdir())):
        raise BadValue(f"{options.out} is in the way. Move it, or give a new folder with --out.")
    entrants: list[HandIn | type[Bot]] = [*STANDARDS, *_hand_ins(options.paths, out)]
    out.mkdir(parents=True, exist_ok=True)
    _write(out / "seed.txt", f"{seed}\n")
    print(f"Seed: {printable(seed)}", flush=True)
    try:
        with workers(min(jobs, len(entrants))) as executor, progress_bar(len(entrants)) as advance:
            marks = _mark_all(entrants, exam, executor, advance)
    except KeyboardInterrupt as stop:
        stop.__notes__ = [f"What was finished is in {options.out}."]
        raise
    print(as_text(marks))
    print(f"The marks and a page for each hand-in are in {printable(options.out)}.")


def _hand_ins(paths: list[str], out: Path) -> Iterable[HandIn]:
    by_name: dict[str, HandIn] = {}
    for path in map(Path, paths):
        if not path.exists():
            raise BadValue(f"There is no file or folder called {path}.")
        found = [hand_in for hand_in in hand_ins_at(path) if hand_in.path.resolve() != out]
        if not found:
            raise BadValue(f"There is nothing to mark in {path}.")
        for hand_in in found:
            other = by_name.setdefault(hand_in.name.casefold(), hand_in)
            if other is not hand_in:
                raise BadValue(f"{other.path} and {hand_in.path} have the same name. Rename one.")
    return by_name.values()


def _mark_all(
    entrants: list[HandIn | type[Bot]],
    exam: Exam,
    executor: Executor | None,
    on_progress: Callable[[int], object],
) -> list[Mark]:
    finished: Iterable[tuple[int, Mark]]
    if executor is None:
        finished = enumerate(mark_of(entrant, exam) for entrant in entrants)
    else:
        rows = {executor.submit(mark_of, each, exam): row for row, each in enumerate(entrants)}
        finished = ((rows[future], future.result()) for future in as_completed(rows))
    by_row: dict[int, Mark] = {}
    for row, mark in finished:
        by_row[row] = mark
        marks = [by_row[row] for row in sorted(by_row)]
        standards = [each for each in marks if not each.is_hand_in]
        with signals_held():
            _write(exam.out / "marks.csv", as_csv(marks), "utf-8-sig")  # so Excel reads accents
            # Pages that were written before one of our own bots had finished now get its row.
            for each in [mark] if mark.is_hand_in else marks[len(standards) :]:
                _write(exam.out / f"{each.name}.html", as_page(each, standards, exam))
        on_progress(1)
    return marks


def _write(path: Path, text: str, encoding: str = "utf-8") -> None:
    path.write_bytes(text.encode(encoding, "backslashreplace"))
