"""What may happen next: a seat's legal actions, and the host's next one."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache

from .._rules.drawing import has_drawn, may_move, open_sources
from .._rules.grabbing import is_playing, may_grab
from .._rules.guards import as_state, seat_at
from .._rules.passing import all_have_chosen
from .._values.actions import (
    SOURCES,
    Action,
    Choose,
    Deal,
    Discard,
    Draw,
    Eliminate,
    Feint,
    Grab,
    PassTick,
    SeatAction,
    Source,
)
from .._values.cards import EVERY_CARD, Cards
from .._values.passing import Ring
from .._values.players import Seat
from .._values.state import IN_PLAY, Phase, State

_PASS_TICK = PassTick()
_DUE_BY_PHASE: dict[Phase, Action] = {Phase.READY: Deal(), Phase.ROUND_OVER: Eliminate()}


@cache
class _ActionsOf:
    """Every action of one seat, built once: looking one up is far cheaper than building it."""

    def __init__(self, seat: Seat) -> None:
        self.choose = {card._text: Choose(seat, card) for card in EVERY_CARD}
        self.discard = {card._text: Discard(seat, card) for card in EVERY_CARD}
        self.draws: dict[tuple[Source, ...], tuple[SeatAction, ...]] = {
            sources: tuple(Draw(seat, source) for source in sources)
            for sources in ((), SOURCES[:1], SOURCES[1:], SOURCES)
        }
        self.feint: tuple[SeatAction, ...] = (Feint(seat),)
        self.feint_or_grab = (*self.feint, Grab(seat))


def legal_actions(state: State, seat: Seat) -> tuple[SeatAction, ...]:
    """The seat's actions that `apply` would accept, each once, and a `Draw` with its source.

    Card moves come first, in hand order and stock before pile; then `Feint`, then `Grab`
    (rule 1.11).

    Raises:
        BadValue: If there is no such seat.
    """
    seat = seat_at(state, seat)
    if not is_playing(state, seat):
        return ()
    own, rules = _ActionsOf(seat), state._table.variant.passing
    card_moves: tuple[SeatAction, ...] = ()
    if type(rules) is Ring:
        card_moves = _for_each_card(own.choose, state.hands[seat])
    elif has_drawn(state, seat):
        card_moves = _for_each_card(own.discard, state.hands[seat])
    elif may_move(state, seat):
        card_moves = own.draws[open_sources(state, rules, seat)]
    return card_moves + (own.feint_or_grab if may_grab(state, seat) else own.feint)


def _for_each_card(actions: Mapping[str, SeatAction], hand: Cards) -> tuple[SeatAction, ...]:
    each = {}  # like cards are listed once
    for card in hand:
        each[card._text] = actions[card._text]
    return (*each.values(),)


def due(state: State) -> Action | None:
    """The host's next action: `Deal`, `PassTick` once all have chosen, `Eliminate`, or `None`.

    It is `None` while the game waits for a player, and once it is over (rule 1.10).
    """
    phase = as_state(state)._progress.phase
    if phase not in IN_PLAY:
        return _DUE_BY_PHASE.get(phase)
    return _PASS_TICK if all_have_chosen(state) else None
