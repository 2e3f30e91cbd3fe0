"""Playing cards, and their text."""

from collections.abc import Iterable
from functools import total_ordering
from typing import TypeAlias, final

import attrs

from .checks import listed, shown
from .errors import BadValue

RANKS = "AKQJT98765432"
SUITS = "cdhs"
SUIT_SYMBOLS = "♣♦♥♠"
MAX_PACKS = 100


@final
@total_ordering
@attrs.frozen(eq=False, init=False, repr=False, getstate_setstate=False)
class Card:
    """One of the 52 cards, such as `Card("K", "d")`. Cards sort by value, then suit.

    Attributes:
        rank: One of `AKQJT98765432`.
        suit: One of `cdhs`.
        value: From 2 to 14; aces are high.
    """

    rank: str
    suit: str
    value: int

    # There is one object for each card, so equality is identity, which is the fastest there is.
    def __new__(cls, rank: str, suit: str) -> "Card":
        if not (isinstance(rank, str) and isinstance(suit, str) and rank and suit):
            raise BadValue(f"A card is a rank and a suit as text, not {shown((rank, suit))}.")
        return as_card(rank + suit)

    @staticmethod
    def parse(text: "CardLike") -> "Card":
        """Read a card from text such as `Kd`, `kd`, `10h` or `K♦`."""
        return as_card(text)

    def __repr__(self) -> str:
        return self.rank + self.suit

    def __lt__(self, other: "Card") -> bool:
        if not isinstance(other, Card):
            return NotImplemented
        return (self.value, self.suit) < (other.value, other.suit)

    def __reduce__(self) -> tuple[type["Card"], tuple[str, str]]:
        return Card, (self.rank, self.suit)

    def _repr_svg_(self) -> str:
        from .._pictures.shapes import card_svg

        return card_svg(self)


CardLike: TypeAlias = Card | str
CardsLike: TypeAlias = Iterable[CardLike] | str
Cards: TypeAlias = tuple[Card, ...]


def _make_card(rank: str, suit: str) -> Card:
    card = object.__new__(Card)
    for name, field in ("rank", rank), ("suit", suit), ("value", 14 - RANKS.index(rank)):
        object.__setattr__(card, name, field)
    return card


FULL_PACK: Cards = tuple(_make_card(rank, suit) for rank in RANKS for suit in SUITS)

_BY_TEXT = {str(card).lower(): card for card in FULL_PACK}
# Phones put an invisible selector after a suit's symbol.
_SYMBOLS_AS_LETTERS = str.maketrans(SUIT_SYMBOLS + "♧♢♡♤", SUITS * 2, "\ufe0e\ufe0f")


def as_card(card: CardLike) -> Card:
    if type(card) is Card:
        return card
    if isinstance(card, str):
        plain = card.strip().lower().replace("10", "t").translate(_SYMBOLS_AS_LETTERS)
        if plain in _BY_TEXT:
            return _BY_TEXT[plain]
    raise BadValue(
        f"{shown(card)} is not a card: write a rank ({RANKS}) and a suit ({SUITS}), as in 'Kd'."
    )


def cards(text: CardsLike) -> Cards:
    """Read several cards, from text such as `"Ah As"` or from a list."""
    words = text.replace(",", " ").split() if isinstance(text, str) else text
    return tuple(map(as_card, listed(words, "The cards", MAX_PACKS * len(FULL_PACK))))


def written(hand: Iterable[Card]) -> str:
    return " ".join(map(str, hand))
