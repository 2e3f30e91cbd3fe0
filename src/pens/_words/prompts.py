"""What a seat should do now.

A stealthy grab must stay unseen, so nothing here may depend on who else has a token, on the tokens
left, on who is reaching, or on whether the scramble has begun.
"""

from .._values.actions import Choose, Discard, Draw
from .._values.state import IN_PLAY
from .._values.variant import spare_cards
from .._values.view import owed_moves
from .events import how_lost, who_won
from .voice import Voice


def prompt(voice: Voice) -> str:
    view = voice.view
    if result := result_so_far(voice):
        return result
    if view.seat is None:
        return voice.say("prompt.watching")
    if view.players[view.seat].out:
        return voice.say("prompt.out")
    if view.phase not in IN_PLAY:
        return voice.say("prompt.wait.deal")
    if view.seat in view.holders:
        return _card_move(voice, "prompt.safe") or voice.say("prompt.safe", token=voice.token)
    if view.has_set:
        return voice.say("prompt.grab", token=voice.token)
    if spare := spare_cards(view.variant, view.hand):
        return voice.say(
            "prompt.discard.before_grab", card=voice.card(spare[-1]), token=voice.token
        )
    return _card_move(voice, "prompt") or _waiting(voice)


def result_so_far(voice: Voice) -> str | None:
    """Who has won the game, or lost the round whose hands still lie open."""
    view = voice.view
    if view.winners:
        return who_won(view.winners, voice)
    if view.outcome and view.shown:
        return how_lost(view.outcome, view.shown, voice)
    return None


def sources_open(voice: Voice) -> str | None:
    """Where the seat may draw from, if anywhere."""
    sources = [move.source for move in voice.view.legal if isinstance(move, Draw)]
    if not sources:
        return None
    return voice.say("source.either" if len(sources) > 1 else f"source.{sources[0]}")


def _card_move(voice: Voice, prefix: str) -> str | None:
    match owed_moves(voice.view.legal, voice.view.choice):
        case [Choose(), *_]:
            return voice.say(f"{prefix}.choose")
        case [Draw(), *_]:
            return voice.say(f"{prefix}.draw", source=sources_open(voice))
        case [Discard(), *_]:
            return voice.say(f"{prefix}.discard")
    return None


def _waiting(voice: Voice) -> str:
    view = voice.view
    if view.waiting_for:
        return voice.say("prompt.wait.choices", names=voice.names(view.waiting_for))
    if view.choice or view.takes_from is None:
        return voice.say("prompt.wait.pass")
    if view.turn is not None and view.turn != view.seat:
        return voice.say("prompt.wait.turn", name=voice.name(view.turn))
    return voice.say("prompt.wait.discard", name=voice.name(view.takes_from))
