"""A game by hand in a notebook, against bots, on a simulated clock."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from html import escape
from typing import Self, final

from .._clock.history import History
from .._engine.record import Record
from .._engine.step import Step
from .._rules.joining import new_game
from .._values.actions import Choose, Discard, Draw, Feint, Grab, Redeal, SeatAction, Source
from .._values.cards import CardLike
from .._values.checks import flag, whole_number
from .._values.errors import BadValue, IllegalAction
from .._values.events import Chose, Event, Reached, TokenTaken
from .._values.passing import Ring
from .._values.players import Seat, as_name
from .._values.presets import PENS
from .._values.state import Phase
from .._values.variant import Variant
from .._values.view import View, owed_moves
from .._words.describe import describe
from ..bots._bot import Bot, as_bots, distinct_names
from ..bots._loop import ManualSeat, SimulatedLoop
from ..bots._seat import BotSeat

MOST_LINES = 12


@contextmanager
def _in_one_line() -> Iterator[None]:
    """A mistake of the player's is no bug, so have IPython show its sentence and no frames."""
    try:
        yield
    except (IllegalAction, BadValue) as error:
        lines = [f"{type(error).__name__}: {error}"]
        vars(error)["_render_traceback_"] = partial(list, lines)  # a lambda would not pickle
        raise


@final
class Session:
    """A game that you play by hand against bots, one call to a move. You have a bot's reflexes.

    Each move takes simulated time. The clock then runs until you have something to decide: you owe
    a card move, you hold a set, you have noticed a reach or a token go, or a round has ended. Each
    move returns the session, which shows your view and says what has just happened.

    Args:
        bots: Your opponents, who take the other seats in order.
        variant: The game to play.
        seed: For the cards, the bots and the timing.
        seat: Where you sit.
        name: What you are called.
        move_time: Your mean time in seconds to draw, discard or choose.
        notice_time: To notice a reach, or a token taken after one.
        glance_time: To notice a token taken by stealth.

    Raises:
        BadValue: If there is no bot or no such seat, or a time is out of range.
    """

    def __init__(
        self,
        bots: Iterable[Bot],
        variant: Variant = PENS,
        *,
        seed: int | str,
        seat: Seat = 0,
        name: str = "Player",
        move_time: float = 1.0,
        notice_time: float = 0.5,
        glance_time: float = 3.0,
    ) -> None:
        table = list(as_bots(bots))
        self._seat = whole_number(seat, "The seat", 0, len(table))
        eyes = Bot(  # it is never asked, but has the player woken just when a bot would be
            as_name(name), move_time=move_time, notice_time=notice_time, glance_time=glance_time
        )
        table.insert(self._seat, eyes)
        state = new_game(distinct_names(table), variant, seed=seed)
        self._history = History()
        self._loop = SimulatedLoop(state, self._history, manual_seat=self._seat)
        self._clock = self._loop.clock
        for each, bot in enumerate(table):
            self._loop.bots.seat(BotSeat(bot, each, state.seed), self._clock.time)
        self._player = ManualSeat(self._loop, self._seat)
        self._news: list[Event] = []
        self._untold: list[Event] = []
        self._run()

    @property
    def view(self) -> View:
        """Your view, with the tokens and the reaching hands as you last noticed them."""
        return self._player.view()

    @property
    def record(self) -> Record:
        """The game so far. It holds every secret, so look at it afterwards."""
        state = self._clock.state
        names = [player.name for player in state.players]
        return self._history.record(names, state.variant, state.seed)

    @_in_one_line()
    def play(self, card: CardLike) -> Self:
        """Part with a card: choose it to pass, or discard it.

        Raises:
            IllegalAction: If the rules refuse it. Like any refused move, it changes nothing.
        """
        is_ring = isinstance(self._clock.state.variant.passing, Ring)
        return self._move(Choose(self._seat, card) if is_ring else Discard(self._seat, card))

    @_in_one_line()
    def draw(self, source: Source | None = None) -> Self:
        """Draw from the `"stock"` or the `"pile"`; if only one is open, you need not say which.

        Raises:
            IllegalAction: If the rules refuse it.
        """
        return self._move(Draw(self._seat, source))

    @_in_one_line()
    def feint(self) -> Self:
        """Reach for a token without touching it. You can do no more until your hand is back.

        Raises:
            IllegalAction: If the rules refuse it.
        """
        return self._move(Feint(self._seat))

    @_in_one_line()
    def grab(self, stealth: bool = False) -> Self:
        """Reach for a token and touch it. With `stealth` it is slower, and shows no reach.

        Raises:
            IllegalAction: If the rules refuse it.
        """
        return self._move(Grab(self._seat), flag(stealth, "stealth"))

    def wait(self) -> Self:
        """Do nothing for a moment. After a round, this goes on to the next."""
        self._player.wait()
        return self._run()

    def __repr__(self) -> str:
        return "\n".join([*self._said(), str(self.view), self._prompt()])

    def _repr_html_(self) -> str:
        said = "<br>".join(map(escape, self._said()))
        return f"<p>{said}</p>{self.view._repr_html_()}<p><b>{escape(self._prompt())}</b></p>"

    def _move(self, move: SeatAction, by_stealth: bool = False) -> Self:
        self._note(self._player.send(move, by_stealth))
        return self._run()

    def _run(self) -> Self:
        while not self._clock.state.winners:
            self._note(played := self._loop.do_next())
            if self._has_a_decision(played):
                break
        self._news, self._untold = self._noticed()
        return self

    def _note(self, played: Step | None) -> None:
        if played:
            self._untold += played.events(self._seat)

    def _has_a_decision(self, played: Step | None) -> bool:
        if played:
            return played.state.phase is Phase.ROUND_OVER or isinstance(played.action, Redeal)
        if not self._player.is_awake():
            return False
        seen, (noticed, _) = self.view, self._noticed()
        is_alert = seen.has_set or any(map(self._is_anothers_hand, noticed))
        return bool(owed_moves(seen.legal, seen.choice)) or (
            is_alert and self._seat not in seen.holders
        )

    def _noticed(self) -> tuple[list[Event], list[Event]]:
        """The untold events that the player knows of, and those that they have yet to notice."""
        missed = sum(map(self._is_anothers_hand, self._player.unnoticed()))
        hands = [at for at, event in enumerate(self._untold) if self._is_anothers_hand(event)]
        hidden = hands[len(hands) - missed :] if missed else []
        known = [event for at, event in enumerate(self._untold) if at not in hidden]
        return known, [self._untold[at] for at in hidden]

    def _is_anothers_hand(self, event: Event) -> bool:
        return isinstance(event, Reached | TokenTaken) and event.seat != self._seat

    def _said(self) -> list[str]:
        seen = self.view
        news = [event for event in self._news if not isinstance(event, Chose) or event.card]
        lines = [describe(event, seen) for event in news[-MOST_LINES:]]
        return ["…", *lines] if len(news) > MOST_LINES else lines

    def _prompt(self) -> str:
        seen = self.view
        return "Call wait() to go on." if seen.phase is Phase.ROUND_OVER else describe(seen, seen)
