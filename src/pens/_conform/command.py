"""A run of `pens conform`: its flags, examining the port, and what it prints."""

import sys
from argparse import REMAINDER, ArgumentParser, Namespace
from collections.abc import Callable, Collection, Iterable
from contextlib import AbstractContextManager
from functools import partial
from itertools import islice
from typing import Any

from .._values.checks import one_of, whole_number
from .._values.errors import BadValue
from .._values.shuffle import as_seed
from .._values.variant import Variant
from .._words.phrases import counted
from .comparing import NOTHING, Difference, first_difference, parsed, written
from .games import games
from .messages import timed_games
from .port import Port, PortFailure, started
from .protocol import KEYS, Script
from .shrinking import shrink
from .timed import TIMED_KEYS, TimedScript

GAMES, MAX_GAMES = 500, 10**9
SEED = "0"

MAX_VALUE = 600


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
    add("--time", action="store_true", help="examine the rules of time, in part 10")
    keys = f"compare any of {', '.join(KEYS)}; or with --time, of {', '.join(TIMED_KEYS)}"
    add("--only", nargs="+", action="extend", metavar="KEY", help=keys)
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
        one_of(key, "Each key of --only", TIMED_KEYS if options.time else KEYS)
    chosen: Iterable[Any] = (timed_games if options.time else games)(
        as_seed(options.seed), variants
    )
    moves = 0
    try:
        with started(options.port[1:]) as port, progress_bar(count) as advance:
            examine = partial(_examine, port, options.only)
            for number, game in enumerate(islice(chosen, count), 1):
                if difference := examine(game):
                    shrunk = shrink(game, difference, examine, keeps_variant=bool(variants))
                    report = difference_report(number, *shrunk)
                    break
                moves += len(game.moves)
                advance(1)
            else:
                report = agreement_report(count, moves, options.only)
    except PortFailure as failure:
        print(failure_report(number, game, failure, port.errors()), file=sys.stderr)
        return 1
    print(report)
    return 1 if difference else 0


def _examine(
    port: Port, only: Collection[str] | None, game: Script | TimedScript
) -> Difference | None:
    port.send(game.question())
    ours = parsed(game.answer())  # while the port works out its own
    return first_difference(ours, port.receive(len(game.moves)), only)


def agreement_report(games: int, moves: int, only: list[str] | None) -> str:
    scope = f", in {', '.join(only)}" if only else ""
    return f"The port agrees on {counted(games, 'game')} and {counted(moves, 'move')}{scope}."


def difference_report(number: int, game: Script | TimedScript, difference: Difference) -> str:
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
    number: int, game: Script | TimedScript, failure: Exception, errors: list[str]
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
