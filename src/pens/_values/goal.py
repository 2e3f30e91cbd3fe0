"""What players collect: the one place where a variant runs code."""

from collections.abc import Callable, Iterator, Mapping
from itertools import combinations
from types import MappingProxyType

import attrs

from .cards import ACE, JOKER, RANKS, SUITS, Cards, CardsLike, cards
from .checks import integer, short_repr, text
from .errors import BadValue, own_code_error
from .immutable import Immutable


def _as_name(name: str) -> str:
    return text(name, "A goal's name")


@attrs.frozen(repr=False)
class Goal(Immutable):
    """What counts as a set (rule 5.1). Your goals compare by name, and files store only the name.

    Yours is never taken for a built-in goal, even if it has the same name.

    Attributes:
        name: Keep it the same for as long as saved games use it.
        missing: Gets a tuple of exactly `hand_size` cards, and says how many must change; 0 is a
            set. It must be pure, and a module's own function if states are to be pickled.

    Raises:
        BadValue: If the name is blank, or `missing` is not a function.
    """

    name: str = attrs.field(converter=_as_name)
    missing: Callable[[Cards], int] = attrs.field(eq=False)
    _is_own: bool = attrs.field(default=True, init=False)

    def __attrs_post_init__(self) -> None:
        if not callable(self.missing):
            raise BadValue(f"A goal's missing must be a function, not {short_repr(self.missing)}.")

    def __repr__(self) -> str:
        return f"Goal(name={self.name!r})" if self._is_own else f"GOALS[{self.name!r}]"


def cards_missing(goal: Goal, hand: Cards) -> int:
    """Ask a goal about a hand. Its errors leave the hand out, since a player may see them."""
    try:
        answer = goal.missing(hand)
    except Exception as error:
        raise own_code_error(f"The goal {goal.name!r} raised {type(error).__name__}.") from error
    count = answer if type(answer) is int else integer(answer)
    if count is None or count < 0:
        raise own_code_error(
            f"The goal {goal.name!r} must return a whole number of cards, 0 or more."
        )
    return count


def is_met(goal: Goal, hand: Cards) -> bool:
    # Bots ask at every move, and this look settles most hands in a tenth of the time.
    if goal.missing is _missing_of_a_kind and not hand[0].rank == hand[1].rank == hand[-1].rank:
        return False
    return cards_missing(goal, hand) == 0


def likeliest_sets(pack: Cards, size: int) -> Iterator[Cards]:
    """If any hand from a pack meets a built-in goal, one of these does."""
    for rank in RANKS:
        in_order = dict.fromkeys([rank, JOKER.rank, "2"])  # the wild cards come last
        yield tuple(card for each in in_order for card in pack if card.rank == each)[:size]
    for suit in SUITS:
        yield tuple(card for card in pack if card.suit == suit)[:size]
    yield from combinations({card.rank: card for card in pack}.values(), size)


def _most_alike(marks: list[str]) -> int:
    return max(map(marks.count, {*marks})) if marks else 0


def _missing_of_a_kind(hand: CardsLike) -> int:
    held = cards(hand)
    return len(held) - _most_alike([card.rank for card in held if card is not JOKER])


def _missing_with_jokers_wild(hand: CardsLike) -> int:
    return _missing_of_a_kind([card for card in cards(hand) if card is not JOKER])


def _missing_with_twos_wild(hand: CardsLike) -> int:
    return _missing_with_jokers_wild([card for card in cards(hand) if card.rank != "2"])


def _missing_of_one_suit(hand: CardsLike) -> int:
    held = cards(hand)
    return len(held) - _most_alike([card.suit for card in held if card is not JOKER])


def _missing_in_sequence(hand: CardsLike) -> int:
    held = cards(hand)
    values = {card.value for card in held if card is not JOKER}
    if ACE in values:
        values.add(1)  # no run is long enough to use both
    runs = (range(low, low + len(held)) for low in range(1, ACE - len(held) + 2))
    return len(held) - max((len(values.intersection(run)) for run in runs), default=0)


def _built_in(name: str, missing: Callable[[Cards], int]) -> Goal:
    goal = Goal(name, missing)
    object.__setattr__(goal, "_is_own", False)
    return goal


OF_A_KIND = _built_in("of a kind", _missing_of_a_kind)
"""The traditional goal: every card of the same rank."""

JOKERS_WILD = _built_in("jokers wild", _missing_with_jokers_wild)
TWOS_WILD = _built_in("twos wild", _missing_with_twos_wild)
ONE_SUIT = _built_in("one suit", _missing_of_one_suit)
IN_SEQUENCE = _built_in("in sequence", _missing_in_sequence)

GOALS: Mapping[str, Goal] = MappingProxyType(
    {goal.name: goal for goal in (OF_A_KIND, JOKERS_WILD, TWOS_WILD, ONE_SUIT, IN_SEQUENCE)}
)
"""The built-in goals by name: `of a kind`, `jokers wild`, `twos wild`, `one suit` and
`in sequence` (rules 5.1 and 5.12 to 5.14)."""
