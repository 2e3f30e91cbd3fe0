"""Stacked deals: sets and near misses, which chance alone would hardly ever deal."""

from collections.abc import Callable
from typing import TypeAlias

from .._rules.dealing import pack_in_play
from .._values.actions import Deal
from .._values.cards import ACE, FULL_PACK, JOKER, Card
from .._values.goal import IN_SEQUENCE, JOKERS_WILD, ONE_SUIT, TWOS_WILD
from .._values.passing import Stock
from .._values.state import State
from .dice import Dice

MOST_STACKED = 60

Wish: TypeAlias = Callable[[Card], bool]


class Stacker:
    """Stacks one deal, from the pack that the state's next round will have."""

    def __init__(self, state: State, dice: Dice) -> None:
        self.state, self.dice, self.size = state, dice, state.variant.hand_size
        self.pack = dice.mixed(pack_in_play(state))
        self.room = len(self.pack) - self.size * len(state.live)

    def deal(self, with_piles: bool) -> Deal:
        dice, live = self.dice, self.state.live
        hands: dict[int, list[Card]] = {}
        stock: list[Card] = []
        for seat in dice.mixed(dice.some(live, dice.pick((0.3, 0.7, 1)))):
            *wishes, one_more = self._wishes()
            hands[seat] = dice.mixed(map(self._take, wishes))
            if len(stock) < self.room and not with_piles and dice.chance(0.4):
                stock.append(self._take(one_more))  # a hand too long is no set, however good
        room = self.room - len(stock)
        piles: dict[int, list[Card]] = {}
        if with_piles and isinstance(self.state.variant.passing, Stock):
            owners = dice.some(live, dice.pick((0, 0.6, 1))) or [dice.pick(live)]
            for _ in range(min(room - dice.pick((0, 0, 0, 1, 2, 3)), MOST_STACKED)):
                piles.setdefault(dice.pick(owners), []).append(self.pack.pop())
        elif dice.chance(0.3):
            stock += self.pack[: dice.pick((min(room, 2), min(room, MOST_STACKED)))]
        return Deal(hands=hands, stock=stock, piles=piles)

    def misdeal(self) -> Deal:
        """A deal that is most likely wrong, and only just."""
        dice, size, pack = self.dice, self.size, self.pack
        seat, other = dice.pick(range(len(self.state.players) + 1)), dice.pick(self.state.live)
        card = JOKER if dice.chance(0.2) else dice.pick(dice.pick((FULL_PACK, pack)))
        too_many = [card] * (pack.count(card) + 1)
        hand = [*too_many, *(each for each in pack if each is not card)][:size]
        overflow = pack[: min(self.room, MOST_STACKED) + 1]
        deals: list[Callable[[], Deal]] = [
            lambda: Deal(hands={seat: pack[:size]}),
            lambda: Deal(hands={other: pack[: dice.pick((0, size - 1, size + 1))]}),
            lambda: Deal(hands={other: hand}, stock=too_many[size:]),
            lambda: Deal(hands={seat: pack[:size], other: pack[size - 1 : 2 * size - 1]}),
            lambda: Deal(hands={other: pack[:size]}, stock=pack[:1]),
            lambda: Deal(stock=too_many),
            lambda: Deal(stock=overflow),
            lambda: Deal(piles={seat: pack[:1]}),
            lambda: Deal(piles={other: overflow[1:] or overflow}),
            lambda: Deal(stock=overflow[1:], piles={other: overflow[:1]}),
            lambda: Deal(stock=too_many[1:], piles={other: [card]}),
        ]
        return dice.pick(deals)()

    def _take(self, wish: Wish) -> Card:
        card = next(filter(wish, self.pack), self.pack[0])
        self.pack.remove(card)
        return card

    def _wishes(self) -> list[Wish]:
        """A hand and one card more: a set under some goal, often with a card or two changed."""
        dice, goal = self.dice, self.state.variant.goal
        own = self._suit if goal == ONE_SUIT else self._run if goal == IN_SEQUENCE else self._kind
        wishes = own() if dice.chance(0.85) else dice.pick((self._kind, self._suit, self._run))()
        has_wilds = goal in (JOKERS_WILD, TWOS_WILD)
        changes = dice.pick((0, 1, 1, 2, self.size - 1, self.size) if has_wilds else (0, 0, 1))
        for place in dice.mixed(range(self.size))[:changes]:
            wishes[place] = dice.pick((_is_joker, _is_joker, _valued(2), dice.pick(wishes), bool))
        return [_is_joker] * len(wishes) if dice.chance(0.04) else wishes

    def _kind(self) -> list[Wish]:
        return [_valued(self.dice.pick(self.pack).value)] * (self.size + 1)

    def _suit(self) -> list[Wish]:
        suit = self.dice.pick(self.pack).suit
        return [lambda card: card.suit == suit] * (self.size + 1)

    def _run(self) -> list[Wish]:
        """Often at an end of the ranks, or over it: on to the joker's 0, or round the corner."""
        highest_start = ACE - self.size + 1
        ends = (0, 1, 1, 2, highest_start, highest_start + 1, ACE - 1)
        low = self.dice.pick(ends if self.dice.chance(0.7) else range(2, highest_start))
        values = range(low, low + self.size + 1)
        return [_valued(value and (value - 2) % (ACE - 1) + 2) for value in values]


def _valued(value: int) -> Wish:
    return lambda card: card.value == value


def _is_joker(card: Card) -> bool:
    return card is JOKER
