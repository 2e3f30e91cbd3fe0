"""One table in real time: what a host calls, and the checks on what it passes in."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Mapping
from typing import NamedTuple, final

from .._clock.clock import Clock, Pause, Request
from .._clock.history import History
from .._clock.timing import LONGEST, USUAL_TIMING, Timing, as_time, milliseconds
from .._engine.apply import require_round
from .._engine.record import Record, latest_time, opening, played_through
from .._engine.step import Step
from .._rules.guards import seat_at
from .._saving.decoding import read
from .._saving.parsing import MAX_CLIENT_ACTION, Readable, parse_json
from .._saving.reading import read_action
from .._values.actions import Action, Deal, Redeal, SeatAction
from .._values.checks import flag, instance, number, short_repr
from .._values.errors import BadValue, PensError
from .._values.players import Seat
from .._values.state import State
from ..bots._bot import Bot, as_bot
from ..bots._scheduler import bots_by_seat
from ..bots._seat import BotSeat
from ._hosted import DEFAULT_STAND_IN, HostedLoop
from ._news import News, Reporter
from ._snapshot import Snapshot, checked_bots, clock_of, load_bots, snapshot_of

_HOSTS_CHOICES = "The host may play Forfeit, Redeal, AddPlayer, Penalize or Deal"
_LATEST_FIRST_TIME = milliseconds(10**8)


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
        now: The time in seconds, on any clock that you keep to. Without it, the room opens at 0.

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
        now: float | None = None,
    ) -> None:
        start, state = start_from(record)
        given = bots_by_seat(state, {} if bots is None else bots)
        time = 0 if now is None else as_time(now)
        history, so_far = (History.of(start), latest_time(start)) if start else (None, 0)
        timing = instance(timing, Timing, "timing")
        loop = HostedLoop(
            Clock(state, timing, given, history, milliseconds(so_far), time), stand_in
        )
        for seat in sorted(given.keys() & state.live):
            loop.bots.seat(BotSeat(given[seat], seat, state.seed), loop.clock.time)
        self._open(loop, start, knows_the_time=now is not None)

    @classmethod
    def restore(
        cls,
        snapshot: Snapshot,
        bots: Mapping[Seat, Bot] | None = None,
        *,
        stand_in: Bot = DEFAULT_STAND_IN,
        continue_at: float | None = None,
    ) -> Room:
        """A room that goes on from a snapshot, just as the one that gave it would have.

        Args:
            snapshot: From `snapshot`.
            bots: One for each seat that was a bot's and, if you wish, for covered seats. Each gets
                its reflexes and its `notes` back. A bot that had failed stays out.
            stand_in: As for a new room. It also takes the covered seats that `bots` leaves out.
            continue_at: The time that the snapshot's moment becomes, for a server that was down.
                Without it the clock goes on as it was, and plays what fell due meanwhile.

        Raises:
            BadValue: If `bots` lacks a bot's seat or has a player's, or the snapshot is damaged.
        """
        saved = checked_bots(instance(snapshot, Snapshot, "The snapshot"))
        loop = HostedLoop(clock_of(snapshot), stand_in)
        loop.has_failed = snapshot.has_failed
        load_bots(loop, saved, bots_by_seat(snapshot.state, {} if bots is None else bots))
        if continue_at is not None:
            loop.clock.offset = as_time(continue_at, "continue_at") - loop.clock.time
        room = cls.__new__(cls)
        room._open(
            loop, snapshot.record, knows_the_time=(snapshot.now, continue_at) != (None, None)
        )
        return room

    @property
    def state(self) -> State:
        """The game as it stands, secrets included."""
        return self._clock.state

    @property
    def record(self) -> Record:
        """The game so far, with its times and reaches.

        Raises:
            PensError: If the room began from a state other than a new game, or from a snapshot
                with no record.
        """
        return self._history().record(self._first_players, self.state.variant, self.state.seed)

    @property
    def times(self) -> tuple[float | None, ...]:
        """When each of the record's actions was played, on your clock; `None` before this room.

        Raises:
            PensError: If the room has no `record`.
        """
        self._history()
        return tuple(self._loop.host_times)

    @property
    def covered(self) -> tuple[Seat, ...]:
        """The players' seats that bots now play, in seat order."""
        return tuple(sorted(self._clock.covers))

    @property
    def paused(self) -> Pause | None:
        """`"host"` after `pause`, or else `"away"` while the game waits for its idle players."""
        return self._clock.paused

    @property
    def wakes_at(self) -> float:
        """When there is next work or news: now if steps are waiting, infinity if there is none.

        Keep it from the players, since it tells when a hand will land.
        """
        loop = self._loop
        return self._last_told if loop.unreturned or loop.errors else loop.wakes_at()

    def receive(self, seat: Seat, message: Readable, now: float, *, lag: float = 0.0) -> None:
        """Take what a client sent, as text, bytes or parsed data, and `submit` or `resume`.

        A message is like `{"round": 1, "action": {"type": "grab"}}`, perhaps with
        `"stealth": true`, or it is `{"resume": true}`. The other arguments are as for `submit`.

        Raises:
            BadValue: If it is anything else, or over 4 KiB, or the seat is not a player's.
            IllegalAction: If the move is refused.
        """
        self._run_until(now)
        if move := read_message(message, self._players_seat(seat)):
            self.submit(seat, move.action, now, round=move.round, stealth=move.stealth, lag=lag)
        else:
            self.resume(seat, now)

    def advance(self, now: float) -> tuple[Step, ...]:
        """Run the clock, and give every step that has not yet been returned, in order.

        After an error, call it again: the steps are kept.

        Raises:
            BotError: Once for each bot that was at fault. The default stand-in now has its seat.
            BadValue: If a goal or a house rule went wrong. The room is then paused.
        """
        self._run_until(now)
        if self._loop.errors:
            raise self._loop.errors.popleft()
        steps = tuple(self._loop.unreturned)
        self._loop.unreturned.clear()
        return steps

    def outbox(
        self, steps: Iterable[Step], *, phrases: Mapping[str, str] | None = None
    ) -> dict[Seat | None, News]:
        """What to send now: the `news` of each player's seat, and of `None`, that has any.

        A seat is left out if nothing is new to it since the last call, or since the room was made
        or restored, because even an empty message would betray a stealthy grab.

        Args:
            steps: What `advance` has given since the last call.
            phrases: As for `news`.
        """
        return self._reporter.outbox(steps, phrases)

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
        return self._reporter.news(seat, steps, phrases)

    def snapshot(self, *, record: bool = False) -> Snapshot:
        """The game, its clock and its bots, to store and `restore`. It holds every secret.

        Args:
            record: Keep the `record` too. It grows with the game, so this is for saving, and not
                for every message.

        Raises:
            PensError: If `advance` has steps or errors to give, or there is no record to keep.
            BotError: If JSON would change a bot's `notes`.
        """
        if self._loop.unreturned or self._loop.errors:
            raise PensError("Call advance first: the room has steps or errors still to give.")
        kept = self.record if flag(record, "record") else None
        return snapshot_of(self._loop, self._knows_the_time, kept)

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
        self._run_until(now)
        seat, stealth = self._players_seat(seat), flag(stealth, "stealth")
        lag = min(number(lag, "lag", 0, sys.float_info.max), LONGEST)
        if not isinstance(action, SeatAction) or action.seat != seat:
            raise BadValue(f"{short_repr(action)} is not a move of seat {seat}.")
        if round is not None:
            require_round(self.state, round)
        played = self._clock.send(action, stealth, milliseconds(lag))
        self._loop.uncover(seat)
        self._loop.follow(played)

    def host(self, action: Action, now: float, *, wait: bool = False) -> None:
        """Play a `Forfeit`, `Redeal`, `AddPlayer`, `Penalize` or stacked `Deal`.

        The room makes the host's other moves by itself.

        Args:
            action: The move.
            now: When it was asked for.
            wait: Keep an `AddPlayer`, `Penalize` or `Forfeit` until the game is ready, and play it
                before the deal. If it is refused then, or the game ends first, it is dropped.

        Raises:
            IllegalAction: If the rules refuse a move that does not wait.
            BadValue: If it is any other action, or names an unknown seat or a name that is taken.
                Newcomers who are waiting count for both.
        """
        self._run_until(now)
        if flag(wait, "wait") and isinstance(action, Request):
            self._clock.request(action)
            self._loop.follow(None)
        elif not wait and isinstance(action, Request | Redeal | Deal):
            self._loop.follow(self._clock.play(action))
        else:
            allowed = "Only AddPlayer, Penalize and Forfeit can wait" if wait else _HOSTS_CHOICES
            raise BadValue(f"{allowed}, not {short_repr(action)}.")

    def cover(self, seat: Seat, now: float, bot: Bot | None = None) -> None:
        """Have a bot, by default `stand_in`, take a seat over, from its player or from its bot.

        The game plays on for such a seat, where it might wait for an idle one.

        Raises:
            BadValue: If there is no such seat, or `bot` is not a `Bot`.
        """
        self._run_until(now)
        stand_in = self._loop.stand_in if bot is None else as_bot(bot)
        self._loop.cover(seat_at(self.state, seat), stand_in)

    def resume(self, seat: Seat, now: float) -> None:
        """Give a covered seat back to its player. Any accepted move of theirs does the same.

        Raises:
            BadValue: If there is no such seat, or it is a bot's.
        """
        self._run_until(now)
        self._loop.uncover(self._players_seat(seat))

    def pause(self, now: float) -> None:
        """Stop every timer, and every hand on its way. Until `unpause`, `submit` is refused."""
        self._run_until(now)
        self._clock.set_paused(True)

    def unpause(self, now: float) -> None:
        """Start the timers again, each with the time that it had left."""
        self._run_until(now)
        self._loop.has_failed = False
        self._clock.set_paused(False)
        self._loop.follow(None)

    def __repr__(self) -> str:
        return repr(self.state).replace("State", "Room", 1)

    def _open(self, loop: HostedLoop, start: Record | None, knows_the_time: bool) -> None:
        as_bot(loop.stand_in)
        self._loop, self._clock, self._reporter = loop, loop.clock, Reporter(loop)
        self._first_players, self._knows_the_time = start.players if start else (), knows_the_time
        self._last_told = loop.clock.now / 1000  # as the host gave it, which may be unrounded

    def _run_until(self, now: float) -> None:
        time = as_time(now)
        if not self._knows_the_time and time > _LATEST_FIRST_TIME and self._clock.players:
            raise BadValue(
                f"This room was made without now=, so it opened at time 0, and {now:.0f} is years "
                "later. Give Room the time on your own clock, as in now=time.time()."
            )
        if time >= self._clock.time + self._clock.offset:
            self._last_told = float(now)
        self._knows_the_time = True
        self._loop.run_until(time)

    def _players_seat(self, seat: Seat) -> Seat:
        if (seat := seat_at(self.state, seat)) in self._clock.not_players:
            raise BadValue(f"Seat {seat} is a bot's, so no player can move for it.")
        return seat

    def _history(self) -> History:
        if self._clock.history is None:
            raise PensError(
                "This room did not see its game begin, so it has no record or times. Start it from "
                "a new game or a Record, and store it with snapshot(record=True)."
            )
        return self._clock.history


def start_from(game: Record | State) -> tuple[Record | None, State]:
    """Its record, if that is known, and its state."""
    if isinstance(game, State):
        return _record_of(game), game
    if not isinstance(game, Record):
        raise BadValue(f"A room starts from a Record or a State, not {short_repr(game)}.")
    return game, played_through(game)


def _record_of(state: State) -> Record | None:
    if state.round or any(player.losses or player.out for player in state.players):
        return None
    record = Record([player.name for player in state.players], state.variant, state.seed, ())
    return record if opening(record) == state else None


class ClientMove(NamedTuple):
    action: SeatAction
    round: int
    stealth: bool


def read_message(source: Readable, seat: Seat) -> ClientMove | None:
    """A move of that seat, or `None` for a request to resume."""
    data = parse_json(source, MAX_CLIENT_ACTION)
    if isinstance(data, Mapping):
        if data.keys() == {"resume"} and data["resume"] is True:
            return None
        if data.keys() - {"stealth"} == {"round", "action"} and isinstance(data["action"], Mapping):
            return ClientMove(
                read_action(data["action"], seat),
                read(int, data["round"], "round"),
                read(bool, data.get("stealth", False), "stealth"),
            )
    raise BadValue(
        'A message must be like {"round": 1, "action": {"type": "grab"}}, perhaps with '
        f'"stealth": true, or else {{"resume": true}}, not {short_repr(data)}.'
    )
