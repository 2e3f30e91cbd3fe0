"""A game on the clock as a `Snapshot`, and back again."""

from collections.abc import Mapping

from .._values.errors import BadValue
from .._values.players import Seat
from ..bots._bot import Bot, as_bot
from ..bots._bot_clock import BotClock, bots_by_seat
from ..bots._memory import RoomMemory
from ._casting import DEFAULT_STAND_IN, Casting
from ._checking import checked_memory, memory_as_text
from ._game import TimedGame
from ._house_rules import BetweenRounds
from ._players import Players
from ._snapshot import Snapshot


def snapshot_of(game: TimedGame) -> Snapshot:
    casting = game.players.casting
    memory = RoomMemory(
        seats=tuple(sorted(casting.bot_seats)),
        covered_by={
            seat: "the default" if bot is DEFAULT_STAND_IN else "the host's choice"
            for seat, bot in sorted(casting.chosen.items())
        },
        stand_in_failed=casting.stand_in_failed,
        clock=game.bots.memory(),
    )
    return Snapshot(
        state=game.state,
        timing=game.timing,
        now=game.now,
        paused=game.paused,
        stopped_at=game.stopped_at,
        due_at=game.due_at,
        redeal_at=game.redeal_at,
        seats=tuple(clock for _, clock in sorted(game.players.clocks.items())),
        bots=memory_as_text(memory),
    )


def game_from(
    snapshot: Snapshot,
    bots: Mapping[Seat, Bot],
    stand_in: Bot,
    between_rounds: BetweenRounds | None,
) -> TimedGame:
    memory, timing = checked_memory(snapshot), snapshot.timing
    given = {seat: as_bot(bot) for seat, bot in bots_by_seat(snapshot.state, bots).items()}
    covered = {clock.seat for clock in snapshot.seats if clock.cover}
    casting = _casting(memory, covered, given, stand_in)
    seated = {s: casting.cover_for(s) if s in covered else given[s] for s in memory.clock.seated}
    for seat in (memory.covered_by.keys() - casting.chosen.keys()) & seated.keys():
        memory.clock.seated[seat].remembered = "{}"  # those were another bot's notes
    clock = BotClock(snapshot.state, seated, snapshot.state.seed, snapshot.now, timing)
    clock.recall(memory.clock)
    players = Players(snapshot.seats, casting, clock, timing)
    game = TimedGame(clock, players, timing, between_rounds)
    game.paused, game.stopped_at = snapshot.paused, snapshot.stopped_at
    game.due_at, game.redeal_at = snapshot.due_at, snapshot.redeal_at
    game.find_next()
    return game


def _casting(
    memory: RoomMemory, covered: set[Seat], given: Mapping[Seat, Bot], stand_in: Bot
) -> Casting:
    casting = Casting(memory.seats, stand_in, memory.stand_in_failed)
    for seat in sorted(casting.bot_seats - given.keys()):
        raise BadValue(f"Seat {seat} was a bot's, so the bots must name one for it.")
    for seat in sorted(given.keys() - casting.bot_seats - covered):
        raise BadValue(f"Seat {seat} is a player's and is not covered, so it takes no bot.")
    for seat in covered:
        cover = memory.covered_by.get(seat)
        if cover == "the default":
            casting.chosen[seat] = DEFAULT_STAND_IN
        elif cover or seat not in casting.bot_seats:  # else the bot given is the one replaced
            casting.choose(seat, given.get(seat))
    return casting
