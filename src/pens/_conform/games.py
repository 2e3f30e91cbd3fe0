"""The games that a port is sent. Random play misses the corners, so each kind of game seeks one."""

from collections.abc import Iterator
from itertools import chain

from .._values.presets import PRESETS
from .._values.variant import Variant
from .dice import Dice
from .drills import drills
from .host import Host, Kind
from .names import name_drills
from .pairs import repeat_drills, time_drills, unsorted
from .protocol import Script
from .setups import Setups

_PRESET = Kind(Setups.preset, 30, (5, 2), upsets=0, stacked=0.5)
# The other kinds, with how often each comes.
_MIX = {
    Kind(Setups.any_table, 25, (3, 0, 6)): 6,
    Kind(Setups.any_table, 15, (0, 0, 1), upsets=0, stacked=1): 2,
    Kind(Setups.ring, 25, (1, 9), upsets=0.15): 4,
    Kind(Setups.standings, 25, (0,), upsets=0.3, stacked=0.3): 10,
    Kind(Setups.small_stock, 36, (0, 18, 8), upsets=0.2, piled=0.5): 5,
    Kind(Setups.whole_stock, 20, (0, 8, 4), upsets=0.2, stacked=1, piled=1): 7,
}


def games(seed: str, variants: tuple[Variant, ...] = ()) -> Iterator[Script]:
    """Games without end: of these variants, or if there are none, of every rule."""
    dice = Dice(f"pairs/{seed}")
    return (unsorted(game, dice) for game in _in_order(Dice(seed), variants))


def _in_order(dice: Dice, variants: tuple[Variant, ...]) -> Iterator[Script]:
    """The presets come first, since a port in the making gets to them first.

    The drills wait for one game of each kind, so that a short run has some of everything.
    """
    for kind in [_PRESET] * len(PRESETS) + list(_MIX):
        yield Host(kind, dice, variants).play()
    for game in chain(drills(), name_drills(), time_drills(), repeat_drills()):
        if game.variant in variants or not variants:
            yield game
    mix = tuple(kind for kind, count in _MIX.items() for _ in range(count))
    while True:
        yield Host(dice.pick_in_turn(mix), dice, variants).play()
