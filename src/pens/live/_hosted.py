"""A game for a host in real time: seating the stand-ins, and keeping what is yet to be told."""

from collections import deque
from typing import NamedTuple
from weakref import WeakKeyDictionary

from .._clock.clock import Clock
from .._clock.timing import NEVER, Milliseconds
from .._engine.step import Step
from .._values.cards import Cards
from .._values.errors import PensError
from .._values.players import Seat
from .._values.variant import is_set, spare_cards
from ..bots import Bot, BotError, Collector
from ..bots._loop import GameLoop
from ..bots._seat import BotSeat

DEFAULT_STAND_IN = Collector(jumpiness=0)  # no bluff should cost an absent player a round


class Circumstances(NamedTuple):
    """What the clock knew of a step, and its lines need."""

    covered: tuple[Seat, ...] = ()  # these are not told that they made their stand-in's move
    margin: float | None = None


def _is_a_loss(played: Step) -> bool:
    return played.state.outcome is not None and played.before.outcome is None


class HostedLoop(GameLoop):
    """`Room` checks what the host passes in, and calls this.

    Attributes:
        replacements: The bots that have seats in place of their own bot, or of `stand_in`.
        host_times: When each action of the clock's history was played, on the host's clock.
        has_failed: Whether the variant's own code has raised. Nothing is tried until `unpause`.
    """

    def __init__(self, clock: Clock, stand_in: Bot) -> None:
        super().__init__(clock)
        self.stand_in = stand_in
        self.replacements: dict[Seat, Bot] = {}
        self.has_failed, self._has_own_goal = False, clock.state.variant.own_goal
        self._answered: dict[Seat, Cards] = {}
        self.unreturned: list[Step] = []
        self.errors: deque[PensError] = deque()
        self.host_times: list[float | None] = (
            [None for _ in clock.history.actions] if clock.history else []
        )
        self._covered: WeakKeyDictionary[Step, tuple[Seat, ...]] = WeakKeyDictionary()
        self._margins: WeakKeyDictionary[Step, float] = WeakKeyDictionary()

    def run_until(self, now: Milliseconds) -> None:
        """Do all that is due, each thing at its own time (rule 10.1). Errors are kept."""
        clock, bots = self.clock, self.bots
        until, paused = clock.time_at(now), clock.paused
        while not self.has_failed:
            if self._has_own_goal and not self._goal_answers():
                break
            if clock.paused != paused:
                until, paused = clock.time_at(now), clock.paused
            if clock.covers and self._seats_a_stand_in(min(until, clock.next_at, bots.wakes_at)):
                continue
            is_early = clock.next_at > until and bots.wakes_at > until
            if is_early and (bots.wakes_at != NEVER or not self.is_stuck()):
                break
            try:
                self.do_next()
            except PensError as error:
                self._go_on_after(error)
        if now > clock.time + clock.offset:
            clock.move_to(now)

    def wakes_at(self) -> float:
        clock = self.clock
        time = min(clock.next_at, self.bots.wakes_at)
        if clock.players:  # a hand's coming back is news, though nothing is played
            backs = [clock.hands.back_at.get(seat, 0) for seat in clock.players]
            time = min(time, self._next_vacancy()[0], *[at for at in backs if at > clock.time])
        if clock.paused and (time > clock.time or self.has_failed):
            return NEVER
        return (time + clock.offset) / 1000

    def _note(self, played: Step) -> None:
        self.unreturned.append(played)
        clock = self.clock
        if clock.history is not None:
            self.host_times.append(played.time)
        if clock.covers:
            self._covered[played] = tuple(clock.covers)
        if clock.margin is not None and _is_a_loss(played):
            self._margins[played] = clock.margin

    def circumstances_of(self, played: Step) -> Circumstances:
        """A step is slow to hash, so it is looked up only where it may be found."""
        covered = self._covered.get(played, ()) if self._covered else ()
        return Circumstances(covered, self._margins.get(played) if _is_a_loss(played) else None)

    def follow(self, played: Step | None) -> None:
        """Take in what a message has played, and do whatever is due after it."""
        self.observe(played)
        self.run_until(self.clock.now)

    def cover(self, seat: Seat, bot: Bot) -> None:
        if seat in self.clock.state.live:
            self.clock.cover(seat)
            self._replace(seat, bot)

    def uncover(self, seat: Seat) -> None:
        if seat in self.clock.covers:
            self.clock.uncover(seat)
            self.replacements.pop(seat, None)
            self.bots.unseat(seat)

    def _seats_a_stand_in(self, until: Milliseconds) -> bool:
        time, seat = self._next_vacancy()
        if time <= until:
            self.clock.time = time
            self.seat_a_stand_in(seat)
        return time <= until

    def _next_vacancy(self) -> tuple[Milliseconds, Seat]:
        """A stand-in sits down when its silence is over, so that nothing of it shows before."""
        clock, seated = self.clock, self.bots.seats
        vacancies = [
            (max(cover.silent_until, clock.time), seat)
            for seat, cover in clock.covers.items()
            if seat not in seated
        ]
        return min(vacancies, default=(NEVER, 0))

    def _replace(self, seat: Seat, bot: Bot) -> None:
        self.replacements[seat] = bot
        self.bots.unseat(seat)
        if seat in self.clock.not_players:
            self.seat_a_stand_in(seat)

    def seat_a_stand_in(self, seat: Seat) -> None:
        bot = self.replacements.get(seat, self.stand_in)
        try:
            self.bots.seat(BotSeat(bot, seat, self.clock.state.seed), self.clock.time)
        except BotError as error:
            self._go_on_after(error)

    def _goal_answers(self) -> bool:
        """Ask a user's goal all that the players' news will, so that its failure stops the game."""
        state = self.clock.state
        try:
            for seat in self.clock.players:
                if (hand := state.hands[seat]) is not self._answered.get(seat):
                    is_set(state.variant, hand)
                    spare_cards(state.variant, hand)
                    self._answered[seat] = hand
        except PensError as error:
            self._go_on_after(error)
        return not self.has_failed

    def _go_on_after(self, error: PensError) -> None:
        self.errors.append(error)
        if isinstance(error, BotError):
            self._replace(error.seat, DEFAULT_STAND_IN)
        else:  # only a goal or a house rule can make the clock fail
            self.has_failed = True
            self.clock.set_paused(True)
