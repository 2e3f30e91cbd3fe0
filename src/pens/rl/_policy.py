"""What a learner has learnt, as a bot that can never freeze a table."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from random import Random
from typing import SupportsIndex, TypedDict

from .._values.actions import Action, CardMove, Grab, SeatAction
from .._values.checks import short_repr
from .._values.errors import BadValue
from .._values.events import Event
from .._values.state import State
from .._values.view import View, owed_moves
from ..bots._bot import Bot
from ._spaces import FEINT, WAIT, Features, Mask, as_number, features_of, mask_of, number_of

MOST_WAITS = 3


class Policy(Bot):
    """A bot that plays `choose(observation, mask)`, with the arrays and actions of `single_env`.

    The mask offers a card move only when one would be played, and a masked action waits. Once it
    has waited or feinted three times for a card move that it owes, a random one is made for it.

    Args:
        choose: Gives the number of an action. Each game gets a deep copy of it, so pass a large
            model inside a plain function, which is shared.
        name: By default, the name of the class.

    Raises:
        BadValue: If `choose` cannot be called.
    """

    _remembered = (*Bot._remembered, "_patience")

    def __init__(
        self, choose: Callable[[Features, Mask], SupportsIndex], name: str | None = None
    ) -> None:
        if not callable(choose):
            raise BadValue(f"choose must be a function, not {short_repr(choose)}.")
        super().__init__(name)
        self._choose, self._patience, self._is_only_looking = choose, new_patience(), False

    def act(self, view: View, events: Sequence[Event], rng: Random) -> Action | None:
        """Ask `choose`, and give the move that its answer stands for."""
        offered = offered_moves(view, self._is_only_looking)
        answer = self._choose(features_of(view), mask_of(view.variant, offered))
        number = as_number(view.variant, answer)
        # A feint counts even at a glance, or two policies could keep each other's hands away.
        may_wait = view.seat in view.holders or (self._is_only_looking and number != FEINT)
        owed = () if may_wait else owed_moves(view.legal, view.choice)
        move, self._info = patient_move(self._patience, number, view, offered, owed, rng)
        return move

    def _on_waking(
        self, view: View, events: Sequence[Event], rng: Random, is_only_looking: bool
    ) -> Action | None:
        self._is_only_looking = is_only_looking  # kept, since a subclass's `act` may call ours
        return self.act(view, events, rng)


def offered_moves(view: View, is_only_looking: bool) -> Sequence[SeatAction]:
    """A bot that has only looked up, at a reach or a token, can move no card."""
    return [move for move in view.legal if not (is_only_looking and isinstance(move, CardMove))]


class Patience(TypedDict):
    """How often one seat has kept the table waiting, as plain data for a room's snapshot."""

    stage: str  # the count starts again at each deal and first touch
    waits: int


def new_patience() -> Patience:
    return {"stage": "", "waits": 0}


def patient_move(
    patience: Patience,
    number: int,
    game: State | View,
    offered: Sequence[SeatAction],
    owed: Sequence[SeatAction],
    rng: Random,
) -> tuple[SeatAction | None, dict[str, bool]]:
    """The move, if any, and its info. Once the seat has waited too long, it is one `owed`."""
    stage = f"{game.round} {game.phase}"
    waits = patience["waits"] if patience["stage"] == stage else 0
    move = next((move for move in offered if number_of(move) == number), None)
    if move in owed or type(move) is Grab:
        waits = 0
    elif owed:
        waits += 1
    patience["stage"], patience["waits"] = stage, waits
    is_overdue = bool(owed) and waits > MOST_WAITS
    info = {"masked": move is None and number != WAIT, "overdue": is_overdue}
    return rng.choice(owed) if is_overdue else move, info
