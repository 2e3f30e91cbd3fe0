"""WebSockets and the real clock: all that waits, and the limits on a connection."""

import asyncio
import contextlib
import json
import logging
import math
import statistics
import time
from collections import deque
from collections.abc import Callable, Collection
from functools import partial

import website
from client import Client
from lobby import Lobby
from websockets.asyncio.server import ServerConnection, broadcast, serve
from websockets.exceptions import ConnectionClosed, InvalidHandshake
from websockets.frames import CloseCode

MAX_CLIENTS = 500
MAX_MESSAGE = 1024  # bytes
MAX_RATE = 30  # messages in any one second
HELLO_WITHIN = 10  # seconds
CLOSE_WITHIN = 1  # seconds; a silent line must not hold up a server that is stopping
PING_EVERY = 1  # seconds
HEARTBEAT_EVERY = 1  # seconds; a page gives up a line that has been silent for five
STOOD_STILL = 3  # seconds without a look at the clock, which is taken at least once in one
DISMISSED = 4000  # a close code of our own: the page shows the reason, and does not reconnect

# Browsers open spare connections and drop them. websockets 15.0 logs a traceback for each.
logging.getLogger("websockets.server").addFilter(
    lambda record: not (record.exc_info and isinstance(record.exc_info[1], InvalidHandshake))
)


class Transport:
    def __init__(self, lobby: Lobby, names: Collection[str], allows_for_lag: bool) -> None:
        self.lobby, self.names, self.allows_for_lag = lobby, names, allows_for_lag
        self.stirred = asyncio.Event()  # set when the lobby's next time may have changed
        self.last_look = time.monotonic(), time.time()

    def now(self) -> float:
        """The time, once the lobby knows of any gap. A closed lid shows only on the wall clock."""
        (before, wall_before), self.last_look = self.last_look, (time.monotonic(), time.time())
        now, wall = self.last_look
        if max(now - before, wall - wall_before) > STOOD_STILL:
            self.lobby.restart(before, now)
        return now

    async def run(self, address: str, port: int, announce: Callable[[str], None]) -> None:
        """Serve until cancelled. `announce` is given the URL, once pages can connect."""
        self.lobby.restore(self.now())
        answer = partial(website.answer, self.names)
        limits = {"max_size": MAX_MESSAGE, "close_timeout": CLOSE_WITHIN}
        async with serve(self.attend, address, port, process_request=answer, **limits) as server:
            port = next(iter(server.sockets)).getsockname()[1]
            host = f"[{address}]" if ":" in address else address
            announce(f"http://{host}:{port}/")
            await self.keep_time()

    async def keep_time(self) -> None:
        while True:
            self.lobby.advance(self.now())
            self.stirred.clear()
            delay = self.lobby.wakes_at - self.now()
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(min(delay, 1)):
                    await self.stirred.wait()

    async def attend(self, socket: ServerConnection) -> None:
        if len(socket.server.connections) > MAX_CLIENTS:
            await socket.close(DISMISSED, f"The server is full: {MAX_CLIENTS} pages are open.")
            return
        async with asyncio.TaskGroup() as tasks:
            client = Client(
                send=lambda message: broadcast([socket], json.dumps(message)),
                dismiss=lambda reason: tasks.create_task(socket.close(DISMISSED, reason)),
                hang_up=lambda: tasks.create_task(socket.close(CloseCode.SERVICE_RESTART)),
            )
            chores = [tasks.create_task(send_heartbeats(client))]
            if self.allows_for_lag:
                chores.append(tasks.create_task(measure_lag(socket, client)))
            with contextlib.suppress(ConnectionClosed):
                await self.listen(socket, client)
            for chore in chores:
                chore.cancel()

    async def listen(self, socket: ServerConnection, client: Client) -> None:
        try:
            hello = await asyncio.wait_for(socket.recv(), HELLO_WITHIN)
        except TimeoutError:
            await socket.close(CloseCode.POLICY_VIOLATION, "No hello came.")
            return
        table = self.lobby.greet(client, hello, self.now())
        if table is None:
            return
        self.stirred.set()
        rate = Rate()
        try:
            async for text in socket:
                now = self.now()
                if not rate.allows(now):
                    client.dismiss(f"Too many messages: the limit is {MAX_RATE} a second.")
                    return
                self.lobby.receive(table, client, text, now)
                self.stirred.set()
        finally:
            self.lobby.part(table, client, self.now())
            self.stirred.set()


class Rate:
    """The times of a connection's last few messages."""

    def __init__(self) -> None:
        self.arrivals = deque([-math.inf] * MAX_RATE, maxlen=MAX_RATE)

    def allows(self, now: float) -> bool:
        oldest = self.arrivals[0]
        self.arrivals.append(now)
        return now - oldest >= 1


async def send_heartbeats(client: Client) -> None:
    """A page cannot see pings. These keep their own pace, so they tell nothing of the game."""
    while True:
        await asyncio.sleep(HEARTBEAT_EVERY)
        client.send({"type": "heartbeat"})


async def measure_lag(socket: ServerConnection, client: Client) -> None:
    """A browser answers pings by itself. The median keeps one hiccup from being a head start."""
    trips: deque[float] = deque(maxlen=5)
    with contextlib.suppress(ConnectionClosed):
        while True:
            pong = await socket.ping()
            trips.append(await pong)
            client.lag = statistics.median_low(trips)
            await asyncio.sleep(PING_EVERY)
