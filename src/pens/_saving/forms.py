"""How classes appear in JSON. The writer, the reader and the schema all work from this.

An object has one key for each attribute of its class, so these names are part of the format.
"""

import re
from collections.abc import Callable
from functools import cache
from typing import Any, Literal, TypeVar, get_args

import attrs

from .._engine.invariants import check_invariants
from .._engine.record import Record
from .._values.actions import Action, AnyAction
from .._values.cards import Card, Cards
from .._values.checks import text
from .._values.errors import BadValue, IllegalAction, PensError, Refusal
from .._values.events import AnyEvent, Event
from .._values.immutable import Immutable
from .._values.passing import Ring, Stock
from .._values.players import Seat, as_names, make_player
from .._values.shuffle import as_seed
from .._values.state import Outcome, Phase, Progress, Sets, State, Table
from .._values.variant import Variant
from .._values.view import View
from .parsing import MAX_RECORD

FORMAT = 5
MAX_INTEGER = 2**53  # beyond it, JavaScript loses count
TIME_AS_TEXT = "-?[0-9]{1,309}"  # the largest finite time has 309 digits
MAX_VALUE = 2**22

FAMILIES: dict[type, tuple[type, ...]] = {
    Action: get_args(AnyAction),
    Event: get_args(AnyEvent),
}
MEMBERS = (*FAMILIES[Action], *FAMILIES[Event])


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


def restored_record(**parts: Any) -> Record:
    """A record drops the reaches that its actions do not hold. In a file, only a cut may."""
    record = Record(**parts)
    kept, is_cut = len(record.reaches), len(parts["times"]) > len(record.actions)
    if kept < len(parts["reaches"]) and not is_cut:
        raise BadValue(f"reaches[{kept}] does not fit the actions.")
    return record


@attrs.frozen
class SavedError:
    """A refused move, or any other error of the library.

    Attributes:
        code: Why a move was refused, `"bad_value"` for a value that cannot be used, or `None`.
        message: The cause, in one line of English.
        seat: The seat that the error is about, if any.
        card: The card that the seat does not hold, if any.
    """

    code: Refusal | Literal["bad_value"] | None
    message: str
    seat: Seat | None
    card: Card | None


def saved_error(error: PensError) -> SavedError:
    if isinstance(error, IllegalAction):
        return SavedError(error.code, str(error), error.seat, error.card)
    seat = getattr(error, "seat", None)
    return SavedError("bad_value" if isinstance(error, BadValue) else None, str(error), seat, None)


def check_view(view: View) -> None:
    """A view cannot be held to all the invariants, but it must be safe to draw."""
    seats = len(as_names([player.name for player in view.players]))
    for player in view.players:
        text(player.letters, "A player's letters", may_be_blank=True)
    shown_hands = view.hand_sizes if view.shown is None else view.shown
    if {len(view.hand_sizes), len(view.pile_sizes), len(shown_hands)} != {seats}:
        raise BadValue(f"hand_sizes, pile_sizes and shown must have {seats} items, one a seat.")
    hand_sizes = (*view.hand_sizes, len(view.hand), *map(len, view.shown or ()))
    if max(hand_sizes) > view.variant.hand_size + 1 or view.tokens_left >= seats:
        raise BadValue("There are more cards in a hand, or more tokens, than the game has.")
    named = [view.seat, view.dealer, view.turn, *view.live, *view.holders, *view.feinting]
    named += [*view.winners, *view.waiting_for]
    if outcome := view.outcome:
        named += [outcome.loser, outcome.opener, *outcome.baited_by, *dict(outcome.sets)]
    if (highest := max(seat or 0 for seat in named)) >= seats:
        raise BadValue(f"There is no seat {highest} at a table of {seats}.")


def title(kind: type) -> str:
    return {SavedState: "State", SavedError: "PensError"}.get(kind, kind.__name__)


def _tag(kind: type) -> str:
    return re.sub("(?<=.)(?=[A-Z])", "_", title(kind)).lower()


VERSIONED: list[type] = [SavedState, Record, Variant]
"""The classes that say their `format`."""
TAGS = {kind: _tag(kind) for kind in (*VERSIONED, View, Ring, Stock, *MEMBERS)}
"""The `type` of each class that says one."""
TAGS[SavedError] = "error"
LIMITS: dict[type, int] = {
    **dict.fromkeys((State, Variant, View, *FAMILIES, *MEMBERS), MAX_VALUE),
    Record: MAX_RECORD,
}
"""The classes that `from_json` reads, and the most bytes that it takes for each."""
CHECKS: dict[type, Callable[[Any], object]] = {View: check_view}


class Stored(Immutable):
    """The base of a class that registers here, by which a type checker knows that it is written."""

    __slots__ = ()


Kind = TypeVar("Kind", bound=Stored)


def register(
    kind: type[Kind], *, check: Callable[[Kind], object] | None = None, limit: int = MAX_VALUE
) -> None:
    """Have `to_json` and `from_json` take an attrs class, with a `type` and a `format`.

    Its attributes may be the game's values, scalars, literals, other attrs classes, and tuples,
    lists, dicts and unions of those. `check` gets each value that is read, and may raise
    `BadValue("attribute: what is wrong")`.
    """
    VERSIONED.append(kind)
    TAGS[kind], LIMITS[kind] = _tag(kind), limit
    if check:
        CHECKS[kind] = check


@cache
def fields(kind: Any) -> dict[str, Any]:
    """A class's keys, and the type of each. A variant holds its code by name."""
    keys = {field.name: field.type for field in attrs.fields(attrs.resolve_types(kind))}
    if kind is Variant:
        return keys | {"goal": str, "house_rules": tuple[str, ...], "own_goal": bool}
    return keys


@cache
def required(kind: Any) -> tuple[str, ...]:
    """Only an action may leave keys out."""
    if issubclass(kind, Action):
        return tuple(field.name for field in attrs.fields(kind) if field.default is attrs.NOTHING)
    return tuple(fields(kind))


def heading(kind: type) -> tuple[str, ...]:
    """The keys that come before a class's attributes."""
    return ("type",) * (kind in TAGS) + ("format",) * (kind in VERSIONED)
