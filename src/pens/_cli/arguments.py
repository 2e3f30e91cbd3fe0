"""The flags of the command line."""

import argparse
import sys
from collections.abc import Sequence
from typing import Any, NoReturn

from .._values.checks import shown, suggestion
from .._values.errors import BadValue
from .._values.presets import PRESETS
from . import commands

_FLAGS_NOT_FOR = {
    commands.replay: ("variant", "seed", "players", "save"),
    commands.simulate: ("players", "save"),
}


class _Parser(argparse.ArgumentParser):
    def __init__(self, **settings: Any) -> None:
        self.flags: set[str] = set()
        # No short forms of flags, since a later flag could change their meaning. And no defaults,
        # since a subcommand's would overwrite a flag that came before it.
        super().__init__(**settings, allow_abbrev=False, argument_default=argparse.SUPPRESS)

    def add_argument(self, *names: Any, **settings: Any) -> argparse.Action:
        self.flags.update(name for name in names if name.startswith("--"))
        return super().add_argument(*names, **settings)

    def error(self, message: str) -> NoReturn:
        raise BadValue(f"{message}. See {self.prog} --help.")


def parse(arguments: Sequence[str] | None) -> argparse.Namespace:
    parser = _Parser(prog="pens", description="Have bots play a game, and narrate it.")
    parser.set_defaults(command=commands.play)
    _add_game_flags(parser)
    parser.add_argument(
        "--players",
        nargs="+",
        metavar="NAME",
        help="a count, or names split by spaces or commas (default: Ann Bo Cy Di)",
    )
    parser.add_argument("--save", metavar="FILE", help="write the game's record here, as JSON")
    subcommands = parser.add_subparsers(title="other commands", metavar="COMMAND")

    replay = subcommands.add_parser("replay", help="narrate a saved record")
    replay.set_defaults(command=commands.replay)
    replay.add_argument("file", help="a record, as --save writes it")

    simulate = subcommands.add_parser("simulate", help="play many games, and count who wins")
    simulate.set_defaults(command=commands.simulate)
    _add_game_flags(simulate)
    simulate.add_argument(
        "--bots",
        nargs="+",
        metavar="BOT",
        help=f"one for each seat, from: {', '.join(commands.BOTS)} (default: one of each)",
    )
    simulate.add_argument("--games", type=int, help=f"how many (default: {commands.GAMES})")
    simulate.add_argument("--jobs", type=int, help="processes to use (default: 1)")

    flags = {"--", *parser.flags, *replay.flags, *simulate.flags}
    for word in sys.argv[1:] if arguments is None else arguments:
        # Left to argparse, a misspelt flag's value would be blamed for being no command.
        flag = word.partition("=")[0]
        if flag.startswith("--") and flag not in flags:
            raise BadValue(f"There is no flag {shown(flag)}.{suggestion(flag, flags)}")
    options = parser.parse_args(arguments)
    for flag in _FLAGS_NOT_FOR.get(options.command, ()):
        if flag in options:
            parser.error(f"--{flag} does not go with {options.command.__name__}")
    return options


def _add_game_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--variant", help=f"{', '.join(PRESETS)}, or a TOML file of house rules (default: pens)"
    )
    parser.add_argument("--seed", help="any number or text (default: a random one, which is shown)")
