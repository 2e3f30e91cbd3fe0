"""What the page draws. It is made from `News` alone, so it can hold no secret."""

from collections.abc import Iterator
from typing import Any

from .._pictures.playing import arm, card_svg, players_svg
from .._saving.writing import to_data
from .._values.actions import Action, Choose, Discard, Draw, Feint, Grab
from .._values.events import Reached
from .._values.passing import Stock
from .._values.view import View
from ..live import News


def frame_of(news: News) -> dict[str, Any]:
    seen = news.view
    reached = {event.seat for event in news.events if isinstance(event, Reached)}
    return {
        "picture": str(players_svg(seen, news.takes_from)),
        "arms": "".join(arm(seen, seat) for seat in sorted(reached)),
        "buttons": {button["name"]: button for button in _buttons(seen)},
        "prompt": news.prompt,
        "has_set": news.has_set,
        "is_new": not seen.round,
        "is_over": bool(seen.winners),
        "is_out": bool(seen.winners) or seen.seat not in seen.live,
        "is_stopped": bool(news.paused),
        "deal_at": news.deal_at,
        "cover_at": news.cover_at,
        "hand_back_at": news.hand_back_at,
        "now": news.now,
    }


def _buttons(seen: View) -> Iterator[dict[str, Any]]:
    seat = seen.seat or 0
    if seen.winners or seat not in seen.live:
        return
    if isinstance(seen.variant.passing, Stock):
        yield _button(seen, "stock", card_svg(None), Draw(seat, "stock"))
        yield _button(seen, "pile", card_svg(None), Draw(seat, "pile"))
    chosen = seen.hand.index(seen.choice) if seen.choice else None
    for at, card in enumerate(seen.hand):
        button = _button(
            seen, f"card {at}", card_svg(card), Choose(seat, card), Discard(seat, card)
        )
        yield button | {"label": card.name, "is_chosen": at == chosen}
    yield _button(seen, "feint", "", Feint(seat))
    yield _button(seen, "grab", "", Grab(seat))
    yield _button(seen, "sneak", "", Grab(seat))


def _button(seen: View, name: str, face: str, *meanings: Action) -> dict[str, Any]:
    """Its move is the message for the first of its meanings that is legal, if any is."""
    message = {"round": seen.round, "stealth": name == "sneak"}
    moves = (message | {"action": to_data(move)} for move in meanings if move in seen.legal)
    return {"name": name, "face": face, "move": next(moves, None)}
