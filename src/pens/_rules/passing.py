"""Card play in Pens: choose in secret, then all pass at once."""

from __future__ import annotations

from .._values.actions import BySeat, as_passes
from .._values.cards import Card, CardLike, as_card
from .._values.checks import joined
from .._values.errors import IllegalAction, Refusal
from .._values.passing import Ring
from .._values.players import Seat, put
from .._values.state import IN_PLAY, State, with_chosen, with_passed_hands
from .grabbing import without_feints
from .guards import as_state, place_in_hand, require_card_play, require_live, seat_at


def choose(state: State, seat: Seat, card: CardLike) -> State:
    """Pick the card to pass, in secret. It may be changed until the pass (rule 3.1).

    Raises:
        IllegalAction: If the seat is not in a round of Pens, or does not hold the card.
    """
    return choose_card(state, seat_at(state, seat), as_card(card))


def choose_card(state: State, seat: Seat, card: Card) -> State:
    require_card_play(state, Ring)
    require_live(state, seat)
    place_in_hand(state, seat, card)
    return with_chosen(state, put(state.chosen, seat, card))


def pass_tick(state: State, cards: BySeat[CardLike] | None = None) -> State:
    """Pass one card from every live seat to its neighbour (rule 3.2). `cards` overrides choices.

    Raises:
        IllegalAction: If no round of Pens is in play, or a live seat has no card to pass.
    """
    return pass_cards(as_state(state), as_passes(cards))


def pass_cards(state: State, named: tuple[tuple[Seat, Card], ...]) -> State:
    if named:
        state = _choose_for(state, named)
    require_card_play(state, Ring)
    hands = [*state.hands]
    for seat, giver in state._table.takes_from.items():
        gives, gets = state.chosen[seat], state.chosen[giver]
        if gives is None or gets is None:
            raise _choices_missing(state)
        hand = [*hands[seat], gets]
        del hand[place_in_hand(state, seat, gives)]
        hands[seat] = tuple(hand)
    return without_feints(with_passed_hands(state, tuple(hands)), state._table.live)


def _choices_missing(state: State) -> IllegalAction:
    late = joined(state.players[seat].name for seat in yet_to_choose(state))
    return IllegalAction(Refusal.CHOICES_MISSING, f"{late} must still choose a card to pass.")


def _choose_for(state: State, passes: tuple[tuple[Seat, Card], ...]) -> State:
    # One kind of refusal at a time, over all seats, to keep the order of rule 1.6.
    seats = [seat_at(state, seat) for seat, _ in passes]
    require_card_play(state, Ring)
    for seat in seats:
        require_live(state, seat)
    for seat, card in passes:
        state = choose_card(state, seat, card)
    return state


def all_have_chosen(state: State) -> bool:
    for seat in state._table.live:  # noqa: SIM110 (hosts ask after every move; a loop is faster)
        if state.chosen[seat] is None:
            return False
    return True


def yet_to_choose(state: State) -> tuple[Seat, ...]:
    table, chosen = state._table, state.chosen
    if type(table.variant.passing) is Ring and state._progress.phase in IN_PLAY:
        return tuple([seat for seat in table.live if chosen[seat] is None])
    return ()
