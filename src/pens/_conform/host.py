"""Making up one game, by playing it."""

from collections.abc import Callable
from itertools import cycle

import attrs

from .._values.actions import Action, Deal, Eliminate, Forfeit, Grab, Penalize, Redeal
from .._values.players import Seat
from .._values.state import IN_PLAY, Phase, reshuffles_of
from .._values.variant import Variant
from .dice import Dice
from .moves import card_move, feint, newcomer, touch, wild_move, with_sets
from .protocol import Move, Script, attempt
from .setups import Setups
from .stacks import Stacker


@attrs.frozen
class Kind:
    """A kind of game.

    Attributes:
        setup: Seats the table, unless variants are asked for.
        length: How many moves are accepted, unless the game ends first.
        rounds: How many card moves each round has before it is brought to an end. They repeat.
        upsets: The chance of a forfeit, a penalty or a newcomer, wherever one may come.
        stacked: The chance that a deal is stacked.
        piled: The chance that a stacked deal has piles.
    """

    setup: Callable[[Setups], Script]
    length: int
    rounds: tuple[int, ...]
    upsets: float = 0.1
    stacked: float = 0.7
    piled: float = 0.2


class Host:
    """Plays one game, and notes its moves. Before each good move it tries a few bad ones."""

    def __init__(self, kind: Kind, dice: Dice, variants: tuple[Variant, ...] = ()) -> None:
        self.kind, self.dice = kind, dice
        self.game = (Setups.asked_for if variants else kind.setup)(Setups(dice, variants))
        self.state = self.game.opening()
        self.moves: list[Move] = []
        self.moves_left = kind.length

    def play(self) -> Script:
        for card_moves in cycle(self.kind.rounds):
            self._start_round()
            self._move_cards(card_moves)
            self._end_round()
            if self._is_in(Phase.ROUND_OVER):
                leaves = self.dice.chance(self.kind.upsets)
                self._make(Forfeit(self._seat_that_matters()) if leaves else Eliminate())
            if not self._is_in(Phase.READY, *IN_PLAY):
                break
        self._try_wild_moves(4)
        return attrs.evolve(self.game, moves=tuple(self.moves))

    def _is_in(self, *phases: Phase) -> bool:
        return self.moves_left > 0 and self.state.phase in phases

    def _start_round(self) -> None:
        dice = self.dice
        while self._is_in(Phase.READY):
            if not dice.chance(self.kind.upsets * 2):
                self._make(self._deal())
            elif dice.chance(0.3):
                self._make(Forfeit(self._seat_that_matters()))
            elif dice.chance(0.5):
                self._make(Penalize(self._seat_that_matters()))
            else:
                self._make(newcomer(self.state, dice))

    def _deal(self) -> Deal:
        if not self.dice.chance(self.kind.stacked):
            return Deal()
        return Stacker(self.state, self.dice).deal(with_piles=self.dice.chance(self.kind.piled))

    def _move_cards(self, count: int) -> None:
        """Card play, with feints. It often goes on in a scramble, which a set opens at once."""
        dice = self.dice
        if not (count and self._is_in(*IN_PLAY)):
            return
        if len(self.state.live) > 2 and (sets := with_sets(self.state)) and dice.chance(0.6):
            self._make(Grab(dice.pick(sets)))
        for _ in range(count):
            if self.moves_left and dice.chance(min(0.3, 3 / count)):
                self._make(feint(self.state, dice))
            if self.moves_left:
                self._make(card_move(self.state, dice))

    def _end_round(self) -> None:
        dice, this_round = self.dice, self.state.round
        while self._is_in(*IN_PLAY) and self.state.round == this_round:
            # A void round must forget its reshuffles, and few rounds have any to forget.
            upsets = 0.5 if reshuffles_of(self.state) else self.kind.upsets / 4
            if dice.chance(max(0.06, upsets / 2)):
                self._make(Redeal())
            elif dice.chance(upsets):
                self._make(Forfeit(self._seat_that_matters()))
            elif dice.chance(0.2):
                self._make(feint(self.state, dice))
            elif self.state.holders and any(self.kind.rounds) and dice.chance(0.2):
                self._make(card_move(self.state, dice))
            else:
                self._make(touch(self.state, dice))

    def _seat_that_matters(self) -> Seat:
        """A live seat: often the dealer, or the last loser."""
        state = self.state
        seats = (state.dealer, state.outcome and state.outcome.loser)
        chosen = self.dice.pick((*seats, None, None, None))
        return chosen if chosen in state.live else self.dice.pick(state.live)

    def _make(self, action: Action) -> None:
        self._try_wild_moves(2)
        if self.dice.chance(0.05):
            self._try(self._move(action, is_stale=True), may_play=False)
        self._try(self._move(action, is_stale=False), may_play=True)

    def _try_wild_moves(self, count: int) -> None:
        for _ in range(count):
            action = wild_move(self.state, self.dice)
            self._try(self._move(action, is_stale=self.dice.chance(0.05)), may_play=False)

    def _move(self, action: Action, is_stale: bool) -> Move:
        now = self.state.round
        others = [round for round in (now - 1, now + 1, 0) if 0 <= round != now]
        claimed = self.dice.pick(others if is_stale else [None, None, now])
        return Move(action, claimed, is_brief=self.dice.chance(0.3))

    def _try(self, move: Move, may_play: bool) -> None:
        result = attempt(self.state, move)
        if isinstance(result, str):
            self.moves.append(move)
        elif may_play:
            self.moves.append(move)
            self.state, self.moves_left = result.state, self.moves_left - 1
