"""What `pens conform` prints."""

from typing import Any

from .._words.phrases import counted
from .comparing import NOTHING, Difference, written
from .protocol import Game
from .timed import TimedGame

MAX_VALUE = 600


def agreement_report(games: int, moves: int, only: list[str] | None) -> str:
    scope = f", in {', '.join(only)}" if only else ""
    return f"The port agrees on {counted(games, 'game')} and {counted(moves, 'move')}{scope}."


def difference_report(number: int, game: Game | TimedGame, difference: Difference) -> str:
    """The game as one line, ready to be sent again, and then where and how it differs."""
    index = difference.path[0]
    return "\n".join(
        [
            f"Game {number} differs. Here it is, cut down to {counted(len(game.moves), 'move')}:",
            "",
            game.question(),
            "",
            f"move:     {_cut_short(str(game.moves[index]))}",
            f"path:     {''.join(map(_step_of_path, difference.path))}",
            f"expected: {_value(difference.ours)}",
            f"got:      {_value(difference.theirs)}",
        ]
    )


def failure_report(
    number: int, game: Game | TimedGame, failure: Exception, errors: list[str]
) -> str:
    """The game comes first, so that a long one does not push the cause off the screen."""
    heading = "Its standard error:" if errors else "It wrote nothing to its standard error."
    indented = [f"  {line}".rstrip() for line in errors]
    sent = [f"Game {number} was sent as this line:", "", game.question(), ""]
    return "\n".join([*sent, f"In game {number}, the port {failure}", heading, *indented])


def _step_of_path(key: int | str) -> str:
    is_plain = isinstance(key, str) and key.isascii() and key.isidentifier()
    return f".{key}" if is_plain else f"[{_value(key)}]"


def _value(value: Any) -> str:
    return "nothing" if value is NOTHING else _cut_short(written(value))


def _cut_short(text: str) -> str:
    return text if len(text) <= MAX_VALUE else f"{text[:MAX_VALUE]}..."
