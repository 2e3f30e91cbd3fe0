"""Whoever touched first deals next (rule 2.12)."""

import pytest

import pens
from pens import Eliminate, Forfeit, Grab, Penalize, Redeal
from tests.helpers import after, stacked

VARIANT = pens.PENS.replace(next_dealer="opener", lives=2)
HANDS = "Ac Ad Ah Ks", "Kc Kd Kh Js", "Qc Qd Qh Qs", "Jc Jd Jh As"  # Cy has the set
GAME = stacked(VARIANT, *HANDS)
CY_OPENS = Grab(2), Grab(1), Grab(0)


@pytest.mark.parametrize(
    ("actions", "dealer"),
    [
        ([*CY_OPENS, Eliminate()], 2),
        ([Grab(3), Eliminate()], 3),
        ([Grab(0), Eliminate()], 0),
        ([*CY_OPENS, Eliminate(), Penalize(1)], 2),
        ([*CY_OPENS, Forfeit(2)], 3),
        ([Grab(2), Redeal()], 0),
        ([Grab(2), Forfeit(1)], 0),
    ],
    ids=["good", "false", "dealer", "penalty", "opener leaves", "redealt", "voided by a leaver"],
)
def test_the_first_to_touch_in_a_scored_round_deals(actions, dealer):
    assert after(GAME, *actions).dealer == dealer


def test_an_opener_who_is_put_out_passes_the_deal_left():
    game = stacked(VARIANT.replace(lives=1), *HANDS)
    assert after(game, Grab(3), Eliminate()).dealer == 0


def test_an_opener_saved_by_anothers_set_deals():
    game = stacked(VARIANT.replace(claim="anyone"), *HANDS)
    assert after(game, Grab(3), Grab(2), Grab(0), Eliminate()).dealer == 3
