"""A game of each preset, played to its end."""

import pytest

import pens
from pens.bots import Collector, play
from tests.helpers import NAMES


def played(name):
    return list(pens.replay(play([Collector(n) for n in NAMES], pens.PRESETS[name], seed=2)))


@pytest.mark.parametrize(
    ("name", "word", "places"),
    [
        ("pens", "", [1, 2, 3, 4]),
        ("spoons", "SPOONS", [1, 2, 3, 4]),
        ("pig", "PIG", [1, 2, 3, 4]),
        ("donkey", "DONKEY", [1, 1, 1, 4]),
        ("tongue", "", [1, 1, 3, 4]),
        ("quick-spoons", "SPOON", [1, 2, 3, 4]),
    ],
)
def test_losers_spell_the_word_and_take_their_places(name, word, places):
    players = played(name)[-1].state.players
    assert sorted(player.place for player in players) == places
    assert {(p.letters, p.losses) for p in players if p.out} == {(word, len(word) or 1)}


@pytest.mark.parametrize("name", ["pig", "donkey", "tongue"])
def test_the_pack_is_matched(name):
    dealt = played(name)[0].state
    assert sorted(card.rank for hand in dealt.hands for card in hand) == sorted("AKQJ" * 4)


def test_in_donkey_the_loser_deals():
    ready = [step.state for step in played("donkey") if step.state.phase == "ready"]
    assert len(ready) >= 5
    assert all(state.dealer == state.outcome.loser for state in ready)


def test_in_quick_spoons_the_dealer_alone_draws_from_the_stock_and_reshuffles_it():
    steps = played("quick-spoons")
    draws = [(s.action, s.state) for s in steps if isinstance(s.action, pens.Draw)]
    assert all(state.turn is None for _, state in draws)
    assert all(draw.seat == state.dealer for draw, state in draws if draw.source == "stock")
    assert any(pens.Reshuffled() in step.events(None) for step in steps)
