import random
import re
from collections import Counter

from playwright.sync_api import expect

from tests.table.helpers import PATIENCE

expect.set_options(timeout=PATIENCE * 1000)


# The page's date stands still between a person's acts, so they alone say what is a double click.
# Long timers fire only when a test says, so a busy machine fades no notice and drops no line.
# A lost line is tried again sooner, unless the phone is locked, when it runs no timers.
INSTRUMENTS = """
    const [later, cancel] = [window.setTimeout, window.clearTimeout];
    let lastId = 0;
    window.longTimers = new Map();
    window.setTimeout = (task, wait, ...rest) => {
        const run = () => task(...rest);
        if (wait === 1000 && window.isLocked) return void (window.unlock = run);
        if (!(wait >= 5000)) return later(run, wait === 1000 ? 100 : wait);
        const id = --lastId;
        longTimers.set(id, { run, wait });
        return id;
    };
    window.clearTimeout = (id) => longTimers.delete(id) || cancel(id);
    window.date = 0;
    Date.now = () => window.date;
    window.sent = [];
    const send = WebSocket.prototype.send;
    WebSocket.prototype.send = function (text) {
        window.sent.push(JSON.parse(text));
        send.call(this, text);
    };
"""


class Profile:
    """One person's browser."""

    def __init__(self, browser, has_touch):
        self.context, self.has_touch, self.errors = (
            browser.new_context(has_touch=has_touch),
            has_touch,
            [],
        )
        self.context.add_init_script(INSTRUMENTS)
        self.context.on("weberror", lambda thrown: self.errors.append(thrown.error.message))
        self.tools = self.context.new_cdp_session(self.context.new_page())

    def arrive(self, url, way, size=(1024, 700), key=None):
        """With a `key`, they have a seat already."""
        origin = url.rpartition("/")[0]
        self.tools.send(
            "Storage.clearDataForOrigin", {"origin": origin, "storageTypes": "local_storage"}
        )
        page = self.context.new_page()
        page.set_viewport_size({"width": size[0], "height": size[1]})
        if key:
            name = "'pens ' + location.search.split('=')[1]"
            page.add_init_script(f"if (location.search) sessionStorage.setItem({name}, '{key}')")
        return Person(page, way).open(url)

    def close_tabs(self):
        for page in self.context.pages[1:]:
            page.close()
        self.errors.clear()


class Person:
    """Someone at a page, who plays by mouse, keyboard or touch."""

    def __init__(self, page, way):
        self.page, self.way, self.rng = page, way, random.Random(1)

    def open(self, url):
        self.page.goto(url)
        return self.connected()

    def connected(self):
        expect(self.page.locator("#reason:visible", has_text="Connecting")).to_have_count(0)
        return self

    def move_to(self, table):
        """With the same key, and without the cost of loading the page again."""
        self.page.evaluate(
            """table => {
                history.replaceState(null, "", `?table=${table}`);
                window.sent = [];
                document.getElementById("retry").click();
            }""",
            table,
        )
        return self.connected()

    def in_a_new_tab(self):
        return Person(self.page.context.new_page(), self.way).open(self.page.url)

    def duplicate(self):
        """A tab that a page opens gets a copy of its `sessionStorage`, as a duplicate does."""
        with self.page.expect_popup() as popup:
            self.page.evaluate("void window.open(location.href)")
        return Person(popup.value, self.way)

    def __getitem__(self, selector):
        return self.page.locator(selector)

    def pause(self):
        self.page.evaluate("window.date += 1000")

    def press(self, selector):
        self.pause()
        # Forced, since Playwright would otherwise wait for an `aria-disabled` button.
        self[selector].wait_for()
        (self[selector].tap if self.way == "touch" else self[selector].click)(force=True)

    def use(self, selector, key):
        if self.way == "keyboard":
            self.page.keyboard.press(key)
        else:
            self.press(selector)

    def ask_to_sit(self, name):
        self.page.get_by_label("Your name").fill(name)
        self.press("#sit button")

    def sit(self, name):
        self.ask_to_sit(name)
        expect(self["#leave"]).to_be_visible()
        return self

    def play(self, game):
        self.press(f'#menu b:text-is("Play {game}")')

    def hand(self):
        return self["#hand button"].evaluate_all("all => all.map(button => button.value)")

    def has_a_set(self):
        return len({card[0] for card in self.hand()}) == 1

    def part_with_the_worst_card(self):
        ranks = [card[0] for card in self.hand()]
        worst = min(range(len(ranks)), key=lambda i: (Counter(ranks)[ranks[i]], self.rng.random()))
        self.use(f"#hand button >> nth={worst}", str(worst + 1))

    def sees(self, text, where="#status"):
        expect(self[where]).to_have_text(text)
        expect(self[where]).to_be_in_viewport(ratio=1)

    def reads(self, where, pattern):
        expect(self[where]).to_contain_text(re.compile(pattern))
        expect(self[where]).to_be_visible()

    def middle_of(self, selector):
        box = self[selector].bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def click_at(self, spot):
        """With no pause since the last click."""
        (self.page.touchscreen.tap if self.way == "touch" else self.page.mouse.click)(*spot)

    def sent(self):
        return self.page.evaluate("window.sent")

    def moves_sent(self):
        messages = [sent["message"] for sent in self.sent() if sent["do"] == "play"]
        return [message["action"]["type"] for message in messages if "action" in message]

    def lock(self):
        self.page.evaluate("window.isLocked = true")

    def unlock(self):
        self.page.wait_for_function("Boolean(window.unlock)")
        self.page.evaluate("window.isLocked = false; window.unlock()")

    def reload(self):
        self.page.reload()
        return self.connected()
