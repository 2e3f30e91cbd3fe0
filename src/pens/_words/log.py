"""A player's log: the sentences that are worth a line, and that give no sneak away."""

from collections.abc import Iterator

from .._values import events
from .._values.events import Event
from .._values.players import Seat
from .._values.state import Outcome
from .events import event_sentence, how_lost
from .voice import Voice


def lines_about(event: Event, voice: Voice) -> Iterator[str]:
    match event:
        case events.RoundEnded():
            yield how_lost(event.outcome, event.hands, voice)
            yield _who_had_a_set(event.outcome, voice)
        case _ if _is_worth_a_line(event, voice.you):
            yield event_sentence(event, voice)


def _is_worth_a_line(event: Event, listener: Seat | None) -> bool:
    match event:
        case events.TokenTaken():
            return event.seat == listener  # to spot that a token has gone is the game
        case events.Drew() | events.Discarded():
            return listener in (None, event.seat)  # a player's log would scroll too fast to read
    return not isinstance(event, events.Chose)


def _who_had_a_set(outcome: Outcome, voice: Voice) -> str:
    """At the first touch, that is: passing may have broken the set up since."""
    seats = [seat for seat, _ in outcome.sets]
    if len(seats) < 2:
        return voice.about(seats[0], "news.set") if seats else voice.say("news.set.nobody")
    key = "news.set.shared.you" if voice.you in seats else "news.set.shared"
    return voice.say(key, names=voice.names([seat for seat in seats if seat != voice.you]))
