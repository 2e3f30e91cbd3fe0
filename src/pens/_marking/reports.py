"""The marks as a spreadsheet, as a table of text, and as a page for each student."""

import csv
from collections.abc import Sequence
from io import StringIO

from .._values.checks import printable
from .._words.phrases import counted
from .._words.tables import columns, html_table, tagged
from .marks import Estimate, Exam, Mark

_COLUMNS = "name games place place_low place_high sets sets_low sets_high faults problem"
_HEADINGS = ("name", "place", "95% interval", "sets", "95% interval", "faults")
_STYLE = """
body { font-family: sans-serif; max-width: 50em; margin: 2em auto; padding: 0 1em }
table { display: block; overflow-x: auto; white-space: nowrap }
th, td { padding: 0.2em 1.5em 0.2em 0; text-align: left }
pre { white-space: pre-wrap; overflow-wrap: anywhere }
"""


def as_csv(marks: Sequence[Mark]) -> str:
    file = StringIO()
    writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(_COLUMNS.split())
    for mark in marks:
        figures = [figure and round(figure, 3) for figure in (*mark.place, *mark.sets)]
        writer.writerow([_label(mark), mark.games, *figures, mark.faults, printable(mark.problem)])
    return file.getvalue()


def as_text(marks: Sequence[Mark]) -> str:
    problems = [f"{_label(mark)}: {printable(mark.problem)}" for mark in marks if mark.problem]
    return "\n".join([columns(_HEADINGS, [_cells(mark) for mark in marks]), *problems])


def as_page(mark: Mark, standards: Sequence[Mark], exam: Exam) -> str:
    table = html_table(_HEADINGS, map(_cells, (mark, *standards)))
    about = (
        f"{counted(exam.games, 'game')} of {exam.variant.name} against three Veterans, with the "
        f"seed {exam.seed}. The place is the mean, from 1 for first to 4 for last. The sets are "
        "the rounds of a game in which a bot held one. A fault counts as last place, with no sets."
    )
    sections = {
        "What went wrong": mark.problem and tagged("pre", f"{mark.problem}\n\n{mark.traceback}"),
        "The start of what your bot printed": mark.printed and tagged("pre", mark.printed),
        "The game with the first fault" if mark.faults else "The first game": mark.replay,
    }
    return (
        '<!doctype html><html lang="en"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width,initial-scale=1">'
        f"{tagged('title', mark.name)}<style>{_STYLE}</style>{tagged('h1', mark.name)}"
        f"{tagged('p', about)}{table}"
        f"{''.join(tagged('h2', title) + body for title, body in sections.items() if body)}</html>"
    )


def _label(mark: Mark) -> str:
    """This keeps a spreadsheet from taking `007` for a number, or `=ann` for a formula."""
    return f"bot {mark.name}" if mark.is_hand_in else mark.name


def _cells(mark: Mark) -> list[str]:
    faults = "-" if mark.faults is None else str(mark.faults)
    return [_label(mark), *_estimate_cells(mark.place), *_estimate_cells(mark.sets), faults]


def _estimate_cells(estimate: Estimate) -> tuple[str, str]:
    mean, low, high = estimate
    return (
        "-" if mean is None else f"{mean:.2f}",
        "-" if low is None else f"{low:.2f} to {high:.2f}",
    )
