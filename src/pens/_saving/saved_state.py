"""The stored form of a state: flat, with each fact once, and free of the layout in memory."""

import attrs

from .._engine.invariants import check_invariants
from .._values.cards import Card, Cards
from .._values.players import Seat, as_names, make_player
from .._values.shuffle import as_seed
from .._values.state import Outcome, Phase, Progress, Sets, State, Table
from .._values.variant import Variant


@attrs.define
class SavedPlayer:
    name: str
    losses: int
    place: int | None


@attrs.define
class SavedState:
    variant: Variant
    seed: str
    players: tuple[SavedPlayer, ...]
    phase: Phase
    round: int
    dealer: Seat
    turn: Seat | None
    hands: tuple[Cards, ...]
    chosen: tuple[Card | None, ...]
    stock: Cards
    piles: tuple[Cards, ...]
    reshuffles: int
    holders: tuple[Seat, ...]
    reaches: tuple[Seat, ...]
    sets: Sets
    outcome: Outcome | None


def saved(state: State) -> SavedState:
    return SavedState(
        variant=state.variant,
        seed=state.seed,
        players=tuple(SavedPlayer(p.name, p.losses, p.place) for p in state.players),
        phase=state.phase,
        round=state.round,
        dealer=state.dealer,
        turn=state.turn,
        hands=state.hands,
        chosen=state.chosen,
        stock=state.stock,
        piles=state.piles,
        reshuffles=state._table.reshuffles,
        holders=state.holders,
        reaches=state.reaches,
        sets=state._progress.sets,
        outcome=state.outcome,
    )


def restored(form: SavedState) -> State:
    """The state, once its set-up and its invariants are checked."""
    as_names([player.name for player in form.players])
    table = Table(
        form.variant,
        as_seed(form.seed),
        players=tuple(make_player(form.variant, p.name, p.losses, p.place) for p in form.players),
        dealer=form.dealer,
        round=form.round,
        reshuffles=form.reshuffles,
    )
    progress = Progress(form.phase, form.holders, form.reaches, form.sets, form.outcome)
    state = State(table, progress, form.hands, form.chosen, form.stock, form.piles, form.turn)
    check_invariants(state)
    return state
