"""Putting a room down and picking it up. The state machine holds it to a twin."""

import json
import math
from collections import Counter

import attrs
import pytest

import pens
from pens import Choose, Feint, Grab
from pens.bots import Bluffer, Bot, BotError, Collector, RandomBot, Sneak, Veteran, Watcher
from pens.live import Room, Snapshot, Timing
from tests.helpers import bad_value
from tests.live.rooms import (
    ANN_HAS_ACES,
    PIG,
    Absent,
    Broken,
    dealt,
    errors_until,
    played,
    restored,
    timeline,
)

EVERY_BOT = [Collector(), Bluffer(bluff_rate=0.3), Sneak(), Watcher(), RandomBot(), Veteran()]


def by_one_process_for_each_message(room, bots, every, until):
    found = []
    for tick in range(1, int(until / every) + 1):
        room = restored(room, bots)
        found += timeline(room, tick * every)
    return found


@pytest.mark.parametrize(("variant", "every"), [(PIG, 0.7), (pens.SPOONS, 3)])
def test_a_room_that_is_stored_again_and_again_plays_the_same_game(variant, every):
    bots, game = dict(enumerate(EVERY_BOT)), pens.new_game(6, variant, seed=1)
    stored, kept = (Room(game, bots) for _ in range(2))
    assert by_one_process_for_each_message(stored, bots, every, 42) == played(kept, 42)


def test_a_watcher_that_has_picked_up_its_cards_keeps_them():
    bots = {0: Watcher(), 1: Watcher()}
    game = pens.forfeit(pens.new_game(3, pens.PENS, seed=1), 2)
    room = Room(game, bots, timing=Timing(longest_round=8))
    room.advance(10.4)
    assert room.state.round == 2
    assert timeline(restored(room, bots), 200) == timeline(room, 200)
    assert room.state.winners


def test_a_winning_grab_still_lands():
    room = dealt(ANN_HAS_ACES)
    room.submit(0, Grab(0), 1)
    room.advance(1.1)
    assert timeline(restored(room), 2) == [(1.4, Grab(0))]


@pytest.mark.parametrize("continue_at", [5000, -3])
@pytest.mark.parametrize("is_paused", [False, True])
def test_the_moment_of_a_snapshot_can_become_another_time(continue_at, is_paused):
    bots = {1: Sneak(), 2: Veteran()}
    room = dealt(ANN_HAS_ACES, bots)
    room.submit(0, Grab(0), 1)
    room.advance(1.25)
    if is_paused:
        room.pause(1.25)
        room.advance(2)
    moment, moved = room.snapshot().now, restored(room, bots, continue_at=continue_at)
    assert (moved.news(0).now, moved.paused) == (continue_at, room.paused)
    room.unpause(moment)
    moved.unpause(continue_at)
    later, expected = timeline(moved, continue_at + 40), timeline(room, moment + 40)
    assert [action for _, action in later] == [action for _, action in expected] != []
    times = [time - moment + continue_at for time, _ in expected]
    assert [time for time, _ in later] == pytest.approx(times, abs=1e-5)


def test_a_snapshot_waits_for_steps_and_errors_to_be_taken():
    room = dealt(bots={2: Broken()})
    room.submit(0, Feint(0), 0)
    with pytest.raises(pens.PensError, match="Call advance first"):
        room.snapshot()
    room.advance(0)
    room.resume(0, 5)
    with pytest.raises(pens.PensError, match="Call advance first"):
        room.snapshot()


def test_a_snapshot_is_a_frozen_value_that_the_room_leaves_alone():
    room = dealt(bots={2: Veteran()})
    snapshot, text = room.snapshot(), pens.to_json(room.snapshot())
    first, second = (timeline(Room.restore(snapshot, {2: Veteran()}), 30) for _ in range(2))
    assert first == second == timeline(room, 30)
    assert (pens.to_json(snapshot), len({snapshot, room.snapshot()})) == (text, 2)
    assert repr(snapshot) == "<Snapshot: Pig, round 1, playing, 3 of 3 players>"
    with pytest.raises(AttributeError):
        snapshot.now = 1


def test_a_snapshot_does_not_grow_with_a_round():
    bots = dict.fromkeys(range(4), Watcher())
    room = Room(pens.new_game(4, pens.SPOONS, seed=2), bots, timing=Timing(longest_round=None))
    room.advance(20)
    early = len(pens.to_json(room.snapshot()))
    room.advance(400)
    assert room.state.round == 1
    assert len(pens.to_json(room.snapshot())) < 1.1 * early < 64_000


def test_a_new_game_has_a_record_and_other_states_do_not():
    game = pens.new_game(["Ann", "Bo"], PIG, seed=7)
    room = Room(game)
    room.advance(1)
    assert (room.record, room.times) == (
        pens.Record(["Ann", "Bo"], PIG, 7, [pens.Deal()], [0.8]),
        (0.8,),
    )
    for other in Room(room.state), Room(pens.penalize(game, 0)), restored(Room(game)):
        for name in "record", "times":
            with pytest.raises(pens.PensError, match="no record or times"):
                getattr(other, name)


@pytest.mark.parametrize(
    ("seats", "words"),
    [([], "Seat 2 was a bot's"), ([1, 2], "Seat 1 is a player's"), ([2, 3], "from 0 to 2")],
)
def test_the_bots_must_be_for_the_seats_that_had_them(seats, words):
    room = dealt(bots={2: Collector()})
    with bad_value(words):
        restored(room, dict.fromkeys(seats, Collector()))


class Generous(Collector):
    def pick(self, view, rng):
        return view.hand[0]


@pytest.mark.parametrize(
    ("bots", "keywords", "card"),
    [({0: Generous()}, {}, "Ac"), ({}, {"stand_in": Generous()}, "Ac"), ({}, {}, "Ks")],
)
def test_a_covered_seat_gets_the_bot_named_or_else_the_stand_in(bots, keywords, card):
    room = dealt()
    room.cover(0, 0, Generous())
    room.advance(1.7)
    assert timeline(restored(room, bots, **keywords), 4)[0][1] == Choose(0, card)


def test_a_bot_that_will_not_move_is_found_out_though_it_is_stored_at_every_waking():
    bots = {2: Absent(move_time=0.1)}
    room = dealt(bots=bots)
    for _ in range(49):
        room.advance(room.wakes_at)
        room = restored(room, bots)
    with pytest.raises(BotError, match="after 50 chances"):
        room.advance(room.wakes_at)


def test_a_bot_that_had_failed_stays_out():
    bots, stand_in = {2: Broken()}, Broken()
    room = dealt(bots=bots, stand_in=stand_in)
    room.cover(0, 0, Broken())
    room.cover(1, 0)
    assert sorted(error.seat for error in errors_until(room, 3.2)) == [0, 1, 2]
    room = restored(room, bots | {0: Broken()}, stand_in=stand_in)
    assert errors_until(room, 1000) == []
    assert room.state.winners


class Learner(Collector):
    def act(self, view, events, rng):
        self.notes = {"wakings": [*getattr(self, "notes", {}).get("wakings", []), rng.gauss()]}
        self.move_time = 1 + len(self.notes["wakings"]) / 10 + abs(sum(self.notes["wakings"]))
        return super().act(view, events, rng)


def test_a_users_bot_keeps_its_notes_its_reflexes_and_its_random_numbers():
    bots = dict.fromkeys(range(3), Learner())
    stored, kept = dealt(bots=bots), dealt(bots=bots)
    assert by_one_process_for_each_message(stored, bots, 1, 20) == played(kept, 20)


LOOP = []
LOOP.append(LOOP)


@pytest.mark.parametrize(
    "notes", [{1: 2}, {"a": (1, 2)}, [{"a"}], Counter("aa"), [math.nan], pens.JOKER, LOOP]
)
def test_notes_that_json_would_change_are_the_bots_fault(notes):
    bot = Bot()
    bot.notes = notes
    with pytest.raises(BotError, match="in seat 1 has notes that cannot be stored") as caught:
        dealt(bots={1: bot}).snapshot()
    assert str(caught.value).endswith("stored.")  # what they hold may be a secret
    assert caught.value.seat == 1


@pytest.mark.slow
def test_a_snapshot_of_a_vast_table_of_veterans_can_be_read():
    bots = dict.fromkeys(range(200), Veteran())
    room = Room(pens.new_game(200, pens.PENS.replace(hand_size=2, lives=9), seed=1), bots)
    while room.state.round < 3:
        room.advance(room.wakes_at)
    assert restored(room, bots).snapshot() == room.snapshot()


def busy_room():
    """At time 2: a sneak that a bot has yet to notice, a waiting grab and a hand on its way."""
    hands = ANN_HAS_ACES | {2: "Qc Qd Qh Js", 3: "Jc Jd Jh Ks"}
    room = dealt(hands, {3: Veteran(glance_time=100, notice_time=100)}, recovery=0.8)
    room.submit(0, Grab(0), 0, stealth=True)
    room.submit(1, Feint(1), 1.9)
    room.submit(1, Grab(1), 1.95)
    room.submit(2, Grab(2), 2)
    room.advance(2)
    return room


def damaged(path, value):
    data = pens.to_data(busy_room().snapshot())
    data["bots"] = json.loads(data["bots"])
    holder = data
    for key in path[:-1]:
        holder = holder[key]
    holder[path[-1]] = value
    return data | {"bots": json.dumps(data["bots"])}


BOT = ["bots", "seated", 0, 1]


@pytest.mark.parametrize(
    ("path", "value", "words"),
    [
        (["format"], 3, "snapshot lacks the key"),
        (["now"], "2", "snapshot.now must be a finite number"),
        (["now"], 1e12, "snapshot: now must be a time in seconds"),
        (
            ["game_time"],
            50_000,
            "snapshot: limit_at has the time 20800, but the game time is 50000",
        ),
        (["has_failed"], True, "snapshot: is_paused must be true"),
        (["due_at"], 3000, "snapshot: due_at must be"),
        (["timing", "reach"], -1, "snapshot.timing: reach must be"),
        (["state", "holders"], [0, 0], "snapshot.state: "),
        (["requests"], [{"type": "redeal"}], "snapshot.requests[0].type must be"),
        (["deadlines"], [[7, 3000]], "snapshot: deadlines names seat 7"),
        (["deadlines"], [[1, 1999]], "snapshot: deadlines has the time 1999"),
        (["covers"], [[3, {"cause": "idle", "silent_until": 0}]], "snapshot: covers names seat 3"),
        (["lands_at"], [[0, 2100]], "names seat 0, which is not able to grab"),
        (["lands_at"], [[2, 1999]], "snapshot: lands_at has the time 1999"),
        (["lands_at"], [[2, math.nan]], "snapshot.lands_at[0][1] must be a whole number"),
        (["back_at"], [], "snapshot: waiting names seat 1"),
        (["back_at"], [[1, 1000]], "snapshot: back_at has the time 1000"),
        (["back_at"], [[1, 2700], [9, 0]], "snapshot: back_at names seat 9"),
        (["bot_seats"], [3, 4], "snapshot: bot_seats names seat 4"),
        (["bots", "seated", 0, 0], 0, "seat 0, which is not a bot's or covered"),
        (["bots", "rng", "words"], "AAAA", "random numbers that are cut off"),
        ([*BOT, "attention", "read_to"], 99, "seated[3].attention does not fit"),
        ([*BOT, "attention", "unnoticed"], [], "seated[3].timers do not fit"),
        ([*BOT, "timers", 0, 1], 5, "seated[3].timers do not fit"),
        ([*BOT, "reflexes", 0], 0, "seated[3].reflexes: move_time"),
        ([*BOT, "remembered"], "[]", "seated[3].remembered is damaged"),
    ],
)
def test_a_damaged_snapshot_says_where(path, value, words):
    with bad_value(words):
        pens.from_json(Snapshot, damaged(path, value))


def test_a_snapshot_that_is_cut_off_says_where():
    snapshot = busy_room().snapshot()
    with bad_value("line 1"):
        pens.from_json(Snapshot, pens.to_json(snapshot)[:-40])
    with bad_value("bots is cut off"):
        Room.restore(attrs.evolve(snapshot, bots=snapshot.bots[:-9]), {3: Veteran()})
