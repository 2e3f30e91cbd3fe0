"""A sentence for each event."""

from collections.abc import Sequence
from typing import assert_never, cast

from .._values import events
from .._values.cards import Cards
from .._values.checks import MAX_PLAYERS
from .._values.errors import BadValue
from .._values.events import AnyEvent, Event
from .._values.players import Seat
from .._values.seating import direction_in
from .._values.state import Outcome, Reason
from .._values.variant import (
    Variant,
    counts_losses,
    is_last_round,
    letters_of,
    lives_of,
    spare_cards,
)
from .voice import MOST_NAMES, Voice, spelt


def event_sentence(told: Event, voice: Voice) -> str:
    event = cast("AnyEvent", told)
    match event:
        case events.Dealt():
            return _dealt(event, voice)
        case events.Chose():
            card = voice.card_of(event.seat, event.card)
            return voice.about(event.seat, "event.chose", card=card)
        case events.Passed():
            return _passed(event, voice)
        case events.Drew():
            card, source = voice.card_of(event.seat, event.card), f"source.{event.source}"
            return voice.about(event.seat, "event.drew", card=card, source=voice.say(source))
        case events.Discarded():
            card = voice.card_of(event.seat, event.card)
            return voice.about(event.seat, "event.discarded", card=card)
        case events.Reshuffled():
            return voice.say("event.reshuffled")
        case events.Reached():
            return voice.about(event.seat, "event.reached", token=voice.token)
        case events.TokenTaken():
            return voice.about(event.seat, "event.token_taken", token=voice.token)
        case events.RoundEnded():
            return how_lost(event.outcome, event.hands, voice)
        case events.RoundVoided():
            return voice.say("event.round_voided")
        case events.LifeLost():
            return _life_lost(event, voice)
        case events.DroppedOut():
            key = "event.dropped_out.forfeited" if event.forfeited else "event.dropped_out"
            return voice.about(event.seat, key)
        case events.GameEnded():
            return who_won(event.winners, voice, most=MAX_PLAYERS)
        case events.Joined():
            if event.seat == voice.you:
                return voice.say("event.joined.you")
            return voice.say("event.joined", name=voice.called(event.name))
        case _:
            assert_never(event)


def _dealt(event: events.Dealt, voice: Voice) -> str:
    variant, key = voice.view.variant, "event.dealt"
    if variant.rounds:
        key += ".last" if is_last_round(variant, event.round) else ".of_rounds"
    return voice.about(event.dealer, key, round=event.round, rounds=variant.rounds)


def _passed(event: events.Passed, voice: Voice) -> str:
    side = voice.say(f"side.{direction_in(voice.view.variant, voice.view.round)}")
    if voice.you is None or event.gave is None:
        return voice.say("event.passed", side=side)
    gave, got = voice.card(event.gave), voice.card(event.got)
    return voice.about(voice.you, "event.passed", side=side, gave=gave, got=got)


def _life_lost(event: events.LifeLost, voice: Voice) -> str:
    variant = voice.view.variant
    losses, letters = lives_of(variant) - event.lives_left, letters_of(event.letters)
    if counts_losses(variant) and losses > len(letters):
        losses_told = voice.count("losses", losses)
        return voice.about(event.seat, "event.life_lost.losses", losses=losses_told)
    if letters:
        return voice.about(event.seat, "event.life_lost.letters", letters=spelt(letters))
    lives = voice.count("lives", event.lives_left)
    return voice.about(event.seat, "event.life_lost.lives", lives=lives)


def how_lost(outcome: Outcome, hands: Sequence[Cards], voice: Voice) -> str:
    loser, token = outcome.loser, voice.token
    if outcome.reason is Reason.TOO_SLOW:
        return voice.about(loser, "event.round_ended.too_slow", token=token)
    if _would_be_a_set(voice.view.variant, hands[loser]):
        return voice.about(loser, "event.round_ended.extra_card", token=token)
    if outcome.baited_by:
        names = voice.names(outcome.baited_by)
        return voice.about(loser, "event.round_ended.baited", token=token, names=names)
    return voice.about(loser, "event.round_ended.no_set", token=token)


def who_won(winners: Sequence[Seat], voice: Voice, most: int = MOST_NAMES) -> str:
    """With `rounds`, a listener who has not won hears their place too, as no event tells it."""
    result, players = _winners(winners, voice, most), voice.view.players
    place = None if voice.you is None else players[voice.you].place
    if not voice.view.variant.rounds or place in (None, 1):
        return result
    equals = [seat for seat, p in enumerate(players) if p.place == place and seat != voice.you]
    if not equals:
        return voice.say("event.game_ended.place.you", result=result, place=place)
    names = voice.names(equals)
    return voice.say("event.game_ended.place.shared.you", result=result, place=place, names=names)


def _winners(winners: Sequence[Seat], voice: Voice, most: int) -> str:
    if len(winners) == 1:
        return voice.about(winners[0], "event.game_ended")
    key = "event.game_ended.shared.you" if voice.you in winners else "event.game_ended.shared"
    return voice.say(key, names=voice.names([seat for seat in winners if seat != voice.you], most))


def _would_be_a_set(variant: Variant, hand: Cards) -> bool:
    """But for its extra card. A result is still told if a user's goal cannot say."""
    try:
        return bool(spare_cards(variant, hand))
    except BadValue:
        return False
