"""The kernel's half of the widget, with these tests in the page's place."""

import base64
import json
import re

import ipywidgets
import pytest
from IPython.core.formatters import DisplayFormatter

import pens
from pens.bots import Bot, Collector, Veteran
from pens.notebook import Game
from tests.helpers import bad_value
from tests.notebook.helpers import ANY_HAND, LARGEST_HAND, SLOW, Broken, Kernel


class Page(Kernel):
    """Keeps every frame that the kernel sends."""

    def __init__(self, *settings, **options):
        super().__init__(*settings, **options)
        self.frames = [self.game.get_state()["_frame"]]

    @property
    def frame(self):
        return self.frames[-1]

    @property
    def offered(self):
        return [name for name, button in self.frame["buttons"].items() if button["move"]]

    def send(self, seconds=0, **content):
        *updates, answer = self.answer({"seconds": seconds, "sent_at": 7, **content})
        assert answer["content"] == {"sent_at": 7}
        self.frames += [update["state"]["_frame"] for update in updates]
        return self

    def start(self):
        return self.send(0.8)

    def press(self, name, frame=None):
        return self.send(message=(frame or self.frame)["buttons"][name]["move"])


def test_times_are_seconds_of_play():
    page = Page().start().send(2).press("sneak").send(1)
    assert page.game.record.actions == (pens.Deal(), pens.Grab(0))
    assert page.game.times == pytest.approx((0.8, 0.8 + 2 + 0.8))


def test_a_feint_keeps_the_hand_away_and_a_refusal_is_told():
    page = Page().start()
    dealt = page.frame
    assert page.press("feint").frame["arms"].count("<path") == 1
    assert page.send(0.79).offered == ["feint", "grab", "sneak"]
    page.press("card 0", dealt)
    assert page.frame["refusal"].startswith("Your hand is")
    page.send(0.02).press("card 2")
    assert page.frame["refusal"] == page.frame["arms"] == ""
    assert [name for name, b in page.frame["buttons"].items() if b.get("is_chosen")] == ["card 2"]


def test_a_click_from_the_last_round_does_not_lose_this_one():
    page = Page(variant=pens.SPOONS).start()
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

    page = Page([Sneaks(), SLOW, SLOW], pens.PENS.replace(goal=ANY_HAND)).start()
    before = page.frame
    for _ in range(100):
        page.send(0.05)
    assert page.game.record.actions == (pens.Deal(), pens.Grab(1))
    assert page.frames[-2] is before
    assert {key for key in before if before[key] != page.frame[key]} == {"picture", "now"}
    words = [re.sub("<[^>]*>", " ", frame["picture"]).split() for frame in page.frames[-2:]]
    assert {pair for pair in zip(*words, strict=True) if pair[0] != pair[1]} == {("3", "2")}


def test_no_other_hand_reaches_the_page():
    page = Page(variant=pens.SPOONS).start()
    own, *others = pens.deal(pens.new_game(3, pens.SPOONS, seed=1)).hands
    sent = json.dumps([page.frames, page.game.get_state()])
    assert all(card.name in sent for card in own)
    assert not any(card.name in sent for hand in others for card in hand)


VARIANTS = [
    *pens.PRESETS.values(),
    LARGEST_HAND,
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
        moves = {
            pens.read_action(page.frame["buttons"][name]["move"]["action"], 0)
            for name in page.offered
        }
        assert moves == set(pens.legal_actions(state, 0))
        if state.winners:
            break
        if moves:
            page.press("grab" if turn % 8 == 7 and "grab" in page.offered else page.offered[0])
        page.send(1.5)  # long enough for any hand to be back
    assert page.frame["is_over"]


def test_a_failed_bot_is_named_once_and_a_stand_in_plays_on():
    page = Page([Broken(), Collector()]).start().send(5)
    [fault] = page.frame["faults"]
    assert "'Broken' in seat 1 raised RuntimeError" in fault
    assert page.press("card 0").send(3).frame["log"][-1].startswith("You pass")
    assert page.frame["faults"] == [fault]


def test_a_house_rule_that_goes_wrong_is_named_and_can_be_tried_again():
    rule = pens.HouseRule("moody", charges=lambda state, seats: (mended and seats) or 1 / 0)
    mended, page = False, Page(variant=pens.SPOONS.replace(house_rules=[rule]))
    page.start().press("grab").send(1).send(5)
    [fault] = page.frame["faults"]
    assert "moody" in fault
    assert page.frame["is_stopped"]
    mended = True
    assert page.send(message={"resume": True}).send(1).frame["log"][-1].endswith("round 2.")


def test_each_place_to_click_lies_on_what_it_names():
    page = Page(variant=pens.SPOONS).start()
    picture = page.frame["picture"]
    spots = dict(re.findall('data-spot="([^"]*)" (x="[0-9]*" y="[0-9]*")', picture))
    for name, button in page.frame["buttons"].items():
        if button["face"]:
            drawn = picture.split(f"<rect {spots[name]}")[1].split("<rect")[0]
            words = re.findall(">([^<]+)</text>", drawn)
            assert name in words or words == re.findall(">([^<]+)</text>", button["face"]) != []
    # Player's pile comes from Collector 2, the last seat to be drawn.
    assert picture.index(f"<rect {spots['pile']}") > picture.index("Collector 2</text>")


@pytest.mark.parametrize("version", [7, 8])
def test_where_it_cannot_run_it_is_a_picture_that_says_so(monkeypatch, version):
    if version == 7:  # its widgets display themselves, so IPython asks for nothing more
        monkeypatch.setattr(ipywidgets.Widget, "_ipython_display_", lambda _: None, raising=False)
    forms, _ = DisplayFormatter().format(Game([SLOW], seed=1))
    picture = base64.b64decode(re.search('base64,([^"]*)', forms["text/html"])[1]).decode()
    assert "This is only a picture.</text>" in picture
    assert "application/vnd.jupyter.widget-view+json" in forms
    assert forms["text/plain"].startswith("<Game")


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


def test_stopping_the_kernel_gives_a_thinking_bots_seat_to_a_stand_in():
    class Stuck(Bot):
        def pick(self, view, rng):
            raise KeyboardInterrupt

    page = Page([Stuck("Bo"), Collector()]).start().press("card 0").send(2).send(2)
    assert page.frame["faults"] == [
        "The bot 'Bo' in seat 1 was stopped, and a stand-in has its seat."
    ]
    assert pens.PassTick() in page.game.record.actions


def test_the_end_tells_the_players_reaction():
    page = Page([Collector(), SLOW], pens.PENS.replace(goal=ANY_HAND, rounds=1)).start()
    while "reaches" not in " ".join(page.frame["log"]):
        page.send(0.001)
    page.send(0.25).press("grab").send(9)
    assert (
        page.frame["summary"]
        == "You made 0 bluffs, and 0 worked. Your usual reaction was 0.25 seconds."
    )
