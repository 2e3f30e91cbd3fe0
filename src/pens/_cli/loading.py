"""Running someone's Python file beside other people's, and blaming it for what goes wrong."""

import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import TypeVar

from .._values.checks import error_summary
from .._values.errors import PensError
from ..bots._marking.loading import run_file
from ..bots._watchdog import OutOfTime, Watchdog

T = TypeVar("T")


def run_apart(file: Path, is_among_classmates: bool) -> ModuleType:
    """Run a file, and forget its helper modules, so that no other file gets them."""
    folder, known, usual_path = str(file.parent), set(sys.modules), sys.path
    # Among classmates its folder comes last, or one's statistics.py would hide Python's own.
    sys.path = [*usual_path, folder] if is_among_classmates else [folder, *usual_path]
    try:
        return run_file(file)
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


def blamed(name: str, file: Path, what: str, work: Callable[[], T], seconds: float | None) -> T:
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
