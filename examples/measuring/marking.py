"""`pens mark`: what a process for each hand-in costs, and what a second job gains."""

import subprocess
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import pens
from pens._marking.hand_ins import hand_in_at
from pens._marking.marks import Exam, mark_of

from .earlier import load
from .timing import Figure, ratio

HAND_IN = "from pens.bots import Collector\n\nclass Mine(Collector):\n    pass\n"
# It keeps as many ranks as it can, so that nobody can complete them.
BLOCKER = f"""{HAND_IN}
    def pick(self, view, rng):
        ranks = [card.rank for card in view.hand]
        return max(reversed(view.hand), key=lambda card: ranks.count(card.rank))
"""
STUDENTS = 5  # with our own three bots, that is four for each of two jobs


def in_one_process(library, games):
    bots = [library.bots.Collector(), *[library.bots.Veteran()] * 3]
    variant, timing = library.PRESETS["pig"].replace(rounds=5), library.live.Timing(recovery=0.8)
    library.bots.simulate(bots, variant, games=games, seed=1, reflexes={}, timing=timing)


def mark_one(file, games, preset="short-pig"):
    assert mark_of(hand_in_at(file), Exam(pens.PRESETS[preset], games, "1", 1)).faults == 0


def mark_all(folder, games, jobs):
    with TemporaryDirectory() as out:
        flags = ["--games", str(games), "--seed", "1", "--jobs", str(jobs), "--out", out]
        command = [sys.executable, "-m", "pens", "mark", folder, *flags]
        subprocess.run(command, check=True, capture_output=True)


def figures(scale, repeats, checkout=None):
    """`checkout` is an earlier release, to play the games in one process; by default, this one."""
    library = load(checkout) if checkout else pens
    games, laps = 50 * scale, repeats // 4 + 1
    with TemporaryDirectory() as folder:
        for student in range(STUDENTS):
            Path(folder, f"{student}.py").write_text(HAND_IN)
        marked = partial(mark_one, Path(folder, "0.py"), games)
        cost = ratio(marked, partial(in_one_process, library, games), laps)
        name = f"mark: a hand-in, cost against one process of {library.__version__}"
        yield Figure(name, cost, at_most=2.5)
        one, two = (partial(mark_all, folder, games // 2, jobs) for jobs in (1, 2))
        yield Figure("mark: two jobs against one", ratio(one, two, laps), at_least=1.6)
        (blocker := Path(folder, "blocker.py")).write_text(BLOCKER)
        for preset, few in ("short-pig", games // 5), ("pens", games // 25):
            blocked, collected = (
                partial(mark_one, file, few, preset) for file in (blocker, Path(folder, "0.py"))
            )
            name = f"mark {preset}: a blocker against a collector"
            yield Figure(name, ratio(blocked, collected, laps), at_most=3)
