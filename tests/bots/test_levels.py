"""Each level is as hard as it is meant to be."""

import pytest
from levels import GAMES, PLAYERS, share_lost

from pens.bots import LEVELS, Bot, Collector, play

SLOW, PLAIN = PLAYERS


def test_normal_is_the_default_and_a_level_serves_as_reflexes():
    assert LEVELS["normal"] == {name: getattr(Bot, name) for name in LEVELS["normal"]}
    easy = play([Collector(**LEVELS["easy"])] * 3, seed=1)
    assert play([Collector()] * 3, seed=1, reflexes=LEVELS["easy"]) == easy


@pytest.mark.slow
@pytest.mark.parametrize("variant", GAMES, ids=lambda variant: variant.name)
def test_a_slow_player_can_win_at_easy_and_a_plain_one_struggles_at_hard(variant):
    assert 0.15 <= share_lost(SLOW, "easy", variant, rounds=200) <= 0.30
    assert share_lost(PLAIN, "hard", variant, rounds=200) >= 0.45
