"""All the tables of a server: it shows clients to them, routes messages, and forgets empty ones.

It reads no clock. The transport hands it messages and the time.
"""

import json
import math
import secrets

import messages
from client import Client
from commands import carry_out
from schema import reporting_damage
from storage import Storage
from table import Saved, Settings, Table

import pens

MAX_TABLES = 100
MAX_AT_A_TABLE = 24  # watchers too
HOUR, WEEK = 3600, 7 * 24 * 3600
PROTOCOL = 3  # as in connection.js; raise both when the messages change
MOVED = "Your seat has moved to a newer tab."


class Lobby:
    def __init__(self, settings: Settings, storage: Storage) -> None:
        self.settings, self.storage = settings, storage
        self.tables: dict[str, Table] = {}

    def restore(self, now: float) -> None:
        for id, saved in self.storage.load():
            with reporting_damage(id):
                self.tables[id] = Table(id, self.settings, saved, now)

    def restart(self, stopped_at: float, now: float) -> None:
        """The server has stood still since then, as when its computer sleeps."""
        for table in self.tables.values():
            if table.clients:
                table.last_visit, table.reserved_until = now, now + HOUR
            table.restart(stopped_at)

    def greet(self, client: Client, text: str | bytes, now: float) -> Table | None:
        """Show a client to the table that its first message asks for, or else dismiss it."""
        try:
            match parse(text):
                case {
                    "table": str() | None as id,
                    "held": list(held),
                    "since": int(since),
                    **rest,
                } if rest.get("protocol") == PROTOCOL:
                    table = self.open_table(now) if id is None else self.find(id)
                    client.held, client.since = held, since
                    self.admit(table, client, rest.get("key"))
                case _:  # such as a page that was opened before the server was upgraded
                    raise pens.PensError("The table does not know that greeting. Reload the page.")
        except pens.PensError as error:
            client.dismiss(str(error))
            return None
        client.send(messages.welcome(table, client.key))
        self.publish(table, now)
        return table

    def receive(self, table: Table, client: Client, text: str | bytes, now: float) -> None:
        """Act on a later message. A bad one gets a refusal, and changes nothing."""
        if table.clients.get(client.key) is not client:
            return  # a newer tab has taken over
        if table.wakes_at <= now:
            self.publish(table, now)
        try:
            notice = carry_out(parse(text), table, client.key, now)
        except pens.PensError as error:
            notice = None
            client.send(messages.refusal(table, client.key, error))
        self.publish(table, now)
        if notice:
            messages.announce(table, client, notice)

    def part(self, table: Table, client: Client, now: float) -> None:
        """A connection has closed. Its seat stays its owner's."""
        if table.clients.get(client.key) is client:
            del table.clients[client.key]
            table.last_visit, table.reserved_until = now, now + HOUR
            self.publish(table, now)

    @property
    def wakes_at(self) -> float:
        """When `advance` next has work."""
        times = (min(table.wakes_at, forgotten_at(table)) for table in self.tables.values())
        return min([*times, self.storage.flush_at])

    def advance(self, now: float) -> None:
        for table in list(self.tables.values()):
            if forgotten_at(table) <= now:
                self.forget(table, now)
            elif table.wakes_at <= now:
                self.publish(table, now)
        if self.storage.flush_at <= now:
            self.storage.flush(now)

    def publish(self, table: Table, now: float) -> None:
        outbox = table.advance(now)
        self.storage.save(table.id, table.saved(), now)  # first: no page sees what a restart loses
        for client in table.clients.values():
            messages.tell(table, client, outbox)

    def find(self, id: str) -> Table:
        if id not in self.tables:
            raise pens.PensError("No table has this link. One that stands empty is forgotten.")
        return self.tables[id]

    def open_table(self, now: float) -> Table:
        if len(self.tables) >= MAX_TABLES:
            spare = [table for table in self.tables.values() if may_make_way(table, now)]
            if not spare:
                raise pens.PensError(f"All {MAX_TABLES} tables are in use. Try again later.")
            self.forget(min(spare, key=lambda t: (bool(t.seating.guests), forgotten_at(t))), now)
        id = secrets.token_hex(8)  # the link is the invitation, so it must be hard to guess
        self.tables[id] = Table(id, self.settings, Saved(), now)
        return self.tables[id]

    def admit(self, table: Table, client: Client, key: object) -> None:
        """A tab gets the seat of its own key. A new one gets its browser's only seat, if free."""
        known = table.seating.guests | table.seating.owners
        held = [known_key for known_key in known if known_key in client.held]
        if key in list(known):
            client.key = str(key)
        elif key is None and len(held) == 1 and held[0] not in table.clients:
            client.key = held[0]
        if other := table.clients.get(client.key):
            if other.since > client.since:  # an old tab has reconnected by itself
                raise pens.PensError(MOVED)
            other.dismiss(MOVED)
        elif len(table.clients) >= MAX_AT_A_TABLE and client.key not in table.playing():
            raise pens.PensError(f"This table is full: {MAX_AT_A_TABLE} people are at it.")
        table.clients[client.key] = client

    def forget(self, table: Table, now: float) -> None:
        del self.tables[table.id]
        self.storage.save(table.id, None, now)


def forgotten_at(table: Table) -> float:
    return math.inf if table.clients else table.last_visit + (WEEK if table.playing() else HOUR)


def may_make_way(table: Table, now: float) -> bool:
    """A line that has only just dropped must not cost anyone their seat."""
    return not table.clients and (not table.seating.guests or table.reserved_until <= now)


def parse(text: str | bytes) -> object:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        raise pens.PensError("A message must be JSON.") from None
