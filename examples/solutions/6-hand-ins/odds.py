"""A hand-in that keeps the odds of every way that the rivals' ranks may lie, and bluffs once."""

from collections import Counter
from functools import cache, lru_cache
from itertools import combinations_with_replacement, product
from math import factorial, prod

import pens
from pens.bots import Collector


class Follower(Collector):
    """A collector that asks `believes` whether to follow each reach that it notices."""

    jumpiness = 0

    def act(self, view, events, rng):
        for event in events:
            if isinstance(event, pens.Dealt):
                self.dealt, self.passes = event.hand, []
            elif isinstance(event, pens.Passed):
                self.passes.append((event.gave.rank, event.got.rank))
        reaching = [seat for seat in view.feinting if seat != view.seat]
        is_news = any(isinstance(event, pens.Reached) for event in events)
        if reaching and is_news and not view.holders and self.believes(view, reaching):
            return pens.Grab(view.seat)
        return super().act(view, events, rng)


RANKS = "AJKQ"
HANDS = ["".join(hand) for hand in combinations_with_replacement(RANKS, 4)]


def dealt_odds(mine):
    """The weight of each table, in which nobody has yet had a near miss."""
    unseen, odds = Counter(RANKS * 4) - Counter(mine), {}
    for left, opposite in product(HANDS, repeat=2):
        if Counter(left + opposite) <= unseen:
            right = "".join(sorted((unseen - Counter(left + opposite)).elements()))
            table = left, opposite, right
            orders = [factorial(hand.count(rank)) for hand in table for rank in RANKS]
            odds[table, (False, False, False)] = 1 / prod(orders)
    return odds


def choices(hand):
    """The ranks that a collector is equally likely to pass. With a set it would have grabbed."""
    fewest = min(map(hand.count, hand))
    return [rank for rank in RANKS if hand.count(rank) == fewest < 4]


def is_one_short(hand):
    return max(map(hand.count, hand)) == 3


@cache
def outcomes(table, gave, got):
    """Each table that a pass may lead to, with who then has a near miss, and the chance of it."""
    found, options = [], [choices(hand) for hand in table]
    for passed in product(*options):
        if passed[-1] == got:
            swaps = zip(table, passed, (gave, *passed[:-1]), strict=True)
            after = tuple("".join(sorted(hand.replace(out, new, 1))) for hand, out, new in swaps)
            pairs = zip(table, after, strict=True)
            missed = tuple(is_one_short(old) and is_one_short(new) for old, new in pairs)
            found.append(((after, missed), 1 / prod(map(len, options))))
    return found


@lru_cache(maxsize=5000)
def odds_after(mine, passes):
    if not passes:
        return dealt_odds(mine)
    odds = Counter()
    for (table, _), weight in odds_after(mine, passes[:-1]).items():
        for outcome, chance in outcomes(table, *passes[-1]):
            odds[outcome] += weight * chance
    return odds


AT_A_NEAR_MISS, OTHERWISE = 0.5, 0.02  # the chance that a Veteran with no set is reaching


def chance_of_a_set(seat, dealt, passes, reaching):
    """The chance that a hand which is out holds a set, by Bayes' rule."""
    mine = "".join(sorted(card.rank for card in dealt))
    places = [(rival - seat - 1) % 4 for rival in reaching]
    real = total = 0
    for (table, missed), weight in odds_after(mine, tuple(passes)).items():
        setless = [place for place in places if len(set(table[place])) > 1]
        weight *= prod(AT_A_NEAR_MISS if missed[place] else OTHERWISE for place in setless)
        real, total = real + weight * (len(setless) < len(places)), total + weight
    return real / total if total else 0


class Odds(Follower):
    threshold = 0.6

    def believes(self, view, reaching):
        return chance_of_a_set(view.seat, self.dealt, self.passes, reaching) > self.threshold


class OneBluff:
    """Bluffs once, after opening a round honestly. Put it before a bot among a class's bases."""

    is_trusted = has_bluffed = False

    def act(self, view, events, rng):
        move = super().act(view, events, rng)
        for event in events:
            if isinstance(event, pens.RoundEnded) and event.outcome.reason == "too_slow":
                self.is_trusted |= event.outcome.opener == view.seat
        if self.is_trusted and not self.has_bluffed and isinstance(move, pens.Choose):
            self.has_bluffed = True
            return pens.Feint(view.seat)
        return move


class Mine(OneBluff, Odds):
    pass
