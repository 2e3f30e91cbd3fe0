"""A room put down and picked up again: its clock, its bots, and the checks that both are whole."""

import json
import struct
from base64 import b64decode, b64encode
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from random import Random
from typing import Any, Literal, TypeAlias, TypeVar, final

import attrs

from .._clock.absence import Cover
from .._clock.clock import Clock, Request
from .._clock.hands import Hands, Reach
from .._clock.history import History
from .._clock.timing import NEVER, Milliseconds, Timing, as_time, milliseconds
from .._engine.legal import due
from .._engine.record import Record, latest_time, played_through
from .._rules.grabbing import is_playing, may_grab
from .._saving.decoding import read
from .._saving.forms import Stored, register
from .._saving.writing import write
from .._values.errors import BadValue
from .._values.events import Event
from .._values.players import Seat
from .._values.state import IN_PLAY, State
from ..bots import Bot
from ..bots._bot import checked_reflexes, give_notes, notes_of
from ..bots._seat import Attention, BotSeat, Timer
from ._hosted import DEFAULT_STAND_IN, HostedLoop

T = TypeVar("T")

Replacement: TypeAlias = Literal["the stand-in", "the default", "the host's choice"]

_WORDS = struct.Struct("<625I")  # the state of a Mersenne Twister, and its place in it

MAX_SNAPSHOT = 2**28

Faults: TypeAlias = Iterator[str]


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
        passes: Pairs of a seat, and the passes that it has made in this round.
        requests: The host's moves that wait for the game to be ready.
        deadlines: Pairs of a player's seat, and when a card move will be made for it.
        covers: Pairs of a player's seat, and its cover.
        lands_at: Pairs of a seat, and when its grab lands.
        back_at: Pairs of a seat, and when its hand is back from its latest bluff.
        waiting: Pairs of a seat, and the reach that sets out then.
        bot_seats: The seats that are not players'.
        bots: All else that concerns the bots, as text that only this library reads.
        record: The game so far, if it was asked for.
    """

    state: State
    timing: Timing
    now: float | None
    game_time: Milliseconds
    is_paused: bool
    has_failed: bool
    due_at: Milliseconds | None
    limit_at: Milliseconds | None
    passes: tuple[tuple[Seat, int], ...]
    requests: tuple[Request, ...]
    deadlines: tuple[tuple[Seat, Milliseconds], ...]
    covers: tuple[tuple[Seat, Cover], ...]
    lands_at: tuple[tuple[Seat, Milliseconds], ...]
    back_at: tuple[tuple[Seat, Milliseconds], ...]
    waiting: tuple[tuple[Seat, Reach], ...]
    bot_seats: tuple[Seat, ...]
    bots: str
    record: Record | None

    def __repr__(self) -> str:
        return repr(self.state).replace("State", "Snapshot", 1)


@attrs.define
class SavedRng:
    """A `Random`: its words in Base64, and the normal deviate that it may be holding back."""

    words: str
    deviate: float | None


@attrs.define
class SavedBot:
    """One seated bot. `remembered` is a JSON object of its `notes`, and the like."""

    reflexes: tuple[float, float, float, float, bool]
    remembered: str
    rng: SavedRng
    attention: Attention
    timers: dict[Timer, Milliseconds]
    moves_not_given: int


@attrs.define
class SavedBots:
    """All that concerns a room's bots, less their code."""

    seated: dict[Seat, SavedBot]
    replacements: dict[Seat, Replacement]
    log: list[Event]
    rng: SavedRng


def snapshot_of(loop: HostedLoop, knows_the_time: bool, record: Record | None) -> Snapshot:
    clock = loop.clock
    return Snapshot(
        state=clock.state,
        timing=clock.timing,
        now=clock.now / 1000 if knows_the_time else None,
        game_time=clock.time,
        is_paused=clock.is_paused,
        has_failed=loop.has_failed,
        due_at=None if clock.due_at == NEVER else clock.due_at,
        limit_at=None if clock.limit_at == NEVER else clock.limit_at,
        passes=_pairs(clock.passes.by_seat),
        requests=tuple(clock.requests),
        deadlines=_pairs(clock.deadlines),
        covers=_pairs(clock.covers),
        lands_at=_pairs(clock.hands.lands_at),
        back_at=_pairs(clock.hands.back_at),
        waiting=_pairs(clock.hands.waiting),
        bot_seats=tuple(sorted(clock.not_players)),
        bots=dump_bots(loop),
        record=record,
    )


def _pairs(by_seat: Mapping[Seat, T]) -> tuple[tuple[Seat, T], ...]:
    return tuple(sorted(by_seat.items()))


def dump_bots(loop: HostedLoop) -> str:
    """Of the log, only what some bot has yet to read is kept."""
    bots = loop.bots
    labels = {id(DEFAULT_STAND_IN): "the default", id(loop.stand_in): "the stand-in"}
    first = min([seated.attention.read_to for seated in bots.seats.values()], default=len(bots.log))
    kept = range(first, len(bots.log))
    replacements: dict[Seat, Any] = {
        seat: labels.get(id(bot), "the host's choice")
        for seat, bot in sorted(loop.replacements.items())
        if seat in loop.clock.state.live
    }
    seated = {seat: _saved(bots.seats[seat], kept) for seat in sorted(bots.seats)}
    saved = SavedBots(seated, replacements, bots.log[first:], dump_rng(bots.rng))
    return write(saved)


def _saved(seated: BotSeat, kept: range) -> SavedBot:
    try:
        notes = notes_of(seated.bot)
    except Exception as error:
        raise seated.fault("has notes that cannot be stored", str(error)) from error
    attention, timers = seated.attention.renumbered(kept), dict(sorted(seated.timers.items()))
    rng = dump_rng(seated.rng)
    return SavedBot((*seated.reflexes,), notes, rng, attention, timers, seated.moves_not_given)


def dump_rng(rng: Random) -> SavedRng:
    _, words, deviate = rng.getstate()
    return SavedRng(b64encode(_WORDS.pack(*words)).decode(), deviate)


def clock_of(snapshot: Snapshot) -> Clock:
    now = as_time(snapshot.now or 0, "snapshot.now")
    history, time = History.of(snapshot.record) if snapshot.record else None, snapshot.game_time
    clock = Clock(snapshot.state, snapshot.timing, snapshot.bot_seats, history, time, now)
    clock.is_paused = snapshot.is_paused
    clock.due_at = NEVER if snapshot.due_at is None else snapshot.due_at
    clock.limit_at = NEVER if snapshot.limit_at is None else snapshot.limit_at
    clock.requests, clock.passes.by_seat = list(snapshot.requests), dict(snapshot.passes)
    clock.deadlines, clock.covers = dict(snapshot.deadlines), dict(snapshot.covers)
    lands_at, back_at = dict(snapshot.lands_at), dict(snapshot.back_at)
    clock.hands = Hands(clock.lengths, lands_at, back_at, dict(snapshot.waiting), history)
    clock.refresh()
    return clock


def load_bots(loop: HostedLoop, saved: SavedBots, given: Mapping[Seat, Bot]) -> None:
    """Seat the bots as they were. One that the host chose, and has not given again, is replaced."""
    clock, bots = loop.clock, loop.bots
    if missing := clock.not_players - given.keys():
        raise BadValue(f"Seat {min(missing)} was a bot's, so the bots must name one for it.")
    if spare := given.keys() - clock.not_players - clock.covers.keys():
        raise BadValue(f"Seat {min(spare)} is a player's and is not covered, so it takes no bot.")
    loop.replacements = {seat: given[seat] for seat in given.keys() - clock.not_players}
    for seat, label in saved.replacements.items():
        if label == "the default":
            loop.replacements[seat] = DEFAULT_STAND_IN
        elif label == "the host's choice" and seat in given:
            loop.replacements[seat] = given[seat]
        else:
            loop.replacements.setdefault(seat, loop.stand_in)
    for seat, each in saved.seated.items():
        bot = loop.replacements.get(seat) or given.get(seat, loop.stand_in)
        if saved.replacements.get(seat) == "the host's choice" and seat not in given:
            each.remembered = "{}"  # those were another bot's notes
        bots.seats[seat] = _loaded(BotSeat(bot, seat, clock.state.seed), each)
    bots.log, bots.rng = saved.log, load_rng(saved.rng)
    bots.refresh()
    for seat in sorted(clock.not_players.intersection(clock.state.live) - bots.seats.keys()):
        loop.seat_a_stand_in(seat)


def _loaded(seated: BotSeat, saved: SavedBot) -> BotSeat:
    given, seated.reflexes = seated.reflexes._asdict(), checked_reflexes(*saved.reflexes)
    seated.rng, seated.attention = load_rng(saved.rng), saved.attention
    seated.timers, seated.moves_not_given = saved.timers, saved.moves_not_given
    try:
        give_notes(seated.bot, saved.remembered)
        for name, value in seated.reflexes._asdict().items():
            if value != given[name]:
                setattr(seated.bot, name, value)
    except Exception as error:
        raise seated.raised(error, "cannot be restored: it raised") from error
    return seated


def load_rng(saved: SavedRng) -> Random:
    rng = Random(0)
    try:
        rng.setstate((3, _WORDS.unpack(b64decode(saved.words, validate=True)), saved.deviate))
    except (ValueError, struct.error):
        raise BadValue("bots has random numbers that are cut off or damaged.") from None
    return rng


def check_snapshot(snapshot: Snapshot) -> None:
    checked_bots(snapshot)
    if snapshot.record and played_through(snapshot.record) != snapshot.state:
        raise BadValue("record does not lead to the state.")


def checked_bots(snapshot: Snapshot) -> SavedBots:
    """What a snapshot holds of its bots, once all of it is found to be possible."""
    as_time(snapshot.now or 0, "now")
    saved = read_bots(snapshot.bots)
    faults = chain(_of_the_seats(snapshot), _of_the_timers(snapshot), _of_the_bots(snapshot, saved))
    if fault := next(faults, None):
        raise BadValue(f"{fault}.")
    return saved


def read_bots(text: str) -> SavedBots:
    saved: SavedBots = read(SavedBots, parsed(text, "bots"), "bots")
    return saved


def parsed(text: str, where: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        raise BadValue(f"{where} is cut off or damaged.") from None


def _of_the_seats(snapshot: Snapshot) -> Faults:
    state, players = snapshot.state, set(snapshot.state.live) - set(snapshot.bot_seats)
    playing = [seat for seat in state.live if is_playing(state, seat)]
    grabbing = [*dict(snapshot.lands_at), *(s for s, r in snapshot.waiting if r.kind != "bluff")]
    yield from _among("bot_seats", snapshot.bot_seats, range(len(state.players)), "at the table")
    yield from _among("covers", dict(snapshot.covers), players, "a live player's")
    yield from _among("deadlines", dict(snapshot.deadlines), players, "a live player's")
    yield from _among("passes", dict(snapshot.passes), playing, "in play")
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
    if snapshot.record and milliseconds(latest_time(snapshot.record)) > snapshot.game_time:
        yield "record has a time that is later than the game time"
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
            checked_reflexes(*bot.reflexes)
        except BadValue as error:
            yield f"{where}.reflexes: {error}".rstrip(".")
        load_rng(bot.rng)


def _among(where: str, seats: Iterable[Seat], allowed: Iterable[Seat], what: str) -> Faults:
    for seat in sorted(set(seats).difference(allowed)):
        yield f"{where} names seat {seat}, which is not {what}"


register(Snapshot, check=check_snapshot, limit=MAX_SNAPSHOT)
