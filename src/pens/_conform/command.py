"""A run of `pens conform`."""

import sys
from argparse import REMAINDER, ArgumentParser, Namespace
from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import AbstractContextManager
from functools import partial
from itertools import islice
from typing import NamedTuple

from .._values.checks import one_of, whole_number
from .._values.errors import BadValue
from .._values.shuffle import as_seed
from .._values.variant import Variant
from .._words.phrases import counted
from .comparing import Difference, first_difference, parsed
from .games import games
from .port import Port, PortFailure, started
from .protocol import KEYS, Game, answer, question
from .reports import difference_report, failure_report
from .shrinking import shrink

GAMES, MAX_GAMES = 500, 10**9
SEED = "0"


def add_arguments(parser: ArgumentParser) -> None:
    parser.usage = "%(prog)s [options] -- COMMAND..."
    parser.epilog = (
        "COMMAND is started once, is sent one game to a line as JSON, and answers each with a "
        "line; docs/checking.md has the protocol. The exit status is 0 if the port agrees, 1 if "
        "not, and 2 for a mistake in usage."
    )
    add = parser.add_argument
    add("--games", type=int, default=GAMES, metavar="N", help=f"how many (default: {GAMES})")
    add("--seed", default=SEED, metavar="S", help="any number or text, for other games")
    add("--variant", action="append", help="send only this preset or TOML file; may be repeated")
    add("--only", nargs="+", action="extend", metavar="KEY", help=f"any of: {', '.join(KEYS)}")
    add("port", nargs=REMAINDER, metavar="COMMAND", help="what starts the port")


def run(
    options: Namespace,
    variant_named: Callable[[str], Variant],
    progress_bar: Callable[[int], AbstractContextManager[Callable[[int], object]]],
) -> int:
    """Examine the port, print the verdict, and give the exit status."""
    if options.port[:1] != ["--"] or not options.port[1:]:
        raise BadValue("Give the port's command after --, as in: pens conform -- node port.mjs")
    count = whole_number(options.games, "--games", 1, MAX_GAMES)
    variants = tuple(map(variant_named, options.variant or ()))
    for key in options.only or ():
        one_of(key, "Each key of --only", KEYS)
    chosen = islice(games(as_seed(options.seed), variants), count)
    with progress_bar(count) as advance:
        verdict = check_port(options.port[1:], chosen, options.only, advance, bool(variants))
    print(verdict.report, file=sys.stderr if verdict.broke_down else sys.stdout)
    return 0 if verdict.agrees else 1


class Verdict(NamedTuple):
    report: str
    agrees: bool = False
    broke_down: bool = False


def check_port(
    command: Sequence[str],
    games: Iterable[Game],
    only: Collection[str] | None,
    on_progress: Callable[[int], object],
    keeps_variant: bool,
) -> Verdict:
    """Play games against a port, up to the first on which it differs or breaks down."""
    number = moves = 0
    try:
        with started(command) as port:
            examine = partial(_examine, port, only)
            for game in games:
                number, moves = number + 1, moves + len(game.moves)
                if difference := examine(game):
                    shrunk = shrink(game, difference, examine, keeps_variant)
                    return Verdict(difference_report(number, *shrunk))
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
