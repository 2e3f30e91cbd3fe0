"""Who has baited a false grab (rule 5.10)."""

from itertools import product

import pens
from pens import Feint, Grab
from tests.helpers import after, no_sets


def test_one_who_follows_a_false_grab_is_named_nowhere():
    moves = [pens.Deal(hands=dict(enumerate(no_sets().hands))), Feint(1), Feint(2), Grab(1)]
    record = pens.Record(["Ann", "Bo", "Cy"], pens.PENS, 7, moves)
    *_, last = pens.replay(record)
    seen = pens.view(last.state, 0)
    assert last.state.outcome.baited_by == ()
    told = [pens.describe(last.events(0)[0], seen), str(last.state), pens.to_svg(last.state)]
    assert "bait" not in " ".join([*told, *pens.narrate(record)])


def test_every_order_of_up_to_six_reaches():
    for count in range(7):
        for order in product(range(3), repeat=count):
            game = after(no_sets(), *map(Feint, order))
            times = {seat: [t for t, s in enumerate(order) if s == seat] for seat in set(order)}
            kept = sorted({t for each in times.values() for t in (each[0], each[-1])})
            assert game.reaches == tuple(order[t] for t in kept)
            assert game.feinting == tuple(sorted(times))
            set_out = max(times.get(1, [count]))
            bait = tuple(seat for seat in (0, 2) if seat in times and times[seat][0] < set_out)
            assert pens.grab(game, 1).outcome.baited_by == bait
