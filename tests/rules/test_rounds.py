"""A fixed number of rounds, and the places after the last (rules 6.9 and 6.10)."""

import json

import pytest

import pens
from pens import DroppedOut, Eliminate, Forfeit, GameEnded, LifeLost, Penalize
from tests.helpers import NAMES, after, bad_value, host_saw, lose, refused


def played(losers, seats=3, **knobs):
    """A game of Spoons with no word, in which these seats have lost a round each."""
    state = pens.new_game(NAMES[:seats], pens.SPOONS.replace(**{"word": ""} | knobs), seed=7)
    for seat in losers:
        state = lose(state, seat)
    return state


def lost_by(state, seat):
    """The next round, lost but not yet charged."""
    state = pens.grab(pens.deal(state), seat)
    assert state.outcome.loser == seat
    return state


def places(state):
    assert pens.from_json(pens.State, pens.to_json(state)) == state  # which checks the invariants
    return [player.place for player in state.players]


def test_nobody_sits_out_before_the_last_round():
    game = played([1, 1, 1, 1], rounds=5)
    assert (game.phase, game.live, game.players[1].lives_left) == ("ready", (0, 1, 2), 2)


@pytest.mark.parametrize(
    ("losers", "standings"),
    [
        ([1, 2, 2], [1, 2, 3]),
        ([2], [1, 1, 3]),
        ([0, 2], [2, 1, 2]),
        ([1, 1, 1], [1, 3, 1]),
        ([0, 1, 2], [1, 1, 1]),
        ([0, 1, 2, 2], [2, 2, 4, 1]),
        ([0, 3], [3, 1, 1, 3]),
    ],
)
def test_the_fewest_losses_win_and_equals_share_a_place(losers, standings):
    game = played(losers, len(standings), rounds=len(losers))
    assert (game.phase, places(game)) == ("game_over", standings)
    assert game.winners == game.live == tuple(s for s, at in enumerate(standings) if at == 1)
    assert [player.out for player in game.players] == [at > 1 for at in standings]


def test_those_who_do_not_win_do_not_drop_out():
    game = lost_by(played([0], rounds=2), 2)
    assert host_saw(game, Eliminate()) == (LifeLost(2, "", 2), GameEnded((1,)))


@pytest.mark.parametrize(("word", "letters"), [("", ""), ("NO", "NO"), ("SPOONS", "SPO")])
def test_a_player_has_a_life_more_than_the_rounds_whatever_the_word(word, letters):
    bo = played([1, 1, 1], rounds=3, word=word).players[1]
    assert (bo.letters, bo.lives_left) == (letters, 1)


@pytest.mark.parametrize(
    ("next_dealer", "losers", "dealer"),
    [
        ("left", [2], 1),  # a winner, so the deal stays there
        ("left", [1], 2),
        ("same", [0, 1], 2),
        ("loser", [0, 3], 1),  # round the end of the table
        ("opener", [2, 1], 3),
    ],
)
def test_the_deal_ends_with_a_winner(next_dealer, losers, dealer):
    assert played(losers, 4, rounds=len(losers), next_dealer=next_dealer).dealer == dealer


def test_a_void_round_counts():
    game = pens.redeal(pens.deal(played([], rounds=2)))
    assert places(pens.eliminate(pens.grab(game, 0))) == [3, 1, 1]


def test_a_void_last_round_is_played_again():
    game = pens.redeal(pens.deal(played([0], rounds=2)))
    assert (game.phase, game.round, places(game)) == ("playing", 3, [None] * 3)
    assert places(pens.eliminate(pens.grab(game, 1))) == [2, 2, 1]


def test_only_a_rounds_loss_ends_the_game_after_a_leaver_has_voided_the_last():
    game = pens.deal(played([0], 4, rounds=2))
    assert host_saw(game, Forfeit(3)) == (pens.RoundVoided(), DroppedOut(3, forfeited=True))
    game = after(game, Forfeit(3), Penalize(1))
    assert (game.phase, places(game)) == ("ready", [None, None, None, 4])
    assert places(lose(game, 1)) == [2, 3, 1, 4]


def test_a_leaver_is_placed_below_all_who_stay_however_little_they_lost():
    game = pens.forfeit(played([0, 1], rounds=3), 2)
    assert places(lose(game, 0)) == [2, 1, 3]


@pytest.mark.parametrize("leaver", [0, 1, 2])
def test_leaving_once_the_last_round_is_lost_changes_nothing(leaver):
    game = lost_by(played([0], rounds=2), 1)
    assert pens.forfeit(game, leaver) == pens.eliminate(game)
    assert host_saw(game, Forfeit(leaver)) == (LifeLost(1, "", 2), GameEnded((2,)))


def test_leaving_once_an_earlier_round_is_lost_is_a_forfeit():
    game = lost_by(played([], rounds=2), 1)
    assert host_saw(game, Forfeit(0)) == (LifeLost(1, "", 2), DroppedOut(0, forfeited=True))


def test_penalties_count_as_losses():
    game = after(played([], rounds=2), Penalize(0), Penalize(2))
    assert places(lose(lose(game, 1), 2)) == [1, 1, 3]


def test_penalties_can_put_a_player_out():
    game = after(played([], rounds=1), Penalize(0), Penalize(0))
    assert (game.phase, places(game)) == ("ready", [3, None, None])


@pytest.mark.parametrize("action", [Penalize(1), Forfeit(1), pens.AddPlayer("Di"), pens.Deal()])
def test_nothing_changes_the_result(action):
    with refused("wrong_phase", "The game is over."):
        pens.apply(played([0], rounds=1), action)


def test_a_newcomer_is_level_with_the_worst_and_plays_only_the_rounds_that_are_left():
    game = pens.add_player(played([0, 0], rounds=3), "Di")
    assert (game.players[3].losses, game.players[3].lives_left) == (2, 2)
    assert places(lose(game, 1)) == [3, 2, 1, 3]


def test_a_newcomer_is_placed_above_one_who_was_already_out():
    game = pens.add_player(pens.forfeit(played([0], rounds=2), 2), "Di")
    assert places(lose(game, 1)) == [1, 1, 4, 1]


def test_lives_that_run_out_first_end_the_game_early():
    game = played([0, 2], rounds=5, lives=1)
    assert (game.phase, game.round, places(game)) == ("game_over", 2, [3, 1, 2])


def test_a_last_life_lost_in_the_last_round_is_a_drop_out_as_ever():
    game = lost_by(played([0, 1], 4, rounds=3, lives=2), 1)
    out = (LifeLost(1, "", 0), DroppedOut(1, forfeited=False))
    assert host_saw(game, Eliminate()) == (*out, GameEnded((2, 3)))
    assert places(pens.eliminate(game)) == [3, 4, 1, 1]


def test_the_last_round_may_leave_just_one():
    assert places(played([0, 2], rounds=2, lives=1)) == [3, 1, 2]


@pytest.mark.parametrize("rounds", [0, 1000, True, 2.0, "5"])
def test_rounds_are_a_whole_number_from_1_to_999(rounds):
    with bad_value("rounds must be a whole number from 1 to 999"):
        pens.Variant(rounds=rounds)


@pytest.mark.parametrize("ending", ["last_two", "first_out"])
def test_rounds_go_with_no_other_ending(ending):
    with bad_value("ending must be 'last_one'", ending):
        pens.Variant(rounds=5, ending=ending)


@pytest.mark.parametrize(
    ("scores", "changes", "words"),
    [
        ([(0, 1), (0, 1), (2, 2)], {}, "the last places"),
        ([(0, 1), (1, 1), (1, 3)], {}, "placed by their losses"),
        ([(0, 1), (1, 2), (2, 2)], {}, "placed by their losses"),
        ([(1, 1), (0, 2), (0, 2)], {}, "placed by their losses"),
        ([(0, 1), (1, 3), (1, 3)], {}, "placed by their losses"),
        ([(0, 1), (3, 2), (3, 2)], {}, "placed by their losses"),  # they have no lives left
        ([(0, 1), (1, 2), (1, 2)], {"round": 1}, "the last places"),
        ([(0, 1), (0, 1), (2, 3)], {"round": 1}, "cannot be game_over"),
        ([(0, 1), (0, 1), (2, 3)], {"outcome": None}, "cannot be game_over"),
        ([(0, None), (1, None), (1, None)], {"phase": "ready"}, "the game is over once"),
    ],
)
def test_a_stored_end_that_play_could_not_reach_is_refused(scores, changes, words):
    data = pens.to_data(played([1, 2], rounds=2)) | changes
    for player, (losses, place) in zip(data["players"], scores, strict=True):
        player.update(losses=losses, place=place)
    with bad_value(words):
        pens.from_json(pens.State, json.dumps(data))
