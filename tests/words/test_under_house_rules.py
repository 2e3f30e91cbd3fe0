"""Sentences, rows and pictures, when a round charges several seats or none, or the pack is odd."""

from xml.etree import ElementTree

import pytest
from house_rules import VARIANTS

import pens
from pens import Deal, Eliminate, Grab, HouseRule
from pens.bots import Collector, play

BO_GRABS_FALSELY = [Deal(hands={0: "Ac Ad Ah Ks", 1: "Kc Kd Kh Qs", 2: "Qc Qd Qh As"}), Grab(1)]


def charging(seats, **knobs):
    rule = HouseRule("fixed", charges=lambda state, _: seats)
    variant = pens.PENS.replace(house_rules=[rule], **knobs)
    return pens.Record(["Ann", "Bo", "Cy"], variant, 1, [*BO_GRABS_FALSELY, Eliminate()])


@pytest.mark.parametrize(
    ("record", "sentences"),
    [
        (charging([]), ["Nobody is charged for the round."]),
        (charging([2], word="PIG"), ["Cy has P."]),
        (charging([1, 1, 2], word="PIG"), ["Bo has P.", "Bo has P-I.", "Cy has P."]),
        (charging([1, 1], rounds=3), ["Bo has 1 loss.", "Bo has 2 losses."]),
        (charging([2, 1], word="X"), ["Bo has X.", "Cy has X.", "Cy is out.", "Bo is out."]),
        (charging([1], word="A\u0302N", rounds=3), ["Bo has A\u0302."]),
    ],
)
def test_a_report_and_a_picture_tell_who_was_really_charged(record, sentences):
    report = [line.strip() for line in pens.narrate(record)]
    assert report[3] == "At once, Bo touches a pen with no set."
    assert report[4 : report.index("", 4)] == sentences
    *_, charged = pens.replay(record)
    assert " ".join(sentences) in pens.to_svg(charged)
    assert [row["loser"] for row in pens.round_rows(record)] == [1]


@pytest.mark.slow
@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_a_game_of_each_example_is_told_tabled_and_drawn(variant):
    record = play([Collector()] * 2, variant.replace(lives=2), seed=1)
    assert pens.narrate(record)[-1].endswith((" wins.", " win."))
    assert len(pens.move_rows(record)) == len(record.actions)
    assert "You deal round 1" in pens.to_html(record, seat=0)
    for played in pens.replay(record):
        seen = pens.view(played.state, 0)
        assert all(pens.describe(value, seen) for value in (seen, *played.events(0)))
        if played.state.phase != "playing":
            assert ElementTree.fromstring(pens.to_svg(played, piles=True))[0].text
