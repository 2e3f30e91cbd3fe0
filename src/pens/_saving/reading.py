"""The three readers: of our own JSON, of what a client sends, and of house rules."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any, TypeVar, get_args

from .._clock.snapshot import Snapshot
from .._engine.record import Record, replay
from .._values.actions import Action, SeatAction
from .._values.checks import joined, short_repr, text
from .._values.errors import BadValue
from .._values.events import Event
from .._values.goal import Goal
from .._values.passing import Ring, Stock
from .._values.players import Seat, as_names, as_seat
from .._values.presets import PRESETS
from .._values.state import State
from .._values.variant import KNOBS, Variant
from .._values.view import View
from .decoding import read
from .forms import FAMILIES, TAGS
from .goals import as_goals
from .parsing import parse_json, parse_toml
from .records import read_record
from .saved_error import SavedError
from .saved_state import SavedState
from .scalars import located
from .spelling import folded_word
from .text import MAX_CLIENT_ACTION, MAX_VALUE, Readable

Value = TypeVar("Value")

_PARTS = (SavedState, SavedError, Ring, Stock, *FAMILIES[Action], *FAMILIES[Event])
_KINDS = (State, *[kind for kind in TAGS if kind not in _PARTS], *FAMILIES)
_ALL_KINDS = {*_KINDS, *FAMILIES[Action], *FAMILIES[Event]}


def from_json(kind: type[Value], source: Readable, *, goals: Iterable[Goal] = ()) -> Value:
    """Read back what `to_json` or `to_data` wrote, from text, bytes, an open file or parsed data.

    `kind` is the class, or `Action` or `Event` for any one of those. A goal of your own is looked
    up by name in `goals`. A state is checked against the invariants of the game, and a record is
    played through.

    Raises:
        BadValue: If the source is damaged, too long, of another kind or of a newer format.
        IllegalAction: If the rules refuse one of a record's actions.
    """
    if not isinstance(kind, type) or kind not in _ALL_KINDS:
        names = joined([known.__name__ for known in _KINDS], "or")
        raise BadValue(f"The kind to read must be the class {names}, not {short_repr(kind)}.")
    goals, where = as_goals(goals), kind.__name__.lower()
    value: Value
    if kind is Record:
        value = record = read_record(source, goals)
        for _ in replay(record):
            pass
    else:
        value = read(kind, parse_json(source, MAX_VALUE), where, goals)
    if isinstance(value, Snapshot):
        from ..live._checking import checked_memory

        checked_memory(value)
    if isinstance(view := getattr(value, "view", value), View):
        try:
            _check_seats(view)
        except BadValue as error:
            raise located(error, f"{where}: " if view is value else f"{where}.view: ") from None
    return value


def _check_seats(view: View) -> None:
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


def read_action(source: Readable, seat: Seat) -> SeatAction:
    """Read an untrusted message as an action of `seat`, the seat that the host knows sent it.

    The message is like `{"type": "discard", "card": "Kd"}`, or an item of a view's `legal`. The
    host's actions, and those of any other seat, are refused.

    Raises:
        BadValue: If the message is anything but a move of that seat, or is over 4 KiB.
    """
    seat = as_seat(seat)
    data = parse_json(source, MAX_CLIENT_ACTION)
    if not isinstance(data, Mapping):
        raise BadValue(f"action must be an object, not {short_repr(data)}.")
    folded_word(data.get("type"), "action.type", [TAGS[kind] for kind in get_args(SeatAction)])
    action: SeatAction = read(Action, {"seat": seat, **data}, "action")
    if action.seat != seat:
        raise BadValue(f"Seat {seat} cannot act for seat {action.seat}.")
    return action


def read_variant(source: Readable, *, goals: Iterable[Goal] = ()) -> Variant:
    """Read house rules from TOML: a preset as `base`, and knobs as for `Variant.replace`.

    Without a `base` it is Pens. `passing` is `"ring"` or `"stock"`, and `goal` is the name of
    one of `goals` or else of `GOALS`. The source is text, bytes, an open file or parsed data.

    Raises:
        BadValue: If the TOML is broken or over 64 KiB, a knob is unknown, or the variant cannot be
            played.
    """
    goals = as_goals(goals)
    given: dict[str, object] = {}
    for key, value in parse_toml(source).items():
        knob = folded_word(key, "Each key", ["base", *KNOBS])
        if knob in given:
            raise BadValue(f"{knob} is given twice.")
        given[knob] = value
    base = PRESETS[folded_word(given.pop("base", "pens"), "base", PRESETS)]
    changes: Any = {}
    if "passing" in given:
        kind = folded_word(given.pop("passing"), "passing", ["ring", "stock"])
        if kind != TAGS[type(base.passing)]:
            changes["passing"] = Ring() if kind == "ring" else Stock()
    for knob, value in given.items():
        changes[knob] = read(KNOBS[knob], value, knob, goals)
    return base.replace(**changes)
