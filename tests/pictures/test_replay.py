import json
import re
from html import unescape

import attrs
import pytest

import pens
from pens.bots import Collector, play
from tests.helpers import bad_value
from tests.live.rooms import ANN_HAS_ACES, dealt

HOSTILE = ["<img src=x onerror=alert(1)>", "'\"&amp;", "</svg><script>1</script>"]


def test_a_replay_is_ascii_text_that_displays_itself():
    record = play([Collector("Zoë"), Collector("王")], seed=1)
    html = pens.to_html(record)
    assert html.isascii()
    assert html.startswith("<!doctype html>")
    assert html._repr_html_() == html[html.index("<div") :]
    assert record._repr_html_().endswith(html._repr_html_())


def test_only_a_record_is_replayed():
    with bad_value("must be of type Record"):
        pens.to_html(pens.new_game(2, seed=1))


def captions(html):
    film = json.loads(unescape(re.search("data-film='(.*?)'", html)[1]))
    return [frame[0] for frame in film["frames"]]


def spoons(seed, bo, cy, stock, *more):
    """Ann's cards are always the same. The round is unfinished, so no hand is ever shown."""
    moves = [pens.Deal(hands={0: "Ac Ad Ah 2s", 1: bo, 2: cy}, stock=f"{stock} 3c")]
    moves += [pens.Draw(1), pens.Discard(1, bo[:2]), pens.Draw(2, "pile"), *more]
    moves += [pens.Discard(2, cy[:2]), pens.Draw(0, "stock")]
    return pens.Record(["Ann", "Bo", "Cy"], pens.SPOONS, seed, moves)


def ring(seed, bo, cy):
    moves = [pens.Deal(hands={0: "Ac Ad Ah Qs", 1: bo, 2: cy}), pens.Choose(1, bo[:2])]
    moves += [pens.Choose(2, "As"), pens.PassTick({0: "Qs"})]
    return pens.Record(["Ann", "Bo", "Cy"], pens.PENS, seed, moves)


@pytest.mark.parametrize(
    "records",
    [
        (
            spoons("one", "Kc Kd Kh Ks", "9c 9d 8h 8s", "4c"),
            spoons("two", "5c 6d 7h Ts", "Jc Jd Qh 2h", "4d", pens.Race({})),
        ),
        (ring("one", "Kc Kd Kh Ks", "Qc Qd Qh As"), ring("two", "Qc Kd Qh Ks", "Kc Qd Kh As")),
    ],
    ids=["stock", "ring"],
)
def test_games_that_a_seat_cannot_tell_apart_have_the_same_replay_for_it(records):
    for seat, pages in (0, 1), (1, 2), (None, 1):
        assert len({pens.to_html(record, seat=seat) for record in records}) == pages
    assert len({pens.to_html(record) for record in records}) == 2


def test_a_seats_replay_tells_its_own_cards_and_never_the_seed():
    html = pens.to_html(spoons("the-secret", "Kc Kd Kh Ks", "9c 9d 8h 8s", "4c"), seat=2)
    assert captions(html)[2:5] == [
        "Bo draws a card from the stock.",
        "Bo discards a card.",
        "You draw the king of clubs from the pile.",
    ]
    assert "Spoons, with you, Ann and Bo." in html
    assert "the-secret" not in html


def test_a_seat_is_a_spectator_before_it_joins_and_once_it_is_out():
    round = [pens.Deal(), pens.Draw(1)]
    moves = [*round, pens.Forfeit(2), pens.AddPlayer("Di"), pens.Forfeit(3), *round]
    record = pens.Record(["Ann", "Bo", "Cy"], pens.SPOONS, 1, moves)
    html = pens.to_html(record, seat=3)
    assert captions(html)[4:6] == ["You join the game.", "You leave the game."]
    assert " of clubs" not in html
    assert not re.search(r"\\u266[0356]", html)
    assert re.search(r"\\u266[0356]", pens.to_html(record, seat=2))
    with bad_value("A seat", "0 to 3"):
        pens.to_html(record, seat=4)


@pytest.mark.slow
@pytest.mark.parametrize(("width", "height"), [(320, 568), (390, 844), (667, 375)])
def test_a_saved_replay_fits_a_phone_and_a_finger(browser, tmp_path, width, height):
    record = spoons("x" * 300, "Kc Kd Kh Ks", "9c 9d 8h 8s", "4c")
    record = attrs.evolve(record, times=range(len(record.actions)))
    (tmp_path / "game.html").write_text(pens.to_html(record))
    size = {"width": width, "height": height}
    with browser.new_page(viewport=size, is_mobile=True, has_touch=True) as page:
        page.goto((tmp_path / "game.html").as_uri())
        page.get_by_text("Next").tap()
        assert page.inner_text("output").startswith("2/")
        assert page.evaluate("scrollY") == 0
        assert page.locator("svg").bounding_box()["width"] > 0.8 * width
        for control in page.locator("button, input, select").all():
            box = control.bounding_box()
            assert min(box["width"], box["height"]) >= 44
            assert box["y"] + box["height"] <= height
        page.get_by_text("The game in words").tap()
        assert page.evaluate("[innerWidth, document.documentElement.scrollWidth]") == [width] * 2


@pytest.mark.slow
def test_a_long_replay_skips_card_moves_and_says_so():
    record = play([Collector()] * 8, pens.SPOONS, seed=1)
    html = pens.to_html(record)
    assert len(record.actions) > 2500
    assert "card moves are skipped" in html
    assert " draws " not in html


@pytest.mark.slow
def test_replays_on_one_page_step_by_themselves(browser):
    record = play([Collector(name) for name in HOSTILE], seed=1)
    page, last = browser.new_page(), len(record.actions)
    page.set_content(pens.to_html(record) * 2)
    one, other = page.locator("[data-film]").all()
    one.get_by_text("Back").click()
    assert one.locator("output").inner_text() == f"0/{last} Before the deal."
    assert other.locator("output").inner_text() == f"1/{last} {HOSTILE[0]} deals round 1."
    assert "♠" not in one.locator("svg").text_content()
    assert "♠" in other.locator("svg").text_content()
    other.get_by_label("Move").press("End")
    assert other.locator("output").inner_text().endswith(" wins.")
    assert page.locator("img, script").count() == 0
    assert "trust the notebook" not in page.inner_text("body")


@pytest.mark.slow
def test_a_table_that_grows_stays_inside_the_picture_and_nobody_moves(browser):
    newcomers = [pens.AddPlayer(f"Late {number}") for number in range(11)]
    page = browser.new_page(viewport={"width": 1400, "height": 1000})
    page.set_content(pens.to_html(pens.Record(["Ann", "Bo"], pens.PENS, 1, newcomers)))
    picture = page.locator("svg")
    bo_at_first = picture.get_by_text("Bo", exact=True).bounding_box()
    page.get_by_label("Move").press("End")
    assert page.inner_text("output") == "11/11 Late 10 joins the game."
    assert picture.get_by_text("Bo", exact=True).bounding_box() == bo_at_first
    frame, names = picture.bounding_box(), picture.get_by_text("Late").all()
    assert len(names) == 11
    for box in (name.bounding_box() for name in names):
        assert 0 < box["x"] - frame["x"] < frame["width"] - box["width"]
        assert 0 < box["y"] - frame["y"] < frame["height"] - box["height"]


@pytest.mark.slow
@pytest.mark.parametrize("moves", [0, 5])
def test_with_no_scripts_a_replay_is_a_picture_and_the_game_in_words(browser, moves):
    record = pens.Record(2, pens.PENS, 1, play([Collector()] * 2, seed=1).actions[:moves])
    page = browser.new_context(java_script_enabled=False).new_page()
    page.set_content(pens.to_html(record))
    assert page.get_by_alt_text("Seat 1, Player 1").is_visible()
    assert "\n".join(pens.narrate(record)) in page.inner_text("body")
    assert not page.get_by_text("Next").is_visible()


@pytest.mark.slow
def test_a_replay_starts_even_if_its_picture_loads_before_the_rest_has_arrived(browser):
    html = pens.to_html(play([Collector()] * 2, seed=1))
    page, cut = browser.new_page(), html.index("<p>")
    page.evaluate(
        """async ([first, rest]) => {
            document.open();
            document.write(first);
            await new Promise(loaded => document.images[0].addEventListener('load', loaded));
            document.write(rest);
            document.close();
        }""",
        [html[:cut], html[cut:]],
    )
    page.wait_for_load_state()
    assert page.get_by_text("Next").is_visible()


def test_only_those_who_may_know_are_told_a_bluff_from_a_grab():
    room = dealt(ANN_HAS_ACES)
    room.submit(1, pens.Feint(1), 1)
    room.submit(0, pens.Grab(0), 2)
    whole, bo, spectator = (pens.to_html(room.record, seat=seat) for seat in (..., 1, None))
    assert captions(whole)[2:] == [
        "Bo reaches for a token. It is a bluff.",
        "Ann reaches for a token. It is a real grab.",
    ]
    assert captions(bo)[2:] == ["You reach for a token. It is a bluff.", "Ann reaches for a token."]
    assert captions(spectator)[2:] == ["Bo reaches for a token.", "Ann reaches for a token."]
    assert ("(seed 7)" in whole, "(seed 7)" in spectator) == (True, False)


@pytest.mark.slow
@pytest.mark.parametrize("width", [320, 360, 390, 430])
@pytest.mark.parametrize("variant", [pens.PENS, pens.SPOONS], ids=["pens", "spoons"])
def test_names_and_ranks_can_be_read_on_an_upright_phone(browser, tmp_path, width, variant):
    record = pens.Record(["Ann", "Bo", "Cy", "Di", "Ed"], variant, 1, [pens.Deal()])
    (tmp_path / "game.html").write_text(pens.to_html(record))
    with browser.new_page(viewport={"width": width, "height": 800}, is_mobile=True) as page:
        page.goto((tmp_path / "game.html").as_uri())
        texts = page.locator("svg text").filter(has_text=re.compile("^(Ann|Bo|Cy|Di|Ed|[AKQJ])$"))
        heights = texts.evaluate_all(
            "all => all.map(text => text.getAttribute('font-size') * text.getScreenCTM().d)"
        )
        assert len(heights) > 5
        assert min(heights) >= 11
        corners = {(*text.bounding_box().values(),)[:2] for text in texts.all()}
        assert len(corners) == len(heights)
        assert all(0 < x < width for x, _ in corners)


@pytest.mark.slow
def test_a_replay_plays_at_its_speed_and_jumps_by_rounds(browser):
    moves = [pens.Deal(), pens.Feint(0), pens.Redeal(), pens.Feint(1), pens.Redeal()]
    page = browser.new_page()
    page.clock.install(time=0)
    page.set_content(pens.to_html(pens.Record(2, pens.PENS, 1, moves, [1, 3, 10, 50, 90])))
    page.clock.pause_at(1000)

    def frame_after(button, seconds=0):
        if button:
            page.get_by_role("button", name=button, exact=True).click()
        page.clock.run_for(round(seconds * 1000))
        return int(page.inner_text("output").partition("/")[0])

    assert [frame_after("Next round") for _ in range(3)] == [3, 5, 5]
    assert [frame_after("Previous round") for _ in range(2)] == [3, 1]
    assert [frame_after("Play", 1.9), frame_after("", 0.2), frame_after("Pause", 60)] == [1, 2, 2]
    page.get_by_label("Speed").select_option("16")
    assert [frame_after("Play", 2.8), frame_after("", 0.3), frame_after("", 9)] == [3, 4, 5]
    assert frame_after("Play") == 0
    page.set_content(pens.to_html(pens.Record(2, pens.PENS, 1, moves)))
    assert page.get_by_role("button").count() == 4
