"""Two games that differ only in what a seat may not know look the same to it."""

from hypothesis import given, settings
from hypothesis import strategies as st

import pens
from pens.testing import variants

CARDS = [rank + suit for rank in "AKQ2" for suit in "cdhs"]


def twin_of(game, viewer, alike):
    """The game under another seed, but for the viewer's hand and the first cards to reach it."""
    players, size = len(game.players), game.variant.hand_size
    fresh = pens.new_game(players, game.variant, seed="other")
    hands, stock = {viewer: game.hands[viewer]}, game.stock[: 4 * alike]
    giver = (viewer - 1) % players
    kept = game.hands[giver][:alike]
    spare = list(pens.deal(fresh, hands=hands, stock=stock).hands[giver])
    for card in kept:
        spare.remove(card if card in spare else spare[-1])
    hands[giver] = (*kept, *spare)[:size]
    return pens.deal(fresh, hands=hands, stock=stock)


def as_seen(step, viewer):
    """All that a host would tell the viewer, including its answers to moves that it might try."""
    told = [pens.view(step.state, viewer), *step.events(viewer)]
    told = [pens.to_json(value) for value in (*told, *pens.legal_actions(step.state, viewer))]
    tries = [kind(viewer, card) for kind in (pens.Choose, pens.Discard) for card in CARDS]
    tries += [pens.Draw(viewer, source) for source in (None, "stock", "pile")]
    for action in *tries, pens.Grab(viewer), pens.Feint(viewer), pens.PassTick():
        try:
            pens.apply(step.state, action)
        except pens.IllegalAction as error:
            told.append(f"{action} {error.code} {error}")
    return told


def same_visible_move(data, games, viewer):
    """One move for each game. Other seats may part with different cards."""
    if pens.due(games[0]):
        return [pens.PassTick()] * 2
    legal = [action for seat in games[0].live for action in pens.legal_actions(games[0], seat)]
    card_moves = [a for a in legal if not isinstance(a, pens.Feint | pens.Grab)]
    needed = [a for a in card_moves if not games[0].chosen[a.seat]]
    action = data.draw(
        st.sampled_from(data.draw(st.sampled_from([needed] * 6 + [card_moves, legal])))
    )
    if not hasattr(action, "card") or action.seat == viewer:
        return [action, action]
    other_hand = games[1].hands[action.seat]
    if action.card in other_hand and data.draw(st.integers(0, 3)) < 3:
        return [action, action]
    return [action, type(action)(action.seat, data.draw(st.sampled_from(other_hand)))]


def touches(state):
    return state.phase, state.holders


@settings(max_examples=settings().max_examples * 2)
@given(variants(), st.integers(3, 5), st.integers(0, 2), st.integers(0, 8), st.data())
def test_a_seat_learns_nothing_that_it_may_not_know(variant, players, viewer, alike, data):
    game = pens.deal(pens.new_game(players, variant, seed=data.draw(st.integers(0, 999))))
    games = [game, twin_of(game, viewer, alike)]
    assert pens.view(games[0], viewer) == pens.view(games[1], viewer)
    for _ in range(30):
        steps = list(map(pens.step, games, same_visible_move(data, games, viewer)))
        one, other = games = [step.state for step in steps]
        if (
            one.hands[viewer] != other.hands[viewer]
            or touches(one) != touches(other)
            or one.outcome
        ):
            return
        assert as_seen(steps[0], viewer) == as_seen(steps[1], viewer)


def test_a_scramble_does_not_tell_who_holds_the_set():
    fresh = pens.new_game(3, pens.SPOONS, seed=1)
    games = [pens.deal(fresh, hands={0: "2c 3c 4c 5c", seat: "Ac Ad Ah As"}) for seat in (1, 2)]
    one, other = (as_seen(pens.step(game, pens.Grab(1)), 0) for game in games)
    assert one == other
