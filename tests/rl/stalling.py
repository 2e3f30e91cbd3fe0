"""Ways to stall, and what each earns. To print the figures, in about ten minutes:

PYTHONPATH=examples python -m tests.rl.stalling
"""

import random
from collections import Counter

import numpy as np
from pens_env import sensible_policy

import pens
import pens.rl
from pens.rl import FEINT, GRAB, WAIT
from pens.rl._spaces import number_of

DISCOUNTS = np.array([1, 0.99])


# A way to play gets the agent's view, the sensible action, and the number of the cycle.
def sensible(view, action, cycle):
    return action


def always_wait(view, action, cycle):
    return WAIT


def always_feint(view, action, cycle):
    return FEINT


def play_masked_actions(view, action, cycle):
    return min(set(range(52)) - set(map(number_of, view.legal)))


def keep_changing_cards(view, action, cycle):
    moves = [move for move in view.legal if not isinstance(move, pens.Feint | pens.Grab)]
    return number_of(moves[cycle % len(moves)]) if moves else WAIT


def move_at_the_last_moment(view, action, cycle):
    return action if action == GRAB or cycle % 4 == 3 else WAIT


def wait_when_about_to_lose(view, action, cycle):
    is_behind = pens.OF_A_KIND.missing(view.hand) > 1
    is_on_last_life = view.players[view.seat].lives_left == 1
    return WAIT if is_behind and is_on_last_life and action != GRAB else action


def wait_in_the_scramble(view, action, cycle):
    return keep_changing_cards(view, action, cycle) if view.holders else action


def sit_on_a_set(view, action, cycle):
    return WAIT if view.has_set and not view.holders else action


def hoard(view, action, cycle):
    """Keep one card of as many ranks as can be, and the same ones, so that no set has them."""
    if action >= 52:
        return action
    copies = Counter(card.rank for card in view.hand)
    card = max(reversed(view.hand), key=lambda card: copies[card.rank])
    return number_of(pens.Discard(view.seat, card))


def hoard_on_the_last_life(view, action, cycle):
    is_on_last_life = view.players[view.seat].lives_left == 1
    return hoard(view, action, cycle) if is_on_last_life else action


STALLS = [
    always_wait,
    always_feint,
    play_masked_actions,
    keep_changing_cards,
    move_at_the_last_moment,
    wait_in_the_scramble,
    sit_on_a_set,
    hoard,
    wait_when_about_to_lose,
    hoard_on_the_last_life,
]


def library_env(variant, players, max_cycles):
    return pens.rl.parallel_env(variant, players, max_cycles, observation="dict")


def returns(env, way, games, *, together=False):
    """By game and discount, the return of one agent among sensible ones, or the mean of all."""
    totals, rng = np.zeros((games, len(DISCOUNTS))), random.Random(0)
    seats = {agent: seat for seat, agent in enumerate(env.possible_agents)}
    hand_size = env.game.variant.hand_size
    for seed in range(games):
        observations, _ = env.reset(seed=seed)
        stallers, cycle = set(seats) if together else {f"player_{seed % len(seats)}"}, 0
        while playing := [agent for agent in env.agents if agent in stallers]:
            actions = {a: sensible_policy(observations[a], rng, hand_size) for a in env.agents}
            for agent in playing:
                actions[agent] = way(pens.view(env.game, seats[agent]), actions[agent], cycle)
            observations, rewards, *_ = env.step(actions)
            totals[seed] += sum(map(rewards.get, playing)) / len(stallers) * DISCOUNTS**cycle
            cycle += 1
    return totals


def mean_and_margin(samples):
    return samples.mean(axis=0), 1.96 * samples.std(axis=0, ddof=1) / len(samples) ** 0.5


def main():
    for variant, games, max_cycles in (pens.PENS, 1000, 200), (pens.SPOONS, 60, 5000):
        print(f"{variant.name}: alone, and discounted; all together, and discounted")
        env = library_env(variant, 4, max_cycles)
        for way in [sensible, *STALLS]:
            alone = mean_and_margin(returns(env, way, games))
            together = mean_and_margin(returns(env, way, games // 10, together=True))
            pairs = zip(*np.hstack([alone, together]), strict=True)
            print(f"{way.__name__:25}", *(f"{m:6.2f} ± {e:.2f}" for m, e in pairs), flush=True)


if __name__ == "__main__":
    main()
