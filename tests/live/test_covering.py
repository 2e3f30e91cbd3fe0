"""Idle players, and the bots that stand in for them."""

import math
import statistics

import pytest

import pens
from pens import Choose, Discard, Draw, Feint, Grab, Redeal
from pens.bots import Bluffer, BotError, Collector, Sneak
from tests.helpers import refused
from tests.live.rooms import ANN_HAS_ACES, Broken, actions, dealt, errors_until, played


def ann_is_idle(**settings):
    room = dealt(**settings)
    room.submit(1, Choose(1, "Kc"), 1)
    room.submit(2, Choose(2, "Qc"), 1)
    return room


@pytest.mark.parametrize("stand_in", [Collector(), Bluffer(bluff_rate=1)], ids=repr)
def test_an_idle_seat_is_covered_and_its_stand_in_makes_the_owed_move_at_once(stand_in):
    room = ann_is_idle(stand_in=stand_in)
    assert (len(played(room, 19.99)), room.covered) == (2, ())
    assert played(room, 20)[2:] == [(20, Choose(0, "Ks")), (20, pens.PassTick())]
    assert room.covered == (0,)


def test_with_no_idle_time_nobody_is_covered():
    room = ann_is_idle(idle=None)
    assert (len(played(room, 500)), room.covered) == (2, ())


def test_idle_time_runs_only_while_a_seat_is_awaited():
    room = dealt(variant=pens.SPOONS)
    room.submit(1, Draw(1), 15)
    room.submit(1, Discard(1, "Kc"), 30)
    room.advance(49.9)
    assert room.covered == ()
    assert played(room, 50)[-1] == (50, Draw(2, "stock"))


def test_a_seat_with_no_token_is_awaited_in_the_scramble():
    room = dealt(ANN_HAS_ACES)
    for seat, card in (1, "Kc"), (2, "Qc"):
        room.submit(seat, Choose(seat, card), 0)
    room.submit(0, Grab(0), 1)
    room.submit(0, Choose(0, "Ac"), 10)
    room.submit(0, Choose(0, "Ad"), 11)
    room.advance(23)
    assert (room.state.phase, room.covered) == ("round_over", (1, 2))


@pytest.mark.parametrize(
    "come_back",
    [
        lambda room: room.resume(0, 20.1),
        lambda room: room.submit(0, Feint(0), 20.1),
        lambda room: room.submit(0, Choose(0, "Ac"), 20.1),
    ],
)
def test_resume_or_any_accepted_move_takes_the_seat_back(come_back):
    room = ann_is_idle()
    come_back(room)
    count = len(room.record.actions)
    room.advance(35)
    assert (room.covered, len(room.record.actions)) == ((), count)


@pytest.mark.parametrize("every", [0.1, 0.4, 3])
def test_feints_do_not_restart_the_idle_time(every):
    room = ann_is_idle()
    for tick in range(1, int(25 / every)):
        room.submit(0, Feint(0), 1 + tick * every)
    assert 20 <= next(t for t, action in played(room, 25) if action == Choose(0, "Ks")) < 20.5


def test_resuming_a_seat_that_is_not_covered_does_not_restart_its_idle_time():
    room = ann_is_idle()
    room.resume(0, 19)
    assert (20, Choose(0, "Ks")) in played(room, 20)


def test_resuming_a_covered_seat_restarts_its_idle_time():
    room = ann_is_idle()
    room.cover(0, 5, Collector(move_time=100))
    room.resume(0, 10)
    assert played(room, 30)[2] == (30, Choose(0, "Ks"))


def test_a_stand_in_waits_for_a_hand_on_its_way():
    room = ann_is_idle(hands=ANN_HAS_ACES)
    room.submit(0, Grab(0), 19.9, stealth=True)
    assert (len(played(room, 20.6)), room.covered) == (2, (0,))
    assert played(room, 20.7)[2] == (20.7, Grab(0))


def test_a_stand_ins_hand_lands_though_the_player_comes_back():
    room = dealt(ANN_HAS_ACES)
    room.cover(0, 0, Collector(move_time=0.01))
    room.resume(0, 0.1)
    with refused("hand_on_its_way"):
        room.submit(0, Grab(0), 0.1)
    assert actions(room, 5) == [Feint(0), Grab(0)]


def test_while_every_player_is_idle_the_game_waits_and_every_timer_stops():
    slow = Collector(move_time=100)
    room, unbroken = (dealt(bots={1: slow, 2: slow}, longest_round=40) for _ in range(2))
    assert played(room, 10_000) == [(20, Choose(0, "Ks"))]
    assert (room.covered, room.wakes_at) == ((0,), math.inf)
    room.resume(0, 10_000)
    unbroken.resume(0, 20)
    later = played(room, 10_039)[1:]
    assert later == [(10_020, Redeal())]
    assert [(time - 9_980, action) for time, action in later] == played(unbroken, 59)[1:]


def test_bots_timers_stop_too():
    def first_bot_move(away_for):
        room = dealt(bots={1: Collector(move_time=60), 2: Collector(move_time=3600)})
        room.resume(0, 20 + away_for)
        return played(room, 200 + away_for)[1][0] - away_for

    assert first_bot_move(1000) == pytest.approx(first_bot_move(0))


def test_the_game_waits_once_the_last_active_player_has_left():
    room = dealt(bots={2: Collector()})
    room.submit(1, Choose(1, "Kc"), 1)
    room.host(pens.Forfeit(1), 21)
    assert (actions(room, 1000)[-1], room.wakes_at) == (pens.Forfeit(1), math.inf)


@pytest.mark.parametrize("leave", [lambda r: r.cover(0, 0), lambda r: r.host(pens.Forfeit(0), 0)])
def test_bots_alone_play_on_and_so_does_a_seat_that_the_host_covered(leave):
    room = dealt(bots={1: Collector(), 2: Collector()})
    leave(room)
    room.advance(1e5)
    assert (bool(room.state.winners), room.wakes_at) == (True, math.inf)


def test_a_seat_that_is_out_is_not_covered():
    room = dealt()
    room.cover(0, 0)
    room.host(pens.Forfeit(0), 1)
    room.cover(0, 2)
    assert room.covered == ()


def test_covering_or_resuming_leaves_other_bots_grabs_on_their_way():
    calm, busy = (dealt(ANN_HAS_ACES, {0: Collector(move_time=0.01)}) for _ in range(2))
    busy.cover(1, 0.05, Collector(move_time=100))
    busy.resume(1, 0.1)
    assert played(busy, 2) == played(calm, 2)
    assert actions(busy, 2) == [Feint(0), Grab(0)]


@pytest.mark.parametrize("watcher", [1, 2], ids=["the stand-in", "another bot"])
def test_covering_a_seat_leaves_a_sneak_unnoticed(watcher):
    def time_to_notice(seed):
        bots = {2: Collector(glance_time=3 if watcher == 2 else 3600)}
        room = dealt(ANN_HAS_ACES, bots, seed=seed)
        room.submit(0, Grab(0), 0, stealth=True)
        room.cover(1, 0.9, Sneak(glance_time=3 if watcher == 1 else 3600))
        return next(time for time, action in played(room, 9) if action == Feint(watcher)) - 0.8

    times = list(map(time_to_notice, range(100)))
    assert min(times) >= 1.5
    assert statistics.mean(times) == pytest.approx(3, rel=0.1)


def test_the_last_stand_ins_grab_lands_before_the_game_waits():
    room = dealt(ANN_HAS_ACES, {1: Collector(), 2: Collector()})
    assert Grab(0) in actions(room, 1000)
    assert (room.covered, room.wakes_at) == ((0,), math.inf)


def test_each_deal_starts_idle_time_afresh():
    room = dealt()
    room.submit(0, Grab(0), 18)
    assert played(room, 42.69)[-1] == (22.7, pens.Deal())
    assert [time for time, _ in played(room, 42.7)[4:]] == [42.7] * 3


def test_resuming_does_not_excuse_an_overdue_move():
    room = ann_is_idle()
    room.submit(0, Feint(0), 19.9)
    room.resume(0, 20.1)
    assert played(room, 20.3)[3:] == [(20.3, Choose(0, "Ks")), (20.3, pens.PassTick())]


def test_the_default_stand_in_never_falls_for_a_reach():
    room = dealt(idle=None)
    room.cover(0, 0)
    for now in range(200):
        room.submit(1, Feint(1), now)
    assert Grab(0) not in actions(room, 200)


def test_a_stand_in_that_raises_is_reported_once_and_replaced():
    room = dealt(stand_in=Broken())
    (error,) = errors_until(room, 20)
    assert (type(error), error.seat) == (BotError, 0)
    assert [(time, type(move)) for time, move in played(room, 20)] == [(20, Choose)] * 3
    for now in range(21, 500, 30):
        room.resume(0, now)
        assert errors_until(room, now) == []
    assert room.state.round > 1


def test_a_goal_that_breaks_even_the_default_stand_in_does_not_hang_the_room():
    is_broken = []
    goal = pens.Goal("fickle", lambda hand: 1 // 0 if is_broken else pens.OF_A_KIND.missing(hand))
    room = ann_is_idle(variant=pens.PENS.replace(goal=goal))
    is_broken.append(True)
    assert len(errors_until(room, 39)) == 1


def test_a_pause_by_the_host_outranks_waiting_for_the_players():
    room = dealt()
    room.advance(30)
    room.pause(30)
    assert room.paused == "host"
    room.unpause(40)
    assert room.paused == "away"
    room.pause(50)
    room.resume(0, 60)
    room.cover(1, 60)
    assert (room.paused, room.covered, room.wakes_at) == ("host", (1, 2), math.inf)
    room.unpause(70)
    assert (room.paused, room.wakes_at) == (None, 70)
