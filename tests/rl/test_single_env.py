import copy
import pickle
from itertools import product

import gymnasium
import numpy as np
import pytest
from gymnasium.envs.registration import EnvSpec
from gymnasium.utils.env_checker import check_env

import pens
from pens import bots
from pens.rl import DRAW_PILE, FEINT, GRAB, WAIT, parallel_env, single_env
from tests.helpers import bad_value

pytestmark = pytest.mark.slow

JOKERS = pens.SPOONS.replace(name="Wild", jokers=2, goal=pens.GOALS["jokers wild"])
PARTY = pens.SPOONS.replace(name="Party", rounds=3, next_dealer="opener", ranks="A234567JQK")
BUILT_IN = [bots.RandomBot, bots.Collector, bots.Watcher, bots.Bluffer, bots.Sneak, bots.Veteran]


class Still(bots.Bot):
    def act(self, view, events, rng):
        return None


def careful(env):
    """Any card move, and a grab exactly when it is right."""
    seen = pens.view(env.game, 0)
    mask = env.action_masks()
    if mask[GRAB] and (seen.has_set or seen.holders):
        return GRAB
    mask[[FEINT, GRAB]] = 0
    mask[WAIT] = not mask[:WAIT].any()
    return env.action_space.sample(mask)


def episode(env, seed, policy=careful):
    """What each step gave."""
    env.reset(seed=seed)
    env.action_space.seed(seed)
    steps = [env.step(policy(env))]
    while not any(steps[-1][2:4]):
        steps.append(env.step(policy(env)))
    return steps


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("variant", [*pens.PRESETS.values(), JOKERS, PARTY], ids=lambda v: v.name)
def test_gymnasiums_own_check_passes(variant):
    spec = EnvSpec("Pens-v1", single_env, kwargs={"variant": variant, "render_mode": "ansi"})
    check_env(gymnasium.make(spec).unwrapped)


def test_the_learner_is_the_first_agent_of_the_parallel_environment():
    single, parallel = single_env(pens.SPOONS, rival=Still()), parallel_env(pens.SPOONS)
    given = [(single.reset(seed=3), parallel.reset(seed=3))]
    for action in [FEINT, DRAW_PILE, *[WAIT] * 30, GRAB]:
        given.append((single.step(action), parallel.step({"player_0": action})))
    for one, by_agent in given:
        np.testing.assert_equal(one, [each["player_0"] for each in by_agent])
    assert single.game == parallel.game
    assert single.action_masks().tolist() == given[-1][0][-1]["action_mask"].tolist()


def test_an_episode_ends_when_the_learner_is_out_though_the_game_goes_on():
    env = single_env()
    ((_, reward, terminated, truncated, _),) = episode(env, 1, lambda env: GRAB)
    assert (reward, terminated, truncated, env.game.live) == (0, True, False, (1, 2, 3))
    with pytest.raises(pens.PensError, match="Call reset"):
        env.step(WAIT)


def test_an_episode_ends_when_the_learner_has_won():
    class Rash(bots.Bot):
        def act(self, view, events, rng):
            return pens.Grab(view.seat)

    steps = episode(single_env(rival=Rash()), 1, lambda env: WAIT)
    assert [step[1:3] for step in steps] == [(1, False), (1, False), (2, True)]


def test_a_learner_who_loses_every_round_of_a_fixed_number_plays_them_all():
    steps = episode(single_env(PARTY), 1, lambda env: GRAB)
    assert [step[1:3] for step in steps] == [(0, False), (0, False), (0, True)]


def test_a_long_episode_is_truncated():
    steps = episode(single_env(rival=Still(), max_cycles=3), 1, lambda env: WAIT)
    assert [step[2:4] for step in steps] == [(False, False), (False, False), (False, True)]


@pytest.mark.parametrize(("rival", "variant"), list(product(BUILT_IN, [pens.PENS, JOKERS])))
def test_every_built_in_bot_is_a_rival(rival, variant):
    env = single_env(variant.replace(lives=1), 3, rival=rival(), max_cycles=300)
    for seen, *_, info in episode(env, 1):
        assert env.observation_space.contains(seen)
        assert not info["masked"]


def test_a_rival_is_asked_once_a_cycle_and_gets_each_of_its_own_events_once():
    told = []

    class Diarist(bots.Collector):
        def act(self, view, events, rng):
            told.append(events)
            return super().act(view, events, rng)

    env = single_env(players=2, rival=Diarist(jumpiness=0))
    env.reset(seed=1)
    mine, theirs = env.game.hands
    env.step(FEINT)
    gave = env.game.chosen[1]
    env.step(env.action_masks().argmax())
    env.step(WAIT)
    assert told[0] == (pens.Dealt(1, 0, theirs),)
    assert set(told[1]) == {pens.Reached(0), pens.Chose(1, gave)}
    assert told[2:] == [(pens.Chose(0, None), pens.Passed(gave, min(mine)))]


def test_each_seat_and_each_game_has_a_fresh_copy_of_the_rival():
    calls = []

    class Counting(Still):
        count = 0

        def act(self, view, events, rng):
            self.count += 1
            calls.append(self.count)

    env = single_env(players=3, rival=Counting(), max_cycles=2)
    episode(env, 1), episode(env, 1)
    assert calls == [1, 1, 2, 2] * 2


def test_a_rivals_times_and_stealth_change_nothing():
    odd = bots.Collector(move_time=900, notice_time=900, glance_time=0.001, stealthy=True)
    np.testing.assert_equal(episode(single_env(rival=odd), 2), episode(single_env(), 2))


@pytest.mark.parametrize(("jumpiness", "reward"), [(0, 0), (1, 1)])
def test_a_jumpy_rival_falls_for_a_feint(jumpiness, reward):
    env = single_env(rival=bots.Collector(jumpiness=jumpiness))
    env.reset(seed=1)
    assert [env.step(action)[1] for action in (FEINT, WAIT)] == [0, reward]


def test_a_rival_may_draw_without_naming_a_source():
    class Vague(bots.Bot):
        def act(self, view, events, rng):
            return pens.Draw(1)

    env = single_env(pens.SPOONS, 2, rival=Vague())
    env.reset(seed=1)
    env.step(WAIT)
    assert (len(env.game.hands[1]), len(env.game.stock)) == (5, 43)


@pytest.mark.parametrize(
    ("act", "words"), [(lambda: 1 / 0, "ZeroDivisionError"), (lambda: pens.Draw(1), "illegal")]
)
def test_a_faulty_rival_is_blamed(act, words):
    class Faulty(bots.Bot):
        def act(self, view, events, rng):
            return act()

    env = single_env(rival=Faulty())
    env.reset(seed=1)
    with pytest.raises(bots.BotError, match=f"'Faulty' in seat 1 .*{words}"):
        env.step(WAIT)


def test_a_copy_made_in_the_middle_of_a_game_plays_on_alike():
    env = single_env(pens.SPOONS, rival=bots.Bluffer(bluff_rate=0.3))
    env.reset(seed=1)
    env.step(WAIT)
    twins = [env, copy.deepcopy(env), pickle.loads(pickle.dumps(env))]
    for twin, _ in product(twins, range(30)):
        twin.step(WAIT)
    assert len({twin.game for twin in twins}) == 1


def test_gymnasium_runs_copies_side_by_side():
    vector = gymnasium.vector.SyncVectorEnv([single_env] * 2)
    (one, other), _ = vector.reset(seed=1)
    assert one.tolist() != other.tolist()
    assert vector.step(np.array([GRAB, WAIT]))[2].tolist() == [True, False]


def test_bad_input_is_named():
    with bad_value("write Collector(), not Collector"):
        single_env(rival=bots.Collector)
    with bad_value("max_cycles", "not 0"):
        single_env(max_cycles=0)
    env = single_env()
    with pytest.raises(pens.PensError, match="Call reset"):
        env.step(WAIT)
    with bad_value("The seed", "not -1"):
        env.reset(seed=-1)
    env.reset(seed=np.int64(1))
    with bad_value("action", "0 to 56, not 57"):
        env.step(57)
    assert env.game == pens.deal(pens.new_game(4, seed=1))
