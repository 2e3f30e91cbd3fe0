"""What only a real JupyterLab or a real marimo can show: their lines, their keys and their room."""

import re

import pytest

from tests.helpers import ROOT
from tests.lab import PATIENCE
from tests.notebook.helpers import out_of_view

# The table waits for the player as long as it takes, so a busy machine changes nothing.
SETUP = """\
import pathlib, time, pens
from pens.bots import Collector
from pens.live import Timing
from pens.notebook import Game
bots = [Collector(name, move_time=0.1) for name in ("<b>$Ann$</b>", "Bo", "Cy")]
game = Game(bots, pens.SPOONS, seed=1, timing=Timing(idle=None, after_round=600))
"""
BUSY = "while not pathlib.Path('done').exists(): time.sleep(0.05)"
MINE = "print(*(type(a).__name__ for a in game.record.actions if getattr(a, 'seat', 1) == 0))"


@pytest.fixture
def page(browser):
    page = browser.new_page(viewport={"width": 1100, "height": 650})
    page.set_default_timeout(PATIENCE)
    errors = []
    page.on("pageerror", lambda error: "blob:" in (error.stack or "") and errors.append(error))
    yield page
    page.close()
    assert not errors


def says(page, part, words):
    page.locator(f".pens-{part}").get_by_text(words).wait_for()


def play_a_turn(page):
    page.get_by_role("button", name="Start", exact=True).click()
    says(page, "prompt", "Draw a card")
    page.locator("[data-spot=pile]").click()
    says(page, "prompt", "Discard a card")
    assert out_of_view(page) == []
    card = page.locator("[data-name='card 4']").get_attribute("aria-label")
    for key in "abddmx5":  # in JupyterLab, each of these but the last would change the notebook
        page.keyboard.press(key)
    says(page, "log", f"You discard the {card}.")
    says(page, "picture text", "<b>$Ann$</b>")
    assert page.locator(".pens-game :is(b, mjx-container)").count() == 0


def test_in_jupyterlab(page, lab):
    from nbformat import v4, write

    def run_cell(number):
        cell = page.locator(".jp-Cell").nth(number)
        cell.locator(".cm-content").click()
        page.keyboard.press("Control+Enter")
        cell.locator(".jp-InputPrompt").get_by_text(re.compile(r"[\d*]")).wait_for()
        return cell

    folder, address_of = lab
    cells = [v4.new_code_cell(source) for source in (SETUP + "game", BUSY, MINE)]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    write(v4.new_notebook(cells=cells, metadata=kernel), folder / "game.ipynb")
    page.goto(address_of("game"))
    page.get_by_text("| Idle").wait_for()
    run_cell(0)
    play_a_turn(page)
    assert page.locator(".jp-CodeCell").count() == page.locator(".jp-Cell").count() == 3

    run_cell(1)
    says(page, "prompt", "The game is paused.")
    page.get_by_role("button", name="Carry on").click()
    says(page, "alert", "The kernel is busy or gone")
    page.mouse.wheel(0, 400)
    says(page, "prompt", "The game is paused.")
    (folder / "done").touch()

    page.keyboard.press("Space")
    says(page, "prompt", "Draw a card")
    page.keyboard.press("G")
    says(page, "prompt", "You touch a spoon with no set.")
    page.keyboard.press("Escape")
    page.keyboard.press("a")  # the notebook has its keys back, and this one adds a cell
    page.locator(".jp-Cell").nth(3).wait_for(state="attached")
    assert (
        run_cell(3).locator(".jp-OutputArea pre").inner_text().strip() == "Draw Discard Feint Grab"
    )


def test_in_marimo(page, marimo):
    folder, address_of = marimo
    cell = "".join(f"    {line}\n" for line in [*SETUP.splitlines(), "game"])
    (folder / "game.py").write_text(
        f"import marimo\napp = marimo.App()\n@app.cell\ndef _():\n{cell}"
    )
    page.goto(address_of("game"))
    play_a_turn(page)
    page.keyboard.press("Escape")
    says(page, "prompt", "The game is paused.")
    assert page.locator(".pens-game:focus-within").count() == 0


def test_the_tours_start_button_is_in_sight_on_a_laptop(page, lab):
    from nbformat import read, write

    folder, address_of = lab
    tour = read(ROOT / "examples/1-tour.ipynb", as_version=4)
    tour.cells, tour.cells[1].outputs = tour.cells[:3], []
    write(tour, folder / "tour.ipynb")
    page.set_viewport_size({"width": 1280, "height": 700})  # of 800, less the browser's own bars
    page.goto(address_of("tour"))
    page.get_by_text("| Idle").wait_for()
    page.locator(".jp-CodeCell .cm-content").click()
    page.keyboard.press("Control+Enter")
    page.get_by_role("button", name="Start", exact=True).wait_for()
    assert "pause" not in out_of_view(page)
