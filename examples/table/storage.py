"""Tables in one SQLite file, a row for each."""

import json
import logging
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict

import attrs
from seating import Seating
from table import Saved

import pens
from pens.live import Room, Snapshot

logger = logging.getLogger(__name__)

SET_UP = """
PRAGMA locking_mode = EXCLUSIVE;  -- two servers would each play the other's games
PRAGMA journal_mode = WAL;
PRAGMA synchronous = NORMAL;  -- a move does not wait for the disk, yet outlives the process
CREATE TABLE IF NOT EXISTS saved (
    id TEXT PRIMARY KEY, seating TEXT NOT NULL, game INTEGER NOT NULL, snapshot TEXT
);
"""
IS_FROM_1_1 = """
SELECT 1 FROM sqlite_master, pragma_user_version WHERE name = 'tables' AND user_version = 0
"""


class Storage:
    """Opens the file, or makes it.

    Raises:
        sqlite3.Error: If it cannot be opened, is not a database, or is in use.
    """

    def __init__(self, file: str) -> None:
        self.database = sqlite3.connect(file, timeout=1)
        self.database.executescript(SET_UP)
        if self.database.execute(IS_FROM_1_1).fetchall():
            self.migrate()

    def save(self, id: str, saved: Saved) -> None:
        seating = json.dumps(asdict(saved.seating))
        snapshot = saved.snapshot and pens.to_json(saved.snapshot)
        self.write("REPLACE INTO saved VALUES (?, ?, ?, ?)", id, seating, saved.game, snapshot)

    def forget(self, id: str) -> None:
        self.write("DELETE FROM saved WHERE id = ?", id)

    def load(self) -> Iterator[tuple[str, Saved]]:
        """Every table that can be read."""
        for id, seating, game, text in self.database.execute("SELECT * FROM saved").fetchall():
            with reporting_damage(id):
                snapshot = text and pens.from_json(Snapshot, text)
                yield id, Saved(Seating(**json.loads(seating)), game, snapshot)

    def close(self) -> None:
        self.database.close()

    def write(self, statement: str, id: str, *values: object) -> None:
        """A full disk does not stop play, and the next save catches up."""
        try:
            with self.database:
                self.database.execute(statement, (id, *values))
        except sqlite3.OperationalError as error:
            logger.warning("Table %s cannot be saved: %s", id, error)

    def migrate(self) -> None:
        """Release 1.1 kept openings and actions. Replay each game, and leave its rows alone."""
        run = self.database.execute
        with self.database:  # all or nothing
            for id, seating, game, opening in run("SELECT * FROM tables").fetchall():
                with reporting_damage(id):
                    snapshot = opening and self.snapshot_of(id, seating, opening)
                    run("INSERT INTO saved VALUES (?, ?, ?, ?)", (id, seating, game, snapshot))
            run("PRAGMA user_version = 1")

    def snapshot_of(self, id: str, seating: str, opening: str) -> str:
        rows = self.database.execute("SELECT action FROM actions WHERE id=? ORDER BY number", [id])
        actions = [pens.from_json(pens.Action, action) for (action,) in rows]
        state = Room(attrs.evolve(pens.from_json(pens.Record, opening), actions=actions)).state
        return pens.to_json(Room(state, Seating(**json.loads(seating)).bots(state)).snapshot())


@contextmanager
def reporting_damage(id: str) -> Iterator[None]:
    """A table that cannot be read is left in the file, and the others open."""
    try:
        yield
    except (pens.PensError, ValueError, TypeError) as error:
        logger.warning("Table %s cannot be read: %s", id, error)
