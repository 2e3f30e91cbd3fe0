"""Many games of bots: seated fairly, played in batches here or on an executor, and counted."""

from __future__ import annotations

import pickle
import traceback
from collections import Counter, deque
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Executor, Future, wait
from contextlib import closing
from hashlib import sha256
from itertools import count, islice
from typing import Any, NamedTuple, TypeAlias, TypeVar

import attrs

from .._clock.history import History
from .._clock.timing import USUAL_TIMING, Timing
from .._engine.record import Record
from .._rules.joining import new_game
from .._values.checks import MAX_PLAYERS, error_summary, instance, short_repr, whole_number
from .._values.errors import BadValue, PensError
from .._values.players import Seat
from .._values.presets import PENS
from .._values.shuffle import MAX_SEED_LENGTH, as_seed, shuffled
from .._values.state import Reason, State
from .._values.variant import Variant
from ._bot import Bot, as_bots, distinct_names
from ._play import Match, OnError, PlayOptions, as_on_error, as_options, with_advice
from ._results import Results, Tally, results
from ._seat import global_seed, seed_globals

T = TypeVar("T")

Seating: TypeAlias = list[int]
"""By seat, the index of the bot that sits there."""

MAX_GAMES = 10**9
MAX_BOTS = 1000

WINDOW = 64  # batches handed to an executor at once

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
            bot has these or `Bot`'s three times and `stealthy`, whatever it sets on itself.
            `jumpiness` is set only if it is named, and a bot may change it.
        on_error: With `"forfeit"`, a bot that raises, plays an illegal move or will not move
            forfeits that game, a table that cannot finish has no winner, and the run goes on.
            See `Results.errors`.
        on_game: Called in this process with the `Record` of each game, in order.
        timing: A `pens.live.Timing`, of which `reach`, `stealth` and `recovery` matter. `idle`
            limits a scramble, and `most_passes`, which must be set, a round.
        time_limit: The most seconds, from 0.001 to 3,600, for one decision of a bot. A bot past it
            is at fault, as if it had raised. A loop in Python is stopped, and outside Windows a
            sleep on the main thread. A long call into C, or a loop round a bare `except:`, is a
            fault only once it returns, and an import gets a minute more to finish. Under a limit,
            results depend on the machine, threads play one game at a time, a debugger cannot see
            into a decision, and Pyodide is several times slower.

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


@attrs.frozen
class Tournament:
    bots: tuple[Bot, ...]
    names: tuple[str, ...]
    variant: Variant
    games: int
    seed: str
    seats: int
    options: PlayOptions
    forgives: bool
    seeds_globals: bool = False  # for the command line, where the process is ours to seed

    def record(self, game: int, seating: Seating, history: History) -> Record:
        names = [self.names[bot] for bot in seating]
        return history.record(names, self.variant, seed_of_game(self.seed, game))


def as_tournament(
    bots: Iterable[Bot],
    variant: Variant,
    games: int,
    seed: int | str,
    table_size: int | None,
    reflexes: Mapping[str, Any] | None,
    on_error: str,
    timing: Timing = USUAL_TIMING,
    time_limit: float | None = None,
) -> Tournament:
    """The arguments of `simulate`, checked before any work is sent out."""
    entrants, seed = as_bots(bots, MAX_BOTS), as_seed(seed)
    names, seats = distinct_names(entrants), len(entrants)
    if table_size is not None:
        seats = whole_number(table_size, "The table size", 2, MAX_PLAYERS)
        if seats > len(entrants):
            raise BadValue(f"A table of {seats} needs as many bots, not {len(entrants)}.")
    elif seats > MAX_PLAYERS:
        raise BadValue(f"The bots may number at most {MAX_PLAYERS}, unless a table size is given.")
    new_game(seats, variant, seed=seed)
    games = whole_number(games, "The number of games", 1, MAX_GAMES)
    options = as_options(reflexes, timing, time_limit)
    forgives = as_on_error(on_error) == "forfeit"
    return Tournament(entrants, names, variant, games, seed, seats, options, forgives)


def seed_of_game(seed_of_run: str, game: int) -> str:
    seed = f"{seed_of_run}/{game}"
    return seed if len(seed) <= MAX_SEED_LENGTH else sha256(seed.encode()).hexdigest()


def run(
    tournament: Tournament,
    executor: Executor | None,
    on_game: Callable[[Record], object] | None,
    on_progress: Callable[[int], object],
) -> Results:
    keeps_records = on_game is not None
    if executor is None:  # a game at a time, so that Ctrl-C loses none that is finished
        reports = (play_batch(batch) for batch in _batches(tournament, keeps_records, 1))
    else:
        most = MAX_BATCH_OF_RECORDS if keeps_records else MAX_BATCH
        reports = _run_on_executor(executor, tournament, _batches(tournament, keeps_records, most))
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


def seatings(bots: int, seats: int, seed: str) -> Iterator[Seating]:
    """The seating of each game, without end."""
    for lap in count():
        circle = shuffled(range(bots), f"seating/{lap}", seed)
        turns = [list(range(bots))] if seats == bots else _fair_places(bots, seats, f"{lap}/{seed}")
        for places in turns:
            for shift in range(bots):
                yield [circle[(place + shift) % bots] for place in places]


def _fair_places(bots: int, seats: int, seed: str) -> Iterator[list[int]]:
    """Places for as many turns as it takes for all pairs of bots to meet about equally often.

    How often two bots meet depends only on how far apart they stand. So each place is chosen at
    the distances from the others that have come up least.
    """
    meetings = [0] * bots
    for turn in range(bots - 1):
        free = shuffled(range(bots), f"places/{turn}", seed)
        places: list[int] = []
        for _ in range(seats):
            place = min(free, key=lambda place: sum(meetings[place - other] for other in places))
            for other in places:
                meetings[place - other] += 1
                meetings[other - place] += 1
            free.remove(place)
            places.append(place)
        yield shuffled(places, f"seats/{turn}", seed)


class Batch(NamedTuple):
    tournament: Tournament
    games: list[tuple[int, Seating]]
    keeps_records: bool


@attrs.define
class Report:
    """What came of a batch, up to the `failure` that stopped it, if one did."""

    tally: Tally = attrs.Factory(Counter)
    first_errors: dict[int, str] = attrs.Factory(dict)
    kept: list[tuple[int, Seating, History]] = attrs.Factory(list)
    failure: PensError | None = None
    cause: BaseException | None = None


def _batches(tournament: Tournament, keeps_records: bool, most: int) -> Iterator[Batch]:
    """They start small and grow, so that little work is out when an early game fails."""
    most = min(tournament.games // WINDOW + 1, most)
    tables = seatings(len(tournament.bots), tournament.seats, tournament.seed)
    games, sent = enumerate(islice(tables, tournament.games)), 0
    while some := list(islice(games, min(sent // WINDOW + 1, most))):
        sent += len(some)
        yield Batch(tournament, some, keeps_records)


def play_batch(batch: Batch) -> Report:
    tournament, report = batch.tournament, Report()
    forgiven = range(tournament.seats if tournament.forgives else 0)
    for number, seating in batch.games:
        names = [tournament.names[bot] for bot in seating]
        seed = seed_of_game(tournament.seed, number)
        bots = {seat: tournament.bots[bot] for seat, bot in enumerate(seating)}
        opening = new_game(names, tournament.variant, seed=seed)
        if tournament.seeds_globals:
            seed_globals(global_seed(seed))
        history = History() if batch.keeps_records else None
        match = Match(opening, bots, tournament.options, forgiven, history)
        try:
            match.play()
        except PensError as error:
            report.failure = with_advice(error, _advice(tournament, seed, seating, match.forfeited))
            report.cause = error
            break
        _count(report.tally, match, seating)
        for fault in match.faults:
            message = f"{fault.message} {_advice(tournament, seed, seating, fault.on_error)}"
            for seat in fault.seats:
                report.tally["errors", seating[seat]] += 1
                report.first_errors.setdefault(seating[seat], message)
        if history is not None:
            report.kept.append((number, seating, history))
    return report


def _advice(
    tournament: Tournament, seed: str, seating: Seating, on_error: OnError | Mapping[Seat, OnError]
) -> str:
    keywords = tournament.options.replay_keywords(seed, on_error)
    return f"To replay it, use play([bots[i] for i in {seating}], variant, {keywords})."


def _count(tally: Tally, match: Match, seating: Seating) -> None:
    tally["games", 0] += 1
    tally["stalls", 0] += match.stalls
    for row in match.rounds:
        if row["loser"] is not None:
            loser = seating[row["loser"]]
            tally["length", row["passes"]] += 1
            tally["opened", seating[row["opener"]]] += 1
            tally["rounds_lost", loser] += 1
            tally["false_grabs", loser] += row["reason"] == Reason.FALSE_GRAB
            for seat in row["sets"]:
                tally["sets", seating[seat]] += 1
            for seat in row["baited_by"]:
                tally["baits", seating[seat]] += 1
    state = match.state
    for seat, bot in enumerate(seating):
        place = state.players[seat].place
        tally["played", bot] += 1
        tally["wins", bot] += place == 1
        # All who were left in a game that could not finish have the worst place that is left.
        tally["half_places", bot] += round(
            2 * (mean_place(state, seat) if place else len(state.live))
        )


def mean_place(state: State, seat: Seat) -> float:
    """Seats that share a place get the mean of those that they fill: two winners get 1.5."""
    places = [player.place or 0 for player in state.players]
    own = places[seat]
    return sum(place < own for place in places) + (places.count(own) + 1) / 2


class WorkerError(Exception):
    """The traceback of an error in a worker, as text: the error itself may not be picklable."""


def _run_on_executor(
    executor: Executor, tournament: Tournament, batches: Iterator[Batch]
) -> Generator[Report, None, None]:
    """Reports in order, so that all happens as it would with no executor."""
    window: deque[Future[Report]] = deque()
    try:
        _check_picklable(executor, tournament)
        while True:
            for batch in islice(batches, WINDOW - len(window)):
                window.append(executor.submit(_play_in_worker, batch))
            if not window:
                return
            yield next(as_finished([window.popleft()])).result()
    except GeneratorExit:
        if type(executor).__module__.startswith("distributed."):
            wait(window)  # Dask logs a traceback for each task that is cancelled as it finishes
        raise
    except PensError:
        raise
    except Exception as error:
        problem = f"The executor could not run the games: {error_summary(error)}."
        if isinstance(error, BrokenExecutor):
            problem += (
                " A bot may have ended its process or run out of memory, or the script may need"
                ' to start its pool under `if __name__ == "__main__":`.'
            )
        raise PensError(problem) from error
    finally:
        for future in reversed(window):  # last first, or workers would start on each in turn
            future.cancel()


def as_finished(futures: Iterable[Future[T]]) -> Iterator[Future[T]]:
    """On Windows before Python 3.14, Ctrl-C cannot break into a wait that has no end."""
    waiting = set(futures)
    while waiting:
        finished, waiting = wait(waiting, 0.1, FIRST_COMPLETED)
        yield from finished


def _play_in_worker(batch: Batch) -> Report:
    """A failure is returned, not raised, since Dask would log it at length for every batch."""
    report = play_batch(batch)
    if report.cause is not None:
        report.cause = WorkerError("\n" + "".join(traceback.format_exception(report.cause)))
    return report


def _check_picklable(executor: Executor, tournament: Tournament) -> None:
    """Python's own pool breaks for good on work that it cannot unpickle, and does not say why."""
    from concurrent.futures import ProcessPoolExecutor  # slow to import
    from multiprocessing.reduction import ForkingPickler

    if not isinstance(executor, ProcessPoolExecutor):
        return
    variant, bots = tournament.variant, zip(tournament.names, tournament.bots, strict=True)
    values: dict[str, object] = {f"The bot {name!r}": bot for name, bot in bots}
    values[f"The goal {variant.goal.name!r}"] = variant.goal
    values |= {f"The house rule {rule.name!r}": rule for rule in variant.house_rules}
    pickles = {}
    for what, value in values.items():
        try:
            pickles[what] = bytes(ForkingPickler.dumps(value))
        except Exception as error:
            raise PensError(_pickling_advice(what, error)) from error
    if problem := next(as_finished([executor.submit(_unpickling_problem, pickles)])).result():
        raise PensError(problem)


def _unpickling_problem(pickles: dict[str, bytes]) -> str | None:
    for what, pickled in pickles.items():
        try:
            pickle.loads(pickled)
        except Exception as error:
            return _pickling_advice(what, error)
    return None


def _pickling_advice(what: str, error: Exception) -> str:
    return (
        f"{what} cannot be sent to this pool's processes: {error_summary(error)}. They get only"
        " what they can import, and so nothing defined in a notebook or inside a function. Move it"
        " to a .py file and import it, or use a pool that sends code too, such as"
        " loky.get_reusable_executor()."
    )
