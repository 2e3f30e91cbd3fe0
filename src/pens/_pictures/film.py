"""A record as the frames of a replay, for `replay.js` to show.

A frame is drawn in parts: a backdrop, the middle, and each seat. Most parts recur from one move to
the next and are stored once. Each screen, wide or narrow, lays the same parts out in its own way.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from .._engine.record import Record, TimedReach, opening
from .._engine.rows import timed_steps
from .._engine.view import view, view_as_joined
from .._values.actions import CardMove, Feint, Grab, PassTick
from .._values.players import Seat
from .._values.state import State
from .._values.view import View
from .._words.log import how_slow
from .._words.narrator import Reader, may_know
from .._words.voice import Voice, onlooker
from .layout import Columns, Layout
from .markup import picture
from .scene import Scene, caption, caption_for, scene_of
from .table import backdrop, middle, narrow_backdrop, seat_panel

_KINDS = {"bluff": "It is a bluff.", "grab": "It is a real grab.", "sneak": "It was a sneak."}


class Moment(NamedTuple):
    caption: str
    table: State | View
    time: float  # the last that is known


def moments_of(record: Record, reader: Reader, skip_card_moves: bool) -> Iterator[Moment]:
    time, latest = 0.0, dict[Seat, TimedReach]()
    yield Moment("Before the deal.", _seen(opening(record), reader), time)
    for played, reaches, margin in timed_steps(record):
        action, outcome, time = played.action, played.state.outcome, played.time or time
        latest |= {reach.seat: reach for reach in reaches if may_know(reader, reach)}
        if skip_card_moves and isinstance(action, CardMove | PassTick):
            continue
        table = _seen(played.state, reader)
        said = [caption_for(played, table) if isinstance(table, View) else caption(played)]
        if isinstance(action, Feint | Grab) and (reach := latest.pop(action.seat, None)):
            said += [_KINDS[reach.kind]] * (isinstance(action, Feint) or reach.kind == "sneak")
        if margin is not None and outcome and reader in (..., outcome.loser):
            seen = view(played.state, None)
            voice = onlooker(seen) if reader is ... else Voice(seen, outcome.loser)
            said.append(how_slow(outcome.loser, margin, voice))
        if played.state.round != played.before.round:
            latest.clear()
        if said[0] or reader is ...:
            yield Moment(" ".join(said), table, time)


def _seen(state: State, reader: Reader) -> State | View:
    return state if reader is ... else view_as_joined(state, reader)


def film_of(title: str, moments: Sequence[Moment], layout: Layout) -> dict[str, Any]:
    """A frame is its caption, its time, and the numbers of its parts, which are made of pieces."""
    narrow = Columns(layout, across=2), Columns(layout, across=1)
    pieces: dict[str, int] = {}
    parts: dict[tuple[int, ...], int] = {}

    def number_of(part: Iterable[str]) -> int:
        numbers = tuple([pieces.setdefault(piece, len(pieces)) for piece in part])
        return parts.setdefault(numbers, len(parts))

    def backdrops(scene: Scene) -> list[int]:
        drawn = backdrop(scene, layout), *(narrow_backdrop(scene, each) for each in narrow)
        return [*map(number_of, drawn)]

    frames = []
    for said, table, time in moments:
        scene = scene_of(table)
        seats = [seat_panel(scene, seat, 0, 0, layout) for seat in range(len(table.players))]
        frames.append(
            [said, time, *backdrops(scene), *map(number_of, [middle(scene, 0, 0), *seats])]
        )
    layouts: list[Layout | Columns] = [layout, *narrow]
    rounds = [moment.table.round for moment in moments]
    return {
        "screens": [
            _screen(title, each, place, len(layouts)) for place, each in enumerate(layouts)
        ],
        "pieces": [*pieces],
        "parts": [*parts],
        "frames": frames,
        "deals": [at for at in range(1, len(rounds)) if rounds[at] != rounds[at - 1]],
    }


def _screen(title: str, layout: Layout | Columns, own: int, backdrops: int) -> tuple[int, str]:
    """Its width, and an SVG with an empty place for each of a frame's parts that it shows."""
    places = [(own, (0.0, 0.0)), *enumerate([layout.centre, *layout.corners()], backdrops)]
    groups = [
        f'<g data-part="{n}" transform="translate({x:.0f} {y:.0f})"/>' for n, (x, y) in places
    ]
    words = "The caption below tells each move."
    return layout.size[0], picture(layout.size, title, words, "".join(groups))
