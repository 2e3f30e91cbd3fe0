import runpy
import shutil

import pytest

from pens._cli import main
from tests.conform.test_timed import STORED, line_of
from tests.helpers import ROOT

pytestmark = pytest.mark.slow
needs_node = pytest.mark.skipif(not shutil.which("node"), reason="the example port needs Node")

PAGE = " ".join((ROOT / "docs/checking.md").read_text(encoding="utf-8").split())


@pytest.fixture(scope="module")
def script():
    return runpy.run_path(str(ROOT / "tools/conform/wrong_ports.py"))


@needs_node
@pytest.mark.parametrize("flags", [[], ["--time"]], ids=["game", "time"])
def test_the_example_port_agrees_as_the_docs_show(capsys, flags):
    assert main(["conform", *flags, "--", "node", str(ROOT / "examples/port/port.mjs")]) == 0
    assert capsys.readouterr().out.strip() in PAGE


def test_every_mistake_still_fits_the_port_and_the_docs_count_them(script):
    assert f"all {len(script['wrong_ports'](timed=False))} mistakes in the game" in PAGE
    assert f"all {len(script['wrong_ports'](timed=True))} in its clock" in PAGE


@needs_node
def test_the_games_catch_every_tenth_mistake_in_the_game(script):
    tenth = dict(list(script["wrong_ports"](timed=False).items())[::10])
    caught = script["catches"](tenth, script["default_lines"](False))
    assert [name for name, game in caught.items() if not game] == []


@needs_node
def test_the_timed_games_catch_every_mistake_in_the_clock(script):
    caught = script["catches"](script["wrong_ports"](timed=True), script["default_lines"](True))
    assert [name for name, game in caught.items() if not game] == []


@needs_node
def test_so_do_the_stored_cases(script):
    lines = list(map(line_of, STORED["cases"]))
    caught = script["catches"](script["wrong_ports"](timed=True), lines, as_stored=True)
    assert [name for name, case in caught.items() if not case] == []


@pytest.fixture
def report_on(script, tmp_path, capsys):
    def report(mistake, timed):
        for name, text in script["wrong_ports"](timed)[mistake].items():
            (tmp_path / name).write_text(text, encoding="utf-8")
        flags = ["--time"] if timed else []
        assert main(["conform", *flags, "--", "node", str(tmp_path / "port.mjs")]) == 1
        return capsys.readouterr().out.splitlines()

    return report


@needs_node
def test_a_wrong_copy_of_the_example_port_is_caught(report_on):
    *_, move, path, _, _ = report_on("The later twin is discarded", timed=False)
    assert '"type":"discard"' in move
    assert "].state.hands[" in path


@needs_node
def test_a_wrong_clock_is_caught_in_a_few_messages(report_on):
    heading, *_, got = report_on("10.14 Two pauses need two ends", timed=True)
    assert heading.endswith("cut down to 3 moves:")
    assert got == 'got:      "host"'
