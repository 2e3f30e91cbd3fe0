"""One table: its people, and its game. The rules are in `pens`, and the clock in `pens.live`.

It does no I/O and reads no clock.
"""

import logging
import math
import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TypeAlias

import attrs
from client import Client
from joining import has_room, next_chance
from logs import Logs, with_news
from menu import Game
from pauses import PlayersPause, RestartPause, UnwatchedPause
from seating import STAND_IN, Seating

import pens
from pens.bots import BotError
from pens.live import News, Room, Snapshot, Timing

logger = logging.getLogger(__name__)

Outbox: TypeAlias = Mapping[int | None, News]


@dataclass(frozen=True)
class Settings:
    menu: Mapping[str, Game]
    seats: int = 4
    timing: Timing = field(default_factory=Timing)
    seed: str | None = None


@dataclass(frozen=True)
class Saved:
    """All of a table that outlives a restart. `game` counts the games begun at it."""

    seating: Seating = field(default_factory=Seating)
    game: int = 0
    snapshot: Snapshot | None = None
    paused_by: str | None = None
    logs: Logs = field(default_factory=dict)


class Table:
    def __init__(self, id: str, settings: Settings, saved: Saved, now: float) -> None:
        self.id, self.settings = id, settings
        self.last_visit, self.reserved_until = now, now
        self.seating, self.game, self.logs = saved.seating, saved.game, saved.logs
        self.clients: dict[str, Client] = {}  # by key
        self.room: Room | None = None
        self.pause: PlayersPause | RestartPause | None = None
        if saved.snapshot:
            self.restore(saved.snapshot, saved.paused_by, now)

    def restore(self, snapshot: Snapshot, paused_by: str | None, now: float) -> None:
        bots = self.seating.bots(snapshot.state)
        # Timers that are running keep their times, and the next are set by today's flags.
        snapshot = attrs.evolve(snapshot, timing=self.settings.timing)
        self.room = Room.restore(snapshot, bots, stand_in=STAND_IN, continue_at=now)
        if self.room.paused == "host" and paused_by is not None:
            self.set_pause(PlayersPause(paused_by, now), now)
        else:
            self.set_pause(RestartPause() if self.missing() else None, now)

    def restart(self, stopped_at: float) -> None:
        """After the server has stood still, go on as a new one would from the file."""
        for client in self.clients.values():
            client.hang_up()
        self.clients.clear()
        if type(self.pause) is not PlayersPause and self.missing():
            self.set_pause(RestartPause(), stopped_at)

    def saved(self) -> Saved:
        snapshot = self.room.snapshot() if self.room else None
        paused_by = self.pause.by if type(self.pause) is PlayersPause else None
        return Saved(self.seating, self.game, snapshot, paused_by, self.logs)

    def begin(self, seating: Seating, variant: pens.Variant, now: float) -> None:
        """Begin a game for all these guests. Bots stand in for those who have no page open."""
        seed = self.settings.seed or secrets.token_hex(16)  # whoever can guess it knows every hand
        state = pens.new_game(seating.names(self.settings.seats), variant, seed=seed)
        self.seating, self.game = seating.for_a_new_game(), self.game + 1
        bots, timing = self.seating.bots(state), self.settings.timing
        self.room = Room(state, bots, timing=timing, stand_in=STAND_IN, now=now)
        self.pause, self.logs = None, {}
        for absent in self.missing():
            self.room.cover(self.seating.owners[absent], now)

    def set_pause(self, pause: PlayersPause | RestartPause | None, now: float) -> None:
        self.pause = pause
        if self.room:
            (self.room.pause if pause else self.room.unpause)(now)

    def unseat(self, key: str, now: float) -> None:
        self.seating = self.seating.without(key)
        if not self.playing():
            self.set_pause(None, now)  # nobody is left to wait for

    @property
    def wakes_at(self) -> float:
        return min((it.wakes_at for it in (self.room, self.pause) if it), default=math.inf)

    def advance(self, now: float) -> Outbox:
        """Play what has fallen due, and give the news of each seat that has any."""
        if self.room is None:
            return {}
        if self.pause and self.pause.advance(now, all_are_back=not self.missing()):
            self.set_pause(None, now)
        steps: list[pens.Step] = []
        moment = -math.inf
        while moment < now:  # a moment at a time, so that no latecomer misses a deal
            moment = min(self.room.wakes_at, now)
            steps += self.steps_until(self.room, moment)
            if self.room.state.phase == "ready":
                self.deal_in(self.room, moment)
                steps += self.steps_until(self.room, moment)
        self.wait_for_a_lone_player(now)
        outbox = self.room.outbox(steps)
        self.logs = with_news(self.logs, outbox)
        return outbox

    def wait_for_a_lone_player(self, now: float) -> None:
        """With no friend to hold up, a round need not be lost unseen."""
        key, *others = self.playing() or [None]
        is_looking = key in self.clients and self.clients[key].is_looking
        must_wait = key is not None and not (others or is_looking or self.is_covered(key))
        if key and must_wait and self.pause is None:
            self.set_pause(UnwatchedPause(self.seating.guests[key], now), now)
        elif not must_wait and isinstance(self.pause, UnwatchedPause):
            self.set_pause(None, now)

    def steps_until(self, room: Room, now: float) -> tuple[pens.Step, ...]:
        while True:
            try:
                return room.advance(now)
            except BotError:  # a stand-in now has its seat
                logger.exception("A bot has failed at table %s.", self.id)

    def deal_in(self, room: Room, now: float) -> None:
        """The room could keep these for the deal, but a guest who left could not then back out."""
        for key, name in self.seating.guests.items():
            if key in self.clients and key not in self.seating.owners and has_room(room.state):
                self.seating = self.seating.with_owner(key, len(room.state.players))
                room.host(pens.AddPlayer(name), now)

    @property
    def game_in_play(self) -> pens.State | None:
        return self.room.state if self.room and not self.room.state.winners else None

    @property
    def has_stopped(self) -> bool:
        return bool(self.game_in_play and self.room and self.room.paused)

    def news(self, key: str) -> News | None:
        return self.room.news(self.seating.owners.get(key)) if self.room else None

    def playing(self) -> dict[str, int]:
        """The seats of the guests who are still in a game that is not over."""
        live = self.game_in_play.live if self.game_in_play else ()
        owners = self.seating.owners
        return {key: owners[key] for key in self.seating.guests if owners.get(key) in live}

    def is_covered(self, key: str) -> bool:
        return self.room is not None and self.playing().get(key) in self.room.covered

    def is_away(self, key: str) -> bool:
        return key not in self.clients or self.is_covered(key)

    def missing(self) -> list[str]:
        """The players who have neither a page open nor a bot to play for them."""
        return [k for k in self.playing() if k not in self.clients and not self.is_covered(k)]

    def replaceable(self) -> list[str]:
        """The guests who have gone, and would make way for a newcomer."""
        return [k for k in self.seating.guests if k not in self.clients and k not in self.playing()]

    def waits_for(self, key: str) -> str | None:
        """When someone who is not in the game in play can expect to join."""
        state = self.game_in_play
        if state is None or (key in self.seating.owners and key in self.seating.guests):
            return None
        return "game" if key in self.seating.owners else next_chance(state)
