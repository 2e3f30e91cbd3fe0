"""A hand-in for `pens mark` that sb3-contrib trains. Run it to train, in a folder of its own."""

import numpy as np
from gymnasium.spaces import Box
from gymnasium.wrappers import TransformObservation
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env

import pens.rl
from pens.bots import Veteran


def summary(observation):
    """The ranks held; any set, rival's reach or token gone; and the rounds to come."""
    ranks = observation[:52].reshape(13, 4).sum(axis=1)[-4:]
    feinting, holders = observation[52:84].reshape(4, 8).T[6:]
    flags = np.array([ranks.max() == 4, feinting[1:].any(), holders.any()])
    return np.float32([*(ranks - 1), *(3 * flags), observation[-1] / 2])


def make_env():
    env = pens.rl.single_env(pens.PRESETS["short-pig"], rival=Veteran())
    return TransformObservation(env, summary, Box(-1, 3, (8,)))


class Learner(pens.rl.Policy):
    def __init__(self):
        model = MaskablePPO.load("model.zip")
        super().__init__(lambda seen, mask: model.predict(summary(seen), action_masks=mask)[0])


if __name__ == "__main__":
    settings = {"n_steps": 64, "batch_size": 512, "n_epochs": 4, "gamma": 1, "gae_lambda": 0.7}
    envs = make_vec_env(make_env, n_envs=32)
    model = MaskablePPO("MlpPolicy", envs, **settings, learning_rate=0.003, ent_coef=0.01, seed=1)
    model.learn(100_000).save("model.zip")
