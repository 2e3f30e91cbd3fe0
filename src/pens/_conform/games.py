"""The games that a port is sent. Random play misses the corners, so each kind of game seeks one."""

from collections.abc import Iterator

from .._values.presets import PRESETS
from .dice import Dice
from .drills import drills
from .host import Host, Kind
from .protocol import Game
from .refusals import refusal_drills
from .setups import Setups

USUAL_FORMAT = 2
"""What a port is sent unless it asks for more, so that one which agreed goes on agreeing."""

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

# For each format: kinds of game, the format that each keeps to, and how often it comes.
_MIXES = {
    1: {
        (_ONE_KNOB, 1): 2,
        (_ANY, 1): 5,
        (_RING, 1): 4,
        (_STANDINGS, 1): 7,
        (_GOALS, 1): 1,
        (_CROWD, 1): 1,
        (_LONG_ROUND, 1): 4,
    },
    2: {
        (_ANY, 1): 2,
        (_RING, 1): 2,
        (_STANDINGS, 1): 4,
        (_CROWD, 1): 1,
        (_LONG_ROUND, 1): 1,
        (_ONE_KNOB, 2): 4,
        (_ANY, 2): 2,
        (_RING, 2): 2,
        (_STANDINGS, 2): 6,
        (_GOALS, 2): 2,
        (_CROWD, 2): 1,
        (_SMALL_STOCK, 2): 5,
        (_PILES, 2): 5,
    },
}


def games(seed: str, format: int) -> Iterator[Game]:
    """Games without end. The presets come first, since a port in the making gets to them first.

    The drills wait for one game of each kind, so that a short run has some of everything.
    """
    dice = Dice(seed)
    mix = tuple(each for each, count in _MIXES[format].items() for _ in range(count))
    for kind, its_format in [(_PRESET, 1)] * len(PRESETS) + list(_MIXES[format]):
        yield Host(kind, dice, its_format).play()
    yield from refusal_drills(format)
    yield from drills(format)
    while True:
        kind, its_format = dice.rota(mix)
        yield Host(kind, dice, its_format).play()
