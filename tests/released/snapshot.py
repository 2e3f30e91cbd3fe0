"""What a release does, as data. Run at a release, this freezes it in a new folder:

python -m tests.released.snapshot 1.2.0
"""

import enum
import hashlib
import importlib
import inspect
import json
import math
import sys
from importlib.resources import files
from pathlib import Path

import pens
from pens.bots import Bluffer, Collector, Driver, RandomBot, Sneak, Veteran, Watcher, play, simulate
from pens.live import News, Room, Snapshot, Timing

HERE = Path(__file__).parent
REDS = pens.Goal("reds", lambda hand: sum(card.suit in "cs" for card in hand))
# A user's goal, under a name that a later release gave to one of its own.
MY_RUN = pens.Goal("in sequence", lambda hand: sum(card.value > 7 for card in hand))
GOALS = [REDS, MY_RUN]

MIXED = [Collector(), Bluffer(bluff_rate=0.2), Sneak(), Watcher(), RandomBot()]
PARTY = pens.SPOONS.replace(rounds=2, next_dealer="opener", ranks="A234567JQK", word="")
TABLES = {
    **{name: (MIXED, variant) for name, variant in pens.PRESETS.items()},
    "collectors at pens": ([Collector()] * 4, pens.PENS),
    "collectors at spoons": ([Collector()] * 4, pens.SPOONS),
    "jumpy": ([Bluffer(bluff_rate=0.4, jumpiness=0.5)] * 3, pens.PRESETS["pig"]),
    "stalls": ([Collector()] * 4, pens.SPOONS.replace(when_empty="top", word="")),
    "reshuffles": ([Sneak(), Collector()] * 6, pens.PRESETS["quick-spoons"].replace(word="O")),
    "twins": (MIXED[:3], pens.SPOONS.replace(hand_size=5, pace="free", lives=2)),
    "reds in a ring": (MIXED[:3], pens.PENS.replace(goal=REDS, ranks="3K", lives=2)),
    "a goal of the user's": (MIXED[:3], pens.SPOONS.replace(goal=MY_RUN, word="OX")),
    "veterans at pig": ([Veteran()] * 4, pens.PRESETS["pig"]),
    "veterans at a party": ([Veteran(), Veteran(), *MIXED[:3]], PARTY),
}
RECOVERY = {"veterans at pig": 0.8, "veterans at a party": 3}
SEEDS = [1, "café 🂡"]


def parameters(function):
    """Each parameter's name and kind, and its default where that is a plain value."""

    def default(value):
        if value is inspect.Parameter.empty:
            return "required"
        return repr(value) if isinstance(value, int | float | str | tuple | None) else "optional"

    given = inspect.signature(function).parameters.values()
    return [[each.name, each.kind.name, default(each.default)] for each in given]


def surface(modules):
    """Every public name, with its parameters if it takes any."""
    found = {}
    for module in map(importlib.import_module, modules):
        for name in module.__all__:
            value, path = getattr(module, name), f"{module.__name__}.{name}"
            if inspect.isclass(value) and value.__module__.startswith("pens"):
                found |= class_surface(value, path)
            else:
                found[path] = parameters(value) if inspect.isfunction(value) else None
    return found


def class_surface(kind, path):
    is_built_by_users = kind not in (pens.State, pens.Step, pens.bots.Results, Snapshot, News) and (
        "__init__" in vars(kind) or not issubclass(kind, enum.Enum | Exception)
    )
    found = {path: parameters(kind) if is_built_by_users else None}
    ours = [base for base in kind.__mro__ if base.__module__.startswith("pens")]
    for key in sorted({key for base in ours for key in vars(base) if not key.startswith("_")}):
        member = getattr(kind, key)
        found[f"{path}.{key}"] = parameters(member) if inspect.isfunction(member) else None
    return found


def digest(lines):
    return hashlib.sha256("\n".join(lines).encode()).hexdigest()


def everything_in(record):
    """Every value that a host of this game could store or send."""
    yield from (record, record.variant)
    for step in pens.replay(record):
        yield from (step.action, step.state)
        for seat in (*range(len(step.state.players)), None):
            yield from (pens.view(step.state, seat), *step.events(seat))


def played(table, seed):
    bots, variant = TABLES[table]
    record = play(bots, variant, seed=seed, timing=Timing(recovery=RECOVERY.get(table, 0)))
    return {"actions": len(record.actions), "sha256": digest([pens.to_json(record)])}


def simulated(table):
    bots, variant = TABLES[table]
    results = simulate(bots, variant, games=12, seed=3)
    return {"rows": results.rows, "round_lengths": list(map(list, results.round_lengths))}


def driven(table):
    """The first round under a `Driver`, with the time of each action."""
    bots, variant = TABLES[table]
    state = pens.deal(pens.new_game(len(bots), variant, seed=5))
    driver, lines = Driver(state, dict(enumerate(bots)), seed=5, now=10), []
    while not state.outcome and (now := driver.wakes_at) < math.inf and len(lines) < 400:
        action = driver.act()
        while action:
            step = pens.step(state, action)
            driver.observe(step, now)
            lines.append(f"{now!r} {pens.to_json(action)}")
            state, action = step.state, not step.state.outcome and pens.due(step.state)
    return digest(lines)


def records():
    """Short games that between them hold every action, event and phase."""
    names = ["Ann", "Bo", "Zoë 🂡", "Di"]
    by_host = [
        pens.Deal(hands={0: "Ac Ad Ah As", 1: "Kc Kd Kh 9s"}, stock="Ks 2c"),
        *(pens.Draw(1), pens.Discard(1, "9s"), pens.Draw(2, "pile"), pens.Feint(3)),
        *(pens.Race({0: 0.25, 1: 2**53, 2: -3}), pens.Forfeit(1), pens.Deal(), pens.Redeal()),
        *(pens.Feint(0), pens.Grab(2), pens.Eliminate(), pens.Deal(), pens.Forfeit(0)),
        pens.Forfeit(3),
    ]
    yield pens.Record(names, pens.SPOONS, "7", by_host)
    passing = [pens.Deal(hands={0: "Ac Ad Ah Ks", 1: "Kc Kd Kh As"}), pens.Choose(0, "Ac")]
    passing += [pens.PassTick({0: "Ks", 1: "As"}), pens.Grab(1), pens.Eliminate()]
    yield pens.Record(names[:2], pens.PENS, "7", passing)
    yield play(MIXED[:3], pens.PRESETS["pig"], seed=1)
    yield play(MIXED[:2], pens.SPOONS.replace(goal=MY_RUN, word="OX"), seed=1)
    crowded = pens.SPOONS.replace(when_empty="reshuffle", hand_size=4)
    state, actions = pens.deal(pens.new_game(12, crowded, seed=1)), [pens.Deal()]
    for seat in range(1, 7):
        actions += [pens.Draw(seat, "stock"), pens.Discard(seat, state.hands[seat][0])]
    yield pens.Record(12, crowded, 1, actions)
    wild = pens.SPOONS.replace(jokers=2, goal=pens.GOALS["jokers wild"], direction="alternate")
    later = [pens.AddPlayer("Ed"), pens.Penalize(1)]
    later += [pens.Deal(hands={0: "Ac Ad Xx As"}, piles={0: "2c Xx"}), pens.Draw(1, "pile")]
    later += [pens.Discard(1, "Xx"), pens.Race({0: 2**60, 1: 2**60 + 1}), pens.Redeal()]
    yield pens.Record(names, wild, "7", later)
    yield play(MIXED[:3], pens.SPOONS.replace(matched=True, jokers=1, lives=1), seed=1)
    yield play([Veteran(), *MIXED[:3]], PARTY, seed=1)


ROOM_BOTS = {3: Veteran(), 4: Sneak(glance_time=9), 5: Watcher(notice_time=2)}


def rooms():
    """One room at moments that between them use every timer, and both kinds of pause."""
    game = pens.new_game(6, pens.PRESETS["pig"].replace(rounds=3), seed=7)
    room = Room(game, ROOM_BOTS, timing=Timing(recovery=0.8, idle=5), now=1_800_000_000)
    script = [
        (0.5, lambda now: room.host(pens.Deal(hands={0: "Ac Ad Ah As"}), now)),
        (0.6, lambda now: room.submit(0, pens.Grab(0), now, stealth=True)),
        (1.3, lambda now: room.submit(1, pens.Feint(1), now)),
        (1.5, lambda now: room.submit(1, pens.Grab(1), now, lag=0.1)),
        (1.6, lambda now: room.cover(2, now)),
        (1.7, room.pause),
        (9.0, room.unpause),
        (13.0, lambda now: room.resume(2, now)),
        (99.0, room.unpause),
    ]
    for time, call in script:
        call(1_800_000_000 + time)
        yield room, room.advance(1_800_000_000 + time)


def continued(stored):
    """All that a restored room plays, and when, once the host has covered every player."""
    room, lines = Room.restore(stored, ROOM_BOTS), []
    room.unpause(stored.now)
    for seat in {0, 1, 2}.intersection(room.state.live):
        room.cover(seat, stored.now)
    while (now := room.wakes_at) < math.inf:
        lines += [f"{now!r} {pens.to_json(step.action)}" for step in room.advance(now)]
    return {"actions": len(lines), "sha256": digest(lines)}


def samples(games):
    """One value of each shape, as a kind to read it by and its text."""
    by_shape = {}
    for value in (value for record in games for value in everything_in(record)):
        data = pens.to_data(value)
        shape = (data["type"], data.get("phase"), *(not item for item in data.values()))
        is_whole = isinstance(value, pens.Record | pens.Variant)
        by_shape.setdefault(value if is_whole else shape, value)
    return [f"{type(value).__name__} {pens.to_json(value)}" for value in by_shape.values()]


def freeze(version, modules, games):
    folder = HERE / version
    folder.mkdir(exist_ok=True)

    def write(name, text):
        with (folder / name).open("x", encoding="utf-8") as file:  # never over an old one
            file.write(text + "\n")

    def write_json(name, data):
        lines = (f"{json.dumps(key)}: {json.dumps(value)}" for key, value in data.items())
        write(name, "{\n" + ",\n".join(lines) + "\n}")

    write_json("names.json", surface(modules))
    live = [value for room, steps in rooms() for value in (room.snapshot(), room.news(1, steps))]
    stored = [f"{type(value).__name__} {pens.to_json(value)}" for value in live]
    write("samples.txt", "\n".join(samples(games) + stored))
    write_json("rooms.json", {str(n): continued(each) for n, each in enumerate(live[::2])})
    told = [digest(map(pens.to_json, everything_in(record))) for record in games]
    write("replays.txt", "\n".join(told))
    write("schema.json", json.dumps(json.loads(files("pens").joinpath("schema.json").read_text())))
    write_json("play.json", {name: [played(name, seed) for seed in SEEDS] for name in TABLES})
    write_json("simulate.json", {name: simulated(name) for name in ("pens", "jumpy", "twins")})
    write_json("driver.json", {name: driven(name) for name in TABLES})


if __name__ == "__main__":
    public = ["pens", "pens.bots", "pens.live", "pens.notebook", "pens.rl", "pens.testing"]
    freeze(sys.argv[1], public, list(records()))
