"""What a seat is told, live or in playback. Only its view and events may show a hand landing."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, final

import attrs

from .._clock.clock import Clock, Pause
from .._clock.timing import NEVER, Milliseconds
from .._engine.record import MAX_ACTIONS, Record, viewer_of
from .._engine.rows import timed_steps
from .._engine.step import Step
from .._engine.view import view, view_as_joined
from .._rules.scoring import eliminate
from .._saving.forms import Stored, register
from .._values.actions import Penalize
from .._values.checks import instance, listed
from .._values.errors import BadValue
from .._values.events import Event
from .._values.players import Seat
from .._values.state import Phase
from .._values.view import View, givers_in, owed_moves, with_legal
from .._words.log import lines_about
from .._words.phrases import as_phrases
from .._words.prompts import prompt
from .._words.voice import Voice
from ._hosted import Circumstances, HostedLoop

Phrases = Mapping[str, str]


@final
@attrs.frozen(kw_only=True)
class News(Stored):
    """All that a client draws, and safe to send whole. Get one from a room's `outbox`.

    Comparing two leaves out `events`, `lines` and `now`. The three times to count down to are
    `None` while the game is paused.

    Attributes:
        view: The seat's view now. Its `legal` has just the moves that the room would accept.
        events: What it saw happen since the last news.
        lines: Sentences for a log. They leave out others' card moves and tokens.
        prompt: What to do now.
        passes_to: The seat that gets this one's cards; `None` unless it is in a round in play.
        takes_from: The seat whose cards this one gets, likewise.
        givers: By seat, whose cards it gets in the round in play, or `None`.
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
    givers: tuple[Seat | None, ...]
    has_set: bool
    covered: tuple[Seat, ...]
    paused: Pause | None
    deal_at: float | None
    cover_at: float | None
    hand_back_at: float | None
    now: float = attrs.field(eq=False)


register(News)


class Reporter:
    """It remembers how things stood for each seat at the last `outbox`."""

    def __init__(self, loop: HostedLoop) -> None:
        self._loop, self._clock = loop, loop.clock
        self._last_told = self._how_things_stand()

    def outbox(self, steps: Iterable[Step], phrases: Phrases | None) -> dict[Seat | None, News]:
        told, own_phrases, now = _as_steps(steps), as_phrases(phrases), self._how_things_stand()
        outbox = {
            seat: self._news(facts, told, own_phrases)
            for seat, facts in now.items()
            if told or facts != self._last_told.get(seat)  # no step is hidden from anyone
        }
        self._last_told = now
        return outbox

    def news(self, seat: Seat | None, steps: Iterable[Step], phrases: Phrases | None) -> News:
        facts = _facts(self._clock, seat, _deal_at(self._clock))
        return self._news(facts, _as_steps(steps), as_phrases(phrases))

    def _how_things_stand(self) -> dict[Seat | None, dict[str, Any]]:
        clock, deal_at = self._clock, _deal_at(self._clock)
        seats = [seat for seat in range(len(clock.state.players)) if seat not in clock.not_players]
        return {seat: _facts(clock, seat, deal_at) for seat in (*seats, None)}

    def _news(self, facts: dict[str, Any], steps: Sequence[Step], phrases: Phrases) -> News:
        told = [(played, self._loop.circumstances_of(played)) for played in steps]
        said = _prompt(self._clock, facts["view"].seat, phrases)
        return _news(facts, told, said, self._clock.now / 1000, phrases)


def playback(
    record: Record, seat: Seat | None = None, *, phrases: Mapping[str, str] | None = None
) -> Iterator[News]:
    """A `News` for each action of a record, so that a client can draw a replay as it does a game.

    Its `now` is the last time that the record knows, or 0. It offers no move, and knows of no
    covers, pauses or countdowns.

    Args:
        record: The game, finished or not.
        seat: Who is told; `None` is a spectator, and so is a newcomer until they join.
        phrases: Templates to use in place of those with the same keys in `PHRASES`.

    Raises:
        BadValue: If it is not a `Record`, there is no such seat, or a phrase cannot be used.
        IllegalAction: On reaching an action that the rules refuse.
    """
    instance(record, Record, "The record")
    return _played_back(record, viewer_of(record, seat), as_phrases(phrases))


def _played_back(record: Record, seat: Seat | None, phrases: Phrases) -> Iterator[News]:
    now, no_clock = 0.0, dict.fromkeys(("paused", "deal_at", "cover_at", "hand_back_at"))
    for played, _, margin in timed_steps(record):
        now, seen = played.time or now, view_as_joined(played.state, seat)
        facts = {"view": with_legal(seen, ()), "covered": (), **no_clock}
        said = prompt(Voice(seen, seen.seat, phrases))
        yield _news(facts, [(played, Circumstances(margin=margin))], said, now, phrases)


def _news(
    facts: dict[str, Any],
    steps: Iterable[tuple[Step, Circumstances]],
    said: str,
    now: float,
    phrases: Phrases,
) -> News:
    seen = facts["view"]
    events: list[Event] = []
    lines: list[str] = []
    for played, (covered, margin) in steps:
        then = view_as_joined(played.state, seen.seat)
        voice = Voice(then, then.seat, phrases, covered=then.seat in covered)
        if isinstance(played.action, Penalize):  # its events are those of a lost round
            lines.append(voice.about(played.action.seat, "news.penalty"))
        for event in played.events(then.seat):
            events.append(event)
            lines += lines_about(event, voice, margin)
    return News(
        **facts,
        events=tuple(events),
        lines=tuple(lines),
        prompt=said,
        passes_to=seen.passes_to,
        takes_from=seen.takes_from,
        givers=givers_in(seen),
        has_set=_has_set(seen),
        now=now,
    )


def _has_set(seen: View) -> bool:
    with suppress(BadValue):  # a goal's, which `advance` raises
        return seen.has_set
    return False


def _as_steps(steps: Iterable[Step]) -> list[Step]:
    return [instance(one, Step, "Each step") for one in listed(steps, "The steps", MAX_ACTIONS)]


def _facts(clock: Clock, viewer: Seat | None, deal_at: Milliseconds) -> dict[str, Any]:
    """The attributes of `News` from which the rest follow, but for the steps."""
    seen, cover_at, hand_back_at = view(clock.state, viewer), NEVER, NEVER
    if (seat := seen.seat) is not None:
        offered = () if seat in clock.not_players else seen.legal
        seen = with_legal(seen, tuple([move for move in offered if not clock.refusal_of(move)]))
        if seat not in clock.covers:
            cover_at = clock.deadlines.get(seat, NEVER)
        if clock.hands.is_away(seat, clock.time):
            hand_back_at = clock.hands.back_at[seat]
    paused = clock.paused
    facts = {"view": seen, "covered": tuple(sorted(clock.covers)), "paused": paused}
    for key, time in ("deal_at", deal_at), ("cover_at", cover_at), ("hand_back_at", hand_back_at):
        facts[key] = None if paused or time == NEVER else (time + clock.offset) / 1000
    return facts


def _deal_at(clock: Clock) -> Milliseconds:
    if clock.state.phase is not Phase.ROUND_OVER:
        return clock.due_at if clock.state.phase is Phase.READY else NEVER
    try:
        is_the_last = bool(eliminate(clock.state).winners)
    except BadValue:  # a house rule's, which `advance` raises when the loss is due
        is_the_last = True
    return NEVER if is_the_last else clock.due_at + clock.lengths.before_deal


def _prompt(clock: Clock, seat: Seat | None, phrases: Phrases) -> str:
    voice, paused = Voice(view(clock.state, seat), seat, phrases), clock.paused
    if clock.state.winners or not (paused or seat in clock.covers):
        with suppress(BadValue):  # a goal's, which `advance` raises
            return _while_the_hand_is_out(clock, voice) or prompt(voice)
        return voice.say("prompt.paused")
    if paused != "away":
        return voice.say("prompt.paused" if paused else "prompt.covered")
    if seat is None or seat not in clock.covers:
        return voice.say("prompt.away")
    is_grabbing = seat in clock.hands.grabbing
    return voice.say("prompt.away.resume" if is_grabbing else "prompt.away.you")


def _while_the_hand_is_out(clock: Clock, voice: Voice) -> str | None:
    """So that a player is not asked for a move that would be refused."""
    seen, hands = voice.view, clock.hands
    if seen.seat in hands.grabbing:
        return voice.say("refusal.hand_on_its_way.you", token=voice.token)
    is_away = seen.seat is not None and hands.is_away(seen.seat, clock.time)
    if is_away and owed_moves(seen.legal, seen.choice) and not seen.has_set:
        return voice.say("refusal.hand_on_its_way.feint.you")
    return None
