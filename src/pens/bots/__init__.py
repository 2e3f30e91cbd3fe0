"""Players with reflexes, a simulated clock to play them on, and statistics over many games."""

from .._clock.bot import Bot
from ._driver import Driver
from ._play import play
from ._results import Results
from ._simulate import simulate
from ._strategies import Bluffer, Collector, RandomBot, Sneak, Watcher

__all__ = [
    "Bluffer",
    "Bot",
    "Collector",
    "Driver",
    "RandomBot",
    "Results",
    "Sneak",
    "Watcher",
    "play",
    "simulate",
]
