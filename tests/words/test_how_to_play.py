from typing import Literal, get_args, get_origin

import pytest
from hypothesis import given
from spanish import SPANISH

import pens
import pens.testing
from pens import PENS, SPOONS, HouseRule, how_to_play
from pens._values.variant import KNOBS
from tests.helpers import bad_value

DOUBLE = HouseRule("double", "A loss costs two {lives}.", charges=lambda state, seats: seats * 2)
SETTINGS = {
    "house_rules": [[], [DOUBLE], [HouseRule("quiet")], [DOUBLE, HouseRule("quiet")]],
    "passing": [pens.Ring(), pens.Stock()],
    "hand_size": range(2, 9),
    "goal": [*pens.GOALS.values(), pens.Goal("anything", lambda hand: 0)],
    "word": ["", "OX", "OK", "PIG"],
    "lives": [1, 2, 3],
    "token": ["pen", "spoon", "egg"],
    "rounds": [None, 1, 2],
    "ranks": ["", "AK", "A2", "AKQ"],
    "packs": [None, 1, 2],
    "jokers": [0, 1, 2],
    "matched": [False, True],
    **{knob: get_args(kind) for knob, kind in KNOBS.items() if get_origin(kind) is Literal},
}
BASES = [
    *pens.PRESETS.values(),
    SPOONS.replace(jokers=1, matched=True, direction="right"),
    SPOONS.replace(jokers=2, rounds=3, direction="alternate"),
]


def text(variant, **more):
    return " ".join(how_to_play(variant, **more))


def settings_of(base, knob):
    for value in SETTINGS[knob]:
        try:
            yield base.replace(**{knob: value})
        except pens.BadValue:
            continue


@pytest.mark.parametrize("phrases", [None, SPANISH], ids=["English", "Spanish"])
@pytest.mark.parametrize("knob", sorted(KNOBS.keys() - {"name"}))
def test_each_setting_of_each_knob_has_a_text_of_its_own(knob, phrases):
    families = [list(settings_of(base, knob)) for base in BASES]
    assert max(map(len, families)) == len(SETTINGS[knob])
    for variants in families:
        assert len({text(variant, phrases=phrases) for variant in variants}) == len(variants)


def test_spoons_takes_under_250_words():
    assert len(text(SPOONS).split()) < 250


@pytest.mark.parametrize(
    ("variant", "told", "untold"),
    [
        (PENS.replace(ranks="3KJ"), "in this order: 3, king and jack.", "stock"),
        (PENS.replace(hand_size=3), "Use only clubs, diamonds and hearts.", "second pack"),
        (PENS.replace(hand_size=6), "the clubs and diamonds of a second pack", "only"),
        (PENS.replace(direction="right"), "to the player on their right.", "second round"),
        (PENS.replace(rounds=5), "After 5 rounds, those still in with the fewest", "is out"),
        (PENS.replace(rounds=5, lives=2), "You are out after 2 losses.", "letter"),
        (PENS.replace(next_dealer="loser"), "is out, the next on their left deals", "passes"),
        (PENS.replace(rounds=5, house_rules=[DOUBLE]), "out after 6 losses.", "double"),
        (PENS.replace(house_rules=[DOUBLE]), "the above: A loss costs two {lives}.", "double"),
        (PENS.replace(word="A\u0302NE"), "of A\u0302-N-E. You are out after 3", "rounds"),
        (PENS.replace(ranks="A23456789JQK"), "order: ace, 2, 3", "player, from the aces down"),
        (PENS.replace(word="OLD MAID"), "O-L-D-_-M-A-I-D. The _ is a space", "- -"),
        (PENS.replace(token="unicorn"), "put a unicorn in", "an unicorn"),
        (PENS.replace(token="hourglass"), "put an hourglass in", "a hourglass"),
        (PENS.replace(token="umbrella"), "put an umbrella in", "a umbrella"),
        (pens.PRESETS["donkey"], "all the others win", "put away"),
        (PENS.replace(next_dealer="right"), "the deal passes to the right.", "left deals"),
        (SPOONS.replace(hand_size=5), "Use 2 packs of cards, or more", "joker"),
        (SPOONS.replace(ranks="2KA"), "only these ranks: ace, king and 2.", "first, in"),
        (SPOONS.replace(jokers=1), "A joker is never part of a set.", "stands for"),
        (SPOONS.replace(jokers=1, goal=pens.GOALS["twos wild"]), "a 2 or a joker", "never"),
        (SPOONS.replace(direction="right"), "or of the pile on your left.", "pile to your left"),
        (SPOONS.replace(direction="right"), "on the dealer's right starts", "going left"),
    ],
)
def test_what_is_told(variant, told, untold):
    assert told in text(variant)
    assert untold not in text(variant)


@given(pens.testing.variants())
def test_every_step_of_any_variant_is_whole_sentences_that_translate(variant):
    marked = dict.fromkeys(pens.PHRASES, "#")
    assert set(text(variant, phrases=marked)) == {"#", " "}
    assert all(step[0].isupper() and step.endswith(".") for step in how_to_play(variant))


def test_only_a_variant_is_taught():
    with bad_value("The variant", "'spoons'"):
        how_to_play("spoons")
