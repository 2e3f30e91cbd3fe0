"""A round played to the right is the mirror image of one played to the left."""

from random import Random

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

import pens
from pens import Deal, Feint, Grab
from pens.testing import actions, variants

SEATS = 6


def opposite(seat):
    """The seat across a mirror that runs through the dealer, in seat 0."""
    return seat and SEATS - seat


def mirrored(action):
    return attrs.evolve(action, seat=opposite(action.seat)) if hasattr(action, "seat") else action


def as_seen_from(state, seat_of):
    """Everything about a round, with the seats renumbered."""
    outcome = state.outcome
    views = [pens.view(state, seat_of(seat)) for seat in range(SEATS)]
    return {
        "cards": [(view.hand, view.choice, state.piles[view.seat]) for view in views],
        "stock": state.stock,
        "legal": [[attrs.evolve(move, seat=0) for move in view.legal] for view in views],
        "neighbours": [(seat_of(view.passes_to), seat_of(view.takes_from)) for view in views],
        "turn": seat_of(state.turn),
        "holders": [*map(seat_of, state.holders)],
        "feinting": {*map(seat_of, state.feinting)},
        "outcome": outcome and (seat_of(outcome.loser), outcome.reason, seat_of(outcome.opener)),
    }


def ready(variant, direction, gone):
    game = pens.new_game(SEATS, variant.replace(direction=direction, ending="last_one"), seed=7)
    for seat in gone:
        game = pens.forfeit(game, seat)
    return game


def next_move(state, rng):
    listed = [move for seat in state.live for move in pens.legal_actions(state, seat)]
    kinds = rng.choices([Grab, Feint, pens.Choose | pens.Draw | pens.Discard], [1, 2, 30])[0]
    return pens.due(state) or rng.choice([move for move in listed if isinstance(move, kinds)])


@pytest.mark.slow
@given(variants(), st.sets(st.integers(1, SEATS - 1), max_size=4), st.integers(), st.data())
def test_playing_to_the_right_mirrors_playing_to_the_left(variant, gone, seed, data):
    left = ready(variant, "left", gone)
    left = pens.apply(left, data.draw(actions(left).filter(lambda a: type(a) is Deal)))
    right = pens.deal(
        ready(variant, "right", map(opposite, gone)),
        hands={opposite(seat): left.hands[seat] for seat in left.live},
        stock=left.stock,
        piles={opposite(seat): pile for seat, pile in enumerate(left.piles) if pile},
    )
    rng = Random(seed)
    while not left.outcome:
        move = next_move(left, rng)
        played = pens.step(left, move)
        left, right = played.state, pens.apply(right, mirrored(move))
        if pens.Reshuffled() in played.events(None) and variant.passing.draws == "anyone":
            # The piles are gathered in seat order whichever way play goes, so the shuffles differ.
            drawn = [left.hands[move.seat][-1], right.hands[opposite(move.seat)][-1]]
            assert sorted([drawn[0], *left.stock]) == sorted([drawn[1], *right.stock])
            return
        assert as_seen_from(left, lambda seat: seat) == as_seen_from(right, opposite)
