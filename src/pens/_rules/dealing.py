"""Dealing a round."""

from __future__ import annotations

from collections import Counter

from .._values.actions import BySeat, Deal
from .._values.cards import JOKER, Card, Cards, CardsLike, written
from .._values.errors import BadValue
from .._values.packs import is_matched, one_pack
from .._values.passing import Ring, Stock
from .._values.seating import left_of
from .._values.shuffle import shuffled
from .._values.state import DEALT, State, Table, dealt_table
from .._values.variant import has_own_pack, pack_to_deal
from .drawing import first_turn, may_move, open_sources
from .guards import as_state, require_in_play, require_live, require_ready, seat_at

_UNSTACKED = Deal()


def deal(
    state: State,
    *,
    hands: BySeat[CardsLike] | None = None,
    stock: CardsLike | None = None,
    piles: BySeat[CardsLike] | None = None,
) -> State:
    """Shuffle, deal, and lay one token fewer than the live seats (rule 2.3).

    To stack the deal, `hands` maps any live seats to whole hands, `stock` names the top of the
    stock, and `piles` maps any live seats to their piles, oldest card first (rules 2.5 and 2.10).

    Raises:
        IllegalAction: Unless the game is ready for a deal, or if a stacked seat is out.
        BadValue: If the pack cannot supply the stack, or it would leave nobody a card to draw.
    """
    return deal_stack(as_state(state), Deal(hands=hands, stock=stock, piles=piles))


def deal_stack(state: State, stack: Deal) -> State:
    stacked_seats = [seat_at(state, seat) for seat, _ in stack.hands + stack.piles]
    require_ready(state)
    for seat in stacked_seats:
        require_live(state, seat)
    if stack.piles and isinstance(state.variant.passing, Ring):
        raise BadValue(f"{state.variant.name} has no piles to stack: all pass a card at once.")
    dealt = _next_round(state._table, stack)
    if stack.piles and not _anyone_can_draw(dealt):
        raise BadValue("That deal leaves nobody a card to draw.")
    return dealt


def redeal(state: State) -> State:
    """Void the round in play and deal the next, with the same dealer (rule 2.6).

    Raises:
        IllegalAction: Unless a round is in play.
    """
    require_in_play(as_state(state))
    return _next_round(state._table, _UNSTACKED)


def pack_for(table: Table) -> Cards:
    """The pack of the round that the table has been dealt, before the shuffle."""
    return pack_to_deal(table.variant, len(table.live), table.round)


def pack_in_play(state: State) -> Cards:
    """The pack of this round or, between rounds, of the next."""
    round = state.round if state.phase in DEALT else state.round + 1
    return pack_to_deal(state.variant, len(state.live), round)


def _next_round(table: Table, stack: Deal) -> State:
    table = table.with_round(table.round + 1)
    pack = shuffled(pack_for(table), f"deal/{table.round}", table.seed)
    if stack.hands or stack.stock or stack.piles:
        pack = _less_the_stack(pack, stack, table)

    hands, piles = dict(stack.hands), dict(stack.piles)
    first = table.live.index(left_of(table.live, table.dealer))
    order = [seat for seat in table.live[first:] + table.live[:first] if seat not in hands]
    dealt = len(order) * table.variant.hand_size
    for position, seat in enumerate(order):
        hands[seat] = tuple(pack[position : dealt : len(order)])

    seats = range(len(table.players))
    return dealt_table(
        table,
        hands=tuple([hands.get(seat, ()) for seat in seats]),
        stock=(*stack.stock, *pack[dealt:]),
        piles=tuple([piles.get(seat, ()) for seat in seats]),
        turn=first_turn(table),
    )


def _less_the_stack(pack: list[Card], stack: Deal, table: Table) -> list[Card]:
    """What is left of the shuffled pack once the stacked cards are taken out (rule 2.5)."""
    hand_size = table.variant.hand_size
    for seat, hand in stack.hands:
        if len(hand) != hand_size:
            raise _misfit(table, f"A hand is {hand_size} cards, but seat {seat} has {len(hand)}")
    room = len(pack) - hand_size * len(table.live)
    undealt = [*stack.stock, *(card for _, pile in stack.piles for card in pile)]
    if len(undealt) > room:
        where = "a stock and piles" if stack.piles else "a stock"
        raise _misfit(table, f"The deal leaves {room} cards for {where}, not {len(undealt)}")
    stacked = [card for _, hand in stack.hands for card in hand] + undealt
    if surplus := Counter(stacked) - Counter(pack):
        raise _misfit(table, f"The stacked deal has too many of {written(surplus)}")
    rest = list(pack)
    for card in stacked:
        rest.remove(card)
    return rest


def _anyone_can_draw(state: State) -> bool:
    rules = state.variant.passing
    return isinstance(rules, Stock) and any(
        may_move(state, seat) and open_sources(state, rules, seat) for seat in state.live
    )


def _misfit(table: Table, problem: str) -> BadValue:
    pack = pack_for(table)
    if has_own_pack(table.variant):
        return BadValue(f"{problem}. A house rule makes the pack, of {len(pack)} cards.")
    if is_matched(table.variant.passing):
        return BadValue(f"{problem}. The pack holds {written(pack)}.")
    ranks = table.variant.passing.ranks
    each = one_pack(ranks)
    holds = f"{pack.count(each[0])} of each of the {len(each)} cards"
    holds += f" of the ranks {ranks}" if ranks else ""
    jokers = f", and {pack.count(JOKER)} of {JOKER}" if JOKER in pack else ""
    return BadValue(f"{problem}. The pack holds {holds}{jokers}.")
