"""game.js in Chromium, with a real `Game` behind it. The tests control the clock and the line."""

from pathlib import Path

import pytest

import pens
from pens.bots import Bot, Collector, Veteran
from pens.live import Timing
from tests.lab import PATIENCE
from tests.notebook.helpers import ANY_HAND, LARGEST_HAND, SLOW, Broken, Kernel, out_of_view

TICK = 50  # milliseconds
SILENT = "The kernel is busy or gone"
AT_ONCE = Timing(before_deal=0, after_round=0)


class Person:
    def __init__(self, page, kernel):
        self.page, self.kernel = page, kernel
        self.now = self.busy_until = self.round_trip = 0
        self.unread, self.replies = [], []
        page.goto(Path(__file__).with_name("plain_page.html").as_uri())
        page.evaluate("widget => show(widget).then(painted)", kernel.game.get_state())

    def wait(self, seconds=0):
        self.exchange()
        for _ in range(round(seconds * 1000 / TICK)):
            self.now += TICK
            self.exchange()

    def exchange(self):
        due = []
        while True:
            self.unread += self.page.evaluate("both => exchange(...both)", [due, self.now])
            while self.unread and self.now >= self.busy_until:
                replies = self.kernel.answer(self.unread.pop(0))
                arrival = max(self.now, self.busy_until) + self.round_trip
                self.replies += [(arrival, reply) for reply in replies]
            due = [reply for arrival, reply in self.replies if arrival <= self.now]
            del self.replies[: len(due)]
            if not due:
                return

    def wait_for(self, words):
        for _ in range(600):
            if words in self.text:
                return
            self.wait(TICK / 1000)
        raise AssertionError(f"{words!r} never came: {self.text}")

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            self.wait()

    def click(self, selector, times=1):
        """As a mouse does: at one place, whatever comes to lie there."""
        box = self.page.locator(selector).bounding_box()
        self.page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        for count in range(1, times + 1):
            self.page.mouse.down(click_count=count)
            self.page.mouse.up(click_count=count)
            self.wait()

    def start(self):
        self.click("[data-name=pause]")
        self.wait_for("round 1.")

    def scroll(self, top):
        self.page.evaluate("top => (scrollTo(0, top), painted())", top)

    def is_playing(self):
        before = self.kernel.seconds
        self.wait(0.1)
        return self.kernel.seconds > before

    @property
    def text(self):
        return self.page.evaluate("document.body.innerText")


@pytest.fixture(scope="module")
def page(browser):
    page = browser.new_page()
    page.set_default_timeout(PATIENCE)
    return page


@pytest.fixture
def sit(page):
    def sit(*bots, variant=pens.PENS, size=(1100, 650), **options):
        page.set_viewport_size({"width": size[0], "height": size[1]})
        return Person(page, Kernel(bots or [SLOW, SLOW], variant, **options))

    errors = []
    page.on("pageerror", lambda error: errors.append(error))
    yield sit
    assert not errors


@pytest.mark.parametrize("round_trip", [0, 150])
def test_time_runs_at_its_own_speed(sit, round_trip):
    person = sit(timing=AT_ONCE)
    person.round_trip = round_trip
    person.start()
    before = person.kernel.seconds
    person.wait(1.8)
    assert person.kernel.seconds - before == pytest.approx(1.8, abs=0.16)


def test_a_bot_that_thinks_for_two_seconds_leaves_the_player_time_to_follow_a_grab(sit):
    class Thinks(Collector):
        def act(self, view, events, rng):
            person.busy_until = person.busy_until or person.now + 2000
            return None if view.holders else pens.Grab(view.seat)

    # The other bot's hand is down about 1.4 seconds after the first sets out.
    follower = Bot(move_time=1000, notice_time=1, glance_time=1)
    easy = pens.PENS.replace(goal=ANY_HAND)
    person = sit(Thinks(notice_time=0.1), follower, variant=easy, timing=AT_ONCE)
    person.start()
    person.wait_for("reaches")
    person.wait(0.3)
    person.press("g")
    person.wait_for("left without")
    assert "Bot is left without a pen" in person.text


def test_a_busy_kernel_stops_the_clock_says_so_and_keeps_the_moves(sit):
    person = sit(timing=Timing(before_deal=0, idle=1))
    person.start()
    before, person.busy_until = person.kernel.seconds, person.now + 3000
    for key in "123":
        person.wait(0.9)
        person.press(key)
    assert SILENT in person.text
    person.wait(0.35)
    assert person.kernel.seconds - before == pytest.approx(0.1)  # a tick before, and a tick after
    assert len(person.kernel.moves) == 3
    assert SILENT not in person.text
    assert person.is_playing()


def test_a_lost_answer_is_asked_for_again(sit):
    person = sit(timing=AT_ONCE)
    person.start()
    person.round_trip = 1000
    person.wait(0.1)
    person.round_trip, person.replies = 0, []
    assert not person.is_playing()
    person.wait(1)
    assert person.is_playing()


def test_a_computer_that_slept_was_not_playing(sit):
    person = sit(timing=AT_ONCE)
    person.start()
    person.now += 3_600_000
    person.wait()
    assert person.kernel.seconds < 0.3


def test_a_game_scrolled_out_of_view_is_paused_even_if_the_kernel_answers_later(sit):
    person = sit(timing=AT_ONCE)
    person.start()
    person.press("Space")
    before, person.busy_until = person.kernel.seconds, person.now + 1500
    person.click("[data-name=pause]")
    person.wait(1.1)
    assert SILENT in person.text
    person.scroll(300)  # past the tokens, but not the buttons
    person.wait(1)
    person.scroll(0)
    assert not person.is_playing()
    assert person.kernel.seconds == before
    person.scroll(1500)
    person.press("Space")
    assert person.page.evaluate("painted().then(() => scrollY)") <= 100
    assert person.is_playing()


def test_a_window_too_low_for_the_game_can_still_play_it(sit):
    person = sit(size=(700, 250))
    person.page.locator(".pens-game").evaluate("game => game.focus({ preventScroll: true })")
    person.press("Space")
    person.page.evaluate("painted()")
    assert person.is_playing()


@pytest.mark.parametrize("place", ["[data-name=pause]", "[data-spot=grab]"])
def test_a_double_click_starts_the_game_and_does_no_more(sit, place):
    person = sit(timing=AT_ONCE)
    person.click(place, times=2)
    assert person.is_playing()
    person.click("[data-name=pause]", times=2)
    assert not person.is_playing()
    assert person.kernel.moves == []


def test_a_quick_second_click_on_a_card_is_a_move(sit):
    person = sit(timing=AT_ONCE)
    person.start()
    person.click("[data-spot='card 1']", times=2)
    assert len(person.kernel.moves) == 2


def test_only_the_table_and_the_button_end_a_pause(sit):
    person = sit(timing=AT_ONCE)
    person.start()
    person.press("Space")
    for place in ".pens-log", ".pens-prompt", "[data-name='card 0']", "[data-name=grab]":
        person.click(place)
    person.press("g", "1")
    assert not person.is_playing()
    assert person.kernel.moves == []
    person.click(".pens-table")
    assert person.is_playing()


def test_escape_or_a_click_elsewhere_leaves_the_game_and_pauses_it(sit):
    person = sit(timing=AT_ONCE)
    person.start()
    person.press("Escape")
    assert person.page.evaluate("document.activeElement.id") == "cell"
    assert not person.is_playing()
    person.start()
    person.page.mouse.click(900, 50)
    assert not person.is_playing()
    assert "The game is paused." in person.text


def test_tab_and_enter_alone_can_play(sit):
    person = sit(timing=AT_ONCE)
    person.page.locator("[data-name=pause]").focus()
    person.press("Enter", "Tab", "Tab", "Tab", "Enter")  # Start, and past Help to the second card
    assert person.kernel.moves == [pens.Choose(0, person.kernel.hand[1])]
    assert person.is_playing()


# What the key for a letter or a digit types, and where it lies.
KEYBOARDS = {
    "Caps Lock": lambda key: (key.upper(), f"Digit{key}" if key.isdigit() else f"Key{key.upper()}"),
    "Dvorak and keypad": lambda key: (key, f"Numpad{key}" if key.isdigit() else "KeyZ"),
    "French, Russian": lambda key: (
        ("é", f"Digit{key}") if key.isdigit() else ("ж", f"Key{key.upper()}")
    ),
}


@pytest.mark.parametrize("keyboard", KEYBOARDS)
def test_every_key(sit, keyboard):
    def press(key):
        person.page.evaluate("both => type(...both)", list(KEYBOARDS[keyboard](key)))
        person.wait()

    timing = Timing(reach=0.05, stealth=0.05, max_lag=0, recovery=0, before_deal=0, after_round=0)
    variant = LARGEST_HAND.replace(lives=2)
    person = sit(Collector(move_time=0.01, notice_time=1000), variant=variant, timing=timing)
    person.start()
    for key, source in zip("123456789", "spspspsps", strict=True):
        person.wait_for("Draw a card")
        press(source)
        card = person.kernel.hand[int(key) - 1]
        press(key)
        drawn, discarded = person.kernel.moves[-2:]
        assert (drawn.source[0], discarded.card) == (source, card)
    for key in "rfgn":
        press(key)
        person.wait(0.1)
    kinds = [type(move) for move in person.kernel.moves[18:]]
    assert kinds == [pens.Feint, pens.Feint, pens.Grab, pens.Grab]
    press("r")
    assert person.kernel.moves == []
    press("h")
    assert all(step in person.text for step in pens.how_to_play(variant))
    assert not person.is_playing()
    person.press("Space")
    assert pens.how_to_play(variant)[0] not in person.text
    assert person.is_playing()


@pytest.mark.parametrize("bots", [1, 2], ids=["over", "out"])
def test_a_player_whose_game_is_finished_is_offered_a_new_one(sit, bots):
    person = sit(*[SLOW] * bots, timing=AT_ONCE)
    person.start()
    first = person.kernel.hand
    assert "New game" not in person.text
    person.press("g")
    person.wait_for("New game")
    person.click("[data-name=restart]", times=2)
    person.wait_for("Choose a card")
    assert person.kernel.game.record.actions == (pens.Deal(),)
    assert person.kernel.hand != first
    assert "no set" not in person.text


def test_an_idle_player_is_warned_is_told_of_the_move_made_for_them_and_comes_back(sit):
    person = sit(Collector(move_time=0.1), timing=Timing(before_deal=0, idle=1))
    person.start()
    assert "A bot plays for you in 1 s" in person.text
    person.wait_for("A bot has your seat")
    assert "A bot passes the" in person.text
    assert "You pass" not in person.text
    assert not person.is_playing()
    person.click("[data-name=pause]")
    assert "A bot has your seat" not in person.text
    assert person.is_playing()


def test_a_bots_error_and_all_names_stay_text(sit):
    house = pens.PENS.replace(token="<u>pen")
    person = sit(Broken("<b>Ann", move_time=0.1), variant=house, timing=AT_ONCE, name="<s>&")
    person.start()
    person.wait_for("<i>no</i>")
    assert "<b>Ann" in person.text
    assert "<s>&" in person.text
    assert person.page.locator("b, i, s, u").count() == 0


@pytest.mark.parametrize("size", [(700, 520), (600, 480), (360, 640)], ids=str)
@pytest.mark.parametrize(("variant", "bots"), [(pens.PENS, 11), (LARGEST_HAND, 3)], ids=["12", "9"])
def test_the_tokens_the_hand_and_the_buttons_fit_together(sit, size, variant, bots):
    person = sit(*[Veteran()] * bots, variant=variant, size=size, timing=AT_ONCE)
    person.page.locator("[data-name=pause]").click()
    person.wait_for("round 1.")
    assert out_of_view(person.page) == []
    assert person.page.locator(".pens-game").bounding_box()["height"] <= size[1]


def test_the_verdict_stays_and_the_end_tells_of_bluffs_and_reactions(sit):
    gullible = Collector("Bo", move_time=1000, jumpiness=1, notice_time=0.2)
    person = sit(gullible, SLOW, variant=pens.PENS.replace(rounds=2), timing=AT_ONCE)
    person.click("[data-name=pause]")
    person.wait_for("round 1 of 2")
    person.press("h")
    assert "You can move no card until your hand is back." in person.text
    person.press("Space", "f")
    assert "not back from its feint" in person.page.inner_text(".pens-prompt")
    person.wait_for("round 2")
    verdict = "Last round: Bo touches a pen with no set, baited by you."
    assert person.page.inner_text(".pens-verdict") == verdict
    person.press("n")
    person.wait_for("You made 1 bluff, and 1 worked.")
