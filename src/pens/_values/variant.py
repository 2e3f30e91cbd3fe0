"""A variant: the settings that make one game of the family."""

import unicodedata
from functools import lru_cache
from itertools import combinations
from math import comb
from typing import Any, Literal, TypeAlias, final

import attrs

from .cards import JOKER, RANKS, Card, Cards
from .checks import checking_options, instance, joined, short_repr, suggestion, text, whole_number
from .errors import BadValue
from .goal import GOALS, JOKERS_WILD, OF_A_KIND, Goal, is_met, likeliest_sets
from .house_rule import HouseRule, as_house_rules, ask_for_a_pack
from .immutable import Immutable
from .packs import is_matched, pack_of, packs_for_a_set
from .passing import Ring, Stock

MAX_LIVES = 1000
MAX_ROUNDS = MAX_LIVES - 1
_MOST_HANDS_TRIED = 50_000

Claim: TypeAlias = Literal["toucher", "anyone"]
Ending: TypeAlias = Literal["last_one", "last_two", "first_out"]
NextDealer: TypeAlias = Literal["left", "right", "same", "loser", "opener"]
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
        raise BadValue(
            f"goal must be of type Goal, not its name: write GOALS[{short_repr(given)}]."
        )
    return instance(goal, Goal, "goal")


def _as_hand_size(size: int) -> int:
    return whole_number(size, "hand_size", 2, 8)


def _as_lives(lives: int | None) -> int | None:
    return None if lives is None else whole_number(lives, "lives", 1, MAX_LIVES)


def _as_rounds(rounds: int | None) -> int | None:
    return None if rounds is None else whole_number(rounds, "rounds", 1, MAX_ROUNDS)


def _as_passing(passing: Ring | Stock) -> Ring | Stock:
    if not isinstance(passing, Ring | Stock):
        raise BadValue(f"passing must be Ring(...) or Stock(...), not {short_repr(passing)}.")
    return passing


@final
@attrs.frozen(kw_only=True, field_transformer=checking_options)
class Variant(Immutable):
    """The settings of a game. The defaults are Pens.

    Attributes:
        name: What to call the game.
        passing: How cards travel: a `Ring` or a `Stock`.
        hand_size: Cards in a hand, from 2 to 8.
        goal: What counts as a set.
        claim: Who must hold a set at the first touch: the `"toucher"`, or `"anyone"`.
        word: A player gets one of its letters for each loss (rule 6.2).
        lives: Losses that put a player out; `None` is one for each letter of the word, or 1
            without a word. With `rounds`, it is one more than their number.
        ending: The game ends at the `"last_one"`, the `"last_two"`, or the `"first_out"`.
        next_dealer: After a scored round: the dealer's `"left"` or `"right"`, the `"same"`, the
            `"loser"`, or the `"opener"`, who touched first.
        token: What players grab.
        direction: Cards pass `"left"`, `"right"`, or `"alternate"` by round (rule 1.7).
        rounds: The game also ends after so many rounds, from 1 to 999, and the fewest losses win
            (rules 6.9 and 6.10).
        house_rules: Rules of your own. They apply in order, each to the result of the last.

    Raises:
        BadValue: If a knob is out of range, if no hand from the pack could meet the goal, or if
            `rounds` comes with another `ending` than `"last_one"`.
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
    rounds: int | None = attrs.field(default=None, converter=_as_rounds)
    house_rules: tuple[HouseRule, ...] = attrs.field(default=(), converter=as_house_rules)

    @property
    def own_goal(self) -> bool:
        """Whether the goal is a user's own, and not the built-in goal of that name."""
        return self.goal._is_own

    def __attrs_post_init__(self) -> None:
        if self.rounds and self.ending != "last_one":
            raise BadValue(f"With rounds, ending must be 'last_one', not {self.ending!r}.")
        _require_a_possible_set(self)

    def replace(self, /, **changes: Any) -> "Variant":
        """A variant with some knobs changed. Those of its `Ring` or `Stock` may be given too.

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
                raise BadValue(
                    f"A variant has no knob {short_repr(knob)}.{suggestion(knob, KNOBS)}"
                )
        own["passing"] = attrs.evolve(passing, **of_passing)
        return attrs.evolve(self, **own)


KNOBS: dict[str, Any] = {
    field.name: field.type for kind in (Variant, Ring, Stock) for field in attrs.fields(kind)
}
"""The keywords of `Variant.replace` and the keys of a TOML file, with the type of each."""


def is_set(variant: Variant, hand: Cards) -> bool:
    """Whether a hand meets the goal, at the resting hand size (rules 5.1 and 5.2)."""
    return len(hand) == variant.hand_size and is_met(variant.goal, hand)


def spare_cards(variant: Variant, hand: Cards) -> list[Card]:
    """Those whose discard would leave a set, as the jack's would from J A A A A (rule 5.2)."""
    return [card for at, card in enumerate(hand) if is_set(variant, hand[:at] + hand[at + 1 :])]


@lru_cache(maxsize=64)
def letters_of(word: str) -> tuple[str, ...]:
    """A letter is a code point with any marks that follow it, such as an accent (rule 6.2)."""
    letters: list[str] = []
    for point in word:
        if letters and unicodedata.category(point).startswith("M"):
            letters[-1] += point
        else:
            letters.append(point)
    return tuple(letters)


def lives_of(variant: Variant) -> int:
    """The lives with which a player starts (rules 6.2 and 6.9)."""
    by_default = variant.rounds + 1 if variant.rounds else len(letters_of(variant.word)) or 1
    return variant.lives or by_default


def counts_losses(variant: Variant) -> bool:
    """Whether players think of losses, since the rounds alone cannot use up their lives."""
    return variant.rounds is not None and variant.lives is None


def is_last_round(variant: Variant, round: int) -> bool:
    """Whether the game ends once this round's loss is charged (rule 6.9)."""
    return variant.rounds is not None and round >= variant.rounds


def has_own_pack(variant: Variant) -> bool:
    """Whether a house rule changes the pack, so that the knobs do not tell what is in it."""
    return any(rule.pack for rule in variant.house_rules)


def pack_to_deal(variant: Variant, seats: int, round: int) -> Cards:
    """The pack of a round for so many live seats, before the shuffle (rule 2.14)."""
    pack = pack_of(variant.passing, variant.hand_size, seats)
    if not has_own_pack(variant):
        return pack
    for rule in variant.house_rules:
        pack = ask_for_a_pack(rule, pack, seats, round)
    in_hands, is_ring = seats * variant.hand_size, isinstance(variant.passing, Ring)
    if len(pack) != in_hands if is_ring else len(pack) <= in_hands:
        needed = f"just {in_hands}" if is_ring else f"at least {in_hands + 1}"
        raise BadValue(
            f"{_own_pack(variant)} has {len(pack)} cards in round {round}, "
            f"but {seats} players need {needed}."
        )
    return pack


def _own_pack(variant: Variant) -> str:
    names = [repr(rule.name) for rule in variant.house_rules if rule.pack]
    return f"The pack of the house rule{'s' if names[1:] else ''} {joined(names)}"


def _require_a_possible_set(variant: Variant) -> None:
    """The goal must be within reach of the smallest table (rule 5.1)."""
    pack, size = pack_to_deal(variant, seats=2, round=1), variant.hand_size
    is_whole_packs = not (is_matched(variant.passing) or has_own_pack(variant))
    if variant.own_goal and (is_whole_packs or comb(len(pack), size) > _MOST_HANDS_TRIED):
        return  # this is left to `check_variant`
    if variant.goal == JOKERS_WILD and JOKER not in pack:
        raise BadValue(
            "The goal 'jokers wild' needs a joker: use a Stock with jokers of 1 or more."
        )
    hands = combinations(pack, size) if variant.own_goal else likeliest_sets(pack, size)
    if not any(is_set(variant, hand) for hand in hands):
        raise BadValue(_why_no_set(variant, pack))


def _why_no_set(variant: Variant, pack: Cards) -> str:
    passing, size, goal = variant.passing, variant.hand_size, variant.goal
    if has_own_pack(variant):
        return f"{_own_pack(variant)} has no set of {goal.name!r} for two players."
    if isinstance(passing, Ring) or passing.matched:
        need = "a Stock: a Ring's" if isinstance(passing, Ring) else "whole packs: a matched"
        return (
            f"The goal {goal.name!r} needs {need} pack shrinks with the table, "
            "and no hand would meet it."
        )
    if passing.packs and goal in (OF_A_KIND, JOKERS_WILD):
        needed = packs_for_a_set(size - passing.jokers if goal == JOKERS_WILD else size)
        return f"{size} of a kind takes {needed} packs, but packs is {passing.packs}."
    return (
        f"No hand of {size} would meet the goal {goal.name!r} once two players are left, "
        f"with {len(pack)} cards of the ranks {passing.ranks or RANKS}."
    )
