"""The kernel's half of the widget, with these tests in the page's place."""

import base64
import json
import re

import pytest

import pens
from pens.bots import Bot, Collector, Veteran
from pens.live import Timing
from pens.notebook import Game
from tests.helpers import bad_value

pytestmark = pytest.mark.slow


class Page:
    """Keeps every frame that the kernel sends."""

    def __init__(self, bots, variant=pens.PENS, seed=1, **options):
        self.game = Game(bots, variant, seed=seed, **options)
        self.frames = [self.game.get_state()["_frame"]]
        self.game.comm.send = self.receive

    def receive(self, data, buffers=None):
        self.frames.append(json.loads(json.dumps(data["state"]["_frame"])))

    @property
    def frame(self):
        return self.frames[-1]

    @property
    def offered(self):
        return [name for name, button in self.frame["buttons"].items() if button["move"]]

    def send(self, seconds=0, **content):
        message = {"method": "custom", "content": {"seconds": seconds, **content}}
        self.game._handle_msg({"content": {"data": message}, "buffers": []})
        return self

    def start(self):
        return self.send(wish="play").send(0.8)

    def press(self, name, frame=None):
        frame = frame or self.frame
        return self.send(wish=name, move=frame["buttons"][name]["move"], round=frame["round"])


def slow_bots():
    return [Collector(move_time=1000, notice_time=1000, glance_time=1000)] * 2


def test_it_waits_to_be_started_and_stops_while_paused():
    page = Page(slow_bots()).send(5)
    assert (page.game.record.actions, len(page.frames)) == ((), 1)
    page.start().press("sneak").send(0.7, wish="pause").send(100)
    assert page.frame["prompt"] == "The game is paused."
    assert page.game.record.actions == (pens.Deal(),)
    page.send(wish="play").send(0.2)
    assert page.game.record.actions == (pens.Deal(), pens.Grab(0))
    assert page.game.times == pytest.approx((5.8, 106.6))


def test_a_feint_keeps_the_hand_away_and_a_refusal_is_told():
    page = Page(slow_bots()).start().press("feint")
    assert page.frame["arms"].count("<path") == 1
    page.send(0.79).press("card 0")
    assert page.frame["refusal"].startswith("Your hand is")
    page.send(0.02).press("card 2")
    assert page.frame["refusal"] == page.frame["arms"] == ""
    assert [name for name, b in page.frame["buttons"].items() if b.get("is_chosen")] == ["card 2"]


def test_a_click_from_the_last_round_does_not_lose_this_one():
    page = Page(slow_bots(), pens.SPOONS).start()
    old = page.frame
    page.press("grab").send(0.5)
    assert page.frame["deal_at"] == pytest.approx(0.8 + 0.4 + 3.5 + 0.8)
    page.send(4.3).press("grab", old)
    assert page.frame["refusal"] == "That move was meant for another round."


def test_a_sneak_shows_only_as_one_token_fewer():
    class Sneaks(Bot):
        stealthy = True

        def act(self, view, events, rng):
            return pens.Grab(view.seat) if view.has_set and not view.holders else None

    easy = pens.PENS.replace(goal=pens.Goal("anything", lambda hand: 0))
    page = Page([Sneaks(), *slow_bots()], easy).start()
    before = page.frame
    for _ in range(100):
        page.send(0.05)
    assert page.game.record.actions == (pens.Deal(), pens.Grab(1))
    assert page.frames[-2] is before
    assert {key for key in before if before[key] != page.frame[key]} == {"picture", "now"}
    words = [re.sub("<[^>]*>", " ", frame["picture"]).split() for frame in page.frames[-2:]]
    assert {pair for pair in zip(*words, strict=True) if pair[0] != pair[1]} == {("3", "2")}


def test_no_other_hand_reaches_the_page():
    page = Page(slow_bots(), pens.SPOONS).start()
    own, *others = pens.deal(pens.new_game(3, pens.SPOONS, seed=1)).hands
    sent = json.dumps([page.frames, page.game.get_state()])
    assert all(card.name in sent for card in own)
    assert not any(card.name in sent for hand in others for card in hand)


VARIANTS = [
    *pens.PRESETS.values(),
    pens.SPOONS.replace(name="Big", hand_size=8, goal=pens.Goal("hard", lambda hand: 1)),
    pens.PENS.replace(name="Party", rounds=2, direction="right"),
]


@pytest.mark.parametrize("variant", VARIANTS, ids=lambda variant: variant.name)
def test_the_buttons_offer_just_the_legal_moves_to_the_end_of_a_game(variant):
    page = Page([Veteran()], variant).start()
    state, played = pens.new_game(["Player", "Veteran"], variant, seed=1), 0
    for turn in range(2000):
        actions = page.game.record.actions
        for action in actions[played:]:
            state, played = pens.apply(state, action), played + 1
        moves = {pens.read_action(page.frame["buttons"][name]["move"], 0) for name in page.offered}
        assert moves == set(pens.legal_actions(state, 0))
        if state.winners:
            break
        if moves:
            page.press("grab" if turn % 8 == 7 and "grab" in page.offered else page.offered[0])
        page.send(1)
    assert page.frame["is_over"]


def test_a_failed_bot_is_named_once_and_a_stand_in_plays_on():
    class Broken(Bot):
        def pick(self, view, rng):
            raise RuntimeError("no")

    page = Page([Broken(), Collector()]).start().send(5)
    [fault] = page.frame["faults"]
    assert "'Broken' in seat 1 raised RuntimeError" in fault
    assert page.press("card 0").send(3).frame["log"][-1].startswith("You pass")
    assert page.frame["faults"] == [fault]


def test_an_idle_player_is_warned_covered_and_let_back():
    page = Page(slow_bots(), timing=Timing(idle=5)).start()
    assert page.frame["cover_at"] == 5.8
    assert page.send(6).frame["is_covered"]
    assert not page.send(wish="play").frame["is_covered"]


def test_each_place_to_click_lies_on_what_it_names():
    page = Page(slow_bots(), pens.SPOONS).start()
    picture = page.frame["picture"]
    spots = dict(re.findall('data-spot="([^"]*)" (x="[0-9]*" y="[0-9]*")', picture))
    for name, button in page.frame["buttons"].items():
        if button["face"]:
            drawn = picture.split(f"<rect {spots[name]}")[1].split("<rect")[0]
            words = re.findall(">([^<]+)</text>", drawn)
            assert name in words or words == re.findall(">([^<]+)</text>", button["face"]) != []
    # Player's pile comes from Collector 2, the last seat to be drawn.
    assert picture.index(f"<rect {spots['pile']}") > picture.index("Collector 2</text>")


def test_names_stay_text():
    picture = Page([Collector("<i>")], name="<b>&").frame["picture"]
    assert "&lt;b&gt;&amp;" in picture
    assert not re.search("<[bi]>", picture)


def test_where_it_cannot_run_it_is_a_picture_of_the_players_hand():
    game = Game(slow_bots(), seed=1)
    forms, _ = game._repr_mimebundle_()
    picture = base64.b64decode(re.search('base64,([^"]*)', forms["text/html"])[1]).decode()
    assert "Seat 1, Collector 1: 4 cards face down" in picture
    assert pens.deal(pens.new_game(3, seed=1)).hands[0][0].name in picture
    assert forms["text/plain"].startswith("<Game")
    assert game.record.actions == ()


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"bots": []}, "from 2"),
        ({"bots": [Veteran]}, "Veteran"),
        ({"name": " "}, "blank"),
        ({"timing": 0.8}, "Timing"),
        ({"variant": "spoons"}, "Variant"),
    ],
)
def test_a_bad_setting_is_named(settings, words):
    with bad_value(words):
        Game(**{"bots": [Veteran()], "seed": 1} | settings)
