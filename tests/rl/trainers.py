"""Run a recipe of docs/learning.md against a library that the tests do not install.

python -m tests.rl.trainers sb3_contrib | tianshou | torchrl | ray
"""

import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

import pens.rl

ROOT = Path(__file__).parents[2]
MANUAL = ROOT / "docs/learning.md"
GAMES = 20


def recipe(library):
    if library == "sb3_contrib":
        return (ROOT / "examples/ppo_bot.py").read_text(encoding="utf-8")
    blocks = re.findall(r"```py\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)
    (lines,) = [block for block in blocks if f"from {library}" in block]
    return lines


def sb3_contrib(names):
    """Hand in what the recipe has just trained. The marks are those of the manual."""
    print(f"Trained in {time.process_time():.0f} seconds of processor time.")
    Path("bot.py").write_text(recipe("sb3_contrib"), encoding="utf-8")
    mark = [sys.executable, "-m", "pens", "mark", "learner", "--seed", "1"]
    subprocess.run(mark, cwd="..", check=True)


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
    library, names = sys.argv[1], {"pens": pens, "__name__": "__main__"}
    folder = Path(tempfile.mkdtemp(), "learner")
    folder.mkdir()
    os.chdir(folder)
    exec(recipe(library), names)
    CHECKS[library](names)
    print(f"The recipe for {library} works. Any files are in {folder.parent}.")
