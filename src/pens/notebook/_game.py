"""The kernel's half of the widget: a room, whose clock and whose player are in the page."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable
from importlib.resources import files
from typing import Any

import anywidget
import traitlets

from .._engine.record import Record
from .._engine.step import Step
from .._engine.view import view
from .._rules.dealing import deal
from .._rules.joining import new_game
from .._saving.reading import read_action
from .._values.errors import IllegalAction
from .._values.players import as_name
from .._values.presets import PENS
from .._values.variant import Variant
from .._words.describe import describe
from ..bots._bot import Bot
from ..bots._errors import BotError
from ..bots._names import as_bots, distinct_names
from ..live import Room, Timing
from ._frame import frame_of

SEAT = 0
LOG_LINES = 30
TIMING = Timing(recovery=0.8)


class Game(anywidget.AnyWidget):
    """A game in real time against bots, played by mouse or keys. Show it as a cell's result.

    It waits for a click to start, and pauses when it loses the focus. If a bot fails, its error is
    shown and a stand-in takes its seat.

    Args:
        bots: Your opponents. You have seat 0, and they take the others in order.
        variant: The game to play.
        seed: For the cards and the bots.
        name: What you are called.
        timing: How long things take.

    Raises:
        BadValue: If there is no bot, or the variant cannot seat so many.
    """

    _esm = files(__package__).joinpath("game.js").read_text("utf-8")
    _css = files(__package__).joinpath("game.css").read_text("utf-8")
    _frame = traitlets.Dict().tag(sync=True)

    def __init__(
        self,
        bots: Iterable[Bot],
        variant: Variant = PENS,
        *,
        seed: int | str,
        name: str = "Player",
        timing: Timing = TIMING,
    ) -> None:
        rivals = as_bots(bots)
        state = new_game(distinct_names([Bot(as_name(name)), *rivals]), variant, seed=seed)
        self._room = Room(state, dict(enumerate(rivals, SEAT + 1)), timing=timing)
        self._now = 0.0
        self._room.pause(self._now)
        self._news = self._room.news(SEAT)
        self._lines: deque[str] = deque(maxlen=LOG_LINES)
        self._faults: list[str] = []
        super().__init__(_frame=self._drawn())
        self.on_msg(self._receive)

    @property
    def record(self) -> Record:
        """The game so far. It holds every secret, so look at it afterwards."""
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
            state = self._room.state
            bundle[0]["text/html"] = view(state if state.round else deal(state), SEAT)._repr_html_()
        return bundle

    def _receive(self, _: object, message: dict[str, Any], buffers: object) -> None:
        """Each message brings the seconds of play since the last, and perhaps a wish."""
        self._now += message["seconds"]
        faults, refusal = len(self._faults), self._obey(message)
        news = self._room.news(SEAT, self._advance())
        # Any other frame would betray a sneak.
        if news.events or news != self._news or refusal or len(self._faults) > faults:
            self._news = news
            self._lines += news.lines
            self._frame = self._drawn(describe(refusal, news.view) if refusal else "")

    def _obey(self, message: dict[str, Any]) -> IllegalAction | None:
        room, now = self._room, self._now
        match message:
            case {"wish": "pause"}:
                room.pause(now)
            case {"wish": "play"}:
                room.unpause(now)
                room.resume(SEAT, now)
            case {"wish": wish, "move": move, "round": round}:
                action = read_action(move, SEAT)
                try:
                    room.submit(SEAT, action, now, round=round, stealth=wish == "sneak")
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

    def _drawn(self, refusal: str = "") -> dict[str, Any]:
        told = {"log": [*self._lines], "faults": [*self._faults], "refusal": refusal}
        return frame_of(self._news) | told
