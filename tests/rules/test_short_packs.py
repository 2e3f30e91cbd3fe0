"""Packs of fewer ranks (rule 2.11)."""

from itertools import combinations, product

import pytest

import pens
from tests.helpers import bad_value, shuffled_by_the_book

FORTY = pens.SPOONS.replace(ranks="A234567JQK")


def pack(variant, seats):
    game = pens.deal(pens.new_game(seats, variant, seed=7))
    return sorted([*game.stock, *(card for hand in game.hands for card in hand)])


def of_ranks(ranks):
    return [pens.Card(rank, suit) for rank in ranks for suit in "cdhs"]


def test_packs_keep_their_usual_order_and_jokers_come_last():
    game = pens.deal(pens.new_game(2, FORTY.replace(packs=2, jokers=1), seed=7))
    unshuffled = of_ranks("AKQJ765432") * 2 + [pens.JOKER]
    assert list(game.stock) == shuffled_by_the_book(unshuffled, "deal/1", 7)[8:]


@pytest.mark.parametrize(("seats", "packs"), [(2, 1), (9, 1), (10, 2), (19, 2), (20, 3)])
def test_the_fewest_packs_of_forty_that_leave_a_stock_are_used(seats, packs):
    assert pack(FORTY, seats) == sorted(of_ranks("A234567JQK") * packs)


def test_jokers_do_not_count_towards_a_stock():
    assert len(pack(FORTY.replace(jokers=2), 10)) == 82


def test_fixed_packs_seat_fewer():
    variant = FORTY.replace(packs=1)
    with bad_value("10 players need 2 packs"):
        pens.new_game(10, variant, seed=7)
    with bad_value("10 players need 2 packs"):
        pens.add_player(pens.new_game(9, variant, seed=7), "Late")


def test_the_largest_table_can_play_with_the_smallest_pack():
    game = pens.deal(pens.new_game(256, pens.SPOONS.replace(ranks="AK", hand_size=8), seed=7))
    assert len(game.stock) == 8
    assert pens.from_json(pens.State, pens.to_json(game)) == game


@pytest.mark.parametrize(("ranks", "used"), [("7", "7AK"), ("3K", "3KA"), ("2345", "234")])
def test_a_matched_stock_uses_its_ranks_first_as_a_ring_does(ranks, used):
    variant = pens.SPOONS.replace(matched=True, jokers=1, ranks=ranks)
    assert pack(variant, 3) == sorted([*of_ranks(used), pens.JOKER])


def test_ranks_are_written_as_in_a_ring():
    assert pens.Stock(ranks="a, 10, k").ranks == "ATK"


@pytest.mark.parametrize(
    ("ranks", "words"), [("A", "two or more"), ("AA", "twice"), ("AX", "has 'X'"), (40, "text")]
)
def test_ranks_that_make_no_pack_are_refused(ranks, words):
    with bad_value("ranks", words):
        pens.Stock(ranks=ranks)


def test_a_card_of_another_rank_cannot_be_stacked():
    with bad_value("too many of 8c", "1 of each of the 40 cards of the ranks A234567JQK."):
        pens.deal(pens.new_game(2, FORTY, seed=7), stock="8c")


def test_many_jokers_are_not_mistaken_for_a_pack():
    variant = pens.SPOONS.replace(ranks="AK", jokers=8)
    with bad_value("2 of each of the 8 cards of the ranks AK, and 8 of Xx."):
        pens.deal(pens.new_game(2, variant, seed=7), stock="8c")


def can_be_played(goal, **knobs):
    try:
        pens.SPOONS.replace(goal=pens.GOALS[goal], **knobs)
    except pens.BadValue:
        return False
    return True


@pytest.mark.parametrize(
    ("goal", "knobs", "possible"),
    [
        ("in sequence", {"ranks": "A234567JQK", "hand_size": 7}, True),
        ("in sequence", {"ranks": "A234567JQK", "hand_size": 8}, False),
        ("in sequence", {"ranks": "67JQ"}, False),
        ("in sequence", {"ranks": "QKA2"}, False),
        ("in sequence", {"ranks": "JQKA"}, True),
        ("in sequence", {"ranks": "QKA", "jokers": 2}, False),
        ("one suit", {"ranks": "AKQ"}, False),  # two players get just one pack
        ("one suit", {"ranks": "AKQ", "packs": 2}, True),
        ("one suit", {"ranks": "AK"}, True),  # and here they get two
        ("twos wild", {"ranks": "AKQ", "packs": 1, "hand_size": 5}, False),
        ("twos wild", {"ranks": "AKQ", "packs": 1, "hand_size": 5, "jokers": 1}, True),
        ("twos wild", {"ranks": "2KQ", "packs": 1, "hand_size": 5}, True),
        ("of a kind", {"ranks": "AKQ", "packs": 1, "hand_size": 5}, False),
        ("of a kind", {"ranks": "AKQ", "hand_size": 8}, True),
        ("jokers wild", {"ranks": "AKQ", "hand_size": 8, "jokers": 1}, True),
        ("in sequence", {"ranks": "AQ", "hand_size": 2, "jokers": 1, "matched": True}, False),
        ("in sequence", {"ranks": "K", "hand_size": 2, "jokers": 1, "matched": True}, True),
    ],
)
def test_a_goal_that_no_hand_could_meet_is_refused(goal, knobs, possible):
    assert can_be_played(goal, **knobs) == possible


@pytest.mark.slow
@pytest.mark.parametrize("goal", pens.GOALS)
def test_a_goal_is_refused_just_when_trying_every_hand_finds_no_set(goal):
    every_ranks = "A2", "KQ", "A23", "Q2K", "K95", "5432", "A2KQ"
    for ranks, size, jokers in product(every_ranks, (2, 3, 4, 5), (1, 2)):
        cards = of_ranks(ranks) + [pens.JOKER] * jokers
        has_a_set = not all(map(pens.GOALS[goal].missing, combinations(cards, size)))
        assert can_be_played(goal, ranks=ranks, hand_size=size, jokers=jokers, packs=1) == has_a_set


def test_the_refusal_of_a_goal_names_the_pack():
    with bad_value("'one suit'", "12 cards of the ranks AKQ"):
        pens.SPOONS.replace(ranks="AKQ", goal=pens.GOALS["one suit"])
