"""A player's log: the sentences that are worth a line, and that give no sneak away."""

from collections.abc import Iterator
from math import ceil

from .._values import events
from .._values.events import Event
from .._values.players import Seat
from .._values.state import Outcome
from .events import event_sentence, how_lost
from .voice import Voice


def lines_about(event: Event, voice: Voice, margin: float | None) -> Iterator[str]:
    match event:
        case events.RoundEnded():
            yield how_lost(event.outcome, event.hands, voice)
            yield _who_had_a_set(event.outcome, voice)
            if margin is not None and event.outcome.loser == voice.you and not voice.covered:
                yield how_slow(event.outcome.loser, margin, voice)
        case _ if _is_worth_a_line(event, voice.you):
            yield event_sentence(event, voice)


def how_slow(loser: Seat, margin: float, voice: Voice) -> str:
    """Rounded up, and never to nothing: even a tie was lost."""
    hundredths = max(1, ceil(round(margin * 100, 1)))
    return voice.about(loser, "news.too_slow", seconds=f"{hundredths / 100:.2f}")


def _is_worth_a_line(event: Event, listener: Seat | None) -> bool:
    match event:
        case events.TokenTaken():
            return event.seat == listener  # to spot that a token has gone is the game
        case events.Drew() | events.Discarded():
            return event.seat == listener  # or a log would scroll too fast to read
        case events.Passed():
            return event.gave is not None
    return not isinstance(event, events.Chose)


def _who_had_a_set(outcome: Outcome, voice: Voice) -> str:
    seats = [seat for seat, _ in outcome.sets]
    if len(seats) < 2:
        return voice.about(seats[0], "news.set") if seats else voice.say("news.set.nobody")
    key = "news.set.shared.you" if voice.you in seats else "news.set.shared"
    return voice.say(key, names=voice.names([seat for seat in seats if seat != voice.you]))
