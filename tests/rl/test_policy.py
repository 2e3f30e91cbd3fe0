import random

import numpy as np
import pytest

import pens
from pens import bots
from pens.live import Room
from pens.rl import DRAW_PILE, FEINT, GRAB, WAIT, Policy
from tests.helpers import bad_value
from tests.live.rooms import restored, timeline

pytestmark = pytest.mark.slow

PUBLIC = [getattr(module, name) for module in (bots, pens.rl) for name in module.__all__]
SHIPPED = [kind for kind in PUBLIC if isinstance(kind, type) and issubclass(kind, bots.Bot)]
ONE_ROUND = pens.PENS.replace(ending="first_out")


def moves_of_seat_0(record):
    return [action for action in record.actions if getattr(action, "seat", None) == 0]


def test_each_card_that_the_mask_offers_is_played():
    masks = []

    def first_open(observation, mask):
        masks.append(mask)
        return mask.argmax() if mask[:52].any() else WAIT

    rivals = [bots.Bluffer(bluff_rate=0.5, jumpiness=0)] * 3
    record = bots.play([Policy(first_open), *rivals], ONE_ROUND, seed=1)
    with_cards = sum(mask[:52].any() for mask in masks)
    assert len(moves_of_seat_0(record)) == with_cards < len(masks)
    assert all(mask[FEINT] and mask[GRAB] and mask[WAIT] for mask in masks)


@pytest.mark.parametrize("idling", [WAIT, FEINT, DRAW_PILE])
def test_after_three_chances_a_card_is_moved_for_it(idling):
    game, policy = pens.deal(pens.new_game(3, seed=1)), Policy(lambda observation, mask: idling)
    rng, seen = random.Random(1), pens.view(game, 0)
    moves = [policy.act(seen, (), rng) for _ in range(5)]
    assert moves[:3] == [pens.Feint(0) if idling == FEINT else None] * 3
    assert all(move in seen.legal and isinstance(move, pens.Choose) for move in moves[3:])


@pytest.mark.parametrize("variant", [ONE_ROUND, pens.SPOONS.replace(lives=1, ending="first_out")])
def test_policies_that_only_feint_do_not_hold_up_the_table(variant):
    table = [*[Policy(lambda observation, mask: FEINT)] * 3, bots.Collector(jumpiness=0)]
    record = bots.play(table, variant, seed=1)
    assert any(isinstance(move, pens.Choose | pens.Discard) for move in moves_of_seat_0(record))


def test_it_takes_what_a_trained_model_gives_and_has_a_name():
    policy = Policy(lambda observation, mask: np.array(GRAB), "Net")
    record = bots.play([policy, bots.Collector()], ONE_ROUND, seed=1)
    assert moves_of_seat_0(record) == [pens.Feint(0), pens.Grab(0)]
    assert repr(policy) == "Policy(name='Net')"


def test_bad_input_is_named():
    with bad_value("choose must be a function", "not 7"):
        Policy(7)
    with pytest.raises(bots.BotError, match=r"(?s)'Policy' in seat 0 .*0 to 56, not 57"):
        bots.play([Policy(lambda observation, mask: 57), bots.Collector()], seed=1)


@pytest.mark.parametrize("answer", [WAIT, FEINT])
@pytest.mark.parametrize("kind", SHIPPED, ids=lambda kind: kind.__name__)
def test_storing_a_room_changes_nothing_for_any_bot_that_we_ship(kind, answer):
    waiter = Policy(lambda observation, mask: answer)
    seated = {0: waiter, 1: waiter if kind is Policy else kind(), 2: bots.Bluffer(bluff_rate=0.3)}
    game = pens.new_game(3, pens.PRESETS["pig"], seed=1)
    kept, stored, moves = Room(game, seated), Room(game, seated), []
    for now in range(60):
        moves += timeline(stored, now)
        stored = restored(stored, seated)
    assert moves == timeline(kept, 59)
    assert any(isinstance(move, pens.Choose) and move.seat == 0 for _, move in moves)
