"""All that is known of formats 1 to 4: from parsed data as it was stored, to the keys of today.

Views, actions and events have no format of their own, and are read as they always were.
"""

from collections.abc import Callable, Collection, Mapping
from typing import Any

from ..._values.errors import BadValue
from ..._values.view import View
from . import games, snapshots
from .format_4 import as_format_5


def upgraded(
    tag: str,
    format: int,
    stored: Mapping[str, Any],
    goals: Collection[str],
    read_view: Callable[[object], View],
) -> Any:
    """One object in today's format. The objects inside it are upgraded when the reader meets them.

    `goals` are the names of the caller's own goals. Nothing has checked the data yet.
    """
    try:
        data = dict(stored) if format == 4 else _as_format_4(tag, format, dict(stored), goals)
        return as_format_5(tag, data, read_view)
    except BadValue:
        raise
    except KeyError as error:
        raise BadValue(f" lacks the key {error}.") from None
    except (ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError):
        raise BadValue(f" is damaged: it is not a {tag} of format {format}.") from None


def _as_format_4(tag: str, format: int, data: games.Data, goals: Collection[str]) -> games.Data:
    match tag:
        case "variant":
            return games.variant(data, format, goals)
        case "state":
            return games.state(data)
        case "snapshot":
            return snapshots.snapshot(data)
        case "news":
            return snapshots.news(data)
    return data
