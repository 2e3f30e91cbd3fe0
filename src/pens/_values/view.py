"""What one seat knows of a game."""

from typing import final

import attrs

from .actions import Action
from .cards import Card, Cards
from .players import Player, Seat
from .state import Outcome, Phase
from .variant import Variant


@final
@attrs.frozen(repr=False)
class View:
    """All that a seat may know, and enough to draw its table (rule 7.1). Get one from `view`.

    It has the attributes of `State` except `hands`, `chosen`, `stock` and `piles`, and adds these.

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
    legal: tuple[Action, ...]

    def __repr__(self) -> str:
        viewer = "a spectator" if self.seat is None else f"seat {self.seat}"
        return f"<View for {viewer}: {self.variant.name}, round {self.round}, {self.phase}>"

    def __str__(self) -> str:
        from .._pictures.scene import as_text, scene_of

        return as_text(scene_of(self))

    def _repr_svg_(self) -> str:
        from .._pictures.table import table_svg

        return table_svg(self)
