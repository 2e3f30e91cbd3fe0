"""The manual's site, built strictly and read in a real browser."""

import re
import shutil
import subprocess
import sys
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import pytest
from playwright.sync_api import expect

from tools.site import gather

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
DESKTOP, PHONE = {"width": 1280, "height": 800}, {"width": 360, "height": 740}
NO_SEARCH = "Worker = class extends EventTarget { postMessage() {} }"  # indexing takes seconds
CUT_OFF_TABLES = """() => [...document.querySelectorAll('article table')]
    .filter(table => table.getBoundingClientRect().right
        > table.closest('article').getBoundingClientRect().right + 1
        || table.scrollWidth > table.clientWidth + 1)
    .map(table => table.innerText.slice(0, 60))"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    gather(folder)
    shutil.copy(ROOT / "mkdocs.yml", folder)
    subprocess.run([sys.executable, "-m", "zensical", "build", "--strict"], cwd=folder, check=True)
    return folder / "site"


@pytest.fixture(scope="module")
def site(folder):
    handler = partial(SimpleHTTPRequestHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


@pytest.fixture
def page(browser):
    with browser.new_page(viewport=DESKTOP) as page:
        page.set_default_timeout(120_000)
        yield page


def test_every_page_fits_a_desktop_and_a_phone_and_loads_nothing_from_elsewhere(page, folder, site):
    requests, faults, tables = [], [], 0
    page.on("request", lambda request: requests.append(request.url))
    page.add_init_script(NO_SEARCH)
    for file in sorted(folder.rglob("index.html")):
        name = file.relative_to(folder).as_posix()
        page.set_viewport_size(DESKTOP)
        page.goto(site + name)
        tables += page.locator("article table").count()
        faults += [f"{name} cuts off: {table}" for table in page.evaluate(CUT_OFF_TABLES)]
        page.set_viewport_size(PHONE)
        if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
            faults.append(f"{name} scrolls sideways on a phone")
    assert tables > 20
    assert faults == []
    assert [url for url in requests if not url.startswith((site, "data:"))] == []


def test_search_puts_first_what_a_reader_is_after(page, site):
    page.goto(site)
    page.get_by_role("button", name="Search").click()
    for query, address in [
        ("Room.submit", "/api/.*#pens.live.Room.submit$"),
        ("rule 5.3", "/rules/.*#53-the-first-touch-in-pens$"),
        ("rule 5.1", "/rules/.*#51-a-set$"),
        ("add a house rule", "/variants/.*#add-a-house-rule$"),
        ("marking", "/marking/[^#]*$"),
    ]:
        page.get_by_role("combobox").fill(query)
        first = page.locator("ol li a[href*='?h=']").first
        expect(first).to_have_attribute("href", re.compile(address), timeout=60_000)


def test_every_page_is_in_the_menu():
    menu = (ROOT / "mkdocs.yml").read_text(encoding="utf-8").split()
    assert [page.name for page in ROOT.glob("docs/*.md") if page.name not in menu] == []


def test_the_home_page_leads_to_the_readme_and_the_notebooks(page, site):
    page.goto(site)
    page.locator("article").get_by_role("link", name="README").click()
    assert "python3 -m venv" in page.inner_text("article")
    for notebook in ROOT.glob("examples/*.ipynb"):
        assert page.locator(f"nav a[href$='{notebook.stem}/']").count()
    page.goto(f"{site}examples/1-tour/")
    page.get_by_role("button", name="Next").first.click()
    assert page.locator("output").first.inner_text().startswith("2/")
