"""No way of stalling earns more than sensible play, in `pens.rl` or in the example built on it."""

from functools import cache
from itertools import product

import numpy as np
import pytest
from pens_env import PensEnv

import pens
from tests.rl.stalling import (
    STALLS,
    library_env,
    mean_and_margin,
    returns,
    sensible,
)

pytestmark = pytest.mark.slow

# Three players, since one of three can hoard against every set. Short games keep the tests quick.
TABLES = {
    "pens": (pens.PENS, 3, 60),
    "spoons": (pens.SPOONS.replace(lives=2, hand_size=3, ranks="AKQJT"), 3, 150),
    "rounds": (pens.PENS.replace(rounds=3), 3, 80),
}
GAMES = {("pens", False): 45, ("pens", True): 6, ("spoons", False): 15, ("spoons", True): 4}
GAMES |= {("rounds", False): 15, ("rounds", True): 4}


@cache
def earned(make, game, way, together):
    return returns(make(*TABLES[game]), way, GAMES[game, together], together=together)


def cases():
    for make, game, together, way in product([library_env, PensEnv], TABLES, [False, True], STALLS):
        if make is library_env or game == "pens":
            name = f"{make.__name__}-{game}-{'together' if together else 'alone'}-{way.__name__}"
            yield pytest.param(make, game, together, way, id=name)


@pytest.mark.parametrize(("make", "game", "together", "way"), list(cases()))
def test_stalling_gains_nothing(make, game, together, way):
    gains = earned(make, game, way, together) - earned(make, game, sensible, together)
    gain, margin = mean_and_margin(gains)
    # The example's rewards are negative, so there it is only the plain sum that cannot gain.
    checked = slice(None) if make is library_env else slice(1)
    assert np.all(gain[checked] <= 1.5 * margin[checked] + 1e-9)  # three standard errors


@pytest.mark.parametrize("way", STALLS[:3], ids=lambda way: way.__name__)
@pytest.mark.parametrize("together", [False, True], ids=["alone", "together"])
@pytest.mark.parametrize(
    ("make", "game", "least"),
    [
        (library_env, "pens", 0),
        (library_env, "spoons", 0),
        (library_env, "rounds", 0),
        (PensEnv, "pens", -1),
    ],
)
def test_refusing_to_play_earns_the_least_that_a_game_can_give(make, game, least, together, way):
    assert set(earned(make, game, way, together)[:, 0].round(9)) == {least}
    assert earned(make, game, sensible, together)[:, 0].mean() > least + 0.2
