"""The manual's host for one message at a time, run as real processes."""

import json
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

import pens
from tests.helpers import ROOT
from tests.live.rooms import PIG

pytestmark = pytest.mark.slow

PAGE = (ROOT / "docs/frontends.md").read_text(encoding="utf-8")
HOST = PAGE.partition("# One message at a time.")[2].partition("```")[0]
WORKER = """
import json, os, sys, time, types
import host, pens

class Broken(pens.bots.Bot):
    def act(self, view, events, rng):
        raise RuntimeError("no")

order = json.loads(sys.argv[1])
host.time = types.SimpleNamespace(time=lambda: order["now"])
if order.get("is_broken"):
    host.BOTS = {2: Broken()}
if order.get("dies_midway"):
    to_json = pens.to_json
    pens.to_json = lambda value: os._exit(9) if isinstance(value, pens.Action) else to_json(value)
if "game" in order:
    host.start("table.db", pens.from_json(pens.State, order["game"]))
for seat, action in order.get("moves", [[None, None]]):
    message = action and json.dumps({"round": 1, "action": action})
    print(json.dumps(host.handle("table.db", seat, message)[0]), flush=True)
print("done", flush=True)
time.sleep(60)
"""
GAME = pens.new_game(3, PIG, seed=7)
DEAL = pens.Deal(hands={0: "Ac Ad Ah As", 1: "Kc Kd Kh Qs", 2: "Qc Qd Qh Ks"})


class Table:
    def __init__(self, folder):
        self.folder = folder
        (folder / "host.py").write_text(HOST, encoding="utf-8")
        self.run(now=0, game=pens.to_json(pens.apply(GAME, DEAL)))

    def begin(self, **order):
        command = [sys.executable, "-c", WORKER, json.dumps(order)]
        return subprocess.Popen(command, cwd=self.folder, stdout=subprocess.PIPE, text=True)

    def finish(self, worker):
        """Kill the process once it has answered, and give what it would have sent."""
        with worker:
            outboxes = [json.loads(line) for line in iter(worker.stdout.readline, "done\n")]
            worker.kill()
        return [(seat, json.loads(text)) for outbox in outboxes for seat, text in outbox]

    def run(self, **order):
        return self.finish(self.begin(**order))

    def actions(self):
        with closing(sqlite3.connect(self.folder / "table.db")) as db:
            rows = db.execute("SELECT action FROM actions ORDER BY rowid")
            return [pens.from_json(pens.Action, text) for (text,) in rows]


def test_a_round_is_played_by_processes_that_are_killed(tmp_path):
    table = Table(tmp_path)
    assert len(table.run(now=0.01, moves=[[0, {"type": "grab"}]])) == 2
    assert table.run(now=0.02) == []
    with table.begin(now=0.45, dies_midway=True) as worker:
        assert (worker.wait(), table.actions()) == (9, [pens.Feint(0)])
    (_, news), _ = table.run(now=6)
    assert "You had a set." in news["lines"]
    assert [player["letters"] for player in news["view"]["players"]] == ["", "P", ""]
    *_, last = pens.replay(pens.Record(3, PIG, 7, [DEAL, *table.actions()]))
    assert pens.to_data(pens.view(last.state, 0)) == news["view"]


def test_two_processes_at_once_lose_no_message(tmp_path):
    table, choices = Table(tmp_path), [pens.Choose(0, "Ac"), pens.Choose(1, "Kc")]
    workers = [table.begin(now=0, moves=[[c.seat, pens.to_data(c)]] * 25) for c in choices]
    for worker in workers:
        table.finish(worker)
    assert [table.actions().count(choice) for choice in choices] == [25, 25]


def test_a_bots_error_does_not_stop_the_table(tmp_path):
    table = Table(tmp_path)
    table.run(now=2, is_broken=True)
    table.run(now=4, is_broken=True)
    assert table.actions() == [pens.Choose(2, "Ks")]
