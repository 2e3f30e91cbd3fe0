"""Rooms that release 2.0 stored. Ann, Bo and Cy play Pig with seed 7, dealt at time 0."""

from pathlib import Path

import pens
from pens import AddPlayer, Deal, Eliminate, Race, Redeal
from pens.bots import Collector
from pens.live import Room, Snapshot
from tests.live.rooms import timeline


def opened(name, bots=None):
    stored = (Path(__file__).parent / "2.0.0" / f"{name}.json").read_bytes()
    return Room.restore(pens.from_json(Snapshot, stored), bots)


def test_a_round_keeps_its_longest_round():
    """It was stored at 500, with no idle time."""
    assert timeline(opened("long_round"), 1200) == [(600, Redeal()), (1200, Redeal())]


def test_a_scramble_keeps_its_limit_and_its_sneak():
    """Ann touched at 1.4, and Cy sneaked at 21."""
    assert timeline(opened("scramble"), 22) == [(21.4, Race({1: 1, 2: 0}))]


def test_requests_that_can_never_succeed_are_dropped_and_the_others_played():
    """A second Ann, a penalty for seat 9 and Di were waiting, and Ann touched falsely at 1.4."""
    played = [(4.9, Eliminate()), (4.9, AddPlayer("Di")), (5.7, Deal())]
    assert timeline(opened("requests"), 6) == played


def test_a_bot_is_told_once_of_a_reach_and_a_pass_that_it_had_not_read():
    """Ann bluffed at 1, which Cy had not noticed when all passed at 2."""
    told = []

    class Listener(Collector):
        def act(self, view, events, rng):
            told.extend(map(type, events))
            return super().act(view, events, rng)

    opened("unnoticed", {2: Listener(jumpiness=0)}).advance(5)
    assert (told.count(pens.Reached), told.count(pens.Passed)) == (2, 1)  # and his own reach
