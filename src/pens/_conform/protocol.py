"""A game as it is sent to a port, and the answer that the rules give."""

import json
from collections.abc import Iterator
from typing import Any, NamedTuple

import attrs

from .._engine.legal import due
from .._engine.step import Step, step
from .._engine.view import view
from .._rules.joining import new_game
from .._saving.reading import from_json
from .._saving.writing import to_data, to_json
from .._values.actions import Action
from .._values.errors import BadValue, IllegalAction
from .._values.state import State
from .._values.variant import Variant

BAD_VALUE = "bad_value"
DRILL_SEED = "7"
KEYS = ("error", "state", "due", "views", "events")


class Move(NamedTuple):
    action: Action
    round: int | None = None
    is_brief: bool = False  # sent without the keys that an action may leave out
    text: str | None = None  # JSON to send instead: the action spelt otherwise, or spoilt


@attrs.frozen
class Game:
    players: tuple[str, ...]
    variant: Variant
    seed: str
    moves: tuple[Move, ...] = ()

    def opening(self) -> State:
        return new_game(self.players, self.variant, seed=self.seed)

    def checked(self) -> "Game":
        """The same game, or a `BadValue` if it cannot start."""
        self.opening()
        return self


def scripted(seats: int, variant: Variant, *moves: Action | Move) -> Game:
    """A drill: a game that is the same whatever seed is asked for."""
    names = tuple(f"P{seat}" for seat in range(seats))
    script = tuple(move if isinstance(move, Move) else Move(move) for move in moves)
    return Game(names, variant, DRILL_SEED, script)


def attempt(state: State, move: Move) -> Step | str:
    """The step that a move makes, or the code that refuses it."""
    try:
        action = from_json(Action, move.text) if move.text else move.action
        return step(state, action, round=move.round)
    except IllegalAction as error:
        return error.code.value
    except BadValue:
        return BAD_VALUE


def playing(game: Game) -> Iterator[tuple[State, Move, Step | str]]:
    """Each move, with the state that it meets and what comes of it."""
    state = game.opening()
    for move in game.moves:
        result = attempt(state, move)
        yield state, move, result
        if isinstance(result, Step):
            state = result.state


def question(game: Game) -> str:
    """The line that a port is sent. It is ASCII, so a port needs no care over encodings."""
    setup = compact({"players": game.players, "variant": to_data(game.variant), "seed": game.seed})
    return f'{setup[:-1]},"moves":[{",".join(map(move_text, game.moves))}]}}'


def move_text(move: Move) -> str:
    return f'{{"action":{action_text(move)},"round":{compact(move.round)}}}'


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


def answer(game: Game) -> str:
    """The line that a right port replies: an item for each move."""
    return f"[{','.join([_item(result) for _, _, result in playing(game)])}]"


def _item(result: Step | str) -> str:
    if isinstance(result, str):
        return f'{{"error":"{result}"}}'
    state, next_due = result.state, due(result.state)
    viewers = [*range(len(state.players)), None]
    views = to_json([view(state, seat) for seat in viewers])
    events = to_json([result.events(seat) for seat in viewers])
    due_text = to_json(next_due) if next_due else "null"
    return f'{{"state":{to_json(state)},"due":{due_text},"views":{views},"events":{events}}}'
