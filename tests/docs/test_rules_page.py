"""The page that people cite."""

import re

import pytest

import pens
from tests.helpers import ROOT

PAGE = (ROOT / "docs/rules.md").read_text(encoding="utf-8")


def section(heading):
    return PAGE.partition(f"## {heading}\n")[2].partition("\n#")[0]


def numbers(version):
    return [int(number) for number in version.split(".")]


@pytest.mark.parametrize("variant", [pens.PENS, pens.SPOONS], ids=["Pens", "Spoons"])
def test_the_opening_is_what_how_to_play_gives(variant):
    steps = re.split(r"^\d+\. ", section(f"How to play {variant.name}"), flags=re.M)[1:]
    assert [" ".join(step.split()) for step in steps] == pens.how_to_play(variant)


def test_the_page_names_one_release_and_no_old_one():
    (release,) = set(re.findall(r"\d+\.\d+\.\d+", section("Citing these rules")))
    assert numbers(release) >= numbers(pens.__version__)


def test_each_departure_from_the_texts_is_a_rule_of_this_page():
    listed = re.findall(r"^\| (\d+\.\d+) ", section("Citing these rules"), re.M)
    assert {"4.6", "5.2", "5.7", "5.8", "5.10"} <= set(listed)
    assert [number for number in listed if f"\n### {number} " not in PAGE] == []
