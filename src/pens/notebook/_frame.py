"""What the page draws. It is made from `News` alone, so it can hold no secret."""

from collections.abc import Iterator
from typing import Any

from .._pictures.playing import arm, card_svg, players_svg
from .._saving.writing import to_json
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
        "buttons": {button["name"]: button for button in _buttons(news)},
        "prompt": news.prompt,
        "has_set": news.has_set,
        "round": seen.round,
        "is_over": bool(seen.winners),
        "is_paused": news.paused == "host",
        "is_covered": seen.seat in news.covered,
        "deal_at": news.deal_at,
        "cover_at": news.cover_at,
        "now": news.now,
    }


def _buttons(news: News) -> Iterator[dict[str, Any]]:
    seen, seat = news.view, news.view.seat or 0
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
    """Its move is the first of its meanings that is legal, if any is."""
    moves = (to_json(move) for move in meanings if move in seen.legal)
    return {"name": name, "face": face, "move": next(moves, None)}
