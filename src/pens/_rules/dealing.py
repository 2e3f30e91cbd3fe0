"""Starting a game, and dealing a round."""

from collections import Counter
from collections.abc import Iterable

import attrs

from .._values.actions import BySeat, Deal
from .._values.cards import FULL_PACK, Card, Cards, CardsLike, written
from .._values.checks import instance
from .._values.errors import BadValue
from .._values.packs import full_packs, matched_pack, packs_for_a_stock
from .._values.passing import Ring, Stock
from .._values.players import as_names, make_player
from .._values.presets import PENS
from .._values.shuffle import as_seed, shuffled
from .._values.state import Contest, Phase, State, Table, bare_table
from .._values.variant import Variant
from .drawing import first_turn
from .seats import as_state, left_of, require_in_play, require_live, seat_at, wrong_phase


def new_game(players: int | Iterable[str], variant: Variant = PENS, *, seed: int | str) -> State:
    """Seat from 2 to 256 players, given by count or by name, ready for the first deal (rule 1.1).

    Whoever can guess the seed knows every hand. For a real game use `secrets.token_hex(16)`.
    """
    names = as_names(players)
    passing = instance(variant, Variant, "The variant").passing
    needed = packs_for_a_stock(variant.hand_size, len(names))
    if isinstance(passing, Stock) and passing.packs and passing.packs < needed:
        raise BadValue(
            f"{len(names)} players need {needed} packs to leave a stock, "
            f"but packs is {passing.packs}."
        )
    table = Table(variant, as_seed(seed), tuple(make_player(variant, name) for name in names))
    return bare_table(table, Contest(Phase.READY))


def deal(
    state: State, *, hands: BySeat[CardsLike] | None = None, stock: CardsLike | None = None
) -> State:
    """Shuffle, deal, and lay one token fewer than the live seats (rule 2.3).

    To stack the deal, `hands` maps any live seats to whole hands, and `stock` names the top of the
    stock (rule 2.5).
    """
    as_state(state)
    stack = Deal(hands=hands, stock=stock)
    stacked_seats = [seat_at(state, seat) for seat, _ in stack.hands]
    if state.phase is not Phase.READY:
        raise wrong_phase(state)
    for seat in stacked_seats:
        require_live(state, seat)
    return _next_round(state._table, stack)


def redeal(state: State) -> State:
    """Void the round in play and deal the next, with the same dealer (rule 2.6)."""
    require_in_play(as_state(state))
    return _next_round(state._table, Deal())


def pack_for(table: Table) -> Cards:
    """The pack for the seats now live, before the shuffle (rules 2.1 and 2.2)."""
    passing, hand_size = table.variant.passing, table.variant.hand_size
    if isinstance(passing, Ring):
        return matched_pack(passing.ranks, hand_size, len(table.live))
    return full_packs(passing.packs, hand_size, len(table.live))


def _next_round(table: Table, stack: Deal) -> State:
    table = attrs.evolve(table, round=table.round + 1, reshuffles=0)
    pack = shuffled(pack_for(table), f"deal/{table.round}", table.seed)
    if stack.hands or stack.stock:
        pack = _less_the_stack(pack, stack, table)

    hands = dict(stack.hands)
    first = table.live.index(left_of(table, table.dealer))
    order = [seat for seat in table.live[first:] + table.live[:first] if seat not in hands]
    dealt = len(order) * table.variant.hand_size
    for position, seat in enumerate(order):
        hands[seat] = tuple(pack[position : dealt : len(order)])

    seats = len(table.players)
    return State(
        table,
        Contest(Phase.PLAYING),
        hands=tuple(hands.get(seat, ()) for seat in range(seats)),
        chosen=(None,) * seats,
        stock=(*stack.stock, *pack[dealt:]),
        piles=((),) * seats,
        turn=first_turn(table),
    )


def _less_the_stack(pack: list[Card], stack: Deal, table: Table) -> list[Card]:
    """What is left of the shuffled pack once the stacked cards are taken out (rule 2.5)."""
    hand_size = table.variant.hand_size
    for seat, hand in stack.hands:
        if len(hand) != hand_size:
            raise _misfit(table, f"A hand is {hand_size} cards, but seat {seat} has {len(hand)}")
    room = len(pack) - hand_size * len(table.live)
    if len(stack.stock) > room:
        raise _misfit(table, f"The deal leaves {room} cards for a stock, not {len(stack.stock)}")
    stacked = [card for _, hand in stack.hands for card in hand] + list(stack.stock)
    if surplus := Counter(stacked) - Counter(pack):
        raise _misfit(table, f"The stacked deal has too many of {written(surplus)}")
    rest = list(pack)
    for card in stacked:
        rest.remove(card)
    return rest


def _misfit(table: Table, problem: str) -> BadValue:
    pack = pack_for(table)
    if isinstance(table.variant.passing, Ring):
        holds = written(pack)
    else:
        holds = f"{len(pack) // len(FULL_PACK)} of each of the {len(FULL_PACK)} cards"
    return BadValue(f"{problem}. The pack holds {holds}.")
