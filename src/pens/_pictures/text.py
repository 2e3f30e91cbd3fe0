"""The table in words: in columns for `print`, and in sentences for a screen reader."""

from .._values.cards import Cards, written
from .._values.checks import joined
from .._values.players import Seat
from .._words.phrases import counted
from .._words.tables import columns
from .scene import Scene, heading, notes, score, status


def as_text(scene: Scene) -> str:
    seen = scene.view
    rows = [
        [
            str(seat),
            seen.players[seat].name,
            " ".join(["??"] * seen.hand_sizes[seat]) if hand is None else written(hand),
            str(scene.chosen[seat] or ""),
            str(seen.pile_sizes[seat]) if scene.has_stock and seat in seen.live else "",
            score(seen, seat),
            ", ".join(notes(scene, seat)),
        ]
        for seat, hand in enumerate(scene.hands)
    ]
    table = columns(["seat", "name", "hand", "passes", "pile", "score", "notes"], rows)
    direction = "" if seen.variant.direction == "left" else _direction(scene)
    top = " ".join(filter(None, [f"{heading(seen)}.", status(seen), direction]))
    return "\n".join(filter(None, [top, table, _centre(scene)]))


def as_sentences(scene: Scene) -> str:
    """All that the picture shows below its heading and status."""
    seats = [_seat(scene, seat) for seat in range(len(scene.hands))]
    return " ".join(filter(None, [scene.caption, _direction(scene), *seats, _centre(scene)]))


def card_names(hand: Cards) -> str:
    return joined(card.name for card in hand) if hand else "no cards"


def _direction(scene: Scene) -> str:
    return f"Cards pass {scene.side}." if scene.side else ""


def _centre(scene: Scene) -> str:
    seen = scene.view
    stock = f", {counted(seen.stock_size, 'card')} in the stock" if scene.has_stock else ""
    return "" if seen.winners else f"On the table: {counted(seen.tokens_left, 'token')}{stock}."


def _seat(scene: Scene, seat: Seat) -> str:
    seen, hand, choice = scene.view, scene.hands[seat], scene.chosen[seat]
    facts = []
    if seen.hand_sizes[seat]:
        facts.append(card_names(hand) if hand else f"{seen.hand_sizes[seat]} cards face down")
    if scene.shows_a_set(seat):
        facts.append("a set")
    if choice:
        facts.append(f"passing the {choice.name}")
    if scene.piles and scene.piles[seat]:
        facts.append(f"pile, oldest first, of {card_names(scene.piles[seat])}")
    elif scene.has_stock and seat in seen.live:
        facts.append(f"pile of {counted(seen.pile_sizes[seat], 'card')}")
    if earned := score(seen, seat):
        facts.append(f"score {earned}")
    told = "; ".join(facts + notes(scene, seat))
    return f"Seat {seat}, {seen.players[seat].name}{': ' if told else ''}{told}."
