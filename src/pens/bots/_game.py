"""One game of bots, and what becomes of those that go wrong."""

from collections.abc import Callable, Collection, Mapping
from functools import partial
from typing import NamedTuple

from .._engine.rows import Rounds, Row
from .._engine.step import Step
from .._values.actions import Action, Forfeit, Redeal
from .._values.errors import BadValue, PensError
from .._values.players import Seat
from .._values.state import State
from ._bot import Bot, name_of
from ._errors import BotError, in_full
from ._options import OnError, PlayOptions
from ._seat import Seated
from ._simulated import SimulatedGame
from ._strategies import Watcher
from ._timed_seat import Timed, seat_deciding
from ._watchdog import Watchdog


class Fault(NamedTuple):
    """What went wrong, who is to blame, and the `on_error` with which `play` shows it again."""

    message: str
    seats: tuple[Seat, ...]
    on_error: Mapping[Seat, OnError]


class Game:
    """Call `play`, and then read what happened. A `forgiven` seat's fault is noted, not raised."""

    def __init__(
        self,
        state: State,
        bots: Mapping[Seat, Bot],
        options: PlayOptions,
        forgiven: Collection[Seat],
    ) -> None:
        self.actions: list[Action] = []
        self.rounds: list[Row] = []
        self.stalls = 0
        self.faults: list[Fault] = []
        self.forfeited: dict[Seat, OnError] = {}  # as `play` takes it, to get this far again
        self._bots, self._options, self._forgiven = bots, options, forgiven
        self._game, self._rounds = SimulatedGame(state, options.timing), Rounds()

    @property
    def state(self) -> State:
        return self._game.clock.state

    def play(self) -> None:
        try:
            if self._options.time_limit is None:
                self._play_out(Seated)
            else:
                watchdog = Watchdog(self._options.time_limit)
                with watchdog.watching():
                    self._play_out(partial(Timed, watchdog))
        except KeyboardInterrupt as interrupt:
            if seated := seat_deciding(interrupt):
                name = name_of(seated.bot)
                interrupt.add_note(f"The bot {name!r} in seat {seated.seat} was deciding.")
            raise

    def _play_out(self, seat_a_bot: Callable[..., Seated]) -> None:
        while not self.state.winners:
            try:
                self._play_on(seat_a_bot)
            except BotError as error:
                self._record_fault(error, (error.seat,))
                self.forfeited[error.seat] = "forfeit"
                self._note(self._game.observe(self._game.clock.play(Forfeit(error.seat))))
            except BadValue:
                raise  # the goal or a house rule is at fault, not a bot
            except PensError as error:
                self._record_fault(error, self.state.live)
                return  # it cannot finish, and no one bot is to blame

    def _play_on(self, seat_a_bot: Callable[..., Seated]) -> None:
        if all(type(bot) is Watcher for bot in self._bots.values()):
            raise PensError(
                "This table can never finish: all are watchers, and none will grab first."
            )
        game, clock = self._game, self._game.clock
        for seat in self.state.live:
            if seat not in game.bots.seats:
                seated = seat_a_bot(self._bots[seat], seat, self.state.seed, self._options.reflexes)
                game.bots.seat(seated, clock.time)
        while not clock.state.winners:
            self._note(game.do_next())

    def _note(self, played: Step | None) -> None:
        if played is not None:
            self.actions.append(played.action)
            if row := self._rounds.note(played):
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
    blamed = BotError(f"{in_full(error)} {advice}")
    blamed.seat = error.seat
    return blamed
