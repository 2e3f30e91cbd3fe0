"""A variant: the settings that make one game of the family."""

from itertools import combinations
from typing import Any, Literal, TypeAlias, TypedDict, Unpack, final, get_args

import attrs

from .checks import instance, one_of, shown, suggestion, text, whole_number
from .errors import BadValue
from .goal import OF_A_KIND, Goal, cards_missing
from .packs import matched_pack, packs_for_a_set
from .passing import Draws, Pace, Ring, Starts, Stock, WhenEmpty

MAX_LIVES = 1000

Claim: TypeAlias = Literal["toucher", "anyone"]
Ending: TypeAlias = Literal["last_one", "last_two", "first_out"]
NextDealer: TypeAlias = Literal["left", "same", "loser"]


class Knobs(TypedDict, total=False):
    """The keywords of `Variant.replace`."""

    name: str
    passing: Ring | Stock
    hand_size: int
    goal: Goal
    claim: Claim
    word: str
    lives: int | None
    ending: Ending
    next_dealer: NextDealer
    token: str
    ranks: str
    packs: int | None
    starts: Starts
    draws: Draws
    pace: Pace
    when_empty: WhenEmpty


def _as_hand_size(size: int) -> int:
    return whole_number(size, "hand_size", 2, 8)


def _as_lives(lives: int | None) -> int | None:
    return None if lives is None else whole_number(lives, "lives", 1, MAX_LIVES)


def _as_passing(passing: Ring | Stock) -> Ring | Stock:
    if not isinstance(passing, Ring | Stock):
        raise BadValue(f"passing must be Ring(...) or Stock(...), not {shown(passing)}.")
    return passing


@final
@attrs.frozen(kw_only=True)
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
    """

    name: str = "Pens"
    passing: Ring | Stock = attrs.field(default=Ring(), converter=_as_passing)
    hand_size: int = attrs.field(default=4, converter=_as_hand_size)
    goal: Goal = OF_A_KIND
    claim: Claim = "toucher"
    word: str = ""
    lives: int | None = attrs.field(default=None, converter=_as_lives)
    ending: Ending = "last_one"
    next_dealer: NextDealer = "left"
    token: str = "pen"

    def __attrs_post_init__(self) -> None:
        text(self.name, "name")
        instance(self.goal, Goal, "goal")
        one_of(self.claim, "claim", get_args(Claim))
        text(self.word, "word", may_be_blank=True)
        one_of(self.ending, "ending", get_args(Ending))
        one_of(self.next_dealer, "next_dealer", get_args(NextDealer))
        text(self.token, "token")
        _require_a_possible_set(self)

    def replace(self, /, **changes: Unpack[Knobs]) -> "Variant":
        """Make a house rule. Knobs of the variant's `Ring` or `Stock` may be given too."""
        passing = _as_passing(changes.get("passing", self.passing))
        own: dict[str, Any] = {}
        of_passing: dict[str, Any] = {}
        for knob, value in changes.items():
            if knob in attrs.fields_dict(Variant):
                own[knob] = value
            elif knob in attrs.fields_dict(type(passing)):
                of_passing[knob] = value
            elif knob in Knobs.__annotations__:
                raise BadValue(f"This variant has a {type(passing).__name__}, which has no {knob}.")
            else:
                hint = suggestion(knob, Knobs.__annotations__)
                raise BadValue(f"A variant has no knob {shown(knob)}.{hint}")
        own["passing"] = attrs.evolve(passing, **of_passing)
        return attrs.evolve(self, **own)


def _require_a_possible_set(variant: Variant) -> None:
    passing, size, goal = variant.passing, variant.hand_size, variant.goal
    if isinstance(passing, Ring):
        smallest_pack = matched_pack(passing.ranks, size, seats=2)
        if all(cards_missing(goal, hand) for hand in combinations(smallest_pack, size)):
            raise BadValue(
                f"The goal {goal.name!r} needs a Stock: a Ring's pack shrinks with the table, "
                "and no hand would meet it."
            )
    elif goal == OF_A_KIND and passing.packs and passing.packs < packs_for_a_set(size):
        raise BadValue(
            f"{size} of a kind takes {packs_for_a_set(size)} packs, but packs is {passing.packs}."
        )
