"""Run the notebooks, and fail if their stored text is out of date. With --write, store it."""

import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient


def printed(notebook):
    """Each cell's text and drawings. Plots are left out, since they vary with matplotlib."""
    return [
        "".join(
            output.get("text") or output.data.get("image/svg+xml") or output.data["text/plain"]
            for output in cell.get("outputs", ())
            if "image/png" not in output.get("data", ()) and output.get("name") != "stderr"
        )
        for cell in notebook.cells
    ]


for path in sorted((Path(__file__).parent.parent / "examples").glob("*.ipynb")):
    notebook = nbformat.read(path, as_version=4)
    stored = printed(notebook)
    NotebookClient(notebook, record_timing=False, timeout=900).execute()
    if "--write" in sys.argv:
        notebook.metadata.language_info = {"name": "python"}
        nbformat.write(notebook, path)
    elif printed(notebook) != stored:
        sys.exit(f"{path.name} now prints something else: run .ci/notebooks.py --write.")
    print(f"{path.name} ran.")
