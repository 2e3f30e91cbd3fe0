"""Tables and figures in the docs agree with their sources."""

import re
from typing import Literal, get_args, get_origin

import attrs

import pens
from tests.helpers import ROOT


def page(name):
    return (ROOT / f"docs/{name}.md").read_text(encoding="utf-8")


PAGE = page("variants")


def table(heading):
    """The cells of the table whose first line starts so, by row."""
    lines = PAGE[PAGE.index(heading) :].partition("\n\n")[0].splitlines()
    return [[cell.strip() for cell in line.split("|")[1:-1]] for line in lines if "---" not in line]


def test_the_table_of_knobs_has_every_knob_and_option():
    documented = {}
    for knobs, kind, meaning, _ in table("| knob | for |")[1:]:
        documented |= dict.fromkeys(re.findall(r"`(\w+)`", knobs), (kind, meaning))
    owners = {}
    for kind, owner in ("both", pens.Variant), ("Ring", pens.Ring), ("Stock", pens.Stock):
        for field in attrs.fields(owner):
            owners[field.name] = "both" if field.name in owners else kind
            options = get_args(field.type) if get_origin(field.type) is Literal else ()
            assert all(f'`"{option}"`' in documented[field.name][1] for option in options), field
    assert {knob: kind for knob, (kind, _) in documented.items()} == owners


def test_the_table_of_goals_shows_a_set_for_each():
    examples = {name.strip("`"): hand.strip("`") for name, _, hand in table("| goal |")[1:]}
    missing = {name: pens.GOALS[name].missing(pens.cards(hand)) for name, hand in examples.items()}
    assert missing == dict.fromkeys(pens.GOALS, 0)


def test_every_file_of_house_rules_is_described():
    files = {path.name for path in (ROOT / "examples").glob("*.toml")}
    assert set(re.findall(r"\(`([\w-]+\.toml)`\)", PAGE)) == files


def test_the_table_of_presets_builds_the_presets():
    rows = [[cell.strip("`") for cell in row] for row in table("| knob | `pens` |")]
    knobs, *columns = zip(*rows, strict=True)
    built = {}
    for name, *cells in columns:
        changes = {
            knob: int(cell) if cell.isdigit() else cell
            for knob, cell in zip(knobs[1:], cells, strict=True)
            if cell
        }
        passing = getattr(pens, changes.pop("passing", "Ring"))()
        built[name] = pens.Variant(passing=passing).replace(**changes)
    assert built == pens.PRESETS


def test_the_stall_figure_is_the_notebooks():
    figure = re.search(r"[\d.]+% of [\d,]+ rounds can never end \(.*?\)", " ".join(PAGE.split()))[0]
    assert figure in (ROOT / "examples/3-folk-advice.ipynb").read_text(encoding="utf-8")


def test_the_picture_is_what_its_example_draws():
    names = {}
    exec(re.search(r"```python\n(.*?)```", page("pictures"), re.S)[1], names)
    assert (ROOT / "docs/state.svg").read_text("utf-8").strip() == pens.to_svg(names["game"])


def test_a_reader_with_only_a_clone_finds_every_field_of_news_and_of_a_view():
    drawn = page("frontends").partition("## What a client draws")[2].partition("\n## ")[0]
    of_a_view = page("rules-data").partition("### 9.5")[2].partition("\n### ")[0]
    for kind, text in (pens.live.News, drawn), (pens.View, drawn + of_a_view):
        assert [name for name in dir(kind) if name[0] != "_" and f"`{name}`" not in text] == []
