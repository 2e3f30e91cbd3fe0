"""What players collect: the one place where a variant runs code."""

from collections.abc import Callable

import attrs

from .cards import Cards, CardsLike, cards
from .checks import integer, shown, text
from .errors import BadValue


@attrs.frozen
class Goal:
    """What counts as a set (rule 5.1). Goals compare by name, and files store only the name.

    Attributes:
        name: Keep it the same for as long as saved games use it.
        missing: Gets a tuple of exactly `hand_size` cards, and says how many must change; 0 is a
            set. It must be pure, and a module's own function if states are to be pickled.
    """

    name: str
    missing: Callable[[Cards], int] = attrs.field(eq=False, repr=False)

    def __attrs_post_init__(self) -> None:
        text(self.name, "A goal's name")
        if not callable(self.missing):
            raise BadValue(f"A goal's missing must be a function, not {shown(self.missing)}.")


def cards_missing(goal: Goal, hand: Cards) -> int:
    """Ask a goal about a hand. Its errors leave the hand out, since a player may see them."""
    try:
        count = integer(goal.missing(hand))
    except Exception as error:
        raise BadValue(f"The goal {goal.name!r} raised {type(error).__name__}.") from error
    if count is None or count < 0:
        raise BadValue(f"The goal {goal.name!r} must return a whole number of cards, 0 or more.")
    return count


def _missing_of_a_kind(hand: CardsLike) -> int:
    ranks = [card.rank for card in cards(hand)]
    return len(ranks) - max(map(ranks.count, ranks), default=0)


OF_A_KIND = Goal("of a kind", _missing_of_a_kind)
"""The traditional goal: every card of the same rank."""
