"""The terms on which every bot at a table plays."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from .._bot.reflexes import Reflexes, as_reflexes
from .._clock.timing import USUAL_TIMING, Timing
from .._values.checks import instance
from .._values.players import Seat

_USUAL_REFLEXES = Reflexes()._asdict().items()


class Terms(NamedTuple):
    reflexes: Reflexes | None
    timing: Timing

    def replay_keywords(self, seed: str, forfeited: tuple[Seat, ...]) -> str:
        """The keywords with which `play` gets past some forfeits, and raises the next error."""
        keywords = [f"seed={seed!r}"]
        if self.reflexes is not None:
            settings = self.reflexes._asdict().items()
            changed = dict(item for item in settings if item not in _USUAL_REFLEXES)
            keywords.append(f"reflexes={changed!r}")
        if forfeited:
            keywords.append(f"on_error={dict.fromkeys(forfeited, 'forfeit')!r}")
        if self.timing != USUAL_TIMING:
            keywords.append(f"timing={self.timing!r}")
        return ", ".join(keywords)


def as_terms(reflexes: Mapping[str, Any] | None, timing: Timing) -> Terms:
    return Terms(
        None if reflexes is None else as_reflexes(reflexes),
        instance(timing, Timing, "The timing"),
    )
