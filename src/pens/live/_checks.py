"""The checks that a room could have made a snapshot, so that one which is damaged cannot run."""

from collections.abc import Iterable, Iterator
from typing import TypeAlias

from .._clock.timing import as_time
from .._engine.legal import due
from .._rules.grabbing import is_playing, may_grab
from .._saving.forms import register
from .._values.errors import BadValue
from .._values.players import Seat
from .._values.state import IN_PLAY
from ..bots._reflexes import checked
from ._memory import SavedBots, load_rng, parsed, read_bots
from ._snapshot import Snapshot

MAX_SNAPSHOT = 2**28

Faults: TypeAlias = Iterator[str]


def checked_bots(snapshot: Snapshot) -> SavedBots:
    """What a snapshot holds of its bots, once all of it is found to be possible."""
    as_time(snapshot.now or 0, "now")
    saved = read_bots(snapshot.bots)
    for faults in _of_the_seats(snapshot), _of_the_timers(snapshot), _of_the_bots(snapshot, saved):
        for fault in faults:
            raise BadValue(f"{fault}.")
    return saved


def _of_the_seats(snapshot: Snapshot) -> Faults:
    state, players = snapshot.state, set(snapshot.state.live) - set(snapshot.bot_seats)
    playing = [seat for seat in state.live if is_playing(state, seat)]
    grabbing = [*dict(snapshot.lands_at), *(s for s, r in snapshot.waiting if r.kind != "bluff")]
    yield from _among("bot_seats", snapshot.bot_seats, range(len(state.players)), "at the table")
    yield from _among("covers", dict(snapshot.covers), players, "a live player's")
    yield from _among("deadlines", dict(snapshot.deadlines), players, "a live player's")
    yield from _among("back_at", dict(snapshot.back_at), playing, "in play")
    yield from _among("waiting", dict(snapshot.waiting), dict(snapshot.back_at), "away")
    able = [seat for seat in playing if may_grab(state, seat)]
    yield from _among("lands_at or waiting", grabbing, able, "able to grab")


def _of_the_timers(snapshot: Snapshot) -> Faults:
    back_at = dict(snapshot.back_at)
    if (snapshot.due_at is None) != (due(snapshot.state) is None):
        yield "due_at must be a time if a move of the host's is due, and null if not"
    if snapshot.limit_at is not None and snapshot.state.phase not in IN_PLAY:
        yield "limit_at must be null unless a round is in play"
    if snapshot.has_failed and not snapshot.is_paused:
        yield "is_paused must be true, since has_failed is"
    timers: dict[str, list[int | None]] = {
        "due_at": [snapshot.due_at],
        "limit_at": [snapshot.limit_at],
        "deadlines": [time for _, time in snapshot.deadlines],
        "lands_at": [time for _, time in snapshot.lands_at],
        "back_at": [back_at[seat] for seat, _ in snapshot.waiting],
    }
    for key, times in timers.items():
        for time in times:
            if time is not None and time < snapshot.game_time:
                yield f"{key} has the time {time}, but the game time is {snapshot.game_time}"


def _of_the_bots(snapshot: Snapshot, saved: SavedBots) -> Faults:
    state, now = snapshot.state, snapshot.game_time
    bots = set(state.live).intersection(snapshot.bot_seats)
    yield from _among("bots", saved.seated, {*bots, *dict(snapshot.covers)}, "a bot's or covered")
    load_rng(saved.rng)
    for seat, bot in saved.seated.items():
        where, attention, sights = f"bots.seated[{seat}]", bot.attention, bot.attention.unnoticed
        places = [attention.read_to, *attention.own, *(sight.place for sight in sights.values())]
        if not attention.read_to <= min(places) <= max(places) <= len(saved.log):
            yield f"{where}.attention does not fit the log"
        has_passed = min(bot.timers.values(), default=now) < now
        if has_passed or bot.timers.keys() - {"move"} != sights.keys():
            yield f"{where}.timers do not fit the round"
        named = [seat for sight in sights.values() for seat in sight.holders + sight.reaches]
        yield from _among(f"{where}.attention", named, state.live, "in play")
        if not isinstance(parsed(bot.remembered, f"{where}.remembered"), dict):
            yield f"{where}.remembered is damaged"
        try:
            checked(*bot.reflexes)
        except BadValue as error:
            yield f"{where}.reflexes: {error}".rstrip(".")
        load_rng(bot.rng)


def _among(where: str, seats: Iterable[Seat], allowed: Iterable[Seat], what: str) -> Faults:
    for seat in sorted(set(seats).difference(allowed)):
        yield f"{where} names seat {seat}, which is not {what}"


register(Snapshot, check=checked_bots, limit=MAX_SNAPSHOT)
