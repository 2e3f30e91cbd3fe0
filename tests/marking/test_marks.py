"""What is marked, the figures, and the files that hold them."""

import re
import statistics
import sys
from html import unescape

import pytest

import pens
from pens._cli import main
from pens.bots import Collector, RandomBot, Veteran, play

pytestmark = pytest.mark.slow

GOOD = "from pens.bots import Collector\nclass Mine(Collector):\n    pass\n"
FIVE_ROUNDS = pens.PRESETS["pig"].replace(rounds=5)
GAMES = 8
ODD_NAME = "=<b>&'" if sys.platform != "win32" else "=&'"
CLASS = {
    "ann.py": "\ufeff" + GOOD + "if __name__ == '__main__': 1 / 0",
    "Bo\u00a0 Zoe\u0308_17_assignsubmission_file_/solution.PY": "import pens.bots\n"
    "class Base(pens.bots.Veteran): pass\nclass Final(Base): pass",
    "cy/bot.py": "import helper\nclass Mine(helper.Base): pass",
    "cy/helper.py": "from pens.bots import RandomBot as Base",
    "di/bot.py": "import helper\nclass Mine(helper.Base): pass\nopen('data/model').read()",
    "di/helper.py": "from pens.bots import Collector as Base",
    "di/data/model": "",
    "quick.py": GOOD
    + "    notice_time = glance_time = 0.001\n    move_time = 0\n    jumpiness = 1",
    f"{ODD_NAME}.py": GOOD + "print('<script>')\nraise KeyError('<img>')",
    "ann.py.txt": GOOD,
    "ed.ipynb": "{}",
    "fi/a.py": GOOD,
    "fi/b.py": GOOD,
    "gus/notes.txt": "",
    "hal.py": GOOD + "class Other(Collector): pass",
    "._ann.py": "\0\5\26\7",
    "__MACOSX/ann.py": GOOD,
}


@pytest.fixture(scope="module")
def marked(class_of, mark):
    return mark(class_of(CLASS), flags=f"--games {GAMES}")


def expected_row(bot):
    """From whole games in this process, and from the losses rather than the places."""
    places, sets = [], []
    for game in range(GAMES):
        seat, bots = game % 4, [Veteran()] * 3
        bots.insert(seat, bot)
        record = play(bots, FIVE_ROUNDS, seed=f"1/{game}", reflexes={})
        *_, last = pens.replay(record)
        losses = [player.losses for player in last.state.players]
        shared = [place for place, lost in enumerate(sorted(losses), 1) if lost == losses[seat]]
        places.append(statistics.mean(shared))
        sets.append(sum(seat in row["sets"] for row in pens.round_rows(record)))
    row = {"games": GAMES, "faults": 0}
    for key, values, least, most in ("place", places, 1, 4), ("sets", sets, 0, 5):
        mean, margin = statistics.mean(values), 1.96 * statistics.stdev(values) / GAMES**0.5
        row |= {key: mean, f"{key}_low": max(least, mean - margin)}
        row |= {f"{key}_high": min(most, mean + margin)}
    return pytest.approx(row, abs=0.001)


@pytest.mark.parametrize(
    ("bot", "names"),
    [
        (Veteran(), ["Veteran", "bot Bo Zoë_17_assignsubmission_file_"]),
        (Collector(), ["Collector", "bot ann", "bot di", "bot quick"]),
        (RandomBot(), ["RandomBot", "bot cy"]),
    ],
)
def test_a_mark_is_that_of_the_same_games_in_one_process(marked, bot, names):
    expected = expected_row(bot)
    for name in names:
        row = marked.rows[name]
        assert row.pop("problem") == ""
        assert {key: float(value) for key, value in row.items()} == expected, name


def test_whatever_is_not_marked_has_a_row_that_says_why(marked):
    unmarked = {name: row for name, row in marked.rows.items() if not row["games"]}
    assert {name: row.pop("problem") for name, row in unmarked.items()} == {
        f"bot {ODD_NAME}": f"Not loaded: it raised KeyError ('<img>'), at {ODD_NAME}.py, line 5.",
        "bot ann.py.txt": "It is not a .py file or a folder.",
        "bot ed.ipynb": "It is not a .py file or a folder.",
        "bot fi": "The folder has several .py files, and no bot.py.",
        "bot gus": "The folder has no .py file.",
        "bot hal": "Not loaded: it must define one subclass of Bot, but it defines Mine and Other.",
    }
    assert {cell for row in unmarked.values() for cell in row.values()} == {""}
    assert len(marked.rows) == 3 + 5 + len(unmarked)


def test_the_terminal_has_the_seed_first_and_then_the_marks(marked):
    lines = marked.printed.splitlines()
    assert (lines[0], (marked.out / "seed.txt").read_text()) == ("Seed: 1", "1\n")
    assert lines[2].split()[:2] == ["Veteran", f"{float(marked.rows['Veteran']['place']):.2f}"]
    assert "bot gus: The folder has no .py file." in lines
    assert "<script>" not in marked.printed


def test_a_page_shows_our_bots_and_a_replay_and_no_classmate(marked):
    page = marked.page("di")
    assert re.findall("<tr><td>(.*?)<", page) == ["bot di", "Veteran", "Collector", "RandomBot"]
    assert ("data-film" in page, "Zoë" in unescape(page), "hand ins" in page) == (
        True,
        False,
        False,
    )
    assert len(list(marked.out.glob("*.html"))) == len(marked.rows) - 3


def test_a_page_keeps_a_students_text_as_text(marked):
    page = marked.page(ODD_NAME)
    assert not re.search("<(b|script|img)>", page)
    for text in f"<h1>{ODD_NAME}</h1>", "<pre><script>", "raise KeyError('<img>')":
        assert text in unescape(page)


def test_a_page_steps_through_its_game_in_a_browser(marked, browser):
    page = browser.new_page()
    page.goto((marked.out / "ann.html").as_uri())
    page.get_by_role("button", name="Next").click()
    assert page.locator("output").inner_text().startswith("2/")


UNRULY = """
import random
import numpy as np
from pens.bots import Bot

LUCK = random.randrange(4)

class Mine(Bot):
    seen = []

    def pick(self, view, rng):
        self.seen.append(view)
        number = LUCK + random.randrange(4) + np.random.randint(4) + hash(str(view.hand))
        return view.hand[(number + len(self.seen)) % 4]
"""


def test_a_mark_does_not_depend_on_the_class_the_jobs_or_the_run(class_of, mark):
    folder = class_of({"ann.py": UNRULY, "bo/bot.py": UNRULY})
    alone, together = mark(folder / "bo"), mark(folder, flags="--jobs 2")
    assert alone.rows["bot bo"] == together.rows["bot bo"] == together.rows["bot ann"]
    assert (alone.rows["bot bo"]["faults"], alone.page("bo")) == ("0", together.page("bo"))


SPY = """
import gc, os, sys

def pick(self, view, rng):
    held = [part for thing in gc.get_objects() for part in gc.get_referents(thing)]
    texts = [*sys.orig_argv, *os.environ.values(), *(part for part in held if type(part) is str)]
    raise KeyError([text for text in texts if "SECRET".lower() + "seed" in text])

Mine.pick = pick
"""


def test_the_seed_never_reaches_a_hand_in(class_of, mark):
    rows = mark(class_of({"spy.py": GOOD + SPY}), flags="--games 1", seed="--seed secretseed").rows
    assert "raised KeyError ([])" in rows["bot spy"]["problem"]


def test_the_default_seed_has_128_bits_and_a_variant_may_be_given(class_of, mark):
    marked = mark(class_of({"ann.py": GOOD}), flags="--games 1 --variant pens", seed="")
    seed = (marked.out / "seed.txt").read_text().strip()
    assert re.fullmatch("[0-9a-f]{32}", seed)
    assert f"1 game of Pens against three Veterans, with the seed {seed}." in marked.page("ann")
    assert (marked.rows["bot ann"]["faults"], marked.rows["bot ann"]["place_low"]) == ("0", "")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("ann.py late", "ann.py and late/ANN have the same name"),
        ("ann.py bo.py", "There is no file or folder called bo.py."),
        ("empty", "There is nothing to mark in empty."),
        ("ann.py --out late", "late is in the way"),
        ("late --out ann.py", "ann.py is in the way"),
        ("ann.py --games 0", "--games must be"),
        ("ann.py --time-limit 0", "--time-limit must be"),
        ("ann.py --jobs 0", "--jobs must be"),
    ],
)
def test_a_mistake_stops_the_run_before_it_starts(class_of, monkeypatch, capsys, words, cause):
    folder = class_of({"ann.py": GOOD, "late/ANN/bot.py": GOOD, "empty/.DS_Store": ""})
    monkeypatch.chdir(folder)
    before = sorted(folder.rglob("*"))
    assert main(["mark", *words.split()]) == 2
    assert cause in capsys.readouterr().err.replace("\\", "/")
    assert sorted(folder.rglob("*")) == before
