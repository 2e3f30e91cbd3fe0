"""Card play in Spoons: draw one card, then discard one."""

from __future__ import annotations

import attrs

from .._values.actions import SOURCES, Source, as_source
from .._values.cards import Card, CardLike, as_card
from .._values.errors import Refusal
from .._values.passing import Stock
from .._values.players import Seat, put
from .._values.shuffle import shuffled
from .._values.state import State, Table, with_cards
from .grabbing import without_feints
from .guards import place_in_hand, refusal, require_card_play, require_live, seat_at


def draw(state: State, seat: Seat, source: Source | None = None) -> State:
    """Take a card from the stock, or from the pile of the seat before this one (rule 4.1).

    `source` may be left out where only one is open.

    Raises:
        IllegalAction: If it is not the seat's time to draw, or it cannot draw from there.
    """
    return draw_card(state, seat_at(state, seat), as_source(source))


def draw_card(state: State, seat: Seat, source: Source | None) -> State:
    rules = _require_turn(state, seat)
    if has_drawn(state, seat):
        raise refusal(state, seat, Refusal.DISCARD_FIRST)
    sources = open_sources(state, rules, seat)
    if source not in sources:
        source = _only_source(state, seat, source, sources)

    if source == "stock":
        if not state.stock:
            state = _reshuffle(state, rules)
        card, stock, piles = state.stock[0], state.stock[1:], state.piles
    else:
        giver = state._table.takes_from[seat]
        pile = state.piles[giver]
        if takes_the_oldest(rules, len(state.stock)):
            card, pile = pile[0], pile[1:]
        else:
            card, pile = pile[-1], pile[:-1]
        stock, piles = state.stock, put(state.piles, giver, pile)

    hands = put(state.hands, seat, state.hands[seat] + (card,))
    return without_feints(with_cards(state, hands, stock, piles, state.turn), (seat,))


def discard(state: State, seat: Seat, card: CardLike) -> State:
    """Put one card face down on the seat's own pile (rule 4.2).

    Raises:
        IllegalAction: If the seat has not just drawn, or does not hold the card.
    """
    return discard_card(state, seat_at(state, seat), as_card(card))


def discard_card(state: State, seat: Seat, card: Card) -> State:
    _require_turn(state, seat)
    if not has_drawn(state, seat):
        raise refusal(state, seat, Refusal.DRAW_FIRST)

    hand = [*state.hands[seat]]
    del hand[place_in_hand(state, seat, card)]
    hands = put(state.hands, seat, tuple(hand))
    piles = put(state.piles, seat, state.piles[seat] + (card,))
    turn = None if state.turn is None else state._table.passes_to[seat]
    return without_feints(with_cards(state, hands, state.stock, piles, turn), (seat,))


def first_turn(table: Table) -> Seat | None:
    """Whose turn a round opens with: nobody's, unless it is played in turns (rules 4.3 and 4.4)."""
    rules = table.variant.passing
    if isinstance(rules, Stock) and rules.pace == "turns":
        return _first_player(table, rules)
    return None


def may_move(state: State, seat: Seat) -> bool:
    return state.turn is None or state.turn == seat


def has_drawn(state: State, seat: Seat) -> bool:
    return len(state.hands[seat]) > state._table.variant.hand_size


def open_sources(state: State, rules: Stock, seat: Seat) -> tuple[Source, ...]:
    """Where a seat can draw from (rules 4.1, 4.5, 4.7 and 4.8)."""
    stock_lasts = state.stock or (rules.when_empty == "reshuffle" and _spent_cards(state, rules))
    if stock_lasts and rules.draws == "first" and seat == _first_player(state._table, rules):
        return ("stock",)
    has_pile = state.piles[state._table.takes_from[seat]]
    if stock_lasts and rules.draws == "anyone":
        return SOURCES if has_pile else ("stock",)
    return ("pile",) if has_pile else ()


def takes_the_oldest(rules: Stock, stock_size: int) -> bool:
    """Whether a draw from a pile takes its bottom card, rather than its top (rule 4.6)."""
    return not stock_size and rules.when_empty == "oldest"


def _first_player(table: Table, rules: Stock) -> Seat:
    return table.dealer if rules.starts == "dealer" else table.passes_to[table.dealer]


def _require_turn(state: State, seat: Seat) -> Stock:
    rules = state._table.variant.passing
    if state.turn == seat and type(rules) is Stock:  # only a live seat in play has the turn
        return rules
    rules = require_card_play(state, Stock)
    require_live(state, seat)
    if not may_move(state, seat):
        raise refusal(state, seat, Refusal.NOT_YOUR_TURN)
    return rules


def _only_source(
    state: State, seat: Seat, asked: Source | None, sources: tuple[Source, ...]
) -> Source:
    """The source for a draw that named no open one."""
    if asked:
        sentence = f"{{name}} cannot draw from the {asked} now."
        raise refusal(state, seat, Refusal.CANNOT_DRAW, sentence)
    if not sources:
        raise refusal(state, seat, Refusal.CANNOT_DRAW, "{name} has no card to draw yet.")
    if len(sources) > 1:
        raise refusal(state, seat, Refusal.SOURCE_NEEDED)
    return sources[0]


def spent_seats(table: Table, rules: Stock) -> tuple[Seat, ...]:
    """The seats whose piles a reshuffle takes (rule 4.8)."""
    if rules.draws == "anyone":
        return table.live
    return (table.takes_from[_first_player(table, rules)],)


def _spent_cards(state: State, rules: Stock) -> list[Card]:
    return [card for seat in spent_seats(state._table, rules) for card in state.piles[seat]]


def _reshuffle(state: State, rules: Stock) -> State:
    """Shuffle the spent piles into a new stock (rules 4.8 and 8.2)."""
    table = state._table.with_round(state.round, reshuffles=state._table.reshuffles + 1)
    spent = spent_seats(state._table, rules)
    cards = _spent_cards(state, rules)
    stock = shuffled(cards, f"reshuffle/{table.round}/{table.reshuffles}", table.seed)
    piles = tuple(() if seat in spent else pile for seat, pile in enumerate(state.piles))
    return attrs.evolve(state, table=table, stock=tuple(stock), piles=piles)
