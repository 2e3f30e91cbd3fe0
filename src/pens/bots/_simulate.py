"""Many games, in batches, here or on an executor."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import Executor
from contextlib import closing
from itertools import islice
from typing import Any

from .._clock.timing import USUAL_TIMING, Timing
from .._engine.record import Record
from .._values.checks import instance, short_repr
from .._values.errors import BadValue
from .._values.presets import PENS
from .._values.variant import Variant
from ._bot import Bot
from ._options import OnError
from ._results import Results, Tally, results
from ._seating import seatings
from ._tournament import Batch, Tournament, as_tournament, play_batch
from ._workers import WINDOW, reports_from

MAX_BATCH = 50
MAX_BATCH_OF_RECORDS = 5  # a window's worth may be waiting in memory


def simulate(
    bots: Iterable[Bot],
    variant: Variant = PENS,
    *,
    games: int,
    seed: int | str,
    executor: Executor | None = None,
    table_size: int | None = None,
    reflexes: Mapping[str, Any] | None = None,
    on_error: OnError = "raise",
    on_game: Callable[[Record], object] | None = None,
    timing: Timing = USUAL_TIMING,
    time_limit: float | None = None,
) -> Results:
    """Play many games, and count how each bot did.

    Seats and neighbours change from game to game, so that no bot gains by them. Bots are trusted
    code that shares this process: for students' hand-ins, use `pens mark`.

    Args:
        bots: Up to 256, or up to 1,000 with a `table_size`.
        variant: The game to play.
        games: How many tables to play, in all.
        seed: The same arguments give the same results, on any executor or none.
        executor: A pool to play on. One that uses other processes must pickle the bots, and any
            goal or house rule of your own.
        table_size: Seats at a table, if not all are to play at once. Each bot plays about equally
            often, against each other bot and in each seat.
        reflexes: Settings of a `Bot`, such as `notice_time`. If this is given, even empty, every
            bot plays with these and `Bot`'s defaults, whatever it sets on itself.
        on_error: With `"forfeit"`, a bot that raises, plays an illegal move or will not move
            forfeits that game, a table that cannot finish has no winner, and the run goes on.
            See `Results.errors`.
        on_game: Called in this process with the `Record` of each game, in order.
        timing: A `pens.live.Timing`, of which `reach`, `stealth` and `recovery` matter, and `idle`
            limits a scramble.
        time_limit: The most seconds, from 0.001 to 3,600, for one decision of a bot. A bot past it
            is at fault, as if it had raised. A loop in Python is stopped, but a long call into C is
            a fault only once it returns. Results then depend on the machine.

    Raises:
        BadValue: If an argument cannot be used.
        BotError: If a bot goes wrong. It gives the call that replays the game, and its `seat` is
            the bot's in that game.
        PensError: If a table cannot finish, with the same call; or if the executor fails.
    """
    tournament = as_tournament(
        bots, variant, games, seed, table_size, reflexes, on_error, timing, time_limit
    )
    if executor is not None:
        instance(executor, Executor, "The executor")
    if on_game is not None and not callable(on_game):
        raise BadValue(f"on_game must be a function, not {short_repr(on_game)}.")
    return run(tournament, executor, on_game, on_progress=lambda _: None)


def run(
    tournament: Tournament,
    executor: Executor | None,
    on_game: Callable[[Record], object] | None,
    on_progress: Callable[[int], object],
) -> Results:
    keeps_actions = on_game is not None
    if executor is None:  # a game at a time, so that Ctrl-C loses none that is finished
        reports = (play_batch(batch) for batch in _batches(tournament, keeps_actions, 1))
    else:
        most = MAX_BATCH_OF_RECORDS if keeps_actions else MAX_BATCH
        reports = reports_from(executor, tournament, _batches(tournament, keeps_actions, most))
    total: Tally = Counter()
    first_errors: dict[int, str] = {}
    with closing(reports):
        for report in reports:
            if on_game is not None:
                for game in report.kept:
                    on_game(tournament.record(*game))
            if report.failure:
                raise report.failure from report.cause
            total.update(report.tally)
            first_errors = report.first_errors | first_errors
            on_progress(report.tally["games", 0])
    return results(tournament.variant.name, tournament.names, total, first_errors)


def _batches(tournament: Tournament, keeps_actions: bool, most: int) -> Iterator[Batch]:
    """They start small and grow, so that little work is out when an early game fails."""
    most = min(tournament.games // WINDOW + 1, most)
    tables = seatings(len(tournament.bots), tournament.seats, tournament.seed)
    games, sent = enumerate(islice(tables, tournament.games)), 0
    while some := list(islice(games, min(sent // WINDOW + 1, most))):
        sent += len(some)
        yield Batch(tournament, some, keeps_actions)
