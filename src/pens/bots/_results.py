"""What a simulation found."""

import math
from collections import Counter
from typing import Any, TypeAlias, final

import attrs

from .._words.phrases import counted
from .._words.tables import columns, html_table, tagged

# Counts, keyed by what was counted and by bot (or, for "length", by the length). They are whole
# numbers, so they add up to the same in any order and on any machine.
Tally: TypeAlias = Counter[tuple[str, int]]

Z_95 = 1.959964


@final
@attrs.frozen(repr=False)
class Results:
    """The outcome of `simulate`. It prints, and shows in a notebook, as a table.

    The constructor is private.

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
    # A bot's error may hold an address, which differs from one process to the next.
    _first_errors: tuple[tuple[int, str], ...] = attrs.field(eq=False)

    @property
    def rounds(self) -> int:
        """Scored rounds."""
        return sum(count for _, count in self.round_lengths)

    @property
    def mean_round_length(self) -> float:
        """The mean of `round_lengths`, or 0 if no round was scored."""
        return sum(length * count for length, count in self.round_lengths) / (self.rounds or 1)

    @property
    def errors(self) -> dict[str, str]:
        """By name, the first error of each bot that had one, with the call that replays it."""
        return {self._names[bot]: message for bot, message in self._first_errors}

    @property
    def rows(self) -> list[dict[str, Any]]:
        """One dict for each bot, in the order given, as `pandas.DataFrame` takes them.

        The keys are `bot`, `games` (that it played), `wins`, `win_rate`, `win_low` and `win_high`
        (its 95% Wilson interval), `mean_place`, `rounds_lost`, `false_grabs`, `baits` (others'
        false grabs while it feinted), `mean_round_length` and `stalls` (the same in every row),
        `sets` (scored rounds in which it held one at the first touch), `opened` (those in which it
        touched first) and `errors` (games that it forfeited or could not finish). A bot that
        played no game has `None` for its win rate and mean place. All who share first place win,
        seats that share places get the mean of them, a forfeit is not a round lost, and a void
        round counts for nobody.
        """
        counts: Tally = Counter(dict(self._counts))
        rounds = {"mean_round_length": self.mean_round_length, "stalls": self.stalls}
        rows = []
        for bot, name in enumerate(self._names):
            games, wins = self.games - counts["sat_out", bot], counts["wins", bot]
            low, high = _wilson_interval(wins, games) if games else (0.0, 1.0)
            rows.append(
                {
                    "bot": name,
                    "games": games,
                    "wins": wins,
                    "win_rate": wins / games if games else None,
                    "win_low": low,
                    "win_high": high,
                    "mean_place": counts["half_places", bot] / 2 / games if games else None,
                    **{key: counts[key, bot] for key in ("rounds_lost", "false_grabs", "baits")},
                    **rounds,
                    **{key: counts[key, bot] for key in ("sets", "opened", "errors")},
                }
            )
        return rows

    def __repr__(self) -> str:
        rows = [_cells(row) for row in self.rows]
        table = columns(list(rows[0]), [list(row.values()) for row in rows])
        return "\n".join([self._summary(), table, *self._error_lines()])

    def _repr_html_(self) -> str:
        rows = [_cells(row) for row in self.rows]
        return (
            # The classes keep Jupyter from reading the text between two dollar signs as maths.
            '<div class="tex2jax_ignore mathjax_ignore">'
            f"{tagged('p', self._summary())}{html_table(rows[0], map(dict.values, rows))}"
            f"{tagged('p', *self._error_lines())}</div>"
        )

    def _summary(self) -> str:
        return (
            f"{self._game}: {counted(self.games, 'game')}, {counted(self.rounds, 'round')} of "
            f"{self.mean_round_length:.1f} passes on average, {counted(self.stalls, 'stall')}"
        )

    def _error_lines(self) -> list[str]:
        return [f"First error of {name}: {message}" for name, message in self.errors.items()]


def results(
    game: str, names: tuple[str, ...], tally: Tally, first_errors: dict[int, str]
) -> Results:
    games = tally["games", 0]
    sat_out = {("sat_out", bot): games - tally["played", bot] for bot in range(len(names))}
    counts = tuple(sorted({**tally, **sat_out}.items()))
    lengths = tuple((length, count) for (what, length), count in counts if what == "length")
    errors = tuple(sorted(first_errors.items()))
    return Results(games, tally["stalls", 0], lengths, game, names, counts, errors)


def _cells(row: dict[str, Any]) -> dict[str, str]:
    """A row as text, by heading."""
    return {
        "bot": row["bot"],
        "games": str(row["games"]),
        "wins": str(row["wins"]),
        "win rate": f"{row['win_rate']:.1%}" if row["games"] else "-",
        "95% interval": f"{row['win_low']:.1%} to {row['win_high']:.1%}",
        "mean place": f"{row['mean_place']:.2f}" if row["games"] else "-",
        "sets": str(row["sets"]),
        "opened": str(row["opened"]),
        "false grabs": str(row["false_grabs"]),
        "baits": str(row["baits"]),
        "errors": str(row["errors"]),
    }


def _wilson_interval(wins: int, games: int) -> tuple[float, float]:
    """Unlike the normal interval, it holds up for a bot that nearly always or never wins."""
    centre = wins + Z_95**2 / 2
    spread = Z_95 * math.sqrt(wins * (games - wins) / games + Z_95**2 / 4)
    scale = games + Z_95**2
    low = (centre - spread) / scale if wins else 0.0
    high = (centre + spread) / scale if wins < games else 1.0
    return low, high
