import json

import pytest
from flush import FLUSH, FLUSH_SPOONS
from hypothesis import given
from hypothesis import strategies as st

import pens
from pens.bots import Bluffer, Collector, Sneak, play
from pens.testing import actions, states, variants
from tests.helpers import bad_value
from tests.saving.helpers import validator


def check_round_trip(kind, value):
    text, data = pens.to_json(value), pens.to_data(value)
    assert text == json.dumps(data, separators=(",", ":"))
    validator(kind.__name__).validate(data)
    for source in text, text.encode(), data:
        assert pens.from_json(kind, source) == pens.from_json(type(value), source) == value
    assert pens.to_json(pens.from_json(kind, text)) == text


@pytest.mark.slow
@given(st.data())
def test_every_value_reads_back_and_fits_the_schema(data):
    state = data.draw(states())
    seat = data.draw(st.sampled_from([None, *range(len(state.players))]))
    check_round_trip(pens.State, state)
    check_round_trip(pens.Variant, state.variant)
    check_round_trip(pens.View, pens.view(state, seat))
    if not state.winners:
        step = pens.step(state, data.draw(actions(state)))
        check_round_trip(pens.Action, step.action)
        for event in step.events(seat):
            check_round_trip(pens.Event, event)


@pytest.mark.slow
@given(variants(), st.data())
def test_every_record_reads_back_in_any_layout(variant, data):
    state, played = pens.new_game(3, variant, seed=1), []
    while len(played) < 12 and not state.winners:
        played.append(data.draw(actions(state)))
        state = pens.apply(state, played[-1])
    record = pens.Record(3, variant, 1, played)
    check_round_trip(pens.Record, record)
    pretty = json.dumps(pens.to_data(record), indent="\t", sort_keys=True)
    assert pens.from_json(pens.Record, pretty) == record


def test_text_is_not_remembered_for_a_value_that_has_gone():
    for number in range(5000):
        assert f'"losses":{number},' in pens.to_json(pens.Player("%s", number, "", 1, False, None))


@pytest.mark.slow
def test_a_game_saved_after_every_move_is_the_game_never_saved():
    variant = pens.PRESETS["quick-spoons"].replace(word="O")
    record = play([Bluffer(), Sneak(), Collector()] * 4, variant, seed=2)
    check_round_trip(pens.Record, record)
    state, phases, events = pens.new_game(record.players, variant, seed=2), set(), set()
    for step in pens.replay(record):
        state = pens.from_json(pens.State, pens.to_json(pens.apply(state, step.action)))
        assert state == step.state
        phases.add(state.phase)
        events.update(step.events(None))
    assert phases == set(pens.Phase)
    assert pens.Reshuffled() in events
    for event in events:
        check_round_trip(pens.Event, event)


def test_equal_values_give_the_same_bytes():
    one, other = pens.Race({1: 2.0, 0: -0.0}), pens.Race({0: 0, 1: 2})
    assert pens.to_json(one) == pens.to_json(other) == '{"type":"race","times":[[0,0],[1,2]]}'


def test_a_goal_is_stored_by_name_and_must_be_handed_back():
    text = pens.to_json(FLUSH_SPOONS)
    assert pens.from_json(pens.Variant, text, goals=[FLUSH]).goal is FLUSH
    with bad_value("variant.goal", "'flush'", "goals="):
        pens.from_json(pens.Variant, text)


def test_every_key_is_always_written_and_must_be_there():
    assert pens.to_json(pens.Deal()) == '{"type":"deal","hands":[],"stock":[],"piles":[]}'
    data = pens.to_data(pens.SPOONS)
    for key in data:
        with bad_value(f"variant lacks the key {key!r}"):
            pens.from_json(pens.Variant, {k: item for k, item in data.items() if k != key})
