"""The bot to seat against people: it bluffs, and it learns whose reach to believe."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random
from typing import NamedTuple, TypedDict, Unpack

from .._values.actions import Action, Feint, Grab
from .._values.events import (
    Chose,
    Dealt,
    Discarded,
    Drew,
    Event,
    Passed,
    Reached,
    RoundEnded,
    TokenTaken,
)
from .._values.goal import cards_missing
from .._values.passing import Ring
from .._values.players import Seat
from .._values.state import Reason
from .._values.view import View
from ._bot import Settings, move_a_card, offered
from ._strategies import Collector

MEMORY = 0.998  # what each new count leaves of the old ones, so that none passes 500
_CARD_PLAY = frozenset({Chose, Passed, Drew, Discarded})


class Odds(NamedTuple):
    """How often to bluff, as tuned against the tricks of examples/tricks.py.

    With fewer bluffs, following pays. With more, the hand is too often away when a token goes.
    """

    bluffs_per_set: float
    # A first guess, true of the usual goal, to which the bot adds what it sees.
    sets: float
    misses: float


class Notes(TypedDict):
    """A room's snapshot keeps these, so JSON must not change them, and old ones must still do."""

    honest: list[Seat]  # those who have touched first with a set
    caught: list[Seat]  # those who have cried wolf
    reaching: list[Seat]  # those whose last reach has yet to prove true or false
    is_one_short: bool
    sets: float  # how often a new card has completed a hand that was one short
    misses: float  # and how often it has not


class Veteran(Collector):
    """Collects, bluffs when a real grab could come, and follows those who have proved honest.

    It follows the reach of a player who has touched first with a set, until that player is caught
    bluffing. It takes the keywords of `Bot`, but `jumpiness` does not move it.

    Attributes:
        notes: All that it has learnt in this game, as plain data for a room's snapshot.
    """

    def __init__(self, name: str | None = None, **reflexes: Unpack[Settings]) -> None:
        super().__init__(name, **reflexes)
        self.notes = Notes(
            honest=[], caught=[], reaching=[], is_one_short=False, sets=0.0, misses=0.0
        )

    def act(self, view: View, events: Sequence[Event], rng: Random) -> Action | None:
        just_reached, has_new_hand = set(), False
        for event in events:
            if (
                type(event) not in _CARD_PLAY or self.notes["reaching"]
            ):  # or it has nothing to judge
                self._judge_reaches(event)
            if type(event) is Reached and event.seat != view.seat and event.seat in view.feinting:
                just_reached.add(event.seat)
            elif type(event) is Passed or (type(event) is Discarded and event.seat == view.seat):
                has_new_hand = True
            elif type(event) is Dealt:
                has_new_hand, self.notes["is_one_short"] = True, False
        if view.seat in view.holders:
            return None
        has_missed = has_new_hand and self._note_new_hand(view)
        if view.has_set or view.holders:
            return offered(view, Grab)
        # For the last token there is no second place, so there is nothing to follow.
        if view.tokens_left > 1 and any(map(self._trusts, just_reached)):
            return offered(view, Grab)
        # This is just when it would have grabbed, had the card been right.
        if has_missed and not just_reached and rng.random() < self._bluff_rate(view):
            return offered(view, Feint)
        return move_a_card(self, view, rng)

    def _trusts(self, seat: Seat) -> bool:
        return seat in self.notes["honest"] and seat not in self.notes["caught"]

    def _judge_reaches(self, event: Event) -> None:
        """A reach was a bluff if the same hand does anything else before it touches a token."""
        caught, reaching = self.notes["caught"], self.notes["reaching"]
        match event:
            case Reached(seat) if seat not in reaching:
                reaching.append(seat)
            case Reached(seat) | Chose(seat) | Drew(seat) | Discarded(seat) if seat in reaching:
                _add(caught, seat)
            case TokenTaken(seat) if seat in reaching:
                reaching.remove(seat)
            case RoundEnded(outcome) if outcome.reason is Reason.FALSE_GRAB:
                # Even a reach with a set is not safe to follow, if the follower can land first.
                _add(caught, *sorted({*reaching, *outcome.baited_by} - {outcome.loser}))
            case RoundEnded(outcome) if outcome.opener in dict(outcome.sets):
                _add(self.notes["honest"], outcome.opener)
            case Dealt():
                reaching.clear()

    def _note_new_hand(self, view: View) -> bool:
        """Count it, and say whether it is a near miss: one card short before, and still so."""
        notes, missing = self.notes, cards_missing(view.variant.goal, view.hand)
        was_one_short, notes["is_one_short"] = notes["is_one_short"], missing == 1
        if was_one_short:
            notes["sets"] = MEMORY * notes["sets"] + (missing == 0)
            notes["misses"] = MEMORY * notes["misses"] + (missing == 1)
        return was_one_short and missing == 1

    def _bluff_rate(self, view: View) -> float:
        """The share of near misses to bluff at, so that bluffs keep in step with real grabs."""
        if isinstance(view.variant.passing, Ring):
            # All get a card at once, so a bluff often meets a real grab, and costs more.
            odds = Odds(bluffs_per_set=0.85, sets=4, misses=1.6 * len(view.live))
        else:
            odds = Odds(bluffs_per_set=1.3, sets=1, misses=25)
        sets, misses = odds.sets + self.notes["sets"], odds.misses + self.notes["misses"]
        return odds.bluffs_per_set * sets / misses


def _add(seats: list[Seat], *more: Seat) -> None:
    seats += [seat for seat in more if seat not in seats]
