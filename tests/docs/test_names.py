"""The code points that rule 1.8 lists are those that the engine goes by."""

import re
import unicodedata

import pytest

import pens
from tests.helpers import ROOT

PAGE = (ROOT / "docs/rules.md").read_text(encoding="utf-8")


def listed(kind):
    row = re.search(rf"^\| {kind}.*?\| (.*) \|$", PAGE, re.M)[1]
    spans = [[int(end, 16) for end in span.split("-")] for span in row.split(", ")]
    return {chr(point) for span in spans for point in range(span[0], span[-1] + 1)}


CONTROLS, SPACES, INVISIBLE = map(listed, ("Control characters", "Spaces", "Invisible"))
EVERY_LISTED = CONTROLS | SPACES | INVISIBLE
NEAR = {chr(max(0, ord(letter) + step)) for letter in EVERY_LISTED for step in (-1, 0, 1)}
# A later Unicode has more of category Cf, which the rule allows.
TRIED = {each for each in NEAR if each in EVERY_LISTED or unicodedata.category(each) != "Cf"}


def is_refused(name):
    try:
        pens.new_game(["Ann", name], seed=7)
    except pens.BadValue:
        return True
    return False


@pytest.mark.parametrize(
    ("pattern", "refused"),
    [("B{}o", CONTROLS), ("{}", EVERY_LISTED), ("{}Ann", CONTROLS | SPACES)],
    ids=["control", "blank", "trimmed"],
)
def test_a_name_is_refused_for_just_the_code_points_that_are_listed(pattern, refused):
    assert {letter for letter in TRIED if is_refused(pattern.format(letter))} == refused
