import csv
import io
from contextlib import redirect_stdout
from itertools import count
from pathlib import Path
from typing import NamedTuple

import pytest

from pens._cli import main


class Marked(NamedTuple):
    out: Path
    printed: str

    @property
    def rows(self):
        with (self.out / "marks.csv").open(encoding="utf-8-sig", newline="") as file:
            return {row.pop("name"): row for row in csv.DictReader(file)}

    def page(self, name):
        return (self.out / f"{name}.html").read_text("utf-8")


@pytest.fixture(scope="session")
def class_of(tmp_path_factory):
    def write(files):
        folder = tmp_path_factory.mktemp("class") / "hand ins"
        folder.mkdir()
        for name, source in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(source, "utf-8")
        return folder

    return write


@pytest.fixture(scope="session")
def mark(tmp_path_factory):
    """Runs the command. Unless a test says otherwise, no busy machine can reach the time limit."""
    outs = (tmp_path_factory.mktemp("marks") for _ in count())

    def run(*paths, flags="", seed="--seed 1"):
        out, usual = next(outs), f"--games 4 --jobs 1 --time-limit 60 {seed}"
        with redirect_stdout(io.StringIO()) as printed:
            status = main(
                ["mark", *map(str, paths), "--out", str(out), *f"{usual} {flags}".split()]
            )
        assert status == 0
        return Marked(out, printed.getvalue())

    return run
