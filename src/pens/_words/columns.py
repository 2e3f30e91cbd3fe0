"""Text in columns that line up in a terminal."""

import unicodedata
from collections.abc import Sequence


def width(text: str) -> int:
    """The cells that text takes: two for a wide character, none for an accent."""
    visible = (letter for letter in text if unicodedata.category(letter) not in ("Mn", "Me", "Cf"))
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in visible)


def columns(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    """A table of text. A column with nothing in it is left out."""
    used = [column for column in zip(headings, *rows, strict=True) if any(column[1:])]
    padded = []
    for column in used:
        widest = max(map(width, column))
        padded.append([cell + " " * (widest - width(cell)) for cell in column])
    return "\n".join("  ".join(line).rstrip() for line in zip(*padded, strict=True))
