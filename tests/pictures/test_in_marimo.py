"""A notebook run by real marimo, which strips event handlers from any HTML outside a frame."""

import pytest

pytestmark = pytest.mark.slow

NOTEBOOK = """
import marimo

app = marimo.App()

@app.cell
def _():
    import pens
    record = pens.bots.play([pens.bots.Collector(name) for name in ("Ann", "Bo")], seed=1)
    record
    return pens, record

@app.cell
def _(pens, record):
    pens.to_html(record)

@app.cell
def _(pens, record):
    next(pens.replay(record))

@app.cell
def _(pens):
    pens.to_svg("Ah Kd")
"""


@pytest.fixture(scope="module")
def page(browser, marimo):
    folder, address_of = marimo
    (folder / "pictures.py").write_text(NOTEBOOK)
    with browser.new_page(viewport={"width": 1200, "height": 2400}) as page:
        page.set_default_timeout(120_000)
        page.goto(address_of("pictures"))
        yield page


def test_pictures_show_in_marimo(page):
    for words in "Ann deals round 1.", "ace of hearts and king of diamonds":
        assert page.get_by_alt_text(words).last.evaluate("i => i.decode().then(() => i.width)")


@pytest.mark.parametrize("cell", [0, 1], ids=["a record", "to_html"])
def test_a_replay_steps_in_marimo(page, cell):
    replay = page.locator("iframe").nth(cell).content_frame
    replay.get_by_text("Next").click()
    assert replay.locator("output").inner_text().startswith("2/")
    assert "trust the notebook" not in replay.locator("body").inner_text()
    assert replay.locator("summary").evaluate("e => e.getBoundingClientRect().bottom < innerHeight")
