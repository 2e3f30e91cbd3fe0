"""Games of any variant, with legal and illegal moves mixed, checked apart from the library."""

import copy
import pickle
from collections import Counter
from itertools import chain, pairwise

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

import pens
from pens._engine.invariants import check_invariants
from pens.testing import actions, variants

pytestmark = pytest.mark.slow

CARDS = ["Xx"] + [rank + suit for rank in "AKQJT98765432" for suit in "cdhs"]


def all_cards(state):
    return Counter(chain(*state.hands, state.stock, *state.piles))


def accepts(state, action):
    try:
        pens.apply(state, action)
    except pens.IllegalAction:
        return False
    except pens.BadValue:
        assert isinstance(action, pens.AddPlayer) or action.piles
        return False
    return True


def losses_after(state, action):
    """Each seat's losses once an accepted action is played."""
    losses = [player.losses for player in state.players]
    if isinstance(action, pens.AddPlayer):
        losses.append(max(losses[seat] for seat in state.live))
    elif isinstance(action, pens.Penalize):
        losses[action.seat] += 1
    elif state.phase == "round_over" and isinstance(action, pens.Eliminate | pens.Forfeit):
        losses[state.outcome.loser] += 1
    return losses


class Game(RuleBasedStateMachine):
    @initialize(variant=variants(), players=st.integers(2, 6), seed=st.integers() | st.text())
    def start(self, variant, players, seed):
        self.state, self.pack = pens.new_game(players, variant, seed=seed), Counter()

    def play(self, action):
        before, saved = self.state, pens.to_json(self.state)
        self.state = pens.apply(before, action)
        assert pens.to_json(before) == saved

        if self.state.round != before.round:
            self.pack = all_cards(self.state)
            self.check_new_pack()
        assert [player.losses for player in self.state.players] == losses_after(before, action)
        self.check_the_end(before)
        check_invariants(self.state)
        assert pens.from_json(pens.State, pens.to_json(self.state)) == self.state

    def check_the_end(self, before):
        rounds, players = before.variant.rounds, self.state.players
        if before.phase == "round_over" and rounds and before.round >= rounds:
            lasted = [players[seat] for seat in before.live if players[seat].lives_left]
            for player in lasted:
                assert player.place == 1 + sum(other.losses < player.losses for other in lasted)
        elif rounds:
            assert bool(self.state.winners) == (len(self.state.live) == 1)

    def check_new_pack(self):
        size, passing = self.state.variant.hand_size, self.state.variant.passing
        assert self.pack[pens.JOKER] == getattr(passing, "jokers", 0)
        ranked = Counter({card: n for card, n in self.pack.items() if card != pens.JOKER})
        if isinstance(passing, pens.Ring) or passing.matched:
            ranks = Counter(card.rank for card in ranked.elements())
            assert (ranks.total(), len(ranks)) == (
                size * len(self.state.live),
                min(13, len(self.state.live)),
            )
            assert all(count % size == 0 for count in ranks.values())
        else:
            assert len(ranked) == 4 * (len(passing.ranks) or 13)
            assert {card.rank for card in ranked} >= {*passing.ranks}
            assert len(set(ranked.values())) == 1

    @precondition(lambda self: not self.state.winners)
    @rule(data=st.data(), count=st.integers(1, 4))
    def legal_moves(self, data, count):
        for _ in range(count):
            if not self.state.winners:
                self.play(data.draw(actions(self.state)))

    @rule(data=st.data())
    def any_move(self, data):
        action = data.draw(actions(self.state, legal=False))
        if accepts(self.state, action):
            self.play(action)

    @precondition(lambda self: not self.state.winners)
    @rule(data=st.data())
    def copies_play_on_the_same(self, data):
        action = data.draw(actions(self.state))
        twins = [pickle.loads(pickle.dumps(self.state)), copy.deepcopy(self.state)]
        twins.append(pens.from_json(pens.State, pens.to_json(self.state)))
        assert {*twins} == {self.state}
        self.play(action)
        assert {pens.apply(twin, action) for twin in twins} == {self.state}

    @invariant()
    def no_card_is_made_lost_or_in_two_places(self):
        is_dealt = self.state.phase not in ("ready", "game_over")
        assert all_cards(self.state) == (self.pack if is_dealt else Counter())

    @invariant()
    def tokens_are_one_fewer_than_live_seats(self):
        assert self.state.tokens_left >= 0
        assert self.state.tokens_left + len(set(self.state.holders)) == len(self.state.live) - 1

    @precondition(lambda self: not (self.state.variant.rounds and self.state.winners))
    @invariant()
    def those_who_are_out_hold_the_last_places(self):
        places = sorted(player.place for player in self.state.players if player.out)
        assert places == list(range(len(self.state.live) + 1, len(self.state.players) + 1))

    @invariant()
    def cards_go_to_the_next_live_seat_in_the_rounds_direction(self):
        live, direction = self.state.live, self.state.variant.direction
        is_left = direction == "left" or (direction == "alternate" and self.state.round % 2)
        order = live if is_left else live[::-1]
        if self.state.phase in ("playing", "scramble"):
            for giver, receiver in pairwise(order + order[:1]):
                assert pens.view(self.state, giver).passes_to == receiver
                assert pens.view(self.state, receiver).takes_from == giver

    @invariant()
    def an_action_is_listed_if_and_only_if_it_is_accepted(self):
        for seat, hand in enumerate(self.state.hands):
            tried = [*dict.fromkeys(map(str, hand))]
            tried += [card for card in CARDS if card not in tried][:2]
            options = [kind(seat, card) for kind in (pens.Choose, pens.Discard) for card in tried]
            options += [pens.Draw(seat, "stock"), pens.Draw(seat, "pile")]
            options += [pens.Feint(seat), pens.Grab(seat)]
            accepted = tuple(action for action in options if accepts(self.state, action))
            assert pens.legal_actions(self.state, seat) == accepted

    @invariant()
    def there_is_a_way_forward(self):
        listed = chain(*(pens.legal_actions(self.state, seat) for seat in self.state.live))
        cards_can_move = any(not isinstance(a, pens.Feint | pens.Grab) for a in listed)
        if due := pens.due(self.state):
            assert accepts(self.state, due)
        assert bool(due or cards_can_move) == (not self.state.winners)
        is_awaited = any(pens.view(self.state, seat).awaited for seat in self.state.live)
        assert bool(due or is_awaited) == (not self.state.winners)


TestGame = Game.TestCase
TestGame.settings = settings(stateful_step_count=25)
