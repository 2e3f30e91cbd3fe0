import os
import re
import sys
import threading
import traceback
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import contextmanager
from multiprocessing import get_context

import pytest

import pens
from pens.bots import Bluffer, BotError, Collector, Sneak, Watcher, simulate
from tests.helpers import ROOT

BOTS = [Collector(), Bluffer(bluff_rate=0.3), Sneak(), Watcher()]


class UnpicklableError(Exception):
    def __init__(self, what, where):
        super().__init__(f"{what} in {where}")
        self.lock = threading.Lock()


class Fussy(Collector):
    def pick(self, view, rng):
        if rng.random() < 0.02:
            raise UnpicklableError("spades", "hand")
        return super().pick(view, rng)


class Leaves(Collector):
    def pick(self, view, rng):
        return sys.exit() if rng.random() < 0.1 else super().pick(view, rng)


class Dies(Collector):
    def pick(self, view, rng):
        os._exit(1)


def spawned_pool():
    return ProcessPoolExecutor(2, get_context("spawn"))


@contextmanager
def dask_cluster():
    from distributed import Client, LocalCluster

    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, **local) as cluster,
        Client(cluster) as client,
    ):
        yield client.get_executor()


def loky_pool():
    from loky import get_reusable_executor

    return get_reusable_executor(max_workers=2)


SLOW = [pytest.param(each, marks=pytest.mark.slow) for each in (dask_cluster, loky_pool)]


@pytest.fixture(scope="module", params=[ThreadPoolExecutor, spawned_pool, *SLOW])
def executor(request):
    with request.param() as pool:
        yield pool


def test_an_executor_gives_the_serial_result(executor):
    assert simulate(BOTS, games=70, seed=1, executor=executor) == simulate(BOTS, games=70, seed=1)


def charges_twice(state, seats):
    return seats * 2


def test_a_house_rule_holds_on_an_executor(executor):
    twice = pens.HouseRule("twice", charges=charges_twice)
    variant, records = pens.PRESETS["pig"].replace(word="PIGS", house_rules=[twice]), []
    simulate(BOTS[:2], variant, games=3, seed=1, executor=executor, on_game=records.append)
    for record in records:
        *_, last = pens.replay(record)
        rounds_lost = [row["loser"] for row in pens.round_rows(record)]
        losses = [player.losses for player in last.state.players]
        assert losses == [2 * rounds_lost.count(seat) for seat in (0, 1)]
    assert len(records) == 3


def test_an_executor_gives_the_serial_tournament(executor):
    def tournament(executor):
        records = []
        results = simulate(
            [*BOTS, Fussy(), Leaves()],
            games=70,
            seed=1,
            executor=executor,
            table_size=4,
            reflexes={"jumpiness": 0.2},
            on_error="forfeit",
            on_game=records.append,
        )
        return results, results.errors, records

    serial = tournament(None)
    assert list(serial[1]) == ["Fussy", "Leaves"]
    assert tournament(executor) == serial


def test_an_executor_stops_at_the_same_error_and_shows_where_it_was_raised(executor):
    def failure(executor):
        records = []
        with pytest.raises(BotError, match="'Fussy' in seat") as caught:
            simulate([*BOTS, Fussy()], games=500, seed=3, executor=executor, on_game=records.append)
        assert "raise UnpicklableError" in "".join(traceback.format_exception(caught.value))
        assert f"in seat {caught.value.seat} " in str(caught.value)
        return str(caught.value), records

    assert failure(executor) == failure(None)


class Loops(Collector):
    def pick(self, view, rng):
        while True:
            pass


def test_an_executor_stops_a_loop_and_blames_only_its_bot(executor):
    limits = {"on_error": "forfeit", "time_limit": 1}
    results = simulate([*BOTS, Loops()], games=2, seed=1, executor=executor, **limits)
    assert [row["errors"] for row in results.rows] == [0, 0, 0, 0, 2]
    assert "time limit of 1 s" in results.errors["Loops"]


class Broken(Collector):
    def pick(self, view, rng):
        raise RuntimeError


@pytest.mark.slow
def test_a_failing_bot_on_dask_logs_no_errors(capfd, caplog):
    with dask_cluster() as executor:
        capfd.readouterr()
        for seed in range(3):
            with pytest.raises(pens.PensError, match="Broken"):
                simulate([*BOTS, Broken()], games=3000, seed=seed, executor=executor)
        simulate(BOTS, games=1, seed=1, executor=executor)
        assert [record.message for record in caplog.records if record.levelname == "ERROR"] == []
        assert "ERROR" not in capfd.readouterr().err


def test_what_a_pool_cannot_be_sent_is_named_and_the_pool_lives_on():
    class Local(Collector):
        pass

    anything = pens.SPOONS.replace(goal=pens.Goal("anything", lambda hand: 0))
    with spawned_pool() as pool:
        with pytest.raises(pens.PensError, match=r"^The bot 'Local' cannot be sent.*\.py file"):
            simulate([Collector(), Local()], games=1, seed=1, executor=pool)
        with pytest.raises(pens.PensError, match=r"^The goal 'anything' cannot be sent"):
            simulate(BOTS, anything, games=1, seed=1, executor=pool)
        local = pens.PENS.replace(house_rules=[pens.HouseRule("mine", charges=lambda _, who: who)])
        with pytest.raises(pens.PensError, match=r"^The house rule 'mine' cannot be sent"):
            simulate(BOTS, local, games=1, seed=1, executor=pool)
        assert simulate(BOTS, games=1, seed=1, executor=pool).games == 1


def test_a_worker_that_dies_is_explained():
    with spawned_pool() as pool, pytest.raises(pens.PensError, match="ended its process"):
        simulate([Collector(), Dies()], games=1, seed=1, executor=pool)


def run_in_a_kernel(cells, folder):
    """What the last cell shows."""
    from nbclient import NotebookClient
    from nbformat.v4 import new_code_cell, new_notebook

    notebook = new_notebook(cells=[new_code_cell(cell) for cell in cells])
    NotebookClient(notebook, timeout=300).execute(cwd=str(folder))
    return notebook.cells[-1].outputs[-1].data


def example_with(words):
    page = (ROOT / "docs" / "tournaments.md").read_text("utf-8")
    return next(code for code in re.findall(r"```python\n(.*?)```", page, re.S) if words in code)


@pytest.mark.slow
def test_a_notebooks_bot_is_named_by_a_spawned_pool_and_plays_on_the_manuals(tmp_path):
    on_pythons_pool = """
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
try:
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        simulate([Collector(), Snob()], games=2, seed=1, executor=pool)
except pens.PensError as error:
    message = str(error)
assert message.startswith("The bot 'Snob' cannot be sent") and "loky" in message
"""
    serial = "assert results == simulate([Snob(), Collector(), Collector()], games=20, seed=1)"
    cells = [example_with("class Snob"), on_pythons_pool, example_with("loky"), serial, "results"]
    assert "<td>Snob</td><td>20</td>" in run_in_a_kernel(cells, tmp_path)["text/html"]


@pytest.mark.slow
def test_a_notebook_stops_a_loop(tmp_path):
    cell = """
from pens.bots import Collector, simulate
class Loops(Collector):
    def pick(self, view, rng):
        while True: pass
simulate([Collector(), Loops()], games=1, seed=1, on_error="forfeit", time_limit=1).errors
"""
    assert "'Loops' in seat" in run_in_a_kernel([cell], tmp_path)["text/plain"]
