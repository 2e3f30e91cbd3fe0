"""A move and its events. Events are read off the states before and after, so they hold no rules."""

from collections.abc import Iterator
from typing import final

import attrs

from .._rules.seats import seat_at
from .._values import actions, events
from .._values.actions import Action, Source
from .._values.events import Event
from .._values.players import Seat
from .._values.state import IN_PLAY, Phase, State
from .apply import apply


@final
@attrs.frozen
class Step:
    """One move of a game. Get one from `step` or `replay`.

    Attributes:
        action: What was played. It may be secret: send players the events.
        state: The game afterwards.
    """

    action: Action
    state: State
    _before: State = attrs.field(repr=False)

    def events(self, seat: Seat | None) -> tuple[Event, ...]:
        """What a seat saw happen, in order (rule 7.1). Seat `None` is a spectator."""
        viewer = None if seat is None else seat_at(self.state, seat)
        if viewer is not None and self.state.players[viewer].out:
            viewer = None
        return tuple(_events(self._before, self.action, self.state, viewer))


def step(state: State, action: Action, *, round: int | None = None) -> Step:
    """Play an action as `apply` does, and keep what is needed to tell each seat about it."""
    return Step(action, apply(state, action, round=round), state)


def _events(before: State, action: Action, after: State, viewer: Seat | None) -> Iterator[Event]:
    match action:
        case actions.Choose():
            yield events.Chose(action.seat, action.card if viewer == action.seat else None)
        case actions.Discard():
            yield events.Discarded(action.seat, action.card if viewer == action.seat else None)
        case actions.Draw(seat):
            if after._table.reshuffles > before._table.reshuffles:
                yield events.Reshuffled()
            card = after.hands[seat][-1] if viewer == seat else None
            yield events.Drew(seat, _source_used(before, after), card)
        case actions.PassTick() if viewer is not None:
            gave = dict(action.cards).get(viewer, before.chosen[viewer])
            yield events.Passed(gave, got=after.hands[viewer][-1])
        case actions.PassTick():
            yield events.Passed(None, None)
        case actions.Feint():
            yield events.Reached(action.seat)
        case actions.Grab() | actions.Race():
            yield from map(events.TokenTaken, after.holders[len(before.holders) :])
            if after.outcome:
                yield events.RoundEnded(after.outcome, after.hands)
        case _:
            yield from _events_between_rounds(before, after, viewer)


def _source_used(before: State, after: State) -> Source:
    same_stock = len(before.stock) == len(after.stock)
    return "pile" if same_stock and before._table.reshuffles == after._table.reshuffles else "stock"


def _events_between_rounds(before: State, after: State, viewer: Seat | None) -> Iterator[Event]:
    if before.phase in IN_PLAY:
        yield events.RoundVoided()
    leavers = set(before.live).difference(after.live)
    if before.phase is Phase.ROUND_OVER and before.outcome:
        loser = before.outcome.loser
        player = after.players[loser]
        yield events.LifeLost(loser, player.letters, player.lives_left)
        if not player.lives_left:
            leavers.remove(loser)
            yield events.DroppedOut(loser, forfeited=False)
    for seat in leavers:
        yield events.DroppedOut(seat, forfeited=True)
    if after.winners:
        yield events.GameEnded(after.winners)
    if after.phase is Phase.PLAYING:
        yield events.Dealt(
            after.round, after.dealer, None if viewer is None else after.hands[viewer]
        )
