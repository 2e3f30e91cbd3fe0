"""The terminal game, driven by Textual's pilot on a clock that the tests move."""

import asyncio
import html
import re
from pathlib import Path

import pytest
import terminal

import pens
from pens.bots import Bot, Collector

pytestmark = pytest.mark.slow

SLOW = Collector(move_time=1000, notice_time=1000, glance_time=1000)
EXAMPLES = Path(terminal.__file__).parent


class Person:
    def __init__(self, variant, bots, name):
        self.now = 0.0
        state = pens.new_game([name, *"ABCDEFG"[: len(bots)]], variant, seed=1)
        self.app = terminal.Terminal(state, dict(enumerate(bots, 1)), lambda: self.now)

    async def wait(self, seconds):
        self.now += seconds
        self.app.tick()
        await self.pilot.pause()

    async def start(self):
        await self.pilot.press("space")
        await self.wait(0.8)

    async def click(self, name):
        assert await self.pilot.click(name)
        await self.wait(0)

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
    assert "The game is paused." in person.screen
    await person.start()
    card = person.app.news.view.hand[2]
    await person.pilot.press("s", "9", "3")
    await person.wait(3)
    assert f"You pass the {card.name}" in person.screen
    await person.pilot.press("n", "space")
    await person.wait(100)
    assert person.moves == [pens.Choose(0, card)]
    await person.pilot.press("space")
    await person.wait(0.9)
    assert person.moves == [pens.Choose(0, card), pens.Grab(0)]
    assert "Next deal in 5 s" in person.screen
    await person.wait(1000)
    assert " wins." in person.screen


@playing(pens.SPOONS.replace(hand_size=8, goal=pens.Goal("hard", lambda hand: 1)), Collector())
async def test_the_largest_hand_fits_and_is_played_by_mouse(person):
    await person.click("#pause")
    for source in "sp":
        await person.wait(6)
        await person.click(f"#key-{source}")
        await person.click("#key-9")
    await person.click("#key-g")
    await person.wait(0.5)
    kinds = [getattr(move, "source", type(move)) for move in person.moves]
    assert kinds == ["stock", pens.Discard, "pile", pens.Discard, pens.Feint, pens.Grab]


@playing(pens.PENS, SLOW, name="[b]x[/] [/i]")
async def test_a_feint_takes_time_and_an_idle_player_can_come_back(person):
    await person.start()
    await person.pilot.press("f")
    await person.wait(0.79)
    await person.pilot.press("1")
    assert "[b]x[/] [/i]" in person.screen
    assert "reaching" in person.screen
    assert "Your hand is" in person.screen
    await person.wait(15)
    assert "A bot plays for you in" in person.screen
    await person.wait(10)
    assert "A bot has your seat" in person.screen
    await person.pilot.press("space")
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
        raise RuntimeError("[/no]")


@playing(pens.PENS, Broken())
async def test_a_failed_bot_is_named_and_a_stand_in_plays_on(person):
    await person.start()
    await person.wait(3)
    await person.pilot.press("1")
    await person.wait(3)
    assert "[/no]" in person.screen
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
