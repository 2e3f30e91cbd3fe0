import pickle
import random
from collections import Counter

import pytest

import pens

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def one_round():
    from spiel import OneRound

    return OneRound


def after(game, moves):
    state = game.new_initial_state()
    for move in moves.split():
        state.apply_action(state.string_to_action(move))
    return state


@pytest.mark.parametrize(
    ("variant", "players", "passes"),
    [
        (pens.PENS, 2, 0),
        (pens.PENS, 3, 4),
        (pens.PRESETS["pig"].replace(direction="right", hand_size=3, ranks="72"), 5, 9),
    ],
)
def test_openspiels_own_test_passes(one_round, variant, players, passes):
    import pyspiel

    game = one_round(variant, players, passes)
    pyspiel.random_sim_test(game, num_sims=20, serialize=False, verbose=False)


def test_a_hand_is_dealt_as_often_as_it_has_ways_to_take_its_suits(one_round):
    game = one_round(players=2)
    ways = Counter({game.hands[hand]: 70 * p for hand, p in after(game, "").chance_outcomes()})
    assert ways == pytest.approx({"AAAA": 1, "AAAK": 16, "AAKK": 36, "AKKK": 16, "KKKK": 1})


def test_a_seat_knows_only_its_own_hand_and_what_it_gave_and_got(one_round):
    state = after(one_round(), "AAAK KKQQ AKQQ K Q Q A")
    told = [state.information_state_string(seat) for seat in range(3)]
    assert told == ["0: AAAK K>Q", "1: KKQQ Q>K", "2: AKQQ Q>Q"]


@pytest.mark.parametrize(
    ("moves", "safety"),
    [
        ("AAAA KKKQ KQQQ", [1, 1 / 2, 1 / 2]),
        ("AAAK KKKQ AQQQ K Q A", [2 / 3] * 3),
        ("AAAK KKQQ AKQQ K Q A", [1, 1 / 2, 1 / 2]),
        ("AAKQ AKKQ AKQQ A K Q Q A K", [2 / 3] * 3),
    ],
    ids=["dealt a set", "three sets", "one set", "called off"],
)
def test_the_payoff_is_the_chance_of_being_safe(one_round, moves, safety):
    state = after(one_round(), moves)
    assert state.is_terminal()
    assert state.returns() == pytest.approx(safety)


def test_a_variant_with_a_stock_is_refused(one_round):
    with pytest.raises(ValueError, match="Spoons has a stock"):
        one_round(pens.SPOONS)


def test_a_solved_policy_can_be_pickled(one_round):
    from open_spiel.python.algorithms.cfr import CFRSolver

    solver = CFRSolver(one_round(pens.PRESETS["pig"], players=2, passes=1))
    solver.evaluate_and_update_policy()
    policy = solver.average_policy()
    again = pickle.loads(pickle.dumps(policy))
    assert again.to_dict() == policy.to_dict()
    assert again.game.opening == policy.game.opening
    assert again.states[0].legal_actions() == policy.states[0].legal_actions()


def test_public_information_holds_no_hand(one_round):
    from open_spiel.python.observation import make_observation
    from pyspiel import IIGObservationType, PrivateInfoType

    game = one_round()
    public = IIGObservationType(True, True, PrivateInfoType.NONE)
    states = [after(game, moves) for moves in ("AAAK KKQQ AKQQ K Q Q", "AAKQ AKKQ AKQQ A K Q")]
    told = {make_observation(game, public).string_from(s, seat) for s in states for seat in (0, 1)}
    assert told == {"1 passes"}


def test_a_resampled_state_looks_the_same_to_its_seat_alone(one_round):
    game = one_round()
    state, sampler = after(game, "AAKQ AKKQ AKQQ A K Q"), random.Random(1).random
    samples = [state.resample_from_infostate(0, sampler) for _ in range(10)]
    assert {each.information_state_string(0) for each in samples} == {"0: AAKQ A>Q"}
    assert len({each.information_state_string(1) for each in samples}) > 1
