"""What the page draws. Until the player is out it is made from `News`, and so holds no secret."""

from collections.abc import Iterator
from statistics import median
from typing import Any

from .._engine.record import Record
from .._engine.rows import reach_rows, round_rows
from .._pictures.playing import arm, card_svg, players_svg
from .._saving.writing import to_data
from .._values.actions import Action, Choose, Discard, Draw, Feint, Grab
from .._values.events import Reached, RoundEnded
from .._values.passing import Stock
from .._values.players import Seat
from .._values.view import View
from .._words.describe import describe
from .._words.phrases import counted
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


def verdict_in(news: News) -> str:
    """Why a round was lost, if this news tells of one."""
    ended = [event for event in news.events if isinstance(event, RoundEnded)][-1:]
    margins = [line for line in news.lines if line.endswith("too slow.")][-1:]
    return " ".join([*(f"Last round: {describe(event, news.view)}" for event in ended), *margins])


def summary_of(record: Record, seat: Seat) -> str:
    """What the record knows of a player's hand."""
    own = [row for row in reach_rows(record) if row["seat"] == seat]
    last_kind = {row["round"]: row["kind"] for row in own}
    baits = [last_kind.get(row["round"]) for row in round_rows(record) if seat in row["baited_by"]]
    bluffs = counted(sum(row["kind"] == "bluff" for row in own), "bluff")
    reactions = [row["reaction"] for row in own if row["reaction"] and row["kind"] != "bluff"]
    usual = f" Your usual reaction was {median(reactions):.2f} seconds." if reactions else ""
    return f"You made {bluffs}, and {baits.count('bluff')} worked.{usual}"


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
