"""One open page, as the lobby and the tables know it."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeAlias

Message: TypeAlias = dict[str, Any]


@dataclass(eq=False)
class Client:
    """A connection. Neither of its functions waits, so a slow page holds nobody up.

    Attributes:
        send: Sends a message.
        dismiss: Closes the connection, with a sentence that says why.
        key: A secret that the page keeps, and that finds its seat again.
        held: The keys of all the seats that its browser has held at this table.
        since: When its person last asked for the seat, by the browser's clock.
        lag: The round trip in seconds, as the server has measured it.
        told: What its last update said of the table, apart from the game.
    """

    send: Callable[[Message], None]
    dismiss: Callable[[str], object]
    key: str = field(default_factory=lambda: secrets.token_hex(16))
    held: Sequence[object] = ()
    since: int = 0
    lag: float = 0.0
    told: object = None
