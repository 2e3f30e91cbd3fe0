import os
import subprocess
import sys
from itertools import permutations

import pytest

import pens
from tests.helpers import after, ann_has_aces, no_sets


def test_simultaneous_choices_give_one_state_in_every_order():
    moves = [pens.Choose(0, "Ks"), pens.Choose(1, "Kc"), pens.Choose(2, "As")]
    moves += [pens.Feint(0)]
    (state,) = {after(no_sets(), *order) for order in permutations(moves)}
    assert pens.pass_tick(state) == pens.pass_tick(no_sets(), {2: "As", 1: "Kc", 0: "Ks"})


def test_a_race_is_the_same_in_whatever_order_it_is_given():
    times = [(0, 1), (1, 2), (2, 2)]
    assert len({pens.race(ann_has_aces(), dict(order)) for order in permutations(times)}) == 1


def test_a_number_and_its_text_are_the_same_seed():
    assert pens.new_game(3, seed=-7) == pens.new_game(3, seed="-7") != pens.new_game(3, seed=7)


@pytest.mark.slow
def test_a_seed_gives_the_same_game_under_any_hash_seed():
    program = (
        "import pens; from pens.bots import *\n"
        "for variant in pens.PENS, pens.PRESETS['quick-spoons'].replace(word='OX'):\n"
        "    print(pens.to_json(play([Bluffer(), Sneak(), Collector()], variant, seed='x')))"
    )
    games = {
        subprocess.check_output(
            [sys.executable, "-c", program], env=os.environ | {"PYTHONHASHSEED": n}
        )
        for n in ("0", "1", "4242")
    }
    assert len(games) == 1
