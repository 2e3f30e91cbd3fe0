"""Check that `pens conform` catches every mistake in the two files beside this one.

python tools/conform/wrong_ports.py [--time] [--seed S]

A mistake is a name, and then pairs of lines: `- ` and some text of the port in examples/port/, with
\\n for a line break, and `+ ` and the text to put in its place.
"""

import argparse
import json
import subprocess
import sys
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from pens._conform.command import GAMES, SEED
from pens._conform.games import games
from pens._conform.messages import timed_games

HERE = Path(__file__).resolve().parent
RIGHT = {path.name: path.read_text("utf-8") for path in HERE.glob("../../examples/port/*.mjs")}


def wrong_ports(timed):
    """By the name of each mistake, the files of a port that makes it."""
    listed = HERE / ("clock_mistakes.txt" if timed else "mistakes.txt")
    ports = {}
    for mistake in listed.read_text("utf-8").split("\n\n"):
        name, *lines = mistake.splitlines()
        files = dict(RIGHT)
        for old, new in zip(lines[::2], lines[1::2], strict=True):
            old = old[2:].replace("\\n", "\n")
            homes = [file for file in files if (file == "clock.mjs") == timed]
            found = [file for file in homes for _ in range(files[file].count(old))]
            assert len(found) == 1, f"{name}: its text must be found once"
            files[found[0]] = files[found[0]].replace(old, new[2:])
        ports[name] = files
    return ports


def default_lines(timed, seed=SEED):
    return [game.question() for game in islice((timed_games if timed else games)(seed), GAMES)]


def catches(ports, lines, as_stored=False):
    """By the name of each port, the number of a line that it answers wrongly, or 0.

    With `as_stored`, only as much of an answer counts as docs/conformance-time.json gives.
    """
    job = json.dumps({"lines": lines, "ports": [RIGHT, *ports.values()], "asStored": as_stored})
    with TemporaryDirectory() as folder:
        command = ["node", HERE / "wrong_ports.mjs", folder]
        printed = subprocess.check_output(command, input=job.encode())
    return dict(zip(ports, map(int, printed.split()), strict=True))


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--time", action="store_true")
    parser.add_argument("--seed", default=SEED)
    options = parser.parse_args()
    caught = catches(wrong_ports(options.time), default_lines(options.time, options.seed))
    for name, game in sorted(caught.items(), key=lambda each: each[1] or GAMES + 1):
        print(f"{game or 'none':>4}  {name}")
    print(f"The games catch {sum(map(bool, caught.values()))} of {len(caught)} wrong ports.")
    sys.exit(0 if all(caught.values()) else 1)
