import random

import pytest
from pens_env import PensEnv, sensible_policy
from pettingzoo.test import api_test, parallel_api_test, parallel_seed_test
from pettingzoo.utils import parallel_to_aec

import pens
from pens.rl import DRAW_STOCK, FEINT, GRAB, WAIT
from tests.helpers import ROOT, ann_has_aces, lose, no_sets, stacked

pytestmark = pytest.mark.slow

VARIANTS = [pens.PENS, pens.SPOONS.replace(name="Fixed length", rounds=2, jokers=1)]


# PettingZoo warns about any observation that is a dict with a mask, though it asks for that form.
@pytest.mark.filterwarnings("ignore:Observation (space|is not)")
@pytest.mark.parametrize("variant", VARIANTS, ids=lambda variant: variant.name)
def test_pettingzoos_own_tests_pass(variant):
    parallel_api_test(PensEnv(variant), num_cycles=500)
    parallel_seed_test(lambda: PensEnv(variant), num_cycles=500)
    api_test(parallel_to_aec(PensEnv(variant)), num_cycles=500)


def env_at(state, **settings):
    env = PensEnv(state.variant, len(state.players), **settings)
    env.reset(seed=1)
    env.game = state
    return env


def test_a_masked_action_waits_and_is_flagged():
    env = env_at(no_sets())
    observations, _, _, _, infos = env.step({"player_0": DRAW_STOCK, "player_1": WAIT})
    assert env.game == no_sets()
    assert [info["masked"] for info in infos.values()] == [True, False, False]
    # Ks, Ac, Ad and Ah are the 48th to the 51st cards.
    allowed = observations["player_0"]["action_mask"].nonzero()[0].tolist()
    assert allowed == [47, 48, 49, 50, FEINT, GRAB, WAIT]


def test_an_action_outside_the_space_is_refused():
    with pytest.raises(ValueError, match="player_0's action"):
        env_at(no_sets()).step({"player_0": 57})


def test_grabs_in_one_cycle_are_a_race_and_the_loser_terminates():
    env = env_at(pens.grab(ann_has_aces(), 0))
    _, rewards, terminations, _, _ = env.step({"player_1": GRAB, "player_2": GRAB})
    # With seed 7 the seats shuffle to 2, 1, 0.
    assert (list(rewards.values()), list(terminations.values())) == (
        [0, -1, 0],
        [False, True, False],
    )
    assert env.agents == ["player_0", "player_2"]


def test_an_endless_game_is_truncated():
    env = env_at(no_sets(), max_cycles=2, render_mode="ansi")
    assert not any(env.step({})[3].values())
    assert all(env.step({})[3].values())
    assert (env.agents, env.render()) == ([], str(no_sets()))


def test_truncation_costs_every_life_that_is_left():
    env = env_at(pens.deal(lose(pens.new_game(3, pens.PRESETS["pig"], seed=1), 1)), max_cycles=1)
    assert list(env.step({})[1].values()) == [-3, -2, -3]


def test_it_imports_no_private_name():
    assert "._" not in (ROOT / "examples/pens_env.py").read_text().replace(".__init__", "")


def test_a_sensible_policy_throws_a_joker_away_and_then_grabs():
    game = stacked(pens.SPOONS.replace(jokers=1), "2c 3c 4c 5c", "Kc Kd Kh Xx", stock="Ks")
    env, rng, played = env_at(game), random.Random(1), []
    observations, *_ = env.step({})
    for _ in range(3):
        played.append(sensible_policy(observations["player_1"], rng))
        observations, *_ = env.step({"player_1": played[-1]})
    assert played == [DRAW_STOCK, 57, GRAB]


def anything(observation, rng):
    return rng.choice(observation["action_mask"].nonzero()[0].tolist())


def any_card(observation, rng):
    """Random, but spared the false grabs that make `anything` easy to beat."""
    if sensible_policy(observation, rng) == GRAB:
        return GRAB
    return rng.choice(observation["action_mask"][:FEINT].nonzero()[0].tolist() or [WAIT])


@pytest.mark.parametrize(("game", "rival"), [("pens", anything), ("spoons", any_card)])
def test_a_sensible_policy_beats_random_ones(game, rival):
    env, rng, wins = (
        PensEnv(pens.PRESETS[game].replace(lives=2, ranks="AKQJT98"), 3),
        random.Random(1),
        0,
    )
    for seed in range(15):
        observations, _ = env.reset(seed=seed)
        hero = f"player_{seed % 3}"
        while hero in env.agents:
            actions = {agent: rival(observations[agent], rng) for agent in env.agents}
            actions[hero] = sensible_policy(observations[hero], rng)
            observations, rewards, *_ = env.step(actions)
        wins += rewards[hero] == 1
    assert wins >= 12  # an even share would be 5
