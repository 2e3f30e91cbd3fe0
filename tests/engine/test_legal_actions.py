import pytest

import pens
from pens import Choose, Discard, Draw, Feint, Grab, legal_actions
from pens._engine.legal import _ActionsOf
from tests.helpers import ann_has_aces, bo_will_draw_a_king, pass_on, stacked


@pytest.fixture(autouse=True)
def _build_the_actions_anew():
    _ActionsOf.cache_clear()


def test_card_moves_come_in_hand_order_then_feint_then_grab():
    choices = [Choose(1, card) for card in ("Kc", "Kd", "Kh", "Qs")]
    assert legal_actions(ann_has_aces(), 1) == (*choices, Feint(1), Grab(1))


def test_a_holder_may_feint_but_not_grab():
    assert legal_actions(pens.grab(ann_has_aces(), 0), 0)[4:] == (Feint(0),)


def test_equal_cards_are_listed_once():
    game = stacked(pens.SPOONS.replace(packs=2), "2c 3c 4c 5c", "Kd 7h Kd 8h", stock="7h")
    assert legal_actions(pens.draw(game, 1), 1)[:-2] == tuple(
        Discard(1, c) for c in ("Kd", "7h", "8h")
    )


@pytest.mark.parametrize(
    ("draws", "seat", "sources"),
    [
        ("anyone", 2, ["stock", "pile"]),
        ("first", 2, ["pile"]),
        ("first", 1, ["stock"]),
        ("first", 0, []),
    ],
)
def test_a_draw_is_listed_with_each_open_source(draws, seat, sources):
    game = pass_on(bo_will_draw_a_king(pens.SPOONS.replace(draws=draws, pace="free")), 1)
    assert legal_actions(game, seat)[:-2] == tuple(Draw(seat, source) for source in sources)
