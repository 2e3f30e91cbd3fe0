"""A sentence for each refusal. It is made from the code, so that it can be in any language."""

from .._rules.sentences import wrong_phase_key
from .._values.checks import one_of
from .._values.errors import IllegalAction, Refusal
from .._values.passing import Ring
from .._values.players import Seat
from .prompts import sources_open
from .voice import Voice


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
