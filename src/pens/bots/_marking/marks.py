"""Playing one entrant's games, and what comes of them."""

import re
from pathlib import Path
from statistics import fmean, stdev
from typing import NamedTuple

import attrs

from ..._clock.timing import USUAL_TIMING
from ..._engine.record import Record
from ..._pictures.replay import to_html
from ..._rules.joining import new_game
from ..._values.errors import BadValue, PensError
from ..._values.players import Seat
from ..._values.variant import Variant
from .._bot import Bot
from .._errors import BotError
from .._game import Game
from .._options import as_options
from .._results import Z_95
from .._strategies import Collector, RandomBot
from .._tournament import seed_of_game
from .._veteran import Veteran
from .hand_ins import HandIn
from .process import HandInError
from .proxy import NAME, Proxy

STANDARDS = (Veteran, Collector, RandomBot)
SEATS = 4
MAX_RESTARTS = 20


class Exam(NamedTuple):
    variant: Variant
    games: int
    seed: str
    time_limit: float
    out: Path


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
    faults: int | None = None
    problem: str = ""
    traceback: str = ""
    printed: str = ""
    replay: str = ""  # HTML, of the game with the first fault or else the first game


def mark_of(entrant: HandIn | type[Bot], exam: Exam) -> Mark:
    if not isinstance(entrant, HandIn):
        return _played(Mark(entrant.__name__, is_hand_in=False), entrant(), exam)
    mark = Mark(entrant.name, problem=entrant.problem)
    if entrant.file is None:
        return mark
    proxy = Proxy(entrant, exam.out, exam.seed, exam.time_limit)
    try:
        proxy.load()
        _played(mark, proxy, exam)
    except HandInError as error:
        _note_fault(mark, "Not loaded", error)
    finally:
        proxy.process.close()
    mark.printed = proxy.printed.decode(errors="replace")
    return mark


def _played(mark: Mark, bot: Bot, exam: Exam) -> Mark:
    options, rival = as_options({}, USUAL_TIMING, None), Veteran()
    scores: list[tuple[float, int]] = []
    restarts = 0
    for number in range(exam.games):
        seat, seed = number % SEATS, seed_of_game(exam.seed, number)
        names = [f"Veteran {other}" for other in range(1, SEATS)]
        names.insert(seat, NAME)
        bots = dict.fromkeys(range(SEATS), rival) | {seat: bot}
        game = Game(new_game(names, exam.variant, seed=seed), bots, options, ())
        is_shown = number == 0
        if isinstance(bot, Proxy):
            bot.start_game(seed)
        try:
            game.play()
            scores.append(_score(game, seat))
        except PensError as error:
            if isinstance(error, BadValue) or not isinstance(bot, Proxy):
                raise  # the variant is at fault
            if is_shown := not mark.problem:
                _note_fault(mark, f"Game {number + 1}", error)
            # A table that cannot finish wastes as much time as a restart.
            restarts += not (bot.process.is_running and isinstance(error, BotError))
        if is_shown and mark.is_hand_in:
            mark.replay = str(to_html(Record(names, exam.variant, seed, game.actions)))
        if isinstance(bot, Proxy) and (restarts == MAX_RESTARTS or bot.time_left <= 0):
            why = "Its time ran out" if bot.time_left <= 0 else f"It was stopped {restarts} times"
            mark.problem += f" {why}, so it forfeits any games after game {number + 1}."
            break
    mark.games, mark.faults = exam.games, exam.games - len(scores)
    places, sets = zip(*scores, *[(SEATS, 0)] * mark.faults, strict=True)
    mark.place, mark.sets = _estimate(places, 1.0, float(SEATS)), _estimate(sets, 0.0, float("inf"))
    return mark


def _score(game: Game, seat: Seat) -> tuple[float, int]:
    """The seat's place, or the mean of those that it shares, and how many sets it held."""
    places = [player.place or SEATS for player in game.state.players]
    better, level = sum(place < places[seat] for place in places), places.count(places[seat])
    return better + (level + 1) / 2, sum(seat in row["sets"] for row in game.rounds)


def _estimate(values: tuple[float, ...], least: float, most: float) -> Estimate:
    mean = fmean(values)
    if len(values) == 1:
        return Estimate(mean)
    margin = Z_95 * stdev(values) / len(values) ** 0.5
    return Estimate(mean, max(least, mean - margin), min(most, mean + margin))


def _note_fault(mark: Mark, when: str, error: Exception) -> None:
    fault = error.__cause__ if isinstance(error.__cause__, HandInError) else error
    if not isinstance(fault, HandInError):
        mark.problem = " ".join([f"{when}: {error}", *getattr(error, "__notes__", [])])
        return
    mark.traceback = fault.traceback
    # Only the hand-in's own files have relative names.
    lines = re.findall(r'File "(?![/<]|\w:)(.*)", (line \d+)', fault.traceback)
    mark.problem = f"{when}: it {fault}{', at {}, {}'.format(*lines[-1]) if lines else ''}."
