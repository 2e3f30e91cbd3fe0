import itertools
import os
import subprocess
import sys
from functools import partial

import hypothesis
import pytest
from flush import FLUSH_SPOONS
from hypothesis import strategies as st
from pens._values.formats import FORMATS, NEWEST, SINCE

import pens
from pens._values.fields import fields_in_use
from pens.testing import actions, check_variant, states, variants
from tests.helpers import bad_value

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


@hypothesis.given(states(), st.data())
def test_with_no_format_nothing_new_is_drawn(state, data):
    assert pens.to_data(state)["format"] == 1
    for legal in [False] if state.winners else [False, True]:
        action = data.draw(actions(state, legal=legal))
        assert pens.to_data(pens.Record(2, pens.PENS, 1, [action]))["format"] == 1


@pytest.mark.parametrize(
    "has",
    [
        lambda variant: variant.direction == "right",
        lambda variant: variant.direction == "alternate" and variant.passing == pens.Ring(),
        lambda variant: getattr(variant.passing, "matched", False),
        lambda variant: getattr(variant.passing, "jokers", 0) > 2,
        *(lambda variant, goal=goal: variant.goal == goal for goal in pens.GOALS.values()),
    ],
)
def test_format_2_draws_each_new_knob_and_goal(has):
    assert has(hypothesis.find(variants(format=2), has, settings=QUICK))


@pytest.mark.parametrize("legal", [True, False])
@pytest.mark.parametrize(
    "has",
    [
        lambda action: type(action) is pens.AddPlayer,
        lambda action: type(action) is pens.Penalize,
        lambda action: type(action) is pens.Deal and action.piles,
    ],
)
def test_format_2_draws_each_new_action(has, legal):
    ready = pens.new_game(3, pens.SPOONS, seed=1)
    assert has(hypothesis.find(actions(ready, legal=legal, format=2), has, settings=QUICK))


@hypothesis.given(states(format=2), st.data())
def test_format_2_draws_nothing_newer(state, data):
    action = data.draw(actions(state, legal=False, format=2))
    assert pens.to_data(state)["format"] <= 2
    assert pens.to_data(pens.Record(2, pens.PENS, 1, [action]))["format"] <= 2


def has_whole_packs(variant):
    return type(variant.passing) is pens.Stock and not variant.passing.matched


@pytest.mark.parametrize(
    "has",
    [
        lambda variant: variant.next_dealer == "opener",
        lambda variant: variant.rounds and variant.lives,
        lambda variant: variant.rounds == 999 and not variant.lives,
        lambda variant: getattr(variant.passing, "matched", False) and variant.passing.ranks,
        lambda variant: has_whole_packs(variant) and len(variant.passing.ranks) == 2,
        lambda variant: variant.passing.ranks and variant.goal == pens.GOALS["in sequence"],
    ],
)
def test_format_3_draws_each_new_knob_and_option(has):
    assert has(hypothesis.find(variants(format=3), has, settings=QUICK))


def test_format_3_reaches_a_shared_place_after_the_last_round():
    def has_a_shared_place(state):
        places = [player.place for player in state.players if player.out]
        return len(set(places)) < len(places)

    assert hypothesis.find(states(format=3), has_a_shared_place, settings=QUICK).winners


def test_the_newest_format_draws_every_knob_in_the_table():
    wanted = {entry for entry in SINCE if entry.startswith(("Variant.", "Ring.", "Stock."))}
    drawn = set()

    @hypothesis.settings(max_examples=200)
    @hypothesis.given(variants(format=NEWEST))
    def draw(variant):
        for part in variant, variant.passing:
            drawn.update(f"{type(part).__name__}.{knob}" for knob in fields_in_use(part))

    draw()
    assert wanted <= drawn


@pytest.mark.parametrize("format", FORMATS)
@hypothesis.given(st.data(), st.integers(2, 6))
def test_every_variant_seats_two_to_six(format, data, players):
    variant = data.draw(variants(format=format))
    assert len(pens.deal(pens.new_game(players, variant, seed=1)).live) == players


@hypothesis.given(states(players=3, format=2))
def test_newcomers_only_fill_the_places_of_those_who_are_out(state):
    assert len(state.live) <= 3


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
    assert pens.apply(full, data.draw(actions(full, format=2))) != full


def test_a_seeded_test_draws_the_same_variants_under_any_hash_seed():
    program = (
        "import hypothesis as h, pens.testing as t\n"
        "@h.seed(1)\n@h.settings(max_examples=10, database=None, deadline=None, "
        "suppress_health_check=list(h.HealthCheck))\n"
        "@h.given(t.variants(format=3))\n"
        "def show(variant): print(variant)\n"
        "show()"
    )
    environments = [os.environ | {"PYTHONHASHSEED": seed} for seed in "12"]
    one, other = (
        subprocess.check_output([sys.executable, "-c", program], env=env) for env in environments
    )
    assert one == other


@pytest.mark.parametrize("format", [0, 4, "2", True, None])
def test_there_are_three_formats(format):
    for strategy in variants, states, partial(actions, pens.new_game(2, seed=1)):
        with bad_value("format", "1 to 3"):
            strategy(format=format)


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
