"""Who plays what. Each function seats a table that leads to one corner of the rules."""

from contextlib import suppress
from itertools import product
from typing import Any, get_args

from .._values.cards import MAX_JOKERS
from .._values.errors import BadValue
from .._values.goal import GOALS
from .._values.passing import Ring, Stock
from .._values.presets import PRESETS
from .._values.shuffle import MAX_SEED_LENGTH
from .._values.variant import KNOBS, Variant
from .dice import Dice
from .protocol import Script

PLAIN_NAMES = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")
# Text that a careless port changes, or takes for other text: by case, by Unicode form, by escapes.
NAMES = (
    *PLAIN_NAMES,
    *("ann", "Zo\u00eb", "Rene\u0301", "\ufb01n", "fin", "\U0001f984", "\U00020bb7\u7530"),
    *(" Ivy ", 'J "K" \\', "<&>", "__proto__", "null", "0", "Player 1"),
)
_WORDS = (
    *("", "", "X", "OX", "PIG", "SPOONS", "ab", "a b", "\u00df\u00e9"),
    *("e\u0301e", "\u2764\ufe0f", "\U0001f437\U0001f434", "\U0001d40f\U0001d408G"),
)
_SEEDS = (
    *("", "0", "007", "-3", "1e3", "7.0", str(2**80 + 1), " 7 ", "Mixed/Case", "%s{i}$&\\"),
    *("caf\u00e9", "cafe\u0301", "\U0001f0cf\U0001f944", "two\nlines", "s" * MAX_SEED_LENGTH),
)
_TITLES = ("Pens", "Spoons", "Pig", "L\u00f6ffel \U0001f944")  # which say nothing of the rules
_TOKENS = ("pen", "spoon", "\U0001f58a")
_RANKS = ("", "", "3KJ8", "2", "T9", "KA", "A2", "23456789TJQKA")
_PACKS = ("", "", "", "A234567JQK", "789TJQKA", "3KJ8", "2A", "65432")


def _options(knob: str) -> tuple[str, ...]:
    return get_args(KNOBS[knob])


def _mixtures(*knobs: str) -> tuple[tuple[str, ...], ...]:
    return tuple(product(*map(_options, knobs)))


_STOCK_PLAY = ("starts", "draws", "pace", "when_empty")
_PLAYS = _mixtures(*_STOCK_PLAY)
_PLAYS_TO_THE_END = _PLAYS + tuple(play for play in _PLAYS if "reshuffle" in play)
_TABLE_SIZES = (2, 2, 3, 3, 3, 3, 4, 4, 4, 4, 5, 5, 6, 14)


class Setups:
    """Makes tables, with every value of every knob in its turn."""

    def __init__(self, dice: Dice, variants: tuple[Variant, ...]) -> None:
        self.dice, self.variants = dice, variants

    def asked_for(self) -> Script:
        """One of the `variants`, with fewer players if its pack cannot serve them."""
        variant = self.dice.pick_in_turn(self.variants)
        names, seed = self._names(self.dice.pick_in_turn(_TABLE_SIZES)), self._seed()
        tables = (Script(names[:seats], variant, seed) for seats in range(len(names), 2, -1))
        return next(filter(Script.can_start, tables), Script(names[:2], variant, seed))

    def preset(self) -> Script:
        variant = self.dice.pick_in_turn(tuple(PRESETS.values()))
        return Script(PLAIN_NAMES[: self.dice.pick_in_turn((3, 4))], variant, self._number())

    def any_table(self) -> Script:
        return self._game(self.dice.pick_in_turn(_TABLE_SIZES))

    def ring(self) -> Script:
        return self._game(self.dice.pick_in_turn((2, 3, 4, 4, 5)), passing=self._ring())

    def standings(self) -> Script:
        """Few lives, so that seats go out and games end."""
        scoring = _mixtures("ending", "next_dealer")
        ending, next_dealer = self.dice.pick_in_turn(scoring + scoring[:6])
        knobs = {"ending": ending, "next_dealer": next_dealer, "hand_size": 2}
        return self._game(self.dice.pick_in_turn((2, 3, 4, 4, 5, 5, 6)), **knobs)

    def small_stock(self) -> Script:
        """A matched stock, which is soon gone."""
        return self._running_out(matched=True, jokers=self.dice.pick_in_turn((1, 2, 3, 3, 4)))

    def whole_stock(self) -> Script:
        """One pack, for deals that stack most of it on the piles."""
        return self._running_out(jokers=self.dice.pick_in_turn((0, 0, 0, 1)))

    def _running_out(self, **pack: Any) -> Script:
        direction, play = self.dice.pick_in_turn(
            tuple(product(_options("direction"), _PLAYS_TO_THE_END))
        )
        passing = Stock(**pack, **_named(play), ranks=self.dice.pick_in_turn(_PACKS))
        size = self.dice.pick_in_turn((2, 2, 3, 3, 5))
        knobs = {"direction": direction, "hand_size": size, "lives": 9, "ending": "last_one"}
        return self._game(self.dice.pick_in_turn((3, 4, 4, 4)), passing=passing, **knobs)

    def _game(self, seats: int, **fixed: Any) -> Script:
        names, seed = self._names(seats), self._seed()
        while True:
            with suppress(BadValue):  # such as a goal that the pack cannot meet
                game = Script(names, Variant(**self._knobs() | fixed), seed)
                if game.can_start():
                    return game

    def _knobs(self) -> dict[str, Any]:
        pick_in_turn = self.dice.pick_in_turn
        return {
            "name": pick_in_turn(_TITLES),
            "passing": self._ring() if self.dice.chance(0.4) else self._stock(),
            "hand_size": pick_in_turn((2, 3, 4, 4, 5, 6, 7, 8)),
            "claim": pick_in_turn(_options("claim")),
            "word": pick_in_turn(_WORDS),
            "lives": pick_in_turn((None, None, None, None, 1, 2, 2, 3, 4)),
            "ending": pick_in_turn((*_options("ending"), "last_one")),
            "next_dealer": pick_in_turn(_options("next_dealer")),
            "token": pick_in_turn(_TOKENS),
            "direction": pick_in_turn(_options("direction")),
            "goal": GOALS[pick_in_turn((*GOALS, "of a kind", "of a kind", "of a kind"))],
            "rounds": pick_in_turn((None, None, None, None, None, 1, 2, 2, 3, 3, 4, 5)),
        }

    def _ring(self) -> Ring:
        return Ring(self.dice.pick_in_turn(_RANKS))

    def _stock(self) -> Stock:
        jokers = self.dice.pick_in_turn((0, 0, 0, 0, 0, *range(MAX_JOKERS + 1)))
        knobs: dict[str, Any] = {"jokers": jokers, "ranks": self.dice.pick_in_turn(_PACKS)}
        knobs |= self._stock_play()
        if jokers and self.dice.chance(0.3):
            return Stock(matched=True, **knobs)
        return Stock(packs=self.dice.pick_in_turn((None, None, None, 1, 2, 3, 6)), **knobs)

    def _stock_play(self) -> dict[str, Any]:
        return _named(self.dice.pick_in_turn(_PLAYS))

    def _names(self, seats: int) -> tuple[str, ...]:
        return tuple(self.dice.mixed(NAMES)[:seats])

    def _seed(self) -> str:
        return self.dice.pick_in_turn(_SEEDS) if self.dice.chance(0.5) else self._number()

    def _number(self) -> str:
        return str(self.dice.pick(range(10_000)))


def _named(play: tuple[str, ...]) -> dict[str, Any]:
    return dict(zip(_STOCK_PLAY, play, strict=True))
