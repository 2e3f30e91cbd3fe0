"""Checking a variant, and above all its own code, by playing it."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import hypothesis

from .._engine.invariants import check_invariants
from .._rules.dealing import deal, pack_in_play
from .._rules.grabbing import race
from .._rules.joining import new_game
from .._saving.reading import from_json
from .._saving.writing import to_json
from .._search.sets import nearest_set
from .._values.cards import JOKER, Cards, written
from .._values.checks import instance, joined, whole_number
from .._values.errors import PensError
from .._values.goal import cards_missing
from .._values.house_rule import HouseRule, ask_for_a_pack, ask_who_is_charged
from .._values.packs import pack_of
from .._values.state import Phase, State
from .._values.variant import Variant, has_own_pack, pack_to_deal
from ._states import histories
from ._variants import MOST_PLAYERS

_ROUNDS_TRIED = 100


def check_variant(variant: Variant, players: int | None = None, *, examples: int = 50) -> None:
    """Play many games of a variant, with penalties and stacked deals among the moves.

    Every state must keep the invariants of the game, and the last of each game must survive
    saving. The goal must give a whole number up to `hand_size`, the same each time, with any
    jokers too, and some hand must be found to meet it. A house rule's hooks must give good answers,
    the same each time; a pack is asked for in 100 rounds, or in the variant's `rounds`. Unless you
    give `players`, tables of two to six are tried, with newcomers. Every run plays the same games.

    Raises:
        PensError: For the first fault, with the hand or state that shows it.
    """
    goal = instance(variant, Variant, "The variant").goal
    examples = whole_number(examples, "examples", 1, 10**6)

    @hypothesis.settings(
        max_examples=examples,
        derandomize=True,
        database=None,
        deadline=None,
        report_multiple_bugs=False,
        phases=[hypothesis.Phase.generate],  # to shrink a game takes minutes, and tells no more
        suppress_health_check=list(hypothesis.HealthCheck),
    )
    @hypothesis.given(histories(variant, players))
    def play_games(history: list[State]) -> None:
        for state in history:
            check_invariants(state)
            for hand in state.hands:
                _check_goal(variant, hand)
            _check_charges(state)
        saved = to_json(history[-1])
        if from_json(State, saved, goals=[goal], house_rules=variant.house_rules) != history[-1]:
            raise PensError(f"{history[-1]!r} changed when it was saved and loaded.")

    _check_packs(variant, players)
    _check_first_hands(variant, players or 2)
    try:
        play_games()
    except hypothesis.errors.Flaky as error:
        names = joined([repr(goal.name), *(repr(rule.name) for rule in variant.house_rules)])
        raise PensError(f"The same moves gave two games, so one of {names} is not pure.") from error


def _check_packs(variant: Variant, players: int | None) -> None:
    if not has_own_pack(variant):
        return
    most = players or MOST_PLAYERS
    for seats in sorted({*range(2, min(most, MOST_PLAYERS) + 1), most}):
        for round in range(1, (variant.rounds or _ROUNDS_TRIED) + 1):
            pack = pack_of(variant.passing, variant.hand_size, seats)
            for rule in variant.house_rules:
                asked = f"for {seats} players in round {round}"
                pack = _steady_answer(ask_for_a_pack, rule, asked, pack, seats, round)
            pack_to_deal(variant, seats, round)


def _check_charges(state: State) -> None:
    if state.phase is Phase.ROUND_OVER and state.outcome:
        seats = (state.outcome.loser,)
        for rule in state.variant.house_rules:
            asked = f"about the hands {', '.join(map(written, filter(None, state.hands)))}"
            seats = _steady_answer(ask_who_is_charged, rule, asked, state, seats)


def _steady_answer(ask: Callable[..., Any], rule: HouseRule, asked: str, *arguments: object) -> Any:
    try:
        first, second = (ask(rule, *arguments) for _ in range(2))
    except PensError as error:
        raise PensError(f"{error} It was asked {asked}.") from error
    if first != second:
        raise PensError(f"The house rule {rule.name!r} gave two answers when asked twice {asked}.")
    return first


def _check_first_hands(variant: Variant, players: int) -> None:
    deals = [deal(new_game(players, variant, seed=seed)) for seed in range(50)]
    for state in deals:
        _check_goal(variant, state.hands[0])
        _check_charges(race(state, dict.fromkeys(state.live, 0)))
        # A hand with several jokers is too rare to leave to chance.
        ranked = tuple(card for card in state.hands[0] if card is not JOKER)
        for jokers in range(1, pack_in_play(state).count(JOKER) + 1):
            _check_goal(variant, ((JOKER,) * jokers + ranked)[: variant.hand_size])
    goal = variant.goal
    nearest = (nearest_set(goal, pack_in_play(state), state.hands[0]) for state in deals)
    if all(cards_missing(goal, hand) for hand in nearest):
        raise PensError(
            f"No hand was found to meet the goal {variant.goal.name!r}: none does, "
            "or `missing` does not fall as a hand comes nearer."
        )


def _check_goal(variant: Variant, hand: Cards) -> None:
    if len(hand) != variant.hand_size:
        return
    try:
        first, second = (cards_missing(variant.goal, hand) for _ in range(2))
    except PensError as error:
        raise PensError(f"{error} The hand was {written(hand)}.") from error
    about = f"For {written(hand)}, the goal {variant.goal.name!r}"
    if first != second:
        raise PensError(f"{about} gave {first} and then {second}.")
    if first > variant.hand_size:
        raise PensError(f"{about} wants {first} cards changed, which is more than a hand.")
