"""A user's goal is stored by name, and never comes back as a built-in one."""

import warnings

import pytest

import pens
from pens import GOALS, SPOONS, Goal, State, Variant, from_json, to_data, to_json
from tests.helpers import bad_value
from tests.saving.helpers import edited

JOKERS = SPOONS.replace(jokers=1)


def mine(name):
    return Goal(name, lambda hand: 0)


@pytest.mark.parametrize("name", GOALS)
def test_a_users_goal_and_a_built_in_one_of_the_same_name_stay_apart(name):
    own = mine(name)
    theirs, ours = (to_data(JOKERS.replace(goal=goal)) for goal in (own, GOALS[name]))
    assert (theirs["own_goal"], ours["own_goal"]) == (True, False)
    assert from_json(Variant, theirs, goals=[own]).goal is own
    assert from_json(Variant, ours, goals=[own]).goal is GOALS[name]
    for goals in (), GOALS.values():
        with bad_value("variant.goal", "a goal of your own", "goals="):
            from_json(Variant, theirs, goals=goals)


def test_a_goal_that_is_not_the_users_must_be_built_in():
    with bad_value("variant.goal must be 'of a kind'", "not 'reds'"):
        from_json(Variant, edited(SPOONS, {"goal": "reds"}), goals=[mine("reds")])


@pytest.mark.parametrize("name", GOALS)
def test_toml_knows_the_built_in_goals_but_searches_the_users_first(name):
    rules, own = f'base = "spoons"\njokers = 1\ngoal = "{name}"', mine(name)
    assert pens.read_variant(rules).goal is GOALS[name]
    assert pens.read_variant(rules, goals=[own]).goal is own


def test_in_toml_only_the_traditional_goal_is_not_taken_for_a_users_of_a_like_name():
    likes = [mine("Of A Kind"), mine("One_Suit")]
    assert pens.read_variant('goal = "of a kind"', goals=likes).goal is pens.OF_A_KIND
    assert pens.read_variant('goal = "one suit"', goals=likes).goal is likes[1]


def test_equal_goals_are_not_confused_from_one_call_to_the_next():
    one, other = mine("mine"), mine("mine")
    text = to_json(pens.new_game(2, SPOONS.replace(goal=one), seed=1))
    for goal in one, other, one:
        assert from_json(State, text, goals=[goal]).variant.goal is goal
    with bad_value("goals="):
        from_json(State, text)


def test_two_goals_of_one_name_get_a_warning_and_the_last_is_used():
    one, other = mine("mine"), mine("mine")
    rules = 'base = "spoons"\ngoal = "mine"'
    with pytest.warns(UserWarning, match="Two different goals .* have the name 'mine'") as got:
        assert pens.read_variant(rules, goals=[one, other]).goal is other
    assert got[0].filename == __file__
    with warnings.catch_warnings(action="error"):
        pens.read_variant(rules, goals=[one, one, Goal("mine", one.missing), *GOALS.values()])
