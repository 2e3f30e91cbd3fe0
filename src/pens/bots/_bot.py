"""What a bot is: some reflexes, and a choice of move."""

from __future__ import annotations

from collections.abc import Sequence
from operator import is_
from random import Random

from .._values.actions import Action, Choose, Discard, Draw, Grab, SeatAction
from .._values.cards import Card
from .._values.checks import instance, text
from .._values.errors import BadValue
from .._values.events import Event, Reached
from .._values.variant import is_set
from .._values.view import View, owed_moves
from ._reflexes import Reflexes, checked, settings_of

_USUAL = Reflexes()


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
    move_time: float = _USUAL.move_time
    notice_time: float = _USUAL.notice_time
    glance_time: float = _USUAL.glance_time
    jumpiness: float = _USUAL.jumpiness
    stealthy: bool = _USUAL.stealthy
    _fixed_jumpiness: float | None = None  # set by a tournament at equal reflexes
    _is_only_looking = False  # woken to notice something, so that a card move would be ignored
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

    def __repr__(self) -> str:
        keys = [key for key in vars(self) if hasattr(type(self), key) and not key.startswith("_")]
        settings = [f"{key}={getattr(self, key)!r}" for key in keys]
        return f"{type(self).__name__}({', '.join(settings)})"


def as_bot(bot: Bot) -> Bot:
    reflexes_of(bot)
    return bot


def reflexes_of(bot: Bot) -> Reflexes:
    """Check a bot, and give its settings."""
    if isinstance(bot, type) and issubclass(bot, Bot):
        raise BadValue(f"A bot must be an instance: write {bot.__name__}(), not {bot.__name__}.")
    if (name := instance(bot, Bot, "A bot").name) is not Bot.name:
        text(name, "A bot's name", may_be_blank=True)
    settings = settings_of(bot)
    return _USUAL if all(map(is_, settings, _USUAL)) else checked(*settings)  # as most bots have


def name_of(bot: Bot) -> str:
    return bot.name or type(bot).__name__


def offered(view: View, kind: type[Action]) -> Action | None:
    for action in reversed(view.legal):
        if type(action) is kind:
            return action
    return None


def _sees_a_first_reach(bot: Bot, view: View, events: Sequence[Event]) -> bool:
    """Whether a bot has just noticed another seat's first reach of a round, and it is still out."""
    if not (reached := {event.seat for event in events if type(event) is Reached}):
        return False
    round, *seen = bot._reaches_seen or [0]
    earlier = set(seen) if round == view.round else set()
    vars(bot)["_reaches_seen"] = [view.round, *sorted(earlier | reached)]
    return any(seat != view.seat and seat in view.feinting for seat in reached - earlier)


def is_alarmed(bot: Bot, view: View, events: Sequence[Event], rng: Random) -> bool:
    """Whether a bot sees that a token has gone, or is fooled by a reach."""
    if view.holders:
        return True
    if not (events and _sees_a_first_reach(bot, view, events)):
        return False
    return rng.random() < (bot.jumpiness if bot._fixed_jumpiness is None else bot._fixed_jumpiness)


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
    return (Choose if type(moves[0]) is Choose else Discard)(moves[0].seat, card)
