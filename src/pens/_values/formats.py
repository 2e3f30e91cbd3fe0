"""Which format brought what. No other file knows a format by its number.

The writer, the readers, the schema, `pens.testing` and `pens conform` all ask here. An entry is

- `Class`, for an action, an event or another kind of stored value;
- `Class.field`, for a field, whose default must mean for ever what the format before it did;
- `field=word`, for an option of an older field, a built-in goal or a refusal's code;
- or a phrase, for anything else, which the code that it concerns asks for by name.

What is not listed is as old as the class or field that it belongs to. A released format never
grows. docs/contributing.md has the recipes.
"""

from collections.abc import Iterable

FORMATS: dict[int, tuple[str, ...]] = {
    1: (),  # release 1.0
    2: (  # release 1.1
        "AddPlayer",
        "Penalize",
        "Joined",
        "Variant.direction",
        "Stock.jokers",
        "Stock.matched",
        "Deal.piles",
        "goal=jokers wild",
        "goal=twos wild",
        "goal=one suit",
        "goal=in sequence",
        "the joker",
        "a time as text",
        "a state that takes a penalty or a newcomer",
    ),
    3: (  # release 1.2
        "Snapshot",
        "News",
        "code=paused",
        "Variant.rounds",
        "Stock.ranks",
        "next_dealer=opener",
    ),
}

OLDEST, NEWEST = min(FORMATS), max(FORMATS)
CONFORM_DEFAULT = 2
"""What `pens conform` sends unless asked. It never rises, so a port that passed goes on passing."""

SINCE = {entry: format for format, entries in FORMATS.items() for entry in entries}
"""The format that brought each entry. Index it with names that you spell out, so a slip raises."""


def holds(format: int, entry: str) -> bool:
    """Whether a format has an entry of the table, such as `"Stock.jokers"`."""
    return SINCE[entry] <= format


def format_of_kind(kind: type) -> int:
    return SINCE.get(kind.__name__, OLDEST)


def format_of_field(kind: type, field: str) -> int:
    return SINCE.get(f"{kind.__name__}.{field}", OLDEST)


def format_of_option(field: str, word: str) -> int:
    return SINCE.get(f"{field}={word}", OLDEST)


def options_in(format: int, field: str, words: Iterable[str]) -> tuple[str, ...]:
    """Those of a field's options, or of the names in `GOALS`, that a format has, in their order."""
    return tuple(word for word in words if format_of_option(field, word) <= format)
