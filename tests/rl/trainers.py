"""Run a recipe of docs/learning.md against a library that the tests do not install.

python -m tests.rl.trainers sb3_contrib | tianshou | torchrl | ray
"""

import re
import sys
import time
from pathlib import Path
from random import Random

import numpy as np

import pens.rl
from pens.bots import Collector, Veteran

MANUAL = Path(__file__).parents[2] / "docs/learning.md"
GAMES = 20


def recipe(library):
    blocks = re.findall(r"```py\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)
    (lines,) = [block for block in blocks if f"from {library}" in block]
    return lines


def at_random(env, observation):
    return env.action_space.sample(env.action_masks())


def as_a_collector():
    """It is told of no events, so it ignores reaches."""
    from examples.pens_env import number_of

    bot, rng = Collector(), Random(1)

    def policy(env, observation):
        move = bot.act(pens.view(env.game, 0), (), rng)
        return pens.rl.WAIT if move is None else number_of(move)

    return policy


def measured(policy, rival, games=500):
    """The share of games won, and the share of moves that were feints."""
    env, wins, actions = pens.rl.single_env(rival=rival, max_cycles=200), 0, []
    env.action_space.seed(1)
    for game in range(games):
        observation, _ = env.reset(seed=1000 + game)  # training has the seeds below these
        ended = ()
        while not any(ended):
            actions.append(int(policy(env, observation)))
            observation, _, *ended, _ = env.step(actions[-1])
        wins += 0 in env.game.winners
    return f"{wins / games:.1%} won, {actions.count(pens.rl.FEINT) / len(actions):.0%} feints"


def sb3_contrib(names):
    print(f"Trained in {time.process_time():.0f} seconds of processor time.")
    policies = {"MaskablePPO": names["policy"], "random": at_random, "Collector": as_a_collector()}
    for name, policy in policies.items():
        for rival in Collector(), Collector(jumpiness=0), Veteran():
            print(f"{name} against {rival}: {measured(policy, rival)}", flush=True)


def tianshou(names):
    from tianshou import data
    from tianshou.algorithm.multiagent.marl import MultiAgentOffPolicyAlgorithm
    from tianshou.algorithm.random import MARLRandomDiscreteMaskedOffPolicyAlgorithm as Masked
    from tianshou.env import DummyVectorEnv

    env, endings = names["env"], []
    table, reset = env.env.unwrapped, env.reset

    def note_the_ending(*arguments, **keywords):
        endings.append(table.game.winners)
        return reset(*arguments, **keywords)

    env.reset = note_the_ending
    players = [Masked(env.action_space) for _ in env.agents]
    team = MultiAgentOffPolicyAlgorithm(algorithms=players, env=env)
    buffer = data.VectorReplayBuffer(10_000, 1)
    data.Collector(team, DummyVectorEnv([lambda: env]), buffer).collect(
        n_episode=GAMES, reset_before_collect=True
    )
    assert sum(map(bool, endings)) == GAMES
    assert not buffer.info.masked.any()


def torchrl(names):
    env = names["env"]
    for _ in range(GAMES):
        env.rollout(5000)
        assert env._env.game.winners


def ray(names):
    env, rng = names["env"], np.random.default_rng(1)
    env.par_env.max_cycles = 2  # so that agents often drop out in the very last cycle
    for seed in range(GAMES):
        _, infos = env.reset(seed=seed)
        while agents := env.par_env.agents:
            actions = {a: rng.choice(infos[a]["action_mask"].nonzero()[0]) for a in agents}
            _, _, terminated, truncated, infos = env.step(actions)
        assert terminated["__all__"] or truncated["__all__"]


CHECKS = {check.__name__: check for check in (sb3_contrib, tianshou, torchrl, ray)}

if __name__ == "__main__":
    library, names = sys.argv[1], {"pens": pens}
    exec(recipe(library), names)
    CHECKS[library](names)
    print(f"The recipe for {library} works.")
