"""Many tables, their limits, and the file that they are kept in."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from storage import Storage

from tests.table.helpers import Tab

HOUR, WEEK = 3600, 7 * 24 * 3600
UNKNOWN = "The table does not know that greeting. Reload the page."
GONE = "No table has this link. One that stands empty is forgotten."


def test_tables_know_nothing_of_each_other(house):
    (ann,), (other_ann,) = house.play("pens", "Ann"), house.play("spoons", "Ann")
    heard = len(ann.inbox)
    other_ann.move("feint")
    assert len(ann.inbox) == heard
    assert Tab(house, ann.id).view.variant.name == "Pens"
    assert Tab(house, other_ann.id, key=ann.key).view.seat is None


def test_the_101st_table_is_refused_and_the_others_play_on(house):
    (ann,) = house.play("pig", "Ann")
    ann.close()
    passers_by = [Tab(house) for _ in range(99)]
    assert Tab(house).dismissal == "All 100 tables are in use. Try again later."
    passers_by[5].close()
    assert Tab(house).dismissal is None  # a table at which nobody sat makes way
    assert Tab(house, ann.id, key=ann.key).move("feint") is None


def test_the_25th_page_at_a_table_is_refused_unless_it_is_a_players(house):
    ann, bo = house.play("pig", "Ann", "Bo")
    bo.close()
    assert [Tab(house, ann.id).dismissal for _ in range(24)] == [
        *[None] * 23,
        "This table is full: 24 people are at it.",
    ]
    assert Tab(house, ann.id, key=bo.key).move("feint") is None
    assert ann.view.feinting == (1,)


def test_a_hello_with_odd_values_gets_no_seat(house):
    (ann,) = house.play("pig", "Ann")
    assert Tab(house, ann.id, key=[], held=[{}, [], 7]).view.seat is None
    assert Tab(house, 7).dismissal == Tab(house, ann.id, since="now").dismissal == UNKNOWN


def test_a_restart_keeps_hands_seats_bots_and_those_who_wait(open_house, file):
    house = open_house(file, seats=3)
    (ann,) = house.play("pens", "Ann")
    ann.start("pig")
    house.wait(1)
    bo = Tab(house, ann.id, "Bo")
    ann.lose_the_round()
    cy = Tab(house, ann.id, "Cy")
    house.storage.close()

    later = open_house(file, seats=3)
    again = [Tab(later, ann.id, key=tab.key) for tab in (ann, bo, cy)]
    assert [tab.view for tab in again] == [ann.view, bo.view, cy.view]
    assert [tab.view.seat for tab in again] == [0, 3, None]
    later.wait(5)
    assert again[0].view.waiting_for == (0, 3)
    again[0].lose_the_round()
    assert again[2].view.seat == 4


def test_a_new_game_takes_the_place_of_the_old_in_the_file(house):
    (ann,) = house.play("pig", "Ann")
    ann.lose_the_round()
    ann.start("spoons")
    house.wait(5)
    ann.move("feint")
    assert dict(house.storage.load()) == {ann.id: ann.table.saved()}


@pytest.mark.parametrize("damage", ["snapshot = '{}'", "seating = '7'", "seating = '{}'"])
def test_a_damaged_table_is_reported_and_kept_and_the_others_open(open_house, file, caplog, damage):
    house = open_house(file)
    (ann,), (bo,) = house.play("pig", "Ann"), house.play("pig", "Bo")
    with house.storage.database as database:
        database.execute(f"UPDATE saved SET {damage} WHERE id = ?", [ann.id])
    house.storage.close()
    later = open_house(file)
    assert list(later.lobby.tables) == [bo.id]
    assert f"Table {ann.id} cannot be read" in caplog.text
    assert later.storage.database.execute("SELECT count(*) FROM saved").fetchone() == (2,)


def test_a_file_that_is_not_a_database_is_left_alone(file):
    Path(file).write_text("My diary. " * 100)
    with pytest.raises(sqlite3.Error, match="not a database"), closing(Storage(file)):
        pass
    assert Path(file).read_text() == "My diary. " * 100


def test_with_no_page_open_an_unfinished_game_is_kept_a_week_and_all_else_an_hour(house):
    (paused,), (finished,) = house.play("pig", "Ann"), house.play("pens", "Bo")
    unstarted, open = Tab(house, name="Cy"), Tab(house, name="Di")
    paused.say(do="pause")
    finished.lose_the_round()
    house.wait(2 * HOUR)
    for tab in paused, finished, unstarted:
        tab.close()
    house.wait(HOUR - 1)
    assert len(house.lobby.tables) == 4
    house.wait(2)
    assert set(house.lobby.tables) == {paused.id, open.id}
    house.wait(WEEK - HOUR - 2)
    assert set(house.lobby.tables) == {paused.id, open.id}
    house.wait(2)
    assert Tab(house, paused.id, key=paused.key).dismissal == GONE
    assert [id for id, _ in house.storage.load()] == [open.id]


@pytest.mark.parametrize("restarts", [False, True])
def test_the_game_left_longest_makes_way_when_its_place_is_needed(open_house, file, restarts):
    house, games = open_house(file), []
    for _ in range(3):
        games += house.play("pig", "Ann")
        games[-1].say(do="pause")
    for tab in games[1], games[2], games[0]:
        tab.close()
        house.wait(HOUR)
    if restarts:
        house.storage.close()
        house = open_house(file)
    assert [Tab(house).dismissal for _ in range(98)] == [None] * 98
    assert [tab.id in house.lobby.tables for tab in games] == [True, False, True]


def test_play_goes_on_while_the_disk_is_full_and_the_file_catches_up_by_itself(house, caplog):
    gone, (ann, bo) = Tab(house), house.play("pig", "Ann", "Bo")
    gone.close()
    bo.say(do="pause")
    house.wait(HOUR - 10)
    bo.say(do="carry_on")
    house.storage.database.execute("PRAGMA query_only = ON")
    ann.move("feint")
    assert bo.view.feinting == (0,)
    ann.say(do="pause")
    house.wait(20)
    assert caplog.text.count("cannot be saved") == 1
    house.storage.database.execute("PRAGMA query_only = OFF")
    house.wait(5)
    assert dict(house.storage.load()) == {ann.id: ann.table.saved()}
    assert "saved again" in caplog.text


def test_a_copy_of_the_file_alone_is_at_most_five_seconds_behind(open_house, file):
    (ann,) = open_house(file).play("pig", "Ann")
    ann.say(do="pause")
    ann.house.wait(5)
    copy = open_house(shutil.copyfile(file, f"{file}.copy"))
    assert Tab(copy, ann.id, key=ann.key).view == ann.view
