"""Set games at the corners of an opener's deal, and of fixed rounds (rules 2.12, 6.9 and 6.10)."""

from collections.abc import Iterator
from typing import Any, get_args

from .._values.actions import Action, AddPlayer, Deal, Eliminate, Forfeit, Grab, Penalize, Redeal
from .._values.players import Seat
from .._values.presets import SPOONS
from .._values.variant import MAX_ROUNDS, NextDealer
from .protocol import Game, scripted


def standings_drills() -> Iterator[Game]:
    for next_dealer in get_args(NextDealer):
        # Places 1, 3, 3, 5 and 1, and then the deal passes several who have not won.
        yield _game(5, *_lose(3, 1, 2, 3), rounds=4, next_dealer=next_dealer, direction="right")
        yield _game(4, *_lose(3, 0, 2), rounds=3, next_dealer=next_dealer)
        # The last loser drops out, below all who stay and above one who left with no loss.
        ending = [Forfeit(4), Penalize(0), *_lose(1, 1)]
        yield _game(5, *ending, rounds=2, lives=2, next_dealer=next_dealer)
    # Everyone ties, and then lives run out: before the last round, in it, and by penalties.
    yield _game(3, *_lose(2, 0, 1), rounds=3)
    yield _game(2, Penalize(1), *_lose(0), rounds=1)
    for rounds in 2, 3:
        yield _game(2, *_lose(0, 0), rounds=rounds, lives=2)
    yield _game(3, Penalize(1), Penalize(1), *_lose(2), rounds=1)
    yield _game(3, *_lose(0, 0, 0), rounds=3, word="X")
    yield _game(3, *_lose(0), rounds=MAX_ROUNDS)
    # As text, ten losses sort before two.
    yield _game(3, *[Penalize(0)] * 10, Penalize(1), Penalize(2), *_lose(1), rounds=1, lives=11)
    # A void round counts, but only a loss ends the game.
    for rounds in 1, 2, 3:
        yield _game(3, Deal(), Redeal(), Redeal(), Grab(0), Eliminate(), rounds=rounds)
    between = [Deal(), Forfeit(4), Penalize(1), AddPlayer("A"), Forfeit(3)]
    yield _game(5, *between, *_lose(2), rounds=1)
    # The game ends before a leaver can go, whether it has won, lost or neither.
    for leaver in 0, 1, 2:
        yield _game(3, Penalize(2), *_lose(1)[:-1], Forfeit(leaver), rounds=1)
    # An opener deals after a good touch, or drops out for a bad one, or leaves before it can deal.
    opening = [Deal(hands={3: "Ac Ad"}), Grab(3), Grab(1), Grab(0), Grab(4)]
    yield _game(5, *opening, Eliminate(), *_lose(1), next_dealer="opener", lives=1)
    yield _game(5, *opening, Forfeit(3), Penalize(2), next_dealer="opener")
    yield _game(5, *opening[:2], Redeal(), Forfeit(1), next_dealer="opener")


def _lose(*seats: Seat) -> list[Action]:
    """A round for each seat, which it loses by a false grab."""
    return [
        each for seat in seats for each in (Deal(hands={seat: "2c 3c"}), Grab(seat), Eliminate())
    ]


def _game(seats: int, *actions: Action, **knobs: Any) -> Game:
    return scripted(seats, SPOONS.replace(hand_size=2, claim="toucher", **knobs), *actions)
