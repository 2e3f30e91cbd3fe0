"""The base of every value that never changes."""

from typing import Self


class Immutable:
    """It is its own copy, as a string is, so a search can copy a game for nothing."""

    __slots__ = ()

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self
