import pytest

import pens

TWO_CELLS = {
    "plain emoji": "😀",
    "family": "👩\u200d👩\u200d👧\u200d👦",
    "skin tone": "👍🏽",
    "narrow base with a skin tone": "☝🏿",
    "skin tone and a job": "🧑🏾\u200d🚀",
    "flag": "🇳🇿",
    "flag of tags": "🏴\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f",
    "rainbow flag": "🏳\ufe0f\u200d🌈",
    "selector": "❤\ufe0f",
    "joined symbol": "🏃\u200d♀\ufe0f",
    "keycap": "1\ufe0f\u20e3",
    "newer than Python 3.11": "\U0001fae8",
    "Korean in parts": "\u1112\u1161\u11ab",
    "accent": "Zo\u0308",
    "two plain symbols": "♥♠",
    "joiner between letters": "a\u200db",
}


@pytest.mark.parametrize("name", TWO_CELLS.values(), ids=TWO_CELLS)
def test_a_name_is_padded_by_the_cells_that_it_takes(name):
    assert str(pens.new_game([name, "Bo"], seed=1)).splitlines()[2] == f"0     {name}    dealer"


def test_emoji_side_by_side_are_not_joined():
    name = "🇳🇿🇯🇵👍🏽"
    assert str(pens.new_game([name, "Bo"], seed=1)).splitlines()[1] == "seat  name    notes"
