"""A game as rows of data: one for each round, each move or each reach."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple, TypeAlias

from .._rules.guards import seat_at
from .._values.actions import (
    AddPlayer,
    Choose,
    Discard,
    Draw,
    Feint,
    PassTick,
    SeatAction,
)
from .._values.cards import written
from .._values.checks import instance
from .._values.events import Drew
from .._values.players import Seat
from .._values.state import Outcome, Phase, Reason, State, ends_a_round
from .._values.variant import is_set
from .record import Record, TimedReach, opening, replay
from .step import Step

Row: TypeAlias = dict[str, Any]


def round_rows(record: Record) -> list[Row]:
    """A dict for each round that has ended or been called off, as `pandas.DataFrame` takes them.

    The keys are `round`, `dealer`, `players` (how many were live), `passes` (before the first
    touch: pass-ticks in a `Ring`, discards with a `Stock`), `opener`, `loser`, `reason`, `sets`
    (the seats that held one at the first touch) and `baited_by`. In a void round the opener, the
    loser and the reason are `None`.

    A timed record also gives `seconds`, from the deal to the round's end, and `margin`, the seconds
    by which the loser of a scramble was too slow. That is `None` if no hand of theirs was on its
    way.

    Raises:
        PensError: If the record holds an action that the rules refuse.
    """
    rounds, rows, dealt_at = Rounds(), [], None
    for played, _, margin in timed_steps(record):
        if row := rounds.note(played):
            rows.append(row | {"seconds": _between(dealt_at, played.time), "margin": margin})
        if played.state.round != played.before.round:
            dealt_at = played.time
    return rows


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

    `bluff` says whether a `Feint` was one, since an ordinary grab begins with a `Feint` too. It and
    `time` are `None` where the record was not timed.

    Raises:
        PensError: If the record holds an action that the rules refuse.
    """
    rows = [_move_row(index, played) for index, played in enumerate(replay(record))]
    for reach in record.reaches:
        if reach.kind != "sneak":
            rows[reach.move]["bluff"] = reach.kind == "bluff"
    return rows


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
        "time": played.time,
    }


def reach_rows(record: Record) -> list[Row]:
    """A dict for each of a timed record's `reaches`, as `pandas.DataFrame` takes them.

    The keys are `round`, `seat`, `name`, `kind`, `time`, `lands_at`, `has_set` (as the hand set
    out) and `reaction`. That is the seconds since the round's opener could first be seen to go: at
    their last reach or, if that was a sneak or they had none, at their touch. It is `None` for a
    hand that set out before then, and for the opener's own.

    Raises:
        PensError: If the record holds an action that the rules refuse.
    """
    rows: list[Row] = []
    state, first, signal = opening(instance(record, Record, "The record")), 0, None
    for played, reaches, _ in timed_steps(record):
        before, state = played.before, played.state
        rows += [_reach_row(reach, before, signal) for reach in reaches]
        opener = state.outcome.opener if state.outcome else next(iter(state.holders), None)
        if before.phase is Phase.PLAYING and opener is not None:
            signal = _note_reactions(rows[first:], opener, played.time)
        if ends_a_round(before, state):
            first, signal = len(rows), None
    return rows + [_reach_row(sneak, state, signal) for sneak in record.reaches[len(rows) :]]


class _Signal(NamedTuple):
    """When a round's opener could first be seen to go."""

    opener: Seat
    time: float | None


def _note_reactions(rows: list[Row], opener: Seat, touched_at: float | None) -> _Signal:
    """At the first touch, for the round's reaches so far."""
    own = [place for place, row in enumerate(rows) if row["seat"] == opener]
    if not own or rows[own[-1]]["kind"] == "sneak":
        return _Signal(opener, touched_at)
    seen_at = rows[own[-1]]["time"]
    for row in rows[own[-1] + 1 :]:
        row["reaction"] = _between(seen_at, row["time"])
    return _Signal(opener, seen_at)


def _reach_row(reach: TimedReach, state: State, signal: _Signal | None) -> Row:
    seen_at = signal.time if signal and signal.opener != reach.seat else None
    return {
        "round": state.round,
        "seat": reach.seat,
        "name": state.players[seat_at(state, reach.seat)].name,
        "kind": reach.kind,
        "time": reach.time,
        "lands_at": reach.lands_at,
        "has_set": is_set(state.variant, state.hands[reach.seat]),
        "reaction": _between(seen_at, reach.time),
    }


class TimedStep(NamedTuple):
    """A step, the hands that set out since the last one or with this, and any loser's margin."""

    played: Step
    reaches: Sequence[TimedReach]
    margin: float | None


def timed_steps(record: Record) -> Iterator[TimedStep]:
    steps, lands_at = replay(record), dict[Seat, float | None]()
    by_move = {move: [*group] for move, group in groupby(record.reaches, attrgetter("move"))}
    for move, played in enumerate(steps):
        reaches, margin = by_move.get(move, ()), None
        for reach in reaches:
            lands_at[reach.seat] = reach.lands_at
        if lands_at and ends_a_round(played.before, played.state):
            margin = margin_of(played.state.outcome, lands_at, played.time)
            lands_at.clear()
        yield TimedStep(played, reaches, margin)


def margin_of(
    outcome: Outcome | None, lands_at: Mapping[Seat, float | None], ended_at: float | None
) -> float | None:
    """The seconds by which the loser of a scramble was too slow, if their hand was on its way."""
    if outcome is None or outcome.reason is not Reason.TOO_SLOW:
        return None
    margin = _between(ended_at, lands_at.get(outcome.loser))
    return None if margin is None or margin < 0 else margin  # a restart can drop a hand


def _between(earlier: float | None, later: float | None) -> float | None:
    """To the millisecond, as the clock counts."""
    return None if earlier is None or later is None else round(later - earlier, 3)
