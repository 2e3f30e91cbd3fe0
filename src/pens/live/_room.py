"""One table in real time: what a host calls, and the checks on what it passes in."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Mapping
from typing import final

import attrs

from .._clock.timing import SHORTEST, USUAL_TIMING, Pause, Timing, as_time
from .._engine.apply import apply, require_round
from .._engine.record import MAX_ACTIONS, Record
from .._engine.step import Step
from .._rules.guards import hand_not_back, refusal, seat_at
from .._values.actions import (
    Action,
    AddPlayer,
    CardMove,
    Deal,
    Forfeit,
    Penalize,
    Redeal,
    SeatAction,
)
from .._values.checks import flag, instance, listed, number, short_repr
from .._values.errors import BadValue, IllegalAction, PensError, Refusal
from .._values.players import Seat
from .._values.state import State
from .._words.english import PHRASES
from .._words.phrases import as_phrases
from ..bots._bot import Bot, as_bot, reflexes_of
from ..bots._bot_clock import SPREAD, BotClock
from ._casting import DEFAULT_STAND_IN, Casting
from ._game import TimedGame
from ._house_rules import BetweenRounds, as_between_rounds
from ._news import News
from ._players import Players
from ._snapshot import Snapshot
from ._starting import start_from
from ._storing import game_from, snapshot_of
from ._telling import news_for

_HOSTS_CHOICES = Forfeit | Redeal | AddPlayer | Penalize | Deal


@final
class Room:
    """A game in real time. It does no I/O: give it the time, and it tells you what happened.

    Every call first plays all that is due at or before `now`, each thing at its own time, so the
    game does not depend on how often you call. A time earlier than the last counts as the last.

    Args:
        record: The game: a `State`, such as `new_game` gives, or a `Record` of its actions so far.
        bots: The bot for each seat that has one. The other seats are players'.
        timing: How long things take.
        stand_in: The bot that covers for an idle player. The default never falls for a reach.
        now: The time in seconds, on any clock that you keep to.
        between_rounds: A house rule. It is given each `Step` that ends or voids a round and leaves
            the game ready for a deal. It returns any `Penalize`, `Forfeit` and `AddPlayer`
            actions, which are played at once.

    Raises:
        BadValue: If a seat is not at the table, its bot is not a `Bot`, or `now` is not seconds.
        IllegalAction: If the record holds an action that the rules refuse.
    """

    def __init__(
        self,
        record: Record | State,
        bots: Mapping[Seat, Bot] | None = None,
        *,
        timing: Timing = USUAL_TIMING,
        stand_in: Bot = DEFAULT_STAND_IN,
        now: float = 0.0,
        between_rounds: BetweenRounds | None = None,
    ) -> None:
        timing, rule = instance(timing, Timing, "timing"), as_between_rounds(between_rounds)
        self._start, state = start_from(record)
        bots = {} if bots is None else bots
        clock = BotClock(state, bots, state.seed, as_time(now), timing)
        players = Players((), Casting(map(int, bots), as_bot(stand_in)), clock, timing)
        self._game = TimedGame(clock, players, timing, rule)
        self._shortest = _shortest_delay(timing, [stand_in, *bots.values()])
        self._as_time(now)
        self._game.history = None if self._start is None else []
        self._game.begin()

    @classmethod
    def restore(
        cls,
        snapshot: Snapshot,
        bots: Mapping[Seat, Bot] | None = None,
        *,
        stand_in: Bot = DEFAULT_STAND_IN,
        between_rounds: BetweenRounds | None = None,
        continue_at: float | None = None,
    ) -> Room:
        """A room that goes on from a snapshot, just as the one that gave it would have.

        Args:
            snapshot: From `snapshot`.
            bots: One for each seat that was a bot's and, if you wish, for covered seats. Each gets
                its reflexes and its `notes` back. A bot that had failed stays out.
            stand_in: As for a new room. It also takes the covered seats that `bots` leaves out.
            between_rounds: As for a new room.
            continue_at: The time that the snapshot's moment becomes, for a server that was down.
                Without it the clock goes on as it was, and plays what fell due meanwhile.

        Raises:
            BadValue: If `bots` lacks a bot's seat or has a player's, or the snapshot is damaged.
        """
        snapshot, bots = instance(snapshot, Snapshot, "The snapshot"), {} if bots is None else bots
        room = cls.__new__(cls)
        room._start = None
        room._game = game_from(snapshot, bots, as_bot(stand_in), as_between_rounds(between_rounds))
        room._shortest = _shortest_delay(snapshot.timing, [stand_in, *bots.values()])
        room._as_time(snapshot.now, "snapshot.now")
        if continue_at is not None:
            room._game.continue_at(room._as_time(continue_at, "continue_at"))
        return room

    @property
    def state(self) -> State:
        """The game as it stands, secrets included."""
        return self._game.state

    @property
    def record(self) -> Record:
        """The game so far.

        Raises:
            PensError: If the room was restored, or began from a state other than a new game.
        """
        start, since = self._history()
        return attrs.evolve(start, actions=(*start.actions, *(action for action, _ in since)))

    @property
    def times(self) -> tuple[float | None, ...]:
        """When each of the record's actions was played; `None` for those that it began with.

        Raises:
            PensError: If the room has no `record`.
        """
        start, since = self._history()
        return (None,) * len(start.actions) + tuple([time for _, time in since])

    @property
    def covered(self) -> tuple[Seat, ...]:
        """The players' seats that bots now play, in seat order."""
        return self._game.players.covered

    @property
    def paused(self) -> Pause | None:
        """`"host"` after `pause`, or else `"away"` while the game waits for its idle players."""
        return self._game.paused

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
            BotError: Once for each bot that raised or played an illegal move. That bot plays no
                more, so cover or forfeit its `seat`; a stand-in is replaced by the default one.
                The steps are kept for the next call.
            PensError: Likewise, each time that `between_rounds` fails.
        """
        game = self._game
        game.run_until(self._as_time(now))
        if game.errors:
            raise game.errors.popleft()
        steps = tuple(game.unreturned)
        game.unreturned.clear()
        return steps

    def news(
        self,
        seat: Seat | None,
        steps: Iterable[Step] = (),
        *,
        phrases: Mapping[str, str] | None = None,
    ) -> News:
        """All that a seat's client draws, or with `None` a spectator's.

        Args:
            seat: Who is told.
            steps: What `advance` has given since that client's last news.
            phrases: Templates to use in place of those with the same keys in `PHRASES`.

        Raises:
            BadValue: If there is no such seat, or a step or a phrase cannot be used.
        """
        told = [instance(one, Step, "Each step") for one in listed(steps, "The steps", MAX_ACTIONS)]
        return news_for(self._game, seat, told, as_phrases(phrases))

    def snapshot(self) -> Snapshot:
        """The game, its clock and its bots, to store and `restore`. It holds every secret.

        Raises:
            PensError: If `advance` has steps or errors to give.
            BotError: If JSON would change a bot's `notes`.
        """
        if self._game.unreturned or self._game.errors:
            raise PensError("Call advance first: the room has steps or errors still to give.")
        return snapshot_of(self._game)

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
            IllegalAction: If the rules refuse the move, the game is paused, or the seat's hand is
                on its way or not yet back from a bluff.
            BadValue: If the seat is a bot's, or the action is not that seat's.
        """
        now, stealth = self._as_time(now), flag(stealth, "stealth")
        lag = number(lag, "lag", 0, sys.float_info.max)
        seat = self._players_seat(seat)
        if not isinstance(action, SeatAction) or action.seat != seat:
            raise BadValue(f"{short_repr(action)} is not a move of seat {seat}.")
        self._game.run_until(now)
        if round is not None:
            require_round(self.state, round)
        if self.paused == "host":
            raise IllegalAction(Refusal.PAUSED, PHRASES["refusal.paused"])
        players, code = self._game.players, Refusal.HAND_ON_ITS_WAY
        if players.has_a_grab_out(seat):
            raise refusal(self.state, seat, code, "{name}'s hand is already on its way.")
        if isinstance(action, CardMove) and players.is_recovering(seat, self._game.now):
            raise hand_not_back(self.state, seat)
        apply(self.state, action)  # a refusal must come before anything changes
        self._game.submit(action, stealth, lag)

    def host(self, action: Action, now: float) -> None:
        """Play a `Forfeit`, `Redeal`, `AddPlayer`, `Penalize` or stacked `Deal`.

        The room makes the host's other moves by itself.

        Raises:
            IllegalAction: If the rules refuse the move.
            BadValue: If it is any other action.
        """
        now = self._as_time(now)
        if not isinstance(action, _HOSTS_CHOICES):
            raise BadValue(
                "The host may play Forfeit, Redeal, AddPlayer, Penalize or Deal, "
                f"not {short_repr(action)}."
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
        seat, now = seat_at(self.state, seat), self._as_time(now)
        if bot is not None:
            self._shortest = min(self._shortest, _shortest_delay(self._game.timing, [bot]))
        self._game.run_until(now)
        self._game.cover(seat, bot)

    def resume(self, seat: Seat, now: float) -> None:
        """Give a covered seat back to its player. Any accepted move of theirs does the same.

        A move that is already overdue is still made by the stand-in.

        Raises:
            BadValue: If there is no such seat, or it is a bot's.
        """
        seat, now = self._players_seat(seat), self._as_time(now)
        self._game.run_until(now)
        self._game.resume(seat)

    def pause(self, now: float) -> None:
        """Stop every timer, and every hand on its way. Until `unpause`, `submit` is refused."""
        self._game.run_until(self._as_time(now))
        if self.paused != "host":
            self._game.set_paused("host")

    def unpause(self, now: float) -> None:
        """Start the timers again, each with the time that it had left."""
        self._game.run_until(self._as_time(now))
        if self.paused == "host":
            self._game.set_paused(None)

    def __repr__(self) -> str:
        return repr(self.state).replace("State", "Room", 1)

    def _players_seat(self, seat: Seat) -> Seat:
        seat = seat_at(self.state, seat)
        if seat in self._game.players.casting.bot_seats:
            raise BadValue(f"Seat {seat} is a bot's, so no player can move for it.")
        return seat

    def _history(self) -> tuple[Record, list[tuple[Action, float]]]:
        if self._start is None or self._game.history is None:
            raise PensError(
                "This room did not see its game begin, so it has no record or times: "
                "keep the action of each step that advance gives."
            )
        return self._start, self._game.history

    def _as_time(self, now: float, what: str = "now") -> float:
        time = as_time(now, what)
        if abs(time) + self._shortest == abs(time):
            raise BadValue(
                f"{what} is {short_repr(now)}, so large that a delay of {self._shortest:g} would "
                "not change it. Give the time in seconds."
            )
        return time


def _shortest_delay(timing: Timing, bots: Iterable[Bot]) -> float:
    delays = [timing.reach, timing.stealth, timing.before_deal, timing.after_round]
    delays += [timing.idle or 0, timing.longest_round or 0, timing.recovery]
    delays += [(1 - SPREAD) * time for bot in bots for time in reflexes_of(bot)[:3]]
    return max(SHORTEST, min(filter(None, delays)))
