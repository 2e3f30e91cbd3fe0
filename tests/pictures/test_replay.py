import pytest

import pens
from pens.bots import Collector, play
from tests.helpers import bad_value

HOSTILE = ["<img src=x onerror=alert(1)>", "'\"&amp;", "</svg><script>1</script>"]


def test_a_replay_is_ascii_text_that_displays_itself():
    record = play([Collector("Zoë"), Collector("王")], seed=1)
    html = pens.to_html(record)
    assert html.isascii()
    assert html == html._repr_html_() == record._repr_html_()


def test_only_a_record_is_replayed():
    with bad_value("must be of type Record"):
        pens.to_html(pens.new_game(2, seed=1))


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
