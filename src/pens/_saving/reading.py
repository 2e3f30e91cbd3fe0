"""The three readers: of our own JSON, of what a client sends, and of a variant in TOML."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import lru_cache
from json import JSONDecoder
from typing import Any, TypeVar, get_args

from .._engine.record import Record, played_through
from .._values.actions import Action, SeatAction
from .._values.checks import joined, short_repr
from .._values.errors import BadValue
from .._values.goal import Goal
from .._values.house_rule import HouseRule
from .._values.passing import Ring, Stock
from .._values.players import Seat, as_seat
from .._values.presets import PRESETS
from .._values.variant import KNOBS, Variant
from .decoding import at, read
from .forms import FAMILIES, LIMITS, MEMBERS, TAGS
from .own_code import as_own_code, names_own_goal
from .parsing import (
    MAX_CLIENT_ACTION,
    MAX_RECORD,
    Readable,
    parse_json,
    parse_toml,
    without_repeats,
)
from .spelling import folded_word

Value = TypeVar("Value")

_ACTION_TAGS = [TAGS[kind] for kind in FAMILIES[Action]]


def from_json(
    kind: type[Value],
    source: Readable,
    *,
    goals: Iterable[Goal] = (),
    house_rules: Iterable[HouseRule] = (),
) -> Value:
    """Read back what `to_json` or `to_data` wrote, from text, bytes, an open file or parsed data.

    `kind` is the class, or `Action` or `Event` for any one of those. Code of your own is looked
    up by name in `goals` and `house_rules`. A state is checked against the invariants of the game,
    and a record is played through.

    Raises:
        BadValue: If the source is damaged, too long, of another kind or of a newer format.
        IllegalAction: If the rules refuse one of a record's actions.
    """
    if not isinstance(kind, type) or kind not in LIMITS:
        names = joined([known.__name__ for known in LIMITS if known not in MEMBERS], "or")
        raise BadValue(f"The kind to read must be the class {names}, not {short_repr(kind)}.")
    own = as_own_code(goals, house_rules)
    data = parse_record(source) if kind is Record else parse_json(source, LIMITS[kind])
    value: Value = read(kind, data, kind.__name__.lower(), own)
    if isinstance(value, Record):
        played_through(value)
    return value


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


def read_variant(
    source: Readable, *, goals: Iterable[Goal] = (), house_rules: Iterable[HouseRule] = ()
) -> Variant:
    """Read a variant from TOML: a preset as `base`, and knobs as for `Variant.replace`.

    Without a `base` it is Pens. `passing` is `"ring"` or `"stock"`, and `goal` is the name of
    one of `goals` or else of `GOALS`. `house_rules` lists names from the argument of that name.
    The source is text, bytes, an open file or parsed data.

    Raises:
        BadValue: If the TOML is broken or over 64 KiB, a knob is unknown, or the variant cannot be
            played.
    """
    own = as_own_code(goals, house_rules)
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
    if "goal" in given:
        name = given.pop("goal")
        changes["goal"] = at("goal", own.goal, name, names_own_goal(name, own.goals))
    if "house_rules" in given:
        names = read(tuple[str, ...], given.pop("house_rules"), "house_rules")
        changes["house_rules"] = at("house_rules", own.rules, names)
    for knob, value in given.items():
        changes[knob] = read(KNOBS[knob], value, knob)
    return base.replace(**changes)


def parse_record(source: Readable) -> object:
    data = parse_json(source, MAX_RECORD, JSONDecoder(object_pairs_hook=_Actions().take))
    return {"type": TAGS[type(data)]} if isinstance(data, Action) else data


class _Actions:
    """A hook for the parser, which gives one object for actions that are written alike.

    An action that cannot be read stays as data, for the record's reader to refuse with its place.
    """

    def __init__(self) -> None:
        self._has_failed = False
        self._read_once = lru_cache(4096, typed=True)(self._read)  # typed, as True is no seat

    def take(self, pairs: list[tuple[str, Any]]) -> object:
        data = without_repeats(pairs)
        if data.get("type") not in _ACTION_TAGS:
            return data
        if self._has_failed:
            return None  # an earlier action will be refused
        try:
            return self._read_once(**data)
        except TypeError:  # it holds a list
            return self._read(**data)

    def _read(self, /, **data: object) -> object:
        try:
            return read(Action, data, "")
        except BadValue:
            self._has_failed = True
            return data
