"""Pieces of SVG.

They use no ids, classes or style sheets, so that many pictures can share a page, and each paints
its own background, so that it reads on any theme.
"""

from functools import lru_cache
from html import escape

from .._values.cards import JOKER, SUIT_SYMBOLS, SUITS, Card
from .._words.tables import glyphs

CARD_WIDTH, CARD_HEIGHT = 27, 40
CARD_STEP = CARD_WIDTH + 2
CHIP_WIDTH, CHIP_HEIGHT = 27, 16
FELT, PANEL, PAPER, INK = "#1d5c43", "#123c2c", "#fffdf7", "#1b1b1b"
PALE, GOLD, RED, BLUE, ALARM = "#c9e4d6", "#ffd45e", "#c0182a", "#3156a3", "#ff9587"
TRACK, PURPLE = "#4b9074", "#6a2c9c"
SMALLEST_TEXT = 11

_TOKENS = {
    "pen": f'<path d="M-3-16h6v24l-3 8-3-8z" fill="{GOLD}"/>'
    f'<path d="M-3-16h6v7h-6z" fill="{RED}"/>',
    "spoon": '<path d="M-1.5-3h3l1 19h-5z" fill="#e6eaee"/>'
    '<ellipse cy="-9" rx="5.5" ry="7.5" fill="#e6eaee"/>',
}
_ANY_TOKEN = f'<circle r="6.5" fill="{GOLD}" stroke="{INK}"/>'
_JESTER = (
    f'<path d="M-4 0Q-4-9 0-13Q4-9 4 0z" fill="{RED}"/>'
    f'<path d="M-6 1Q-6-5-10-4Q-5-13 0-1Q5-13 10-4Q6-5 6 1z" fill="{PURPLE}"/>'
    '<g fill="#d99a00"><circle cx="-10" cy="-3" r="1.8"/><circle cx="10" cy="-3" r="1.8"/>'
    '<circle cy="-13" r="1.8"/></g><path d="M-5.5 1a5.5 8 0 0 0 11 0z" fill="#f6d2a8"/>'
    f'<path d="M-3 3h1.5m3 0h1.5M-2.5 5.3q2.5 2.5 5 0" fill="none" stroke="{INK}"/>'
)


def box(x: float, y: float, wide: float, high: float, fill: str, edge: str = "none") -> str:
    return (
        f'<rect x="{x:.0f}" y="{y:.0f}" width="{wide:.0f}" height="{high:.0f}" rx="5" '
        f'fill="{fill}" stroke="{edge}" stroke-width="1.5"/>'
    )


def label(x: float, y: float, text: str, size: int, fill: str, anchor: str = "middle") -> str:
    return (
        f'<text x="{x:.0f}" y="{y:.0f}" font-size="{size}" fill="{fill}" '
        f'text-anchor="{anchor}">{escape(text)}</text>'
    )


def line(x: float, y: float, text: str, size: int, fill: str, room: float) -> str:
    """A centred sentence, made smaller to fit, and cut only if that is not enough."""
    size = max(SMALLEST_TEXT, min(size, int(room / ems(text))))
    return label(x, y, fitted(text, size, room), size, fill)


@lru_cache(maxsize=1024)  # a replay draws the same names in every frame
def ems(text: str) -> float:
    """An estimate of the width of text, in font sizes: an SVG cannot measure its own."""
    return sum(_glyph_ems(glyph, cells) for glyph, cells in glyphs(text))


def _glyph_ems(glyph: str, cells: int) -> float:
    if cells != 1:
        return 0.63 * cells
    if glyph in " .,:!'fijlrt":
        return 0.32
    return 0.57 + 0.15 * glyph.isupper() + 0.25 * (glyph in "MWmw@%" or glyph > "\u024f")


@lru_cache(maxsize=1024)
def fitted(text: str, size: int, room: float) -> str:
    """Text cut to fit, and never in the middle of an emoji."""
    if ems(text) * size <= room:
        return text
    kept, left = "", room / size - 1
    for glyph, cells in glyphs(text):
        if (left := left - _glyph_ems(glyph, cells)) < 0:
            break
        kept += glyph
    return kept + "…"


def placed(x: float, y: float, shape: str) -> str:
    return f'<g transform="translate({x:.0f} {y:.0f})">{shape}</g>'


def face(x: float, y: float, card: Card) -> str:
    paper, middle = box(x, y, CARD_WIDTH, CARD_HEIGHT, PAPER, "#777"), x + CARD_WIDTH / 2
    if card is JOKER:
        return paper + placed(middle, y + 18, _JESTER) + label(middle, y + 36, "Joker", 9, PURPLE)
    rank, symbol, colour = _marks(card)
    return (
        paper + label(middle, y + 17, rank, 16, colour) + label(middle, y + 35, symbol, 19, colour)
    )


def chip(x: float, y: float, card: Card) -> str:
    """A card in one line, for a pile that is spread out."""
    rank, symbol, colour = ("Jkr", "", PURPLE) if card is JOKER else _marks(card)
    text = label(x + CHIP_WIDTH / 2, y + 12, rank + symbol, 12, colour)
    return box(x, y, CHIP_WIDTH, CHIP_HEIGHT, PAPER) + text


def _marks(card: Card) -> tuple[str, str, str]:
    # The selector asks for the plain symbol, where a phone would show an emoji.
    symbol = SUIT_SYMBOLS[SUITS.index(card.suit)] + "\ufe0e"
    return card.rank.replace("T", "10"), symbol, RED if card.suit in "dh" else INK


def back(x: float, y: float) -> str:
    return box(x, y, CARD_WIDTH, CARD_HEIGHT, BLUE, PAPER)


def heap(x: float, y: float, count: int, name: str) -> str:
    """A face-down pile, with its size on top and its name below."""
    middle = x + CARD_WIDTH / 2
    base = back(x, y) if count else box(x, y, CARD_WIDTH, CARD_HEIGHT, "none", "#6f9a86")
    size = label(middle, y + 25, str(count), 13 if count < 1000 else 10, PAPER)
    return base + size + label(middle, y + CARD_HEIGHT + 15, name, 11, PALE)


def token(x: float, y: float, name: str) -> str:
    return placed(x, y, _TOKENS.get(name, _ANY_TOKEN))


def arrowhead(x: float, y: float, degrees: float) -> str:
    turned = f"translate({x:.0f} {y:.0f}) rotate({degrees:.0f})"
    return f'<path d="M-4-7l9 7-9 7z" transform="{turned}" fill="{PALE}"/>'
