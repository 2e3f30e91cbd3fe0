import copy
import hashlib
import pickle
import random
import subprocess
import sys
from collections import Counter

import numpy as np
import pytest
from pens_env import sensible_policy

import pens
import pens.rl
from pens.rl import DRAW_PILE, DRAW_STOCK, FEINT, GRAB, PLAY_JOKER, WAIT
from tests.helpers import ann_has_aces, bad_value, bo_will_draw_a_king, no_sets, stacked

pytestmark = pytest.mark.slow

JOKERS = pens.SPOONS.replace(jokers=2, goal=pens.GOALS["jokers wild"])


def number(card):
    return 4 * "23456789TJQKA".index(card[0]) + "cdhs".index(card[1])


def counts(cards, length=52):
    numbers = [52 if card == "Xx" else number(card) for card in cards.split()]
    return np.bincount(numbers, minlength=length).tolist() if numbers else [0] * length


def env_at(state, **settings):
    env = pens.rl.parallel_env(state.variant, len(state.players), **settings)
    env.reset(seed=1)
    env.game = state
    return env


def step(env, *actions):
    return env.step({f"player_{seat}": action for seat, action in enumerate(actions)})


def test_an_observation_is_the_hand_and_then_the_table_from_ones_own_seat():
    observations, _, _, _, infos = step(env_at(bo_will_draw_a_king()), FEINT, DRAW_STOCK, WAIT)
    assert observations["player_1"].tolist() == [
        *counts("Kc Kd Kh 9s Ks"),
        *(1, 6, 5, 0, 1, 0, 0, 0),  # Bo has five cards, and the turn
        *(1, 6, 4, 0, 0, 0, 0, 0),
        *(1, 6, 4, 0, 0, 0, 1, 0),  # Ann is feinting
        *(39, 2),
    ]
    allowed = [*map(number, ["9s", "Kc", "Kd", "Kh", "Ks"]), FEINT, GRAB, WAIT]
    assert infos["player_1"]["action_mask"].nonzero()[0].tolist() == allowed


@pytest.mark.parametrize(
    ("direction", "round", "place"),
    [("left", 1, 1), ("right", 1, 2), ("alternate", 1, 1), ("alternate", 2, 2)],
)
def test_seats_come_in_the_order_in_which_cards_travel(direction, round, place):
    game = no_sets(pens.PENS.replace(direction=direction))
    env = env_at(pens.redeal(game) if round == 2 else game)
    seats = step(env, WAIT, FEINT, WAIT)[0]["player_0"][52:-2].reshape(3, 8)
    assert seats[:, 6].nonzero()[0].tolist() == [place]
    assert env.state()[-1] == (place == 2)


def test_an_observation_holds_no_secret():
    swapped = stacked(pens.PENS, "Ac Ad Ah Ks", "Qc Qd Qh As", "Kc Kd Kh Qs")
    one, other = env_at(no_sets()), env_at(swapped)
    seen = step(one, WAIT, number("Kc"))[0], step(other, WAIT, number("As"))[0]
    assert seen[0]["player_0"].tolist() == seen[1]["player_0"].tolist()
    assert seen[0]["player_0"][52 + 8 + 5] == 1  # that Bo has chosen is no secret
    assert one.state().tolist() != other.state().tolist()


def test_the_state_says_where_every_card_lies():
    game = stacked(pens.SPOONS.replace(matched=True, jokers=1), "Ac Ad Ah Ks", "Kc Kd Kh As")
    env = env_at(game)
    assert env.state()[-55:].tolist() == [*counts("Xx"), 1, 0]
    step(env, WAIT, DRAW_STOCK)
    step(env, WAIT, number("As"))
    nothing = counts("", 53)
    assert env.state().tolist() == [
        *(*counts("Ac Ad Ah Ks", 53), *nothing, *nothing, 1, 6, 4, 0, 1, 0, 0, 0, 1),
        *(*counts("Kc Kd Kh Xx"), *nothing, *counts("As", 53), 1, 6, 4, 1, 0, 0, 0, 0, 0),
        *(*nothing, 1, 0),
    ]


def test_the_state_holds_secret_choices():
    env = env_at(no_sets())
    step(env, number("Ks"))
    assert env.state()[53:106].tolist() == counts("Ks", 53)


def test_a_joker_is_the_last_feature_and_the_last_action():
    env = env_at(stacked(JOKERS, "Ac Ad Ah 9h", "Kc Kd Xx 9s", stock="Xx"))
    observations, _, _, _, infos = step(env, WAIT, DRAW_STOCK)
    assert [seen[-1] for seen in observations.values()] == [0, 2]
    assert [info["action_mask"][PLAY_JOKER] for info in infos.values()] == [0, 1]
    step(env, WAIT, PLAY_JOKER)
    assert env.game.piles[1] == (pens.JOKER,)


def test_a_house_rules_pack_may_grow_and_bring_jokers():
    def growing(cards, players, round):
        return cards if round == 1 else [pens.JOKER] * 5000

    rule = pens.HouseRule("jokers", pack=growing)
    env = pens.rl.parallel_env(pens.SPOONS.replace(house_rules=[rule]), 2)
    env.reset(seed=1)
    seen = step(env, GRAB)[0]["player_0"]
    assert seen[-3:].tolist() == [5000 - 8, 1, 4]
    assert env.observation_space("player_0").contains(seen)
    assert env.state_space.contains(env.state())
    assert env.action_space("player_0").n == PLAY_JOKER + 1


@pytest.mark.parametrize(("charged", "rewards"), [((), [1, 1, 1]), ((1, 1, 2), [1, 0, 0])])
def test_a_round_is_survived_by_those_whom_a_house_rule_does_not_charge(charged, rewards):
    rule = pens.HouseRule("scapegoats", charges=lambda state, seats: charged)
    env = pens.rl.parallel_env(pens.PRESETS["pig"].replace(house_rules=[rule]), 3)
    assert false_grabs(env, 0) == [(rewards, [False] * 3)]


def test_a_dict_observation_holds_the_same_arrays():
    boxes, infos = pens.rl.parallel_env().reset(seed=1)
    dicts, _ = pens.rl.parallel_env(observation="dict").reset(seed=1)
    for agent, both in dicts.items():
        assert both["observation"].tolist() == boxes[agent].tolist()
        assert both["action_mask"].tolist() == infos[agent]["action_mask"].tolist()


@pytest.mark.parametrize(
    ("variant", "rewards", "terminations"),
    [
        (pens.PENS, [1, 1, 0], [False, False, True]),
        (pens.PRESETS["pig"], [1, 1, 0], [False, False, False]),
        (pens.PRESETS["tongue"], [2, 2, 0], [True, True, True]),
    ],
)
def test_surviving_a_round_earns_one_and_so_does_winning(variant, rewards, terminations):
    env = env_at(ann_has_aces(variant))
    assert list(step(env, GRAB)[1].values()) == [0, 0, 0]
    _, earned, ended, _, _ = step(env, WAIT, GRAB)
    assert (list(earned.values()), list(ended.values())) == (rewards, terminations)


def false_grabs(env, *seats):
    """The rewards and terminations of some rounds, each of which one seat throws away."""
    env.reset(seed=1)
    steps = [env.step({f"player_{seat}": GRAB}) for seat in seats]
    return [(list(earned.values()), list(ended.values())) for _, earned, ended, _, _ in steps]


@pytest.mark.parametrize(
    ("losers", "last_rewards"),
    [((0, 0, 1), [1, 0, 2]), ((0, 0, 0), [0, 2, 2]), ((0, 1, 2), [2, 2, 1])],
    ids=["one winner", "two winners", "all tie"],
)
def test_all_agents_play_a_fixed_number_of_rounds_and_each_winner_earns_one(losers, last_rewards):
    *earlier, last = false_grabs(pens.rl.parallel_env(pens.PENS.replace(rounds=3), 3), *losers)
    assert earlier == [([seat != loser for seat in range(3)], [False] * 3) for loser in losers[:2]]
    assert last == (last_rewards, [True] * 3)


def test_lives_may_run_out_before_the_rounds():
    env = pens.rl.parallel_env(pens.PENS.replace(rounds=2, lives=1), 4)
    first, second = false_grabs(env, 0, 1)
    assert first == ([0, 1, 1, 1], [True, False, False, False])
    assert second == ([0, 2, 2], [True] * 3)


def test_leading_a_game_that_is_cut_short_is_no_win():
    env = pens.rl.parallel_env(pens.PENS.replace(rounds=3), 3, max_cycles=2)
    assert false_grabs(env, 0, 1)[-1] == ([1, 0, 1], [False] * 3)


@pytest.mark.parametrize("lives", [None, 2])
def test_the_rounds_to_come_are_the_last_feature_and_fit_the_space(lives):
    env = pens.rl.parallel_env(pens.PENS.replace(rounds=999, lives=lives), 3)
    observations = [env.reset(seed=1)[0]["player_1"], step(env, GRAB)[0]["player_1"]]
    assert [(len(seen), seen[-1]) for seen in observations] == [(79, 998), (79, 997)]
    assert all(map(env.observation_space("player_1").contains, observations))
    assert env.state()[-1] == 997
    assert env.state_space.contains(env.state())


def test_a_round_after_a_void_last_one_has_none_to_come():
    env = env_at(pens.redeal(no_sets(pens.PENS.replace(rounds=1))))
    assert env.step({})[0]["player_0"][-1] == 0


def test_a_pack_of_fewer_ranks_keeps_every_cards_number():
    env = env_at(stacked(pens.SPOONS.replace(ranks="A234567JQK"), "Ac Ad 7h 2s", "Kc Kd Kh As"))
    seen = env.step({})[0]["player_0"]
    assert seen[:52].tolist() == counts("Ac Ad 7h 2s")
    assert seen[-2] == 40 - 8


def fingerprint(variant):
    """A hash of the spaces, and of all the arrays and rewards of some seeded games."""
    env, rng = pens.rl.parallel_env(variant, max_cycles=60), random.Random(1)
    given = [[box.high.tolist() for box in (env.observation_space("player_0"), env.state_space)]]
    for seed in range(5):
        _, infos = env.reset(seed=seed)
        while env.agents:
            actions = {a: rng.choice(infos[a]["action_mask"].nonzero()[0]) for a in env.agents}
            spared = {a: n for a, n in actions.items() if n != 55 or rng.random() < 0.2}
            observations, rewards, terminations, _, infos = env.step(spared)
            arrays = [*observations.values(), env.state()]
            given.append([[array.tolist() for array in arrays], rewards, terminations])
    return hashlib.sha256(repr(given).encode()).hexdigest()[:12]


@pytest.mark.parametrize(
    ("variant", "of_release_1_1"),
    [(pens.PENS, "7032d590b6f9"), (pens.SPOONS, "bdd813b4f2d2"), (JOKERS, "bdf3ca7484f0")],
)
def test_a_policy_trained_on_release_1_1_meets_the_same_games(variant, of_release_1_1):
    assert fingerprint(variant) == of_release_1_1


def test_a_grab_is_judged_on_the_hand_that_was_seen():
    env = env_at(no_sets())
    step(env, number("Ks"), WAIT, number("As"))
    # Bo's choice completes a pass that would give Ann her set.
    assert step(env, GRAB, number("Qs"))[1]["player_0"] == 0
    assert env.game.players[0].out


def test_truncation_pays_nothing_and_ends_the_game_for_all():
    env = env_at(no_sets(), max_cycles=1)
    _, rewards, terminations, truncations, _ = env.step({})
    assert (any(rewards.values()), any(terminations.values())) == (False, False)
    assert (list(truncations.values()), env.agents) == ([True] * 3, [])
    assert env.step({}) == ({}, {}, {}, {}, {})


def test_by_default_a_long_game_of_sensible_players_is_played_out():
    env, rng, cycles = pens.rl.parallel_env(pens.SPOONS, 6, observation="dict"), random.Random(1), 0
    observations, _ = env.reset(seed=1)
    while env.agents:
        actions = {agent: sensible_policy(observations[agent], rng) for agent in env.agents}
        observations, cycles = env.step(actions)[0], cycles + 1
    assert cycles > 5000
    assert env.game.winners


def test_by_default_a_round_that_stalls_truncates_the_game():
    env, cycles = pens.rl.parallel_env(pens.PRESETS["pig"], 2), 0
    env.reset(seed=1)
    step(env, WAIT), step(env, GRAB)  # the first round does not count against the second
    while env.agents:
        truncations, cycles = env.step({})[3], cycles + 1
    assert (cycles, env.game.round) == (3 + 200, 2)  # three waits, and then a pass at each step
    assert all(truncations.values())


def test_a_game_cut_short_is_truncated_even_for_an_agent_who_has_just_dropped_out():
    _, _, terminations, truncations, _ = step(env_at(no_sets(), max_cycles=1), GRAB)
    assert list(terminations.values()) == [True, False, False]
    assert list(truncations.values()) == [True, True, True]


def test_a_game_that_ends_in_its_last_cycle_is_not_truncated():
    env = env_at(no_sets(pens.PENS.replace(ending="first_out")), max_cycles=1)
    _, _, terminations, truncations, _ = step(env, GRAB)
    assert (all(terminations.values()), any(truncations.values())) == (True, False)


@pytest.mark.parametrize("observation", ["box", "dict"])
def test_a_reset_gives_the_same_infos_as_a_quiet_step(observation):
    env = pens.rl.parallel_env(observation=observation)
    _, infos = env.reset(seed=1)
    np.testing.assert_equal(infos, env.step({})[4])
    assert (infos["player_0"]["masked"], infos["player_0"]["overdue"]) == (False, False)


def overdue_in(env, *cycles):
    """For each cycle, the seats that were moved for."""
    infos = [step(env, *actions)[4] for actions in cycles]
    return [[int(agent[-1]) for agent in info if info[agent]["overdue"]] for info in infos]


@pytest.mark.parametrize("idling", [WAIT, FEINT, DRAW_PILE])
def test_a_seat_that_owes_a_card_is_moved_for_from_the_fourth_cycle_until_it_plays(idling):
    env = env_at(bo_will_draw_a_king())
    assert overdue_in(env, *[(WAIT, idling)] * 5) == [[], [], [], [1], [1]]
    assert (len(env.game.piles[1]), env.game.turn) == (1, 2)

    env = env_at(bo_will_draw_a_king())
    cycles = [(WAIT, idling)] * 4 + [(WAIT, number("Ks"))]
    assert overdue_in(env, *cycles) == [[], [], [], [1], []]
    assert env.game.piles[1] == pens.cards("Ks")


def test_a_choice_may_stand_while_others_think():
    assert overdue_in(env_at(no_sets()), [number("Ks")], [], [], []) == [[], [], [], [1, 2]]


def test_a_scramble_lasts_four_cycles_at_most_however_the_cards_are_played():
    env = env_at(ann_has_aces())
    assert overdue_in(env, [], [], [GRAB]) == [[], [], []]
    passing = (WAIT, number("Qs"), number("Ks"))
    assert overdue_in(env, *[passing] * 4) == [[], [], [], [1, 2]]
    assert (env.game.round, len(env.agents)) == (2, 2)


def test_nobody_is_made_to_touch_first():
    env = env_at(ann_has_aces(), max_cycles=200)
    while env.agents:
        env.step({})
    assert env.game.round == 1
    assert env.game.hands != ann_has_aces().hands


def deals(env, seed):
    env.reset(seed=seed)
    first = env.game
    env.reset()
    return first, env.game


def test_a_seed_fixes_the_games_after_it_too():
    first, second = deals(pens.rl.parallel_env(), 5)
    assert first == pens.deal(pens.new_game(4, seed=5)) != second
    assert deals(pens.rl.parallel_env(), np.int64(5)) == (first, second)


def test_unseeded_copies_deal_different_games():
    env = pens.rl.parallel_env()
    env.reset()
    copies = env, copy.deepcopy(env), pickle.loads(pickle.dumps(env))
    assert len({deals(each, None)[0] for each in copies}) == 3


@pytest.mark.parametrize("make", [pens.rl.env, pens.rl.parallel_env])
@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"variant": "spoons"}, ["variant", "'spoons'"]),
        ({"players": 1}, ["2 to 256"]),
        ({"max_cycles": 0}, ["max_cycles", "not 0"]),
        ({"max_cycles": 1.5}, ["max_cycles", "not 1.5"]),
        ({"render_mode": "rgb_array"}, ["render_mode", "'ansi' or 'human'"]),
        ({"observation": "Box"}, ["observation", "Did you mean 'box'?"]),
    ],
)
def test_a_bad_setting_is_named(make, settings, words):
    with bad_value(*words):
        make(**settings)


@pytest.mark.parametrize(
    ("actions", "words"),
    [
        *[({"player_1": bad}, ["player_1's action", "0 to 56"]) for bad in (57, -1, 1.0, None)],
        ({"player_1": np.array([1])}, ["player_1's action"]),
        ({"player1": WAIT}, ["no agent 'player1'", "Did you mean 'player_1'?"]),
        ({1: WAIT}, ["no agent 1"]),
    ],
)
def test_a_bad_action_is_named_and_nothing_is_played(actions, words):
    env = env_at(no_sets())
    with bad_value(*words):
        env.step({"player_0": GRAB} | actions)
    assert env.game == no_sets()


def test_actions_must_be_a_mapping():
    with bad_value("mapping by agent"):
        env_at(no_sets()).step([WAIT] * 3)


def test_a_step_before_the_first_reset_is_refused():
    with pytest.raises(pens.PensError, match="Call reset"):
        pens.rl.parallel_env().step({})


def test_an_agent_asked_in_turn_can_take_a_bad_action_back():
    env = pens.rl.env(players=2, max_cycles=1)
    env.reset(seed=1)
    with bad_value("player_0's action"):
        env.step(99)
    env.step(FEINT)
    env.step(WAIT)
    assert env.unwrapped.game.feinting == (0,)
    with bad_value("player_0 has finished", "None"):
        env.step(WAIT)


def test_agents_asked_in_turn_play_the_same_game_for_the_same_rewards():
    in_turn, at_once, rng = pens.rl.env(), pens.rl.parallel_env(), random.Random(1)
    in_turn.reset(seed=1), at_once.reset(seed=1)
    in_turn.unwrapped.game = at_once.game = pens.redeal(at_once.game)
    actions, earned, expected = {}, Counter(), Counter()
    for agent in in_turn.agent_iter():
        _, reward, is_out, _, _ = in_turn.last()
        earned[agent] += reward
        in_turn.step(None if is_out else actions.setdefault(agent, rng.randrange(57)))
        if actions and len(actions) == len(at_once.agents):
            expected.update(at_once.step(actions)[1])
            actions = {}
    assert in_turn.unwrapped.game == at_once.game
    assert earned == expected
    assert sorted(earned.values()) == [0, 1, 2, 4]


def test_names_are_for_rendering(capsys):
    env = pens.rl.parallel_env(players=["Ann", "Bo"], render_mode="human")
    env.reset(seed=1)
    env.step({"player_1": FEINT})
    assert capsys.readouterr().out == f"{env.game}\n\n"
    assert "Ann" in str(env.game)


def test_only_the_environments_and_the_action_numbers_are_public():
    names = ["DRAW_STOCK", "DRAW_PILE", "FEINT", "GRAB", "WAIT", "PLAY_JOKER"]
    assert [getattr(pens.rl, name) for name in names] == [52, 53, 54, 55, 56, 57]
    public = {name for name in vars(pens.rl) if name[0] != "_"}
    assert public == set(pens.rl.__all__) == {*names, "Policy", "env", "parallel_env", "single_env"}


@pytest.mark.parametrize("missing", ["pettingzoo", "gymnasium", "numpy"])
def test_without_the_extra_the_import_says_what_to_install(missing):
    program = f"import sys; sys.modules[{missing!r}] = None; import pens.rl"
    ran = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    last_line = ran.stderr.splitlines()[-1]
    assert last_line == "ImportError: pens.rl needs PettingZoo, from pens-game's `rl` extra."
