"""The route of docs/teaching.md for a student with only a browser. It needs PyPI and npm."""

import json
import os
import re
import shlex
import subprocess
import sys

import pytest

from tests.helpers import ROOT

pytestmark = pytest.mark.slow

MANUAL = (ROOT / "docs/teaching.md").read_text(encoding="utf-8")
LESSON = """
import pens
from pens.bots import Veteran
from pens.live import Session

assert "<svg" in Session([Veteran(), Veteran()], seed=7).view._repr_svg_()
print(pens.__file__)
"""
# JupyterLite's `%pip` hands its names to micropip. Pyodide's own micropip and attrs are not in its
# npm package, so PyPI's stand in for them.
IN_PYODIDE = """
import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const [program, handout, ...others] = process.argv.slice(1);
const pyodide = await loadPyodide();
for (const wheel of others) {
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  pyodide.unpackArchive(new Uint8Array(readFileSync(wheel)), "wheel", { extractDir });
}
pyodide.FS.writeFile(handout, readFileSync(handout));
await pyodide.runPythonAsync(program);
"""


def run(*command, cwd):
    return subprocess.check_output(command, cwd=cwd, text=True)


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    _, *arguments, here = shlex.split(re.search(r"^python3 -m pip wheel .*", MANUAL, re.M)[0])
    run(sys.executable, *arguments, ROOT / here, cwd=folder)
    (built,) = (folder / "handout").iterdir()
    return built


def first_cells(wheel):
    """For a hosted kernel and for JupyterLite, with this wheel's version."""
    version = wheel.name.split("-")[1]
    return [re.sub(r"\d+\.\d+\.\d+", version, c) for c in re.findall(r"^%pip .*", MANUAL, re.M)]


def test_a_fresh_kernel_installs_the_wheel_in_its_first_cell(wheel, tmp_path):
    from nbclient import NotebookClient
    from nbformat import v4

    cells = [v4.new_code_cell(first_cells(wheel)[0]), v4.new_code_cell(LESSON)]
    apart = os.environ | {"PIP_TARGET": str(tmp_path), "PYTHONPATH": str(tmp_path)}
    ran = NotebookClient(v4.new_notebook(cells=cells)).execute(cwd=wheel.parent, env=apart)
    assert ran.cells[1].outputs[0].text.startswith(str(tmp_path))


def test_pyodide_installs_the_wheel_by_the_name_in_the_first_cell(wheel, tmp_path):
    pinned = json.loads((ROOT / ".ci/package.json").read_text())["devDependencies"]["pyodide"]
    run("npm", "install", "--no-audit", "--prefix", ".", f"pyodide@{pinned}", cwd=tmp_path)
    download = "-m pip download -q --only-binary :all: --python-version 3.14 attrs micropip"
    run(sys.executable, *download.split(), cwd=tmp_path)
    others = list(tmp_path.glob("*.whl"))
    (tmp_path / wheel.name).write_bytes(wheel.read_bytes())
    name = first_cells(wheel)[1].removeprefix("%pip install ")
    program = f"import micropip\nawait micropip.install({name!r})\n{LESSON}"
    node = ["node", "--input-type=module", "--eval", IN_PYODIDE, program, wheel.name, *others]
    assert "/site-packages/pens/" in run(*node, cwd=tmp_path)
