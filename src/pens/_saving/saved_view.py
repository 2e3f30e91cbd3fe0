"""The check of a view that has been read."""

from .._values.checks import text
from .._values.errors import BadValue
from .._values.players import as_names
from .._values.view import View


def check_view(view: View) -> None:
    """A view cannot be held to all the invariants, but it must be safe to draw."""
    seats = len(as_names([player.name for player in view.players]))
    for player in view.players:
        text(player.letters, "A player's letters", may_be_blank=True)
    shown_hands = view.hand_sizes if view.shown is None else view.shown
    if {len(view.hand_sizes), len(view.pile_sizes), len(shown_hands)} != {seats}:
        raise BadValue(f"hand_sizes, pile_sizes and shown must have {seats} items, one a seat.")
    hand_sizes = (*view.hand_sizes, len(view.hand), *map(len, view.shown or ()))
    if max(hand_sizes) > view.variant.hand_size + 1 or view.tokens_left >= seats:
        raise BadValue("There are more cards in a hand, or more tokens, than the game has.")
    named = [view.seat, view.dealer, view.turn, *view.live, *view.holders, *view.feinting]
    named += [*view.winners, *view.waiting_for]
    if outcome := view.outcome:
        named += [outcome.loser, outcome.opener, *outcome.baited_by, *dict(outcome.sets)]
    if (highest := max(seat or 0 for seat in named)) >= seats:
        raise BadValue(f"There is no seat {highest} at a table of {seats}.")
