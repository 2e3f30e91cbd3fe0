"""What a bot has learnt, as text for a snapshot."""

import json
import math

from .._values.checks import short_repr
from ._bot import Bot


def notes_of(bot: Bot) -> str:
    notes = {name: getattr(bot, name) for name in bot._remembered if hasattr(bot, name)}
    _require_plain(notes)
    return json.dumps(notes)


def give_notes(bot: Bot, text: str) -> None:
    for name, value in json.loads(text).items():
        if name in bot._remembered:
            setattr(bot, name, value)


def _require_plain(value: object) -> None:
    """Exact types only: a tuple would come back as a list, and a `Counter` as a dict."""
    if type(value) is dict and all(type(key) is str for key in value):
        value = list(value.values())
    if type(value) is list:
        for item in value:
            _require_plain(item)
    elif type(value) not in (str, int, float, bool, type(None)) or (
        type(value) is float and not math.isfinite(value)
    ):
        raise ValueError(
            f"JSON would change {short_repr(value)}; "
            "use lists, text, numbers, and dicts with text keys"
        )
