"""Records, news and snapshots of format 4. Its states and variants have today's keys."""

import json
from collections.abc import Callable

from ..._values.view import View, givers_in
from .games import Data

_MOST_PASSES = 200


def as_format_5(tag: str, data: Data, read_view: Callable[[object], View]) -> Data:
    match tag:
        case "record":
            return {"times": [], "reaches": [], **data}
        case "news":
            return {"givers": givers_in(read_view(data["view"])), **data}
        case "snapshot":
            return _snapshot(data)
    return data


def _snapshot(data: Data) -> Data:
    """Its round's passes count from now."""
    bots = json.loads(data["bots"])
    for _, bot in bots["seated"]:
        bot["attention"] |= {"cards_read_to": 0, "dealt": None}
    timing = {**data["timing"], "most_passes": _MOST_PASSES}
    return data | {"timing": timing, "passes": [], "bots": json.dumps(bots), "record": None}
