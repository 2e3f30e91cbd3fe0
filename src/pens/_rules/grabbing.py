"""The tokens: feints, the first touch, and the scramble."""

from __future__ import annotations

from collections.abc import Container

from .._values.actions import BySeat, Race
from .._values.errors import Refusal
from .._values.players import Seat
from .._values.shuffle import shuffled
from .._values.state import (
    IN_PLAY,
    Outcome,
    Phase,
    Progress,
    Reason,
    Sets,
    State,
    with_progress,
    with_round_ended,
)
from .._values.variant import Variant, is_set
from .guards import as_state, refusal, require_in_play, require_live, seat_at


def feint(state: State, seat: Seat) -> State:
    """Reach for a token without touching it (rule 5.9).

    Raises:
        IllegalAction: If no round is in play, or the seat is out.
    """
    seat = seat_at(state, seat)
    require_in_play(state)
    require_live(state, seat)
    reaches = state.reaches
    if reaches.count(seat) > 1:  # only a seat's first reach and its latest are kept
        latest = _latest_reach(reaches, seat)
        reaches = reaches[:latest] + reaches[latest + 1 :]
    return _with_ordered_reaches(state, (*reaches, seat))


def grab(state: State, seat: Seat) -> State:
    """Touch a token. The first touch is judged; a false one is legal, and loses (rule 5.5).

    Raises:
        IllegalAction: If no round is in play, or the seat is out or has a token already.
    """
    seat = seat_at(state, seat)
    require_in_play(state)
    require_live(state, seat)
    if not may_grab(state, seat):
        sentence = f"{{name}} already has their {state.variant.token}."
        raise refusal(state, seat, Refusal.HAS_TOKEN, sentence)

    sets = state._progress.sets
    if state.phase is Phase.PLAYING:
        sets = _sets_held(state)
        if not is_good_touch(state.variant, seat, sets):
            bait = _bait(state.reaches, seat)
            return _end_round(state, (), Outcome(seat, Reason.FALSE_GRAB, seat, sets, bait))

    holders = (*state.holders, seat)
    if state.tokens_left > 1:
        reaches = _reaches_left(state, (seat,))
        return with_progress(state, Progress(Phase.SCRAMBLE, holders, reaches, sets))
    (loser,) = set(state.live).difference(holders)
    return _end_round(state, holders, Outcome(loser, Reason.TOO_SLOW, holders[0], sets, ()))


def race(state: State, times: BySeat[float]) -> State:
    """Grab for several seats in order of time, until the round ends (rule 5.11).

    `times` maps seats to numbers, or to spans of time. Equal times are ordered by the seed.

    Raises:
        IllegalAction: If no round is in play.
        BadValue: If a time is not finite, or a seat is not at the table.
    """
    as_state(state)
    time_of = {seat_at(state, seat): time for seat, time in Race(times).times}
    require_in_play(state)
    # Ties go by seed, since seat order would favour seat 0. The sort keeps the shuffled order.
    tie_order = shuffled(range(len(state.players)), f"tie/{state.round}", state.seed)
    for seat in sorted((seat for seat in tie_order if seat in time_of), key=time_of.__getitem__):
        if is_playing(state, seat) and may_grab(state, seat):
            state = grab(state, seat)
    return state


def is_playing(state: State, seat: Seat) -> bool:
    """Whether a seat is live in a round in play, as it must be for any move of its own."""
    return state._progress.phase in IN_PLAY and not state._table.players[seat].out


def may_grab(state: State, seat: Seat) -> bool:
    """Nobody takes two tokens (rule 5.6)."""
    return seat not in state._progress.holders


def is_good_touch(variant: Variant, toucher: Seat, sets: Sets) -> bool:
    """Judge the first touch (rules 5.3 and 5.4)."""
    return any(seat == toucher or variant.claim == "anyone" for seat, _ in sets)


def without_feints(state: State, seats: Container[Seat]) -> State:
    """End these seats' feints, as their next pass, draw, discard or grab does (rule 5.10)."""
    if not state._progress.reaches:
        return state
    return _with_ordered_reaches(state, _reaches_left(state, seats))


def _reaches_left(state: State, ended: Container[Seat]) -> tuple[Seat, ...]:
    return tuple([seat for seat in state._progress.reaches if seat not in ended])


def _with_ordered_reaches(state: State, reaches: tuple[Seat, ...]) -> State:
    was = state._progress
    return with_progress(state, Progress(was.phase, was.holders, reaches, was.sets))


def _bait(reaches: tuple[Seat, ...], loser: Seat) -> tuple[Seat, ...]:
    """The others that reached before the loser last did, and so did not just follow (rule 5.10)."""
    earlier = reaches[: _latest_reach(reaches, loser)] if loser in reaches else reaches
    return tuple(sorted({*earlier} - {loser}))


def _latest_reach(reaches: tuple[Seat, ...], seat: Seat) -> int:
    return len(reaches) - 1 - reaches[::-1].index(seat)


def _sets_held(state: State) -> Sets:
    variant = state.variant
    return tuple([(seat, hand) for seat, hand in enumerate(state.hands) if is_set(variant, hand)])


def _end_round(state: State, holders: tuple[Seat, ...], outcome: Outcome) -> State:
    return with_round_ended(state, Progress(Phase.ROUND_OVER, holders, outcome=outcome))
