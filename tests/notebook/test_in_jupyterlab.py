"""The widget, played in a real JupyterLab."""

import re

import pytest

from tests.lab import jupyterlab

pytestmark = pytest.mark.slow

# The table waits for the player as long as it takes, so a busy machine changes nothing.
SETUP = """
import pens
from pens.bots import Collector
from pens.live import Timing
from pens.notebook import Game

class Broken(Collector):
    def pick(self, view, rng):
        raise RuntimeError("<i>no</i>")

def new(variant, *bots, **timing):
    bots = bots or [Collector("<b>$Ann$</b>", move_time=0.1), Collector("Bo", move_time=0.1)]
    return Game(bots, variant, seed=1, timing=Timing(**{"idle": None} | timing))
"""


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lab")
    with jupyterlab(folder) as address_of:
        yield folder, address_of


@pytest.fixture
def notebook(lab, browser, request):
    """Opens a notebook of these cells, and gives its page."""
    from nbformat import v4, write

    (folder, address_of), name = lab, request.node.name
    page = browser.new_page(viewport={"width": 1300, "height": 1900})
    page.set_default_timeout(120_000)
    errors = []
    page.on("pageerror", lambda error: "blob:" in (error.stack or "") and errors.append(error))

    def opened(*sources):
        kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
        cells = [v4.new_code_cell(source) for source in (SETUP, *sources)]
        write(v4.new_notebook(cells=cells, metadata=kernel), folder / f"{name}.ipynb")
        page.goto(address_of(name))
        page.get_by_text("| Idle").wait_for()
        run_cell(page, 0)
        return page

    yield opened
    page.close()
    assert not errors


def run_cell(page, number):
    cell = page.locator(".jp-Cell").nth(number)
    cell.locator(".cm-content").click()
    page.keyboard.press("Control+Enter")
    cell.locator(".jp-InputPrompt").get_by_text(re.compile(r"\d")).wait_for()
    return cell.locator(".jp-OutputArea")


def says(game, part, words):
    game.locator(f".pens-{part}").get_by_text(words).wait_for()


def test_a_round_is_played_by_clicking_and_the_next_cell_reads_the_record(notebook):
    mine = "[a for a in game.record.actions if getattr(a, 'seat', None) == 0]"
    page = notebook(
        "game = new(pens.SPOONS, after_round=60)\ngame",
        f"print(*(type(a).__name__ for a in {mine}), game.times[0], {mine}[1].card.name)",
    )
    game = run_cell(page, 1)
    game.get_by_role("button", name="Start").click()
    says(game, "prompt", "Draw a card")
    game.locator("[data-spot=pile]").click()
    says(game, "prompt", "Discard a card")
    card = game.locator("[data-name='card 4']")
    discarded = card.get_attribute("aria-label")
    card.click()
    says(game, "log", f"You discard the {discarded}.")
    says(game, "picture text", "<b>$Ann$</b>")
    game.get_by_role("button", name="Grab").click()
    says(game, "prompt", "You touch a spoon with no set.")
    says(game, "countdown", "Next deal in")
    assert game.locator("b, mjx-container").count() == 0
    assert run_cell(page, 2).inner_text().strip() == f"Draw Discard Feint Grab 0.8 {discarded}"
    says(game, "prompt", "The game is paused.")


def test_keys_alone_play_one_of_two_games_and_jupyterlab_hears_none(notebook):
    page = notebook(
        "one, two = new(pens.PENS, after_round=60), new(pens.PENS)\ndisplay(one, two)",
        "print(len(one.times) > 0, len(two.times))",
    )
    output = run_cell(page, 1)
    one, two = (output.locator(".pens-game").nth(number) for number in (0, 1))
    says(two, "prompt", "to start")
    for _ in range(20):
        if not one.evaluate("game => game.matches(':focus-within')"):
            page.keyboard.press("Tab")
    page.keyboard.press("Space")
    says(one, "prompt", "Choose a card")
    for key in "1abddmxf":  # each of these but the last would change the notebook
        page.keyboard.press(key)
    says(one, "log", "You pass")
    says(one, "log", "You reach")
    page.keyboard.press("Space")
    says(one, "prompt", "The game is paused.")
    page.keyboard.press("Space")
    says(one, "prompt", "Choose a card")
    page.keyboard.press("n")
    says(one, "prompt", "You touch a pen with no set")
    assert page.locator(".jp-CodeCell").count() == page.locator(".jp-Cell").count() == 3
    assert run_cell(page, 2).inner_text().strip() == "True 0"


def test_a_bots_error_is_shown_and_an_idle_player_can_come_back(notebook):
    page = notebook("new(pens.PENS, Broken(), Collector(), idle=8)")
    game = run_cell(page, 1)
    game.locator(".pens-table").click()
    says(game, "faults", "<i>no</i>")
    says(game, "prompt", "A bot has your seat")
    game.get_by_role("button", name="Carry on").click()
    says(game, "log", "You pass")
    says(game, "countdown", "A bot plays for you in")
