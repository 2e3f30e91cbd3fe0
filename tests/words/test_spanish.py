import re
import runpy

import pytest
from spanish import SPANISH

import pens
from tests.words.games import things_to_describe

ALSO_SPANISH = {"a", "no"}


def words(text):
    return set(re.findall(r"[^\W\d]+", re.sub("{.*?}", "", text.lower())))


def test_the_translation_has_every_key():
    assert SPANISH.keys() == pens.PHRASES.keys()


@pytest.mark.slow
def test_no_english_is_left_in_games_told_in_spanish():
    spanish, english = set(), set()
    for value, view in things_to_describe(range(18)):
        spanish.add(pens.describe(value, view, phrases=SPANISH))
        english.add(pens.describe(value, view))
    english_words = words(" ".join(english))
    assert {"joker", "egg", "cork", "spoon", "right", "baited", "lives", "joins"} <= english_words
    assert {"last", "loss", "place"} <= english_words
    names_and_letters = {"ana", "beto", "cruz", "dora", "eva", "fito", "gil", "hugo", "x", "z"}
    assert words(" ".join(spanish)) & english_words <= ALSO_SPANISH | names_and_letters


def test_the_example_tells_a_game(capsys):
    runpy.run_module("spanish", run_name="__main__")
    assert "que quede.\n\nRepartes la ronda 1.\n" in capsys.readouterr().out
