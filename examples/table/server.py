"""Tables of Pens and Spoons in the browser: python examples/table/server.py"""

import argparse
import asyncio
import contextlib
import math
import signal
import sqlite3
from pathlib import Path

from lobby import Lobby
from menu import read_menu
from seating import MAX_SEATS
from storage import Storage
from table import Settings
from transport import Transport

import pens
from pens.live import Timing

HERE = Path(__file__).resolve().parent
IDLE_EXTREMES = {0.0: 0.01, math.inf: None}  # "at once" and "never", as `Timing` takes them


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description="Serve tables of Pens and Spoons.")
    add = parser.add_argument
    add("--host", default="127.0.0.1", help="default: this machine only")
    add("--port", type=int, default=8000, help="default: 8000; 0 is any free one")
    add("--name", action="append", default=[], help="a host name that players use; may be repeated")
    add("--seats", type=int, default=4, choices=range(2, MAX_SEATS + 1), help="default: 4")
    add("--idle", type=float, default=20, help="seconds until a bot stands in; default: 20")
    add("--ignore-lag", action="store_true", help="give a slow connection no head start")
    add("--data", help="the file of games; default: tables-PORT.sqlite3, beside this script")
    add("--seed", help="for tests and demonstrations: it gives every hand away")
    return parser


def default_file(port: int) -> str:
    """A link names its port, so each port has its own tables. Those of a random one can go."""
    return str(HERE / f"tables-{port}.sqlite3") if port else ":memory:"


def announce(url: str) -> None:
    print(f"The table is at {url}", flush=True)


async def serve(transport: Transport, address: str, port: int) -> None:
    """SIGTERM stops the server as Ctrl-C does, between two messages."""
    running = asyncio.create_task(transport.run(address, port, announce))
    with contextlib.suppress(NotImplementedError):  # Windows
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, running.cancel)
    with contextlib.suppress(asyncio.CancelledError):
        await running


def main(arguments: list[str] | None = None) -> None:
    parser = make_parser()
    options = parser.parse_args(arguments)
    try:
        timing = Timing(idle=IDLE_EXTREMES.get(options.idle, options.idle))
        settings = Settings(read_menu(HERE.parent), options.seats, timing, options.seed)
    except pens.PensError as error:
        parser.error(str(error))

    file = options.data or default_file(options.port)
    try:
        with contextlib.closing(Storage(file)) as storage, contextlib.suppress(KeyboardInterrupt):
            names = [options.host, *options.name]
            transport = Transport(Lobby(settings, storage), names, not options.ignore_lag)
            asyncio.run(serve(transport, options.host, options.port))
    except sqlite3.Error as error:
        parser.exit(1, f"Cannot keep games in {file}: {error}. Try another --data or --port.\n")
    except (OSError, OverflowError) as error:
        parser.exit(1, f"Cannot open the table: {error}. Try another --port.\n")


if __name__ == "__main__":
    main()
