"""One move, with what is needed to tell each seat about it."""

from __future__ import annotations

from typing import Any, final

import attrs

from .._rules.guards import as_state, seat_at
from .._values.actions import Action
from .._values.drawn import Drawn
from .._values.events import Event
from .._values.players import Seat
from .._values.state import State
from .apply import apply, require_round
from .events import events_of


class _Unfrozen(Drawn):
    """A step's slots, which `step` fills and then freezes, in half the time of `Step(...)`."""

    __slots__ = ("__weakref__", "action", "before", "state", "time")


@final
@attrs.frozen
class Step(_Unfrozen):
    """One move of a game. Get one from `step`, `replay` or a `Room`.

    Attributes:
        action: What was played. It may be secret: send players the events.
        state: The game afterwards.
        before: The game that it was played in.
        time: The host's time in a step from a room, the record's in one from `replay`, and
            otherwise `None`. `==` leaves it out.
    """

    action: Action
    state: State
    before: State = attrs.field(repr=False, hash=False)
    time: float | None = attrs.field(default=None, eq=False, repr=False)

    def events(self, seat: Seat | None) -> tuple[Event, ...]:
        """What a seat saw happen, in order (rule 7.1). Seat `None` is a spectator.

        Raises:
            BadValue: If there is no such seat.
        """
        viewer = None if seat is None else seat_at(self.state, seat)
        if viewer is not None and self.state.players[viewer].out:
            viewer = None
        return events_of(self.before, self.action, self.state, viewer)


def step(state: State, action: Action, *, round: int | None = None) -> Step:
    """Play an action as `apply` does, and keep what is needed to tell each seat about it.

    Raises:
        IllegalAction: If the rules refuse the action.
        BadValue: If it is not an action, or names a seat that is not at the table.
    """
    if round is not None:
        require_round(as_state(state), round)
    return step_at(state, action, None)


def step_at(state: State, action: Action, time: float | None) -> Step:
    played: Any = _Unfrozen()
    played.action, played.state, played.before = action, apply(state, action), state
    played.time, played.__class__ = time, Step
    frozen: Step = played
    return frozen
