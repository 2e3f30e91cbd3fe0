"""The flags of the command line."""

import os
from argparse import ArgumentParser, Namespace, RawDescriptionHelpFormatter
from difflib import get_close_matches
from typing import NoReturn

from .. import __version__
from .._conform import command as conform
from .._values.checks import short_repr
from .._values.errors import BadValue
from .._values.presets import PRESETS
from .._words.tables import columns
from ..live import Timing
from . import commands
from .entrants import BOTS, USUAL_BOTS

COMMANDS = {
    "rules": "Tell how to play a variant at a real table.",
    "replay": "Narrate saved records.",
    "simulate": "Play many games, and count who wins.",
    "mark": "Mark students' bots, each alone against three Veterans. There is no sandbox.",
    "conform": "Check a port of the rules against this engine.",
}


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise BadValue(f"{message}. See {self.prog} --help.")


def parse(words: list[str]) -> Namespace:
    """Subparsers would let a command's defaults silently replace the flags given before it."""
    command = words[0] if words and words[0] in COMMANDS else ""
    parser = _parser_for(command)
    options, stray = parser.parse_known_args(words[1:] if command else words)
    for late in () if command else (*options.players, *stray):
        if late in COMMANDS:
            place = words.index(late)
            return parse([late, *words[:place], *words[place + 1 :]])
    if stray:
        known = [*COMMANDS, *(f"--{name.replace('_', '-')}" for name in vars(options))]
        near = get_close_matches(stray[0], known, n=1, cutoff=0.75)
        advice = f"Did you mean {near[0]!r}?" if near else f"See {parser.prog} --help."
        raise BadValue(f"{short_repr(stray[0])} does not go with {parser.prog}. {advice}")
    options.command = getattr(commands, command or "play")
    return options


def _parser_for(command: str) -> _Parser:
    parser = _Parser(
        prog=f"pens {command}".strip(),
        description=COMMANDS.get(command, "Have bots play a game, and narrate it."),
        allow_abbrev=False,  # a later flag could change a short form
    )
    parser.add_argument("--version", action="version", version=f"pens {__version__}")
    match command:
        case "rules":
            _add_variant_flag(parser)
        case "replay":
            parser.add_argument("file", help="one record or many, as --save writes them")
        case "simulate":
            _add_game_flags(parser, "write each game's record here, one to a line")
            _add_tournament_flags(parser)
        case "mark":
            _add_marking_flags(parser)
        case "conform":
            conform.add_arguments(parser)
        case _:
            parser.formatter_class = RawDescriptionHelpFormatter
            parser.epilog = columns(["other commands:", ""], [*COMMANDS.items()])
            _add_game_flags(parser, "write the game's record here, as JSON")
            parser.add_argument(
                "--players",
                nargs="+",
                default=["Ann", "Bo", "Cy", "Di"],
                metavar="NAME",
                help="a count, or names split by spaces or commas (default: Ann Bo Cy Di)",
            )
    return parser


def _add_variant_flag(parser: _Parser, default: str = "pens") -> None:
    choices = f"{', '.join(PRESETS)}, or a TOML file (default: {default})"
    parser.add_argument("--variant", default=default, help=choices)


def _add_game_flags(parser: _Parser, saving: str) -> None:
    _add_variant_flag(parser)
    parser.add_argument("--seed", help="any number or text (default: a random one, which is shown)")
    parser.add_argument("--save", metavar="FILE", help=saving)


def _add_marking_flags(parser: _Parser) -> None:
    add, usual = parser.add_argument, "(default: %(default)s)"
    add(
        "paths",
        nargs="+",
        metavar="PATH",
        help="a .py file, a zip, a folder with a bot.py, or a folder of those",
    )
    _add_variant_flag(parser, "short-pig")
    add("--games", type=int, default=1000, metavar="N", help=f"for each hand-in {usual}")
    add("--seed", help="any number or text (default: one that cannot be guessed, which is shown)")
    add("--time-limit", type=float, default=1, metavar="SECONDS", help=f"of processor time {usual}")
    cores = min(os.cpu_count() or 1, 8)
    add("--jobs", type=int, default=cores, metavar="N", help=f"hand-ins to mark at once {usual}")
    add("--out", metavar="FOLDER", help="a new or empty one (default: marks, marks-2 and so on)")


def _add_tournament_flags(parser: _Parser) -> None:
    add = parser.add_argument
    add(
        "--bots",
        nargs="+",
        default=list(USUAL_BOTS),
        metavar="BOT",
        help=f"any of {', '.join(BOTS)} (default: one of each but veteran), your own as "
        "file.py or file.py:Class, or a folder of hand-ins. There is no sandbox",
    )
    add("--games", type=int, default=200, metavar="N", help="tables to play (default: 200)")
    add("--table-size", type=int, metavar="N", help="seats at a table (default: one for each bot)")
    add(
        "--reflexes",
        nargs="*",
        metavar="NAME=VALUE",
        help="give every bot the usual reflexes, with any changes such as notice_time=0.3",
    )
    add(
        "--on-error",
        default="raise",
        metavar="{raise,forfeit}",
        help="whether a faulty bot stops the run (the default), or forfeits that game",
    )
    add("--time-limit", type=float, metavar="SECONDS", help="the most for one decision of a bot")
    add(
        "--recovery",
        type=float,
        default=Timing().recovery,
        metavar="SECONDS",
        help="how long a hand is away after a bluff (default: %(default)s)",
    )
    add("--jobs", type=int, default=1, metavar="N", help="processes to use (default: 1)")
