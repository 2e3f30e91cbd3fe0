"""How hard each level is: the share of rounds that one player loses to three Veterans.

python examples/levels.py [--rounds N]

A quarter is even. The slow player is a model with invented numbers, not a measurement of children.
"""

import argparse

import pens
from pens.bots import LEVELS, Collector, Veteran, simulate

PLAYERS = [
    Collector("slow", move_time=3, notice_time=1.5, glance_time=6, jumpiness=0.15),
    Collector("plain"),
]
GAMES = [pens.PRESETS[name].replace(rounds=10) for name in ("pig", "spoons", "quick-spoons")]


def share_lost(player, level, variant, rounds):
    bots = [player, *[Veteran(**LEVELS[level])] * 3]
    results = simulate(bots, variant, games=rounds // variant.rounds, seed=1)
    return results.rows[0]["rounds_lost"] / results.rounds


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=1000, help="for each figure")
    rounds = parser.parse_args().rounds
    print(f"{'':16}", *(f"{variant.name:14}" for variant in GAMES))
    for player in PLAYERS:
        for level in LEVELS:
            shares = (share_lost(player, level, variant, rounds) for variant in GAMES)
            print(f"{player.name:7}{level:9}", *(f"{share:<14.0%}" for share in shares), flush=True)
