"""Drawing states, by playing games."""

from __future__ import annotations

import hypothesis
from hypothesis import strategies as st

from .._engine.apply import apply
from .._rules.joining import new_game
from .._values.actions import AddPlayer
from .._values.checks import MAX_PLAYERS, whole_number
from .._values.errors import BadValue
from .._values.state import State
from .._values.variant import Variant
from ._actions import actions
from ._variants import MOST_PLAYERS, variants

_MOST_MOVES = 40


def states(variant: Variant | None = None, players: int | None = None) -> st.SearchStrategy[State]:
    """States that play can reach, in every phase.

    By default the variant comes from `variants`, from two to six players start, and newcomers may
    bring the live seats up to six. Given `players`, every table has just so many seats.

    Raises:
        BadValue: If the variant cannot seat the players.
    """
    return histories(variant, players).map(lambda history: history[-1])


def histories(variant: Variant | None, players: int | None) -> st.SearchStrategy[list[State]]:
    """Games from their start, as the state after each move."""
    counts = range(2, MOST_PLAYERS + 1)
    if players is not None:
        players = whole_number(players, "players", 2, MAX_PLAYERS)
        counts = range(players, players + 1)
    if variant is not None:
        new_game(counts[0], variant, seed=0)  # a table that cannot be set is refused here and now

    @st.composite
    def games(draw: st.DrawFn) -> list[State]:
        game, count = variant or draw(variants()), draw(st.sampled_from(counts))
        try:
            history = [new_game(count, game, seed=draw(st.integers(0, 2**32)))]
        except BadValue:  # too few packs for so many
            hypothesis.reject()
        for _ in range(draw(st.sampled_from(range(_MOST_MOVES + 1)))):
            state = history[-1]
            if state.winners:
                break
            action = draw(actions(state))
            has_room = players is None and len(state.live) < MOST_PLAYERS
            if has_room or not isinstance(action, AddPlayer):
                history.append(apply(state, action))
        return history

    return games()
