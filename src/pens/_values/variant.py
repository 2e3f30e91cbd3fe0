"""A variant: the settings that make one game of the family."""

from collections.abc import Iterator
from itertools import combinations
from typing import Any, Literal, TypeAlias, final

import attrs

from .cards import JOKER, SUITS, Cards
from .checks import instance, shown, suggestion, text, whole_number
from .errors import BadValue
from .fields import checking_options, repr_of_fields_in_use
from .goal import GOALS, JOKERS_WILD, OF_A_KIND, Goal, is_met
from .packs import is_matched, pack_of, packs_for_a_set
from .passing import Ring, Stock

MAX_LIVES = 1000

Claim: TypeAlias = Literal["toucher", "anyone"]
Ending: TypeAlias = Literal["last_one", "last_two", "first_out"]
NextDealer: TypeAlias = Literal["left", "same", "loser"]
Direction: TypeAlias = Literal["left", "right", "alternate"]


def _as_name(name: str) -> str:
    return text(name, "name")


def _as_word(word: str) -> str:
    return text(word, "word", may_be_blank=True)


def _as_token(token: str) -> str:
    return text(token, "token")


def _as_goal(goal: Goal) -> Goal:
    given: object = goal
    if isinstance(given, str) and given in GOALS:
        raise BadValue(f"goal must be of type Goal, not its name: write GOALS[{shown(given)}].")
    return instance(goal, Goal, "goal")


def _as_hand_size(size: int) -> int:
    return whole_number(size, "hand_size", 2, 8)


def _as_lives(lives: int | None) -> int | None:
    return None if lives is None else whole_number(lives, "lives", 1, MAX_LIVES)


def _as_passing(passing: Ring | Stock) -> Ring | Stock:
    if not isinstance(passing, Ring | Stock):
        raise BadValue(f"passing must be Ring(...) or Stock(...), not {shown(passing)}.")
    return passing


@final
@attrs.frozen(kw_only=True, repr=False, field_transformer=checking_options)
class Variant:
    """The settings of a game. The defaults are Pens.

    Attributes:
        name: What to call the game.
        passing: How cards travel: a `Ring` or a `Stock`.
        hand_size: Cards in a hand, from 2 to 8.
        goal: What counts as a set.
        claim: Who must hold a set at the first touch: the `"toucher"`, or `"anyone"`.
        word: A player's letters are `word[:losses]`.
        lives: Losses that put a player out; `None` is `len(word)`, or 1 without a word.
        ending: The game ends at the `"last_one"`, the `"last_two"`, or the `"first_out"`.
        next_dealer: After a scored round: the dealer's `"left"`, the `"same"`, or the `"loser"`.
        token: What players grab.
        direction: Cards pass `"left"`, `"right"`, or `"alternate"` by round (rule 1.7).

    Raises:
        BadValue: If a knob is out of range, or no hand from the pack could meet the goal.
    """

    name: str = attrs.field(default="Pens", converter=_as_name)
    passing: Ring | Stock = attrs.field(default=Ring(), converter=_as_passing)
    hand_size: int = attrs.field(default=4, converter=_as_hand_size)
    goal: Goal = attrs.field(default=OF_A_KIND, converter=_as_goal)
    claim: Claim = "toucher"
    word: str = attrs.field(default="", converter=_as_word)
    lives: int | None = attrs.field(default=None, converter=_as_lives)
    ending: Ending = "last_one"
    next_dealer: NextDealer = "left"
    token: str = attrs.field(default="pen", converter=_as_token)
    direction: Direction = "left"

    __repr__ = repr_of_fields_in_use

    def __attrs_post_init__(self) -> None:
        _require_a_possible_set(self)

    def replace(self, /, **changes: Any) -> "Variant":
        """Make a house rule. Knobs of the variant's `Ring` or `Stock` may be given too.

        Raises:
            BadValue: If there is no such knob, or the result cannot be played.
        """
        passing = _as_passing(changes.get("passing", self.passing))
        own: dict[str, Any] = {}
        of_passing: dict[str, Any] = {}
        for knob, value in changes.items():
            if knob in attrs.fields_dict(Variant):
                own[knob] = value
            elif knob in attrs.fields_dict(type(passing)):
                of_passing[knob] = value
            elif knob in KNOBS:
                raise BadValue(f"This variant has a {type(passing).__name__}, which has no {knob}.")
            else:
                raise BadValue(f"A variant has no knob {shown(knob)}.{suggestion(knob, KNOBS)}")
        own["passing"] = attrs.evolve(passing, **of_passing)
        return attrs.evolve(self, **own)


KNOBS: dict[str, Any] = {
    field.name: field.type for kind in (Variant, Ring, Stock) for field in attrs.fields(kind)
}
"""The keywords of `Variant.replace` and the keys of a TOML file, with the type of each."""


def is_set(variant: Variant, hand: Cards) -> bool:
    """Whether a hand meets the goal, at the resting hand size (rules 5.1 and 5.2)."""
    return len(hand) == variant.hand_size and is_met(variant.goal, hand)


def _require_a_possible_set(variant: Variant) -> None:
    passing, size, goal = variant.passing, variant.hand_size, variant.goal
    jokers = passing.jokers if isinstance(passing, Stock) else 0
    if goal == JOKERS_WILD and not jokers:
        raise BadValue(
            "The goal 'jokers wild' needs a joker: use a Stock with jokers of 1 or more."
        )
    if is_matched(passing):
        if not any(is_set(variant, hand) for hand in _hands_of_two_players(variant)):
            need = "a Stock: a Ring's" if isinstance(passing, Ring) else "whole packs: a matched"
            raise BadValue(
                f"The goal {goal.name!r} needs {need} pack shrinks with the table, "
                "and no hand would meet it."
            )
    elif isinstance(passing, Stock) and passing.packs and goal in (OF_A_KIND, JOKERS_WILD):
        wild = jokers if goal == JOKERS_WILD else 0
        if passing.packs * len(SUITS) + wild < size:
            needed = packs_for_a_set(size - wild)
            raise BadValue(f"{size} of a kind takes {needed} packs, but packs is {passing.packs}.")


def _hands_of_two_players(variant: Variant) -> Iterator[Cards]:
    size = variant.hand_size
    pack = pack_of(variant.passing, size, seats=2)
    ranked = [card for card in pack if card is not JOKER]
    for jokers in range(min(pack.count(JOKER), size) + 1):
        yield from (hand + (JOKER,) * jokers for hand in combinations(ranked, size - jokers))
