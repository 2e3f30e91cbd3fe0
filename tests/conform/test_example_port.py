import runpy
import shutil

import pytest

from pens._cli import main
from tests.helpers import ROOT

pytestmark = pytest.mark.slow
needs_node = pytest.mark.skipif(not shutil.which("node"), reason="the example port needs Node")

PAGE = " ".join((ROOT / "docs/checking.md").read_text(encoding="utf-8").split())


@pytest.fixture(scope="module")
def script():
    return runpy.run_path(str(ROOT / ".ci/conform/wrong_ports.py"))


@needs_node
@pytest.mark.parametrize("flags", [[], ["--format", "3"]], ids=["usual", "newest"])
def test_the_example_port_agrees_as_the_docs_show(capsys, flags):
    assert main(["conform", *flags, "--", "node", str(ROOT / "examples/port/port.mjs")]) == 0
    assert capsys.readouterr().out.strip() in PAGE


def test_every_slip_still_fits_the_port_and_the_docs_count_them(script):
    count = sum(len(script["wrong_ports"](format)) for format in script["SLIPS"])
    assert f"all {count} wrong ports" in PAGE


@needs_node
def test_a_wrong_copy_of_the_example_port_is_caught(script, tmp_path, capsys):
    for name, text in script["wrong_ports"](2)["The later twin is discarded"].items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    assert main(["conform", "--", "node", str(tmp_path / "port.mjs")]) == 1
    report = capsys.readouterr().out
    assert '"type":"discard"' in report.splitlines()[4]
    assert "].state.hands[" in report
