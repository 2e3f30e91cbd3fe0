"""One round of a `Ring` variant as an OpenSpiel game, for its solvers. Needs `open-spiel`.

Chance deals each hand as ranks. The seats then choose a rank to pass, one after another but in
secret, until someone has a set or the passes are used up. A seat knows only its own events.

The payoff is a model, since the race for the tokens is not played. It is the chance of being safe,
if those with a set are safe and the rest are equally likely to lose. If all have a set, or nobody
has, all are equally likely to lose. Suits are left out, so the goal must not depend on them.
"""

from collections import Counter
from itertools import combinations_with_replacement
from math import comb, prod

from pyspiel import Game, GameInfo, GameType, PlayerId, PrivateInfoType, State, sample_action

import pens


def ranks_of(cards):
    return "".join(sorted(card.rank for card in cards))


def setless(state):
    return [seat for seat in state.live if state.variant.goal.missing(state.hands[seat])]


class OneRound(Game):
    """A round for so many `players`, which is called off after so many `passes`."""

    def __init__(self, variant=pens.PENS, players=3, passes=2):
        if not isinstance(variant.passing, pens.Ring):
            raise ValueError(f"{variant.name} has a stock, but only a Ring can be solved here.")
        self.opening, self.passes = pens.new_game(players, variant, seed=0), passes
        self.pack = sorted(card for hand in pens.deal(self.opening).hands for card in hand)
        self.ranks = sorted(set(ranks_of(self.pack)))  # a player's action is a place in this list
        self.hands = [*map("".join, combinations_with_replacement(self.ranks, variant.hand_size))]
        kind = GameType(
            short_name="pens_round",
            long_name=f"One round of {variant.name}",
            dynamics=GameType.Dynamics.SEQUENTIAL,
            chance_mode=GameType.ChanceMode.EXPLICIT_STOCHASTIC,
            information=GameType.Information.IMPERFECT_INFORMATION,
            utility=GameType.Utility.CONSTANT_SUM,
            reward_model=GameType.RewardModel.TERMINAL,
            max_num_players=players,
            min_num_players=players,
            provides_information_state_string=True,
            provides_information_state_tensor=False,
            provides_observation_string=False,
            provides_observation_tensor=False,
        )
        sizes = GameInfo(
            num_distinct_actions=len(self.ranks),
            max_chance_outcomes=len(self.hands),
            num_players=players,
            min_utility=0.0,
            max_utility=1.0,
            utility_sum=players - 1.0,
            max_game_length=players * passes,
        )
        super().__init__(kind, sizes, {})

    def __reduce__(self):
        """OpenSpiel would store only the name of a game, and no game is registered under ours."""
        return OneRound, (self.opening.variant, len(self.opening.players), self.passes)

    def deal_of(self, ranks):
        """The deal that gives the seats these ranks, in order."""
        by_rank = {rank: [card for card in self.pack if card.rank == rank] for rank in self.ranks}
        cards, size = [by_rank[rank].pop() for rank in ranks], self.opening.variant.hand_size
        return pens.Deal(hands={seat: cards[seat * size :][:size] for seat in self.opening.live})

    def new_initial_state(self):
        return RoundState(self)

    def max_chance_nodes_in_history(self):
        return self.num_players()

    def make_py_observer(self, iig_obs_type=None, params=None):
        return Observer(
            iig_obs_type.private_info if iig_obs_type else PrivateInfoType.SINGLE_PLAYER
        )


class Steps(tuple):
    def __deepcopy__(self, memo):
        return self  # OpenSpiel copies a state at every move, and the library's values never change


def state_after(game, actions):
    state = game.new_initial_state()
    for action in actions:
        state.apply_action(action)
    return state


class RoundState(State):
    def __init__(self, game):
        super().__init__(game)
        self.dealt, self.chosen, self.steps, self.is_over = "", "", Steps(), False

    def __reduce__(self):
        return state_after, (self.get_game(), self.history())

    def resample_from_infostate(self, player, sampler):
        """A state that the player cannot tell from this one, for search. Others pass at random."""
        told = self.information_state_string(player), self.current_player()
        while True:
            state = self.get_game().new_initial_state()
            while len(state.history()) < len(self.history()) and not state.is_over:
                even = [
                    (action, 1 / len(state.legal_actions())) for action in state.legal_actions()
                ]
                odds = state.chance_outcomes() if state.is_chance_node() else even
                state.apply_action(sample_action(odds, sampler())[0])
            if (state.information_state_string(player), state.current_player()) == told:
                return state

    def current_player(self):
        player = len(self.chosen) if self.steps else PlayerId.CHANCE
        return PlayerId.TERMINAL if self.is_over else player

    def is_terminal(self):
        return self.is_over

    def chance_outcomes(self):
        game = self.get_game()
        left = Counter(ranks_of(game.pack)) - Counter(self.dealt)
        ways = [prod(comb(left[r], hand.count(r)) for r in set(hand)) for hand in game.hands]
        return [(action, count / sum(ways)) for action, count in enumerate(ways) if count]

    def _legal_actions(self, player):
        held = ranks_of(self.steps[-1].state.hands[player])
        return [action for action, rank in enumerate(self.get_game().ranks) if rank in held]

    def _apply_action(self, action):
        game = self.get_game()
        if self.steps:
            self.chosen += game.ranks[action]
        else:
            self.dealt += game.hands[action]
        if len(self.chosen) == len(game.opening.live):
            state, ranks = self.steps[-1].state, enumerate(self.chosen)
            cards = {s: card for s, rank in ranks for card in state.hands[s] if card.rank == rank}
            self._play(pens.step(state, pens.PassTick(cards)))
        elif len(self.dealt) == len(game.pack) and not self.steps:
            self._play(pens.step(game.opening, game.deal_of(self.dealt)))

    def _play(self, step):
        self.steps, self.chosen = Steps((*self.steps, step)), ""
        is_called_off = len(self.steps) > self.get_game().passes
        self.is_over = is_called_off or len(setless(step.state)) < len(step.state.live)

    def returns(self):
        if not self.is_over:
            return [0.0] * self.num_players()
        at_risk = setless(self.steps[-1].state) or range(self.num_players())
        return [1 - (seat in at_risk) / len(at_risk) for seat in range(self.num_players())]

    def _action_to_string(self, player, action):
        return (self.get_game().hands if player < 0 else self.get_game().ranks)[action]

    def __str__(self):
        return self.history_str()


class Observer:
    """An information state such as `0: AAKQ Q>K`: seat 0 was dealt that, gave a Q and got a K."""

    tensor, dict = None, {}

    def __init__(self, private_info):
        self.private_info = private_info

    def set_from(self, state, player):
        pass  # there are only strings

    def string_from(self, state, player):
        if self.private_info == PrivateInfoType.NONE:
            return f"{len(state.steps[1:])} passes"
        is_all = self.private_info == PrivateInfoType.ALL_PLAYERS
        seats = range(state.num_players()) if is_all else [player]
        return ", ".join(self._known_to(state, seat) for seat in seats)

    def _known_to(self, state, player):
        events = [event for step in state.steps for event in step.events(player)]
        hands = [ranks_of(e.hand) for e in events if isinstance(e, pens.Dealt)]
        passes = [f"{e.gave.rank}>{e.got.rank}" for e in events if isinstance(e, pens.Passed)]
        return " ".join([f"{player}:", *hands, *passes])
