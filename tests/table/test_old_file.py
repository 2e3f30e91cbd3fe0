"""A file of tables that the server of release 1.1 wrote. Never edit `file_of_1_1`.

`seen.jsonl` holds each page's key, and the last view that the same server sent it.
"""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from storage import Storage

import pens
from tests.table.helpers import Tab, news_in

SAMPLE = Path(__file__).parent / "file_of_1_1"
PAGES = [json.loads(line) for line in (SAMPLE / "seen.jsonl").read_text().splitlines()]


@pytest.fixture
def old_file(file):
    return shutil.copyfile(SAMPLE / "tables.sqlite3", file)


def return_to(house, about):
    return [Tab(house, page["table"], key=page["key"]) for page in PAGES if page["about"] == about]


def test_every_key_finds_its_name_and_the_view_that_it_last_had(open_house, old_file):
    for _ in "the first start", "the second":
        house = open_house(old_file)
        assert len(house.lobby.tables) == 5
        for page in PAGES:
            tab = Tab(house, page["table"], key=page["key"])
            assert (tab.update["name"], tab.update["game"]) == (page["name"], page["game"])
            assert news_in(tab.update).get("view") == page["view"]
        house.storage.close()


def test_a_latecomer_who_was_waiting_is_dealt_in(open_house, old_file):
    cy, _, ed = return_to(open_house(old_file), "spoons")
    cy.lose_the_round()
    assert (ed.view.seat, ed.view.players[4].name) == (4, "Ed")


def old_rows(file):
    with closing(sqlite3.connect(file)) as database:
        return [database.execute(f"SELECT * FROM {it}").fetchall() for it in ("tables", "actions")]


def test_each_game_is_whole_down_to_its_secrets_and_the_old_rows_are_kept(open_house, old_file):
    tables, actions = before = old_rows(old_file)
    house = open_house(old_file)
    for id, _, _, opening in filter(lambda row: row[3], tables):
        moves = [json.loads(row[3]) for row in sorted(actions) if row[0] == id]
        record = pens.from_json(pens.Record, json.loads(opening) | {"actions": moves, "format": 2})
        assert house.lobby.tables[id].room.state == list(pens.replay(record))[-1].state
    house.storage.close()
    assert old_rows(old_file) == before


def test_bots_and_people_play_on_and_a_restart_does_not_go_back(open_house, old_file):
    house = open_house(old_file)
    ann, _, zoe = return_to(house, "pig")
    hand = ann.view.hand
    for tab in ann, zoe:
        assert tab.move("choose", card=str(tab.view.hand[0])) is None
    house.wait(3)
    assert (ann.view.hand != hand, ann.view.waiting_for) == (True, (0, 1, 4))
    house.storage.close()
    assert return_to(open_house(old_file), "pig")[0].view == ann.view


def test_a_forgotten_table_does_not_come_back(open_house, old_file):
    house = open_house(old_file)
    house.lobby.forget(house.lobby.tables[PAGES[0]["table"]])
    house.storage.close()
    assert len(open_house(old_file).lobby.tables) == 4


def test_a_damaged_table_is_reported_and_the_others_open(open_house, old_file, caplog):
    with closing(sqlite3.connect(old_file)) as database, database:
        database.execute("DELETE FROM actions WHERE id = ? AND number = 0", [PAGES[-1]["table"]])
    assert len(open_house(old_file).lobby.tables) == 4
    assert f"Table {PAGES[-1]['table']} cannot be read" in caplog.text


def test_a_migration_that_is_cut_short_starts_again(open_house, old_file, monkeypatch):
    written, to_json = [], pens.to_json

    def fail_at_the_third(snapshot):
        written.append(snapshot)
        if len(written) == 3:
            raise KeyboardInterrupt
        return to_json(snapshot)

    monkeypatch.setattr(pens, "to_json", fail_at_the_third)
    storage = Storage.__new__(Storage)
    with pytest.raises(KeyboardInterrupt):
        storage.__init__(old_file)
    storage.close()
    assert len(open_house(old_file).lobby.tables) == 5


def test_a_page_that_was_open_before_the_upgrade_is_told_to_reload(open_house, old_file):
    old_page = Tab(open_house(old_file), PAGES[0]["table"], key=PAGES[0]["key"], held=None)
    assert old_page.dismissal.endswith("Reload the page.")
