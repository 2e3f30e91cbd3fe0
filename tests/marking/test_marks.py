"""What is marked, the figures, and the files that hold them."""

import re
import statistics
import sys
import zipfile
from html import unescape
from pathlib import Path

import pytest

import pens
from pens._cli import main
from pens.bots import Collector, RandomBot, Veteran, play, simulate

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
    "quick.py": GOOD + "    notice_time = glance_time = 0.001\n    move_time = 0",
    "jumpy.py": GOOD + "    jumpiness = 1",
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
    places, sets, lost_by = [], [], []
    for game in range(GAMES):
        seat, bots = game % 4, [Veteran()] * 3
        bots.insert(seat, bot)
        record = play(bots, FIVE_ROUNDS, seed=f"1/{game}", reflexes={})
        *_, last = pens.replay(record)
        losses = [player.losses for player in last.state.players]
        shared = [place for place, lost in enumerate(sorted(losses), 1) if lost == losses[seat]]
        places.append(statistics.mean(shared))
        sets.append(sum(seat in row["sets"] for row in pens.round_rows(record)))
        lost_by += [row["reason"] for row in pens.round_rows(record) if row["loser"] == seat]
    row = {"games": GAMES, "faults": 0, "too_slow": lost_by.count("too_slow") / GAMES}
    row["false_grabs"] = lost_by.count("false_grab") / GAMES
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
        (Collector(jumpiness=1), ["bot jumpy"]),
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
        "bot ann.py.txt": "It is not a .py file, a zip or a folder.",
        "bot ed.ipynb": "It is not a .py file, a zip or a folder.",
        "bot fi": "Its bot could be a.py or b.py. Call just one of them bot.py.",
        "bot gus": "It has no .py file.",
        "bot hal": "Not loaded: it must define one subclass of Bot, but it defines Mine and Other.",
    }
    assert {cell for row in unmarked.values() for cell in row.values()} == {""}
    assert len(marked.rows) == 3 + 6 + len(unmarked)


def test_the_terminal_has_the_seed_first_and_then_the_marks(marked):
    lines = marked.printed.splitlines()
    assert (lines[0], (marked.out / "seed.txt").read_text()) == ("Seed: 1", "1\n")
    assert lines[2].split()[:2] == ["Veteran", f"{float(marked.rows['Veteran']['place']):.2f}"]
    assert "bot gus: It has no .py file." in lines
    assert "<script>" not in marked.printed


def test_a_page_shows_our_bots_and_a_replay_and_no_classmate(marked):
    page = marked.page("di")
    assert re.findall("<tr><td>(.*?)<", page) == ["Your bot", "Veteran", "Collector", "RandomBot"]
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
    page.get_by_role("button", name="Next", exact=True).click()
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


UNCLEAR = dict.fromkeys(["mixed/bot.py", "mixed/bo.py", "moodle/bot.py", "moodle/bo/bot.py"], GOOD)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("ann.py late", "ann.py and late/ANN have the same name"),
        ("ann.py bo.py", "There is no file or folder called bo.py."),
        ("mixed", "mixed has a bot.py, but bo.py may be another student's."),
        ("moodle", "moodle has a bot.py, but bo may be another student's."),
        ("empty", "There is nothing to mark in empty."),
        ("ann.py --out late", "late is in the way"),
        ("late --out ann.py", "ann.py is in the way"),
        ("ann.py --games 0", "--games must be"),
        ("ann.py --time-limit 0", "--time-limit must be"),
        ("ann.py --jobs 0", "--jobs must be"),
    ],
)
def test_a_mistake_stops_the_run_before_it_starts(class_of, monkeypatch, capsys, words, cause):
    folder = class_of({"ann.py": GOOD, "late/ANN/bot.py": GOOD, "empty/.DS_Store": ""} | UNCLEAR)
    monkeypatch.chdir(folder)
    before = sorted(folder.rglob("*"))
    assert main(["mark", *words.split()]) == 2
    assert cause in capsys.readouterr().err.replace("\\", "/")
    assert sorted(folder.rglob("*")) == before


def test_a_folder_with_a_bot_py_is_one_hand_in_and_the_run_says_so(class_of, mark):
    folder = class_of({"bot.py": "import base\nclass Final(base.Mine): pass", "base.py": GOOD})
    marked = mark(folder, flags="--games 1")
    assert marked.printed.splitlines()[1].endswith("has a bot.py, so it is marked as one hand-in.")
    assert marked.rows["bot hand ins"] == marked.rows["Collector"]


def zipped(path, files):
    path.parent.mkdir(exist_ok=True)
    with zipfile.ZipFile(path, "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)


def test_zips_deep_folders_and_environments_are_all_marked_or_named(class_of, mark, monkeypatch):
    reads = GOOD + "open('data/model').close()"
    pickled = "import pickle\nclass Model: pass\npickle.loads(b'c__main__\\nModel\\n.')"
    environment = {"venv/pyvenv.cfg": "", "venv/site.py": ""}
    folder = class_of(
        {
            "ann/work/bot.py": reads,
            "ann/work/data/model": "",
            "ann/work/old/bot.py": "(",
            **{f"ann/{name}": text for name, text in environment.items()},
            "__bo.py": GOOD,
            "cy.py": GOOD + pickled,
            "torn.zip": "PK",
            "tie/a/bot.py": GOOD,
            "tie/b/bot.py": GOOD,
            "marks/seed.txt": "1",
        }
    )
    if sys.platform != "win32":
        (folder / "ann/work/python").symlink_to("nowhere")
    zipped(folder / "di.ZIP", {"d/bot.py": reads, "d/data/model": "", "__MACOSX/a.py": ""})
    zipped(folder / "ed/upload.zip", {"e\\mine.py": reads, "e\\data\\model": "", **environment})
    zipped(folder / "fi.zip", {"../../bot.py": GOOD})
    zipped(folder / "big.zip", dict.fromkeys(map(str, range(4)), ""))
    monkeypatch.setattr("pens._marking.hand_ins.MAX_ZIP_FILES", 3)
    rows = mark(folder, flags="--games 1").rows
    for name in "ann", "cy", "di", "ed", "fi":
        assert rows.pop(f"bot {name}") == rows["Collector"], name
    assert {name: row["problem"] for name, row in rows.items() if name.startswith("bot")} == {
        "bot __bo": "Its name begins with __, so it is skipped.",
        "bot big": "Its zip holds more than 3 files, or 1 GiB.",
        "bot tie": "Its bot could be a/bot.py or b/bot.py. Call just one of them bot.py.",
        "bot torn": "Its zip is damaged.",
    }


def test_each_run_takes_the_first_free_folder_and_skips_earlier_marks(class_of, monkeypatch):
    monkeypatch.chdir(class_of({"ann.py": GOOD}))
    for _ in range(2):
        assert main(["mark", ".", "--games=1", "--seed=1", "--jobs=1"]) == 0
    assert Path("marks/marks.csv").read_bytes() == Path("marks-2/marks.csv").read_bytes()


def test_a_sheet_that_is_open_elsewhere_is_written_beside_itself(class_of, mark, monkeypatch):
    write = Path.write_bytes

    def locked_once_it_exists(path, data):
        if path.name == "marks.csv" and path.exists():
            raise PermissionError(13, "Permission denied")
        return write(path, data)

    monkeypatch.setattr(Path, "write_bytes", locked_once_it_exists)
    marked = mark(class_of({"ann.py": GOOD}), flags="--games 1")
    assert "bot ann" in (marked.out / "marks-latest.csv").read_text("utf-8")
    assert marked.printed.endswith("the whole of it is in marks-latest.csv.\n")


def test_a_reflex_that_is_ignored_is_told_but_is_no_problem(marked):
    told = "It sets glance_time, move_time and notice_time, which is ignored"
    assert (told in marked.page("quick"), f"bot quick: {told}" in marked.printed) == (True, True)
    assert "is ignored" not in marked.page("jumpy")


def test_a_page_names_the_game_and_shows_the_worst_one(marked):
    page = unescape(marked.page("ann"))
    for words in "8 games of Short Pig", "After 5 rounds", "too few to tell", "RandomBot passes":
        assert words in page
    assert re.search("Place [34]: [^\n]*Your bot", page)


def test_a_page_with_a_long_name_fits_a_phone(marked, browser):
    with browser.new_page(viewport={"width": 360, "height": 700}, is_mobile=True) as page:
        page.goto((marked.out / "Bo Zoë_17_assignsubmission_file_.html").as_uri())
        box = page.locator("td").last.bounding_box()
        assert (
            box["x"] + box["width"] <= 360 == page.evaluate("document.documentElement.scrollWidth")
        )


def test_simulate_gives_the_mean_place_that_marking_does():
    results = simulate([Collector()] * 4, FIVE_ROUNDS, games=10, seed=1)
    assert statistics.mean(row["mean_place"] for row in results.rows) == pytest.approx(2.5)
