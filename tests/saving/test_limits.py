"""The limits in `docs/saving.md` hold, in size and in memory."""

import io
import json
import tracemalloc
from contextlib import suppress
from types import SimpleNamespace

import pytest

import pens
from pens import Record, State, View, from_json, to_data, to_json
from pens._saving import forms, reading
from pens.bots import Collector, play
from tests.helpers import bad_value

_UNTIMED = {"times": [], "reaches": []}
_ONE_DEAL = _UNTIMED | pens.to_data(Record(2, pens.PENS, 1, [pens.Deal()])) | _UNTIMED
OPENING = json.dumps(_ONE_DEAL).removesuffix("]}")
FEINT = ',{"type":"feint","seat":0}'


def longest(seat=0):
    """JSON spends twelve bytes on each of these characters."""
    return chr(0x1F600 + seat // 16) + chr(0x1F600 + seat % 16) * 199


@pytest.mark.slow
def test_the_largest_view_and_state_are_as_the_docs_say():
    anything = pens.Goal(longest(), lambda hand: 0)
    variant = pens.SPOONS.replace(
        name=longest(), word=longest(), token=longest(), goal=anything, lives=1000
    ).replace(hand_size=8, packs=100, jokers=8, pace="free", direction="alternate")
    data = to_data(pens.new_game(map(longest, range(256)), variant, seed=longest() * 5))
    for player in data["players"]:
        player["losses"] = 500
    game = pens.deal(from_json(State, data, goals=[anything]))
    for seat in range(255):
        game = pens.grab(game, seat)
    for kind, value, low, high in (View, pens.view(game, 0), 1.2, 1.3), (State, game, 0.6, 0.7):
        assert low < len(to_json(value)) / 10**6 < high
        pretty = json.dumps(to_data(value), indent=4)
        assert from_json(kind, pretty, goals=[anything]) == value


@pytest.mark.parametrize(
    ("junk", "message"),
    [
        ("0", "record.actions[51] must be an object, not 0."),
        ("{}", "record.actions[51] lacks the key 'type'."),
        ('{"type":"feint","seat":false}', "record.actions[51].seat must be a whole number"),
        ('{"type":"dance"}', "record.actions[51].type must be"),
    ],
)
def test_the_first_bad_action_is_the_one_refused(junk, message):
    with bad_value(message):
        from_json(Record, f"{OPENING}{FEINT * 50}{f',{junk}{FEINT}' * 9}]}}")


def test_a_record_may_have_only_so_many_actions(monkeypatch):
    monkeypatch.setattr("pens._engine.record.MAX_ACTIONS", 3)
    assert len(from_json(Record, OPENING + FEINT * 2 + "]}").actions) == 3
    with bad_value("actions may number at most 3."):
        from_json(Record, OPENING + FEINT * 3 + "]}")


def peak_memory(text):
    """Of reading a record from an open file, or of refusing it."""
    file = io.BytesIO(text.encode())
    tracemalloc.start()
    try:
        with suppress(pens.PensError):
            from_json(Record, file)
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def test_a_small_file_takes_little_memory():
    assert peak_memory(f"{OPENING}]}}") < 200_000


@pytest.mark.slow
@pytest.mark.parametrize("variant", [pens.PENS, pens.SPOONS], ids=["Pens", "Spoons"])
def test_a_long_record_takes_at_most_160_bytes_an_action(variant):
    record = play([Collector()] * 13, variant.replace(lives=8), seed=1)
    assert len(record.actions) > 10_000
    assert from_json(Record, to_json(record)) == record
    assert peak_memory(to_json(record)) < 160 * len(record.actions)


@pytest.mark.slow
@pytest.mark.parametrize("junk", ["{}", "[]", "[" * 99 + "]" * 99, '{"":' * 99 + "0" + "}" * 99])
def test_junk_takes_at_most_50_times_its_size(junk):
    text = OPENING + f",{junk}" * (100_000 // len(junk)) + "]}"
    assert peak_memory(text) < 50 * len(text)


def test_an_endless_record_is_refused(monkeypatch):
    monkeypatch.setattr(reading, "MAX_RECORD", 10**6)
    with bad_value("the limit is 1,000,000 bytes"):
        from_json(Record, SimpleNamespace(read=lambda size: " " * size))


def test_what_is_too_long_to_read_back_is_not_written(monkeypatch):
    game = pens.new_game(2, seed=1)
    size = len(to_json(game))
    monkeypatch.setitem(forms.LIMITS, State, size)
    assert from_json(State, to_json(game)) == game
    monkeypatch.setitem(forms.LIMITS, State, size - 1)
    with bad_value("This State could not be read back", f"the limit is {size - 1}."):
        to_json(game)
