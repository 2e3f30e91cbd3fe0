"""Tables and figures in the docs agree with their sources."""

import re

import pens
from tests.helpers import ROOT

PAGE = (ROOT / "docs/variants.md").read_text(encoding="utf-8")


def test_the_table_of_presets_builds_the_presets():
    table = [
        line.split("|")[1:-1]
        for line in PAGE.partition("| game |")[0].splitlines()
        if line.startswith("| ")
    ]
    knobs, *columns = zip(*[[cell.strip(" `") for cell in row] for row in table], strict=True)
    built = {}
    for name, *cells in columns:
        changes = {knob: cell for knob, cell in zip(knobs[1:], cells, strict=True) if cell}
        passing = getattr(pens, changes.pop("passing", "Ring"))()
        built[name] = pens.Variant(passing=passing).replace(**changes)
    assert built == pens.PRESETS


def test_the_stall_figure_is_the_notebooks():
    figure = re.search(r"[\d.]+% of [\d,]+ rounds can never end \(.*?\)", " ".join(PAGE.split()))[0]
    assert figure in (ROOT / "examples/3-folk-advice.ipynb").read_text(encoding="utf-8")
