"""Files of tables that the servers of earlier releases wrote. Never edit their folders.

`seen.jsonl` holds each page's key, and the last news that the same server had for it.
"""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import attrs
import pytest
from pauses import COUNT_IN
from storage import Storage

import pens
from pens.live import Timing
from tests.table.helpers import Tab, news_in

HERE = Path(__file__).parent
OF_1_1, OF_1_2, OF_2_0, OF_2_1 = (
    [json.loads(line) for line in (HERE / folder / "seen.jsonl").read_text().splitlines()]
    for folder in ("file_of_1_1", "file_of_1_2", "file_of_2_0", "file_of_2_1")
)


@pytest.fixture
def old_file(file):
    return shutil.copyfile(HERE / "file_of_1_1/tables.sqlite3", file)


@pytest.fixture
def file_of_1_2(file):
    return shutil.copyfile(HERE / "file_of_1_2/tables.sqlite3", file)


@pytest.fixture
def file_of_2_0(file):
    return shutil.copyfile(HERE / "file_of_2_0/tables.sqlite3", file)


@pytest.fixture
def file_of_2_1(file):
    return shutil.copyfile(HERE / "file_of_2_1/tables.sqlite3", file)


def return_to(house, about):
    pages = [p for p in OF_1_1 + OF_1_2 + OF_2_0 + OF_2_1 if p["table"] in house.lobby.tables]
    pages = [page for page in pages if page["about"] == about]
    return [Tab(house, page["table"], key=page["key"]) for page in pages]


def without_legal(view):
    """A room now offers only the moves that it would accept."""
    return view and attrs.evolve(pens.from_json(pens.View, view), legal=())


@pytest.mark.parametrize(
    ("sample", "pages"),
    [
        ("old_file", OF_1_1),
        ("file_of_1_2", OF_1_2),
        ("file_of_2_0", OF_2_0),
        ("file_of_2_1", OF_2_1),
    ],
)
def test_every_key_finds_its_name_and_the_view_that_it_last_had(open_house, request, sample, pages):
    file = request.getfixturevalue(sample)
    for _ in "the first start", "the second":
        house = open_house(file)
        assert set(house.lobby.tables) == {page["table"] for page in pages}
        for page in pages:
            tab = Tab(house, page["table"], key=page["key"])
            assert (tab.update["name"], tab.update["game"]) == (page["name"], page["game"])
            news = news_in(tab.update)
            assert without_legal(news.get("view")) == without_legal(page["view"])
            assert news.get("covered", []) == page.get("covered", [])
        house.storage.close()


def test_a_grab_of_1_2_lands_when_it_would_have(open_house, file_of_1_2):
    """It set out 0.1 seconds before the file was written, and takes 0.4."""
    house = open_house(file_of_1_2, waits=True)
    house.wait(60)
    ann, _ = return_to(house, "grab")
    house.wait(COUNT_IN + 0.29)
    assert ann.view.outcome is None
    house.wait(0.02)
    assert ann.view.outcome.loser == 0


def test_a_sneak_in_a_pause_of_1_2_has_the_time_that_it_had_left(open_house, file_of_1_2):
    house = open_house(file_of_1_2, waits=True)
    ann, bo = return_to(house, "paused")
    house.wait(100)
    assert (ann.update["why_stopped"], ann.view.outcome) == ("A player has paused the game.", None)
    bo.say(do="carry_on")
    house.wait(0.49)
    assert ann.view.outcome is None
    house.wait(0.02)
    assert ann.view.outcome.loser == 0


@pytest.mark.parametrize("timing", [Timing(), Timing(idle=60)], ids=["usual", "other flags"])
def test_a_file_of_2_0_keeps_its_covers_timers_and_hands(open_house, file_of_2_0, timing):
    """When it was written, Bo's deadline was 18.7 seconds off, and Ann's grab 0.3."""
    house = open_house(file_of_2_0, timing=timing)
    (ann, _), (_, bo) = return_to(house, "grab"), return_to(house, "deadline")
    assert return_to(house, "covered")[0].news.covered == (1,)
    assert bo.news.cover_at == pytest.approx(18.7)
    house.wait(0.29)
    assert ann.view.outcome is None
    house.wait(0.02)
    assert ann.view.outcome.loser == 0


def test_a_file_of_2_1_keeps_its_level_its_verdict_and_who_was_removed(open_house, file_of_2_1):
    house = open_house(file_of_2_1)
    assert return_to(house, "easy")[0].update["level"] == "easy"
    assert return_to(house, "removed")[0].update["gone"] == {"1": "removed"}
    _, bo = return_to(house, "verdict")
    assert bo.update["verdict"] == "Last round: Ann touches a token with no set."


def test_a_game_under_way_loses_its_deadlines_when_nobody_is_to_idle(open_house, file_of_2_0):
    house = open_house(file_of_2_0, timing=Timing(idle=None))
    _, bo = return_to(house, "deadline")
    house.wait(60)
    assert (bo.news.cover_at, bo.news.covered) == (None, ())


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
    house.lobby.forget(house.lobby.tables[OF_1_1[0]["table"]], now=0)
    house.storage.close()
    assert len(open_house(old_file).lobby.tables) == 4


def test_a_damaged_table_is_reported_and_the_others_open(open_house, old_file, caplog):
    with closing(sqlite3.connect(old_file)) as database, database:
        database.execute("DELETE FROM actions WHERE id = ? AND number = 0", [OF_1_1[-1]["table"]])
    assert len(open_house(old_file).lobby.tables) == 4
    assert f"Table {OF_1_1[-1]['table']} cannot be read" in caplog.text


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
    old_page = Tab(open_house(old_file), OF_1_1[0]["table"], key=OF_1_1[0]["key"], protocol=None)
    assert old_page.dismissal.endswith("Reload the page.")


@pytest.mark.parametrize("about", ["covered", "away", "deserted", "newcomer", "round over"])
def test_each_game_of_1_2_plays_on_into_its_next_round(open_house, file_of_1_2, about):
    house = open_house(file_of_1_2, waits=True)
    ann, *others = return_to(house, about)
    round = ann.view.round
    ann.play(resume=True)
    ann.say(do="carry_on")
    if about != "round over":
        assert ann.move("grab") is None
    house.wait(60, until=lambda: ann.view.round > round)
    assert ann.view.round == round + 1
    assert all(tab.view.hand for tab in others if tab.update["name"])
