"""The two ways that cards travel round the table, and their knobs."""

from typing import Literal, TypeAlias, final

import attrs

from .cards import MAX_JOKERS, MAX_PACKS, RANKS
from .checks import checking_options, flag, short_repr, text, whole_number
from .errors import BadValue
from .immutable import Immutable

Starts: TypeAlias = Literal["left", "dealer"]
Draws: TypeAlias = Literal["anyone", "first"]
Pace: TypeAlias = Literal["turns", "free"]
WhenEmpty: TypeAlias = Literal["oldest", "top", "reshuffle"]


def _as_ranks(ranks: str) -> str:
    plain = text(ranks, "ranks", may_be_blank=True).upper().replace("10", "T")
    plain = plain.replace(",", "").replace(" ", "")
    for rank in plain:
        if rank not in RANKS:
            raise BadValue(
                f"ranks must be drawn from {RANKS}, but {short_repr(ranks)} has {rank!r}."
            )
        if plain.count(rank) > 1:
            raise BadValue(f"ranks must not repeat, but {short_repr(ranks)} has {rank!r} twice.")
    return plain


def _as_packs(packs: int | None) -> int | None:
    return None if packs is None else whole_number(packs, "packs", 1, MAX_PACKS)


def _as_jokers(jokers: int) -> int:
    return whole_number(jokers, "jokers", 0, MAX_JOKERS)


def _as_matched(matched: bool) -> bool:
    return flag(matched, "matched")


@final
@attrs.frozen
class Ring(Immutable):
    """As in Pens: one set for each live player, and all pass a card at once (rule 3.2).

    Attributes:
        ranks: The ranks to use first, such as `"3KJ8"`; the rest follow from the ace down.

    Raises:
        BadValue: If a rank does not exist, or is given twice.
    """

    ranks: str = attrs.field(default="", converter=_as_ranks)


@final
@attrs.frozen(kw_only=True, field_transformer=checking_options)
class Stock(Immutable):
    """As in Spoons: whole packs, and each player draws a card and discards one (rule 4.1).

    Attributes:
        packs: How many packs; `None` is the fewest that will do (rule 2.2).
        starts: Who is the first player: the dealer's `"left"` (or right, when play goes right), or
            the `"dealer"`.
        draws: Who may draw from the stock: `"anyone"`, or the `"first"` player only.
        pace: In `"turns"`, or `"free"`: each seat draws whenever it has a card to take.
        when_empty: Once the stock is gone, take a pile's `"oldest"` card or its `"top"` one, or
            `"reshuffle"` the spent cards.
        jokers: How many jokers in all, from 0 to 8 (rule 2.8).
        matched: In place of whole packs, one set for each live player and the jokers (rule 2.9).
        ranks: The only ranks in each pack, such as `"A234567JQK"`; empty is all thirteen. With
            `matched`, the ranks to use first, as in a `Ring` (rule 2.11).

    Raises:
        BadValue: If a knob is out of range, if `matched` comes with `packs` or with no joker, or
            if whole packs have just one rank.
    """

    packs: int | None = attrs.field(default=None, converter=_as_packs)
    starts: Starts = "left"
    draws: Draws = "anyone"
    pace: Pace = "turns"
    when_empty: WhenEmpty = "oldest"
    jokers: int = attrs.field(default=0, converter=_as_jokers)
    matched: bool = attrs.field(default=False, converter=_as_matched)
    ranks: str = attrs.field(default="", converter=_as_ranks)

    def __attrs_post_init__(self) -> None:
        if self.matched and self.packs:
            raise BadValue("A matched stock takes no packs: it has one set for each player.")
        if self.matched and not self.jokers:
            raise BadValue("A matched stock needs jokers, 1 or more, or there is no card to draw.")
        if len(self.ranks) == 1 and not self.matched:
            raise BadValue(f"A pack needs two or more ranks, but ranks is {self.ranks!r}.")
