"""Worked answers to the exercises of 5-when-to-bluff.ipynb."""

import pens
from pens.bots import Bluffer, Collector, Sneak, Veteran, simulate

ONE_ROUND = pens.PENS.replace(ending="first_out")
HONEST, FOLLOWER = Collector(jumpiness=0), Collector(jumpiness=1)
BLUFFER = Bluffer(bluff_rate=1, jumpiness=0)


def share_won(*bots, variant=ONE_ROUND, games=1000):
    """By the first bot. To win a game of one round is to be safe."""
    return simulate(bots, variant, games=games, seed=1).rows[0]["win_rate"]


# 1. The rivals are both honest, one of each, or both bluffers. The notebook's payoff table has
# these gains; here we measure them again, with fewer rounds.
gains = [
    share_won(FOLLOWER, HONEST, HONEST) - 2 / 3,
    share_won(FOLLOWER, HONEST, BLUFFER) - share_won(HONEST, HONEST, BLUFFER),
    share_won(FOLLOWER, BLUFFER, BLUFFER) - share_won(HONEST, BLUFFER, BLUFFER),
]


def gain_from_following(p):
    return (1 - p) ** 2 * gains[0] + 2 * p * (1 - p) * gains[1] + p**2 * gains[2]


break_even = next(p / 100 for p in range(101) if gain_from_following(p / 100) < 0)
print(f"Following stops paying at {break_even:.0%} of bluffers.")
assert abs(break_even - 0.12) < 0.03

# 2. A stealthy first grab has no reach to follow. The second has one, but it alerts everyone.
safe = share_won(Sneak(jumpiness=1), Sneak(jumpiness=0), Sneak(jumpiness=0))
print(f"Among sneaks, a follower is safe in {safe:.0%} of rounds.")
assert abs(safe - 0.67) < 0.04

# 3. Two players have one token, so the first good touch ends the round. There is no second place.
safe = share_won(FOLLOWER, HONEST)
print(f"At a table of two, it is safe in {safe:.0%}.")
assert abs(safe - 0.5) < 0.04

# 4. Veterans bluff just often enough that following does not pay.
pig = pens.PRESETS["pig"]
among_honest = share_won(FOLLOWER, *[HONEST] * 3, variant=pig, games=150)
among_veterans = share_won(FOLLOWER, *[Veteran()] * 3, variant=pig, games=250)
print(f"It wins {among_honest:.0%} among honest players, and {among_veterans:.0%} among Veterans.")
assert abs(among_honest - 0.65) < 0.08
assert among_veterans < 0.25


# 5. A waiter trusts every reach after a quiet first pass, so that is when to bluff. Nor is this the
# last word: a player who never follows loses nothing to it, and so the circle starts again.
class Waiter(Collector):  # the notebook's
    jumpiness = 0
    has_seen_a_reach = False

    def act(self, view, events, rng):
        for event in events:
            if isinstance(event, pens.Reached):
                self.has_seen_a_reach = True
            elif isinstance(event, pens.Passed):
                self.jumpiness = 0 if self.has_seen_a_reach else 1
        return super().act(view, events, rng)


class LateBluffer(Bluffer):
    def act(self, view, events, rng):
        if any(isinstance(event, pens.Passed) for event in events):
            self.bluff_rate = 1
        return super().act(view, events, rng)


safe = share_won(LateBluffer(bluff_rate=0, jumpiness=0), Waiter(), Waiter(), games=400)
print(f"Between two waiters, a late bluffer is safe in {safe:.0%} of rounds.")
assert safe > 0.85
