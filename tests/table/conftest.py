import asyncio
import contextlib
import queue
import subprocess
import sys
import threading
import time

import pytest
from lobby import Lobby
from storage import Storage
from table import Settings
from transport import Transport

from pens.live import Timing
from tests.helpers import ROOT
from tests.table.helpers import MENU, PATIENCE, House, skip_the_wait


@pytest.fixture
def file(tmp_path):
    return str(tmp_path / "tables.sqlite3")


@pytest.fixture
def open_house():
    with contextlib.ExitStack() as stack:

        def open(*file, **settings):
            house = House(*file, **settings)
            stack.callback(house.storage.close)
            return house

        yield open


@pytest.fixture
def house(open_house):
    return open_house(seats=2)


class Server(threading.Thread):
    """The real transport, in a thread, so that a test can set its pauses and its limits."""

    def __init__(self, file, settings, names, allows_for_lag):
        super().__init__(daemon=True)
        self.arguments, self.urls = (file, settings, names, allows_for_lag), queue.Queue()
        self.start()
        self.url = self.urls.get(timeout=PATIENCE)

    def run(self):
        with contextlib.suppress(asyncio.CancelledError):
            asyncio.run(self.serve(*self.arguments))

    async def serve(self, file, settings, names, allows_for_lag):
        self.task = asyncio.current_task()
        with contextlib.closing(Storage(file)) as storage:
            self.lobby = Lobby(settings, storage)
            await Transport(self.lobby, names, allows_for_lag).run("127.0.0.1", 0, self.announce)

    def announce(self, url):
        skip_the_wait(self.lobby, time.monotonic())
        self.urls.put(url)

    def stop(self):
        self.task.get_loop().call_soon_threadsafe(self.task.cancel)
        self.join(PATIENCE)


@pytest.fixture
def serve(file, monkeypatch):
    """Nobody idles unless a test asks for it, so a busy machine changes nothing."""
    monkeypatch.setattr("transport.STOOD_STILL", PATIENCE)
    with contextlib.ExitStack() as stack:

        def start(seats=2, names=(), allows_for_lag=True, menu=MENU, **timing):
            timing = Timing(**{"idle": None, "before_deal": 0.1} | timing)
            server = Server(file, Settings(menu, seats, timing, "7"), names, allows_for_lag)
            stack.callback(server.stop)
            return server

        yield start


@pytest.fixture
def launch(file):
    """The real script, in a process of its own. Gives the process and its URL, if it prints one."""
    processes = []

    def start(*flags):
        script = ROOT / "examples/table/server.py"
        command = [sys.executable, script, "--port", "0", "--data", file, "--seed", "7", *flags]
        process = subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
        )
        processes.append(process)
        return process, process.stdout.readline().strip().rpartition(" ")[2]

    yield start
    for process in processes:
        process.kill()
        assert "Traceback" not in process.communicate()[1]
