import re

import pytest

import pens
from pens.bots import Bluffer, Bot, BotError, Collector, Sneak, Veteran, Watcher, play, simulate
from pens.live import Timing

FREE = pens.SPOONS.replace(pace="free", when_empty="reshuffle", lives=1)


@pytest.fixture(autouse=True)
def _quick_stalls(monkeypatch):
    monkeypatch.setattr("pens.bots._loop.MAX_STALLS_IN_A_ROW", 3)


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
def test_a_bot_that_never_moves_forfeits_with_no_new_deal(variant, idler):
    bots = [Collector(jumpiness=0), idler, Collector(jumpiness=0)]
    record = play(bots, variant, seed=1, on_error="forfeit")
    assert calls_of_the_host(record) == [pens.Forfeit(1)]


class Echo(Collector):
    """Answers each reach with a bluff, which would keep two of them from ever moving a card."""

    def act(self, view, events, rng):
        if not view.feinting or any(isinstance(event, pens.Reached) for event in events):
            return pens.Feint(view.seat)
        return None


def test_bots_that_echo_each_others_bluffs_are_at_fault():
    with pytest.raises(BotError, match="does not make the move that it owes"):
        play([Echo(notice_time=0.1)] * 2, seed=1)


def test_the_last_bot_left_wins_though_it_never_moved():
    assert calls_of_the_host(play([Asleep()] * 2, seed=1, on_error="forfeit")) == [pens.Forfeit(0)]


@pytest.mark.parametrize(("naps", "calls"), [(49, []), (50, [pens.Forfeit(1)])])
def test_it_takes_fifty_askings_in_a_row(naps, calls):
    class Drowsy(Collector):
        wakings = 0

        def act(self, view, events, rng):
            self.wakings += 1
            return None if self.wakings <= naps else super().act(view, events, rng)

    assert calls_of_the_host(play([Collector(), Drowsy()], seed=1, on_error="forfeit")) == calls


def test_the_error_gives_a_call_that_plays_the_game_again():
    bots = [Collector(), Asleep(), Collector()]
    results = simulate(bots, games=1, seed=1, on_error="forfeit")
    fault, call = re.fullmatch(r"(.*) To replay it, use (.*)\.", results.errors["Asleep"]).groups()
    assert fault.endswith("does not make the move that it owes, after 50 chances.")
    with pytest.raises(BotError, match=re.escape(fault)):
        eval(call, {"play": play, "bots": bots, "variant": pens.PENS})


def test_a_seat_that_may_not_forfeit_is_blamed_at_once():
    with pytest.raises(BotError, match=r"owes, after 50 chances\. To replay it") as caught:
        play([Collector(), Asleep(), Collector()], seed=1, on_error={0: "forfeit"})
    assert caught.value.seat == 1


def test_a_fast_bot_cannot_use_up_a_round():
    bots, timing = [Collector(), Watcher(move_time=0.02)], Timing(most_passes=5)
    record = play(bots, FREE, seed=1, timing=timing, on_error="forfeit")
    first_round = record.actions[: record.actions.index(pens.Redeal())]
    passes = [move.seat for move in first_round if isinstance(move, pens.Discard)]
    assert (passes.count(0), passes[-1], passes.count(1) > 100) == (5, 0, True)
    assert set(calls_of_the_host(record)) == {pens.Redeal()}


def test_bots_need_a_limit_of_passes():
    with pytest.raises(pens.BadValue, match="most_passes"):
        play([Collector()] * 2, seed=1, timing=Timing(most_passes=None))


def test_a_goal_that_fails_in_a_bot_is_no_fault_of_the_bots():
    goal = pens.Goal("broken", lambda hand: 1 // (len({card.rank for card in hand}) != 3) - 1)
    broken = pens.PENS.replace(goal=goal)
    with pytest.raises(pens.BadValue, match="'broken' raised"):
        play([Collector()] * 3, broken, seed=1, on_error="forfeit")


class NeverGrabs(Collector):
    def act(self, view, events, rng):
        moves = [move for move in view.legal if not isinstance(move, pens.Grab | pens.Feint)]
        return moves[0] if moves and not view.choice else None


def test_bots_that_will_not_grab_lose_the_scramble_however_fast_they_move_cards():
    bots = [Collector(move_time=0.01), *[NeverGrabs(move_time=0.01)] * 2]
    record = play(bots, FREE.replace(hand_size=2), seed=2)
    assert pens.Race({1: 1, 2: 1}) in record.actions
    assert calls_of_the_host(record) == []


@pytest.mark.parametrize("recovery", [0, 5])
def test_none_of_our_bots_is_blamed_when_no_set_can_be_made(recovery):
    bots = [Veteran(), Sneak(), Bluffer(bluff_rate=0.5), Watcher(), Collector()]
    variant = pens.SPOONS.replace(goal=pens.Goal("never", lambda hand: 2))
    terms = {"timing": Timing(recovery=recovery), "reflexes": {"jumpiness": 0}}
    record = play(bots, variant, seed=1, on_error="forfeit", **terms)
    assert set(calls_of_the_host(record)) == {pens.Redeal()}


def test_rounds_that_charge_nobody_stop_a_game_unless_it_has_so_many_rounds():
    lenient = pens.PENS.replace(house_rules=[pens.HouseRule("lenient", charges=lambda *_: ())])
    with pytest.raises(pens.PensError, match="3 rounds in a row have cost nobody a life"):
        play([Collector()] * 3, lenient, seed=1)
    assert len(pens.round_rows(play([Collector()] * 3, lenient.replace(rounds=5), seed=1))) == 5


def test_a_house_rule_that_goes_wrong_is_a_bad_value_and_no_bots_fault():
    broken = pens.PENS.replace(house_rules=[pens.HouseRule("broken", charges=lambda *_: 1 // 0)])
    with pytest.raises(pens.BadValue, match=r"'broken' raised .* seed='1'"):
        play([Collector()] * 3, broken, seed=1, on_error="forfeit")
