"""The terminal game, driven by Textual's pilot on a clock that the tests move."""

import asyncio
import html
import re
from pathlib import Path

import pytest
import terminal
from textual import events

import pens
from pens.bots import Bot, Collector

SLOW = Collector(move_time=1000, notice_time=1000, glance_time=1000)
LARGEST_HAND = pens.SPOONS.replace(hand_size=8, goal=pens.Goal("hard", lambda hand: 1))
EXAMPLES = Path(terminal.__file__).parent


class Terminal(terminal.Terminal):
    CSS_PATH = EXAMPLES / "terminal.tcss"

    def on_load(self):
        self.handled = asyncio.Event()

    def press(self, key):
        super().press(key)
        self.handled.set()


class Person:
    def __init__(self, variant, bots, name):
        self.now = 0.0
        state = pens.new_game([name, *"ABCDEFG"[: len(bots)]], variant, seed=1)
        self.app = Terminal(state, dict(enumerate(bots, 1)), lambda: self.now)

    async def wait(self, seconds):
        self.app.advance(seconds)
        await self.pilot.pause(0)

    async def send(self, event):
        """Waits until it is handled, where the pilot would guess from the processor's load."""
        self.app.handled.clear()
        self.app.post_message(event)
        await asyncio.wait_for(self.app.handled.wait(), 120)
        await self.pilot.pause(0)

    async def press(self, *keys):
        for key in keys:
            await self.send(events.Key(key, None))

    async def start(self):
        await self.press("space")
        await self.wait(0.8)

    async def click(self, name):
        await self.pilot.pause(0)
        assert await self.pilot.click(name)

    @property
    def screen(self):
        pieces = re.findall("<text[^>]*>([^<]*)", self.app.export_screenshot())
        return html.unescape("".join(pieces)).replace("\xa0", " ")

    @property
    def moves(self):
        return [move for move in self.app.room.record.actions if getattr(move, "seat", 1) == 0]


def playing(variant, *bots, name="Player"):
    def decorate(script):
        async def run():
            person = Person(variant, bots, name)
            async with person.app.run_test(size=(80, 24)) as person.pilot:
                await script(person)

        return lambda: asyncio.run(run())

    return decorate


@playing(pens.PENS, Collector(), Collector())
async def test_a_game_of_pens_by_keys(person):
    await person.wait(100)
    assert "Press Space to play" in person.screen
    await person.start()
    card = person.app.news.view.hand[2]
    await person.press("s", "9", "3")
    await person.wait(3)
    assert f"You pass the {card.name}" in person.screen
    await person.press("n", "space")
    await person.wait(100)
    assert person.moves == [pens.Choose(0, card)]
    await person.press("space")
    await person.wait(0.9)
    assert person.moves == [pens.Choose(0, card), pens.Grab(0)]
    assert "Next deal in 5 s" in person.screen
    await person.wait(1000)
    assert " wins." in person.screen


@playing(LARGEST_HAND, Collector())
async def test_the_largest_hand_fits_and_is_played_by_mouse(person):
    await person.click("#key-space")
    for source in "sp":
        await person.wait(6)
        await person.click(f"#key-{source}")
        await person.click("#key-9")
    await person.click("#key-g")
    await person.wait(0.5)
    kinds = [getattr(move, "source", type(move)) for move in person.moves]
    assert kinds == ["stock", pens.Discard, "pile", pens.Discard, pens.Feint, pens.Grab]


@playing(LARGEST_HAND.replace(lives=2), Collector(move_time=0.1, notice_time=1000))
async def test_every_key_with_caps_lock_on(person):
    await person.start()
    for key, source in zip("123456789", "SPSPSPSPS", strict=True):
        await person.wait(1)
        await person.press(source)
        card = person.app.news.view.hand[int(key) - 1]
        await person.press(key)
        drawn, discarded = person.moves[-2:]
        assert (drawn.source[0].upper(), discarded.card) == (source, card)
    for key in "RFGN":
        await person.press(key)
        await person.wait(6)
    kinds = [type(move) for move in person.moves[18:]]
    assert kinds == [pens.Feint, pens.Feint, pens.Grab, pens.Grab]
    assert "New game" in person.screen
    await person.press("R")
    await person.wait(1)
    assert (person.app.room.state.round, person.moves) == (1, [])
    assert person.app.room.state.seed != "1"
    await person.press("H")
    assert pens.how_to_play(LARGEST_HAND)[0][:50] in person.screen
    assert person.app.room.paused
    await person.press("space")
    assert "How to play" not in person.screen
    await person.press("escape")
    assert "The game is paused." in person.screen
    await person.press("Q")
    assert person.app.return_code == 0


@playing(pens.PENS, SLOW)
async def test_a_double_click_starts_the_game_and_leaving_the_window_pauses_it(person):
    await person.pilot.double_click("#key-space")
    assert not person.app.room.paused
    await person.send(events.AppBlur())
    assert person.app.room.paused


@playing(pens.PENS, SLOW)
async def test_time_in_which_the_screen_stood_still_is_not_played(person):
    await person.start()
    for seconds in 0.05, 60:
        person.now += seconds
        person.app.tick()
    assert person.app.news.cover_at == 20.8
    assert person.app.now == pytest.approx(0.8 + 0.05 + 0.2)


@playing(pens.PENS, SLOW, name="[b]x[/] [/i]")
async def test_a_feint_takes_time_and_an_idle_player_can_come_back(person):
    await person.start()
    await person.press("f")
    await person.wait(0.79)
    await person.press("1")
    assert "[b]x[/] [/i]" in person.screen
    assert "reaching" in person.screen
    assert "Your hand is on its way back" in person.screen
    assert person.moves == [pens.Feint(0)]
    await person.wait(15)
    assert "A bot plays for you in" in person.screen
    await person.wait(10)
    assert "A bot has your seat" in person.screen
    assert "You pass" not in person.screen
    await person.press("space")
    assert "A bot has your seat" not in person.screen


class Sneaks(Bot):
    stealthy = True

    def act(self, view, events, rng):
        return pens.Grab(view.seat) if view.has_set and not view.holders else None


@playing(pens.PENS.replace(goal=pens.Goal("anything", lambda hand: 0)), Sneaks(), SLOW)
async def test_a_sneak_shows_only_as_one_token_fewer(person):
    await person.start()
    before = person.screen
    await person.wait(5)
    assert person.app.room.state.holders == (1,)
    assert person.screen.split() == before.replace("● ●", "●").split() != before.split()


class Broken(Bot):
    def pick(self, view, rng):
        raise RuntimeError


@playing(pens.PENS, Broken("[/no]"))
async def test_a_failed_bot_is_named_and_a_stand_in_plays_on(person):
    await person.start()
    await person.wait(3)
    await person.press("1")
    await person.wait(3)
    assert "'[/no]' in seat 1 raised RuntimeError" in person.screen
    assert "You pass" in person.screen


@pytest.mark.parametrize(
    ("given", "name"), [("pig", "Pig"), (EXAMPLES / "party.toml", "Party Pens")]
)
def test_the_variant_is_a_preset_or_a_file(monkeypatch, given, name):
    apps = []
    monkeypatch.setattr(terminal.Terminal, "run", lambda app: apps.append(app))
    terminal.main([str(given), "--bots", "2"])
    state = apps[0].room.state
    assert (state.variant.name, len(state.players)) == (name, 3)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [(["spons"], "spoons"), (["--bots", "0"], "from 2"), ([str(EXAMPLES / "flush.py")], "TOML")],
)
def test_a_bad_argument_is_named(capsys, arguments, words):
    with pytest.raises(SystemExit):
        terminal.main(arguments)
    assert words in capsys.readouterr().err.splitlines()[-1]


@playing(pens.PENS.replace(rounds=2), Collector(move_time=1000, jumpiness=1), SLOW)
async def test_the_verdict_stays_and_the_end_tells_of_bluffs(person):
    await person.press("h")
    assert "Sneak: you touch with no reach" in person.screen
    await person.start()
    await person.press("f")
    await person.wait(7)
    assert "round 2" in person.screen
    assert "Last round: A touches a pen with no set, baited by you." in person.screen
    await person.press("n")
    await person.wait(7)
    assert "Your bluffs: 1, of which 1 worked." in person.screen


def test_the_level_sets_the_bots_reflexes(monkeypatch):
    started = []
    monkeypatch.setattr(terminal.Terminal, "run", lambda app: started.append(app))
    terminal.main(["--level", "easy", "--seed", "1"])
    assert {bot.notice_time for bot in started[0].bots.values()} == {1.8}
