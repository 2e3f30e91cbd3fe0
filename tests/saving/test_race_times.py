"""Times in a race, which JavaScript must not round."""

import json
import subprocess

import pytest

import pens
from pens import PENS, Record, from_json, to_data, to_json
from tests.helpers import ann_has_aces, bad_value
from tests.saving.helpers import edited, validator

ACES = pens.Deal(hands=dict(enumerate(ann_has_aces().hands)))


@pytest.mark.parametrize(
    ("time", "written"),
    [
        (2**53, 9007199254740992),
        (-(2**53), -9007199254740992),
        (2**53 + 1, "9007199254740993"),
        (-(2**53) - 1, "-9007199254740993"),
        (1e22, "1" + "0" * 22),
        (-1.7e308, str(int(-1.7e308))),
        (0.1, 0.1),
    ],
)
def test_a_time_that_javascript_would_round_is_written_as_text(time, written):
    data = to_data(pens.Race({0: time}))
    assert data["times"] == [[0, written]]
    assert from_json(pens.Race, data) == pens.Race({0: time})


@pytest.mark.slow
@pytest.mark.parametrize("time", [2**53, 2**53 + 1, -1.7e308, 0.1])
def test_the_schema_takes_a_time_as_a_number_or_as_text(time):
    validator("Race").validate(to_data(pens.Race({0: time})))


@pytest.mark.parametrize("time", ["", "1.5", "1e30", " 1", "1_0", "\u0661", "9" * 309, "9" * 5000])
def test_other_text_is_no_time(time):
    with bad_value("finite number"):
        from_json(pens.Race, {"type": "race", "times": [[0, time]]})


def close_race(start):
    """Ann has aces, and Cy is a nanosecond behind Bo. As floats, their times would be the same."""
    times = {0: start, 1: start + 1, 2: start + 2}
    return Record(3, PENS, 1, [ACES, pens.Race(times)])


def test_a_late_time_stored_as_a_number_by_format_1_is_still_read():
    game = close_race(1_800_000_000_000_000_000)
    times = [[seat, time] for seat, time in game.actions[1].times]
    old = edited(game, {"format": 1, "actions.1.times": times})
    assert from_json(Record, json.dumps(old)) == game


@pytest.mark.slow
@pytest.mark.parametrize("start", [1_800_000_000_000_000_000, -(2**62), 2**53 - 1, 0.1])
def test_a_record_comes_back_from_javascript_with_the_same_loser(start):
    script = "console.log(JSON.stringify(JSON.parse(require('fs').readFileSync(0, 'utf8'))))"
    game = close_race(start)
    back = subprocess.check_output(["node", "-e", script], input=to_json(game).encode())
    assert from_json(Record, back) == game
    *_, last = pens.replay(from_json(Record, back))
    assert last.state.outcome.loser == 2
