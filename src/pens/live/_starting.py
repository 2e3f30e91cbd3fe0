"""The game with which a new room begins."""

from .._engine.record import Record, opening, replay
from .._values.checks import short_repr
from .._values.errors import BadValue
from .._values.state import State


def start_from(game: Record | State) -> tuple[Record | None, State]:
    """Its record, if that is known, and its state."""
    if isinstance(game, State):
        return _record_of(game), game
    if not isinstance(game, Record):
        raise BadValue(f"A room starts from a Record or a State, not {short_repr(game)}.")
    state = opening(game)
    for played in replay(game):
        state = played.state
    return game, state


def _record_of(state: State) -> Record | None:
    if state.round or any(player.losses or player.out for player in state.players):
        return None
    record = Record([player.name for player in state.players], state.variant, state.seed, ())
    return record if opening(record) == state else None
