"""A game on the clock. Each message, and each thing that falls due, plays at most one action."""

from collections.abc import Iterable
from typing import Literal, TypeAlias

import attrs

from .._engine.apply import apply
from .._engine.legal import due
from .._engine.rows import margin_of
from .._engine.step import Step, step_at
from .._rules.grabbing import is_playing, may_grab
from .._rules.guards import hand_not_back, refusal
from .._rules.joining import require_room_for
from .._rules.passing import all_have_chosen
from .._values.actions import (
    CARD_MOVES,
    Action,
    AddPlayer,
    CardMove,
    Choose,
    Deal,
    Discard,
    Draw,
    Eliminate,
    Feint,
    Forfeit,
    Grab,
    PassTick,
    Penalize,
    Race,
    Redeal,
    SeatAction,
)
from .._values.checks import whole_number
from .._values.errors import IllegalAction, PensError, Refusal
from .._values.players import Seat
from .._values.state import IN_PLAY, Phase, State, ends_a_round
from .._words.english import PHRASES
from .absence import Cover, are_all_away, move_at_the_deadline, new_cover, owes_a_move
from .hands import Hands, reach_of
from .history import History
from .passes import Passes
from .timing import NEVER, Milliseconds, Timing, lengths_of

Pause: TypeAlias = Literal["host", "away"]
Request: TypeAlias = Forfeit | AddPlayer | Penalize

_SCRAMBLE = Phase.SCRAMBLE  # looking up a member of an enum is slow before Python 3.12


class Clock:
    """While `next_at` is no later than `time_at(now)`, call `do_next`; then `move_to(now)`.

    Do that before each message, and again after it (rule 10.1).
    """

    def __init__(
        self,
        state: State,
        timing: Timing,
        not_players: Iterable[Seat],
        history: History | None,
        time: Milliseconds = 0,
        now: Milliseconds = 0,
    ) -> None:
        self.state, self.timing, self.lengths = state, timing, lengths_of(timing)
        self.not_players, self.history = frozenset(not_players), history
        self.time = time
        self.offset = now - time  # by which the host's time is ahead of game time
        self.is_paused = False
        self.hands = Hands(self.lengths, history=history)
        self.passes = Passes(timing.most_passes)
        self.margin: float | None = None  # by which the last round's loser was too slow
        self.covers: dict[Seat, Cover] = {}
        self.deadlines: dict[Seat, Milliseconds] = {}
        self.requests: list[Request] = []
        self.limit_at: Milliseconds = NEVER
        if state.phase in IN_PLAY:
            self._set_the_limit(is_new_round=True)
        self._set_the_hosts_timer()
        self.refresh()

    # The time

    @property
    def now(self) -> Milliseconds:
        return self.time + self.offset

    def time_at(self, now: Milliseconds) -> Milliseconds:
        """The game time at a time of the host's, if nothing else happens (rule 10.1)."""
        time = now - self.offset
        return self.time if self.paused or time < self.time else time

    def move_to(self, now: Milliseconds) -> None:
        """Go on to a later time of the host's, once all that is due by then has been done."""
        self.time = self.time_at(now)
        self.offset = now - self.time

    # What falls due

    def do_next(self) -> Step | None:
        """Go on to `next_at`, and do the first of the things that are due then (rule 10.2)."""
        time = self.time = self.next_at
        is_a_hands_turn = self.hands.next_at() == time
        if not (is_a_hands_turn and self.hands.landing(time)):  # only a landing precedes the host
            if self.requests and self.state.phase is Phase.READY:
                return self._play_a_request()
            if self.due_at == time:
                return self.play(due(self.state))
        if is_a_hands_turn:
            return self.play(self.hands.do_next(time))
        if late := [seat for seat, deadline in self.deadlines.items() if deadline == time]:
            return self._pass_a_deadline(min(late))
        return self.play(self._move_at_the_limit())

    def _play_a_request(self) -> Step | None:
        """One that is refused is dropped (rule 10.10), and so is one that a house rule fails."""
        try:
            return self.play(self.requests.pop(0))
        except PensError as error:
            if error._is_from_own_code:
                raise
            return self.play(None)

    def _pass_a_deadline(self, seat: Seat) -> Step | None:
        """Cover a seat, and move for it wherever its hand is (rule 10.7)."""
        move = move_at_the_deadline(self.state, seat)
        self.covers.setdefault(seat, new_cover("idle", self.time, self.lengths))
        return self.play(move)

    def _move_at_the_limit(self) -> Race | Redeal:
        """End a scramble, or call off a round in which no token is taken (rule 10.10)."""
        if self.state.phase is not _SCRAMBLE:
            return Redeal()
        seats = [seat for seat in self.state.live if may_grab(self.state, seat)]
        return Race({seat: 0 if seat in self.hands.grabbing else 1 for seat in seats})

    def reach_the_limit(self) -> None:
        self.limit_at = self.time
        self._find_next()

    # Messages

    def refusal_of(self, move: SeatAction) -> IllegalAction | None:
        """Why the clock would refuse a move, whatever the rest of the rules say (rule 10.15)."""
        if self.is_paused:
            return IllegalAction(Refusal.PAUSED, PHRASES["refusal.paused"])
        if move.seat in self.hands.grabbing:
            sentence = "{name}'s hand is already on its way."
            return refusal(self.state, move.seat, Refusal.HAND_ON_ITS_WAY, sentence)
        if type(move) in CARD_MOVES and self.hands.is_away(move.seat, self.time):
            return hand_not_back(self.state, move.seat)
        return None

    def send(self, move: SeatAction, by_stealth: bool, lag: Milliseconds = 0) -> Step | None:
        """Take a seat's move. A refusal changes nothing."""
        hands = self.hands
        may_be_refused = self.is_paused or move.seat in hands.grabbing or move.seat in hands.back_at
        if may_be_refused and (refused := self.refusal_of(move)):
            raise refused
        if type(move) is not Feint and type(move) is not Grab:
            return self.play(move)
        if not (is_playing(self.state, move.seat) and may_grab(self.state, move.seat)):
            apply(self.state, move)  # it may be played later, but is refused now
        return self.play(hands.reach(move.seat, reach_of(move, by_stealth, lag), self.time))

    def request(self, action: Request) -> None:
        """Keep a move of the host's until the game is ready (rule 10.10)."""
        names = [player.name for player in self.state.players]
        names += [waiting.name for waiting in self.requests if type(waiting) is AddPlayer]
        if isinstance(action, AddPlayer):
            require_room_for(action.name, names)
        else:
            whole_number(action.seat, "A seat", 0, len(names) - 1)
        self.requests.append(action)
        self.refresh()

    def cover(self, seat: Seat) -> None:
        """The host's cover (rule 10.8)."""
        if seat in self.players:
            cover = self.covers.get(seat) or new_cover("host", self.time, self.lengths)
            self.covers[seat] = attrs.evolve(cover, cause="host")
            self._find_next()

    def uncover(self, seat: Seat) -> None:
        """On a move from the player that is accepted, or a request to resume (rule 10.8)."""
        del self.covers[seat]
        self._find_next()

    def set_paused(self, is_paused: bool) -> None:
        self.is_paused = is_paused
        self._find_next()

    # What follows from an action

    def play(self, action: Action | None) -> Step | None:
        """Play an action now, and set the timers that follow. With none, a timer has changed."""
        if action is None:
            self._find_next()
            return None
        played = step_at(self.state, action, (self.time + self.offset) / 1000)
        self.state, kind = played.state, type(action)
        if (history := self.history) is not None:
            history.actions.append(action)
            history.times.append(self.time / 1000)
        if kind is Choose:
            self.due_at = self.time if all_have_chosen(self.state) else NEVER
        elif kind is Discard or kind is PassTick:
            self.due_at = NEVER
            if self.passes.count(played) and not self._is_a_limited_scramble():
                self.reach_the_limit()
        elif kind is not Draw and kind is not Feint:
            self._follow_the_round(played.before)
        if self.players:
            if isinstance(action, CardMove):
                self.deadlines.pop(action.seat, None)
            self._set_deadlines()
        elif kind in CARD_MOVES and self.due_at == NEVER:
            return played  # no timer has changed, as after most moves
        self._find_next()
        return played

    def refresh(self) -> None:
        """Work out what follows from the state: whose seats are players', and what is next."""
        self.players = [seat for seat in self.state.live if seat not in self.not_players]
        self.covers = {seat: self.covers[seat] for seat in self.players if seat in self.covers}
        if self.state.winners:
            self.requests.clear()
        if self.timing.idle is None:
            self.deadlines.clear()
        self._set_deadlines()
        self._find_next()

    def _follow_the_round(self, before: State) -> None:
        phase, is_new_round = self.state.phase, self.state.round != before.round
        if ends_a_round(before, self.state):
            lands_at = {seat: time / 1000 for seat, time in self.hands.lands_at.items()}
            self.margin = margin_of(self.state.outcome, lands_at, self.time / 1000)
            self.deadlines.clear()
            self.passes.by_seat.clear()
            self.limit_at = NEVER
        self.hands.follow(before, self.state)
        if is_new_round or phase is not before.phase:
            self._set_the_hosts_timer()
            if phase in IN_PLAY:
                self._set_the_limit(is_new_round)
        if self.state.live != before.live or self.state.winners:
            self.refresh()

    def _set_the_hosts_timer(self) -> None:
        """For a phase that has just begun (rule 10.10)."""
        pauses = {Deal: self.lengths.before_deal, Eliminate: self.lengths.after_round, PassTick: 0}
        action = due(self.state)
        self.due_at = self.time + pauses[type(action)] if action else NEVER

    def _set_the_limit(self, is_new_round: bool) -> None:
        """At a deal, or at the first touch (rule 10.10)."""
        if self._is_a_limited_scramble():
            self.limit_at = self.time + self.lengths.idle
        elif is_new_round:
            self.limit_at = self.time + self.lengths.longest_round

    def _is_a_limited_scramble(self) -> bool:
        return self.state.phase is _SCRAMBLE and self.timing.idle is not None

    def _set_deadlines(self) -> None:
        """A player who owes a move keeps their deadline, or gets one (rule 10.7)."""
        if self.timing.idle is not None:
            owing = [seat for seat in self.players if owes_a_move(self.state, seat)]
            ahead = self.time + self.lengths.idle
            self.deadlines = {seat: self.deadlines.get(seat, ahead) for seat in owing}

    def _find_next(self) -> None:
        """When something is next due, and whether game time stands (rules 10.9 and 10.14)."""
        is_away = self.covers and are_all_away(self.players, self.covers) and not self.state.winners
        self.paused: Pause | None = "host" if self.is_paused else "away" if is_away else None
        hosts_next = self.time if self.requests and self.state.phase is Phase.READY else self.due_at
        self.next_at: Milliseconds = min(
            hosts_next, self.hands.next_at(), self.limit_at, *self.deadlines.values()
        )
