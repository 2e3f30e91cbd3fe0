"""A whole game, as its set-up and its actions."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import final

import attrs

from .._rules.joining import new_game
from .._values.actions import Action
from .._values.checks import instance, listed
from .._values.drawn import Replayed
from .._values.errors import BadValue, IllegalAction
from .._values.players import as_names
from .._values.shuffle import as_seed
from .._values.state import State
from .._values.variant import Variant
from .step import Step, step

MAX_ACTIONS = 20_000_000


def _as_actions(actions: Iterable[Action]) -> tuple[Action, ...]:
    given = listed(actions, "A record's actions", MAX_ACTIONS)
    for action in given:
        if not isinstance(action, Action):
            instance(action, Action, "Each of a record's actions")
    return given


@final
@attrs.frozen(repr=False)
class Record(Replayed):
    """A game, finished or not. It holds the seed, so keep it from players until the end.

    Attributes:
        players: The names of those who started; give a count or names, as for `new_game`.
        variant: The game played.
        seed: As text.
        actions: Every action in order, the host's too.

    Raises:
        BadValue: If these players could not start a game of this variant.
    """

    players: tuple[str, ...] = attrs.field(converter=as_names)
    variant: Variant
    seed: str = attrs.field(converter=as_seed)
    actions: tuple[Action, ...] = attrs.field(converter=_as_actions)

    def __attrs_post_init__(self) -> None:
        opening(self)  # refuses a variant that these players cannot play

    def __repr__(self) -> str:
        plural = "" if len(self.actions) == 1 else "s"
        counts = f"{len(self.players)} players, {len(self.actions)} action{plural}"
        return f"<Record: {self.variant.name}, {counts}>"


def opening(record: Record) -> State:
    return new_game(record.players, record.variant, seed=record.seed)


def replay(record: Record) -> Iterator[Step]:
    """Play a record again, yielding one `Step` for each action.

    Raises:
        PensError: On reaching an action that the rules refuse. The error gives its index.
    """
    return _steps(instance(record, Record, "The record"))


def _steps(record: Record) -> Iterator[Step]:
    state = opening(record)
    for index, action in enumerate(record.actions):
        try:
            played = step(state, action)
        except IllegalAction as error:
            raise IllegalAction(
                error.code, f"record.actions[{index}]: {error}", error.seat, error.card
            ) from None
        except BadValue as error:
            raise BadValue(f"record.actions[{index}]: {error}") from error
        state = played.state
        yield played
