import math
import traceback

import pytest

import pens
from pens import Choose, Deal, Eliminate, Feint, Forfeit, Grab, Redeal
from pens.bots import Bluffer, BotError, Collector, Sneak
from pens.live import Room, Timing
from tests.helpers import bad_value, refused
from tests.live.rooms import (
    ANN_HAS_ACES,
    NO_SETS,
    PIG,
    Absent,
    Broken,
    actions,
    dealt,
    played,
    restored,
)

NEW = pens.Record(3, PIG, 7, [])
BOTS = {0: Collector(), 1: Bluffer(bluff_rate=0.3), 2: Sneak()}


def test_each_step_is_returned_once_and_wakes_at_is_now_until_it_is():
    room = dealt(idle=None, longest_round=None)
    assert room.wakes_at == math.inf
    room.submit(1, Feint(1), 2)
    assert room.wakes_at == 2
    assert [(step.time, step.action) for step in room.advance(2)] == [(2, Feint(1))]
    assert (room.advance(3), room.wakes_at) == ((), math.inf)


def test_steps_are_waiting_at_the_hosts_own_time_though_it_is_rounded_up():
    room = dealt()
    room.submit(1, Feint(1), 2.0006)
    assert room.wakes_at == 2.0006


def test_every_call_first_plays_what_is_due():
    for call in (
        lambda room: room.submit(0, Feint(0), 1),
        lambda room: room.host(Redeal(), 1),
        lambda room: room.cover(0, 1),
        lambda room: room.resume(0, 1),
    ):
        call(room := Room(NEW))
        assert room.times[0] == 0.8


def test_how_often_advance_is_called_changes_nothing():
    seldom, often, on_cue = (Room(NEW, BOTS) for _ in range(3))
    steps = seldom.advance(1e6)
    assert steps == tuple(step for tick in range(2000) for step in often.advance(tick / 7))
    while on_cue.wakes_at < math.inf:
        on_cue.advance(on_cue.wakes_at)
    assert seldom.state.winners
    assert seldom.times == often.times == on_cue.times


def test_a_step_from_a_replay_has_game_time_and_is_still_equal():
    room = Room(NEW, now=100)
    (live,), (replayed,) = room.advance(101), pens.replay(room.record)
    assert (live.time, replayed.time, live) == (100.8, 0.8, replayed)


@pytest.mark.parametrize("is_stored", [False, True])
def test_a_forgotten_opening_time_is_named_and_changes_nothing(is_stored):
    room = Room(NEW, timing=Timing(idle=None))
    room = restored(room) if is_stored else room
    for _ in range(2):
        with bad_value("without now="):
            room.advance(1.8e9)
    assert [step.time for step in room.advance(1)] == [0.8]


def test_a_late_time_is_no_mistake_once_a_room_has_been_told_the_time_or_has_no_player():
    told_later = Room(NEW)
    told_later.advance(0)
    for room in Room(NEW, now=0), told_later, Room(NEW, BOTS):
        assert room.advance(1.8e9)[0].time == 0.8


def test_a_refused_move_has_no_effect():
    room = dealt()
    room.cover(0, 0, Collector(move_time=100))
    with refused("stale_round"):
        room.submit(0, Grab(0), 1, round=2)
    with refused("not_in_hand"):
        room.submit(0, Choose(0, "2c"), 1)
    with refused("wrong_phase"):
        room.host(pens.Penalize(1), 1)
    assert (played(room, 5), room.covered) == ([], (0,))


def test_the_host_may_stack_a_deal_and_seat_or_penalize_a_player():
    room = Room(pens.Record(2, PIG, 7, []), {1: Collector()})
    for action in pens.AddPlayer("Cy"), pens.Penalize(0), Deal(hands=NO_SETS):
        room.host(action, 0.5)
    room.submit(2, Choose(2, "As"), 0.6)
    assert room.state.players[0].letters == "P"
    assert actions(room, 10).count(Deal()) == 0
    room.submit(2, Feint(2), 30)
    assert room.covered == (0,)


def test_a_restart_keeps_the_game_and_forgets_hands_and_covers():
    room = dealt(ANN_HAS_ACES)
    room.cover(1, 1)
    room.submit(0, Grab(0), 1)
    again = Room(room.record, now=50)
    assert (again.state, again.times, again.covered) == (room.state, (None, None), ())
    assert again.advance(60) == ()


def test_a_restart_forgets_what_bots_had_not_noticed():
    record = pens.Record(3, PIG, 7, [Deal(hands=ANN_HAS_ACES), Grab(0)])
    assert Grab(1) in actions(Room(record, {1: Collector(glance_time=1000)}), 3)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda room: room.submit(0, Redeal(), 1), "not a move of seat 0"),
        (lambda room: room.submit(0, Forfeit(0), 1), "not a move of seat 0"),
        (lambda room: room.submit(0, Grab(1), 1), "not a move of seat 0"),
        (lambda room: room.submit(2, Grab(2), 1), "Seat 2 is a bot's"),
        (lambda room: room.resume(2, 1), "Seat 2 is a bot's"),
        (lambda room: room.submit(3, Grab(3), 1), "from 0 to 2"),
        (lambda room: room.submit(0, Grab(0), 1, lag=-0.1), "lag must be"),
        (lambda room: room.submit(0, Grab(0), 1, lag=math.nan), "lag must be"),
        (lambda room: room.submit(0, Grab(0), 1, stealth="no"), "stealth must be"),
        (lambda room: room.submit(0, Grab(0), math.nan), "now must be a time in seconds"),
        (lambda room: room.advance(math.inf), "now must be a time in seconds"),
        (lambda room: room.advance(1.8e18), "at most 10^11"),
        (lambda room: room.submit(0, Grab(0), -1.8e18), "at most 10^11"),
        (lambda room: room.pause(1_798_000_000_000_000_000), "at most 10^11"),
        (lambda room: Room(NEW, now=1.8e18), "at most 10^11"),
        (lambda room: room.host(Redeal(), 1, wait=True), "Only AddPlayer, Penalize and Forfeit"),
        (lambda room: Room(PIG), "from a Record or a State"),
        (lambda room: Timing(recovery=-1), "recovery must be"),
        (lambda room: room.cover(0, 1, Collector), "write Collector()"),
        (lambda room: room.host(Grab(0), 1), "The host may play"),
        (lambda room: room.host(Eliminate(), 1), "The host may play"),
        (lambda room: Timing(reach=0.3), "max_lag must be below"),
        (lambda room: Timing(stealth=0.2), "max_lag must be below"),
        (lambda room: Timing(after_round=None), "after_round must be"),
        (lambda room: Timing(idle=0), "idle must be"),
    ],
)
def test_bad_input_is_named_and_changes_nothing(call, words):
    room = dealt(bots={2: Collector(move_time=100)})
    with bad_value(words):
        call(room)
    assert played(room, 5) == []


class Slippery(Collector):
    def pick(self, view, rng):
        self.move_time = -5
        return super().pick(view, rng)


class Cheat(Collector):
    def act(self, view, events, rng):
        return pens.Discard(view.seat, view.hand[0])


@pytest.mark.parametrize(
    ("bot", "fault", "detail"),
    [
        (Broken(), "raised RuntimeError", "I hold (Qc, Qd, Qh, As)"),
        (Slippery(), "changed its own settings", "move_time must be"),
        (Cheat(), "played an illegal move", "card=Qc"),
        (Absent(move_time=0.01), "does not make the move that it owes, after 50 chances", ""),
    ],
)
def test_a_faulty_bot_is_named_once_and_the_default_stand_in_takes_its_seat(bot, fault, detail):
    room = dealt(bots={1: Collector(), 2: bot})
    room.submit(0, Choose(0, "Ac"), 5)  # the player is not blamed for it
    with pytest.raises(BotError) as caught:
        room.advance(5)
    sent = pens.to_data(caught.value)
    assert (sent["message"], sent["seat"]) == (
        f"The bot {type(bot).__name__!r} in seat 2 {fault}.",
        2,
    )
    assert detail in "".join(traceback.format_exception(caught.value))
    assert (room.wakes_at, room.covered) == (5, ())
    room.cover(0, 9)
    assert tuple(step.action for step in room.advance(1e5)) == room.record.actions[1:]
    assert room.state.winners


def test_the_host_may_give_a_bots_seat_to_another_bot():
    room = dealt(bots={2: Absent()})
    room.cover(2, 1, Collector())
    assert (actions(room, 2.5), room.covered) == ([Choose(2, "As")], ())
