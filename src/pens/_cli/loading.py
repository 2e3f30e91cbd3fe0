"""Running someone's Python file, and blaming it for what goes wrong."""

import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout
from pathlib import Path
from types import ModuleType
from typing import TypeVar

from .._values.checks import error_summary
from .._values.errors import PensError
from ..bots._watchdog import OutOfTime, Watchdog
from .files import opened

T = TypeVar("T")


def module_of(file: str, path: Path, is_hand_in: bool, seconds: float | None) -> ModuleType:
    """Run a file as a module of its own, though other files may have the same name."""
    with opened(file, path) as source:
        code = source.read()
    module = ModuleType(f"pens_bot_{path.stem}_{len(sys.modules)}")
    module.__file__, sys.modules[module.__name__] = str(path), module
    with ExitStack() as stack:
        stack.enter_context(_neighbours_forgotten(path.parent))
        if is_hand_in:
            # Its folder comes last, or a classmate's statistics.py would hide Python's own.
            stack.callback(setattr, sys, "path", sys.path)
            sys.path = [*sys.path, str(path.parent)]
            stack.enter_context(redirect_stdout(sys.stderr))
        else:
            sys.path.insert(0, str(path.parent))
            stack.callback(sys.path.remove, str(path.parent))
        blamed(file, "loading it", lambda: exec(compile(code, file, "exec"), vars(module)), seconds)
    return module


def blamed(file: str, what: str, work: Callable[[], T], seconds: float | None) -> T:
    """Do some work of a file's. However it fails, the error names the file and the line."""
    try:
        if seconds is None:
            return work()
        with (watchdog := Watchdog(seconds)).watching():
            return watchdog.call(work)
    except KeyboardInterrupt as interrupt:
        interrupt.add_note(f"{file} was being loaded.")
        raise
    except OutOfTime as error:
        place = _place(file, error.__context__ or error)
        raise PensError(f"{place}: {what} took more than {seconds:g} s.") from error
    except BaseException as error:
        raise PensError(f"{_place(file, error)}: {what} raised {error_summary(error)}.") from error


def _place(file: str, error: BaseException) -> str:
    frames = traceback.extract_tb(error.__traceback__)
    return [file, *[f"{file}, line {at.lineno}" for at in frames if at.filename == file]][-1]


@contextmanager
def _neighbours_forgotten(folder: Path) -> Iterator[None]:
    """Forget what a file imports from its own folder, so that no other file gets it."""
    known = set(sys.modules)
    try:
        yield
    finally:
        new = set(sys.modules) - known
        local = {name for name in new if _lies_in(folder, sys.modules[name])}
        for name in new:
            if name.partition(".")[0] in local:
                del sys.modules[name]


def _lies_in(folder: Path, module: ModuleType) -> bool:
    if (spec := getattr(module, "__spec__", None)) is None:
        return False
    places = spec.submodule_search_locations or [spec.origin or ""]
    return any(Path(place).parent == folder for place in places)
