"""`between_rounds`."""

import pytest

import pens
from pens import AddPlayer, Deal, Eliminate, Forfeit, Grab, Penalize, Redeal
from tests.live.rooms import actions, dealt, errors_until, played, restored, timeline


def after_a_lost_round(rule, **settings):
    room = dealt(between_rounds=rule, **settings)
    room.submit(0, Grab(0), 1)
    return room


def test_its_actions_are_played_at_once_however_late_the_host_calls():
    given = []
    room = after_a_lost_round(lambda step: given.append(step) or [Penalize(1), AddPlayer("Di")])
    expected = [(4.9, Eliminate()), (4.9, Penalize(1)), (4.9, AddPlayer("Di")), (5.7, Deal())]
    assert played(room, 15)[2:] == expected
    assert [(step.action, step.before.phase) for step in given] == [(Eliminate(), "round_over")]


def test_it_hears_of_a_void_round_only_if_that_leaves_the_game_ready():
    given = []
    room = dealt(between_rounds=lambda step: given.append(step.action), players=4)
    for action in Redeal(), Forfeit(3), Penalize(0), Forfeit(2), Deal(), Forfeit(1):
        room.host(action, 1)
    assert (given, room.state.winners) == ([Forfeit(3)], (0,))


def test_what_is_left_when_the_game_ends_is_dropped():
    room = after_a_lost_round(lambda _: [Forfeit(0), Forfeit(1), Penalize(2)])
    assert actions(room, 9)[3:] == [Forfeit(0), Forfeit(1)]


def raising(step):
    yield Penalize(1)
    raise KeyError("joker")


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        (raising, "KeyError"),
        (lambda _: [Penalize(1), Penalize(9), Penalize(2)], "from 0 to 2"),
        (lambda _: [Penalize(1), AddPlayer("Ann"), Penalize(2)], "Ann"),
        (lambda _: [Penalize(1), Deal(), Penalize(2)], "not a Penalize"),
    ],
)
def test_a_fault_is_reported_once_and_the_game_goes_on(rule, words):
    room = after_a_lost_round(rule)
    (error,) = errors_until(room, 9)
    assert type(error) is pens.PensError
    assert str(error).startswith("between_rounds failed after round 1")
    assert words in str(error)
    assert actions(room, 9)[2:] == [Eliminate(), Penalize(1), Deal()]


def test_a_restored_room_has_the_rule_that_it_is_given():
    room = after_a_lost_round(None)
    room.advance(2)
    room = restored(room, between_rounds=lambda _: Penalize(2))
    assert timeline(room, 5) == [(4.9, Eliminate()), (4.9, Penalize(2))]
