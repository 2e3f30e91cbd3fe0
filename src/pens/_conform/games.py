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

# How often each kind of game comes.
_MIX = {
    _ONE_KNOB: 4,
    _ANY: 5,
    _RING: 4,
    _STANDINGS: 10,
    _GOALS: 2,
    _CROWD: 2,
    _SMALL_STOCK: 5,
    _PILES: 7,
}


def games(seed: str, variants: tuple[Variant, ...] = ()) -> Iterator[Game]:
    """Games without end: of these variants, or if there are none, of every rule."""
    dice = Dice(f"pairs/{seed}")
    return (unsorted(game, dice) for game in _in_order(Dice(seed), variants))


def _in_order(dice: Dice, variants: tuple[Variant, ...]) -> Iterator[Game]:
    """The presets come first, since a port in the making gets to them first.

    The drills wait for one game of each kind, so that a short run has some of everything.
    """
    for kind in [_PRESET] * len(PRESETS) + list(_MIX):
        yield Host(kind, dice, variants).play()
    for game in chain(
        refusal_drills(),
        drills(),
        standings_drills(),
        name_drills(),
        time_drills(),
        repeat_drills(),
    ):
        if game.variant in variants or not variants:
            yield game
    mix = tuple(kind for kind, count in _MIX.items() for _ in range(count))
    while True:
        yield Host(dice.rota(mix), dice, variants).play()
