"""A run of `pens mark`: checking what it is given, and writing each mark as soon as it is known."""

from collections.abc import Callable, Iterable
from concurrent.futures import Executor, as_completed
from pathlib import Path

from .._values.errors import BadValue
from ..bots import Bot
from ..bots._marking.hand_ins import HandIn, hand_ins_at
from ..bots._marking.marks import STANDARDS, Exam, Mark, mark_of
from ..bots._marking.reports import as_csv, as_page
from .signals import signals_held


def entrants_at(paths: list[str], out: Path) -> list[HandIn | type[Bot]]:
    """Our own bots, and then the hand-ins."""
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
    return [*STANDARDS, *by_name.values()]


def make_folder(exam: Exam) -> None:
    if exam.out.exists() and (not exam.out.is_dir() or any(exam.out.iterdir())):
        raise BadValue(f"{exam.out} is in the way. Move it, or give a new folder with --out.")
    exam.out.mkdir(parents=True, exist_ok=True)
    _write(exam.out / "seed.txt", f"{exam.seed}\n")


def mark_all(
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
