"""Records, news and snapshots of format 4. Its states and variants have today's keys."""

from collections.abc import Callable

from ..._values.view import View, givers_in
from .games import Data


def as_format_5(tag: str, data: Data, read_view: Callable[[object], View]) -> Data:
    match tag:
        case "record":
            return {"times": [], "reaches": [], **data}
        case "news":
            return {"givers": givers_in(read_view(data["view"])), **data}
        case "snapshot":
            return data | {"record": None}
    return data
