from itertools import combinations
from xml.etree import ElementTree

import pytest

import pens
from pens.bots import Collector, play
from tests.helpers import after, ann_has_aces, bo_will_draw_a_king, no_sets

SVG = "{http://www.w3.org/2000/svg}"
HOSTILE = ["<img src=x onerror=alert(1)>", "'\"&amp;", "</svg><script>1</script>"]


def texts(subject):
    return [text.text for text in ElementTree.fromstring(subject._repr_svg_()).iter(f"{SVG}text")]


def faces(subject):
    return sum(1 for text in texts(subject) if text and text[0] in "♣♦♥♠")


def test_a_card_has_its_name_as_its_text_alternative():
    picture = ElementTree.fromstring(pens.Card("T", "h")._repr_svg_())
    assert (picture.get("role"), picture.find(f"{SVG}title").text) == ("img", "10 of hearts")


def test_hands_are_face_up_as_the_viewer_may_know_them():
    game, over = no_sets(), pens.grab(no_sets(), 0)
    subjects = [game, pens.view(game, 1), pens.view(game, None), pens.view(over, None)]
    assert list(map(faces, subjects)) == [12, 4, 0, 12]
    assert "Ac" not in pens.view(game, 1)._repr_svg_()


def test_a_picture_tells_the_turn_the_letters_and_the_ending():
    over = after(bo_will_draw_a_king(), pens.Feint(0), pens.Grab(2))
    assert "Cy touches a spoon with no set, baited by Ann." in texts(over)
    assert {"S", "It is Cy's turn.", "40", "2 left"} <= set(texts(pens.deal(pens.eliminate(over))))


def test_print_gives_a_tidy_table():
    game = after(ann_has_aces(pens.PENS.replace(lives=2)), pens.Choose(1, "Qs"), pens.Grab(0))
    assert str(pens.view(game, 1)).splitlines() == [
        "Pens, round 1. Ann has a pen: scramble!",
        "seat  name  hand         passes  score    notes",
        "0     Ann   ?? ?? ?? ??          2 lives  dealer, safe",
        "1     Bo    Kc Kd Kh Qs  Qs      2 lives  ready",
        "2     Cy    ?? ?? ?? ??          2 lives",
        "On the table: 1 token.",
    ]


def test_columns_line_up_round_wide_characters():
    lines = str(pens.new_game(["王小明", "Bo"], seed=1)).splitlines()
    assert lines[1:3] == ["seat  name    notes", "0     王小明  dealer"]


@pytest.mark.parametrize("players", [*range(2, 15), 40, 256])
def test_seats_stay_inside_the_picture_and_clear_of_each_other(players):
    picture = ElementTree.fromstring(
        pens.deal(pens.new_game(players, pens.SPOONS, seed=1))._repr_svg_()
    )
    boxes = [
        [int(r.get(key)) for key in ("x", "y", "width", "height")]
        for r in picture.iter(f"{SVG}rect")
    ]
    (_, _, wide, high), seats = boxes[0], [box for box in boxes if box[3] == 92]
    assert len(seats) == players
    assert all(0 <= x <= wide - w and 0 <= y <= high - h for x, y, w, h in seats)
    assert all(
        abs(a[0] - b[0]) >= a[2] or abs(a[1] - b[1]) >= a[3] for a, b in combinations(seats, 2)
    )


def test_names_stay_text():
    game = pens.deal(pens.new_game(HOSTILE, pens.PENS.replace(name=HOSTILE[2]), seed=1))
    picture = ElementTree.fromstring(game._repr_svg_())
    assert {e.tag.removeprefix(SVG) for e in picture.iter()} == {
        "svg",
        "title",
        "desc",
        "rect",
        "text",
        "g",
        "path",
    }
    assert all(name in picture.find(f"{SVG}desc").text for name in HOSTILE)


def test_a_long_replay_skips_card_moves_and_says_so():
    record = play([Collector()] * 8, pens.SPOONS, seed=1)
    html = record._repr_html_()
    assert len(record.actions) > 2500
    assert "card moves are skipped" in html
    assert " draws " not in html


def test_replays_on_one_page_step_by_themselves(browser):
    record = play([Collector(name) for name in HOSTILE], seed=1)
    page, last = browser.new_page(), len(record.actions)
    page.set_content(record._repr_html_() * 2)
    one, other = page.locator("[data-film]").all()
    one.get_by_text("Back").click()
    assert one.locator("output").inner_text() == f"0/{last} Before the deal."
    assert other.locator("output").inner_text() == f"1/{last} {HOSTILE[0]} deals round 1."
    assert (
        "♠" in one.locator("svg").text_content(),
        "♠" in other.locator("svg").text_content(),
    ) == (False, True)
    other.get_by_label("Move").press("End")
    assert other.locator("output").inner_text().endswith(" wins.")
    assert page.locator("img, script").count() == 0
