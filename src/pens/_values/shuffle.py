"""The seeded shuffle. It avoids `random`, so a seed means the same in any release or language."""

from collections.abc import Sequence
from functools import lru_cache
from hashlib import sha256
from typing import TypeVar

from .checks import integer, plain, short_repr
from .errors import BadValue

T = TypeVar("T")

MAX_SEED_LENGTH = 1000


def as_seed(seed: int | str) -> str:
    """A seed as the text that the shuffle hashes: `7` and `"7"` are the same (rule 8.1)."""
    written: str | None
    if isinstance(seed, str):
        written = plain(seed)
    elif (number := integer(seed)) is None:
        raise BadValue(f"The seed must be a whole number or text, not {short_repr(seed)}.")
    else:
        written = str(number) if abs(number) < 10**MAX_SEED_LENGTH else None
    if written is None or len(written) > MAX_SEED_LENGTH:
        raise BadValue(f"The seed may have at most {MAX_SEED_LENGTH:,} characters.")
    try:
        written.encode()
    except UnicodeEncodeError:
        raise BadValue("The seed must be text that UTF-8 can hold.") from None
    return written


def shuffled(items: Sequence[T], purpose: str, seed: str) -> list[T]:
    """The items, sorted by the hash of each one's position (rule 8.1)."""
    head, tail = f"pens/{purpose}/".encode(), f"/{seed}".encode()
    keys = [sha256(head + position + tail).digest() for position in _numerals(len(items))]
    return [items[i] for i in sorted(range(len(items)), key=keys.__getitem__)]


@lru_cache(maxsize=64)
def _numerals(count: int) -> tuple[bytes, ...]:
    return tuple(b"%d" % number for number in range(count))
