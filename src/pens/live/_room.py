"""One table in real time: what a host calls, and the checks on what it passes in."""

from __future__ import annotations

import sys
from collections.abc import Mapping
from typing import final

import attrs

from .._bot.base import Bot, as_bot
from .._clock.timing import USUAL_TIMING, Timing, as_time
from .._engine.apply import apply, require_round
from .._engine.record import Record, opening, replay
from .._engine.step import Step
from .._rules.guards import refusal, seat_at
from .._values.actions import Action, AddPlayer, Deal, Forfeit, Grab, Penalize, Redeal, SeatAction
from .._values.checks import flag, instance, number, shown
from .._values.errors import BadValue, Refusal
from .._values.players import Seat
from .._values.state import State
from ..bots import Collector
from ._game import TimedGame

_HOSTS_CHOICES = Forfeit | Redeal | AddPlayer | Penalize | Deal
_STAND_IN = Collector()


@final
class Room:
    """A game in real time. It does no I/O: give it the time, and it tells you what happened.

    Every call first plays all that is due at or before `now`, each thing at its own time, so the
    game does not depend on how often you call. A time earlier than the last counts as the last.

    Args:
        record: The game to start, or to restart from its actions so far.
        bots: The bot for each seat that has one. The other seats are players'.
        timing: How long things take.
        stand_in: The bot that covers for an idle player.
        now: The time in seconds, on any clock that you keep to.

    Raises:
        BadValue: If a seat is not at the table, its bot is not a `Bot`, or `now` is not finite.
        IllegalAction: If the record holds an action that the rules refuse.
    """

    def __init__(
        self,
        record: Record,
        bots: Mapping[Seat, Bot] | None = None,
        *,
        timing: Timing = USUAL_TIMING,
        stand_in: Bot = _STAND_IN,
        now: float = 0.0,
    ) -> None:
        self._start = instance(record, Record, "The record")
        timing, stand_in, now = instance(timing, Timing, "timing"), as_bot(stand_in), as_time(now)
        state = opening(record)
        for played in replay(record):
            state = played.state
        self._game = TimedGame(state, {} if bots is None else bots, timing, stand_in, now)

    @property
    def state(self) -> State:
        """The game as it stands, secrets included."""
        return self._game.state

    @property
    def record(self) -> Record:
        """The game so far. A new room can restart from it."""
        return attrs.evolve(self._start, actions=(*self._start.actions, *self._game.actions))

    @property
    def times(self) -> tuple[float | None, ...]:
        """When each of the record's actions was played; `None` for those before a restart."""
        return (None,) * len(self._start.actions) + tuple(self._game.times)

    @property
    def covered(self) -> tuple[Seat, ...]:
        """The players' seats that bots now play, in seat order."""
        players = self._game.players
        return tuple([seat for seat in players.live if seat in players.covers])

    @property
    def wakes_at(self) -> float:
        """When `advance` next has work: now if steps are waiting, infinity if there is none.

        Keep it from the players, since it tells when a hand will land.
        """
        game = self._game
        return game.now if game.unreturned or game.errors else game.wakes_at()

    def advance(self, now: float) -> tuple[Step, ...]:
        """Run the clock, and give every step that has not yet been returned, in order.

        Raises:
            PensError: Once for each bot that raised or played an illegal move; the error's `seat`
                says where. That bot plays no more, so cover or forfeit its seat. The steps are
                kept for the next call.
        """
        game = self._game
        game.run_until(as_time(now))
        if game.errors:
            raise game.errors.popleft()
        steps = tuple(game.unreturned)
        game.unreturned.clear()
        return steps

    def submit(
        self,
        seat: Seat,
        action: Action,
        now: float,
        *,
        round: int | None = None,
        stealth: bool = False,
        lag: float = 0.0,
    ) -> None:
        """Play a player's move. A `Grab` shows a reach at once, and touches when the hand lands.

        Args:
            seat: The seat that you know sent the move.
            action: A move of that seat.
            now: When it arrived.
            round: The round that it was meant for (rule 1.5).
            stealth: For a `Grab`: show no reach, and land later.
            lag: The seat's round trip in seconds, as you measured it. Its hand lands so much
                sooner, up to `max_lag`.

        Raises:
            IllegalAction: If the rules refuse the move, or the seat's hand is on its way.
            BadValue: If the seat is a bot's, or the action is not that seat's.
        """
        now, stealth = as_time(now), flag(stealth, "stealth")
        lag = number(lag, "lag", 0, sys.float_info.max)
        seat = self._players_seat(seat)
        if not isinstance(action, SeatAction) or action.seat != seat:
            raise BadValue(f"{shown(action)} is not a move of seat {seat}.")
        self._game.run_until(now)
        if round is not None:
            require_round(self.state, round)
        if self._game.players.has_hand_out(seat):
            sentence = "{name}'s hand is already on its way."
            raise refusal(self.state, seat, Refusal.HAND_ON_ITS_WAY, sentence)
        apply(self.state, action)  # a refusal must come before anything changes
        self._game.submit(action, stealth and isinstance(action, Grab), lag)

    def host(self, action: Action, now: float) -> None:
        """Play a `Forfeit`, `Redeal`, `AddPlayer`, `Penalize` or stacked `Deal`.

        The room makes the host's other moves by itself.

        Raises:
            IllegalAction: If the rules refuse the move.
            BadValue: If it is any other action.
        """
        now = as_time(now)
        if not isinstance(action, _HOSTS_CHOICES):
            raise BadValue(
                "The host may play Forfeit, Redeal, AddPlayer, Penalize or Deal, "
                f"not {shown(action)}."
            )
        self._game.run_until(now)
        apply(self.state, action)
        self._game.host(action)

    def cover(self, seat: Seat, now: float, bot: Bot | None = None) -> None:
        """Have a bot, by default `stand_in`, take a seat over, from its player or from its bot.

        The game plays on for such a seat, where it might wait for an idle one.

        Raises:
            BadValue: If there is no such seat, or `bot` is not a `Bot`.
        """
        seat, now = seat_at(self.state, seat), as_time(now)
        bot = self._game.stand_in if bot is None else as_bot(bot)
        self._game.run_until(now)
        self._game.cover(seat, bot)

    def resume(self, seat: Seat, now: float) -> None:
        """Give a covered seat back to its player. Any accepted move of theirs does the same.

        Raises:
            BadValue: If there is no such seat, or it is a bot's.
        """
        seat, now = self._players_seat(seat), as_time(now)
        self._game.run_until(now)
        self._game.resume(seat)

    def __repr__(self) -> str:
        return repr(self.state).replace("State", "Room", 1)

    def _players_seat(self, seat: Seat) -> Seat:
        seat = seat_at(self.state, seat)
        if not self._game.players.is_players(seat):
            raise BadValue(f"Seat {seat} is a bot's, so no player can move for it.")
        return seat
