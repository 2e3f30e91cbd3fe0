"""Set games, the same for any seed, at corners that chance would reach too seldom."""

from collections.abc import Callable, Iterator
from itertools import product, starmap
from typing import get_args

from .._values.actions import (
    Action,
    AddPlayer,
    Deal,
    Draw,
    Eliminate,
    Feint,
    Forfeit,
    Grab,
    PassTick,
    Penalize,
    Race,
    Redeal,
)
from .._values.cards import MAX_JOKERS
from .._values.checks import MAX_PLAYERS
from .._values.goal import GOALS, IN_SEQUENCE, JOKERS_WILD, OF_A_KIND, ONE_SUIT, TWOS_WILD
from .._values.passing import Starts
from .._values.players import Seat
from .._values.presets import PENS, PRESETS, SPOONS
from .._values.variant import Direction, Ending, Variant
from .protocol import Game, Move, scripted

# Each row is dealt under every goal. A card after a + is drawn before the touch.
_HANDS = (
    ("7c 7d 7h 7s", "Kc Kc Kd Kd", "9c 9d 9h 9s + 9c", "Qc Qd Qh Qs + 3c", "3d Jc Jd Jh + Js"),
    ("2c 2d 2h 2s", "2c 8d 8h 8s", "2d 2h 2s Tc", "2c 2d 5h 6h", "2h 2s 4c 4d + 4h"),
    ("Ac 2d 3h 4s", "As Qd Kh Jc", "Kc Ad 2h 3s", "Qc Kd Ah 2s", "5c 6d 7h 8s + 9c"),
    ("Tc 8d Jh 9s", "5c 5d 7h 8s", "5h 6d 6h 7s", "Ac 2d 3h As", "9c Td Jc Ks"),
    ("3h 9h Jh Kh", "3d 3d 9d Ad", "4h 9d Jh Kd", "4c 7c Tc Qc + Ac", "5s 6s 7s 8s"),
)
_HANDS_WITH_JOKERS = (
    ("Xx Xx Xx Xx", "Xx 8c 8d 8h", "Xx 3h 9h Jh", "Xx Ac 2d 3h", "Xx 2c 3d 4h"),
    ("2c Xx 2d Xx", "Xx Kc Xx Qc", "Xx 2h 5c 5d", "5h 6d Xx 8s", "Xx 9c 9d 9h + 9s"),
    ("Xx Xx Xx 7c", "Qc Kd Ah Xx", "Xx 2c 2d 2h", "Xx Xx Tc Td", "2s 2s 2c 6c"),
)
# For each goal: a set of eight that is still one when cut short, and a card that spoils it.
_LONG_SETS = (
    ("of a kind", "Kc Kd Kh Ks Kc Kd Kh Ks", "Qc"),
    ("jokers wild", "Kc Kd Xx Ks Kh Kd Kh Ks", "Qc"),
    ("twos wild", "Kc Kd 2h Ks Xx Kd 2h Ks", "Qc"),
    ("one suit", "Kh 3h 9h Jh 5h 7h 2h Ah", "Qd"),
    ("in sequence", "Ac Kd Qh Js Tc 9d 8h 7s", "4c"),
)
# Marks of each kind, and one with no letter. Then what a reader takes for one letter, but is more:
# an emoji with a skin tone, one that is joined to another, a flag, and a Hangul syllable.
_ODD_WORD = (
    "\u0301\u0302A\u0302\u0323\u0915\u093f1\ufe0f\u20e3\u8fbb\U000e0100"
    "\U0001f44b\U0001f3fd\U0001f408\u200d\u2b1b\U0001f1eb\U0001f1f7\u1112\u1161"
)


def drills() -> Iterator[Game]:
    yield _judging(SPOONS, _HANDS)
    for goal in GOALS.values():
        variant = SPOONS.replace(goal=goal, jokers=MAX_JOKERS)
        yield _judging(variant, _HANDS_WITH_JOKERS + (() if goal is OF_A_KIND else _HANDS))
    for long_set in _LONG_SETS:
        yield from _of_every_size(*long_set)
    yield from _of_the_plain_games()
    yield from _of_house_rules()
    yield from _of_fewer_ranks()


def _judging(variant: Variant, rows: tuple[tuple[str, ...], ...]) -> Game:
    """A first touch judges every hand at the table, and the state lists those that are sets."""
    actions: list[Action] = []
    for row in rows:
        hands = {seat: text.partition("+")[0] for seat, text in enumerate(row)}
        drawn = {seat: text[-2:] for seat, text in enumerate(row) if "+" in text}
        actions += [Deal(hands=hands, stock=list(drawn.values())), *map(Draw, drawn)]
        actions += [Race({seat: seat for seat in hands}), Eliminate()]
    return scripted(len(rows[0]), variant.replace(packs=12, pace="free", lives=9), *actions)


def _of_every_size(goal: str, long_set: str, stray: str) -> Iterator[Game]:
    variant = SPOONS.replace(goal=GOALS[goal], jokers=MAX_JOKERS if "Xx" in long_set else 0)
    for size in 2, 3, 5, 6, 7, 8:
        hand = long_set.split()[:size]
        spoilt = [[*hand[:place], stray, *hand[place + 1 :]] for place in (0, size // 2, size - 1)]
        row = tuple(map(" ".join, (hand, *spoilt, [*hand[:-1], hand[0]])))
        yield _judging(variant.replace(hand_size=size), (row,))


def _both_ways(variant: Variant, deal: Deal, *card_play: Action) -> Game:
    """The same cards in an odd round and an even one, with seat 2 out."""
    round = [deal, *card_play, Race({0: 0, 1: 1, 3: 2}), Eliminate()]
    return scripted(4, variant.replace(lives=9), Forfeit(2), *round, *round)


def _passing(direction: Direction) -> Game:
    """Two neighbours pass twins, so one of them gets back the like of what it gave."""
    hands = {0: "Ac Ad Ah Kd Kc", 1: "Ac As Kh Ks Qc", 3: "Kc Qc Qd Qh Qs"}
    variant = PENS.replace(hand_size=5, direction=direction)
    return _both_ways(variant, Deal(hands=hands), PassTick({0: "Ac", 1: "Ac", 3: "Qs"}))


def _spending(direction: Direction, starts: Starts) -> Game:
    """Only the first player's draw is accepted, and it reshuffles one pile of the three."""
    knobs = {"direction": direction, "starts": starts, "matched": True, "jokers": 6}
    variant = PRESETS["quick-spoons"].replace(**knobs)
    piles = Deal(piles={0: "Ac Ad", 1: "Kc Kd", 3: "Qc Qd"})
    return _both_ways(variant, piles, *(Draw(seat, "stock") for seat in (0, 1, 3)))


def _feeding_the_dealer(direction: Direction) -> Game:
    """The one spare card is on a pile: first out of the dealer's reach, and then within it."""
    knobs = {"direction": direction, "starts": "dealer", "next_dealer": "same"}
    actions: list[Action] = []
    for goes_left in direction != "right", direction == "left":
        actions += [Deal(piles={seat: "Xx"}) for seat in ((1, 2) if goes_left else (2, 1))]
        actions += [Race({0: 0, 1: 1}), Eliminate()]
    return scripted(3, SPOONS.replace(matched=True, jokers=1, **knobs), *actions)


def _to_each_ending(put_out: Callable[[Seat], Action]) -> Iterator[Game]:
    for ending in get_args(Ending):
        yield scripted(4, PENS.replace(ending=ending), *map(put_out, (0, 2, 1)))


def _of_the_plain_games() -> Iterator[Game]:
    # Numbers of two digits: as text, seat 10 sorts before seat 2.
    feints = [Feint(10), Feint(2), Feint(11), Feint(9)]
    sets = Deal(hands={2: "Ac Ad", 10: "Kc Kd", 0: "Qc Jc"})
    pairs = PENS.replace(hand_size=2, ending="first_out")
    yield scripted(12, pairs, sets, *feints, Grab(0), Eliminate())
    yield scripted(3, SPOONS, Deal(), *[Redeal()] * 10, Race({0: 0, 1: 0, 2: 0}))
    # On either side of where another pack is needed, or the ranks start over.
    yield scripted(13, SPOONS, Deal(), Forfeit(5), Deal())
    yield scripted(13, SPOONS.replace(hand_size=8), Deal())
    yield scripted(17, SPOONS.replace(hand_size=3), Deal())
    tie = Race({seat: min(seat, 1) for seat in range(28)})  # many sorts are stable only when short
    threes = Deal(hands={0: "3c 3d"})
    yield scripted(28, PENS.replace(hand_size=2, ranks="3KJ8"), threes, tie, Eliminate(), Deal())
    yield from _to_each_ending(Forfeit)
    yield _passing("left")
    # A seat's first reach and its latest both count, and the loser may have made neither.
    for reaches in (1, 0, 2), (0, 1, 0, 2, 0, 3), (1, 0, 2, 1), (3, 1, 3, 2, 3), (2, 1, 2, 0, 1, 1):
        yield scripted(4, pairs, Deal(hands={0: "Qc Jc"}), *map(Feint, reaches), Grab(0))
    yield scripted(2, PENS.replace(word=_ODD_WORD), *[Penalize(0)] * 14)
    # A holder is skipped in a race, and so goes on feinting.
    aces = Deal(hands={1: "Ac Ad Ah As"})
    yield scripted(4, PENS, aces, Grab(1), Feint(1), Race({1: 0, 2: 1}), Race({}))


def _of_house_rules() -> Iterator[Game]:
    yield scripted(13, SPOONS.replace(jokers=2), Deal())
    yield scripted(14, SPOONS.replace(matched=True, jokers=1), Deal())
    yield scripted(3, SPOONS.replace(matched=True, jokers=2, hand_size=7), Deal())
    yield from _to_each_ending(Penalize)
    yield from (_passing("right"), _passing("alternate"))
    yield from starmap(_spending, product(get_args(Direction), get_args(Starts)))
    tie = Race({seat: min(seat, 1) for seat in range(5)})
    yield scripted(2, PENS, *map(AddPlayer, "ABC"), Deal(hands={0: "Ac Ad Ah As"}), tie)
    for goal in JOKERS_WILD, ONE_SUIT:
        for packs in None, 1:
            yield scripted(2, SPOONS.replace(goal=goal, hand_size=5, jokers=2, packs=packs), Deal())
    # One pack serves twelve live seats, however many are out, and jokers are no help.
    yield scripted(12, SPOONS.replace(packs=1), AddPlayer("A"), Forfeit(3), *map(AddPlayer, "AB"))
    yield scripted(12, SPOONS.replace(packs=1, jokers=4), AddPlayer("A"))
    yield scripted(12, SPOONS, AddPlayer("A"), Deal())
    # Fixed packs need only meet the goal.
    for goal, jokers in (TWOS_WILD, 0), (IN_SEQUENCE, 0), (JOKERS_WILD, 4):
        yield scripted(2, SPOONS.replace(goal=goal, hand_size=8, jokers=jokers, packs=1), Deal())
    yield from map(_feeding_the_dealer, get_args(Direction))
    yield scripted(3, SPOONS, Deal(piles={0: "", 1: "2c"}))
    no_piles = Move(Deal(), text='{"type":"deal","piles":[]}')
    yield scripted(2, PENS, Deal(piles={0: ""}), no_piles)
    yield scripted(MAX_PLAYERS - 1, PENS, Forfeit(0), *map(AddPlayer, "AB"))


def _of_fewer_ranks() -> Iterator[Game]:
    forty = SPOONS.replace(ranks="A234567JQK")
    # On either side of where another pack is needed. Two ranks can need over a hundred.
    yield scripted(10, forty.replace(jokers=2), Deal(), Forfeit(5), Deal())
    yield scripted(8, forty.replace(packs=1, jokers=4), *map(AddPlayer, "AB"), Deal())
    yield scripted(101, SPOONS.replace(ranks="2A", hand_size=8), Deal())
    yield scripted(2, forty.replace(hand_size=5, goal=ONE_SUIT), Deal())
    # Named ranks keep their order only in a matched stock, and only there may others follow.
    for ranks in "7", "3KJ8", "23456789TJQKA":
        yield scripted(5, SPOONS.replace(ranks=ranks, matched=True, jokers=1), Deal())
    yield scripted(3, SPOONS.replace(ranks="23456789TJQKA"), Deal())
    # A run does not jump the ranks that are gone, and nothing is wild in place of the twos.
    runs = ("5c 6d 7h Js", "6c 7d Jh Qs", "4c 5d 6h 7s", "Jc Qd Kh As", "Ac 2d 3h 4s")
    yield _judging(forty.replace(goal=IN_SEQUENCE), (runs,))
    low_ends = ("Ac 7d 8h 9s", "7c 8d 9h Ts", "7c Kc Kd Kh", "Kc Kd Kh Ks")
    for goal in IN_SEQUENCE, TWOS_WILD:
        yield _judging(SPOONS.replace(ranks="789TJQKA", goal=goal), (low_ends,))
