"""A game as rows of data: one for each round, or one for each move."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, TypeAlias

from .._values.actions import AddPlayer, Choose, Discard, Draw, PassTick, SeatAction
from .._values.cards import written
from .._values.events import Drew
from .._values.state import IN_PLAY, Outcome, State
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
        elif type(played.action) not in (Choose, Draw) and _ends_a_round(before, after):
            passes, self._passes = self._passes, 0
            return _round_row(before, passes, after.outcome)
        return None


def _ends_a_round(before: State, after: State) -> bool:
    return before.phase in IN_PLAY and (after.phase not in IN_PLAY or after.round != before.round)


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

    Raises:
        PensError: If the record holds an action that the rules refuse.
    """
    return list(_move_rows(replay(record)))


def _move_rows(steps: Iterator[Step]) -> Iterator[Row]:
    for index, played in enumerate(steps):
        action, state = played.action, played.state
        seat = (
            len(state.players) - 1 if type(action) is AddPlayer else getattr(action, "seat", None)
        )
        last_event = played.events(seat)[-1] if isinstance(action, SeatAction) else None
        card = getattr(last_event, "card", None)
        yield {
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
        }
