"""What a seat is told. Only its view and its events may show that a hand has landed."""

from collections.abc import Iterable, Mapping

from .._engine.step import Step
from .._engine.view import view
from .._rules.scoring import eliminate
from .._values.actions import Penalize
from .._values.events import Event
from .._values.players import Seat
from .._values.state import Phase
from .._values.view import View
from .._words.log import lines_about
from .._words.prompts import prompt
from .._words.voice import Voice
from ._game import TimedGame
from ._news import News


def news_for(
    game: TimedGame, seat: Seat | None, steps: Iterable[Step], phrases: Mapping[str, str]
) -> News:
    seen = view(game.state, seat)
    events: list[Event] = []
    lines: list[str] = []
    for played in steps:
        then = played.state
        listener = seen.seat if (seen.seat or 0) < len(then.players) else None  # not yet joined
        voice = Voice(view(then, listener), listener, phrases)
        if isinstance(played.action, Penalize):  # its events are those of a lost round
            lines.append(voice.about(played.action.seat, "news.penalty"))
        for event in played.events(listener):
            events.append(event)
            lines += lines_about(event, voice)
    return News(
        view=seen,
        events=tuple(events),
        lines=tuple(lines),
        prompt=_prompt(game, seen, phrases),
        passes_to=seen.passes_to,
        takes_from=seen.takes_from,
        has_set=seen.has_set,
        covered=game.players.covered,
        paused=game.paused,
        deal_at=None if game.paused else _deal_at(game),
        cover_at=None if game.paused or seen.seat is None else game.players.cover_at(seen.seat),
        now=game.now,
    )


def _prompt(game: TimedGame, seen: View, phrases: Mapping[str, str]) -> str:
    voice, is_covered = Voice(seen, seen.seat, phrases), seen.seat in game.players.covered
    if seen.winners or not (game.paused or is_covered):
        return prompt(voice)
    if game.paused == "away":
        return voice.say("prompt.away.you" if is_covered else "prompt.away")
    return voice.say("prompt.paused" if game.paused else "prompt.covered")


def _deal_at(game: TimedGame) -> float | None:
    if game.state.phase is Phase.READY:
        return game.due_at
    if game.due_at is None or game.state.phase is not Phase.ROUND_OVER:
        return None
    return None if eliminate(game.state).winners else game.due_at + game.timing.before_deal
