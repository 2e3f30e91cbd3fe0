"""What a bot is: its reflexes and its choice of move, with its name, its notes and its faults."""

from __future__ import annotations

import json
import math
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import count
from operator import attrgetter, is_
from pathlib import PurePath
from random import Random
from types import MappingProxyType
from typing import Any, NamedTuple, TypedDict, cast

from .._values.actions import Action, Choose, Discard, Draw, Grab, SeatAction
from .._values.cards import Card
from .._values.checks import (
    MAX_PLAYERS,
    MAX_TEXT,
    flag,
    instance,
    listed,
    number,
    one_of,
    short_repr,
    text,
)
from .._values.errors import BadValue, PensError
from .._values.events import Event, Reached
from .._values.players import Seat, as_name, look_of
from .._values.variant import is_set
from .._values.view import View, owed_moves

LONGEST_REFLEX = 3600
_TIMES = (0.001, LONGEST_REFLEX)


class Reflexes(NamedTuple):
    move_time: float = 1.0
    notice_time: float = 0.5
    glance_time: float = 3.0
    jumpiness: float = 0.05
    stealthy: bool = False


settings_of = attrgetter(*Reflexes._fields)

USUAL_REFLEXES = Reflexes()
# A contest makes these the same for all. When to follow a reach is a choice, and not a gift.
FIXED_REFLEXES = ("move_time", "notice_time", "glance_time", "stealthy")


class Level(TypedDict):
    move_time: float
    notice_time: float
    glance_time: float


class Settings(TypedDict, total=False):
    """The keywords of `Bot`, for a subclass that passes them on."""

    move_time: float | None
    notice_time: float | None
    glance_time: float | None
    jumpiness: float | None
    stealthy: bool | None


def _level(move_time: float, notice_time: float, glance_time: float) -> Level:
    level = Level(move_time=move_time, notice_time=notice_time, glance_time=glance_time)
    return cast(Level, MappingProxyType(level))


LEVELS: Mapping[str, Level] = MappingProxyType(
    {
        "easy": _level(2.0, 1.8, 8.0),
        "normal": _level(*USUAL_REFLEXES[:3]),
        "hard": _level(0.7, 0.3, 1.5),
    }
)
"""A bot's three times for `"easy"`, `"normal"` and `"hard"`, as in `Veteran(**LEVELS["easy"])`."""


class Bot:
    """The base of every bot. Override `pick` to change its card play, or `act` to change it all.

    Each game and seat gets its own deep copy, so a bot may keep what it learns on `self`; a room's
    snapshot keeps an attribute named `notes`, if that is plain JSON. Set the attributes below by
    keyword or in a subclass. Times are mean seconds; each one varies by up to half, either way.

    Attributes:
        name: By default, the name of the class.
        move_time: To draw, discard or choose a card.
        notice_time: To notice a reach, or a token taken after one.
        glance_time: To notice a token taken by stealth.
        jumpiness: The chance of grabbing at the sight of a seat's first reach in a round.
        stealthy: Whether it takes the first token slowly, with no reach.

    Raises:
        BadValue: If a time is not from 0.001 to 3,600, or `jumpiness` from 0 to 1. A bot that sets
            such a value on itself during a game is at fault, as if it had raised.
    """

    name: str = ""
    move_time: float = USUAL_REFLEXES.move_time
    notice_time: float = USUAL_REFLEXES.notice_time
    glance_time: float = USUAL_REFLEXES.glance_time
    jumpiness: float = USUAL_REFLEXES.jumpiness
    stealthy: bool = USUAL_REFLEXES.stealthy
    _reaches_seen: list[int] | None = None  # a round, and then the seats seen to reach in it
    _remembered: tuple[str, ...] = ("notes", "_reaches_seen")  # what a room's snapshot keeps

    def __init__(
        self,
        name: str | None = None,
        *,
        move_time: float | None = None,
        notice_time: float | None = None,
        glance_time: float | None = None,
        jumpiness: float | None = None,
        stealthy: bool | None = None,
    ) -> None:
        given = {
            "name": name,
            "move_time": move_time,
            "notice_time": notice_time,
            "glance_time": glance_time,
            "jumpiness": jumpiness,
            "stealthy": stealthy,
        }
        vars(self).update({key: value for key, value in given.items() if value is not None})
        as_bot(self)
        if stealthy is not None:
            self.stealthy = bool(stealthy)

    def act(self, view: View, events: Sequence[Event], rng: Random) -> Action | None:
        """Give one of `view.legal`, or `None` to wait.

        `events` are those noticed since the last call, and `rng` is the bot's own. A `Grab` comes
        with its reach, so a `Feint` is always a bluff. By default a bot grabs if it holds a set,
        sees a token gone or is fooled by a reach; otherwise it moves a card until it has a token.
        """
        if view.seat in view.holders:
            return None
        if is_set(view.variant, view.hand) or is_alarmed(self, view, events, rng):
            return offered(view, Grab)
        return move_a_card(self, view, rng)

    def pick(self, view: View, rng: Random) -> Card:
        """The card of `view.hand` to part with. By default, any."""
        return rng.choice(view.hand)

    def _on_waking(
        self, view: View, events: Sequence[Event], rng: Random, is_only_looking: bool
    ) -> Action | None:
        """How a table asks. From a bot woken only to notice a hand, a card move is ignored."""
        return self.act(view, events, rng)

    def __repr__(self) -> str:
        keys = [key for key in vars(self) if hasattr(type(self), key) and not key.startswith("_")]
        settings = [f"{key}={getattr(self, key)!r}" for key in keys]
        return f"{type(self).__name__}({', '.join(settings)})"


class BotError(PensError):
    """A bot is at fault: it raised, played an illegal move, took too long, or would not move.

    From a room, its text is safe to show to players. What the bot said or played could show its
    hand, so that is kept for the traceback.

    Attributes:
        seat: Where it sits.
    """

    __module__ = "pens.bots"

    seat: Seat


def offered(view: View, kind: type[Action]) -> Action | None:
    for action in reversed(view.legal):
        if type(action) is kind:
            return action
    return None


def is_alarmed(bot: Bot, view: View, events: Sequence[Event], rng: Random) -> bool:
    """Whether a bot sees that a token has gone, or is fooled by a reach."""
    if view.holders:
        return True
    if not (events and _sees_a_first_reach(bot, view, events)):
        return False
    return rng.random() < bot.jumpiness


def _sees_a_first_reach(bot: Bot, view: View, events: Sequence[Event]) -> bool:
    """Whether a bot has just noticed another seat's first reach of a round, and it is still out."""
    if not (reached := {event.seat for event in events if type(event) is Reached}):
        return False
    round, *seen = bot._reaches_seen or [0]
    earlier = set(seen) if round == view.round else set()
    vars(bot)["_reaches_seen"] = [view.round, *sorted(earlier | reached)]
    return any(seat != view.seat and seat in view.feinting for seat in reached - earlier)


def move_a_card(
    bot: Bot, view: View, rng: Random, *, prefers_the_pile: bool = False
) -> SeatAction | None:
    """Part with the card that the bot picks, or draw: from the stock, if it has the choice."""
    moves = owed_moves(view.legal, view.choice)
    if not moves:
        return None
    if type(moves[0]) is Draw:
        return moves[-1] if prefers_the_pile else moves[0]
    card = bot.pick(view, rng)
    for move in moves:
        if move.card is card:  # type: ignore[union-attr]
            return move  # far faster than building it anew
    try:
        return (Choose if type(moves[0]) is Choose else Discard)(moves[0].seat, card)
    except BadValue:
        raise NotACard(f"{where_is(bot.pick)} returned {short_repr(card)}, not a card") from None


class NotACard(BadValue):
    """What `pick` gave. It is a beginner's commonest mistake, so marking words it apart."""


def where_is(method: Callable[..., object]) -> str:
    """As in "`pick` in ann.py"."""
    code = getattr(method, "__code__", None)
    return f"`{code.co_name}` in {PurePath(code.co_filename).name}" if code else "`pick`"


def as_bot(bot: Bot) -> Bot:
    reflexes_of(bot)
    return bot


def as_bots(bots: Iterable[Bot], limit: int = MAX_PLAYERS) -> tuple[Bot, ...]:
    return tuple(map(as_bot, listed(bots, "The bots", limit)))


def reflexes_of(bot: Bot) -> Reflexes:
    """Check a bot, and give its settings."""
    if isinstance(bot, type) and issubclass(bot, Bot):
        raise BadValue(f"A bot must be an instance: write {bot.__name__}(), not {bot.__name__}.")
    if (name := instance(bot, Bot, "A bot").name) is not Bot.name:
        text(name, "A bot's name", may_be_blank=True)
    settings = settings_of(bot)
    if all(map(is_, settings, USUAL_REFLEXES)):  # as most bots have
        return USUAL_REFLEXES
    return checked_reflexes(*settings)


def as_reflexes(settings: Mapping[str, Any]) -> dict[str, Any]:
    """All of `FIXED_REFLEXES`, as they are given or else as usual, and any `jumpiness` given."""
    if not isinstance(settings, Mapping):
        raise BadValue(f"The reflexes must be a mapping of settings, not {short_repr(settings)}.")
    names = [one_of(name, "A reflex", Reflexes._fields) for name in settings]
    checked = checked_reflexes(*Reflexes(**dict(zip(names, settings.values(), strict=True))))
    return {name: getattr(checked, name) for name in (*FIXED_REFLEXES, *names)}


def checked_reflexes(
    move_time: object, notice_time: object, glance_time: object, jumpiness: object, stealthy: object
) -> Reflexes:
    return Reflexes(
        number(move_time, "move_time", *_TIMES),
        number(notice_time, "notice_time", *_TIMES),
        number(glance_time, "glance_time", *_TIMES),
        number(jumpiness, "jumpiness", 0, 1),
        flag(stealthy, "stealthy"),
    )


def name_of(bot: Bot) -> str:
    return bot.name or type(bot).__name__


def distinct_names(bots: Iterable[Bot]) -> tuple[str, ...]:
    """The bots' names, with a number added to those that share one, cut short if it must be."""
    names = [as_name(name_of(bot)) for bot in bots]
    uses = Counter(map(look_of, names))
    taken = set(uses)
    for index, name in enumerate(names):
        if uses[look_of(name)] > 1:
            endings = (f" {number}" for number in count(1))
            numbered = (name[: MAX_TEXT - len(ending)] + ending for ending in endings)
            names[index] = next(option for option in numbered if look_of(option) not in taken)
            taken.add(look_of(names[index]))
    return tuple(names)


def notes_of(bot: Bot) -> str:
    notes = {name: getattr(bot, name) for name in bot._remembered if hasattr(bot, name)}
    _require_plain(notes)
    return json.dumps(notes)


def give_notes(bot: Bot, text: str) -> None:
    for name, value in json.loads(text).items():
        if name in bot._remembered:
            setattr(bot, name, value)


def _require_plain(value: object) -> None:
    """Exact types only: a tuple would come back as a list, and a `Counter` as a dict."""
    if type(value) is dict and all(type(key) is str for key in value):
        value = list(value.values())
    if type(value) is list:
        for item in value:
            _require_plain(item)
    elif type(value) not in (str, int, float, bool, type(None)) or (
        type(value) is float and not math.isfinite(value)
    ):
        raise ValueError(
            f"JSON would change {short_repr(value)}; "
            "use lists, text, numbers, and dicts with text keys"
        )


def bot_error(bot: Bot, seat: Seat, problem: str, detail: str = "") -> BotError:
    """`detail` goes in a note, which a traceback shows and `str` and `to_json` do not."""
    error = BotError(f"The bot {name_of(bot)!r} in seat {seat} {problem}.")
    error.seat = seat
    if detail:
        error.add_note(detail)
    return error


def in_full(error: PensError) -> str:
    """An error with its detail, for a table of bots alone, where nobody has a hand to hide."""
    notes = getattr(error, "__notes__", ())
    return (
        f"{str(error).removesuffix('.')} ({notes[0].removesuffix('.')})." if notes else str(error)
    )
