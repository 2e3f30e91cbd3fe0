"""A list of bots, checked, and a name for each."""

from collections import Counter
from collections.abc import Iterable
from itertools import count

from .._values.checks import MAX_PLAYERS, MAX_TEXT, listed
from .._values.players import as_name, look_of
from ._bot import Bot, as_bot, name_of


def as_bots(bots: Iterable[Bot], limit: int = MAX_PLAYERS) -> tuple[Bot, ...]:
    return tuple(map(as_bot, listed(bots, "The bots", limit)))


def distinct_names(bots: Iterable[Bot]) -> tuple[str, ...]:
    """The bots' names, with a number added to those that share one, cut short if it must be."""
    names = [as_name(name_of(bot)) for bot in bots]
    uses = Counter(map(look_of, names))
    taken = set(uses)
    for index, name in enumerate(names):
        if uses[look_of(name)] > 1:
            endings = (f" {number}" for number in count(1))
            numbered = (name[: MAX_TEXT - len(ending)] + ending for ending in endings)
            names[index] = next(option for option in numbered if look_of(option) not in taken)
            taken.add(look_of(names[index]))
    return tuple(names)
