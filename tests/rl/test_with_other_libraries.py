"""PettingZoo's own tests, SuperSuit's wrappers, and what other trainers rely on."""

import re
from functools import partial
from types import SimpleNamespace

import house_rules
import numpy as np
import pytest
from flush import FLUSH_SPOONS
from hypothesis import given, settings
from hypothesis import strategies as st

import pens
import pens.rl
from pens.bots import Veteran, play
from pens.testing import variants
from tests.rl.trainers import recipe

VARIANTS = [
    *(pens.PRESETS[name] for name in ("pens", "spoons", "tongue", "quick-spoons")),
    FLUSH_SPOONS,
    pens.SPOONS.replace(name="Wild", jokers=2, goal=pens.GOALS["jokers wild"], direction="right"),
    pens.SPOONS.replace(name="Matched", jokers=1, matched=True, direction="alternate"),
    pens.SPOONS.replace(name="Short pack", ranks="A234567JQK", next_dealer="opener"),
]
FIXED_LENGTH = pens.PENS.replace(name="Fixed length", rounds=3)
each_variant = pytest.mark.parametrize("variant", VARIANTS, ids=lambda variant: variant.name)

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("variant", [*VARIANTS, FIXED_LENGTH], ids=lambda variant: variant.name)
# PettingZoo warns about any observation that is a dict with a mask, though it asks for that form.
@pytest.mark.parametrize(
    "observation",
    [
        pytest.param("box", marks=pytest.mark.filterwarnings("error::UserWarning")),
        pytest.param("dict", marks=pytest.mark.filterwarnings("ignore:Observation (space|is not)")),
    ],
)
def test_pettingzoos_own_tests_pass(variant, observation):
    from pettingzoo import test

    in_turn = partial(pens.rl.env, variant, observation=observation)
    at_once = partial(pens.rl.parallel_env, variant, observation=observation)
    test.api_test(in_turn())
    test.seed_test(in_turn)
    test.render_test(in_turn)
    test.parallel_api_test(at_once())
    test.parallel_seed_test(at_once)
    test.state_test(in_turn(), at_once(), num_cycles=100)


def test_pettingzoos_test_of_max_cycles_passes():
    from pettingzoo.test import max_cycles_test

    # It plays unseeded, and no false grab may put an agent out in its four cycles.
    makers = {
        name: partial(getattr(pens.rl, name), pens.SPOONS) for name in ("env", "parallel_env")
    }
    max_cycles_test(SimpleNamespace(**makers))


@pytest.mark.parametrize("observation", ["box", "dict"])
def test_pettingzoos_wrapper_ends_the_game_at_a_masked_action(observation):
    from pettingzoo.utils.wrappers import TerminateIllegalWrapper

    env = TerminateIllegalWrapper(pens.rl.env(players=3, observation=observation), -1)
    for seed in range(2):
        env.reset(seed=seed)
        env.step(pens.rl.WAIT)
        env.step(pens.rl.DRAW_STOCK)
        rewards = {}
        for agent in env.agent_iter():
            _, rewards[agent], is_over, _, _ = env.last()
            assert is_over
            env.step(None)
        assert rewards == {"player_0": 0, "player_1": -1, "player_2": 0}


def vectorised(variant, **settings):
    import supersuit

    env = supersuit.black_death_v3(pens.rl.parallel_env(variant, **settings))
    return supersuit.pettingzoo_env_to_vec_env_v1(supersuit.frame_stack_v1(env, 3))


def play_at_random(vector, steps):
    """Each step's rewards and endings. An agent that is out has no mask, and may do anything."""
    observations, infos = vector.reset(seed=1)
    vector.action_space.seed(1)
    for _ in range(steps):
        assert all(map(vector.observation_space.contains, observations))
        actions = [vector.action_space.sample(info.get("action_mask")) for info in infos]
        observations, rewards, ended, _, infos = vector.step(np.array(actions))
        assert not any(info.get("masked") for info in infos)
        yield rewards, ended


@each_variant
def test_supersuit_plays_game_after_game(variant):
    vector = vectorised(variant)
    (one_frame,) = pens.rl.parallel_env(variant).observation_space("player_0").shape
    assert (vector.num_envs, vector.observation_space.shape) == (4, (3 * one_frame,))
    games, earned = 0, np.zeros(4)
    for rewards, ended in play_at_random(vector, 300):
        earned += rewards
        if ended.all():
            assert earned.max() >= 2  # the winner's last round, and the game
            games, earned = games + 1, np.zeros(4)
    assert games >= 3


def test_supersuit_starts_again_after_truncation():
    steps = play_at_random(vectorised(pens.SPOONS, max_cycles=4), 15)
    assert [ended.all() for _, ended in steps].count(True) == 3


def test_supersuit_runs_copies_side_by_side():
    import supersuit

    vector = supersuit.concat_vec_envs_v1(vectorised(pens.SPOONS), 2)
    observations, _ = vector.reset()
    assert observations[:4].tolist() != observations[4:].tolist()
    assert sum(rewards.sum() for rewards, _ in play_at_random(vector, 50)) > 0


def test_seeding_the_vector_gives_each_copy_its_own_games_and_the_same_ones_each_time():
    import supersuit

    def first_two_deals():
        copied = vectorised(pens.SPOONS)
        copied.reset(seed=1)  # which every copy inherits
        vector = supersuit.concat_vec_envs_v1(copied, 2)
        seen = [*vector.reset(seed=1)[0], *vector.reset()[0]]
        return [tuple(each) for each in seen]

    assert len(set(first_two_deals())) == 16
    assert first_two_deals() == first_two_deals()


def handed_to(library, wrapper):
    """The environment that a recipe of the manual gives to a library that is not installed."""
    lines = [line for line in recipe(library).splitlines() if not line.startswith("from ")]
    names = {"pens": pens, wrapper: lambda env, **settings: env}
    exec("\n".join(lines), names)
    return names["env"]


@pytest.mark.parametrize("seed", range(5))
def test_the_recipe_for_tianshou_has_a_winner_when_the_first_agent_ends(seed):
    env, rng = handed_to("tianshou", "PettingZooEnv"), np.random.default_rng(seed)
    env.reset(seed=seed)
    while not env.last()[2]:
        env.step(rng.choice(env.last()[0]["action_mask"].nonzero()[0]))
    assert env.unwrapped.game.winners
    assert all(env.terminations.values())


def test_the_recipe_for_sb3_shows_its_bot_at_a_table_what_it_saw_in_training():
    shown = []

    def predict(observation, action_masks):
        shown.append(observation.tolist())
        return np.array(pens.rl.GRAB), None  # as sb3 gives it

    model = SimpleNamespace(predict=predict)
    names = {"MaskablePPO": SimpleNamespace(load=lambda path: model), "__name__": "bot"}
    exec(re.sub(r"from (sb3|stable).*", "", recipe("sb3_contrib")), names)
    env = names["make_env"]()
    observation, _ = env.reset(seed=1)
    assert env.observation_space.contains(observation)
    assert env.get_wrapper_attr("action_masks")().sum() == 4 + 3
    game = env.unwrapped.game
    play([names["Learner"](), *[Veteran()] * 3], game.variant, seed=game.seed)
    assert shown[0] == observation.tolist()
    ranks = [card.rank for card in game.hands[0]]
    assert [count + 1 for count in shown[0][:4]] == [ranks.count(rank) for rank in "JQKA"]


def test_the_recipe_for_torchrl_has_its_mask_in_the_observation():
    env = handed_to("torchrl", "PettingZooWrapper")
    observations, _ = env.reset(seed=1)
    assert [seen["action_mask"].sum() for seen in observations.values()] == [4 + 3] * 4


def test_the_recipe_for_rllib_ends_on_a_flag_that_all_agents_share():
    env = handed_to("ray", "ParallelPettingZooEnv")
    env.max_cycles = 1
    env.reset(seed=1)
    _, _, terminations, truncations, _ = env.step({"player_0": pens.rl.GRAB})
    assert (terminations["player_0"], all(truncations.values()), env.agents) == (True, True, [])


@settings(max_examples=40)
@given(
    variants() | st.sampled_from([*house_rules.VARIANTS.values()]),
    st.integers(2, 6),
    st.integers(0, 99),
)
def test_any_variant_keeps_to_its_spaces(variant, players, seed):
    env, rng = pens.rl.parallel_env(variant, players, max_cycles=40), np.random.default_rng(seed)
    observations, infos = env.reset(seed=seed)
    while env.agents:
        actions = {a: rng.choice(infos[a]["action_mask"].nonzero()[0]) for a in env.agents}
        spared = {a: n for a, n in actions.items() if n != 55 or rng.random() < 0.1}  # few grabs
        observations, rewards, _, _, infos = env.step(spared)
        assert all(env.observation_space(a).contains(seen) for a, seen in observations.items())
        assert env.state_space.contains(env.state())
        assert set(rewards.values()) <= {0, 1, 2}
