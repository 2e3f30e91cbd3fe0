"""The kernel's half of the widget: a room, whose clock and whose player are in the page."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable
from importlib.resources import files
from itertools import count
from typing import Any

import anywidget
import traitlets

from .._engine.record import Record
from .._engine.step import Step
from .._engine.view import view
from .._pictures.playing import poster
from .._rules.joining import new_game
from .._saving.reading import read_action
from .._values.errors import IllegalAction
from .._values.players import as_name
from .._values.presets import PENS
from .._values.state import State
from .._values.variant import Variant
from .._words.describe import describe
from .._words.teaching import how_to_play
from ..bots._bot import Bot
from ..bots._errors import BotError
from ..bots._names import as_bots, distinct_names
from ..live import News, Room, Timing
from ._frame import frame_of

SEAT = 0
LOG_LINES = 30
TIMING = Timing(recovery=0.8)


class Game(anywidget.AnyWidget):
    """A game in real time against bots, played by mouse or keys. Show it as a cell's result.

    Time counts only while you can see the table and move. If a bot fails, its error is shown and a
    stand-in takes its seat.

    Args:
        bots: Your opponents. You have seat 0, and they take the others in order.
        variant: The game to play.
        seed: For the cards and the bots, in this game and in each new one that follows it.
        name: What you are called.
        timing: How long things take.

    Raises:
        BadValue: If there is no bot, or the variant cannot seat so many.
    """

    _esm = files(__package__).joinpath("game.js").read_text("utf-8")
    _css = files(__package__).joinpath("game.css").read_text("utf-8")
    _frame = traitlets.Dict().tag(sync=True)
    _how_to_play = traitlets.List(traitlets.Unicode()).tag(sync=True)
    _ipython_display_ = None  # that of ipywidgets 7 would leave out the picture

    def __init__(
        self,
        bots: Iterable[Bot],
        variant: Variant = PENS,
        *,
        seed: int | str,
        name: str = "Player",
        timing: Timing = TIMING,
    ) -> None:
        self._bots, self._timing = dict(enumerate(as_bots(bots), SEAT + 1)), timing
        names = distinct_names([Bot(as_name(name)), *self._bots.values()])
        first = new_game(names, variant, seed=seed)
        self._later = (new_game(names, variant, seed=f"{seed}/{number}") for number in count(2))
        self._begin(first)
        frame = self._drawn(self._room.news(SEAT))
        super().__init__(_frame=frame, _how_to_play=how_to_play(variant))
        self.on_msg(self._receive)

    @property
    def record(self) -> Record:
        """The latest game, so far. It holds every secret, so look at it afterwards."""
        return self._room.record

    @property
    def times(self) -> tuple[float | None, ...]:
        """When each of the record's actions was played, in seconds of play since the start."""
        return self._room.times

    def __repr__(self) -> str:
        return repr(self._room).replace("Room", "Game", 1)

    def _repr_mimebundle_(self, **options: Any) -> Any:
        """The widget, and a picture for a page on which it cannot run."""
        bundle = super()._repr_mimebundle_(**options)
        if bundle:
            bundle[0]["text/html"] = poster(view(self._room.state, SEAT))._repr_html_()
        return bundle

    def _begin(self, state: State) -> None:
        self._room, self._now = Room(state, self._bots, timing=self._timing), 0.0
        self._lines: deque[str] = deque(maxlen=LOG_LINES)
        self._faults: list[str] = []
        self._news: News | None = None

    def _receive(self, _: object, message: dict[str, Any], buffers: object) -> None:
        """Each message brings the seconds of play since the last, and perhaps a wish or a move."""
        self._now += message["seconds"]
        faults, refusal = len(self._faults), self._obey(message)
        news = self._room.news(SEAT, self._advance())
        if news.events or news != self._news or refusal or len(self._faults) > faults:
            self._news = news
            self._lines += news.lines
            self._frame = self._drawn(news, describe(refusal, news.view) if refusal else "")
        self.send({"sent_at": message["sent_at"]})  # the page sends no more time until it has this

    def _obey(self, message: dict[str, Any]) -> IllegalAction | None:
        room, now = self._room, self._now
        match message:
            case {"wish": "restart"}:
                self._begin(next(self._later))
            case {"wish": "resume"}:
                room.resume(SEAT, now)
            case {"move": move}:
                action = read_action(move["action"], SEAT)
                try:
                    room.submit(SEAT, action, now, round=move["round"], stealth=move["stealth"])
                except IllegalAction as refusal:
                    return refusal
        return None

    def _advance(self) -> tuple[Step, ...]:
        while True:
            try:
                return self._room.advance(self._now)
            except BotError as error:
                self._faults.append(str(error))
                self._room.cover(error.seat, self._now)

    def _drawn(self, news: News, refusal: str = "") -> dict[str, Any]:
        told = {"log": [*self._lines], "faults": [*self._faults], "refusal": refusal}
        return frame_of(news) | told
