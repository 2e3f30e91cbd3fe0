"""The state of a game.

It is held in three parts, by how often each changes, so that a card move copies little: the
`Table` changes between rounds, the `Contest` when a hand goes for a token, and the cards on every
move.
"""

from enum import StrEnum, auto
from typing import Any, TypeAlias, final

import attrs

from .cards import Card, Cards
from .players import Player, Seat
from .variant import Variant

Sets: TypeAlias = tuple[tuple[Seat, Cards], ...]


class Phase(StrEnum):
    """Where a game stands (rule 1.3). A round is in play in `PLAYING` and `SCRAMBLE`."""

    READY = auto()
    PLAYING = auto()
    SCRAMBLE = auto()
    ROUND_OVER = auto()
    GAME_OVER = auto()


IN_PLAY = (Phase.PLAYING, Phase.SCRAMBLE)


class Reason(StrEnum):
    """How a round was lost."""

    TOO_SLOW = auto()
    FALSE_GRAB = auto()


@final
@attrs.frozen
class Outcome:
    """How a round ended.

    Attributes:
        loser: Who lost it.
        reason: How.
        opener: Who touched a token first.
        sets: Pairs of seat and hand, for the sets held at that first touch.
        baited_by: The other seats that were feinting at a false grab (rule 5.10).
    """

    loser: Seat
    reason: Reason
    opener: Seat
    sets: Sets
    baited_by: tuple[Seat, ...]


@attrs.frozen
class Table:
    variant: Variant
    seed: str = attrs.field(repr=False)
    players: tuple[Player, ...]
    dealer: Seat = 0
    round: int = 0
    reshuffles: int = 0
    live: tuple[Seat, ...] = attrs.field(init=False, eq=False)

    @live.default
    def _seats_still_in(self) -> tuple[Seat, ...]:
        return tuple(seat for seat, player in enumerate(self.players) if not player.out)


@attrs.frozen
class Contest:
    phase: Phase
    holders: tuple[Seat, ...] = ()
    feinting: tuple[Seat, ...] = ()
    sets: Sets = ()  # as at the first touch, kept through the scramble for the outcome
    outcome: Outcome | None = None


class _Unfrozen:
    __slots__ = ("_contest", "_table", "chosen", "hands", "piles", "stock", "turn")


@final
@attrs.frozen(repr=False, weakref_slot=False)
class State(_Unfrozen):
    """A whole game at one moment, secrets included. Start one with `new_game`.

    The constructor is private. Show a player their `view`, never the state.

    Attributes:
        hands: By seat; empty between rounds.
        chosen: By seat, the card picked for the next pass, or `None`.
        stock: The undealt cards, top first.
        piles: By the seat that discarded, oldest first.
        turn: Whose turn it is; `None` unless a round is in play at `pace="turns"`.
    """

    _table: Table
    _contest: Contest
    hands: tuple[Cards, ...]
    chosen: tuple[Card | None, ...]
    stock: Cards
    piles: tuple[Cards, ...]
    turn: Seat | None

    @property
    def variant(self) -> Variant:
        """The game being played."""
        return self._table.variant

    @property
    def phase(self) -> Phase:
        """Where the game stands."""
        return self._contest.phase

    @property
    def round(self) -> int:
        """Deals so far, void ones too: the first round is 1."""
        return self._table.round

    @property
    def players(self) -> tuple[Player, ...]:
        """By seat, whether in or out."""
        return self._table.players

    @property
    def live(self) -> tuple[Seat, ...]:
        """The seats still in the game."""
        return self._table.live

    @property
    def dealer(self) -> Seat:
        """Who dealt this round, or deals the next."""
        return self._table.dealer

    @property
    def tokens_left(self) -> int:
        """Tokens on the table (rule 1.2); between rounds, those of the next deal."""
        return len(self.live) - 1 - len(self.holders)

    @property
    def holders(self) -> tuple[Seat, ...]:
        """The seats with a token, in the order taken."""
        return self._contest.holders

    @property
    def feinting(self) -> tuple[Seat, ...]:
        """The seats that are reaching, in seat order."""
        return self._contest.feinting

    @property
    def outcome(self) -> Outcome | None:
        """How the round ended, from then until the next deal."""
        return self._contest.outcome

    @property
    def winners(self) -> tuple[Seat, ...]:
        """The live seats once the game is over; until then, none."""
        return self.live if self.phase is Phase.GAME_OVER else ()

    def __repr__(self) -> str:
        seats = f"{len(self.live)} of {len(self.players)} players"
        return f"<State: {self.variant.name}, round {self.round}, {self.phase}, {seats}>"

    def __str__(self) -> str:
        from .._pictures.scene import as_text, scene_of

        return as_text(scene_of(self))

    def _repr_svg_(self) -> str:
        from .._pictures.table import table_svg

        return table_svg(self)


def make_state(
    table: Table,
    contest: Contest,
    hands: tuple[Cards, ...],
    chosen: tuple[Card | None, ...],
    stock: Cards,
    piles: tuple[Cards, ...],
    turn: Seat | None,
) -> State:
    """`State(...)` in less than half the time, for players' moves: fill the slots, then freeze."""
    state: Any = _Unfrozen()
    state._table, state._contest, state.turn = table, contest, turn
    state.hands, state.chosen = hands, chosen
    state.stock, state.piles = stock, piles
    state.__class__ = State
    frozen: State = state
    return frozen


def bare_table(table: Table, contest: Contest) -> State:
    """A state with no cards out."""
    seats = len(table.players)
    return State(table, contest, ((),) * seats, (None,) * seats, (), ((),) * seats, None)
