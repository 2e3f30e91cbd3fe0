"""Playing cards, and their text."""

from __future__ import annotations

import inspect
import re
from collections.abc import Iterable, Iterator
from functools import total_ordering
from typing import Any, TypeAlias, final

import attrs

from .checks import listed, short_repr
from .drawn import Drawn
from .errors import BadValue

RANKS = "AKQJT98765432"
SUITS = "cdhs"
SUIT_SYMBOLS = "♣♦♥♠"
ACE = 14
MAX_PACKS = 100
MAX_JOKERS = 8

RANK_NAMES = dict(zip(RANKS, ("ace", "king", "queen", "jack", "10", *"98765432"), strict=True))
SUIT_NAMES = dict(zip(SUITS, ("clubs", "diamonds", "hearts", "spades"), strict=True))

# A default that signatures show as none. It lets `Card("Kd")` get advice, and not a `TypeError`.
_REQUIRED: Any = inspect.Parameter.empty


class _Lettered(Drawn):
    """Busy code keys its dicts by `_text`, which hashes and compares without a call to Python."""

    __slots__ = ("_text",)
    _text: str


@final
@total_ordering
@attrs.frozen(eq=False, init=False, repr=False, getstate_setstate=False)
class Card(_Lettered):
    """One of the 52 cards, such as `Card("K", "d")`, or the `JOKER`. They sort by value and suit.

    A card equals its two letters, as `str` writes them, so `"Kd" in view.hand` means what it says.

    Attributes:
        rank: One of `AKQJT98765432`; the joker's is `X`.
        suit: One of `cdhs`; the joker's is `x`.
        value: From 2 to 14, with aces high; the joker's is 0.

    Raises:
        BadValue: If there is no such card.
    """

    rank: str
    suit: str
    value: int = attrs.field(init=False)  # so `attrs.evolve` gives `__new__` only the other two
    __match_args__ = ("rank", "suit", "value")

    # There is one object for each card, so `is` compares two, and is the fastest way.
    def __new__(cls, rank: str, suit: str = _REQUIRED) -> Card:
        if _is_one_of(rank, _RANK_TEXTS) and _is_one_of(suit, _SUIT_TEXTS):
            return as_card(_folded(rank) + _folded(suit))
        given = short_repr(rank) if suit is _REQUIRED else short_repr((rank, suit))
        raise BadValue(
            f"A card is a rank and a suit as text, not {given}: "
            "write Card('K', 'd'), or Card.parse('Kd')."
        )

    @staticmethod
    def parse(text: CardLike) -> Card:
        """Read a card from text such as `Kd`, `kd`, `10h`, `K♦`, `🃎` or "the king of diamonds"."""
        return as_card(text)

    @property
    def name(self) -> str:
        """The card in English: "king of diamonds", "10 of hearts" or "joker"."""
        return "joker" if self is JOKER else f"{RANK_NAMES[self.rank]} of {SUIT_NAMES[self.suit]}"

    def __repr__(self) -> str:
        return self._text

    def __eq__(self, other: object) -> bool:
        if type(other) is Card:
            return self is other
        return self._text == other if isinstance(other, str) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._text)

    def __lt__(self, other: Card) -> bool:
        if not isinstance(other, Card):
            return NotImplemented
        return (self.value, self.suit) < (other.value, other.suit)

    def __reduce__(self) -> tuple[type[Card], tuple[str, str]]:
        return Card, (self.rank, self.suit)


CardLike: TypeAlias = Card | str
"""A `Card`, or its text, such as `"Kd"`."""
CardsLike: TypeAlias = Iterable[CardLike] | str
Cards: TypeAlias = tuple[Card, ...]


def _make_card(rank: str, suit: str, value: int) -> Card:
    card = object.__new__(Card)
    for name, field in ("rank", rank), ("suit", suit), ("value", value), ("_text", rank + suit):
        object.__setattr__(card, name, field)
    return card


FULL_PACK: Cards = tuple(
    _make_card(rank, suit, ACE - place) for place, rank in enumerate(RANKS) for suit in SUITS
)
JOKER = _make_card("X", "x", 0)
"""The card `Xx`. It is in the pack only if a `Stock` has `jokers` (rule 2.8)."""
EVERY_CARD: Cards = (*FULL_PACK, JOKER)
MAX_CARDS = MAX_PACKS * len(FULL_PACK) + MAX_JOKERS

_NUMBER_WORDS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def _spellings(card: Card) -> Iterator[str]:
    if card is JOKER:
        yield from ("Xx", "joker", "a joker", "the joker", *"🃏🂿🃟")
        return
    symbol = SUIT_SYMBOLS[SUITS.index(card.suit)]
    for rank in card.rank, card.rank.replace("T", "10"):
        yield from (rank + card.suit, rank + symbol, symbol + rank)
    for rank in card.rank, RANK_NAMES[card.rank], *_NUMBER_WORDS[card.value - 2 : card.value - 1]:
        yield from (f"{the}{rank} of {SUIT_NAMES[card.suit]}" for the in ("", "the "))
    # Unicode has a row for each suit, with a knight between the jack and the queen.
    yield chr(ord("🂠") + 16 * "shdc".index(card.suit) + " A23456789TJ QK".index(card.rank))


_RANK_TEXTS, _SUIT_TEXTS = {*RANKS.lower(), "10", "x"}, {*SUITS, *SUIT_SYMBOLS, "x"}
_BY_TEXT = {text.lower(): card for card in EVERY_CARD for text in _spellings(card)}
# Phones put an invisible selector after a suit's symbol.
_PLAIN_SYMBOLS = str.maketrans("♧♢♡♤", SUIT_SYMBOLS, "\ufe0e\ufe0f")
_SEPARATORS = re.escape(
    ",;:.|/\\+&-'\"`"
    "\u2013\u2014\u2018\u2019\u201c\u201d\u00b7\u2022"  # a word processor's dashes, quotes and dots
    "\u3001\u3002\uff0c\uff1b\u060c\u061b"  # the commas and stops of Chinese, Japanese and Arabic
)
_WORD = rf"(?i)\b\w{{1,5}}\s+of\s+\w+|\ba\s+joker\b|[^\s{_SEPARATORS}]+"
_ONE_OF_A_RUN = r"[🂠-🃟]|10.|.10|..?"


def _folded(text: str) -> str:
    return " ".join(text.lower().translate(_PLAIN_SYMBOLS).split())


def _is_one_of(text: object, spellings: set[str]) -> bool:
    return isinstance(text, str) and _folded(text) in spellings


def as_card(card: CardLike) -> Card:
    if type(card) is Card:
        return card
    if isinstance(card, str) and (found := _BY_TEXT.get(_folded(card))):
        return found
    raise BadValue(
        f"{short_repr(card)} is not a card: "
        f"write a rank ({RANKS}) and a suit ({SUITS}), as in 'Kd'."
    )


def cards(text: CardsLike) -> Cards:
    """Read several cards from a list, or from text such as `"Ah As"`, `"AhAs"` or `"(Ah, As)"`.

    Each may be written in any way that `Card.parse` takes. Between them may stand spaces, "and",
    or any of `, ; : . | / + & -`. A dash makes no range, so `"2h-5h"` is two cards.

    Raises:
        BadValue: If any of them is not a card.
    """
    if type(text) is tuple and len(text) <= MAX_CARDS and {*map(type, text)} == {Card}:
        return text  # a hand already, as a goal is given on every look at one
    given = _split(text) if isinstance(text, str) else text
    return tuple(map(as_card, listed(given, "The cards", MAX_CARDS)))


def _split(text: str) -> Iterator[str]:
    text = text.strip()
    if text[:1] + text[-1:] in ("()", "[]", "{}"):
        text = text[1:-1]
    for word in map(re.Match.group, re.finditer(_WORD, text)):
        if word.lower() in ("and", "the"):
            continue
        run = re.findall(_ONE_OF_A_RUN, _folded(word[: 12 * MAX_CARDS]))  # more is too many
        yield from run if run and _BY_TEXT.keys() >= {*run} else [word]


def written(hand: Iterable[Card]) -> str:
    return " ".join(map(str, hand))
