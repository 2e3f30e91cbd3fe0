"""The kernel's half of the widget: a room, whose clock and whose player are in the page."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable
from importlib.resources import files
from itertools import count
from typing import Any

import anywidget
import traitlets

from .._clock.timing import USUAL_TIMING
from .._engine.record import Record
from .._engine.step import Step
from .._engine.view import view
from .._pictures.playing import poster
from .._rules.joining import new_game
from .._values.errors import IllegalAction, PensError
from .._values.players import as_name
from .._values.presets import PENS
from .._values.state import State
from .._values.variant import Variant
from .._words.describe import describe
from .._words.english import PHRASES
from .._words.teaching import how_to_play
from ..bots._bot import Bot, as_bots, distinct_names, in_full
from ..bots._watchdog import seat_deciding
from ..live import News, Room, Timing
from ._frame import frame_of, summary_of, verdict_in

SEAT = 0
LOG_LINES = 30
CONTROLS = [PHRASES[f"controls.{move}"] for move in ("grab", "sneak", "feint")]


class Game(anywidget.AnyWidget):
    """A game in real time against bots, played by mouse or keys. Show it as a cell's result.

    Time counts only while you can see the table and move. If a bot fails, or you stop the kernel
    while it thinks, a stand-in takes its seat.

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
        timing: Timing = USUAL_TIMING,
    ) -> None:
        self._bots, self._timing = dict(enumerate(as_bots(bots), SEAT + 1)), timing
        names = distinct_names([Bot(as_name(name)), *self._bots.values()])
        first = new_game(names, variant, seed=seed)
        self._later = (new_game(names, variant, seed=f"{seed}/{number}") for number in count(2))
        self._begin(first)
        frame = self._drawn(self._room.news(SEAT))
        super().__init__(_frame=frame, _how_to_play=[*CONTROLS, *how_to_play(variant)])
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
        self._verdict = self._summary = ""

    def _receive(self, _: object, sent: dict[str, Any], buffers: object) -> None:
        """The page sends the seconds of play since it last did, and perhaps a player's message."""
        self._now += sent["seconds"]
        if "restart" in sent:
            self._begin(next(self._later))
        room, faults, refusal = self._room, len(self._faults), ""
        try:
            refusal = self._pass_on(sent["message"]) if "message" in sent else ""
            steps = self._advance()
        except KeyboardInterrupt as stop:
            steps = ()  # the room keeps them
            if seated := seat_deciding(stop):
                room.cover(seated.seat, now=0)  # an earlier time, so that it is not asked again
                self._faults.append(str(seated.fault("was stopped, and a stand-in has its seat")))
        news = room.outbox(steps).get(SEAT)
        if news or refusal or "restart" in sent or len(self._faults) > faults:
            self._frame = self._drawn(news or room.news(SEAT), refusal)
        self.send({"sent_at": sent["sent_at"]})  # the page sends no more time until it has this

    def _pass_on(self, message: dict[str, Any]) -> str:
        """Gives the sentence of any refusal."""
        self._room.unpause(self._now)  # it pauses itself if a house rule goes wrong
        try:
            self._room.receive(SEAT, message, self._now)
        except IllegalAction as error:
            return describe(error, view(self._room.state, SEAT))
        return ""

    def _advance(self) -> tuple[Step, ...]:
        while True:
            try:
                return self._room.advance(self._now)
            except PensError as error:
                self._faults.append(in_full(error))  # the bots are the player's own

    def _drawn(self, news: News, refusal: str = "") -> dict[str, Any]:
        self._lines += news.lines
        self._verdict = verdict_in(news) or self._verdict
        frame = frame_of(news) | {"log": [*self._lines], "faults": [*self._faults]}
        if frame["is_out"] and not self._summary:  # just once, since it replays the game
            self._summary = summary_of(self.record, SEAT)
        return frame | {"refusal": refusal, "verdict": self._verdict, "summary": self._summary}
