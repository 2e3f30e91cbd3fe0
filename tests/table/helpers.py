"""Stand-ins for a page: one that calls the lobby directly, and one on a real socket."""

import json
import time
from contextlib import closing

from client import Client
from lobby import PROTOCOL, Lobby
from menu import read_menu
from pauses import RestartPause
from seating import Seating
from storage import Storage
from table import Saved, Settings
from websockets.sync.client import connect

import pens
from pens.live import News, Room
from tests.helpers import ROOT

MENU = read_menu(ROOT / "examples")
PATIENCE = 30  # seconds; only a failing test waits so long
HELLO = {"do": "hello", "protocol": PROTOCOL, "held": [], "since": 0}


class House:
    """A lobby on a clock that the test turns. With `waits`, its games wait as after a restart."""

    def __init__(self, file=":memory:", now=0.0, waits=False, **settings):
        self.storage, self.now = Storage(file), now
        self.lobby = Lobby(Settings(**{"menu": MENU, "seed": "7"} | settings), self.storage)
        self.lobby.restore(self.now)
        if not waits:
            skip_the_wait(self.lobby, now)

    def wait(self, seconds, until=lambda: False):
        end = self.now + seconds
        while not until() and self.lobby.wakes_at <= end:
            self.now = max(self.now, self.lobby.wakes_at)
            self.lobby.advance(self.now)
        if not until():
            self.now = end

    def play(self, choice, *names):
        """Seat these people at a new table, and deal."""
        first = Tab(self, name=names[0])
        tabs = [first, *(Tab(self, first.id, name) for name in names[1:])]
        first.start(choice)
        self.wait(1)
        return tabs


class Tab:
    def __init__(self, house, id=None, name=None, **keys):
        self.house, self.inbox, self.dismissal = house, [], None
        self.client = Client(
            send=lambda message: self.inbox.append(json.loads(json.dumps(message))),
            dismiss=lambda reason: setattr(self, "dismissal", reason),
        )
        hello = json.dumps(HELLO | {"table": id} | keys)
        self.table = house.lobby.greet(self.client, hello, house.now)
        self.id, self.key = self.table and self.table.id, self.client.key
        if name:
            assert self.say(do="sit", name=name) is None

    @property
    def update(self):
        return next(message for message in reversed(self.inbox) if message["type"] == "update")

    @property
    def news(self):
        return pens.from_json(News, self.update["news"])

    @property
    def view(self):
        return self.news.view

    def send(self, text):
        """Give the sentence of the refusal, if there is one."""
        read = len(self.inbox)
        self.house.lobby.receive(self.table, self.client, text, self.house.now)
        return next((m["message"] for m in self.inbox[read:] if m["type"] == "error"), None)

    def say(self, **message):
        return self.send(json.dumps(message))

    def start(self, choice, name="Guest"):
        return self.say(do="start", choice=choice, name=name)

    def move(self, kind, stealth=False, **details):
        return self.play(round=self.view.round, action={"type": kind, **details}, stealth=stealth)

    def play(self, **message):
        return self.say(do="play", game=self.update["game"], message=message)

    def lose_the_round(self):
        """Touch with no set, and wait for the next deal or the end."""
        round = self.view.round
        assert self.move("grab") is None
        self.house.wait(10, until=lambda: self.view.round > round or self.view.winners)
        assert self.view.players[self.view.seat].losses

    def close(self):
        self.house.lobby.part(self.table, self.client, self.house.now)

    def told(self, part):
        return [item for message in self.inbox for item in news_in(message).get(part, ())]

    @property
    def notices(self):
        return [message["message"] for message in self.inbox if message["type"] == "notice"]


class Line:
    """A client on a real socket."""

    def __init__(self, url, id=None, key=None):
        self.socket = connect(socket_at(url), proxy=None, max_queue=None).__enter__()
        self.say(**HELLO, table=id, key=key)
        welcome = self.read_until(lambda message: message["type"] == "welcome")
        self.id, self.key = welcome["table"], welcome["key"]

    def say(self, **message):
        self.socket.send(json.dumps(message))

    def read_until(self, is_wanted):
        """Heartbeats are passed over, and do not renew its patience."""
        end = time.monotonic() + PATIENCE
        while True:
            message = json.loads(self.socket.recv(end - time.monotonic()))
            if message["type"] != "heartbeat" and is_wanted(message):
                return message

    def close(self):
        self.socket.close()


def skip_the_wait(lobby, now):
    """A game that a test has laid goes on at once, though some of its players never come."""
    for table in lobby.tables.values():
        if isinstance(table.pause, RestartPause):
            table.set_pause(None, now)


def news_in(message):
    return message.get("news") or {}


def socket_at(url):
    return url.replace("http", "ws") + "socket"


def lay_table(file, id, names, variant, *actions):
    """Put a game in a file of tables. All its seats are people's, with the keys "0", "1"..."""
    keys = [str(seat) for seat in range(len(names))]
    seating = Seating(dict(zip(keys, names, strict=True))).for_a_new_game()
    room = Room(pens.Record(names, variant, "7", actions))
    with closing(Storage(file)) as storage:
        storage.save(id, Saved(seating, 1, room.snapshot()), now=0)
