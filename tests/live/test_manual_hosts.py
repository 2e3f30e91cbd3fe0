"""The manual's two hosts: one over a real socket, and one run as real processes."""

import asyncio
import json
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import pytest

import pens
from pens.bots import Veteran
from pens.live import Room
from tests.helpers import ROOT
from tests.live.rooms import PIG, Broken

pytestmark = pytest.mark.slow

PAGES = "".join((ROOT / f"docs/{name}.md").read_text("utf-8") for name in ("frontends", "hosting"))
HOST = PAGES.partition("# One message at a time.")[2].partition("```")[0]
RUNNING_HOST = PAGES.partition("## A server")[2].partition("```python\n")[2].partition("```")[0]
NOT_MOVES = ["hello", '{"action": {"type": "grab"}}', "[]", '{"round": "x", "action": {}}']
WORKER = """
import json, os, sys, time, types
import host, pens

class Broken(pens.bots.Bot):
    def act(self, view, events, rng):
        raise RuntimeError("no")

order = json.loads(sys.argv[1])
host.time = types.SimpleNamespace(time=lambda: order["now"])
bots = {2: Broken() if order.get("is_broken") else pens.bots.Veteran()}
if order.get("dies_midway"):
    to_json = pens.to_json
    pens.to_json = lambda value: os._exit(9) if isinstance(value, pens.Action) else to_json(value)
for seat, action in order.get("moves", [[None, None]]):
    message = json.dumps({"round": 1, "action": action}) if type(action) is dict else action
    print(json.dumps(host.handle("table.db", bots, seat, message)[0]), flush=True)
print("done", flush=True)
time.sleep(60)
"""
GAME = pens.new_game(3, PIG, seed=7)
DEAL = pens.Deal(hands={0: "Ac Ad Ah As", 1: "Kc Kd Kh Qs", 2: "Qc Qd Qh Ks"})


class Table:
    def __init__(self, folder):
        self.folder = folder
        (folder / "host.py").write_text(HOST, encoding="utf-8")
        snapshot = Room(pens.apply(GAME, DEAL), {2: Veteran()}, now=0).snapshot()
        with closing(sqlite3.connect(folder / "table.db")) as db, db:
            db.executescript("CREATE TABLE room (snapshot); CREATE TABLE actions (action)")
            db.execute("INSERT INTO room VALUES (?)", [pens.to_json(snapshot)])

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
    assert len(table.run(now=0.01, moves=[[0, {"type": "grab"}]])) == 3
    assert table.run(now=0.02) == []
    with table.begin(now=0.45, dies_midway=True) as worker:
        assert (worker.wait(), table.actions()) == (9, [pens.Feint(0)])
    (_, news), *_ = table.run(now=6)
    assert "You had a set at the first touch." in news["lines"]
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


def test_what_is_not_a_move_gets_an_error_back(tmp_path):
    sent = Table(tmp_path).run(now=0, moves=[[0, text] for text in NOT_MOVES])
    assert [(seat, error["code"]) for seat, error in sent] == [(0, "bad_value")] * len(NOT_MOVES)


def test_the_running_host_survives_typed_text_and_a_bot_that_raises():
    exec(RUNNING_HOST, names := {})
    websockets = names["websockets"]

    async def ann_plays():
        room = Room(pens.apply(GAME, DEAL), {2: Broken(move_time=0.2)}, now=time.monotonic())
        async with websockets.serve(
            names["Host"](room, {"key": 0}).attend, "127.0.0.1", 0
        ) as server:
            port, codes = server.sockets[0].getsockname()[1], []
            async with websockets.connect(f"ws://127.0.0.1:{port}", proxy=None) as socket:
                for text in "key", *NOT_MOVES:
                    await socket.send(text)
                while len(codes) < len(NOT_MOVES) or not room.state.chosen[2]:
                    heard = json.loads(await socket.recv())
                    codes += [heard["code"]] if heard["type"] == "error" else []
                return codes

    assert asyncio.run(asyncio.wait_for(ann_plays(), 30)) == ["bad_value"] * len(NOT_MOVES)


@pytest.mark.parametrize("host", [HOST, RUNNING_HOST], ids=["stored", "running"])
def test_each_host_is_at_most_thirty_lines(host):
    assert host.count("\n") <= 30
