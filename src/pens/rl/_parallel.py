"""The environment in which all agents act at once, and nobody can hold up the rest."""

from __future__ import annotations

import secrets
from collections.abc import Iterable, Iterator, Mapping
from random import Random
from typing import Any, ClassVar, Literal, TypeAlias

import numpy as np
from gymnasium import spaces
from pettingzoo import ParallelEnv  # type: ignore[import-untyped]

from .._clock.passes import Passes
from .._clock.timing import USUAL_TIMING
from .._engine.legal import due, legal_actions
from .._engine.step import Step, step
from .._engine.view import view
from .._rules.dealing import deal
from .._rules.joining import new_game
from .._values.actions import Discard, Eliminate, Grab, PassTick, Race, SeatAction
from .._values.checks import integer, one_of, short_repr, suggestion
from .._values.errors import BadValue, PensError
from .._values.players import Seat
from .._values.presets import PENS
from .._values.state import State, ends_a_round
from .._values.variant import Variant
from .._values.view import owed_moves
from ._policy import new_patience, patient_move
from ._spaces import (
    WAIT,
    Features,
    action_count,
    as_number,
    box_for,
    features_of,
    mask_of,
    state_features,
)

ByAgent: TypeAlias = dict[str, Any]
RenderMode: TypeAlias = Literal["ansi", "human"]
ObservationKind: TypeAlias = Literal["box", "dict"]


class parallel_env(ParallelEnv):  # type: ignore[misc]  # noqa: N801 (PettingZoo's name for it)
    """A whole game as a PettingZoo `ParallelEnv`, with the agents `player_0`, `player_1` and so on.

    An agent gets 1 for each round that it survives, and 1 more if it wins or shares a win.

    Args:
        variant: The game to play.
        players: How many play, or their names for `render`.
        max_cycles: How many steps a game may last. By default, only a stalled round truncates it.
        render_mode: `"ansi"` has `render` return the table as text; `"human"` prints every step.
        observation: `"box"` is an array, with the mask in `infos[agent]["action_mask"]`. `"dict"`
            holds the two together, as `observation` and `action_mask`.

    Attributes:
        game: The `State`, secrets included. Set it after a `reset` to start from another position
            of the same variant and seats, with a round in play.

    Raises:
        BadValue: If an argument is out of range, or the variant cannot seat so many.
    """

    metadata: ClassVar[dict[str, Any]] = {"name": "pens_v1", "render_modes": ["ansi", "human"]}

    def __init__(
        self,
        variant: Variant = PENS,
        players: int | Iterable[str] = 4,
        max_cycles: int | None = None,
        render_mode: RenderMode | None = None,
        *,
        observation: ObservationKind = "box",
    ) -> None:
        self.game = new_game(players, variant, seed=0)
        if max_cycles is not None and (integer(max_cycles) or 0) < 1:
            raise BadValue(
                f"max_cycles must be a whole number above 0, not {short_repr(max_cycles)}."
            )
        if render_mode is not None:
            one_of(render_mode, "render_mode", self.metadata["render_modes"])
        self.max_cycles, self.render_mode = max_cycles, render_mode
        self._is_box = one_of(observation, "observation", ("box", "dict")) == "box"

        self._seats = {f"player_{seat}": seat for seat in self.game.live}
        self.possible_agents = list(self._seats)
        self.agents: list[str] = []
        self._rng, self._is_seeded = Random(), False

        self.action_spaces = {a: spaces.Discrete(action_count(variant)) for a in self._seats}
        self.observation_spaces = {agent: self._new_observation_space() for agent in self._seats}
        self.state_space = box_for(state_features(self.game), self.game)

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        """A `Box` or a `Dict`, of one shape for all agents.

        Raises:
            BadValue: If there is no such agent.
        """
        return self.observation_spaces[self._as_agent(agent)]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        """`Discrete(57)`, or `Discrete(58)` if the variant has jokers.

        Raises:
            BadValue: If there is no such agent.
        """
        return self.action_spaces[self._as_agent(agent)]

    def reset(
        self, seed: int | str | None = None, options: dict[str, Any] | None = None
    ) -> tuple[ByAgent, ByAgent]:
        """Deal a new game. A seed fixes it and the games after it. `options` is not used.

        Raises:
            BadValue: If the seed is neither a whole number nor text.
        """
        is_seeded = self._is_seeded or seed is not None
        if seed is None:
            # SuperSuit runs copies of one environment, which must not all deal the same games.
            seed = self._rng.getrandbits(128) if is_seeded else secrets.randbits(128)
        self.game = deal(self._new_game(seed))
        self._rng, self._is_seeded = Random(str(seed)), is_seeded
        self._cycles, self._passes = 0, Passes(USUAL_TIMING.most_passes)
        self._patience = {seat: new_patience() for seat in self.game.live}
        self.agents = list(self.possible_agents)
        return self._observe({agent: {"masked": False, "overdue": False} for agent in self.agents})

    def step(
        self, actions: Mapping[str, int]
    ) -> tuple[ByAgent, ByAgent, ByAgent, ByAgent, ByAgent]:
        """Play one cycle. An agent waits if it is left out, or if its action is masked.

        Raises:
            BadValue: If there is no such agent or action. Nothing is played.
            PensError: Before the first `reset`.
        """
        if not self.game.round:
            raise PensError("Call reset before the first step.")
        if not isinstance(actions, Mapping):
            raise BadValue(f"The actions must be a mapping by agent, not {short_repr(actions)}.")
        for agent in actions:
            self._as_agent(agent)
        variant = self.game.variant
        numbers = {
            a: as_number(variant, actions.get(a, WAIT), f"{a}'s action") for a in self.agents
        }
        if not self.agents:  # black_death_v3 takes this step to learn that the game is over
            return {}, {}, {}, {}, {}

        before, moves, infos = self.game, [], {}
        for agent, number in numbers.items():
            move, infos[agent] = self._move_for(self._seats[agent], number)
            if move:
                moves.append(move)
        steps = list(play_cycle(before, moves, self._rng))
        self.game = steps[-1].state if steps else before
        self._cycles += 1
        is_too_long = (
            self._has_stalled(steps) if self.max_cycles is None else self._cycles >= self.max_cycles
        )

        rewards = {a: sum((reward_for(self._seats[a], s) for s in steps), 0.0) for a in self.agents}
        terminations = {a: self.game.players[self._seats[a]].place is not None for a in self.agents}
        # Even one who has just dropped out: RLlib ends an episode only on a flag that all share.
        truncations = dict.fromkeys(self.agents, bool(is_too_long) and not self.game.winners)
        observations, infos = self._observe(infos)
        self.agents = [a for a in self.agents if not (terminations[a] or truncations[a])]
        if self.render_mode == "human":
            self.render()
        return observations, rewards, terminations, truncations, infos

    def state(self) -> Features:
        """The whole table as an array in `state_space`, for a critic that may see every hand.

        Cards are counted in blocks of 53, with the joker last. Each seat from 0 has blocks for its
        hand, chosen card and pile, its eight numbers of an observation, and whether it dealt. Then
        come the stock's block, the tokens left, whether cards pass right, and any rounds to come.
        """
        return state_features(self.game)

    def render(self) -> str | None:
        """Print or return the table, as `render_mode` says. It shows every hand."""
        if self.render_mode == "human":
            print(self.game, end="\n\n")
        return str(self.game) if self.render_mode == "ansi" else None

    def _new_game(self, seed: int | str) -> State:
        return new_game([player.name for player in self.game.players], self.game.variant, seed=seed)

    def _has_stalled(self, steps: Iterable[Step]) -> bool:
        """Whether a room would now deal again. A scramble ends by itself, since grabs are owed."""
        is_at_the_limit = False
        for played in steps:
            if type(played.action) in (Discard, PassTick):
                is_at_the_limit = self._passes.count(played)
            elif ends_a_round(played.before, played.state):
                self._passes.by_seat.clear()
                is_at_the_limit = False
        return is_at_the_limit and not self.game.holders

    def _move_for(self, seat: Seat, number: int) -> tuple[SeatAction | None, dict[str, bool]]:
        game, legal = self.game, legal_actions(self.game, seat)
        grabs = [move for move in legal if type(move) is Grab]
        # Passing cards does nothing to end a scramble, and here no clock will.
        owed = grabs if game.holders else owed_moves(legal, game.chosen[seat])
        return patient_move(self._patience[seat], number, game, legal, owed, self._rng)

    def _observe(self, infos: ByAgent) -> tuple[ByAgent, ByAgent]:
        observations: ByAgent = {}
        for agent, info in infos.items():
            seen = view(self.game, self._seats[agent])
            features, mask = features_of(seen), {"action_mask": mask_of(seen.variant, seen.legal)}
            observations[agent] = features if self._is_box else {"observation": features} | mask
            info |= mask if self._is_box else {}
        return observations, infos

    def _new_observation_space(self) -> spaces.Space[Any]:
        box = box_for(features_of(view(self.game, 0)), self.game)
        mask = spaces.Box(0, 1, (action_count(self.game.variant),), np.int8)
        return box if self._is_box else spaces.Dict(observation=box, action_mask=mask)

    def _as_agent(self, agent: str) -> str:
        if not (isinstance(agent, str) and agent in self._seats):
            raise BadValue(
                f"There is no agent {short_repr(agent)}.{suggestion(agent, self._seats)}"
            )
        return agent


def play_cycle(state: State, moves: Iterable[SeatAction], rng: Random) -> Iterator[Step]:
    """Play the card moves and feints, then all the grabs as a tie, and then the host's moves."""
    grabs, others = {}, []
    for move in moves:
        if isinstance(move, Grab):
            grabs[move.seat] = 0
        else:
            others.append(move)
    rng.shuffle(others)  # at a free pace two may want the last card; favour no seat
    for move in others:
        if move in legal_actions(state, move.seat):
            yield (played := step(state, move))
            state = played.state
    if grabs:  # before the pass, so that a grab is judged on the hands that the agents saw
        yield (played := step(state, Race(grabs)))
        state = played.state
    while action := due(state):
        yield (played := step(state, action))
        state = played.state


def reward_for(seat: Seat, played: Step) -> float:
    """Never below 0: a learner that discounts would gain by putting off any penalty."""
    before, after = played.before, played.state
    was_scored = type(played.action) is Eliminate
    survived = was_scored and after.players[seat].losses == before.players[seat].losses
    return float(survived + (seat in after.winners))
