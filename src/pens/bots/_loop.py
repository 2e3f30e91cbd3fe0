"""The one loop, in which bots are clients of the clock.

`Room`, `Session`, `play`, `simulate` and `single_env` all go round it.
"""

from functools import lru_cache

import attrs

from .._clock.clock import Clock
from .._clock.history import History
from .._clock.timing import NEVER, USUAL_TIMING, Timing
from .._engine.step import Step
from .._engine.view import view
from .._rules.grabbing import is_playing
from .._values.actions import Eliminate, Grab, Redeal, SeatAction
from .._values.errors import PensError
from .._values.events import Event
from .._values.goal import OF_A_KIND
from .._values.players import Seat
from .._values.state import IN_PLAY, State
from .._values.view import View
from ._scheduler import Scheduler
from ._seat import BotSeat

MAX_STALLS_IN_A_ROW = 100


class GameLoop:
    """A clock and the bots at its table.

    Attributes:
        manual_seat: A seat whose bot is woken as usual, but not asked.
        woken: That bot, if the last `do_next` woke it. The caller may then `ask` it.
    """

    def __init__(self, clock: Clock, manual_seat: Seat | None = None) -> None:
        self.clock, self.manual_seat = clock, manual_seat
        self.bots = Scheduler(clock.state, clock.hands, clock.state.seed)
        self.woken: BotSeat | None = None

    def do_next(self) -> Step | None:
        """Go on to the next thing that is due, and do it. Bots act last (rule 10.2)."""
        clock, time, self.woken = self.clock, self.bots.wakes_at, None
        if time == NEVER and self.is_stuck():
            clock.reach_the_limit()
        if clock.next_at <= time:
            return self.observe(clock.do_next())
        clock.time = time
        seated = self.bots.wake()
        if seated is None or seated.seat == self.manual_seat:
            self.woken = seated
            return None
        return self.ask(seated)

    def ask(self, seated: BotSeat) -> Step | None:
        """Ask a bot that has just woken, and send its move."""
        move, by_stealth = self.bots.ask(seated)
        return None if move is None else self.observe(self.clock.send(move, by_stealth))

    def observe(self, played: Step | None) -> Step | None:
        """Call this with whatever the clock has played."""
        if played is not None:
            self.bots.observe(played, self.clock.time)
            self._note(played)
        return played

    def _note(self, played: Step) -> None:
        """Keep whatever a kind of loop needs of each step."""

    def is_stuck(self) -> bool:
        """Whether a round of bots alone has nothing due, and so is at its limit (rule 10.10)."""
        clock = self.clock
        is_idle = clock.next_at == self.bots.wakes_at == NEVER
        return is_idle and not clock.players and clock.state.phase in IN_PLAY


class SimulatedLoop(GameLoop):
    """Seat the bots, and call `do_next` until there are winners.

    It is a room of bots, but that it ignores `longest_round`, and gives up on endless stalls.
    """

    def __init__(
        self,
        state: State,
        history: History | None,
        timing: Timing = USUAL_TIMING,
        manual_seat: Seat | None = None,
    ) -> None:
        clock = Clock(state, _with_no_longest_round(timing), state.live, history)
        super().__init__(clock, manual_seat)
        self._stalls_in_a_row = 0

    def _note(self, played: Step) -> None:
        kind = type(played.action)
        if kind is Redeal:
            self._count_a_stall(_why_it_stalls(played.state))
        elif kind is Eliminate:
            if played.state.variant.rounds or played.state.players != played.before.players:
                self._stalls_in_a_row = 0
            else:
                self._count_a_stall("rounds in a row have cost nobody a life.")

    def _count_a_stall(self, why: str) -> None:
        self._stalls_in_a_row += 1
        if self._stalls_in_a_row >= MAX_STALLS_IN_A_ROW:
            raise PensError(f"This table cannot finish: {MAX_STALLS_IN_A_ROW} {why}")


class ManualSeat:
    """A loop's `manual_seat`, for a person: they are woken as its bot would be, and move for it."""

    def __init__(self, loop: GameLoop, seat: Seat) -> None:
        self._loop, self._bots, self._seated = loop, loop.bots, loop.bots.seats[seat]

    def view(self) -> View:
        """With the tokens and the reaching hands as they were last noticed."""
        state, seat = self._loop.clock.state, self._seated.seat
        return self._seated.sees(state) if seat in state.live else view(state, seat)

    def unnoticed(self) -> list[Event]:
        """What a spectator has seen since the first thing that this seat has yet to notice."""
        attention = self._seated.attention
        return self._bots.log[attention.last_sight().place :] if attention.unnoticed else []

    def is_awake(self) -> bool:
        """Whether the loop has just woken the seat, and its hand is not away."""
        return self._loop.woken is not None and not self._bots.waits_for_its_hand(self._seated)

    def send(self, move: SeatAction, by_stealth: bool) -> Step | None:
        played = self._loop.clock.send(move, by_stealth)
        self._bots.cancel(self._seated, "move")
        if type(move) is Grab:
            self._bots.start_grabbing(self._seated)
        return self._loop.observe(played)

    def wait(self) -> None:
        """Be woken again in the time that a move takes."""
        if is_playing(self._loop.clock.state, self._seated.seat):
            self._bots.schedule_move(self._seated.seat)


@lru_cache(maxsize=64)
def _with_no_longest_round(timing: Timing) -> Timing:
    return attrs.evolve(timing, longest_round=None)


def _why_it_stalls(state: State) -> str:
    if state.variant.goal == OF_A_KIND:
        return "deals in a row have stalled."
    return (
        "deals in a row have stalled. Each bot keeps the cards that bring it nearer the goal "
        f"{state.variant.goal.name!r}, so if all need the same few cards, none ever gets them all."
    )
