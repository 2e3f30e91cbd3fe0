"""Card play in Pens: choose in secret, then all pass left at once."""

from .._values.actions import BySeat, as_passes
from .._values.cards import Card, CardLike, without
from .._values.checks import joined
from .._values.errors import IllegalAction, Refusal
from .._values.passing import Ring
from .._values.players import Seat, put
from .._values.state import IN_PLAY, State
from .grabbing import without_feints
from .seats import as_state, require_game, require_held, require_in_play, require_live, seat_at


def choose(state: State, seat: Seat, card: CardLike) -> State:
    """Pick the card to pass, in secret. It may be changed until the pass (rule 3.1)."""
    seat, card = seat_at(state, seat), Card.parse(card)
    require_in_play(state)
    require_game(state, Ring)
    require_live(state, seat)
    require_held(state, seat, card)
    chosen = put(state.chosen, seat, card)
    return State(state._table, state._contest, state.hands, chosen, (), state.piles, None)


def pass_tick(state: State, cards: BySeat[CardLike] | None = None) -> State:
    """Pass one card from every live seat to its left (rule 3.2). `cards` overrides choices."""
    passes = _cards_to_pass(state, cards)
    hands = list(state.hands)
    from_the_right = passes[state.live[-1]]
    for seat, card in passes.items():
        hands[seat] = (*without(hands[seat], card), from_the_right)
        from_the_right = card
    contest = without_feints(state._contest, state.live)
    return State(state._table, contest, tuple(hands), (None,) * len(hands), (), state.piles, None)


def _cards_to_pass(state: State, cards: BySeat[CardLike] | None) -> dict[Seat, Card]:
    """The card that each live seat would pass, in seat order."""
    chosen = list(as_state(state).chosen)
    overrides = as_passes(cards)
    for seat, _ in overrides:
        seat_at(state, seat)
    require_in_play(state)
    require_game(state, Ring)
    for seat, _ in overrides:
        require_live(state, seat)
    for seat, card in overrides:
        require_held(state, seat, card)
        chosen[seat] = card
    passes = {seat: choice for seat, choice in enumerate(chosen) if choice}
    if len(passes) < len(state.live):
        late = joined(state.players[seat].name for seat in state.live if seat not in passes)
        raise IllegalAction(Refusal.CHOICES_MISSING, f"{late} must still choose a card to pass.")
    return passes


def all_have_chosen(state: State) -> bool:
    return len(state.chosen) - state.chosen.count(None) == len(state._table.live)


def yet_to_choose(state: State) -> tuple[Seat, ...]:
    if state.phase in IN_PLAY and isinstance(state.variant.passing, Ring):
        return tuple([seat for seat in state.live if not state.chosen[seat]])
    return ()
