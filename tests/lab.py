"""A real JupyterLab and a real marimo, kept apart from the user's settings and from the network.

Each is started once for all the tests, which write their notebooks into its folder.
"""

import json
import os
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

import pytest

JUPYTERLAB = [
    *(sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root"),
    *("--ip=127.0.0.1", "--port=0"),
    "--LabApp.extension_manager=readonly",
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
]
MARIMO = [sys.executable, "-m", "marimo", "run", ".", "--watch", "--headless"]
PATIENCE = 120_000  # milliseconds; only a test that fails waits so long


def at_home_in(folder):
    """The keywords with which to run a command of Jupyter's or marimo's."""
    homes = {f"JUPYTER_{name}_DIR": str(folder / name) for name in ("CONFIG", "DATA", "RUNTIME")}
    homes |= {f"XDG_{name}_HOME": str(folder / name) for name in ("CONFIG", "CACHE", "STATE")}
    env = os.environ | homes | {"MARIMO_SERVER_SKIP_UPDATE_CHECK": "1"}
    return {"cwd": folder, "env": env, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}


@contextmanager
def serving(command, folder, is_ready):
    with subprocess.Popen(command, **at_home_in(folder)) as server:
        try:
            while not is_ready():
                assert server.poll() is None, f"{command[2]} did not start"
                time.sleep(0.1)
            yield
        finally:
            server.terminate()  # so that it ends its kernels
            with suppress(subprocess.TimeoutExpired):
                server.wait(5)
            server.kill()  # a thread of its own sometimes keeps it from exiting


@pytest.fixture(scope="session")
def lab(tmp_path_factory):
    """Its folder, and a function from NAME to the address of NAME.ipynb there."""
    folder = tmp_path_factory.mktemp("lab")
    settings = folder / "CONFIG/lab/user-settings/@jupyterlab/apputils-extension"
    settings.mkdir(parents=True)  # or a question about news covers a corner of the page
    (settings / "notification.jupyterlab-settings").write_text('{"fetchNews": "false"}')
    with serving(JUPYTERLAB, folder, lambda: any(folder.glob("RUNTIME/jpserver-*-open.html"))):
        about = json.loads(next(folder.glob("RUNTIME/jpserver-*.json")).read_text())
        url, token = about["url"], about["token"]
        yield folder, lambda name: f"{url}lab/workspaces/{name}/tree/{name}.ipynb?token={token}"


@pytest.fixture(scope="session")
def marimo(tmp_path_factory):
    """Its folder, and a function from NAME to the address of NAME.py there, run as an app."""
    folder = tmp_path_factory.mktemp("marimo")
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    with serving([*MARIMO, f"--port={port}"], folder, lambda: is_listening(port)):
        yield folder, lambda name: f"http://127.0.0.1:{port}/?file={name}.py"


def is_listening(port):
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0
