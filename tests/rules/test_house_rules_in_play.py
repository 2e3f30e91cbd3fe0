"""`rounds`, an opener who deals and a short pack, in the hands of bots, a room and the search."""

from itertools import islice
from random import Random

import pytest

import pens
from pens.bots import Collector, play
from pens.live import Room
from tests.helpers import stacked

RUNS = pens.SPOONS.replace(ranks="A234567JQK", goal=pens.GOALS["in sequence"], hand_size=5)
VARIANTS = {
    "rounds": pens.PENS.replace(rounds=4),
    "opener": pens.PENS.replace(next_dealer="opener", lives=2),
    "ranks": pens.SPOONS.replace(ranks="A234567JQK", word="NO", hand_size=3),
    "matched": pens.SPOONS.replace(ranks="73", matched=True, jokers=1, rounds=2, lives=1),
    "all": RUNS.replace(rounds=2, next_dealer="opener"),
}
each_variant = pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)


def check_the_game(record):
    variant, rows = record.variant, pens.round_rows(record)
    *_, end = (step.state for step in pens.replay(record))
    losses = [[row["loser"] for row in rows].count(seat) for seat in range(3)]
    assert end.winners == tuple(seat for seat in range(3) if losses[seat] == min(losses))
    if variant.rounds:
        assert len(rows) == variant.rounds
    if variant.next_dealer == "opener":
        assert [row["dealer"] for row in rows] == [0, *(row["opener"] for row in rows[:-1])]
    if variant.passing.ranks:
        used = {row["card"][0] for row in pens.move_rows(record) if row["card"]}
        assert used <= set("73AX" if variant.passing.matched else "A234567JQK")


@each_variant
def test_bots_play_to_the_end(variant):
    check_the_game(play([Collector()] * 3, variant, seed=1))


@each_variant
def test_a_room_plays_to_the_end(variant):
    room, rng = Room(pens.Record(3, variant, 1, ()), {1: Collector(), 2: Collector()}), Random(1)
    for second in range(1000):
        room.advance(second)
        seen = pens.view(room.state, 0)
        if seen.legal and (move := Collector().act(seen, (), rng)):
            room.submit(0, move, second)
    check_the_game(room.record)


@each_variant
def test_samples_are_states_that_give_the_same_view_to_the_very_end(variant):
    steps = list(pens.replay(play([Collector()] * 3, variant, seed=1)))
    for step in steps[:3] + steps[-4:]:
        seen = pens.view(step.state, 1)
        for sample in islice(pens.sample_states(seen, seed=1), 2):
            assert pens.view(sample, 1) == seen
            assert pens.from_json(pens.State, pens.to_json(sample)) == sample


def test_a_collector_does_not_wait_for_a_rank_that_the_pack_lacks():
    game = stacked(RUNS, "3c 4c 5c 6c 7d", "Jc Qc Kc Ac 2c", stock="3d")
    seen = pens.view(pens.draw(game, 1), 1)  # with no ten, only A 2 3 can become a run
    assert {Collector().pick(seen, Random(seed)).rank for seed in range(30)} == {*"JQK"}
