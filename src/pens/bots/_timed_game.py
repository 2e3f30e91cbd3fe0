"""The one loop, in which bots are clients of the clock.

`Room`, `Session`, `play`, `simulate` and `single_env` all go round it.
"""

from .._clock.clock import Clock
from .._clock.timing import NEVER
from .._engine.step import Step
from .._values.players import Seat
from ._seat import Seated
from ._seated_bots import SeatedBots


class TimedGame:
    """A clock and the bots at its table.

    Attributes:
        manual_seat: A seat whose bot is woken as usual, but not asked.
        woken: That bot, if the last `do_next` woke it. The caller may then `ask` it.
    """

    def __init__(self, clock: Clock, manual_seat: Seat | None = None) -> None:
        self.clock, self.manual_seat = clock, manual_seat
        self.bots = SeatedBots(clock.state, clock.hands, clock.state.seed)
        self.woken: Seated | None = None
        self.has_stalled = False

    def do_next(self) -> Step | None:
        """Go on to the next thing that is due, and do it. Bots act last (rule 10.2)."""
        clock, time, self.woken = self.clock, self.bots.wakes_at, None
        if self.has_stalled or clock.next_at == time == NEVER:
            return self.stall()
        if clock.next_at <= time:
            return self.observe(clock.do_next())
        clock.time = time
        seated = self.bots.wake()
        if seated is None or seated.seat == self.manual_seat:
            self.woken = seated
            return None
        return self.ask(seated)

    def ask(self, seated: Seated) -> Step | None:
        """Ask a bot that has just woken, and send its move."""
        move, by_stealth = self.bots.ask(seated)
        return None if move is None else self.observe(self.clock.send(move, by_stealth))

    def observe(self, played: Step | None) -> Step | None:
        """Call this with whatever the clock has played."""
        if played is not None:
            self.bots.observe(played, self.clock.time)
        return played

    def stall(self) -> Step | None:
        """What happens when a round is to go no further, as when nothing more is due."""
        return None
