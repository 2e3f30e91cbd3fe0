"""What one seat knows of a game."""

from typing import Any, final

import attrs

from .actions import CardMove, Grab, SeatAction
from .cards import Card, Cards
from .drawn import Tabled
from .players import Player, Seat
from .seating import Neighbours, direction_in, neighbours
from .state import IN_PLAY, Outcome, Phase
from .variant import Variant, is_set


class UnfrozenView(Tabled):
    """A view's slots, which `view` fills and then freezes: far faster than `View(...)`."""

    __slots__ = (
        *("variant", "phase", "round", "players", "live", "dealer", "turn", "tokens_left"),
        *("holders", "feinting", "outcome", "winners", "seat", "hand", "choice", "waiting_for"),
        *("hand_sizes", "stock_size", "pile_sizes", "shown", "legal", "__weakref__"),
    )


@final
@attrs.frozen(repr=False)
class View(UnfrozenView):
    """All that a seat may know, and enough to draw its table (rule 7.1). Get one from `view`.

    It has the attributes of `State` except `seed`, `hands`, `chosen`, `stock`, `piles` and
    `reaches`, and adds these.

    Attributes:
        seat: Whose view it is; `None` for a spectator.
        hand: The seat's own cards; empty for a spectator.
        choice: The card that the seat has picked to pass, if any.
        waiting_for: The seats yet to choose a card to pass.
        hand_sizes: By seat.
        stock_size: Cards in the stock.
        pile_sizes: By the seat that discarded.
        shown: All hands while the round is over, else `None` (rule 7.2).
        legal: The seat's `legal_actions`.
    """

    variant: Variant
    phase: Phase
    round: int
    players: tuple[Player, ...]
    live: tuple[Seat, ...]
    dealer: Seat
    turn: Seat | None
    tokens_left: int
    holders: tuple[Seat, ...]
    feinting: tuple[Seat, ...]
    outcome: Outcome | None
    winners: tuple[Seat, ...]
    seat: Seat | None
    hand: Cards
    choice: Card | None
    waiting_for: tuple[Seat, ...]
    hand_sizes: tuple[int, ...]
    stock_size: int
    pile_sizes: tuple[int, ...]
    shown: tuple[Cards, ...] | None
    legal: tuple[SeatAction, ...]

    @property
    def passes_to(self) -> Seat | None:
        """The seat that gets this one's cards; `None` unless it is in a round in play."""
        passes_to, _ = self._neighbours()
        return None if self.seat is None else passes_to.get(self.seat)

    @property
    def takes_from(self) -> Seat | None:
        """The seat whose cards this one gets; `None` unless it is in a round in play."""
        _, takes_from = self._neighbours()
        return None if self.seat is None else takes_from.get(self.seat)

    @property
    def has_set(self) -> bool:
        """Whether the hand is a set. Between a draw and a discard it never is (rule 5.2)."""
        return is_set(self.variant, self.hand)

    @property
    def awaited(self) -> bool:
        """Whether the game waits for this seat: for a card move, or for a grab in the scramble.

        A stealthy grab makes it true for every seat with no token, so do not show it to a player.
        """
        must_grab = self.holders and Grab in map(type, self.legal)
        return bool(must_grab or owed_moves(self.legal, self.choice))

    def _neighbours(self) -> tuple[Neighbours, Neighbours]:
        playing = self.live if self.phase in IN_PLAY else ()
        return neighbours(playing, direction_in(self.variant, self.round))

    def __repr__(self) -> str:
        viewer = "a spectator" if self.seat is None else f"seat {self.seat}"
        return f"<View for {viewer}: {self.variant.name}, round {self.round}, {self.phase}>"


def givers_in(view: View) -> tuple[Seat | None, ...]:
    """By seat, whose cards it gets in the round in play (rule 1.7)."""
    _, takes_from = view._neighbours()
    return tuple(map(takes_from.get, range(len(view.players))))


def with_legal(view: View, legal: tuple[SeatAction, ...]) -> View:
    """A copy that offers other moves, in a fraction of the time that `attrs.evolve` takes."""
    copy: Any = UnfrozenView()
    for name in View.__match_args__:
        setattr(copy, name, getattr(view, name))
    copy.legal, copy.__class__ = legal, View
    frozen: View = copy
    return frozen


def owed_moves(legal: tuple[SeatAction, ...], choice: Card | None) -> tuple[CardMove, ...]:
    """The card moves of which a seat owes one (rule 10.7). A choice once made may stand."""
    if choice or not legal:
        return ()
    # A feint, and then any grab, are listed last (rule 1.11).
    return legal[: -2 if type(legal[-1]) is Grab else -1]  # type: ignore[return-value]
