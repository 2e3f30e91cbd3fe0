"""The `pens` command."""

import io
import os
import sys
from collections.abc import Sequence

from .._values.checks import printable
from .._values.errors import PensError
from .arguments import parse


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command. Whatever the user got wrong is one line on standard error."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a name that the terminal cannot show
    try:
        options = parse(arguments)
        for line in options.command(options):
            print(line)
        sys.stdout.flush()
    except BrokenPipeError:
        # As with `pens | head`. Python would otherwise complain again on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except (PensError, OSError) as error:
        print(f"pens: {printable(str(error))}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    return 0
