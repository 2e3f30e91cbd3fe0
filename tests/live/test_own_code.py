"""A goal or a house rule that goes wrong pauses a room, once, and loses nothing."""

import math

import pytest

import pens
from pens import AddPlayer, Deal, Draw, Eliminate, Grab, Redeal
from pens.bots import Collector
from pens.live import Room
from tests.live.rooms import ANN_HAS_ACES, PIG, actions, dealt, errors_until, played

CARELESS = pens.Goal("all low", lambda hand: sum("23456789TJQKA".index(c.rank) > 3 for c in hand))


class Fickle:
    is_broken = False

    def __call__(self, hand):
        return 1 // 0 if self.is_broken else pens.OF_A_KIND.missing(hand)


@pytest.mark.parametrize("bots", [{}, {1: Collector()}], ids=["a player", "a bot"])
@pytest.mark.parametrize(
    "moves",
    [[Deal(hands={1: "Xx 9c 9d Kc"})], [Deal(hands={1: "9h 9c 9d Kc"}, stock="Xx"), Draw(1)]],
    ids=["dealt", "drawn"],
)
def test_a_card_that_the_goal_cannot_take_pauses_the_room_and_news_still_answers(moves, bots):
    room = Room(pens.Record(3, pens.SPOONS.replace(goal=CARELESS, jokers=1), 7, moves), bots)
    assert room.news(1).has_set is False
    assert [str(error) for error in errors_until(room, 5)] == [
        "The goal 'all low' raised ValueError."
    ]
    assert (room.paused, room.wakes_at) == ("host", math.inf)
    assert {news.prompt for news in room.outbox(room.advance(6)).values()} == {
        "The game is paused."
    }
    room.unpause(7)
    assert len(errors_until(room, 12)) == 1
    room.host(Redeal(), 12)
    room.unpause(12)
    assert (errors_until(room, 12), room.paused) == ([], None)


def test_a_hand_that_was_landing_lands_once_the_goal_is_mended():
    missing = Fickle()
    variant = PIG.replace(goal=pens.Goal("fickle", missing))
    room = dealt(ANN_HAS_ACES, variant=variant)
    room.submit(0, Grab(0), 1)
    missing.is_broken = True
    assert len(errors_until(room, 50)) == 1
    assert room.outbox(room.advance(50))[0].paused == "host"
    missing.is_broken = False
    room = Room.restore(room.snapshot(record=True))
    room.unpause(60)
    assert played(room, 61) == [(60, Grab(0))]


def test_a_bot_keeps_its_seat_and_its_turn():
    class Mine(Collector):
        def pick(self, view, rng):
            return view.hand[1]

    missing = Fickle()
    room = dealt(
        {0: "Ac Ad Ah Ks"}, {0: Mine()}, PIG.replace(goal=pens.Goal("f", missing)), players=3
    )
    room.advance(0)
    missing.is_broken = True
    assert [type(error) for error in errors_until(room, 1e4)] == [pens.BadValue]
    missing.is_broken = False
    room.unpause(1e4)
    assert actions(room, 1e4 + 2) == [pens.Choose(0, "Ad")]


def test_a_house_rule_that_fails_a_waiting_newcomer_is_not_hushed_up():
    rule = pens.HouseRule("small", pack=lambda pack, seats, round: pack if seats < 4 else 1 // 0)
    room = dealt(variant=PIG.replace(house_rules=[rule]))
    room.host(AddPlayer("Di"), 0, wait=True)
    room.submit(0, Grab(0), 1)
    assert (len(errors_until(room, 10)), room.paused) == (1, "host")
    room.unpause(10)
    assert actions(room, 11)[-2:] == [Eliminate(), Deal()]
