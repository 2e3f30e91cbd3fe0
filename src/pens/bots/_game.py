"""One game of bots on a simulated clock, and what becomes of those that go wrong."""

from collections.abc import Container, Mapping
from itertools import takewhile
from typing import Literal, NamedTuple, TypeAlias, get_args

from .._bot.base import Bot
from .._bot.errors import BotError, bot_error
from .._clock.bot_clock import BotClock
from .._clock.simulated import wakings
from .._engine.legal import awaited_from
from .._engine.rows import Rounds, Row
from .._engine.step import Step, step
from .._values.actions import Action, CardMove, Deal, Forfeit, Redeal
from .._values.checks import one_of
from .._values.errors import BadValue, PensError
from .._values.players import Seat
from .._values.state import State
from ._strategies import Watcher
from ._terms import Terms

OnError: TypeAlias = Literal["raise", "forfeit"]

# In a deal that stalls, a bot that is playing makes hundreds of card moves.
FEW_MOVES = 50


def as_on_error(on_error: object) -> OnError:
    choices: tuple[OnError, ...] = get_args(OnError)
    return one_of(on_error, "on_error", choices)


class Fault(NamedTuple):
    """What went wrong, who bears it, and who had forfeited by then."""

    message: str
    seats: tuple[Seat, ...]
    forfeited: tuple[Seat, ...]


class Game:
    """Call `play`, and then read what happened. A `forgiven` seat's fault is noted, not raised."""

    def __init__(
        self,
        state: State,
        bots: Mapping[Seat, Bot],
        terms: Terms,
        forgiven: Container[Seat],
    ) -> None:
        self.state = state
        self.actions: list[Action] = []
        self.rounds: list[Row] = []
        self.stalls = 0
        self.faults: list[Fault] = []
        self.forfeited: tuple[Seat, ...] = ()
        self._bots, self._terms, self._forgiven = bots, terms, forgiven
        self._clock: BotClock | None = None
        self._rounds = Rounds()

    def play(self) -> None:
        while not self.state.winners:
            try:
                self._play_on()
            except BotError as error:
                self._bear(error, (error.seat,))
                self._forfeit(error.seat)
            except BadValue:
                raise  # the goal is at fault, not a bot
            except PensError as error:
                self._bear(error, self.state.live)
                return  # it cannot finish, and no one bot is to blame

    def _play_on(self) -> None:
        if all(type(bot) is Watcher for bot in self._bots.values()):
            raise PensError(
                "This table can never finish: all are watchers, and none will grab first."
            )
        try:
            if self._clock is None:
                seated = {seat: self._bots[seat] for seat in self.state.live}
                seed, terms = self.state.seed, self._terms
                self._clock = BotClock(
                    self.state, seated, seed, timing=terms.timing, reflexes=terms.reflexes
                )
            for played in filter(None, wakings(self._clock)):
                self._note(played)
        except PensError as error:
            if type(error) is PensError and (seat := self._seat_that_stalls()) is not None:
                problem = f"does not make the move that it owes. {error}"
                raise bot_error(self._bots[seat], seat, problem) from error
            raise

    def _note(self, played: Step) -> None:
        self.state = played.state
        self.actions.append(played.action)
        if row := self._rounds.note(played):
            self.rounds.append(row)
            self.stalls += type(played.action) is Redeal

    def _bear(self, error: PensError, seats: tuple[Seat, ...]) -> None:
        if any(seat not in self._forgiven for seat in seats):
            raise error
        self.faults.append(Fault(str(error), seats, self.forfeited))

    def _forfeit(self, seat: Seat) -> None:
        self.forfeited += (seat,)
        played = step(self.state, Forfeit(seat))
        self._note(played)
        if self._clock is not None:
            self._clock.observe(played, self._clock.now)

    def _seat_that_stalls(self) -> Seat | None:
        """A seat that a stalled table is waiting for, and that has hardly moved since the deal."""
        since = takewhile(lambda move: not isinstance(move, Deal | Redeal), reversed(self.actions))
        movers = [move.seat for move in since if isinstance(move, CardMove)]
        awaited = (seat for seat in self.state.live if awaited_from(self.state, seat))
        return next((seat for seat in awaited if movers.count(seat) < FEW_MOVES), None)
