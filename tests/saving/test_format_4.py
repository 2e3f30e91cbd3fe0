"""The frozen samples of format 4 open whole, and play on as the rules say."""

import json

import pytest

import pens
from pens import AddPlayer, Choose, Deal, Eliminate, Feint, Grab, Record, State, Variant, View
from pens.bots import Bluffer, Collector, Sneak, Veteran
from pens.live import News, Room, Snapshot
from tests.saving.helpers import FORMAT_4, holds, opened, validator

ALL_RED = pens.Goal("one suit", lambda hand: sum(card.suit in "cs" for card in hand))
DOUBLE = pens.HouseRule("double", charges=lambda state, seats: seats * 2)
CODE = {"goals": [ALL_RED], "house_rules": [DOUBLE]}
DEALT_AT = 1_800_000_000


def sample(kind, name):
    return pens.from_json(kind, (FORMAT_4 / f"{name}.json").read_bytes(), **CODE)


def played(room, until):
    steps = room.advance(DEALT_AT + until)
    return [(round(step.time - DEALT_AT, 3), step.action) for step in steps]


@pytest.mark.parametrize(
    "path", sorted(FORMAT_4.rglob("*.json*")), ids=lambda p: f"{p.parent.name}/{p.stem}"
)
def test_each_sample_keeps_all_that_it_said(path):
    for text in path.read_text(encoding="utf-8").splitlines():
        old = json.loads(text)
        assert holds(pens.to_data(opened(old, **CODE)), old)


def test_the_variant_opens_with_the_users_code():
    knobs = {"word": "A\u0302NE", "next_dealer": "right", "jokers": 1, "house_rules": [DOUBLE]}
    variant = pens.SPOONS.replace(name="Café Rouge", goal=ALL_RED, **knobs)
    assert sample(Variant, "variant") == variant
    assert pens.read_variant((FORMAT_4 / "variant.toml").read_bytes(), **CODE) == variant


def test_the_game_replays():
    """Zoë baits Bo, whom Ann follows. That costs him two letters, and a penalty the third."""
    steps = list(pens.replay(sample(Record, "record")))
    game = sample(State, "state")
    assert (game, game.reaches) == (steps[6].state, (2, 1, 2, 0))
    assert sample(View, "view") == pens.view(game, 1)
    assert sample(View, "spectator").outcome == pens.grab(game, 1).outcome
    assert pens.grab(game, 1).outcome.baited_by == (2,)
    assert (steps[8].state.players[1].letters, steps[8].state.dealer) == ("A\u0302N", 2)
    assert sample(State, "finished") == steps[-1].state
    assert [player.place for player in steps[-1].state.players] == [2, 4, 1, 3]
    told = (FORMAT_4 / "events.jsonl").read_text(encoding="utf-8").splitlines()
    events = [pens.from_json(pens.Event, text) for text in told]
    assert events == [event for step in steps for event in step.events(1)]


def test_a_paused_room_keeps_its_hands_and_the_hosts_request():
    """Ann sneaked at 1. Bo bluffed at 1.125, then grabbed with a lag of 0.1. At 1.5, a pause."""
    room = Room.restore(sample(Snapshot, "snapshots/paused"))
    assert room.paused == sample(News, "news/paused").paused == "host"
    room.unpause(DEALT_AT + 101.5)
    assert played(room, 107) == [
        *[(101.8, Grab(0)), (101.925, Feint(1)), (102.225, Grab(1))],
        *[(105.725, Eliminate()), (105.725, AddPlayer("Di")), (106.525, Deal())],
    ]


def test_a_room_keeps_its_covers_and_deadlines():
    """Ann has chosen. At 2, Bo bluffed and the host covered Cy."""
    room, news = Room.restore(sample(Snapshot, "snapshots/deadline")), sample(News, "news/deadline")
    assert room.covered == news.covered == (2,)
    assert news.givers == (2, 0, 1)
    assert (news.hand_back_at, news.cover_at) == (DEALT_AT + 2.8, DEALT_AT + 20)
    assert (20, Choose(1, "Qs")) in played(room, 20)


def test_a_room_still_waits_for_a_player_who_is_away():
    room = Room.restore(sample(Snapshot, "snapshots/away"), {1: Collector(), 2: Collector()})
    assert (room.paused, room.covered, played(room, 999)) == ("away", (0,), [])


def test_a_room_of_bots_has_their_notes_and_plays_to_its_end():
    stored = sample(Snapshot, "snapshots/veteran")
    room = Room.restore(stored, {0: Bluffer(bluff_rate=0.3), 1: Veteran(), 2: Sneak()})
    assert "honest" in room.snapshot().bots
    room.advance(DEALT_AT + 9999)
    assert (room.state.round, room.state.phase) == (9, "game_over")


@pytest.mark.slow
def test_each_sample_fits_the_schema_once_it_is_written_again():
    for path in FORMAT_4.rglob("*.json"):
        data = json.loads(path.read_bytes())
        validator(data["type"].title()).validate(pens.to_data(opened(data, **CODE)))
