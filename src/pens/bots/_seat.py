"""One bot in its seat: what it has noticed so far, and asking it for a move."""

from copy import deepcopy
from hashlib import sha256
from random import Random

import attrs

from .._engine.apply import apply
from .._engine.view import view
from .._values.actions import Action, SeatAction
from .._values.checks import quoted, shown
from .._values.errors import PensError
from .._values.events import Event
from .._values.players import Seat
from .._values.state import State
from .._values.view import View
from ._bot import Bot, as_bot, name_of


def stream(purpose: str, seed: str) -> Random:
    """Random numbers from a hash of the seed, so that they tell a bot nothing of the deal."""
    return Random(sha256(f"pens/{purpose}/{seed}".encode()).digest())


class Seated:
    def __init__(self, bot: Bot, seat: Seat, seed: str) -> None:
        self.bot, self.seat = as_bot(bot), seat
        try:
            self.bot = deepcopy(bot)
        except Exception as error:
            raise self._fault(f"cannot be copied: {_described(error)}") from error
        self._rng = stream(f"bot/{seat}", seed)
        self._events_read = 0
        # The log is shared and public. These are the seat's own versions, by place in the log.
        self.own_events: dict[int, Event] = {}
        # What the bot has yet to notice, oldest first: the log's length and the state before it.
        self.unnoticed: dict[str, tuple[int, State]] = {}

    def sees(self, state: State) -> View:
        """The seat's view, with the tokens and the reaching hands as the bot last noticed them."""
        if not self.unnoticed:
            return view(state, self.seat)
        _, then = next(iter(self.unnoticed.values()))
        return attrs.evolve(
            view(state, self.seat),
            phase=then.phase,
            tokens_left=then.tokens_left,
            holders=then.holders,
            feinting=then.feinting,
        )

    def decide(self, state: State, seen: View, log: list[Event]) -> Action | None:
        """The bot's move, checked. Whatever it does wrong becomes an error with its name."""
        events = self._read(log)
        try:
            action: object = self.bot.act(seen, events, self._rng)
        except Exception as error:
            raise self._fault(f"raised {_described(error)}") from error
        if action is None:
            return None
        if not isinstance(action, SeatAction) or action.seat != self.seat:
            raise self._fault(f"played {shown(action)}, which is not a move of its seat.")
        if action not in seen.legal:
            try:
                apply(state, action)  # it may yet be a Draw that leaves out its source
            except PensError as error:
                raise self._fault(f"played an illegal move, {shown(action)}: {error}") from error
        return action

    def _read(self, log: list[Event]) -> tuple[Event, ...]:
        start = self._events_read
        stop, _ = next(iter(self.unnoticed.values()), (len(log), None))
        events = log[start:stop]
        for place in [place for place in self.own_events if place < stop]:
            events[place - start] = self.own_events.pop(place)
        self._events_read = stop
        return tuple(events)

    def _fault(self, problem: str) -> PensError:
        return PensError(f"The bot {name_of(self.bot)!r} in seat {self.seat} {problem}")


def _described(error: Exception) -> str:
    return f"{type(error).__name__} ({quoted(error)})."
