"""The two ways that cards travel round the table, and their knobs."""

from typing import Literal, TypeAlias, final, get_args

import attrs

from .cards import MAX_PACKS, RANKS
from .checks import one_of, shown, text, whole_number
from .errors import BadValue

Starts: TypeAlias = Literal["left", "dealer"]
Draws: TypeAlias = Literal["anyone", "first"]
Pace: TypeAlias = Literal["turns", "free"]
WhenEmpty: TypeAlias = Literal["oldest", "top", "reshuffle"]


def _as_ranks(ranks: str) -> str:
    plain = text(ranks, "ranks", may_be_blank=True).upper().replace("10", "T")
    plain = plain.replace(",", "").replace(" ", "")
    for rank in plain:
        if rank not in RANKS:
            raise BadValue(f"ranks must be drawn from {RANKS}, but {shown(ranks)} has {rank!r}.")
        if plain.count(rank) > 1:
            raise BadValue(f"ranks must not repeat, but {shown(ranks)} has {rank!r} twice.")
    return plain


def _as_packs(packs: int | None) -> int | None:
    return None if packs is None else whole_number(packs, "packs", 1, MAX_PACKS)


@final
@attrs.frozen
class Ring:
    """As in Pens: one set for each live player, and all pass left at once (rule 3.2).

    Attributes:
        ranks: The ranks to use first, such as `"3KJ8"`; the rest follow from the ace down.
    """

    ranks: str = attrs.field(default="", converter=_as_ranks)


@final
@attrs.frozen(kw_only=True)
class Stock:
    """As in Spoons: whole packs, and each player draws a card and discards one (rule 4.1).

    Attributes:
        packs: How many packs; `None` is the fewest that will do (rule 2.2).
        starts: Who is the first player: the dealer's `"left"`, or the `"dealer"`.
        draws: Who may draw from the stock: `"anyone"`, or the `"first"` player only.
        pace: In `"turns"`, or `"free"`: each seat draws whenever it has a card to take.
        when_empty: Once the stock is gone, take a pile's `"oldest"` card or its `"top"` one, or
            `"reshuffle"` the spent cards.
    """

    packs: int | None = attrs.field(default=None, converter=_as_packs)
    starts: Starts = "left"
    draws: Draws = "anyone"
    pace: Pace = "turns"
    when_empty: WhenEmpty = "oldest"

    def __attrs_post_init__(self) -> None:
        one_of(self.starts, "starts", get_args(Starts))
        one_of(self.draws, "draws", get_args(Draws))
        one_of(self.pace, "pace", get_args(Pace))
        one_of(self.when_empty, "when_empty", get_args(WhenEmpty))
