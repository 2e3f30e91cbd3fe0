"""A game told as a report, from what a spectator sees."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from types import EllipsisType
from typing import TypeAlias

import attrs

from .._engine.record import Record, TimedReach, opening
from .._engine.rows import Rounds, timed_steps
from .._engine.step import Step
from .._engine.view import view
from .._rules.scoring import is_played_out
from .._values import events
from .._values.actions import AddPlayer, Eliminate, Penalize
from .._values.cards import written
from .._values.checks import MAX_PLAYERS, instance, printable
from .._values.players import Seat
from .._values.state import Phase, Reason, State
from .._values.variant import Variant, is_last_round
from .events import event_sentence, how_lost
from .phrases import counted
from .voice import Voice, onlooker

Reader: TypeAlias = Seat | EllipsisType | None
"""A seat, `None` for a spectator, or `...` for someone who may know everything."""


def may_know(reader: Reader, reach: TimedReach) -> bool:
    """Whether a reader may be told a reach's kind before the hand has landed."""
    return reader in (..., reach.seat)


@attrs.define
class _Round:
    """Notes on a round. It is told once it ends, so that card play takes one phrase."""

    passes: int = 0
    bluffers: dict[Seat, None] = attrs.Factory(dict)
    reachers: dict[Seat, None] = attrs.Factory(dict)  # who may or may not have meant it
    latest: dict[Seat, TimedReach] = attrs.Factory(dict)
    takers: list[Seat] = attrs.Factory(list)
    was_stealthy: bool = False


def narrate(record: Record) -> list[str]:
    """The lines of the report that the `pens` command prints: the game in English, by rounds.

    Raises:
        PensError: If it is not a `Record`, or holds an action that the rules refuse.
    """
    return report(record, ...)


def report(record: Record, reader: Reader) -> list[str]:
    """The report. One for a seat calls it "you", and leaves out the seed and others' bluffs."""
    state = opening(instance(record, Record, "The record"))
    voice, rounds, notes = _voice(state, reader), Rounds(), _Round()
    seed = f" (seed {printable(record.seed)})" if reader is ... else ""
    lines = [f"{record.variant.name}, with {voice.names(state.live)}{seed}."]
    for played, reaches, _ in timed_steps(record):
        before, state = state, played.state
        for reach in reaches:
            notes.latest[reach.seat] = reach
            if reach.kind == "bluff" and may_know(reader, reach):
                notes.bluffers[reach.seat] = None
        if row := rounds.note(played):
            notes.passes = row["passes"]
        if type(played.action) is AddPlayer:
            voice = _voice(state, reader)
        lines += _lines(played, notes, voice)
        if state.round != before.round:
            notes = _Round()
        elif state.phase is Phase.PLAYING:
            for seat in before.feinting:
                is_told = seat in notes.latest and may_know(reader, notes.latest[seat])
                if seat not in state.feinting and not is_told:
                    notes.reachers[seat] = None
    if not state.winners:
        lines += ["", "The record stops before the end of the game."]
    return lines


def _voice(state: State, reader: Reader) -> Voice:
    seen = view(state, None)
    return Voice(seen, reader) if isinstance(reader, int) else onlooker(seen)


def about_the_charge(played: Step, voice: Voice) -> Iterator[str]:
    """What no event tells: that a loss is a penalty, or that a house rule charged nobody."""
    if isinstance(played.action, Penalize):
        yield f"{they([played.action.seat], 'take', voice)} a penalty."
    elif isinstance(played.action, Eliminate) and _losses(played.state) == _losses(played.before):
        yield "Nobody is charged for the round."


def _losses(state: State) -> int:
    return sum(player.losses for player in state.players)


def round_number(variant: Variant, round: int) -> str:
    """As in "3" or "3 of 5". After a void last round it is "6, the last", and not "6 of 5"."""
    if is_last_round(variant, round):
        return f"{round}, the last"
    return f"{round} of {variant.rounds}" if variant.rounds else str(round)


def they(seats: Sequence[Seat], verb: str, voice: Voice) -> str:
    """Names to open a sentence, and a verb that agrees: "Ann wins", "You and Bo win"."""
    names = voice.names(seats)
    subject = names[0].upper() + names[1:] if voice.you in seats else names
    return f"{subject} {_agreeing(verb, seats, voice)}"


def _agreeing(verb: str, seats: Sequence[Seat], voice: Voice) -> str:
    if len(seats) > 1 or voice.you in seats:
        return verb
    return {"have": "has", "are": "is", "reach": "reaches"}.get(verb, f"{verb}s")


def _lines(played: Step, notes: _Round, voice: Voice) -> Iterator[str]:
    yield from (f"  {line}" for line in about_the_charge(played, voice))
    for event in played.events(None):
        match event:
            case events.Dealt():
                number = round_number(played.state.variant, event.round)
                yield from ("", f"Round {number}. {they([event.dealer], 'deal', voice)}.")
            case events.TokenTaken():
                if not notes.takers:
                    notes.was_stealthy = _was_stealthy(event.seat, played, notes)
                notes.takers.append(event.seat)
            case events.RoundEnded():
                yield from (f"  {line}" for line in _round_told(event, notes, voice))
            case events.GameEnded():
                yield from (*_standings(played, voice), "", event_sentence(event, voice))
            case events.LifeLost(letters="", lives_left=0):
                pass  # the next line says that they are out
            case events.RoundVoided() | events.LifeLost() | events.DroppedOut() | events.Joined():
                yield f"  {event_sentence(event, voice)}"


def _was_stealthy(seat: Seat, touch: Step, notes: _Round) -> bool:
    reach = notes.latest.get(seat)
    if reach and reach.kind != "bluff":
        return reach.kind == "sneak"
    return seat not in touch.before.feinting


def _standings(played: Step, voice: Voice) -> Iterator[str]:
    """The places of those who lasted a fixed number of rounds (rule 6.10)."""
    if not is_played_out(played.state):
        return
    players = played.state.players
    finishers = [seat for seat in played.before.live if players[seat].lives_left]
    yield from ("", "The standings:")
    for losses in sorted({players[seat].losses for seat in finishers}):
        seats = [seat for seat in finishers if players[seat].losses == losses]
        names, lost = voice.names(seats, MAX_PLAYERS), counted(losses, "loss", "losses")
        yield f"  Place {players[seats[0]].place}: {names}, with {lost}."


def _round_told(ended: events.RoundEnded, notes: _Round, voice: Voice) -> Iterator[str]:
    if notes.bluffers:
        yield f"{they(list(notes.bluffers), 'bluff', voice)} along the way."
    if notes.reachers:
        yield f"{they(list(notes.reachers), 'reach', voice)} along the way."
    when = f"After {counted(notes.passes, 'pass', 'passes')}" if notes.passes else "At once"
    outcome = ended.outcome
    loss = how_lost(outcome, ended.hands, voice)
    if outcome.reason is Reason.FALSE_GRAB:
        yield f"{when}, {loss[0].lower() + loss[1:] if outcome.loser == voice.you else loss}"
        return
    opener, sets = [outcome.opener], dict(outcome.sets)
    takes = f"{_agreeing('sneak' if notes.was_stealthy else 'grab', opener, voice)} {voice.token}"
    if outcome.opener in sets:
        has = f"{_agreeing('have', opener, voice)} {written(sorted(sets[outcome.opener]))}"
        yield f"{when}, {voice.names(opener)} {has} and {takes}."
    else:
        saved = f"saved by a set held by {voice.names(list(sets))}"
        yield f"{when}, {voice.names(opener)} {takes}, {saved}."
    yield f"{they(notes.takers[1:], 'follow', voice)}. {loss}" if notes.takers[1:] else loss
