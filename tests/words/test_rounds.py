"""The words for a game of a fixed number of rounds."""

import pytest
from spanish import SPANISH

import pens
from pens import Deal, Eliminate, Forfeit, Grab, Penalize, Redeal
from tests.helpers import NAMES

THREE = pens.SPOONS.replace(word="", rounds=3)


def losing(*seats):
    return [action for seat in seats for action in (Deal(), Grab(seat), Eliminate())]


def record(actions, variant=THREE):
    return pens.Record(NAMES, variant, 7, actions)


def told(kind, seat, actions, variant=THREE, phrases=None):
    return [
        pens.describe(event, pens.view(step.state, seat), phrases=phrases)
        for step in pens.replay(record(actions, variant))
        for event in step.events(seat)
        if isinstance(event, kind)
    ]


def end_of(actions, variant=THREE):
    return list(pens.replay(record(actions, variant)))[-1].state


def test_a_deal_says_how_far_the_game_has_got():
    assert told(pens.Dealt, 1, [*losing(0, 0), Deal(), Redeal()]) == [
        "Ann deals round 1 of 3.",
        "You deal round 2 of 3.",
        "Cy deals round 3, the last.",
        "Cy deals round 4, the last.",
    ]


@pytest.mark.parametrize(
    ("knobs", "scores"),
    [
        ({}, ["1 loss", "2 losses", "3 losses"]),
        ({"word": "NO"}, ["N", "N-O", "3 losses"]),
        ({"lives": 4}, ["3 lives left", "2 lives left", "1 life left"]),
    ],
)
def test_a_loss_is_told_as_a_loss_unless_lives_are_set_or_a_letter_tells_it(knobs, scores):
    actions, variant = losing(1, 1, 1), THREE.replace(**knobs)
    assert told(pens.LifeLost, 0, actions, variant) == [f"Bo has {score}." for score in scores]
    assert told(pens.LifeLost, 1, actions, variant) == [f"You have {score}." for score in scores]


@pytest.mark.parametrize(
    ("losers", "seat", "sentence"),
    [
        ((0, 1, 1), 0, "Cy and Di win. You finish in place 3."),
        ((0, 1, 1), 2, "You share the win with Di."),
        ((0, 1, 1), None, "Cy and Di win."),
        ((0, 1, 2), 1, "Di wins. You share place 2 with Ann and Cy."),
    ],
)
def test_the_end_tells_each_player_their_place(losers, seat, sentence):
    seen = pens.view(end_of(losing(*losers)), seat)
    assert told(pens.GameEnded, seat, losing(*losers)) == [sentence] == [pens.describe(seen, seen)]


def test_in_spanish():
    assert told(
        pens.Dealt | pens.LifeLost | pens.GameEnded, 1, losing(0, 0, 1), phrases=SPANISH
    ) == [
        "Ann reparte la ronda 1 de 3.",
        "Ann lleva una derrota.",
        "Repartes la ronda 2 de 3.",
        "Ann lleva 2 derrotas.",
        "Cy reparte la ronda 3, la última.",
        "Llevas una derrota.",
        "Ganan Cy y Di. Terminas en el puesto 3.",
    ]


def test_any_number_of_losses_may_have_a_form_of_its_own():
    phrases = {"losses.2": "a brace"}
    assert told(pens.LifeLost, 1, losing(0, 0), phrases=phrases)[1] == "Ann has a brace."


def test_the_report_ends_with_the_standings_of_those_who_lasted():
    lines = pens.narrate(record([Forfeit(3), Penalize(2), *losing(0, 1, 1)]))
    assert [line for line in lines if line.startswith("Round")] == [
        "Round 1 of 3. Ann deals.",
        "Round 2 of 3. Bo deals.",
        "Round 3, the last. Cy deals.",
    ]
    assert lines[-7:] == [
        "  Bo has 2 losses.",
        "",
        "The standings:",
        "  Place 1: Ann and Cy, with 1 loss.",
        "  Place 3: Bo, with 2 losses.",
        "",
        "Ann and Cy win.",
    ]


def test_a_game_that_ends_early_has_no_standings():
    lines = pens.narrate(record([Forfeit(3), *losing(0, 1)], THREE.replace(lives=1)))
    assert lines[-3:] == ["  Bo is out.", "", "Cy wins."]


def test_the_printed_table_keeps_the_losses():
    assert str(end_of([Forfeit(3), *losing(0, 0)])).splitlines()[:6] == [
        "Spoons, round 2 of 3. Cy is to deal.",
        "seat  name  score     notes",
        "0     Ann   2 losses",
        "1     Bo    0 losses",
        "2     Cy    0 losses  dealer",
        "3     Di    0 losses  out, place 4",
    ]


@pytest.mark.parametrize("lives", [None, 2])
def test_the_printed_table_ends_with_shared_places(lives):
    assert str(end_of(losing(0, 1, 2), THREE.replace(lives=lives))).splitlines() == [
        "Spoons, round 3, the last. Di wins.",
        "seat  name  score     notes",
        "0     Ann   1 loss    place 2",
        "1     Bo    1 loss    place 2",
        "2     Cy    1 loss    place 2",
        "3     Di    0 losses  winner",
    ]


def test_a_picture_shows_letters_while_the_word_lasts():
    svg = pens.to_svg(end_of(losing(0, 0, 1), THREE.replace(word="X")))
    assert "Ann: score 2 losses; place 4. Seat 1, Bo: score X; place 3. Seat 2, Cy: winner." in svg
