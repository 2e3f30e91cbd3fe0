"""What a room tells one seat."""

from typing import final

import attrs

from .._clock.clock import Pause
from .._saving.forms import Stored, register
from .._values.events import Event
from .._values.players import Seat
from .._values.view import View


@final
@attrs.frozen(kw_only=True)
class News(Stored):
    """All that a client draws, and safe to send whole. Get one from a room's `outbox`.

    Comparing two leaves out `events`, `lines` and `now`. The three times to count down to are
    `None` while the game is paused.

    Attributes:
        view: The seat's view now. Its `legal` has just the moves that the room would accept.
        events: What it saw happen since the last news.
        lines: Sentences for a log. They leave out choices, others' tokens, and, except for a
            spectator, others' draws and discards.
        prompt: What to do now.
        passes_to: The seat that gets this one's cards; `None` unless it is in a round in play.
        takes_from: The seat whose cards this one gets, likewise.
        has_set: Whether the seat's hand is a set.
        covered: The players' seats that bots now play.
        paused: `"host"` if the host has paused the game, or `"away"` while it waits for its
            idle players.
        deal_at: When the next deal is due, from the end of a round.
        cover_at: When a bot will stand in for this seat, while it owes a card move.
        hand_back_at: When this seat's hand is back, while it is away after a bluff.
        now: The room's time, from which to count down.
    """

    view: View
    events: tuple[Event, ...] = attrs.field(eq=False)
    lines: tuple[str, ...] = attrs.field(eq=False)
    prompt: str
    passes_to: Seat | None
    takes_from: Seat | None
    has_set: bool
    covered: tuple[Seat, ...]
    paused: Pause | None
    deal_at: float | None
    cover_at: float | None
    hand_back_at: float | None
    now: float = attrs.field(eq=False)


register(News)
