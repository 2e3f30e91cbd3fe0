"""All that a player needs is in view and uncovered, on small screens too."""

import math
import re
from itertools import combinations

import pytest

import pens
from tests.helpers import ROOT
from tests.table.helpers import lay_table

SIZES = [
    (375, 553),
    (320, 568),
    (320, 521),
    (320, 460),
    (480, 320),
    (568, 270),
    (844, 340),
    (1366, 657),
]
NAMES = ["Ann", "W" * 24, "Bo", "Cy", "Di", "Ed", "Flo", "Gus"]
PARTS = ".seat, #tokens, #game button, #status, #aside, #log, header > *"

MEASURE = """parts => {
    window.dispatchEvent(new Event("resize"));
    const { scrollWidth, scrollHeight } = document.documentElement;
    const shown = [...document.querySelectorAll(parts)].filter(part => part.checkVisibility());
    return {
        page: [scrollWidth, scrollHeight],
        boxes: shown.map(part => ({
            ...part.getBoundingClientRect().toJSON(),
            name: part.id || part.className || part.parentNode.id,
            spills: part.scrollHeight > part.clientHeight + 1
                || part.scrollWidth > part.clientWidth + 1,
        })),
    };
}"""


def overlap(one, other):
    across = min(one["right"], other["right"]) - max(one["left"], other["left"])
    down = min(one["bottom"], other["bottom"]) - max(one["top"], other["top"])
    return min(across, down) > 0.5


def check_layout(person, *needed, sizes=SIZES):
    for width, height in sizes:
        person.page.set_viewport_size({"width": width, "height": height})
        seen = person.page.evaluate(MEASURE, PARTS)
        where, boxes = f"{person.page.url} at {width}x{height}", seen["boxes"]
        assert seen["page"] == [width, height], where
        assert set(needed) <= {box["name"] for box in boxes}, where
        for box in boxes:
            assert 0 <= box["left"] < box["right"] <= width, (where, box)
            assert 0 <= box["top"] < box["bottom"] <= height, (where, box)
            assert not box["spills"] or box["name"] == "title", (where, box)
            if box["name"] in ("tokens", "stock", "pile", "hand", "grab", "feint", "sneak"):
                assert min(box["width"], box["height"]) >= 44, (where, box)
        pairs = [(a["name"], b["name"]) for a, b in combinations(boxes, 2) if overlap(a, b)]
        assert pairs == [], where


CONTROLS = "leave", "pause", "hand", "grab", "sneak", "feint"


@pytest.mark.parametrize("variant", [pens.PENS, pens.SPOONS], ids=["pens", "spoons"])
def test_all_is_in_view_at_a_full_table_for_a_player_in_or_out(visit, serve, file, variant):
    draw = [pens.Draw(1, "stock")] if variant == pens.SPOONS else []
    lay_table(file, "in", NAMES, variant, pens.Deal(), *draw)
    lay_table(file, "out", NAMES, variant, pens.Forfeit(1), pens.Deal())
    url, needed = serve().url, ["tokens", "status", "log", *(["stock"] if draw else [])]
    person = visit(url + "?table=in", key="1")
    check_layout(person, *needed, *CONTROLS)
    check_layout(person.move_to("out"), *needed, "leave")


def test_each_seat_has_a_place_of_its_own_at_a_smaller_table(visit, serve, file):
    for seats in range(2, 8):
        lay_table(file, str(seats), NAMES[:seats], pens.SPOONS, pens.Deal())
    person = visit(serve().url + "?table=2", key="1")
    for seats in range(2, 8):
        assert person.move_to(seats)[".seat"].count() == seats
        check_layout(person, *CONTROLS, sizes=[(320, 460)])


def test_the_longest_news_fits_beside_a_wide_name(visit, serve, file):
    deal = pens.Deal(hands={1: "Js Ac Ad Ah"}, stock="As")
    lay_table(file, "t", NAMES, pens.SPOONS, deal, pens.Draw(1, "stock"), pens.Grab(1))
    url = serve(after_round=600).url + "?table=t"
    ann, watcher = visit(url, key="0"), visit(url)
    ann.reads("#status", "WWW touches a spoon before discarding")
    check_layout(ann, "status", "grab")
    watcher.press("#switch")
    check_layout(watcher, "status")


def test_a_tap_that_just_misses_a_heap_or_a_card_is_no_grab(visit, serve, file):
    lay_table(file, "t", NAMES[:4], pens.SPOONS, pens.Deal())
    bo = visit(serve().url + "?table=t", way="touch", size=(320, 568), key="1")
    bo.reads("#status", "Draw")
    heap = bo["#stock .card"].bounding_box()
    for miss in 5, 15:
        bo.pause()
        bo.click_at((heap["x"] + heap["width"] / 2, heap["y"] - miss))
        bo.sees("Discard a card.")
    card = bo["#hand .card >> nth=2"].bounding_box()
    bo.pause()
    bo.click_at((card["x"] + card["width"] / 2, card["y"] + card["height"] + 8))
    bo.reads("#log", "You discard")
    assert bo.moves_sent() == ["draw", "discard"]


def test_a_small_phone_shows_the_whole_of_a_line_and_the_rounds_number(visit, serve, file):
    ring = pens.Ring(ranks="Q7")
    variant = pens.PENS.replace(
        name="A game with a very long name indeed", rounds=100, passing=ring
    )
    deal = pens.Deal(hands={0: "Qd Qc 7c 7h", 1: "7d 7s Qh Qs"})
    lay_table(file, "t", NAMES[:2], variant, deal, pens.Choose(1, "7d"))
    ann = visit(serve().url + "?table=t", way="touch", size=(320, 568), key="0")
    ann.press("#hand [value=Qd]")
    line = "You pass the queen of diamonds to your left and get the 7 of diamonds."
    for text, where in (line, "#log p >> nth=-1"), ("round 1 of 100", "#round"):
        ann.sees(text, where)
        assert ann[where].evaluate("it => it.scrollWidth <= it.parentNode.clientWidth")


def test_an_arrow_points_at_the_seat_that_gets_your_cards(visit, serve, file):
    for direction in "left", "right":
        lay_table(file, direction, NAMES[:4], pens.PENS.replace(direction=direction), pens.Deal())
    ann = visit(serve().url + "?table=left", key="0")
    for direction, seat in ("left", 1), ("right", 3):
        arrow = ann.move_to(direction)[".arrow:visible"]
        (x, y), (to_x, to_y) = (ann.middle_of(f".seat >> nth={at}") for at in (0, seat))
        turned = arrow.evaluate("arrow => parseFloat(getComputedStyle(arrow).rotate)")
        assert turned == pytest.approx(math.degrees(math.atan2(to_y - y, to_x - x)), abs=1)


def test_safari_is_told_too_that_the_game_is_not_text_to_select():
    styles = "".join(path.read_text() for path in ROOT.glob("examples/table/page/*.css"))
    assert styles.count("-webkit-user-select: none") == styles.count(" user-select: none") == 1


def test_the_lobby_never_scrolls_sideways(visit, serve, file):
    lay_table(file, "t", NAMES[:2], pens.PENS, pens.Forfeit(0))
    ann = visit(serve().url + "?table=t", key="0")
    ann.sees(f"{NAMES[1]} wins.", "#winners")
    for width, height in SIZES:
        ann.page.set_viewport_size({"width": width, "height": height})
        assert ann.page.evaluate("document.documentElement.scrollWidth") == width


def luminance(colour):
    """As the Web Content Accessibility Guidelines define it."""
    parts = [int(part) / 255 for part in re.findall(r"\d+", colour)]
    red, green, blue = (p / 12.92 if p <= 0.04045 else ((p + 0.055) / 1.055) ** 2.4 for p in parts)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def test_letters_earned_or_not_have_a_contrast_of_at_least_four_and_a_half(visit, serve, file):
    lay_table(file, "t", NAMES[:3], pens.SPOONS, pens.Penalize(1), pens.Forfeit(1), pens.Deal())
    letters = visit(serve().url + "?table=t", key="0")[".letters i"].evaluate_all(
        """letters => letters.map(letter => {
            const [own, seat] = [letter, letter.closest(".seat")].map(e => getComputedStyle(e));
            const ground = letter.className === "earned" ? own : seat;
            return [own.color, ground.backgroundColor, own.opacity * seat.opacity];
        })"""
    )
    assert len(letters) == 18
    for ink, ground, opacity in letters:
        dark, light = sorted([luminance(ink), luminance(ground)])
        assert ((light + 0.05) / (dark + 0.05) >= 4.5, opacity) == (True, 1)
