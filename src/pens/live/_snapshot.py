"""A room, put down, and picked up again."""

from collections.abc import Mapping
from typing import TypeVar, final

import attrs

from .._clock.clock import Clock, Request
from .._clock.covers import Cover
from .._clock.hands import Hands, Reach
from .._clock.timing import NEVER, Milliseconds, Timing, as_time
from .._saving.forms import Stored
from .._values.players import Seat
from .._values.state import State
from ._hosted import HostedGame
from ._memory import dump_bots

T = TypeVar("T")


@final
@attrs.frozen(repr=False, kw_only=True)
class Snapshot(Stored):
    """A game in real time at one moment, with every secret. Get one from a room's `snapshot`.

    Store it with `to_json`, and give it to `Room.restore`. Only `now` is on the host's clock; the
    timers are in milliseconds of game time (rule 10.1).

    Attributes:
        state: The game.
        timing: How long things take.
        now: The room's time in seconds, or `None` if it has never been told the time.
        game_time: The game time that had passed by then.
        is_paused: Whether the host has paused the game.
        has_failed: Whether a goal or a house rule paused it, by raising an error.
        due_at: When the room deals or charges the loss, if either is due.
        limit_at: When the round in play reaches its limit, if it has one.
        requests: The host's moves that wait for the game to be ready.
        deadlines: Pairs of a player's seat, and when a card move will be made for it.
        covers: Pairs of a player's seat, and its cover.
        lands_at: Pairs of a seat, and when its grab lands.
        back_at: Pairs of a seat, and when its hand is back from its latest bluff.
        waiting: Pairs of a seat, and the reach that sets out then.
        bot_seats: The seats that are not players'.
        bots: All else that concerns the bots, as text that only this library reads.
    """

    state: State
    timing: Timing
    now: float | None
    game_time: Milliseconds
    is_paused: bool
    has_failed: bool
    due_at: Milliseconds | None
    limit_at: Milliseconds | None
    requests: tuple[Request, ...]
    deadlines: tuple[tuple[Seat, Milliseconds], ...]
    covers: tuple[tuple[Seat, Cover], ...]
    lands_at: tuple[tuple[Seat, Milliseconds], ...]
    back_at: tuple[tuple[Seat, Milliseconds], ...]
    waiting: tuple[tuple[Seat, Reach], ...]
    bot_seats: tuple[Seat, ...]
    bots: str

    def __repr__(self) -> str:
        return repr(self.state).replace("State", "Snapshot", 1)


def snapshot_of(game: HostedGame, knows_the_time: bool) -> Snapshot:
    clock = game.clock
    return Snapshot(
        state=clock.state,
        timing=clock.timing,
        now=clock.now / 1000 if knows_the_time else None,
        game_time=clock.time,
        is_paused=clock.is_paused,
        has_failed=game.has_failed,
        due_at=None if clock.due_at == NEVER else clock.due_at,
        limit_at=None if clock.limit_at == NEVER else clock.limit_at,
        requests=tuple(clock.requests),
        deadlines=_pairs(clock.deadlines),
        covers=_pairs(clock.covers),
        lands_at=_pairs(clock.hands.lands_at),
        back_at=_pairs(clock.hands.back_at),
        waiting=_pairs(clock.hands.waiting),
        bot_seats=tuple(sorted(clock.not_players)),
        bots=dump_bots(game),
    )


def clock_of(snapshot: Snapshot) -> Clock:
    now = as_time(snapshot.now or 0, "snapshot.now")
    clock = Clock(snapshot.state, snapshot.timing, snapshot.bot_seats, now - snapshot.game_time)
    clock.time, clock.is_paused = snapshot.game_time, snapshot.is_paused
    clock.due_at = NEVER if snapshot.due_at is None else snapshot.due_at
    clock.limit_at = NEVER if snapshot.limit_at is None else snapshot.limit_at
    clock.requests = list(snapshot.requests)
    clock.deadlines, clock.covers = dict(snapshot.deadlines), dict(snapshot.covers)
    lands_at, back_at = dict(snapshot.lands_at), dict(snapshot.back_at)
    clock.hands = Hands(clock.lengths, lands_at, back_at, dict(snapshot.waiting))
    clock.refresh()
    return clock


def _pairs(by_seat: Mapping[Seat, T]) -> tuple[tuple[Seat, T], ...]:
    return tuple(sorted(by_seat.items()))
