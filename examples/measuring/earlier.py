"""This checkout against an earlier release, both in one process."""

import importlib
import importlib.util
import sys
from functools import partial
from itertools import islice

import pens

from .timing import Figure, ratio


def load(checkout):
    """The package of another checkout, under another name."""
    spec = importlib.util.spec_from_file_location("earlier", checkout / "src/pens/__init__.py")
    package = sys.modules["earlier"] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(package)
    importlib.import_module("earlier.bots")
    return package


def jobs(library, preset, games, count):
    bots, variant = [library.bots.Collector()] * 4, library.PRESETS[preset]
    records = (library.bots.play(bots, variant, seed=seed) for seed in range(count))
    states = [step.state for step in islice((s for r in records for s in library.replay(r)), count)]
    texts = list(map(library.to_json, states))
    return {
        "bots' games": partial(library.bots.simulate, bots, variant, games=games, seed=1),
        "views as JSON": lambda: [library.to_json(library.view(state, 0)) for state in states],
        "loading a state": lambda: [library.from_json(library.State, text) for text in texts],
    }


def figures(checkout, scale, repeats):
    earlier = load(checkout)
    for preset, games in ("spoons", scale // 5 + 1), ("pens", 10 * scale):
        then, now = (jobs(library, preset, games, 100 * scale) for library in (earlier, pens))
        for job in now:
            name = f"{preset.title()}: {job}, speed against {earlier.__version__}"
            yield Figure(name, ratio(then[job], now[job], repeats), at_least=0.9)
