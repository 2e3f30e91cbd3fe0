"""Snapshots that 1.2 wrote go on as `tests/saving/stored_rooms.py` says that they would have."""

import json

import pytest

import pens
from pens import Choose, Deal, Discard, Eliminate, Feint, Grab, PassTick, Race
from pens.bots import Bluffer, Collector, Sneak, Veteran, Watcher
from pens.live import Room, Snapshot
from tests.live.rooms import Absent, Broken, restored
from tests.saving.stored_rooms import DEALT_AT, FOLDER, ROOMS

BOTS = {
    "bot_in_flight": {0: Collector()},
    "bot_covered": {2: Watcher()},
    "away": {1: Collector(), 2: Collector()},
    "veterans": dict(enumerate([Bluffer(), Veteran(), Veteran(), Sneak()])),
    "failed_bot": {2: Broken()},
    "game_over": {0: Collector(), 1: Collector()},
}


def opened(name, **keywords):
    snapshot = pens.from_json(Snapshot, (FOLDER / f"{name}.json").read_bytes())
    return Room.restore(snapshot, BOTS.get(name), **keywords)


def after_the_deal(room, until):
    steps = room.advance(DEALT_AT + until)
    return [(round(step.time - DEALT_AT, 3), step.action) for step in steps]


@pytest.mark.parametrize("name", ROOMS)
def test_each_keeps_its_game_and_can_be_stored_again_and_played_out(name):
    old, room = json.loads((FOLDER / f"{name}.json").read_bytes()), opened(name)
    new = pens.to_data(room.snapshot())
    assert (new["timing"], room.paused) == (old["timing"] | {"most_passes": 200}, old["paused"])
    assert new["now"] == pytest.approx(old["now"], abs=0.001)
    for key in "players", "round", "phase", "hands", "chosen", "stock", "piles", "holders", "seed":
        assert new["state"][key] == old["state"][key]
    assert list(room.state.feinting) == old["state"]["feinting"]
    room = restored(room, BOTS.get(name))
    room.unpause(DEALT_AT)
    for seat in set(room.state.live) - set(BOTS.get(name, ())):
        room.cover(seat, DEALT_AT)
    assert room.advance(DEALT_AT + 300) or room.state.winners
    assert room.state.round > old["state"]["round"] or room.state.winners


@pytest.mark.parametrize(
    ("name", "until", "expected"),
    [
        ("grab_in_flight", 2, [(1.3, Grab(0))]),
        ("sneak", 2, [(1.8, Grab(0))]),
        ("waiting_grab", 3, [(1.8, Feint(1)), (2.2, Grab(1))]),
        ("followed_false_grab", 6, [(4.9, Eliminate()), (5.7, Deal())]),
        ("scramble", 6, [(1.9, Grab(1)), (5.4, Eliminate())]),
        ("round_over", 6, [(5.4, Eliminate())]),
        ("between_rounds", 7, [(6.2, Deal())]),
        ("deadline", 20, [(20, Choose(1, "Qs")), (20, Choose(2, "As")), (20, PassTick())]),
        ("overdue", 6, [(6, Choose(2, "As")), (6, PassTick())]),
        ("paused", 500, []),
        ("away", 500, [(60, PassTick())]),  # due at the very moment at which game time stands
    ],
)
def test_its_hands_and_timers_go_on(name, until, expected):
    assert after_the_deal(opened(name, stand_in=Absent()), until) == expected


def test_a_paused_hand_has_the_time_that_it_had_left():
    room = opened("paused")
    room.unpause(DEALT_AT + 100)
    assert after_the_deal(room, 101) == [(100.15, Grab(0))]


def test_a_bots_hand_lands_and_a_bluffers_comes_back():
    (time, action), *_ = after_the_deal(opened("bot_in_flight"), 2)
    assert (time, action) == (pytest.approx(1.4505, abs=0.0011), Grab(0))
    assert opened("bluff").news(1).hand_back_at == DEALT_AT + 1.8


def test_a_deadline_in_spoons_is_kept():
    ((time, action),) = after_the_deal(opened("spoons_turn"), 22)
    assert (time, type(action)) == (22, Discard)


def test_a_scramble_gets_its_limit():
    data = json.loads((FOLDER / "scramble.json").read_bytes())
    data["seats"][1]["lands_at"] = None
    room = Room.restore(pens.from_json(Snapshot, data))
    assert after_the_deal(room, 22)[-1] == (21.625, Race({1: 1, 2: 1}))


@pytest.mark.parametrize(
    ("name", "covers"),
    [
        ("covered_for_idleness", {2: "idle"}),
        ("covered_by_host", {1: "host"}),
        ("away", {0: "idle"}),
        ("bot_covered", {}),
    ],
)
def test_its_covers_are_kept(name, covers):
    assert {seat: cover.cause for seat, cover in opened(name).snapshot().covers} == covers


def test_a_bot_that_had_failed_gives_way_to_the_default_stand_in():
    assert [action for _, action in after_the_deal(opened("failed_bot"), 5)] == [Choose(2, "As")]


def test_its_bots_keep_their_reflexes_and_notes():
    def kept(seated):
        return {
            seat: (bot["reflexes"], json.loads(bot["remembered"]).get("notes"))
            for seat, bot in seated
        }

    old = json.loads(json.loads((FOLDER / "veterans.json").read_bytes())["bots"])["clock"]["seated"]
    new = json.loads(opened("veterans").snapshot().bots)["seated"]
    assert kept(new) == kept(old)
    assert any(notes and notes["misses"] for _, notes in kept(new).values())


def test_the_order_of_its_reaches_says_who_was_bait():
    room = opened("bait_and_follower")
    room.advance(DEALT_AT + 2)
    assert (room.state.outcome.loser, room.state.outcome.baited_by) == (1, (2,))
    assert opened("followed_false_grab").state.outcome.baited_by == ()
