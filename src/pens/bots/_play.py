"""One game of bots: its options, playing it out, and what becomes of a bot that goes wrong."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping
from functools import partial
from typing import Any, Literal, NamedTuple, TypeAlias, get_args

from .._clock.history import History
from .._clock.timing import USUAL_TIMING, Timing
from .._engine.record import Record
from .._engine.rows import Rounds, Row
from .._engine.step import Step
from .._rules.guards import seat_at
from .._rules.joining import new_game
from .._values.actions import Forfeit, Redeal
from .._values.checks import instance, number, one_of
from .._values.errors import BadValue, PensError
from .._values.players import Seat
from .._values.presets import PENS
from .._values.shuffle import as_seed
from .._values.state import State
from .._values.variant import Variant
from ._bot import (
    Bot,
    BotError,
    as_bots,
    as_reflexes,
    distinct_names,
    in_full,
    name_of,
)
from ._loop import SimulatedLoop
from ._seat import BotSeat
from ._strategies import Watcher
from ._watchdog import TimeLimitedSeat, Watchdog, seat_deciding

OnError: TypeAlias = Literal["raise", "forfeit"]

TIME_LIMITS = (0.001, 3600)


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

    It is the game that a `Room` of the same bots plays, but that `longest_round` is ignored.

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
    history, forgiven = History(), _forgiven(opening, on_error)
    match = Match(opening, dict(enumerate(seated)), options, forgiven, history)
    try:
        match.play()
    except PensError as error:
        again = options.replay_keywords(seed, match.forfeited)
        raise with_advice(error, f"To replay it, use {again}.") from error
    return history.record(names, variant, seed)


def _forgiven(state: State, on_error: OnError | Mapping[Seat, OnError]) -> Collection[Seat]:
    given = on_error if isinstance(on_error, Mapping) else dict.fromkeys(state.live, on_error)
    by_seat = {seat_at(state, seat): as_on_error(choice) for seat, choice in given.items()}
    return {seat for seat, choice in by_seat.items() if choice == "forfeit"}


class PlayOptions(NamedTuple):
    reflexes: Mapping[str, Any] | None
    timing: Timing
    time_limit: float | None

    def replay_keywords(self, seed: str, on_error: OnError | Mapping[Seat, OnError]) -> str:
        """The keywords with which `play` plays a game again."""
        keywords = [f"seed={seed!r}"]
        if self.reflexes is not None:
            usual = as_reflexes({})
            changed = dict(item for item in self.reflexes.items() if item not in usual.items())
            keywords.append(f"reflexes={changed!r}")
        if on_error:
            keywords.append(f"on_error={on_error!r}")
        if self.timing != USUAL_TIMING:
            keywords.append(f"timing={self.timing!r}")
        if self.time_limit is not None:
            keywords.append(f"time_limit={self.time_limit!r}")
        return ", ".join(keywords)


def as_options(
    reflexes: Mapping[str, Any] | None, timing: Timing, time_limit: float | None
) -> PlayOptions:
    if instance(timing, Timing, "The timing").most_passes is None:
        raise BadValue("Bots need a timing with most_passes, or a round might never end.")
    return PlayOptions(
        None if reflexes is None else as_reflexes(reflexes),
        timing,
        None if time_limit is None else number(time_limit, "The time limit", *TIME_LIMITS),
    )


def as_on_error(on_error: object) -> OnError:
    choices: tuple[OnError, ...] = get_args(OnError)
    return one_of(on_error, "on_error", choices)


class Fault(NamedTuple):
    """What went wrong, who is to blame, and the `on_error` with which `play` shows it again."""

    message: str
    seats: tuple[Seat, ...]
    on_error: Mapping[Seat, OnError]


class Match:
    """Call `play`, and then read what happened. A `forgiven` seat's fault is noted, not raised."""

    def __init__(
        self,
        state: State,
        bots: Mapping[Seat, Bot],
        options: PlayOptions,
        forgiven: Collection[Seat],
        history: History | None,
    ) -> None:
        self.rounds: list[Row] = []
        self.stalls = 0
        self.faults: list[Fault] = []
        self.forfeited: dict[Seat, OnError] = {}  # as `play` takes it, to get this far again
        self._bots, self._options, self._forgiven = bots, options, forgiven
        self._loop, self._rounds = SimulatedLoop(state, history, options.timing), Rounds()

    @property
    def state(self) -> State:
        return self._loop.clock.state

    def play(self) -> None:
        try:
            if self._options.time_limit is None:
                self._play_out(BotSeat)
            else:
                watchdog = Watchdog(self._options.time_limit)
                with watchdog.watching():
                    self._play_out(partial(TimeLimitedSeat, watchdog))
        except KeyboardInterrupt as interrupt:
            if seated := seat_deciding(interrupt):
                name = name_of(seated.bot)
                interrupt.add_note(f"The bot {name!r} in seat {seated.seat} was deciding.")
            raise

    def _play_out(self, seat_a_bot: Callable[..., BotSeat]) -> None:
        while not self.state.winners:
            try:
                self._play_on(seat_a_bot)
            except BotError as error:
                self._record_fault(error, (error.seat,))
                self.forfeited[error.seat] = "forfeit"
                self._note(self._loop.observe(self._loop.clock.play(Forfeit(error.seat))))
            except BadValue:
                raise  # the goal or a house rule is at fault, not a bot
            except PensError as error:
                self._record_fault(error, self.state.live)
                return  # it cannot finish, and no one bot is to blame

    def _play_on(self, seat_a_bot: Callable[..., BotSeat]) -> None:
        if all(type(bot) is Watcher for bot in self._bots.values()):
            raise PensError(
                "This table can never finish: all are watchers, and none will grab first."
            )
        loop, clock = self._loop, self._loop.clock
        for seat in self.state.live:
            if seat not in loop.bots.seats:
                seated = seat_a_bot(self._bots[seat], seat, self.state.seed, self._options.reflexes)
                loop.bots.seat(seated, clock.time)
        while not clock.state.winners:
            self._note(loop.do_next())

    def _note(self, played: Step | None) -> None:
        if played is not None and (row := self._rounds.note(played)):
            self.rounds.append(row)
            self.stalls += type(played.action) is Redeal

    def _record_fault(self, error: PensError, seats: tuple[Seat, ...]) -> None:
        if any(seat not in self._forgiven for seat in seats):
            raise error
        self.faults.append(Fault(in_full(error), seats, dict(self.forfeited)))


def with_advice(error: PensError, advice: str) -> PensError:
    """A new error that says all, and how to replay the game. It blames the same bot, if any."""
    if not isinstance(error, BotError):
        return (BadValue if isinstance(error, BadValue) else PensError)(f"{error} {advice}")
    advised = BotError(f"{in_full(error)} {advice}")
    advised.seat = error.seat
    return advised
