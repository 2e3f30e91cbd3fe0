"""From the names in a file back to the goals and house rules that they stand for."""

import warnings
from collections.abc import Collection, Iterable, Mapping, Set
from typing import NamedTuple, TypeVar

from .._values.checks import instance, joined, listed, short_repr, suggestion
from .._values.errors import BadValue
from .._values.goal import GOALS, OF_A_KIND, Goal
from .._values.house_rule import HouseRule
from .spelling import folded_word, spelt_like

MAX_GIVEN = 10_000

Named = TypeVar("Named", Goal, HouseRule)


class OwnCode(NamedTuple):
    """What a reader was given as `goals=` and `house_rules=`, by name, less any built-in goals."""

    goals: Mapping[str, Goal]
    house_rules: Mapping[str, HouseRule]

    def goal(self, name: object, is_own: bool) -> Goal:
        if not is_own:
            return GOALS[folded_word(name, "", GOALS)]
        if found := spelt_like(name, self.goals):
            return self.goals[found]
        if spelt_like(name, GOALS):
            problem = f"is {name!r}, but names a goal of your own, and not the built-in one."
        else:
            known = [*GOALS, *self.goals]
            options = joined(map(repr, known), "or")
            problem = f"must be {options}, not {short_repr(name)}.{suggestion(name, known)}"
        raise BadValue(f" {problem} From Python, pass your goals as goals=[...].")

    def rules(self, names: Iterable[str]) -> list[HouseRule]:
        found = [(name, spelt_like(name, self.house_rules)) for name in names]
        if missing := [short_repr(name) for name, key in found if not key]:
            raise BadValue(
                f" names {joined(missing)}, which the reader was not given. "
                "From Python, pass your rules as house_rules=[...]."
            )
        return [self.house_rules[key] for _, key in found if key]


NO_CODE = OwnCode({}, {})


def names_own_goal(name: object, own: Collection[str], built_in: Collection[str] = GOALS) -> bool:
    """Judge by a name alone. The user's goals come first, unless just spelt like `of a kind`."""
    return spelt_like(name, [OF_A_KIND.name, *own]) in own or not spelt_like(name, built_in)


def as_own_code(goals: Iterable[Goal], house_rules: Iterable[HouseRule]) -> OwnCode:
    if type(goals) is tuple and type(house_rules) is tuple and not (goals or house_rules):
        return NO_CODE
    return OwnCode(_by_name(goals, Goal, "goals"), _by_name(house_rules, HouseRule, "house_rules"))


def _by_name(given: Iterable[Named], kind: type[Named], what: str) -> dict[str, Named]:
    by_name: dict[str, Named] = {}
    for each in listed(list(given) if isinstance(given, Set) else given, what, MAX_GIVEN):
        if instance(each, kind, f"Each of {what}") in GOALS.values():
            continue
        if _hooks(by_name.get(each.name, each)) != _hooks(each):
            warnings.warn(
                f"Two different {what.replace('_', ' ')} in {what}= have the name {each.name!r}, "
                "so a saved game may come back under the wrong one.",
                stacklevel=4,  # the line that called the reader
            )
        by_name[each.name] = each
    return by_name


def _hooks(code: Goal | HouseRule) -> object:
    return code.missing if isinstance(code, Goal) else (code.pack, code.charges)
