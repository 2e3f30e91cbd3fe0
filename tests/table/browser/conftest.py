from collections import defaultdict
from contextlib import ExitStack, closing

import pytest

from tests import conftest
from tests.table.browser.person import Profile
from tests.table.helpers import Line

browser = pytest.fixture(conftest.browser.__wrapped__, scope="package")


@pytest.fixture(scope="package")
def spare_profiles(browser):
    """By whether they have a touch screen. Making one takes longer than most tests do."""
    return defaultdict(list)


@pytest.fixture
def visit(browser, spare_profiles):
    """Opens a page in a browser profile of its own, and fails if any script on it throws."""
    profiles = []

    def open(url, way="mouse", **how):
        spare = spare_profiles[way == "touch"]
        profiles.append(spare.pop() if spare else Profile(browser, has_touch=way == "touch"))
        return profiles[-1].arrive(url, way, **how)

    yield open
    errors = [error for profile in profiles for error in profile.errors]
    for profile in profiles:
        profile.close_tabs()
        spare_profiles[profile.has_touch].append(profile)
    assert errors == []


@pytest.fixture
def seat_a_friend():
    """Someone whose page no test looks at needs only a socket, which is far quicker to open."""
    with ExitStack() as stack:

        def seat(link, name):
            url, _, id = link.partition("?table=")
            line = stack.enter_context(closing(Line(url, id)))
            line.say(do="sit", name=name)
            line.read_until(lambda message: message["name"])
            return line

        yield seat
