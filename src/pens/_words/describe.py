"""One sentence for a player, about an event, a refusal, or what to do now."""

from __future__ import annotations

from collections.abc import Mapping

from .._values.checks import instance, short_repr
from .._values.errors import BadValue, IllegalAction
from .._values.events import AnyEvent, Event
from .._values.view import View
from .events import event_sentence
from .phrases import as_phrases
from .prompts import prompt
from .refusals import refusal_sentence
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
