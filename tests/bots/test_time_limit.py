import re
import sys
import threading
import time
import traceback
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

import pens
from pens.bots import BotError, Collector, Sneak, play, simulate
from pens.bots._watchdog import OutOfTime, Watchdog


@pytest.fixture(params=["with threads", "as in Pyodide"])
def _any_system(request, monkeypatch):
    monkeypatch.setattr("pens.bots._watchdog.HAS_THREADS", request.param == "with threads")


on_any_system = pytest.mark.usefixtures("_any_system")


def loop():
    while True:
        pass


def loop_that_catches_exceptions():
    while True:
        with suppress(Exception):
            loop()


def loop_of_generators():
    while any(number for number in (1, 2)):
        pass


def recursion(depth=100):
    return depth and recursion(depth - 1) + recursion(depth - 1)


def loop_that_is_caught():
    with suppress(BaseException):
        loop()


def loop_in_the_library():
    game = pens.deal(pens.new_game(3, seed=1))
    while True:
        pens.to_json(pens.view(game, 0))


def sleep():
    time.sleep(0.03)


class InPick(Collector):
    def __init__(self, deed, name="Slow"):
        super().__init__(name)
        self.deed = deed

    def pick(self, view, rng):
        self.deed()
        return super().pick(view, rng)


class InAct(InPick):
    def act(self, view, events, rng):
        self.deed()


class InCopy(InPick):
    def __deepcopy__(self, memo):
        self.deed()
        return self


@on_any_system
@pytest.mark.parametrize(
    "deed",
    [
        loop,
        loop_that_catches_exceptions,
        loop_of_generators,
        recursion,
        loop_that_is_caught,
        loop_in_the_library,
        sleep,
    ],
)
@pytest.mark.parametrize("kind", [InPick, InAct, InCopy])
def test_a_bot_past_its_time_is_at_fault(kind, deed):
    # Both seats have the slow bot, since on a busy machine any bot could miss so short a limit.
    with pytest.raises(BotError, match=r"'Slow' in seat . took more than its time limit of 0.01 s"):
        play([kind(deed)] * 2, seed=1, time_limit=0.01)


@pytest.mark.skipif(sys.platform == "win32", reason="it needs a signal")
def test_a_wait_for_a_lock_that_is_never_freed_is_stopped():
    (lock := threading.Lock()).acquire()
    with pytest.raises(BotError, match="time limit"):
        play([InPick(lambda: lock.acquire())] * 2, seed=1, time_limit=0.01)


@on_any_system
def test_an_import_is_left_to_finish_unless_it_never_would(tmp_path, monkeypatch):
    slow = "import time\nend = time.time() + 0.2\nwhile time.time() < end:\n    int()"
    (tmp_path / "slow_to_import.py").write_text(slow)
    (tmp_path / "endless_import.py").write_text("while True:\n    int()")
    monkeypatch.syspath_prepend(tmp_path)
    with (watchdog := Watchdog(0.1)).watching():
        with pytest.raises(OutOfTime):
            watchdog.call(lambda: __import__("slow_to_import") and loop())
        assert sys.modules.pop("slow_to_import").end < time.time()
        monkeypatch.setattr("pens.bots._watchdog.IMPORT_TIME", 0.01)
        with pytest.raises(OutOfTime):
            watchdog.call(__import__, "endless_import")


def test_a_loop_is_stopped_though_it_swallows_the_first_attempt():
    with pytest.raises(BotError, match="time limit"):
        play([InPick(lambda: loop_that_is_caught() or loop())] * 2, seed=1, time_limit=0.01)


@pytest.mark.slow
@pytest.mark.parametrize(("kind", "task"), [(InPick, "to decide"), (InCopy, "to be copied")])
def test_a_slow_bot_forfeits_and_its_error_shows_where_it_was(kind, task):
    bots = [Collector(), kind(loop), Sneak()]
    results = simulate(bots, games=1, seed=1, on_error="forfeit", time_limit=1)
    assert [row["errors"] for row in results.rows] == [0, 1, 0]
    fault, call = re.fullmatch(r"(.*) To replay it, use (.*)\.", results.errors["Slow"]).groups()
    assert fault.endswith(f"took more than its time limit of 1 s {task}.")
    with pytest.raises(BotError, match=re.escape(fault)) as caught:
        eval(call, {"play": play, "bots": bots, "variant": pens.PENS})
    assert ", in loop\n" in "".join(traceback.format_exception(caught.value))


@on_any_system
def test_a_limit_that_is_kept_changes_nothing_and_leaves_no_thread():
    bots, threads = [Collector(), Sneak(), Collector()], set(threading.enumerate())
    assert play(bots, seed=1, time_limit=60) == play(bots, seed=1)
    assert set(threading.enumerate()) <= threads


def test_the_limit_is_for_one_call_and_never_strikes_between_two():
    watchdog = Watchdog(0.001)
    with watchdog.watching():
        for _ in range(10):
            with pytest.raises(OutOfTime):
                watchdog.call(loop)
            time.sleep(0.005)


@pytest.mark.slow
def test_time_is_not_added_up_over_decisions():
    naps = []
    play(
        [InPick(lambda: len(naps) < 15 and naps.append(time.sleep(0.1)))] * 4, seed=1, time_limit=1
    )
    assert len(naps) == 15


def test_threads_take_turns_so_that_no_bot_uses_up_anothers_time():
    thinking, most = [], []

    def think():
        thinking.append(1)
        time.sleep(0.0005)
        most.append(len(thinking))
        thinking.pop()

    with ThreadPoolExecutor(4) as pool:
        simulate([InPick(think)] * 2, games=8, seed=1, executor=pool, time_limit=60)
    assert max(most) == 1


@on_any_system
def test_a_debugger_goes_on_after_a_bot_is_stopped():
    called, usual = [], sys.gettrace()

    def debugger(frame, event, argument):
        called.append(frame.f_code.co_name)

    sys.settrace(debugger)
    try:
        with suppress(BotError):
            play([InPick(loop_of_generators)] * 2, seed=1, time_limit=0.01)
        recursion(0)
    finally:
        sys.settrace(usual)
    assert called[-1] == "recursion"


def interrupt():
    raise KeyboardInterrupt


@pytest.mark.parametrize("time_limit", [None, 60])
@pytest.mark.parametrize("kind", [InPick, InAct, InCopy])
def test_ctrl_c_says_which_bot_was_deciding(kind, time_limit):
    with pytest.raises(KeyboardInterrupt) as caught:
        play([Collector(), kind(interrupt)], seed=1, on_error="forfeit", time_limit=time_limit)
    assert caught.value.__notes__ == ["The bot 'Slow' in seat 1 was deciding."]


def test_ctrl_c_between_decisions_names_nobody(monkeypatch):
    monkeypatch.setattr("pens._clock.clock.step_at", lambda *_: interrupt())
    with pytest.raises(KeyboardInterrupt) as caught:
        play([Collector()] * 2, seed=1)
    assert not hasattr(caught.value, "__notes__")


def test_ctrl_c_gets_through_a_bot_that_is_already_late(monkeypatch):
    now = [0.0]
    monkeypatch.setattr("pens.bots._watchdog.perf_counter", lambda: now[0])
    monkeypatch.setattr("pens.bots._watchdog.LOOKS_EVERY", 60)

    def be_late_and_interrupted():
        now[0] += 100
        interrupt()

    with pytest.raises(KeyboardInterrupt) as caught:
        play([InPick(be_late_and_interrupted)] * 2, seed=1, on_error="forfeit", time_limit=60)
    assert "was deciding" in caught.value.__notes__[0]
