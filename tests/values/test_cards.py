import copy
import json
import pickle

import pytest

import pens
from pens import Card, cards
from pens._values.shuffle import shuffled
from tests.helpers import ROOT, bad_value

VECTORS = json.loads((ROOT / "tests/shuffle-vectors.json").read_text(encoding="utf-8"))


def test_a_card_has_a_rank_a_suit_and_a_value():
    king = Card("K", "d")
    assert (king.rank, king.suit, king.value, str(king)) == ("K", "d", 13, "Kd")
    assert [card.value for card in cards("2c Th As")] == [2, 10, 14]


@pytest.mark.parametrize("text", ["Th", "10h", "th", "TH", " 10H ", "T♥", "10♡", "10♥\ufe0f"])
def test_a_card_is_read_however_it_is_written(text):
    assert Card.parse(text) is Card("T", "h")


@pytest.mark.parametrize("text", ["1x", "", "K", "Kdd", "1h", "dK", "Ah As", 7, None, b"Kd"])
def test_what_is_not_a_card_is_named(text):
    with bad_value(repr(text), "not a card"):
        Card.parse(text)


def test_several_cards_are_read_from_text_or_a_list():
    assert cards("Ah, As\n") == cards(["Ah", Card("A", "s")]) == (Card("A", "h"), Card("A", "s"))


def test_cards_sort_by_value_then_suit():
    assert sorted(cards("Ac 2s Td 9h 2c")) == list(cards("2c 2s 9h Td Ac"))
    assert Card("2", "c") <= Card("2", "c") < Card("2", "d")


def test_there_is_one_object_for_each_card():
    card = Card("K", "d")
    assert pickle.loads(pickle.dumps(card)) is copy.deepcopy(card) is copy.copy(card) is card


@pytest.mark.parametrize("vector", VECTORS["shuffles"])
def test_the_shuffle_matches_its_vectors(vector):
    items = range(len(vector["order"]))
    assert shuffled(items, vector["purpose"], vector["seed"]) == vector["order"]


@pytest.mark.parametrize("vector", VECTORS["deals"])
def test_the_deal_matches_its_vectors(vector):
    variant = getattr(pens, vector["variant"])
    game = pens.deal(pens.new_game(vector["players"], variant, seed=vector["seed"]))
    assert game.hands == tuple(map(cards, vector["hands"]))
    assert game.stock[:5] == cards(vector["stock_top"])
