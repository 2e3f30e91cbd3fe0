"""Playing one entrant's games, and what comes of them."""

import re
from collections.abc import Iterator
from math import inf
from statistics import fmean, stdev
from typing import NamedTuple

import attrs

from .._clock.history import History
from .._clock.timing import USUAL_TIMING
from .._pictures.replay import html_of
from .._rules.joining import new_game
from .._values.checks import joined
from .._values.errors import PensError
from .._values.state import Reason
from .._values.variant import Variant
from ..bots._bot import Bot, BotError, in_full
from ..bots._play import Match, as_options
from ..bots._results import Z_95
from ..bots._simulate import mean_place, seed_of_game
from ..bots._strategies import Collector, RandomBot
from ..bots._veteran import Veteran
from .hand_ins import HandIn
from .process import NAME, SHARE_FOR_EACH, WALL_IN_ALL, HandInError, Proxy

STANDARDS = (Veteran, Collector, RandomBot)
SEATS = 4
MAX_STOPS = 20
FULL_MARKING = 1000  # games


class Score(NamedTuple):
    """Of one game: the place, and counts of its rounds."""

    place: float
    sets: int = 0
    false_grabs: int = 0
    too_slow: int = 0


FORFEIT = Score(SEATS)


class Exam(NamedTuple):
    variant: Variant
    games: int
    seed: str
    time_limit: float


class Estimate(NamedTuple):
    """A mean, and its 95% interval. Too few games leave some of it `None`."""

    mean: float | None = None
    low: float | None = None
    high: float | None = None


@attrs.define
class Mark:
    name: str
    is_hand_in: bool = True
    games: int | None = None
    place: Estimate = Estimate()
    sets: Estimate = Estimate()
    false_grabs: float | None = None
    too_slow: float | None = None
    faults: int | None = None
    problem: str = ""
    warnings: list[str] = attrs.Factory(list)  # these may depend on the machine
    traceback: str = ""
    printed: str = ""
    replay: str = ""  # HTML: the game with the first fault, or else its worst


def mark_of(entrant: HandIn | type[Bot], exam: Exam) -> Mark:
    if not isinstance(entrant, HandIn):
        mark = Mark(entrant.__name__, is_hand_in=False)
        scores = [_play(_new_game(entrant(), exam, number, None)) for number in range(exam.games)]
        _add_up(mark, scores, exam.games)
        return mark
    mark = Mark(entrant.name, problem=entrant.problem)
    if entrant.bot is None:
        return mark
    proxy = Proxy(entrant, exam.seed, exam.time_limit)
    try:
        proxy.load()
        _add_up(mark, _scores_of(proxy, exam, mark), exam.games)
    except HandInError as error:
        _note_fault(mark, "Not loaded", error)
    finally:
        proxy.process.close()
    mark.printed = proxy.process.printed.decode(errors="replace")
    return mark


def _scores_of(proxy: Proxy, exam: Exam, mark: Mark) -> list[Score]:
    """Those of the games that a hand-in finishes. All else that it is told goes in `mark`."""
    scores, stops, worst = list[Score](), 0, 0.0
    for number in range(exam.games):
        history = History()
        game = _new_game(proxy, exam, number, history)
        proxy.start_game(game.state.seed)
        try:
            score = _play(game)
            proxy.note_ignored_reflexes()
            scores.append(score)
            badness = score.place
        except PensError as error:
            badness = inf
            if not mark.problem:
                _note_fault(mark, f"Game {number + 1}", error)
            # A table that cannot finish wastes as much time as a process that must be restarted.
            stops += not (proxy.process.is_running and isinstance(error, BotError))
        if badness > worst:
            worst, shown = badness, history.record(_names_at(game), exam.variant, game.state.seed)
        if stops == MAX_STOPS or proxy.budget.is_spent():
            why = f"It was stopped {stops} times" if stops == MAX_STOPS else "Its time ran out"
            mark.problem += f" {why}, so it forfeits any games after game {number + 1}."
            break
    mark.replay = html_of(shown, opens_at_the_end=worst == inf)._body
    mark.warnings += _warnings(proxy, games=number + 1)
    return scores


def _warnings(proxy: Proxy, games: int) -> Iterator[str]:
    budget = proxy.budget
    if budget.is_spent(FULL_MARKING / games):
        pace = max(budget.processor, budget.wall / WALL_IN_ALL) / budget.decisions
        yield (
            f"At this pace, its time would run out in a marking of {FULL_MARKING:,} games. Its "
            f"decisions must average under {1000 * SHARE_FOR_EACH * budget.time_limit:.3g} ms, "
            f"and it is charged {1000 * pace:,.0f}."
        )
    if ignored := sorted(proxy.ignored_reflexes):
        yield f"It sets {joined(ignored)}, which is ignored: everyone has the same reflexes."


def _new_game(bot: Bot, exam: Exam, number: int, history: History | None) -> Match:
    seat, names = number % SEATS, [f"Veteran {rival}" for rival in range(1, SEATS)]
    names.insert(seat, NAME)
    opening = new_game(names, exam.variant, seed=seed_of_game(exam.seed, number))
    bots: dict[int, Bot] = dict.fromkeys(range(SEATS), Veteran())
    return Match(opening, bots | {seat: bot}, as_options({}, USUAL_TIMING, None), (), history)


def _names_at(game: Match) -> list[str]:
    return [player.name for player in game.state.players]


def _play(game: Match) -> Score:
    game.play()
    seat = _names_at(game).index(NAME)
    lost = [row["reason"] for row in game.rounds if row["loser"] == seat]
    sets = sum(seat in row["sets"] for row in game.rounds)
    place = mean_place(game.state, seat)
    return Score(place, sets, lost.count(Reason.FALSE_GRAB), lost.count(Reason.TOO_SLOW))


def _add_up(mark: Mark, scores: list[Score], games: int) -> None:
    mark.games, mark.faults = games, games - len(scores)
    places, sets, false_grabs, too_slow = zip(*scores, *[FORFEIT] * mark.faults, strict=True)
    mark.false_grabs, mark.too_slow = fmean(false_grabs), fmean(too_slow)
    mark.place, mark.sets = _estimate(places, 1.0, float(SEATS)), _estimate(sets, 0.0, inf)


def _estimate(values: tuple[float, ...], least: float, most: float) -> Estimate:
    mean = fmean(values)
    if len(values) == 1:
        return Estimate(mean)
    margin = Z_95 * stdev(values) / len(values) ** 0.5
    return Estimate(mean, max(least, mean - margin), min(most, mean + margin))


def _note_fault(mark: Mark, when: str, error: PensError) -> None:
    fault = error.__cause__ if isinstance(error.__cause__, HandInError) else error
    if not isinstance(fault, HandInError):
        mark.problem = f"{when}: {in_full(error)}"
        return
    mark.traceback = fault.trace
    # Only the hand-in's own files have relative names.
    lines = re.findall(r'File "(?![/<]|\w:)(.*)", (line \d+)', fault.trace)
    mark.problem = f"{when}: {fault}{', at {}, {}'.format(*lines[-1]) if lines else ''}."
