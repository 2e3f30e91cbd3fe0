"""All that is known of formats 1 to 3: from parsed data as it was stored, to the keys of today.

Views, actions and events have no format of their own, and are read as they always were.
"""

from collections.abc import Collection, Mapping
from typing import Any

from ..._values.errors import BadValue
from . import games, snapshots


def upgraded(tag: str, format: int, data: Mapping[str, Any], goals: Collection[str]) -> Any:
    """One object in today's format. The objects inside it are upgraded when the reader meets them.

    `goals` are the names of the caller's own goals. Nothing has checked the data yet.
    """
    try:
        match tag:
            case "variant":
                return games.variant(dict(data), format, goals)
            case "state":
                return games.state(dict(data))
            case "snapshot":
                return snapshots.snapshot(dict(data))
            case "news":
                return snapshots.news(dict(data))
    except KeyError as error:
        raise BadValue(f" lacks the key {error}.") from None
    except (ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError):
        raise BadValue(f" is damaged: it is not a {tag} of format {format}.") from None
    return data
