"""`pens.rl` with dicts for observations, and a reward of -1 for a lost round.

python examples/pens_env.py

A win earns 1. Truncation costs an agent every life that it has left, so stalling cannot raise the
sum of its rewards. A discounted sum can still gain from slow play, so train on `pens.rl` itself if
you discount.
"""

import random
from typing import ClassVar

import numpy as np

import pens
import pens.rl
from pens.rl import DRAW_PILE, DRAW_STOCK, GRAB, PLAY_JOKER, WAIT

CARDS = 52  # the first features, and the first actions
SEAT_FEATURES = (
    *("live", "lives_left", "hand_size", "pile_size"),
    *("turn", "chosen", "feinting", "holder"),
)


class PensEnv(pens.rl.parallel_env):
    metadata: ClassVar = pens.rl.parallel_env.metadata | {"name": "pens_v0"}

    def __init__(self, variant=pens.PENS, players=4, max_cycles=None, render_mode=None):
        super().__init__(variant, players, max_cycles, render_mode, observation="dict")

    def step(self, actions):
        before = self.game
        actions = {agent: actions.get(agent, WAIT) for agent in self.agents}
        observations, rewards, terminations, truncations, infos = super().step(actions)
        for seat, agent in enumerate(self.possible_agents):
            if agent in rewards:
                then, now = before.players[seat], self.game.players[seat]
                # Running out of time costs every life, or it would be a way to keep them.
                lives_kept = 0 if truncations[agent] else now.lives_left
                rewards[agent] = float((now.place == 1) + lives_kept - then.lives_left)
        return observations, rewards, terminations, truncations, infos


def sensible_policy(observation, rng, hand_size=4):
    """Collect the commonest rank, and grab with a set or once a token has gone."""
    features, mask = observation["observation"], observation["action_mask"]
    of_rank = features[:CARDS].reshape(13, 4).sum(axis=1)
    players, after_seats = divmod(len(features) - CARDS, len(SEAT_FEATURES))
    seats = features[CARDS:-after_seats].reshape(players, -1)
    has_set = of_rank.max() == seats[0, SEAT_FEATURES.index("hand_size")] == hand_size
    if mask[GRAB] and (has_set or seats[:, SEAT_FEATURES.index("holder")].any()):
        return GRAB
    if mask[PLAY_JOKER:].any():
        return PLAY_JOKER
    if held := np.flatnonzero(mask[:CARDS]).tolist():
        return min(held, key=lambda card: (of_rank[card // 4], rng.random()))
    return next(action for action in (DRAW_STOCK, DRAW_PILE, WAIT) if mask[action])


def main():
    env, rng = PensEnv(render_mode="ansi"), random.Random(1)
    observations, _ = env.reset(seed=1)
    while env.agents:
        actions = {agent: sensible_policy(observations[agent], rng) for agent in env.agents}
        observations, *_ = env.step(actions)
    print(env.render())


if __name__ == "__main__":
    main()
