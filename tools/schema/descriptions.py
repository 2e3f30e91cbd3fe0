"""The schema's descriptions. Most are the classes' own docstrings, less what only Python needs."""

import inspect
import re

from pens._engine.record import Record
from pens._saving.forms import SavedPlayer, SavedState
from pens._values.players import Player
from pens._values.state import State
from pens._values.view import View

_OF_KINDS = {
    "Action": "A move, by a player or by the host.",
    "Card": "A rank and a suit, with `T` for the ten. The joker is `Xx`.",
    "ClientAction": "What a client may send. It may leave out `seat`, since the host knows it.",
    "Event": "Something that a seat saw happen.",
    "Message": "What a client sends to a room: a move for a round, or a request for its seat back.",
    "Phase": "Where a game stands (rule 1.3). A round is in play in `playing` and `scramble`.",
    "SavedPlayer": "One seat's name and score, as a state stores them.",
    "Seat": "A player's place at the table, counted from 0.",
    "SeatAction": "A player's move, as it stands in a view's `legal`.",
    "TimedReach": "A hand that set out: its seat, its kind, how many actions had been played, "
    "its time, and when it was to land, or `null` for a bluff.",
}
_OF_KEYS = {
    "goal": "The name of what counts as a set.",
    "house_rules": "The names of a user's own rules, in the order that they apply.",
    "piles": "By the seat that discarded, oldest card first.",
    "players": "By seat.",
    "reshuffles": "How often the spent cards have become a new stock in this round.",
    "seed": "The text from which every shuffle follows. Keep it from players.",
    "sets": "Pairs of seat and hand, for the sets held at the first touch.",
    "times": "Pairs of seat and time. A time past 2^53, of either sign, is written as text.",
    "variant": "",  # with a description, generators would make a copy of its type at each use
}
# Those that do not list their attributes have them from another class.
_BORROWS_FROM: dict[type, type] = {View: State, SavedState: State, SavedPlayer: Player}
_ONLY_FOR_PYTHON = r" (See|Get one from|Start one with) `[^.]*\."


def of_kind(name: str, kind: type | None = None) -> str:
    if name in _OF_KINDS:
        return _OF_KINDS[name]
    summary, *_ = (inspect.getdoc(State if kind is SavedState else kind) or "").split("\n\n")
    return _for_json(summary)


def of_key(kind: type, key: str) -> str | None:
    if key in _OF_KEYS and (kind, key) != (Record, "times"):
        return _OF_KEYS[key]
    for owner in kind, _BORROWS_FROM.get(kind, kind):
        if entry := re.search(rf"^    {key}: (.*(\n {{8}}.*)*)", inspect.getdoc(owner) or "", re.M):
            return _for_json(entry[1])
        if isinstance(attribute := getattr(owner, key, None), property):
            return _for_json(attribute.__doc__ or "")
    return None


def _for_json(text: str) -> str:
    return re.sub(_ONLY_FOR_PYTHON, "", " ".join(text.split())).replace("`None`", "`null`")
