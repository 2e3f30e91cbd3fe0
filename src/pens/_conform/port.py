"""The port's process: a line goes in, a line comes out, and anything else is a clear failure."""

import queue
import shutil
import signal
import subprocess
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import IO, Any

from .._janitor import kill_with_its_children
from .._values.checks import printable, short_repr
from .._values.errors import BadValue
from .comparing import parsed

ANSWER_TIME = 30  # seconds for one answer
GRACE = 1  # seconds for a port to end by itself, or for its last words to arrive
MAX_ANSWER = 2**26
MAX_ERRORS = 4000


class PortFailure(Exception):
    """The port broke the protocol. The text goes on from the words "The port"."""


@contextmanager
def started(command: Sequence[str]) -> Iterator["Port"]:
    """Run a port for the length of a `with` block.

    Raises:
        BadValue: If the command cannot be run.
    """
    process = _start(command)
    port = Port(process)
    try:
        yield port
        port.hang_up()
        with suppress(subprocess.TimeoutExpired):
            process.wait(GRACE)
    finally:
        kill_with_its_children(process.pid)
        process.wait()
        port.hang_up()  # last, or a failed port would complain of its pipes


def _start(command: Sequence[str]) -> "subprocess.Popen[bytes]":
    program = shutil.which(command[0]) or command[0]  # or Windows would not find npx as npx.cmd
    pipe = subprocess.PIPE
    try:
        return subprocess.Popen(
            [program, *command[1:]], stdin=pipe, stdout=pipe, stderr=pipe, start_new_session=True
        )
    except (OSError, ValueError) as error:
        why = error.strerror if isinstance(error, OSError) else error
        hint = " Give a command's words without quotes." if " " in command[0] else ""
        raise BadValue(f"Cannot run {short_repr(command[0])}: {why}.{hint}") from None


class Port:
    """Each pipe has a thread, so that a port which neither reads nor writes blocks nothing."""

    def __init__(self, process: "subprocess.Popen[bytes]") -> None:
        self._process = process
        self._questions: queue.Queue[bytes] = queue.Queue()
        self._answers: queue.Queue[bytes] = queue.Queue(maxsize=1)
        self._errors, self._has_hung_up = b"", False
        _in_a_thread(self._write, process.stdin)
        _in_a_thread(self._read, process.stdout)
        self._listener = _in_a_thread(self._listen, process.stderr)

    def send(self, line: str) -> None:
        self._questions.put(f"{line}\n".encode())

    def hang_up(self) -> None:
        self._has_hung_up = True
        self._questions.put(b"")
        with suppress(queue.Empty):
            self._answers.get_nowait()  # the reader may be waiting for room

    def receive(self, moves: int) -> list[Any]:
        """The port's answer to a game of so many moves.

        Raises:
            PortFailure: If it gives none, or one of the wrong shape.
        """
        line = self._next_line()
        if len(line) >= MAX_ANSWER:
            raise PortFailure(f"printed a line of over {MAX_ANSWER:,} bytes: {_start_of(line)}")
        try:
            answer = parsed(line.decode("utf-8-sig"))
        except (ValueError, RecursionError):
            raise PortFailure(f"printed a line that is not JSON: {_start_of(line)}") from None
        if not isinstance(answer, list):
            raise PortFailure(f"printed JSON that is not a list: {_start_of(line)}")
        if len(answer) != moves:
            raise PortFailure(f"answered a list of {len(answer)}, for a game of {moves} moves.")
        return answer

    def errors(self) -> list[str]:
        """The last lines of the port's standard error, safe to print. Ask once it has ended."""
        self._listener.join(GRACE)
        text = self._errors[-MAX_ERRORS:].decode(errors="replace").expandtabs().rstrip()
        cut = ["..."] if len(self._errors) > MAX_ERRORS else []
        return cut + [printable(line) for line in text.splitlines()]

    def _next_line(self) -> bytes:
        deadline = time.monotonic() + ANSWER_TIME
        while True:
            with suppress(queue.Empty):
                if line := self._answers.get(timeout=0.05):
                    return line
                with suppress(subprocess.TimeoutExpired):
                    self._process.wait(GRACE)
                raise PortFailure(self._how_it_ended() or "closed its output without an answer.")
            if time.monotonic() > deadline:
                raise PortFailure(
                    self._how_it_ended()
                    or f"gave no answer in {ANSWER_TIME} seconds. "
                    "It must answer each line as it comes, end with a newline, and flush."
                )
            if self._process.poll():  # it has crashed, but a child may hold its output open
                deadline = min(deadline, time.monotonic() + GRACE)

    def _how_it_ended(self) -> str | None:
        status = self._process.poll()
        if status is None:
            return None
        if status < 0:
            return f"was killed by signal {-status} ({signal.strsignal(-status)})."
        return f"exited with status {status} before it answered."

    def _write(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:  # a port that has gone is reported by `receive`
            for line in iter(self._questions.get, b""):
                pipe.write(line)
                pipe.flush()

    def _read(self, pipe: IO[bytes]) -> None:
        with pipe:
            while (line := pipe.readline(MAX_ANSWER)) and not self._has_hung_up:
                self._answers.put(line)
            if not self._has_hung_up:
                self._answers.put(b"")

    def _listen(self, pipe: Any) -> None:
        with pipe:
            for chunk in iter(pipe.read1, b""):
                self._errors = (self._errors + chunk)[-MAX_ERRORS - 1 :]


def _in_a_thread(work: Callable[[Any], None], pipe: IO[bytes] | None) -> threading.Thread:
    thread = threading.Thread(target=work, args=(pipe,), daemon=True)
    thread.start()
    return thread


def _start_of(line: bytes) -> str:
    text = line[:200].decode(errors="backslashreplace").strip()
    return printable(text) + ("..." if len(line) > 200 else "") if text else "(a blank line)"
