import pytest
from hypothesis import given

import pens
from pens import (
    Card,
    Choose,
    Deal,
    Discard,
    Draw,
    DroppedOut,
    Eliminate,
    Feint,
    Forfeit,
    GameEnded,
    Grab,
    LifeLost,
    PassTick,
    Race,
    Redeal,
    RoundVoided,
    TokenTaken,
    cards,
    step,
    view,
)
from pens.testing import states
from tests.helpers import after, ann_has_aces, bo_will_draw_a_king, no_sets, stacked

KS, QS, NINE = Card("K", "s"), Card("Q", "s"), Card("9", "s")
SPOONS = bo_will_draw_a_king()


@pytest.mark.parametrize(
    ("state", "action", "own", "public"),
    [
        (
            pens.new_game(3, seed=7),
            Deal(),
            pens.Dealt(1, 0, cards("Kd Qd Qc Kh")),
            pens.Dealt(1, 0, None),
        ),
        (no_sets(), Choose(1, QS), pens.Chose(1, QS), pens.Chose(1, None)),
        (
            no_sets(),
            PassTick({0: KS, 1: QS, 2: "As"}),
            pens.Passed(QS, KS),
            pens.Passed(None, None),
        ),
        (
            after(no_sets(), Choose(1, QS)),
            PassTick({0: KS, 2: "As"}),
            pens.Passed(QS, KS),
            pens.Passed(None, None),
        ),
        (SPOONS, Draw(1), pens.Drew(1, "stock", KS), pens.Drew(1, "stock", None)),
        (
            after(SPOONS, Draw(1)),
            Discard(1, NINE),
            pens.Discarded(1, NINE),
            pens.Discarded(1, None),
        ),
        (SPOONS, Feint(1), pens.Reached(1), pens.Reached(1)),
    ],
)
def test_a_seat_learns_its_own_cards_and_a_spectator_none(state, action, own, public):
    played = step(state, action)
    assert (played.action, played.state) == (action, pens.apply(state, action))
    assert (played.events(1), played.events(None)) == ((own,), (public,))


def test_a_seat_that_is_out_sees_what_a_spectator_does():
    assert step(after(no_sets(), Forfeit(0)), Deal()).events(0) == (pens.Dealt(2, 1, None),)


def test_a_race_tells_each_token_and_then_the_end():
    outcome = pens.Outcome(1, "too_slow", 0, ((0, cards("Ac Ad Ah As")),), ())
    ending = pens.RoundEnded(outcome, ann_has_aces().hands)
    assert step(ann_has_aces(), Race({0: 1, 2: 2})).events(1) == (
        TokenTaken(0),
        TokenTaken(2),
        ending,
    )
    assert step(after(ann_has_aces(), Grab(0)), Grab(2)).events(1) == (TokenTaken(2), ending)
    assert step(ann_has_aces(), Race({})).events(1) == ()


LAST_ROUND = after(stacked(pens.PENS, "Ac Ad Ah Ks", "Kc Kd Kh As"), Grab(0))


@pytest.mark.parametrize(
    ("state", "action", "events"),
    [
        (after(SPOONS, Grab(2)), Eliminate(), [LifeLost(2, "S", 5)]),
        (LAST_ROUND, Eliminate(), [LifeLost(0, "", 0), DroppedOut(0, False), GameEnded((1,))]),
        (LAST_ROUND, Forfeit(1), [LifeLost(0, "", 0), DroppedOut(0, False), GameEnded((1,))]),
        (SPOONS, Redeal(), [RoundVoided(), pens.Dealt(2, 0, None)]),
        (SPOONS, Forfeit(1), [RoundVoided(), DroppedOut(1, True)]),
        (after(SPOONS, Grab(2)), Forfeit(2), [LifeLost(2, "S", 5), DroppedOut(2, True)]),
        (after(SPOONS, Grab(2), Eliminate()), Forfeit(0), [DroppedOut(0, True)]),
        (
            after(no_sets(), Grab(2)),
            Forfeit(0),
            [LifeLost(2, "", 0), DroppedOut(2, False), DroppedOut(0, True), GameEnded((1,))],
        ),
    ],
)
def test_the_end_of_a_round_is_told_in_order(state, action, events):
    assert list(step(state, action).events(None)) == events


@pytest.mark.slow
@given(states())
def test_a_view_has_the_public_attributes_of_the_state(state):
    public = (
        "variant phase round players live dealer turn tokens_left holders feinting outcome winners"
    )
    for seat in None, *range(len(state.players)):
        seen = view(state, seat)
        assert all(getattr(seen, name) == getattr(state, name) for name in public.split())
        assert seen.legal == (() if seat is None else pens.legal_actions(state, seat))
        assert not any(
            hasattr(seen, name) for name in ("hands", "chosen", "stock", "piles", "seed")
        )


def test_a_view_counts_the_cards_that_it_cannot_show():
    seen = view(after(SPOONS, Draw(1), Discard(1, NINE), Draw(2, "stock")), 0)
    assert (seen.seat, seen.hand, seen.waiting_for) == (0, cards("Ac Ad Ah 9h"), ())
    assert (seen.hand_sizes, seen.stock_size, seen.pile_sizes) == ((4, 4, 5), 38, (0, 1, 0))


def test_a_view_has_its_own_choice_and_who_has_yet_to_choose():
    game = after(no_sets(), Choose(1, QS))
    assert [view(game, seat).choice for seat in (0, 1, None)] == [None, QS, None]
    assert (view(game, None).hand, view(game, None).waiting_for) == ((), (0, 2))
    assert view(after(game, Grab(0)), 0).waiting_for == ()


def test_what_is_due_in_each_phase():
    chosen = after(no_sets(), Choose(0, KS), Choose(1, QS))
    moments = [pens.new_game(2, seed=1), chosen, after(chosen, Choose(2, "As")), SPOONS, LAST_ROUND]
    moments.append(pens.eliminate(LAST_ROUND))
    assert list(map(pens.due, moments)) == [Deal(), None, PassTick(), None, Eliminate(), None]


def test_no_repr_shows_the_seed():
    played = step(pens.new_game(2, seed="hush"), Deal())
    record = pens.Record(2, pens.PENS, "hush", [])
    assert "hush" not in f"{played!r}{played.state}{played.state._repr_svg_()}{record!r}"
    assert repr(played.state) == "<State: Pens, round 1, playing, 2 of 2 players>"


def test_a_seat_is_told_its_new_hand_when_a_round_is_dealt_again():
    again = step(no_sets(), Redeal())
    assert again.events(1) == (RoundVoided(), pens.Dealt(2, 0, again.state.hands[1]))
