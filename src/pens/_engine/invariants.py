"""What holds in every state that play can reach. Loading and `pens.testing` both check it."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain
from operator import attrgetter

from .._rules.dealing import pack_for
from .._rules.drawing import first_turn, has_drawn, may_move
from .._rules.grabbing import is_good_touch
from .._rules.scoring import ends_the_game, is_played_out, places_by_losses
from .._values.cards import Card, Cards
from .._values.checks import short_repr
from .._values.errors import BadValue
from .._values.packs import has_enough_packs
from .._values.passing import Ring, Stock
from .._values.players import Seat
from .._values.state import DEALT, IN_PLAY, Outcome, Phase, Reason, Sets, State
from .._values.variant import has_own_pack, is_set, pack_to_deal

_text_of = attrgetter("_text")


def check_invariants(state: State) -> None:
    """Raise the first thing wrong with a state, as `attribute: what is wrong`."""
    # In this order, and lazily: each check relies on those before it.
    faults = chain(_score(state), _cards(state), _moves(state), _tokens(state), _outcome(state))
    if fault := next(faults, None):
        raise BadValue(fault)


def _is_dealt(state: State) -> bool:
    return state._progress.phase in DEALT


def _score(state: State) -> Iterator[str]:
    seats, live = len(state.players), len(state.live)
    is_over = state.phase is Phase.GAME_OVER
    for seat, player in enumerate(state.players):
        if player.lives_left < (0 if player.out else 1):
            yield f"players[{seat}]: {player.name} has more losses than the game allows."
        if not player.out and player.place != (1 if is_over else None):
            yield f"players[{seat}]: place 1 is for the live players of a finished game."
    if is_played_out(state) and state.phase is Phase.READY:
        yield f"phase: the game is over once the loss of round {state.round} is charged."
    has_ended_by_losses = is_over and is_played_out(state)
    finishers = _finishers(state) if has_ended_by_losses else state.live
    if has_ended_by_losses and not _are_placed_by_losses(state, finishers):
        yield "players: those who were live after the last round must be placed by their losses."
    places = sorted(p.place or 0 for seat, p in enumerate(state.players) if seat not in finishers)
    if not live or places != list(range(len(finishers) + 1, seats + 1)):
        yield f"players: those who are out must hold the last places, one each, not {places}."
    if not (has_ended_by_losses or _has_ended_when_it_should(state)):
        yield f"phase: a game with {live} of {seats} players left cannot be {state.phase}."
    if state.dealer not in state.live:
        yield f"dealer: seat {state.dealer} is not a live seat."
    if _is_dealt(state) and not state.round:
        yield "round: once cards are dealt it is 1 or more."
    variant = state.variant
    if not (has_own_pack(variant) or has_enough_packs(variant.passing, variant.hand_size, live)):
        yield f"variant: it has too few packs for {live} players."


def _finishers(state: State) -> tuple[Seat, ...]:
    """The seats down to the last shared place. Any below it may have dropped out earlier."""
    places = [player.place or 0 for player in state.players]
    last_shared = max([1, *(place for place, count in Counter(places).items() if count > 1)])
    return tuple(seat for seat, place in enumerate(places) if place <= last_shared)


def _are_placed_by_losses(state: State, seats: tuple[Seat, ...]) -> bool:
    players = state.players
    places = places_by_losses(players, seats).items()
    return all(players[seat].place == place and players[seat].lives_left for seat, place in places)


def _has_ended_when_it_should(state: State) -> bool:
    """A game ends when the last seat to go out ends it, and at none before (rule 6.3)."""
    live = len(state.live)
    left_after_each = range(live, len(state.players))  # the latest first
    latest, *earlier = [ends_the_game(state.variant, left) for left in left_after_each] or [False]
    return latest == (state.phase is Phase.GAME_OVER) and not any(earlier)


def _cards(state: State) -> Iterator[str]:
    for name, by_seat in ("hands", state.hands), ("chosen", state.chosen), ("piles", state.piles):
        if len(by_seat) != len(state.players):
            yield f"{name}: there must be {len(state.players)}, one a seat, not {len(by_seat)}."
    is_dealt = _is_dealt(state)
    pack = pack_for(state._table) if is_dealt else ()
    if not _are_the_same_cards([*chain(*state.hands, state.stock, *state.piles)], pack):
        yield from _misplaced_cards(state, Counter(pack))

    size, is_ring = state.variant.hand_size, isinstance(state.variant.passing, Ring)
    for seat, player in enumerate(state.players if is_dealt else ()):
        sizes = (0,) if player.out else (size,) if is_ring else (size, size + 1)
        if len(state.hands[seat]) not in sizes:
            yield f"hands[{seat}]: {player.name} cannot hold {len(state.hands[seat])} cards."
        if player.out and state.piles[seat]:
            yield f"piles[{seat}]: {player.name} is out, and has no pile."


def _are_the_same_cards(found: list[Card], pack: Cards) -> bool:
    return sorted(map(_text_of, found)) == sorted(map(_text_of, pack))


def _misplaced_cards(state: State, pack: Counter[Card]) -> Iterator[str]:
    places = {
        **{f"hands[{seat}]": hand for seat, hand in enumerate(state.hands)},
        "stock": state.stock,
        **{f"piles[{seat}]": pile for seat, pile in enumerate(state.piles)},
    }
    found = Counter(chain.from_iterable(places.values()))
    for card in found - pack:
        where = " and ".join(name for name, cards in places.items() if card in cards)
        yield f"{where}: {found[card]} of {card}, where this round has {pack[card]}."
    yield f"hands, stock and piles: {short_repr(list(pack - found))} missing from the pack."


def _moves(state: State) -> Iterator[str]:
    in_play, rules = state.phase in IN_PLAY, state.variant.passing
    in_turns = in_play and first_turn(state._table) is not None
    if state.turn not in (state.live if in_turns else (None,)):
        yield f"turn: it cannot be {state.turn} here."
    for seat, card in enumerate(state.chosen):
        if card and not (in_play and isinstance(rules, Ring) and card in state.hands[seat]):
            yield f"chosen[{seat}]: that seat cannot pass {card}."
        if has_drawn(state, seat) and not may_move(state, seat):
            yield f"hands[{seat}]: that seat has drawn out of turn."
    may_reshuffle = isinstance(rules, Stock) and rules.when_empty == "reshuffle"
    if state._table.reshuffles and not (may_reshuffle and _is_dealt(state)):
        yield "reshuffles: there can have been none."


def _tokens(state: State) -> Iterator[str]:
    if state.tokens_left < 0:
        yield f"holders: {len(state.holders)} tokens are held, but {len(state.live) - 1} were laid."
    if len(set(state.holders).intersection(state.live)) != len(state.holders):
        yield "holders: each must be a live seat, named once."
    if state.reaches and state.phase not in IN_PLAY:
        yield "reaches: feints last only while a round is in play."
    if any(seat not in state.live or state.reaches.count(seat) > 2 for seat in state.feinting):
        yield "reaches: each must be a live seat, named once or twice."
    if state.phase is Phase.SCRAMBLE:
        if not (state.holders and state.tokens_left):
            yield "holders: in a scramble some tokens are held, and some are left."
        yield from _first_touch(state, "sets", state.holders[0], state._progress.sets, good=True)
    elif state._progress.sets:
        yield "sets: they are kept only in a scramble."
    elif state.holders and state.phase is not Phase.ROUND_OVER:
        yield f"holders: nobody holds a token while the game is {state.phase}."


def _outcome(state: State) -> Iterator[str]:
    outcome = state.outcome
    if outcome is None:
        if state.phase is Phase.ROUND_OVER:
            yield "outcome: a round that is over must have one."
        return
    if state.phase in IN_PLAY or not state.round:
        yield "outcome: there is none until a round has ended."
    seats = state.live if state.phase is Phase.ROUND_OVER else range(len(state.players))
    if any(seat not in seats for seat in (outcome.loser, outcome.opener, *outcome.baited_by)):
        yield "outcome: it names a seat that did not play."
    if not _has_the_right_loser(outcome):
        yield "outcome: the opener loses, or is baited, only by a false grab."
    if state.phase is Phase.ROUND_OVER and not _has_the_right_holders(state, outcome):
        yield "holders: they do not agree with the outcome."
    if not _is_in_seat_order(outcome.baited_by) or outcome.loser in outcome.baited_by:
        yield "outcome.baited_by: it lists seats other than the loser, each once, in seat order."
    was_good = outcome.reason is Reason.TOO_SLOW
    yield from _first_touch(state, "outcome.sets", outcome.opener, outcome.sets, good=was_good)


def _has_the_right_loser(outcome: Outcome) -> bool:
    if outcome.reason is Reason.FALSE_GRAB:
        return outcome.loser == outcome.opener
    return outcome.loser != outcome.opener and not outcome.baited_by


def _has_the_right_holders(state: State, outcome: Outcome) -> bool:
    """After a false grab nobody has a token; otherwise all but the loser do, the opener first."""
    if outcome.reason is Reason.FALSE_GRAB:
        return not state.holders
    all_but_the_loser = set(state.live) - {outcome.loser}
    return set(state.holders) == all_but_the_loser and state.holders[0] == outcome.opener


def _is_in_seat_order(seats: tuple[Seat, ...]) -> bool:
    return list(seats) == sorted(set(seats))


def _first_touch(state: State, name: str, opener: Seat, sets: Sets, good: bool) -> Iterator[str]:
    # Between rounds, those who played the last one may since have gone out.
    played = state.live if _is_dealt(state) else range(len(state.players))
    for seat, hand in sets:
        if seat not in played or not is_set(state.variant, hand):
            yield f"{name}: seat {seat} cannot have held {short_repr(list(hand))} as a set."
    if not _is_in_seat_order(tuple(seat for seat, _ in sets)):
        yield f"{name}: each seat is listed once, in seat order."
    # A house rule's pack is not known between rounds, since how many played the last is not.
    if _is_dealt(state) or not has_own_pack(state.variant):
        pack = pack_to_deal(state.variant, len(played), state.round)
        if surplus := Counter(card for _, hand in sets for card in hand) - Counter(pack):
            yield f"{name}: the pack does not hold so many of {short_repr(list(surplus))}."
    if is_good_touch(state.variant, opener, sets) != good:
        yield f"{name}: the first touch would have been judged otherwise."
