"""What the schema says of a key beyond its type: the ranges that the reader enforces."""

from typing import Any, TypeAlias

from pens._clock.timing import LONGEST
from pens._engine.record import MAX_ACTIONS, Record
from pens._values.cards import MAX_JOKERS, MAX_PACKS, RANKS
from pens._values.checks import MAX_PLAYERS, MAX_TEXT
from pens._values.house_rule import MAX_HOUSE_RULES
from pens._values.shuffle import MAX_SEED_LENGTH
from pens._values.variant import MAX_LIVES, MAX_ROUNDS

Schema: TypeAlias = dict[str, Any]

SEAT_KEYS = {
    *("seat", "dealer", "turn", "loser", "opener"),
    *("live", "holders", "feinting", "winners", "waiting_for", "baited_by"),
    *("passes_to", "takes_from", "covered", "reaches", "bot_seats", "givers"),
}
"""The keys whose numbers are seats. The first of a pair always is one."""


def between(low: int, high: int) -> Schema:
    return {"minimum": low, "maximum": high}


_NAME = {"minLength": 1, "maxLength": MAX_TEXT}
_MAYBE_BLANK = {"maxLength": MAX_TEXT}

_BY_KEY: dict[str, Schema] = {
    "actions": {"maxItems": MAX_ACTIONS},
    "goal": _NAME,
    "hand_size": between(2, 8),
    "house_rules": {"maxItems": MAX_HOUSE_RULES, "items": {"type": "string", **_NAME}},
    "jokers": between(0, MAX_JOKERS),
    "letters": _MAYBE_BLANK,
    "lives": between(1, MAX_LIVES),
    "most_passes": between(1, LONGEST),
    "name": _NAME,
    "packs": between(1, MAX_PACKS),
    "players": {"minItems": 2, "maxItems": MAX_PLAYERS},
    "ranks": {"pattern": f"^[{RANKS}]*$", "maxLength": len(RANKS)},
    "rounds": between(1, MAX_ROUNDS),
    "seed": {"maxLength": MAX_SEED_LENGTH},
    "token": _NAME,
    "word": _MAYBE_BLANK,
}


def range_of(kind: type, key: str) -> Schema:
    if (kind, key) == (Record, "players"):
        return _BY_KEY[key] | {"items": {"type": "string", **_NAME}}
    return _BY_KEY.get(key, {})
