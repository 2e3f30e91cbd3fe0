"""A game as it is sent to a port, and the answer that the rules give."""

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

import attrs

from .._engine.legal import due
from .._engine.step import Step, step
from .._engine.view import view
from .._rules.joining import new_game
from .._saving.reading import from_json
from .._saving.writing import to_data, to_json
from .._values.actions import Action, Deal, PassTick, Race
from .._values.errors import IllegalAction, PensError
from .._values.state import State
from .._values.variant import Variant

DRILL_SEED = "7"
KEYS = ("error", "state", "due", "views", "events")
KEYS_BY_SEAT: dict[type[Action], tuple[str, ...]] = {
    Deal: ("hands", "piles"),
    PassTick: ("cards",),
    Race: ("times",),
}


class Move(NamedTuple):
    action: Action
    round: int | None = None
    is_brief: bool = False  # sent without the keys that an action may leave out
    text: str | None = None  # JSON to send instead: the action spelt otherwise, or spoilt

    def __str__(self) -> str:
        return f'{{"action":{action_text(self)},"round":{compact(self.round)}}}'


@attrs.frozen
class Opening:
    players: tuple[str, ...]
    variant: Variant
    seed: str

    def opening(self) -> State:
        return new_game(self.players, self.variant, seed=self.seed)

    def can_start(self) -> bool:
        with suppress(PensError):
            self.opening()
            return True
        return False

    def line_with(self, key: str, moves: Iterable[object], **more: object) -> str:
        """It is ASCII, so a port needs no care over encodings. The moves keep their spelling."""
        table = {"players": self.players, "variant": to_data(self.variant), "seed": self.seed}
        return f'{compact(table | more)[:-1]},"{key}":[{",".join(map(str, moves))}]}}'


@attrs.frozen
class Script(Opening):
    moves: tuple[Move, ...] = ()

    def question(self) -> str:
        """The line that a port is sent."""
        return self.line_with("moves", self.moves)

    def answer(self) -> str:
        """The line that a right port replies: an item for each move."""
        return f"[{','.join([_item(result) for _, _, result in playing(self)])}]"


def scripted(seats: int, variant: Variant, *moves: Action | Move) -> Script:
    """A drill: a game that is the same whatever seed is asked for."""
    names = tuple(f"P{seat}" for seat in range(seats))
    script = tuple(move if isinstance(move, Move) else Move(move) for move in moves)
    return Script(names, variant, DRILL_SEED, script)


def attempt(state: State, move: Move) -> Step | str:
    """The step that a move makes, or the code that refuses it."""
    try:
        action = from_json(Action, move.text) if move.text else move.action
        return step(state, action, round=move.round)
    except PensError as error:
        return code_of(error)


def code_of(error: PensError) -> str:
    return error.code.value if isinstance(error, IllegalAction) else "bad_value"


def playing(game: Script) -> Iterator[tuple[State, Move, Step | str]]:
    """Each move, with the state that it meets and what comes of it."""
    state = game.opening()
    for move in game.moves:
        result = attempt(state, move)
        yield state, move, result
        if isinstance(result, Step):
            state = result.state


def action_text(move: Move) -> str:
    if move.text:
        return move.text
    action: dict[str, Any] = to_data(move.action)
    if move.is_brief:
        action = {key: item for key, item in action.items() if key == "times" or _is_used(item)}
    return compact(action)


def compact(data: object) -> str:
    return json.dumps(data, separators=(",", ":"))


def _is_used(item: object) -> bool:
    return item is not None and item != []


def _item(result: Step | str) -> str:
    if isinstance(result, str):
        return f'{{"error":"{result}"}}'
    state, next_due = result.state, due(result.state)
    viewers = [*range(len(state.players)), None]
    views = to_json([view(state, seat) for seat in viewers])
    events = to_json([result.events(seat) for seat in viewers])
    due_text = to_json(next_due) if next_due else "null"
    return f'{{"state":{to_json(state)},"due":{due_text},"views":{views},"events":{events}}}'
