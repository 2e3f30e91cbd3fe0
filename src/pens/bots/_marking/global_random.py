"""Seeding the generators that a bot may use in place of the `rng` that it is given."""

import random
import sys


def global_seed(seed: str) -> int:
    """A number that follows from a seed, and from which the deals cannot be worked out."""
    return random.Random(f"global/{seed}").getrandbits(32)


def seed_globals(number: int) -> None:
    random.seed(number)
    if numpy := sys.modules.get("numpy"):
        numpy.random.seed(number)
    if torch := sys.modules.get("torch"):
        torch.default_generator.manual_seed(number)
