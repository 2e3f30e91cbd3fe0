import itertools
import os
import subprocess
import sys
from typing import Literal, get_args, get_origin

import attrs
import hypothesis
import pytest
from flush import FLUSH_SPOONS
from hypothesis import strategies as st

import pens
from pens.testing import actions, check_variant, states, variants

pytestmark = pytest.mark.slow

QUICK = hypothesis.settings(max_examples=500, phases=[hypothesis.Phase.generate])


@pytest.mark.parametrize("phase", pens.Phase)
def test_states_reach_every_phase(phase):
    found = hypothesis.find(states(), lambda state: state.phase == phase, settings=QUICK)
    assert found.phase == phase


@hypothesis.settings(max_examples=10)
@hypothesis.given(states(pens.SPOONS, players=9))
def test_states_keep_to_a_given_table(state):
    assert (state.variant, len(state.players)) == (pens.SPOONS, 9)


@pytest.mark.parametrize("legal", [True, False])
@pytest.mark.parametrize(
    "has",
    [
        lambda action: type(action) is pens.AddPlayer,
        lambda action: type(action) is pens.Penalize,
        lambda action: type(action) is pens.Deal and action.piles,
    ],
)
def test_actions_include_newcomers_penalties_and_stacked_piles(has, legal):
    ready = pens.new_game(3, pens.SPOONS, seed=1)
    assert has(hypothesis.find(actions(ready, legal=legal), has, settings=QUICK))


def has_whole_packs(variant):
    return type(variant.passing) is pens.Stock and not variant.passing.matched


def test_variants_vary_every_knob_and_meet_its_corners():
    drawn = []
    hypothesis.settings(max_examples=400)(hypothesis.given(variants())(lambda v: drawn.append(v)))()
    parts = [part for variant in drawn for part in (variant, variant.passing)]
    for kind in pens.Variant, pens.Ring, pens.Stock:
        for knob in attrs.fields(kind):
            values = {getattr(part, knob.name) for part in parts if type(part) is kind}
            assert len(values) > 1 or knob.name in ("name", "token", "house_rules"), knob.name
            assert get_origin(knob.type) is not Literal or values == {*get_args(knob.type)}
    assert {variant.goal for variant in drawn} == set(pens.GOALS.values())
    assert any(variant.rounds and variant.lives for variant in drawn)
    assert any(getattr(v.passing, "matched", False) and v.passing.ranks for v in drawn)
    assert any(has_whole_packs(v) and len(v.passing.ranks) == 2 for v in drawn)


def test_states_reach_a_shared_place_after_the_last_round():
    def has_a_shared_place(state):
        places = [player.place for player in state.players if player.out]
        return len(set(places)) < len(places)

    assert hypothesis.find(
        states(pens.PENS.replace(rounds=2), 4), has_a_shared_place, settings=QUICK
    ).winners


@hypothesis.given(st.data(), st.integers(2, 6))
def test_every_variant_seats_two_to_six(data, players):
    variant = data.draw(variants())
    assert len(pens.deal(pens.new_game(players, variant, seed=1)).live) == players


@hypothesis.given(states())
def test_newcomers_bring_no_table_above_six(state):
    assert len(state.live) <= 6


@pytest.mark.parametrize(
    "full",
    [
        pens.new_game(256, seed=1),
        pens.new_game(12, pens.SPOONS.replace(packs=1), seed=1),
        pens.new_game(["Newcomer 1", " Newcomer 2"], seed=1),
    ],
)
@hypothesis.settings(max_examples=30)
@hypothesis.given(data=st.data())
def test_no_newcomer_is_drawn_who_would_be_refused(full, data):
    assert pens.apply(full, data.draw(actions(full))) != full


def test_a_seeded_test_draws_the_same_variants_under_any_hash_seed():
    program = (
        "import hypothesis as h, pens.testing as t\n"
        "@h.seed(1)\n@h.settings(max_examples=10, database=None, deadline=None, "
        "suppress_health_check=list(h.HealthCheck))\n"
        "@h.given(t.variants())\n"
        "def show(variant): print(variant)\n"
        "show()"
    )
    environments = [os.environ | {"PYTHONHASHSEED": seed} for seed in "12"]
    one, other = (
        subprocess.check_output([sys.executable, "-c", program], env=env) for env in environments
    )
    assert one == other


@pytest.mark.parametrize(
    "changes",
    [
        {"goal": "jokers wild", "jokers": 4, "hand_size": 8, "packs": 1},
        {"goal": "jokers wild", "jokers": 1, "matched": True, "direction": "alternate"},
        {"goal": "twos wild", "hand_size": 8, "packs": 1},
        {"goal": "twos wild", "passing": "ring", "ranks": "2"},
        {"goal": "one suit", "jokers": 8, "hand_size": 8},
        {"goal": "one suit", "jokers": 8, "hand_size": 2, "matched": True},
        {"goal": "in sequence", "jokers": 8, "hand_size": 8, "direction": "right"},
        {"goal": "in sequence", "passing": "ring", "ranks": "A2", "hand_size": 2},
        {"jokers": 8, "matched": True, "when_empty": "reshuffle"},
        {"rounds": 2, "next_dealer": "opener", "ranks": "A234567JQK", "goal": "in sequence"},
        {"rounds": 1, "ranks": "AK", "hand_size": 8},
    ],
    ids=str,
)
def test_every_goal_and_pack_passes(changes):
    assert check_variant(pens.read_variant({"base": "spoons", **changes}), examples=10) is None


def test_a_goal_that_forgets_a_hand_of_jokers_is_found():
    def forgetful(hand):
        return max(card.value for card in hand if card != pens.JOKER) % 2

    with pytest.raises(pens.PensError, match=r"raised ValueError\. The hand was Xx Xx Xx Xx"):
        check_variant(pens.SPOONS.replace(goal=pens.Goal("mine", forgetful), jokers=4))


@pytest.mark.parametrize("variant", [*pens.PRESETS.values(), FLUSH_SPOONS], ids=lambda v: v.name)
def test_sound_variants_pass(variant):
    assert check_variant(variant, examples=10) is None


def fickle(hand, calls=itertools.count()):  # noqa: B008
    return next(calls) % 2


def trips_on_a_pair(hand):
    return 1 // (len({card.rank for card in hand}) - 3) and 0


@pytest.mark.parametrize(
    ("missing", "fault"),
    [
        (fickle, "and then"),
        (trips_on_a_pair, "raised ZeroDivisionError. The hand was"),
        (lambda hand: 1, "No hand was found"),
        (lambda hand: 9, "more than a hand"),
        (lambda hand: "none", "whole number"),
    ],
)
def test_a_faulty_goal_is_found(missing, fault):
    with pytest.raises(pens.PensError, match=fault):
        check_variant(pens.SPOONS.replace(goal=pens.Goal("mine", missing)))


def by_turns(*answers):
    """A hook that is not pure."""
    endless = itertools.cycle(answers)
    return lambda *given: next(endless)(*given)


@pytest.mark.parametrize(
    ("hook", "fault"),
    [
        ({"pack": by_turns(lambda cards, *_: cards, lambda cards, *_: cards[1:])}, "two answers"),
        ({"pack": lambda cards, _, round: cards[round:]}, "8 cards in round 44"),
        ({"pack": lambda cards, *_: cards[:24]}, "6 players need at least 25"),
        ({"pack": lambda cards, n, _: cards[: 52 // (n != 5)]}, "for 5 players in round 1"),
        ({"charges": by_turns(lambda *_: [], lambda _, seats: seats)}, "two answers"),
        ({"charges": lambda *_: [0]}, "charges 0, which is no live seat"),
        ({"charges": lambda state, seats: [state.holders[0]]}, "raised IndexError. It was asked"),
    ],
)
def test_a_faulty_house_rule_is_found(hook, fault):
    variant = pens.SPOONS.replace(word="", house_rules=[pens.HouseRule("mine", **hook)])
    with pytest.raises(pens.PensError, match=f"rule 'mine'.*{fault}"):
        check_variant(variant)
