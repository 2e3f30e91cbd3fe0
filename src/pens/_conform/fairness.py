"""No move sent is both a bad value and refused, so a port may check its values when it likes."""

from .._engine.step import Step
from .._values.actions import Action, AddPlayer, Deal
from .._values.errors import Refusal
from .._values.players import Seat
from .._values.state import State, cleared
from .protocol import BAD_VALUE, Move, attempt
from .reseating import reseated, seats_named


def is_fair(state: State, move: Move, result: Step | str) -> bool:
    """Whether a move, which comes to this result, is wrong in at most one of the two ways."""
    if isinstance(result, Step):
        return True
    if move.text and (unspoilt := attempt(state, move._replace(text=None))) != result:
        return isinstance(unspoilt, Step)
    strangers = [seat for seat in seats_named(move.action) if seat >= len(state.players)]
    if result == BAD_VALUE:  # of bad values, only a stranger's seat hides a refusal (rule 1.9)
        return not (strangers and _is_refused_anyway(state, move.action, strangers))
    return not (strangers or _would_be_a_bad_value(state, move.action))


def _is_refused_anyway(state: State, action: Action, strangers: list[Seat]) -> bool:
    if hasattr(action, "seat"):
        by_a_player = reseated(action, dict.fromkeys(strangers, state.live[0]))
        return attempt(state, Move(by_a_player)) in (Refusal.WRONG_PHASE, Refusal.WRONG_GAME)
    return isinstance(attempt(state, Move(reseated(action, dict.fromkeys(strangers)))), str)


def _would_be_a_bad_value(state: State, action: Action) -> bool:
    """Try a deal or a newcomer where nothing refuses it: between rounds, and on live seats."""
    if not isinstance(action, Deal | AddPlayer):
        return False
    named = dict.fromkeys(seats_named(action))
    out = [seat for seat in named if seat not in state.live]
    stand_ins = dict(zip(out, [seat for seat in state.live if seat not in named], strict=False))
    return isinstance(attempt(cleared(state), Move(reseated(action, stand_ins))), str)
