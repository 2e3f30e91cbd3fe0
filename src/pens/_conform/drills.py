"""Set games, the same for any seed, at corners that chance would reach too seldom."""

from collections.abc import Iterator

from .._values.actions import (
    Action,
    AddPlayer,
    Deal,
    Discard,
    Draw,
    Eliminate,
    Feint,
    Forfeit,
    Grab,
    Penalize,
    Race,
)
from .._values.cards import MAX_JOKERS, MAX_PACKS
from .._values.checks import MAX_PLAYERS
from .._values.goal import GOALS, IN_SEQUENCE, JOKERS_WILD, ONE_SUIT, TWOS_WILD
from .._values.presets import PENS, SPOONS
from .._values.variant import MAX_LIVES, MAX_ROUNDS, Variant
from .protocol import Script, scripted

_FORTY_CARDS = SPOONS.replace(ranks="A234567JQK")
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
# Marks of each kind, and one with no letter. Then what a reader takes for one letter, but is more:
# an emoji with a skin tone, one that is joined to another, a flag, and a Hangul syllable.
_ODD_WORD = (
    "\u0301\u0302A\u0302\u0323\u0915\u093f1\ufe0f\u20e3\u8fbb\U000e0100"
    "\U0001f44b\U0001f3fd\U0001f408\u200d\u2b1b\U0001f1eb\U0001f1f7\u1112\u1161"
)


def drills() -> Iterator[Script]:
    yield from _of_sets()
    yield from _of_packs()
    yield from _of_feints()
    yield from _of_scores()


def _of_sets() -> Iterator[Script]:
    yield _judging(SPOONS, _HANDS)
    for goal in GOALS.values():
        yield _judging(SPOONS.replace(goal=goal, jokers=MAX_JOKERS), _HANDS_WITH_JOKERS + _HANDS)
    yield _judging(SPOONS.replace(goal=IN_SEQUENCE, hand_size=2), (("Ac Ad", "Ac Kd", "Ac 2d"),))
    # A run does not jump the ranks that are gone.
    runs = ("5c 6d 7h Js", "6c 7d Jh Qs", "Jc Qd Kh As")
    yield _judging(_FORTY_CARDS.replace(goal=IN_SEQUENCE), (runs,))


def _judging(variant: Variant, rows: tuple[tuple[str, ...], ...]) -> Script:
    """A first touch judges every hand at the table, and the state lists those that are sets."""
    actions: list[Action] = []
    for row in rows:
        hands = {seat: text.partition("+")[0] for seat, text in enumerate(row)}
        drawn = {seat: text[-2:] for seat, text in enumerate(row) if "+" in text}
        actions += [Deal(hands=hands, stock=list(drawn.values())), *map(Draw, drawn)]
        actions += [Race({seat: seat for seat in hands}), Eliminate()]
    return scripted(len(rows[0]), variant.replace(packs=12, pace="free", lives=9), *actions)


def _of_packs() -> Iterator[Script]:
    # On either side of where another pack is needed, or the ranks start over.
    yield scripted(13, SPOONS.replace(jokers=2), Deal(), Forfeit(5), Deal())
    yield scripted(10, _FORTY_CARDS.replace(jokers=2), Deal(), Forfeit(5), Deal())
    yield scripted(101, SPOONS.replace(ranks="2A", hand_size=8), Deal())
    yield scripted(28, PENS.replace(hand_size=2, ranks="3KJ8"), Deal())
    for goal in JOKERS_WILD, ONE_SUIT:
        yield scripted(2, _FORTY_CARDS.replace(goal=goal, hand_size=5, jokers=2), Deal())
    # Fixed packs need only meet the goal. They serve so many live seats, and jokers are no help.
    yield scripted(2, SPOONS.replace(goal=TWOS_WILD, hand_size=8, packs=1), Deal())
    yield scripted(12, SPOONS.replace(packs=1), AddPlayer("A"), Forfeit(3), *map(AddPlayer, "AB"))
    yield scripted(8, _FORTY_CARDS.replace(packs=1, jokers=4), *map(AddPlayer, "AB"), Deal())
    yield scripted(2, PENS, Deal(piles={0: ""}), Deal(piles={2: ""}))
    # Three reshuffles, the first of piles 2 and 10, which as text would change places.
    hand = "Ac Kd Qh Js Tc 9d 8h 7s"
    deal = Deal(hands={0: hand}, piles={2: "6c", 10: "5c 4c"})
    moves = [move for card in hand.split() for move in (Draw(0, "stock"), Discard(0, card))]
    short = SPOONS.replace(matched=True, jokers=3, pace="free", when_empty="reshuffle")
    yield scripted(11, short.replace(hand_size=8), deal, *moves)


def _of_feints() -> Iterator[Script]:
    # A seat's first reach and its latest both count. As text, seat 10 sorts before seat 2.
    pairs = PENS.replace(hand_size=2, ending="first_out")
    deal = Deal(hands={0: "Qc Jc", 2: "Ac Ad", 10: "Kc Kd"})
    for reaches in (10, 2, 11, 9), (1, 0, 2, 1), (0, 1, 0, 2, 0, 3):
        yield scripted(12, pairs, deal, *map(Feint, reaches), Grab(0), Eliminate())
    # A holder cannot grab again. It is skipped in a race, and so goes on feinting.
    aces = Deal(hands={1: "Ac Ad Ah As"})
    yield scripted(4, PENS, aces, Grab(1), Grab(1), Feint(1), Race({1: 0, 2: 1}), Race({}))


def _of_scores() -> Iterator[Script]:
    yield scripted(2, PENS.replace(word=_ODD_WORD), *[Penalize(0)] * 14)
    # As text, ten losses sort before two.
    loss = Deal(hands={1: "2c 3c 4c 5c"}), Grab(1), Eliminate()
    one_round = SPOONS.replace(claim="toucher", rounds=1, lives=11)
    yield scripted(3, one_round, *[Penalize(0)] * 10, Penalize(1), *loss)
    # The most of everything.
    yield scripted(2, SPOONS.replace(packs=MAX_PACKS, lives=MAX_LIVES, rounds=MAX_ROUNDS), *loss)
    yield scripted(MAX_PLAYERS - 1, PENS, Forfeit(0), *map(AddPlayer, "AB"))
