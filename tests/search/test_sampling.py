import random
from collections import Counter
from itertools import chain, islice

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

import pens
from pens import sample_states
from pens._engine.invariants import check_invariants
from pens._search.placing import Placing
from pens._search.trail import Trail
from pens.testing import states
from tests.helpers import after, ann_has_aces, bad_value, bo_will_draw_a_king, no_sets, stacked

QUICK = pens.PRESETS["quick-spoons"]


def some(seen, events=(), count=200, seed=1):
    return list(islice(sample_states(seen, events, seed=seed), count))


def told(variant, players, actions, seat):
    steps = list(pens.replay(pens.Record(players, variant, 7, actions)))
    return steps[-1].state, [event for step in steps for event in step.events(seat)]


def where(state, card):
    (card,) = pens.cards(card)
    hands = [f"hand {seat}" for seat, hand in enumerate(state.hands) if card in hand]
    piles = [f"pile {s}[{p.index(card)}]" for s, p in enumerate(state.piles) if card in p]
    return (*hands, *piles, "stock")[0]


def places(state, seat, events, card):
    return {where(sample, card) for sample in some(pens.view(state, seat), events)}


@given(states(), st.data())
def test_each_sample_gives_the_view_and_keeps_the_invariants(state, data):
    seat = data.draw(st.sampled_from([None, *range(len(state.players))]))
    samples = some(pens.view(state, seat), count=3)
    for sample in samples:
        assert pens.view(sample, seat) == pens.view(state, seat)
        assert pens.from_json(pens.State, pens.to_json(sample)) == sample
    assert len({pens.to_data(each)["seed"] for each in (state, *samples)}) == 4


def a_round(variant, players, rng, moves):
    """Each moment of a round of random card play, with what seat 0 has seen."""
    state, events = pens.new_game(players, variant, seed=rng.getrandbits(32)), []
    stack = pens.deal(state).stock[:3] if rng.random() < 0.3 else ()
    action = pens.Deal(piles={0: stack[:2], 1: stack[2:]} if len(stack) == 3 else None)
    for move in range(moves + 1):
        try:
            step = pens.step(state, pens.Grab(1) if move == moves else action)
        except pens.BadValue:  # that stack left nobody a draw
            step = pens.step(state, pens.Deal())
        state, events = step.state, [*events, *step.events(0)]
        yield state, events
        legal = [a for seat in state.live for a in pens.legal_actions(state, seat)[:-2]]
        action = pens.due(state) or (legal and rng.choice(legal))


TABLES = [
    (pens.PENS, 2),
    (pens.PENS.replace(direction="right"), 5),
    (pens.PENS.replace(hand_size=8), 3),
    (pens.SPOONS, 9),
    (pens.SPOONS.replace(when_empty="top", pace="free"), 10),
    (pens.SPOONS.replace(when_empty="reshuffle", direction="right"), 11),
    (QUICK.replace(matched=True, jokers=5, hand_size=6), 3),
    (pens.SPOONS.replace(matched=True, jokers=8, pace="free"), 2),
    (pens.SPOONS.replace(matched=True, jokers=4, when_empty="reshuffle", hand_size=8), 3),
]


def fits(state, trail):
    """Whether each followed card can be matched to a copy of it in a place that allows it."""
    spots = [(card, trail.hands[s]) for s in state.live if s for card in state.hands[s]]
    spots += [pair for s in state.live for pair in zip(state.piles[s], trail.piles[s], strict=True)]
    spots += [(card, trail.stock) for card in state.stock]
    owner = {}

    def place(bit, tried):
        for spot, (card, mask) in enumerate(spots):
            if card is trail.parted[bit] and mask & bit and spot not in tried:
                tried.add(spot)
                if spot not in owner or place(owner[spot], tried):
                    owner[spot] = bit
                    return True
        return False

    return all(place(bit, set()) for bit in trail.parted)


@pytest.mark.slow
@pytest.mark.parametrize(("variant", "players"), TABLES)
def test_the_true_state_and_every_sample_meet_the_constraints(variant, players):
    rng, followed = random.Random(1), 0
    for _ in range(4):
        for state, events in a_round(variant, players, rng, 150):
            seen = pens.view(state, 0)
            trail = Trail(seen, state._table, events)
            followed += len(trail.parted)
            for each in state, *some(seen, events, count=2):
                assert fits(each, trail)
                assert pens.view(each, 0) == seen
                check_invariants(each)
    assert followed > 200


def test_without_events_unseen_cards_are_spread_evenly():
    samples = some(pens.view(no_sets(), 0), count=4000)
    spots = Counter(pair for s in samples for pair in enumerate(chain(*s.hands[1:])))
    # Eight cards in eight places: 500 each, and 21 is one standard deviation.
    assert len(spots) == 64
    assert 420 < min(spots.values()) <= max(spots.values()) < 580
    pairs = Counter(sample.hands[1][:2] for sample in samples)
    assert (len(pairs), min(pairs.values()) > 40) == (56, True)


FOUR = {0: "Ac Ad Ah Ks", 1: "Kc Kd Kh Qs", 2: "Qc Qd Qh Js", 3: "Jc Jd Jh As"}
PASSES = [{0: "Ks", 1: "Kc", 2: "Qc", 3: "Jc"}, {0: "Ac", 1: "Kd", 2: "Qd", 3: "Jd"}]


def test_a_passed_card_goes_no_farther_than_one_seat_a_pass():
    actions = [pens.Deal(hands=FOUR), *map(pens.PassTick, PASSES)]
    state, events = told(pens.PENS, 4, actions, 0)
    assert places(state, 0, events, "Ac") == {"hand 1"}
    assert places(state, 0, events, "Ks") == {"hand 1", "hand 2"}
    assert places(state, 0, events, "Qs") == {"hand 1", "hand 2", "hand 3"}
    # Of the seven places open to it, three are in hand 1.
    samples = some(pens.view(state, 0), events, count=3500)
    assert 1400 < sum(where(sample, "Ks") == "hand 1" for sample in samples) < 1600


def test_a_discard_stays_in_its_place_until_it_is_drawn_and_then_moves_with_the_moves():
    free = pens.SPOONS.replace(pace="free")
    actions = [pens.Deal(hands={1: "Kc Kd Kh Qs"}, stock="2c 3c")]
    actions += [pens.Draw(0), pens.Discard(0, "2c"), pens.Draw(0), pens.Discard(0, "3c")]

    def now(*more):
        actions.extend(more)
        state, events = told(free, 3, actions, 0)
        return places(state, 0, events, "2c"), places(state, 0, events, "3c")

    assert now() == ({"pile 0[0]"}, {"pile 0[1]"})
    assert now(pens.Draw(1, "stock"), pens.Discard(1, "Kc"))[1] == {"pile 0[1]"}
    assert now(pens.Draw(1, "pile")) == ({"pile 0[0]"}, {"hand 1"})
    assert now(pens.Discard(1, "Kd"))[1] == {"hand 1", "pile 1[1]"}
    assert now(pens.Draw(2, "pile"))[1] == {"hand 1", "hand 2"}


@pytest.mark.parametrize("cut", [slice(1, None), slice(-1), slice(None, None, 2), slice(1)])
def test_events_that_do_not_run_from_the_deal_to_the_view_are_ignored(cut):
    actions = [pens.Deal(stock="2c 3c 4c")]
    for seat, card in (1, "2c"), (2, "3c"), (0, "4c"):
        actions += [pens.Draw(seat, "stock"), pens.Discard(seat, card)]
    state, events = told(pens.SPOONS, 3, actions, 1)
    seen = pens.view(state, 1)
    assert some(seen, events, 5) != some(seen, (), 5)
    assert some(seen, events[cut], 5) == some(seen, (), 5)
    assert some(seen, told(pens.SPOONS, 3, actions, 2)[1], 5) == some(seen, (), 5)


def test_events_of_earlier_rounds_change_nothing():
    actions = [pens.Deal(), pens.Redeal(), pens.Forfeit(4), pens.Deal(hands=FOUR)]
    state, events = told(pens.PENS, 5, [*actions, pens.PassTick(PASSES[0])], 0)
    assert places(state, 0, events, "Ks") == {"hand 1"}


def test_it_guesses_nothing_from_a_touch_and_invents_choices_and_sets():
    state = after(ann_has_aces(), pens.Choose(0, "Ac"), pens.Grab(0))
    samples = some(pens.view(state, 1))
    assert sum(pens.view(sample, 0).has_set for sample in samples) < 20
    assert len({sample.chosen[0] for sample in samples}) == 8
    assert {pens.grab(sample, 1).outcome.loser for sample in samples} == {2}


@pytest.mark.slow
def test_a_set_is_found_under_a_goal_that_gives_no_hint_or_else_it_is_an_error():
    def aces(hand):
        return int(any(card.rank != "A" for card in hand))

    def only_as_dealt(hand):
        return int(hand != pens.cards("2c 9d 5h As"))

    def scramble(missing, hand):
        variant = pens.SPOONS.replace(goal=pens.Goal("mine", missing))
        return pens.view(pens.grab(stacked(variant, hand, "3c 3d 4h 4s", "6c 6d 7h 7s"), 0), 1)

    (sample,) = some(scramble(aces, "Ac Ad Ah As"), count=1)
    assert pens.grab(sample, 1).outcome.sets == ((0, pens.cards("Ac Ad Ah As")),)
    with pytest.raises(pens.PensError, match="No hand was found to meet the goal 'mine'"):
        sample_states(scramble(only_as_dealt, "2c 9d 5h As"), seed=1)


def test_the_same_arguments_give_the_same_samples():
    seen = pens.view(bo_will_draw_a_king(), 1)
    assert some(seen, count=5) == some(seen, count=5) != some(seen, count=5, seed=2)


@pytest.mark.parametrize(
    "change", [{"hand": pens.cards("2c 2d 2h 2s")}, {"stock_size": 3}, {"live": (0,)}, {"turn": 1}]
)
def test_a_view_that_no_game_could_give_is_refused(change):
    with bad_value("No game could give this view"):
        sample_states(attrs.evolve(pens.view(no_sets(), 0), **change), seed=1)


def test_a_state_is_not_taken_for_a_view():
    with bad_value("must be of type View"):
        sample_states(no_sets(), seed=1)


def test_a_card_is_moved_along_to_make_room_for_one_that_has_nowhere_else():
    a, b, c, free = pens.cards("Ac Kc Qc 2c")
    placing = Placing([free], [(a, [0, 1]), (b, [1, 2]), (c, [0, 1])])
    orders = {tuple(placing.order(random.Random(seed).random)) for seed in range(40)}
    assert orders == {(a, c, b, free), (c, a, b, free)}
    assert Placing([free], [(a, [0]), (b, [0])]).order(random.Random(1).random) is None
