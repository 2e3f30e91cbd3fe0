"""A game as rows of data: one for each round, or one for each move."""

from __future__ import annotations

from typing import Any, TypeAlias

from .._values.actions import (
    Action,
    AddPlayer,
    Choose,
    Discard,
    Draw,
    Feint,
    Grab,
    PassTick,
    Race,
    SeatAction,
)
from .._values.cards import written
from .._values.events import Drew
from .._values.players import Seat
from .._values.state import Outcome, State, ends_a_round
from .record import Record, replay
from .step import Step

Row: TypeAlias = dict[str, Any]


def round_rows(record: Record) -> list[Row]:
    """A dict for each round that has ended or been called off, as `pandas.DataFrame` takes them.

    The keys are `round`, `dealer`, `players` (how many were live), `passes` (before the first
    touch: pass-ticks in a `Ring`, discards with a `Stock`), `opener`, `loser`, `reason`, `sets`
    (the seats that held one at the first touch) and `baited_by`. In a void round the opener, the
    loser and the reason are `None`.

    Raises:
        PensError: If the record holds an action that the rules refuse.
    """
    rounds = Rounds()
    return [row for played in replay(record) if (row := rounds.note(played))]


class Rounds:
    """Follows a game step by step, for those who need each round's row as soon as it ends."""

    def __init__(self) -> None:
        self._passes = 0

    def note(self, played: Step) -> Row | None:
        """The row of the round that this step ends, if it ends one."""
        before, after = played.before, played.state
        if type(played.action) in (Discard, PassTick):
            self._passes += not after._progress.holders
        elif type(played.action) not in (Choose, Draw, Feint) and ends_a_round(before, after):
            passes, self._passes = self._passes, 0
            return _round_row(before, passes, after.outcome)
        return None


def _round_row(during: State, passes: int, outcome: Outcome | None) -> Row:
    return {
        "round": during.round,
        "dealer": during.dealer,
        "players": len(during.live),
        "passes": passes,
        "opener": outcome and outcome.opener,
        "loser": outcome and outcome.loser,
        "reason": outcome and outcome.reason.value,
        "sets": tuple(seat for seat, _ in outcome.sets) if outcome else (),
        "baited_by": outcome.baited_by if outcome else (),
    }


def move_rows(record: Record) -> list[Row]:
    """A dict for each action, the host's too, as `pandas.DataFrame` takes them.

    The keys are `move` (its index in the record), `round`, `action` (the name of its class),
    `seat` and `name` (whose it is, or whom it is about), `card` (chosen, drawn or discarded),
    `source`, and then `hand` (that seat's), `phase`, `stock_size` and `tokens_left` as they are
    after the move. What does not apply is `None`. The rows hold every secret of the game.

    The last key, `bluff`, is for a `Feint`, with which an ordinary grab begins too. It is false if
    the seat's next move is a grab or a place in a race, and true if that is any other move. If the
    round ends first, it is true if the seat baited the loser with no set, and otherwise `None`.

    Raises:
        PensError: If the record holds an action that the rules refuse.
    """
    rows: list[Row] = []
    undecided: dict[Seat, Row] = {}  # each seat's feint, until its next move
    for index, played in enumerate(replay(record)):
        action, outcome = played.action, played.state.outcome
        rows.append(_move_row(index, played))
        for seat in undecided.keys() & _movers(action):
            undecided.pop(seat)["bluff"] = not isinstance(action, Grab | Race)
        if isinstance(action, Feint):
            undecided[action.seat] = rows[-1]
        elif ends_a_round(played.before, played.state):
            for seat in undecided.keys() & _baited_with_no_set(outcome):
                undecided[seat]["bluff"] = True
            undecided.clear()
    return rows


def _movers(action: Action) -> list[Seat]:
    """Whose move it is. The host moves for the seats that it names in a race or a pass."""
    if isinstance(action, Race):
        return [seat for seat, _ in action.times]
    if isinstance(action, PassTick):
        return [seat for seat, _ in action.cards]
    return [action.seat] if isinstance(action, SeatAction) else []


def _baited_with_no_set(outcome: Outcome | None) -> set[Seat]:
    return {*outcome.baited_by} - {seat for seat, _ in outcome.sets} if outcome else set()


def _move_row(index: int, played: Step) -> Row:
    action, state = played.action, played.state
    seat = len(state.players) - 1 if type(action) is AddPlayer else getattr(action, "seat", None)
    last_event = played.events(seat)[-1] if isinstance(action, SeatAction) else None
    card = getattr(last_event, "card", None)
    return {
        "move": index,
        "round": state.round,
        "action": type(action).__name__,
        "seat": seat,
        "name": None if seat is None else state.players[seat].name,
        "card": card and str(card),
        "source": last_event.source if isinstance(last_event, Drew) else None,
        "hand": None if seat is None else written(state.hands[seat]),
        "phase": state.phase.value,
        "stock_size": len(state.stock),
        "tokens_left": state.tokens_left,
        "bluff": None,
    }
