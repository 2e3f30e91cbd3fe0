"""The stored cases of part 10, and what the games of `pens conform --time` reach."""

import json
from itertools import islice

import pytest

import pens
from pens._conform.messages import timed_games
from pens._conform.timed import TimedScript
from pens.live import Timing
from tests.helpers import ROOT

STORED = json.loads((ROOT / "docs/conformance-time.json").read_text(encoding="utf-8"))


def line_of(case):
    """A stored case, as the protocol would send it."""
    messages = [{k: v for k, v in each.items() if k != "error"} for each in case["messages"]]
    timing = STORED["timing"] | case.get("timing", {})
    room = {"timing": timing, "now": case.get("now", 0), "messages": messages}
    return json.dumps(STORED["starts"][case["start"]] | room)


def answer_of_a_room(line):
    asked = json.loads(line)
    game = TimedScript(
        asked["players"],
        pens.from_json(pens.Variant, asked["variant"]),
        asked["seed"],
        [pens.from_json(pens.Action, action) for action in asked["actions"]],
        Timing(**asked["timing"]),
        asked["now"],
        [json.dumps(message) for message in asked["messages"]],
    )
    return json.loads(game.answer())


@pytest.mark.parametrize("case", STORED["cases"], ids=lambda case: f"{case['rule']} {case['name']}")
def test_a_room_gives_what_the_rules_say(case):
    items = answer_of_a_room(line_of(case))
    assert [item["error"] for item in items] == [each.get("error") for each in case["messages"]]
    assert case["expect"] == {
        "played": [pair for item in items for pair in item["played"]],
        "covered": items[-1]["covered"],
        "paused": items[-1]["paused"],
    }


def test_rooms_open_in_every_phase_of_the_variants_asked_for():
    games = list(islice(timed_games("0", (pens.PENS, pens.SPOONS)), 40))
    openings = [game.opening() for game in games]
    assert {state.variant for state in openings} == {pens.PENS, pens.SPOONS}
    assert {state.phase for state in openings} >= {"ready", "playing", "scramble", "round_over"}
