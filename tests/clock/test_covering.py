"""Idle players, and the bots that stand in for them."""

import math
import statistics

import pytest

import pens
from pens import Choose, Discard, Draw, Feint, Grab, Redeal
from pens.bots import BotError, Collector
from pens.live import Room, Snapshot
from tests.helpers import refused
from tests.live.rooms import (
    ANN_HAS_ACES,
    NO_SETS,
    Absent,
    Broken,
    actions,
    dealt,
    errors_until,
    played,
    timeline,
)


def ann_is_idle(**settings):
    room = dealt(**settings)
    room.submit(1, Choose(1, "Kc"), 1)
    room.submit(2, Choose(2, "Qc"), 1)
    return room


def test_at_the_deadline_the_seat_is_covered_and_parts_with_its_last_card():
    room = ann_is_idle(hands=NO_SETS | {0: "Ks Ac Ad Ah"})
    assert (len(played(room, 19.99)), room.covered) == (2, ())
    assert played(room, 20)[2:] == [(20, Choose(0, "Ah")), (20, pens.PassTick())]
    assert room.covered == (0,)


@pytest.mark.parametrize(("timing", "silence"), [({}, 1.6), ({"recovery": 0, "reach": 2}, 2)])
def test_a_stand_in_is_silent_at_first_and_then_plays_at_its_own_pace(timing, silence):
    room = dealt(**timing)
    room.cover(0, 1, Collector(move_time=0.1))
    ((time, move),) = played(room, 19)
    assert (move, time) == (Choose(0, "Ks"), pytest.approx(1 + silence + 0.1, abs=0.05))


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


def test_a_scramble_ends_at_its_limit_though_a_bot_would_never_notice_it():
    room = dealt(ANN_HAS_ACES, {1: Collector(glance_time=3600), 2: Collector(glance_time=3600)})
    room.submit(0, Grab(0), 1, stealth=True)
    assert played(room, 22)[-1] == (21.8, pens.Race({1: 1, 2: 1}))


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


def test_a_stand_ins_hand_lands_though_the_player_comes_back():
    room = dealt(ANN_HAS_ACES)
    room.cover(0, 0, Collector(move_time=0.01))
    room.resume(0, 1.7)
    with refused("hand_on_its_way"):
        room.submit(0, Grab(0), 1.7)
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


def test_covering_a_seat_leaves_a_sneak_unnoticed_by_other_bots():
    def time_to_notice(seed):
        room = dealt(ANN_HAS_ACES, {2: Collector()}, seed=seed)
        room.submit(0, Grab(0), 0, stealth=True)
        room.cover(1, 0.9, Absent())
        return next(time for time, action in played(room, 9) if action == Feint(2)) - 0.8

    times = list(map(time_to_notice, range(100)))
    assert min(times) >= 1.5
    assert statistics.mean(times) == pytest.approx(3, rel=0.1)


def test_each_deal_starts_idle_time_afresh():
    room = dealt()
    room.submit(0, Grab(0), 18)
    assert played(room, 42.69)[-1] == (22.7, pens.Deal())
    assert [time for time, _ in played(room, 42.7)[4:]] == [42.7] * 4  # all choose, and pass


def test_the_default_stand_in_never_falls_for_a_reach():
    room = dealt(idle=None)
    room.cover(0, 0)
    for now in range(200):
        room.submit(1, Feint(1), now)
    assert Grab(0) not in actions(room, 200)


def test_a_stand_in_that_raises_is_reported_once_and_replaced():
    room = dealt(bots={1: Collector(), 2: Collector()}, stand_in=Broken())
    room.cover(0, 0)
    (error,) = errors_until(room, 1e4)
    assert (type(error), error.seat) == (BotError, 0)
    assert room.state.winners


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
    assert (room.paused, room.wakes_at) == (None, 71.6)


@pytest.mark.parametrize(
    ("hook", "due"), [("charges", pens.Eliminate()), ("pack", pens.Deal())], ids=["charges", "pack"]
)
def test_a_house_rule_that_goes_wrong_is_raised_once_and_its_move_stays_due(hook, due):
    is_broken = []
    hooks = {
        "charges": lambda state, seats: 1 // 0 if is_broken else seats,
        "pack": lambda cards, players, round: 1 // 0 if is_broken and round > 1 else cards,
    }
    rule = pens.HouseRule("fickle", **{hook: hooks[hook]})
    room = dealt(variant=pens.PENS.replace(house_rules=[rule]))
    room.submit(0, Grab(0), 1)
    is_broken.append(True)
    assert room.outbox(room.advance(2))[1].view.outcome.loser == 0
    (error,) = errors_until(room, 100)
    assert (type(error), "'fickle'" in str(error)) == (pens.BadValue, True)
    stored = pens.to_json(room.snapshot())
    room = Room.restore(pens.from_json(Snapshot, stored, house_rules=[rule]))
    assert (room.advance(200), room.paused, room.wakes_at) == ((), "host", math.inf)
    is_broken.clear()
    room.unpause(300)
    assert timeline(room, 300) == [(300, due)]
