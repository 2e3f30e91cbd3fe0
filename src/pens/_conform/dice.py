"""Chance for making up games, the same on every run and in every version of Python."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from random import Random
from typing import Any, TypeVar

T = TypeVar("T")


class Dice:
    """Built on `random()` alone: it is the one method whose numbers Python promises to keep."""

    def __init__(self, seed: str) -> None:
        self._random = Random(f"conform/{seed}").random
        self._undealt: dict[Hashable, list[Any]] = {}

    def chance(self, probability: float) -> bool:
        return self._random() < probability

    def pick(self, options: Sequence[T]) -> T:
        return options[int(self._random() * len(options))]

    def weighted(self, weights: Mapping[T, int]) -> T:
        return self.pick([option for option, weight in weights.items() for _ in range(weight)])

    def mixed(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self._random())

    def some(self, items: Iterable[T], share: float) -> list[T]:
        return [item for item in items if self.chance(share)]

    def pick_in_turn(self, options: tuple[T, ...]) -> T:
        """Pick at random, but give every option its turn before any has another."""
        if not self._undealt.get(options):
            self._undealt[options] = self.mixed(options)
        option: T = self._undealt[options].pop()
        return option
