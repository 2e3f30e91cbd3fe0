"""The state of a game.

It is held in three parts, by how often each changes, so that a card move copies little: the
`Table` changes between rounds, the `Progress` when a hand goes for a token, and the cards on every
move.
"""

from enum import StrEnum, auto
from typing import Any, TypeAlias, final

import attrs

from .cards import Card, Cards
from .drawn import Tabled
from .immutable import Immutable
from .players import Player, Seat, live_seats
from .seating import Neighbours, direction_in, neighbours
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
DEALT = (*IN_PLAY, Phase.ROUND_OVER)
_GAME_OVER = Phase.GAME_OVER  # looking up a member of an enum is slow before Python 3.12


class Reason(StrEnum):
    """How a round was lost."""

    TOO_SLOW = auto()
    FALSE_GRAB = auto()


@final
@attrs.frozen
class Outcome(Immutable):
    """How a round ended.

    Attributes:
        loser: Who lost it.
        reason: How.
        opener: Who touched a token first.
        sets: Pairs of seat and hand, for the sets held at that first touch.
        baited_by: At a false grab, the other seats that reached before the loser (rule 5.10).
    """

    loser: Seat
    reason: Reason
    opener: Seat
    sets: Sets
    baited_by: tuple[Seat, ...]


# Nothing changes these private parts either, but a frozen class takes three times as long to build.
@attrs.define(unsafe_hash=True, on_setattr=attrs.setters.NO_OP)
class Table:
    """What changes only between rounds, or at a reshuffle. The last three follow from the rest."""

    variant: Variant
    seed: str = attrs.field(repr=False)
    players: tuple[Player, ...]
    dealer: Seat = 0
    round: int = 0
    reshuffles: int = 0
    live: tuple[Seat, ...] = attrs.field(init=False, eq=False)
    passes_to: Neighbours = attrs.field(init=False, eq=False, repr=False)
    takes_from: Neighbours = attrs.field(init=False, eq=False, repr=False)

    def __attrs_post_init__(self) -> None:
        self.live = live_seats(self.players)
        self.passes_to, self.takes_from = neighbours(
            self.live, direction_in(self.variant, self.round)
        )

    def with_players(self, players: tuple[Player, ...], dealer: Seat) -> "Table":
        return Table(self.variant, self.seed, players, dealer, self.round)

    def with_round(self, round: int, reshuffles: int = 0) -> "Table":
        return Table(self.variant, self.seed, self.players, self.dealer, round, reshuffles)


@attrs.define(unsafe_hash=True, on_setattr=attrs.setters.NO_OP)
class Progress:
    """How far the round has got: its phase, and who has gone for a token."""

    phase: Phase
    holders: tuple[Seat, ...] = ()
    reaches: tuple[Seat, ...] = ()
    sets: Sets = ()  # as at the first touch, kept through the scramble for the outcome
    outcome: Outcome | None = None
    feinting: tuple[Seat, ...] = attrs.field(init=False, eq=False)

    def __attrs_post_init__(self) -> None:
        self.feinting = tuple(sorted({*self.reaches})) if self.reaches else ()


class _Unfrozen(Tabled):
    __slots__ = ("_progress", "_table", "chosen", "hands", "piles", "stock", "turn")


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
    _progress: Progress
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
    def seed(self) -> str:
        """As text. It fixes every shuffle, so keep it from the players until the game is over."""
        return self._table.seed

    @property
    def phase(self) -> Phase:
        """Where the game stands."""
        return self._progress.phase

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
        return len(self._table.live) - 1 - len(self._progress.holders)

    @property
    def holders(self) -> tuple[Seat, ...]:
        """The seats with a token, in the order taken."""
        return self._progress.holders

    @property
    def reaches(self) -> tuple[Seat, ...]:
        """The feinting seats in the order that they reached, each at its first and its latest."""
        return self._progress.reaches

    @property
    def feinting(self) -> tuple[Seat, ...]:
        """The seats that are reaching, in seat order."""
        return self._progress.feinting

    @property
    def outcome(self) -> Outcome | None:
        """How the round ended, from then until the next deal."""
        return self._progress.outcome

    @property
    def winners(self) -> tuple[Seat, ...]:
        """The live seats once the game is over; until then, none."""
        return self._table.live if self._progress.phase is _GAME_OVER else ()

    def __repr__(self) -> str:
        seats = f"{len(self.live)} of {len(self.players)} players"
        return f"<State: {self.variant.name}, round {self.round}, {self.phase}, {seats}>"


def receiver_from(state: State, seat: Seat) -> Seat:
    """The seat that gets a live seat's cards in this round (rule 1.7)."""
    return state._table.passes_to[seat]


def ends_a_round(before: State, after: State) -> bool:
    """Whether a move has ended the round in play, or called it off."""
    return before.phase in IN_PLAY and (after.phase not in IN_PLAY or after.round != before.round)


def reshuffles_of(state: State) -> int:
    """How often the spent cards have become a new stock in this round."""
    return state._table.reshuffles


def make_state(
    table: Table,
    progress: Progress,
    hands: tuple[Cards, ...],
    chosen: tuple[Card | None, ...],
    stock: Cards,
    piles: tuple[Cards, ...],
    turn: Seat | None,
) -> State:
    """`State(...)` in less than half the time: fill the slots, then freeze.

    The rules call the helpers below, each of which names what it changes.
    """
    state: Any = _Unfrozen()
    state._table, state._progress, state.turn = table, progress, turn
    state.hands, state.chosen = hands, chosen
    state.stock, state.piles = stock, piles
    state.__class__ = State
    frozen: State = state
    return frozen


def with_progress(state: State, progress: Progress) -> State:
    return make_state(
        state._table, progress, state.hands, state.chosen, state.stock, state.piles, state.turn
    )


def with_noticed_hands(
    state: State, holders: tuple[Seat, ...], feinting: tuple[Seat, ...]
) -> State:
    """A round in play as it looks to one who has not noticed every hand go for a token."""
    phase = Phase.SCRAMBLE if holders else Phase.PLAYING
    return with_progress(state, Progress(phase, holders, feinting))


def with_chosen(state: State, chosen: tuple[Card | None, ...]) -> State:
    return make_state(
        state._table, state._progress, state.hands, chosen, state.stock, state.piles, state.turn
    )


def with_passed_hands(state: State, hands: tuple[Cards, ...]) -> State:
    """The state after a pass, which uses up every choice."""
    chosen = (None,) * len(hands)
    return make_state(
        state._table, state._progress, hands, chosen, state.stock, state.piles, state.turn
    )


def with_cards(
    state: State,
    hands: tuple[Cards, ...],
    stock: Cards,
    piles: tuple[Cards, ...],
    turn: Seat | None,
) -> State:
    """The state after a draw or a discard."""
    return make_state(state._table, state._progress, hands, state.chosen, stock, piles, turn)


def with_round_ended(state: State, progress: Progress) -> State:
    """The cards stay to be shown, but nobody has a choice or a turn any more."""
    chosen = (None,) * len(state.hands)
    return make_state(state._table, progress, state.hands, chosen, state.stock, state.piles, None)


def dealt_table(
    table: Table,
    *,
    hands: tuple[Cards, ...],
    stock: Cards,
    piles: tuple[Cards, ...],
    turn: Seat | None,
) -> State:
    """A state at the start of a round."""
    return make_state(table, _JUST_DEALT, hands, (None,) * len(hands), stock, piles, turn)


def bare_table(table: Table, progress: Progress) -> State:
    """A state with no cards out."""
    empty = ((),) * len(table.players)
    return make_state(table, progress, empty, (None,) * len(empty), (), empty, None)


_JUST_DEALT = Progress(Phase.PLAYING)
