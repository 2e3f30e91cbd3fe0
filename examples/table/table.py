"""One table: its people, and its game. The rules are in `pens`, and the clock in `pens.live`.

It does no I/O and reads no clock. Every refusal is a `PensError`, and changes nothing.
"""

import math
import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from client import Client
from menu import Game
from seating import MAX_SEATS, STAND_IN, Seating, as_name

import pens
from pens.live import News, Room, Snapshot, Timing

TIMING = Timing(recovery=0.8)


@dataclass(frozen=True)
class Settings:
    menu: Mapping[str, Game]
    seats: int = 4
    timing: Timing = TIMING
    seed: str | None = None


class Saved(NamedTuple):
    """All of a table that outlives a restart. `game` counts the games begun at it."""

    seating: Seating = Seating()
    game: int = 0
    snapshot: Snapshot | None = None


class Table:
    def __init__(self, id: str, settings: Settings, saved: Saved, now: float) -> None:
        self.id, self.settings, self.last_visit = id, settings, now
        self.seating, self.game, snapshot = saved
        self.clients: dict[str, Client] = {}  # by key
        self.room: Room | None = None
        if snapshot and snapshot.timing == settings.timing:
            bots = self.seating.bots(snapshot.state)
            self.room = Room.restore(snapshot, bots, stand_in=STAND_IN, continue_at=now)
        elif snapshot:  # its timers were set under other flags
            self.room = self.open_room(snapshot.state, now)

    def sit(self, key: str, name: str) -> None:
        self.seating = self.seating_with(key, name)

    def start(self, key: str, choice: str, name: str, now: float) -> None:
        """Begin a game for all the guests, and seat the starter as `name` if need be."""
        if choice not in self.settings.menu:
            raise pens.PensError("That game is not on the menu.")
        if not self.may_start(key):
            raise pens.PensError("Others are still playing. Wait for them, or open a new table.")
        seating = self.seating if key in self.seating.guests else self.seating_with(key, name)
        seating = seating.for_a_new_game()
        seed = self.settings.seed or secrets.token_hex(16)  # whoever can guess it knows every hand
        variant = self.settings.menu[choice].variant
        state = pens.new_game(seating.names(self.settings.seats), variant, seed=seed)
        self.seating, self.game = seating, self.game + 1
        self.room = self.open_room(state, now)
        for absent in seating.owners.keys() - self.clients.keys():
            self.room.cover(seating.owners[absent], now)

    def move(self, key: str, round: int, sent: Any, stealth: bool, now: float) -> None:
        room, seat = self.place_of(key)
        action, lag = pens.read_action(sent, seat), self.clients[key].lag
        room.submit(seat, action, now, round=round, stealth=stealth, lag=lag)

    def pause(self, key: str, now: float) -> None:
        room, _ = self.place_of(key)
        room.pause(now)

    def resume(self, key: str, now: float) -> None:
        """Take the seat back from its bot, and end any pause."""
        room, seat = self.place_of(key)
        room.resume(seat, now)
        room.unpause(now)

    def leave(self, key: str, now: float) -> None:
        if key in self.playing():
            room, seat = self.place_of(key)
            room.host(pens.Forfeit(seat), now)
            if not self.playing():
                room.unpause(now)  # nobody else could
        self.seating = self.seating.without(key)

    def advance(self, now: float) -> Sequence[pens.Step]:
        """Play what has fallen due, a moment at a time, so that no latecomer misses a deal."""
        steps: list[pens.Step] = []
        while room := self.room:
            moment = min(room.wakes_at, now)
            steps += room.advance(moment)
            if room.state.phase == "ready":
                self.deal_in(room, moment)
            if not room.paused and self.is_deserted(room):
                room.pause(moment)
            if moment == now < room.wakes_at:
                break
        return steps

    def deal_in(self, room: Room, now: float) -> None:
        for key, name in self.seating.guests.items():
            if key in self.clients and self.waits_for(key) == "deal":
                self.seating = self.seating.with_owner(key, len(room.state.players))
                room.host(pens.AddPlayer(name), now)

    def is_deserted(self, room: Room) -> bool:
        """A room waits by itself for idle players, but not once `start` has covered one."""
        if not self.playing() or set(self.playing().values()) != set(room.covered):
            return False
        return any(seat.cover == "host" for seat in room.snapshot().seats)

    def news(self, key: str, steps: Sequence[pens.Step] = ()) -> News | None:
        return self.room.news(self.seating.owners.get(key), steps) if self.room else None

    def saved(self) -> Saved:
        return Saved(self.seating, self.game, self.room.snapshot() if self.room else None)

    @property
    def wakes_at(self) -> float:
        return self.room.wakes_at if self.room else math.inf

    @property
    def game_in_play(self) -> pens.State | None:
        return self.room.state if self.room and not self.room.state.winners else None

    def playing(self) -> dict[str, int]:
        """The seats of the people who are still in a game that is not over."""
        live = self.game_in_play.live if self.game_in_play else ()
        return {key: seat for key, seat in self.seating.owners.items() if seat in live}

    def may_start(self, key: str) -> bool:
        """Only a game's own players may cut it short, and only if the rest are out or away."""
        others = {seat for owner, seat in self.playing().items() if owner != key}
        away = self.room.covered if self.room and key in self.seating.owners else ()
        return others.issubset(away)

    def waits_for(self, key: str) -> str | None:
        """The next "deal" or the next "game", for someone who is not in the game in play."""
        state = self.game_in_play
        if state is None or (key in self.seating.owners and key in self.seating.guests):
            return None
        try:
            pens.new_game(len(state.live) + 1, state.variant, seed=0)
        except pens.BadValue:  # house rules with too few packs
            return "game"
        return "game" if key in self.seating.owners or len(state.players) >= MAX_SEATS else "deal"

    def seating_with(self, key: str, typed: str) -> Seating:
        seating, name, seats = self.seating, as_name(typed), self.settings.seats
        if key in seating.guests:
            raise pens.PensError("You have a seat already.")
        gone = [k for k in seating.guests if k not in self.clients and k not in self.playing()]
        for other in sorted(gone, key=lambda other: seating.guests[other] != name):
            if len(seating.guests) >= seats or seating.guests[other] == name:
                seating = seating.without(other)  # only as many make way as must
        if len(seating.guests) >= seats:
            raise pens.PensError(f"All {seats} seats are taken. You can watch.")
        players = self.game_in_play.players if self.game_in_play else ()
        others = [p.name for seat, p in enumerate(players) if seat != seating.owners.get(key)]
        if name in (*seating.guests.values(), *others):
            raise pens.PensError(f"The name {name} is taken. Pick another.")
        return seating.with_guest(key, name)

    def place_of(self, key: str) -> tuple[Room, int]:
        if self.room is None or key not in self.playing():
            raise pens.PensError("You have no seat in this game.")
        return self.room, self.seating.owners[key]

    def open_room(self, state: pens.State, now: float) -> Room:
        bots, timing = self.seating.bots(state), self.settings.timing
        return Room(state, bots, timing=timing, stand_in=STAND_IN, now=now)
