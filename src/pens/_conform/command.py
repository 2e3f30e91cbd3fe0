"""A run of `pens conform`."""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import partial
from typing import NamedTuple

from .._words.phrases import counted
from .comparing import Difference, first_difference, parsed
from .port import Port, PortFailure, started
from .protocol import Game, answer, question
from .reports import difference_report, failure_report
from .shrinking import shrink

GAMES = 500
SEED = "0"


class Verdict(NamedTuple):
    report: str
    agrees: bool = False
    broke_down: bool = False


def check_port(
    command: Sequence[str],
    games: Iterable[Game],
    only: Collection[str] | None,
    on_progress: Callable[[int], object],
) -> Verdict:
    """Play games against a port, up to the first on which it differs or breaks down."""
    number = moves = 0
    try:
        with started(command) as port:
            examine = partial(_examine, port, only)
            for game in games:
                number, moves = number + 1, moves + len(game.moves)
                if difference := examine(game):
                    return Verdict(difference_report(number, *shrink(game, difference, examine)))
                on_progress(1)
    except PortFailure as failure:
        return Verdict(failure_report(number, game, failure, port.errors()), broke_down=True)
    scope = f", in {', '.join(only)}" if only else ""
    counts = f"{counted(number, 'game')} and {counted(moves, 'move')}"
    return Verdict(f"The port agrees on {counts}{scope}.", agrees=True)


def _examine(port: Port, only: Collection[str] | None, game: Game) -> Difference | None:
    port.send(question(game))
    ours = parsed(answer(game))  # while the port works out its own
    return first_difference(ours, port.receive(len(game.moves)), only)
