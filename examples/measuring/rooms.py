"""The cost of a move in a room, alone and among many, and the cost of storing one."""

from functools import partial
from heapq import heapreplace

import pens
from pens.bots import Collector, Veteran, play
from pens.live import Room, Snapshot

from .timing import Figure, ratio

BOTS = dict.fromkeys(range(4), Collector())


def room_of(variant, seed):
    return Room(pens.Record(4, variant, seed, []), BOTS)


def games_in_rooms(variant, games):
    """As a host would: one call of `advance` for each waking. `play` gives the same games."""
    for seed in range(games):
        room = room_of(variant, seed)
        while (now := room.wakes_at) < float("inf"):
            room.advance(now)


def games_by_play(variant, games):
    for seed in range(games):
        play(BOTS.values(), variant, seed=seed)


def serve(rooms, until):
    """Wake each room at its own time, as one process with many tables would."""
    queue = sorted((room.wakes_at, number) for number, room in enumerate(rooms))
    while queue[0][0] < until:
        now, number = queue[0]
        rooms[number].advance(now)
        heapreplace(queue, (rooms[number].wakes_at, number))


def a_thousand_tables(at_once, seconds):
    """The same thousand games of Spoons, so many at a time."""
    for first in range(0, 1000, at_once):
        serve([room_of(pens.SPOONS, seed) for seed in range(first, first + at_once)], seconds)


VETERANS = dict.fromkeys(range(4), Veteran())


def room_after(actions, variant):
    """A long game of Veterans, which read every event and keep notes."""
    room = Room(pens.new_game(4, variant.replace(rounds=999), seed=1), VETERANS)
    while actions > 0:
        actions -= len(room.advance(room.wakes_at))
    return room


def store_and_restore(room, times):
    for _ in range(times):
        Room.restore(pens.from_json(Snapshot, pens.to_json(room.snapshot())), VETERANS)


def snapshot_figures(variant, scale, repeats):
    late, early = room_after(10_000, variant), room_after(100, variant)
    size = max(len(pens.to_json(room.snapshot())) for room in (late, early))
    yield Figure(f"{variant.name}: KB for a snapshot of four bots", size / 1000, at_most=64)
    growth = ratio(
        *(partial(store_and_restore, room, 2 * scale) for room in (late, early)), repeats
    )
    yield Figure(f"{variant.name}: storing at action 10,000 against 100", growth, at_most=1.5)


def figures(scale, repeats):
    for variant, games in (pens.SPOONS, scale // 5 + 1), (pens.PENS, 10 * scale):
        work = [partial(way, variant, games) for way in (games_in_rooms, games_by_play)]
        cost = ratio(*work, repeats)
        yield Figure(f"{variant.name}: a move in a Room against one in play", cost, at_most=1.5)
        yield from snapshot_figures(variant, scale, repeats)
    many, few = (partial(a_thousand_tables, count, seconds=3 * scale) for count in (1000, 100))
    growth = ratio(many, few, repeats // 2 + 1)
    yield Figure("Cost of a move, 1,000 rooms against 100", growth, at_most=1.25)
