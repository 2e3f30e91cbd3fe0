"""Cutting a game that differs down to one that a person can follow."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

import attrs

from .._engine.step import Step
from .._values.actions import Action, Deal
from .._values.checks import MAX_PLAYERS
from .._values.errors import BadValue
from .._values.passing import Ring, Stock
from .._values.players import Seat
from .._values.presets import PENS, SPOONS
from .comparing import Difference
from .fairness import is_fair
from .port import PortFailure
from .protocol import Game, Move, playing
from .reseating import reseated
from .setups import PLAIN_NAMES

# An answer grows with its moves, its views, and the players in each view. Effort is counted so and
# not in seconds, so that the same port always gets the same report.
MAX_EFFORT = 500_000


def shrink(
    game: Game,
    difference: Difference,
    examine: Callable[[Game], Difference | None],
    keeps_variant: bool,
) -> tuple[Game, Difference]:
    """A simpler game that still differs, at its last move."""
    shrinker = _Shrinker(game, difference, examine)
    with suppress(PortFailure):  # the difference already found is the better report
        shrinker.run(keeps_variant)
    return shrinker.game, shrinker.difference


class _Shrinker:
    def __init__(
        self, game: Game, difference: Difference, examine: Callable[[Game], Difference | None]
    ) -> None:
        self.examine, self.effort_left = examine, MAX_EFFORT
        self.tried: set[Game] = set()
        self._keep(game, difference)

    def run(self, keeps_variant: bool) -> None:
        before = None
        while before != self.game:
            before = self.game
            self._try(_without_refusals(self.game))
            self._drop_moves()
            while any(map(self._try, _simpler(self.game, keeps_variant))):
                pass

    def _drop_moves(self) -> None:
        """Drop long runs of moves and then short ones. What they led up to often goes with them."""
        count = len(self.game.moves)
        for run in sorted({count // 2, count // 4, count // 8, 4, 3, 2, 1} - {0}, reverse=True):
            start = 0
            while start + run < len(moves := self.game.moves):
                shorter = attrs.evolve(self.game, moves=moves[:start] + moves[start + run :])
                if not (self._try(_without_refusals(shorter)) or (run == 1 and self._try(shorter))):
                    start += run if run > 4 else 1

    def _try(self, game: Game) -> bool:
        if self.effort_left <= 0 or game in self.tried:
            return False
        self.tried.add(game)
        if not all(is_fair(*each) for each in playing(game)):
            return False
        self.effort_left -= len(game.moves) * (len(game.players) + 1) ** 2
        difference = self.examine(game)
        if difference:
            self._keep(game, difference)
        return difference is not None

    def _keep(self, game: Game, difference: Difference) -> None:
        self.game = attrs.evolve(game, moves=game.moves[: difference.path[0] + 1])
        self.difference = difference
        self.tried.add(self.game)


def _without_refusals(game: Game) -> Game:
    """The game less its refused moves, but for the last move."""
    *earlier, _ = playing(game)
    accepted = [move for _, move, result in earlier if isinstance(result, Step)]
    return attrs.evolve(game, moves=(*accepted, game.moves[-1]))


def _simpler(game: Game, keeps_variant: bool) -> Iterator[Game]:
    """The game with one thing made plainer."""
    moves, seats = game.moves, len(game.players)
    yield attrs.evolve(game, moves=tuple(Move(move.action) for move in moves))
    yield attrs.evolve(game, moves=(*(Move(move.action) for move in moves[:-1]), moves[-1]))
    for index, move in enumerate(moves):
        if isinstance(move.action, Deal):
            for key in "piles", "stock", "hands":
                plainer = _changed(move, attrs.evolve(move.action, **{key: ()}))
                yield attrs.evolve(game, moves=(*moves[:index], plainer, *moves[index + 1 :]))
    for seat in reversed(range(seats if seats > 2 else 0)):
        if getattr(moves[-1].action, "seat", None) != seat:
            yield _without_seat(game, seat)
    numbers = map(str, range(len(PLAIN_NAMES), seats))
    yield attrs.evolve(game, players=(*PLAIN_NAMES, *numbers)[:seats])
    yield attrs.evolve(game, seed="7")
    if keeps_variant:
        return
    for knob, value in _usual_knobs(game.variant.passing).items():
        with suppress(BadValue):
            yield attrs.evolve(game, variant=game.variant.replace(**{knob: value})).checked()


def _without_seat(game: Game, gone: Seat) -> Game:
    new_seats = {gone: None} | {seat: seat - 1 for seat in range(gone + 1, MAX_PLAYERS)}
    moves = [
        _changed(move, reseated(move.action, new_seats))
        for move in game.moves
        if getattr(move.action, "seat", None) != gone
    ]
    players = game.players[:gone] + game.players[gone + 1 :]
    return attrs.evolve(game, players=players, moves=tuple(moves))


def _changed(move: Move, action: Action) -> Move:
    return move if action == move.action else move._replace(action=action, text=None)


def _usual_knobs(passing: Ring | Stock) -> dict[str, Any]:
    preset = PENS if isinstance(passing, Ring) else SPOONS
    knobs = attrs.asdict(preset, recurse=False)
    return attrs.asdict(knobs.pop("passing")) | knobs
