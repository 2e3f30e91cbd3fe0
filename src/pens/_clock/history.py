"""What a clock keeps of its game, from which a timed `Record` is made."""

from collections.abc import Iterable
from typing import Self

import attrs

from .._engine.record import ReachKind, Record, TimedReach, unchecked_reach
from .._values.actions import Action
from .._values.players import Seat
from .._values.variant import Variant
from .timing import Milliseconds


@attrs.define
class History:
    """A record that can still grow. It has no variant, so a worker can send it home cheaply."""

    actions: list[Action] = attrs.Factory(list)
    times: list[float | None] = attrs.Factory(list)
    reaches: list[TimedReach] = attrs.Factory(list)

    @classmethod
    def of(cls, record: Record) -> Self:
        return cls([*record.actions], [*record.times], [*record.reaches])

    def note_a_reach(
        self, seat: Seat, kind: ReachKind, time: Milliseconds, lands_at: Milliseconds | None
    ) -> None:
        landing = None if lands_at is None else lands_at / 1000
        self.reaches.append(unchecked_reach(seat, kind, len(self.actions), time / 1000, landing))

    def record(self, players: Iterable[str], variant: Variant, seed: str) -> Record:
        return Record(players, variant, seed, self.actions, self.times, self.reaches)
