"""A whole game: its set-up, its actions, and what the clock knew of them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, pairwise, takewhile
from operator import le
from types import NoneType
from typing import Any, Literal, TypeAlias, final, get_args

import attrs

from .._rules.grabbing import is_playing, may_grab
from .._rules.joining import new_game
from .._values.actions import Action, AddPlayer, Feint
from .._values.checks import instance, listed, number, one_of, whole_number
from .._values.drawn import Replayed
from .._values.errors import BadValue, IllegalAction
from .._values.immutable import Immutable
from .._values.players import Seat, as_names, as_seat
from .._values.shuffle import as_seed
from .._values.state import State
from .._values.variant import Variant
from .step import Step, step_at

MAX_ACTIONS = 20_000_000
LATEST_GAME_TIME = 10**12  # seconds

ReachKind: TypeAlias = Literal["bluff", "grab", "sneak"]
Times: TypeAlias = tuple[float | None, ...]

_KINDS: tuple[ReachKind, ...] = get_args(ReachKind)


class _Unfrozen(Immutable):
    """A reach's slots, which `unchecked_reach` fills and then freezes."""

    __slots__ = ("__weakref__", "kind", "lands_at", "move", "seat", "time")


@final
@attrs.frozen
class TimedReach(_Unfrozen):
    """A hand that set out for the tokens. Get one from `Record.reaches`.

    Attributes:
        seat: Whose hand it was.
        kind: A `"bluff"`, a `"grab"`, or a `"sneak"`, which is a grab by stealth.
        move: How many actions had been played. A bluff's or a grab's `Feint` is `actions[move]`.
        time: When it set out, in seconds of game time.
        lands_at: When it was to land, whether or not the round lasted so long; `None` for a bluff.

    Raises:
        BadValue: If a bluff lands, or another hand does not land after it sets out.
    """

    seat: Seat = attrs.field(converter=as_seat)
    kind: ReachKind
    move: int
    time: float
    lands_at: float | None

    def __attrs_post_init__(self) -> None:
        one_of(self.kind, "A reach's kind", _KINDS)
        settle = partial(object.__setattr__, self)
        settle("move", whole_number(self.move, "A reach's move", 0, MAX_ACTIONS))
        settle("time", number(self.time, "A reach's time", 0, LATEST_GAME_TIME))
        if self.kind != "bluff":
            what = f"A {self.kind}'s lands_at"
            settle("lands_at", number(self.lands_at, what, self.time, LATEST_GAME_TIME))
        elif self.lands_at is not None:
            raise BadValue("A bluff never lands, so it can have no lands_at.")


def unchecked_reach(
    seat: Seat, kind: ReachKind, move: int, time: float, lands_at: float | None
) -> TimedReach:
    """For the clock, whose values are sound. Checking them costs a game of Pens 3%."""
    reach: Any = _Unfrozen()
    reach.seat, reach.kind, reach.move = seat, kind, move
    reach.time, reach.lands_at, reach.__class__ = time, lands_at, TimedReach
    frozen: TimedReach = reach
    return frozen


def _as_actions(actions: Iterable[Action]) -> tuple[Action, ...]:
    given = listed(actions, "A record's actions", MAX_ACTIONS)
    for action in given:
        if not isinstance(action, Action):
            instance(action, Action, "Each of a record's actions")
    return given


def _as_times(times: Iterable[float | None]) -> Times:
    given = listed(times, "A record's times", MAX_ACTIONS)
    if not {*map(type, given)} <= {float, NoneType}:  # a clock's own need no look at each
        given = tuple([None if time is None else _as_time(time) for time in given])
    known = [time for time in given if time is not None]
    if not all(map(le, [0, *known], [*known, LATEST_GAME_TIME])):
        earlier, later = next((a, b) for a, b in pairwise(map(_as_time, [0, *known])) if a > b)
        raise BadValue(f"A record's times cannot fall, as they do from {earlier} to {later}.")
    return given


def _as_time(time: object) -> float:
    return number(time, "Each of a record's times", 0, LATEST_GAME_TIME)


def _as_reaches(reaches: Iterable[TimedReach]) -> tuple[TimedReach, ...]:
    given = listed(reaches, "A record's reaches", MAX_ACTIONS)
    return tuple([instance(reach, TimedReach, "Each of a record's reaches") for reach in given])


@final
@attrs.frozen(repr=False)
class Record(Replayed):
    """A game, finished or not. It holds the seed, so keep it from players until the end.

    The actions alone decide the game. Cutting them short, as for an undo, cuts the times too, and
    drops the reaches from there on.

    Attributes:
        players: The names of those who started; give a count or names, as for `new_game`.
        variant: The game played.
        seed: As text.
        actions: Every action in order, the host's too.
        times: For each action, the seconds of game time since the game began, so with no pause in
            them (rule 10.1); `None` where that is unknown.
        reaches: Each hand that set out, in order.

    Raises:
        BadValue: If these players could not start a game of this variant, the times fall, or a
            reach is out of order.
    """

    players: tuple[str, ...] = attrs.field(converter=as_names)
    variant: Variant
    seed: str = attrs.field(converter=as_seed)
    actions: tuple[Action, ...] = attrs.field(converter=_as_actions)
    times: Times = attrs.field(default=(), converter=_as_times)
    reaches: tuple[TimedReach, ...] = attrs.field(default=(), converter=_as_reaches)

    def __attrs_post_init__(self) -> None:
        opening(self)  # refuses a variant that these players cannot play
        actions, times, reaches = self.actions, self.times, self.reaches
        kept = tuple(takewhile(partial(_has_its_place, actions), reaches))
        if len(times) > len(actions) or len(kept) < len(reaches):  # the actions have been cut
            kept = tuple([reach for reach in kept if reach.move < len(actions)])
        unknown = (None,) * (len(actions) - len(times))
        object.__setattr__(self, "times", times[: len(actions)] + unknown)
        object.__setattr__(self, "reaches", kept)
        _check_the_order(kept, self.times)

    def __repr__(self) -> str:
        plural = "" if len(self.actions) == 1 else "s"
        counts = f"{len(self.players)} players, {len(self.actions)} action{plural}"
        return f"<Record: {self.variant.name}, {counts}>"


def _has_its_place(actions: Sequence[Action], reach: TimedReach) -> bool:
    if reach.kind == "sneak":
        return reach.move <= len(actions)
    action = actions[reach.move] if reach.move < len(actions) else None
    return type(action) is Feint and action.seat == reach.seat


def _check_the_order(reaches: Sequence[TimedReach], times: Times) -> None:
    """A reach comes after the one before it, and between the actions on either side of it."""
    first_move, earliest = 0, 0.0
    for index, reach in enumerate(reaches):
        move, time, has_a_feint = reach.move, reach.time, reach.kind != "sneak"
        before = times[move] if has_a_feint else times[move - 1] if move else None
        after = times[move] if move < len(times) else None
        is_late = after is not None and time > after
        if move < first_move or time < earliest or time < (before or 0) or is_late:
            raise BadValue(f"reaches[{index}] is out of order, at move {move} and time {time}.")
        first_move, earliest = move + has_a_feint, time


def opening(record: Record) -> State:
    return new_game(record.players, record.variant, seed=record.seed)


def seats_in(record: Record) -> int:
    return len(record.players) + sum(type(action) is AddPlayer for action in record.actions)


def viewer_of(record: Record, seat: Seat | None) -> Seat | None:
    """A seat that the game has by its end, or a spectator."""
    return None if seat is None else whole_number(seat, "A seat", 0, seats_in(record) - 1)


def latest_time(record: Record) -> float:
    """That of an action or a reach, or 0 if none is known."""
    of_an_action = next((time for time in reversed(record.times) if time is not None), 0.0)
    return max(of_an_action, record.reaches[-1].time) if record.reaches else of_an_action


def replay(record: Record) -> Iterator[Step]:
    """Play a record again, yielding one `Step` for each action, with the record's time.

    Raises:
        PensError: On reaching an action that the rules refuse. The error gives its index.
    """
    return _steps(instance(record, Record, "The record"))


def _steps(record: Record) -> Iterator[Step]:
    state = opening(record)
    for index, (action, time) in enumerate(zip(record.actions, record.times, strict=True)):
        try:
            played = step_at(state, action, time)
        except IllegalAction as error:
            raise IllegalAction(
                error.code, f"record.actions[{index}]: {error}", error.seat, error.card
            ) from None
        except BadValue as error:
            raise BadValue(f"record.actions[{index}]: {error}") from error
        state = played.state
        yield played


def played_through(record: Record) -> State:
    """The last state, once every action and every sneak is found to be legal."""
    sneaks = [reach for reach in reversed(record.reaches) if reach.kind == "sneak"]
    states = chain([opening(record)], (played.state for played in _steps(record)))
    for move, state in enumerate(states):
        while sneaks and sneaks[-1].move == move:
            seat = sneaks.pop().seat
            if seat not in state.live or not (is_playing(state, seat) and may_grab(state, seat)):
                raise BadValue(f"record.reaches: seat {seat} cannot sneak at move {move}.")
    return state
