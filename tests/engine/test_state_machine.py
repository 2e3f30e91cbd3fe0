"""Games of any variant, with legal and illegal moves mixed, checked apart from the library."""

import copy
import pickle
from collections import Counter
from itertools import chain

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

import pens
from pens.testing import actions, variants

CARDS = [rank + suit for rank in "AKQJT98765432" for suit in "cdhs"]


def all_cards(state):
    return Counter(chain(*state.hands, state.stock, *state.piles))


def accepts(state, action):
    try:
        pens.apply(state, action)
    except pens.IllegalAction:
        return False
    return True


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
        charged = [
            seat
            for seat, (old, new) in enumerate(zip(before.players, self.state.players, strict=True))
            for _ in range(new.losses - old.losses)
        ]
        is_scored = before.phase == "round_over" and self.state.phase != "round_over"
        assert charged == ([before.outcome.loser] if is_scored else [])

    def check_new_pack(self):
        size = self.state.variant.hand_size
        if isinstance(self.state.variant.passing, pens.Ring):
            ranks = Counter(card.rank for card in self.pack.elements())
            assert list(ranks.values()) == [size] * len(self.state.live)
        else:
            assert len(self.pack) == 52
            assert len(set(self.pack.values())) == 1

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


TestGame = Game.TestCase
TestGame.settings = settings(stateful_step_count=25)
