"""Worked answers to the exercises of 4-game-ai.ipynb."""

import time
from collections import Counter
from functools import cache
from itertools import combinations, islice, product
from random import Random
from statistics import fmean

import pens
from pens.bots import Bluffer, Bot, Collector, Sneak, play, simulate

ONE_ROUND = pens.PENS.replace(ending="first_out")


def share_of_sets(bot, rounds, variant=ONE_ROUND):
    """Against two collectors, with the margin of its 95% interval."""
    bots = [bot, Collector("Left"), Collector("Right")]
    share = simulate(bots, variant, games=rounds, seed=1, reflexes={}).rows[0]["sets"] / rounds
    margin = 1.96 * (share * (1 - share) / rounds) ** 0.5
    print(f"{bot} holds a set in {share:.1%} of rounds (± {margin:.1%}).")
    return share, margin


def is_about(expected, share, margin):
    return abs(share - expected) < 1.5 * margin  # three standard errors


# 1. You cannot tell. A bot takes your seat here, and we read what it is shown of the bluffer's
# reaches, and whether a reach comes before the first touch.
shown, reached_first = {True: set(), False: set()}, Counter()
for seed in range(100):
    bots = [Collector(jumpiness=0), Bluffer(bluff_rate=0.3), Sneak(jumpiness=0)]
    for step in pens.replay(play(bots, ONE_ROUND, seed=seed)):
        if step.action == pens.Feint(1):
            shown[pens.view(step.state, 1).has_set].add(step.events(0))
        elif isinstance(step.action, pens.Grab) and not step.before.holders:
            reached_first[step.action.seat, step.action.seat in step.before.feinting] += 1
print(f"A real reach shows {shown[True]}, and a bluff shows {shown[False]}.")
assert shown[True] == shown[False] == {(pens.Reached(1),)}
assert {key for key in reached_first if key[0] == 2} == {(2, False)}


# 2. Of its rarest cards, this passes the one that it has held longest. So it keeps what has just
# arrived, which is the rememberer's clue by accident. A collector has a set in 62% of rounds.
class Mended(Bot):
    def pick(self, view, rng):
        ranks = [card.rank for card in view.hand]
        return min(view.hand, key=lambda card: ranks.count(card.rank))


share, margin = share_of_sets(Mended(), 4000)
assert is_about(0.65, share, margin)
assert share - margin > 0.62

# A share near 2/3 has the margin 1.96 * sqrt(2/3 * 1/3 / n). Set that to one point.
rounds = 1.96**2 * (2 / 3) * (1 / 3) / 0.01**2
print(f"The margin is one point after {rounds:,.0f} rounds.")
assert round(rounds, -2) == 8500


# Suits do not matter, so from here on a position is the ranks of each hand, from our own leftward.
# That makes a play-out far quicker than the notebook's.
def position_in(game, seat):
    hands = game.hands[seat:] + game.hands[:seat]
    return tuple("".join(sorted(card.rank for card in hand)) for hand in hands)


@cache
def after_passing(position, ranks):
    hands = [hand.replace(ranks[s], "", 1) + ranks[s - 1] for s, hand in enumerate(position)]
    return tuple("".join(sorted(hand)) for hand in hands)


@cache
def rarest(hand):
    return [rank for rank in sorted(set(hand)) if hand.count(rank) == min(map(hand.count, hand))]


@cache
def safety_now(position):
    """Our chance of being safe if someone has a set, or else None."""
    setless = [seat for seat, hand in enumerate(position) if len(set(hand)) > 1]
    at_risk = setless or range(3)
    return None if len(setless) == 3 else 1 - (0 in at_risk) / len(at_risk)


def play_out(position, rank, rng):
    position = after_passing(position, (rank, *[rng.choice(rarest(h)) for h in position[1:]]))
    while safety_now(position) is None:
        position = after_passing(position, tuple(rng.choice(rarest(h)) for h in position))
    return safety_now(position)


# 3. One world gives a very noisy score. Beyond ten, time grows and the sets do not.
class Searcher(Bot):
    worlds = 10

    def act(self, view, events, rng):
        for event in events:
            self.seen = [event] if isinstance(event, pens.Dealt) else [*self.seen, event]
        return super().act(view, events, rng)

    def imagine(self, view, rng):
        samples = pens.sample_states(view, self.seen, seed=rng.getrandbits(64))
        return (position_in(world, view.seat) for world in samples)

    def pick(self, view, rng):
        trials = [(p, rng.getrandbits(64)) for p in islice(self.imagine(view, rng), self.worlds)]

        def score(card):
            return sum(play_out(position, card.rank, Random(luck)) for position, luck in trials)

        return max({card.rank: card for card in view.hand}.values(), key=score)


for worlds, rounds, expected in (1, 500, 0.44), (3, 500, 0.58), (30, 300, 0.63):
    searcher, start = Searcher(), time.process_time()
    searcher.worlds = worlds
    assert is_about(expected, *share_of_sets(searcher, rounds))
    print(f"A round takes it {1000 * (time.process_time() - start) / rounds:.0f} ms.")


# 4. A collector passes its rarest rank, so it seldom has a pair of that rank afterwards. The clue
# is real, but 500 rounds are far too few to tell this bot from the searcher or the rememberer.
def is_likely(position, events):
    arrived = [event.got.rank for event in events if isinstance(event, pens.Passed)]
    return not arrived or position[-1].count(arrived[-1]) < 2


class Reader(Searcher):
    def imagine(self, view, rng):
        positions = list(islice(super().imagine(view, rng), 2 * self.worlds))
        return [position for position in positions if is_likely(position, self.seen)] or positions


real, imagined = [], []
for seed in range(400):
    events = []
    for step in pens.replay(play([Collector()] * 3, ONE_ROUND, seed=seed)):
        events += step.events(0)
        if isinstance(step.action, pens.PassTick):
            world = next(pens.sample_states(pens.view(step.state, 0), events, seed=len(real)))
            real.append(not is_likely(position_in(step.state, 0), events))
            imagined.append(not is_likely(position_in(world, 0), events))
print(
    f"It has such a pair after {fmean(real):.0%} of passes, but {fmean(imagined):.0%} of samples."
)
assert abs(fmean(real) - 0.09) < 0.03
assert abs(fmean(imagined) - 0.17) < 0.035
assert is_about(0.64, *share_of_sets(Reader(), 500))


# 5. Start every open position at 0, and let it take the value of its best pass until none moves.
def every_deal():
    pack = "AAAAKKKKQQQQ"
    for first in combinations(range(12), 4):
        rest = [place for place in range(12) if place not in first]
        for second in combinations(rest, 4):
            third = [place for place in rest if place not in second]
            yield tuple("".join([pack[place] for place in hand]) for hand in (first, second, third))


def worth_of_passing(position, rank):
    options = product([rank], *map(rarest, position[1:]))
    return fmean(value[after_passing(position, ranks)] for ranks in options)


deals = Counter(every_deal())
value, change = {position: safety_now(position) or 0 for position in deals}, 1
while change > 1e-9:
    better = {
        position: max(worth_of_passing(position, rank) for rank in set(position[0]))
        for position in deals
        if safety_now(position) is None
    }
    change = max(better[position] - value[position] for position in better)
    value |= better
ceiling = fmean([value[position] for position in deals], deals.values())
print(f"A player who sees every hand is safe in {ceiling:.1%} of rounds.")
assert f"{ceiling:.1%}" == "71.6%"


# 6. It gains nothing that we can measure: a collector has a set in a third of these rounds too.
# In `pens.SPOONS` a discard is not gone for good, since the piles come round again.
class Thrifty(Bot):
    def act(self, view, events, rng):
        for event in events:
            if isinstance(event, pens.Dealt):
                self.thrown = set()
            elif isinstance(event, pens.Discarded) and event.seat == view.seat:
                self.thrown.add(event.card.rank)
        return super().act(view, events, rng)

    def pick(self, view, rng):
        held = Counter(card.rank for card in view.hand)
        return min(view.hand, key=lambda c: (c.rank not in self.thrown, held[c.rank], rng.random()))


one_round_of_spoons = pens.SPOONS.replace(lives=1, ending="first_out")
assert is_about(1 / 3, *share_of_sets(Thrifty(), 500, one_round_of_spoons))


# 7. All of it: the best reply gains 1.7 points over 66.7%. These players remember nothing, so the
# chain of exercise 5 gives the same figure as OpenSpiel, and can go on for more passes.
@cache
def safety_of_blocking(position, passes):
    if safety_now(position) is not None or not passes:
        return safety_now(position) or 2 / 3
    own, *others = position
    ranks = [max(own, key=own.count)] if len(set(own)) == 3 else rarest(own)
    options = product(ranks, *map(rarest, others))
    return fmean(safety_of_blocking(after_passing(position, each), passes - 1) for each in options)


blocking = {n: fmean([safety_of_blocking(p, n) for p in deals], deals.values()) for n in (2, 20)}
print(f"A blocker is safe in {blocking[2]:.1%} of rounds, or {blocking[20]:.1%} with 20 passes.")
assert f"{blocking[2]:.1%}" == "68.3%"
