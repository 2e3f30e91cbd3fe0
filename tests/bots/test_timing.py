import pytest

import pens
from pens.bots import Collector, Sneak, play, simulate
from pens.live import Timing

BOTS = [Collector(), Collector(), Sneak()]


class Crasher(Collector):
    def pick(self, view, rng):
        raise RuntimeError


def test_the_time_of_a_stealthy_grab_matters_only_at_a_table_with_a_sneak():
    def is_changed(bots):
        slow = play(bots, pens.PRESETS["quick-spoons"], seed=1, timing=Timing(stealth=60))
        return slow != play(bots, pens.PRESETS["quick-spoons"], seed=1)

    assert is_changed(BOTS)
    assert not is_changed([Collector()] * 3)


def test_a_game_of_a_simulation_is_played_again_with_its_timing():
    records, slow = [], Timing(idle=0.001)
    simulate([Collector()] * 3, games=1, seed=1, timing=slow, on_game=records.append)
    assert play([Collector()] * 3, seed="1/0", timing=slow).actions == records[0].actions
    assert play([Collector()] * 3, seed="1/0").actions != records[0].actions


def test_the_pauses_of_a_room_change_nothing():
    hasty = Timing(max_lag=0, before_deal=0, after_round=0, longest_round=0.001)
    assert play(BOTS, seed=1, timing=hasty).actions == play(BOTS, seed=1).actions


def test_the_way_to_replay_an_error_has_the_timing():
    with pytest.raises(pens.PensError, match=r"use seed='1', timing=Timing\(reach=0.5\)\.$"):
        play([*BOTS, Crasher()], seed=1, timing=Timing(reach=0.5))
    with pytest.raises(pens.PensError, match=r"seed='1/0', timing=Timing\(reach=0.5\)\)\.$"):
        simulate([*BOTS, Crasher()], games=1, seed=1, timing=Timing(reach=0.5))


def test_a_timing_must_be_one():
    with pytest.raises(pens.BadValue, match="The timing must be of type Timing"):
        play(BOTS, seed=1, timing=0.8)
    with pytest.raises(pens.BadValue, match="The timing must be of type Timing"):
        simulate(BOTS, games=1, seed=1, timing={"recovery": 0.8})
