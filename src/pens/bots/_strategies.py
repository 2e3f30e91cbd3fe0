"""The ways to play that the game's folklore describes."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations
from random import Random
from typing import Unpack

from .._values.actions import Action, CardMove, Draw, Feint, Grab
from .._values.cards import FULL_PACK, JOKER, Card
from .._values.checks import number
from .._values.events import Event, RoundVoided
from .._values.goal import IN_SEQUENCE, OF_A_KIND, cards_missing, is_met
from .._values.packs import is_matched
from .._values.passing import Ring
from .._values.view import View, owed_moves
from ._bot import Bot, Settings, is_alarmed, move_a_card, offered

WHIM = 0.001


class RandomBot(Bot):
    """Moves cards at random, and once in a thousand moves grabs on a whim.

    It knows a set when it has one, but in Spoons it would wait for hours without the whim.
    """

    def act(self, view: View, events: Sequence[Event], rng: Random) -> Action | None:
        action = super().act(view, events, rng)
        if isinstance(action, CardMove) and rng.random() < WHIM:
            return offered(view, Grab)
        return (
            rng.choice(owed_moves(view.legal, view.choice)) if isinstance(action, Draw) else action
        )


class Collector(Bot):
    """Keeps its most common rank or, under another goal, whatever leaves it nearest a set."""

    def pick(self, view: View, rng: Random) -> Card:
        goal, hand = view.variant.goal, view.hand
        ranks = "".join([card.rank for card in hand])
        if (goal is OF_A_KIND or goal == OF_A_KIND) and JOKER.rank not in ranks:
            spare = _places_of_the_rarest(ranks)
        else:
            spare = _places_of_the_least(_worth_of_each_card(view))
        # At random, since a fixed tie-break can pass the same cards round for ever.
        return hand[rng.choice(spare)]


@lru_cache(maxsize=4096)  # Pens has few patterns of ranks, and this halves the time of a pick
def _places_of_the_rarest(ranks: str) -> list[int]:
    return _places_of_the_least([*map(ranks.count, ranks)])


def _places_of_the_least(worth: list[int]) -> list[int]:
    least = min(worth)
    return [place for place, each in enumerate(worth) if each == least]


def _worth_of_each_card(view: View) -> list[int]:
    """How much the hand would miss each card, compared with its others."""
    goal, passing, hand = view.variant.goal, view.variant.passing, view.hand
    rests = [hand[:index] + hand[index + 1 :] for index in range(len(hand))]
    if len(hand) <= view.variant.hand_size:  # in a Ring, the card to come is not known
        return [sum(cards_missing(goal, (*rest, got)) for got in FULL_PACK) for rest in rests]
    if passing.ranks and not is_matched(passing) and goal == IN_SEQUENCE:
        # The goal would have J Q K A wait for ever for a ten that is not in the pack.
        runs = _runs_of(passing.ranks, view.variant.hand_size)
        return [min(len(run - {card.rank for card in rest}) for run in runs) for rest in rests]
    return [cards_missing(goal, rest) for rest in rests]


@lru_cache(maxsize=64)
def _runs_of(ranks: str, size: int) -> list[set[str]]:
    hands = combinations([Card(rank, "c") for rank in ranks], size)
    return [{card.rank for card in hand} for hand in hands if is_met(IN_SEQUENCE, hand)]


class Watcher(Collector):
    """Passes cards on unseen, with both eyes on the tokens: quick to notice, even a sneak.

    Watchers alone cannot end a round. So if one is called off after players have dropped out, a
    watcher picks up its cards and collects for the rest of the game.
    """

    notice_time = 0.3
    glance_time = 0.3
    _has_picked_up_cards = False
    _remembered = (*Bot._remembered, "_has_picked_up_cards")

    def act(self, view: View, events: Sequence[Event], rng: Random) -> Action | None:
        if len(view.live) < len(view.players) and RoundVoided() in events:
            self._has_picked_up_cards = True
        if self._has_picked_up_cards or view.seat in view.holders:
            return super().act(view, events, rng)
        if is_alarmed(self, view, events, rng):
            return offered(view, Grab)
        return move_a_card(self, view, rng, prefers_the_pile=True)

    def pick(self, view: View, rng: Random) -> Card:
        if self._has_picked_up_cards:
            return super().pick(view, rng)
        # In a Ring every card is needed, so keeping the same three could block every set.
        return view.hand[0 if isinstance(view.variant.passing, Ring) else -1]


class Bluffer(Collector):
    """Collects, and now and then feints in the hope that a jumpy player touches first.

    Takes the keywords of `Bot` too.

    Attributes:
        bluff_rate: The chance of a feint before each card move.
    """

    bluff_rate: float = 0.03

    def __init__(
        self,
        name: str | None = None,
        *,
        bluff_rate: float | None = None,
        **reflexes: Unpack[Settings],
    ) -> None:
        super().__init__(name, **reflexes)
        if bluff_rate is not None:
            self.bluff_rate = number(bluff_rate, "bluff_rate", 0, 1)

    def act(self, view: View, events: Sequence[Event], rng: Random) -> Action | None:
        action = super().act(view, events, rng)
        if isinstance(action, CardMove) and not view.feinting and rng.random() < self.bluff_rate:
            return offered(view, Feint)
        return action


class Sneak(Collector):
    """Collects, takes its token with no reach, and keeps passing as if nothing had happened."""

    stealthy = True

    def act(self, view: View, events: Sequence[Event], rng: Random) -> Action | None:
        if view.seat in view.holders:
            return move_a_card(self, view, rng)
        return super().act(view, events, rng)
