"""Pieces of SVG.

They use no ids, classes or style sheets, so that many pictures can share a page, and each paints
its own background, so that it reads on any theme.
"""

from html import escape

from .._values.cards import SUIT_SYMBOLS, SUITS, Card
from .._words.columns import width

CARD_WIDTH, CARD_HEIGHT = 27, 40
FELT, PANEL, PAPER, INK = "#1d5c43", "#123c2c", "#fffdf7", "#1b1b1b"
PALE, GOLD, RED, BLUE, ALARM = "#c9e4d6", "#ffd45e", "#c0182a", "#3156a3", "#ff9587"

_RANK_NAMES = {"A": "ace", "K": "king", "Q": "queen", "J": "jack", "T": "10"}
_SUIT_NAMES = dict(zip(SUITS, ("clubs", "diamonds", "hearts", "spades"), strict=True))
_TOKENS = {
    "pen": f'<path d="M-3-16h6v24l-3 8-3-8z" fill="{GOLD}"/>'
    f'<path d="M-3-16h6v7h-6z" fill="{RED}"/>',
    "spoon": '<path d="M-1.5-3h3l1 19h-5z" fill="#e6eaee"/>'
    '<ellipse cy="-9" rx="5.5" ry="7.5" fill="#e6eaee"/>',
}
_ANY_TOKEN = f'<circle r="6.5" fill="{GOLD}" stroke="{INK}"/>'


def picture(size: tuple[int, int], title: str, description: str, body: str) -> str:
    wide, high = size
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {wide} {high}" width="{wide}" '
        f'height="{high}" style="max-width:100%;height:auto" role="img" '
        f'font-family="Arial,Helvetica,sans-serif"><title>{escape(title)}</title>'
        f"<desc>{escape(description)}</desc>{body}</svg>"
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


def fitted(text: str, size: int, room: float) -> str:
    """Text cut to fit, by an estimate of its width: an SVG cannot measure its own."""

    def wide(part: str) -> float:
        broad = sum(0.2 * letter.isupper() + 0.3 * (letter in "MWmw@%") for letter in part)
        return size * (0.53 * width(part) + broad)

    if wide(text) <= room:
        return text
    while text and wide(text) + size > room:
        text = text[:-1]
    return text + "…"


def face(x: float, y: float, card: Card) -> str:
    colour = RED if card.suit in "dh" else INK
    # The selector asks for the plain symbol, where a phone would show an emoji.
    symbol = SUIT_SYMBOLS[SUITS.index(card.suit)] + "\ufe0e"
    middle = x + CARD_WIDTH / 2
    return (
        box(x, y, CARD_WIDTH, CARD_HEIGHT, PAPER, "#777")
        + label(middle, y + 17, card.rank.replace("T", "10"), 16, colour)
        + label(middle, y + 35, symbol, 19, colour)
    )


def back(x: float, y: float) -> str:
    return box(x, y, CARD_WIDTH, CARD_HEIGHT, BLUE, PAPER)


def heap(x: float, y: float, count: int, name: str) -> str:
    """A face-down pile, with its size on top and its name below."""
    middle = x + CARD_WIDTH / 2
    base = back(x, y) if count else box(x, y, CARD_WIDTH, CARD_HEIGHT, "none", "#6f9a86")
    size = label(middle, y + 25, str(count), 13 if count < 1000 else 10, PAPER)
    return base + size + label(middle, y + CARD_HEIGHT + 15, name, 11, PALE)


def token(x: float, y: float, name: str) -> str:
    return f'<g transform="translate({x:.0f} {y:.0f})">{_TOKENS.get(name, _ANY_TOKEN)}</g>'


def card_svg(card: Card) -> str:
    name = f"{_RANK_NAMES.get(card.rank, card.rank)} of {_SUIT_NAMES[card.suit]}"
    size = (2 * CARD_WIDTH + 4, 2 * CARD_HEIGHT + 4)
    return picture(size, name, str(card), f'<g transform="scale(2)">{face(1, 1, card)}</g>')
