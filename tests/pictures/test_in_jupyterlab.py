"""A stored notebook, opened in a real JupyterLab, which strips the output of an untrusted one."""

import subprocess
import sys

import pytest

import pens
from pens.bots import Collector, play
from tests.lab import at_home_in

pytestmark = pytest.mark.slow

RECORD = play([Collector("$Ann$"), Collector("Bo"), Collector("Cy")], seed=1)
DEALT = next(pens.replay(RECORD))
SHOWN = [pens.JOKER, pens.view(DEALT.state, 1), DEALT, pens.to_svg("Ah Kd"), pens.to_html(RECORD)]
# With none, a dialog asks for one and holds the keyboard.
KERNEL = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}


def write_notebooks(folder):
    import nbformat
    from IPython.core.formatters import DisplayFormatter
    from nbformat import v4

    outputs = [v4.new_output("display_data", DisplayFormatter().format(v)[0]) for v in SHOWN]
    for name in "trusted", "untrusted":
        cells = [v4.new_code_cell(f"# {name}", outputs=outputs)]
        nbformat.write(v4.new_notebook(cells=cells, metadata=KERNEL), folder / f"{name}.ipynb")


@pytest.fixture(scope="module")
def open_notebook(browser, lab):
    folder, address_of = lab
    write_notebooks(folder)
    trust = "from nbformat.sign import TrustNotebookApp as app; app.launch_instance()"
    subprocess.run([sys.executable, "-c", trust, "trusted.ipynb"], check=True, **at_home_in(folder))

    def opened(name):
        page = browser.new_page(viewport={"width": 1200, "height": 2000})
        page.set_default_timeout(120_000)
        page.goto(address_of(name))
        page.get_by_text("The game in words").wait_for()
        return page.locator(".jp-OutputArea")

    return opened


def check_pictures(output):
    for words in "joker", "Seat 0, $Ann$: 4 cards face down", "ace of hearts and king of diamonds":
        assert output.get_by_alt_text(words).evaluate("img => img.decode().then(() => img.width)")
    assert output.locator("img:not([alt])").count() == 0


def test_an_untrusted_notebook_shows_the_pictures_and_tells_the_game(open_notebook):
    output = open_notebook("untrusted")
    check_pictures(output)
    assert output.locator("img").count() == len(SHOWN)
    assert [line for line in output.inner_text().splitlines() if line] == [
        "To step through this game, trust the notebook or run the cell again. "
        "In marimo, show it with mo.iframe.",
        "The game in words",
        *filter(None, pens.narrate(RECORD)),
    ]


def test_a_trusted_notebook_steps_through_the_replay(open_notebook):
    output = open_notebook("trusted")
    check_pictures(output)
    output.get_by_text("Next").dispatch_event("click")
    assert output.locator("output").inner_text().startswith("2/")
    assert output.locator("svg").get_by_text("$Ann$", exact=True).is_visible()
    assert "trust the notebook" not in output.inner_text()
    output.get_by_label("Move").press("ArrowRight")
    assert output.locator("output").inner_text().startswith("3/")
