import re
from pathlib import Path

import pytest

import pens
from pens._words.events import event_sentence
from pens._words.voice import Voice
from tests.helpers import bad_value, no_sets

VIEW = pens.view(no_sets(), 0)


def said(value, phrases, view=VIEW):
    return pens.describe(value, view, phrases=phrases)


def test_a_phrase_is_replaced_and_the_rest_stay_english():
    phrases = {"event.reached": "{{{name}}} twitches!"}
    assert said(pens.Reached(1), phrases) == "{Bo} twitches!"
    assert said(pens.Reached(0), phrases) == "You reach for a pen."


def test_one_card_may_have_a_name_of_its_own():
    phrases = {"card": "{suit}-{rank}", "card.Qs": "the Black Lady"}
    assert said(pens.Chose(0, pens.Card("Q", "s")), phrases) == "You choose the Black Lady to pass."
    assert said(pens.Chose(0, pens.Card("Q", "h")), phrases) == "You choose hearts-queen to pass."


def test_any_count_may_have_a_form_of_its_own():
    polish = {"event.life_lost.lives": "{lives}", "lives": "{count} żyć", "lives.2": "dwa życia"}
    forms = [said(pens.LifeLost(1, "", lives), polish) for lives in (0, 2, 5)]
    assert forms == ["0 żyć", "dwa życia", "5 żyć"]


@pytest.mark.parametrize(
    ("token", "phrases", "words"),
    [
        ("unicorn", {"token.unicorn": "a unicorn"}, "a unicorn"),
        ("egg", {"token": "the {token}"}, "the egg"),
        ("pen", {"token": "the {token}"}, "the pen"),
        ("egg", {"token": "a big {token}", "token_with_vowel": "an old {token}"}, "an old egg"),
    ],
)
def test_a_token_takes_the_most_special_of_the_callers_phrases(token, phrases, words):
    view = pens.view(no_sets(pens.PENS.replace(token=token)), 0)
    assert said(pens.TokenTaken(1), phrases, view) == f"Bo takes {words}."


def test_a_long_list_is_cut_short_in_the_callers_words():
    view = pens.view(pens.new_game(list("ABCDEFGH"), seed=1), None)
    outcome = pens.Outcome(0, pens.Reason.FALSE_GRAB, 0, (), tuple(range(1, 8)))
    phrases = {
        "list.middle": "{before}/{next}",
        "list.end": "{before}&{next}",
        "others": "+{count}",
    }
    assert said(pens.RoundEnded(outcome, ((),) * 8), phrases, view).endswith(" B/C/D/E/F&+2.")


def test_braces_in_names_stay_text():
    variant = pens.PENS.replace(token="{name}")
    view = pens.view(pens.new_game(["{token}", "{0.x}", "{"], variant, seed=1), None)
    assert said(pens.TokenTaken(0), None, view) == "{token} takes a {name}."
    assert said(pens.GameEnded((0, 1, 2)), None, view) == "{token}, {0.x} and { win."


@pytest.mark.parametrize(
    ("phrases", "words"),
    [
        ({"event.delt": "x"}, ["no key 'event.delt'", "Did you mean 'event.dealt'?"]),
        ({"card.Zz": "x"}, ["no key 'card.Zz'"]),
        ({"lives.two": "x"}, ["no key 'lives.two'"]),
        ({"event.dealt": "{nmae}"}, ["'event.dealt'", "only {name} and {round}", "{nmae}"]),
        ({"event.dealt": "{name.__class__}"}, ["{name.__class__}"]),
        ({"event.dealt": "{name[0]}"}, ["{name[0]}"]),
        ({"event.dealt": "{name!r}"}, ["{name!r}"]),
        ({"event.dealt": "{name:>999999999}"}, ["{name:>999999999}"]),
        ({"event.dealt": "{}"}, ["'{}'"]),
        ({"card.Xx": "{rank}"}, ["no field"]),
        ({"event.dealt": "{name"}, ["stray brace"]),
        ({"event.dealt": " "}, ["blank"]),
        ({"event.dealt": "a\nb"}, ["control characters"]),
        ({"event.dealt": "x" * 201}, ["at most 200"]),
        ({"event.dealt": ["x"]}, ["must be text"]),
        ({1: "x"}, ["key must be text"]),
        ("es", ["must map keys"]),
    ],
)
def test_a_bad_phrase_is_refused_even_if_this_sentence_does_not_use_it(phrases, words):
    with bad_value(*words):
        said(VIEW, phrases)


def test_the_english_cannot_be_changed_for_everyone():
    with pytest.raises(TypeError):
        pens.PHRASES["card"] = "x"


def test_no_key_loses_its_name_or_a_field():
    """Translations rely on these. Add to the list, but never change a line of it."""
    promised = (Path(__file__).parent / "phrase_keys.txt").read_text(encoding="utf-8").splitlines()
    now = [
        " ".join([key, *sorted(re.findall("{.*?}", text))]) for key, text in pens.PHRASES.items()
    ]
    assert sorted(now) == promised


@pytest.mark.parametrize(
    ("event", "line"),
    [
        (pens.Reached(0), "A bot reaches for a pen in your place."),
        (pens.TokenTaken(0), "A bot takes a pen for you."),
        (pens.Discarded(0, pens.JOKER), "A bot discards a joker for you."),
        (pens.Reached(1), "Bo reaches for a pen."),
        (pens.LifeLost(0, "", 2), "You have 2 lives left."),
    ],
)
def test_only_a_covered_seats_own_moves_are_told_as_a_bots(event, line):
    assert event_sentence(event, Voice(VIEW, 0, covered=True)) == line


def test_a_covered_seats_pass_is_told_as_a_bots():
    played = pens.step(no_sets(), pens.PassTick({0: "Ks", 1: "Qs", 2: "As"}))
    (passed,) = played.events(0)
    line = event_sentence(passed, Voice(VIEW, 0, covered=True))
    assert line == "A bot passes the king of spades for you, and you get the ace of spades."
