import json
import random
import subprocess
import sys
from collections import Counter

import pytest
from playwright.sync_api import expect
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.helpers import ROOT

MARKUP = "<img src=x><b>Bo"


@pytest.fixture
def serve():
    servers = []

    def start(*flags):
        command = [sys.executable, ROOT / "examples/table/server.py", "--port", "0", "--seed", "7"]
        servers.append(subprocess.Popen([*command, *flags], stdout=subprocess.PIPE, text=True))
        return servers[-1].stdout.readline().split()[-1]

    yield start
    for server in servers:
        assert server.poll() is None
        server.terminate()
        server.communicate()


class Person:
    """Someone in a browser context of their own, who plays by mouse, keyboard or touch."""

    def __init__(self, browser, url, name, way):
        phone = {"has_touch": True, "viewport": {"width": 375, "height": 700}}
        self.page = browser.new_context(**phone if way == "touch" else {}).new_page()
        self.way, self.rng = way, random.Random(name)
        self.page.goto(url)
        self.page.get_by_label("Your name").fill(name)

    def sit(self):
        self.page.get_by_text("Take a seat", exact=True).click()
        expect(self.page.locator("#leave")).to_be_visible()

    def use(self, selector, key):
        if self.way == "keyboard":
            self.page.keyboard.press(key)
        else:
            (self.page.tap if self.way == "touch" else self.page.click)(selector)

    def hand(self):
        return self.page.eval_on_selector_all("#hand button", "all => all.map(b => b.dataset.card)")

    def has_a_set(self):
        return len({card[0] for card in self.hand()}) == 1

    def part_with_the_worst_card(self):
        ranks = [card[0] for card in self.hand()]
        worst = min(range(len(ranks)), key=lambda i: (Counter(ranks)[ranks[i]], self.rng.random()))
        self.use(f"#hand button >> nth={worst}", str(worst + 1))

    def sees(self, status):
        expect(self.page.locator("#status")).to_have_text(status, timeout=15_000)


def two_at_a_table(browser, serve, game, ways):
    url = serve("--seats", "2")
    people = [
        Person(browser, url, name, way) for name, way in zip(["Ann", MARKUP], ways, strict=True)
    ]
    for person in people:
        person.sit()
    people[0].page.get_by_text(f"Play {game}", exact=True).click()
    return people


def test_two_people_play_pens_to_the_standings(browser, serve):
    ann, bo = two_at_a_table(browser, serve, "Pens", ["mouse", "touch"])
    for _ in range(50):
        ann.sees("Pick a card to pass left.")
        if ann.has_a_set():
            break
        ann.part_with_the_worst_card()
        ann.sees("Waiting for the others.")
        expect(bo.page.locator(".seat small").first).to_have_text("")
        bo.part_with_the_worst_card()
    ann.use("#grab", "g")
    bo.sees(f"{MARKUP} was too slow.")
    expect(bo.page.locator(".seat .card:not(.back)")).to_have_count(8)
    bo.sees("Ann wins!")
    expect(bo.page.locator("#standings li")).to_have_text(["Ann", MARKUP])
    assert bo.page.locator("img").count() == 0


def test_two_people_play_a_round_of_spoons_and_a_reload_keeps_the_seat(browser, serve):
    ann, bo = two_at_a_table(browser, serve, "Spoons", ["touch", "keyboard"])
    bo.sees("Draw a card.")
    hand = bo.hand()
    bo.page.reload()
    bo.sees("Draw a card.")
    assert bo.hand() == hand
    for player in [bo, ann] * 200:
        player.sees("Draw a card.")
        source = "pile" if player.page.inner_text("#stock .card") == "0" else "stock"
        player.use(f"#{source}", source[0])
        player.sees("Discard a card.")
        player.part_with_the_worst_card()
        player.sees("Waiting for the others.")
        if player.has_a_set():
            break
    player.use("#sneak", "n")
    loser = 1 if player is ann else 0
    ann.sees(f"{['Ann', MARKUP][loser]} was too slow.")
    expect(ann.page.locator(".seat").nth(loser).locator(".earned")).to_have_text(
        "S", timeout=15_000
    )


def test_a_bluff_and_a_grab_show_the_same_reach(browser, serve):
    ann, bo = two_at_a_table(browser, serve, "Pens", ["keyboard", "mouse"])
    ann.sees("Pick a card to pass left.")
    bo.page.evaluate(
        """() => {
            const animate = Element.prototype.animate;
            window.reaches = [];
            Element.prototype.animate = function (...how) {
                reaches.push(JSON.stringify(how));
                return animate.apply(this, how);
            };
        }"""
    )
    ann.use("#feint", "f")
    ann.use("#grab", "g")
    bo.sees("Ann touched with no set.")
    bluff, grab = bo.page.evaluate("reaches")
    assert bluff == grab


def test_one_person_plays_at_once_against_bots(browser, serve):
    solo = Person(browser, serve(), "", "mouse")
    solo.page.get_by_text("Play Pens").click()
    solo.sees("Pick a card to pass left.")
    expect(solo.page.locator(".seat b")).to_have_text(["Guest 1", "Bot 1", "Bot 2", "Bot 3"])
    expect(solo.page.locator(".token")).to_have_count(3)
    parted = solo.hand()[0]
    solo.use("#hand button >> nth=0", "1")
    expect(solo.page.locator(f'#hand [data-card="{parted}"]')).to_have_count(0)


def test_the_socket_outlives_a_bad_message_and_refuses_other_sites(serve):
    address = serve().replace("http", "ws") + "socket"
    with connect(address, proxy=None) as socket:
        socket.send("{")
        assert json.loads(socket.recv())["error"]
        socket.send(json.dumps({"do": "hello", "key": None}))
        assert json.loads(socket.recv())["seat"] is None
    with pytest.raises(InvalidStatus, match="403"), connect(address, origin="null", proxy=None):
        pass
