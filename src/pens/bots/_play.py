"""One game of bots, as a record."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from typing import Any

from .._clock.timing import USUAL_TIMING, Timing
from .._engine.record import Record
from .._rules.guards import seat_at
from .._rules.joining import new_game
from .._values.errors import PensError
from .._values.players import Seat
from .._values.presets import PENS
from .._values.shuffle import as_seed
from .._values.state import State
from .._values.variant import Variant
from ._bot import Bot
from ._game import Game, with_advice
from ._names import as_bots, distinct_names
from ._options import OnError, as_on_error, as_options


def play(
    bots: Iterable[Bot],
    variant: Variant = PENS,
    *,
    seed: int | str,
    reflexes: Mapping[str, Any] | None = None,
    on_error: OnError | Mapping[Seat, OnError] = "raise",
    timing: Timing = USUAL_TIMING,
    time_limit: float | None = None,
) -> Record:
    """Play a whole game, with the bots seated in order, on a simulated clock.

    It is the game that a `Room` of the same bots plays, but for a round that stalls: that is dealt
    again after so many card moves, and not after `longest_round`.

    Args:
        bots: One for each seat.
        variant: The game to play.
        seed: The same bots and seed give the same record.
        reflexes: Settings for every bot to play with, as for `simulate`.
        on_error: As for `simulate`; or a mapping by seat, in which a missing seat is `"raise"`.
        timing: As for `simulate`.
        time_limit: As for `simulate`.

    Raises:
        BadValue: If an argument cannot be used.
        BotError: If a bot goes wrong. It says how to replay the game.
        PensError: Likewise, if the table cannot finish.
    """
    seated, seed = as_bots(bots), as_seed(seed)
    names = distinct_names(seated)
    opening = new_game(names, variant, seed=seed)
    options = as_options(reflexes, timing, time_limit)
    game = Game(opening, dict(enumerate(seated)), options, _forgiven(opening, on_error))
    try:
        game.play()
    except PensError as error:
        again = options.replay_keywords(seed, game.forfeited)
        raise with_advice(error, f"To replay it, use {again}.") from error
    return Record(names, variant, seed, game.actions)


def _forgiven(state: State, on_error: OnError | Mapping[Seat, OnError]) -> Collection[Seat]:
    given = on_error if isinstance(on_error, Mapping) else dict.fromkeys(state.live, on_error)
    by_seat = {seat_at(state, seat): as_on_error(choice) for seat, choice in given.items()}
    return {seat for seat, choice in by_seat.items() if choice == "forfeit"}
