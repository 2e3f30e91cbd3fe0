"""Closed tabs, silent lines and locked phones, in Chromium."""

import contextlib

import pytest

from tests.table.proxy import Relay

pytestmark = pytest.mark.slow

CHOOSE, MOVED = "Choose a card to pass.", "Your seat has moved to a newer tab."
LOST = "The connection is lost. Trying again…"

# A locked phone runs no timers, so its page does not try the line again until it is unlocked.
LOCK = """() => {
    const later = window.setTimeout;
    window.setTimeout = (task, wait, ...rest) => {
        if (wait === 1000) window.unlock = () => task(...rest);
        else return later(task, wait, ...rest);
    };
}"""


@pytest.fixture
def relay(serve):
    with contextlib.closing(Relay(serve(seats=3).url)) as relay:
        yield relay


def lock(person, relay):
    person.page.evaluate(LOCK)
    relay.cut()
    person.sees(LOST, "#reason")


def unlock(person):
    person.page.evaluate("window.unlock()")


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


@pytest.mark.parametrize("by", ["button", "name"])
def test_a_seat_on_a_silent_line_is_offered_to_its_browser(visit, relay, by):
    ann = playing_pig(visit(relay.url).sit("Ann"))
    hand = ann.hand()
    relay.go_silent()
    ann.page.close()
    again = ann.in_a_new_tab()
    again.page.reload()
    again.sees("Continue as Ann", "#held")
    again.reads("#guests", "Annfree")  # the server takes the old line to be open
    if by == "button":
        again.press("#held button")
    else:
        again.ask_to_sit("Ann")
    again.sees(CHOOSE)
    assert again.hand() == hand


def test_a_page_that_reconnects_takes_the_place_of_its_own_silent_line(visit, relay):
    ann = playing_pig(visit(relay.url))
    relay.go_silent()
    relay.cut(only_pages=True)
    ann.page.wait_for_function("sent.filter(message => message.do === 'hello').length > 1")
    ann.press("#feint")
    ann.reads("#log", "You reach")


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
        tab.press(f"#held button:has-text('{name}')")
        tab.sees(CHOOSE)
        assert tab.hand() == hand


def test_an_old_tab_that_reconnects_leaves_the_newer_one_in_its_seat(visit, relay):
    old = playing_pig(visit(relay.url))
    lock(old, relay)
    watcher = visit(old.page.url.replace(relay.url, relay.server))
    watcher.reads("#guests", "away")
    new = old.in_a_new_tab()
    new.sees(CHOOSE)
    unlock(old)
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
    unlock(bo)
    bo.sees("I'm back", "#resume")
    assert len(bo.hand()) == 4


def test_someone_whose_seat_went_to_another_is_told(visit, relay):
    bo = visit(relay.url).sit("Bo")
    link = bo.page.url.replace(relay.url, relay.server)
    lock(bo, relay)
    other = visit(link)
    other.reads("#guests", r"Bo \(away\)")
    other.sit("Bo")
    unlock(bo)
    bo.sees("Your seat was given up while you were away.", "#notice")
