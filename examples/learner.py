"""Learn Pens by self-play in `pens.rl.parallel_env`, with NumPy alone.

python examples/learner.py [--games N] [--trials N] [--seed S]

The policy is a table with a preference for each kind of action in each situation. It starts at
zero, which is random play, and REINFORCE raises the preferences that were followed by more reward
than usual. Nothing tells it which cards to keep, or when to grab.
"""

import argparse

import numpy as np

import pens.rl
from pens.rl import FEINT, GRAB

PLAYERS = 4
DISCOUNT = 0.9
LEARNING_RATE = 0.05
BASELINE_RATE = 0.01

# From docs/learning.md: the first 52 actions and features are cards, by rank and then suit.
CARDS = 52
HOLDERS = slice(CARDS + 7, CARDS + 8 * PLAYERS, 8)

SITUATIONS = (5, 2)  # the most cards of one rank in hand, and whether a token has gone
KINDS = 8  # feint, grab or wait, or pass a card of a rank that is held 1, 2, 3 or 4 times


def read(observation, mask):
    """The situation, the actions that are open, and the kind of each."""
    of_rank = observation[:CARDS].reshape(13, 4).sum(axis=1).astype(int)
    actions = mask.nonzero()[0]
    kinds = [3 + of_rank[action // 4] if action < CARDS else action - FEINT for action in actions]
    return (of_rank.max(), int(observation[HOLDERS].any())), actions, kinds


class Learner:
    def __init__(self, rng):
        self.rng = rng
        self.preferences = np.zeros((*SITUATIONS, KINDS))
        self.usual_return = np.zeros(SITUATIONS)

    def __call__(self, observation, mask):
        return self.decide(observation, mask)[0]

    def decide(self, observation, mask):
        """An action, its situation, and the gradient of its log-probability."""
        situation, actions, kinds = read(observation, mask)
        weights = np.exp(self.preferences[situation][kinds])
        chances = weights / weights.sum()
        chosen = chances.cumsum()[:-1].searchsorted(self.rng.random())
        gradient = -np.bincount(kinds, chances, KINDS)
        gradient[kinds[chosen]] += 1
        return actions[chosen], situation, gradient

    def practise(self, env, seed):
        """Play every seat of one game, and then learn from each."""
        observations, infos = env.reset(seed=seed)
        histories = {agent: [] for agent in env.agents}
        while env.agents:
            decisions = {
                a: self.decide(observations[a], infos[a]["action_mask"]) for a in env.agents
            }
            actions = {agent: action for agent, (action, *_) in decisions.items()}
            observations, rewards, _, _, infos = env.step(actions)
            for agent, (_, situation, gradient) in decisions.items():
                histories[agent].append((situation, gradient, rewards[agent]))
        for history in histories.values():
            self.learn(history)

    def learn(self, history):
        earned = 0
        for situation, gradient, reward in reversed(history):
            earned = reward + DISCOUNT * earned
            surprise = earned - self.usual_return[situation]
            self.usual_return[situation] += BASELINE_RATE * surprise
            self.preferences[situation] += LEARNING_RATE * surprise * gradient


def rivals(rng):
    def random_play(observation, mask):
        return rng.choice(mask.nonzero()[0])

    def random_cards(observation, mask):
        """Far harder to beat, since it grabs exactly when it should."""
        (most_alike, token_gone), actions, _ = read(observation, mask)
        if mask[GRAB] and (most_alike == 4 or token_gone):
            return GRAB
        return rng.choice(actions[actions < CARDS])

    return {"random play": random_play, "random cards, sound grabs": random_cards}


def count_wins(env, hero, rival, trials):
    """The hero takes each seat in turn, on deals that it has not practised."""
    wins = 0
    for trial in range(trials):
        observations, infos = env.reset(seed=f"trial {trial}")
        seat = trial % PLAYERS
        own = env.possible_agents[seat]
        while own in env.agents:
            actions = {
                a: (hero if a == own else rival)(observations[a], infos[a]["action_mask"])
                for a in env.agents
            }
            observations, _, _, _, infos = env.step(actions)
        wins += seat in env.game.winners
    return wins


def with_interval(wins, trials, z=1.96):
    """A win rate and Wilson's 95% interval."""
    centre = (wins + z * z / 2) / (trials + z * z)
    margin = z * (wins * (trials - wins) / trials + z * z / 4) ** 0.5 / (trials + z * z)
    return f"{wins / trials:.1%} ({abs(centre - margin):.1%} to {centre + margin:.1%})"


def main():
    parser = argparse.ArgumentParser(description="Learn Pens by self-play.")
    parser.add_argument("--games", type=int, default=6000, help="how many games to practise")
    parser.add_argument("--trials", type=int, default=400, help="how many games in each test")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if min(options.games, options.seed) < 0 or options.trials < 1:
        parser.error("--games and --seed must be 0 or more, and --trials 1 or more")

    env, rng = pens.rl.parallel_env(pens.PENS, PLAYERS), np.random.default_rng(options.seed)
    learner = Learner(rng)
    print(f"Games won against {PLAYERS - 1} rivals, with 95% intervals. Even is {1 / PLAYERS:.0%}.")
    for games in 0, options.games:
        for game in range(games):
            learner.practise(env, f"practice {options.seed} {game}")
        for name, rival in rivals(rng).items():
            wins = count_wins(env, learner, rival, options.trials)
            print(f"After {games:,} games, against {name}: {with_interval(wins, options.trials)}")


if __name__ == "__main__":
    main()
