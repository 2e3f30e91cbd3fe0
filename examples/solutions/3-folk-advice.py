"""Worked answers to the exercises of 3-folk-advice.ipynb."""

import random
from collections import Counter

import pens
from pens.bots import Bluffer, Collector, Watcher, simulate


def against_three_collectors(bot, variant, games, **reflexes):
    row = simulate([bot, *[Collector(**reflexes)] * 3], variant, games=games, seed=1).rows[0]
    print(f"{bot}: {row['win_rate']:.0%} ({row['win_low']:.0%} to {row['win_high']:.0%})")
    return row


# 1. Only its first feint can fool anyone, and after each its hand is away for a while. In a short
# round the scramble often comes just then, so bluffing pays only if the others are jumpy.
one_round = pens.PENS.replace(ending="first_out")
for jumpiness, expected in (0.05, 0.73), (0.3, 0.87):
    row = against_three_collectors(Bluffer(bluff_rate=1), one_round, 1500, jumpiness=jumpiness)
    assert abs(row["win_rate"] - expected) < 0.035


# 2. Watching reaches the final, and collecting gives an even chance there. The notebook's watcher
# won 3.5% of such games, and a fourth collector would win 25%.
class Finalist(Watcher):
    def act(self, view, events, rng):
        return self.role(view).act(self, view, events, rng)

    def pick(self, view, rng):
        return self.role(view).pick(self, view, rng)

    def role(self, view):
        return Watcher if len(view.live) > 2 else Collector


row = against_three_collectors(Finalist(), pens.SPOONS.replace(lives=1), games=400)
assert row["win_low"] > 0.25
assert abs(row["win_rate"] - 0.36) < 0.07


# 3. Once the stock is gone, only the hands and one more card stay in play. Nine cards seldom
# hold four of a kind, but two players each draw more often first. Twenty-five often do hold one.
def can_never_end(players, seed):
    game = pens.deal(pens.new_game(players, pens.SPOONS.replace(when_empty="top"), seed=seed))
    bot, rng = Collector(), random.Random(seed)
    while game.stock and all(map(pens.OF_A_KIND.missing, game.hands)):
        seat = game.turn
        game = pens.draw(game, seat, "stock")
        game = pens.discard(game, seat, bot.pick(pens.view(game, seat), rng))
    in_play = (*game.hands, game.piles[game.turn - 1][-1:])
    return max(Counter(card.rank for cards in in_play for card in cards).values()) < 4


for players, expected in (2, 0.54), (4, 0.58), (6, 0.27):
    share = sum(can_never_end(players, seed) for seed in range(800)) / 800
    print(f"With {players} players, {share:.0%} of rounds can never end.")
    assert abs(share - expected) < 0.055  # three standard errors
