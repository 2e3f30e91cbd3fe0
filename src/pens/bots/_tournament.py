"""The settings of a simulation, and playing and counting one batch of its games."""

from collections import Counter
from collections.abc import Iterable, Mapping
from hashlib import sha256
from typing import Any, NamedTuple

import attrs

from .._clock.timing import USUAL_TIMING, Timing
from .._engine.record import Record
from .._rules.joining import new_game
from .._values.actions import Action
from .._values.checks import MAX_PLAYERS, whole_number
from .._values.errors import BadValue, PensError
from .._values.players import Seat
from .._values.shuffle import MAX_SEED_LENGTH, as_seed
from .._values.state import Reason
from .._values.variant import Variant
from ._bot import Bot
from ._game import Game, with_advice
from ._marking.loading import global_seed, seed_globals
from ._names import as_bots, distinct_names
from ._options import OnError, PlayOptions, as_on_error, as_options
from ._results import Tally
from ._seating import Seating

MAX_GAMES = 10**9
MAX_BOTS = 1000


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

    def record(self, game: int, seating: Seating, actions: list[Action]) -> Record:
        names = [self.names[bot] for bot in seating]
        return Record(names, self.variant, seed_of_game(self.seed, game), actions)


def seed_of_game(seed_of_run: str, game: int) -> str:
    seed = f"{seed_of_run}/{game}"
    return seed if len(seed) <= MAX_SEED_LENGTH else sha256(seed.encode()).hexdigest()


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


class Batch(NamedTuple):
    tournament: Tournament
    games: list[tuple[int, Seating]]
    keeps_actions: bool


@attrs.define
class Report:
    """What came of a batch, up to the `failure` that stopped it, if one did."""

    tally: Tally = attrs.Factory(Counter)
    first_errors: dict[int, str] = attrs.Factory(dict)
    kept: list[tuple[int, Seating, list[Action]]] = attrs.Factory(list)
    failure: PensError | None = None
    cause: BaseException | None = None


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
        game = Game(opening, bots, tournament.options, forgiven)
        try:
            game.play()
        except PensError as error:
            report.failure = with_advice(error, _advice(tournament, seed, seating, game.forfeited))
            report.cause = error
            break
        _count(report.tally, game, seating)
        for fault in game.faults:
            message = f"{fault.message} {_advice(tournament, seed, seating, fault.on_error)}"
            for seat in fault.seats:
                report.tally["errors", seating[seat]] += 1
                report.first_errors.setdefault(seating[seat], message)
        if batch.keeps_actions:
            report.kept.append((number, seating, game.actions))
    return report


def _advice(
    tournament: Tournament, seed: str, seating: Seating, on_error: OnError | Mapping[Seat, OnError]
) -> str:
    keywords = tournament.options.replay_keywords(seed, on_error)
    return f"To replay it, use play([bots[i] for i in {seating}], variant, {keywords})."


def _count(tally: Tally, game: Game, seating: Seating) -> None:
    tally["games", 0] += 1
    tally["stalls", 0] += game.stalls
    for row in game.rounds:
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
    last = len(game.state.live)  # shared by all who were left in a game that could not finish
    for bot, player in zip(seating, game.state.players, strict=True):
        tally["played", bot] += 1
        tally["wins", bot] += player.place == 1
        tally["places", bot] += player.place or last
