import os
import re
import shlex
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

import pens

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.platform != "linux", reason="it uses signals, sh and /dev/full"),
]

PENS = [sys.executable, "-m", "pens"]
STUCK = """
import pathlib
from pens.bots import Bot

class Stuck(Bot):
    def pick(self, view, rng):
        pathlib.Path("ready").touch()
        while True:
            pass
"""
STUCK_IN_THE_FOURTH_GAME = f"""{STUCK}
class Later(Stuck):
    games = 0

    def __deepcopy__(self, memo):
        self.games += 1
        return Bot() if self.games < 4 else self.pick(None, None)
"""
# The time limit fires during a call into C that it cannot break into, and only then is it `ready`.
LATE_IN_C = """
import signal, subprocess
from pens.bots import Bot

class Late(Bot):
    def pick(self, view, rng):
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGURG])
        subprocess.run("sleep 1; touch ready; exec sleep 9 >&- 2>&-", shell=True)
"""


@contextmanager
def running(folder, *words):
    """The command, once something has made the file `ready`."""
    process = subprocess.Popen(
        [*PENS, *words],
        cwd=folder,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        start_new_session=True,
        preexec_fn=heed_signals,
    )
    with process:
        try:
            while not (folder / "ready").exists():
                assert process.poll() is None, process.stdout.read()
                time.sleep(0.01)
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def heed_signals():
    """The tests themselves may be running in the background, or under `nohup`."""
    for sign in (signal.SIGINT, signal.SIGHUP):
        signal.signal(sign, signal.SIG_DFL)


def ending(process):
    """Workers share the pipe, so it ends only when all of them have."""
    printed, _ = process.communicate(timeout=60)
    return process.returncode, printed


@pytest.mark.parametrize(
    ("jobs", "send", "sign", "status"),
    [
        ("1", "kill", "SIGINT", 130),
        ("1", "kill", "SIGHUP", 129),
        ("2", "kill", "SIGTERM", 143),
        ("2", "killpg", "SIGINT", 130),
    ],
)
def test_a_signal_stops_everything_and_loses_no_file(tmp_path, jobs, send, sign, status):
    (tmp_path / "bot.py").write_text(STUCK)
    (tmp_path / "old").write_text("precious")
    words = f"simulate --bots bot.py sneak --on-error forfeit --seed 7 --save old --jobs {jobs}"
    with running(tmp_path, *words.split()) as process:
        getattr(os, send)(process.pid, getattr(signal, sign))
        ended, printed = ending(process)
    culprit = r"The bot 'Stuck' in seat . was deciding\. " if jobs == "1" else ""
    assert re.fullmatch(rf"pens: Stopped\. {culprit}The seed was 7\.\n", printed)
    assert (ended, [file.read_text() for file in tmp_path.glob("old*")]) == (status, ["precious"])


def test_a_stopped_run_keeps_its_finished_games_and_tells_its_seed(tmp_path):
    (tmp_path / "bot.py").write_text(STUCK_IN_THE_FOURTH_GAME)
    (tmp_path / "old.jsonl").write_text("precious")
    with running(
        tmp_path, "simulate", "--bots", "bot.py", "sneak", "--save", "old.jsonl"
    ) as process:
        process.terminate()
        _, printed = ending(process)
    kept, seed = re.search(
        r"The finished games are in (.*)\. The seed was (.*)\.", printed
    ).groups()
    records = [pens.from_json(pens.Record, line) for line in Path(kept).read_text().splitlines()]
    assert [record.seed for record in records] == [f"{seed}/{game}" for game in range(3)]
    assert (Path(kept).parent, (tmp_path / "old.jsonl").read_text()) == (tmp_path, "precious")


@pytest.mark.parametrize(("sign", "status"), [("SIGINT", 130), ("SIGTERM", 143)])
def test_a_signal_gets_through_a_bot_that_is_past_its_time(tmp_path, sign, status):
    (tmp_path / "bot.py").write_text(LATE_IN_C)
    words = "simulate --bots bot.py sneak --on-error forfeit --time-limit 0.5 --games 1 --seed 1"
    with running(tmp_path, *words.split()) as process:
        process.send_signal(getattr(signal, sign))
        assert ending(process)[0] == status


def test_ctrl_c_names_a_file_that_never_finishes_loading(tmp_path):
    (tmp_path / "ann.py").write_text("open('ready', 'w')\nwhile True: pass")
    with running(tmp_path, "simulate", "--bots", ".", "--seed", "7") as process:
        process.send_signal(signal.SIGINT)
        assert ending(process) == (130, "pens: Stopped. ann.py was being loaded. The seed was 7.\n")


def test_workers_end_even_if_the_parent_is_killed(tmp_path):
    (tmp_path / "bot.py").write_text(STUCK)
    with running(
        tmp_path, "simulate", "--seed", "1", "--bots", "bot.py:Stuck", "sneak", "--jobs", "2"
    ) as process:
        process.kill()
        assert ending(process) == (-signal.SIGKILL, "")


def test_a_worker_that_is_starting_leaves_ctrl_c_to_its_parent(tmp_path):
    (tmp_path / "sitecustomize.py").write_text(
        "import os, signal, sys\n"
        "if '--multiprocessing-fork' in sys.orig_argv: os.kill(os.getpid(), signal.SIGINT)"
    )
    ran = subprocess.run(
        [*PENS, "simulate", "--games", "2", "--jobs", "2"],
        env=os.environ | {"PYTHONPATH": os.pathsep.join([str(tmp_path), *sys.path])},
        capture_output=True,
        preexec_fn=heed_signals,
    )
    assert (ran.returncode, ran.stderr) == (0, b"")


def test_conform_clears_up_after_sigterm(tmp_path):
    with running(
        tmp_path, "conform", "--", "sh", "-c", "echo $$ > pid; touch ready; exec sleep 99"
    ) as process:
        process.terminate()
        assert ending(process) == (143, "")
        with pytest.raises(ProcessLookupError):
            os.kill(int((tmp_path / "pid").read_text()), 0)


@pytest.mark.parametrize(
    ("words", "status", "error"),
    [
        ("--players 1 2> /dev/full", 2, ""),
        ("> /dev/full", 2, "pens: [Errno 28] No space left on device\n"),
        ("--save /dev/full", 2, "pens: Cannot write /dev/full: No space left on device.\n"),
    ],
)
def test_a_full_stream_prints_no_traceback(tmp_path, words, status, error):
    line = f"{shlex.join(PENS)} {words}"
    ran = subprocess.run(line, shell=True, cwd=tmp_path, capture_output=True, text=True)
    assert (ran.returncode, ran.stdout, ran.stderr) == (status, "", error)


@pytest.mark.parametrize("words", ["", "--help", "--version", "simulate --save /dev/stdout"])
def test_a_reader_that_has_gone_is_no_error_to_report(words):
    reading, writing = os.pipe()
    os.close(reading)
    buffered = os.environ | {"PYTHONUNBUFFERED": ""}
    with os.fdopen(writing) as pipe:
        ran = subprocess.run(
            [*PENS, *words.split()], stdout=pipe, stderr=subprocess.PIPE, env=buffered
        )
    assert (ran.returncode, ran.stderr) == (1, b"")
