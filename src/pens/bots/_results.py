"""What a simulation found."""

import math
from collections import Counter
from typing import Any, TypeAlias, final

import attrs

from .._words.columns import columns
from .._words.phrases import counted

# Counts, keyed by what was counted and by bot (or, for "length", by the length). They are whole
# numbers, so they add up to the same in any order and on any machine.
Tally: TypeAlias = Counter[tuple[str, int]]

Z_95 = 1.959964


@final
@attrs.frozen(repr=False)
class Results:
    """The outcome of `simulate`. It prints as a table. The constructor is private.

    Attributes:
        games: Games played.
        stalls: Rounds that were called off and dealt again.
        round_lengths: Pairs of a length and how many scored rounds had it, shortest first. A length
            is the passes before the first touch: pass-ticks in a `Ring`, discards with a `Stock`.
    """

    games: int
    stalls: int
    round_lengths: tuple[tuple[int, int], ...]
    _game: str
    _names: tuple[str, ...]
    _counts: tuple[tuple[tuple[str, int], int], ...]

    @property
    def rounds(self) -> int:
        """Scored rounds."""
        return sum(count for _, count in self.round_lengths)

    @property
    def mean_round_length(self) -> float:
        """The mean of `round_lengths`."""
        return sum(length * count for length, count in self.round_lengths) / self.rounds

    @property
    def rows(self) -> list[dict[str, Any]]:
        """One dict for each bot, in the order given, as `pandas.DataFrame` takes them.

        The keys are `bot`, `games`, `wins`, `win_rate`, `win_low` and `win_high` (its 95% Wilson
        interval), `mean_place`, `rounds_lost`, `false_grabs`, `baits` (others' false grabs while
        it feinted), and, the same in every row, `mean_round_length` and `stalls`.
        """
        counts: Tally = Counter(dict(self._counts))
        rows = []
        for bot, name in enumerate(self._names):
            wins = counts["wins", bot]
            low, high = _wilson_interval(wins, self.games)
            rows.append(
                {
                    "bot": name,
                    "games": self.games,
                    "wins": wins,
                    "win_rate": wins / self.games,
                    "win_low": low,
                    "win_high": high,
                    "mean_place": counts["places", bot] / self.games,
                    "rounds_lost": counts["rounds_lost", bot],
                    "false_grabs": counts["false_grabs", bot],
                    "baits": counts["baits", bot],
                    "mean_round_length": self.mean_round_length,
                    "stalls": self.stalls,
                }
            )
        return rows

    def __repr__(self) -> str:
        summary = (
            f"{self._game}: {counted(self.games, 'game')}, {counted(self.rounds, 'round')} of "
            f"{self.mean_round_length:.1f} passes on average, {counted(self.stalls, 'stall')}"
        )
        cells = {
            "bot": "{bot}",
            "wins": "{wins}",
            "win rate": "{win_rate:.1%}",
            "95% interval": "{win_low:.1%} to {win_high:.1%}",
            "mean place": "{mean_place:.2f}",
            "false grabs": "{false_grabs}",
            "baits": "{baits}",
        }
        rows = [[cell.format(**row) for cell in cells.values()] for row in self.rows]
        return f"{summary}\n{columns(list(cells), rows)}"


def results(game: str, names: list[str], games: int, tally: Tally) -> Results:
    counts = tuple(sorted(tally.items()))
    lengths = tuple((length, count) for (what, length), count in counts if what == "length")
    return Results(games, tally["stalls", 0], lengths, game, tuple(names), counts)


def _wilson_interval(wins: int, games: int) -> tuple[float, float]:
    """Unlike the normal interval, it holds up for a bot that nearly always or never wins."""
    centre = wins + Z_95**2 / 2
    spread = Z_95 * math.sqrt(wins * (games - wins) / games + Z_95**2 / 4)
    scale = games + Z_95**2
    low = (centre - spread) / scale if wins else 0.0
    high = (centre + spread) / scale if wins < games else 1.0
    return low, high
