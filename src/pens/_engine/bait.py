"""Who fooled whom.

A real grab begins with a feint too, so `Outcome.baited_by` (rule 5.10) also names those who only
followed the loser. Sentences name as bait just the seats that reached first.
"""

import attrs

from .._values.actions import CardMove, Feint
from .._values.players import Seat
from .._values.state import Outcome, State, with_progress
from .step import Step


@attrs.define
class Reaches:
    """For each seat that has reached in this round, those that were already reaching then."""

    before: dict[Seat, tuple[Seat, ...]] = attrs.Factory(dict)

    def note(self, played: Step) -> None:
        action = played.action
        if type(action) is Feint:
            self.note_reach(played.before, action.seat)
        elif not self.before:
            return
        elif isinstance(action, CardMove):
            self.before.pop(action.seat, None)  # that reach was a bluff
        elif played.state.round != played.before.round:
            self.before.clear()

    def note_reach(self, state: State, seat: Seat) -> None:
        self.before[seat] = state.feinting

    def as_told(self, outcome: Outcome) -> Outcome:
        """The outcome of this round, less any bait that reached after the loser."""
        earlier = self.before.get(outcome.loser, outcome.baited_by)
        return attrs.evolve(outcome, baited_by=tuple(s for s in outcome.baited_by if s in earlier))

    def retold(self, played: Step) -> Step:
        """A step of this round, only to be shown, with its outcome as that is told."""
        state = played.state
        if state.outcome is None or not state.outcome.baited_by:
            return played
        progress = attrs.evolve(state._progress, outcome=self.as_told(state.outcome))
        return attrs.evolve(played, state=with_progress(state, progress))


def in_unknown_order(state: State) -> Reaches:
    """For a round that was not followed from its start, of which no bait can be named."""
    return Reaches(dict.fromkeys(range(len(state.players)), ()))
