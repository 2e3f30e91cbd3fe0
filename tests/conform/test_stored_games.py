import json

import pytest

import pens
from pens._saving.forms import FAMILIES, TAGS
from tests.conform import engine_port
from tests.helpers import ROOT

STORED = json.loads((ROOT / "docs/conformance-games.json").read_text(encoding="utf-8"))["games"]


@pytest.mark.parametrize("stored", STORED)
def test_the_engine_gives_the_stored_answer_of_a_whole_game(stored):
    assert json.dumps(list(engine_port.answer(stored["game"]))) == json.dumps(stored["answer"])
    states = [item["state"] for item in stored["answer"] if "state" in item]
    assert states[-1]["phase"] == "game_over"


def test_the_stored_games_have_every_action_event_and_refusal():
    found = set()
    for stored in STORED:
        for move, item in zip(stored["game"]["moves"], stored["answer"], strict=True):
            played = [move["action"], *item["events"][-1]] if "state" in item else []
            found |= {each["type"] for each in played} or {item["error"]}
    kinds = {TAGS[kind] for base in (pens.Action, pens.Event) for kind in FAMILIES[base]}
    assert found == kinds | {*pens.Refusal, "bad_value"} - {"hand_on_its_way", "paused"}
