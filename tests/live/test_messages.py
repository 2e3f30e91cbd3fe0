"""What a client sends, and what the host asks to have done between rounds."""

import json

import pytest

import pens
from pens import AddPlayer, Choose, Deal, Eliminate, Feint, Forfeit, Grab, Penalize
from tests.helpers import bad_value, refused
from tests.live.rooms import Absent, dealt, played, restored, timeline

GRAB = {"round": 1, "action": {"type": "grab"}}


@pytest.mark.parametrize("form", [dict, json.dumps, lambda data: json.dumps(data).encode()])
@pytest.mark.parametrize(
    ("message", "expected"),
    [
        (GRAB, [(1, Feint(0)), (1.3, Grab(0))]),
        (GRAB | {"stealth": True}, [(1.7, Grab(0))]),
        ({"round": 1, "action": {"type": "choose", "card": "Ac"}}, [(1, Choose(0, "Ac"))]),
        ({"resume": True}, []),
    ],
)
def test_a_message_is_played_and_takes_the_seat_back(message, expected, form):
    room = dealt()
    room.cover(0, 0)
    room.receive(0, form(message), 1, lag=0.1)
    assert (played(room, 3), room.covered) == (expected, ())


@pytest.mark.parametrize(
    ("message", "words"),
    [
        ("hello everyone", "JSON"),
        ("", "empty"),
        (None, "Give an open file, text"),
        ("[]", "A message must be like"),
        ({"chat": "hi"}, "A message must be like"),
        ({"action": {"type": "grab"}}, "A message must be like"),
        ({"resume": False}, "A message must be like"),
        (GRAB | {"resume": True}, "A message must be like"),
        (GRAB | {"action": "grab"}, "A message must be like"),
        (GRAB | {"round": None}, "round must be a whole number"),
        (GRAB | {"stealth": "yes"}, "stealth must be true or false"),
        (GRAB | {"action": {"type": "forfeit"}}, "action.type must be"),
        (GRAB | {"action": {"type": "grab", "seat": 1}}, "cannot act for seat 1"),
        (json.dumps(GRAB) + " " * 4096, "too long"),
    ],
)
def test_anything_else_is_a_bad_value_that_changes_nothing(message, words):
    room = dealt(stand_in=Absent())
    room.cover(0, 0)
    with bad_value(words):
        room.receive(0, message, 1)
    assert (played(room, 3), room.covered) == ([], (0,))


def test_a_spectator_cannot_send_and_a_late_move_is_stale():
    with bad_value("A seat must be"):
        dealt().receive(None, GRAB, 1)
    with refused("stale_round"):
        dealt().receive(0, GRAB | {"round": 0}, 1)


def requesting(*requests, **settings):
    """Ann's false grab ends the round at 1.4, and her loss is due at 4.9."""
    room = dealt(**settings)
    for request in requests:
        room.host(request, 0, wait=True)
    room.submit(0, Grab(0), 1)
    room.advance(2)
    return room


def test_requests_wait_in_order_through_a_snapshot_and_come_before_even_an_instant_deal():
    requests = AddPlayer("Di"), Penalize(3), Forfeit(1)
    room = restored(requesting(*requests, before_deal=0))
    assert timeline(room, 5) == [(4.9, action) for action in (Eliminate(), *requests, Deal())]


def test_a_request_that_is_refused_or_outlives_the_game_is_dropped():
    room = requesting(Forfeit(1), Penalize(1), Forfeit(1), Forfeit(2), Penalize(0))
    assert [action for _, action in timeline(room, 9)] == [Eliminate(), Forfeit(1), Forfeit(2)]
    room.host(AddPlayer("Di"), 10, wait=True)
    assert (room.advance(20), room.snapshot().requests) == ((), ())


def test_a_request_is_played_at_once_if_the_game_is_ready_even_in_a_pause():
    room = requesting()
    room.pause(5)
    room.host(AddPlayer("Di"), 50, wait=True)
    assert timeline(room, 60)[-1] == (50, pens.AddPlayer("Di"))
