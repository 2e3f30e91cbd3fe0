"""Long records, start-up, and a second process."""

import os
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import pens
from pens.bots import Collector, Veteran, simulate
from pens.live import Room, playback

from .timing import Figure, ratio


def room_of(length):
    """A room of bots that has played about so many actions."""
    room = Room(
        pens.Record(4, pens.SPOONS.replace(lives=1000), 1, []), dict.fromkeys(range(4), Veteran())
    )
    played = 0
    while played < length:
        played += len(room.advance(room.wakes_at))
    return room


def save_load_and_replay(record):
    for _ in pens.replay(pens.from_json(pens.Record, pens.to_json(record))):
        pass


def uses_of(room):
    record = room.record
    return {
        "Save, load and replay": partial(save_load_and_replay, record),
        "playback": lambda: sum(1 for _ in playback(record, 0)),
        "round_rows": partial(pens.round_rows, record),
        "move_rows": partial(pens.move_rows, record),
        "reach_rows": partial(pens.reach_rows, record),
        "to_html": partial(pens.to_html, record),
        "A snapshot with its record": lambda: pens.to_json(room.snapshot(record=True)),
    }


def import_afresh(module):
    from_bytecode = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}
    subprocess.run([sys.executable, "-c", f"import {module}"], check=True, env=from_bytecode)


def simulate_on(processes, games):
    run = partial(simulate, [Collector()] * 4, games=games, seed=1)
    if processes == 1:
        return run()
    with ProcessPoolExecutor(processes) as pool:
        return run(executor=pool)


def figures(scale, repeats):
    long, short = (uses_of(room_of(n * scale)) for n in (2500, 250))
    for name in long:
        growth = ratio(long[name], short[name], repeats // 2 + 1)
        yield Figure(f"{name}: ten times the record", growth, at_most=12)
    imports = ratio(
        partial(import_afresh, "pens"), partial(import_afresh, "attrs"), 2 * repeats - 1
    )
    yield Figure("import pens against import attrs", imports, at_most=3)
    one, two = (partial(simulate_on, processes, games=100 * scale) for processes in (1, 2))
    yield Figure("simulate: two processes against one", ratio(one, two, repeats // 2 + 1), 1.6)
