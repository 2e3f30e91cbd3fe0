"""The card games Pens and Spoons, and their family, as pure functions on immutable state."""

import typing as _typing

from ._engine.apply import apply
from ._engine.legal import due, legal_actions
from ._engine.step import Step, step
from ._engine.view import view
from ._rules.dealing import deal, new_game, redeal
from ._rules.drawing import discard, draw
from ._rules.grabbing import feint, grab, race
from ._rules.passing import choose, pass_tick
from ._rules.scoring import eliminate, forfeit
from ._saving.reading import from_json, read_action, read_variant
from ._saving.record import Record, replay
from ._saving.writing import to_data, to_json
from ._values.actions import (
    Action,
    Choose,
    Deal,
    Discard,
    Draw,
    Eliminate,
    Feint,
    Forfeit,
    Grab,
    PassTick,
    Race,
    Redeal,
)
from ._values.cards import Card, cards
from ._values.errors import IllegalAction, PensError, Refusal
from ._values.events import (
    Chose,
    Dealt,
    Discarded,
    Drew,
    DroppedOut,
    Event,
    GameEnded,
    LifeLost,
    Passed,
    Reached,
    Reshuffled,
    RoundEnded,
    RoundVoided,
    TokenTaken,
)
from ._values.goal import OF_A_KIND, Goal
from ._values.passing import Ring, Stock
from ._values.players import Player
from ._values.presets import PENS, PRESETS, SPOONS
from ._values.state import Outcome, Phase, Reason, State
from ._values.variant import Variant
from ._values.view import View

__all__ = [
    "OF_A_KIND",
    "PENS",
    "PRESETS",
    "SPOONS",
    "Action",
    "Card",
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
    "IllegalAction",
    "LifeLost",
    "Outcome",
    "PassTick",
    "Passed",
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
    "State",
    "Step",
    "Stock",
    "TokenTaken",
    "Variant",
    "View",
    "apply",
    "cards",
    "choose",
    "deal",
    "discard",
    "draw",
    "due",
    "eliminate",
    "feint",
    "forfeit",
    "from_json",
    "grab",
    "legal_actions",
    "new_game",
    "pass_tick",
    "race",
    "read_action",
    "read_variant",
    "redeal",
    "replay",
    "step",
    "to_data",
    "to_json",
    "view",
]

if _typing.TYPE_CHECKING:
    from . import bots as bots
else:
    # `pens.bots` works after a plain `import pens`, but only those who use it wait for it.
    def __getattr__(name):
        if name != "bots":
            raise AttributeError(f"module 'pens' has no attribute {name!r}")
        from importlib import import_module

        return import_module("pens.bots")
