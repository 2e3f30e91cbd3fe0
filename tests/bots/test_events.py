"""The events that a bot is given account for its hand, and hide what it has not noticed."""

from collections import Counter

import pytest

import pens
from pens.bots import Bluffer, Collector, play
from pens.live import Room
from tests.live.rooms import dealt


class Ledger(Collector):
    """Keeps its hand from its events alone. Any mismatch is a fault, which `play` raises."""

    def act(self, view, events, rng):
        for event in events:
            match event:
                case pens.Dealt(hand=hand):
                    self.cards = Counter(hand)
                case pens.Drew(view.seat, _, card) | pens.Passed(got=card):
                    self.cards[card] += 1
            match event:
                case pens.Discarded(view.seat, card) | pens.Passed(gave=card):
                    self.cards[card] -= 1
        assert self.cards == Counter(view.hand)
        return super().act(view, events, rng)


@pytest.mark.parametrize("variant", [pens.PENS, pens.SPOONS, pens.PRESETS["quick-spoons"]])
def test_a_ledger_always_agrees_with_the_view(variant):
    bots = [Ledger(notice_time=4, jumpiness=0), Ledger(), *[Bluffer(bluff_rate=0.3)] * 2]
    record = play(bots, variant.replace(lives=2, rounds=2), seed=1)
    assert "bluff" in [reach.kind for reach in record.reaches]


def test_so_does_that_of_a_bot_that_sits_down_in_mid_round():
    game = pens.draw(pens.deal(pens.new_game(3, pens.SPOONS, seed=1)), 1)
    room = Room(game, {1: Ledger()}, stand_in=Ledger())
    room.cover(2, 0)
    moves = [(type(step.action), step.action.seat) for step in room.advance(10)]
    assert moves == [(pens.Discard, 1), (pens.Draw, 2), (pens.Discard, 2)]


def test_a_reach_waits_until_it_is_noticed_and_is_then_told_once():
    told = []

    class Listener(Collector):
        def act(self, view, events, rng):
            told.extend(type(event) for event in events if type(event) is not pens.Chose)
            return view.legal[0] if not view.choice else None

    room = dealt(bots={2: Listener(notice_time=10)})
    room.submit(0, pens.Feint(0), 0.1)
    room.submit(0, pens.Choose(0, "Ac"), 2)
    room.submit(1, pens.Choose(1, "Kc"), 2)
    room.advance(4)
    assert told == [pens.Dealt, pens.Passed]
    room.advance(16)
    assert told == [pens.Dealt, pens.Passed, pens.Reached]
