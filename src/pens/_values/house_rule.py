"""House rules as code: a name, and hooks that change the pack or who is charged."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import TYPE_CHECKING, Any, TypeAlias, final

import attrs

from . import checks
from .cards import Cards, CardsLike, cards
from .errors import BadValue, own_code_error
from .immutable import Immutable

if TYPE_CHECKING:
    from .state import State

MAX_HOUSE_RULES = 100
MAX_RULE_TEXT = 2000
MAX_CHARGES = 256_000  # every life at the largest table

PackHook: TypeAlias = Callable[[Cards, int, int], CardsLike]
ChargesHook: TypeAlias = Callable[["State", tuple[int, ...]], Iterable[int]]


def _as_name(name: str) -> str:
    return checks.text(name, "A house rule's name")


def _as_text(text: str) -> str:
    return checks.text(text, "A house rule's text", may_be_blank=True, limit=MAX_RULE_TEXT)


@final
@attrs.frozen
class HouseRule(Immutable):
    """A rule of your own, for a variant's `house_rules`. They compare, and are stored, by name.

    Each hook must be pure, and a module's own function if states are to be pickled.

    Attributes:
        name: Keep it the same for as long as saved games use it.
        text: Tells players the rule, in one line of at most 2,000 characters.
        pack: `pack(cards, players, round)` gets the pack before the shuffle, the number of live
            seats and the round being dealt, and gives the pack to use.
        charges: `charges(state, seats)` gets a round that is over and the seats that lose a life
            for it, at first just the loser. It gives any live seats, perhaps none or one twice.

    Raises:
        BadValue: If the name is blank, or a hook is not a function.
    """

    name: str = attrs.field(converter=_as_name)
    text: str = attrs.field(default="", converter=_as_text, eq=False, repr=False)
    pack: PackHook | None = attrs.field(default=None, kw_only=True, eq=False, repr=False)
    charges: ChargesHook | None = attrs.field(default=None, kw_only=True, eq=False, repr=False)

    def __attrs_post_init__(self) -> None:
        for name, hook in ("pack", self.pack), ("charges", self.charges):
            if not (hook is None or callable(hook)):
                given = checks.short_repr(hook)
                raise BadValue(f"A house rule's {name} must be a function, not {given}.")


def as_house_rules(rules: Iterable[HouseRule]) -> tuple[HouseRule, ...]:
    given = checks.listed(rules, "house_rules", MAX_HOUSE_RULES)
    names = [checks.instance(rule, HouseRule, "Each of house_rules").name for rule in given]
    for name in names:
        if names.count(name) > 1:
            raise BadValue(f"Two house rules have the name {name!r}.")
    return given


def ask_for_a_pack(rule: HouseRule, pack: Cards, seats: int, round: int) -> Cards:
    if rule.pack is None:
        return pack
    answer = _answer(rule, rule.pack, pack, seats, round)
    try:
        return cards(answer)
    except BadValue as error:
        raise own_code_error(f"The house rule {rule.name!r} gave a bad pack: {error}") from None


def ask_who_is_charged(rule: HouseRule, state: State, seats: tuple[int, ...]) -> tuple[int, ...]:
    if rule.charges is None:
        return seats
    answer = _answer(rule, rule.charges, state, seats)
    charged = checks.listed(
        answer, f"The seats that the house rule {rule.name!r} charges", MAX_CHARGES
    )
    for seat in charged:
        if checks.integer(seat) not in state.live:
            given = checks.short_repr(seat)
            raise own_code_error(
                f"The house rule {rule.name!r} charges {given}, which is no live seat."
            )
    return tuple(map(int, charged))


def _answer(rule: HouseRule, hook: Callable[..., object], *arguments: object) -> Any:
    """Call a hook. The error leaves out what the hook said, since a player may see it."""
    try:
        answer = hook(*arguments)
        # A generator has yet to run, and may never end.
        return list(islice(answer, MAX_CHARGES + 1)) if isinstance(answer, Iterator) else answer
    except Exception as error:
        raise own_code_error(
            f"The house rule {rule.name!r} raised {type(error).__name__}."
        ) from error
