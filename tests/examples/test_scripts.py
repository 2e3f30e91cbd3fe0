import json
import re
import runpy
import subprocess
import sys

import pytest

from tests.helpers import ROOT

pytestmark = pytest.mark.slow


def printed(script, *arguments):
    command = [sys.executable, ROOT / "examples" / script, *arguments]
    return subprocess.check_output(command, text=True)


def test_the_flush_example_is_won_by_flushes():
    *rounds, last = printed("flush.py").splitlines()
    hands = [line.partition(" has ")[2].partition(";")[0].split() for line in rounds]
    assert {(len(hand), len({card[1] for card in hand})) for hand in hands} == {(5, 1)}
    assert last.endswith(" wins.")


def test_the_environment_example_plays_to_the_end():
    assert "wins." in printed("pens_env.py")


def test_a_little_practice_teaches_the_learner_to_beat_random_play():
    report = printed("learner.py", "--games", "600", "--trials", "200")
    intervals = [tuple(map(float, ends)) for ends in re.findall(r"\((.*)% to (.*)%\)", report)]
    untrained, _, against_random_play, against_random_cards = intervals
    assert untrained[1] < 40  # an even share is 25%
    assert against_random_play[0] > 75
    assert against_random_cards[0] > 25


def test_the_notebook_check_notices_a_change_to_any_form_of_a_picture():
    check = runpy.run_path(str(ROOT / ".ci/notebooks.py"))
    tour = check["nbformat"].read(ROOT / "examples/1-tour.ipynb", as_version=4)
    stored, noticed = check["printed"](tour), set()
    outputs = [output for cell in tour.cells for output in cell.get("outputs", ())]
    for forms in [output.get("data", output) for output in outputs]:
        for kind in forms.keys() - {"name", "output_type"} if "image/png" not in forms else ():
            forms[kind] += " "
            assert check["printed"](tour) != stored, kind
            forms[kind] = forms[kind][:-1]
            noticed.add(kind)
    assert noticed >= {"text", "text/plain", "text/html"}


def check_notebooks(*arguments):
    command = [sys.executable, ROOT / ".ci/notebooks.py", *arguments]
    return subprocess.run(command, capture_output=True, text=True)


def test_a_notebook_is_found_by_the_start_of_its_name():
    named = runpy.run_path(str(ROOT / ".ci/notebooks.py"))["notebook_named"]
    assert {named(name).name for name in ("2", "2-probability")} == {"2-probability.ipynb"}
    assert "'9' is neither a file nor one of 1-tour, " in check_notebooks("9").stderr


def test_a_notebook_with_a_widget_is_stale_until_it_is_renewed(tmp_path):
    import nbformat

    path = tmp_path / "widget.ipynb"
    cell = nbformat.v4.new_code_cell("import anywidget\nanywidget.AnyWidget()")
    nbformat.write(nbformat.v4.new_notebook(cells=[cell]), path)
    assert "widget.ipynb has changed in cells [0]" in check_notebooks(path).stderr
    check_notebooks(path, "--write")
    assert "model_id" not in path.read_text(encoding="utf-8")
    assert check_notebooks(path).stdout == "widget.ipynb ran.\n"


def test_a_short_run_notices_a_change_to_the_results_or_to_the_stored_output(tmp_path):
    import nbformat

    check = runpy.run_path(str(ROOT / ".ci/notebooks.py"))
    sources = ["EFFORT = 1  # of the samples", "100 * EFFORT", "2 * EFFORT", "3 * EFFORT"]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    check["renew"](notebook, tmp_path)
    assert check["printed"](notebook)[1] == "text/plain100"
    notebook.cells[2].source = "4 * EFFORT"
    notebook.cells[3].outputs[0].data["text/plain"] = "4"
    assert check["stale_cells"](notebook, tmp_path) == [2, 3]


@pytest.mark.parametrize(
    "script", sorted(ROOT.glob("examples/solutions/*.py")), ids=lambda script: script.stem
)
def test_the_worked_answers_hold(script):
    """Each script asserts the results that its notebook's exercises promise."""
    assert (ROOT / "examples" / script.name).with_suffix(".ipynb").is_file()
    assert printed(script)


@pytest.mark.parametrize("name", ["thumb", "odds"])
def test_a_worked_hand_in_is_the_code_of_its_notebook(name):
    cells = json.loads((ROOT / "examples/6-is-that-reach-real.ipynb").read_bytes())["cells"]
    taught = "".join(line for cell in cells for line in cell["source"])
    source = (ROOT / f"examples/solutions/6-hand-ins/{name}.py").read_text(encoding="utf-8")
    _, *parts, _ = source.split("\n\n\n")
    assert [part for part in parts if part not in taught] == []
