"""A bot's settings, as the clock reads them."""

from collections.abc import Mapping
from operator import attrgetter
from typing import Any, NamedTuple

from .._values.checks import flag, number, one_of, short_repr
from .._values.errors import BadValue

LONGEST_REFLEX = 3600
_TIMES = (0.001, LONGEST_REFLEX)


class Reflexes(NamedTuple):
    move_time: float = 1.0
    notice_time: float = 0.5
    glance_time: float = 3.0
    jumpiness: float = 0.05
    stealthy: bool = False


settings_of = attrgetter(*Reflexes._fields)


def checked(
    move_time: object, notice_time: object, glance_time: object, jumpiness: object, stealthy: object
) -> Reflexes:
    return Reflexes(
        number(move_time, "move_time", *_TIMES),
        number(notice_time, "notice_time", *_TIMES),
        number(glance_time, "glance_time", *_TIMES),
        number(jumpiness, "jumpiness", 0, 1),
        flag(stealthy, "stealthy"),
    )


def as_reflexes(settings: Mapping[str, Any]) -> Reflexes:
    """Some settings by name, with the defaults for the rest."""
    if not isinstance(settings, Mapping):
        raise BadValue(f"The reflexes must be a mapping of settings, not {short_repr(settings)}.")
    names = [one_of(name, "A reflex", Reflexes._fields) for name in settings]
    return checked(*Reflexes(**dict(zip(names, settings.values(), strict=True))))
