"""A script that lends a temporary folder, and clears up after a process once its own input ends.

That happens however the marker ends, even if it is killed, and whatever the process is doing.
"""

import os
import signal
import subprocess
import sys
from contextlib import suppress
from tempfile import TemporaryDirectory


def main(process: int) -> None:
    with TemporaryDirectory(prefix="pens-", ignore_cleanup_errors=True) as folder:
        with suppress(OSError):  # the marker may have gone already
            os.write(1, os.fsencode(folder) + b"\n")
        sys.stdin.read()
        if sys.platform == "win32":
            subprocess.run(["taskkill", "/F", "/T", "/PID", str(process)], capture_output=True)
        else:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process, signal.SIGKILL)


if __name__ == "__main__":
    main(int(sys.argv[1]))
