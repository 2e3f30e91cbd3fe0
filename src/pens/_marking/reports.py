"""The marks as a spreadsheet, as a table of text, and as a page for each student."""

import csv
from collections.abc import Sequence
from io import StringIO

from .._values.checks import printable
from .._words.phrases import counted
from .._words.tables import columns, html_table, tagged
from .._words.teaching import how_to_play
from .marks import Estimate, Exam, Mark
from .process import NAME

_COLUMNS = (
    "name games place place_low place_high sets sets_low sets_high faults problem "
    "false_grabs too_slow"
)
_HEADINGS = ("name", "place", "95% interval", "sets", "95% interval", "faults")
_PAGE_HEADINGS = ("", "place", "95% interval", "false grabs", "too slow", "sets", "faults")
_WIDEST_USEFUL = 0.2  # of an interval for the place; 1,000 games give about 0.12
_TOO_FEW = "These games are too few to tell most bots apart. It takes about 1,000."
_STYLE = """
body { font-family: sans-serif; max-width: 50em; margin: 2em auto; padding: 0 0.5em }
h1, p, li, pre { overflow-wrap: anywhere }
table { display: block; overflow-x: auto; font-size: min(1em, 3.3vw) }
th, td { padding: 0.2em 0.7em 0.2em 0; text-align: left }
pre { white-space: pre-wrap }
"""
_EXPLANATIONS = (
    "The place is the mean for a game, from 1 for first to 4 for last, and is what counts. A bot "
    "as good as Veteran has 2.5. With endless games, it would most likely lie in the interval.",
    "The next three count the rounds of a game: those lost by touching first with no set, those "
    "lost in the scramble, and those in which the bot held a set. Following a reach early trades "
    "the second for the first, and lowers the third. A fault counts as last place.",
    "The other rows are our own bots, in your seat and on the same deals. Veteran is what you play "
    "against, Collector collects and seldom follows a reach, and RandomBot passes any card.",
)


def as_csv(marks: Sequence[Mark]) -> str:
    file = StringIO()
    writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(_COLUMNS.split())
    for mark in marks:
        figures = _rounded(*mark.place, *mark.sets)
        losses = _rounded(mark.false_grabs, mark.too_slow)
        problem = printable(mark.problem)
        writer.writerow([_label(mark), mark.games, *figures, mark.faults, problem, *losses])
    return file.getvalue()


def _rounded(*figures: float | None) -> list[float | None]:
    return [figure and round(figure, 3) for figure in figures]


def as_text(marks: Sequence[Mark]) -> str:
    lines = [columns(_HEADINGS, [_cells(mark) for mark in marks])]
    for mark in marks:
        lines += [f"{_label(mark)}: {printable(s)}" for s in (mark.problem, *mark.warnings) if s]
    return "\n".join(lines + [_TOO_FEW] * _is_vague(marks[0]))


def _is_vague(mark: Mark) -> bool:
    _, low, high = mark.place
    return bool(mark.games) and (low is None or high is None or high - low > _WIDEST_USEFUL)


def as_page(mark: Mark, standards: Sequence[Mark], exam: Exam) -> str:
    table = html_table(_PAGE_HEADINGS, map(_page_cells, (mark, *standards)))
    game, games = exam.variant.name, counted(exam.games, "game")
    about = f"{games} of {game} against three Veterans, with the seed {exam.seed}."
    remarks = [*mark.warnings, *[_TOO_FEW] * any(map(_is_vague, standards))]
    rules = "".join(tagged("li", step) for step in how_to_play(exam.variant))
    sections = {
        "What went wrong": mark.problem and tagged("pre", f"{mark.problem}\n\n{mark.traceback}"),
        "What the figures mean": tagged("p", *_EXPLANATIONS),
        "The start of what your bot printed": mark.printed and tagged("pre", mark.printed),
        "The game with the first fault" if mark.faults else "Your bot's worst game": mark.replay,
        f"The rules of {game}": f"<ol>{rules}</ol>",
    }
    return (
        '<!doctype html><html lang="en"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width,initial-scale=1">'
        f"{tagged('title', mark.name)}<style>{_STYLE}</style>{tagged('h1', mark.name)}"
        f"{tagged('p', about)}{table}{tagged('p', *remarks)}"
        f"{''.join(tagged('h2', title) + body for title, body in sections.items() if body)}</html>"
    )


def _label(mark: Mark) -> str:
    """This keeps a spreadsheet from taking `007` for a number, or `=ann` for a formula."""
    return f"bot {mark.name}" if mark.is_hand_in else mark.name


def _cells(mark: Mark) -> list[str]:
    faults = "-" if mark.faults is None else str(mark.faults)
    return [_label(mark), *_estimate_cells(mark.place), *_estimate_cells(mark.sets), faults]


def _page_cells(mark: Mark) -> list[str]:
    """A student's name is in the heading, since a long one would push the figures off a phone."""
    _, place, interval, sets, _, faults = _cells(mark)
    losses = [_estimate_cells(Estimate(mean))[0] for mean in (mark.false_grabs, mark.too_slow)]
    return [NAME if mark.is_hand_in else mark.name, place, interval, *losses, sets, faults]


def _estimate_cells(estimate: Estimate) -> tuple[str, str]:
    mean, low, high = estimate
    return (
        "-" if mean is None else f"{mean:.2f}",
        "-" if low is None else f"{low:.2f} to {high:.2f}",
    )
