import pytest
from flush import FLUSH

import pens
from pens import PENS, SPOONS, Goal, Ring, Stock, Variant
from tests.helpers import bad_value, no_sets, stacked


def test_replace_reaches_into_the_stock_and_keeps_its_other_knobs():
    house = SPOONS.replace(draws="first").replace(pace="free", word="OX")
    assert (house.passing, house.word) == (Stock(draws="first", pace="free"), "OX")
    assert SPOONS.passing == Stock()


def test_replace_can_change_the_passing_and_its_knobs_at_once():
    assert PENS.replace(passing=Stock(), pace="free").passing == Stock(pace="free")


def test_lives_follow_a_new_word():
    assert pens.new_game(2, SPOONS.replace(word="OX"), seed=1).players[0].lives_left == 2


def test_ranks_are_read_as_people_write_them():
    assert Ring("a, 10 k") == Ring("ATK")


@pytest.mark.parametrize(
    ("base", "changes", "words"),
    [
        (PENS, {"lives": 0}, ["lives", "0"]),
        (PENS, {"hand_size": 1}, ["hand_size", "2 to 8"]),
        (PENS, {"hand_size": 9}, ["hand_size", "9"]),
        (PENS, {"ranks": "AKA"}, ["'A' twice"]),
        (PENS, {"ranks": "AX"}, ["'X'"]),
        (PENS, {"claim": "tocher"}, ["Did you mean 'toucher'?"]),
        (PENS, {"ending": "last-two"}, ["Did you mean 'last_two'?"]),
        (PENS, {"pace": "free"}, ["Ring", "no pace"]),
        (PENS, {"hand_sise": 3}, ["Did you mean 'hand_size'?"]),
        (PENS, {"goal": FLUSH}, ["'flush' needs a Stock"]),
        (PENS, {"token": " "}, ["token", "blank"]),
        (SPOONS, {"pace": "Free"}, ["Did you mean 'free'?"]),
        (SPOONS, {"ranks": "A"}, ["two or more ranks"]),
        (SPOONS, {"hand_size": 5, "packs": 1}, ["5 of a kind takes 2 packs"]),
        (SPOONS, {"packs": 0}, ["packs", "0"]),
    ],
)
def test_a_variant_that_cannot_be_played_is_refused(base, changes, words):
    with bad_value(*words):
        base.replace(**changes)


def test_packs_must_leave_a_stock():
    one_pack = SPOONS.replace(packs=1)
    assert len(pens.deal(pens.new_game(12, one_pack, seed=1)).stock) == 4
    with bad_value("13 players need 2 packs to leave a stock, but packs is 1."):
        pens.new_game(13, one_pack, seed=1)


def test_a_goal_decides_what_a_set_is():
    game = stacked(SPOONS.replace(goal=FLUSH, claim="toucher"), "2h 5h 9h Kh", "Ac Ad Ah As")
    assert pens.grab(game, 0).outcome.loser == 1
    assert pens.grab(game, 1).outcome.loser == 1


def test_a_ring_takes_a_goal_that_its_pack_can_meet():
    three_alike = Goal("three", lambda hand: max(0, pens.OF_A_KIND.missing(hand) - 1))
    assert pens.grab(no_sets(Variant(goal=three_alike)), 1).holders == (1,)


def test_goals_compare_by_name():
    assert len({Goal("flush", len), FLUSH}) == 1
    assert Goal("run", FLUSH.missing) != FLUSH


@pytest.mark.parametrize("missing", [lambda _: None, lambda _: False, lambda _: -1, lambda h: h[9]])
def test_a_faulty_goal_is_named(missing):
    game = no_sets(SPOONS.replace(goal=Goal("mine", missing)))
    with bad_value("'mine'"):
        pens.grab(game, 0)
