"""The games that a port is sent. Random play misses the corners, so each kind of game seeks one."""

from collections.abc import Iterator
from itertools import chain

from .._saving.formats import format_of
from .._values.formats import NEWEST, OLDEST
from .._values.presets import PRESETS
from .dice import Dice
from .drills import drills
from .host import Host, Kind
from .names import name_drills
from .pairs import repeat_drills, time_drills, unsorted
from .protocol import Game
from .refusals import refusal_drills
from .setups import Setups
from .standings import standings_drills

_PRESET = Kind(Setups.preset, 30, (5, 2), upsets=0, stacked=0.5)
_ONE_KNOB = Kind(Setups.one_knob, 8, (3, 0))
_ANY = Kind(Setups.any_table, 25, (3, 0, 6))
_RING = Kind(Setups.ring, 25, (1, 9), upsets=0.15)
_STANDINGS = Kind(Setups.standings, 25, (0,), upsets=0.3, stacked=0.3)
_GOALS = Kind(Setups.goals, 15, (0, 0, 1), upsets=0, stacked=1)
_CROWD = Kind(Setups.crowd, 12, (5, 0), upsets=0.15)
_SMALL_STOCK = Kind(Setups.small_stock, 36, (0, 18, 8), upsets=0.2, piled=0.5)
_PILES = Kind(Setups.whole_stock, 20, (0, 8, 4), upsets=0.2, stacked=1, piled=1)
_LONG_ROUND = Kind(Setups.stock_to_drain, 40, (0, 24), upsets=0.15, drains=True)

# Kinds of game, each with the newest format that it may use, and how often it comes.
_OLDEST_MIX = {
    (_ONE_KNOB, OLDEST): 2,
    (_ANY, OLDEST): 5,
    (_RING, OLDEST): 4,
    (_STANDINGS, OLDEST): 7,
    (_GOALS, OLDEST): 1,
    (_CROWD, OLDEST): 1,
    (_LONG_ROUND, OLDEST): 4,
}
_LATER_MIX = {
    (_ANY, OLDEST): 2,
    (_RING, OLDEST): 2,
    (_STANDINGS, OLDEST): 4,
    (_CROWD, OLDEST): 1,
    (_LONG_ROUND, OLDEST): 1,
    (_ONE_KNOB, NEWEST): 4,
    (_ANY, NEWEST): 2,
    (_RING, NEWEST): 2,
    (_STANDINGS, NEWEST): 6,
    (_GOALS, NEWEST): 2,
    (_CROWD, NEWEST): 1,
    (_SMALL_STOCK, NEWEST): 5,
    (_PILES, NEWEST): 5,
}


def games(seed: str, format: int) -> Iterator[Game]:
    """Games without end, of which none needs a newer format than this."""
    dice = Dice(f"pairs/{seed}")
    return (unsorted(game, dice) for game in _in_order(Dice(seed), format))


def _in_order(dice: Dice, format: int) -> Iterator[Game]:
    """The presets come first, since a port in the making gets to them first.

    The drills wait for one game of each kind, so that a short run has some of everything.
    """
    counts = _OLDEST_MIX if format == OLDEST else _LATER_MIX
    mix = tuple(each for each, count in counts.items() for _ in range(count))
    for kind, newest in [(_PRESET, OLDEST)] * len(PRESETS) + list(counts):
        yield Host(kind, dice, min(newest, format)).play()
    yield from refusal_drills(format)
    for game in chain(drills(), standings_drills(), name_drills(), time_drills(), repeat_drills()):
        if format_of((game.variant, *(move.action for move in game.moves))) <= format:
            yield game
    while True:
        kind, newest = dice.rota(mix)
        yield Host(kind, dice, min(newest, format)).play()
