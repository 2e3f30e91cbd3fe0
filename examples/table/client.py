"""One open page, as the lobby and the tables know it."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeAlias

Message: TypeAlias = dict[str, Any]


@dataclass(eq=False)
class Client:
    """A connection. None of its functions waits, so a slow page holds nobody up.

    Attributes:
        send: Sends a message.
        dismiss: Closes the connection, with a sentence that says why.
        hang_up: Closes it as a lost line would, so that the page dials again.
        key: A secret that the page keeps, and that finds its seat again.
        held: The keys of all the seats that its browser has held at this table.
        since: When its person last asked for the seat, by the browser's clock.
        lag: The round trip in seconds, as the server has measured it.
        is_looking: Whether its page shows the game, and is itself in sight.
        told: What its last update said of the table, apart from the game.
    """

    send: Callable[[Message], None]
    dismiss: Callable[[str], object]
    hang_up: Callable[[], object] = lambda: None
    key: str = field(default_factory=lambda: secrets.token_hex(16))
    held: Sequence[object] = ()
    since: int = 0
    lag: float = 0.0
    is_looking: bool = True
    told: object = None
