"""Worker processes for `--jobs`.

`ProcessPoolExecutor` cannot stop a worker that is busy, outlives a parent that is killed, and
takes at most 61 workers on Windows. Here a thread waits on each process, over a pipe of its own.
"""

import os
import signal
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from multiprocessing import get_context, parent_process, resource_tracker
from queue import SimpleQueue
from threading import Thread
from typing import Any, TypeVar

from .._values.checks import error_text
from .._values.errors import PensError
from .signals import signals_held

T = TypeVar("T")


@contextmanager
def workers(jobs: int) -> Iterator[Executor | None]:
    """A pool whose processes end with the block, whatever they are doing. One job needs none."""
    if jobs <= 1:
        yield None
        return
    pool, endings = _Pool(jobs), ExitStack()
    try:
        for _ in range(jobs):
            pool.idle.put(_start_a_worker(endings))
        yield pool
    finally:
        with signals_held():
            endings.close()
            pool.shutdown(cancel_futures=True)


def _start_a_worker(endings: ExitStack) -> Any:
    context = get_context("spawn")  # a fork is not safe beside threads
    ours, theirs = context.Pipe()
    process = context.Process(target=_serve, args=(theirs,))
    with theirs, _current_folder_kept_from_children(), _ctrl_c_kept_from_children():
        process.start()
        endings.callback(process.join)
        endings.callback(process.kill)
    return ours


@contextmanager
def _current_folder_kept_from_children() -> Iterator[None]:
    """Or, as Python starts, a student's signal.py would stand in for its own."""
    was_set = "PYTHONSAFEPATH" in os.environ
    os.environ.setdefault("PYTHONSAFEPATH", "1")
    try:
        yield
    finally:
        if not was_set:
            del os.environ["PYTHONSAFEPATH"]


@contextmanager
def _ctrl_c_kept_from_children() -> Iterator[None]:
    """A process started here inherits the block, so it is quiet even while Python starts up."""
    with ExitStack() as stack:
        if sys.platform != "win32":
            resource_tracker.ensure_running()  # or the first worker would, which lifts the block
            before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
            stack.callback(signal.pthread_sigmask, signal.SIG_SETMASK, before)
        yield


class _Pool(ThreadPoolExecutor):
    def __init__(self, jobs: int) -> None:
        super().__init__(jobs)
        self.idle: SimpleQueue[Any] = SimpleQueue()

    def submit(self, function: Callable[..., T], /, *arguments: Any, **keywords: Any) -> Future[T]:
        with signals_held():  # it takes locks, and may start a thread
            return super().submit(self._ask_a_worker, partial(function, *arguments, **keywords))

    def _ask_a_worker(self, task: Callable[[], object]) -> Any:
        pipe = self.idle.get()
        try:
            pipe.send(task)
            answer, problem = pipe.recv()
        except (EOFError, OSError):
            problem = "A worker died. A bot may have ended its process, or run out of memory."
        finally:
            self.idle.put(pipe)
        if problem:
            raise PensError(problem)
        return answer


def _serve(pipe: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # stopping is up to the parent
    os.dup2(2, 1)  # what bots print stays out of the results
    Thread(target=_end_with_the_parent, daemon=True).start()
    with suppress(EOFError, OSError):
        while True:
            pipe.send(_answer(pipe))


def _answer(pipe: Any) -> tuple[object, str]:
    try:
        return pipe.recv()(), ""
    except Exception as error:
        return None, f"A worker failed ({type(error).__name__}: {error_text(error)})."
    finally:
        with suppress(OSError):
            sys.stdout.flush()  # what bots have printed


def _end_with_the_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(1)
