"""The flags of `pens conform`, and its run."""

import argparse
import gc
import sys
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import islice
from typing import NoReturn

from .._saving.forms import FORMAT
from .._values.checks import one_of, shown, suggestion, whole_number
from .._values.errors import BadValue
from .._values.shuffle import as_seed
from .._words.phrases import counted
from .comparing import Difference, first_difference, parsed
from .games import games
from .port import Port, PortFailure, started
from .protocol import KEYS, Game, answer, question
from .reports import difference_report, failure_report, progress_bar
from .shrinking import shrink

GAMES = 500
MAX_GAMES = 10**9
SEED = "0"
_FLAGS = ("--games", "--seed", "--format", "--only", "--help")


def main(arguments: Sequence[str]) -> int:
    """Examine the port that the words after `conform` name: 0 if it agrees, and 1 if not.

    Raises:
        BadValue: If a flag is wrong, or the command cannot be run.
    """
    options = _parse(list(arguments))
    number, moves, report = 0, 0, None
    try:
        with started(options.command) as port, progress_bar(options.games) as show, _seldom_gc():
            examine = partial(_examine, port, options.only)
            for game in islice(games(options.seed, options.format), options.games):
                show(number)
                number, moves = number + 1, moves + len(game.moves)
                if difference := examine(game):
                    report = difference_report(number, *shrink(game, difference, examine))
                    break
    except PortFailure as failure:
        print(failure_report(number, game, failure, port.errors()), file=sys.stderr)
        return 1
    if report:
        print(report)
        return 1
    scope = f", in {', '.join(options.only)}" if options.only else ""
    print(f"The port agrees on {counted(number, 'game')} and {counted(moves, 'move')}{scope}.")
    return 0


def _examine(port: Port, only: Collection[str] | None, game: Game) -> Difference | None:
    port.send(question(game))
    ours = parsed(answer(game))  # while the port works out its own
    return first_difference(ours, port.receive(len(game.moves)), only)


@contextmanager
def _seldom_gc() -> Iterator[None]:
    """Answers are millions of small lists, and looking less often for cycles saves a fifth."""
    usual = gc.get_threshold()
    gc.set_threshold(200_000)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise BadValue(f"{message}. See {self.prog} --help.")


def _parse(words: list[str]) -> argparse.Namespace:
    parser = _Parser(
        prog="pens conform",
        usage="%(prog)s [--games N] [--seed S] [--format 1] [--only KEY...] -- COMMAND...",
        description="Check a port of the rules. COMMAND is started once, is sent one game to a "
        "line as JSON, and answers each with a line. docs/checking.md has the protocol.",
        epilog="The exit status is 0 if the port agrees, 1 if not, and 2 for a mistake in usage.",
        allow_abbrev=False,
    )
    add = parser.add_argument
    add("--games", type=int, default=GAMES, metavar="N", help=f"how many (default: {GAMES})")
    add("--seed", default=SEED, metavar="S", help="any number or text, for other games")
    add("--format", type=int, default=FORMAT, metavar="1", help="keep to what release 1.0 had")
    add("--only", nargs="+", action="extend", metavar="KEY", help=f"any of: {', '.join(KEYS)}")

    split = words.index("--") if "--" in words else len(words)
    options, unknown = parser.parse_known_args(words[:split])
    options.command = words[split + 1 :]
    if unknown and unknown[0].startswith("-"):
        flag = unknown[0].partition("=")[0]
        raise BadValue(f"There is no flag {shown(flag)}.{suggestion(flag, _FLAGS)}")
    if unknown or not options.command:
        raise BadValue("Give the port's command after --, as in: pens conform -- node port.mjs")
    whole_number(options.games, "--games", 1, MAX_GAMES)
    whole_number(options.format, "--format", 1, FORMAT)
    as_seed(options.seed)
    for key in options.only or ():
        one_of(key, "Each key of --only", KEYS)
    return options
