"""Running a host's `between_rounds`, which is a stranger's code."""

from collections.abc import Callable, Iterable
from typing import TypeAlias

from .._engine.step import Step
from .._values.actions import Action, AddPlayer, Forfeit, Penalize
from .._values.checks import error_summary, short_repr
from .._values.errors import BadValue, PensError

BetweenRounds: TypeAlias = Callable[[Step], Iterable[Penalize | Forfeit | AddPlayer] | None]


def as_between_rounds(given: BetweenRounds | None) -> BetweenRounds | None:
    if given is not None and not callable(given):
        raise BadValue(f"between_rounds must be a function, not {short_repr(given)}.")
    return given


def play_house_rule(
    between_rounds: BetweenRounds,
    played: Step,
    play: Callable[[Action], None],
    is_over: Callable[[], bool],
) -> None:
    """Play the actions that it gives, until the game is over or one of them goes wrong."""
    try:
        given = between_rounds(played)
        for action in [given] if isinstance(given, Action) else given or ():
            if not isinstance(action, Penalize | Forfeit | AddPlayer):
                raise BadValue(f"{short_repr(action)} is not a Penalize, Forfeit or AddPlayer.")
            play(action)
            if is_over():
                break
    except Exception as error:
        raise PensError(
            f"between_rounds failed after round {played.state.round}: {error_summary(error)}."
        ) from error
