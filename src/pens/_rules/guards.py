"""The checks and refusals that every part of the game shares."""

from typing import TypeVar

from .._values.cards import Card
from .._values.checks import instance, whole_number
from .._values.errors import IllegalAction, Refusal
from .._values.passing import Ring, Stock
from .._values.players import Seat
from .._values.state import IN_PLAY, Phase, State
from .sentences import REFUSALS, wrong_phase_key

Passing = TypeVar("Passing", Ring, Stock)

_HOW_CARDS_MOVE = {Ring: "all pass a card at once", Stock: "players draw and discard"}


def as_state(state: State) -> State:
    return state if type(state) is State else instance(state, State, "The state")


def seat_at(state: State, seat: Seat) -> Seat:
    """Check a state, and a seat at its table."""
    if type(state) is State and type(seat) is int and 0 <= seat < len(state.hands):
        return seat
    return whole_number(seat, "A seat", 0, len(as_state(state).players) - 1)


def wrong_phase(state: State) -> IllegalAction:
    """The refusal of a move outside its phase (rule 1.3)."""
    return IllegalAction(Refusal.WRONG_PHASE, REFUSALS[wrong_phase_key(state.phase)])


def require_ready(state: State) -> None:
    """Refuse a move that belongs between rounds."""
    if state.phase is not Phase.READY:
        raise wrong_phase(state)


def require_in_play(state: State) -> None:
    if state._progress.phase not in IN_PLAY:
        raise wrong_phase(state)


def require_card_play(state: State, kind: type[Passing]) -> Passing:
    """Refuse a card move outside a round, or one that belongs to the other game (rule 3.3)."""
    if state._progress.phase not in IN_PLAY:
        raise wrong_phase(state)
    passing = state._table.variant.passing
    if type(passing) is not kind:
        how = _HOW_CARDS_MOVE[type(passing)]
        raise IllegalAction(Refusal.WRONG_GAME, f"In {state.variant.name}, {how}.")
    return passing


def refusal(
    state: State, seat: Seat, code: Refusal, sentence: str = "", card: Card | None = None
) -> IllegalAction:
    """A refusal that is about one seat, whose name goes where the sentence has `{name}`."""
    sentence = sentence or REFUSALS[f"refusal.{code}"]
    return IllegalAction(code, sentence.replace("{name}", state.players[seat].name, 1), seat, card)


def hand_not_back(state: State, seat: Seat) -> IllegalAction:
    """A bluffer's card move has the same code as a grabber's (rule 10.15), but other words."""
    sentence = "{name}'s hand is not back from its feint yet."
    error = refusal(state, seat, Refusal.HAND_ON_ITS_WAY, sentence)
    error._phrase = "refusal.hand_on_its_way.feint"
    return error


def require_live(state: State, seat: Seat) -> None:
    """Refuse a move by a seat that is out (rule 1.4)."""
    if state._table.players[seat].out:
        raise refusal(state, seat, Refusal.SEAT_OUT)


def place_in_hand(state: State, seat: Seat, card: Card) -> int:
    """Where a seat holds a card that it must hold. Of two alike, the earlier counts (rule 2.7)."""
    place = 0
    for held in state.hands[seat]:  # by `is`, which is three times as fast as `index` or `in`
        if held is card:
            return place
        place += 1  # noqa: SIM113
    raise refusal(state, seat, Refusal.NOT_IN_HAND, f"{{name}} does not hold {card}.", card)
