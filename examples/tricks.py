"""Try to beat three Veterans by a simple trick.

python examples/tricks.py [--pig N] [--spoons N] [--seed S] [--only TEXT]

Each table has four seats, so an even share of the wins is 25%.
To try a trick of your own, add a line to TRICKS.
"""

import argparse
from collections import Counter

import pens
from pens.bots import Collector, Sneak, Veteran, Watcher, simulate


def never(*_):
    return False


class Trick(Collector):
    """A collector with two habits, each a function of the bot, its view and its random numbers."""

    def __init__(self, name, *, follows=never, bluffs=never):
        super().__init__(name)
        self.follows, self.bluffs = follows, bluffs
        self.openings = 0  # rounds of this game in which it touched first with a set
        self.begin_round()

    def begin_round(self):
        self.new_cards, self.reaches, self.just_reached = 0, Counter(), set()
        self.last_passed = None

    def watch(self, view, events):
        self.just_reached, self.has_new_card = set(), False
        for event in events:
            match event:
                case pens.Dealt():
                    self.begin_round()
                case pens.Passed(gave=card) | pens.Discarded(view.seat, card):
                    self.new_cards += 1
                    self.has_new_card, self.last_passed = True, card
                case pens.Reached(seat):
                    self.reaches[seat] += 1
                    self.just_reached |= {seat} & set(view.feinting) - {view.seat}
                case pens.RoundEnded(outcome) if outcome.reason == "too_slow":
                    self.openings += outcome.opener == view.seat

    def act(self, view, events, rng):
        self.watch(view, events)
        action = super().act(view, (), rng)  # shown no reach, it is never jumpy
        if view.holders:
            return action
        if self.bluffs(self, view, rng) and (self.bluffs is with_a_set or not view.has_set):
            return pens.Feint(view.seat)
        if self.just_reached and view.tokens_left > 1 and self.follows(self, view, rng):
            return pens.Grab(view.seat)
        return action


class FreeRider(Veteran):
    """Follows as a Veteran does, and leaves the cost of bluffing to the others."""

    def act(self, view, events, rng):
        action = super().act(view, events, rng)
        return Collector().act(view, (), rng) if isinstance(action, pens.Feint) else action


def always(*_):
    return True


def out_of_turn(bot, view, rng):
    return bot.just_reached != {view.turn}


def the_first_reach(bot, view, rng):
    return bot.reaches.total() == 1


def a_second_reach(bot, view, rng):
    return any(bot.reaches[seat] > 1 for seat in bot.just_reached)


def two_hands(bot, view, rng):
    return len(set(view.feinting) - {view.seat}) > 1


def late(bot, view, rng):
    return bot.new_cards >= (20 if view.turn is not None else 4)


def the_one_i_fed(bot, view, rng):
    """The next player, who may have made a set with my card, since I hold no more of its rank."""
    card, ranks = bot.last_passed, [held.rank for held in view.hand]
    return view.passes_to in bot.just_reached and card is not None and card.rank not in ranks


def two_hands_or_the_one_i_fed(*arguments):
    return two_hands(*arguments) or the_one_i_fed(*arguments)


def owes_a_move(view):
    return view.awaited and view.seat not in view.feinting


def at_a_rate(rate):
    return lambda bot, view, rng: owes_a_move(view) and rng.random() < rate


def without_a_stop(bot, view, rng):
    return view.seat not in view.feinting or not view.awaited  # it must move, or nothing is dealt


def at_each_new_card(bot, view, rng):
    return bot.has_new_card


def once_a_round(bot, view, rng):
    return bot.has_new_card and not bot.reaches[view.seat]


def after_another(bot, view, rng):
    return bot.just_reached and view.seat not in view.feinting


def with_a_set(bot, view, rng):
    return view.has_set and view.seat not in view.feinting


def once_trusted(openings):
    """One bluff a game, after so many honest grabs. A second would fool no Veteran."""

    def bluffs(bot, view, rng):
        if bot.openings < openings or view.has_set or not bot.has_new_card:
            return False
        bot.openings = float("-inf")
        return True

    return bluffs


TRICKS = [
    Trick("never bluff or follow"),
    Trick("follow always", follows=always),
    Trick("follow a reach out of turn", follows=out_of_turn),
    Trick("follow a round's first reach", follows=the_first_reach),
    Trick("follow a player's second reach", follows=a_second_reach),
    Trick("follow when two hands are out", follows=two_hands),
    Trick("follow late in the round", follows=late),
    Trick("follow the player who got your card", follows=the_one_i_fed),
    FreeRider("follow as a Veteran, never bluff"),
    Trick("bluff at 3% of moves", bluffs=at_a_rate(0.03)),
    Trick("bluff at 10% of moves", bluffs=at_a_rate(0.1)),
    Trick("bluff at 30% of moves", bluffs=at_a_rate(0.3)),
    Trick("bluff at each new card", bluffs=at_each_new_card),
    Trick("bluff without a stop", bluffs=without_a_stop),
    Trick("bluff once a round", bluffs=once_a_round),
    Trick("bluff after another's reach", bluffs=after_another),
    Trick("bluff with a set, then grab", bluffs=with_a_set),
    Trick("bluff after one honest grab", bluffs=once_trusted(1)),
    Trick("bluff after two honest grabs", bluffs=once_trusted(2)),
    Trick("three tricks together", follows=two_hands_or_the_one_i_fed, bluffs=once_trusted(1)),
    Watcher("watch the tokens"),
]
WITH_THEIR_OWN_REFLEXES = [
    Sneak("grab by stealth", jumpiness=0),
    Collector("notice in 0.4 s, move in 2 s", notice_time=0.4, move_time=2, jumpiness=0),
]


def result(bot, rival, preset, games, seed, is_equal=True):
    """The row of `bot` at a table with three of `rival`."""
    bots, reflexes = [bot, rival, rival, rival], {} if is_equal else None
    variant = pens.PRESETS[preset]
    return simulate(bots, variant, games=games, seed=seed, reflexes=reflexes).rows[0]


def cell(row):
    return f"{row['win_rate']:.1%} ({100 * row['win_low']:.0f} to {100 * row['win_high']:.0f})"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--pig", type=int, default=2000, help="games for each trick, or 0")
    parser.add_argument("--spoons", type=int, default=200, help="the same, for Spoons")
    parser.add_argument("--seed", default="tricks")
    parser.add_argument("--only", default="", help="play only those whose names have this text")
    options = parser.parse_args()
    games = {preset: count for preset in ("pig", "spoons") if (count := getattr(options, preset))}

    def report(bot, rival, is_equal=True):
        if options.only in bot.name:
            rows = [result(bot, rival, *each, options.seed, is_equal) for each in games.items()]
            print(f"{bot.name:36}", *(f"{cell(row):18}" for row in rows), flush=True)

    print(f"{'wins, with 95% intervals':36}", *(f"{preset.title():18}" for preset in games))
    report(Veteran("a Veteran, against Collectors"), Collector())
    for bot in TRICKS:
        report(bot, Veteran())
    for bot in WITH_THEIR_OWN_REFLEXES:
        report(bot, Veteran(), is_equal=False)


if __name__ == "__main__":
    main()
