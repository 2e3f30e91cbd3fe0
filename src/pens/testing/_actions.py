"""Drawing actions for a state."""

from __future__ import annotations

from typing import TypeAlias

import attrs
from hypothesis import strategies as st

from .._engine.apply import apply
from .._engine.legal import due, legal_actions
from .._rules.dealing import deal, pack_in_play
from .._rules.guards import as_state
from .._search.sets import nearest_set
from .._values import actions as moves
from .._values.actions import Action, CardMove
from .._values.cards import FULL_PACK, JOKER, Cards
from .._values.checks import flag
from .._values.errors import BadValue
from .._values.passing import Stock
from .._values.players import Seat
from .._values.state import IN_PLAY, State

Actions: TypeAlias = st.SearchStrategy[Action]
Weighted: TypeAlias = list[tuple[int, Actions]]


def actions(state: State, *, legal: bool = True) -> st.SearchStrategy[Action]:
    """Actions, the host's too, that `apply` accepts in this state; there are none once it is over.

    With `legal=False` they are any actions for this table, accepted or not. A refusal may be
    a `BadValue`, as for a name that is taken.

    Raises:
        BadValue: If the state is not one.
    """
    state = as_state(state)
    if not flag(legal, "legal"):
        return _any_actions(state)
    if state.winners:
        return st.nothing()

    # Weighted, since with even odds a false grab or a forfeit would cut nearly every round short.
    weighted: Weighted = [(1, st.builds(moves.Forfeit, st.sampled_from(state.live)))]
    if state.phase in IN_PLAY:
        weighted += _during_a_round(state)
    elif due(state) == moves.Deal():
        weighted += _between_rounds(state)
    if next_action := due(state):
        weighted += [(12, st.just(next_action))]
    options = [strategy for weight, strategy in reversed(weighted) for _ in range(weight)]
    return st.sampled_from(range(len(options))).flatmap(options.__getitem__)


def _seats(state: State) -> st.SearchStrategy[Seat]:
    return st.integers(0, len(state.players) - 1)


def _races(state: State) -> Actions:
    return st.builds(moves.Race, st.dictionaries(_seats(state), st.integers(0, 2), max_size=8))


def _any_actions(state: State) -> Actions:
    seats, names = _seats(state), st.sampled_from(["Newcomer", state.players[0].name])
    pile = st.lists(st.sampled_from([JOKER, *FULL_PACK[:8]]), min_size=1, max_size=2)
    cards = st.sampled_from([card for hand in state.hands for card in hand] + [FULL_PACK[0]])
    return st.one_of(
        st.builds(moves.Choose, seats, cards),
        st.builds(moves.Discard, seats, cards),
        st.builds(moves.Draw, seats, st.sampled_from([None, *moves.SOURCES])),
        st.builds(moves.PassTick, st.dictionaries(seats, cards, max_size=8)),
        *(
            st.builds(kind, seats)
            for kind in (moves.Feint, moves.Grab, moves.Forfeit, moves.Penalize)
        ),
        st.sampled_from([moves.Deal(), moves.Redeal(), moves.Eliminate()]),
        _races(state),
        st.builds(moves.AddPlayer, names),
        st.builds(moves.Deal, piles=st.dictionaries(seats, pile, min_size=1, max_size=2)),
    )


def _during_a_round(state: State) -> Weighted:
    listed = [action for seat in state.live for action in legal_actions(state, seat)]
    for_a_token = st.sampled_from([move for move in listed if not isinstance(move, CardMove)])
    with_a_card: Actions = st.sampled_from([move for move in listed if isinstance(move, CardMove)])
    if not isinstance(state.variant.passing, Stock):
        passes = {seat: st.sampled_from(state.hands[seat]) for seat in state.live}
        with_a_card |= st.fixed_dictionaries(passes).map(moves.PassTick)
    return [(1, st.just(moves.Redeal())), (2, _races(state)), (5, for_a_token), (20, with_a_card)]


def _between_rounds(state: State) -> Weighted:
    weighted: Weighted = [(4, st.builds(moves.Penalize, st.sampled_from(state.live)))]
    if newcomer := _newcomer(state):
        weighted += [(6, st.just(newcomer))]
    if isinstance(state.variant.passing, Stock):
        weighted += [(12, _deals_with_piles(state))]
    return [*weighted, (12, _deals(state))]


def _newcomer(state: State) -> Action | None:
    # One more name than there are players, so one of them is free.
    newcomers = (moves.AddPlayer(f"Newcomer {n + 1}") for n in range(len(state.players) + 1))
    return next((action for action in newcomers if _is_accepted(state, action)), None)


def _deals(state: State) -> st.SearchStrategy[moves.Deal]:
    """Deals that give one seat a set, or the nearest found: chance alone would rarely do it."""
    return st.builds(
        lambda seat, start: moves.Deal(
            hands={seat: nearest_set(state.variant.goal, pack_in_play(state), start)}
        ),
        st.sampled_from(state.live),
        st.sampled_from(state.live).map(lambda seat: deal(state).hands[seat]),
    )


@st.composite
def _deals_with_piles(draw: st.DrawFn, state: State) -> Action:
    """Deals that put some of the stock on piles, and often all of it, as late in a round."""
    plain = draw(st.just(moves.Deal()) | _deals(state))
    undealt = apply(state, plain).stock
    in_stock = draw(st.just(0) | st.integers(0, len(undealt) - 1))
    seats = draw(st.lists(st.sampled_from(state.live), min_size=1, max_size=8, unique=True))
    piles: dict[Seat, Cards] = {
        seat: undealt[in_stock + place :: len(seats)] for place, seat in enumerate(seats)
    }
    stacked = attrs.evolve(plain, stock=undealt[: min(in_stock, 2)], piles=piles)
    return stacked if _is_accepted(state, stacked) else plain


def _is_accepted(state: State, action: Action) -> bool:
    try:
        apply(state, action)
    except BadValue:
        return False
    return True
