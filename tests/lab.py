"""A real JupyterLab, kept apart from the user's settings and from the network."""

import json
import os
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

COMMAND = [
    *(sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root"),
    *("--ip=127.0.0.1", "--port=0"),
    "--LabApp.extension_manager=readonly",
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
]


def at_home_in(folder):
    """The keywords with which to run a Jupyter command."""
    homes = {f"JUPYTER_{name}_DIR": str(folder / name) for name in ("CONFIG", "DATA", "RUNTIME")}
    return {"cwd": folder, "env": os.environ | homes, "stderr": subprocess.DEVNULL}


@contextmanager
def jupyterlab(folder):
    """Gives a function from the name of a notebook in the folder to its address."""
    with subprocess.Popen(COMMAND, **at_home_in(folder)) as server:
        try:
            while not list(folder.glob("RUNTIME/jpserver-*-open.html")):
                assert server.poll() is None, "JupyterLab did not start"
                time.sleep(0.1)
            about = json.loads(next(folder.glob("RUNTIME/jpserver-*.json")).read_text())
            url, token = about["url"], about["token"]
            yield lambda name: f"{url}lab/workspaces/{name}/tree/{name}.ipynb?token={token}"
        finally:
            server.terminate()  # so that it ends its kernels
            with suppress(subprocess.TimeoutExpired):
                server.wait(15)
            server.kill()  # a thread of its own sometimes keeps it from exiting
