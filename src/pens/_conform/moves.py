"""Single moves: likely ones, to carry a game on, and wild ones, for it to refuse."""

from collections.abc import Callable
from unicodedata import normalize

from .._engine.legal import legal_actions
from .._rules.passing import yet_to_choose
from .._values.actions import (
    SOURCES,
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
)
from .._values.cards import FULL_PACK, Card
from .._values.checks import MAX_PLAYERS
from .._values.passing import Ring
from .._values.players import Seat
from .._values.state import IN_PLAY, Phase, State
from .._values.variant import is_set
from .dice import Dice
from .setups import NAMES
from .stacks import Stacker

# The times of one race. The set games of `pairs.py` have stranger ones.
_TIMES: tuple[tuple[float, ...], ...] = ((0,), (0, 1), (2, 9, 10), (-2, -0.5, 0.1, 0.25, 2**60 + 1))


def card_move(state: State, dice: Dice) -> Action:
    """A move of cards that the rules allow, in a round in play."""
    if isinstance(state.variant.passing, Ring):
        late = yet_to_choose(state)
        if dice.chance(max(0.15, len(late) / 25) if late else 0.7):
            named = [*late, *dice.some(state.live, dice.pick((0, 0.4)))]
            return PassTick({seat: _held(state, seat, dice) for seat in named})
        seat = dice.pick(late if late and dice.chance(0.85) else state.live)
        return Choose(seat, _held(state, seat, dice))
    by_seat = [card_moves(state, seat) for seat in state.live]
    moves = dice.pick([moves for moves in by_seat if moves])
    move = dice.pick(moves)
    if isinstance(move, Discard):
        return Discard(move.seat, _held(state, move.seat, dice))
    if len(moves) == 1:
        return Draw(move.seat) if dice.chance(0.5) else move
    return moves[0] if dice.chance(0.4) else move  # lean to the stock, so that it runs out


def feint(state: State, dice: Dice) -> Feint:
    return Feint(dice.pick((*state.live, *state.holders, *state.feinting)))


def with_sets(state: State) -> list[Seat]:
    return [seat for seat in state.live if is_set(state.variant, state.hands[seat])]


def card_moves(state: State, seat: Seat) -> list[CardMove]:
    return [move for move in legal_actions(state, seat) if isinstance(move, CardMove)]


def _held(state: State, seat: Seat, dice: Dice) -> Card:
    """A card of a hand: often one with a twin there, or the newest, which leaves a set whole."""
    hand = state.hands[seat]
    twins = [card for card in hand if hand.count(card) > 1]
    return dice.pick(dice.pick((hand, twins or hand, hand[-1:])))


def touch(state: State, dice: Dice) -> Action:
    """A grab or a race, most often led by a seat with a set."""
    free = [seat for seat in state.live if seat not in state.holders]
    first = () if state.holders else with_sets(state)
    leader = dice.pick(first if first and dice.chance(0.7) else free)
    if dice.chance(0.4 if state.holders else 0.7):
        return Grab(leader)
    times = dice.pick(_TIMES)
    racers = dice.some(range(len(state.players)), dice.pick((0.3, 0.7, 1)))
    lead = {leader: times[0]} if dice.chance(0.5) else {}
    return Race({seat: dice.pick(times) for seat in racers} | lead)


def newcomer(state: State, dice: Dice) -> AddPlayer:
    """A name that may well be taken, or look as if it were."""
    taken = dice.pick(state.players).name
    alike = (taken, f"{taken} ", taken.strip(), normalize("NFC", taken), normalize("NFD", taken))
    unlike = (taken.swapcase(), normalize("NFKC", taken), *dice.mixed(NAMES)[:3])
    return AddPlayer(dice.pick(alike + unlike))


def wild_move(state: State, dice: Dice) -> Action:
    """Any move by anybody, with a lean to those that only just fail."""
    seats = range(len(state.players))
    seat = any_seat(state, dice)
    card_play: list[Callable[[], Action]] = [
        lambda: Choose(seat, _any_card(state, seat, dice)),
        lambda: PassTick({each: _any_card(state, each, dice) for each in named()}),
        lambda: Draw(seat, dice.pick((None, *SOURCES))),
        lambda: Discard(seat, _any_card(state, seat, dice)),
    ]

    def named() -> list[Seat]:
        return dice.some([*dice.pick((seats, state.live)), seat], dice.pick((0, 0.5, 1)))

    if state.phase in IN_PLAY and dice.chance(0.6):
        is_ring = isinstance(state.variant.passing, Ring)
        return dice.pick(card_play[:2] if is_ring else card_play[2:])()
    if dice.chance(0.4 if state.phase is Phase.READY else 0.02):
        return Stacker(state, dice).misdeal()
    others: list[Callable[[], Action]] = [
        *(Deal, Redeal, Eliminate),
        *(lambda: Feint(seat), lambda: Grab(seat), lambda: Forfeit(seat)),
        lambda: Race(dict.fromkeys(named(), 0)),
        *(lambda: Penalize(seat), lambda: newcomer(state, dice)),
    ]
    return dice.pick(card_play + others)()


def any_seat(state: State, dice: Dice) -> Seat:
    seats = len(state.players)
    if dice.chance(0.06):
        return min(dice.pick((seats, seats, MAX_PLAYERS)), MAX_PLAYERS - 1)
    out = [seat for seat in range(seats) if seat not in state.live]
    in_turn = () if state.turn is None else (state.turn,)
    return dice.pick(dice.pick((state.live, out, in_turn, state.holders)) or state.live)


def _any_card(state: State, seat: Seat, dice: Dice) -> Card:
    own = state.hands[seat] if seat < len(state.hands) else ()
    same_rank = [card for card in FULL_PACK if own and card.rank == own[0].rank]
    return dice.pick(dice.pick((own, own, same_rank, dice.pick(state.hands))) or FULL_PACK)
