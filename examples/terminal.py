"""Play against bots in a terminal, by keys or mouse. Needs pens-game's `terminal` extra.

It only draws `News` and submits moves. The rules, the timers and the sentences are the room's.
"""

import argparse
import math
import secrets
import time
from pathlib import Path
from statistics import median

from rich.table import Table
from rich.text import Text
from textual.app import App
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.widgets import Button, RichLog, Static

import pens
from pens.bots import LEVELS, Veteran
from pens.live import Room

YOU = 0
LONGEST_TICK = 0.2  # seconds, about a reaction time
SUITS = {"c": "♣", "d": "♦", "h": "♥", "s": "♠"}
HEAPS = {"s": "stock", "p": "pile"}
REACHES = {"f": "Feint", "g": "Grab", "n": "Sneak"}
WELCOME = "Press Space to play, or H for the rules."
CONTROLS = {"space": "Play", "h": "Help", "q": "Quit", "r": "New game"}


def face(card):
    text = "Jkr" if card is pens.JOKER else card.rank.replace("T", "10") + SUITS[card.suit]
    return Text(text, f"bold {'#c0182a' if card.suit in 'dh' else '#1b1b1b'} on #fffdf7")


def is_out(view):
    return bool(view.winners) or YOU not in view.live


def moves(view):
    """What each key does now."""
    meanings = [(key, pens.Draw(YOU, source)) for key, source in HEAPS.items()]
    meanings += [("f", pens.Feint(YOU)), ("g", pens.Grab(YOU)), ("n", pens.Grab(YOU))]
    for number, card in enumerate(view.hand, 1):
        meanings += [(str(number), kind(YOU, card)) for kind in (pens.Choose, pens.Discard)]
    return {key: move for key, move in meanings if move in view.legal}


def seats(news):
    """Others' tokens are not pointed out until hands are shown: to spot one go is the game."""
    view, table = news.view, Table(box=None, pad_edge=False)
    for heading in "", "losses" if view.variant.rounds else "lives", "", "":
        table.add_column(heading)
    for seat, player in enumerate(view.players):
        notes = {
            "[reverse bold]reaching[/]": seat in view.feinting and not view.shown,
            "safe": seat in view.holders and (seat == YOU or view.shown),
            "to play": seat == view.turn or seat in view.waiting_for,
            "gets yours": seat == news.passes_to,
            f"place {player.place}": player.place,
        }
        score = player.losses if view.variant.rounds else player.lives_left
        hand = Text(" ").join(map(face, view.shown[seat] if view.shown else ()))
        said = ", ".join(note for note, is_so in notes.items() if is_so)
        table.add_row(Text(player.name), Text(f"{score} {player.letters}"), hand, said)
    return table


def countdown(news, now):
    if news.deal_at is not None:
        return f"Next deal in {math.ceil(news.deal_at - now)} s"
    if news.hand_back_at is not None:
        return "Your hand is on its way back"
    if news.cover_at is not None and news.cover_at - now <= 10:
        return f"A bot plays for you in {math.ceil(news.cover_at - now)} s"
    return ""


def rules(variant):
    table = Table.grid(padding=(0, 1))
    for key, move in REACHES.items():
        table.add_row(key.upper(), Text(pens.PHRASES[f"controls.{move.lower()}"], "bold"))
    for number, step in enumerate(pens.how_to_play(variant), 1):
        table.add_row(f"{number}.", Text(step))
    return table


def summary(record):
    """What the record knows of your hand."""
    mine = [row for row in pens.reach_rows(record) if row["seat"] == YOU]
    bluffs = [row["round"] for row in mine if row["kind"] == "bluff"]
    meant = [row for row in mine if row["kind"] != "bluff"]
    baits = {row["round"] for row in pens.round_rows(record) if YOU in row["baited_by"]}
    worked = len(baits - {row["round"] for row in meant})
    reactions = [row["reaction"] for row in meant if row["reaction"]]
    usual = f" Your usual reaction: {median(reactions):.2f} s." if reactions else ""
    return f"Your bluffs: {len(bluffs)}, of which {worked} worked.{usual}"


class Key(Button, can_focus=False):
    """A button that does what its key does."""

    def __init__(self, key, label=""):
        super().__init__(label and f"{key.title()} {label}", name=key, id=f"key-{key}")

    def on_click(self, event):
        event.prevent_default()  # a plain button drops a quick second click
        if event.chain == 1 or self.name not in CONTROLS:  # a double click must not undo itself
            self.app.press(self.name)


class Terminal(App):
    ENABLE_COMMAND_PALETTE = False
    CSS_PATH = "terminal.tcss"

    def __init__(self, state, bots, clock=time.monotonic):
        super().__init__()
        self.last_words = ""
        self.bots, self.clock, self.ticked_at = bots, clock, clock()
        self.room, self.now = Room(state, bots), 0.0
        self.room.pause(self.now)
        self.news = self.room.news(YOU)

    def compose(self):
        with VerticalScroll(id="rules"):
            yield Static(rules(self.news.view.variant))
        with Vertical(id="game"):
            with VerticalScroll(id="table"):
                yield Static(id="seats")
            for name in "tokens", "prompt", "countdown":
                yield Static(id=name, markup=False)
            with Horizontal(id="hand"):
                yield from map(Key, [*HEAPS, *"123456789", "r"])
        with Horizontal(id="moves"):
            yield from (Key(key, label) for key, label in REACHES.items())
            yield from (Key(key, CONTROLS[key]) for key in ("space", "h", "q"))
        yield Static(id="verdict", markup=False)
        yield RichLog(wrap=True, min_width=20, max_lines=200)

    def on_mount(self):
        self.query_one("#rules").border_title = "How to play"
        self.show_rules(False)
        self.draw(self.news)
        self.set_interval(0.05, self.tick)

    def on_key(self, event):
        self.press(event.key.lower().removeprefix("shift+"))

    def on_app_blur(self):
        self.press("escape")

    def press(self, key):
        view, room = self.news.view, self.room
        if key in ("q", "ctrl+c"):
            self.exit()
        elif key == "r" and is_out(view):
            names = [player.name for player in view.players]
            state = pens.new_game(names, view.variant, seed=f"{room.state.seed}+")
            self.room = Room(state, self.bots, now=self.now)
            self.query_one(RichLog).clear()
            self.query_one("#verdict").update("")
            self.show_rules(False)
            self.draw(self.room.news(YOU))
        elif key == "space" and (self.news.paused or view.winners):
            self.show_rules(False)
            room.unpause(self.now)
            room.receive(YOU, {"resume": True}, self.now)
        elif key in ("space", "escape", "h"):
            room.pause(self.now)
            if key == "h":
                self.show_rules(not self.query_one("#rules").display)
        elif move := moves(view).get(key):
            message = {"round": view.round, "action": pens.to_data(move), "stealth": key == "n"}
            room.receive(YOU, message, self.now)  # the news is of this very moment, so it is legal
        self.advance(0)

    def tick(self):
        """Time in which the screen stood still, as for a slow bot, is not played."""
        if self.is_running:  # the timer outlives the screen for a moment
            self.advance(min(self.clock() - self.ticked_at, LONGEST_TICK))
            self.ticked_at = self.clock()

    def advance(self, seconds):
        self.now += seconds
        try:
            steps = self.room.advance(self.now)
        except pens.PensError as error:
            self.query_one(RichLog).write(Text(str(error), "bold"))
            steps = ()  # they are kept for the next tick
        if news := self.room.outbox(steps).get(YOU):
            self.draw(news)
        if (label := self.query_one("#countdown")).content != countdown(self.news, self.now):
            label.update(countdown(self.news, self.now))

    def summary(self):
        try:
            return summary(self.room.record)
        except pens.PensError:  # a game that was begun in the middle has no record
            return ""

    def show_rules(self, is_shown):
        self.query_one("#rules").display = is_shown
        self.query_one("#game").display = not is_shown
        self.query_one("#rules" if is_shown else "#table").focus()  # so that the arrows scroll it

    def draw(self, news):
        self.news, view, offered = news, news.view, moves(news.view)
        for line in news.lines:
            self.query_one(RichLog).write(Text(line))
        for event in news.events:
            if isinstance(event, pens.RoundEnded):
                self.query_one("#verdict").update(f"Last round: {pens.describe(event, view)}")
        title = f"{view.variant.name}, round {view.round}" if view.round else view.variant.name
        self.query_one("#table").border_title = Text(title)
        self.query_one("#seats").update(seats(news))
        # The summary is worked out just once, since it replays the game.
        self.last_words = (self.last_words or self.summary()) if is_out(view) else ""
        tokens = "Left to grab: " + "● " * view.tokens_left
        self.query_one("#tokens").update(self.last_words if is_out(view) else tokens)
        is_new = news.paused and not view.round
        self.query_one("#prompt").update(WELCOME if is_new else news.prompt)
        self.query_one("#key-space").label = "Space Play" if news.paused else "Space Pause"
        labels = {str(number): face(card) for number, card in enumerate(view.hand, 1)}
        if isinstance(view.variant.passing, pens.Stock) and news.takes_from is not None:
            labels["s"] = f"stock\n{view.stock_size}"
            labels["p"] = f"pile\n{view.pile_sizes[news.takes_from]}"
        if is_out(view):
            labels = {"r": CONTROLS["r"]}
        chosen = str(view.hand.index(view.choice) + 1) if view.choice else None
        for button in self.query("#hand Button"):
            button.display, button.label = button.name in labels, labels.get(button.name, "")
            button.border_subtitle = button.name.upper()
            button.set_class(button.name == chosen, "chosen")
        for key in [*HEAPS, *REACHES]:
            self.query_one(f"#key-{key}").set_class(key not in offered, "idle")
        self.query_one("#key-g").set_class(news.has_set and "g" in offered, "urgent")


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    about = f"a TOML file of house rules, or one of {', '.join(pens.PRESETS)}"
    parser.add_argument("variant", nargs="?", default="pens", help=about)
    parser.add_argument("--bots", type=int, default=3, help="how many; by default, 3")
    parser.add_argument("--level", choices=LEVELS, default="normal", help="how quick they are")
    parser.add_argument("--name", default="Player", help="what you are called")
    parser.add_argument("--seed", default=secrets.token_hex(8), help="for the same deals again")
    parser.add_argument("--light", action="store_true", help="dark text on a light ground")
    options = parser.parse_args(arguments)
    try:
        name = options.variant
        variant = pens.PRESETS.get(name) or pens.read_variant(Path(name).read_bytes())
        bots = {seat: Veteran(**LEVELS[options.level]) for seat in range(1, options.bots + 1)}
        names = [options.name, *(f"Bot {seat}" for seat in bots)]
        app = Terminal(pens.new_game(names, variant, seed=options.seed), bots)
    except OSError as error:
        parser.error(f"{name!r} is not {about} ({error.strerror}).")
    except pens.PensError as error:
        parser.error(str(error))
    app.theme = "textual-light" if options.light else "textual-dark"
    app.run()


if __name__ == "__main__":
    main()
