"""A relay to a server on this machine, for a line that is slow, goes silent or is cut."""

import contextlib
import queue
import socket
import threading
import time
from urllib.parse import urlsplit


class Relay:
    """Pages that open `url` reach `server`. All bytes are held up for half the trip each way."""

    def __init__(self, server, round_trip=0):
        self.server, self.delay = server, round_trip / 2
        self.door = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self.door.getsockname()[1]}/"
        self.ends, self.silent = [], set()
        in_background(self.join)

    def go_silent(self):
        """The connections so far pass nothing more, not even the news that one end has closed."""
        self.silent.update(self.ends)

    def cut(self, only_pages=False):
        for end in self.ends[:: 2 if only_pages else 1]:
            hang_up(end)

    def close(self):
        hang_up(self.door)
        self.cut()

    def join(self):
        while True:
            near = self.door.accept()[0]
            far = socket.create_connection(("127.0.0.1", urlsplit(self.server).port))
            self.ends += near, far
            for source, sink in (near, far), (far, near):
                sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                under_way = queue.Queue()
                in_background(self.take, source, under_way)
                in_background(self.deliver, under_way, sink)

    def take(self, source, under_way):
        with contextlib.suppress(OSError):
            while data := source.recv(65536):
                under_way.put((time.monotonic() + self.delay, data))
        under_way.put(None)

    def deliver(self, under_way, sink):
        for due, data in iter(under_way.get, None):
            time.sleep(max(0, due - time.monotonic()))
            if sink not in self.silent:
                sink.sendall(data)
        if sink not in self.silent:
            sink.shutdown(socket.SHUT_WR)


def hang_up(end):
    with end, contextlib.suppress(OSError):
        end.shutdown(socket.SHUT_RDWR)


def in_background(function, *arguments):
    def run():
        with contextlib.suppress(OSError):  # the relay has closed
            function(*arguments)

    threading.Thread(target=run, daemon=True).start()
