"""Players with reflexes, a simulated clock to play them on, and statistics over many games."""

from ._bot import LEVELS, Bot, BotError
from ._driver import Driver
from ._play import play
from ._results import Results
from ._simulate import simulate
from ._strategies import Bluffer, Collector, RandomBot, Sneak, Watcher
from ._veteran import Veteran

__all__ = [
    "LEVELS",
    "Bluffer",
    "Bot",
    "BotError",
    "Collector",
    "Driver",
    "RandomBot",
    "Results",
    "Sneak",
    "Veteran",
    "Watcher",
    "play",
    "simulate",
]
