"""What a picture of the table shows."""

import attrs

from .._engine.step import Step
from .._engine.view import view
from .._values.actions import SeatAction
from .._values.cards import Card, Cards
from .._values.passing import Stock
from .._values.players import Seat
from .._values.seating import Side, direction_in
from .._values.state import IN_PLAY, Phase, State
from .._values.variant import counts_losses, is_set, letters_of, lives_of
from .._values.view import View
from .._words.events import event_sentence
from .._words.narrator import about_the_charge, round_number, they
from .._words.phrases import counted
from .._words.prompts import result_so_far
from .._words.voice import Voice, onlooker


@attrs.frozen
class Scene:
    """A view, and the cards that lie face up. Nothing else can get into a picture.

    Attributes:
        hands: By seat; `None` where the hand is face down.
        chosen: By seat, the card picked for the pass, where that is known.
        piles: By seat; empty unless they are turned face up.
        caption: The move that led here, if the picture is of a step.
        has_status: Whether a sentence says how things stand.
    """

    view: View
    hands: tuple[Cards | None, ...]
    chosen: tuple[Card | None, ...]
    piles: tuple[Cards, ...] = ()
    caption: str = ""
    has_status: bool = True

    @property
    def has_stock(self) -> bool:
        is_dealt = any(self.view.hand_sizes)
        return is_dealt and isinstance(self.view.variant.passing, Stock)

    @property
    def side(self) -> Side | None:
        """Which way the cards go, while there are any on the table."""
        seen = self.view
        return direction_in(seen.variant, seen.round) if any(seen.hand_sizes) else None

    def shows_a_set(self, seat: Seat) -> bool:
        return is_set(self.view.variant, self.hands[seat] or ())


def scene_of(subject: View | State | Step, *, piles: bool = False) -> Scene:
    if isinstance(subject, Step):
        return attrs.evolve(scene_of(subject.state, piles=piles), caption=caption(subject))
    if isinstance(subject, State):
        open_piles = subject.piles if piles else ()
        return Scene(view(subject, None), subject.hands, subject.chosen, open_piles)
    is_own = [seat == subject.seat for seat in range(len(subject.players))]
    hands = tuple(subject.hand if own else None for own in is_own)
    chosen = tuple(subject.choice if own else None for own in is_own)
    return Scene(subject, subject.shown or hands, chosen)


def caption(played: Step) -> str:
    """A move in words, with its card, since the picture beside it shows every hand."""
    mover = played.action.seat if isinstance(played.action, SeatAction) else None
    return _told(played, mover, onlooker(view(played.state, None), tells_secrets=True))


def caption_for(played: Step, seen: View) -> str:
    """A move in words, as far as a seat saw it."""
    return _told(played, seen.seat, Voice(seen, seen.seat))


def _told(played: Step, witness: Seat | None, voice: Voice) -> str:
    sentences = (event_sentence(event, voice) for event in played.events(witness))
    return " ".join([*about_the_charge(played, voice), *sentences])


def heading(seen: View) -> str:
    variant = seen.variant
    if not seen.round:
        return variant.name
    return f"{variant.name}, round {round_number(variant, seen.round)}"


def status(seen: View) -> str:
    """How things stand, in a sentence."""
    voice = onlooker(seen) if seen.seat is None else Voice(seen, seen.seat)
    if result := result_so_far(voice):
        return result
    if seen.phase is Phase.READY:
        return f"{they([seen.dealer], 'are', voice)} to deal."
    if voice.you in seen.holders:
        return voice.say("prompt.safe", token=voice.token)
    if seen.holders:
        return f"{they(seen.holders[:1], 'have', voice)} {voice.token}: scramble!"
    if seen.turn is None:
        return "The round is in play."
    if seen.turn == voice.you:
        return "It is your turn."
    return voice.say("prompt.wait.turn", name=voice.name(seen.turn))


def score(seen: View, seat: Seat) -> str:
    """A player's letters, or their lives or losses where letters do not tell how many."""
    player, variant = seen.players[seat], seen.variant
    if counts_losses(variant) or (variant.rounds and seen.winners):
        letters_tell = variant.word and player.losses == len(letters_of(player.letters))
        return player.letters if letters_tell else counted(player.losses, "loss", "losses")
    if player.out or lives_of(variant) == (len(letters_of(variant.word)) or 1):
        return player.letters
    return f"{player.letters} {counted(player.lives_left, 'life', 'lives')}".strip()


def notes(scene: Scene, seat: Seat) -> list[str]:
    seen, player = scene.view, scene.view.players[seat]
    if player.place == 1:
        return ["winner"]
    if player.place:
        is_standings = seen.variant.rounds and seen.winners
        return [f"place {player.place}" if is_standings else f"out, place {player.place}"]
    has_lost = seen.phase is Phase.ROUND_OVER and seen.outcome and seen.outcome.loser == seat
    is_choosing = seen.phase in IN_PLAY and not scene.has_stock
    applies = {
        "dealer": seat == seen.dealer,
        "to play": seat == seen.turn,
        "ready": is_choosing and seat not in seen.waiting_for,
        "reaching": seat in seen.feinting,
        "safe": seat in seen.holders,
        "lost": has_lost,
    }
    return [note for note, is_so in applies.items() if is_so]
