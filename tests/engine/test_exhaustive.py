"""Every position of a round of Pens, for two players and for three.

Suits, the order of a hand, the order of reaches, and the sets and bait noted at the first touch are
left out of a position. None of them changes who can move or who loses.
"""

from collections import defaultdict
from itertools import combinations_with_replacement, product
from math import prod

import pytest

import pens
from pens._engine.invariants import check_invariants
from tests.helpers import ROOT

RANKS = {}  # of each hand met so far


def ranks(hand):
    if hand not in RANKS:
        RANKS[hand] = "".join(sorted(card.rank for card in hand))
    return RANKS[hand]


def position(state):
    ending = (o := state.outcome) and (o.loser, o.reason, o.opener)
    chosen = tuple([card and card.rank for card in state.chosen])
    return tuple(map(ranks, state.hands)), chosen, state.holders, state.feinting, ending


def has_set(hand):
    return len(set(ranks(hand))) == 1


def deals(players):
    """Each way to share out the ranks."""
    hands = list(combinations_with_replacement("AKQ"[:players], 4))
    return [
        deal
        for deal in product(hands, repeat=players)
        if all(sum(hand.count(rank) for hand in deal) == 4 for rank in "AKQ"[:players])
    ]


def dealt(deal):
    suits = defaultdict(lambda: iter("cdhs"))
    hands = {seat: [r + next(suits[r]) for r in hand] for seat, hand in enumerate(deal)}
    return pens.deal(pens.new_game(len(deal), seed=0), hands=hands)


def moves(state):
    for seat in state.live:
        # One choice for each rank: the others differ only in suit.
        legal = pens.legal_actions(state, seat)
        yield from {a.card.rank if type(a) is pens.Choose else type(a): a for a in legal}.values()
    if pens.due(state) == pens.PassTick():
        yield pens.PassTick()


def check_touch(before, seat, after):
    if before.holders or has_set(before.hands[seat]):
        assert after.holders == (*before.holders, seat)
        left = set(before.live) - set(after.holders)
        assert (after.outcome and {after.outcome.loser}) == (left if len(left) == 1 else None)
    else:
        sets = tuple((s, hand) for s, hand in enumerate(before.hands) if has_set(hand))
        bait = after.outcome.baited_by
        assert after.outcome == pens.Outcome(seat, "false_grab", seat, sets, bait)
        assert set(bait) <= set(before.feinting) - {seat}
        assert after.holders == ()


def walk(players):
    """All positions, and for each the numbers of those that lead to it."""
    found = [dealt(deal) for deal in deals(players)]
    numbers = {position(state): number for number, state in enumerate(found)}
    sources = defaultdict(list)
    for number, state in enumerate(found):  # the list grows as it is walked
        check_invariants(state)
        for move in moves(state):
            after = pens.apply(state, move)
            if type(move) is pens.Grab:
                check_touch(state, move.seat, after)
            target = numbers.setdefault(position(after), len(found))
            if target == len(found):
                found.append(after)
            if not after.outcome:
                sources[target].append(number)
    return found, sources


@pytest.mark.parametrize("players", [2, pytest.param(3, marks=pytest.mark.slow)])
def test_every_position_is_sound_and_can_still_lead_to_a_set(players):
    found, sources = walk(players)
    in_play = {number for number, state in enumerate(found) if not state.outcome}
    hopeful = {number for number in in_play if any(map(has_set, found[number].hands))}
    frontier = hopeful
    while frontier:
        frontier = {source for target in frontier for source in sources[target]} - hopeful
        hopeful = hopeful | frontier
    assert hopeful == in_play

    # Counted apart from the walk: each seat has chosen one of its ranks or none, and feints or not.
    playing = sum(prod(2 * (len(set(hand)) + 1) for hand in deal) for deal in deals(players))
    scramble = playing * players if players > 2 else 0
    assert len(in_play) == playing + scramble

    counts = [
        players,
        len(deals(players)),
        playing,
        scramble,
        len(found) - len(in_play),
        len(found),
    ]
    row = f"| {' | '.join(f'{count:,}' for count in counts)} |"
    assert row in (ROOT / "docs/checking.md").read_text(encoding="utf-8"), row
