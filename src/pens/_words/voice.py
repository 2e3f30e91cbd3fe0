"""The parts of a sentence, as they are said to one listener in one language."""

import re
from collections.abc import Mapping, Sequence

import attrs

from .._values.cards import JOKER, Card
from .._values.checks import whole_number
from .._values.players import Seat
from .._values.view import View
from .english import PHRASES

MOST_NAMES = 6

# As in "an egg" and "an hourglass", but "a unicorn" and "a euro".
_VOWEL_SOUND = re.compile(
    r"(?!u[b-df-hj-np-tv-z][aeiou]|eu|ew|one\b)[aeiou]|hour|hon[eo]s?[tur]|heir", re.I
)


def spelt(letters: Sequence[str]) -> str:
    """As in "P-I-G". A space would be lost between the hyphens."""
    return "-".join("_" if letter.isspace() else letter for letter in letters)


@attrs.frozen
class Wording:
    """A language: checked templates, which come before the English ones."""

    phrases: Mapping[str, str]

    def say(self, key: str, /, **fields: object) -> str:
        return (self.phrases.get(key) or PHRASES[key]).format(**fields)

    def listed(self, words: Sequence[str]) -> str:
        listed = words[0]
        for place, word in enumerate(words[1:], start=2):
            key = "list.end" if place == len(words) else "list.middle"
            listed = self.say(key, before=listed, next=word)
        return listed

    def count(self, key: str, count: int) -> str:
        return self._first_of(f"{key}.{count}", key, count=count)

    def one_token(self, token: str) -> str:
        """With its article: "a pen"."""
        with_vowel = ["token_with_vowel"] if _VOWEL_SOUND.match(token) else []
        return self._first_of(f"token.{token}", *with_vowel, "token", token=token)

    def _first_of(self, *keys: str, **fields: object) -> str:
        """The most special phrase there is. A caller's general one beats English's "1 life"."""
        book = self.phrases if any(key in self.phrases for key in keys) else PHRASES
        return next(book[key] for key in keys if key in book).format(**fields)


@attrs.frozen
class Voice(Wording):
    """Who is told, what they know of the table, and in whose words.

    Attributes:
        view: The table, for its names and its variant.
        you: The seat that is spoken to, if any.
        phrases: Checked templates, which come before the English ones.
        tells_secrets: Whether to name another seat's card, as a replay with open hands does.
        covered: Whether a bot has the listener's seat, and so made their moves.
    """

    view: View
    you: Seat | None
    phrases: Mapping[str, str] = attrs.Factory(dict)
    tells_secrets: bool = False
    covered: bool = False

    def about(self, seat: Seat, key: str, /, **fields: object) -> str:
        """A sentence whose subject is a seat, in the second person if that is the listener."""
        if seat == self.you:
            by_bot = self.covered and f"{key}.bot" in PHRASES
            return self.say(f"{key}.bot" if by_bot else f"{key}.you", **fields)
        return self.say(key, name=self.name(seat), **fields)

    def name(self, seat: Seat) -> str:
        players = self.view.players
        return self.called(players[whole_number(seat, "A seat", 0, len(players) - 1)].name)

    def called(self, name: str) -> str:
        """Another player's name, in quotes if it would be read as meaning the listener."""
        return self.say("name.quoted", name=name) if self.is_you(name) else name

    def is_you(self, name: str) -> bool:
        return name.strip().casefold() == self.say("name.you").casefold()

    def names(self, seats: Sequence[Seat], most: int = MOST_NAMES) -> str:
        """The seats in a list, the listener first, cut short at a large table."""
        words = [self.say("list.you")] if self.you in seats else []
        words += [self.name(seat) for seat in seats if seat != self.you]
        if len(words) > most:
            words[most - 1 :] = [self.count("others", len(words) - most + 1)]
        return self.listed(words)

    def card(self, card: Card | None) -> str:
        if card is None:
            return self.say("card.unseen")
        if card is JOKER:
            return self.say(f"card.{JOKER}")
        rank, suit = self.say(f"rank.{card.rank}"), self.say(f"suit.{card.suit}")
        return self._first_of(f"card.{card}", "card", rank=rank, suit=suit)

    def card_of(self, seat: Seat, card: Card | None) -> str:
        """A card that only its holder sees, even if the event was meant for someone else."""
        return self.card(card if seat == self.you or self.tells_secrets else None)

    @property
    def token(self) -> str:
        return self.one_token(self.view.variant.token)


def onlooker(view: View, *, tells_secrets: bool = False) -> Voice:
    """The voice of a report or a picture of a whole game. A player named "You" is its reader."""
    voice = Voice(view, None, tells_secrets=tells_secrets)
    named_you = (seat for seat, player in enumerate(view.players) if voice.is_you(player.name))
    return attrs.evolve(voice, you=next(named_you, None))
