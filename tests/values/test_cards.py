import copy
import json
import pickle
import unicodedata

import attrs
import pytest

import pens
from pens import JOKER, Card, cards
from pens._values.shuffle import shuffled
from tests.helpers import ROOT, bad_value

VECTORS = json.loads((ROOT / "tests/shuffle-vectors.json").read_text(encoding="utf-8"))
PACK = [Card(rank, suit) for rank in "AKQJT98765432" for suit in "cdhs"]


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


@pytest.mark.parametrize("parts", [("T", "h"), ("t", "H"), ("10", "h"), (" 10 ", "♡\ufe0f")])
def test_a_rank_and_a_suit_are_read_however_they_are_written(parts):
    assert Card(*parts) is Card.parse("Th")


@pytest.mark.parametrize(
    "parts",
    [
        *[("Kd",), ("K",), ("king of diamonds",), (JOKER,), (13,)],
        *[("1", "0h"), ("Kd", " "), ("", "Kd"), ("jo", "ker"), ("king of", " clubs"), ("♦", "K")],
        *[("d", "K"), ("1", "h"), ("K", "z"), (13, "d"), ("K", None), (["K"], ["d"])],
    ],
    ids=str,
)
def test_what_is_not_a_rank_and_a_suit_is_told_what_to_write(parts):
    with bad_value(repr(parts[0]), "write Card('K', 'd'), or Card.parse('Kd')"):
        Card(*parts)


def test_only_the_joker_has_the_jokers_rank_or_suit():
    for parts in ("X", "d"), ("K", "x"):
        with bad_value("not a card"):
            Card(*parts)


def test_a_card_can_be_evolved_into_another():
    king = Card("K", "d")
    assert attrs.evolve(king) is king
    assert attrs.evolve(king, suit="h") is Card("K", "h")
    assert attrs.evolve(king, rank="2").value == 2
    assert attrs.evolve(JOKER) is JOKER
    with bad_value("'Z'"):
        attrs.evolve(king, rank="Z")


def test_a_card_is_matched_by_its_rank_suit_and_value():
    match Card("K", "d"):
        case Card(rank, suit, value):
            assert (rank, suit, value) == ("K", "d", 13)


@pytest.mark.parametrize(
    "text",
    [
        *(f"Ah{mark}10d" for mark in ";:.|/\\+&-\t\u2013\u00b7\u3001\uff0c\uff1b\u060c"),
        *["Ah; 10d;", "Ah | Td", "A♥ - 10♦", "Ah and Td", "Ah, AND Td.", "{Ah, Td}", "`Ah` `Td`"],
        *["\u201cAh\u201d, \u2018Td\u2019", "ace of hearts and ten of diamonds"],
        "ace of hearts/10 of diamonds",
    ],
)
def test_cards_may_be_parted_as_people_type_them(text):
    assert cards(text) == (Card("A", "h"), Card("T", "d"))


def test_several_cards_are_read_from_text_or_a_list():
    assert cards("Ah, As\n") == cards(["Ah", Card("A", "s")]) == (Card("A", "h"), Card("A", "s"))


def test_a_card_has_a_name():
    names = [card.name for card in cards("Kd As Qc Jh Th 2c Xx")]
    assert ", ".join(names) == (
        "king of diamonds, ace of spades, queen of clubs, jack of hearts, 10 of hearts, "
        "2 of clubs, joker"
    )


def test_the_joker_is_a_card_that_sorts_first():
    assert (str(JOKER), JOKER.rank, JOKER.suit, JOKER.value) == ("Xx", "X", "x", 0)
    assert min(*PACK, JOKER) is pickle.loads(pickle.dumps(JOKER)) is Card("X", "x") is JOKER


@pytest.mark.parametrize("text", ["Xx", "xx", "joker", " Joker ", "🃏", "🃏\ufe0f", "🂿", "🃟"])
def test_the_joker_is_read_however_it_is_written(text):
    assert (Card.parse(text),) == cards(text) == (JOKER,)


def spellings(card):
    """Each short way to write a card."""
    filled, hollow = ("♣♦♥♠"["cdhs".index(card.suit)], "♧♢♡♤"["cdhs".index(card.suit)])
    for rank in card.rank, card.rank.lower(), card.rank.replace("T", "10"):
        yield from (rank + card.suit, rank + card.suit.upper())
        for symbol in filled, hollow, filled + "\ufe0f", filled + "\ufe0e":
            yield from (rank + symbol, symbol + rank)


def test_every_card_is_read_from_every_spelling():
    for card in PACK:
        for text in *spellings(card), card.name, card.name.title():
            assert (Card.parse(text),) == cards(text) == (card,), text


def test_unicodes_playing_cards_are_read_as_unicode_names_them():
    for picture in map(chr, range(0x1F0A0, 0x1F100)):
        name = unicodedata.name(picture, "").removeprefix("PLAYING CARD ")
        if "JOKER" in name:
            assert Card.parse(picture) is JOKER
        elif " OF " in name and "KNIGHT" not in name:
            assert Card.parse(picture) is Card.parse(name)
        else:
            with bad_value("not a card"):
                cards(picture)


@pytest.mark.parametrize("between", ["", " ", ",", ", ", "\n", "\u00a0"])
def test_any_two_spellings_may_follow_each_other(between):
    ten, two = cards("Td 2s")
    texts = {text: card for card in (ten, two) for text in spellings(card)} | {
        "🃊": ten,
        "🃏": JOKER,
    }
    for first in texts:
        for second in texts:
            assert cards(first + between + second) == (texts[first], texts[second]), (first, second)


@pytest.mark.parametrize("hand", [(), (JOKER,), (*PACK[::5], JOKER)], ids=len)
def test_a_hand_is_read_as_python_prints_it(hand):
    for items in hand, [str(card) for card in hand], [card.name for card in hand]:
        assert cards(str(tuple(items))) == cards(str(list(items))) == hand
    assert cards(", ".join(card.name for card in hand)) == hand


@pytest.mark.parametrize(
    "junk",
    ["AhK", "Ah1d", "hA", "A", "♥", "♥♥", "A♥♥", "100h", "Xh", "Ax", "Ah?Kd", "king of cups"],
)
def test_junk_among_cards_is_named(junk):
    with bad_value(repr(junk), "not a card"):
        cards(f"2c {junk} 3c")


@pytest.mark.parametrize("text", ["(((", "(Ah", "Ah)", "[Ah)", "((Ah, Kd), (2c, 3c))"])
def test_only_one_pair_of_brackets_may_enclose_the_cards(text):
    with bad_value("not a card"):
        cards(text)


@pytest.mark.parametrize("piece", ["a", "a ", "Ah", "Ah ", "of ", "10", "🂱"])
def test_a_long_text_gets_a_short_error(piece):
    with pytest.raises(pens.BadValue) as caught:
        cards(piece * 50_000)
    assert len(str(caught.value)) < 200


def test_the_largest_pack_can_be_read():
    assert cards("Ah" * 5200 + "🃏" * 8)[5199:5201] == (Card("A", "h"), JOKER)
    assert len(cards("10♥\ufe0f" * 5208)) == 5208
    for card in "Ah", "10♥\ufe0f":
        with bad_value("at most 5,208"):
            cards(card * 5209)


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


def test_a_card_equals_its_two_letters_and_no_other_text():
    hand = cards("Kd Th Xx")
    assert all(text in hand and text in set(hand) for text in ("Kd", "Th", "Xx"))
    assert hand == ("Kd", "Th", "Xx")
    assert {"Kd": 1}[hand[0]] == 1
    assert all(hand[1] != other for other in ("Td", "th", "10h", b"Th", 10, None, hand[0]))
    assert not isinstance(hand[0], str)
    with pytest.raises(TypeError):
        sorted([hand[0], "Ac"])


@pytest.mark.parametrize(
    "text", ["the king of hearts", "K of hearts", "The K of Hearts", " the  king of hearts"]
)
def test_a_card_is_read_as_a_sentence_names_it(text):
    assert Card.parse(text) is Card("K", "h")
    assert cards(f"a joker, {text} and the ten of clubs") == cards("Xx Kh Tc")


def test_every_card_is_read_back_from_the_sentence_that_tells_of_it():
    seen = pens.view(pens.new_game(2, seed=1), 0)
    for card in *PACK, JOKER:
        sentence = pens.describe(pens.Discarded(0, card), seen)
        assert Card.parse(sentence.removeprefix("You discard ")[:-1]) is card
