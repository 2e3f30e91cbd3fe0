"""The events of a move. They are read off the states before and after, so they hold no rules."""

from collections.abc import Iterator
from functools import cache
from typing import assert_never

from .._rules.scoring import is_played_out
from .._values import actions, events
from .._values.actions import Action, AnyAction, Source
from .._values.events import Event
from .._values.players import Seat, make_player
from .._values.state import IN_PLAY, State

# There are few events of card play, and looking one up takes a quarter of the time of building it.
_chose, _passed = cache(events.Chose), cache(events.Passed)
_drew, _discarded = cache(events.Drew), cache(events.Discarded)
_reached, _token_taken = cache(events.Reached), cache(events.TokenTaken)


def events_of(
    before: State, played: Action, after: State, viewer: Seat | None
) -> tuple[Event, ...]:
    """What a live seat, or a spectator, saw of an action that `apply` has accepted."""
    action: AnyAction = played  # type: ignore[assignment]
    match action:
        case actions.Choose():
            return (_chose(action.seat, action.card if viewer == action.seat else None),)
        case actions.Discard():
            return (_discarded(action.seat, action.card if viewer == action.seat else None),)
        case actions.Draw():
            return _drawing(before, action.seat, after, viewer)
        case actions.PassTick():
            if viewer is None:
                return (_passed(None, None),)
            gave = dict(action.cards).get(viewer, before.chosen[viewer])
            return (_passed(gave, after.hands[viewer][-1]),)
        case actions.Feint():
            return (_reached(action.seat),)
        case actions.Grab() | actions.Race():
            taken = tuple(map(_token_taken, after.holders[len(before.holders) :]))
            return (
                (*taken, events.RoundEnded(after.outcome, after.hands)) if after.outcome else taken
            )
        case actions.Deal():
            return (_dealt(after, viewer),)
        case actions.Redeal():
            return (events.RoundVoided(), _dealt(after, viewer))
        case actions.Eliminate() | actions.Penalize() | actions.Forfeit():
            return tuple(_scoring(before, after))
        case actions.AddPlayer():
            return (events.Joined(len(before.players), action.name),)
        case _:
            assert_never(action)


def _drawing(before: State, seat: Seat, after: State, viewer: Seat | None) -> tuple[Event, ...]:
    card = after.hands[seat][-1] if viewer == seat else None
    if after._table.reshuffles > before._table.reshuffles:
        return (events.Reshuffled(), _drew(seat, "stock", card))
    source: Source = "stock" if len(after.stock) < len(before.stock) else "pile"
    return (_drew(seat, source, card),)


def _dealt(after: State, viewer: Seat | None) -> Event:
    return events.Dealt(after.round, after.dealer, None if viewer is None else after.hands[viewer])


def _scoring(before: State, after: State) -> Iterator[Event]:
    if before.phase in IN_PLAY:
        yield events.RoundVoided()
    loser = before.outcome.loser if before.outcome else None
    for seat in sorted(before.live, key=lambda seat: seat != loser):
        was = before.players[seat]
        for losses in range(was.losses + 1, after.players[seat].losses + 1):
            player = make_player(after.variant, was.name, losses)
            yield events.LifeLost(seat, player.letters, player.lives_left)
    no_lives_left = [seat for seat in before.live if not after.players[seat].lives_left]
    for seat in sorted(no_lives_left, key=lambda seat: -(after.players[seat].place or 0)):
        yield events.DroppedOut(seat, forfeited=False)  # the first to go has the last place
    if not is_played_out(before):  # or those who are out with lives left have merely not won
        for seat in before.live:
            if after.players[seat].out and after.players[seat].lives_left:
                yield events.DroppedOut(seat, forfeited=True)
    if after.winners:
        yield events.GameEnded(after.winners)
