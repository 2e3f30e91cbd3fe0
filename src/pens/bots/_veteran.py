"""The bot to seat against people: it bluffs, and it learns whose reach to believe."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random
from typing import Any, TypedDict

from .._bot.base import move_a_card, offered
from .._values.actions import Action, Feint, Grab
from .._values.events import Dealt, Discarded, Event, Passed, Reached, RoundEnded, TokenTaken
from .._values.goal import cards_missing
from .._values.view import View
from ._strategies import Collector

BLUFFS_PER_SET = 1.0
PROOFS_NEEDED = 2


class Notes(TypedDict):
    """Only what JSON gives back unchanged, since a room's snapshot keeps these."""

    proofs: dict[str, int]
    liars: list[int]
    reaches: list[int]
    is_scramble: bool
    near_misses: int
    sets: int


class Veteran(Collector):
    """Collects, bluffs when a real grab could come, and follows only those who have proved honest.

    It takes the keywords of `Bot`, but `jumpiness` does not move it.

    Attributes:
        notes: All that it has learnt in this game.
    """

    def __init__(self, name: str | None = None, **reflexes: Any) -> None:
        super().__init__(name, **reflexes)
        self.notes = Notes(
            proofs={}, liars=[], reaches=[], is_scramble=False, near_misses=0, sets=0
        )

    def act(self, view: View, events: Sequence[Event], rng: Random) -> Action | None:
        notes = self.notes
        has_new_hand = False
        for event in events:
            match event:
                case Dealt():
                    notes["reaches"], notes["is_scramble"], has_new_hand = [], False, True
                case Passed() | Discarded(view.seat):
                    has_new_hand = True
                case Reached(seat) if seat != view.seat and not notes["is_scramble"]:
                    if seat not in notes["reaches"]:
                        notes["reaches"].append(seat)
                    elif seat not in notes["liars"]:
                        notes["liars"].append(seat)
                case TokenTaken():
                    notes["is_scramble"] = True
                case RoundEnded(outcome):
                    for seat in notes["reaches"]:
                        if seat in dict(outcome.sets):
                            notes["proofs"][str(seat)] = notes["proofs"].get(str(seat), 0) + 1
                        elif seat not in notes["liars"]:
                            notes["liars"].append(seat)
        if view.seat in view.holders:
            return None
        notes["sets"] += view.has_set and has_new_hand
        if view.has_set or view.holders or self._believes_a_reach(view, events):
            return offered(view, Grab)
        if has_new_hand and cards_missing(view.variant.goal, view.hand) == 1:
            notes["near_misses"] += 1
            usual = 30 if view.stock_size or any(view.pile_sizes) else len(view.live)
            if rng.random() < BLUFFS_PER_SET * (notes["sets"] + 1) / (notes["near_misses"] + usual):
                return offered(view, Feint)
        return move_a_card(self, view, rng)

    def _believes_a_reach(self, view: View, events: Sequence[Event]) -> bool:
        return view.tokens_left > 1 and any(
            Reached(seat) in events
            and seat in self.notes["reaches"]
            and seat not in self.notes["liars"]
            and self.notes["proofs"].get(str(seat), 0) >= PROOFS_NEEDED
            for seat in view.feinting
        )
