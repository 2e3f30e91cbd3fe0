"""From a goal's stored name back to the goal."""

import warnings
from collections.abc import Iterable, Set
from typing import TypeAlias

from .._values.checks import instance, listed, one_of
from .._values.errors import BadValue
from .._values.goal import GOALS, OF_A_KIND, Goal
from .formats import format_of
from .spelling import spelt_like

MAX_GOALS = 10_000

Goals: TypeAlias = tuple[Goal, ...]


def as_goals(goals: Iterable[Goal]) -> Goals:
    """Check a reader's `goals=`. Any warning points at the line that called the reader."""
    if type(goals) is tuple and not goals:
        return ()
    given: Goals = listed(list(goals) if isinstance(goals, Set) else goals, "goals", MAX_GOALS)
    by_name: dict[str, Goal] = {}
    for goal in given:
        first = by_name.setdefault(instance(goal, Goal, "A goal").name, goal)
        if first.missing != goal.missing:
            warnings.warn(
                f"Two different goals in goals= have the name {goal.name!r}, so a saved game may "
                "come back under the wrong one.",
                stacklevel=3,
            )
    return given


def goal_named(name: object, given: Goals, format: int) -> Goal:
    """The caller's own goals are searched before those that later formats brought in.

    An older file may use such a name for a goal of its author's, so there it never means ours.
    """
    known: dict[str, Goal] = {}
    for goals in (OF_A_KIND, *given), GOALS.values():
        here = {goal.name: goal for goal in goals if format_of(goal) <= format}
        if found := spelt_like(name, here):
            return here[found]
        known |= here
    if newer := spelt_like(name, GOALS):
        raise BadValue(
            f" is {newer!r}, which in format {format} names a goal of your own, not the built-in "
            "one. From Python, pass yours as goals=[...]."
        )
    try:
        return known[one_of(name, "", known)]
    except BadValue as error:
        raise BadValue(f"{error} From Python, pass other goals as goals=[...].") from None
