"""The host of one table: who sits where, and when things happen. All the rules are in `pens`.

It does no I/O and reads no clock. The server hands it messages and the time.
"""

import contextlib
import json
import secrets
from collections.abc import Callable
from dataclasses import dataclass, field

import pens
from pens.bots import Bluffer, Collector, Driver, Sneak

REACH = 0.4  # seconds from a hand starting to move until it lands
STEALTH = 0.8  # the same, for a grab with no reach
PAUSES = {pens.Phase.READY: 0.8, pens.Phase.ROUND_OVER: 3.5}  # time to see what happened
LONGEST_ROUND = 600

EASY = {"move_time": 0.5, "notice_time": 0.9, "jumpiness": 0.25}
BOTS = [Collector(**EASY), Bluffer(**EASY), Sneak(**EASY)]


@dataclass(eq=False)
class Client:
    """One connection. Its key is a secret that the tab keeps, and that finds its seat again."""

    send: Callable[[str], None]
    key: str = field(default_factory=lambda: secrets.token_hex(16))


@dataclass
class Guest:
    name: str
    key: str
    keeping_us_since: float | None = None
    is_away: bool = False  # a bot plays the seat until they next move


class Host:
    def __init__(self, seats=4, idle=20.0, seed=None):
        self.seats, self.idle, self.seed = seats, idle, seed
        self.clients: set[Client] = set()
        self.guests: dict[int, Guest] = {}
        self.landings: dict[int, tuple[float, int]] = {}  # by seat: the time, and the round
        self.state, self.driver, self.game = None, None, 0
        self.now = self.moved_at = self.dealt_at = 0.0

    def receive(self, client, text, now):
        """Act on a client's message. A bad one gets an error, and changes nothing."""
        self.now = now
        try:
            match json.loads(text):
                case {"do": "move", "game": game, "round": int(round), "action": action, **rest}:
                    self.move(client, game, round, action, rest.get("stealth") is True)
                    return
                case {"do": "hello", "key": key}:
                    if any(key == guest.key for guest in self.guests.values()):
                        client.key = key
                    self.clients.add(client)
                case {"do": "sit", "name": str(name)}:
                    self.sit(client, name.strip())
                case {"do": "start", "variant": str(name)} if name in pens.PRESETS:
                    self.start(client, pens.PRESETS[name])
                case {"do": "leave"}:
                    self.leave(client)
                case _:
                    raise pens.PensError("The table does not know that message.")
        except pens.PensError as error:
            client.send(json.dumps({"error": str(error), "code": getattr(error, "code", None)}))
        except (ValueError, RecursionError):
            client.send(json.dumps({"error": "A message must be JSON.", "code": None}))
        else:
            self.tell_all()

    def sit(self, client, name):
        free = [seat for seat in range(self.seats) if self.is_free(seat)]
        if not free or self.seat_of(client) is not None:
            raise pens.PensError("You have a seat." if free else "Every seat is taken.")
        seat = next((seat for seat in free if self.is_live(seat)), free[0])
        pens.new_game([*self.names()[:seat], name, *self.names()[seat + 1 :]], seed=0)  # checks it
        self.guests[seat] = Guest(name, client.key)
        self.seat_bots()

    def start(self, client, variant):
        own = self.require_seat(client)
        if any(s != own and self.is_live(s) and not g.is_away for s, g in self.guests.items()):
            raise pens.PensError("Others are still playing this game.")
        self.guests = {s: Guest(g.name, g.key) for s, g in self.guests.items() if self.is_here(g)}
        seed = self.seed or secrets.token_hex(16)  # whoever can guess it knows every hand
        self.state = pens.new_game(self.names(), variant, seed=seed)
        self.game += 1
        self.landings.clear()
        self.seat_bots()
        self.play(pens.Deal())

    def leave(self, client):
        seat = self.require_seat(client)
        if self.is_live(seat):
            self.play(pens.Forfeit(seat))
        del self.guests[seat]

    def move(self, client, game, round, sent, by_stealth):
        seat = self.require_seat(client)
        if self.state is None or game != self.game:
            raise pens.PensError("That move was meant for another game.")
        action = pens.read_action(sent, seat)
        pens.apply(self.state, action, round=round)  # refuse it before anything changes
        if seat in self.landings:
            raise pens.PensError("Your hand is already on its way.")
        guest = self.guests[seat]
        if guest.is_away:
            guest.is_away, guest.keeping_us_since = False, None
            self.seat_bots()
        if not isinstance(action, pens.Grab):
            self.play(action)
        elif by_stealth:
            self.landings[seat] = (self.now + STEALTH, round)
        else:
            # To everyone else, this is just how a bluff begins.
            self.landings[seat] = (self.now + REACH, round)
            self.play(pens.Feint(seat))

    def tick(self, now):
        """Do whatever has fallen due."""
        self.now = now
        if self.state is None:
            return
        for seat, (time, round) in sorted(self.landings.items(), key=lambda item: item[1]):
            if time <= now:
                del self.landings[seat]
                with contextlib.suppress(pens.IllegalAction):  # too late: the round has ended
                    self.play(pens.Grab(seat), round)
        while self.driver.wakes_at <= now:
            if action := self.driver.act():
                self.play(action)
        if action := pens.due(self.state):
            if now >= self.moved_at + PAUSES.get(self.state.phase, 0):
                self.play(action)
        elif not self.state.winners and now > self.dealt_at + LONGEST_ROUND:
            self.play(pens.Redeal())
        self.cover_for_the_idle()

    def play(self, action, round=None):
        step = pens.step(self.state, action, round=round)
        if step.state.round != self.state.round:
            self.dealt_at = self.now
        self.state, self.moved_at = step.state, self.now
        self.driver.observe(step, self.now)
        if isinstance(action, pens.Choose | pens.Discard) and action.seat in self.guests:
            self.guests[action.seat].keeping_us_since = None
        self.tell_all(step)

    def cover_for_the_idle(self):
        for seat, guest in self.guests.items():
            if not is_awaited(pens.view(self.state, seat)):
                guest.keeping_us_since = None
            elif guest.keeping_us_since is None:
                guest.keeping_us_since = self.now
            elif self.now > guest.keeping_us_since + self.idle and not guest.is_away:
                guest.is_away = True
                self.seat_bots()
                self.tell_all()

    def seat_bots(self):
        if self.state is not None:
            present = {seat for seat, guest in self.guests.items() if not guest.is_away}
            bots = {s: BOTS[s % len(BOTS)] for s in range(self.seats) if s not in present}
            seed = self.seed or secrets.token_hex(16)
            self.driver = Driver(self.state, bots, seed=seed, now=self.now)

    def tell_all(self, step=None):
        """Send each client its own view and its own events, and nothing else of the game."""
        for client in self.clients:
            seat = self.seat_of(client)
            message = {
                "key": client.key,
                "seat": seat,
                "names": self.names(),
                "away": [seat for seat, guest in self.guests.items() if guest.is_away],
                "variants": {key: variant.name for key, variant in pens.PRESETS.items()},
                "game": self.game,
                "view": self.state and pens.to_data(pens.view(self.state, seat)),
                "events": [pens.to_data(event) for event in step.events(seat)] if step else [],
            }
            client.send(json.dumps(message))

    def names(self):
        return [self.guests[s].name if s in self.guests else f"Bot {s}" for s in range(self.seats)]

    def seat_of(self, client):
        return next((seat for seat, guest in self.guests.items() if guest.key == client.key), None)

    def require_seat(self, client):
        if (seat := self.seat_of(client)) is None:
            raise pens.PensError("Take a seat first.")
        return seat

    def is_live(self, seat):
        return self.state is not None and self.state.players[seat].place is None

    def is_here(self, guest):
        return any(client.key == guest.key for client in self.clients)

    def is_free(self, seat):
        """Whether a seat is a bot's, or that of someone who has gone and is no longer playing."""
        guest = self.guests.get(seat)
        return guest is None or not (
            self.is_here(guest) or (self.is_live(seat) and not guest.is_away)
        )


def is_awaited(view):
    """Whether the game cannot go on without this seat."""
    if view.holders and pens.Grab(view.seat) in view.legal:
        return True
    return view.seat in view.waiting_for or any(
        isinstance(action, pens.Draw | pens.Discard) for action in view.legal
    )
