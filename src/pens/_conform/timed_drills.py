"""The openings of games in real time, at corners that chance would reach too seldom."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import attrs

from .._engine.apply import apply
from .._saving.writing import to_data
from .._values.actions import Action, Choose, Deal, Grab
from .._values.goal import GOALS
from .._values.passing import Ring, Stock
from .._values.presets import PENS, SPOONS
from .._values.state import State
from .._values.variant import Variant, spare_cards
from ..live import Timing
from .dice import Dice
from .moves import card_moves, with_sets
from .setups import PLAIN_NAMES
from .stacks import Stacker
from .timed import LAST_TIME, TimedScript

TRIES = 50


class Drill(NamedTuple):
    game: TimedScript
    messages: Sequence[dict[str, Any]]


def timed_drill(dice: Dice, variants: tuple[Variant, ...], timing: Timing) -> Drill | None:
    """The next in turn, or `None` if it does not suit the variants asked for."""
    drill = dice.pick_in_turn((_late_to_discard, _late_to_discard, _all_chosen, _passing_scramble))
    usual = PENS if drill is _all_chosen else SPOONS.replace(pace="free", jokers=2)
    if drill is _late_to_discard:
        usual = usual.replace(goal=dice.pick_in_turn(tuple(GOALS.values())))
    game = TimedScript(PLAIN_NAMES[:3], dice.pick(variants or (usual,)), "7", (), timing, 0)
    return next(drill(game, dice), None) if game.can_start() else None


def _stacked(game: TimedScript, dice: Dice) -> Iterator[tuple[Deal, State]]:
    ready = game.opening()
    for _ in range(TRIES):
        deal = Stacker(ready, dice).deal(with_piles=False)
        yield deal, apply(ready, deal)


def _late_to_discard(game: TimedScript, dice: Dice) -> Iterator[Drill]:
    """A deadline passes for a seat that has drawn, and that some discard would leave a set."""
    timing = attrs.evolve(game.timing, idle=0.25, longest_round=None)
    for deal, dealt in _stacked(game, dice) if isinstance(game.variant.passing, Stock) else ():
        draw, *_ = (move for seat in dealt.live for move in card_moves(dealt, seat))
        hand = apply(dealt, draw).hands[draw.seat]
        spare = spare_cards(game.variant, hand)
        if spare and (spare[-1] is not hand[-1] or dice.chance(0.1)):
            drawn = attrs.evolve(game, actions=(deal, draw), timing=timing)
            yield Drill(drawn, [{"call": "advance", "now": timing.idle}])


def _all_chosen(game: TimedScript, dice: Dice) -> Iterator[Drill]:
    """The pass is due as the room opens, and the first message may have a bad time."""
    for deal, dealt in _stacked(game, dice) if isinstance(game.variant.passing, Ring) else ():
        choices = [Choose(seat, dealt.hands[seat][0]) for seat in dealt.live]
        first = {"call": "advance", "now": dice.pick((0, LAST_TIME + 1))}
        yield Drill(attrs.evolve(game, actions=(deal, *choices)), [first])


def _passing_scramble(game: TimedScript, dice: Dice) -> Iterator[Drill]:
    """In a scramble, every seat with no token makes the most passes that it may."""
    timing = attrs.evolve(game.timing, idle=dice.pick((None, None, 1)), most_passes=1)
    for deal, dealt in _stacked(game, dice):
        if openers := with_sets(dealt):
            state, moves = apply(dealt, Grab(openers[0])), list[Action]()
            for seat in sorted(state.live * 2, key=lambda seat: seat in openers[:1]):
                for move in card_moves(state, seat)[:1]:
                    state, moves = apply(state, move), [*moves, move]
            sent = [{"call": "submit", "now": 0, "action": to_data(move)} for move in moves]
            yield Drill(attrs.evolve(game, actions=(deal, Grab(openers[0])), timing=timing), sent)
