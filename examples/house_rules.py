"""Five house rules that no knob gives. Run this file to watch bots play each of them."""

from itertools import cycle, islice

import pens
from pens.bots import Collector, play


def holding_the_joker(state, seats):
    return (*seats, *(seat for seat in state.live if pens.JOKER in state.hands[seat]))


HOT_JOKER = pens.HouseRule(
    "hot joker", "Whoever ends a round with the joker gets a letter.", charges=holding_the_joker
)


def twice_for_a_false_grab(state, seats):
    return (*seats, state.outcome.loser) if state.outcome.reason == "false_grab" else seats


COSTLY_GRAB = pens.HouseRule(
    "costly grab", "A false grab costs two letters.", charges=twice_for_a_false_grab
)


def twelve_ranks_of_five(cards, players, round):
    kept = [card for card in cards if card.rank != "2"]
    return kept + [card for card in kept if card.suit == "s"]


FIVE_OF_EACH = pens.HouseRule(
    "five of each",
    "Take out the twos, and add a second spade of every other rank.",
    pack=twelve_ranks_of_five,
)


def one_card_fewer_each_round(cards, players, round):
    fewest = 4 * players + 1  # the hands, and a stock of one
    return cards[: max(len(cards) - (round - 1), fewest)]  # the lowest cards come last


SHRINKING_PACK = pens.HouseRule(
    "shrinking pack",
    "After each round the lowest card leaves the pack, as long as a stock remains.",
    pack=one_card_fewer_each_round,
)


def four_of_a_suit_each(cards, players, round):
    runs = [(suit, ranks) for ranks in ("AKQJ", "T987", "6543") for suit in "cdhs"]
    return [rank + suit for suit, ranks in islice(cycle(runs), players) for rank in ranks]


A_SUIT_EACH = pens.HouseRule(
    "a suit each",
    "Make the pack from four cards of one suit for each player, using the suits in turn.",
    pack=four_of_a_suit_each,
)

VARIANTS = {
    "hot joker": pens.SPOONS.replace(jokers=1, rounds=5, house_rules=[HOT_JOKER]),
    "costly grab": pens.PRESETS["donkey"].replace(house_rules=[COSTLY_GRAB]),
    "five of each": pens.SPOONS.replace(word="PIG", house_rules=[FIVE_OF_EACH]),
    "shrinking pack": pens.SPOONS.replace(house_rules=[SHRINKING_PACK]),
    "a suit each": pens.PENS.replace(goal=pens.GOALS["one suit"], house_rules=[A_SUIT_EACH]),
}

if __name__ == "__main__":
    bots = [Collector(name) for name in ("Ann", "Bo", "Cy", "Di")]
    for variant in VARIANTS.values():
        print(variant.house_rules[0].text)
        print(*pens.narrate(play(bots, variant, seed=1)), "", sep="\n")
