"""Tables: as text whose columns line up in a terminal, or as HTML."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from html import escape

_SKIN_TONE = "\U0001f3fb-\U0001f3ff"
_FLAG_LETTER = "\U0001f1e6-\U0001f1ff"
_PICTURE = "\u2190-\u2bff\U0001f000-\U0001faff"
_MAY_BE_EMOJI = f"{_PICTURE}#*0-9©®‼⁉™\u2139"
_DRESS = f"[\ufe0f\u20e3{_SKIN_TONE}\U000e0020-\U000e007f]"  # colour, keycap, skin, a flag's tags
_JOINED_ON = f"\u200d[{_PICTURE}]"
_LONG_EMOJI = f"[{_FLAG_LETTER}]{{2}}|[{_MAY_BE_EMOJI}](?:{_DRESS}|{_JOINED_ON})+"
_NEWEST_EMOJI = "[\U0001fa70-\U0001faff]"  # an older Python has no width for these


def glyphs(text: str) -> list[tuple[str, int]]:
    """Each character with the cells that it takes. An emoji of many code points is one of them."""
    found = re.finditer(f"({_LONG_EMOJI}|{_NEWEST_EMOJI})|.", text, re.DOTALL)
    return [(glyph[0], 2 if glyph[1] else _cells(glyph[0])) for glyph in found]


def _cells(letter: str) -> int:
    ends_a_korean_syllable = "\u1160" <= letter <= "\u11ff"
    if unicodedata.category(letter) in ("Mn", "Me", "Cf") or ends_a_korean_syllable:
        return 0
    return 2 if unicodedata.east_asian_width(letter) in "WF" else 1


def width(text: str) -> int:
    """The cells that text takes: two for a wide character or an emoji, none for an accent."""
    return len(text) if text.isascii() else sum(cells for _, cells in glyphs(text))


def columns(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    """A table of text. A column with nothing in it is left out."""
    used = [column for column in zip(headings, *rows, strict=True) if any(column[1:])]
    padded = []
    for column in used:
        widest = max(map(width, column))
        padded.append([cell + " " * (widest - width(cell)) for cell in column])
    return "\n".join("  ".join(line).rstrip() for line in zip(*padded, strict=True))


def html_table(headings: Iterable[str], rows: Iterable[Iterable[str]]) -> str:
    body = "".join(f"<tr>{tagged('td', *row)}</tr>" for row in rows)
    return f"<table><thead><tr>{tagged('th', *headings)}</tr></thead><tbody>{body}</tbody></table>"


def tagged(tag: str, *texts: str) -> str:
    """An element for each text, in which it stays text."""
    return "".join(f"<{tag}>{escape(text)}</{tag}>" for text in texts)
