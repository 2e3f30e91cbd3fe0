"""Lists of pairs as a sender may write them and an engine would not (rule 9.2)."""

import json
from collections.abc import Iterator
from typing import Any

import attrs

from .._values.actions import Action, Deal, Eliminate, Forfeit, Grab, PassTick, Race
from .._values.presets import PENS, SPOONS
from .._values.shuffle import shuffled
from .dice import Dice
from .protocol import DRILL_SEED, KEYS_BY_SEAT, Move, Script, action_text, compact, scripted

# Times as JSON. Languages differ over every kind here, and most of all where two kinds meet.
_SMALL_TIMES = """
    -9007199254740992 -9007199254740991 -2147483649 -10 -9.5 -9 -1e0 -1 -0.5 -1e-7 -5e-324
    -0.0 0 -0 0.0 0e0 1e-400 5e-324 1e-323 1e-50 1E-7 0.0000001 0.000001
    0.1 0.10000000000000001 0.10000000000000002 0.3 0.30000000000000004 0.5 5e-1
    0.9999999999999999 1 1.0 1.00000000000000001 1.0000000000000002 1.5 2 9 9.5 10 1e1 100 1E+2
    16777216 16777217 4294967296.5 1.7e12 1700000000000.001 4503599627370495.5 4503599627370496
    9007199254740991 9007199254740992 9007199254740992.0
""".split()  # noqa: SIM905 (as a list it would be a hundred lines)
_ANY_TIMES = f"""
    -1.7976931348623157e308 "-{10**40 + 1}" "-{10**40}" "-{10**23}" -1e23 "-{10**22}" -1e22
    "-9223372036854775809" "-9223372036854775808" -9007199254740994.0 "-9007199254740993"
    -9007199254740992 -1.5 "-1" -1 -0.5 -0.0 "0" 0 0.25 0.5 "9" 9.5 "10" 10 11
    9007199254740991 9007199254740992 "9007199254740992" 9007199254740993.0 "9007199254740993"
    9007199254740994.0 "9007199254740994" "9007199254740995" 9007199254740996.0 "{10**16 - 1}" 1e16
    "9223372036854775807" 9.223372036854775808e18 "18446744073709551617" 1e21 "{10**21}"
    1e23 "99999999999999991611392" "99999999999999991611393" "{10**23}" "{10**40}" "{10**40 + 1}"
    "{10**308}" 1e308 1.7976931348623157e308
""".split()


def unsorted(game: Script, dice: Dice) -> Script:
    """The same game, with the pairs of some moves out of seat order."""
    return attrs.evolve(game, moves=tuple(_unsorted(move, dice) for move in game.moves))


def _unsorted(move: Move, dice: Dice) -> Move:
    keys = [k for k in KEYS_BY_SEAT.get(type(move.action), ()) if len(getattr(move.action, k)) > 1]
    if move.text or not keys or dice.chance(0.5):
        return move
    data = json.loads(action_text(move))
    return move._replace(text=compact(data | {key: dice.mixed(data[key]) for key in keys}))


def time_drills() -> Iterator[Script]:
    """All the times in one race, each way round, and then a few at a time."""
    dice = Dice("times")
    for times in _SMALL_TIMES, _ANY_TIMES:
        yield _racing([times, times[::-1]])
        yield _racing([dice.mixed(times)[:4] for _ in range(30)])


def _racing(rows: list[list[str]]) -> Script:
    """Each row runs against the order of ties, so that two taken for equal change places."""
    seats = range(len(rows[0]))
    moves: list[Action | Move] = []
    for round, row in enumerate(rows, 1):
        order = reversed(shuffled(seats, f"tie/{round}", DRILL_SEED))
        times = dict(zip(order, sorted(row, key=_value), strict=True))
        pairs = ",".join(f"[{seat},{times[seat]}]" for seat in seats)
        race = Race({seat: _value(time) for seat, time in times.items()})
        text = f'{{"type":"race","times":[{pairs}]}}'
        moves += [Deal(hands={0: "Ac Ad"}), Move(race, text=text), Eliminate()]
    return scripted(len(seats), SPOONS.replace(hand_size=2, lives=len(rows)), *moves)


def _value(time: str) -> float:
    return int(time[1:-1]) if time.startswith('"') else float(time)


def repeat_drills() -> Iterator[Script]:
    """Each move would be accepted, but for one more pair, for a seat again or for a stranger."""
    deal = Deal(hands={0: "Ac Ad Ah As", 1: "Kc Kd Kh Ks"})
    passes, race = PassTick({0: "Ac", 1: "Kc", 3: "Qc"}), Race({0: 1, 1: 2, 2: 3})
    yield scripted(
        4,
        PENS,
        Forfeit(2),
        deal,
        *_repeating(passes, "cards", [0, "Ac"], [1, "Kd"], [3, "Qc"], [4, "Qc"]),
        *_repeating(race, "times", [0, 1], [1, 0.5], [2, 3], [4, 4]),
        Grab(0),
        *_repeating(race, "times", [0, 9], [1, 2]),
    )
    piles = Deal(piles={0: "2c", 1: ""})
    queens = ["Qc", "Qd", "Qh", "Qs"]  # a whole pack can spare them, so nothing else is wrong
    yield scripted(
        3,
        SPOONS,
        *_repeating(deal, "hands", [0, queens], [1, ["Kc", "Kd", "Kh", "Ks"]], [3, queens]),
        *_repeating(piles, "piles", [0, ["3c"]], [0, []], [1, []], [3, []]),
    )


def _repeating(action: Action, key: str, *pairs: list[Any]) -> Iterator[Move]:
    data = json.loads(action_text(Move(action)))
    for pair in pairs:
        for listed in [pair, *data[key]], [*data[key], pair]:
            yield Move(action, text=compact(data | {key: listed}))
