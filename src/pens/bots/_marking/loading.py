"""Running a student's file, finding the bot in it, and giving it the same chances as any other."""

import random
import sys
from collections.abc import Sequence
from importlib.machinery import SourceFileLoader
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import Any

from ..._values.actions import Action
from ..._values.checks import joined
from ..._values.errors import BadValue
from ..._values.events import Event
from ..._values.view import View
from .._bot import Bot
from .._reflexes import Reflexes


def run_file(file: Path) -> ModuleType:
    """Run a file as a module of its own, though other files may have the same name."""
    name = f"pens_bot_{len(sys.modules)}"
    spec: Any = spec_from_file_location(name, file, loader=SourceFileLoader(name, str(file)))
    module = sys.modules[name] = module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def bot_classes(module: ModuleType) -> dict[str, type[Bot]]:
    classes = {name: value for name, value in vars(module).items() if isinstance(value, type)}
    return {name: kind for name, kind in classes.items() if issubclass(kind, Bot)}


def only_bot_class(module: ModuleType) -> type[Bot]:
    """The one subclass of `Bot` that a module defines, and does not itself extend.

    Raises:
        BadValue: Whose text goes on from the file's name.
    """
    own = {kind for kind in bot_classes(module).values() if kind.__module__ == module.__name__}
    final = own - {base for kind in own for base in kind.__mro__[1:]}
    if len(final) != 1:
        found = joined(sorted(kind.__name__ for kind in final) or ["none"])
        raise BadValue(f"must define one subclass of Bot, but it defines {found}")
    return final.pop()


class StudentBot(Bot):
    """Plays the moves of a student's bot, so that any reflexes which that bot sets are ignored."""

    def __init__(self, kind: type[Bot], name: str | None = None) -> None:
        super().__init__(name)
        for reflex in Reflexes._fields:  # even one that `Bot` would refuse
            setattr(kind, reflex, getattr(Bot, reflex))
        self.bot = kind()

    def act(self, view: View, events: Sequence[Event], rng: random.Random) -> Action | None:
        settings = vars(self.bot)
        settings["_is_only_looking"] = self._is_only_looking
        settings["_fixed_jumpiness"] = self.jumpiness
        return self.bot.act(view, events, rng)


def global_seed(seed: str) -> int:
    """A number that follows from a seed, and from which the deals cannot be worked out."""
    return random.Random(f"global/{seed}").getrandbits(32)


def seed_globals(number: int) -> None:
    """Seed the generators that a bot may use in place of the `rng` that it is given."""
    random.seed(number)
    if numpy := sys.modules.get("numpy"):
        numpy.random.seed(number)
    if torch := sys.modules.get("torch"):
        torch.default_generator.manual_seed(number)
