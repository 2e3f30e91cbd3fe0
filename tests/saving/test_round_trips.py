import json

import pytest
from flush import FLUSH, FLUSH_SPOONS
from hypothesis import given
from hypothesis import strategies as st
from pens._values.formats import FORMATS

import pens
from pens.bots import Bluffer, Collector, Sneak, play
from pens.testing import actions, states, variants
from tests.helpers import bad_value
from tests.saving.helpers import FORMAT_1, validator


def check_round_trip(kind, value):
    text, data = pens.to_json(value), pens.to_data(value)
    assert text == json.dumps(data, separators=(",", ":"))
    validator(kind.__name__).validate(data)
    for source in text, text.encode(), data:
        assert pens.from_json(kind, source) == pens.from_json(type(value), source) == value
    assert pens.to_json(pens.from_json(kind, text)) == text


@pytest.mark.slow
@pytest.mark.parametrize("format", FORMATS)
@given(st.data())
def test_every_value_reads_back_and_fits_the_schema(format, data):
    state = data.draw(states(format=format))
    seat = data.draw(st.sampled_from([None, *range(len(state.players))]))
    check_round_trip(pens.State, state)
    check_round_trip(pens.Variant, state.variant)
    check_round_trip(pens.View, pens.view(state, seat))
    if not state.winners:
        step = pens.step(state, data.draw(actions(state, format=format)))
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


def test_a_state_of_format_1_opens_and_plays_on():
    game = pens.from_json(pens.State, (FORMAT_1 / "state.json").read_bytes())
    assert (game.phase, game.round, game.turn, game.holders, game.feinting) == (
        "scramble",
        2,
        2,
        (1,),
        (0,),
    )
    assert [(p.name, p.letters, p.place) for p in game.players] == [
        ("Ann", "", None), ("Bo", "", None), ("Zoë", "S", None), ("Di", "", 4),
    ]  # fmt: skip
    assert game.hands[2] == pens.cards("Qc Qd 8h 8s 2c")
    kings = ((1, pens.cards("Kc Kd Kh Ks")),)
    assert pens.grab(game, 2).outcome == pens.Outcome(0, "too_slow", 1, kings, ())


def test_a_record_of_format_1_replays():
    record = pens.from_json(pens.Record, (FORMAT_1 / "record.json").read_bytes())
    *_, last = pens.replay(record)
    assert [player.place for player in last.state.players] == [1, 3, 2]


@pytest.mark.parametrize("name", ["variant.json", "variant.toml"])
def test_a_variant_of_format_1_opens(name):
    saved = (FORMAT_1 / name).read_bytes()
    variant = pens.read_variant(saved) if "toml" in name else pens.from_json(pens.Variant, saved)
    stock = pens.Stock(packs=2, starts="left", draws="first", pace="free", when_empty="reshuffle")
    assert variant == pens.Variant(
        name="Café Spoons",
        passing=stock,
        claim="anyone",
        word="CUP",
        ending="last_two",
        token="spoon",
    )
