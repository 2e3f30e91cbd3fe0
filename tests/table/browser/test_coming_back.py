"""Closed tabs, silent lines and locked phones, in Chromium."""

import contextlib

import pytest

from tests.table.proxy import Relay

CHOOSE, MOVED = "Choose a card to pass.", "Your seat has moved to a newer tab."
LOST = "The connection is lost. Trying again…"


@pytest.fixture
def relay(serve):
    with contextlib.closing(Relay(serve(seats=3).url)) as relay:
        yield relay


def lock(person, relay):
    person.lock()
    relay.cut()
    person.sees(LOST, "#reason")


def playing_pig(person):
    person.play("Pig")
    person.sees(CHOOSE)
    return person


def test_a_duplicated_tab_takes_the_seat_and_the_older_can_take_it_back(visit, serve):
    ann = playing_pig(visit(serve().url))
    hand = ann.hand()
    copy = ann.duplicate()
    ann.sees(MOVED, "#reason")
    copy.sees(CHOOSE)
    assert copy.hand() == hand
    ann.press("#retry")
    copy.sees(MOVED, "#reason")
    ann.sees(CHOOSE)


def test_the_link_gives_a_seat_back_unasked_only_once_its_tab_has_closed(visit, serve):
    ann = playing_pig(visit(serve().url))
    other = ann.in_a_new_tab()
    other.reads("#guests", r"Guest 1free")
    ann.page.close()
    other.reads("#guests", r"Guest 1 \(away\)")
    other.in_a_new_tab().sees(CHOOSE)


def test_a_seat_that_seems_in_use_is_offered_by_a_button_by_its_name_and_by_play(visit, relay):
    ann = playing_pig(visit(relay.url).sit("Ann"))
    hand = ann.hand()
    relay.go_silent()
    ann.page.close()
    for take_it in (
        lambda tab: tab.reload().press("#held button"),
        lambda tab: tab.ask_to_sit("Ann"),
        lambda tab: tab.play("Spoons"),
    ):
        again = ann.in_a_new_tab()
        again.sees("Continue as Ann", "#held")
        again.reads("#guests", "Annfree")  # the server takes the old line to be open
        take_it(again)
        again.sees(CHOOSE)
        assert again.hand() == hand


def test_two_closed_tabs_of_one_browser_each_get_their_own_seat_back(visit, serve):
    ann = visit(serve().url).sit("Ann")
    bo = ann.in_a_new_tab().sit("Bo")
    playing_pig(ann)
    bo.sees(CHOOSE)
    hands = {"Ann": ann.hand(), "Bo": bo.hand()}
    ann.page.close()
    bo.page.close()
    for name, hand in hands.items():
        tab = ann.in_a_new_tab()
        tab.reads("#held", "^Continue as AnnContinue as Bo$")
        assert tab.hand() == []
        tab.play("Pens")
        tab.reads("#notice", "First choose whom to continue as")
        tab.press(f"#held button:has-text('{name}')")
        tab.sees(CHOOSE)
        assert tab.hand() == hand


def test_an_old_tab_that_reconnects_leaves_the_newer_one_in_its_seat(visit, relay, seat_a_friend):
    old = playing_pig(visit(relay.url))
    friend = seat_a_friend(old.page.url.replace(relay.url, relay.server), "Bo")
    lock(old, relay)
    friend.read_until(lambda message: message["guests"][0]["is_away"])
    new = old.in_a_new_tab()
    new.sees(CHOOSE)
    old.unlock()
    old.sees(MOVED, "#reason")
    new.press("#feint")
    new.reads("#log", "You reach")


def test_a_phone_that_is_locked_when_the_game_starts_keeps_its_seat(visit, relay):
    bo = visit(relay.url).sit("Bo")
    ann = visit(bo.page.url.replace(relay.url, relay.server)).sit("Ann")
    lock(bo, relay)
    ann.reads("#guests", r"Bo \(away\)")
    playing_pig(ann)
    ann.sees("away", ".seat:has-text('Bo') >> nth=0 >> small")
    bo.unlock()
    bo.sees("I'm back", "#resume")
    assert len(bo.hand()) == 4


def test_someone_whose_seat_went_to_another_is_told(visit, relay, seat_a_friend):
    bo = visit(relay.url).sit("Bo")
    link = bo.page.url.replace(relay.url, relay.server)
    friend = seat_a_friend(link, "Cy")
    lock(bo, relay)
    friend.read_until(lambda message: message["guests"][0]["is_away"])
    seat_a_friend(link, "Bo")
    bo.unlock()
    bo.sees("Your seat was given up while you were away.", "#notice")
    assert bo.reload()["#notice"].inner_text() == ""


def test_a_page_says_that_its_line_is_silent_and_takes_the_seat_on_a_new_one(visit, relay):
    watchdog = "[...longTimers].find(([_, timer]) => timer.wait === 5000)"
    ann = visit(relay.url).sit("Ann")
    ann.page.evaluate(f"void (window.first = {watchdog}[0])")
    ann.page.wait_for_function("!longTimers.has(first)")  # in a lobby, only by a heartbeat
    relay.go_silent()
    ann.page.evaluate(f"window.isLocked = true; {watchdog}[1].run()")
    ann.sees(LOST, "#reason")
    ann.unlock()
    ann.reads("#guests", r"Ann \(you\)")
    playing_pig(ann)


def test_play_starts_the_game_in_the_seat_that_is_offered(visit, serve):
    again = visit(serve().url).sit("Ann").in_a_new_tab()
    again.sees("Continue as Ann", "#held")
    playing_pig(again)
    assert again[".seat b"].all_inner_texts() == ["Ann", "Bot 1"]
