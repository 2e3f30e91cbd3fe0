"""Tables in one SQLite file, a row for each."""

import json
import logging
import math
import sqlite3
from collections.abc import Iterator
from dataclasses import asdict

from schema import bring_up_to_date, reporting_damage
from seating import Seating
from table import Saved

import pens
from pens.live import Snapshot

logger = logging.getLogger(__name__)

SET_UP = """
PRAGMA locking_mode = EXCLUSIVE;  -- two servers would each play the other's games
PRAGMA journal_mode = WAL;
PRAGMA synchronous = NORMAL;  -- a move does not wait for the disk, yet outlives the process
"""
FLUSH_AFTER = 5  # seconds


class Storage:
    """Opens the file, or makes it.

    Attributes:
        unwritten: The changes that the file has refused so far. `None` is a table to delete.
        flush_at: When to call `flush`.

    Raises:
        sqlite3.Error: If it cannot be opened, is not a database, or is in use.
    """

    def __init__(self, file: str) -> None:
        self.unwritten: dict[str, Saved | None] = {}
        self.flush_at, self.is_failing = math.inf, False
        self.database = sqlite3.connect(file, timeout=1)
        self.database.executescript(SET_UP)
        bring_up_to_date(self.database)

    def load(self) -> Iterator[tuple[str, Saved]]:
        """Every table that can be read, from the one that changed longest ago."""
        rows = self.database.execute("SELECT * FROM saved ORDER BY rowid").fetchall()
        for id, seating, game, snapshot, paused_by, logs in rows:
            with reporting_damage(id):
                seating, logs = Seating(**json.loads(seating)), dict(json.loads(logs))
                snapshot = snapshot and pens.from_json(Snapshot, snapshot)
                yield id, Saved(seating, game, snapshot, paused_by, logs)

    def save(self, id: str, saved: Saved | None, now: float) -> None:
        """Write a table, or with `None` delete it. A full disk does not stop play."""
        self.unwritten[id] = saved
        self.flush_at = min(self.flush_at, now + FLUSH_AFTER)
        if not self.is_failing:
            self.write()

    def flush(self, now: float) -> None:
        """Try again what was refused, and move all from SQLite's log into the file itself."""
        self.write(checkpoint=True)
        self.flush_at = now + FLUSH_AFTER if self.is_failing else math.inf

    def close(self) -> None:
        if self.unwritten:
            self.write()
        self.database.close()

    def write(self, checkpoint: bool = False) -> None:
        try:
            with self.database:
                for id, saved in self.unwritten.items():
                    self.write_row(id, saved)
            self.unwritten.clear()
            if checkpoint:
                self.database.execute("PRAGMA wal_checkpoint")
        except sqlite3.OperationalError as error:
            if not self.is_failing:
                logger.warning("The games cannot be saved for now: %s", error)
            self.is_failing = True
        else:
            if self.is_failing:
                logger.warning("The games are saved again.")
            self.is_failing = False

    def write_row(self, id: str, saved: Saved | None) -> None:
        if saved is None:
            self.database.execute("DELETE FROM saved WHERE id = ?", [id])
            return
        seating, logs = json.dumps(asdict(saved.seating)), json.dumps(saved.logs)
        snapshot = saved.snapshot and pens.to_json(saved.snapshot)
        row = id, seating, saved.game, snapshot, saved.paused_by, logs
        self.database.execute("REPLACE INTO saved VALUES (?, ?, ?, ?, ?, ?)", row)
