"""Cutting a game that differs down to one that a person can follow."""

import json
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import Any, TypeVar, cast

import attrs

from .._engine.step import Step
from .._values.actions import Deal
from .._values.errors import BadValue
from .._values.passing import Ring
from .._values.players import Seat
from .._values.presets import PENS, SPOONS
from ..live import Timing
from .comparing import Difference
from .port import PortFailure
from .protocol import KEYS_BY_SEAT, Move, Script, compact, playing
from .setups import PLAIN_NAMES
from .timed import TimedScript

AnyScript = TypeVar("AnyScript", Script, TimedScript)

# An answer grows with its moves, its views, and the players in each view. Effort is counted so and
# not in seconds, so that the same port always gets the same report.
MAX_EFFORT = 500_000


def shrink(
    game: AnyScript,
    difference: Difference,
    examine: Callable[[AnyScript], Difference | None],
    keeps_variant: bool,
) -> tuple[AnyScript, Difference]:
    """A simpler game that still differs, at its last move."""
    game, effort, place = _up_to(difference, game), 0, 0
    tried = {game}
    with suppress(PortFailure):  # the difference already found is the better report
        while True:
            # After a success, go on from the same place, since all before it has just failed.
            for index, simpler in islice(enumerate(_simpler(game, keeps_variant)), place, None):
                if effort > MAX_EFFORT:
                    return game, difference
                if simpler not in tried and simpler.can_start():
                    tried.add(simpler)
                    effort += len(simpler.moves) * (len(simpler.players) + 1) ** 2
                    if found := examine(simpler):
                        game, difference, place = _up_to(found, simpler), found, index
                        tried.add(game)
                        break
            else:
                if not place:
                    break
                place = 0
    return game, difference


def _up_to(difference: Difference, game: AnyScript) -> AnyScript:
    return attrs.evolve(game, moves=game.moves[: difference.path[0] + 1])


def _simpler(game: AnyScript, keeps_variant: bool) -> Iterator[AnyScript]:
    """The game with one thing taken out, or made plainer. The biggest gains come first."""
    if isinstance(game, TimedScript):
        yield from _shorter(game)
        yield from _plainer_in_time(game)
    else:
        for shorter in chain([game], _shorter(game)):
            yield _without_refusals(shorter)
            yield shorter
        yield from _plainer_moves(game)
    names = (*PLAIN_NAMES, *map(str, range(len(PLAIN_NAMES), len(game.players))))
    yield attrs.evolve(game, players=names[: len(game.players)])
    yield attrs.evolve(game, seed="7")
    if not keeps_variant:
        yield from _with_usual_knobs(game)


def _shorter(game: AnyScript) -> Iterator[AnyScript]:
    """Drop long runs of moves and then short ones. What they led up to often goes with them."""
    moves, count = game.moves, len(game.moves)
    for run in sorted({count // 2, count // 4, count // 8, 4, 3, 2, 1} - {0}, reverse=True):
        for start in range(0, count - run, run if run > 4 else 1):
            yield attrs.evolve(game, moves=moves[:start] + moves[start + run :])


def _without_refusals(game: Script) -> Script:
    """The game less its refused moves, but for the last move."""
    *earlier, _ = playing(game)
    accepted = [move for _, move, result in earlier if isinstance(result, Step)]
    return attrs.evolve(game, moves=(*accepted, game.moves[-1]))


def _with_move(game: AnyScript, index: int, move: Any) -> AnyScript:
    return attrs.evolve(game, moves=(*game.moves[:index], move, *game.moves[index + 1 :]))


def _plainer_in_time(game: TimedScript) -> Iterator[TimedScript]:
    for count in range(len(game.actions)):
        yield attrs.evolve(game, actions=game.actions[:count])
    for name, length in attrs.asdict(Timing()).items():
        with suppress(BadValue):
            yield attrs.evolve(game, timing=attrs.evolve(game.timing, **{name: length}))
    for index, message in enumerate(map(json.loads, game.moves)):
        yield _with_move(game, index, compact({"call": "advance", "now": message["now"]}))
        for key in "round", "stealth", "lag", "wait":
            yield _with_move(game, index, compact({k: v for k, v in message.items() if k != key}))


def _plainer_moves(game: Script) -> Iterator[Script]:
    moves, seats = game.moves, len(game.players)
    for index, move in enumerate(moves):
        yield _with_move(game, index, Move(move.action))
        if isinstance(move.action, Deal):
            for key in "piles", "stock", "hands":
                yield _with_move(game, index, _changed(move, **{key: ()}))
    for seat in reversed(range(seats)):
        if getattr(moves[-1].action, "seat", None) != seat:
            yield _without_seat(game, seat)


def _without_seat(game: Script, gone: Seat) -> Script:
    moves = (_reseated(m, gone) for m in game.moves if getattr(m.action, "seat", None) != gone)
    players = game.players[:gone] + game.players[gone + 1 :]
    return attrs.evolve(game, players=players, moves=tuple(moves))


def _reseated(move: Move, gone: Seat) -> Move:
    """The same move, once those above a seat have moved down into its place."""
    action: Any = move.action
    changes = {"seat": action.seat - (action.seat > gone)} if hasattr(action, "seat") else {}
    for key in KEYS_BY_SEAT.get(type(action), ()):
        changes[key] = [(s - (s > gone), item) for s, item in getattr(action, key) if s != gone]
    return _changed(move, **changes)


def _changed(move: Move, **changes: Any) -> Move:
    action = attrs.evolve(cast(Any, move.action), **changes)
    return move if action == move.action else move._replace(action=action, text=None)


def _with_usual_knobs(game: AnyScript) -> Iterator[AnyScript]:
    knobs = attrs.asdict(PENS if isinstance(game.variant.passing, Ring) else SPOONS, recurse=False)
    for knob, value in (attrs.asdict(knobs.pop("passing")) | knobs).items():
        with suppress(BadValue):
            yield attrs.evolve(game, variant=game.variant.replace(**{knob: value}))
