"""Making up a game in real time, by playing it. Most of its times are chosen to coincide."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import count
from typing import Any

import attrs

from .._engine.step import Step
from .._saving.writing import to_data
from .._values.actions import (
    Action,
    AddPlayer,
    Deal,
    Draw,
    Eliminate,
    Feint,
    Forfeit,
    Grab,
    Penalize,
    Redeal,
)
from .._values.errors import BadValue
from .._values.state import Phase
from .._values.variant import Variant
from ..live import Timing
from .dice import Dice
from .host import Host, Kind
from .moves import any_seat, card_moves, newcomer, with_sets
from .protocol import compact, playing
from .setups import Setups
from .stacks import Stacker
from .timed import LAST_TIME, TimedScript, deliver
from .timed_drills import timed_drill

MESSAGES = 40
# Multiples of one length often add up to the same moment. Tenths have no exact double.
_BEATS = (0.25, 0.25, 0.1, 0.001)
_LENGTHS_IN_BEATS: dict[str, tuple[int | None, ...]] = {
    "reach": (1, 2, 2, 3),
    "stealth": (1, 2, 4, 8),
    "max_lag": (0, 1, 1, 2),
    "before_deal": (0, 1, 4),
    "after_round": (0, 1, 4),
    "idle": (None, 1, 2, 2, 4, 4, 6, 12),
    "longest_round": (None, 2, 4, 6, 12, 40, 40),
    "recovery": (0, 1, 2, 4, 8),
}
_MOST_PASSES = (None, 1, 1, 2, 2, 3, 200)
_OPENING_TIMES = (0, 0, 0, 0, 7.25, -2, -2, 1_700_000_000.1, LAST_TIME - 3)
_NUDGES = (-0.001, -0.0006, -0.0005, -0.0004, 0.0004, 0.0005, 0.0006, 0.001)
_CALLS = {"submit": 16, "advance": 3, "host": 3, "cover": 2, "resume": 2, "pause": 1, "unpause": 1}


def timed_games(seed: str, variants: tuple[Variant, ...] = ()) -> Iterator[TimedScript]:
    """Games without end. A room opens on part of an untimed game, and so in any phase."""
    dice = Dice(f"timed/{seed}")
    tables = (Setups.preset, Setups.any_table, Setups.standings)
    for number in count(1):
        if number % 5 == 0 and (drill := timed_drill(dice, variants, _timing(dice))):
            yield _Sender(drill.game, dice).play(drill.messages)
            continue
        kind = Kind(
            dice.pick_in_turn(tables), dice.pick_in_turn((0, 1, 1, 2, 3, 4, 6)), (0, 2), stacked=0.9
        )
        start = Host(kind, dice, variants).play()
        actions = tuple(
            result.action for _, _, result in playing(start) if isinstance(result, Step)
        )
        room = actions, _timing(dice), dice.pick_in_turn(_OPENING_TIMES)
        yield _Sender(TimedScript(start.players, start.variant, start.seed, *room), dice).play()


def _timing(dice: Dice) -> Timing:
    while True:
        beat, lengths = dice.pick_in_turn(_BEATS), dict[str, Any]()
        for name, counts in _LENGTHS_IN_BEATS.items():
            beats = dice.pick(counts)
            lengths[name] = beats and _nudged(beats * beat, dice)
        lengths["most_passes"] = dice.pick(_MOST_PASSES)
        with suppress(BadValue):  # such as a `max_lag` as long as the reach
            return Timing(**lengths)


def _nudged(seconds: float, dice: Dice) -> float:
    """Now and then a millisecond out, or on either side of where it would be rounded so."""
    return round(seconds + (dice.pick(_NUDGES) if dice.chance(0.12) else 0), 4)


class _Sender:
    """Sends the messages of one game. Each game leans to other calls, and to other moves."""

    def __init__(self, game: TimedScript, dice: Dice) -> None:
        self.game, self.dice, self.room = game, dice, game.room()
        self.calls = {call: weight * dice.pick((0, 1, 1, 2)) for call, weight in _CALLS.items()}
        self.calls["submit"] += 4
        self.feints, self.haste = dice.pick((0.1, 0.4, 0.8)), dice.pick((0.1, 0.4, 0.7))
        self.times = [game.now]

    def play(self, first: Sequence[dict[str, Any]] = ()) -> TimedScript:
        dice, messages = self.dice, [*map(compact, first)]
        for message in first:
            self.times += [time for time, _ in deliver(self.room, **message)["played"]]
        while len(messages) < MESSAGES:
            ends_pause = self.room.paused == "host" and dice.chance(0.5)
            call, now = "unpause" if ends_pause else dice.weighted(self.calls), self._time()
            for details in self._burst(call):
                item = deliver(self.room, call, now=now, **details)
                self.times += [time for time, _ in item["played"]]
                messages.append(compact({"call": call, "now": now, **details}))
        return attrs.evolve(self.game, moves=tuple(messages[:MESSAGES]))

    def _time(self) -> float:
        """Most often the same moment again, or one at which a timer may run out."""
        dice, latest = self.dice, max(self.times)
        if len(self.times) == 1 and dice.chance(0.2):  # what was due at the opening is still done
            self.times.append(latest)
            return -LAST_TIME - 1
        if dice.chance(0.03):
            return dice.pick((latest - 1, latest - 0.002, -LAST_TIME - 1))
        if not dice.chance(self.haste):
            timing = self.game.timing
            length = getattr(timing, dice.pick([*_LENGTHS_IN_BEATS])) or timing.reach
            latest = max(latest, dice.pick(self.times[-4:]) + length)
        self.times.append(_nudged(min(latest, LAST_TIME), dice))
        return self.times[-1]

    def _burst(self, call: str) -> Iterator[dict[str, Any]]:
        """The details of one or more such calls, all made at one moment."""
        dice, state = self.dice, self.room.state
        if call == "submit":
            yield from map(self._submission, self._moves())
        elif call == "host" and dice.chance(0.25):
            yield from ({"action": to_data(request), "wait": True} for request in self._queue())
        elif call == "host":
            for _ in range(dice.pick((1, 1, 3))):
                yield {"action": to_data(self._request()), "wait": dice.chance(0.5)}
        else:
            yield {"seat": any_seat(state, dice)} if call in ("cover", "resume") else {}

    def _submission(self, move: Action) -> dict[str, Any]:
        dice, round, most = self.dice, self.room.state.round, self.game.timing.max_lag
        lag = _nudged(dice.pick((0.001, most / 2, most, 3)), dice)
        return {
            "action": to_data(move),
            "round": dice.pick((round + 1, *[round, None] * 10)),
            "stealth": dice.chance(0.5),
            "lag": dice.pick((-1, -0.0004)) if dice.chance(0.03) else lag,
        }

    def _moves(self) -> Sequence[Action]:
        """A reach that follows a bluff has to wait, and a pass may change a hand that is out."""
        dice, state = self.dice, self.room.state
        free = [seat for seat in state.live if seat not in state.holders]
        movers = [seat for seat in state.live if card_moves(state, seat) and not state.chosen[seat]]
        with_a_set = [seat for seat in with_sets(state) if seat in free]
        seats = dice.pick((free, movers, movers, with_a_set, with_a_set, state.holders, ()))
        seat = dice.pick(seats) if seats else any_seat(state, dice)
        card = dice.pick((seat in state.live and card_moves(state, seat)) or [Draw(seat)])
        feint, grab = Feint(seat), Grab(seat)
        if dice.chance(self.feints):
            return dice.pick(([feint], [feint, feint], [feint, feint], [feint, grab]))
        if dice.chance(0.4 if seat in with_a_set else 0.7):
            return [card]
        others = [card_moves(state, each)[0] for each in movers if each != seat]
        return dice.pick(([grab], [grab], [card, grab, *others]))

    def _request(self) -> Action:
        dice, state = self.dice, self.room.state
        if state.phase is Phase.READY and dice.chance(0.5):
            return Stacker(state, dice).deal(with_piles=False)
        seat = any_seat(state, dice)
        requests = (
            Deal(),
            Redeal(),
            Redeal(),
            Forfeit(seat),
            Penalize(seat),
            newcomer(state, dice),
        )
        return dice.pick((*requests, dice.pick((Eliminate(), Grab(seat)))))

    def _queue(self) -> list[Action]:
        """Requests that wait together, so that one may give a name or a seat to the next."""
        dice, seats = self.dice, len(self.room.state.players)
        joins = newcomer(self.room.state, dice)
        later = (
            joins,
            AddPlayer(f"{joins.name} "),
            Penalize(seats),
            Forfeit(seats),
            Forfeit(seats + 1),
        )
        return [joins, *dice.mixed(later)[:3]]
