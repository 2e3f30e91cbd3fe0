"""What a host sends besides views and events: lists, players, outcomes and errors."""

import json

import pytest

import pens
from tests.helpers import bad_value, no_sets

FALSE_GRAB = pens.grab(no_sets(), 1)


def raised(call, *arguments):
    with pytest.raises(pens.PensError) as caught:
        call(*arguments)
    return caught.value


def test_a_list_or_tuple_is_written_item_by_item():
    grab, reached = {"type": "grab", "seat": 1}, {"type": "reached", "seat": 0}
    assert pens.to_data([pens.Grab(1), (pens.Reached(0),), []]) == [grab, [reached], []]
    assert pens.to_json((pens.Grab(1),)) == '[{"type":"grab","seat":1}]'


def test_a_player_and_an_outcome_are_written_as_in_a_view():
    seen = pens.to_data(pens.view(FALSE_GRAB, 0))
    assert pens.to_data(FALSE_GRAB.players) == seen["players"]
    assert json.loads(pens.to_json(FALSE_GRAB.outcome)) == seen["outcome"]


def test_a_refusal_is_written_with_its_code_seat_and_card():
    assert pens.to_json(raised(pens.choose, no_sets(), 1, "Ac")) == (
        '{"type":"error","code":"not_in_hand","message":"Bo does not hold Ac.",'
        '"seat":1,"card":"Ac"}'
    )


def test_other_errors_have_the_same_keys():
    plain = {"type": "error", "code": None, "message": "No.", "seat": None, "card": None}
    assert pens.to_data(pens.PensError("No.")) == plain
    assert pens.to_data(pens.BadValue("No.")) == plain | {"code": "bad_value"}
    about_a_seat = pens.PensError("No.")
    about_a_seat.seat = 2
    assert pens.to_data(about_a_seat) == plain | {"seat": 2}


@pytest.mark.parametrize("value", [None, "Kd", [1], {"a": 1}, ValueError("No."), pens.Ring()])
def test_nothing_else_is_written(value):
    with bad_value("Only a State"):
        pens.to_json(value)


def test_a_list_that_holds_itself_is_refused():
    endless = []
    endless.append(endless)
    with bad_value("holds itself"):
        pens.to_json(endless)


def test_data_is_the_callers_own_to_change():
    seen = pens.view(FALSE_GRAB, 0)
    pens.to_data(seen)["variant"]["passing"]["ranks"] = "2"
    assert pens.to_data(seen)["variant"]["passing"]["ranks"] == ""
