"""A variant is refused when it is built if, and only if, no hand could meet its goal."""

from itertools import product

import pytest

import pens
from pens import GOALS, SPOONS, Ring, Stock, Variant
from tests.helpers import bad_value

SIZES = range(2, 9)


def builds(**knobs):
    try:
        Variant(**knobs)
    except pens.BadValue:
        return False
    return True


@pytest.mark.parametrize("name", GOALS)
def test_whole_packs_must_hold_a_set(name):
    for size, packs, jokers in product(SIZES, [None, 1, 2], range(9)):
        alike = 4 * (packs or 2)
        expected = {
            "of a kind": alike >= size,
            "jokers wild": jokers > 0 and alike + jokers >= size,
        }.get(name, True)  # one pack has eight cards that are aces or twos, of a suit, or in a run
        passing = Stock(packs=packs, jokers=jokers)
        assert builds(passing=passing, hand_size=size, goal=GOALS[name]) == expected, (
            size,
            passing,
        )


@pytest.mark.slow
@pytest.mark.parametrize("name", GOALS)
@pytest.mark.parametrize(
    ("passing", "has_a_run"),
    [
        (Ring(), True),
        (Ring("2"), True),
        (Ring("78K"), True),
        (Ring("K2"), False),
        (Ring("QJ"), True),
        (Ring("Q"), False),
        (Stock(matched=True, jokers=1), True),
        (Stock(matched=True, jokers=8), True),
    ],
    ids=str,
)
def test_a_matched_pack_must_hold_a_set_when_two_players_are_left(name, passing, has_a_run):
    for size in SIZES:
        expected = {
            "jokers wild": isinstance(passing, Stock),
            "one suit": size == 2,
            "in sequence": size == 2 and has_a_run,
        }.get(name, True)
        assert builds(passing=passing, hand_size=size, goal=GOALS[name]) == expected, size


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"jokers": 9}, ["jokers", "0 to 8", "9"]),
        ({"jokers": -1}, ["jokers", "0 to 8"]),
        ({"jokers": True}, ["jokers", "whole number"]),
        ({"matched": True}, ["matched", "needs jokers"]),
        ({"matched": 1, "jokers": 1}, ["matched", "True or False"]),
        ({"matched": True, "jokers": 1, "packs": 1}, ["matched", "no packs"]),
        (
            {"matched": True, "jokers": 1, "goal": GOALS["one suit"]},
            ["'one suit' needs whole packs"],
        ),
        ({"goal": GOALS["jokers wild"]}, ["'jokers wild' needs a joker"]),
        ({"passing": Ring(), "goal": GOALS["jokers wild"]}, ["'jokers wild' needs a joker"]),
        ({"passing": Ring(), "jokers": 1}, ["Ring", "no jokers"]),
        ({"packs": 1, "hand_size": 5, "jokers": 8}, ["5 of a kind takes 2 packs"]),
        ({"goal": "one suit"}, ["write GOALS['one suit']"]),
        ({"direction": "alternating"}, ["direction", "Did you mean 'alternate'?"]),
    ],
    ids=str,
)
def test_the_refusal_names_the_cause(changes, words):
    with bad_value(*words):
        SPOONS.replace(**changes)


def test_a_matched_stock_takes_a_users_goal_that_only_its_jokers_can_meet():
    two_jokers = pens.Goal("two jokers", lambda hand: max(0, 2 - hand.count(pens.JOKER)))
    assert builds(passing=Stock(matched=True, jokers=2), goal=two_jokers)
    assert not builds(passing=Stock(matched=True, jokers=1), goal=two_jokers)


def test_a_users_goal_may_need_the_packs_of_a_large_table():
    twins = pens.Goal("twins", lambda hand: int(hand[0] != hand[1]))
    variant = pens.SPOONS.replace(hand_size=2, goal=twins)
    assert pens.view(pens.deal(pens.new_game(30, variant, seed=1), hands={0: "Kd Kd"}), 0).has_set
