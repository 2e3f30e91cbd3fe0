"""One game of bots on a simulated clock, and what becomes of those that go wrong."""

from collections.abc import Collection, Mapping
from functools import partial
from typing import NamedTuple

from .._engine.legal import awaited_from
from .._engine.rows import Rounds, Row
from .._engine.step import Step, step
from .._values.actions import Action, Forfeit, Redeal
from .._values.errors import BadValue, PensError
from .._values.players import Seat
from .._values.state import State
from ._bot import Bot, name_of
from ._bot_clock import BotClock, Seating
from ._errors import BotError, bot_error
from ._options import OnError, PlayOptions
from ._seat import Seated
from ._seats import Timed, Watched, seat_deciding
from ._simulated import wakings
from ._strategies import Watcher
from ._watchdog import Watchdog

MOST_IDLE_WAKINGS = 50


class Fault(NamedTuple):
    """What went wrong, who bears it, and the `on_error` with which `play` shows it again."""

    message: str
    seats: tuple[Seat, ...]
    on_error: OnError | Mapping[Seat, OnError]


class Game:
    """Call `play`, and then read what happened. A `forgiven` seat's fault is noted, not raised."""

    def __init__(
        self,
        state: State,
        bots: Mapping[Seat, Bot],
        options: PlayOptions,
        forgiven: Collection[Seat],
    ) -> None:
        self.state = state
        self.actions: list[Action] = []
        self.rounds: list[Row] = []
        self.stalls = 0
        self.faults: list[Fault] = []
        self.forfeited: dict[Seat, OnError] = {}  # as `play` takes it, to get this far again
        self._bots, self._options, self._forgiven = bots, options, forgiven
        self._clock: BotClock | None = None
        self._rounds = Rounds()

    def play(self) -> None:
        try:
            if self._options.time_limit is None:
                self._play_out(Watched if self._forgiven else Seated)
            else:
                watchdog = Watchdog(self._options.time_limit)
                with watchdog.watching():
                    self._play_out(partial(Timed, watchdog))
        except KeyboardInterrupt as interrupt:
            if seated := seat_deciding(interrupt):
                name = name_of(seated.bot)
                interrupt.add_note(f"The bot {name!r} in seat {seated.seat} was deciding.")
            raise

    def _play_out(self, seating: Seating) -> None:
        while not self.state.winners:
            try:
                self._play_on(seating)
            except BotError as error:
                self._record_fault(error, (error.seat,))
                self._forfeit(error.seat)
            except BadValue:
                raise  # the goal is at fault, not a bot
            except PensError as error:
                self._record_fault(error, self.state.live)
                return  # it cannot finish, and no one bot is to blame

    def _play_on(self, seating: Seating) -> None:
        if all(type(bot) is Watcher for bot in self._bots.values()):
            raise PensError(
                "This table can never finish: all are watchers, and none will grab first."
            )
        if self._clock is None:
            seated = {seat: self._bots[seat] for seat in self.state.live}
            timing, reflexes = self._options.timing, self._options.reflexes
            self._clock = BotClock(
                self.state, seated, self.state.seed, 0.0, timing, reflexes, seating=seating
            )
        try:
            for played in filter(None, wakings(self._clock, self._stops_at_stall)):
                self._note(played)
        except PensError as error:
            if type(error) is PensError and (idlers := self._idlers()):
                raise self._idling(idlers[0], str(error)) from error
            raise
        for seat in self._forgiven_idlers():
            if not self.state.winners:
                # Under "raise" the round is only dealt again, so its replay must forfeit too.
                fault = self._idling(seat, "The round stalled.")
                self.faults.append(Fault(str(fault), (seat,), "forfeit"))
                self._forfeit(seat)

    def _note(self, played: Step) -> None:
        self.state = played.state
        self.actions.append(played.action)
        if row := self._rounds.note(played):
            self.rounds.append(row)
            self.stalls += type(played.action) is Redeal

    def _record_fault(self, error: PensError, seats: tuple[Seat, ...]) -> None:
        if any(seat not in self._forgiven for seat in seats):
            raise error
        self.faults.append(Fault(str(error), seats, dict(self.forfeited)))

    def _forfeit(self, seat: Seat) -> None:
        self.forfeited[seat] = "forfeit"
        played = step(self.state, Forfeit(seat))
        self._note(played)
        if self._clock is not None:
            self._clock.observe(played, self._clock.now)

    def _stops_at_stall(self) -> bool:
        # Watching slows a game by 4%, so where none can forfeit it begins only at the first stall.
        for seated in self._seats().values():
            if type(seated) is Seated:
                seated.__class__ = Watched
        return bool(self._forgiven_idlers())

    def _seats(self) -> Mapping[Seat, Seated]:
        return self._clock.seats if self._clock else {}

    def _idlers(self) -> list[Seat]:
        """The only seats that are ever blamed for a stall."""
        return [
            seat
            for seat, seated in self._seats().items()
            if isinstance(seated, Watched)
            and seated.idle_wakings >= MOST_IDLE_WAKINGS
            and awaited_from(self.state, seat)
        ]

    def _forgiven_idlers(self) -> list[Seat]:
        return [seat for seat in self._idlers() if seat in self._forgiven]

    def _idling(self, seat: Seat, result: str) -> BotError:
        return bot_error(self._bots[seat], seat, f"does not make the move that it owes. {result}")


def with_advice(error: PensError, advice: str) -> PensError:
    """A new error that says how to replay the game, and blames the same bot, if any."""
    if not isinstance(error, BotError):
        return PensError(f"{error} {advice}")
    blamed = BotError(f"{error} {advice}")
    blamed.seat = error.seat
    return blamed
