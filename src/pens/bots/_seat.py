"""One bot in its seat: what it has noticed so far, and asking it for a move."""

from collections.abc import Callable
from copy import deepcopy
from random import Random

from .._engine.apply import apply
from .._engine.view import view
from .._values.actions import SeatAction
from .._values.checks import error_summary, error_text, short_repr
from .._values.errors import BadValue, PensError
from .._values.events import Event
from .._values.players import Seat
from .._values.state import State, with_reaches
from .._values.view import View
from ._bot import Bot, move_a_card, reflexes_of
from ._errors import BotError, bot_error
from ._memory import Attention, BotMemory
from ._notes import give_notes, notes_of
from ._reflexes import Reflexes, settings_of
from ._streams import kept, resumed, stream

_USUAL_ACT = Bot.act


class Seated:
    """A copy of a bot. With `fixed` reflexes it plays by those, whatever it sets on itself."""

    def __init__(self, bot: Bot, seat: Seat, seed: str, fixed: Reflexes | None) -> None:
        self.reflexes = reflexes_of(bot)
        self.bot, self.seat, self._is_fixed = bot, seat, fixed is not None
        try:
            self.bot = deepcopy(bot)
        except KeyboardInterrupt:
            raise
        except BaseException as error:  # even `sys.exit` is the bot's fault
            raise self._fault(f"cannot be copied: {error_summary(error)}.") from error
        if fixed is not None:
            vars(self.bot).update(fixed._asdict(), _fixed_jumpiness=fixed.jumpiness)
            self.reflexes = fixed
        # The usual `act` looks at no event but a reach, so the rest need not be worked out for it.
        self.reads_events = getattr(self.bot.act, "__func__", None) is not _USUAL_ACT
        self._rng = stream(f"bot/{seat}", seed)
        self.attention = Attention()

    def sees(self, state: State) -> View:
        """The seat's view, with the tokens and the reaching hands as the bot last noticed them."""
        if not self.attention.unnoticed:
            return view(state, self.seat)
        sight = self.attention.last_sight()
        return view(with_reaches(state, sight.holders, sight.feinting), self.seat)

    def decide(self, state: State, seen: View, log: list[Event]) -> SeatAction | None:
        """The bot's move, checked. Whatever it does wrong becomes an error with its name."""
        events = self.attention.read(log) if log or self.attention.left_over else ()
        return self._ask(state, seen, self.bot.act, events)

    def insist(self, state: State, seen: View) -> SeatAction | None:
        """The card move that the seat owes, from a bot that would rather not make one."""
        return self._ask(state, seen, lambda seen, _, rng: move_a_card(self.bot, seen, rng), ())

    def yet_to_notice(self, log: list[Event]) -> list[Event]:
        return log[self.attention.last_sight().place :] if self.attention.unnoticed else []

    def close(self, log: list[Event]) -> None:
        """Notice all of a log that is about to be cleared, and keep what is still unread."""
        attention = self.attention
        attention.unnoticed.clear()
        attention.left_over = list(attention.read(log)) if self.reads_events else []
        attention.read_to = 0

    def memory(self, first_kept: int) -> BotMemory:
        try:
            notes = notes_of(self.bot)
        except Exception as error:
            raise self._fault(f"has notes that cannot be stored: {error_text(error)}.") from error
        attention = self.attention.counting_from(first_kept)
        return BotMemory(self.reflexes, notes, kept(self._rng), attention)

    def recall(self, memory: BotMemory) -> None:
        given, self.reflexes = self.reflexes._asdict(), Reflexes(*memory.reflexes)
        self._rng, self.attention = resumed(memory.stream), memory.attention
        try:
            give_notes(self.bot, memory.remembered)
            for name, value in self.reflexes._asdict().items():
                if value != given[name]:
                    setattr(self.bot, name, value)
        except Exception as error:
            raise self._fault(f"cannot be restored: {error_summary(error)}.") from error

    def _ask(
        self,
        state: State,
        seen: View,
        act: Callable[[View, tuple[Event, ...], Random], object],
        events: tuple[Event, ...],
    ) -> SeatAction | None:
        try:
            action = act(seen, events, self._rng)
            has_changed = not self._is_fixed and settings_of(self.bot) != self.reflexes
        except KeyboardInterrupt:
            raise
        except BaseException as error:  # even `sys.exit` is the bot's fault
            raise self._fault(f"raised {error_summary(error)}.") from error
        if has_changed:
            try:
                self.reflexes = reflexes_of(self.bot)
            except BadValue as error:
                raise self._fault(f"changed its own settings: {error}") from error
        for legal in seen.legal:
            if action is legal:  # as it nearly always is, which saves comparing them
                return legal
        return None if action is None else self._if_legal(state, action)

    def _if_legal(self, state: State, action: object) -> SeatAction:
        if not isinstance(action, SeatAction) or action.seat != self.seat:
            raise self._fault(f"played {short_repr(action)}, which is not a move of its seat.")
        try:
            apply(state, action)
        except PensError as error:
            raise self._fault(f"played an illegal move, {short_repr(action)}: {error}") from error
        return action

    def _fault(self, problem: str) -> BotError:
        return bot_error(self.bot, self.seat, problem)
