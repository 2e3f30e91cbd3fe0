"""This checkout against an earlier release, both in one process."""

import contextlib
import importlib
import importlib.util
import random
import sys
from functools import cache, partial
from itertools import islice

import pens

from .timing import Figure, ratio


@cache
def load(checkout):
    """The package of another checkout, under another name."""
    spec = importlib.util.spec_from_file_location("earlier", checkout / "src/pens/__init__.py")
    package = sys.modules["earlier"] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(package)
    importlib.import_module("earlier.live")
    return package


def bare_moves(library, moves):
    for state, action in moves:
        library.legal_actions(state, getattr(action, "seat", 0))
        library.apply(state, action)
    return len(moves)


def in_rooms(library, variant, games, players):
    """One `advance` for each waking. Each player moves at once, as a collector would."""
    collector, rng, actions = library.bots.Collector(), random.Random(1), 0
    for seed in range(games):
        bots = dict.fromkeys(range(players, 4), collector)
        room = library.live.Room(library.new_game(4, variant, seed=seed), bots)
        while (now := room.wakes_at) < float("inf"):
            actions += len(room.advance(now))
            for seat in range(players):
                if move := collector.act(library.view(room.state, seat), (), rng):
                    with contextlib.suppress(library.IllegalAction):
                        room.submit(seat, move, now)
    return actions


def jobs(library, preset, games, count):
    """Each gives how much it did, since releases play other games from a seed."""
    bots, variant = [library.bots.Collector()] * 4, library.PRESETS[preset]
    records = (library.bots.play(bots, variant, seed=seed) for seed in range(count))
    steps = list(islice((step for record in records for step in library.replay(record)), count))
    moves = [(step.before, step.action) for step in steps]
    texts = [library.to_json(step.state) for step in steps]
    league, kept = partial(library.bots.simulate, bots, variant, games=games, seed=1), []
    league(on_game=lambda record: kept.append(len(record.actions)))
    return {
        "bare moves": lambda: bare_moves(library, moves),
        "bots' games": lambda: sum(
            len(library.bots.play(bots, variant, seed=seed).actions) for seed in range(games)
        ),
        "simulate": lambda: league() and sum(kept),
        "a Room of bots": lambda: in_rooms(library, variant, games, players=0),
        "a Room with two players": lambda: in_rooms(library, variant, games // 2 + 1, players=2),
        "loading a state": lambda: len([library.from_json(library.State, text) for text in texts]),
    }


def figures(checkout, scale, repeats):
    earlier = load(checkout)
    for preset, games in ("spoons", scale // 5 + 1), ("pens", 10 * scale):
        then, now = (jobs(library, preset, games, 100 * scale) for library in (earlier, pens))
        for job in now:
            name = f"{preset.title()}: {job}, speed against {earlier.__version__}"
            speed = ratio(then[job], now[job], repeats) * now[job]() / then[job]()
            yield Figure(name, speed, at_least=0.95 if job == "simulate" else 0.9)
