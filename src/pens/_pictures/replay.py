"""A record as HTML that steps through the game by itself, with no kernel behind it.

Where scripts may not run, as in an untrusted notebook, it is the first deal and the game in words.
Where they may, that picture's `onload` turns it into the replay.
"""

from __future__ import annotations

import json
from collections.abc import Iterator
from html import escape
from itertools import islice

import attrs

from .._engine.record import Record, opening, replay
from .._values.actions import AddPlayer, CardMove, PassTick
from .._values.state import State
from .._words.narrator import narrate
from .layout import Layout, layout_of
from .markup import Html, image, picture
from .scene import caption, scene_of
from .table import pieces, table_svg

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
_CONTROLS_HEIGHT = 130
# These stop a notebook from setting a name with dollar signs as mathematics.
_NOT_MATHEMATICS = "mathjax_ignore tex2jax_ignore"


def to_html(record: Record) -> str:
    """A replay with every hand open, as HTML that needs no server. In a notebook, it displays.

    Raises:
        PensError: If it is not a `Record`, or holds an action that the rules refuse.
    """
    report = escape("\n".join(narrate(record)))
    seats = len(record.players) + sum(type(action) is AddPlayer for action in record.actions)
    most = MAX_SEAT_FRAMES // seats
    is_long = len(record.actions) >= most
    moments = list(islice(_moments(record, skip_card_moves=is_long), most + 1))
    remark = "This game is long, so card moves are skipped." if is_long else ""
    if len(moments) > most:
        remark += f" Only its first {most:,} frames are shown."
        moments.pop()

    start = min(1, len(moments) - 1)
    still = scene_of(moments[start][1])
    # Newcomers' places are kept free from the start, so that nobody moves when they join.
    layout = attrs.evolve(layout_of(still), seats=seats)
    page = (
        f"<div data-film='{_film(record, moments, layout)}' class=\"{_NOT_MATHEMATICS}\" "
        f'style="max-width:{layout.size[0]}px">'
        f"{image(table_svg(still), on_load=_START)}<p>{_NO_SCRIPTS}</p>"
        f'<div style="display:none">{_controls(start, len(moments) - 1)}<div>{remark}</div></div>'
        "<details open><summary>The game in words</summary>"
        f'<pre style="max-height:24em;overflow:auto;white-space:pre-wrap">{report}</pre>'
        "</details></div>"
    )
    # A file of ASCII reads the same whatever encoding a browser guesses for it.
    html = Html(page.encode("ascii", "xmlcharrefreplace").decode())
    html._height = layout.size[1] + _CONTROLS_HEIGHT
    return html


def _moments(record: Record, skip_card_moves: bool) -> Iterator[tuple[str, State]]:
    yield "Before the deal.", opening(record)
    for played in replay(record):
        if not (skip_card_moves and isinstance(played.action, CardMove | PassTick)):
            yield caption(played), played.state


def _film(record: Record, moments: list[tuple[str, State]], layout: Layout) -> str:
    """Every frame, as a caption and the numbers of its pieces, ready for an attribute."""
    numbers: dict[str, int] = {}
    frames = [
        [
            said,
            *(numbers.setdefault(part, len(numbers)) for part in pieces(scene_of(state), layout)),
        ]
        for said, state in moments
    ]
    title, about = f"A replay of {record.variant.name}", "The caption below tells each move."
    screen = picture(layout.size, title, about, "<g></g>")
    film = {"screen": screen, "pieces": list(numbers), "frames": frames}
    # In single quotes, the film's many double quotes need no escaping.
    return escape(json.dumps(film, separators=(",", ":")), quote=False).replace("'", "&#x27;")


def _controls(start: int, last: int) -> str:
    return (
        '<div style="display:flex;gap:6px;margin:4px 0">'
        f'<button type="button" value="-1" onclick="{_NUDGE}">Back</button>'
        f'<button type="button" value="1" onclick="{_NUDGE}">Next</button>'
        f'<input type="range" min="0" max="{last}" value="{start}" aria-label="Move" '
        f'style="flex:1" oninput="{_SHOW_FRAME}"></div><output></output>'
    )
