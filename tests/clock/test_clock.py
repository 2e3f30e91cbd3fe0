"""When each action is played, as a room shows it."""

import random

import pytest

import pens
from pens import Choose, Deal, Eliminate, Feint, Forfeit, Grab, PassTick, Race, Redeal
from pens.bots import Bot, Collector, Veteran, play
from pens.live import Room, Timing
from tests.helpers import bad_value, refused
from tests.live.rooms import (
    ANN_HAS_ACES,
    NO_SETS,
    PIG,
    actions,
    dealt,
    played,
    restored,
    timeline,
)

NEW = pens.Record(3, PIG, 7, [])


def test_the_hosts_moves_come_after_their_pauses():
    room = Room(NEW, now=100)
    assert (room.wakes_at, room.advance(100.7)) == (100.8, ())
    room.submit(0, Grab(0), 101)
    times = [(100.8, Deal()), (101, Feint(0)), (101.4, Grab(0)), (104.9, Eliminate())]
    assert played(room, 110) == [*times, (105.7, Deal())]


def test_the_pass_comes_as_soon_as_all_have_chosen():
    room = dealt()
    for seat, card in enumerate(["Ac", "Kc", "Qc"]):
        room.submit(seat, Choose(seat, card), seat + 1)
    assert played(room, 5)[-1] == (3, PassTick())


def test_an_earlier_time_counts_as_the_last():
    room = dealt()
    room.advance(5)
    room.submit(0, Feint(0), 1)
    assert played(room, 0) == [(5, Feint(0))]


@pytest.mark.parametrize(
    ("how", "expected"),
    [
        ({}, [(1, Feint(0)), (1.4, Grab(0))]),
        ({"stealth": True}, [(1.8, Grab(0))]),
        ({"lag": 0.2}, [(1, Feint(0)), (1.2, Grab(0))]),
        ({"lag": 9}, [(1, Feint(0)), (1.1, Grab(0))]),
        ({"lag": 9, "stealth": True}, [(1.5, Grab(0))]),
    ],
)
def test_a_grab_is_a_reach_and_then_a_touch_less_the_lag(how, expected):
    room = dealt(ANN_HAS_ACES)
    room.submit(0, Grab(0), 1, **how)
    assert played(room, 3) == expected


@pytest.mark.parametrize("stealth", [False, True])
@pytest.mark.parametrize("move", [Choose(0, "Ac"), Feint(0), Grab(0), pens.Draw(0)])
def test_a_seat_cannot_move_while_its_hand_is_on_its_way(move, stealth):
    room = dealt(ANN_HAS_ACES)
    room.submit(0, Grab(0), 1, stealth=stealth)
    with refused("hand_on_its_way", "Ann's hand is already on its way."):
        room.submit(0, move, 1.3)
    room.submit(0, Choose(0, "Ac"), 1.8)


def test_a_hand_is_judged_as_it_is_when_it_lands():
    room = dealt()
    room.submit(0, Choose(0, "Ks"), 1)
    room.submit(0, Grab(0), 1)
    room.submit(1, Choose(1, "Kc"), 1.1)
    room.submit(2, Choose(2, "As"), 1.2)
    room.advance(2)
    assert room.state.holders == (0,)


@pytest.mark.parametrize("ending", [Redeal(), Forfeit(2), None])
def test_ending_or_voiding_a_round_drops_the_hands_on_their_way(ending):
    room = dealt(before_deal=0, after_round=0)
    room.submit(0, Grab(0), 1, stealth=True)
    room.host(ending, 1.1) if ending else room.submit(1, Grab(1), 1.1)
    room.submit(0, Feint(0), 1.6)
    assert Grab(0) not in actions(room, 5)
    assert (room.state.round, room.state.phase) == (2, "playing")


def test_hands_that_land_together_are_one_race():
    room = dealt(ANN_HAS_ACES)
    room.submit(0, Grab(0), 1)
    room.submit(1, Grab(1), 2)
    room.submit(2, Grab(2), 2)
    assert played(room, 3)[-1] == (2.4, Race({1: 0, 2: 0}))
    assert room.state.outcome.loser == 1  # with seed 7 the seats shuffle to 2, 1, 0


def test_a_holders_waiting_bluff_outlasts_anothers_touch():
    room = dealt({0: "Ac Ad Ah As"}, players=4)
    room.submit(0, Grab(0), 1)
    room.submit(0, Feint(0), 2)
    room.submit(0, Feint(0), 2)
    room.submit(1, Grab(1), 2)
    assert played(room, 3)[-2:] == [(2.4, Grab(1)), (2.8, Feint(0))]


def test_a_bots_hand_takes_just_as_long_as_a_players_and_may_tie_with_it():
    def room():
        return dealt(ANN_HAS_ACES, {0: Collector()}, reach=4)

    (set_out_at, _), (landed_at, _) = played(room(), 9)
    assert landed_at == pytest.approx(set_out_at + 4)
    tied = room()
    tied.submit(1, Grab(1), set_out_at)
    assert played(tied, 6)[-1] == (landed_at, Race({0: 0, 1: 0}))


def test_a_round_that_lasts_too_long_is_dealt_again():
    room = dealt(idle=None, longest_round=60)
    assert played(room, 150) == [(60, Redeal()), (120, Redeal())]


def loser_of_a_race(signal, lags, pays_lag, rng, seed):
    """Bo and Cy, of equal reflexes, both grab when they see a signal."""
    hands = {0: "Ac Ad Ah As", 1: "Kc Kd Kh Qs", 2: "Qc Qd Qh Ks"}
    if signal == "pass":  # which gives each a set; Ann is quicker than both
        hands = NO_SETS
    room = dealt(hands, seed=seed)
    if signal == "pass":
        room.submit(0, Choose(0, "Ks"), 1)
        room.submit(1, Choose(1, "Qs"), 1)
        room.submit(2, Choose(2, "As"), 1)
    room.submit(0, Grab(0), 1, stealth=signal == "touch")
    shown_at = 1.8 if signal == "touch" else 1
    arrivals = {seat: shown_at + lag + rng.uniform(0.2, 0.35) for seat, lag in lags.items()}
    for seat in sorted(arrivals, key=arrivals.get):
        room.submit(seat, Grab(seat), arrivals[seat], lag=lags[seat] if pays_lag else 0)
    room.advance(4)
    assert room.state.outcome.opener == 0
    return room.state.outcome.loser


@pytest.mark.slow
@pytest.mark.parametrize("signal", ["reach", "touch", "pass"])
def test_a_slow_line_loses_half_its_races_where_it_would_lose_them_all(signal):
    def share_lost(pays_lag, races):
        rng, lags = random.Random(signal), {1: 0.2, 2: 0.02}
        losers = [loser_of_a_race(signal, lags, pays_lag, rng, seed) for seed in range(races)]
        return losers.count(1) / races

    assert 0.45 < share_lost(True, 800) < 0.55
    assert share_lost(False, 50) > 0.95


def test_a_player_who_takes_all_their_time_earns_no_new_deal():
    room = dealt(variant=pens.SPOONS)
    for move in range(1, 100):
        seat = room.state.turn
        legal = pens.legal_actions(room.state, seat)[:-2]
        room.submit(seat, legal[-1], 19.9 * move)
    assert (room.state.round, room.covered) == (1, ())


def test_a_stored_room_keeps_its_count_of_passes():
    room = dealt(most_passes=2)
    for now, cards in (1, ["Ac", "Kc", "Qc"]), (2, ["Ad", "Kd", "Qd"]):
        room.advance(now)
        room = restored(room)
        for seat, card in enumerate(cards):
            room.submit(seat, Choose(seat, card), now)
    assert timeline(room, 3)[-2:] == [(2, PassTick()), (2, Redeal())]


@pytest.mark.parametrize("most", [0, 1.5, True, 10**9 + 1])
def test_most_passes_is_a_whole_number(most):
    with bad_value("most_passes must be a whole number from 1"):
        Timing(most_passes=most)


def test_a_scramble_of_bots_with_nothing_due_ends_at_once():
    class Blind(Bot):
        def act(self, view, events, rng):
            if view.has_set and not view.holders and view.seat == 0:
                return Grab(0)
            return None if view.choice or view.holders[:1] == (view.seat,) else view.legal[0]

    room = dealt(ANN_HAS_ACES, dict.fromkeys(range(3), Blind(notice_time=0.01)), idle=None)
    assert actions(room, 4)[-1] == Race({1: 1, 2: 1})


def test_play_is_a_room_of_bots_stalls_included():
    bots, timing = [Veteran()] * 3, Timing(most_passes=2)
    record = play(bots, PIG, seed=7, timing=timing)
    room = Room(pens.Record(record.players, PIG, 7, []), dict(enumerate(bots)), timing=timing)
    room.advance(1e6)
    assert Redeal() in record.actions
    assert room.record == record


def test_the_idle_move_is_the_discard_that_the_prompt_names():
    deal = Deal(hands={1: "Ac Ad Ah 4c"}, stock="As")
    room = Room(pens.Record(3, pens.SPOONS, 7, [deal, pens.Draw(1)]))
    assert "the 4 of clubs" in room.news(1).prompt
    assert timeline(room, 20) == [(20, pens.Discard(1, "4c"))]
