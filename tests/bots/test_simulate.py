import re
from collections import Counter
from concurrent.futures import Executor, Future

import pytest

import pens
from pens.bots import Bluffer, Collector, Sneak, Watcher, play, simulate
from tests.helpers import bad_value

BOTS = [Collector(), Bluffer(bluff_rate=0.3), Sneak(), Watcher()]


@pytest.mark.slow
def test_the_rows_make_a_data_frame_and_add_up():
    import pandas as pd

    serial = simulate(BOTS, games=130, seed=1)
    frame = pd.DataFrame(serial.rows).set_index("bot")
    assert list(frame.index) == ["Collector", "Bluffer", "Sneak", "Watcher"]
    assert (frame.wins.sum(), frame.rounds_lost.sum(), serial.rounds) == (130, 390, 390)
    assert frame.mean_place.sum() == pytest.approx(1 + 2 + 3 + 4)
    assert frame.baits.idxmax() == "Bluffer"
    assert "Bluffer" in str(serial).splitlines()[3]


@pytest.mark.slow
@pytest.mark.parametrize("bot", [Bluffer(), Collector()], ids=["false grabs", "stalls"])
def test_the_counts_are_those_of_the_game_itself(bot):
    variant = pens.SPOONS.replace(when_empty="top", word="PI")
    results = simulate([bot] * 3, variant, games=1, seed="s")
    record = play([bot] * 3, variant, seed="s/0")
    lengths, false_grabs, discards = Counter(), 0, 0
    for step in pens.replay(record):
        discards += isinstance(step.action, pens.Discard) and not step.state.holders
        if step.state.phase == "round_over":
            lengths[discards] += 1
            false_grabs += step.state.outcome.reason == "false_grab"
        if isinstance(step.action, pens.Deal | pens.Redeal):
            discards = 0
    assert dict(results.round_lengths) == lengths
    assert results.stalls == record.actions.count(pens.Redeal())
    assert sum(row["false_grabs"] for row in results.rows) == false_grabs
    assert results.stalls + false_grabs > 0


class Reckless(Collector):
    def act(self, view, events, rng):
        return None if pens.OF_A_KIND.missing(view.hand) == 0 else pens.Grab(view.seat)


class Still(Collector):
    def act(self, view, events, rng):
        return None


def test_the_interval_is_wilsons():
    loser, winner = simulate([Reckless(), Still()], games=10, seed=1).rows
    # For 0 of n, the upper end is z² / (n + z²), and z² is 3.8415.
    assert (loser["win_low"], loser["win_high"]) == (0, pytest.approx(0.27753, abs=1e-5))
    assert (winner["win_low"], winner["win_high"]) == (pytest.approx(0.72247, abs=1e-5), 1)


def test_each_bot_takes_each_seat_equally_often_and_changes_neighbours():
    tables = []

    class Notes(Collector):
        def act(self, view, events, rng):
            if view.seat == 0 and any(isinstance(e, pens.Dealt) and e.round == 1 for e in events):
                tables.append("".join(player.name for player in view.players))
            return super().act(view, events, rng)

    simulate([Notes(name, move_time=0.01) for name in "abc"], games=30, seed=1)
    assert Counter(pair for table in tables for pair in enumerate(table)) == {
        (seat, name): 10 for seat in range(3) for name in "abc"
    }
    assert len(set(tables)) == 6


class Counting(Executor):
    """Counts the work that it has been given and whose result has not been taken."""

    held = most = given = 0

    def submit(self, function, *arguments):
        self.held, self.given = self.held + 1, self.given + 1
        self.most = max(self.most, self.held)
        future = Future()
        future.set_result(None)
        future.result = lambda: self.run(function, arguments)
        return future

    def run(self, function, arguments):
        self.held -= 1
        if self.given > 70:
            raise MemoryError("enough")
        return function(*arguments)


def test_work_goes_out_through_a_bounded_window():
    executor = Counting()
    with pytest.raises(pens.PensError, match=r"The executor could not run the games: MemoryError"):
        simulate(BOTS[:2], games=10**9, seed=1, executor=executor)
    assert executor.most == 64


def test_zero_games_are_refused():
    with bad_value("number of games", "not 0"):
        simulate(BOTS, games=0, seed=1)


class Fussy(Collector):
    def pick(self, view, rng):
        if view.hand[:2] == pens.cards("As Ks"):
            raise RuntimeError("spades")
        return super().pick(view, rng)


def test_the_error_for_a_faulty_bot_says_how_to_replay_it():
    bots = [Collector(), Fussy(), Sneak()]
    with pytest.raises(pens.PensError, match=r"'Fussy' in seat \d raised RuntimeError") as caught:
        simulate(bots, games=1000, seed=1)
    fault, call = re.fullmatch(r"(.*) To replay it, use (.*)\.", str(caught.value)).groups()
    with pytest.raises(pens.PensError, match=re.escape(fault)):
        eval(call, {"play": play, "bots": bots, "variant": pens.PENS})


class GrabsInRound(Collector):
    """Loses the rounds that it is given by a false grab, and otherwise waits."""

    def __init__(self, name, *rounds):
        super().__init__(name)
        self.rounds = rounds

    def act(self, view, events, rng):
        return pens.Grab(view.seat) if view.round in self.rounds else None


def test_a_fixed_number_of_rounds_gives_shared_places_and_several_winners():
    class Crasher(Collector):
        def __deepcopy__(self, memo):
            raise RuntimeError

    bots = [GrabsInRound("A"), GrabsInRound("B"), GrabsInRound("C", 1), GrabsInRound("D", 2, 3)]
    variant = pens.SPOONS.replace(rounds=3)
    results = simulate([*bots, Crasher()], variant, games=5, seed=1, on_error="forfeit")
    keys = ("wins", "mean_place", "rounds_lost", "errors")
    assert [tuple(row[key] for key in keys) for row in results.rows] == [
        (5, 1.5, 0, 0),
        (5, 1.5, 0, 0),
        (0, 3, 5, 0),
        (0, 4, 10, 0),
        (0, 5, 0, 5),
    ]
