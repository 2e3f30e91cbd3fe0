"""Two games that differ only in what a seat may not know look the same to it.

One round is played to its end. In its twin, the cards that the seat never held lie elsewhere, and
the other seats part with different ones. Unless the stock is reshuffled, the seed differs too.
"""

from collections import Counter
from contextlib import suppress
from itertools import chain
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pens
from pens import AddPlayer, Deal, Eliminate, Feint, Forfeit, Grab, Penalize
from pens.testing import actions, variants

CARDS = ["Xx"] + [rank + suit for rank in "AK2" for suit in "cdhs"]
EARLIER = [[AddPlayer("Ed")], [Penalize(0)], [Forfeit(1)], [Deal(), Forfeit(2)]]
LATER = [Eliminate(), AddPlayer("Flo"), Penalize(3)]


def table(variant, players, earlier, seed):
    """A game that is ready for a deal, after as many of the earlier moves as leave it so."""
    game = pens.new_game(players, variant, seed=seed)
    for moves in earlier:
        with suppress(pens.PensError):
            changed = played(game, moves)[-1].state
            game = game if changed.winners else changed
    return game


def played(state, moves):
    steps = []
    for move in moves:
        steps.append(pens.step(state, move))
        state = steps[-1].state
    return steps


def a_round(ready, deal, rng):
    """The moves of one round, in which a set is often held for a while and then claimed."""
    state, moves, patience = pens.apply(ready, deal), [deal], rng.randrange(4, 30)
    while not state.outcome:
        moves.append(next_move(state, rng, is_impatient=len(moves) > patience))
        state = pens.apply(state, moves[-1])
    for move in LATER:
        with suppress(pens.PensError):
            state = pens.apply(state, move)
            moves.append(move)
    return moves


def next_move(state, rng, is_impatient):
    views = [pens.view(state, seat) for seat in state.live if seat not in state.holders]
    may_touch = [view.seat for view in views if view.has_set or state.holders]
    if is_impatient or (may_touch and rng.random() < 0.25):
        return Grab(rng.choice(may_touch or state.live))
    if rng.random() < 0.1:
        return Feint(rng.choice(state.live))
    listed = chain(*(pens.legal_actions(state, seat) for seat in state.live))
    card_moves = [move for move in listed if not isinstance(move, Feint | Grab)]
    owed = [move for move in card_moves if not state.chosen[move.seat]]
    return pens.due(state) or rng.choice(owed if rng.random() < 0.8 else card_moves)


def twin_deal(dealt, kept, rng):
    """The same deal, but that the cards other than the kept ones have changed places."""
    free = [card for card in chain(*dealt.hands, dealt.stock, *dealt.piles) if card not in kept]
    rng.shuffle(free)

    def changed(cards):
        return [card if card in kept else free.pop() for card in cards]

    hands = {seat: changed(dealt.hands[seat]) for seat in dealt.live}
    piles = {seat: changed(pile) for seat, pile in enumerate(dealt.piles) if pile}
    return Deal(hands=hands, stock=changed(dealt.stock), piles=piles)


def twin_steps(steps, ready, kept, rng):
    twin = [pens.step(ready, twin_deal(steps[0].state, kept, rng))]
    for move in (step.action for step in steps[1:]):
        state = twin[-1].state
        if hasattr(move, "card") and move.card not in kept:
            free = [card for card in state.hands[move.seat] if card not in kept]
            move = type(move)(move.seat, rng.choice(free))
        twin.append(pens.step(state, move))
    return twin


def twin_of(steps, ready, viewer, rng):
    """A twin in which the first touch is judged the same, since everybody sees that, or `None`."""
    held = set() if viewer is None else {c for step in steps for c in step.state.hands[viewer]}
    outcome = steps[-1].state.outcome
    in_sets = {card for _, hand in outcome.sets for card in hand}
    for kept in [held] * 3 + [held | in_sets] * 3:
        with suppress(pens.IllegalAction):  # the round ended sooner, or later
            twin = twin_steps(steps, ready, kept, rng)
            if [step.state.holders for step in twin] == [step.state.holders for step in steps]:
                return twin
    return None


def less_the_showdown(data):
    """All hands are shown when a round ends (rule 7.2), so there the twins may differ."""
    if data.get("outcome"):
        data["outcome"]["sets"] = data["shown"] = data["hands"] = None
    return data


def as_seen(step, viewer):
    """All that a host would tell the viewer, including its answers to moves that it might try."""
    view = pens.view(step.state, viewer)
    told = [less_the_showdown(pens.to_data(value)) for value in (view, *step.events(viewer))]
    told += [view.passes_to, view.takes_from, view.has_set, view.awaited]
    if viewer is None:
        return told
    tries = [kind(viewer, card) for kind in (pens.Choose, pens.Discard) for card in CARDS]
    tries += [pens.Draw(viewer, source) for source in (None, "stock", "pile")]
    for action in *tries, Grab(viewer), Feint(viewer), pens.PassTick():
        try:
            pens.apply(step.state, action)
        except pens.IllegalAction as error:
            told.append((action, error.code, str(error), error.seat, error.card))
    return told


@pytest.mark.slow
def test_a_seat_learns_nothing_that_it_may_not_know():
    tally = Counter()

    @settings(max_examples=settings().max_examples * 2)
    @given(
        variants(),
        st.integers(4, 6),
        st.lists(st.sampled_from(EARLIER), max_size=3),
        st.sampled_from([0, 1, 2, 3, None]),
        st.integers(0, 2**32),
        st.data(),
    )
    def compare(variant, players, earlier, viewer, seed, data):
        rng, ready = Random(seed), table(variant, players, earlier, seed)
        deal = data.draw(actions(ready).filter(lambda move: isinstance(move, Deal)))
        steps = played(ready, a_round(ready, deal, rng))
        if not any(pens.Reshuffled() in step.events(None) for step in steps):
            ready = table(variant, players, earlier, "another seed")
        tally["rounds"] += 1
        if twin := twin_of(steps, ready, viewer, rng):
            for one, other in zip(steps, twin, strict=True):
                assert as_seen(one, viewer) == as_seen(other, viewer)
            hands = ([sorted(hand) for hand in game[0].state.hands] for game in (steps, twin))
            if next(hands) != next(hands):
                tally["ended"] += any(step.state.phase == "round_over" for step in twin)
                tally["scrambled"] += any(step.state.phase == "scramble" for step in twin)
                tally["moves"] += len(twin)

    compare()
    # Only pairs that hold different cards are counted, since the others prove little.
    assert tally["ended"] > 0.8 * tally["rounds"], tally
    assert tally["scrambled"] > 0.15 * tally["rounds"], tally
    assert tally["moves"] > 10 * tally["rounds"], tally


def test_a_scramble_does_not_tell_who_holds_the_set():
    fresh = pens.new_game(3, pens.SPOONS, seed=1)
    games = [pens.deal(fresh, hands={0: "2c 3c 4c 5c", seat: "Ac Ad Ah As"}) for seat in (1, 2)]
    one, other = (as_seen(pens.step(game, pens.Grab(1)), 0) for game in games)
    assert one == other
