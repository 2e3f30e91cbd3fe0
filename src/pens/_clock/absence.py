"""Players who keep the table waiting: the move made for them, and covers (rules 10.7 to 10.9)."""

from collections.abc import Collection, Mapping
from typing import Literal, TypeAlias, final

import attrs

from .._engine.legal import legal_actions
from .._rules.grabbing import may_grab
from .._values.actions import Choose, Discard, Draw, Grab, SeatAction
from .._values.players import Seat
from .._values.state import State
from .._values.variant import is_set, spare_cards
from .._values.view import owed_moves
from .timing import Lengths, Milliseconds

Cause: TypeAlias = Literal["idle", "host"]


def owes_a_move(state: State, seat: Seat) -> bool:
    moves = owed_moves(legal_actions(state, seat), state.chosen[seat])
    return bool(moves) and may_grab(state, seat)


def move_at_the_deadline(state: State, seat: Seat) -> SeatAction:
    hand, first = state.hands[seat], legal_actions(state, seat)[0]
    if is_set(state.variant, hand):
        return Grab(seat)
    if type(first) is Draw:
        return first
    if type(first) is Choose:
        return Choose(seat, hand[-1])
    return Discard(seat, (spare_cards(state.variant, hand) or hand)[-1])


@final
@attrs.frozen
class Cover:
    """A stand-in's charge of a player's seat.

    Attributes:
        cause: Whether the player was idle, or the host said so.
        silent_until: The game time before which the stand-in sends nothing.
    """

    cause: Cause
    silent_until: Milliseconds


def new_cover(cause: Cause, time: Milliseconds, lengths: Lengths) -> Cover:
    """By the end of its silence, any grab that the player had sent has landed (rule 10.8)."""
    return Cover(cause, time + lengths.recovery + max(lengths.reach, lengths.stealth))


def are_all_away(players: Collection[Seat], covers: Mapping[Seat, Cover]) -> bool:
    """Whether a game that is not over waits for its live players (rule 10.9)."""
    return len(covers) == len(players) and any(cover.cause == "idle" for cover in covers.values())
