"""The shape of the SQLite file, and the steps that bring an older one up to it."""

import json
import logging
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

import attrs
from seating import Seating

import pens
from pens.live import Room

logger = logging.getLogger(__name__)

TABLE_OF_1_2 = """
CREATE TABLE IF NOT EXISTS saved (
    id TEXT PRIMARY KEY, seating TEXT NOT NULL, game INTEGER NOT NULL, snapshot TEXT
)
"""


def bring_up_to_date(database: sqlite3.Connection) -> None:
    run = database.execute
    with database:  # all or nothing
        run("BEGIN EXCLUSIVE")
        (version,) = run("PRAGMA user_version").fetchone()
        if version < 1:
            run(TABLE_OF_1_2)
            if run("SELECT 1 FROM sqlite_master WHERE name = 'tables'").fetchall():
                convert_from_1_1(database)
        if version < 2:
            run("ALTER TABLE saved ADD paused_by TEXT DEFAULT ''")
            run("ALTER TABLE saved ADD logs TEXT NOT NULL DEFAULT '{}'")
            run("PRAGMA user_version = 2")


def convert_from_1_1(database: sqlite3.Connection) -> None:
    """Release 1.1 kept openings and actions. Replay each game, and leave its rows alone."""
    run = database.execute
    for id, seating, game, opening in run("SELECT * FROM tables").fetchall():
        with reporting_damage(id):
            rows = run("SELECT action FROM actions WHERE id = ? ORDER BY number", [id]).fetchall()
            snapshot = opening and snapshot_of(opening, [action for (action,) in rows], seating)
            run("INSERT INTO saved VALUES (?, ?, ?, ?)", (id, seating, game, snapshot))


def snapshot_of(opening: str, actions: list[str], seating: str) -> str:
    played = [pens.from_json(pens.Action, action) for action in actions]
    state = Room(attrs.evolve(pens.from_json(pens.Record, opening), actions=played)).state
    bots = Seating(**json.loads(seating)).bots(state)
    return pens.to_json(Room(state, bots, now=0).snapshot())


@contextmanager
def reporting_damage(id: str) -> Iterator[None]:
    """A table that cannot be read is left in the file, and the others open."""
    try:
        yield
    except (pens.PensError, ValueError, TypeError) as error:
        logger.warning("Table %s cannot be read: %s", id, error)
