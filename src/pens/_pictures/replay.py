"""A record as HTML that steps through the game by itself, with no kernel behind it.

Where scripts may not run, as in an untrusted notebook, it is the first deal and the game in words.
Where they may, that picture's `onload` turns it into the replay.
"""

from __future__ import annotations

import json
from html import escape
from importlib.resources import files
from itertools import islice
from types import EllipsisType

import attrs

from .._engine.record import Record, seats_in, viewer_of
from .._values.checks import instance
from .._values.players import Seat
from .._words.narrator import Reader, report
from .film import film_of, moments_of
from .layout import layout_of
from .markup import Html, image, page
from .scene import scene_of
from .table import table_svg

# Frames times seats: 5,000 frames at a table of four. It keeps a notebook to a few megabytes.
MAX_SEAT_FRAMES = 20_000
SPEEDS = (1, 4, 16)

_SCRIPT = escape(files(__package__).joinpath("replay.js").read_text("utf-8"))
_NO_SCRIPTS = (
    "To step through this game, trust the notebook or run the cell again. "
    "In marimo, show it with mo.iframe."
)
_CONTROLS_HEIGHT = 200
_FINGER_SIZED = "min-width:64px;height:44px;margin:0;font:inherit;touch-action:manipulation"
# Some sites' style sheets make a plain button look like text.
_BUTTON = (
    f"{_FINGER_SIZED};padding:0 4px;color:inherit;background:#8882;border:1px solid #888;"
    "border-radius:6px;cursor:pointer"
)
# These stop a notebook from setting a name with dollar signs as mathematics.
_NOT_MATHEMATICS = "mathjax_ignore tex2jax_ignore"


def to_html(record: Record, *, seat: Seat | EllipsisType | None = ...) -> str:
    """A replay, as a web page that needs no server. In a notebook, it displays.

    Args:
        record: The game, finished or not.
        seat: Whose eyes to see it through; `None` is a spectator. The page then holds nothing that
            they could not know. Leave it out to show every hand, every bluff and the seed.

    Raises:
        PensError: If it is not a `Record`, holds an action that the rules refuse, or has no such
            seat.
    """
    return html_of(record, seat)


def html_of(record: Record, reader: Reader = ..., opens_at_the_end: bool = False) -> Html:
    seats = seats_in(instance(record, Record, "The record"))
    reader = ... if reader is ... else viewer_of(record, reader)
    most = MAX_SEAT_FRAMES // seats
    is_long = len(record.actions) >= most
    moments = list(islice(moments_of(record, reader, skip_card_moves=is_long), most + 1))
    remark = "This game is long, so card moves are skipped." if is_long else ""
    if len(moments) > most:
        remark += f" Only its first {most:,} frames are shown."
        moments.pop()

    last = len(moments) - 1
    start = last if opens_at_the_end else min(1, last)
    still = scene_of(moments[start].table)
    # Newcomers' places are kept free from the start, so that nobody moves when they join.
    bottom_seat = reader if isinstance(reader, int) else 0
    layout = attrs.evolve(layout_of(still), seats=seats, bottom_seat=bottom_seat)
    title, words = f"A replay of {record.variant.name}", escape("\n".join(report(record, reader)))
    film = json.dumps(film_of(title, moments, layout), separators=(",", ":"))
    # In single quotes, the film's many double quotes need no escaping.
    film = escape(film, quote=False).replace("'", "&#x27;")
    controls = _controls(start, last, is_timed=moments[-1].time > 0)
    body = (
        f"<div data-film='{film}' class=\"{_NOT_MATHEMATICS}\" "
        f'style="max-width:{layout.size[0]}px;overflow-wrap:anywhere">'
        f"{image(table_svg(still), on_load=_SCRIPT)}<p>{_NO_SCRIPTS}</p>"
        f'<div data-controls style="display:none">{controls}'
        f"<div>{remark}</div></div>"
        '<details open><summary style="padding-block:13px">The game in words</summary>'
        f'<pre style="max-height:24em;overflow:auto;white-space:pre-wrap">{words}</pre>'
        "</details></div>"
    )
    return page(title, body, height=layout.size[1] + _CONTROLS_HEIGHT)


def _controls(start: int, last: int, is_timed: bool) -> str:
    by_move = (
        f"{_button('back', 'Back')}{_button('next', 'Next')}"
        f'<input type="range" min="0" max="{last}" value="{start}" aria-label="Move" '
        f'style="flex:1;width:0;{_FINGER_SIZED}">'
    )
    faster = _button("earlier", "&laquo; Round", "Previous round")
    faster += _button("later", "Round &raquo;", "Next round")
    if is_timed:
        speeds = "".join(f'<option value="{speed}">{speed}&times;</option>' for speed in SPEEDS)
        faster += _button("play", "Play")
        faster += f'<select aria-label="Speed" style="{_BUTTON}">{speeds}</select>'
    return (
        '<div style="display:flex;flex-wrap:wrap;gap:6px;margin:4px 0">'
        f'<div style="display:flex;gap:6px;flex:1 0 240px">{by_move}</div>'
        f'<div style="display:flex;gap:6px">{faster}</div></div><output></output>'
    )


def _button(name: str, text: str, label: str = "") -> str:
    labelled = f' aria-label="{label}"' if label else ""
    return f'<button type="button" name="{name}"{labelled} style="{_BUTTON}">{text}</button>'
