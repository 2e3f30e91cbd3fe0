"""Rooms that release 2.1 stored. Ann, Bo and Cy play Pig with seed 7, dealt at time 0."""

import json
from pathlib import Path

import pytest

import pens
from pens import AddPlayer, Choose, Deal, Eliminate, Feint, Grab, PassTick, Redeal, TimedReach
from pens.bots import Bluffer, Sneak, Veteran
from pens.live import Room, Snapshot
from tests.live.rooms import timeline
from tests.saving.helpers import holds

FOLDER = Path(__file__).parent / "2.1.0"


def opened(name, bots=None):
    return Room.restore(pens.from_json(Snapshot, (FOLDER / f"{name}.json").read_bytes()), bots)


@pytest.mark.parametrize("name", ["history", "passes", "bots"])
def test_each_keeps_all_that_it_said(name):
    old = json.loads((FOLDER / f"{name}.json").read_bytes())
    assert holds(pens.to_data(pens.from_json(Snapshot, old)), old)


def test_a_paused_room_keeps_its_hands_and_its_history():
    """Bo bluffed at 1, Ann sneaked at 1.125, and Bo grabbed with a lag of 0.1. At 1.5, a pause."""
    room = opened("history")
    room.unpause(101.5)
    assert timeline(room, 107) == [
        *[(101.8, Feint(1)), (101.925, Grab(0)), (102.1, Grab(1))],
        *[(105.6, Eliminate()), (105.6, AddPlayer("Di")), (106.4, Deal())],
    ]
    assert room.record.reaches == (
        TimedReach(1, "bluff", 1, 1, None),
        TimedReach(0, "sneak", 2, 1.125, 1.925),
        TimedReach(1, "grab", 2, 1.8, 2.1),
    )


def test_a_round_keeps_its_count_of_passes():
    """One pass had been made, of the two that it allows."""
    room = opened("passes")
    for seat, card in enumerate(["Ad", "Kd", "Qd"]):
        room.submit(seat, Choose(seat, card), 3)
    assert timeline(room, 3)[-2:] == [(3, PassTick()), (3, Redeal())]


def test_a_room_of_bots_has_their_notes_and_ends_with_a_whole_record():
    """It was in round 5 of 9."""
    room = opened("bots", {0: Veteran(), 1: Bluffer(bluff_rate=0.3), 2: Sneak()})
    assert "honest" in room.snapshot().bots
    room.advance(9999)
    assert [row["round"] for row in pens.round_rows(room.record)] == list(range(1, 10))
    assert None not in room.record.times
