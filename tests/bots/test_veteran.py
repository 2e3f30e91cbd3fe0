import pytest

import pens
from pens.bots import Collector, Veteran, play


@pytest.mark.parametrize("preset", pens.PRESETS)
def test_it_plays_every_preset_to_the_end(preset):
    record = play([Veteran(), Veteran(), Collector()], pens.PRESETS[preset], seed=1)
    *_, last = pens.replay(record)
    assert last.state.winners
