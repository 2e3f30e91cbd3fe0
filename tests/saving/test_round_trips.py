import json
from importlib.resources import files
from pathlib import Path

import jsonschema
import pytest
from flush import FLUSH, FLUSH_SPOONS
from hypothesis import given
from hypothesis import strategies as st

import pens
from pens._saving.schema import schema
from pens.bots import Bluffer, Collector, Sneak, play
from pens.testing import actions, states
from tests.helpers import bad_value

SCHEMA = json.loads(files("pens").joinpath("schema.json").read_text(encoding="utf-8"))
FORMAT_1 = Path(__file__).parent / "format_1"  # written once, and never again


def validator(name):
    return jsonschema.Draft202012Validator({"$ref": f"#/$defs/{name}", "$defs": SCHEMA["$defs"]})


def check_round_trip(kind, value):
    text, data = pens.to_json(value), pens.to_data(value)
    assert json.loads(text) == data
    validator(kind.__name__).validate(data)
    for source in text, text.encode(), data:
        assert pens.from_json(kind, source) == pens.from_json(type(value), source) == value
    assert pens.to_json(pens.from_json(kind, text)) == text


@given(states(), st.data())
def test_every_value_reads_back_and_fits_the_schema(state, data):
    seat = data.draw(st.sampled_from([None, *range(len(state.players))]))
    check_round_trip(pens.State, state)
    check_round_trip(pens.Variant, state.variant)
    check_round_trip(pens.View, pens.view(state, seat))
    if not state.winners:
        step = pens.step(state, data.draw(actions(state)))
        check_round_trip(pens.Action, step.action)
        for event in step.events(seat):
            check_round_trip(pens.Event, event)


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


def test_the_shipped_schema_is_up_to_date():
    jsonschema.Draft202012Validator.check_schema(SCHEMA)
    assert schema() == SCHEMA


def test_the_schema_has_every_public_action_and_event():
    public = [getattr(pens, name) for name in pens.__all__]
    for base in pens.Action, pens.Event:
        kinds = {k.__name__ for k in public if isinstance(k, type) and base in k.__bases__}
        listed = {
            option["$ref"].split("/")[-1] for option in SCHEMA["$defs"][base.__name__]["oneOf"]
        }
        assert listed == kinds


@pytest.mark.parametrize("change", [{"card": "1x"}, {"seat": -1}, {"type": "grab"}, {"extra": 1}])
def test_the_schema_refuses_what_we_would_never_write(change):
    assert not validator("Action").is_valid({"type": "discard", "seat": 0, "card": "Kd"} | change)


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
