"""Worked answers to the exercises of 1-tour.ipynb."""

from itertools import product

import pens
from pens.bots import Collector, simulate


def dealt(variant):
    ready = pens.new_game(["Ann", "Bo", "Cy"], variant, seed=7)
    return pens.deal(ready, hands={0: "Ac Ad Ah Ks", 1: "Kc Kd Qh Qs", 2: "Qc Qd Kh As"})


def bo_grabs_first(variant):
    passed = pens.pass_tick(dealt(variant), {0: "Ks", 1: "Kd", 2: "As"})
    return pens.grab(passed, 1)


# 1. Bo has no set, so his touch is false. With claim="anyone", Ann's set makes it good.
strict, lenient = bo_grabs_first(pens.PENS), bo_grabs_first(pens.PENS.replace(claim="anyone"))
print(strict, lenient, sep="\n")
assert (strict.outcome.loser, strict.outcome.reason) == (1, pens.Reason.FALSE_GRAB)
assert (lenient.phase, lenient.holders) == (pens.Phase.SCRAMBLE, (1,))

# 2. Ann must pass her king and Cy his ace, while Bo may pass any of four cards: 1 * 4 * 1.
game = dealt(pens.PENS)
futures = [pens.pass_tick(game, dict(enumerate(cards))) for cards in product(*game.hands)]
ways = sum(pens.view(future, 0).has_set for future in futures)
print(f"{ways} of {len(futures)} passes give Ann her set.")
assert (ways, len(futures)) == (4, 64)


# 3. A goal says how many cards must change, which here is those of the rarer colour.
def missing_of_one_colour(hand):
    red = sum(card.suit in "dh" for card in hand)
    return min(red, len(hand) - red)


one_colour = pens.Goal("one colour", missing_of_one_colour)
one_round = pens.SPOONS.replace(goal=one_colour, lives=1, ending="first_out")
results = simulate([Collector()] * 4, one_round, games=500, seed=1)
print(f"A round lasts {results.mean_round_length:.1f} passes.")
assert 1.5 < results.mean_round_length < 3


# 4. The outcome names the seats whose reaches drew the loser in. With none, the loser pays.
def whoever_baited(state, seats):
    return state.outcome.baited_by or seats


no_bluffing = pens.PENS.replace(house_rules=[pens.HouseRule("no bluffing", charges=whoever_baited)])
charged = pens.eliminate(pens.grab(pens.feint(dealt(no_bluffing), 2), 1))
print(charged)
assert [player.name for player in charged.players if player.out] == ["Cy"]
