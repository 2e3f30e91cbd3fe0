"""Where the tradition is silent. The conformance vectors hold many more cases of each."""

from collections import Counter
from itertools import chain

import pytest

import pens
from pens import PENS, SPOONS, cards, deal, draw, eliminate, feint, forfeit, grab, new_game, race
from tests.helpers import (
    ann_has_aces,
    bad_value,
    bo_will_draw_a_king,
    lose,
    no_sets,
    pass_on,
    refused,
    shuffled_by_the_book,
    stacked,
)


def test_only_the_first_touch_is_judged():
    game = pens.pass_tick(grab(ann_has_aces(), 0), {0: "Ac", 1: "Kc", 2: "Qc"})
    assert grab(game, 1).outcome == pens.Outcome(2, "too_slow", 0, ((0, cards("Ac Ad Ah As")),), ())


def test_a_false_grab_is_a_legal_move():
    assert pens.Grab(0) in pens.legal_actions(no_sets(), 0)


@pytest.mark.parametrize("claim", ["toucher", "anyone"])
def test_a_set_counts_only_at_the_resting_hand_size(claim):
    variant = SPOONS.replace(claim=claim, packs=2)
    five_kings = draw(stacked(variant, "2c 3c 4c 5c", "Kc Kd Kh Ks", stock="Kc"), 1)
    assert grab(five_kings, 1).outcome.reason == "false_grab"


def test_nobody_takes_two_tokens():
    with refused("has_token", "Ann already has their pen."):
        grab(grab(ann_has_aces(), 0), 0)


def test_a_holder_may_keep_passing():
    assert pens.choose(grab(ann_has_aces(), 0), 0, "As").chosen[0] == pens.Card("A", "s")


def test_a_dealt_set_may_be_grabbed_but_need_not_be():
    assert grab(ann_has_aces(), 0).holders == (0,)
    assert pens.due(ann_has_aces()) is None


def test_a_feint_never_changes_who_loses():
    for game in no_sets(), ann_has_aces():
        plain, baited = (race(g, {0: 1, 1: 2}) for g in (game, feint(feint(game, 1), 2)))
        assert plain.outcome.loser == baited.outcome.loser


def test_with_one_feeder_the_sources_are_fixed():
    game = pass_on(bo_will_draw_a_king(SPOONS.replace(draws="first")), 1)
    game = pass_on(pass_on(game, 2), 0)
    assert (game.piles[0], draw(game, 1).hands[1][-1]) == (cards("Ks"), pens.Card("2", "c"))


def with_the_stock_gone(when_empty):
    game = deal(new_game(4, SPOONS.replace(when_empty=when_empty), seed=7))
    while game.stock:
        game = pass_on(game, game.turn, "stock")
    return game


@pytest.mark.parametrize(("when_empty", "in_play"), [("top", 4 * 4 + 1), ("oldest", 52)])
def test_read_literally_only_4n_plus_1_cards_stay_in_play(when_empty, in_play):
    game = with_the_stock_gone(when_empty)
    seen = set(chain(*game.hands))
    for _ in range(200):
        seat, game = game.turn, pass_on(game, game.turn)
        seen.add(game.piles[seat][-1])
    assert len(seen) == in_play


def test_each_reshuffle_takes_the_piles_in_seat_order_and_has_its_own_number():
    game = with_the_stock_gone("reshuffle")
    for number in 1, 2:
        expected = shuffled_by_the_book(list(chain(*game.piles)), f"reshuffle/1/{number}", 7)
        drawn = draw(game, game.turn, "stock")
        assert [drawn.hands[game.turn][-1], *drawn.stock] == expected
        for _ in expected:
            game = pass_on(game, game.turn, "stock")


def test_reshuffles_are_counted_anew_in_each_round():
    plain = with_the_stock_gone("reshuffle")
    reshuffled = draw(plain, plain.turn, "stock")
    assert pens.redeal(reshuffled) == pens.redeal(plain)
    assert pens.to_data(forfeit(reshuffled, 0))["reshuffles"] == 0


def test_a_tie_favours_no_seat():
    games = (stacked(PENS, "Ac Ad Ah As", "Kc Kd Kh Ks", seed=seed) for seed in range(400))
    wins = Counter(race(game, {0: 1, 1: 1}).holders[0] for game in games)
    assert 160 < wins[0] < 240  # four standard deviations either side of half


def test_a_race_tells_nanoseconds_apart():
    now = 1_800_000_000_000_000_000
    assert race(no_sets(), {0: now, 1: now + 1, 2: now + 1}).outcome.loser == 0
    assert race(no_sets(), {0: now + 1, 1: now, 2: now + 1}).outcome.loser == 1


def test_the_deal_goes_round():
    game, dealers = new_game(3, SPOONS, seed=1), []
    for _ in range(4):
        dealers.append(game.dealer)
        game = lose(game, 2)
    assert dealers == [0, 1, 2, 0]


def test_a_ring_starts_over_after_thirteen_ranks():
    game = deal(new_game(15, PENS.replace(ranks="7"), seed=1))
    ranks = Counter(card.rank for card in chain(*game.hands))
    assert ranks == dict.fromkeys("KQJT9865432", 4) | {"7": 8, "A": 8}


def test_a_forfeit_voids_even_a_scramble():
    game = forfeit(grab(ann_has_aces(), 0), 1)
    assert (game.phase, [player.losses for player in game.players]) == ("ready", [0, 0, 0])


def test_the_ending_is_checked_when_a_seat_goes_out():
    game = new_game(2, PENS.replace(ending="first_out", lives=2), seed=1)
    assert (lose(game, 0).winners, lose(lose(game, 0), 0).winners) == ((), (1,))


def test_hands_are_public_only_while_the_round_is_over():
    over = grab(no_sets(), 0)
    shown = [pens.view(game, 1).shown for game in (no_sets(), over, eliminate(over))]
    assert shown == [None, no_sets().hands, None]


def test_the_whole_stock_can_be_stacked():
    game = deal(new_game(12, SPOONS, seed=1), stock="2c 3c 4c 5c")
    assert game.stock == cards("2c 3c 4c 5c")


@pytest.mark.parametrize(
    ("variant", "stack", "message"),
    [
        (PENS, {"hands": {0: "Ac Ad Ah 2s"}}, "The stacked deal has too many of 2s."),
        (PENS, {"hands": {1: "Ac"}}, "A hand is 4 cards, but seat 1 has 1."),
        (PENS, {"stock": "Ac"}, "The deal leaves 0 cards for a stock, not 1."),
        (
            SPOONS,
            {"hands": {0: "Ac Ad Ah 2s"}, "stock": "Ac"},
            "The stacked deal has too many of Ac.",
        ),
    ],
)
def test_a_stack_that_does_not_fit_is_told_what_the_pack_holds(variant, stack, message):
    holds = "Ac Ad Ah As Kc Kd Kh Ks" if variant is PENS else "1 of each of the 52 cards"
    with bad_value(f"{message} The pack holds {holds}."):
        deal(new_game(2, variant, seed=1), **stack)


def test_names_and_the_last_outcome_outlast_the_game():
    game = eliminate(grab(stacked(PENS, "Ac Ad Ah As", "Kc Kd Kh Ks"), 0))
    assert game.players == (
        pens.Player("Ann", 0, "", 1, False, 1),
        pens.Player("Bo", 1, "", 0, True, 2),
    )
    assert game.outcome.loser == 1
