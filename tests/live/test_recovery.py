"""The price of a feint (rules 10.11 to 10.13)."""

from itertools import pairwise

import pytest

from pens import Feint
from pens.bots import Bluffer, Collector
from tests.live.rooms import dealt, played


@pytest.mark.parametrize("recovery", [0.8, 5])
def test_a_bot_that_would_bluff_faster_waits_for_its_hand(recovery):
    eager = Bluffer(bluff_rate=1, move_time=0.01, jumpiness=0)
    room = dealt(bots={0: eager, 1: Collector(jumpiness=0)}, recovery=recovery, reach=0.31)
    own = [(t, move) for t, move in played(room, 19) if getattr(move, "seat", None) == 0]
    gaps = [then - time for (time, move), (then, _) in pairwise(own) if move == Feint(0)]
    assert gaps
    assert min(gaps) >= recovery - 1e-6
