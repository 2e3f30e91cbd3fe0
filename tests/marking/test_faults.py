"""Hand-ins that go wrong, and the limits that hold them."""

import os
import signal
import subprocess
import sys
import time
from html import unescape
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="it uses signals, libc and /proc")


def bot(in_pick="pass", at_top=""):
    """A Collector with one more line, which is line 5 of its file."""
    return (
        "import ctypes, os, subprocess, sys, time, pens\nfrom pens.bots import Collector\n"
        f"class Mine(Collector):\n    def pick(self, view, rng):\n        {in_pick}\n"
        f"        return super().pick(view, rng)\n{at_top}"
    )


@on_linux
@pytest.mark.parametrize(
    "source",
    [
        bot("os.chdir('/'); open(__file__, 'w').close()"),
        bot(at_top="pens.bots.Veteran.act = pens._rules.grabbing.grab = pens.apply = None"),
        bot("ctypes.CDLL(None).puts(b'0'); print('x' * 9999); os.system('echo 0')"),
        bot("import numpy", at_top="time.sleep(0.1)"),
    ],
    ids=["changes folder and its file", "patches pens", "prints", "imports late"],
)
def test_what_harms_nobody_else_changes_no_mark(class_of, mark, source):
    folder = class_of({"ann.py": source})
    marked = mark(folder, flags="--games 2")
    assert marked.rows["bot ann"] == marked.rows["Collector"]
    assert [file.read_text() for file in folder.iterdir()] == [source]
    assert ("printed</h2><pre>0\nxxx" in marked.page("ann")) == ("puts" in source)
    assert "x" * 4000 not in marked.page("ann")


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        ("view.hand[4]", "it raised IndexError (tuple index out of range), at ann.py, line 5."),
        ("sys.exit()", "it raised SystemExit, at ann.py, line 5."),
        ("input()", "it raised EOFError (EOF when reading a line), at ann.py, line 5."),
        ("os._exit(3)", "it ended its process with status 3."),
        ("return None", "`pick` in ann.py returned None, not a card."),
        ("return view.hand[0].rank", "`pick` in ann.py returned '"),
        ("Mine.pick = pick", "`pick` in ann.py must begin `def pick(self, view, rng):`."),
        ("return pens.JOKER", "played an illegal move"),
        ("Mine.act = lambda *_: 'Kd'", "it gave 'Kd', which is not a move."),
        ("Mine.act = lambda *_: None", "The bot 'Your bot' in seat 0"),
        pytest.param("os.fork() and os._exit(4); time.sleep(999)", "status 4.", marks=on_linux),
        pytest.param("ctypes.string_at(0)", "with signal 11, at ann.py, line 5.", marks=on_linux),
    ],
)
def test_a_fault_is_last_place_with_no_sets(class_of, mark, line, problem):
    marked = mark(class_of({"ann.py": bot(line, "def pick(self, view): pass")}), flags="--games 2")
    row = marked.rows["bot ann"]
    assert (row["place"], row["sets"], row["faults"]) == ("4.0", "0.0", "2")
    assert (row["problem"][:8], problem in row["problem"]) == ("Game 1: ", True)
    assert ('File "ann.py", line 5' in unescape(marked.page("ann"))) == ("line 5" in problem)
    assert ("Traceback" in marked.page("ann")) == ("raised" in problem)


def test_only_the_game_with_the_fault_is_lost_and_it_is_the_one_shown(class_of, mark):
    marked = mark(class_of({"ann.py": bot("view.seat == 2 and os._exit(0)")}))
    row = marked.rows["bot ann"]
    assert (row["faults"], row["problem"][:7]) == ("1", "Game 3:")
    assert "Veteran 2, Your bot and Veteran 3 (seed 1/2)" in marked.page("ann")


@on_linux
@pytest.mark.parametrize(
    ("line", "took"),
    [
        ("while True: int()", "0.1 s of processor time"),
        ("sum(range(10**15))", "0.1 s of processor time"),
        ("time.sleep(999)", "1 s"),
    ],
)
def test_a_decision_past_the_limit_is_stopped_where_it_was(
    class_of, mark, line, took, tmp_path, monkeypatch
):
    (tmp_path / "josé").mkdir()
    monkeypatch.setenv("TMPDIR", str(tmp_path / "josé"))
    marked = mark(class_of({"zoë.py": bot(line)}), flags="--games 1 --time-limit 0.1")
    assert (
        marked.rows["bot zoë"]["problem"] == f"Game 1: it took more than {took}, at zoë.py, line 5."
    )
    assert tmp_path.name not in marked.page("zoë")


@pytest.mark.parametrize(
    "source",
    [
        bot("time.sleep(0.2 * (view.round == 1 and not hasattr(self, 'x'))); self.x = 1"),
        bot(at_top="Mine.__deepcopy__ = lambda *_: (sum(range(10**7)), Mine())[1]"),
    ],
    ids=["waiting for a busy machine", "being copied"],
)
def test_only_its_own_decisions_count_against_it(class_of, mark, source):
    rows = mark(class_of({"ann.py": source}), flags="--games 1 --time-limit 0.05").rows
    assert rows["bot ann"] == rows["Collector"]


def test_a_pace_that_would_run_out_is_told_however_few_the_games(class_of, mark):
    busy = "end = time.process_time() + 0.02\n        while time.process_time() < end: pass"
    marked = mark(
        class_of({"ann.py": bot(busy), "bo.py": bot()}), flags="--games 1 --time-limit 0.2"
    )
    told = "its time would run out in a marking of 1,000 games"
    assert (marked.printed.count(told), told in marked.page("ann")) == (1, True)
    assert marked.rows["bot ann"] == marked.rows["Collector"]


def test_loading_has_a_limit_of_its_own(class_of, mark, monkeypatch):
    folder = class_of({"ann.py": bot(at_top="time.sleep(0.1)"), "bo.py": "while True: pass"})
    assert mark(folder / "ann.py", flags="--games 1 --time-limit 0.05").rows["bot ann"]["games"]
    monkeypatch.setattr("pens._marking.process.LOADING_TIME", 0.5)
    row = mark(folder / "bo.py", flags="--games 1").rows["bot bo"]
    assert (row["place"], row["problem"][:35]) == ("", "Not loaded: it took more than 0.5 s")


def test_after_too_many_deaths_the_games_that_are_left_are_forfeit(class_of, mark, monkeypatch):
    monkeypatch.setattr("pens._marking.marks.MAX_STOPS", 2)
    row = mark(class_of({"ann.py": bot("view.seat < 2 and os._exit(0)")})).rows["bot ann"]
    assert row["faults"] == "4"
    assert row["problem"].endswith("It was stopped 2 times, so it forfeits any games after game 2.")


def test_so_they_are_when_its_time_is_spent(class_of, mark, monkeypatch):
    monkeypatch.setattr("pens._marking.process.TIME_LIMITS_IN_ALL", 0.02)
    marked = mark(class_of({"ann.py": bot("time.sleep(0.3)")}), flags="--time-limit 2")
    row = marked.rows["bot ann"]
    assert row["faults"] == "4"
    assert row["problem"].endswith("Its time ran out, so it forfeits any games after game 1.")


def test_a_hand_in_is_told_when_it_is_only_looking(class_of, mark):
    spy = "Mine._on_waking = lambda bot, *given: print(given[3]) or bot.act(*given[:3])"
    page = mark(class_of({"ann.py": bot(at_top=spy)})).page("ann")
    assert ("\nTrue\n" in page, "\nFalse\n" in page) == (True, True)


def is_running(process):
    try:
        return Path(f"/proc/{process}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except OSError:
        return False


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def with_a_child(note, then):
    """Notes its own process, its child's and its folder."""
    start = "child = subprocess.Popen(['sleep', '999'])"
    write = f"print(os.getpid(), child.pid, os.getcwd(), file=open({str(note)!r}, 'w'), flush=True)"
    return bot(at_top=f"{start}\n{write}\n{then}")


def require_nothing_left(note):
    *processes, folder = note.read_text().split(maxsplit=2)
    wait_until(lambda: not any(map(is_running, processes)))
    wait_until(lambda: not Path(folder.strip()).parent.exists())


@on_linux
@pytest.mark.parametrize("then", ["", "os._exit(0)"])
def test_a_child_of_a_hand_in_ends_with_it(class_of, mark, tmp_path, then):
    mark(class_of({"ann.py": with_a_child(tmp_path / "note", then)}), flags="--games 1")
    require_nothing_left(tmp_path / "note")


@on_linux
@pytest.mark.parametrize(("jobs", "sign"), [("1", "SIGINT"), ("2", "SIGINT"), ("2", "SIGKILL")])
def test_a_marker_that_is_stopped_leaves_its_marks_and_no_process(class_of, tmp_path, jobs, sign):
    note, out = tmp_path / "note", tmp_path / "marks"
    folder = class_of({"ann.py": bot(), "bo.py": with_a_child(note, "sum(range(10**15))")})
    marker = subprocess.Popen(
        [sys.executable, "-m", "pens", "mark", folder, "--games=1", "--seed=1", "--jobs", jobs],
        cwd=tmp_path,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    with marker:
        try:
            wait_until(lambda: note.exists() and note.read_text().endswith("\n"))
            wait_until((out / "ann.html").exists)
        finally:
            os.killpg(marker.pid, getattr(signal, sign))
        _, error = marker.communicate(timeout=60)
    require_nothing_left(note)
    if sign == "SIGINT":
        assert (marker.returncode, error) == (
            130,
            b"pens: Stopped. What was finished is in marks.\n",
        )
    marks = (out / "marks.csv").read_text("utf-8")
    assert ('"bot ann",1,' in marks, "bot bo" in marks) == (True, False)
