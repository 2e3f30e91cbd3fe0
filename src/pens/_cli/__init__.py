"""The `pens` command."""

import io
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from signal import SIGINT

from .._values.checks import printable
from .._values.errors import PensError
from .arguments import parse
from .files import is_a_closed_pipe
from .signals import signals_as_ctrl_c


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command. Whatever the user got wrong is one line on standard error."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a name that the terminal cannot show
    signals: list[int] = []
    try:
        with signals_as_ctrl_c(signals):
            status = 0
            with suppress(SystemExit):  # after --help or --version
                options = parse(sys.argv[1:] if arguments is None else list(arguments))
                status = options.command(options) or 0
            sys.stdout.flush()
            return status
    except KeyboardInterrupt as stop:
        notes = getattr(stop, "__notes__", [])
        return _give_up(128 + (signals or [SIGINT])[-1], *(["Stopped.", *notes] if notes else []))
    except (PensError, OSError) as error:
        if is_a_closed_pipe(error):
            return _give_up(1)
        return _give_up(2, str(error), *getattr(error, "__notes__", []))
    except MemoryError:
        return _give_up(2, "There is not enough memory.")


def _give_up(status: int, *sentences: str) -> int:
    lines = [f"pens: {printable(' '.join(sentences))}\n"] if sentences else []
    for stream, unwritten in (sys.stdout, []), (sys.stderr, lines):
        try:
            stream.writelines(unwritten)
            stream.flush()
        except OSError:  # Python would try again on its way out, and complain
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    return status
