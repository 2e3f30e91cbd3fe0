"""The price of a feint (rules 10.11 and 10.12). The timed vectors have the plain cases."""

from itertools import pairwise

import pytest

import pens
from pens import Choose, Feint, Grab
from pens.bots import Bluffer, Bot, Collector, play
from pens.live import Room, Timing
from tests.helpers import refused
from tests.live.rooms import ANN_HAS_ACES, PIG, dealt, played, restored, timeline

CALM = Collector(jumpiness=0)


def own(room, until, seat=0):
    return [(t, move) for t, move in played(room, until) if getattr(move, "seat", None) == seat]


@pytest.mark.parametrize("recovery", [0.8, 5])
def test_a_bot_that_would_move_sooner_waits_for_its_hand(recovery):
    eager = Bluffer(bluff_rate=1, move_time=0.01, jumpiness=0)
    moves = own(dealt(bots={0: eager, 1: CALM}, recovery=recovery, reach=0.31), 19)
    gaps = [then - time for (time, move), (then, _) in pairwise(moves) if move == Feint(0)]
    assert min(gaps) >= recovery - 1e-6


def test_a_feint_has_a_price_by_default():
    bots = [Bluffer(bluff_rate=0.5, jumpiness=0), CALM, CALM]
    priced, free = (play(bots, PIG, seed=1, timing=Timing(recovery=r)) for r in (0.8, 0))
    assert play(bots, PIG, seed=1) == priced != free


class Answering(Bot):
    """Bluffs once, and answers each reach that it then sees with its next action."""

    def __init__(self, *answers):
        super().__init__(move_time=0.1, notice_time=0.1)
        self.notes = ["Feint", *answers]

    def act(self, view, events, rng):
        is_cued = 0 not in view.feinting or {pens.Reached(1), pens.Reached(2)} & {*events}
        return getattr(pens, self.notes.pop(0))(0) if is_cued and self.notes else None


@pytest.mark.parametrize(
    ("answers", "then"),
    [(["Feint"], []), (["Feint", "Grab"], [Grab(0)]), (["Grab", "Feint"], [Grab(0)])],
)
def test_a_bots_reach_waits_and_its_grab_replaces_its_feint(answers, then):
    bots = {0: Answering(*answers)}
    room = dealt(ANN_HAS_ACES, bots, recovery=5, idle=None)
    ((bluffed_at, _),) = played(room, 0.2)
    room.submit(1, Feint(1), 0.2)
    room.advance(1)
    room.submit(2, Feint(2), 1)
    room.advance(2)
    (sets_out_at, reach), *rest = [
        (time, move) for time, move in timeline(restored(room, bots), 9) if move.seat == 0
    ]
    assert (sets_out_at, reach) == (pytest.approx(bluffed_at + 5), Feint(0))
    assert [move for _, move in rest][:1] == then


def test_a_player_who_has_only_bluffed_is_not_told_that_they_are_grabbing():
    def told(*seats):
        with pytest.raises(pens.IllegalAction) as refusal:
            room.submit(0, Choose(0, "Ks"), 1.5)
        return [pens.describe(refusal.value, room.news(seat).view) for seat in seats]

    room = dealt(recovery=0.8)
    room.submit(0, Feint(0), 1)
    to_others = "That move cannot be made now."
    assert told(0, 1) == ["Your hand is not back from its feint yet.", to_others]
    room.submit(0, Grab(0), 1.5)
    assert told(0, 1) == ["Your hand is already on its way to a token.", to_others]


def test_a_player_who_comes_back_waits_for_the_stand_ins_bluff():
    room = dealt(recovery=5)
    room.cover(0, 0, Bluffer(bluff_rate=1, move_time=0.1))
    ((bluffed_at, _),) = played(room, 6)
    with refused("hand_on_its_way"):
        room.submit(0, Choose(0, "Ks"), 10)
    room.submit(0, Grab(0), 10)
    assert played(room, 12)[1] == (pytest.approx(bluffed_at + 5), Feint(0))


def test_a_player_who_only_feints_wins_less_than_their_share():
    def wins(seed):
        room, now = Room(pens.new_game(4, PIG, seed=seed), dict.fromkeys((1, 2, 3), Collector())), 0
        while room.state.players[0].place is None:
            room.advance(now := now + 0.25)
            if Feint(0) in pens.legal_actions(room.state, 0):
                room.submit(0, Feint(0), now)
            room.resume(0, now)
        return room.state.players[0].place == 1

    assert sum(map(wins, range(8))) < 2


def test_a_stand_in_that_only_feints_does_not_put_off_the_deadline():
    class Feinter(Collector):
        def act(self, view, events, rng):
            return Feint(view.seat)

    room = dealt(variant=pens.SPOONS, idle=3)
    room.cover(1, 0, Feinter(move_time=0.01))
    moves = own(room, 5, seat=1)
    assert moves[0][1] == Feint(1)
    assert [each for each in moves if each[1] != Feint(1)] == [(3, pens.Draw(1, "stock"))]


def test_a_waiting_grab_survives_a_pause_and_a_snapshot():
    room = Room(pens.deal(pens.new_game(3, PIG, seed=7)), timing=Timing(recovery=0.8))
    room.submit(0, Feint(0), 1)
    room.submit(0, Grab(0), 1.1)
    room.pause(1.5)
    room.advance(50)
    room = restored(room)
    room.unpause(101.5)
    assert timeline(room, 103) == [(101.8, Feint(0)), (102.2, Grab(0))]
