"""When each bot is asked for a move, and when it notices another's hand.

A bot decides only when to send a move. What happens then is for the clock to say.
"""

from bisect import bisect_left, insort
from collections.abc import Iterable, Mapping

from .._clock.absence import owes_a_move
from .._clock.hands import Hands
from .._clock.timing import NEVER, Milliseconds, milliseconds
from .._engine.events import events_of
from .._engine.step import Step
from .._rules.grabbing import is_playing
from .._rules.guards import seat_at
from .._values.actions import Choose, Discard, Draw, Feint, Grab, PassTick, SeatAction
from .._values.checks import short_repr
from .._values.errors import BadValue
from .._values.events import Dealt, Event, Reached, TokenTaken
from .._values.players import Seat
from .._values.state import IN_PLAY, State, receiver_from
from .._values.view import owed_moves
from ._bot import Bot, as_bot
from ._seat import OF_HANDS, Attention, BotSeat, Noticing, Sight, Timer, new_rng

SPREAD = 0.5  # each delay varies by up to this share of its mean, either way
MOST_MOVES_NOT_GIVEN = 50

_SHORTEST, _RANGE = 1 - SPREAD, 2 * SPREAD
_END_OF_THE_QUEUE: tuple[Milliseconds, Seat, Timer] = NEVER, 0, "move"


class Scheduler:
    """Tell it of every step with `observe`. At `wakes_at`, call `wake`, and `ask` whom it gives."""

    def __init__(self, state: State, hands: Hands, seed: str) -> None:
        self.state, self._hands = state, hands
        self.seats: dict[Seat, BotSeat] = {}
        self.log: list[Event] = []  # what a spectator has seen, and some bot may not have
        self.rng = new_rng("clock", seed)
        self._time: Milliseconds = 0
        self.refresh()

    def seat(self, seated: BotSeat, time: Milliseconds) -> None:
        """Put a bot in an empty seat. Of what has gone before, it is told only its hand."""
        self.seats[seated.seat], self._time = seated, time
        seated.attention.read_to = len(self.log)
        self._has_readers |= seated.reads_events
        if is_playing(state := self.state, seated.seat):
            seated.attention.dealt = Dealt(state.round, state.dealer, state.hands[seated.seat])
            self.schedule_move(seated.seat)

    def unseat(self, seat: Seat) -> None:
        if self.seats.pop(seat, None):
            self.refresh()

    def refresh(self) -> None:
        """Work out what follows from the seats."""
        seats = self.seats.values()
        timers = [(at, each.seat, timer) for each in seats for timer, at in each.timers.items()]
        self._queue = sorted([*timers, _END_OF_THE_QUEUE])
        self.wakes_at = self._queue[0][0]
        self._has_readers = any(seated.reads_events for seated in seats)

    # Waking

    def wake(self) -> BotSeat | None:
        """The bot that is due at `wakes_at`, unless it must wait for its hand."""
        self._time, seat, timer = self._queue.pop(0)
        seated, self.wakes_at = self.seats[seat], self._queue[0][0]
        del seated.timers[timer]
        if timer == "move":
            if self._hands.back_at and self.waits_for_its_hand(seated):
                return None
        elif timer == "see a reach":
            del seated.attention.unnoticed[timer]
        else:
            self._catch_up(seated)
        seated.is_only_looking = timer != "move"
        return seated

    def ask(self, seated: BotSeat) -> tuple[SeatAction | None, bool]:
        """What a bot that has woken sends, if anything, and whether it would be by stealth."""
        seen = seated.sees(self.state)
        try:
            move = seated.decide(self.state, seen, self.log)
        except BaseException:
            self.schedule_move(seated.seat)  # for a host that goes on after an error, or Ctrl-C
            raise
        if type(move) is Grab:
            self.start_grabbing(seated)
            return move, seated.reflexes.stealthy and not seen.holders
        if move is not None and type(move) is not Feint and not seated.is_only_looking:
            seated.moves_not_given = 0
            return move, False
        bluff = move if type(move) is Feint else None
        if owed_moves(seen.legal, seen.choice) and owes_a_move(self.state, seated.seat):
            self._ask_again(seated, bluff)
        return bluff, False

    def schedule_move(self, seat: Seat) -> None:
        """Have any bot in a seat look at its cards, unless it is going to, or its hand is out."""
        seated = self.seats.get(seat)
        if seated and "move" not in seated.timers and seat not in self._hands.grabbing:
            self._set(seated, "move", seated.reflexes.move_time)

    def start_grabbing(self, seated: BotSeat) -> None:
        """A bot that is grabbing has seen all it needs to, and is not woken until it lands."""
        self._catch_up(seated)
        self.cancel(seated, "move")
        seated.moves_not_given = 0

    def waits_for_its_hand(self, seated: BotSeat) -> bool:
        """If a bot's hand is away, have it look at its cards when that is back."""
        if is_away := self._hands.is_away(seated.seat, self._time):
            self.cancel(seated, "move")
            away_for = self._hands.back_at[seated.seat] - self._time
            self._set(seated, "move", away_for / 1000, varies=False)
        return is_away

    def _ask_again(self, seated: BotSeat, bluff: Feint | None) -> None:
        """A new bluff counts whenever it comes, or two bots could echo each other for ever."""
        self.schedule_move(seated.seat)
        if not seated.is_only_looking or (bluff and seated.seat not in self._hands.waiting):
            seated.moves_not_given += 1
        if seated.moves_not_given >= MOST_MOVES_NOT_GIVEN:
            seated.moves_not_given = 0
            raise seated.fault(
                f"does not make the move that it owes, after {MOST_MOVES_NOT_GIVEN} chances"
            )

    # Following the game

    def observe(self, played: Step, time: Milliseconds) -> None:
        before, action, state = played.before, played.action, played.state
        self._time, self.state = time, state
        if type(action) is Choose:
            told: Iterable[Seat] = (action.seat,)
        elif type(action) is Draw:
            told = (action.seat,)
            self.schedule_move(action.seat)
        elif type(action) is Discard:
            told = (action.seat,)
            self._observe_a_discard(action.seat)
        elif type(action) is PassTick:
            told = state.live
            for seat in told:
                self.schedule_move(seat)
        elif state.phase in IN_PLAY and state.round == before.round:
            return self._observe_hands(played)
        else:
            return self._observe_the_round(played)
        if self._has_readers:  # card moves are logged only if some bot would look at them
            self._log(played, told)
        return None

    def _observe_a_discard(self, seat: Seat) -> None:
        state = self.state
        self.schedule_move(seat)
        self.schedule_move(receiver_from(state, seat))
        if state.turn is None and not state.stock:  # a reshuffle may now let anyone draw
            for other in state.live:
                if owes_a_move(state, other):
                    self.schedule_move(other)

    def _observe_hands(self, played: Step) -> None:
        """A reach or a touch that does not end the round."""
        before, logged = played.before, len(self.log)
        self._log(played, ())
        then = Sight(logged, before.holders, before.reaches)
        for event in self.log[logged:]:
            if type(event) is Reached or type(event) is TokenTaken:
                is_open = type(event) is Reached or event.seat in before.feinting
                for seated in self._yet_to_grab(other_than=event.seat):
                    self._alert(seated, event, is_open, then)
                if type(event) is TokenTaken and event.seat in self.seats:
                    self._catch_up(self.seats[event.seat])
                self.schedule_move(event.seat)

    def _observe_the_round(self, played: Step) -> None:
        """A deal, the end of a round, or anything between rounds."""
        state = played.state
        if self._has_readers:  # of these, only a deal shows a seat more than a spectator
            self._log(played, state.live if state.phase in IN_PLAY else ())
        if played.before.phase in IN_PLAY:
            self._forget_the_hands()
        if state.live != played.before.live:
            self.seats = {seat: self.seats[seat] for seat in state.live if seat in self.seats}
            self.refresh()
        if state.phase in IN_PLAY:
            for seat in state.live:
                self.schedule_move(seat)

    def _forget_the_hands(self) -> None:
        """No bot is given a reach or a touch from a round that is over, or it might grab."""
        readers = [each.attention.read_to for each in self.seats.values() if each.reads_events]
        unread = range(min(readers, default=len(self.log)), len(self.log))
        kept = [place for place in unread if type(self.log[place]) not in OF_HANDS]
        self.log = [self.log[place] for place in kept]
        self._queue, self.wakes_at = [_END_OF_THE_QUEUE], NEVER
        for seated in self.seats.values():
            seated.timers.clear()
            seated.attention.unnoticed.clear()
            seated.attention = (
                seated.attention.renumbered(kept) if seated.reads_events else Attention(len(kept))
            )

    def _log(self, played: Step, seats: Iterable[Seat]) -> None:
        """Log a step's events, and give some seats their own versions, with their cards in."""
        before, action, state, logged = played.before, played.action, played.state, len(self.log)
        self.log += events_of(before, action, state, None)
        for seat in seats:
            if (seated := self.seats.get(seat)) and seated.reads_events:
                own = events_of(before, action, state, seat)
                seated.attention.own.update(enumerate(own, logged))

    def _yet_to_grab(self, other_than: Seat) -> list[BotSeat]:
        done = {other_than, *self.state.holders, *self._hands.grabbing}
        return [self.seats[s] for s in self.state.live if s in self.seats and s not in done]

    def _alert(self, seated: BotSeat, event: Event, is_open: bool, then: Sight) -> None:
        """Have a bot notice an event in its own time."""
        unnoticed = seated.attention.unnoticed
        # Once a token is gone, whatever draws the eye shows that.
        has_missed_one = type(event) is TokenTaken or "see a token go" in unnoticed
        timer: Noticing = "see a token go" if has_missed_one else "see a reach"
        delay = seated.reflexes.notice_time if is_open else seated.reflexes.glance_time
        if timer not in seated.timers:
            self._set(seated, timer, delay)
        elif self._time + milliseconds(delay * (1 + SPREAD)) < seated.timers[timer]:
            self.cancel(seated, timer)
            self._set(seated, timer, delay)
        unnoticed.setdefault(timer, then)

    def _catch_up(self, seated: BotSeat) -> None:
        for timer in seated.attention.unnoticed:
            self.cancel(seated, timer)
        seated.attention.unnoticed.clear()

    # Timers

    def _set(self, seated: BotSeat, timer: Timer, delay: float, varies: bool = True) -> None:
        if varies:
            delay *= _SHORTEST + _RANGE * self.rng.random()
        time = seated.timers[timer] = self._time + milliseconds(delay)
        insort(self._queue, (time, seated.seat, timer))
        self.wakes_at = self._queue[0][0]

    def cancel(self, seated: BotSeat, timer: Timer) -> None:
        if timer in seated.timers:
            del self._queue[
                bisect_left(self._queue, (seated.timers.pop(timer), seated.seat, timer))
            ]
            self.wakes_at = self._queue[0][0]


def bots_by_seat(state: State, bots: Mapping[Seat, Bot]) -> dict[Seat, Bot]:
    if not isinstance(bots, Mapping):
        raise BadValue(f"The bots must be a mapping by seat, not {short_repr(bots)}.")
    return dict(sorted({seat_at(state, seat): as_bot(bot) for seat, bot in bots.items()}.items()))
