"""Measure pens beside its peers, and against its targets. docs/performance.md gives the method.

python examples/benchmark.py [--quick] [--only PART...] [--against CHECKOUT]
"""

import argparse
import os
import platform
from importlib.metadata import version
from pathlib import Path

from measuring import earlier, marking, moves, rooms, scaling, waits

PARTS = {"moves": moves, "waits": waits, "rooms": rooms, "scaling": scaling}


def line(figure):
    verdict = ""
    if figure.at_least is not None:
        verdict = f"at least {figure.at_least}{', MISSED' * (figure.value < figure.at_least)}"
    elif figure.at_most is not None:
        verdict = f"at most {figure.at_most}{', MISSED' * (figure.value > figure.at_most)}"
    return f"{figure.name:<56}{figure.value:>8.2f}  {verdict}".rstrip()


def main():
    parser = argparse.ArgumentParser(description="Measure pens beside its peers.")
    parser.add_argument("--quick", action="store_true", help="only show that the benchmark runs")
    names = [*PARTS, "marking"]
    parser.add_argument("--only", nargs="*", choices=names, default=names, help="some parts")
    parser.add_argument(
        "--against", type=Path, help="a checkout of an earlier release, to time too"
    )
    options = parser.parse_args()
    scale, repeats = (1, 1) if options.quick else (20, 11)
    if options.quick:
        print("A quick run: its figures are too noisy to meet or miss a target.")

    print(f"Python {platform.python_version()}, {os.cpu_count()} cores")
    if "moves" in options.only:
        print(", ".join(f"{name} {version(name)}" for name in ("open-spiel", "rlcard", "chess")))
    parts = [PARTS[part].figures(scale, repeats) for part in PARTS if part in options.only]
    if "marking" in options.only:
        parts.append(marking.figures(scale, repeats, options.against))
    if options.against:
        parts.append(earlier.figures(options.against, scale, repeats))
    for figures in parts:
        print()
        for figure in figures:
            print(line(figure), flush=True)


if __name__ == "__main__":
    main()
