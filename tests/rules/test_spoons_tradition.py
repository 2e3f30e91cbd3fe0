"""Each thing that the traditional account of Spoons says, in its order."""

import pens
from pens import SPOONS, cards, deal, discard, draw, feint, grab, new_game
from tests.helpers import ann_has_aces, bo_will_draw_a_king, lose, pass_on, refused


def bo_has_kings():
    return discard(draw(bo_will_draw_a_king(), 1), 1, "9s")


def bo_loses(times):
    game = new_game(3, SPOONS, seed=1)
    for _ in range(times):
        game = lose(game, 1)
    return game


def test_there_is_one_spoon_fewer_than_players():
    assert deal(new_game(6, SPOONS, seed=1)).tokens_left == 5


def test_each_gets_four_cards_and_the_rest_is_the_stock():
    game = deal(new_game(3, SPOONS, seed=1))
    assert ([len(hand) for hand in game.hands], len(game.stock)) == ([4, 4, 4], 40)


def test_the_player_left_of_the_dealer_takes_the_top_card_and_discards():
    game = bo_has_kings()
    assert (game.hands[1], game.piles[1]) == (cards("Kc Kd Kh Ks"), cards("9s"))


def test_each_player_has_their_own_pile():
    assert pass_on(bo_has_kings(), 2, "stock").piles == ((), cards("9s"), cards("2c"))


def test_the_next_player_draws_from_the_stock_or_the_pile_on_their_right():
    drawn = [draw(bo_has_kings(), 2, source).hands[2][-1] for source in ("stock", "pile")]
    assert drawn == list(cards("2c 9s"))


def test_each_plays_after_the_player_on_their_right():
    with refused("not_your_turn", "It is not Ann's turn."):
        draw(bo_has_kings(), 0, "stock")
    assert pass_on(bo_has_kings(), 2, "pile").turn == 0


def test_with_the_stock_gone_the_first_player_uses_the_dealers_discards():
    game = deal(new_game(4, SPOONS.replace(when_empty="top"), seed=1))
    while game.stock:
        game = pass_on(game, game.turn, "stock")
    assert pens.legal_actions(game, 1)[:-2] == (pens.Draw(1, "pile"),)
    assert draw(game, 1).hands[1][-1] == game.piles[0][-1]


def test_play_goes_on_while_nobody_has_four_of_a_kind():
    game = bo_will_draw_a_king()
    for _ in range(200):
        game = pass_on(game, game.turn, "stock" if game.stock else "pile")
    assert game.phase == "playing"


def test_a_set_earns_a_spoon_only_after_the_discard():
    assert grab(draw(bo_will_draw_a_king(), 1), 1).holders == ()
    assert grab(bo_has_kings(), 1).holders == (1,)


def test_the_first_spoon_begins_the_scramble():
    assert grab(bo_has_kings(), 1).phase == "scramble"


def test_the_others_grab_at_once_whoever_has_the_turn():
    assert grab(grab(bo_has_kings(), 1), 0).holders == (1, 0)


def test_whoever_gets_no_spoon_loses():
    assert grab(grab(bo_has_kings(), 1), 0).outcome.loser == 2


def test_the_first_toucher_loses_only_if_nobody_has_a_set():
    assert grab(bo_will_draw_a_king(), 0).outcome.loser == 0
    assert grab(bo_has_kings(), 0).holders == (0,)


def test_the_loser_gets_a_letter():
    assert [player.letters for player in bo_loses(1).players] == ["", "S", ""]


def test_the_letters_come_in_order():
    assert [bo_loses(times).players[1].letters for times in (1, 2, 3)] == ["S", "SP", "SPO"]


def test_six_letters_put_a_player_out():
    assert (bo_loses(5).live, bo_loses(6).live) == ((0, 1, 2), (0, 2))


def test_a_spoon_then_goes():
    assert (deal(bo_loses(5)).tokens_left, deal(bo_loses(6)).tokens_left) == (2, 1)


def test_the_game_goes_on_until_one_is_left():
    game = bo_loses(6)
    for _ in range(6):
        assert not game.winners
        game = lose(game, 0)
    assert game.winners == (2,)


def test_a_player_may_reach_at_any_time():
    mid_turn = draw(bo_will_draw_a_king(), 1)
    assert feint(feint(mid_turn, 1), 0).feinting == (0, 1)


def test_a_bluff_can_draw_a_false_grab():
    outcome = grab(feint(bo_will_draw_a_king(), 0), 2).outcome
    assert (outcome.loser, outcome.baited_by) == (2, (0,))


def test_one_can_be_safe_without_ever_looking_at_a_card():
    game = grab(pass_on(bo_has_kings(), 2, "pile"), 1)
    assert grab(game, 2).outcome.loser == 0


def test_a_discard_can_be_passed_straight_on():
    game = pass_on(pass_on(bo_has_kings(), 2, "pile"), 0, "pile")
    assert (game.hands, game.piles) == (bo_has_kings().hands, (cards("9s"), (), ()))


def test_a_spoon_can_be_taken_with_no_reach():
    assert pens.step(ann_has_aces(SPOONS), pens.Grab(0)).events(1) == (pens.TokenTaken(0),)


def test_cards_keep_moving_after_a_spoon_has_gone():
    game = pass_on(grab(bo_has_kings(), 1), 2, "pile")
    assert (game.phase, game.turn) == ("scramble", 0)
