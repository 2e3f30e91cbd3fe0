import copy
import pickle
import random
from itertools import product, takewhile

import gymnasium
import numpy as np
import pytest
from gymnasium.envs.registration import EnvSpec
from gymnasium.utils.env_checker import check_env

import pens
from pens import bots
from pens.rl import DRAW_PILE, FEINT, GRAB, WAIT, Policy, single_env
from tests.helpers import bad_value

pytestmark = pytest.mark.slow

JOKERS = pens.SPOONS.replace(name="Wild", jokers=2, goal=pens.GOALS["jokers wild"])
PARTY = pens.SPOONS.replace(name="Party", rounds=3, next_dealer="opener", ranks="A234567JQK")
FIVE_OF_PIG = pens.PRESETS["pig"].replace(rounds=5)
BUILT_IN = [bots.RandomBot, bots.Collector, bots.Watcher, bots.Bluffer, bots.Sneak, bots.Veteran]


class Rash(bots.Bot):
    def act(self, view, events, rng):
        return pens.Grab(view.seat)


class Hoarder(bots.Bot):
    """With a card of every rank, it lets nobody make a set."""

    def pick(self, view, rng):
        ranks = [card.rank for card in view.hand]
        return max(view.hand, key=lambda card: ranks.count(card.rank))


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


class Erratic:
    """Any action now and then, masked or not, but few grabs. It notes what it is given."""

    def __init__(self):
        self.rng, self.given = random.Random(1), []

    def choose(self, observation, mask):
        self.given.append((observation.tolist(), mask.tolist()))
        if self.rng.random() < 0.3:
            return self.rng.choice([FEINT, WAIT, DRAW_PILE, 50] * 4 + [GRAB])
        return self.rng.choice(mask[:FEINT].nonzero()[0].tolist() or [WAIT])


@pytest.mark.parametrize("rival", BUILT_IN)
@pytest.mark.parametrize(
    "variant",
    [FIVE_OF_PIG, PARTY.replace(pace="free"), JOKERS.replace(lives=1, ending="first_out")],
    ids=lambda variant: variant.name,
)
def test_the_environment_and_play_give_the_same_game(variant, rival):
    env, learner, earned = single_env(variant, rival=rival()), Erratic(), 0
    (observation, info), ended = env.reset(seed=1), ()
    while not any(ended):
        assert env.observation_space.contains(observation)
        action = learner.choose(observation, info["action_mask"])
        observation, reward, *ended, info = env.step(action)
        earned += reward

    again = Erratic()
    policy = Policy(lambda observation, mask: again.choose(observation, mask))
    record = bots.play([policy, *[rival()] * 3], variant, seed=env.game.seed)
    # Unlike an episode, `play` goes on after a stall.
    steps = list(takewhile(lambda step: step.action != pens.Redeal(), pens.replay(record)))
    game = steps[-1].state
    assert again.given[: None if game.winners else len(learner.given)] == learner.given
    assert (game.hands, game.round, game.winners) == (
        env.game.hands,
        env.game.round,
        env.game.winners,
    )
    scored = sum(step.action == pens.Eliminate() for step in steps)
    assert earned == scored - game.players[0].losses + (0 in game.winners)


def test_an_episode_ends_when_the_learner_is_out_though_the_game_goes_on():
    env = single_env()
    ((_, reward, terminated, truncated, _),) = episode(env, 1, lambda env: GRAB)
    assert (reward, terminated, truncated, env.game.live) == (0, True, False, (1, 2, 3))
    with pytest.raises(pens.PensError, match="Call reset"):
        env.step(WAIT)


def test_an_episode_ends_when_the_learner_has_won():
    steps = episode(single_env(rival=Rash()), 1, lambda env: WAIT)
    assert (sum(step[1] for step in steps), steps[-1][2:4]) == (3 + 1, (True, False))


def test_a_learner_who_loses_every_round_of_a_fixed_number_plays_them_all():
    steps = episode(single_env(PARTY), 1, lambda env: GRAB)
    assert [step[1:3] for step in steps] == [(0, False), (0, False), (0, True)]


def test_a_long_episode_is_truncated():
    steps = episode(single_env(pens.SPOONS, max_cycles=3), 1, lambda env: WAIT)
    assert [step[2:4] for step in steps] == [(False, False), (False, False), (False, True)]


def test_a_round_that_stalls_truncates_the_episode():
    env = single_env(players=2, rival=Hoarder())
    steps = episode(env, 1)
    assert (steps[-1][1:4], env.game.round) == ((0, False, True), 1)


def test_a_game_in_which_the_learner_would_never_be_asked_is_dealt_again():
    tongue, rival = pens.PRESETS["tongue"], Rash(move_time=0.1)
    env, seeds = single_env(tongue, 2, rival=rival), set()
    for seed in range(10):
        env.reset(seed=seed)
        assert not env.game.winners
        seeds.add(env.game.seed)
    assert 0 < len(seeds & set(map(str, range(10)))) < 10


def test_a_round_survived_before_the_first_question_is_paid_at_the_first_step():
    env = single_env(FIVE_OF_PIG, rival=Rash(move_time=0.1))
    for seed in range(10):
        steps = episode(env, seed, lambda env: WAIT)
        won = 5 - env.game.players[0].losses + (0 in env.game.winners)
        assert sum(step[1] for step in steps) == won


def test_a_round_that_charges_nobody_is_survived():
    variant = pens.PENS.replace(
        rounds=2, house_rules=[pens.HouseRule("mercy", charges=lambda *_: ())]
    )
    steps = episode(single_env(variant), 1, lambda env: GRAB)
    assert [step[1:3] for step in steps] == [(1, False), (2, True)]


def test_the_infos_tell_of_masked_actions_and_of_moves_made_for_the_learner():
    env = single_env()
    env.reset(seed=1)
    infos = [env.step(action)[-1] for action in (DRAW_PILE, WAIT, FEINT, WAIT)]
    assert [info["masked"] for info in infos] == [True, False, False, False]
    assert [info["overdue"] for info in infos] == [False, False, False, True]


@pytest.mark.parametrize(
    ("act", "words"), [(lambda seat: 1 / 0, "ZeroDivisionError"), (pens.Draw, "illegal")]
)
def test_a_faulty_rival_is_blamed(act, words):
    class Faulty(bots.Bot):
        def act(self, view, events, rng):
            return act(view.seat)

    env = single_env(rival=Faulty())
    with pytest.raises(bots.BotError, match=f"'Faulty' in seat . .*{words}"):
        episode(env, 1)


def test_a_copy_made_in_the_middle_of_a_game_plays_on_alike():
    env = single_env(pens.SPOONS, rival=bots.Bluffer(bluff_rate=0.3))
    env.reset(seed=1)
    env.step(WAIT)
    twins = [env, copy.deepcopy(env), pickle.loads(pickle.dumps(env))]
    for twin, _ in product(twins, range(30)):
        twin.step(WAIT)
    assert len({twin.game for twin in twins}) == 1


def test_a_generator_that_is_assigned_fixes_the_games():
    def first_game(seed):
        env = single_env()
        env.np_random = np.random.default_rng(seed)
        env.reset()
        return env.game

    assert first_game(1) == first_game(1) != first_game(2)


def test_a_seed_may_be_past_64_bits():
    env = single_env()
    env.reset(seed=2**200)
    assert env.game.seed == str(2**200)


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
    assert env.game.hands == pens.deal(pens.new_game(4, seed=1)).hands
    env.step(WAIT)
