"""After the round: losses, leavers, the next dealer, and the end of the game."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Collection

from .._values.house_rule import ask_who_is_charged
from .._values.players import Player, Seat, live_seats, make_player, put
from .._values.seating import left_of, right_of
from .._values.state import Outcome, Phase, Progress, State, Table, bare_table
from .._values.variant import Variant, is_last_round
from .guards import as_state, require_live, require_ready, seat_at, wrong_phase


def eliminate(state: State) -> State:
    """Charge the loss, and remove a loser who has no lives left (rule 6.1).

    A house rule may change who is charged (rule 6.11). After the last of a fixed number of rounds,
    this also ends the game (rule 6.9).

    Raises:
        IllegalAction: Unless a round has just ended.
        BadValue: If a house rule goes wrong.
    """
    outcome = as_state(state).outcome
    if state.phase is not Phase.ROUND_OVER or outcome is None:
        raise wrong_phase(state)
    charged: tuple[Seat, ...] = (outcome.loser,)
    for rule in state.variant.house_rules:
        charged = ask_who_is_charged(rule, state, charged)
    state = _between_rounds(state, state.players, _next_dealer(state._table, outcome), Phase.READY)
    for seat in charged:
        if not (state.winners or state.players[seat].out):
            state = _take_a_life(state, seat)
    return _end_by_losses(state) if is_played_out(state) else state


def penalize(state: State, seat: Seat) -> State:
    """Take a life from a seat between rounds, as if it had lost one (rule 6.8).

    Raises:
        IllegalAction: If the game is not ready for a deal, or the seat is out.
    """
    seat = seat_at(state, seat)
    require_ready(state)
    require_live(state, seat)
    return _take_a_life(state, seat)


def forfeit(state: State, seat: Seat) -> State:
    """Take a seat out of the game, voiding any round in play (rule 6.5).

    If the round is already over, its loss is charged first (rule 6.6).

    Raises:
        IllegalAction: If the game is over, or the seat is out.
    """
    seat = seat_at(state, seat)
    if state.phase is Phase.GAME_OVER:
        raise wrong_phase(state)
    require_live(state, seat)
    if state.phase is Phase.ROUND_OVER:
        state = eliminate(state)
        if state.winners or state.players[seat].out:
            return state
    return _drop_out(state, state.players, seat)


def ends_the_game(variant: Variant, seats_left: int) -> bool:
    """Whether the game is over when a seat goes out and leaves so many live (rule 6.3)."""
    if variant.ending == "first_out":
        return True
    return seats_left <= (2 if variant.ending == "last_two" else 1)


def is_played_out(state: State) -> bool:
    """Whether the last of a fixed number of rounds has been lost. A void one is not (rule 6.9)."""
    return is_last_round(state.variant, state.round) and state.outcome is not None


def places_by_losses(players: tuple[Player, ...], seats: Collection[Seat]) -> dict[Seat, int]:
    """Each seat comes next after all those that have lost less, as in 1, 1, 3 (rule 6.10)."""
    losses = sorted(players[seat].losses for seat in seats)
    return {seat: 1 + bisect_left(losses, players[seat].losses) for seat in seats}


def _next_dealer(table: Table, outcome: Outcome) -> Seat:
    """Who deals after a scored round (rules 2.4, 2.12 and 2.13)."""
    dealers = {
        "left": left_of(table.live, table.dealer),
        "right": right_of(table.live, table.dealer),
        "same": table.dealer,
        "loser": outcome.loser,
        "opener": outcome.opener,
    }
    return dealers[table.variant.next_dealer]


def _dealer_among(live: tuple[Seat, ...], state: State) -> Seat:
    """A dealer who is out passes the deal on (rules 2.4 and 2.13)."""
    if state.dealer in live:
        return state.dealer
    beside = right_of if state.variant.next_dealer == "right" else left_of
    return beside(live, state.dealer)


def _take_a_life(state: State, seat: Seat) -> State:
    player = state.players[seat]
    player = make_player(state.variant, player.name, player.losses + 1)
    players = put(state.players, seat, player)
    if player.lives_left:
        return _between_rounds(state, players, state.dealer, Phase.READY)
    return _drop_out(state, players, seat)


def _drop_out(state: State, players: tuple[Player, ...], seat: Seat) -> State:
    players = _placed(state.variant, players, {seat: len(state.live)})
    live = live_seats(players)
    dealer = _dealer_among(live, state)
    if ends_the_game(state.variant, len(live)):
        players = _placed(state.variant, players, dict.fromkeys(live, 1))
        return _between_rounds(state, players, dealer, Phase.GAME_OVER)
    return _between_rounds(state, players, dealer, Phase.READY)


def _end_by_losses(state: State) -> State:
    """Place the live seats, and pass the deal to a winner (rule 6.10)."""
    players = _placed(state.variant, state.players, places_by_losses(state.players, state.live))
    dealer = _dealer_among(live_seats(players), state)
    return _between_rounds(state, players, dealer, Phase.GAME_OVER)


def _placed(
    variant: Variant, players: tuple[Player, ...], places: dict[Seat, int]
) -> tuple[Player, ...]:
    """Give seats their place in the standings (rule 6.4)."""
    placed = list(players)
    for seat, place in places.items():
        placed[seat] = make_player(variant, players[seat].name, players[seat].losses, place)
    return tuple(placed)


def _between_rounds(state: State, players: tuple[Player, ...], dealer: Seat, phase: Phase) -> State:
    table = state._table.with_players(players, dealer)
    return bare_table(table, Progress(phase, outcome=state.outcome))
