"""`--bots FOLDER`, with what students really hand in."""

import os
import re
import subprocess
import sys
import zipfile

import pytest

from pens.bots import Collector, Sneak, Veteran, simulate

GOOD = "from pens.bots import Collector\nclass Mine(Collector):\n    pass\n"
each_pool = pytest.mark.parametrize("jobs", ["1", pytest.param("2", marks=pytest.mark.slow)])


@pytest.fixture
def hand_in(tmp_path):
    def write(files, folder="hand ins"):
        for name, source in files.items():
            path = tmp_path / folder / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(source, "utf-8")

    return write


@pytest.fixture
def grade(run):
    def grade(*words, flags=""):
        return run("simulate", *f"--games 4 --seed 1 {flags}".split(), "--bots", *words)

    return grade


def report(*bots, **keywords):
    return f"{simulate(bots, games=4, seed=1, **keywords)}\n"


@each_pool
def test_each_file_plays_under_its_own_name(hand_in, grade, jobs):
    hand_in(
        {
            "Ann  Lee (1).py": "\ufeff" + GOOD + "Alias = Mine\nif __name__ == '__main__': 1 / 0",
            "bo.PY": GOOD + "    name = property(lambda self: 'The best')",
            "random.py": GOOD + "import random\nrandom.choice([1])",
            "zoë.py": GOOD + "    def __init__(self): super().__init__('bo')\nfrom kit.a import b",
            "kit/a.py": "b = 1",
            "._bo.py": "\0\5\26\7",
            "__pycache__/bo.cpython-311.pyc": "",
            "old.py/notes.txt": "",
            "bo.py.bak": "(",
        }
    )
    students = map(Collector, ["Ann Lee (1)", "bo", "random", "zoë"])
    code, out, error = grade("hand ins", "veteran", flags=f"--jobs {jobs}")
    assert (code, error) == (0, "")
    assert out.replace(os.sep, "/") == report(*students, Veteran()) + (
        "Not entered: hand ins/bo.py.bak: It is not a .py file, a zip or a folder.\n"
        "Not entered: hand ins/old.py: It has no .py file.\n"
        "Not entered: hand ins/kit/a.py must define one subclass of Bot, but it defines none.\n"
        "(seed 1)\n"
    )


def test_a_file_needs_no_class_named_and_may_have_a_base_class(hand_in, grade):
    hand_in({"ann.py": GOOD + "class Final(Mine): pass"}, ".")
    assert grade("ann.py", "veteran")[1].startswith(report(Collector("Final"), Veteran()))


@pytest.mark.parametrize("reflexes", [None, {"jumpiness": 0}])
def test_a_bot_from_a_folder_can_set_only_its_jumpiness(hand_in, grade, reflexes):
    quick = "    notice_time = glance_time = 0.001\n    move_time = 0\n    jumpiness = 1\n"
    hand_in({"ann.py": GOOD + quick})
    rivals = Collector(), Veteran(), Veteran()
    expected = report(Collector("ann", jumpiness=1), *rivals, reflexes=reflexes)
    assert (expected == report(Collector("ann", jumpiness=0), *rivals)) == bool(reflexes)
    flags = "--reflexes jumpiness=0" if reflexes else ""
    assert grade("hand ins", "collector", "veteran", "veteran", flags=flags)[1].startswith(expected)


@pytest.mark.slow
def test_global_random_numbers_and_printing_leave_the_results_alone(hand_in, tmp_path):
    pick = "    def pick(self, view, rng):\n        print('hmm')\n"
    hand_in({"ann.py": f"import random\n{GOOD}{pick}        return random.choice(view.hand)"})
    words = [sys.executable, "-m", "pens", "simulate", "--games", "9", "--seed", "1", "--bots"]
    one, two = (
        subprocess.run([*words, "hand ins", "sneak", *jobs], cwd=tmp_path, capture_output=True)
        for jobs in ([], ["--jobs", "2"])
    )
    assert one.stdout == two.stdout
    assert (one.stdout[:13], b"hmm" in one.stdout) == (b"Pens: 9 games", False)
    assert one.stderr.count(b"hmm") == two.stderr.count(b"hmm") > 9


def test_each_hand_in_gets_its_own_helper(hand_in, grade):
    fail = "    def pick(*_): raise KeyError(helper.WORD)"
    reach = "import os, sys\nsys.path.insert(0, os.path.dirname(__file__) + '/{}')\n"
    for name in "ann", "bo":
        hand_in({f"{name}.py": f"{reach.format('__' + name)}import helper\n{GOOD}{fail}"})
        hand_in({f"__{name}/helper.py": f"WORD = 'of {name}'"})
    for name in "cy", "di":
        hand_in({f"{name}/bot.py": f"import helper\n{GOOD}{fail}"})
        hand_in({f"{name}/helper.py": f"WORD = 'of {name}'"})
    _, out, _ = grade("hand ins", flags="--on-error forfeit")
    errors = re.findall(r"First error of (\w+): .*'of (\w+)'", out)
    assert errors == [(name, name) for name in ("ann", "bo", "cy", "di")]


@each_pool
def test_a_file_named_like_a_standard_module_does_not_hide_it(hand_in, grade, monkeypatch, jobs):
    monkeypatch.delitem(sys.modules, "colorsys", raising=False)
    meddler = GOOD + "import os, sys\nsys.path.insert(0, os.path.dirname(__file__))"
    user = GOOD + "from colorsys import rgb_to_hsv"
    hand_in({"ann.py": meddler, "bo.py": user, "colorsys.py": user})
    expected = report(*map(Collector, ["ann", "bo", "colorsys"])) + "(seed 1)\n"
    assert grade("hand ins", flags=f"--jobs {jobs}") == (0, expected, "")


BAD = {
    "": " must define one subclass of Bot, but it defines none.",
    "from pens.bots import Collector": " must define one subclass of Bot, but it defines none.",
    GOOD
    + "class Old(Collector): pass": " must define one subclass of Bot, but it defines Mine and",
    "\ndef (": ": loading it raised SyntaxError (invalid syntax (bad.py, line 2)).",
    GOOD + "import sys; sys.exit()": ", line 4: loading it raised SystemExit.",
    GOOD + "input('Your name? ')": ", line 4: loading it raised EOFError",
    GOOD + "import no_such_thing": ", line 4: loading it raised ModuleNotFoundError",
    GOOD + "    def __init__(self, x): pass": ": Mine() raised TypeError",
    GOOD + "raise BaseException('\\x1b[2J')": ", line 4: loading it raised BaseException (\\x1b[2J",
}


@pytest.mark.parametrize(("source", "error"), BAD.items())
def test_a_bad_file_stops_the_run_or_is_listed_while_the_rest_play(hand_in, grade, source, error):
    hand_in({"ann.py": GOOD, "bad.py": source, "cy.py": GOOD})
    blame = f"hand ins{os.sep}bad.py{error}"
    code, out, complaint = grade("hand ins")
    assert (code, out, f"pens: {blame}" in complaint) == (2, "", True)
    assert complaint.endswith("With --on-error forfeit, the rest play.\n")
    code, out, _ = grade("hand ins", flags="--on-error forfeit")
    table = report(Collector("ann"), Collector("cy"), on_error="forfeit")
    assert (code, out.count("\n")) == (0, table.count("\n") + 2)
    assert out.startswith(f"{table}Not entered: {blame}")


@each_pool
def test_a_helper_is_listed_and_can_be_imported(hand_in, grade, jobs):
    hand_in({"ann.py": GOOD + "from toolbox import Base", "bo.py": GOOD, "toolbox.py": "Base = 1"})
    _, out, _ = grade("hand ins", flags=f"--on-error forfeit --jobs {jobs}")
    table = report(Collector("ann"), Collector("bo"), on_error="forfeit")
    assert out.startswith(f"{table}Not entered: hand ins{os.sep}toolbox.py must define one")


@pytest.mark.slow
@pytest.mark.parametrize("jobs", ["1", "2"])
def test_a_time_limit_stops_every_endless_loop(hand_in, grade, monkeypatch, jobs):
    monkeypatch.setattr("pens._cli.commands.LOADING_TIME", 1)
    monkeypatch.setattr("pens.bots._watchdog.IMPORT_TIME", 9999)  # loading a file is no import
    hand_in(
        {
            "ann.py": GOOD + "while True: int()",
            "bo.py": GOOD + "    def __init__(self):\n        while True: int()",
            "cy.py": GOOD + "    def pick(*_):\n        while True: int()",
        }
    )
    flags = f"--games 2 --time-limit 0.5 --on-error forfeit --jobs {jobs}"
    code, out, _ = grade("hand ins", "collector", flags=flags)
    *_, cy, ann, bo, _ = out.splitlines()
    assert (code, cy.startswith("First error of cy"), "limit of 0.5 s" in cy) == (0, True, True)
    assert ann == f"Not entered: hand ins{os.sep}ann.py, line 4: loading it took more than 1 s."
    assert bo == f"Not entered: hand ins{os.sep}bo.py, line 5: Mine() took more than 1 s."


@each_pool
def test_a_hand_in_that_asks_for_input_in_play_forfeits(hand_in, grade, jobs):
    hand_in({"ann.py": GOOD + "    def pick(*_): input()"})
    _, out, _ = grade("hand ins", "sneak", flags=f"--on-error forfeit --jobs {jobs}")
    assert ("First error of ann" in out, "EOFError" in out) == (True, True)


def test_failures_are_listed_even_if_too_few_are_left_to_play(hand_in, grade):
    hand_in({"ann.py": GOOD, "bo.py": "("})
    code, out, error = grade("hand ins", flags="--on-error forfeit")
    assert (code, out.startswith("Not entered: "), "not 1" in error) == (2, True, True)


def test_a_folder_with_no_python_is_refused(hand_in, grade):
    hand_in({"ann.ipynb": "{}"})
    assert grade("hand ins") == (2, "", "pens: There is no bot to enter in hand ins.\n")


def test_two_folders_may_hold_one_name_and_our_bots_keep_theirs(hand_in, grade):
    hand_in({"ann.py": GOOD}, "sneak")
    hand_in({"ann.py": GOOD}, "late")
    names = [f"ann ({folder}{os.sep}ann.py)" for folder in ("sneak", "late")]
    expected = report(*map(Collector, names), Sneak())
    assert grade("./sneak", "late", "sneak")[1].startswith(expected)


@each_pool
@pytest.mark.parametrize("ann", ["ann/bot.py:Mine", "ann"])
@pytest.mark.parametrize("move", ["os.chdir(os.sep)", "Mine.pick = pick"], ids=["load", "play"])
def test_a_bot_that_changes_folder_moves_no_path(hand_in, grade, tmp_path, jobs, ann, move):
    pick = "def pick(self, view, rng):\n    os.chdir(os.path.dirname(__file__))\n"
    source = f"{GOOD}import os\n{pick}    return Collector.pick(self, view, rng)\n{move}"
    hand_in({"bot.py": source, "games.jsonl": "precious", "house.toml": "("}, "ann")
    hand_in({"bo.py": GOOD, "house.toml": 'name = "Ours"', "late/cy.py": GOOD}, ".")
    flags = f"--variant house.toml --save games.jsonl --jobs {jobs}"
    code, out, error = grade(ann, "bo.py:Mine", "late", flags=flags)
    assert (code, error, out.startswith("Ours: 4 games")) == (0, "", True)
    assert (tmp_path / "ann" / "games.jsonl").read_text() == "precious"
    assert len((tmp_path / "games.jsonl").read_text().splitlines()) == 4


@each_pool
def test_a_league_takes_whatever_is_marked(hand_in, grade, tmp_path, jobs):
    pickled = "import pickle\nclass Model: pass\npickle.loads(b'c__main__\\nModel\\n.')\n"
    hand_in({"ann/deep/bot.py": f"{GOOD}open('weights.json').close()", "ann/deep/weights.json": ""})
    hand_in({"bo.py": GOOD + pickled, "__cy.py": GOOD})
    with zipfile.ZipFile(tmp_path / "hand ins/di.zip", "w") as archive:
        archive.writestr("mine/bot.py", f"{GOOD}import helper")
        archive.writestr("mine/helper.py", "")
    main = sys.modules["__main__"]
    assert grade("hand ins", flags=f"--jobs {jobs}")[1] == (
        report(*map(Collector, ["ann", "bo", "di"]))
        + f"Not entered: hand ins{os.sep}__cy.py: Its name begins with __, so it is skipped.\n"
        + "(seed 1)\n"
    )
    assert (sys.modules["__main__"], os.path.samefile(".", tmp_path)) == (main, True)  # noqa: PTH121


@pytest.mark.slow
def test_a_file_here_that_is_named_like_one_of_pythons_kills_no_worker(hand_in, tmp_path):
    hand_in({"signal.py": "raise SystemExit(9)", "socket.py": "raise SystemExit(9)"}, ".")
    words = [sys.executable, "-m", "pens", "simulate", "--games=4", "--seed=1", "--jobs=2"]
    assert subprocess.check_output(words, cwd=tmp_path).startswith(b"Pens: 4 games")
