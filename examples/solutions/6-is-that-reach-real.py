"""Worked answers to the exercises of 6-is-that-reach-real.ipynb."""

import csv
import runpy
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pens
from pens.bots import Collector, Veteran, simulate

HAND_INS = Path(__file__).with_name("6-hand-ins")

# 1 and 2, on fewer games than a full marking, to be quick.
with TemporaryDirectory() as out:
    command = [
        sys.executable,
        "-m",
        "pens",
        "mark",
        HAND_INS,
        "--seed=1",
        "--games=300",
        "--out",
        out,
    ]
    subprocess.run(command, check=True)
    with Path(out, "marks.csv").open(encoding="utf-8-sig") as sheet:
        places = {row["name"]: float(row["place"]) for row in csv.DictReader(sheet)}
assert places["bot thumb"] <= 2.30
assert places["bot odds"] <= 2.10


def result(bot, rival, threshold, games):
    bot.threshold, short_pig = threshold, pens.PRESETS["short-pig"]
    return simulate([bot, *[rival] * 3], short_pig, games=games, seed=1, reflexes={}).rows[0]


# 3. A low threshold follows too many bluffs, and a high one is little better than waiting.
Odds = runpy.run_path(str(HAND_INS / "odds.py"))["Odds"]
rows = {threshold: result(Odds(), Veteran(), threshold, 200) for threshold in (0.2, 0.6, 0.95)}
for threshold, row in rows.items():
    print(
        f"{threshold}: place {row['mean_place']:.2f}, {row['false_grabs']} false grabs in 200 games"
    )
assert min(rows, key=lambda threshold: rows[threshold]["mean_place"]) == 0.6
assert 30 < rows[0.6]["false_grabs"] < 70

# 4. Below 0, every reach is believed. Collectors never bluff, so each of theirs is real.
always = result(Odds(), Collector(jumpiness=0), -1, 100)["mean_place"]
print(f"Always following places {always:.2f} among collectors.")
assert always < 2
