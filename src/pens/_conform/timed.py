"""A game in real time as it is sent to a port, and the answer that a `Room` gives."""

import json
from functools import reduce
from typing import Any

import attrs

from .._engine.apply import apply
from .._engine.step import Step
from .._saving.reading import from_json
from .._saving.writing import to_data
from .._values.actions import Action
from .._values.errors import PensError
from .._values.state import State
from ..bots import Bot
from ..live import Room, Timing
from .protocol import Opening, code_of, compact

TIMED_KEYS = ("error", "played", "covered", "paused")
LAST_TIME = 10**11  # rule 10.1


class _NoStandIn(Bot):
    """A covered seat makes no move, since how a bot plays is no part of the rules."""

    move_time = 3600  # so that no game lasts long enough to find it at fault

    def act(self, *_: Any) -> None:
        return None


@attrs.frozen
class TimedScript(Opening):
    """A room that opens at `now`, after some `actions`. Its `moves` are messages, as JSON."""

    actions: tuple[Action, ...]
    timing: Timing
    now: float
    moves: tuple[str, ...] = ()

    def opening(self) -> State:
        return reduce(apply, self.actions, super().opening())

    def room(self) -> Room:
        return Room(self.opening(), timing=self.timing, stand_in=_NoStandIn(), now=self.now)

    def question(self) -> str:
        actions, timing = list(map(to_data, self.actions)), attrs.asdict(self.timing)
        return self.line_with("messages", self.moves, actions=actions, timing=timing, now=self.now)

    def answer(self) -> str:
        room = self.room()
        return compact([deliver(room, **json.loads(message)) for message in self.moves])


def deliver(room: Room, call: str, **details: Any) -> dict[str, Any]:
    """Make the call that a message names, and give the item that answers it."""
    error, steps = None, list[Step]()
    try:
        if "action" in details:
            details["action"] = from_json(Action, details["action"])
        if call == "submit":
            details["seat"] = details["action"].seat
        steps += getattr(room, call)(**details) or ()
    except PensError as refusal:
        error = code_of(refusal)
    steps += room.advance(-LAST_TIME)  # an earlier time collects the steps, and moves no clock
    played = [(step.time, to_data(step.action)) for step in steps]
    return {"error": error, "played": played, "covered": room.covered, "paused": room.paused}
