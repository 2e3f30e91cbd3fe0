"""One sentence for a player, about an event, a refusal, or what to do now."""

from __future__ import annotations

from collections.abc import Mapping

from .._rules.sentences import wrong_phase_key
from .._values.checks import instance, one_of, short_repr
from .._values.errors import BadValue, IllegalAction, Refusal
from .._values.events import AnyEvent, Event
from .._values.passing import Ring
from .._values.players import Seat
from .._values.view import View
from .events import event_sentence
from .phrases import as_phrases
from .prompts import prompt, sources_open
from .voice import Voice


def describe(
    value: Event | IllegalAction | View, view: View, *, phrases: Mapping[str, str] | None = None
) -> str:
    """One sentence for the view's seat, who is "you". It holds nothing that the seat may not know.

    Args:
        value: An event, to tell what happened; an `IllegalAction`, to tell why a move was
            refused; or the view itself, to tell what to do now. That last sentence never gives
            away another player's stealthy grab.
        view: The listener's view, from just after the event or the refusal.
        phrases: Templates to use in place of those with the same keys in `PHRASES`.

    Raises:
        BadValue: If the value is none of these, names a seat that the view lacks, or is another
            view; or if `phrases` has an unknown key or a bad template.
    """
    voice = Voice(instance(view, View, "The view"), view.seat, as_phrases(phrases))
    if isinstance(value, AnyEvent):
        return event_sentence(value, voice)
    if isinstance(value, IllegalAction):
        return refusal_sentence(value, voice)
    if not isinstance(value, View):
        raise BadValue(
            f"describe takes an event, an IllegalAction or a View, not {short_repr(value)}."
        )
    if value is not view and value != view:
        raise BadValue("To describe a view, give the same one twice: describe(view, view).")
    return prompt(voice)


def refusal_sentence(error: IllegalAction, voice: Voice) -> str:
    view, code = voice.view, one_of(error.code, "A refusal's code", list(Refusal))
    seat = voice.you if error.seat is None else error.seat
    key = error._phrase or f"refusal.{code}"
    match code:
        case Refusal.STALE_ROUND | Refusal.CHOICES_MISSING | Refusal.PAUSED:
            return voice.say(key)
        case Refusal.WRONG_PHASE:
            return voice.say(wrong_phase_key(view.phase))
        case Refusal.WRONG_GAME:
            return voice.say(f"{key}.{'ring' if type(view.variant.passing) is Ring else 'stock'}")
        case Refusal.HAND_ON_ITS_WAY:
            # Said of anyone else, it would tell a grab from a bluff, or betray a stealthy one.
            return _about(seat if seat == voice.you else None, key, voice, token=voice.token)
        case Refusal.CANNOT_DRAW if seat == voice.you and (source := sources_open(voice)):
            return voice.say(f"{key}.elsewhere.you", source=source)
        case Refusal.NOT_IN_HAND:
            return _about(seat if error.card else None, key, voice, card=voice.card(error.card))
    return _about(seat, key, voice, token=voice.token)


def _about(seat: Seat | None, key: str, voice: Voice, **fields: str) -> str:
    return voice.say("refusal") if seat is None else voice.about(seat, key, **fields)
