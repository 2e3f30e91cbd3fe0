"""The games on offer: the library's presets, and the house rules in a folder."""

import json
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

import pens

ABOUT_PRESETS = {
    "pens": "All pass a card at once. Lose one round, and you are out.",
    "spoons": "Draw and discard in turn. Anyone's set starts the scramble. Six lives.",
    "pig": "Pens with three lives: spell P-I-G, and you are out.",
    "donkey": "Pens with six lives. It ends when someone spells D-O-N-K-E-Y.",
    "tongue": "Pens, but the last two players share the win.",
    "quick-spoons": "Spoons with no turns: cards go round as fast as you move. Five lives.",
    "short-pig": "Five rounds of Pig, with nobody out. Whoever has lost fewest wins.",
}

# The usual length of a game between four Veterans, as docs/variants.md has it.
MINUTES = {
    "pens": 1,
    "spoons": 50,
    "pig": 2,
    "donkey": 3,
    "tongue": 1,
    "quick-spoons": 15,
    "short-pig": 1,
}


class Game(NamedTuple):
    variant: pens.Variant
    about: str


def read_menu(folder: Path) -> dict[str, Game]:
    """The presets, then each TOML file in the folder. A file's opening comment describes it.

    Raises:
        PensError: If a file does not hold house rules.
    """
    menu = {
        key: Game(variant, f"{ABOUT_PRESETS[key]} About {MINUTES[key]} min.")
        for key, variant in pens.PRESETS.items()
    }
    files = sorted(folder.glob("[!.]*.[tT][oO][mM][lL]"))  # macOS and editors leave hidden ones
    return menu | {path.name: read_house_rules(path) for path in files}


def read_house_rules(path: Path) -> Game:
    try:
        content = path.read_bytes()
        variant = pens.read_variant(content)
    except (OSError, pens.PensError) as error:
        raise pens.PensError(f"{path}: {error}") from error
    text = content.decode(json.detect_encoding(content), "replace").strip()
    comment = takewhile(lambda line: line.startswith("#"), text.splitlines())
    return Game(variant, " ".join(line.lstrip("# ") for line in comment))
