"""Taking seats: at the start of a game, or between its rounds."""

from __future__ import annotations

from collections.abc import Iterable

import attrs

from .._values.checks import MAX_PLAYERS, instance, short_repr
from .._values.errors import BadValue
from .._values.packs import has_enough_packs, packs_for_a_stock
from .._values.passing import Stock
from .._values.players import as_name, as_names, look_of, make_player
from .._values.presets import PENS
from .._values.shuffle import as_seed
from .._values.state import Phase, Progress, State, Table, bare_table
from .._values.variant import Variant, has_own_pack, pack_to_deal
from .guards import as_state, require_ready


def new_game(players: int | Iterable[str], variant: Variant = PENS, *, seed: int | str) -> State:
    """Seat from 2 to 256 players, given by count or by name, ready for the first deal (rule 1.1).

    Whoever can guess the seed knows every hand. For a real game use `secrets.token_hex(16)`.

    Raises:
        BadValue: If there are too few or too many players, two share a name, or a house rule
            gives them no pack.
    """
    names = as_names(players)
    _require_a_pack(instance(variant, Variant, "The variant"), len(names), round=1)
    table = Table(variant, as_seed(seed), tuple(make_player(variant, name) for name in names))
    return bare_table(table, Progress(Phase.READY))


def add_player(state: State, name: str) -> State:
    """Seat a newcomer between rounds, level with the live seat that has lost most (rule 6.7).

    Raises:
        IllegalAction: Unless the game is ready for a deal.
        BadValue: If the name is taken, the table is full, or the pack would be too small.
    """
    variant, name = as_state(state).variant, as_name(name)
    require_ready(state)
    require_room_for(name, [player.name for player in state.players])
    _require_a_pack(variant, len(state.live) + 1, state.round + 1)

    most_losses = max(state.players[seat].losses for seat in state.live)
    moved_down = [
        attrs.evolve(player, place=player.place + 1) if player.place else player
        for player in state.players
    ]
    players = (*moved_down, make_player(variant, name, most_losses))
    return bare_table(state._table.with_players(players, state.dealer), state._progress)


def require_room_for(name: str, seated: list[str]) -> None:
    if len(seated) >= MAX_PLAYERS:
        raise BadValue(f"The table is full: it has {MAX_PLAYERS} seats.")
    if look_of(name) in map(look_of, seated):
        raise BadValue(f"Two players have the name {short_repr(name)}.")


def _require_a_pack(variant: Variant, seats: int, round: int) -> None:
    passing, size = variant.passing, variant.hand_size
    if has_own_pack(variant):
        pack_to_deal(variant, seats, round)
    elif isinstance(passing, Stock) and not has_enough_packs(passing, size, seats):
        needed = packs_for_a_stock(size, seats, passing.ranks)
        raise BadValue(
            f"{seats} players need {needed} packs to leave a stock, but packs is {passing.packs}."
        )
