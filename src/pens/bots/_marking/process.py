"""A hand-in's process, as the marker sees it: starting it, asking it in time, and ending it."""

import json
import os
import re
import shutil
import sys
from contextlib import suppress
from math import inf
from pathlib import Path
from pickle import Pickler
from subprocess import PIPE, Popen, TimeoutExpired
from threading import Event, Thread
from time import perf_counter
from typing import Any

from ..._values.errors import PensError
from .hand_ins import HandIn

MAX_PRINTED = 4000  # bytes
GRACE = 1  # seconds for a process to die, or for its last output to arrive
LOOKS_EVERY = 0.05

# With a thread for every core in each job, NumPy's speed would depend on the number of jobs.
_SETTINGS = {"PYTHONHASHSEED": "0", "PYTHONIOENCODING": "utf-8:replace", "OMP_NUM_THREADS": "1"}
_LIBRARY = f"{Path(__file__).parents[2]}{os.sep}"
_CREATE_NEW_PROCESS_GROUP = 0x200 if sys.platform == "win32" else 0


class HandInError(PensError):
    """Its text goes on from the word "it"."""

    def __init__(self, problem: str, trace: str = "") -> None:
        super().__init__(problem)
        self.trace = trace


class HandInProcess:
    """Once it has been closed, or has been late or died, it may be started again."""

    def __init__(self) -> None:
        self.is_running, self.printed = False, bytearray()

    def start(self, hand_in: HandIn, out: Path, seed: int, seconds: float) -> None:
        self._child = _python("-uPm", f"{__package__}.child", stderr=PIPE)
        self._janitor = _python("-IS", Path(__file__).with_name("janitor.py"), str(self._child.pid))
        folder = Path(os.fsdecode(self._janitor.stdout.readline().rstrip(b"\n"))).resolve()
        self._copy, self._stack_file = folder / "hand-in", folder / "stack"
        self._stack_file.touch()
        # A pickler sends each object once, which makes views cheap. Only up to protocol 3 can it
        # clear its memo without the other end doing so too.
        self._pickler = Pickler(self._child.stdin, protocol=3)
        self._deadline, self._is_closing = inf, Event()
        self._threads = [Thread(target=work, daemon=True) for work in (self._watch, self._listen)]
        for thread in self._threads:
            thread.start()
        self.is_running = True
        try:
            self.ask((_copied(hand_in, self._copy, out), self._stack_file, seed), seconds)
        except HandInError:
            self.close()
            raise

    def forget_what_was_sent(self) -> None:
        self._pickler.clear_memo()

    def ask(self, request: object, seconds: float) -> Any:
        self._deadline = deadline = perf_counter() + seconds
        with suppress(OSError):  # if it has died, there will be no reply
            self._pickler.dump(request)
            self._child.stdin.flush()
        line = self._child.stdout.readline()
        self._deadline = inf
        if perf_counter() > deadline:
            self.close()
            raise HandInError(f"took more than {seconds:.3g} s", self._stack)
        if not line:
            with suppress(TimeoutExpired):
                self._child.wait(GRACE)
            self.close()
            status = self._child.returncode
            how = f"signal {-status}" if status < 0 else f"status {status}"
            raise HandInError(f"ended its process with {how}", self._stack)
        reply = int(line) if line[:1].isdigit() else json.loads(line)
        if type(reply) is dict:
            raise HandInError(*map(self._tidied, reply.values()))
        return reply

    def close(self) -> None:
        if self.is_running:
            self.is_running = False
            self._is_closing.set()
            watcher, listener = self._threads
            watcher.join()
            listener.join(GRACE)
            for pipe in self._child.stdin, self._child.stdout, self._janitor.stdout:
                with suppress(OSError):
                    pipe.close()

    def _watch(self) -> None:
        """Wait until the process is late, dead or no longer needed, and then end it."""
        while not self._is_closing.wait(LOOKS_EVERY) and perf_counter() < self._deadline:
            if self._child.poll() is not None:  # a child of its own may hold the pipe open
                break
        if sys.platform != "win32":
            self._child.terminate()  # which has it write where it was
            with suppress(TimeoutExpired):
                self._child.wait(GRACE)
        self._stack = ""
        with suppress(OSError):
            frames = self._stack_file.read_text("ascii", "replace").splitlines(keepends=True)
            self._stack = self._tidied("".join(f for f in reversed(frames) if "hand-in" in f))
        self._janitor.stdin.close()
        self._janitor.wait()
        self._child.wait()

    def _listen(self) -> None:
        with self._child.stderr as output:
            for chunk in iter(output.read1, b""):
                self.printed += chunk[: MAX_PRINTED - len(self.printed)]

    def _tidied(self, trace: str) -> str:
        """With the hand-in's own file names, and without the library's frames."""
        ours = rf'  File "(<frozen import|{re.escape(_LIBRARY)}).*\n(    .*\n)*'
        return re.sub(ours, "", trace).replace(f"{self._copy}{os.sep}", "")


def _copied(hand_in: HandIn, copy: Path, out: Path) -> Path:
    """Copy a hand-in to a new folder, and give its bot's file there."""

    def ignored(folder: str, names: list[str]) -> list[str]:
        return [
            name
            for name in names
            if name.startswith((".", "__pycache__")) or Path(folder, name) == out
        ]

    assert hand_in.file
    try:
        if hand_in.path.is_dir():
            shutil.copytree(hand_in.path.resolve(), copy, ignore=ignored)
        else:
            copy.mkdir()
            shutil.copy(hand_in.file, copy)
    except OSError as error:
        raise HandInError("holds a file that cannot be read") from error
    return copy / hand_in.file.name


def _python(*arguments: str | Path, stderr: int | None = None) -> Any:
    """In a group of its own, so that Ctrl-C passes it by, and its children can be found."""
    return Popen(
        [sys.executable, *arguments],
        stdin=PIPE,
        stdout=PIPE,
        stderr=stderr,
        env=os.environ | _SETTINGS,
        start_new_session=True,
        creationflags=_CREATE_NEW_PROCESS_GROUP,
    )
