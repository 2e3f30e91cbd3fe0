"""The built-in goals (rules 5.1 and 5.12 to 5.14)."""

import copy
import pickle
from itertools import combinations, combinations_with_replacement

import pytest

import pens
from pens import GOALS, OF_A_KIND, Goal, cards

LOW_TO_HIGH = "A23456789TJQKA"


def all_alike(marks):
    return len(set(marks)) <= 1


# What a set is under each goal, in the words of the rules. A card is its text here.
IS_SET = {
    "of a kind": lambda hand: "Xx" not in hand and all_alike(rank for rank, _ in hand),
    "jokers wild": lambda hand: all_alike(rank for rank, _ in hand if rank != "X"),
    "twos wild": lambda hand: all_alike(rank for rank, _ in hand if rank not in "X2"),
    "one suit": lambda hand: "Xx" not in hand and all_alike(suit for _, suit in hand),
    "in sequence": lambda hand: any(
        sorted(rank for rank, _ in hand) == sorted(LOW_TO_HIGH[low : low + len(hand)])
        for low in range(len(LOW_TO_HIGH) - len(hand) + 1)
    ),
}
EVERY_RANK = "Ac Ad Kc Qd Jh Tc 9s 8c 7d 6c 5h 4c 3d 2c 2h Xx"


@pytest.mark.parametrize(
    ("pack", "size"),
    [
        (EVERY_RANK, 2),
        (EVERY_RANK, 3),
        pytest.param(EVERY_RANK, 4, marks=pytest.mark.slow),
        pytest.param("Ac Ad Kc Qd Jh Tc 5h 4c 3d 2c Xx", 5, marks=pytest.mark.slow),
    ],
)
@pytest.mark.parametrize("name", GOALS)
def test_a_goal_counts_the_fewest_cards_that_must_change(name, pack, size):
    """Every hand, repeats included, against the most cards that it shares with any set."""
    hands = list(combinations_with_replacement(pack.split(), size))
    parts_of_sets = {
        part
        for hand in filter(IS_SET[name], hands)
        for kept in range(size + 1)
        for part in combinations(hand, kept)
    }
    for hand in hands:
        parts = (part for kept in range(size, -1, -1) for part in combinations(hand, kept))
        most_kept = len(next(part for part in parts if part in parts_of_sets))
        assert GOALS[name].missing(cards(hand)) == size - most_kept, hand
        assert GOALS[name].missing(cards(hand[::-1])) == size - most_kept, hand


@pytest.mark.parametrize(
    ("name", "hand", "missing"),
    [
        ("of a kind", "Xx Xx Xx Kc", 3),
        ("of a kind", "Xx Xx Xx Xx", 4),
        ("one suit", "Xx Xx Xx Xx", 4),
        ("in sequence", "Xx Ac 2c 3c", 1),
        ("jokers wild", "Xx Xx Xx Xx", 0),
        ("twos wild", "2c 2d Xx 2s", 0),
        ("twos wild", "2c 2d Kc Qc", 1),
        ("in sequence", "4s Ac 3h 2d", 0),
        ("in sequence", "Jc Qd Kh As", 0),
        ("in sequence", "Qc Kd Ah 2s", 1),
        ("in sequence", "Kc Ad 2h 3s", 1),
        ("in sequence", "Ac 2c 3c 4c 5c 6c 7c 8c", 0),
        ("in sequence", "7c 8c 9c Tc Jc Qc Kc Ac", 0),
        ("in sequence", "Ac Ad 7c 8c 9c 2c 3c Kc", 3),
    ],
)
def test_a_goal_by_example(name, hand, missing):
    assert GOALS[name].missing(cards(hand)) == missing


def test_the_goals_are_listed_by_name_and_cannot_be_changed():
    assert [goal.name for goal in GOALS.values()] == list(GOALS) == list(IS_SET)
    assert GOALS["of a kind"] is OF_A_KIND
    with pytest.raises(TypeError):
        GOALS["mine"] = OF_A_KIND


@pytest.mark.parametrize("name", GOALS)
def test_a_built_in_goal_equals_no_users_goal_of_the_same_name(name):
    assert len({Goal(name, GOALS[name].missing), Goal(name, len), GOALS[name]}) == 2


def test_a_users_goal_named_jokers_wild_needs_no_joker():
    mine = Goal("jokers wild", OF_A_KIND.missing)
    assert pens.PENS.replace(goal=mine).goal is mine


@pytest.mark.parametrize("goal", GOALS.values(), ids=list(GOALS))
def test_a_goal_survives_pickling_and_copying(goal):
    assert pickle.loads(pickle.dumps(goal)) == copy.deepcopy(goal) == goal
