"""Ending a process together with its children.

Run as a script, it also lends a temporary folder, and clears up once its own input ends. That
happens however its parent ends, even if it is killed. So it imports nothing of ours.
"""

import os
import signal
import subprocess
import sys
from contextlib import suppress
from tempfile import TemporaryDirectory


def kill_with_its_children(process: int) -> None:
    """The process must have been started in a group of its own."""
    if sys.platform == "win32":
        with suppress(OSError, subprocess.TimeoutExpired):
            command = ["taskkill", "/F", "/T", "/PID", str(process)]
            subprocess.run(command, capture_output=True, timeout=10)
        with suppress(OSError):  # if that failed, at least nobody waits for the process itself
            os.kill(process, signal.SIGTERM)
    else:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process, signal.SIGKILL)


def main(process: int) -> None:
    with TemporaryDirectory(prefix="pens-", ignore_cleanup_errors=True) as folder:
        with suppress(OSError):  # the parent may have gone already
            os.write(1, os.fsencode(folder) + b"\n")
        sys.stdin.read()
        kill_with_its_children(process)


if __name__ == "__main__":
    main(int(sys.argv[1]))
