"""The flags of the command line."""

import argparse
from typing import Any, NoReturn

from .. import __version__
from .._conform import command as conform
from .._conform.protocol import KEYS
from .._values.checks import joined, short_repr, suggestion
from .._values.errors import BadValue
from .._values.presets import PRESETS
from . import commands
from .entrants import BOTS, USUAL_BOTS


class _Parser(argparse.ArgumentParser):
    def __init__(self, **settings: Any) -> None:
        self.flags: dict[str, argparse.Action] = {}
        super().__init__(**settings, allow_abbrev=False)  # a later flag could change a short form

    def add_argument(self, *names: Any, **settings: Any) -> argparse.Action:
        action = super().add_argument(*names, **settings)
        self.flags.update({name: action for name in names if name.startswith("--")})
        return action

    def error(self, message: str) -> NoReturn:
        raise BadValue(f"{message}. See {self.prog} --help.")


def parse(words: list[str]) -> argparse.Namespace:
    """A command may come before or after its flags, even straight after a list of names."""
    main, others = _parsers()
    flags = {flag: kind for each in (*others.values(), main) for flag, kind in each.flags.items()}
    dashes = words.index("--") if "--" in words else len(words)
    ours, rest, command = words[:dashes], words[dashes:], ""
    for index, word in enumerate(ours):
        flag = flags.get(ours[index - 1]) if index else None
        if word in others and not (flag and flag.nargs is None):
            command = ours.pop(index)
            break
    parser = others.get(command, main)
    for name in (word.partition("=")[0] for word in ours if word.startswith("--")):
        # Left to argparse, a misplaced flag's value would be blamed for being no command.
        if name not in flags:
            raise BadValue(f"There is no flag {short_repr(name)}.{suggestion(name, parser.flags)}")
        if name not in parser.flags:
            homes = [key for key, other in others.items() if name in other.flags]
            parser.error(_misplaced(name, command, homes))
    if command != "conform":
        return parser.parse_args(ours + rest)
    options, stray = parser.parse_known_args(ours, argparse.Namespace(port=rest[1:]))
    if stray or not options.port:
        raise BadValue("Give the port's command after --, as in: pens conform -- node port.mjs")
    return options


def _misplaced(flag: str, command: str, homes: list[str]) -> str:
    if not command:
        return f"{flag} goes only with {joined(homes, 'or')}"
    instead = ", which takes --bots and --table-size" if flag == "--players" else ""
    return f"{flag} does not go with {command}{instead if command == 'simulate' else ''}"


def _parsers() -> tuple[_Parser, dict[str, _Parser]]:
    main = _Parser(prog="pens", description="Have bots play a game, and narrate it.")
    main.set_defaults(command=commands.play)
    add = main.add_subparsers(title="other commands", metavar="COMMAND").add_parser
    others = {}
    for name, text in [
        ("replay", "narrate saved records"),
        ("simulate", "play many games, and count who wins"),
        ("conform", "check a port of the rules against this engine"),
    ]:
        others[name] = add(name, help=text, description=f"{text.capitalize()}.")
        others[name].set_defaults(command=getattr(commands, name))
    _add_game_flags(main, "write the game's record here, as JSON")
    main.add_argument(
        "--players",
        nargs="+",
        default=["Ann", "Bo", "Cy", "Di"],
        metavar="NAME",
        help="a count, or names split by spaces or commas (default: Ann Bo Cy Di)",
    )
    others["replay"].add_argument("file", help="one record or many, as --save writes them")
    _add_game_flags(others["simulate"], "write each game's record here, one to a line")
    _add_tournament_flags(others["simulate"])
    _add_conform_flags(others["conform"])
    for parser in (main, *others.values()):
        parser.add_argument("--version", action="version", version=f"pens {__version__}")
    return main, others


def _add_game_flags(parser: _Parser, saving: str) -> None:
    add, presets = parser.add_argument, ", ".join(PRESETS)
    add("--variant", default="pens", help=f"{presets}, or a TOML file (default: pens)")
    add("--seed", help="any number or text (default: a random one, which is shown)")
    add("--save", metavar="FILE", help=saving)


def _add_tournament_flags(parser: _Parser) -> None:
    add = parser.add_argument
    add(
        "--bots",
        nargs="+",
        default=list(USUAL_BOTS),
        metavar="BOT",
        help=f"any of {', '.join(BOTS)} (default: one of each but veteran), your own as "
        "file.py:Class, or a folder of .py files with one bot in each. There is no sandbox",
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
        default=0.0,
        metavar="SECONDS",
        help="how long a hand is away after a bluff, such as 0.8 (default: 0)",
    )
    add("--jobs", type=int, default=1, metavar="N", help="processes to use (default: 1)")


def _add_conform_flags(parser: _Parser) -> None:
    parser.usage = "%(prog)s [--games N] [--seed S] [--only KEY...] -- COMMAND..."
    parser.epilog = (
        "COMMAND is started once, is sent one game to a line as JSON, and answers each with a "
        "line; docs/checking.md has the protocol. The exit status is 0 if the port agrees, 1 if "
        "not, and 2 for a mistake in usage."
    )
    add, usual = parser.add_argument, "(default: %(default)s)"
    add("--games", type=int, default=conform.GAMES, metavar="N", help=f"how many {usual}")
    add("--seed", default=conform.SEED, metavar="S", help="any number or text, for other games")
    add("--only", nargs="+", action="extend", metavar="KEY", help=f"any of: {', '.join(KEYS)}")
