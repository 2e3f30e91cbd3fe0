import os
import re
import shlex
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

import pytest

from pens._cli import main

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


@pytest.mark.parametrize("jobs", ["1", "2"])
@pytest.mark.parametrize(
    ("send", "sign", "status"),
    [
        ("kill", "SIGTERM", 143),
        ("kill", "SIGINT", 130),
        ("kill", "SIGHUP", 129),
        ("killpg", "SIGINT", 130),
    ],
)
def test_a_signal_stops_everything_and_loses_no_file(tmp_path, jobs, send, sign, status):
    (tmp_path / "bot.py").write_text(STUCK)
    (tmp_path / "old").write_text("precious")
    words = f"simulate --bots bot.py:Stuck sneak --on-error forfeit --save old --jobs {jobs}"
    with running(tmp_path, *words.split()) as process:
        getattr(os, send)(process.pid, getattr(signal, sign))
        ended, printed = ending(process)
    culprit = r"pens: Stopped\. The bot 'Stuck' in seat . was deciding\.\n" if jobs == "1" else ""
    assert (ended, bool(re.fullmatch(culprit, printed))) == (status, True), printed
    assert sorted(file.name for file in tmp_path.iterdir()) == ["bot.py", "old", "ready"]
    assert (tmp_path / "old").read_text() == "precious"


def test_ctrl_c_names_a_file_that_never_finishes_loading(tmp_path):
    (tmp_path / "ann.py").write_text("open('ready', 'w')\nwhile True: pass")
    with running(tmp_path, "simulate", "--bots", ".", "--on-error", "forfeit") as process:
        process.send_signal(signal.SIGINT)
        assert ending(process) == (130, "pens: Stopped. ann.py was being loaded.\n")


def test_workers_end_even_if_the_parent_is_killed(tmp_path):
    (tmp_path / "bot.py").write_text(STUCK)
    with running(tmp_path, "simulate", "--bots", "bot.py:Stuck", "sneak", "--jobs", "2") as process:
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
        ("--save game.json >&-", 0, ""),
        ("--help >&-", 0, ""),
        ("simulate --games 2 --jobs 2 --save game.json <&- >&- 2>&-", 0, ""),
        ("simulate --games 2 2>&- > /dev/null", 0, ""),
        ("--players 1 2>&-", 2, ""),
        ("--players 1 2> /dev/full", 2, ""),
        ("> /dev/full", 2, "pens: [Errno 28] No space left on device\n"),
        ("--save /dev/full", 2, "pens: Cannot write /dev/full: No space left on device.\n"),
    ],
)
def test_a_closed_or_full_stream_prints_no_traceback(tmp_path, words, status, error):
    line = f"{shlex.join(PENS)} {words}"
    ran = subprocess.run(line, shell=True, cwd=tmp_path, capture_output=True, text=True)
    assert (ran.returncode, ran.stdout, ran.stderr) == (status, "", error)
    assert (tmp_path / "game.json").exists() == ("game.json" in words)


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


def test_conform_clears_up_if_it_is_stopped_as_the_port_starts(monkeypatch):
    started, start = [], subprocess.Popen

    def start_and_be_stopped(*arguments, **keywords):
        started.append(start(*arguments, **keywords))
        signal.raise_signal(signal.SIGTERM)
        return started[0]

    monkeypatch.setattr(subprocess, "Popen", start_and_be_stopped)
    assert main(["conform", "--", "sleep", "9"]) == 143
    assert started[0].poll() == -signal.SIGKILL
