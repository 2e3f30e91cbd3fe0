"""Check that the games of `pens conform` catch every slip in the files beside this one.

python .ci/conform/wrong_ports.py [SEED]

The slips of each format are in a file of their own, and meet the games of that format.
A slip is a name, and then pairs of lines: `- ` and some text of the port in examples/port/, with
\\n for a line break, and `+ ` and the text to put in its place.
"""

import json
import subprocess
import sys
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from pens._conform.command import GAMES, SEED
from pens._conform.games import games
from pens._conform.protocol import question

HERE = Path(__file__).resolve().parent
RIGHT = {path.name: path.read_text("utf-8") for path in HERE.glob("../../examples/port/*.mjs")}
SLIPS = {int(path.stem.split("_")[-1]): path for path in sorted(HERE.glob("slips_*.txt"))}


def wrong_ports(format):
    """By the name of each slip, the files of a port that makes it."""
    ports = {}
    for slip in SLIPS[format].read_text("utf-8").split("\n\n"):
        name, *lines = slip.splitlines()
        files = RIGHT
        for old, new in zip(lines[::2], lines[1::2], strict=True):
            old = old[2:].replace("\\n", "\n")
            assert "".join(files.values()).count(old) == 1, f"{name}: its text must be found once"
            files = {file: text.replace(old, new[2:]) for file, text in files.items()}
        ports[name] = files
    return ports


def catches(format, seed=SEED):
    """By the name of each slip, the number of a game that catches it, or 0."""
    ports = wrong_ports(format)
    sent = [question(game) for game in islice(games(seed, format), GAMES)]
    job = json.dumps({"games": sent, "ports": [RIGHT, *ports.values()]}).encode()
    with TemporaryDirectory() as folder:
        printed = subprocess.check_output(["node", HERE / "wrong_ports.mjs", folder], input=job)
    return dict(zip(ports, map(int, printed.split()), strict=True))


if __name__ == "__main__":
    caught = {}
    for format in SLIPS:
        caught |= catches(format, *sys.argv[1:2])
    for name, game in sorted(caught.items(), key=lambda each: each[1] or GAMES + 1):
        print(f"{game or 'none':>4}  {name}")
    print(f"The games catch {sum(map(bool, caught.values()))} of {len(caught)} wrong ports.")
    sys.exit(0 if all(caught.values()) else 1)
