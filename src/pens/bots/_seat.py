"""One bot in its seat: what it has noticed so far, and asking it for a move."""

from copy import deepcopy
from hashlib import sha256
from random import Random

from .._clock.timing import Milliseconds
from .._engine.apply import apply
from .._engine.view import view
from .._values.actions import SeatAction
from .._values.checks import error_text, short_repr
from .._values.errors import BadValue, PensError
from .._values.events import Event
from .._values.players import Seat
from .._values.state import State, with_reaches
from .._values.view import View
from ._attention import Attention, Timer
from ._bot import Bot, reflexes_of
from ._errors import BotError, bot_error
from ._reflexes import Reflexes, settings_of

_USUAL_ACT = Bot.act


def new_rng(purpose: str, seed: str) -> Random:
    """Random numbers from a hash of the seed, so that they tell a bot nothing of the deal."""
    return Random(sha256(f"pens/{purpose}/{seed}".encode()).digest())


class Seated:
    """A copy of a bot. With `fixed` reflexes it plays by those, whatever it sets on itself."""

    def __init__(self, bot: Bot, seat: Seat, seed: str, fixed: Reflexes | None = None) -> None:
        self.reflexes = reflexes_of(bot)
        self.bot, self.seat, self._is_fixed = bot, seat, fixed is not None
        try:
            self.bot = deepcopy(bot)
        except KeyboardInterrupt:
            raise
        except BaseException as error:  # even `sys.exit` is the bot's fault
            raise self.raised(error, "cannot be copied: it raised") from error
        if fixed is not None:
            vars(self.bot).update(fixed._asdict(), _fixed_jumpiness=fixed.jumpiness)
            self.reflexes = fixed
        # The usual `act` looks at no event but a reach, so the rest need not be worked out for it.
        self.reads_events = getattr(self.bot.act, "__func__", None) is not _USUAL_ACT
        self.rng = new_rng(f"bot/{seat}", seed)
        self.attention = Attention()
        self.timers: dict[Timer, Milliseconds] = {}
        self.is_only_looking = False
        self.moves_not_given = 0

    def sees(self, state: State) -> View:
        """The seat's view, with the tokens and the reaching hands as the bot last noticed them."""
        if not self.attention.unnoticed:
            return view(state, self.seat)
        sight = self.attention.last_sight()
        return view(with_reaches(state, sight.holders, sight.reaches), self.seat)

    def decide(self, state: State, seen: View, log: list[Event]) -> SeatAction | None:
        """The bot's move, checked. Whatever it does wrong becomes an error with its name."""
        bot, events = self.bot, self.attention.read(log) if log else ()
        try:
            if bot._is_only_looking is not self.is_only_looking:
                vars(bot)["_is_only_looking"] = self.is_only_looking
            action = bot.act(seen, events, self.rng)
            has_changed = not self._is_fixed and settings_of(bot) != self.reflexes
        except KeyboardInterrupt:
            raise
        except BaseException as error:  # even `sys.exit` is the bot's fault
            raise self.raised(error) from error
        if has_changed:
            try:
                self.reflexes = reflexes_of(bot)
            except BadValue as error:
                raise self.fault("changed its own settings", str(error)) from error
        if action is None:
            return None
        for legal in seen.legal:
            if action is legal:  # as it nearly always is, which saves comparing them
                return legal
        return self._if_legal(state, action)

    def fault(self, problem: str, detail: str = "") -> BotError:
        return bot_error(self.bot, self.seat, problem, detail)

    def raised(self, error: BaseException, problem: str = "raised") -> BotError:
        return self.fault(f"{problem} {type(error).__name__}", error_text(error))

    def _if_legal(self, state: State, action: object) -> SeatAction:
        if not isinstance(action, SeatAction) or action.seat != self.seat:
            raise self.fault("gave what is not a move of its seat", short_repr(action))
        try:
            apply(state, action)
        except PensError as error:
            raise self.fault("played an illegal move", f"{short_repr(action)}: {error}") from error
        return action
