"""A file of tables that the server of release 1.1 wrote. Never edit `file_of_1_1`.

`seen.jsonl` holds each page's key, and the last view that the same server sent it.
"""

import json
import shutil
from pathlib import Path

import pytest

from tests.table.helpers import Tab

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
            assert tab.update["view"] == page["view"]
        house.storage.close()


def test_a_latecomer_who_was_waiting_is_dealt_in(open_house, old_file):
    cy, _, ed = return_to(open_house(old_file), "spoons")
    cy.lose_the_round()
    assert (ed.view.seat, ed.view.players[4].name) == (4, "Ed")
