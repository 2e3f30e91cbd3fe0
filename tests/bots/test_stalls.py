import re

import pytest

import pens
from pens.bots import Bluffer, Bot, BotError, Collector, Sneak, Veteran, Watcher, play, simulate
from pens.live import Timing

FREE = pens.SPOONS.replace(pace="free", when_empty="reshuffle", lives=1)


@pytest.fixture(autouse=True)
def _quick_stalls(monkeypatch):
    monkeypatch.setattr("pens.bots._simulated.MOST_WAKINGS", 0)  # leaves 200 for each seat
    monkeypatch.setattr("pens.bots._simulated.MAX_STALLS_IN_A_ROW", 3)


class Asleep(Bot):
    def act(self, view, events, rng):
        return None


class OnlyFeints(Bot):
    jumpiness = 0

    def act(self, view, events, rng):
        return pens.Feint(view.seat)


class Choosy(Collector):
    """Sits out every deal but one of three of a kind, in the hope of another."""

    round_to_play = None

    def act(self, view, events, rng):
        ranks = [card.rank for card in view.hand]
        if max(map(ranks.count, ranks)) >= 3:
            self.round_to_play = view.round
        return super().act(view, events, rng) if view.round == self.round_to_play else None


def calls_of_the_host(record):
    return [action for action in record.actions if isinstance(action, pens.Redeal | pens.Forfeit)]


def test_waiting_for_a_good_hand_earns_no_free_deals():
    results = simulate([Choosy(), *[Collector()] * 3], games=5, seed=1, on_error="forfeit")
    assert [row["errors"] for row in results.rows] == [5, 0, 0, 0]
    assert (results.stalls, results.rows[0]["wins"]) == (0, 0)


@pytest.mark.parametrize("idler", [Asleep(), OnlyFeints()])
@pytest.mark.parametrize(
    "variant", [pens.PENS, pens.SPOONS.replace(word="")], ids=["ring", "stock"]
)
def test_a_bot_that_never_moves_forfeits_at_the_first_stall(variant, idler):
    bots = [Collector(jumpiness=0), idler, Collector(jumpiness=0)]
    record = play(bots, variant, seed=1, on_error="forfeit")
    assert calls_of_the_host(record) == [pens.Forfeit(1)]


def test_two_that_never_move_forfeit_together():
    record = play([Asleep(), Collector(), Asleep(), Collector()], seed=1, on_error="forfeit")
    first = record.actions.index(pens.Forfeit(0))
    assert record.actions[first + 1] == pens.Forfeit(2)


def test_the_last_bot_left_wins_though_it_never_moved():
    assert calls_of_the_host(play([Asleep()] * 2, seed=1, on_error="forfeit")) == [pens.Forfeit(0)]


@pytest.mark.parametrize(("naps", "forfeits"), [(49, False), (50, True)])
def test_it_takes_fifty_wakings_in_a_row(naps, forfeits):
    class Tires(Bot):
        """Has all 400 wakings of the first round to itself, and sleeps through the last few."""

        wakings = 0

        def act(self, view, events, rng):
            self.wakings += 1
            if view.round > 1:
                return pens.Grab(view.seat)
            return view.legal[0] if self.wakings <= 400 - naps else None

    bots = [Collector(move_time=3600), Tires(move_time=0.001)]
    record = play(bots, FREE.replace(packs=5), seed=1, on_error="forfeit")
    assert calls_of_the_host(record) == [pens.Forfeit(1) if forfeits else pens.Redeal()]


def test_the_error_gives_a_call_that_plays_the_game_again():
    bots, records = [Collector(), Asleep(), Collector()], []
    results = simulate(bots, games=1, seed=1, on_error="forfeit", on_game=records.append)
    fault, call = re.fullmatch(r"(.*) To replay it, use (.*)\.", results.errors["Asleep"]).groups()
    assert fault.endswith("does not make the move that it owes. The round stalled.")
    assert eval(call, {"play": play, "bots": bots, "variant": pens.PENS}) == records[0]


def test_a_seat_that_may_not_forfeit_is_blamed_only_once_the_table_cannot_finish():
    with pytest.raises(BotError, match=r"owes\. This table cannot finish: 3 deals") as caught:
        play([Collector(), Asleep(), Collector()], seed=1, on_error={0: "forfeit"})
    assert caught.value.seat == 1


def test_a_bot_is_not_blamed_because_a_fast_one_used_up_the_round():
    bots = [Collector(), Watcher(move_time=0.001)]
    assert pens.Redeal() in (moves := play(bots, FREE, seed=1, on_error="forfeit").actions)
    assert not any(isinstance(move, pens.Forfeit) for move in moves)
    with pytest.raises(pens.PensError, match=r"^This table cannot finish") as caught:
        play(bots, FREE, seed=1)
    assert not isinstance(caught.value, BotError)


class NeverGrabs(Collector):
    def act(self, view, events, rng):
        moves = [move for move in view.legal if not isinstance(move, pens.Grab | pens.Feint)]
        return moves[0] if moves and not view.choice else None


def test_a_bot_with_a_token_is_not_blamed_for_those_that_will_not_grab():
    record = play([Collector(), NeverGrabs(), NeverGrabs()], seed=2, on_error="forfeit")
    assert pens.Grab(0) in record.actions
    assert pens.Forfeit(0) not in record.actions


@pytest.mark.parametrize("recovery", [0, 5])
def test_none_of_our_bots_is_blamed_when_no_set_can_be_made(recovery):
    bots = [Veteran(), Sneak(), Bluffer(bluff_rate=0.5), Watcher(), Collector()]
    variant = pens.SPOONS.replace(goal=pens.Goal("never", lambda hand: 2))
    terms = {"timing": Timing(recovery=recovery), "reflexes": {"jumpiness": 0}}
    record = play(bots, variant, seed=1, on_error="forfeit", **terms)
    assert set(calls_of_the_host(record)) == {pens.Redeal()}
