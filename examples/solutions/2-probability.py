"""Worked answers to the exercises of 2-probability.ipynb."""

from collections import Counter
from fractions import Fraction
from itertools import combinations, product
from math import comb, factorial, prod

import numpy as np

import pens
from pens.bots import Bot, simulate

RANKS = "AKQJ"


# These three are the notebook's.
def positions(cards):
    if not cards:
        yield ()
    for hand in sorted(set(combinations(cards, 4))):
        rest = sorted((Counter(cards) - Counter(hand)).elements())
        for others in positions(rest):
            yield ("".join(hand), *others)


def chances_of_the_deal(players):
    deals = factorial(4 * players) // factorial(4) ** players
    chances = {}
    for position in positions(sorted(RANKS[:players] * 4)):
        alike = prod(factorial(n) for hand in position for n in Counter(hand).values())
        chances[position] = Fraction(factorial(4) ** players // alike, deals)
    return chances


def has_a_set(position):
    return any(len(set(hand)) == 1 for hand in position)


# 1. Of the 70 hands that seat 0 can get, 2 are sets. The other seat holds the rest of the cards, so
# it has a set in just the same deals. Adding the two chances would count each of those twice.
deals = chances_of_the_deal(2)
either = sum(p for position, p in deals.items() if has_a_set(position))
first = sum(p for position, p in deals.items() if has_a_set(position[:1]))
print(f"Some seat has a set with chance {either}, and seat 0 with chance {first}.")
assert either == first == Fraction(2, comb(8, 4)) == Fraction(1, 35)


# 2. Two short cuts make four players quick. Random play treats all ranks alike, so positions that
# differ only in their names for the ranks are one. And the mean needs no loop over the passes: from
# a position with no set, it is 1 more than the mean from the next, which is a linear system.
def after_passing(position, ranks):
    hands = [hand.replace(ranks[s], "", 1) + ranks[s - 1] for s, hand in enumerate(position)]
    return tuple("".join(sorted(hand)) for hand in hands)


def pattern(position):
    """How each rank is shared among the seats, without its name."""
    return tuple(sorted(tuple(hand.count(rank) for hand in position) for rank in RANKS))


def mean_length_of_random_play(players):
    deals = {p: chance for p, chance in chances_of_the_deal(players).items() if not has_a_set(p)}
    examples = {pattern(position): position for position in deals}
    row = {each: number for number, each in enumerate(examples)}
    moves = np.zeros((len(row), len(row)))
    for each, position in examples.items():
        for ranks in product(*position):
            if not has_a_set(reached := after_passing(position, ranks)):
                moves[row[each], row[pattern(reached)]] += 1 / 4**players
    means = np.linalg.solve(np.eye(len(row)) - moves, np.ones(len(row)))
    return sum(float(chance) * means[row[pattern(position)]] for position, chance in deals.items())


exact = {players: round(float(mean_length_of_random_play(players)), 2) for players in (2, 3, 4)}
print("Mean passes of random play, by players:", exact)
assert exact == {2: 34.06, 3: 56.37, 4: 116.07}

results = simulate([Bot()] * 3, pens.PENS.replace(ending="first_out"), games=600, seed=1)
print(f"Three plain bots take {results.mean_round_length:.1f}.")
# The lengths are nearly geometric, so their standard deviation is about their mean.
assert abs(results.mean_round_length - exact[3]) < 4 * exact[3] / 600**0.5


# 3. With no luck left, a round that comes back to a position goes round for ever. The simplest case
# is AAKK against AAKK: each player passes an ace, and gets one.
def highest_of_the_rarest(hand):
    return min(hand, key=lambda rank: (hand.count(rank), RANKS.index(rank)))


def never_ends(position):
    seen = set()
    while not has_a_set(position) and position not in seen:
        seen.add(position)
        position = after_passing(position, [highest_of_the_rarest(hand) for hand in position])
    return not has_a_set(position)


endless = {
    players: sum(p for position, p in chances_of_the_deal(players).items() if never_ends(position))
    for players in (2, 3)
}
print("Deals that never end, by players:", {n: f"{float(p):.1%}" for n, p in endless.items()})
assert never_ends(("AAKK", "AAKK"))
assert endless[2] == Fraction(18, 35)
assert f"{float(endless[3]):.1%}" == "38.6%"
