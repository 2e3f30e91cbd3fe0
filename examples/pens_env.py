"""Any variant of pens as a PettingZoo parallel environment. docs/learning.md is its manual.

python examples/pens_env.py
"""

import random
from typing import ClassVar

import numpy as np
from gymnasium import spaces
from pettingzoo import ParallelEnv

import pens

CARDS = [pens.Card(rank, suit) for rank in "23456789TJQKA" for suit in "cdhs"]

# An action below 52 parts with that card of CARDS.
DRAW_STOCK, DRAW_PILE, FEINT, GRAB, WAIT = range(len(CARDS), len(CARDS) + 5)
ACTIONS = WAIT + 1

# An observation counts each card in hand, then has these for each seat, from the agent leftward.
SEAT_FEATURES = (
    "live",
    "lives_left",
    "hand_size",
    "pile_size",
    "turn",
    "chosen",
    "feinting",
    "holder",
)

_NUMBERS = {card: number for number, card in enumerate(CARDS)}


def number_of(action):
    match action:
        case pens.Choose() | pens.Discard():
            return _NUMBERS[action.card]
        case pens.Draw():
            return DRAW_STOCK if action.source == "stock" else DRAW_PILE
    return FEINT if isinstance(action, pens.Feint) else GRAB


def observe(view):
    seats = len(view.players)
    features = np.bincount([_NUMBERS[card] for card in view.hand], minlength=len(CARDS)).tolist()
    for seat in [(view.seat + offset) % seats for offset in range(seats)]:
        has_chosen = bool(view.waiting_for) and seat in view.live and seat not in view.waiting_for
        features += [seat in view.live, view.players[seat].lives_left, view.hand_sizes[seat]]
        features += [view.pile_sizes[seat], seat == view.turn, has_chosen]
        features += [seat in view.feinting, seat in view.holders]
    features += [view.stock_size, view.tokens_left]
    mask = np.zeros(ACTIONS, np.int8)
    mask[[WAIT, *map(number_of, view.legal)]] = 1
    return {"observation": np.array(features, np.float32), "action_mask": mask}


class PensEnv(ParallelEnv):
    metadata: ClassVar = {"name": "pens_v0", "render_modes": ["ansi", "human"]}

    def __init__(self, variant=pens.PENS, players=4, max_cycles=5000, render_mode=None):
        self.game = pens.new_game(players, variant, seed=0)
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise ValueError(f"render_mode must be 'ansi', 'human' or None, not {render_mode!r}.")
        if not isinstance(max_cycles, int | np.integer) or max_cycles < 1:
            raise ValueError(f"max_cycles must be a whole number above 0, not {max_cycles!r}.")
        self.max_cycles, self.render_mode = max_cycles, render_mode
        self.possible_agents = [f"player_{seat}" for seat in self.game.live]
        self.agents, self._seeds, self._cycles = [], random.Random(), 0
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents)}

        first_deal = pens.view(pens.deal(self.game), 0)
        cards = first_deal.stock_size + sum(first_deal.hand_sizes)
        most = max(cards, first_deal.players[0].lives_left)
        shape = observe(first_deal)["observation"].shape
        self.action_spaces = {agent: spaces.Discrete(ACTIONS) for agent in self._seats}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, most, shape, np.float32),
                action_mask=spaces.Box(0, 1, (ACTIONS,), np.int8),
            )
            for agent in self._seats
        }

    def observation_space(self, agent):
        return self.observation_spaces[agent]

    def action_space(self, agent):
        return self.action_spaces[agent]

    def reset(self, seed=None, options=None):
        if seed is None:
            seed = self._seeds.getrandbits(128)
        names = [player.name for player in self.game.players]
        self.game = pens.deal(pens.new_game(names, self.game.variant, seed=seed))
        self._seeds.seed(str(seed))
        self.agents, self._cycles = list(self.possible_agents), 0
        return self._observations(), {agent: {} for agent in self.agents}

    def step(self, actions):
        """Play one cycle: card moves, then feints, then all grabs as a tie. Then the host moves."""
        if not self.agents:
            return {}, {}, {}, {}, {}
        before, moves, infos = self.game, [], {}
        for agent in self.agents:
            number = actions.get(agent, WAIT)
            if number not in self.action_space(agent):
                raise ValueError(f"{agent}'s action must be from 0 to {WAIT}, not {number!r}.")
            legal = {number_of(a): a for a in pens.legal_actions(before, self._seats[agent])}
            infos[agent] = {"masked": int(number) not in (*legal, WAIT)}
            if int(number) in legal:
                moves.append(legal[int(number)])
        self._play(moves)
        self._cycles += 1

        rewards, terminations = {}, {}
        for agent in self.agents:
            then, now = (game.players[self._seats[agent]] for game in (before, self.game))
            rewards[agent] = float((now.place == 1) - (now.losses - then.losses))
            terminations[agent] = now.place is not None
        is_late = self._cycles >= self.max_cycles
        truncations = {agent: is_late and not terminations[agent] for agent in self.agents}
        observations = self._observations()
        self.agents = [a for a in self.agents if not (terminations[a] or truncations[a])]
        if self.render_mode == "human":
            self.render()
        return observations, rewards, terminations, truncations, infos

    def _play(self, moves):
        grabs = {move.seat: 0 for move in moves if isinstance(move, pens.Grab)}
        others = [move for move in moves if not isinstance(move, pens.Grab)]
        self._seeds.shuffle(others)  # at a free pace two may want the last card; favour no seat
        for move in others:
            if move in pens.legal_actions(self.game, move.seat):
                self.game = pens.apply(self.game, move)
        # Before the pass, so that a grab is judged on the hands that the agents saw.
        self.game = pens.apply(self.game, pens.Race(grabs))
        while action := pens.due(self.game):
            self.game = pens.apply(self.game, action)

    def _observations(self):
        return {agent: observe(pens.view(self.game, self._seats[agent])) for agent in self.agents}

    def render(self):
        if self.render_mode == "human":
            print(self.game, end="\n\n")
        return str(self.game) if self.render_mode == "ansi" else None


def sensible_policy(observation, rng, hand_size=4):
    """Collect the commonest rank, and grab with a set or once a token has gone."""
    features, mask = observation["observation"], observation["action_mask"]
    of_rank = features[: len(CARDS)].reshape(13, 4).sum(axis=1)
    seats = features[len(CARDS) : -2].reshape(-1, len(SEAT_FEATURES))
    has_set = of_rank.max() == of_rank.sum() == hand_size
    if mask[GRAB] and (has_set or seats[:, SEAT_FEATURES.index("holder")].any()):
        return GRAB
    if held := np.flatnonzero(mask[: len(CARDS)]).tolist():
        return min(held, key=lambda card: (of_rank[card // 4], rng.random()))
    return next(action for action in (DRAW_STOCK, DRAW_PILE, WAIT) if mask[action])


def main():
    env, rng = PensEnv(render_mode="ansi"), random.Random(1)
    observations, _ = env.reset(seed=1)
    while env.agents:
        actions = {agent: sensible_policy(observations[agent], rng) for agent in env.agents}
        observations, *_ = env.step(actions)
    print(env.render())


if __name__ == "__main__":
    main()
