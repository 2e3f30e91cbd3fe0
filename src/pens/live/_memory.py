"""A room's bots as text for a snapshot, and back again. No schema describes this text."""

import json
import struct
from base64 import b64decode, b64encode
from collections.abc import Mapping
from random import Random
from typing import Any, Literal, TypeAlias

import attrs

from .._clock.timing import Milliseconds
from .._saving.decoding import read
from .._saving.writing import write
from .._values.errors import BadValue
from .._values.events import Event
from .._values.players import Seat
from ..bots import Bot
from ..bots._attention import Attention, Timer
from ..bots._notes import give_notes, notes_of
from ..bots._reflexes import checked
from ..bots._seat import Seated
from ._hosted import DEFAULT_STAND_IN, HostedGame

Replacement: TypeAlias = Literal["the stand-in", "the default", "the host's choice"]

_WORDS = struct.Struct("<625I")  # the state of a Mersenne Twister, and its place in it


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


def dump_bots(game: HostedGame) -> str:
    """Of the log, only what some bot has yet to read is kept."""
    bots, labels = (
        game.bots,
        {id(DEFAULT_STAND_IN): "the default", id(game.stand_in): "the stand-in"},
    )
    first = min([seated.attention.read_to for seated in bots.seats.values()], default=len(bots.log))
    kept = range(first, len(bots.log))
    replacements: dict[Seat, Any] = {
        seat: labels.get(id(bot), "the host's choice")
        for seat, bot in sorted(game.replacements.items())
        if seat in game.clock.state.live
    }
    seated = {seat: _saved(bots.seats[seat], kept) for seat in sorted(bots.seats)}
    saved = SavedBots(seated, replacements, bots.log[first:], dump_rng(bots.rng))
    return write(saved)


def read_bots(text: str) -> SavedBots:
    saved: SavedBots = read(SavedBots, parsed(text, "bots"), "bots")
    return saved


def load_bots(game: HostedGame, saved: SavedBots, given: Mapping[Seat, Bot]) -> None:
    """Seat the bots as they were. One that the host chose, and has not given again, is replaced."""
    clock, bots = game.clock, game.bots
    for seat in sorted(clock.not_players - given.keys()):
        raise BadValue(f"Seat {seat} was a bot's, so the bots must name one for it.")
    for seat in sorted(given.keys() - clock.not_players - clock.covers.keys()):
        raise BadValue(f"Seat {seat} is a player's and is not covered, so it takes no bot.")
    game.replacements = {seat: given[seat] for seat in given.keys() - clock.not_players}
    for seat, label in saved.replacements.items():
        if label == "the default":
            game.replacements[seat] = DEFAULT_STAND_IN
        elif label == "the host's choice" and seat in given:
            game.replacements[seat] = given[seat]
        else:
            game.replacements.setdefault(seat, game.stand_in)
    for seat, each in saved.seated.items():
        bot = game.replacements.get(seat) or given.get(seat, game.stand_in)
        if saved.replacements.get(seat) == "the host's choice" and seat not in given:
            each.remembered = "{}"  # those were another bot's notes
        bots.seats[seat] = _loaded(Seated(bot, seat, clock.state.seed), each)
    bots.log, bots.rng = saved.log, load_rng(saved.rng)
    bots.refresh()
    for seat in sorted(clock.not_players.intersection(clock.state.live) - bots.seats.keys()):
        game.seat_a_stand_in(seat)


def _saved(seated: Seated, kept: range) -> SavedBot:
    try:
        notes = notes_of(seated.bot)
    except Exception as error:
        raise seated.fault("has notes that cannot be stored", str(error)) from error
    attention, timers = seated.attention.renumbered(kept), dict(sorted(seated.timers.items()))
    rng = dump_rng(seated.rng)
    return SavedBot((*seated.reflexes,), notes, rng, attention, timers, seated.moves_not_given)


def _loaded(seated: Seated, saved: SavedBot) -> Seated:
    given, seated.reflexes = seated.reflexes._asdict(), checked(*saved.reflexes)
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


def dump_rng(rng: Random) -> SavedRng:
    _, words, deviate = rng.getstate()
    return SavedRng(b64encode(_WORDS.pack(*words)).decode(), deviate)


def load_rng(saved: SavedRng) -> Random:
    rng = Random(0)
    try:
        rng.setstate((3, _WORDS.unpack(b64decode(saved.words, validate=True)), saved.deviate))
    except (ValueError, struct.error):
        raise BadValue("bots has random numbers that are cut off or damaged.") from None
    return rng


def parsed(text: str, where: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        raise BadValue(f"{where} is cut off or damaged.") from None
