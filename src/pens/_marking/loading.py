"""Running a student's file in this process, and finding the bot in it."""

import sys
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import chdir, contextmanager
from importlib.machinery import SourceFileLoader
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from random import Random
from types import ModuleType
from typing import Any, TypeVar

from .._values.actions import Action
from .._values.checks import error_summary, joined
from .._values.errors import BadValue, PensError
from .._values.events import Event
from .._values.view import View
from ..bots._bot import FIXED_REFLEXES, Bot
from ..bots._watchdog import OutOfTime, Watchdog

T = TypeVar("T")


def run_file(file: Path, is_a_hand_in: bool) -> ModuleType:
    """Run a file as a module of its own, though other files may have the same name."""
    name = f"pens_bot_{len(sys.modules)}"
    spec: Any = spec_from_file_location(name, file, loader=SourceFileLoader(name, str(file)))
    module = sys.modules[name] = module_from_spec(spec)
    if is_a_hand_in:  # a model that `python bot.py` pickled looks for its classes there
        sys.modules["__main__"] = module
    # A time limit waits for an import to finish, and would take `exec_module` for one.
    exec(spec.loader.get_code(name), vars(module))
    return module


@contextmanager
def at_home(file: Path) -> Iterator[None]:
    """Load a hand-in from within its own folder, and then put the process back as it was."""
    main = sys.modules["__main__"]
    try:
        with chdir(file.parent):
            yield
    finally:
        sys.modules["__main__"] = main


def run_apart(file: Path, is_a_hand_in: bool, is_among_classmates: bool) -> ModuleType:
    """Run a file, and forget its helper modules, so that no other file gets them."""
    folder, known, usual_path = str(file.parent), set(sys.modules), sys.path
    # Among classmates its folder comes last, or one's statistics.py would hide Python's own.
    sys.path = [*usual_path, folder] if is_among_classmates else [folder, *usual_path]
    try:
        return run_file(file, is_a_hand_in)
    finally:
        added = {Path(place).resolve() for place in {folder, *sys.path} - {*usual_path}}
        own = {file.parent, *(place for place in added if place.is_relative_to(file.parent))}
        new = set(sys.modules) - known
        helpers = {name for name in new if _folders_of(sys.modules[name]) & own}
        for name in new:
            if name.partition(".")[0] in helpers:
                del sys.modules[name]
        sys.path = usual_path


def _folders_of(module: ModuleType) -> set[Path]:
    spec = getattr(module, "__spec__", None)
    if spec is None:
        return set()
    places = spec.submodule_search_locations or ([spec.origin] if spec.has_location else [])
    return {Path(place).parent.resolve() for place in places}


def run_student_code(
    name: str, file: Path, what: str, work: Callable[[], T], seconds: float | None
) -> T:
    """Do some work of a file's. However it fails, the error names the file and the line."""
    try:
        if seconds is None:
            return work()
        with (watchdog := Watchdog(seconds)).watching():
            return watchdog.call(work)
    except KeyboardInterrupt as interrupt:
        interrupt.add_note(f"{name} was being loaded.")
        raise
    except BaseException as error:
        is_late = isinstance(error, OutOfTime)
        frames = traceback.extract_tb(((is_late and error.__context__) or error).__traceback__)
        lines = [f", line {frame.lineno}" for frame in frames if frame.filename == str(file)]
        problem = f"took more than {seconds:g} s" if is_late else f"raised {error_summary(error)}"
        raise PensError(f"{name}{''.join(lines[-1:])}: {what} {problem}.") from error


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
    """Plays the moves of a student's bot, so that any of its `FIXED_REFLEXES` are ignored."""

    def __init__(self, kind: type[Bot], name: str | None = None) -> None:
        self._set_in_the_class = _changed_reflexes(kind)
        for reflex in FIXED_REFLEXES:  # even one that `Bot` would refuse
            setattr(kind, reflex, getattr(Bot, reflex))
        self.bot = kind()
        super().__init__(name)

    @property
    def jumpiness(self) -> float:
        return self.bot.jumpiness

    @jumpiness.setter
    def jumpiness(self, chance: float) -> None:
        self.bot.jumpiness = chance

    def ignored_reflexes(self) -> set[str]:
        return self._set_in_the_class | _changed_reflexes(self.bot)

    def _on_waking(
        self, view: View, events: Sequence[Event], rng: Random, is_only_looking: bool
    ) -> Action | None:
        return self.bot._on_waking(view, events, rng, is_only_looking)


def _changed_reflexes(bot: Bot | type[Bot]) -> set[str]:
    return {reflex for reflex in FIXED_REFLEXES if getattr(bot, reflex) != getattr(Bot, reflex)}
