"""A table of Pens or Spoons in the browser: python examples/table/server.py"""

import argparse
import asyncio
import contextlib
import time
from http import HTTPStatus
from pathlib import Path
from urllib.parse import urlsplit

from host import Client, Host
from websockets.asyncio.server import broadcast, serve
from websockets.exceptions import ConnectionClosed

PAGE = Path(__file__).parent / "page"
FILES = {
    "/": ("index.html", "text/html"),
    "/table.css": ("table.css", "text/css"),
    "/table.js": ("table.js", "text/javascript"),
    "/draw.js": ("draw.js", "text/javascript"),
}


def serve_page(connection, request):
    """Answer plain HTTP. Returning nothing lets the WebSocket handshake go ahead."""
    path = request.path.partition("?")[0]
    if path == "/socket":
        origins = [urlsplit(origin).netloc for origin in request.headers.get_all("Origin")]
        if origins and origins != request.headers.get_all("Host"):
            return connection.respond(HTTPStatus.FORBIDDEN, "Other sites may not join.\n")
        return None
    if path not in FILES:
        return connection.respond(HTTPStatus.NOT_FOUND, "Not found.\n")
    name, content_type = FILES[path]
    response = connection.respond(HTTPStatus.OK, (PAGE / name).read_text(encoding="utf-8"))
    del response.headers["Content-Type"]
    response.headers["Content-Type"] = f"{content_type}; charset=utf-8"
    return response


async def run(host, address, port):
    async def attend(socket):
        # `broadcast` does not wait, so a slow client cannot hold up the table.
        client = Client(send=lambda text: broadcast([socket], text))
        try:
            with contextlib.suppress(ConnectionClosed):
                async for message in socket:
                    host.receive(client, message, time.monotonic())
        finally:
            host.clients.discard(client)

    async with serve(attend, address, port, process_request=serve_page) as server:
        port = next(iter(server.sockets)).getsockname()[1]
        print(f"The table is at http://{address}:{port}/", flush=True)
        while True:
            host.tick(time.monotonic())
            await asyncio.sleep(0.01)


def main():
    parser = argparse.ArgumentParser(description="Serve a table of Pens or Spoons.")
    parser.add_argument("--host", default="127.0.0.1", help="default: this machine only")
    parser.add_argument("--port", type=int, default=8000, help="default: 8000; 0 is any free one")
    parser.add_argument("--seats", type=int, default=4, choices=range(2, 9), help="default: 4")
    parser.add_argument("--idle", type=float, default=20, help="seconds until a bot stands in")
    parser.add_argument("--seed", help="for tests and demonstrations: it gives every hand away")
    options = parser.parse_args()
    host = Host(options.seats, options.idle, options.seed)
    try:
        asyncio.run(run(host, options.host, options.port))
    except (OSError, OverflowError) as error:
        parser.exit(1, f"Cannot open the table: {error}. Try another --port.\n")
    except KeyboardInterrupt:
        pass


if __name__ == "__main__":
    main()
