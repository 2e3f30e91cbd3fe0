"""Double clicks, keyboards of other lands, and the focus."""

import pytest

import pens
from tests.table.helpers import lay_table


@pytest.fixture
def ann_is_last_to_choose(file, serve):
    deal = pens.Deal(hands={0: "Ac Ad Kh Ks", 1: "Kc Kd Ah As"})
    lay_table(file, "t", ["Ann", "Bo"], pens.PENS, deal, pens.Choose(1, "Kc"))
    return serve().url + "?table=t"


@pytest.mark.parametrize("way", ["mouse", "touch"])
def test_a_double_click_on_a_card_passes_one_card(visit, ann_is_last_to_choose, way):
    ann = visit(ann_is_last_to_choose, way=way, key="0")
    spot = ann.middle_of("#hand [value=Ac]")
    ann.click_at(spot)
    ann.reads("#log", "You pass the ace of clubs")
    ann.click_at(spot)
    assert ann.moves_sent() == ["choose"]
    ann.pause()
    ann.click_at(spot)
    ann.click_at(ann.middle_of("#tokens"))  # a quick click elsewhere counts
    assert ann.moves_sent() == ["choose", "choose", "grab"]


def test_a_double_click_on_a_play_button_does_not_touch_the_tokens(visit, serve):
    ann = visit(serve().url, size=(375, 553))
    ann.play("Pig")
    ann.sees("Choose a card to pass.")
    tokens = ann.middle_of("#tokens")

    bo = ann.open(ann.page.url.partition("?")[0])
    bo.page.evaluate("y => scrollBy(0, y)", bo.middle_of("#menu [value=pig]")[1] - tokens[1])
    bo.click_at(tokens)
    bo.sees("Choose a card to pass.")
    bo.click_at(tokens)
    assert bo.moves_sent() == []
    bo.pause()
    bo.click_at(tokens)
    assert bo.moves_sent() == ["grab"]


def type_key(person, key, code):
    keyboard = person.page.context.new_cdp_session(person.page)
    keyboard.send("Input.dispatchKeyEvent", {"type": "keyDown", "key": key, "code": code})


def test_keys_work_on_azerty_cyrillic_and_dvorak(visit, ann_is_last_to_choose):
    ann = visit(ann_is_last_to_choose, key="0")
    for key, code in (
        ("é", "Digit2"),
        ("\u0430", "KeyF"),
        ("f", "KeyY"),
        ("u", "KeyF"),
        ("п", "KeyG"),
    ):
        type_key(ann, key, code)
    assert ann.moves_sent() == ["choose", "feint", "feint", "grab"]
    ann.reads("#log", "You pass the ace of diamonds")


def test_the_focus_follows_a_player_through_sitting_starting_and_discarding(visit, serve):
    ann = visit(serve().url)
    ann["#name"].press_sequentially("fngsp1")
    assert ann["#name"].input_value() == "fngsp1"
    ann.page.keyboard.press("Enter")
    ann.sees("At this table", ":focus")
    ann["#menu [value=spoons]"].press("Enter")
    ann["#hand:focus"].wait_for()
    ann["#stock[aria-disabled=false]"].wait_for()
    ann.page.keyboard.press("s")
    ann["#hand button >> nth=4"].press("Enter")
    ann.reads("#log", "You discard")
    assert ann[":focus"].get_attribute("value") == ann.hand()[3]


def test_every_key_works_with_caps_lock_on(visit, serve, file):
    deal = pens.Deal(hands={1: "Kc Kd 3h 4s"}, piles={0: "9c"})
    for id in "SP":
        lay_table(file, id, ["Ann", "Bo"], pens.SPOONS, deal)
    url = serve(after_round=600).url
    bo = visit(url + "?table=S", key="1")
    for draw, grab, is_stealthy in ("S", "G", False), ("P", "N", True):
        bo.move_to(draw)
        type_key(bo, draw, f"Key{draw}")
        bo.sees("Discard a card.")
        type_key(bo, "É", "Digit2")  # as on AZERTY
        bo.reads("#log", "You discard the king of diamonds")
        type_key(bo, "F", "KeyF")
        type_key(bo, grab, f"Key{grab}")
        messages = [sent["message"] for sent in bo.sent()[1:]]
        assert bo.moves_sent() == ["draw", "discard", "feint", "grab"]
        assert messages[0]["action"]["source"] == {"S": "stock", "P": "pile"}[draw]
        assert messages[-1]["stealth"] == is_stealthy
