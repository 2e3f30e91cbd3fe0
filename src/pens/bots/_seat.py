"""One bot in its seat: what it has noticed, its random numbers, and asking it for a move."""

import random
import sys
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from copy import deepcopy
from hashlib import sha256
from random import Random
from typing import Any, Literal, TypeAlias

import attrs

from .._clock.timing import Milliseconds
from .._engine.apply import apply
from .._engine.view import view
from .._values.actions import SeatAction
from .._values.checks import error_text, short_repr
from .._values.errors import BadValue, PensError
from .._values.events import Dealt, Event, Reached, TokenTaken
from .._values.players import Seat
from .._values.state import State, with_noticed_hands
from .._values.view import View
from ._bot import (
    FIXED_REFLEXES,
    Bot,
    BotError,
    Reflexes,
    bot_error,
    checked_reflexes,
    reflexes_of,
    settings_of,
)

Noticing: TypeAlias = Literal["see a reach", "see a token go"]
Timer: TypeAlias = Literal["move", Noticing]  # at one moment, in this order

OF_HANDS = (Reached, TokenTaken)
_USUAL_ACT = Bot.act


@attrs.define
class Sight:
    """The tokens and the reaching hands as they were, at a place in the table's log of events."""

    place: int
    holders: tuple[Seat, ...]
    reaches: tuple[Seat, ...]


@attrs.define
class Attention:
    """How far one bot has followed the table's log.

    Attributes:
        read_to: The place in the log of the first event that it has not been given.
        cards_read_to: The same, but for reaches and touches, which wait until it notices them.
        own: Its own versions of unread events, with its cards in, by place.
        unnoticed: How things stood before each thing that it has yet to notice, oldest first.
        dealt: For a bot that sat down in mid-round, the hand that it found, until it is told.
    """

    read_to: int = 0
    own: dict[int, Event] = attrs.Factory(dict)
    unnoticed: dict[Noticing, Sight] = attrs.Factory(dict)
    cards_read_to: int = 0
    dealt: Dealt | None = None

    def last_sight(self) -> Sight:
        return next(iter(self.unnoticed.values()))

    def read(self, log: list[Event]) -> tuple[Event, ...]:
        """The events since the bot last read. Its view is current, so card moves never wait."""
        start, end, read_before = self.read_to, len(log), self.cards_read_to
        noticed_to = self.last_sight().place if self.unnoticed else end
        events = log[start:]
        while self.own:
            place, event = self.own.popitem()
            events[place - start] = event
        if noticed_to < end or read_before > start:
            events = [
                event
                for place, event in enumerate(events, start)
                if (place < noticed_to if type(event) in OF_HANDS else place >= read_before)
            ]
        if self.dealt:
            events.insert(0, self.dealt)
        self.read_to, self.cards_read_to, self.dealt = max(start, noticed_to), end, None
        return tuple(events)

    def renumbered(self, kept: Sequence[int]) -> "Attention":
        """The same, for a log that has kept only the events at these places."""
        own = {bisect_left(kept, place): event for place, event in self.own.items()}
        unnoticed = {
            timer: Sight(bisect_left(kept, sight.place), sight.holders, sight.reaches)
            for timer, sight in self.unnoticed.items()
        }
        read_to, cards_read_to = (
            bisect_left(kept, to) for to in (self.read_to, self.cards_read_to)
        )
        return Attention(read_to, own, unnoticed, cards_read_to, self.dealt)


class BotSeat:
    """A copy of a bot. It plays by any `FIXED_REFLEXES` that are `given`, whatever it sets."""

    def __init__(
        self, bot: Bot, seat: Seat, seed: str, given: Mapping[str, Any] | None = None
    ) -> None:
        self.bot, self.seat, self.reflexes = bot, seat, reflexes_of(bot)
        self._fixed = {name: given[name] for name in FIXED_REFLEXES} if given else {}
        try:
            self.bot = deepcopy(bot)
            if given:
                self.reflexes = self.reflexes._replace(**given)
                vars(self.bot).update(self._fixed)
                if "jumpiness" in given:
                    object.__setattr__(self.bot, "jumpiness", given["jumpiness"])
        except KeyboardInterrupt:
            raise
        except BaseException as error:  # even `sys.exit` is the bot's fault
            raise self.raised(error, "cannot be copied: it raised") from error
        # The usual `act` looks at no event but a reach, so the rest need not be worked out for it.
        self.reads_events = (
            getattr(self.bot.act, "__func__", None) is not _USUAL_ACT
            or type(self.bot)._on_waking is not Bot._on_waking
        )
        self.rng = new_rng(f"bot/{seat}", seed)
        self.attention = Attention()
        self.timers: dict[Timer, Milliseconds] = {}
        self.is_only_looking = False
        self.moves_not_given = 0

    def sees(self, state: State) -> View:
        """The seat's view, with the tokens and the reaching hands as the bot last noticed them."""
        if not self.attention.unnoticed:
            return view(state, self.seat)
        sight = self.attention.last_sight()
        return view(with_noticed_hands(state, sight.holders, sight.reaches), self.seat)

    def decide(self, state: State, seen: View, log: list[Event]) -> SeatAction | None:
        """The bot's move, checked. Whatever it does wrong becomes an error with its name."""
        bot, attention = self.bot, self.attention
        events = attention.read(log) if log or attention.dealt else ()
        try:
            action = bot._on_waking(seen, events, self.rng, self.is_only_looking)
            settings = settings_of(bot)
            has_changed = settings != self.reflexes
        except KeyboardInterrupt:
            raise
        except BaseException as error:  # even `sys.exit` is the bot's fault
            if isinstance(error, PensError) and error._is_from_own_code and state.variant.own_goal:
                raise
            raise self.raised(error) from error
        if has_changed:
            try:
                self.reflexes = checked_reflexes(*Reflexes(*settings)._replace(**self._fixed))
            except BadValue as error:
                raise self.fault("changed its own settings", str(error)) from error
        if action is None:
            return None
        for legal in seen.legal:
            if action is legal:  # as it nearly always is, which saves comparing them
                return legal
        return self._if_legal(state, action)

    def fault(self, problem: str, detail: str = "") -> BotError:
        return bot_error(self.bot, self.seat, problem, detail)

    def raised(self, error: BaseException, problem: str = "raised") -> BotError:
        return self.fault(f"{problem} {type(error).__name__}", error_text(error))

    def _if_legal(self, state: State, action: object) -> SeatAction:
        if not isinstance(action, SeatAction) or action.seat != self.seat:
            raise self.fault("gave what is not a move of its seat", short_repr(action))
        try:
            apply(state, action)
        except PensError as error:
            if error._is_from_own_code:
                raise
            raise self.fault("played an illegal move", f"{short_repr(action)}: {error}") from error
        return action


def new_rng(purpose: str, seed: str) -> Random:
    """Random numbers from a hash of the seed, so that they tell a bot nothing of the deal."""
    return Random(sha256(f"pens/{purpose}/{seed}".encode()).digest())


def global_seed(seed: str) -> int:
    """A number that follows from a seed, and from which the deals cannot be worked out."""
    return Random(f"global/{seed}").getrandbits(32)


def seed_globals(number: int) -> None:
    """Seed the generators that a bot may use in place of the `rng` that it is given."""
    random.seed(number)
    if numpy := sys.modules.get("numpy"):
        numpy.random.seed(number)
    if torch := sys.modules.get("torch"):
        torch.default_generator.manual_seed(number)
