"""Run the notebooks, and fail if their stored output is out of date. With --write, store it.

A notebook that sets `EFFORT` is checked on a tenth of its samples, against digests that --write
took from such a run. The seeds are the same, so a change in the games shows there too.
"""

import argparse
import sys
from copy import deepcopy
from hashlib import sha256
from pathlib import Path

import nbformat
from nbclient import NotebookClient

NOTEBOOKS = sorted((Path(__file__).parent.parent / "examples").glob("*.ipynb"))
WIDGET = "application/vnd.jupyter.widget-view+json"
FULL_EFFORT, LESS_EFFORT = "EFFORT = 1 ", "EFFORT = 0.1 "


def notebook_named(name):
    """A path, or the start of the name of one example, such as `2` or `2-probability`."""
    if Path(name).is_file():
        return Path(name)
    found = [path for path in NOTEBOOKS if path.name.startswith(name)]
    if len(found) != 1:
        choices = ", ".join(path.stem for path in NOTEBOOKS)
        raise argparse.ArgumentTypeError(f"{name!r} is neither a file nor one of {choices}")
    return found[0]


def shown(output):
    """An output in each of its forms, but for those that vary with matplotlib or pandas."""
    if "text" in output:
        return output.text
    if "image/png" in output.data:
        return "a plot"
    forms = sorted((kind, str(form)) for kind, form in output.data.items())
    return "".join(kind + form for kind, form in forms if 'class="dataframe"' not in form)


def printed(notebook):
    """By cell. A kernel may cut the same text into other pieces, so they are joined."""
    return ["".join(map(shown, cell.get("outputs", ()))) for cell in notebook.cells]


def run(notebook, folder):
    client = NotebookClient(notebook, record_timing=False, store_widget_state=False, timeout=900)
    client.execute(cwd=folder)
    notebook.metadata.language_info = {"name": "python"}
    notebook.metadata.pop("widgets", None)
    for cell in notebook.cells:
        if "outputs" in cell:  # warnings differ by machine, and hold its paths
            cell.outputs = [output for output in cell.outputs if output.get("name") != "stderr"]
        for output in cell.get("outputs", ()):
            # A widget has a random id, and lives only as long as its kernel.
            if output.get("data", {}).pop(WIDGET, None):
                output.data["text/plain"] = "Run this cell to see its widget."


def rerun(notebook, folder):
    """What each cell prints now, with less effort if the notebook allows it."""
    trial = deepcopy(notebook)
    for cell in trial.cells:
        cell.source = cell.source.replace(FULL_EFFORT, LESS_EFFORT)
    run(trial, folder)
    return printed(trial)


def digests(notebook, folder):
    """By cell, of the stored output together with that of a short run."""
    pairs = zip(printed(notebook), rerun(notebook, folder), strict=True)
    return [sha256(repr(pair).encode()).hexdigest()[:8] for pair in pairs]


def has_effort(notebook):
    return any(FULL_EFFORT in cell.source for cell in notebook.cells)


def renew(notebook, folder):
    run(notebook, folder)
    if has_effort(notebook):
        for cell, digest in zip(notebook.cells, digests(notebook, folder), strict=True):
            if cell.cell_type == "code":
                cell.metadata.digest = digest


def stale_cells(notebook, folder):
    if has_effort(notebook):
        stored = [cell.metadata.get("digest") for cell in notebook.cells]
        now = digests(notebook, folder)
    else:
        stored, now = printed(notebook), rerun(notebook, folder)
    code = [n for n, cell in enumerate(notebook.cells) if cell.cell_type == "code"]
    return [n for n in code if now[n] != stored[n]]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    about = "a path, or the start of an example's name, such as 2; by default, all"
    parser.add_argument("names", nargs="*", type=notebook_named, help=about)
    parser.add_argument("--write", action="store_true")
    options = parser.parse_args()
    for path in options.names or NOTEBOOKS:
        notebook = nbformat.read(path, as_version=4)
        if options.write:
            renew(notebook, path.parent)
            nbformat.write(notebook, path)
        elif stale := stale_cells(notebook, path.parent):
            sys.exit(f"{path.name} has changed in cells {stale}: run .ci/notebooks.py --write.")
        print(f"{path.name} ran.")


if __name__ == "__main__":
    main()
