"""Set games that try every mistake in every phase, so that each pair of refusals meets."""

from collections.abc import Iterator

import attrs

from .._engine.apply import apply
from .._values.actions import (
    SOURCES,
    Action,
    AddPlayer,
    Choose,
    Deal,
    Discard,
    Draw,
    Eliminate,
    Feint,
    Forfeit,
    Grab,
    PassTick,
    Penalize,
    Race,
    Redeal,
)
from .._values.presets import PENS, SPOONS
from .._values.state import State
from .._values.variant import Variant
from .protocol import Game, Move, attempt
from .setups import PLAIN_NAMES

_OUT, _STRANGER = 2, 4
_HANDS = {0: "Ac Ad Ah As", 1: "Kc Kd Kh Qs", 3: "Qc Qd Qh Ks"}
_PASSES = {0: "Ac", 1: "Kc", 3: "Qc"}


def refusal_drills() -> Iterator[Game]:
    card_play: dict[Variant, list[Action]] = {
        PENS.replace(lives=2): [Choose(0, "As"), Grab(0)],
        SPOONS: [Draw(1), Grab(0), Discard(1, "Qs")],
    }
    for variant, actions in card_play.items():
        script = [Forfeit(_OUT), Deal(hands=_HANDS), *actions, Grab(1), Forfeit(0), Forfeit(1)]
        game = Game(PLAIN_NAMES[:_STRANGER], variant, "7")
        state, moves = game.opening(), []
        for action in script:
            state = apply(state, action)
            moves += [Move(action), *_mistakes(state)]
        yield attrs.evolve(game, moves=tuple(moves))


def _mistakes(state: State) -> Iterator[Move]:
    actions = list(_actions())
    one_of_each = {type(action): action for action in reversed(actions)}.values()
    stale = [Move(action, state.round + way) for action in one_of_each for way in (-1, 1)]
    for move in *map(Move, actions), *stale:
        if (move.round or 0) >= 0 and isinstance(attempt(state, move), str):
            yield move


def _actions() -> Iterator[Action]:
    yield from (Deal(), Redeal(), Eliminate(), PassTick(_PASSES), PassTick())
    yield from (PassTick({0: "Kc"}), PassTick({0: "Kc", _OUT: "Ac"}), PassTick(_PASSES | {1: "Ac"}))
    for seat in 1, 0, 3, _OUT, _STRANGER:
        yield from (Feint(seat), Grab(seat), Forfeit(seat), Race({seat: 0}))
        yield from (Draw(seat, source) for source in (None, *SOURCES))
        yield from (kind(seat, card) for card in ("Kc", "Ac") for kind in (Choose, Discard))
        if seat in (_OUT, _STRANGER):
            yield from (Deal(hands={seat: _HANDS[0]}), PassTick(_PASSES | {seat: "Ks"}))
        yield from (Penalize(seat), Deal(piles={seat: "Ac"}), Deal(piles={seat: ""}))
    yield AddPlayer("Ed")
