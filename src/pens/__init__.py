"""The card games Pens and Spoons, and their family, as pure functions on immutable state."""

import typing as _typing

from ._engine.apply import apply
from ._engine.legal import due, legal_actions
from ._engine.record import Record, TimedReach, replay
from ._engine.rows import move_rows, reach_rows, round_rows
from ._engine.step import Step, step
from ._engine.view import view
from ._rules.dealing import deal, redeal
from ._rules.drawing import discard, draw
from ._rules.grabbing import feint, grab, race
from ._rules.joining import add_player, new_game
from ._rules.passing import choose, pass_tick
from ._rules.scoring import eliminate, forfeit, penalize
from ._saving.reading import from_json, read_action, read_variant
from ._saving.writing import to_data, to_json
from ._values.actions import (
    Action,
    AddPlayer,
    Choose,
    Deal,
    Discard,
    Draw,
    Eliminate,
    Feint,
    Forfeit,
    Grab,
    PassTick,
    Penalize,
    Race,
    Redeal,
    SeatAction,
    Source,
)
from ._values.cards import JOKER, Card, CardLike, cards
from ._values.errors import BadValue, IllegalAction, PensError, Refusal
from ._values.events import (
    Chose,
    Dealt,
    Discarded,
    Drew,
    DroppedOut,
    Event,
    GameEnded,
    Joined,
    LifeLost,
    Passed,
    Reached,
    Reshuffled,
    RoundEnded,
    RoundVoided,
    TokenTaken,
)
from ._values.goal import GOALS, OF_A_KIND, Goal
from ._values.house_rule import HouseRule
from ._values.passing import Ring, Stock
from ._values.players import Player, Seat
from ._values.presets import PENS, PRESETS, SPOONS
from ._values.state import Outcome, Phase, Reason, State
from ._values.variant import Variant
from ._values.view import View
from ._words.describe import describe
from ._words.english import PHRASES
from ._words.narrator import narrate
from ._words.teaching import how_to_play

__version__ = "2.1.0"

__all__ = [
    "GOALS",
    "JOKER",
    "OF_A_KIND",
    "PENS",
    "PHRASES",
    "PRESETS",
    "SPOONS",
    "Action",
    "AddPlayer",
    "BadValue",
    "Card",
    "CardLike",
    "Choose",
    "Chose",
    "Deal",
    "Dealt",
    "Discard",
    "Discarded",
    "Draw",
    "Drew",
    "DroppedOut",
    "Eliminate",
    "Event",
    "Feint",
    "Forfeit",
    "GameEnded",
    "Goal",
    "Grab",
    "HouseRule",
    "IllegalAction",
    "Joined",
    "LifeLost",
    "Outcome",
    "PassTick",
    "Passed",
    "Penalize",
    "PensError",
    "Phase",
    "Player",
    "Race",
    "Reached",
    "Reason",
    "Record",
    "Redeal",
    "Refusal",
    "Reshuffled",
    "Ring",
    "RoundEnded",
    "RoundVoided",
    "Seat",
    "SeatAction",
    "Source",
    "State",
    "Step",
    "Stock",
    "TimedReach",
    "TokenTaken",
    "Variant",
    "View",
    "add_player",
    "apply",
    "cards",
    "choose",
    "deal",
    "describe",
    "discard",
    "draw",
    "due",
    "eliminate",
    "feint",
    "forfeit",
    "from_json",
    "grab",
    "how_to_play",
    "legal_actions",
    "move_rows",
    "narrate",
    "new_game",
    "pass_tick",
    "penalize",
    "race",
    "reach_rows",
    "read_action",
    "read_variant",
    "redeal",
    "replay",
    "round_rows",
    "sample_states",
    "step",
    "to_data",
    "to_html",
    "to_json",
    "to_svg",
    "view",
]


if _typing.TYPE_CHECKING:
    from . import bots as bots
    from . import live as live
    from ._pictures.replay import to_html
    from ._pictures.svg import to_svg
    from ._search.sampling import sample_states
else:
    # These all work after a plain `import pens`, but only those who use them wait for them.
    _LOADED_ON_USE = {
        "sample_states": "pens._search.sampling",
        "to_html": "pens._pictures.replay",
        "to_svg": "pens._pictures.svg",
    }

    def __getattr__(name):
        from importlib import import_module

        if name in ("bots", "live"):
            return import_module(f"pens.{name}")
        if name not in _LOADED_ON_USE:
            raise AttributeError(f"module 'pens' has no attribute {name!r}")
        globals()[name] = getattr(import_module(_LOADED_ON_USE[name]), name)
        return globals()[name]

    def __dir__():
        return sorted({*globals(), *_LOADED_ON_USE})
