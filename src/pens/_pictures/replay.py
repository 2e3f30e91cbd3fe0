"""A record as HTML that steps through the game by itself, with no kernel behind it.

Where scripts may not run, as in an untrusted notebook, it is the first deal and the game in words.
Where they may, that picture's `onload` turns it into the replay.
"""

from __future__ import annotations

import json
from collections.abc import Iterator
from html import escape
from itertools import islice
from typing import TypeAlias

import attrs

from .._engine.record import Record, opening, replay
from .._engine.view import view
from .._values.actions import AddPlayer, CardMove, PassTick
from .._values.checks import instance, whole_number
from .._values.players import Seat
from .._values.state import State
from .._values.view import View
from .._words.narrator import report
from .layout import Layout, layout_of
from .markup import Html, image, page, picture
from .scene import caption, caption_for, scene_of
from .table import pieces, table_svg

Moment: TypeAlias = tuple[str, State | View]
"""A caption, and the table to draw with it."""

# Frames times seats: 5,000 frames at a table of four. It keeps a notebook to a few megabytes.
MAX_SEAT_FRAMES = 20_000

# Handlers sit on the elements and find their own replay, so several can share a page.
# The picture may load before the controls that follow it have arrived.
_START = """
const start = () => {
  const root = this.closest('[data-film]');
  root.film = JSON.parse(root.dataset.film);
  root.querySelector('output').parentNode.style.display = '';
  root.querySelector('p').remove();
  root.querySelector('details').open = false;
  this.outerHTML = root.film.screen;
  root.querySelector('input').dispatchEvent(new Event('input'));
};
if (document.readyState == 'loading') document.addEventListener('DOMContentLoaded', start);
else start();
"""
_SHOW_FRAME = """
const root = this.closest('[data-film]');
const [caption, ...used] = root.film.frames[this.value];
root.querySelector('svg > g').innerHTML = used.map(i => root.film.pieces[i]).join('');
root.querySelector('output').textContent = this.value + '/' + this.max + ' ' + caption;
"""
_NUDGE = """
const slider = this.parentNode.querySelector('input');
slider.value = Number(slider.value) + Number(this.value);
slider.dispatchEvent(new Event('input'));
"""
_NO_SCRIPTS = (
    "To step through this game, trust the notebook or run the cell again. "
    "In marimo, show it with mo.iframe."
)
_CONTROLS_HEIGHT = 150
_FINGER_SIZED = "min-width:64px;height:44px;margin:0;font:inherit;touch-action:manipulation"
# These stop a notebook from setting a name with dollar signs as mathematics.
_NOT_MATHEMATICS = "mathjax_ignore tex2jax_ignore"


def to_html(record: Record, *, seat: Seat | None = None) -> str:
    """A replay, as a web page that needs no server. In a notebook, it displays.

    Args:
        record: The game, finished or not.
        seat: Whose eyes to see it through. The page then holds nothing that this seat could not
            know. With `None`, which here is no spectator, it shows every hand and the seed.

    Raises:
        PensError: If it is not a `Record`, holds an action that the rules refuse, or has no such
            seat.
    """
    return html_of(record, seat)


def html_of(record: Record, seat: Seat | None = None) -> Html:
    actions = instance(record, Record, "The record").actions
    seats = len(record.players) + sum(type(action) is AddPlayer for action in actions)
    seat = None if seat is None else whole_number(seat, "A seat", 0, seats - 1)
    most = MAX_SEAT_FRAMES // seats
    is_long = len(actions) >= most
    moments = list(islice(_moments(record, seat, skip_card_moves=is_long), most + 1))
    remark = "This game is long, so card moves are skipped." if is_long else ""
    if len(moments) > most:
        remark += f" Only its first {most:,} frames are shown."
        moments.pop()

    start = min(1, len(moments) - 1)
    still = scene_of(moments[start][1])
    # Newcomers' places are kept free from the start, so that nobody moves when they join.
    layout = attrs.evolve(layout_of(still), seats=seats, bottom_seat=seat or 0)
    title, words = f"A replay of {record.variant.name}", escape("\n".join(report(record, seat)))
    body = (
        f"<div data-film='{_film(title, moments, layout)}' class=\"{_NOT_MATHEMATICS}\" "
        f'style="max-width:{layout.size[0]}px;overflow-wrap:anywhere">'
        f"{image(table_svg(still), on_load=_START)}<p>{_NO_SCRIPTS}</p>"
        f'<div style="display:none">{_controls(start, len(moments) - 1)}<div>{remark}</div></div>'
        '<details open><summary style="padding-block:13px">The game in words</summary>'
        f'<pre style="max-height:24em;overflow:auto;white-space:pre-wrap">{words}</pre>'
        "</details></div>"
    )
    return page(title, body, height=layout.size[1] + _CONTROLS_HEIGHT)


def _moments(record: Record, seat: Seat | None, skip_card_moves: bool) -> Iterator[Moment]:
    yield "Before the deal.", opening(record) if seat is None else _seen(opening(record), seat)
    for played in replay(record):
        if skip_card_moves and isinstance(played.action, CardMove | PassTick):
            continue
        if seat is None:
            yield caption(played), played.state
        elif said := caption_for(played, seen := _seen(played.state, seat)):
            yield said, seen


def _seen(state: State, seat: Seat) -> View:
    """A newcomer is a spectator until they join."""
    return view(state, seat if seat < len(state.players) else None)


def _film(title: str, moments: list[Moment], layout: Layout) -> str:
    """Every frame, as a caption and the numbers of its pieces, ready for an attribute."""
    numbers: dict[str, int] = {}
    frames = [
        [
            said,
            *(numbers.setdefault(part, len(numbers)) for part in pieces(scene_of(table), layout)),
        ]
        for said, table in moments
    ]
    screen = picture(layout.size, title, "The caption below tells each move.", "<g></g>")
    film = {"screen": screen, "pieces": list(numbers), "frames": frames}
    # In single quotes, the film's many double quotes need no escaping.
    return escape(json.dumps(film, separators=(",", ":")), quote=False).replace("'", "&#x27;")


def _controls(start: int, last: int) -> str:
    button = f'<button type="button" style="{_FINGER_SIZED}" onclick="{_NUDGE}"'
    return (
        '<div style="display:flex;gap:6px;margin:4px 0">'
        f'{button} value="-1">Back</button>{button} value="1">Next</button>'
        f'<input type="range" min="0" max="{last}" value="{start}" aria-label="Move" '
        f'style="flex:1;{_FINGER_SIZED}" oninput="{_SHOW_FRAME}"></div><output></output>'
    )
