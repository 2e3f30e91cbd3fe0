"""Each thing that the traditional account of Pens says, in its order."""

from itertools import chain

import pens
from pens import PENS, cards, deal, eliminate, feint, grab, new_game, pass_tick
from tests.helpers import ann_has_aces, bad_value, lose, no_sets, stacked


def test_it_takes_two_or_more():
    assert new_game(2, seed=1).live == (0, 1)
    with bad_value("number of players", "not 1"):
        new_game(1, seed=1)


def test_there_is_one_pen_fewer_than_players():
    assert [deal(new_game(n, seed=1)).tokens_left for n in (2, 3, 13)] == [1, 2, 12]


def test_the_pack_is_cut_down_to_one_set_each():
    game = deal(new_game(2, seed=1))
    assert sorted(chain(*game.hands, game.stock)) == sorted(cards("Ac Ad Ah As Kc Kd Kh Ks"))


def test_four_might_play_with_threes_kings_jacks_and_eights():
    game = deal(new_game(4, PENS.replace(ranks="3KJ8"), seed=1))
    assert {str(card) for card in chain(*game.hands)} == {r + s for r in "3KJ8" for s in "cdhs"}


def test_the_pack_is_shuffled_and_each_gets_four():
    one, other = (deal(new_game(5, seed=seed)).hands for seed in (1, 2))
    assert one != other
    assert {len(hand) for hand in one} == {4}


def test_nobody_sees_another_hand():
    seen = pens.to_json(pens.view(no_sets(), 0))
    assert [card for card in chain(*no_sets().hands) if f'"{card}"' in seen] == [
        *cards("Ac Ad Ah Ks")
    ]


def test_no_card_moves_until_the_call():
    game = no_sets()
    for seat in game.live:
        game = pens.choose(game, seat, game.hands[seat][0])
    assert game.hands == no_sets().hands
    assert pens.due(game) == pens.PassTick()


def test_on_the_call_each_passes_any_card_to_the_left():
    game = pass_tick(no_sets(), {0: "Ad", 1: "Qs", 2: "Qc"})
    assert game.hands == (cards("Ac Ah Ks Qc"), cards("Kc Kd Kh Ad"), cards("Qd Qh As Qs"))


def test_passing_repeats_until_a_set_earns_a_pen():
    game = pass_tick(no_sets(), {0: "Ks", 1: "Kc", 2: "Qc"})
    game = pass_tick(game, {0: "Qc", 1: "Qs", 2: "As"})
    assert grab(game, 0).holders == (0,)


def test_the_others_then_grab_too():
    assert grab(grab(ann_has_aces(), 0), 2).holders == (0, 2)


def test_whoever_has_no_pen_drops_out_and_the_rest_play_again():
    game = deal(eliminate(grab(grab(ann_has_aces(), 0), 2)))
    assert ([len(hand) for hand in game.hands], game.tokens_left) == ([4, 0, 4], 1)


def test_it_goes_on_until_one_is_left():
    two_left = lose(lose(new_game(4, seed=1), 0), 3)
    assert (two_left.phase, lose(two_left, 1).phase) == ("ready", "game_over")


def test_the_last_player_wins():
    assert eliminate(grab(stacked(PENS, "Ac Ad Ah As", "Kc Kd Kh Ks"), 1)).winners == (1,)


def test_touching_first_without_a_set_loses_the_round():
    assert grab(ann_has_aces(), 2).outcome.loser == 2


def test_whoever_falls_for_a_feint_first_loses():
    outcome = pens.race(feint(no_sets(), 0), {1: 0.3, 2: 0.2}).outcome
    assert (outcome.loser, outcome.baited_by) == (2, (0,))
