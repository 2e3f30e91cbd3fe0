import os
import shutil

import pytest

from tests.lab import lab, marimo  # noqa: F401


@pytest.fixture(scope="module")
def browser():
    """Chromium: from $CHROMIUM, or the PATH, or else Playwright's own copy."""
    from playwright.sync_api import Error, sync_playwright  # only the browser tests wait for it

    names = ("chromium", "chromium-browser", "google-chrome")
    path = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
    local_only = ["--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
    with sync_playwright() as playwright:
        try:
            chromium = playwright.chromium.launch(executable_path=path, args=local_only)
        except Error:
            pytest.skip("the browser tests need Chromium, on the PATH or named by $CHROMIUM")
        yield chromium
        chromium.close()
