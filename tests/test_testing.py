import itertools

import hypothesis
import pytest
from flush import FLUSH_SPOONS

import pens
from pens.testing import check_variant, states

QUICK = hypothesis.settings(max_examples=500, phases=[hypothesis.Phase.generate])


@pytest.mark.parametrize("phase", pens.Phase)
def test_states_reach_every_phase(phase):
    found = hypothesis.find(states(), lambda state: state.phase == phase, settings=QUICK)
    assert found.phase == phase


@hypothesis.settings(max_examples=10)
@hypothesis.given(states(pens.SPOONS, players=9))
def test_states_keep_to_a_given_table(state):
    assert (state.variant, len(state.players)) == (pens.SPOONS, 9)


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
