import pytest

import pens
from pens.bots import Bluffer, Collector, RandomBot, Sneak, Veteran, simulate
from pens.live import Timing

PIG = pens.PRESETS["pig"]
STUDENT = """
from __future__ import annotations
from dataclasses import dataclass
from pens.bots import Collector
from taste import WORD

@dataclass
class Note:
    word: str

class Mine(Collector):
    def __init__(self):
        super().__init__()
        self.note = lambda: Note(WORD)

    def pick(self, view, rng):
        raise RuntimeError(self.note().word)

if __name__ == "__main__":
    raise SystemExit("run as a script")
"""


@pytest.mark.parametrize(
    ("flags", "keywords"),
    [
        ("--table-size 3", {"table_size": 3}),
        ("--reflexes", {"reflexes": {}}),
        (
            "--reflexes notice-time=2 stealthy=True",
            {"reflexes": {"notice_time": 2, "stealthy": True}},
        ),
        ("--on-error forfeit", {"on_error": "forfeit"}),
    ],
)
def test_each_flag_does_what_its_keyword_does(run, tmp_path, flags, keywords):
    bots, records = [Collector(), Bluffer(), Sneak(), RandomBot()], []
    results = simulate(bots, games=8, seed=1, on_game=records.append, **keywords)
    words = f"simulate --games 8 --seed 1 --save all.jsonl {flags} --bots".split()
    assert run(*words, "collector bluffer sneak random") == (0, f"{results}\n(seed 1)\n", "")
    assert (tmp_path / "all.jsonl").read_text().splitlines() == list(map(pens.to_json, records))


def test_a_recovery_changes_the_games_of_bots_that_bluff(run):
    def report(**keywords):
        return f"{simulate([Veteran()] * 3, PIG, games=3, seed=1, **keywords)}\n(seed 1)\n"

    words = "simulate --variant pig --games 3 --seed 1 --bots veteran,veteran,veteran --recovery 9"
    assert run(*words.split())[1] == report(timing=Timing(recovery=9)) != report()


def test_a_bot_past_the_time_limit_is_at_fault(run, tmp_path):
    (tmp_path / "bot.py").write_text(f"{MINE}def pick(*_):\n        while True: int()")
    words = "simulate --bots bot.py:Mine bot.py:Mine --time-limit 0.05 --seed 1"
    code, _, error = run(*words.split())
    assert (code, "took more than its time limit of 0.05 s" in error) == (2, True)


@pytest.mark.parametrize("jobs", ["1", pytest.param("2", marks=pytest.mark.slow)])
def test_students_may_give_their_files_and_classes_the_same_names(run, tmp_path, jobs):
    for folder, word in (("ann", "apples"), ("Jo, Bo", "pears")):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "bot.py").write_text(STUDENT)
        (tmp_path / folder / "taste.py").write_text(f"WORD = {word!r}")
    bots = ["ann/bot.py:Mine", "Jo, Bo/bot.py:Mine", "sneak,sneak"]
    flags = f"--games 4 --seed 1 --on-error forfeit --jobs {jobs}".split()
    code, out, error = run("simulate", *flags, "--bots", *bots)
    assert (code, error) == (0, "")
    *_, anns, bos, _ = out.splitlines()
    assert (anns.startswith("First error of Mine (ann/bot.py): "), "apples" in anns) == (True, True)
    assert (bos.startswith("First error of Mine (Jo, Bo/bot.py)"), "pears" in bos) == (True, True)


MINE = "from pens.bots import Bot\nclass Mine(Bot):\n    "


@pytest.mark.parametrize(
    ("source", "given", "cause"),
    [
        ("", "other.py:Mine", "Cannot read other.py"),
        ("", "bot.py:Mine", "It defines no bot."),
        ("", "bot.py", "bot.py must define one subclass of Bot, but it defines none."),
        (MINE + "pass", "bot.py:mine", "no subclass of Bot called 'mine'. Write bot.py:Mine."),
        ("class Mine: pass", "bot.py:Mine", "no subclass of Bot called 'Mine'"),
        ("\ndef (", "bot.py:Mine", "SyntaxError (invalid syntax (bot.py, line 2))"),
        (
            "\nimport sys; sys.exit(0)",
            "bot.py:Mine",
            "bot.py, line 2: loading it raised SystemExit",
        ),
        (MINE + "move_time = 0", "bot.py:Mine", "bot.py: Mine() raised BadValue (move_time"),
        (MINE + "def __init__(self, x): pass", "bot.py:Mine", "Mine() raised TypeError"),
        (MINE + "def pick(*_): 1 / 0", "bot.py:Mine", "raised ZeroDivisionError"),
    ],
)
def test_a_bad_file_is_one_line_and_saves_nothing(run, tmp_path, source, given, cause):
    (tmp_path / "bot.py").write_text(source)
    code, out, error = run(
        "simulate", "--seed", "1", "--bots", given, "sneak", "--save", "all.jsonl"
    )
    assert (code, out, error.count("\n")) == (2, "", 1)
    assert cause in error
    assert not list(tmp_path.glob("all*"))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("deed", "cause"), [("1 / 0", "raised ZeroDivisionError"), ("os._exit(0)", "A worker died")]
)
def test_a_failure_in_a_worker_is_one_line(run, tmp_path, deed, cause):
    (tmp_path / "bot.py").write_text(f"import os\n{MINE}def pick(*_): {deed}")
    code, out, error = run(
        "simulate", "--seed", "1", "--bots", "bot.py:Mine", "sneak", "--jobs", "2"
    )
    assert (code, out, error.count("\n"), cause in error) == (2, "", 1, True)


class WorkerHere:
    """Stands in for a process, since dozens would swamp the machine."""

    def send(self, task):
        self.recv = lambda: (task(), "")


def test_more_jobs_than_windows_allows_a_process_pool(run, monkeypatch):
    started = []
    monkeypatch.setattr(
        "pens._cli.pool._start_a_worker", lambda _: started.append(1) or WorkerHere()
    )
    words = ["simulate", "--bots", "sneak,sneak", "--games", "70", "--seed", "1"]
    assert run(*words, "--jobs", "256") == run(*words)
    assert len(started) == 64
